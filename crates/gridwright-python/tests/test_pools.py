"""Pools: no duplicates, clean splits, and their file."""

import json
import pickle
from pathlib import Path

import pytest
from conftest import mixed_pool

import gridwright
from gridwright import FileError, InputError, Level, NoLevelError, Pool

TINY = {"size": (3, 2), "robots": 1, "obstacles": 0, "holes": 0, "savers": 0, "min_moves": 1}


def content(level):
    data = level.to_dict()
    return json.dumps([data["walls"], data["things"]])


def test_a_pool_holds_the_first_different_levels_of_its_seeds():
    pool, seen, seed = Pool.make("robots", 150, **TINY), {}, 0
    while len(seen) < 150:
        level = gridwright.make("robots", seed=seed, **TINY)
        seen.setdefault(content(level), level)
        seed += 1
    assert seed > 150
    assert list(pool) == list(seen.values())
    assert Pool.make("robots", 150, threads=1, **TINY) == pool


def test_a_recipe_that_runs_dry_says_so():
    with pytest.raises(NoLevelError, match="ran dry"):
        Pool.make("robots", 1000, **TINY)


def test_names_and_solutions_do_not_make_a_level_different():
    level = Level.from_map("dungeon", "@.$")
    named = Level.from_toml('game = "dungeon"\nname = "Other"\nmap = "@.$"')
    assert list(Pool([level, named, level.with_solution("e e")])) == [level]
    assert len(Pool(Level.from_map("words", f"{noun.upper()} IS YOU {noun}") for noun in ("baba", "keke"))) == 1


def test_a_made_level_and_its_file_are_duplicates(game):
    level = gridwright.make(game, seed=2)
    assert len(Pool([level, Level.from_toml(level.to_toml())])) == 1


def test_a_split_has_no_level_on_both_sides_and_one_layout(pool):
    train, test = pool.split(0.25)
    assert (len(test), len(train) + len(test)) == (round(len(pool) / 4), len(pool))
    assert set(train) | set(test) == set(pool)
    assert train.layout == test.layout == pool[:1].layout == pool.layout
    assert pool.split(len(test)) == (train, test) != pool.split(0.25, seed=1)


@pytest.mark.parametrize("test", [0, 0.0, 1.0, 0.001, -1, 10**6, "half"])
def test_a_split_needs_a_level_on_each_side(test):
    with pytest.raises(InputError, match="each side"):
        mixed_pool("robots").split(test)


def test_a_pool_is_saved_and_pickled_with_its_layout(pool, tmp_path):
    part = pool[1:3]
    part.save(tmp_path / "pool.json")
    assert Pool.load(tmp_path / "pool.json") == pickle.loads(pickle.dumps(part)) == part


def test_the_first_version_of_the_file_still_opens():
    pool = Pool.load(Path(__file__).with_name("pool-1.json"))
    assert [level.solution for level in pool] == [["e", "e"], ["w", "e", "e", "e"]]
    assert pool.layout.size == (5, 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:100], "damaged"),
        (lambda text: "[]", "not a saved pool"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2"),
        (lambda text: text.replace("@.$", "@.?"), "level 0"),
        (lambda text: text.replace('"layout"', '"other"'), "damaged"),
    ],
)
def test_a_damaged_file_is_refused(change, message, tmp_path):
    (tmp_path / "pool.json").write_text(change(Path(__file__).with_name("pool-1.json").read_text()))
    with pytest.raises(InputError, match=message):
        Pool.load(tmp_path / "pool.json")


def test_a_missing_file_and_a_mix_of_games_are_refused(tmp_path):
    with pytest.raises(FileError, match="absent"):
        Pool.load(tmp_path / "absent.json")
    with pytest.raises(InputError, match="dungeon and words"):
        Pool([Level.from_map("dungeon", "@$"), Level.from_map("words", "baba")])
