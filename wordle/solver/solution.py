"""The least total of guesses from the start or from any position."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .. import __version__
from ..engine.kernels.threads import in_threads
from ..engine.opening import Opener, checked_opening
from ..errors import NoStrategyError, WordleError, whole_number
from ..feedback import check_hard_mode, won
from ..position import Position
from ..results.trees.tree import Tree
from ..system.progress import progress
from ..words.lists import MAX_WORDS, Words
from ..words.notation import History, parse_history
from .arena import MAX_GUESSES
from .kernels.bounds import IMPOSSIBLE
from .solver import Solver

DEFAULT_OPENERS = 10
_SMALL_LIST = 500  # with so few answers, trying every opener is quick


@dataclass(frozen=True, repr=False)
class Solution:
    """`total` and `tree` count the guesses from the position on. Unless `proven`, it is an upper bound."""

    tree: Tree
    proven: bool
    search: str  # what was searched, in words

    @property
    def total(self) -> int:
        return self.tree.total

    @property
    def mean(self) -> float:
        return self.tree.mean

    def __repr__(self) -> str:
        figures = f"{self.total:,} guesses for {len(self.tree.paths):,} answers, mean {self.mean:.4f}"
        return f"play {self.tree.opener}: {figures} ({self.search})"


def check_limits(max_guesses: int, breadth: int | None = None, openers: int | str | None = None) -> None:
    whole_number("max_guesses", max_guesses, 1, MAX_GUESSES)
    if breadth is not None:
        whole_number("breadth", breadth, 1, MAX_WORDS)
    if openers not in (None, "all"):
        whole_number("openers, unless it is 'all',", openers, 1, MAX_WORDS)


def by_promise(position: Position) -> list[str]:
    """The allowed guesses: those with the most parts first, and among them those with the most entropy."""
    splits = position.splits()
    return [position.guesses[i] for i in np.lexsort((-splits.entropy.round(9), -splits.parts))]


def solve(
    words: Words = "original",
    *,
    opener: Opener = None,
    after: History = (),
    hard: bool = False,
    guess_from: str = "all",
    max_guesses: int = 6,
    breadth: int | None = None,
    openers: int | str | None = None,
) -> Solution:
    """The strategy with the least total of guesses that finds every answer within `max_guesses`.

    It starts `after` some turns, such as `"salet=BBBBB"`, and plays `opener` next if one is given.
    At the start of a game with no opener it tries the most promising `openers`: ten by default, or
    `"all"`, which lists of up to 500 answers always get. `breadth` tries only that many guesses in each
    position, which is faster and proves nothing. Raises `NoStrategyError` if none meets the limit.
    """
    check_limits(max_guesses, breadth, openers)
    position = Position.start(words, hard=hard, guess_from=guess_from)
    lists = position.words
    opening = checked_opening(opener, lists)
    for turn in parse_history(after, lists):
        check_hard_mode(turn.guess, position.history if hard else ())
        position = position.after(*turn)
        if won(turn.colours) or not position.candidates:
            raise WordleError(f"The game is won at {turn}." if won(turn.colours) else f"No word fits {turn}.")
    if openers is not None and (opening or position.history):
        raise WordleError("`openers` applies only at the start of a game with no opener.")
    if opening and hard:
        check_hard_mode(opening[0], position.history)

    count, exhaustive = len(position.candidates), breadth is None
    scope = f"from {', '.join(opening)}" if opening else "over every guess" if position.history else "over all openers"
    with Solver(position, max_guesses - len(position.history), breadth) as solver:
        plan = None
        choose_opener = not (opening or position.history or (openers is None and count <= _SMALL_LIST))
        if choose_opener:
            shortlist = by_promise(position)[: None if openers == "all" else int(openers or DEFAULT_OPENERS)]
            if len(shortlist) < len(position.guesses):
                scope, exhaustive = f"over the {len(shortlist):,} most promising openers", False
            opening = _best_opener(solver, shortlist)
        if opening or not choose_opener:
            with progress("optimal", count, "answers") as bar:
                plan = solver.plan(opening, bar.update)
    scope += f", trying {breadth} guess(es) in each position" if breadth else ""
    limit = f"within {max_guesses} guess{'' if max_guesses == 1 else 'es'}{' in hard mode' if hard else ''}"
    if plan is None:
        proof = "This is proven." if exhaustive else "A wider search might find one."
        raise NoStrategyError(f"No strategy finds every answer {limit}, searching {scope}. {proof}")
    search = f"{'proven optimal' if exhaustive else 'an upper bound: the best'} {scope}, {limit}"
    provenance = {"strategy": "optimal", "words": lists.provenance, "version": __version__}
    paths = [[lists.guesses[guess] for guess in path[len(position.history) :]] for path in plan.values()]
    tree = Tree.from_paths(paths, provenance | {"proven": exhaustive, "search": search})
    return Solution(tree, exhaustive, search)


def _best_opener(solver: Solver, openers: Sequence[str]) -> tuple[str, ...]:
    """The first of the best, as an opening. It is empty if none meets the limit."""
    best, leader = IMPOSSIBLE, None

    def total_if_better(word: str) -> int:
        """A worker sees the best of the openers before its own, or an earlier and higher best."""
        return solver.total([word], best)

    with progress("openers", len(openers), "openers") as bar:
        for word, total in zip(openers, in_threads(total_if_better, openers, bar.update), strict=True):
            if total < best:
                best, leader = total, word
            bar.update()
    return (leader,) if leader else ()
