"""Steps a second of the Python package's environments, beside EnvPool's and MiniGrid's. It prints rows of a table.

Actions are uniformly random, and drawn beforehand. The time covers whole calls of `step`, with their observations,
masks and resets. The contestants take turns, and each figure is the median of its turns. On one core the time is
the CPU time of all threads, and on two it is the wall time, which needs an idle machine.
"""

import itertools
import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import envpool
import gymnasium
import minigrid
import numpy as np

import gridwright

ENVS = 1024
TURNS = 5
SECONDS = 0.3
PEER = "MiniGrid-DoorKey-16x16-v0"
GAMES: dict[str, dict[str, Any]] = {
    "Dungeon": {"size": (16, 16)},
    "Robots": {"size": (16, 16)},
    "Words": {},
    "Collect": {},
    "Adventure": {},
}
CORES = sorted(os.sched_getaffinity(0))

# Plays for a turn, and gives the steps a second.
Contestant = Callable[[], float]


def contestant(step: Callable[[Any], object], actions: Any, steps_a_call: int, cores: int) -> Contestant:
    stream = itertools.cycle(actions)

    def turn() -> float:
        for thread in os.listdir("/proc/self/task"):
            os.sched_setaffinity(int(thread), CORES[:cores])
        clock = time.process_time if cores == 1 else time.perf_counter
        calls, started = 0, clock()
        while (seconds := clock() - started) < SECONDS:
            for action in itertools.islice(stream, 8):
                step(action)
            calls += 8
        return calls * steps_a_call / seconds

    return turn


def vector(envs: Any, actions: int, cores: int, dtype: type = np.int64) -> Contestant:
    envs.reset()
    return contestant(
        envs.step, list(np.random.default_rng(0).integers(actions, size=(1009, ENVS)).astype(dtype)), ENVS, cores
    )


def plain(env: Any) -> Contestant:
    def step(action: int) -> None:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()

    env.reset(seed=0)
    return contestant(step, np.random.default_rng(0).integers(env.action_space.n, size=100_003).tolist(), 1, 1)


def main() -> None:
    gymnasium.register_envs(minigrid)
    gymnasium.register_envs(gridwright)
    peers = envpool.make_gymnasium(PEER, num_envs=ENVS, num_threads=1)
    contestants = {"EnvPool": vector(peers, peers.action_space.n, 1, np.int32), "MiniGrid": plain(gymnasium.make(PEER))}
    for game, options in GAMES.items():
        name = f"gridwright/{game}-v0"
        contestants[f"{game}, plain"] = plain(gymnasium.make(name, view=7, **options))
        for cores in (1, 2):
            envs: Any = gymnasium.make_vec(name, ENVS, view=7, threads=cores, **options)
            contestants[f"{game}, {cores}"] = vector(envs, envs.single_action_space.n, cores)
    turns = [{name: turn() for name, turn in contestants.items()} for _ in range(TURNS)]
    rate = {name: statistics.median(turn[name] for turn in turns) for name in contestants}

    print(f"| EnvPool {envpool.__version__}, {PEER}, {ENVS} on one core | {rate['EnvPool']:,.0f} a second | |")
    print(f"| MiniGrid {minigrid.__version__}, one environment | {rate['MiniGrid']:,.0f} | |")
    for game in GAMES:
        one, two = rate[f"{game}, 1"], rate[f"{game}, 2"]
        wanted = {"Dungeon": "100x", "Robots": "100x", "Words": "1 million"}.get(game, "")
        print(
            f"| {game}, {ENVS} on one core | {one / 1e6:.1f} million, {one / rate['EnvPool']:.0f}x EnvPool | {wanted} |"
        )
        print(f"| the same on two | {two / 1e6:.1f} million, {two / one:.2f}x | {wanted and '1.7x'} |")
        print(f"| one plain environment | {rate[f'{game}, plain']:,.0f} | 100,000 |")


if __name__ == "__main__":
    main()
