"""The best play from the start or from any position."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .. import __version__
from ..display.progress import progress
from ..errors import NoStrategyError, WordleError, plural, whole_number
from ..feedback import check_hard_mode
from ..files.disk import PathLike
from ..files.lists import MAX_WORDS
from ..files.notation import Opener, TypedTurns
from ..position import Position, reached
from ..trees.tree import Tree
from ..wordlists import WordLists, Words, checked_opening
from .guesses import by_promise
from .objective import MAX_GUESSES, NO_LIMIT, Objective, conditions
from .perfect_sweep import sweep_perfectly
from .solver import Solver
from .subproblem import Plan
from .sweep import Cutoff

DEFAULT_OPENERS = 10
_SMALL_LIST = 500  # with so few answers, trying every opener is quick


@dataclass(frozen=True, repr=False)
class Solution:
    """`total` and `tree` count the guesses from the position on. Unless `proven`, better play may exist."""

    tree: Tree
    proven: bool
    search: str  # what was searched, in words
    objective: str = "total"
    weighted_mean: float | None = None  # if there are weights
    wins: int | None = None  # if the objective is wins-in-N

    @property
    def total(self) -> int:
        """The guesses that it needs for all of the answers together."""
        return self.tree.total

    @property
    def mean(self) -> float:
        """The guesses that it needs for an answer, on average."""
        return self.tree.mean

    @property
    def _words(self) -> str:
        return str(self.tree.provenance["words"]["name"])

    def summary(self) -> dict[str, Any]:
        """The figures as plain data."""
        names = "total", "mean", "weighted_mean", "wins", "objective", "proven", "search"
        figures = {name: value for name in names if (value := getattr(self, name)) is not None}
        return {"guess": self.tree.opener, "words": self._words} | figures

    def __repr__(self) -> str:
        figures = f"{self.total:,} guesses for {len(self.tree.paths):,} answers of {self._words}, mean {self.mean:.4f}"
        figures += "" if self.weighted_mean is None else f", weighted mean {self.weighted_mean:.4f}"
        return f"play {self.tree.opener}: {figures} ({self.search})"


def check_limits(max_guesses: int | None, breadth: int | None = None, openers: int | str | None = None) -> None:
    if max_guesses is not None:
        whole_number("max_guesses", max_guesses, 1, MAX_GUESSES)
    if breadth is not None:
        whole_number("breadth", breadth, 1, MAX_WORDS)
    if openers not in (None, "all"):
        whole_number("openers, unless it is 'all',", openers, 1, MAX_WORDS)


def solve(
    words: Words = "original",
    *,
    opener: Opener = None,
    after: TypedTurns = (),
    hard: bool = False,
    guess_from: str = "all",
    max_guesses: int | None = None,
    breadth: int | None = None,
    openers: int | str | None = None,
    objective: str | None = None,
    checkpoint: PathLike | bool = False,
) -> Solution:
    """The best strategy that finds every answer within `max_guesses`.

    The `objective` is the least `total` of guesses, the least `weighted` mean (by the list's weights, or else
    the assistant's prior), or the most `wins-in-N`. By default it is `weighted` if the lists have weights, and
    otherwise `total`. The default limit is six, or none for `wins-in-N`. Under another feedback rule it is twenty.

    It starts `after` some turns, such as `"salet=BBBBB"`, and plays `opener` next if one is given.
    At the start of a game with no opener it tries the most promising `openers`: ten by default, or
    `"all"`, which lists of up to 500 answers always get. `breadth` tries only that many guesses in each
    position, which is faster and proves nothing. Raises `NoStrategyError` if none meets the limit.

    A search of several openers resumes from a `checkpoint`, and adds to it. That is a file, or True for one in the
    cache folder. `rank_openers` can use the same one.

    >>> solve(after="salet=BBBBB courd=BYBBB").proven
    True
    """
    check_limits(max_guesses, breadth, openers)
    position = reached(Position.start(words, hard=hard, guess_from=guess_from), after)
    lists = position.words
    played = len(position.history)
    opening = checked_opening(opener, lists)
    if openers is not None and (opening or played):
        raise WordleError("`openers` applies only at the start of a game with no opener.")
    if opening and hard:
        check_hard_mode(opening[0], position.history)
    goal = Objective.of(objective, lists, position.left.ids)
    limit = goal.limit(max_guesses)

    # With few answers, one search tries every opener. With more, the promising ones are tried one by one.
    one_by_one = not opening and not played and (openers is not None or len(position.candidates) > _SMALL_LIST)
    if checkpoint and not one_by_one:
        raise WordleError(
            "A checkpoint applies only where openers are tried one by one. "
            "Leave it out, or give `openers` at the start of a game with no opener."
        )
    wanted = len(position.guesses) if openers == "all" else int(openers or DEFAULT_OPENERS)
    wanted = min(wanted, len(position.guesses)) if one_by_one else 0
    scope = f"from {', '.join(opening)}" if opening else "over every guess" if played else "over all openers"
    with Solver(position, goal, limit - played, breadth or 0, wanted, top=1) as solver:
        proven = not solver.breadth
        if one_by_one:
            distinct = [word for word in by_promise(position) if solver.first_alike(word) == word]
            if wanted < len(distinct):
                scope = f"over the {wanted:,} most promising openers"
                proven = False
            opening = _best_opener(solver, distinct[:wanted], checkpoint)
        plan = None
        if opening or not one_by_one:
            with progress("optimal", len(position.candidates), "answers") as bar:
                plan = solver.plan(opening, bar.update)
    if solver.breadth:
        scope += f", trying {plural(solver.breadth, 'guess', 'guesses')} in each position"

    terms = conditions(position.options, limit)
    if plan is None:
        proof = "This is proven." if proven else "A wider search might find one."
        raise NoStrategyError(f"No strategy finds every answer {terms}, searching {scope}. {proof}")
    paths = paths_of(plan, lists, played)
    assert len(paths) == len(position.candidates)
    figures = goal.figures(paths, played)
    search = f"{_claim(goal, proven, figures)} {scope}, {terms}"
    provenance = {
        "strategy": "optimal",
        "words": lists.provenance,
        "version": __version__,
        "objective": goal.name,
        "hard": position.hard,
        "max_guesses": None if limit == NO_LIMIT else limit,
    }
    if played:
        provenance["after"] = " ".join(map(str, position.history))
    provenance |= {"total": sum(map(len, paths.values())), "proven": proven, "search": search, **figures}
    tree = Tree.from_paths(paths.values(), provenance, lists.feedback)
    return Solution(tree, proven, search, goal.name, **figures)


def paths_of(plan: Plan, words: WordLists, played: int = 0) -> dict[str, list[str]]:
    """Each answer's guesses, after those already played."""
    return {words.guesses[answer]: [words.guesses[guess] for guess in plan[answer][played:]] for answer in sorted(plan)}


def _claim(goal: Objective, proven: bool, figures: dict[str, Any]) -> str:
    if goal.figure == "total":
        return "proven optimal" if proven else "an upper bound: the best"
    if goal.figure == "wins":
        won = f"{figures['wins']:,} won by guess {goal.deadline}"
        return f"proven to win the most, with {won}," if proven else f"a lower bound, with {won}: the best"
    return f"{'proven to have' if proven else 'an upper bound:'} the least weighted mean"


def _best_opener(solver: Solver, openers: Sequence[str], checkpoint: PathLike | bool) -> tuple[str, ...]:
    """The first of the best, as an opening. It is empty if none meets the limit."""
    findings = sweep_perfectly(solver, openers, Cutoff(top=1), checkpoint)
    costs = {finding.opener: finding.cost for finding in findings if finding.exact}
    exact = [opener for opener in openers if opener in costs]
    return (min(exact, key=costs.__getitem__),) if exact else ()
