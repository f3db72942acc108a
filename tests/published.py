"""Changes to the posts' published figures, for the tests of the verdict."""

from contextlib import contextmanager
from functools import cache
from operator import attrgetter

import pytest

from wordle import strategy
from wordle.studies import PUBLISHED, verdict


def changed_figures(figures=PUBLISHED, name=""):
    """Make each number and each word wrong in turn. It yields the figure's name while that is so."""
    for key in list(figures) if isinstance(figures, dict) else range(len(figures)):
        right = figures[key]
        if isinstance(right, dict | list):
            yield from changed_figures(right, f"{name}/{key}")
            continue
        figures[key] = "zzzzz" if isinstance(right, str) else 2 * right
        try:
            yield f"{name}/{key}"
        finally:
            figures[key] = right


def remembering(function, key):
    """The function, with each answer kept under the `key` of its argument."""
    answers = {}

    def remembered(argument):
        if key(argument) not in answers:
            answers[key(argument)] = function(argument)
        return answers[key(argument)]

    return remembered


@contextmanager
def measuring_once():
    """What the claims measure does not depend on what was published, so it need not be measured again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(verdict, "tree", cache(verdict.tree))
        patch.setattr(verdict, "place_counts", cache(verdict.place_counts))
        patch.setattr(verdict, "first_appearances", remembering(verdict.first_appearances, id))
        patch.setattr(verdict, "strategy", cache(lambda name: remembering(strategy(name), attrgetter("history"))))
        yield
