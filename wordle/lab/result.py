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
from ..errors import plural, spelt
from ..feedback import TURNS
from ..files.disk import PathLike, write_text
from ..files.provenance import first_fields, with_checksum
from ..files.words.lists import checksum
from ..wordlists import identity
from . import margins
from .margins import Error, Interval
from .setting import DRAWN, EVERY_ANSWER

LABEL_WIDTH = 15  # of the first column of a printed result


class Result:
    """The games of one experiment. `simulate` and `load_result` make one.

    It estimates one number: the strategy's mean over the list's answers, or over the targets that were named. `mean`
    is the estimate and `ci95` its interval, unless it is `exact`.

    Attributes:
        targets: The words that were to be found.
        deterministic: Whether luck decided no guess, so that more repeats or another seed would change nothing.
        provenance: How they were played: the strategy and its parameters, the lists' checksums, any other feedback
            rule, where the targets came from, both seeds and the package's version.
    """

    def __init__(
        self,
        targets: Sequence[str],
        turns: np.ndarray,
        deterministic: bool,
        provenance: dict[str, Any],
        weights: Sequence[float] | None = None,
        replays: np.ndarray | None = None,
        game_variance: tuple[float, float] | None = None,
    ) -> None:
        self.targets = tuple(targets)
        self.deterministic = deterministic
        self.provenance = provenance
        self._turns = turns  # by target and repeat
        self._weights = weights  # by target
        # One round cannot tell luck from difficulty, so it comes with one of these:
        self._replays = replays  # uncounted games, for the first targets in `margins.replay_order`
        self._game_variance = game_variance  # or a game's variance and its degrees of freedom, from an old file

    @property
    def strategy(self) -> str:
        """The strategy's name and settings."""
        return str(self.provenance["strategy"])

    @property
    def setting(self) -> str:
        """The lists, the targets and the mode, in words."""
        return setting_in_words(self.provenance, len(self.targets))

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
    def exact(self) -> bool:
        """Whether `mean` is the very number that was asked for: luck decided no guess, and no targets were drawn."""
        return self.deterministic and self._population == len(self.targets)

    @cached_property
    def ci95(self) -> tuple[float, float]:
        """The 95% interval for the strategy's mean over the list's answers, or over the targets that were named.

        It covers luck in the games and, if the targets were drawn, that draw. It has no width if the result is `exact`.
        Where a few games are far longer than the rest, it reaches further up than down. One drawn target gives no
        interval, and both ends are then NaN.
        """
        low, high = margins.interval(self.mean, self._error)
        return max(low, 1.0), high

    @property
    def margin(self) -> float:
        """The 95% margin of error: the distance from `mean` to the further end of `ci95`."""
        return margins.longer_side(self.mean, self.ci95)

    @cached_property
    def histogram(self) -> pd.Series:
        """The number of games that took each number of guesses, from 1 to `max`."""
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
        """The number of `games`, their `mean` and its `margin`, after each round of one game for every target.

        More rounds shrink the part of the margin that is luck. The part that comes from drawing the targets stays.
        """
        count, repeats = self._turns.shape
        rounds = np.arange(1, repeats + 1)
        means = self._turns.sum(axis=0).cumsum() / (rounds * count)
        variance = self._error.variance
        more_luck = self._luck.variance * (repeats / rounds - 1)
        widening = np.sqrt(1 + more_luck / variance) if variance else 1
        return pd.DataFrame({"games": rounds * count, "mean": means, "margin": self.margin * widening})

    def summary(self) -> dict[str, Any]:
        """The headline figures as plain data, which `--json` prints. An interval that is unknown is None."""
        known = not math.isnan(self.margin)
        return {
            "strategy": self.strategy,
            "games": len(self),
            "total": self.total,
            "mean": self.mean,
            **self._weighted(),
            "ci95": list(self.ci95) if known else None,
            "margin": self.margin if known else None,
            "max": self.max,
            "won_within_six": self.won_within(6),
            "exact": self.exact,
            "histogram": {str(turns): games for turns, games in self.histogram.items() if games},
            "provenance": self.provenance,
        }

    def save(self, path: PathLike) -> None:
        """Write the result to `path` as JSON, for `load_result` and `compare` to read."""
        fields = {
            "deterministic": self.deterministic,
            "targets": self.targets,
            "weights": self._weights,
            **self._weighted(),
            "guesses": self._turns.tolist(),
            "replays": None if self._replays is None else self._replays.tolist(),
            "game_variance": self._game_variance,
        }
        record = first_fields("result", self.provenance)
        record |= {name: value for name, value in fields.items() if value is not None}
        write_text(path, with_checksum(json.dumps(record, ensure_ascii=False, separators=(",", ":"), default=int)))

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

    @property
    def _population(self) -> int:
        """The number of words that the mean is about."""
        drawn = self.provenance.get("targets") == DRAWN
        return int(self.provenance["words"]["answers"]) if drawn else len(self.targets)

    @cached_property
    def _order(self) -> np.ndarray:
        return margins.replay_order(self.targets)

    def _games_showing_luck(self) -> np.ndarray:
        """A row of games for each of the first targets in `_order`, so that two results line up."""
        games = self._turns[self._order]
        if self._replays is None:
            return games
        return np.hstack([games[: len(self._replays)], self._replays])

    @cached_property
    def _luck(self) -> Error:
        if self.deterministic:
            return Error()
        if self._game_variance is not None:
            variance, freedom = self._game_variance
            return Error(variance / len(self), freedom=freedom)
        return margins.luck_error(self._games_showing_luck(), len(self))

    @cached_property
    def _error(self) -> Error:
        return margins.with_draw(self._luck, self._turns.mean(axis=1), self._population)

    def _facts(self) -> dict[str, str]:
        facts = {
            "played on": self.setting,
            "games": f"{len(self):,} ({plural(len(self.targets), 'target')} × {self.repeats:,})",
            "mean guesses": f"{self.mean:.4f} ({'exact' if self.exact else 'sampled'}; total {self.total:,})",
        }
        if not self.exact:
            low, high = self.ci95
            of_the_list = self.provenance.get("targets") in (DRAWN, EVERY_ANSWER)
            about = f"all {self._population:,} answers" if of_the_list else "these targets"
            ends = f"{low:.4f} to {high:.4f}, for the mean over {about}"
            facts["95% interval"] = "too few games to say" if math.isnan(high) else ends
        if self._weights is not None:
            weighted = self.weighted_mean
            facts["weighted mean"] = "no target has a weight" if weighted is None else f"{weighted:.4f}"
        facts[f"won within {spelt(TURNS)}"] = f"{self.won_within():.2%}"
        facts["longest game"] = str(self.max)
        if search := self.provenance.get("search"):
            facts["search"] = search
        return facts

    def __repr__(self) -> str:
        lines = [f"  {name:<{LABEL_WIDTH}} {text}" for name, text in self._facts().items()]
        return "\n".join([self.strategy, *lines])

    def _repr_html_(self) -> str:
        return f"<b>{escape(self.strategy)}</b>{columns_html(list(self._facts().items()))}"


