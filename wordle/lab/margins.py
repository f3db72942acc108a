"""Margins of error: how far a mean of some games may be from the number that it estimates.

Two things can move it. Chance in the *play* decides some guesses, and the targets may have been *drawn* from a
longer list.
"""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

Interval = tuple[float, float]


class Error(NamedTuple):
    """How a mean varies from one run to the next."""

    variance: float = 0.0
    third_moment: float = 0.0  # above zero if a few games are far longer than the rest
    freedom: float = math.inf  # the degrees of freedom of the variance: how many observations it rests on

    def plus(self, other: "Error") -> "Error":
        """The error of the sum of two independent means. The degrees of freedom are Satterthwaite's."""
        variance = self.variance + other.variance
        doubt = self.variance**2 / self.freedom + other.variance**2 / other.freedom
        freedom = variance**2 / doubt if doubt else math.inf
        return Error(variance, self.third_moment + other.third_moment, freedom)

    def negated(self) -> "Error":
        return self._replace(third_moment=-self.third_moment)


UNKNOWN = Error(math.nan, 0.0, 1)
_UNSEEN = 3  # the rule of three: if no observation differed from the rest, this many might have, by one guess
_BORROWED = 2  # the usual variance counts as so many more games of each target


def replay_order(targets: Sequence[str]) -> np.ndarray:
    """The targets' places in a scrambled order, so that the first few are a fair sample, and the same in every run."""
    checksums = [zlib.crc32(target.encode()) for target in targets]
    return np.lexsort((targets, checksums))


def replays_needed(lengths: np.ndarray) -> tuple[int, int]:
    """How many targets to play again, and how often, to measure the chance in one round of games of these `lengths`.

    A tenth of the games will do, or a hundred. A few very long games call for more, by Cochran's rule for skew.
    """
    spread = lengths - lengths.mean()
    skew = (spread**3).mean() / spread.std() ** 3 if spread.any() else 0
    games = math.ceil(max(len(lengths) / 10, 100, 100 * skew**2))
    return min(games, len(lengths)), min(math.ceil(games / len(lengths)), 20)


def play_error(games: np.ndarray, counted: int, weights: np.ndarray | None = None) -> Error:
    """What chance in the play does to a mean of `counted` games. It is judged by `games`: a row for some targets.

    A weighted mean has `weights` for all its targets, which begin with those of the rows.
    """
    targets, played = games.shape
    if played < 2:
        return UNKNOWN
    spread = games - games.mean(axis=1, keepdims=True)
    squares = spread * spread
    variances = squares.sum(axis=1) / (played - 1)
    if variances.any():
        freedom = (played - 1) * variances.sum() ** 2 / (variances**2).sum()
        third_moment = 0.0
        if played > 2:
            third_moment = (squares * spread).sum() / targets * played / ((played - 1) * (played - 2))
        error = Error(variances.mean() / counted, third_moment / counted**2, freedom)
    else:
        error = Error(_UNSEEN / 2 / (targets * (played - 1)) / counted)
    return error if weights is None else _weighted(error, variances, counted // len(weights), weights)


def _weighted(error: Error, variances: np.ndarray, repeats: int, weights: np.ndarray) -> Error:
    """A few heavy targets may decide the mean. Each is given its own variance, as far as its games can show that."""
    ratios = np.ones(len(weights))  # of each target's variance to the usual one
    if repeats > 1 and variances.any():
        ratios = ((repeats - 1) * variances / variances.mean() + _BORROWED) / (repeats - 1 + _BORROWED)
    shares = weights / weights.sum()
    parts = shares**2 * ratios
    freedom = (repeats - 1 + _BORROWED) * parts.sum() ** 2 / (parts**2).sum()
    return Error(
        error.variance * len(shares) * parts.sum(),
        error.third_moment * len(shares) ** 2 * (shares**3).sum(),
        min(error.freedom, freedom),
    )


def weight_left_out(drawn: np.ndarray, others: np.ndarray) -> float:
    """For a weighted mean, what stands in for the share of the list that was left out.

    It is how far the targets' shares of the weight are from the whole list's, given the weights of the `drawn` answers
    and the `others`. With equal weights it is just that share. It is over 1 if a heavy answer was not drawn.
    """
    whole = drawn.sum() + others.sum()
    shares = drawn / drawn.sum()
    return float((((shares - drawn / whole) ** 2).sum() + ((others / whole) ** 2).sum()) / (shares**2).sum())


def with_draw(of_play: Error, means: np.ndarray, left_out: float, weights: np.ndarray | None = None) -> Error:
    """The whole error, if the targets that had these `means` were drawn, and a share of the list was `left_out`.

    The spread of the means shows both the draw and the play. It counts for the share of the list that was left out,
    and the play alone counts for the rest.
    """
    count = len(means)
    if not left_out:
        return of_play
    if count < 2:
        return UNKNOWN
    worth = count if weights is None else weights.sum() ** 2 / (weights**2).sum()  # in targets of equal weight
    spread = means - means.mean()
    if spread.std() < 1e-9:
        between = Error(left_out * _UNSEEN / count / worth)
    else:
        kurtosis = (spread**4).mean() / spread.var() ** 2
        freedom = (count - 1) * 2 / max(kurtosis - 1, 2)  # fewer, if the variance rests on a few far-out targets
        freedom = min(freedom, worth)  # or the mean on a few heavy ones
        third_moment = (spread**3).mean() / worth**2
        between = Error(left_out * spread.var(ddof=1) / worth, min(left_out, 1) ** 2 * third_moment, freedom)
    left_out = min(left_out, 1)
    within = Error((1 - left_out) * of_play.variance, (1 - left_out**2) * of_play.third_moment, of_play.freedom)
    return between.plus(within)


def interval(mean: float, error: Error) -> Interval:
    """The 95% interval around a mean: Student's, with a correction for skew."""
    if not error.variance:
        return mean, mean
    deviation = math.sqrt(error.variance)
    skew = error.third_moment / deviation**3
    t = students_t(error.freedom)
    # The side of the long tail grows by the first term of the Cornish-Fisher expansion for Student's statistic.
    # The other side shrinks in the same ratio, so that it can never pass the mean.
    stretch = 1 + abs(skew) * (2 * t**2 + 1) / (6 * t)
    longer = t * deviation * stretch
    shorter = t * deviation / stretch
    return (mean - shorter, mean + longer) if skew > 0 else (mean - longer, mean + shorter)


def students_t(freedom: float) -> float:
    """The standard errors on either side of a 95% interval, by a series that is good from 3 degrees of freedom."""
    if freedom < 2.999:
        return 12.706 if freedom < 1.999 else 4.303
    series = [1.959964, 2.372272, 2.822499, 2.555850, 1.589534]
    return sum(term / freedom**power for power, term in enumerate(series))


def longer_side(mean: float, ends: Interval) -> float:
    """The margin of error: the mean plus or minus this holds the whole interval."""
    return max(ends[1] - mean, mean - ends[0])


def margin(error: Error) -> float:
    return longer_side(0.0, interval(0.0, error))


def margin_of_mean(values: np.ndarray) -> float:
    """Half of Student's 95% interval for the mean of an endless supply of values like these."""
    if len(values) < 2:
        return math.nan
    return students_t(len(values) - 1) * math.sqrt(values.var(ddof=1) / len(values))
