"""The margin of a figure that a notebook samples for itself, and the check of one that it reads from a stored table."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..display.text import margin_text
from ..errors import WordleError
from ..lab import margins
from ..trees.verify import verify
from ..wordlists import Words


def margin_of(sample: "Sequence[float] | pd.Series") -> float:
    """The 95% margin of error of a `sample`'s mean, as `simulate` finds it for a few targets drawn from very many.

    For a share, give a flag for each game.

    >>> round(margin_of([3, 4] * 50), 2)
    0.1
    """
    error = margins.with_draw(margins.Error(), np.asarray(sample, float), left_out=1.0)
    return float(margins.margin(error))


def give_or_take(value: float, margin: float, digits: int = 2) -> str:
    """A `value` and its `margin`, to so many `digits`. A margin of 0 is left out, and no other shows as 0.

    >>> give_or_take(3.8267, 0.003), give_or_take(3.4212, 0)
    ('3.83 ± 0.01', '3.42')
    """
    text = f"{value:z.{digits}f}"
    if math.isnan(margin):
        return f"{text} (too few games for a margin)"
    return text + margin_text(margin, digits)


def recheck(words: Words, opener: str, total: int, *, hard: bool = False, **search: Any) -> dict[str, Any]:
    """Solve from an `opener` again, replay the tree on the real game, and refuse a stored `total` that differs.

    `hard` and the other arguments of the `search` are those of `solve`.

    >>> recheck(["cat", "cot"], "cat", 3)
    {'opener': 'cat', 'total': 3, 'longest game': 2}
    """
    from ..solver.solution import solve  # it needs Numba, which the other studies do without

    verdict = verify(solve(words, opener=opener, hard=hard, **search).tree, words, hard=hard)
    if verdict.total != total:
        raise WordleError(f"The stored total from {opener} is {total:,}, but a new search gives {verdict.total:,}.")
    return {"opener": opener, "total": verdict.total, "longest game": max(verdict.histogram)}