def setting_in_words(provenance: dict[str, Any], targets: int) -> str:
    """The lists, the number of `targets` and the mode of a run."""
    words = provenance["words"]
    sizes = f" ({words['answers']:,} answers, {words['guesses']:,} allowed)" if "answers" in words else ""
    origin = provenance.get("targets")
    origin = f"drawn with target seed {provenance.get('target_seed')}" if origin == DRAWN else origin
    if unlisted := provenance.get("unlisted"):
        origin = f"{origin}, {unlisted:,} not among the answers"
    which = f" ({origin})" if origin else ""
    mode = "hard" if provenance.get("parameters", {}).get("hard") else "normal"
    return f"{words['name']}{sizes}, {plural(targets, 'target')}{which}, {mode} mode"


def question(result: Result) -> tuple[Any, ...]:
    """What a result's mean is about: its lists, its rule and its targets. Two must agree to have a difference."""
    return *identity(result.provenance["words"]).values(), checksum(result.targets), result._population


def difference(first: Result, second: Result) -> tuple[np.ndarray, Interval]:
    """For two results of one `question`: first minus second for each target, and the 95% interval for their average."""
    gaps = first._turns.mean(axis=1)[first._order] - second._turns.mean(axis=1)[second._order]
    error = margins.with_draw(_luck_between(first, second), gaps, first._population)
    return gaps, margins.interval(float(gaps.mean()), error)


def _luck_between(first: Result, second: Result) -> Error:
    """With one seed, two strategies have the same luck in each game. So the games are paired wherever they line up."""
    ours = first._games_showing_luck()
    theirs = second._games_showing_luck()
    rows, columns = np.minimum(ours.shape, theirs.shape)
    if first.deterministic or second.deterministic or first.repeats != second.repeats or columns < 2:
        return first._luck.plus(second._luck.negated())
    return margins.luck_error(ours[:rows, :columns] - theirs[:rows, :columns], len(first))
