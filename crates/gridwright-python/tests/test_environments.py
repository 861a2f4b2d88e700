"""The environments, held to Gymnasium's checks and to the plain rules."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from conftest import env_id, mixed_pool
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import gridwright
from gridwright import InputError, Level

KEY_AND_DOOR = Level.from_map("dungeon", "a@A$")
views = pytest.mark.parametrize("view", [None, 7])


def some_actions(random, masks):
    """Mostly possible ones."""
    return np.argmax(masks * (random.random(masks.shape[:-1] + (1,)) < 0.9) + random.random(masks.shape), axis=-1)


def run(envs, steps=60, seed=5):
    random, (observation, info) = np.random.default_rng(0), envs.reset(seed=seed)
    results = [(observation, info)]
    for _ in range(steps):
        results.append(envs.step(some_actions(random, results[-1][-1]["action_mask"])))
    return results


def same(these, those):
    return data_equivalence(tuple(these), tuple(those), exact=True)


@views
def test_gymnasium_accepts_them(game, pool, view):
    check_env(gymnasium.make(env_id(game), levels=pool, view=view).unwrapped)


def test_they_work_with_no_options(game):
    env = gymnasium.make(env_id(game), **({"num_levels": 2} if game == "words" else {}))
    check_env(env.unwrapped)
    assert env.unwrapped.level.recipe.startswith(f"make {game}")


@views
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_vector_environment_equals_a_sync_one_at_any_thread_count(game, pool, view, mode):
    options = {"levels": pool, "view": view, "max_episode_steps": 9}
    plain = SyncVectorEnv([lambda: gymnasium.make(env_id(game), **options)] * 7, autoreset_mode=mode)
    expected = run(plain)
    for threads in (1, 2, 3):
        native = gymnasium.make_vec(env_id(game), 7, autoreset_mode=mode, threads=threads, **options)
        assert isinstance(native, gridwright.VectorEnv)
        assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
        assert same(run(native), expected)


def test_resets_by_hand_equal_a_sync_environments():
    options, mode = {"levels": mixed_pool("robots"), "max_episode_steps": 4}, AutoresetMode.DISABLED
    plain = SyncVectorEnv([lambda: gymnasium.make(env_id("robots"), **options)] * 5, autoreset_mode=mode)
    native = gymnasium.make_vec(env_id("robots"), 5, autoreset_mode=mode, **options)
    assert same(native.reset(seed=[9, 4, 4, 0, 1]), plain.reset(seed=[9, 4, 4, 0, 1]))
    for actions in np.random.default_rng(0).integers(9, size=(40, 5)):
        result = native.step(actions)
        assert same(result, plain.step(actions))
        if (ended := result[2] | result[3]).any():
            assert same(native.reset(options={"reset_mask": ended}), plain.reset(options={"reset_mask": ended}))


def test_random_play_agrees_with_replay(game, pool):
    env, random, endings = gridwright.Env(game, levels=pool), np.random.default_rng(1), set()
    for place in [*range(len(pool))] * 3:
        observation, info = env.reset(options={"level": place})
        words, moves, total, terminated = env.action_words, [], 0, False
        for _ in range(150):
            action = some_actions(random, info["action_mask"])
            if info["action_mask"][action]:
                moves.append(words[action])
            elif action < len(words):
                with pytest.raises(InputError):
                    pool[place].replay([*moves, words[action]])
            observation, reward, terminated, _, info = env.step(action)
            assert observation in env.observation_space
            total += reward
            if terminated:
                break
        end = pool[place].replay(moves)
        assert (env.moves, terminated, info["is_success"]) == (moves, end.status != "playing", end.status == "won")
        assert total == ((1 if end.score is None else end.score) if end.status == "won" else 0)
        endings.add(end.status)
    assert "won" in endings


def test_a_level_looks_the_same_in_any_pool(game, pool):
    together = gridwright.Env(game, levels=pool)
    for place, level in enumerate(pool):
        alone = gridwright.Env(game, levels=level)
        own, padded = alone.reset()[0], together.reset(options={"level": place})[0]
        board, features = np.zeros_like(padded["board"]), np.zeros_like(padded["features"])
        width, height = alone.layout.size
        board[:height, :width, [pool.layout.channels.index(name) for name in alone.layout.channels]] = own["board"]
        features[[pool.layout.features.index(name) for name in alone.layout.features]] = own["features"]
        assert same([padded["board"], padded["features"]], [board, features])


def test_a_small_dungeon_is_seen_and_rewarded_as_the_manual_says():
    env = gymnasium.make(env_id("dungeon"), levels=KEY_AND_DOOR, view=3)
    observation, info = env.reset()
    assert observation["board"].tolist() == [[[0] * 3] * 3, [[4, 1, 0], [2, 0, 1], [5, 1, 0]], [[0] * 3] * 3]
    assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == [0, 0, 0, 1]
    assert env.action_space.sample(info["action_mask"]) == 3
    steps = [env.step(action) for action in (1, 3, 1, 1, 1)]
    assert [step[1:4] for step in steps] == [(0, False, False)] * 4 + [(1, True, False)]
    assert [step[0]["features"][env.unwrapped.layout.features.index("key.a")] for step in steps] == [0, 1, 1, 1, 1]
    assert env.step(1)[1:3] == (0, True)


@pytest.mark.parametrize(("options", "limit"), [({}, 1000), ({"max_episode_steps": 3}, 3)])
def test_an_episode_is_truncated(options, limit):
    envs = gymnasium.make_vec(env_id("dungeon"), 1, levels=KEY_AND_DOOR, **options)
    envs.reset()
    assert [envs.step([0])[3][0] for _ in range(limit + 1)] == [False] * (limit - 1) + [True, False]


def test_every_level_comes_before_any_comes_again():
    env, orders = gridwright.Env("robots", num_levels=12), set()
    for seed in range(10):
        order = (env.reset(seed=seed)[1]["level"], *(env.reset()[1]["level"] for _ in range(11)))
        assert sorted(order) == list(range(12))
        orders.add(order)
    assert len(orders) > 5


def test_levels_come_from_a_recipe_or_from_files(tmp_path):
    env = gridwright.Env("dungeon", num_levels=3, first_seed=40, size=(30, 20), locks=1)
    assert list(env.pool) == [gridwright.make("dungeon", seed=seed, size=(30, 20), locks=1) for seed in (40, 41, 42)]
    assert env.observation_space["board"].shape == (20, 30, 3)
    for number, level in enumerate(env.pool):
        level.save(tmp_path / f"{number}.toml")
    env.pool.save(tmp_path / "pool.json")
    for levels in (tmp_path, sorted(tmp_path.glob("*.toml")), str(tmp_path / "pool.json")):
        assert gymnasium.make(env_id("dungeon"), levels=levels).unwrapped.pool == env.pool


@pytest.mark.parametrize("count", [None, 600])
def test_returned_arrays_are_never_overwritten(count):
    options = {"levels": mixed_pool("robots"), "max_episode_steps": 5}
    env = (
        gymnasium.make_vec(env_id("robots"), count, **options) if count else gymnasium.make(env_id("robots"), **options)
    )
    results = run(env, 3)
    copies = copy.deepcopy(results)
    run(env, seed=6)
    assert same(results, copies)


def test_an_array_is_used_again_only_if_nothing_sees_it_and_it_is_as_it_was():
    options = {"levels": mixed_pool("robots"), "max_episode_steps": 5}
    env, twin = (gymnasium.make_vec(env_id("robots"), 4, **options) for _ in range(2))
    expected = [twin.reset(seed=1)] + [twin.step([8] * 4) for _ in range(12)]
    view = env.reset(seed=1)[0]["features"][1:]
    for turn in range(1, 13):
        result = env.step([8] * 4)
        assert same(result, expected[turn])
        if turn % 3 == 0:
            result[0]["board"].resize(result[0]["board"].size)
            result[1].flags.writeable = False
            result[4]["_level"][:] = False
    assert same(view, expected[0][0]["features"][1:])


@pytest.mark.parametrize("count", [None, 4])
def test_a_pickled_environment_goes_on_as_the_original(game, pool, count):
    options = {"levels": pool, "max_episode_steps": 7}
    env = gymnasium.make_vec(env_id(game), count, **options) if count else gymnasium.make(env_id(game), **options)
    info, random = run(env, 10)[-1][-1], np.random.default_rng(2)
    twins = [pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
    for _ in range(20):
        actions = some_actions(random, info["action_mask"])
        *_, info = result = env.step(actions)
        assert all(same(twin.step(actions), result) for twin in twins)
    result = env.reset()
    assert all(same(twin.reset(), result) for twin in twins)


def test_frames_have_one_shape_and_follow_the_game(game, pool):
    pictures, texts = (gridwright.VectorEnv(game, 3, levels=pool, render_mode=mode) for mode in ("rgb_array", "ansi"))
    for envs in (pictures, texts):
        envs.reset(options={"level": [0, 1, len(pool) - 1]})
        before = envs.render()[0]
        envs.step([envs.oracle()[0].best_actions[0], 0, 0])
        assert not np.array_equal(envs.render()[0], before)
    assert len({(frame.shape, frame.dtype) for frame in pictures.render()}) == 1
    assert all(isinstance(frame, str) and "\x1b" not in frame for frame in texts.render())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": 4}, "odd"),
        ({"view": -1}, "view"),
        ({"num_envs": 0}, "num_envs"),
        ({"threads": -2}, "threads"),
        ({"max_episode_steps": 0}, "max_episode_steps"),
        ({"render_mode": "human"}, "rgb_array or ansi"),
        ({"size": (9, 9)}, "cannot go with `levels`"),
        ({"levels": []}, "at least one level"),
        ({"levels": Level.from_map("words", "baba")}, "words levels"),
        ({"levels": None, "seed": 3}, "first_seed"),
        ({"levels": None, "lokcs": 3}, "locks"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        gridwright.VectorEnv("dungeon", **{"levels": KEY_AND_DOOR, **options})


def test_bad_calls_change_nothing():
    env, envs = gridwright.Env("dungeon", levels=KEY_AND_DOOR), gridwright.VectorEnv("dungeon", 2, levels=KEY_AND_DOOR)
    for call in (lambda: env.step(0), lambda: envs.step([0, 0]), env.oracle):
        with pytest.raises(ResetNeeded):
            call()
    env.reset()
    envs.reset()
    for actions in ([3, 4], [3, -1], [3], [3.0, 3.0], [[3, 3]], np.array([3, 2**64 - 1], dtype=np.uint64)):
        with pytest.raises(InputError):
            envs.step(actions)
    for call in (lambda: env.step(4), lambda: env.reset(options={"level": 1}), lambda: env.reset(options={"lvl": 0})):
        with pytest.raises(InputError):
            call()
    assert envs.step(np.array([0, 9, 3], dtype=np.int8)[::2])[0]["features"][:, 0].tolist() == [1, 0]
