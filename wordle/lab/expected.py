"""The exact mean of a strategy that draws, from following every choice with its chance."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..engine.followers import every_game
from ..engine.walk import CannotFollowError
from ..errors import WordleError, plural
from ..files.notation import Opener
from ..patterns.wordset import WordSet
from ..wordlists import Words
from .books import BookLike
from .claims import provenance_of
from .outcome import Outcome
from .setting import EVERY_ANSWER, After, Setting, Targets, lists_to_play
from .strategy import StrategyLike, with_options

_ROUNDING = 1e-14  # of a sum of chances


class Expectation(Outcome):
    """What a strategy's games come to in the long run, with no sampling. `expected` makes one.

    It can join a comparison as a `Result` can, and all its margins are 0.

    Attributes:
        targets: The words that were to be found. Every figure is about these and no others.
        provenance: The strategy and its parameters, the lists' checksums, and where the targets came from.
    """

    def __init__(self, setting: Setting, chances: np.ndarray, provenance: dict[str, Any]) -> None:
        super().__init__(setting.targets, provenance, setting.weights)
        self._chances = chances  # by target and length: that the game counts as so many guesses

    @property
    def max(self) -> int:
        """The guesses in the longest game that can happen."""
        return int(self._chances.shape[1])

    @cached_property
    def histogram(self) -> pd.Series:
        """The chance that a game takes each number of guesses, from 1 to `max`."""
        guesses = pd.RangeIndex(1, self.max + 1, name="guesses")
        return pd.Series(self._chances.mean(axis=0), guesses, name="chance")

    def by_target(self) -> pd.DataFrame:
        table = pd.DataFrame({"mean": self._target_means}, pd.Index(self.targets, name="target"))
        return table[~table.index.duplicated()].sort_index()

    @cached_property
    def _target_means(self) -> np.ndarray:
        return self._chances @ np.arange(1, self.max + 1)

    def _sizes(self) -> dict[str, int]:
        return {"targets": len(self.targets)}

    def _facts_of_the_mean(self) -> dict[str, str]:
        count = len(self.targets)
        of_the_list = self.provenance["targets"] == EVERY_ANSWER and not self._turns_before
        about = f"all {plural(count, 'answer')}" if of_the_list else f"the {plural(count, 'target')}"
        return {"mean guesses": f"{self.mean:.6f} (exact, over {about})"}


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
    per_game: bool | None = None,
    limit: int | None = None,
    after: After = (),
) -> Expectation:
    """The exact mean of `strategy`, found by following each of its choices with its chance, in place of sampling.

    It is the mean over every answer of the list, unless `targets` are given. The arguments are those of `simulate`.
    A strategy is refused if it draws for itself, or if its games take over 300,000 positions or 20,000,000 patterns.

    >>> round(expected("big-brain", "original").mean, 6)
    3.826674
    """
    chosen = with_options(strategy, opener, hard, guess_from, book, per_game)
    lists = lists_to_play([chosen], words, after=after)
    setting = Setting.of(lists, hard=chosen.hard, targets=targets, target_seed=target_seed, after=after, limit=limit)
    player = setting.player(chosen)
    ids = setting.target_ids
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
    lost = 1 - chances.sum(axis=1)
    if chances.shape[1] == setting.limit and (lost > _ROUNDING).any():
        chances = np.column_stack([chances, lost * (lost > _ROUNDING)])
    provenance = provenance_of(setting.placed(chosen), player, 0, setting.targets) | setting.provenance
    del provenance["seed"]  # nothing was drawn
    return Expectation(setting, chances[:, len(setting.after) :], provenance)
