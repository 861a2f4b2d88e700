"""Pools: levels of one game with no duplicates, and one layout for them all."""

import copy
import dataclasses
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeAlias, overload

from . import _native
from ._errors import InputError, NoLevelError
from ._layout import Layout, describe
from ._level import Level, read_all
from ._options import SEEDS, StrPath, recipe, whole_number

Levels: TypeAlias = Level | StrPath | Iterable[Level | StrPath]

_FORMAT = "gridwright-pool"
_VERSION = 1
COUNTS = range(1, 10_000_001)
_VIEWS = range(1, 1024)
# `Pool.make` gives up after this many seeds in a row with no new level, or this many with no level at all.
_MAX_REPEATS = 2000
_MAX_FAILURES = 50


class Pool(Sequence[Level]):
    """Levels of one game, of which no two look the same to an agent. It never changes.

    Its slices and the halves of its `split` keep its `layout`, so their environments have the same spaces.
    """

    game: str
    layout: Layout

    def __init__(self, levels: Levels) -> None:
        """Takes levels, files and folders. Of duplicates, the first is kept."""
        given = [levels] if isinstance(levels, Level | str | os.PathLike) else levels
        distinct = _Distinct()
        for source in given:
            for level in [source] if isinstance(source, Level) else read_all(source):
                distinct.add(level)
        self._set(list(distinct.entries.values()))

    def _set(self, entries: list[tuple[Level, Layout]], layout: Layout | None = None) -> Self:
        games = sorted({level.game for level, _ in entries})
        if not games:
            raise InputError("a pool needs at least one level")
        if len(games) > 1:
            raise InputError(f"a pool has levels of one game, not of {' and '.join(games)}")
        self._entries = entries
        self._stages: dict[int | None, _native.Stage] = {}
        self.game = games[0]
        self.layout = Layout._covering(([layout] if layout else []) + [own for _, own in entries])
        return self

    @classmethod
    def _of(cls, entries: list[tuple[Level, Layout]], layout: Layout | None = None) -> Self:
        return cls.__new__(cls)._set(entries, layout)

    @classmethod
    def make(cls, game: str, count: int, *, seed: int = 0, threads: int | None = None, **options: Any) -> Self:
        """Makes `count` different levels from the seeds `seed`, `seed + 1` and so on, with the options of `make`.

        Seeds that give a duplicate or no level are passed over. If the recipe runs dry, it raises `NoLevelError`.
        """
        count = whole_number("count", count, COUNTS)
        pool = cls._make_up_to(game, count, seed, threads, options)
        if len(pool) < count:
            raise NoLevelError(f"the recipe ran dry after {len(pool)} of {count} different levels; try a larger --size")
        return pool

    @classmethod
    def _make_up_to(cls, game: str, count: int, seed: int, threads: int | None, options: dict[str, Any]) -> Self:
        maker, distinct = recipe(game, options), _Distinct()
        seeds, repeats, failures = range(whole_number("--seed", seed, SEEDS), SEEDS.stop), 0, 0
        # The result depends on the seeds' order alone, and not on how they are batched.
        while seeds and len(distinct.entries) < count and repeats < _MAX_REPEATS and failures < _MAX_FAILURES:
            batch = seeds[: min(count - len(distinct.entries), _MAX_FAILURES)]
            seeds = seeds[len(batch) :]
            for made in maker.make_each(list(batch), threads):
                if isinstance(made, NoLevelError):
                    failures, failure = failures + 1, made
                else:
                    failures, repeats = 0, 0 if distinct.add(Level(made)) else repeats + 1
                if repeats == _MAX_REPEATS or failures == _MAX_FAILURES:
                    break
        if not distinct.entries:
            raise failure
        return cls._of(list(distinct.entries.values()))

    def split(self, test: float = 0.2, *, seed: int = 0) -> tuple[Self, Self]:
        """Shuffles the levels into a pool for training and one for testing. `test` is a share or a number of levels."""
        count = round(test * len(self)) if isinstance(test, float) else test
        if count not in range(1, len(self)):
            raise InputError(f"test={test} must leave a level on each side of the split, and the pool has {len(self)}")
        order = _native.shuffled(len(self), whole_number("seed", seed, SEEDS))
        return self._part(sorted(order[int(count) :])), self._part(sorted(order[: int(count)]))

    def _part(self, places: Iterable[int]) -> Self:
        return self._of([self._entries[place] for place in places], self.layout)

    def save(self, path: StrPath) -> None:
        """Writes the levels and the layout as one JSON file, whole or not at all."""
        _native.write_text(path, json.dumps(self.__getstate__(), indent=1) + "\n")

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Reads what `save` wrote."""
        pool, text = cls.__new__(cls), _native.read_text(path)
        try:
            pool.__setstate__(json.loads(text))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            raise InputError(f"{path}: it is not a saved pool, or it is damaged") from error
        return pool

    def __getstate__(self) -> dict[str, Any]:
        levels = [dict(zip(("toml", "provenance"), level.__getstate__(), strict=True)) for level in self]
        return {"format": _FORMAT, "version": _VERSION, "layout": dataclasses.asdict(self.layout), "levels": levels}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != _FORMAT:
            raise InputError(f"its format is `{state['format']}`, not `{_FORMAT}`")
        if state["version"] != _VERSION:
            raise InputError(f"the pool is of version {state['version']!r}, and this release reads only {_VERSION}")
        saved, distinct = state["layout"], _Distinct()
        width, height = (whole_number("a side of the layout", side, range(1, 2**16)) for side in saved["size"])
        actions, channels, features = (tuple(map(str, saved[key])) for key in ("actions", "channels", "features"))
        for number, level in enumerate(state["levels"]):
            try:
                distinct.add(Level(_native.Level(level["toml"], level["provenance"])))
            except InputError as error:
                raise InputError(f"level {number}: {error}") from None
        self._set(list(distinct.entries.values()), Layout((width, height), actions, channels, features))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _stage(self, view: int | None) -> _native.Stage:
        view = None if view is None else whole_number("view", view, _VIEWS)
        if view not in self._stages:
            layout = self.layout
            channels = {name: place for place, name in enumerate(layout.channels)}
            features = {name: place for place, name in enumerate(layout.features)}
            levels = [
                (level._level, [channels[name] for name in own.channels], [features[name] for name in own.features])
                for level, own in self._entries
            ]
            counts = [len(layout.actions), len(channels), len(features)]
            self._stages[view] = _native.Stage(levels, layout.size, counts, view)
        return self._stages[view]

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Level]:
        return (level for level, _ in self._entries)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Level | Self:
        return self._part(range(len(self))[index]) if isinstance(index, slice) else self._entries[index][0]

    def __eq__(self, other: object) -> bool:
        return (
            (self.layout, self._entries) == (other.layout, other._entries)
            if isinstance(other, Pool)
            else NotImplemented
        )

    def __repr__(self) -> str:
        return f"<pool of {len(self)} {self.game} level{'s' * (len(self) != 1)}>"


def as_pool(levels: Levels) -> Pool:
    """A pool, or the path of a saved one, keeps its layout."""
    if isinstance(levels, str | os.PathLike) and os.path.isfile(levels):
        with open(levels, "rb") as file:
            if f'"{_FORMAT}"'.encode() in file.read(100):
                return Pool.load(levels)
    return levels if isinstance(levels, Pool) else Pool(levels)


class _Distinct:
    """Levels by their digests, in the order in which they came. Equal layouts are held once."""

    def __init__(self) -> None:
        self.entries: dict[bytes, tuple[Level, Layout]] = {}
        self._layouts: dict[Layout, Layout] = {}

    def add(self, level: Level) -> bool:
        # Nouns are numbered as they first come, so a made level must take the order that its file will give it.
        level = copy.copy(level) if level.game == "words" else level
        layout, digest = describe(level)
        is_new = digest not in self.entries
        self.entries.setdefault(digest, (level, self._layouts.setdefault(layout, layout)))
        return is_new
