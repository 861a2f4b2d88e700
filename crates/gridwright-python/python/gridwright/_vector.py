"""The vector environment. A step is one native call; this file holds Gymnasium's conventions."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._env import Env
from ._errors import InputError
from ._games import MAX_EPISODE_STEPS, Games, Info, Observation, check_options, choose_pool
from ._options import whole_number
from ._pool import Levels
from ._results import OracleResult

# An enum's member is slow to look up.
_NEXT_STEP, _SAME_STEP = AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP


class VectorEnv(Games, gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many games in one native call, equal step for step to a `SyncVectorEnv` of `Env` at any number of `threads`."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        levels: Levels | None = None,
        num_levels: int | None = None,
        view: int | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, range(1, 2**20 + 1))
        # As in `gymnasium.make`, -1 is no limit.
        limit = None if max_episode_steps in (None, -1) else max_episode_steps
        limit = None if limit is None else whole_number("max_episode_steps", limit, range(1, 2**63))
        self._mode = AutoresetMode(autoreset_mode)
        pool = choose_pool(game, levels, num_levels, options)
        observations, actions = self._open(pool, view, render_mode, self.num_envs, limit, threads)
        self.single_observation_space, self.single_action_space = observations, actions
        self.observation_space = batch_space(observations, self.num_envs)
        self.action_space = batch_space(actions, self.num_envs)
        self.metadata = {**Env.metadata, "autoreset_mode": self._mode}
        self.render_mode = render_mode
        self._everyone = np.ones(self.num_envs, dtype=np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Environment `i` gets `seed + i`. The options are `level`, one for all or one for each, and `reset_mask`."""
        options = options or {}
        check_options(options, ["level", "reset_mask"])
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        chosen = np.array(self._one_each("reset_mask", options.get("reset_mask", True)), dtype=np.bool_)
        if not chosen.all():
            self._started()
        places = np.flatnonzero(chosen).tolist()
        self._reset(places, self._one_each("seed", seed), self._one_each("level", options.get("level")))
        return self._observe(chosen)

    def _one_each(self, name: str, given: Any) -> Sequence[Any]:
        each: Sequence[Any] = [given] * self.num_envs if np.ndim(given) == 0 else given
        if np.shape(each) != (self.num_envs,):
            raise InputError(f"`{name}` has the shape {np.shape(each)}, and there are {self.num_envs} environments")
        return each

    def _observe(self, chosen: NDArray[np.bool_]) -> tuple[Observation, Info]:
        observation, *_, info = self._batch.observe()
        return observation, _only(info, chosen)

    def step(
        self, actions: NDArray[np.integer[Any]] | Sequence[int]
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays an action in each environment. One that is masked out changes nothing."""
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (self.num_envs,):
            raise InputError(
                f"the actions must be {self.num_envs} whole numbers, not {numbers.dtype} of shape {numbers.shape}"
            )
        result = self._started().step(numbers.astype(np.int64, copy=False), self._mode is _NEXT_STEP)
        if self._mode is not _SAME_STEP:
            return result
        observation, reward, terminated, truncated, info = result
        if (ended := terminated | truncated).any():
            observation, info = self._reset_at_once(ended, observation, info)
        return observation, reward, terminated, truncated, info

    def _reset_at_once(self, ended: NDArray[np.bool_], last: Observation, last_info: Info) -> tuple[Observation, Info]:
        places, final = np.flatnonzero(ended).tolist(), np.full(self.num_envs, None, dtype=object)
        for place in places:
            final[place] = {key: array[place].copy() for key, array in last.items()}
        self._batch.reset([(place, None, None) for place in places])
        observation, info = self._observe(self._everyone)
        finals = {"final_obs": final, "final_info": _only(last_info, ended)}
        return observation, info | finals | {"_final_obs": ended, "_final_info": ended.copy()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are possible now in each environment."""
        masks: NDArray[np.int8] = self._started().observe()[4]["action_mask"]
        return masks.astype(np.bool_)

    def oracle(
        self, *, time: float | None = 10, memory: int = 2048, max_states: int | None = None, threads: int | None = None
    ) -> list[OracleResult]:
        """`Env.oracle` for each environment. Each has the `time`, and they share the `memory`."""
        return self._oracle(_native.Budget(time, memory, max_states, threads))

    def render(self) -> Any:
        return (
            tuple(self._frame(self.render_mode, place) for place in range(self.num_envs)) if self.render_mode else None
        )


def _only(info: Info, chosen: NDArray[np.bool_]) -> Info:
    """Clears the entries of the environments that are not chosen."""
    for array in info.values():
        array[~chosen] = 0
    return info
