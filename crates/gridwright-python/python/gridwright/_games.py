"""What the plain and the vector environment share: their levels, their spaces and a native batch of games."""

import functools
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from . import _native
from ._errors import InputError
from ._layout import Layout
from ._options import flags, whole_number
from ._pool import COUNTS, Levels, Pool, as_pool
from ._results import OracleResult

Observation: TypeAlias = dict[str, NDArray[Any]]
Info: TypeAlias = dict[str, Any]
Frame: TypeAlias = NDArray[np.uint8] | str

MAX_EPISODE_STEPS = 1000
# Each game's default number of levels, which takes some seconds to make, and its default size.
DEFAULTS: dict[str, tuple[int, tuple[int, int] | None]] = {
    "dungeon": (1000, (16, 16)),
    "words": (16, None),
    "robots": (1000, None),
    "collect": (1000, None),
    "adventure": (1000, None),
}
# The greatest value in a channel, where that is under 255.
_HIGHEST = {"tile": 8, "detail": 8, "heading": 8, "player": 1, "board": 1, "node": 2, "room": 2}
_FEATURE_BOUND = 2**62
RENDER_MODES = ["rgb_array", "ansi"]


def choose_pool(game: str, levels: Levels | None, num_levels: int | None, options: dict[str, Any]) -> Pool:
    if levels is not None:
        if unused := [name for name, value in {"num_levels": num_levels, **options}.items() if value is not None]:
            raise InputError(f"`{unused[0]}` is for levels that are made, so it cannot go with `levels`")
        pool = as_pool(levels)
        if pool.game != game:
            raise InputError(f"these are {pool.game} levels, and the environment is for {game}")
        return pool
    if "seed" in options:
        raise InputError("give `seed` to `reset`; the first seed of the levels is `first_seed`")
    if game not in DEFAULTS:
        raise InputError(f"the game must be one of {', '.join(DEFAULTS)}, not `{game}`")
    if num_levels is not None:
        whole_number("num_levels", num_levels, COUNTS)
    seed = options.pop("first_seed", 0)
    # A difficulty picks its own size.
    if options.get("terrain") is None and options.get("difficulty") is None:
        options.setdefault("size", DEFAULTS[game][1])
    # An array or a file may have changed since the last time.
    terrain = options.get("terrain")
    is_generated = terrain is None or (isinstance(terrain, str) and terrain in ("cave", "halls", "grow", "field"))
    if is_generated and options.get("rooms_from") is None:
        return _remembered_pool(game, num_levels, seed, tuple(sorted(flags(options).items())))
    return _made_pool(game, num_levels, seed, tuple(options.items()))


def _made_pool(game: str, count: int | None, seed: int, options: tuple[tuple[str, Any], ...]) -> Pool:
    if count is None:
        return Pool._make_up_to(game, DEFAULTS[game][0], seed, None, dict(options))
    return Pool.make(game, count, seed=seed, **dict(options))


# So that many environments of one recipe make its levels once.
_remembered_pool = functools.lru_cache(maxsize=4)(_made_pool)


class Games:
    """What the plain and the vector environment share: a batch of games on a pool."""

    pool: Pool
    """The levels. `info["level"]` is a place in it."""

    def _open(
        self, pool: Pool, view: int | None, render_mode: str | None, count: int, limit: int | None, threads: int | None
    ) -> tuple[spaces.Space[Any], spaces.Space[np.int64]]:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(f"render_mode must be {' or '.join(RENDER_MODES)}, not `{render_mode}`")
        self.pool, self._view, self._settings = pool, view, (count, limit, threads)
        self._batch = _native.Batch(pool._stage(view), count, limit, threads)
        self._has_started = False
        layout = pool.layout
        cells = (view, view) if view else layout.size[::-1]
        highest = np.array([_HIGHEST.get(name, 255) for name in layout.channels], dtype=np.uint8)
        board = spaces.Box(0, np.tile(highest, (*cells, 1)), dtype=np.uint8)
        features = spaces.Box(-_FEATURE_BOUND, _FEATURE_BOUND, (len(layout.features),), dtype=np.int64)
        return spaces.Dict({"board": board, "features": features}), spaces.Discrete(len(layout.actions))

    @property
    def layout(self) -> Layout:
        """The name of each action, channel and feature."""
        return self.pool.layout

    def _started(self) -> _native.Batch:
        if not self._has_started:
            raise ResetNeeded("call `reset` first")
        return self._batch

    def _reset(self, places: Sequence[int], seeds: Sequence[int | None], levels: Sequence[int | None]) -> None:
        def checked(place: int) -> tuple[int, int | None, int | None]:
            seed, level = seeds[place], levels[place]
            if seed is None and not self._has_started:
                seed = int(np.random.default_rng().integers(2**63))
            if level is not None:
                level = whole_number("level", level, range(len(self.pool)))
            return place, None if seed is None else operator.index(seed) % 2**64, level

        self._batch.reset([checked(place) for place in places])
        self._has_started = True

    def _oracle(self, budget: _native.Budget) -> list[OracleResult]:
        return [OracleResult._with_actions(*report) for report in self._started().oracle(budget)]

    def _frame(self, mode: str | None, place: int) -> Frame:
        return self._started().text(place) if mode == "ansi" else self._started().pixels(place)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_batch": self._batch.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._batch = _native.Batch(self.pool._stage(self._view), *self._settings)
        self._batch.restore(state["_batch"])


def check_options(options: dict[str, Any], known: Sequence[str]) -> None:
    if unknown := [name for name in options if name not in known]:
        raise InputError(f"`{unknown[0]}` is not an option of `reset`; it takes {' and '.join(known)}")
