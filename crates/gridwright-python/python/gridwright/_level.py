"""Levels: making, reading, proving and saving them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError
from ._options import Moves, StrPath, flags, move_text, names, recipe, seed_or_fresh
from ._results import CheckResult, OracleResult, RateResult, ReplayResult, SolveResult

_MAX_SHOWN_CELLS = 256 * 256


class Level:
    """A checked level of any game. It never changes. Two are equal if their level files are.

    A search stops after `time` seconds, `memory` MiB or `max_states` states, and then says what it has proved.
    """

    __slots__ = ("_level",)

    def __init__(self, level: _native.Level) -> None:
        """Use `make`, `read`, `Level.from_toml` or `Level.from_map`."""
        if not isinstance(level, _native.Level):
            raise TypeError("a Level comes from make, read, Level.from_toml or Level.from_map")
        self._level = level

    @classmethod
    def from_toml(cls, text: str) -> Self:
        """Reads the text of a level file."""
        return cls(_native.Level(text, None))

    @classmethod
    def from_map(cls, game: str, map: str) -> Self:
        """Reads a bare map: the text that a level file has under `map`."""
        return cls(_native.Level.from_map(game, map))

    @property
    def game(self) -> str:
        """`dungeon`, `words`, `robots`, `collect` or `adventure`."""
        return self._level.game()

    @property
    def name(self) -> str | None:
        return self._level.name()

    @property
    def author(self) -> str | None:
        return self._level.author()

    @property
    def recipe(self) -> str | None:
        """The arguments of the `gridwright` command that makes this level."""
        return self._level.recipe()

    @property
    def solution(self) -> list[str] | None:
        """The stored solution's moves. Only `check` says whether they still win."""
        return self._level.solution()

    @property
    def warnings(self) -> list[str]:
        """Likely mistakes that still leave a valid level."""
        return self._level.warnings()

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the first floor."""
        return self._level.size()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """The first floor, indexed `[y, x]`: True for a wall or, on a map of nodes, for a cell with no node."""
        data = self.to_dict()
        return np.array(data["walls"], dtype=np.bool_) if "walls" in data else np.logical_not(data["nodes"])

    @property
    def things(self) -> list[dict[str, Any]]:
        """All that stands on the map: each has a `kind`, `x`, `y` and `properties`."""
        return list(self.to_dict()["things"])

    @property
    def rooms(self) -> list[dict[str, Any]]:
        """A dungeon's rooms, as its `.json` file lists them. Other games have none."""
        return list(self.to_dict().get("rooms", ()))

    @property
    def doorways(self) -> list[dict[str, Any]]:
        """The ways between a dungeon's rooms."""
        return list(self.to_dict().get("doorways", ()))

    @property
    def room_at(self) -> NDArray[np.int32]:
        """The id of each cell's room on the first floor, indexed `[y, x]`, or -1."""
        ids = self.to_dict().get("room_at")
        return np.full(self.size[::-1], -1, dtype=np.int32) if ids is None else np.array(ids, dtype=np.int32)

    def to_dict(self) -> dict[str, Any]:
        """The whole level as data: the content of its `.json` file."""
        return dict(json.loads(self.to_bytes("json")))

    def to_toml(self) -> str:
        """The text of its level file."""
        return self._level.to_toml()

    def to_bytes(self, format: str, *, scale: int | tuple[int, int] | None = None) -> bytes:
        """The content of the file that `save` writes for this extension, such as `png`."""
        return self._level.to_bytes(format, flags({"scale": scale}).get("scale"))

    def save(
        self,
        path: StrPath,
        *,
        scale: int | tuple[int, int] | None = None,
        tileset: StrPath | None = None,
        wang_set: str | None = None,
        engine: str | None = None,
    ) -> None:
        """Writes a file whole or not at all, in the format of its extension: toml, png, gif, tmx, ldtk, json and more."""
        self._level.save(path, flags({"scale": scale}).get("scale"), tileset, wang_set, engine)

    def with_solution(self, moves: Moves) -> Self:
        """The same level with another stored solution."""
        return type(self)(self._level.with_solution(move_text(moves)))

    def solve(
        self,
        *,
        after: Moves = (),
        any: bool = False,
        all: bool = False,
        forbid: Sequence[str] | str = (),
        keep: Sequence[str] | str = (),
        time: float | None = 10,
        memory: int = 2048,
        max_states: int | None = None,
        threads: int | None = None,
    ) -> SolveResult:
        """The best solution, or with `any` the first found, from the start or `after` some moves.

        For words, `all` lists each idea that wins, `forbid` names rules that must never hold, and `keep` rules that must
        never be broken.
        """
        if all and (any or after):
            raise InputError("--all cannot go with --any or --after")
        budget = _native.Budget(time, memory, max_states, threads)
        return SolveResult._parse(self._level.solve(move_text(after), any, (all, names(forbid), names(keep)), budget))

    def check(
        self,
        *,
        idle: bool = False,
        time: float | None = 10,
        memory: int = 2048,
        max_states: int | None = None,
        threads: int | None = None,
    ) -> CheckResult:
        """Whether it can be won, whether the player can get stuck, and whether its stored solution wins.

        For words, `idle` lists the things that make no difference.
        """
        return CheckResult._parse(self._level.check(idle, _native.Budget(time, memory, max_states, threads)))

    def rate(self) -> RateResult:
        """How hard it is for a person. The work is bounded by counts, so it is the same on every machine."""
        return RateResult._parse(self._level.rate())

    def oracle(
        self,
        after: Moves = (),
        *,
        time: float | None = 10,
        memory: int = 2048,
        max_states: int | None = None,
        threads: int | None = None,
    ) -> OracleResult:
        """The distance to a win and the best moves, or that the position is dead, at the start or `after` some moves."""
        budget = _native.Budget(time, memory, max_states, threads)
        return OracleResult._with_actions(*self._level.oracle(move_text(after), budget))

    def replay(self, moves: Moves | None = None) -> ReplayResult:
        """Plays moves, or else the stored solution, from the start. An impossible move raises `InputError`."""
        moves = self.solution if moves is None else moves
        if moves is None:
            raise InputError("there is no stored solution; give the moves")
        return ReplayResult._parse(self._level.replay(move_text(moves)))

    def __str__(self) -> str:
        return self._level.text().rstrip("\n")

    def __repr__(self) -> str:
        label = self.name or self.recipe
        return f"<{self.game} level, {self.size[0]}x{self.size[1]}{f': {label}' if label else ''}>"

    def _repr_png_(self) -> bytes | None:
        return self.to_bytes("png") if self.size[0] * self.size[1] <= _MAX_SHOWN_CELLS else None

    def __eq__(self, other: object) -> bool:
        return self.to_toml() == other.to_toml() if isinstance(other, Level) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __getstate__(self) -> tuple[str, list[list[str]]]:
        return self.to_toml(), self._level.provenance()

    def __setstate__(self, state: tuple[str, list[list[str]]]) -> None:
        self._level = _native.Level(*state)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def make(game: str, *, seed: int | None = None, threads: int | None = None, **options: Any) -> Level:
    """Makes a level that is proved sound, with its solution and recipe stored.

    The options are the flags of `gridwright make GAME`, as in `size=(80, 50), small_keys=1`. `terrain` is a generator's
    name, a file, or an array with True for a wall; a warning names any cell of those that is changed. With no seed one
    is drawn, and the recipe records it.
    """
    return Level(recipe(game, options).make(seed_or_fresh(seed), threads))


