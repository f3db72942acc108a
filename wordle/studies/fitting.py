"""Fit the constants of the frequency strategies on one seeded half of the words."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..commonness import clues
from ..errors import WordleError
from ..lab.catalogue import StrategyLike, strategy
from ..lab.simulate import Targets, simulate
from ..wordlists import Words, word_lists


class Halves(NamedTuple):
    """A cut of the words in two, from `halves`."""

    words: list[str]  # the half of all allowed words that fitting may look at
    fitting: list[str]  # the original answers among them
    held_out: list[str]  # the other original answers


def halves(seed: int = 0) -> Halves:
    """Cut all the allowed words in two, at random. The `seed` fixes the cut.

    >>> split = halves()
    >>> len(split.fitting) + len(split.held_out)
    2315
    """
    everything, answers = word_lists("all"), word_lists("original").answers
    seen = set(everything.sample(len(everything.answers) // 2, seed))
    return Halves(sorted(seen), [w for w in answers if w in seen], [w for w in answers if w not in seen])


def fit_commonness(split: Halves) -> pd.Series:
    """The coefficients of commonness, fitted on the fitting half of a `split` from `halves`.

    It is a logistic regression of being an answer on the clues, by Newton's method with a light ridge.

    >>> bool(fit_commonness(halves())["plural"] < 0)
    True
    """
    table = pd.DataFrame(clues(split.words))
    values, chosen = table.to_numpy(), np.isin(split.words, split.fitting)
    ridge, weights = 0.1, np.zeros(table.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-values @ weights))
        curvature = (values.T * chances * (1 - chances)) @ values + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, values.T @ (chosen - chances) - ridge * weights)
    return pd.Series(weights.round(2), table.columns.rename("clue"), name="coefficient")


def tune(name: StrategyLike, words: Words, targets: Targets, **grid: Any) -> pd.DataFrame:
    """Try every combination of some of a strategy's parameters, and rank them.

    The rows are ranked by the number of games lost, and only then by the mean, so the first may not have the least
    mean. Each combination is one `simulate` with its default repeats and seed. That is one game for each target, except
    for Hunt's strategies on his list, so for a strategy that draws at random the order may be luck. Notebook 05 shows
    how to tune with margins of error and a held-out half.

    Args:
        name: The strategy.
        words: The word lists.
        targets: The answers to play, as for `simulate`.
        grid: The values to try for each parameter.

    >>> list(tune("smart", "original", 10, prose=[False, True]))
    ['prose', 'mean', 'lost']
    """
    chosen, rows = strategy(name), []
    axes = [list(v) if isinstance(v, Iterable) and not isinstance(v, str) else [v] for v in grid.values()]
    if not all(axes):
        raise WordleError("Give tune at least one value for each parameter.")
    for values in itertools.product(*axes):
        settings = dict(zip(grid, values, strict=True))
        result = simulate(strategy(chosen, **settings), words, targets=targets)
        rows.append(settings | {"mean": result.mean, "lost": round(len(result) * (1 - result.won_within()))})
    return pd.DataFrame(rows).sort_values(["lost", "mean"], kind="stable", ignore_index=True)
