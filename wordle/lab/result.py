"""The games of one experiment, and what can be said from them."""

import json
import math
from collections.abc import Sequence
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..display.text import columns_html
from ..errors import spelt
from ..feedback import TURNS
from ..files.disk import PathLike, write_text
from ..files.provenance import first_fields, with_checksum
from .margins import margin, margin_of_mean, spare_rounds

Interval = tuple[float, float]


class Result:
    """The games of one experiment. `simulate` and `load_result` make one.

    `targets` are the words that were to be found, and `provenance` says how they were played. `exact` says that luck
    decided no guess. For a user's own code that is what was seen in this run, and no promise about the next.
    """

    def __init__(
        self,
        targets: Sequence[str],
        turns: np.ndarray,
        exact: bool,
        provenance: dict[str, Any],
        weights: Sequence[float] | None = None,
        replay_variance: float | None = None,
    ) -> None:
        self.targets, self.exact, self.provenance = tuple(targets), exact, provenance
        self._turns = turns  # by target and repeat
        self._weights = weights  # by target
        self._replay_variance = replay_variance  # of one game's length, where uncounted games measured it

    @property
    def strategy(self) -> str:
        """The strategy's name and settings."""
        return str(self.provenance["strategy"])

    @property
    def setting(self) -> str:
        """The lists, the targets and the mode, in words."""
        words, options = self.provenance["words"], self.provenance.get("parameters", {})
        sizes = f" ({words['answers']:,} answers, {words['guesses']:,} allowed)" if "answers" in words else ""
        origin = self.provenance.get("targets")
        origin = f"drawn with target seed {self.provenance.get('target_seed')}" if origin == "drawn" else origin
        which = f" ({origin})" if origin else ""
        mode = "hard" if options.get("hard") else "normal"
        return f"{words['name']}{sizes}, {len(self.targets):,} targets{which}, {mode} mode"

    @property
    def repeats(self) -> int:
        """The games that were played against each target."""
        return int(self._turns.shape[1])

    def __len__(self) -> int:
        return self._turns.size

    @cached_property
    def games(self) -> pd.DataFrame:
        """One row for each game: `target`, `repeat` and `guesses`."""
        count, repeats = self._turns.shape
        numbers = np.add.outer(self._occurrences * repeats, np.arange(repeats)).ravel()
        targets = pd.Categorical(self.targets).take(np.repeat(np.arange(count), repeats))
        return pd.DataFrame({"target": targets, "repeat": numbers, "guesses": self._turns.ravel()})

    @property
    def total(self) -> int:
        """The guesses of all the games together."""
        return int(self._turns.sum())

    @property
    def mean(self) -> float:
        """The guesses in a game, on average."""
        return self.total / len(self)

    @property
    def weighted_mean(self) -> float | None:
        """The mean with each target counted by the list's weight for it, or None if they have no weight."""
        if self._weights is None or not any(self._weights):
            return None
        weights = np.ldexp(self._weights, -math.frexp(max(self._weights))[1])  # scaled exactly, so that none overflows
        return float(np.average(self._turns.mean(axis=1), weights=weights))

    @property
    def max(self) -> int:
        """The guesses in the longest game."""
        return int(self._turns.max())

    @property
    def replay_is_bound(self) -> bool:
        """Whether `ci95` is too wide: with one game for each target, luck could not be told from difficulty."""
        return not self.exact and self.repeats == 1 and self._replay_variance is None

    @cached_property
    def ci95(self) -> Interval:
        """A 95% interval for the mean that endless replays of these same targets would give."""
        count = len(self.targets)
        if self.exact or self.replay_is_bound:
            return self._around(0.0 if self.exact else margin_of_mean(self._turns.ravel()))
        if self._replay_variance is not None:
            return self._around(margin(self._replay_variance / len(self), count * spare_rounds(count)))
        return self._around(margin(self._turns.var(axis=1, ddof=1).mean() / len(self), len(self) - count))

    @cached_property
    def ci95_targets(self) -> Interval:
        """A 95% interval for the mean over other targets, drawn as these were."""
        return self._around(margin_of_mean(self._turns.mean(axis=1)))

    @cached_property
    def ci95_targets_is_narrow(self) -> bool:
        """Whether there are too few targets, for how skewed their means are, to trust `ci95_targets`."""
        spread = self._turns.mean(axis=1) - self.mean
        skew = (spread**3).mean() / spread.std() ** 3 if spread.std() > 1e-9 else 0
        return bool(len(spread) < 30 + 100 * skew**2)  # Cochran's rule, with a margin as a sample understates skew

    @cached_property
    def histogram(self) -> pd.Series:
        """Games by number of guesses."""
        return pd.Series(np.bincount(self._turns.ravel()), name="games").rename_axis("guesses").iloc[1:]

    def won_within(self, guesses: int = TURNS) -> float:
        """The share of the games that took at most this many `guesses`.

        >>> wordle.simulate("entropy", ["cat", "cot"]).won_within(1)
        0.5
        """
        return float((self._turns <= guesses).mean())

    def by_target(self) -> pd.DataFrame:
        """The `mean`, `max` and number of `games` for each target."""
        grouped = self.games.groupby("target", observed=True)["guesses"]
        table = grouped.agg(mean="mean", max="max", games="size")
        return table.set_axis(table.index.astype(str))

    def hardest(self, count: int = 10) -> pd.DataFrame:
        """The rows of `by_target` for the `count` targets with the highest means.

        >>> list(wordle.simulate("entropy", ["cat", "cot"]).hardest(1).index)
        ['cot']
        """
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
            **self._weighted(),
            "ci95": None if math.isnan(self.ci95[0]) else list(self.ci95),
            "replay_is_bound": self.replay_is_bound,
            "ci95_targets": None if math.isnan(self.ci95_targets[0]) else list(self.ci95_targets),
            "ci95_targets_is_narrow": self.ci95_targets_is_narrow,
            "max": self.max,
            "won_within_six": self.won_within(6),
            "exact": self.exact,
            "histogram": {str(turns): games for turns, games in self.histogram.items() if games},
            "provenance": self.provenance,
        }

    def save(self, path: PathLike) -> None:
        """Write the result to `path` as JSON, for `load_result` and `compare` to read."""
        record: dict[str, Any] = {"exact": self.exact, "targets": self.targets}
        optional = {"weights": self._weights, "replay_variance": self._replay_variance, **self._weighted()}
        record |= {name: value for name, value in optional.items() if value is not None}
        whole = first_fields("result", self.provenance) | record | {"guesses": self._turns.tolist()}
        write_text(path, with_checksum(json.dumps(whole, ensure_ascii=False, separators=(",", ":"), default=int)))

    @cached_property
    def _occurrences(self) -> np.ndarray:
        """For each target, how often it was listed before."""
        targets = pd.Series(self.targets)
        return targets.groupby(targets).cumcount().to_numpy()

    def target_means(self) -> pd.Series:
        """The mean for each listing of a target, labelled so that two results line up."""
        index = pd.MultiIndex.from_arrays([self.targets, self._occurrences], names=["target", "listing"])
        return pd.Series(self._turns.mean(axis=1), index)

    def _weighted(self) -> dict[str, float | None]:
        return {} if self._weights is None else {"weighted_mean": self.weighted_mean}

    def _around(self, half: float) -> Interval:
        return self.mean - half, self.mean + half

    def _facts(self) -> dict[str, str]:
        def interval(ends: Interval) -> str:
            return "too few games to say" if math.isnan(ends[0]) else f"{ends[0]:.4f} to {ends[1]:.4f}"

        basis, replay, others = "sampled", interval(self.ci95), interval(self.ci95_targets)
        if self.exact and self.provenance.get("own_code"):
            basis, replay = "as observed", "no random choice was seen in this run"
        elif self.exact:
            basis, replay = "exact", "the same every time"
        elif self.replay_is_bound:
            replay += " (too wide: it needs 2 repeats or more)"
        if self.ci95_targets_is_narrow and len(self.targets) > 1:
            others += " (too narrow: the targets are few, or a few are far harder than the rest)"
        weighted = "no target has a weight" if self.weighted_mean is None else f"{self.weighted_mean:.4f}"
        facts = {
            "played on": self.setting,
            "games": f"{len(self):,} ({len(self.targets):,} targets × {self.repeats:,})",
            "mean guesses": f"{self.mean:.4f} ({basis}; total {self.total:,})",
            **({} if self._weights is None else {"weighted mean": weighted}),
            "95%, replaying these targets": replay,
            "95%, drawing other targets": others,
            f"won within {spelt(TURNS)}": f"{self.won_within():.2%}",
            "longest game": str(self.max),
        }
        return facts | {name: self.provenance[name] for name in ("search", "sharing") if name in self.provenance}

    def __repr__(self) -> str:
        return "\n".join([self.strategy, *(f"  {name:<29} {text}" for name, text in self._facts().items())])

    def _repr_html_(self) -> str:
        return f"<b>{escape(self.strategy)}</b>{columns_html(list(self._facts().items()))}"
