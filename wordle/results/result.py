"""The games of one experiment, and what can be said from them."""

import json
import math
from collections.abc import Sequence
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..feedback import TURNS
from ..system.files import PathLike, stamp, write_text

Interval = tuple[float, float]


def margin(variance: float, freedom: int) -> float:
    """Half of a 95% interval for an estimate with this variance, by a series for Student's t."""
    if freedom < 1:
        return math.nan
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1] * math.sqrt(variance)
    series = [1.959964, 2.372272, 2.822499, 2.555850, 1.589534]
    return sum(term / freedom**power for power, term in enumerate(series)) * math.sqrt(variance)


def margin_of_mean(values: np.ndarray) -> float:
    return margin(values.var(ddof=1) / len(values), len(values) - 1) if len(values) > 1 else math.nan


class Result:
    """Made by `simulate`. `exact` says that chance decided no guess, so a replay would be the same."""

    def __init__(self, targets: Sequence[str], turns: np.ndarray, exact: bool, provenance: dict[str, Any]) -> None:
        self.targets, self.exact, self.provenance = tuple(targets), exact, provenance
        self._turns = turns  # by target and repeat

    @property
    def strategy(self) -> str:
        return str(self.provenance["strategy"])

    def __len__(self) -> int:
        return self._turns.size

    @cached_property
    def games(self) -> pd.DataFrame:
        """One row for each game: `target`, `repeat` and `guesses`."""
        count, repeats = self._turns.shape
        numbers = np.add.outer(self._occurrences * repeats, np.arange(repeats)).ravel()
        targets = pd.Categorical(self.targets).take(np.repeat(np.arange(count), repeats))
        return pd.DataFrame({"target": targets, "repeat": numbers, "guesses": self._turns.ravel()})

    @cached_property
    def total(self) -> int:
        return int(self._turns.sum(dtype=np.int64))

    @property
    def mean(self) -> float:
        return self.total / len(self)

    @property
    def max(self) -> int:
        return int(self._turns.max())

    @cached_property
    def ci95(self) -> Interval:
        """A 95% interval for the mean that endless replays of these same targets would give.

        With one game for each target, luck cannot be told from difficulty, so it is too wide.
        """
        count, repeats = self._turns.shape
        if self.exact or repeats == 1:
            return self._around(0.0 if self.exact else margin_of_mean(self._turns.ravel()))
        return self._around(margin(self._turns.var(axis=1, ddof=1).mean() / len(self), len(self) - count))

    @cached_property
    def ci95_targets(self) -> Interval:
        """A 95% interval for the mean over other targets, drawn as these were."""
        return self._around(margin_of_mean(self._turns.mean(axis=1)))

    @cached_property
    def histogram(self) -> pd.Series:
        """Games by number of guesses."""
        counts = np.bincount(self._turns.ravel())[1:]
        return pd.Series(counts, pd.RangeIndex(1, len(counts) + 1, name="guesses"), name="games")

    def won_within(self, guesses: int = TURNS) -> float:
        return float((self._turns <= guesses).mean())

    def by_target(self) -> pd.DataFrame:
        """The `mean`, `max` and number of `games` for each target."""
        grouped = self.games.groupby("target", observed=True)["guesses"]
        table = grouped.agg(mean="mean", max="max", games="size")
        return table.set_axis(table.index.astype(str))

    def hardest(self, count: int = 10) -> pd.DataFrame:
        return self.by_target().sort_values("mean", ascending=False, kind="stable").head(count)

    def convergence(self) -> pd.DataFrame:
        """The `mean` after each round of one game for every target, and its replay `margin`."""
        count, repeats = self._turns.shape
        rounds = np.arange(1, repeats + 1)
        means = self._turns.sum(axis=0).cumsum() / (rounds * count)
        margins = (self.ci95[1] - self.mean) * np.sqrt(repeats / rounds)
        return pd.DataFrame({"games": rounds * count, "mean": means, "margin": margins})

    def summary(self) -> dict[str, Any]:
        """The headline figures as plain data. An interval that one game cannot give is None."""
        return {
            "strategy": self.strategy,
            "games": len(self),
            "total": self.total,
            "mean": self.mean,
            "ci95": None if math.isnan(self.ci95[0]) else list(self.ci95),
            "ci95_targets": None if math.isnan(self.ci95_targets[0]) else list(self.ci95_targets),
            "max": self.max,
            "won_within_six": self.won_within(),
            "exact": self.exact,
            "histogram": {str(turns): int(games) for turns, games in self.histogram.items() if games},
            "provenance": self.provenance,
        }

    def save(self, path: PathLike) -> None:
        record = {"provenance": self.provenance, "exact": self.exact, "targets": self.targets}
        whole = stamp("result") | record | {"guesses": self._turns.tolist()}
        write_text(path, json.dumps(whole, ensure_ascii=False, separators=(",", ":"), default=int) + "\n")

    @cached_property
    def _occurrences(self) -> np.ndarray:
        """For each target, how often it was listed before."""
        targets = pd.Series(self.targets)
        return targets.groupby(targets).cumcount().to_numpy()

    def _means(self) -> pd.Series:
        """The mean for each listing of a target, labelled so that two results line up."""
        index = pd.MultiIndex.from_arrays([self.targets, self._occurrences], names=["target", "listing"])
        return pd.Series(self._turns.mean(axis=1), index)

    def _around(self, half: float) -> Interval:
        return self.mean - half, self.mean + half

    def _facts(self) -> dict[str, str]:
        def interval(ends: Interval) -> str:
            return "too few games to say" if math.isnan(ends[0]) else f"{ends[0]:.4f} to {ends[1]:.4f}"

        count, repeats = self._turns.shape
        facts = {
            "games": f"{len(self):,} ({count:,} targets × {repeats:,}) on {self.provenance['words']['name']}",
            "mean guesses": f"{self.mean:.4f} ({'exact' if self.exact else 'sampled'}; total {self.total:,})",
            "95%, replaying these targets": "the same every time" if self.exact else interval(self.ci95),
            "95%, drawing other targets": interval(self.ci95_targets),
            "won within six": f"{self.won_within():.2%}",
            "longest game": str(self.max),
        }
        return facts | ({"search": self.provenance["search"]} if "search" in self.provenance else {})

    def __repr__(self) -> str:
        return "\n".join([self.strategy, *(f"  {name:<29} {text}" for name, text in self._facts().items())])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'.format
        rows = "".join(f"<tr>{cell(name)}{cell(escape(text))}</tr>" for name, text in self._facts().items())
        return f'<table><tr><th colspan="2" style="text-align:left">{escape(self.strategy)}</th></tr>{rows}</table>'
