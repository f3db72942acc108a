"""How the assistant chooses a guess: by search where a position is small, and by rules of thumb elsewhere."""

from typing import NamedTuple

import numpy as np

from ..commonness import prior
from ..feedback import TURNS, won
from ..patterns.odds import Odds
from ..position import Position
from ..solver.objective import Objective
from ..solver.solver import Solver

LOSS_COST = 10.0  # a lost game is as bad as this many extra guesses
_SMALL = 40  # with no more candidates than this, a search gives each guess its figures
_RIVALS = 5  # however few guesses are wanted, so many are compared
_CHECKED = 300  # with no more listed answers than this, a search checks that a guess loses none of them
# A search for a plan that cannot lose tries so many guesses in each position: to check a guess, and to find one.
_NARROW = 10
_WIDE = 100


class Plan(NamedTuple):
    """A guess, with the figures of a whole plan that starts with it."""

    word: str
    expected: float  # the guesses until the answer is found, with this one and any past the limit
    risk: float  # the chance of passing the limit

    def cost(self) -> float:
        """What the assistant makes least. It is rounded, so that equal moves keep their order."""
        return round(self.expected + LOSS_COST * self.risk, 9)


def best_moves(position: Position, count: int, first: list[str]) -> dict[str, Plan | None]:
    """Good guesses, best first but for those that must come `first`. Only a small position gives them figures."""
    words = _by_rule_of_thumb(position, max(count, _RIVALS))
    if len(position.candidates) > _SMALL:
        return dict.fromkeys(first + _safe(position, words) + words)
    moves = {word: _play(position, word) for word in dict.fromkeys([*words, _best(position).word, *first])}
    if len(position.history) != TURNS - 1:
        words = sorted(moves, key=lambda word: moves[word].cost())
    return {word: moves[word] for word in first + words}


def odds_in(position: Position) -> Odds:
    return Odds(position.left, position.allowed, len(position.history), prior(position.words))


def _by_rule_of_thumb(position: Position, count: int) -> list[str]:
    odds = odds_in(position)
    weights = prior(position.words)
    outlook = odds.outlook(odds.shortlist() if len(odds.ids) > 2 else np.sort(odds.ids))
    familiar = 1e-5 * weights[outlook.guesses] / weights.max()  # only enough to settle ties
    scores = familiar - outlook.expected - LOSS_COST * outlook.risk
    if len(position.history) == TURNS - 1:  # only a win counts now
        scores = outlook.win + 1e-7 * scores
    return list(position.words.coded.text[outlook.guesses[outlook.best(scores, count)]])


def _safe(position: Position, words: list[str]) -> list[str]:
    """Those of the words after which every listed answer can be found in time, or else any one such word."""
    listed = Position.start(position.words, hard=position.hard).through(position.history)
    if len(listed.candidates) > _CHECKED:
        return []
    left = TURNS - len(position.history)
    safe = [word for word in words if _solved(listed, left, _NARROW, word)]
    return safe or [move.word for move in _solved(listed, left, _WIDE)]


def _play(position: Position, word: str) -> Plan:
    """Play this word, and then the best plan for whichever pattern it gets."""
    weights = prior(position.words)
    ids = position.words.coded.ids
    whole = weights[ids(position.candidates)].sum()
    expected = 1.0
    risk = 0.0
    for pattern, group in position.split(word).items():
        if not won(pattern):
            chance = weights[ids(group)].sum() / whole
            rest = _best(position.after(word, pattern))
            expected += chance * rest.expected
            risk += chance * rest.risk
    return Plan(word, float(expected), float(risk) if len(position.history) < TURNS else 1.0)


def _best(position: Position) -> Plan:
    """Nothing beats the quickest plan, unless that may lose. Then two more careful ones compete with it."""
    if len(position.candidates) <= 2:
        return _play(position, odds_in(position).likeliest)
    (quickest,) = _solved(position, len(position.candidates))
    if not quickest.risk or len(position.history) >= TURNS:
        return quickest
    cautious = _play(position, _by_rule_of_thumb(position, 1)[0])
    return min(quickest, cautious, *_solved(position, TURNS - len(position.history), _WIDE), key=Plan.cost)


def _solved(position: Position, limit: int, breadth: int = 0, *opening: str) -> list[Plan]:
    """The plan with the least expected guesses that finds every candidate within the limit, if the search finds one."""
    odds = odds_in(position)
    played = len(position.history)
    objective = Objective.by_chance(position.words, odds.ids, odds.chances)
    plan = Solver(position, objective, limit, breadth).quick_plan(opening)
    if not plan:
        return []
    lengths = np.array([len(plan[answer]) for answer in odds.ids])
    word = position.words.guesses[plan[odds.ids[0]][played]]
    return [Plan(word, float(odds.chances @ lengths) - played, float(odds.chances @ (lengths > TURNS)))]
