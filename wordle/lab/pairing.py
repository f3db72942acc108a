"""The difference between two results, target by target."""

import numpy as np

from ..wordlists import same_rule
from . import margins
from .margins import Error, Interval
from .outcome import Outcome
from .result import Result


def obstacle(first: Outcome, second: Outcome) -> str | None:
    """Why two means cannot be compared, or None if they count the same thing for the very same words.

    The lists that the two played with may differ, since that is part of how a strategy plays.
    """
    ours, theirs = first.provenance, second.provenance
    same_answers = ours["words"].get("answers_sha256") == theirs["words"].get("answers_sha256")
    if sorted(first.targets) != sorted(second.targets):
        return "their means are about different words"
    is_a_sample = max(first._population, second._population) > len(first.targets)
    if is_a_sample and not (same_answers and first._population == second._population):
        return "one's targets stand for a list that the other's mean is not about. Name the targets for both"
    if not same_rule(ours["words"], theirs["words"]):
        return "their feedback rules differ"
    if ours.get("limit") != theirs.get("limit"):
        return "their limits differ"
    if first._turns_before != second._turns_before:
        return "they count from different turns"
    return None


def difference(first: Outcome, second: Outcome) -> tuple[np.ndarray, Interval]:
    """First minus second for each target, and the 95% interval for their average."""
    ours, theirs = (one._target_means[margins.replay_order(one.targets)] for one in (first, second))
    gaps = ours - theirs
    gaps[abs(gaps) < 1e-12] = 0  # an exact mean is a sum of chances, with rounding error
    error = margins.with_draw(_error_between(first, second), gaps, 1 - len(gaps) / first._population)
    return gaps, margins.interval(float(gaps.mean()), error)


def _error_between(first: Outcome, second: Outcome) -> Error:
    """With one seed, two strategies have the same stream in each game. So games are paired wherever they line up."""
    independent = first._play_error.plus(second._play_error.negated())
    if not (isinstance(first, Result) and isinstance(second, Result)):
        return independent
    ours = first._games_for_error
    theirs = second._games_for_error
    rows, columns = np.minimum(ours.shape, theirs.shape)
    line_up = first.repeats == second.repeats and columns > 1
    if first.deterministic or second.deterministic or np.isnan(independent.variance) or not line_up:
        return independent
    return margins.play_error(ours[:rows, :columns] - theirs[:rows, :columns], len(first))
