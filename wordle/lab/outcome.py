"""What a `Result` and an `Expectation` have in common: how many guesses a strategy takes for each of some targets."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..display.names import guesses_before
from ..display.text import columns_html
from ..errors import plural, spelt
from ..feedback import TURNS
from .margins import Error, Interval, longer_side
from .setting import DRAWN

LABEL_WIDTH = 15  # of the first column of a printed result


class Outcome(ABC):
    """As it stands here, nothing is sampled and every margin is 0. `Result` adds the margins."""

    def __init__(self, targets: Sequence[str], provenance: dict[str, Any], weights: Sequence[float] | None) -> None:
        self.targets = tuple(targets)
        self.provenance = provenance
        self._weights = weights  # by target

    @property
    def strategy(self) -> str:
        """The strategy's name and settings."""
        return str(self.provenance["strategy"])

    @property
    def setting(self) -> str:
        """The lists, the targets, the mode, and any limit or earlier turns, in words."""
        made = self.provenance
        words = made["words"]
        letters = f" of {words['length']} letters" if "length" in words else ""
        sizes = f" ({words['answers']:,} answers{letters}, {words['guesses']:,} allowed)" if "answers" in words else ""
        origin = made.get("targets")
        origin = f"drawn with target seed {made.get('target_seed')}" if origin == DRAWN else origin
        if unlisted := made.get("unlisted"):
            origin = f"{origin}, {unlisted:,} not among the answers"
        parts = [
            words["name"] + sizes,
            made.get("after") and f"counting the guesses after {made['after']}",
            plural(len(self.targets), "target") + (f" ({origin})" if origin else ""),
            "hard mode" if made.get("parameters", {}).get("hard") else "normal mode",
            made.get("limit") and f"a limit of {plural(made['limit'], 'guess', 'guesses')}",
        ]
        return ", ".join(filter(None, parts))

    @property
    def mean(self) -> float:
        """The guesses in a game, on average. With a `limit`, a lost game counts as one more than that allows."""
        return float(self._target_means.mean())

    @property
    def exact(self) -> bool:
        """Whether `mean` is the very number that was asked for: chance decided no guess, and no targets were drawn."""
        return True

    @property
    def ci95(self) -> Interval:
        """The 95% interval for the strategy's mean over the list's answers, or over the targets that were named.

        It covers chance in the games and, if the targets were drawn, that draw. It has no width if the result is
        `exact`. Where a few games are far longer than the rest, it reaches further up than down. One drawn target gives
        no interval, and both ends are then NaN.
        """
        return self.mean, self.mean

    @property
    def margin(self) -> float:
        """The 95% margin of error: the distance from `mean` to the further end of `ci95`."""
        return longer_side(self.mean, self.ci95)

    @property
    def weighted_mean(self) -> float | None:
        """The mean with each target counted by the list's weight for it, or None if they have no weight."""
        return None if self._scaled_weights is None else float(np.average(self._target_means, 0, self._scaled_weights))

    @property
    def weighted_margin(self) -> float | None:
        """The 95% margin of error of `weighted_mean`."""
        return None if self._scaled_weights is None else 0.0

    @property
    @abstractmethod
    def max(self) -> int:
        """The guesses in the longest game."""

    @property
    @abstractmethod
    def histogram(self) -> pd.Series:
        """How often a game takes each number of guesses, from 1 to `max`."""

    def won_within(self, guesses: int | None = None) -> float:
        """The share of the games that were won in at most this many `guesses`: by default the `limit`, or else six.

        >>> wordle.simulate("entropy", ["cat", "cot"]).won_within(1)
        0.5
        """
        most = self._most_to_win(guesses)
        return 1.0 if most >= self.max else min(float(self.histogram.iloc[:most].sum() / self.histogram.sum()), 1.0)

    def won_margin(self, guesses: int | None = None) -> float:
        """The 95% margin of error of `won_within` for these `guesses`, and so of the share lost.

        >>> wordle.simulate("entropy", ["cat", "cot"]).won_margin()
        0.0
        """
        return 0.0

    @abstractmethod
    def by_target(self) -> pd.DataFrame:
        """The `mean` for each target."""

    def hardest(self, count: int = 10) -> pd.DataFrame:
        """The rows of `by_target` for the `count` targets with the highest means.

        >>> list(wordle.expected("entropy", ["cat", "cot"]).hardest(1).index)
        ['cot']
        """
        return self.by_target().sort_values("mean", ascending=False, kind="stable").head(count)

    def target_means(self) -> pd.Series:
        """The mean for each listing of a target, labelled so that two results line up."""
        index = pd.MultiIndex.from_arrays([self.targets, self._occurrences], names=["target", "listing"])
        return pd.Series(self._target_means, index)

    def summary(self) -> dict[str, Any]:
        """The headline figures as plain data, which `--json` prints. A margin that is unknown is None."""
        six = 6 - self._turns_before
        limit = self.provenance.get("limit")
        reaches_six = (limit or 6) >= 6
        weighted = {"weighted_mean": self.weighted_mean, "weighted_margin": _known(self.weighted_margin)}
        lost = {"lost": 1 - self.won_within(), "lost_margin": _known(self.won_margin())} if limit else {}
        return {
            "strategy": self.strategy,
            **self._sizes(),
            "mean": self.mean,
            **({} if self._weights is None else weighted),
            "ci95": None if math.isnan(self.margin) else list(self.ci95),
            "margin": _known(self.margin),
            "max": self.max,
            "won_within_six": self.won_within(six) if reaches_six else None,
            "won_margin": _known(self.won_margin(six)) if reaches_six else None,
            **lost,
            "exact": self.exact,
            "histogram": {str(turns): amount for turns, amount in self.histogram.items() if amount},
            "provenance": self.provenance,
        }

    @property
    @abstractmethod
    def _target_means(self) -> np.ndarray: ...

    @abstractmethod
    def _sizes(self) -> dict[str, int]:
        """How much was played, for `summary`."""

    @abstractmethod
    def _facts_of_the_mean(self) -> dict[str, str]: ...

    @property
    def _population(self) -> int:
        """The number of words that the mean is about."""
        return len(self.targets)

    @property
    def _play_error(self) -> Error:
        return Error()

    @cached_property
    def _scaled_weights(self) -> np.ndarray | None:
        if self._weights is None or not any(self._weights):
            return None
        return np.ldexp(self._weights, -math.frexp(max(self._weights))[1])  # scaled exactly, so that none overflows

    @cached_property
    def _occurrences(self) -> np.ndarray:
        """For each target, how often it was listed before."""
        targets = pd.Series(self.targets)
        return targets.groupby(targets).cumcount().to_numpy()

    @property
    def _turns_before(self) -> int:
        return guesses_before(self.provenance)

    def _most_to_win(self, guesses: int | None) -> int:
        """A game that was stopped at the limit is not won, however many guesses are asked about."""
        limit = self.provenance.get("limit")
        allowed = (limit or TURNS) - self._turns_before
        if guesses is None:
            guesses = allowed
        return max(int(min(guesses, allowed) if limit else guesses), 0)

    def _facts(self) -> dict[str, str]:
        facts = {"played on": self.setting, **self._facts_of_the_mean()}
        if self._weights is not None:
            facts["weighted mean"] = "no target has a weight"
        if self.weighted_mean is not None:
            facts["weighted mean"] = f"{self.weighted_mean:.4f}{self._give_or_take(self.weighted_margin, '.4f')}"
        won = self.won_within()
        margin = self._give_or_take(self.won_margin(), ".2%")
        if self.provenance.get("limit"):
            facts["lost"] = f"{_share(1 - won)}{margin}, and a lost game counts as {self._most_to_win(None) + 1}"
        else:
            facts[f"won {'by guess' if self._turns_before else 'within'} {spelt(TURNS)}"] = _share(won) + margin
            facts["longest game"] = str(self.max)
        if search := self.provenance.get("search"):
            facts["search"] = search
        return facts

    def _give_or_take(self, margin: float | None, form: str) -> str:
        if self.exact:
            return ""
        return " (with no margin known)" if _known(margin) is None else f" ± {margin:{form}}"

    def __repr__(self) -> str:
        lines = [f"  {name:<{LABEL_WIDTH}} {text}" for name, text in self._facts().items()]
        return "\n".join([self.strategy, *lines])

    def _repr_html_(self) -> str:
        return f"<b>{escape(self.strategy)}</b>{columns_html(list(self._facts().items()))}"


def _known(margin: float | None) -> float | None:
    return None if margin is None or math.isnan(margin) else margin


def _share(share: float) -> str:
    """A percentage, which is not rounded to all or to none."""
    text = f"{share:.2%}"
    return {"100.00%": "over 99.99%", "0.00%": "under 0.01%"}.get(text, text) if 0 < share < 1 else text
