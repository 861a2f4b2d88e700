"""Best solutions as arrays, to learn from."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._env import Env
from ._errors import NoLevelError
from ._pool import Levels, as_pool


def expert_trajectories(
    levels: Levels,
    *,
    view: int | None = None,
    time: float | None = 10,
    memory: int = 2048,
    max_states: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Solves each level, and gives a row for each move: what an environment shows before it, and what it gives.

    The keys are `board`, `features`, `action_mask`, `action`, `reward`, `terminated`, `level` (its place in the pool)
    and `distance`: the exact moves left to a win, or -1 where the solution is not proved best. The budget is for each
    level. A level for which no solution is found is left out, with a warning.
    """
    pool = as_pool(levels)
    env, unsolved = Env(pool.game, levels=pool, view=view), []
    episodes: list[dict[str, NDArray[Any]]] = []
    for place, level in enumerate(pool):
        found = level.solve(time=time, memory=memory, max_states=max_states)
        if found.verdict != "solved":
            unsolved.append(f"{place} ({found.verdict})")
        elif found.moves:
            episodes.append(_play(env, place, found.moves, found.optimal))
    if not episodes:
        raise NoLevelError("no level has a solution of one move or more that was found within the budget")
    if unsolved:
        more = f" and {len(unsolved) - 10} more" if len(unsolved) > 10 else ""
        warnings.warn(f"levels with no solution are left out: {', '.join(unsolved[:10])}{more}", stacklevel=2)
    return {key: np.concatenate([episode[key] for episode in episodes]) for key in episodes[0]}


def _play(env: Env, level: int, moves: list[str], is_optimal: bool) -> dict[str, NDArray[Any]]:
    observation, info = env.reset(options={"level": level})
    numbers = {word: number for number, word in enumerate(env.action_words)}
    rows = []
    for played, move in enumerate(moves):
        before = {**observation, "action_mask": info["action_mask"], "action": numbers[move]}
        observation, reward, terminated, _, info = env.step(numbers[move])
        distance = len(moves) - played if is_optimal else -1
        rows.append({**before, "reward": reward, "terminated": terminated, "level": level, "distance": distance})
    return {key: np.array([row[key] for row in rows]) for key in rows[0]}
