"""Reports. Each is the command line's JSON object as a dict, whose fields are also attributes."""

import inspect
import json
from typing import TYPE_CHECKING, Any, Literal, Self


class Result(dict[str, Any]):
    """As an attribute, a field that the JSON leaves out is None."""

    game: str | None
    wall_layers: list[str] | None
    other_layers: list[str] | None
    left_out: list[str] | None
    guessed: list[str] | None

    @classmethod
    def _parse(cls, text: str) -> Self:
        return cls(json.loads(text))

    # Hidden from type checkers, so that they catch a misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in self or any(name in inspect.get_annotations(base) for base in (type(self), Result)):
                return self.get(name)
            raise AttributeError(f"{type(self).__name__} has no field {name!r}; it has {', '.join(self)}")


class SolveResult(Result):
    """What `gridwright solve --json` prints."""

    verdict: Literal["solved", "unsolvable", "unknown"]
    optimal: bool
    moves: list[str]
    states: int
    seconds: float
    score: int | None
    cause: str | None
    ideas: list[dict[str, Any]] | None
    complete: bool | None


class CheckResult(Result):
    """What `gridwright check --json` prints."""

    verdict: Literal["sound", "softlock", "unsolvable", "stale", "bypassed", "unknown"]
    trap: list[str] | None
    trap_optimal: bool | None
    cause: str | None
    missing: str | None
    unreached: list[dict[str, Any]] | None
    stored: int | None
    shortest: int | None
    warnings: list[str]
    idea: dict[str, Any] | None
    idle: list[dict[str, Any]] | None
    idle_undecided: list[dict[str, Any]] | None


class RateResult(Result):
    """What `gridwright rate --json` prints. With no solution, the figures are None."""

    difficulty: float | None
    verdict: Literal["solved", "unsolvable", "unknown"]
    optimal: bool
    length: int | None
    search: int | None
    detour: int | None
    fatal: float | None
    score: int | None


class ReplayResult(Result):
    """What `gridwright replay --json` prints."""

    status: Literal["won", "lost", "playing"]
    played: int
    score: int | None


class OracleResult(Result):
    """What is proved about a position: `hint` in `gridwright play --json`."""

    verdict: Literal["solved", "unsolvable", "unknown"]
    """`unsolvable` means that the position is dead."""
    distance: int | None
    """The exact number of moves to a win, if that is proved."""
    best_moves: list[str]
    """The moves that are proved to begin a best solution."""
    best_actions: list[int]
    """The same as action numbers."""
    undecided_moves: list[str]
    """The possible moves of which that was left open. With none, `best_moves` is complete."""
    moves: list[str]
    optimal: bool
    score: int | None

    @classmethod
    def _with_actions(cls, text: str, actions: list[str]) -> Self:
        result = cls._parse(text)
        result["best_actions"] = [actions.index(move) for move in result.best_moves]
        return result
