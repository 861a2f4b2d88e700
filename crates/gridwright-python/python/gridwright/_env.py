"""The plain Gymnasium environment, and the names that it is registered under."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _native
from ._games import DEFAULTS, MAX_EPISODE_STEPS, RENDER_MODES, Games, Info, Observation, check_options, choose_pool
from ._level import Level
from ._pool import Levels
from ._results import OracleResult


def register() -> None:
    for game in DEFAULTS:
        gymnasium.register(
            f"gridwright/{game.title()}-v0",
            entry_point="gridwright:Env",
            vector_entry_point="gridwright:VectorEnv",
            max_episode_steps=MAX_EPISODE_STEPS,
            kwargs={"game": game},
        )


class Env(Games, gymnasium.Env[Observation, np.int64]):
    """One game, on another level of its pool at each reset. `gymnasium.make` adds the time limit.

    The levels are `levels` (a pool, levels, files or folders), or else `num_levels` that are made from `first_seed` on
    with the maker's `options`. `view` is the odd side of a window round the player; None is the whole board.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": RENDER_MODES, "render_fps": 8}  # type: ignore[misc]

    def __init__(
        self,
        game: str,
        *,
        levels: Levels | None = None,
        num_levels: int | None = None,
        view: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        pool = choose_pool(game, levels, num_levels, options)
        self.observation_space, self.action_space = self._open(pool, view, render_mode, 1, None, 1)
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """Starts the next level, or with `options={"level": i}` that one of the pool."""
        super().reset(seed=seed)
        check_options(options or {}, ["level"])
        self._reset([0], [seed], [(options or {}).get("level")])
        observation, *_, info = _result(*self._batch.observe_first())
        return observation, info

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        """Plays an action. One that is masked out changes nothing."""
        return _result(*self._started().step_first(action))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are possible now, under the name that maskable agents look for."""
        return self._started().observe_first()[2]

    @property
    def level(self) -> Level:
        """The level being played."""
        return self.pool[self._started().position(0)[0]]

    @property
    def action_words(self) -> list[str]:
        """The move that each action is on this level."""
        return self._started().position(0)[1]

    @property
    def moves(self) -> list[str]:
        """The moves that led to this position, as `Level.replay` takes them."""
        _, words, actions = self._started().position(0)
        return [words[action] for action in actions]

    def oracle(
        self, *, time: float | None = 10, memory: int = 2048, max_states: int | None = None, threads: int | None = None
    ) -> OracleResult:
        """The distance to a win and the best actions, or that the position is dead. It ignores the time limit."""
        return self._oracle(_native.Budget(time, memory, max_states, threads))[0]

    def render(self) -> Any:
        return self._frame(self.render_mode, 0) if self.render_mode else None


def _result(
    board: NDArray[np.uint8],
    features: NDArray[np.int64],
    mask: NDArray[np.bool_],
    reward: float,
    terminated: bool,
    level: int,
    is_won: bool,
) -> tuple[Observation, float, bool, bool, Info]:
    info = {"action_mask": mask.view(np.int8), "level": level, "is_success": is_won}
    return {"board": board, "features": features}, reward, terminated, False, info
