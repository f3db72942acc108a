"""The least total of guesses from each of many positions, and a guess that achieves it."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..display.progress import progress
from ..errors import WordleError
from ..feedback import History
from ..patterns.wordset import WordSet
from ..position import Position
from .kernels.sight import UNSEEN
from .objective import MAX_GUESSES, Objective
from .solver import Solver

_WORTH_THREADS = 100  # candidates


class Best(NamedTuple):
    """Perfect play from a position."""

    total: int  # of the guesses from here on, over all the candidates
    guess: str


def perfect_play(start: Position, histories: Sequence[History], lefts: Sequence[WordSet]) -> list[Best]:
    """Perfect play after each history from the `start`, with the candidates that it leaves.

    It may take up to `MAX_GUESSES` more guesses from any position, and every candidate counts once.
    """
    if not histories:
        return []
    words = start.words
    index = words.coded.index
    paths = [tuple(index[turn.guess] for turn in history) for history in histories]
    with Solver(start, Objective("total", words), max(map(len, paths)) + MAX_GUESSES) as solver:
        root = solver.root(every_guess=True)
        totals, guesses = root.at_sight([left.ids for left in lefts], paths, MAX_GUESSES)
    bests = list(map(Best, totals.tolist(), words.coded.text[guesses].tolist()))

    known: dict[Hashable, Best] = {}
    (unseen,) = (guesses == UNSEEN).nonzero()
    with progress("perfect play", len(bests), "positions", initial=len(bests) - len(unseen)) as bar:
        for at in unseen:
            position = start
            for turn in histories[at]:  # of the positions on the way, only what they allow matters
                position = position.following(turn, lefts[at])
            key = position.left, position.allowed if position.hard else None
            if key not in known:
                known[key] = _searched(position)
            bests[at] = known[key]
            bar.update()
    return bests


def _searched(position: Position) -> Best:
    words = position.words
    played = len(position.history)
    with Solver(position, Objective("total", words), MAX_GUESSES) as solver:
        plan = solver.plan(()) if len(position.left) >= _WORTH_THREADS else solver.quick_plan(())
    if plan is None:
        raise WordleError(f"Even perfect play takes over {MAX_GUESSES} more guesses from {position!r}.")
    paths = [path[played:] for path in plan.values()]
    return Best(sum(map(len, paths)), words.guesses[paths[0][0]])
