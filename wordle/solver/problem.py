"""A sweep for perfect play, stated so fully that another machine needs the package but none of the user's files."""

import hashlib
from dataclasses import dataclass

import numpy as np

from ..errors import WordleError
from ..feedback import Feedback
from ..position import Position
from ..wordlists import WordLists
from .objective import Objective
from .solver import Solver
from .sweep import Trial, openings, pairs


@dataclass(frozen=True)
class Partners:
    """How to search for the best second words of each first word."""

    top: int | None  # how many pairs are wanted
    ordered: bool  # whether a pair's two orders count as two pairs


@dataclass(frozen=True, eq=False)
class Problem:
    """Plain values only, with none of the tables that a search builds."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    rule: Feedback | None
    rule_checksum: str | None  # of the patterns that the rule gave where the problem was stated
    hard: bool
    guess_from: str
    objective: str
    deadline: int
    weights: np.ndarray | None
    limit: int
    openers: int  # how many there are to try
    partners: Partners | None

    def solver(self) -> Solver:
        """A solver at the start of the game."""
        words = WordLists("sweep", self.answers, self.guesses, rule=self.rule)
        if patterns_checksum(words) != self.rule_checksum:
            raise WordleError("The feedback rule gives other patterns on a Dask worker. Leave out --scheduler.")
        start = Position.start(words, hard=self.hard, guess_from=self.guess_from)
        objective = Objective(self.objective, words, self.deadline, self.weights)
        return Solver(start, objective, self.limit, openings=self.openers)

    def trial(self, solver: Solver) -> Trial:
        """The function that works out one opener."""
        if self.partners:
            return pairs(solver, self.partners.top, self.partners.ordered)
        return openings(solver)


def patterns_checksum(words: WordLists) -> str | None:
    """A checksum of every pattern that a search may meet, or None for the official rule.

    A proof rests on all of them, so the sample in the lists' provenance is not enough to tell two rules apart.
    """
    if words.rule is None:
        return None
    checksum = hashlib.sha256()
    for _, codes in words.splitter.patterns.blocks(words.coded.all_ids, words.coded.answer_ids):
        checksum.update(codes.T.astype("<u2").tobytes())
    return checksum.hexdigest()
