"""Keyword arguments as the command line's flags. The library checks them, so the messages are the same."""

import operator
import os
import secrets
import shlex
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._errors import InputError

StrPath: TypeAlias = str | os.PathLike[str]
Size: TypeAlias = tuple[int, int] | str
Moves: TypeAlias = Sequence[str] | str

SEEDS = range(-(2**63), 2**63)


def flag_value(name: str, value: object) -> str:
    if isinstance(value, tuple | list | np.ndarray):
        return ("x" if name in ("size", "scale") else ",").join(map(str, value))
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def flags(options: Mapping[str, object]) -> dict[str, str]:
    return {name.replace("_", "-"): flag_value(name, value) for name, value in options.items() if value is not None}


def names(given: Sequence[str] | str) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def move_text(moves: Moves) -> str:
    return " ".join(names(moves))


def whole_number(name: str, value: Any, allowed: range) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or operator.index(value) not in allowed:
        raise InputError(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not `{value}`")
    return operator.index(value)


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(1_000_000_000) if seed is None else whole_number("--seed", seed, SEEDS)


def recipe(game: str, options: Mapping[str, Any]) -> _native.Recipe:
    options = dict(options)
    walls = None
    if isinstance(options.get("terrain"), np.ndarray | list):
        walls = np.asarray(options.pop("terrain")) != 0
        if walls.ndim != 2:
            raise InputError(f"an array of terrain has 2 dimensions, not {walls.ndim}")
    layers = [f"--walls={layer}" for layer in names(options.pop("walls", None) or ())]
    words = [f"--{name}={value}" for name, value in flags(options).items()]
    return _native.Recipe(shlex.join(["make", game, *layers, *words]), walls)
