"""What the numbers of actions and observations mean, for one level and for many at once."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ._level import Level


@dataclass(frozen=True)
class Layout:
    """The names of a pool's actions, channels and features. What a level lacks of them is 0.

    Nouns and items go by their numbers in each level, as in `object.1` and `take:0`, since their names differ.
    """

    size: tuple[int, int]
    """The greatest width and height of a whole board."""
    actions: tuple[str, ...]
    channels: tuple[str, ...]
    features: tuple[str, ...]

    @classmethod
    def _covering(cls, layouts: Iterable["Layout"]) -> Self:
        distinct = dict.fromkeys(layouts)
        return cls(
            (max(it.size[0] for it in distinct), max(it.size[1] for it in distinct)),
            max((it.actions for it in distinct), key=len),
            _merged(it.channels for it in distinct),
            _merged(it.features for it in distinct),
        )


def describe(level: Level) -> tuple[Layout, bytes]:
    """A level's own layout, and a digest of all that an agent sees at its start, which is all that decides play."""
    (actions, channels, features), size, board, values = level._level.start()
    if level.game == "words":
        channels = _number_nouns(channels)
    elif level.game == "adventure":
        actions, features = _number_items(actions, features)
    layout = Layout(size, tuple(actions), tuple(channels), tuple(features))
    return layout, hashlib.sha256(repr((layout, values)).encode() + board).digest()


def _number_nouns(channels: list[str]) -> list[str]:
    numbered = list(channels)
    objects = (place for place, name in enumerate(channels) if name.startswith("object."))
    for number, place in enumerate(objects):
        numbered[place - 1 : place + 1] = f"noun.{number}", f"object.{number}"
    return numbered


def _number_items(actions: list[str], features: list[str]) -> tuple[list[str], list[str]]:
    ids = [action.removeprefix("take:") for action in actions if action.startswith("take:")]
    walks = actions[: len(actions) - 2 * len(ids)]
    numbered, number = [], -1
    for name in features:
        if number + 1 < len(ids) and name == f"item.{ids[number + 1]}.x":
            number += 1
        numbered.append(name if number < 0 else f"item.{number}{name.removeprefix(f'item.{ids[number]}')}")
    return walks + [f"{verb}:{number}" for number in range(len(ids)) for verb in ("take", "use")], numbered


def _merged(lists: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """Every name once. A new one comes straight after the known name that it follows in its own list."""
    merged: tuple[str, ...] = ()
    for names in dict.fromkeys(lists):
        known, last = set(merged), ""
        following: defaultdict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys(names):
            if name in known:
                last = name
            else:
                following[last].append(name)
        merged = (*following[""], *(each for name in merged for each in (name, *following.get(name, ()))))
    return merged
