"""The oracle and the expert's trajectories."""

import json

import numpy as np
import pytest

import gridwright
from gridwright import Level, NoLevelError

LEDGE = Level.from_map("dungeon", "#########\n#a..@>A$#\n#########")


def test_it_gives_the_distance_and_every_best_action():
    answer = Level.from_map("dungeon", "@.\n.$").oracle()
    assert (answer.distance, answer.best_moves, answer.best_actions) == (2, ["e", "s"], [1, 2])


def test_it_tells_dead_from_unknown():
    dead, unknown = LEDGE.oracle("e"), gridwright.make("words", seed=1).oracle(max_states=1)
    assert (dead.verdict, dead.distance, dead.best_actions) == ("unsolvable", None, [])
    assert (unknown.verdict, unknown.distance, unknown.best_actions) == ("unknown", None, [])
    assert unknown.undecided_moves


def test_it_is_the_command_lines_hint(command):
    LEDGE.save("level.toml")
    hint = json.loads(command("play level.toml --json", "w\nhint\n").stdout.splitlines()[-1])["hint"]
    assert hint["distance"] == 8
    assert hint.items() <= LEDGE.oracle("w").items()


def test_any_best_action_brings_the_win_one_move_nearer(game, pool):
    env, random = gridwright.Env(game, levels=pool), np.random.default_rng(0)
    for place in range(0, len(pool), 4):
        env.reset(options={"level": place})
        answer, best = env.oracle(time=None), pool[place].solve(time=None)
        assert answer.verdict == best.verdict
        for left in range(len(best.moves), 0, -1):
            assert answer.distance == left
            _, reward, *_ = env.step(random.choice(answer.best_actions))
            answer = env.oracle(time=None, max_states=200_000)
        if best.moves:
            assert (answer.distance, reward) == (0, 1 if best.score is None else best.score)


def test_a_vector_environment_answers_for_each():
    envs = gridwright.VectorEnv("dungeon", 3, levels=LEDGE)
    envs.reset()
    envs.step([0, 1, 3])
    assert [answer.distance for answer in envs.oracle()] == [9, None, 8]


@pytest.mark.parametrize("view", [None, 5])
def test_trajectories_are_what_an_environment_gives(game, pool, view):
    made = pool[:2]
    rows, env = gridwright.expert_trajectories(made, view=view, time=None), gridwright.Env(game, levels=made, view=view)
    assert rows["distance"].tolist() == [left for level in made for left in range(len(level.solution), 0, -1)]
    terminated = True
    for row in ({key: array[index] for key, array in rows.items()} for index in range(len(rows["action"]))):
        if terminated:
            observation, info = env.reset(options={"level": row["level"]})
        for key, seen in {**observation, "action_mask": info["action_mask"]}.items():
            np.testing.assert_array_equal(row[key], seen, strict=True)
        observation, reward, terminated, _, info = env.step(row["action"])
        assert (row["reward"], row["terminated"], info["is_success"]) == (reward, terminated, row["distance"] == 1)


def test_an_unsolvable_level_is_left_out_with_a_warning():
    shut = Level.from_map("dungeon", "@#$")
    with pytest.warns(UserWarning, match=r"0 \(unsolvable\)"):
        assert set(gridwright.expert_trajectories([shut, LEDGE])["level"]) == {1}
    with pytest.raises(NoLevelError):
        gridwright.expert_trajectories(shut)
