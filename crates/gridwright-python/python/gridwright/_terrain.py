"""Terrain as arrays, indexed `[y, x]`. The options are those of `gridwright map`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import Size, flags, seed_or_fresh


class Graph(NamedTuple):
    """Nodes on a grid, and edges between neighbours."""

    nodes: NDArray[np.bool_]
    links: NDArray[np.uint8]
    """Bit 0 is an edge to the north, and the others follow clockwise."""


def _generate(
    name: str, size: Size | None, seed: int | None, threads: int | None, options: dict[str, object]
) -> tuple[NDArray[np.bool_], NDArray[np.uint8] | None]:
    typed = flags({"size": size, **options})
    return _native.generate(name, typed.pop("size", None), seed_or_fresh(seed), typed, threads)


def cave(
    size: Size | None = None, *, seed: int | None = None, threads: int | None = None, **options: object
) -> NDArray[np.bool_]:
    """Caverns, with True for a wall. Options: `fill`, `steps`, `birth`, `death`, `border`, `connect`, `origin`."""
    return _generate("cave", size, seed, threads, options)[0]


def halls(size: Size | None = None, *, seed: int | None = None, **options: object) -> NDArray[np.bool_]:
    """Rooms joined by corridors, with True for a wall. Options: `rooms`, `loops`."""
    return _generate("halls", size, seed, None, options)[0]


def grow(size: Size | None = None, *, seed: int | None = None, **options: object) -> Graph:
    """Nodes grown outward from one. Options: `nodes`, `edges`, `diagonals`."""
    nodes, links = _generate("grow", size, seed, None, options)
    assert links is not None
    return Graph(nodes, links)
