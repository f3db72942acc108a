"""Count games by their length. Results, trees and verdicts all take their figures from here."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np


class Tally(NamedTuple):
    histogram: dict[int, int]  # games by number of guesses, in order, with no zeros

    @property
    def games(self) -> int:
        return sum(self.histogram.values())

    @property
    def total(self) -> int:
        return sum(guesses * games for guesses, games in self.histogram.items())

    @property
    def mean(self) -> float:
        return self.total / max(self.games, 1)

    @property
    def worst(self) -> int:
        return max(self.histogram, default=0)

    def within(self, limit: int) -> int:
        return sum(games for guesses, games in self.histogram.items() if guesses <= limit)


def tally(lengths: Iterable[int] | np.ndarray) -> Tally:
    counts = np.bincount(lengths.ravel() if isinstance(lengths, np.ndarray) else np.fromiter(lengths, np.int64))
    return Tally({guesses: int(counts[guesses]) for guesses in counts.nonzero()[0].tolist()})


def spare_rounds(targets: int) -> int:
    """How many uncounted games for each target are enough to measure luck, where one game cannot."""
    return min(max(2_000 // targets, 1), 20)
