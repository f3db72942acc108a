"""Rules of thumb for what a guess leads to, where candidates are not equally likely.

After a guess, a word's *rank* is its place among the words with the same colours, likeliest first and
from 0. The likeliest is tried next, and the further down a word is, the longer it takes to reach.

The constants here were set by judgement, not fitted.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..feedback import TURNS
from .wordset import WordSet

# The rank, beyond those that can be tried one by one, that is as often lost as found, by guesses to go.
_EVEN_ODDS = {2: 8, 3: 60, 4: 600}
_FEW = 48
_SAMPLE = 1_000
_SHORTLIST = 500


class Outlook(NamedTuple):
    """Arrays with an entry for each of some guesses."""

    guesses: np.ndarray  # ids, ascending
    win: np.ndarray  # the chance that it is the answer
    expected: np.ndarray  # the guesses still to play, this one included
    risk: np.ndarray  # of needing more than six, with unlikely words given more than their share
    bits: np.ndarray
    useful: np.ndarray  # whether it can win or rule something out

    def best(self, scores: np.ndarray, count: int) -> np.ndarray:
        """Where the best useful guesses are. Ties go to the likelier answer, then alphabetically."""
        scores = np.where(self.useful, scores.round(9), -np.inf)
        count = min(count, int(self.useful.sum()))
        top = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
        return top[np.lexsort((-self.win[top], -scores[top]))][:count]


class Odds:
    """A position's candidates, likeliest first, with their `chances`."""

    def __init__(self, candidates: WordSet, guesses: WordSet, played: int, weights: np.ndarray) -> None:
        """`played` turns are over. `weights` are by id."""
        from .compiled_splitter import CompiledSplitter  # it loads Numba, or says that it is needed

        assert isinstance(candidates.splitter, CompiledSplitter)
        self._splitter = candidates.splitter
        self._guess_ids = guesses.ids
        self._played = played
        self.ids = candidates.ids[np.argsort(-weights[candidates.ids], kind="stable")]
        self.chances = weights[self.ids] / weights[self.ids].sum()

    @property
    def likeliest(self) -> str:
        return self._splitter.coded.text[self.ids[0]]

    def best(self, score: Callable[[Outlook], np.ndarray]) -> str:
        """The guess on the shortlist whose outlook scores highest."""
        outlook = self.outlook(self.shortlist())
        return self._splitter.coded.text[outlook.guesses[outlook.best(score(outlook), 1)[0]]]

    def shortlist(self) -> np.ndarray:
        """The guesses worth weighing in full: the likeliest words, and the best by a quick measure."""
        if len(self.ids) <= _FEW:  # how much weight shares its colours with a likelier word
            table = self._splitter.table(self._guess_ids, self.ids)[:, : len(self._guess_ids)]
            crowding = np.zeros(table.shape[1], np.uint16)
            for rank, weight in enumerate((1 + 1000 * np.sqrt(self.chances[1:])).astype(np.uint16), 1):
                crowding += (table[:rank] == table[rank]).any(axis=0) * weight
            best = crowding.argsort(kind="stable")
        else:  # the entropy over an even sample
            size = min(len(self.ids), _SAMPLE)
            sample = np.searchsorted(self.chances.cumsum(), (np.arange(size) + 0.5) / size)
            splits = self._splitter.splits(self._guess_ids, self.ids[np.unique(sample)])
            best = np.argsort(-splits.entropy.round(9), kind="stable")
        return np.union1d(self._guess_ids[best[:_SHORTLIST]], self.ids[:_FEW])

    def outlook(self, guesses: np.ndarray) -> Outlook:
        count = len(self.ids)
        left = TURNS - self._played - 1
        # A loss matters more than its small chance suggests, and rare words are where a prior is least sure.
        stakes = np.sqrt(self.chances) if left else self.chances
        weights = np.column_stack([self.chances, stakes / stakes.sum()])
        costs = np.column_stack([guesses_by_rank(count), loss_by_rank(count, left)])
        further, risk, bits = self._splitter.weighed(guesses, self.ids, weights, costs)
        places = np.searchsorted(guesses, self.ids).clip(max=len(guesses) - 1)
        among = guesses[places] == self.ids
        won = np.zeros((2, len(guesses)))
        won[:, places[among]] = weights[among].T
        unsplit = weights[:, 0] @ costs[:, 0]
        useful = (won[0] > 0) | (further < unsplit * (1 - 1e-12))
        return Outlook(guesses, won[0], 1 + further - won[0], risk - won[1] * costs[0, 1], bits, useful)


def guesses_by_rank(count: int) -> np.ndarray:
    """The further guesses that a word of each rank adds: 1, 2, and then slowly more.

    The sums roughly follow good play, which takes 2.1 guesses a word for 10 words and 2.7 for 200.
    """
    ranks = np.arange(count)
    return np.where(ranks == 0, 1, 2 + 0.05 * np.log2(np.maximum(ranks, 1)) ** 1.45)


def loss_by_rank(count: int, left: int) -> np.ndarray:
    """The risk that a word of each rank is not found with `left` more guesses."""
    ranks = np.arange(count)
    if left in (0, 1):
        return (ranks >= left).astype(float)
    beyond = np.maximum(ranks - left + 1, 0)
    return beyond / (beyond + _EVEN_ODDS.get(left, np.inf))
