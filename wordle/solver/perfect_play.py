"""The least total of guesses from each of many positions, and a guess that achieves it."""

from collections.abc import Hashable
from typing import NamedTuple

from ..errors import WordleError
from ..position import Position
from .objective import MAX_GUESSES, Objective
from .solver import Solver

_WORTH_THREADS = 100  # candidates


class Best(NamedTuple):
    """Perfect play from a position."""

    total: int  # of the guesses from here on, over all the candidates
    guess: str


class PerfectPlay:
    """It may take up to `MAX_GUESSES` more guesses from any position, and every candidate counts once."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Best] = {}

    def best(self, position: Position) -> Best:
        key = position.left, position.allowed if position.hard else None
        if key not in self._known:
            self._known[key] = _at_sight(position) or _searched(position)
        return self._known[key]


def _at_sight(position: Position) -> Best | None:
    """Perfect play where it meets a plain lower bound, which is so in most small positions.

    One candidate at most is found at once, so n of them take at least 2n - 1 guesses. That needs a candidate that
    tells all the others apart. Failing that, 2n is the least.
    """
    count = len(position.left)
    if count <= 2:
        return Best(2 * count - 1, position.left[0])
    parts = position.left.splits(position.left).parts
    if parts.max() >= count - 1:
        return Best(3 * count - 1 - int(parts.max()), position.left[int(parts.argmax())])
    return None


def _searched(position: Position) -> Best:
    words = position.words
    played = len(position.history)
    with Solver(position, Objective("total", words), MAX_GUESSES) as solver:
        plan = solver.plan(()) if len(position.left) >= _WORTH_THREADS else solver.quick_plan(())
    if plan is None:
        raise WordleError(f"Even perfect play takes over {MAX_GUESSES} more guesses from {position!r}.")
    paths = [path[played:] for path in plan.values()]
    return Best(sum(map(len, paths)), words.guesses[paths[0][0]])
