"""Changes to the posts' published figures, for the tests of the verdict."""

from contextlib import contextmanager
from functools import cache

import pytest

from wordle.studies import PUBLISHED, verdict


def changed_figures(figures=PUBLISHED, name=""):
    """Make each number and each word wrong in turn. It yields the figure's name while that is so."""
    for key in list(figures) if isinstance(figures, dict) else range(len(figures)):
        right = figures[key]
        if isinstance(right, dict | list):
            yield from changed_figures(right, f"{name}/{key}")
            continue
        figures[key] = "zzzzz" if isinstance(right, str) else right + max(1, right // 3)
        try:
            yield f"{name}/{key}"
        finally:
            figures[key] = right


@contextmanager
def measuring_once():
    """What the claims measure does not depend on what was published, so it need not be measured again."""
    appearances = {}

    def first_appearances(tree, measure=verdict.first_appearances):
        if id(tree) not in appearances:
            appearances[id(tree)] = measure(tree)
        return appearances[id(tree)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(verdict, "tree", cache(verdict.tree))
        patch.setattr(verdict, "place_counts", cache(verdict.place_counts))
        patch.setattr(verdict, "first_appearances", first_appearances)
        yield
