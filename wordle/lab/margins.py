"""Margins of error."""

import math

import numpy as np


def margin(variance: float, freedom: int) -> float:
    """Half of a 95% interval for an estimate with this variance, by a series for Student's t."""
    if freedom < 1:
        return math.nan
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1] * math.sqrt(variance)
    series = [1.959964, 2.372272, 2.822499, 2.555850, 1.589534]
    return sum(term / freedom**power for power, term in enumerate(series)) * math.sqrt(variance)


def margin_of_mean(values: np.ndarray) -> float:
    """Half of a 95% interval for the mean of whatever these values are a sample of."""
    return margin(values.var(ddof=1) / len(values), len(values) - 1) if len(values) > 1 else math.nan


def spare_rounds(targets: int) -> int:
    """How many uncounted games for each target are enough to measure luck, where one game cannot."""
    return min(max(2_000 // targets, 1), 20)
