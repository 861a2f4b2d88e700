"""Making, reading, proving and saving, held to the command line."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, cases

import gridwright
from gridwright import FileError, InputError, Level, NoLevelError

LEDGE = "#########\n#a..@>A$#\n#########"


def fields(report):
    """Without those that name the file or measure the search."""
    return {key: value for key, value in report.items() if key not in ("level", "seconds", "states")}


def test_a_made_level_and_its_reports_are_the_command_lines(game, command):
    level = gridwright.make(game, seed=7)
    assert command(f"make {game} --seed 7 --threads 1 -o level.toml").returncode == 0
    assert gridwright.read("level.toml") == level
    for verb, report in [("solve", level.solve(threads=1)), ("check", level.check()), ("replay", level.replay())]:
        assert fields(report) == fields(json.loads(command(f"{verb} level.toml --json --threads 1").stdout))
    assert (level.check().verdict, level.replay().status) == ("sound", "won")


def test_a_difficulty_is_made_and_rated_as_on_the_command_line(command):
    level = gridwright.make("robots", seed=7, difficulty=4)
    command("make robots --seed 7 --difficulty 4 -o level.toml")
    assert gridwright.read("level.toml") == level
    assert fields(level.rate()) == fields(json.loads(command("rate level.toml --json").stdout))


def test_a_designers_questions_are_the_command_lines(command):
    rows = ["BABA IS YOU . .", "FLAG IS WIN . rock", ". baba . wall flag", ". WALL IS STOP wall", ". . . . ."]
    level = Level.from_map("words", "\n".join(rows))
    level.save("level.toml")
    for line, report in [("solve --all", level.solve(all=True)), ("check --idle", level.check(idle=True))]:
        assert fields(report) == fields(json.loads(command(f"{line} level.toml --json").stdout))
    assert level.solve(forbid="FLAG IS WIN", max_states=10_000).verdict == "unsolvable"
    with pytest.raises(InputError, match="rules made and broken"):
        Level.from_map("dungeon", LEDGE).solve(keep="WALL IS STOP")


def test_options_are_flags(command):
    level = gridwright.make("dungeon", seed=7, size=(80, 50), locks=4, small_keys=np.int64(1))
    assert level == Level.from_toml(command("make dungeon --seed 7 --size 80x50 --locks 4 --small-keys 1").stdout)
    assert level.size == (80, 50)
    assert sum(thing["kind"] == "door" for thing in level.things) == 4
    assert "--auto-wins" in gridwright.make("robots", seed=1, auto_wins=True).recipe


def test_rooms_are_data(command):
    level = gridwright.make("dungeon", seed=7, terrain="halls")
    level.save("level.toml")
    command("export level.toml -o level.json")
    expected = json.loads(Path("level.json").read_text())
    assert [level.rooms, level.doorways, level.room_at.tolist()] == [
        expected[key] for key in ("rooms", "doorways", "room_at")
    ]
    assert len(level.rooms) > 1
    assert gridwright.make("robots", seed=1).rooms == []


def test_a_level_with_no_seed_records_the_one_drawn(command):
    level = gridwright.make("robots")
    assert Level.from_toml(command(level.recipe).stdout) == level


@pytest.mark.parametrize("name", ["dungeon", "dungeon-things", "words", "robots", "collect", "adventure"])
def test_the_cases_get_their_known_answers(name):
    for case in cases(name):
        found = Level.from_toml(case["level"]).solve(time=None)
        assert (len(found.moves) if found.verdict == "solved" else None) == case["moves"]
        assert found.score == case.get("score")


def test_a_result_is_a_dict_whose_fields_are_attributes():
    checked = Level.from_map("dungeon", LEDGE).check()
    assert (checked.verdict, checked.trap, checked["shortest"], checked.wall_layers) == ("softlock", ["e"], 9, None)
    assert pickle.loads(pickle.dumps(checked)) == json.loads(json.dumps(checked)) == checked
    with pytest.raises(AttributeError, match="verdict"):
        _ = checked.verdikt


def test_a_search_starts_after_any_moves_and_keeps_to_its_budget():
    level = Level.from_map("dungeon", LEDGE)
    assert level.solve(after="w w").moves == level.solve(after=["w", "w"]).moves == list("weeeeee")
    assert level.solve(after="e").verdict == "unsolvable"
    assert gridwright.make("words", seed=1).solve(max_states=1).verdict == "unknown"


@pytest.mark.parametrize("extension", ["toml", "json", "tmx", "tmj", "ldtk"])
def test_a_saved_level_reads_back(game, extension, tmp_path):
    level = gridwright.make(game, seed=2)
    level.save(tmp_path / f"level.{extension}")
    again = gridwright.read(tmp_path / f"level.{extension}")
    assert (again.things, again.solution) == (level.things, level.solution)
    assert np.array_equal(again.walls, level.walls)


def test_a_level_shows_itself(command):
    level = Level.from_map("dungeon", LEDGE)
    level.save("level.toml")
    command("export level.toml -o level.png")
    assert level._repr_png_() == Path("level.png").read_bytes()
    assert repr(level) == "<dungeon level, 9x3>"
    assert len(str(level).splitlines()) == 3


def test_a_pickled_level_keeps_what_its_verdicts_rest_on(pool):
    world = next((ROOT / "examples/keep/maps").glob("*.world"))
    for level in [*pool, gridwright.read(world)]:
        assert pickle.loads(pickle.dumps(level)) == copy.deepcopy(level) == level
    assert level.check().wall_layers
    assert pickle.loads(pickle.dumps(level)).check() == level.check()


def test_a_folder_is_read_in_order_of_name(tmp_path):
    levels = [gridwright.make("robots", seed=seed) for seed in range(3)]
    (tmp_path / "more").mkdir()
    for level, name in zip(levels, ["a.toml", "b.toml", "more/a.toml"], strict=True):
        level.save(tmp_path / name)
    (tmp_path / "Cargo.toml").write_text('[package]\nname = "other"\n')
    assert gridwright.read_all(tmp_path) == levels
    (tmp_path / "c.toml").write_text('game = "robots"\nmap = ')
    with pytest.raises(InputError, match=r"c\.toml"):
        gridwright.read_all(tmp_path)


@pytest.mark.parametrize(("name", "options"), [("cave", {"fill": 40, "connect": "tunnel"}), ("halls", {"rooms": 5})])
def test_terrain_is_the_command_lines(name, options, command):
    walls = getattr(gridwright, name)((70, 30), seed=3, **options)
    command(f"map {name} --size 70x30 --seed 3 -o map.json " + " ".join(f"--{k} {v}" for k, v in options.items()))
    assert walls.dtype == np.bool_
    assert walls.tolist() == json.loads(Path("map.json").read_text())["walls"]


def test_a_grown_map_is_the_command_lines(command):
    command("map grow --size 9x5 --seed 3 -o map.json")
    graph, expected = gridwright.grow((9, 5), seed=3), json.loads(Path("map.json").read_text())
    assert (graph.nodes.tolist(), graph.links.tolist()) == (expected["nodes"], expected["links"])


def test_an_array_is_a_terrain():
    walls = gridwright.halls((60, 40), seed=1)
    assert np.array_equal(gridwright.make("robots", terrain=walls, seed=1).walls, walls)
    with pytest.warns(UserWarning) as caught:
        level = gridwright.make("dungeon", terrain=walls, seed=1, locks=1, small_keys=0, ledges=0)
    assert f"changed {(level.walls != walls).sum()} cell" in str(caught[0].message)
    assert level.check().verdict == "sound"


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("make dungeon --seed 1 --locks 99", lambda: gridwright.make("dungeon", seed=1, locks=99)),
        ("make dungeon --seed 1 --size 99999x9", lambda: gridwright.make("dungeon", seed=1, size=(99999, 9))),
        ("make robots --seed 1 --size 1x1", lambda: gridwright.make("robots", seed=1, size=(1, 1))),
        ("make dungeon --seed 1 --terrain no.png", lambda: gridwright.make("dungeon", seed=1, terrain="no.png")),
        ("map cave --seed 1 --fill 101", lambda: gridwright.cave(seed=1, fill=101)),
        ("solve bad.toml", lambda: gridwright.read("bad.toml")),
        ("solve absent.toml", lambda: gridwright.read("absent.toml")),
        ("solve good.toml --after n", lambda: gridwright.read("good.toml").solve(after="n")),
        ("replay good.toml --moves up,jump", lambda: gridwright.read("good.toml").replay("up,jump")),
        ("export good.toml -o level.bmp", lambda: gridwright.read("good.toml").save("level.bmp")),
    ],
)
def test_bad_input_has_the_command_lines_message(line, call, command):
    Path("bad.toml").write_text('game = "dungeon"\nnmae = "x"\nmap = "@$"\n')
    Level.from_map("dungeon", LEDGE).save("good.toml")
    run = command(line)
    with pytest.raises((InputError, FileError)) as caught:
        call()
    assert run.returncode == 2
    assert str(caught.value).splitlines()[0] in run.stderr


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gridwright.make("dungon"), "dungeon"),
        (lambda: gridwright.make("dungeon", lokcs=1), "locks"),
        (lambda: gridwright.make("dungeon", seed=2**63), "--seed"),
        (lambda: gridwright.make("dungeon", seed=1.5), "--seed"),
        (lambda: gridwright.make("dungeon", size=(0, 0)), "0x0"),
        (lambda: gridwright.make("dungeon", size=(-3, 9)), "-3x9"),
        (lambda: gridwright.make("dungeon", size=16), "16"),
        (lambda: gridwright.make("dungeon", threads=0), "threads"),
        (lambda: gridwright.make("dungeon", terrain="caves"), "cave"),
        (lambda: gridwright.make("dungeon", terrain=np.zeros(5)), "2 dimensions"),
        (lambda: gridwright.make("dungeon", terrain=np.zeros((0, 5))), "no terrain"),
        (lambda: gridwright.cave((10**10, 10**10)), "10000000000"),
        (lambda: gridwright.cave(fil=3), "fill"),
        (lambda: Level.from_map("dungeon", LEDGE).solve(time=float("nan")), "--time"),
        (lambda: Level.from_map("dungeon", LEDGE).solve(memory=-1), "--memory"),
        (lambda: Level.from_map("dungeon", LEDGE).replay(), "no stored solution"),
        (lambda: Level.from_map("dungeon", LEDGE).oracle("restart"), "restart"),
        (lambda: Level.from_map("dungeon", LEDGE).to_bytes("png", scale=0), "0"),
        (lambda: Level.from_map("dungeon", "\0"), "not a sign"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_maker_that_finds_nothing_says_so():
    with pytest.raises(NoLevelError):
        gridwright.make("dungeon", seed=1, size=(12, 12), locks=1, small_keys=0, ledges=0, min_moves=150)
