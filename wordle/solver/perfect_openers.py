"""Rank openers, or pairs of them, by perfect play; or prove that they cannot beat a bound."""

from collections.abc import Sequence

import pandas as pd

from ..feedback import TURNS
from ..files.disk import PathLike
from ..position import Position
from . import rankings
from .guesses import by_promise
from .kernels.tables import IMPOSSIBLE
from .objective import Objective, conditions
from .perfect_sweep import sweep_perfectly
from .problem import Partners
from .solver import Solver
from .sweep import Cutoff

DEFAULT_TOP = 20


def rank_perfect(
    start: Position,
    named: list[str],
    size: int,
    *,
    top: int | None,
    bound: float | None,
    objective: str | None,
    max_guesses: int | None,
    checkpoint: PathLike | bool,
    scheduler: str | None,
) -> pd.DataFrame:
    """Rank the `named` openers, or else all. The other arguments are those of `rank_openers`."""
    words = start.words
    goal = Objective.of(objective, words, start.left.ids)
    limit = goal.limit(max_guesses)

    finds_partners = size == 2 and not any("+" in opener for opener in named)
    if top is None and bound is None and (finds_partners or not named):
        top = DEFAULT_TOP
    # Outside hard mode, a search of all pairs need try only the better order of each.
    ordered = not finds_partners or start.hard or bool(named)
    partners = Partners(top, ordered) if finds_partners else None
    queue = _most_promising_first(named, start)
    cutoff = Cutoff(top, IMPOSSIBLE if bound is None else goal.cost(bound))

    with Solver(start, goal, limit, openings=len(queue), top=None if partners else top) as solver:
        findings = sweep_perfectly(solver, queue, cutoff, checkpoint, scheduler, partners)
        if partners:
            findings = [pair for pair in findings if pair.cost < cutoff.value]
        table = rankings.searched(findings, cutoff.value, solver)

    tried = _count_pairs(queue, start.guesses, ordered) if partners else len(queue)
    if others := tried - int((table["status"] == "exact").sum()):
        table.attrs["others"] = rankings.others(others, "pairs" if size == 2 else "openers", cutoff.value, goal)
    as_stored = goal.name == "total" and limit == TURNS and start.options.guess_from == "all"
    if named and size == 1 and as_stored:
        table = rankings.among_all(table, words, start.hard)
    setting = rankings.setting("perfect play", size, words)
    table.attrs["search"] = f"{setting}, for {rankings.aim(goal.name)}, {conditions(start.options, limit)}"
    return table


def _most_promising_first(named: list[str], start: Position) -> list[str]:
    """The sooner good openers are found, the less work the others take."""
    promising = by_promise(start)
    if not named:
        return promising
    places = {word: place for place, word in enumerate(promising)}
    return sorted(named, key=lambda opener: places.get(opener, len(places)))


def _count_pairs(firsts: list[str], seconds: Sequence[str], ordered: bool) -> int:
    with_itself = len(set(firsts) & set(seconds))
    count = len(firsts) * len(seconds) - with_itself
    return count if ordered else count // 2
