"""The exact mean of a strategy that draws, from following every choice with its chance."""

from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..display.text import columns_html
from ..engine.followers import every_game
from ..engine.walk import CannotFollowError
from ..errors import WordleError, plural, spelt
from ..feedback import TURNS
from ..files.notation import Opener
from ..patterns.wordset import WordSet
from ..wordlists import Words
from .books import BookLike
from .claims import provenance_of
from .result import LABEL_WIDTH, setting_in_words
from .setting import EVERY_ANSWER, Setting, Targets, lists_to_play
from .strategy import StrategyLike, with_options


class Expectation:
    """What a strategy's games come to in the long run, with no sampling. `expected` makes one.

    Attributes:
        targets: The words that were to be found. Every figure is about these and no others.
        provenance: The strategy and its parameters, the lists' checksums, and where the targets came from.
    """

    def __init__(self, setting: Setting, chances: np.ndarray, provenance: dict[str, Any]) -> None:
        self.targets = setting.targets
        self.provenance = provenance
        self._weights = setting.weights
        self._chances = chances  # by target and turn: that the game is won then

    @property
    def strategy(self) -> str:
        """The strategy's name and settings."""
        return str(self.provenance["strategy"])

    @property
    def setting(self) -> str:
        """The lists, the targets and the mode, in words."""
        return setting_in_words(self.provenance, len(self.targets))

    @property
    def mean(self) -> float:
        """The guesses in a game, on average."""
        return float(self._target_means.mean())

    @property
    def weighted_mean(self) -> float | None:
        """The mean with each target counted by the list's weight for it, or None if they have no weight."""
        if self._weights is None or not any(self._weights):
            return None
        weights = np.array(self._weights) / max(self._weights)  # so that their sum cannot overflow
        return float(np.average(self._target_means, weights=weights))

    @property
    def max(self) -> int:
        """The guesses in the longest game that can happen."""
        return int(self._chances.shape[1])

    @cached_property
    def histogram(self) -> pd.Series:
        """The chance that a game takes each number of guesses, from 1 to `max`."""
        guesses = pd.RangeIndex(1, self.max + 1, name="guesses")
        return pd.Series(self._chances.mean(axis=0), guesses, name="chance")

    def won_within(self, guesses: int = TURNS) -> float:
        """The chance that a game takes at most this many `guesses`.

        >>> expected("random", ["cat", "cot"]).won_within(1)
        0.5
        """
        if guesses >= self.max:
            return 1.0
        return min(float(self.histogram[self.histogram.index <= guesses].sum()), 1.0)

    def by_target(self) -> pd.DataFrame:
        """The `mean` for each target."""
        table = pd.DataFrame({"mean": self._target_means}, pd.Index(self.targets, name="target"))
        return table[~table.index.duplicated()].sort_index()

    def summary(self) -> dict[str, Any]:
        """The headline figures as plain data, which `--json` prints."""
        weighted = {} if self._weights is None else {"weighted_mean": self.weighted_mean}
        return {
            "strategy": self.strategy,
            "targets": len(self.targets),
            "mean": self.mean,
            **weighted,
            "max": self.max,
            "won_within_six": self.won_within(6),
            "histogram": {str(turns): chance for turns, chance in self.histogram.items() if chance},
            "provenance": self.provenance,
        }

    @cached_property
    def _target_means(self) -> np.ndarray:
        return self._chances @ np.arange(1, self.max + 1)

    def _facts(self) -> dict[str, str]:
        count = len(self.targets)
        of_the_list = self.provenance["targets"] == EVERY_ANSWER
        about = f"all {plural(count, 'answer')}" if of_the_list else f"the {plural(count, 'target')}"
        facts = {"played on": self.setting, "mean guesses": f"{self.mean:.6f} (exact, over {about})"}
        if self._weights is not None:
            weighted = self.weighted_mean
            facts["weighted mean"] = "no target has a weight" if weighted is None else f"{weighted:.6f}"
        won = f"{self.won_within():.2%}"
        facts[f"won within {spelt(TURNS)}"] = "over 99.99%" if won == "100.00%" and self.max > TURNS else won
        facts["longest game"] = str(self.max)
        return facts

    def __repr__(self) -> str:
        lines = [f"  {name:<{LABEL_WIDTH}} {text}" for name, text in self._facts().items()]
        return "\n".join([self.strategy, *lines])

    def _repr_html_(self) -> str:
        return f"<b>{escape(self.strategy)}</b>{columns_html(list(self._facts().items()))}"


def expected(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    targets: Targets = None,
    target_seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
) -> Expectation:
    """The exact mean of `strategy`, found by following each of its choices with its chance, in place of sampling.

    It is the mean over every answer of the list, unless `targets` are given. The arguments are those of `simulate`.
    A strategy is refused if it draws for itself, or if its games take over 300,000 positions or 20,000,000 patterns.

    >>> round(expected("big-brain", "original").mean, 6)
    3.826674
    """
    chosen = with_options(strategy, opener, hard, guess_from, book)
    setting = Setting.of(lists_to_play([chosen], words), hard=chosen.hard, targets=targets, target_seed=target_seed)
    player = setting.player(chosen)
    ids = setting.words.coded.ids(setting.targets)
    try:
        walks = every_game(player, WordSet(setting.words.splitter, np.unique(ids)))
    except CannotFollowError as reason:
        raise WordleError(
            f"The exact mean of {chosen.name} cannot be worked out, because {reason}. "
            "Use `simulate` with the same arguments, which estimates the mean and gives its margin."
        ) from None
    chances = np.zeros((len(ids), max(map(len, walks))))
    for stages in walks:
        for turn, stage in enumerate(stages):
            chances[:, turn] += stage.found[ids]
    provenance = provenance_of(setting.placed(chosen), player, 0, setting.targets) | setting.provenance
    del provenance["seed"]  # no luck was drawn
    return Expectation(setting, chances, provenance)