def read(
    path: StrPath,
    *,
    game: str | None = None,
    level: str | int | None = None,
    walls: Sequence[str] | str = (),
    project: StrPath | None = None,
) -> Level:
    """Reads a level file, a Tiled or LDtk map, or any other file that the command line reads.

    `game` is that of a bare map, `level` picks one of several, `walls` names the layers of walls, and `project` is the
    `gridwright.toml` to use in place of the nearest.
    """
    return Level(_native.read_level(path, None if level is None else str(level), (game, names(walls), project)))


def read_all(
    path: StrPath, *, game: str | None = None, walls: Sequence[str] | str = (), project: StrPath | None = None
) -> list[Level]:
    """Reads every level of a file, or of the files under a folder in order of name. A damaged one raises."""
    is_folder = Path(path).is_dir()
    files = _files_under(Path(path)) if is_folder else [Path(path)]
    options = (game, names(walls), project)
    return [Level(level) for file in files for level in _native.read_levels(file, is_folder, options)]


def _files_under(folder: Path) -> Iterator[Path]:
    """Hidden files are passed over, as are links to folders, which could loop."""
    for path in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        if path.is_dir() and not path.is_symlink():
            yield from _files_under(path)
        elif path.is_file() and _native.may_hold_levels(path):
            yield path
