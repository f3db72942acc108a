"""Rank openers, or pairs of them, by perfect play; or prove that they cannot beat a bound."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ..errors import WordleError
from ..feedback import TURNS
from ..files.disk import PathLike
from ..files.notation import split_opening
from ..position import Position, first_position, where
from . import rankings
from .guesses import by_promise
from .kernels.tables import EVERY_GUESS, IMPOSSIBLE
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
    goal = Objective.of(objective, start.words, start.left.ids)
    limit = goal.limit(max_guesses)
    counted = f", counting the guesses {where(start.history)}" if start.history else ""
    setting = rankings.setting("perfect play", size, start.words) + counted
    search = f"{setting}, for {rankings.aim(goal.name)}, {conditions(start.options, limit)}"
    if played := len(start.history):
        start, goal, limit = _as_a_new_game(start, goal, limit, named)
    words = start.words

    finds_partners = size == 2 and not any(len(opener) > words.length for opener in named)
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
        table.attrs["others"] = rankings.others(others, "pairs" if size == 2 else "openers", cutoff.value, goal, played)
    as_stored = goal.name == "total" and limit == TURNS and start.options.guess_from == "all"
    if named and size == 1 and as_stored:
        table = rankings.among_all(table, words, start.hard)
    table.attrs["search"] = search
    return table


def _as_a_new_game(
    position: Position, goal: Objective, limit: int, named: list[str]
) -> tuple[Position, Objective, int]:
    """The rest of a game is a game of its own, whose lists are the candidates and the guesses that are allowed now."""
    words = position.words
    played = len(position.history)
    deadline = goal.deadline
    if played >= limit or (deadline != EVERY_GUESS and deadline <= played):
        raise WordleError(f"No guess is left {where(position.history)}. Allow more with max_guesses or the objective.")
    options = position.options
    if options.guess_from == "answers":  # which will mean just the candidates
        options = options._replace(guess_from="all")
        allowed = position.guesses
    else:
        allowed = Position.start(words, hard=position.hard).through(position.history).guesses
    if refused := {word for opener in named for word in split_opening(opener, words.length)} - set(allowed):
        raise WordleError(f"{min(refused)!r} is not among the guesses that are allowed {where(position.history)}.")
    rest = replace(words, answers=position.candidates, guesses=allowed)
    weights = None if goal.weights is None else goal.weights[words.coded.ids(allowed)]
    if deadline != EVERY_GUESS:
        goal = replace(goal, name=f"wins-in-{deadline - played}", deadline=deadline - played)
    return first_position(rest, options), replace(goal, words=rest, weights=weights), limit - played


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
