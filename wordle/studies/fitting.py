"""Fit the constants of the frequency strategies on one seeded half of the words."""

import inspect
import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..commonness import clues
from ..errors import WordleError
from ..lab.setting import Targets
from ..lab.simulate import simulate
from ..lab.strategy import OPTIONS, StrategyLike, defaults_of
from ..lab.strategy import strategy as find_strategy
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
    everything = word_lists("all")
    answers = word_lists("original").answers
    seen = set(everything.sample(len(everything.answers) // 2, seed))
    return Halves(sorted(seen), [w for w in answers if w in seen], [w for w in answers if w not in seen])


def fit_commonness(split: Halves) -> pd.Series:
    """The coefficients of commonness, fitted on the fitting half of a `split` from `halves`.

    It is a logistic regression of being an answer on the clues, by Newton's method with a light ridge.

    >>> bool(fit_commonness(halves())["plural"] < 0)
    True
    """
    table = pd.DataFrame(clues(split.words))
    values = table.to_numpy()
    chosen = np.isin(split.words, split.fitting)
    ridge = 0.1
    weights = np.zeros(table.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-values @ weights))
        curvature = (values.T * chances * (1 - chances)) @ values + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, values.T @ (chosen - chances) - ridge * weights)
    return pd.Series(weights.round(2), table.columns.rename("clue"), name="coefficient")


def tune(
    strategy: StrategyLike,
    words: Words | None = None,
    targets: Targets = None,
    **grid: Any,
) -> pd.DataFrame:
    """Try every combination of some of a strategy's parameters, and rank them.

    Each combination is one `simulate`, and gets a row with its `mean`, the 95% `margin` of error of that mean, and the
    number of games `lost`, with its `lost_margin`. The rows are ranked by the games lost, and only then by the mean.
    The winner was picked on these targets, so measure it on others: `halves` gives two sets.

    Args:
        strategy: The strategy.
        words: The word lists.
        targets: The answers to play, as for `simulate`.
        grid: The values to try for each parameter. Any of `simulate`'s other arguments, such as `repeats=20` or
            `limit=6`, holds for every combination.

    >>> list(tune(strategy="smart", words="original", targets=10, prose=[False, True]))
    ['prose', 'mean', 'margin', 'lost', 'lost_margin']
    """
    chosen = find_strategy(strategy)
    # An option of every strategy may be tried in several values too, and a strategy's own parameter comes first.
    of_the_run = set(inspect.signature(simulate).parameters) - set(OPTIONS) - set(defaults_of(chosen))
    options = {name: grid.pop(name) for name in list(grid) if name in of_the_run}
    axes = [_as_list(values) for values in grid.values()]
    if not all(axes):
        raise WordleError("Give tune at least one value for each parameter.")
    rows = []
    for values in itertools.product(*axes):
        settings = dict(zip(grid, values, strict=True))
        result = simulate(find_strategy(chosen, **settings), words, targets=targets, **options)
        lost = round(len(result) * (1 - result.won_within()))
        rows.append(settings | {"mean": result.mean, "margin": result.margin, "lost": lost})
        rows[-1]["lost_margin"] = len(result) * result.won_margin()
    return pd.DataFrame(rows).sort_values(["lost", "mean"], kind="stable", ignore_index=True)


def _as_list(values: Any) -> list[Any]:
    """Several values, or a single one."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
