"""The games of one experiment, and what can be said from them."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..engine.games import guesses_made
from ..errors import WordleError, plural
from ..files.disk import PathLike, write_text
from ..files.provenance import first_fields, with_checksum
from . import margins
from .margins import Error, Interval
from .outcome import Outcome
from .rounds import MoveColumns
from .setting import DRAWN, EVERY_ANSWER

GAMES_TO_RANK = 10  # for each target. With fewer, the hardest words are mostly the unluckiest.


class Result(Outcome):
    """The games of one experiment. `simulate` and `load_result` make one.

    It estimates one number: the strategy's mean over the list's answers, or over the targets that were named. `mean`
    is the estimate and `ci95` its interval, unless it is `exact`.

    Attributes:
        targets: The words that were to be found.
        deterministic: Whether chance decided no guess, so that more repeats or another seed would change nothing.
        provenance: How they were played: the strategy and its parameters, the lists' checksums, any other feedback
            rule, limit or earlier turns, where the targets came from, both seeds and the package's version.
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
        moves: MoveColumns | None = None,
        weight_left_out: float | None = None,
    ) -> None:
        super().__init__(targets, provenance, weights)
        self.deterministic = deterministic
        self._turns = turns  # by target and repeat
        self._replays = replays  # uncounted games, for the first targets in `margins.replay_order`
        self._moves = moves
        self._weight_left_out = weight_left_out  # see `margins.weight_left_out`
        self._game_variance = game_variance  # an old file has a game's variance and its freedom, and no replays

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

    @cached_property
    def moves(self) -> pd.DataFrame:
        """One row for each guess, if the games were played with `record=True`.

        The columns are `target`, `repeat`, `turn` from 1, `guess`, its `pattern`, and how many candidates it `left`.
        """
        if self._moves is None:
            raise WordleError("These games were not recorded. Play them with record=True, or --record.")
        made = guesses_made(self._turns.ravel(), self.provenance.get("limit") and self._most_to_win(None))
        game = np.repeat(np.arange(len(made)), made)
        table = self.games[["target", "repeat"]].take(game).reset_index(drop=True)
        return table.assign(turn=np.arange(1, len(game) + 1) - (made.cumsum() - made)[game], **self._moves)

    @property
    def total(self) -> int:
        """The guesses of all the games together."""
        return int(self._turns.sum())

    @property
    def mean(self) -> float:
        return self.total / len(self)

    @property
    def max(self) -> int:
        return int(self._turns.max())

    @property
    def exact(self) -> bool:
        return self.deterministic and self._population == len(self.targets)

    @cached_property
    def ci95(self) -> Interval:
        low, high = margins.interval(self.mean, self._error)
        return max(low, 1.0), high

    @cached_property
    def weighted_margin(self) -> float | None:
        if self._scaled_weights is None:
            return None
        left_out = self._left_out if self._weight_left_out is None else self._weight_left_out
        weights = self._scaled_weights[self._order]
        of_play = self._error_of_play(self._games_for_error, self._turns, weights)
        return margins.margin(margins.with_draw(of_play, self._target_means[self._order], left_out, weights))

    def won_margin(self, guesses: int | None = None) -> float:
        most = self._most_to_win(guesses)
        won = self._turns <= most
        of_play = self._error_of_play(self._games_for_error <= most, won)
        return min(margins.margin(margins.with_draw(of_play, won.mean(axis=1), self._left_out)), 1.0)

    @cached_property
    def histogram(self) -> pd.Series:
        """The number of games that took each number of guesses, from 1 to `max`."""
        return pd.Series(np.bincount(self._turns.ravel()), name="games").rename_axis("guesses").iloc[1:]

    def by_target(self) -> pd.DataFrame:
        """The `mean`, `max` and number of `games` for each target."""
        grouped = self.games.groupby("target", observed=True)["guesses"]
        table = grouped.agg(mean="mean", max="max", games="size")
        return table.set_axis(table.index.astype(str))

    def hardest(self, count: int = 10) -> pd.DataFrame:
        """The rows of `by_target` for the `count` targets with the highest means, each with the `margin` of its mean.

        Where chance has a part in the games, it takes ten or more for each target.

        >>> list(wordle.simulate("entropy", ["cat", "cot"]).hardest(1).index)
        ['cot']
        """
        if self.deterministic:
            return super().hardest(count).assign(margin=0.0)
        if (fewest := int(self.by_target()["games"].min())) < GAMES_TO_RANK:
            raise WordleError(
                f"With {plural(fewest, 'game')} for each target, the longest games of {self.strategy} are mostly bad "
                f"luck. To find its hardest words, give repeats={GAMES_TO_RANK} or more, or use `expected`."
            )
        table = super().hardest(count)
        games = self.games[self.games["target"].isin(table.index)].groupby("target", observed=True)["guesses"]
        errors = {word: margins.play_error(own.to_numpy()[None, :], len(own)) for word, own in games}
        return table.assign(margin=[margins.margin(errors[word]) for word in table.index])

    def convergence(self) -> pd.DataFrame:
        """The number of `games`, their `mean` and its `margin`, after each round of one game for every target.

        More rounds shrink the error that comes from chance in the games. That from drawing the targets stays.
        """
        count, repeats = self._turns.shape
        rounds = np.arange(1, repeats + 1)
        means = self._turns.sum(axis=0).cumsum() / (rounds * count)
        variance = self._error.variance
        extra = self._play_error.variance * (repeats / rounds - 1)
        widening = np.sqrt(1 + extra / variance) if variance else 1
        return pd.DataFrame({"games": rounds * count, "mean": means, "margin": self.margin * widening})

    def save(self, path: PathLike) -> None:
        """Write the result to `path` as JSON, for `load_result` and `compare` to read."""
        fields = {
            "deterministic": self.deterministic,
            "targets": self.targets,
            "weights": self._weights,
            "weighted_mean": self.weighted_mean,
            "weight_left_out": self._weight_left_out,
            "guesses": self._turns.tolist(),
            "replays": None if self._replays is None else self._replays.tolist(),
            "game_variance": self._game_variance,
            "moves": self._moves and {name: column.tolist() for name, column in self._moves.items()},
        }
        record = first_fields("result", self.provenance)
        record |= {name: value for name, value in fields.items() if value is not None}
        write_text(path, with_checksum(json.dumps(record, ensure_ascii=False, separators=(",", ":"), default=int)))

    @cached_property
    def _target_means(self) -> np.ndarray:
        return self._turns.mean(axis=1)

    @property
    def _population(self) -> int:
        if self.provenance.get("targets") != DRAWN:
            return len(self.targets)
        return int(self.provenance.get("fitting") or self.provenance["words"]["answers"])

    @property
    def _left_out(self) -> float:
        return 1 - len(self.targets) / self._population

    @cached_property
    def _order(self) -> np.ndarray:
        return margins.replay_order(self.targets)

    @property
    def _games_for_error(self) -> np.ndarray:
        """A row of games for each of the first targets in `_order`, so that two results line up."""
        games = self._turns[self._order]
        if self._replays is None:
            return games
        return np.hstack([games[: len(self._replays)], self._replays])

    def _error_of_play(self, by_target: np.ndarray, counted: np.ndarray, weights: np.ndarray | None = None) -> Error:
        """What chance in the games does to the mean of some figure of theirs, such as their length."""
        if self.deterministic:
            return Error()
        if self.provenance.get("keeps_draws"):
            return margins.UNKNOWN
        if by_target.shape[1] == 1:  # nothing tells chance from difficulty, so all the spread counts as chance
            by_target = counted.reshape(1, -1)
        return margins.play_error(by_target, counted.size, weights)

    @cached_property
    def _play_error(self) -> Error:
        if self.deterministic:
            return Error()
        if self._game_variance is None:
            return self._error_of_play(self._games_for_error, self._turns)
        variance, freedom = self._game_variance
        return Error(variance / len(self), freedom=freedom)

    @cached_property
    def _error(self) -> Error:
        return margins.with_draw(self._play_error, self._target_means, self._left_out)

    def _sizes(self) -> dict[str, int]:
        return {"games": len(self), "total": self.total}

    def _facts_of_the_mean(self) -> dict[str, str]:
        facts = {
            "games": f"{len(self):,} ({plural(len(self.targets), 'target')} × {self.repeats:,})",
            "mean guesses": f"{self.mean:.4f} ({'exact' if self.exact else 'sampled'}; total {self.total:,})",
        }
        if not self.exact:
            low, high = self.ci95
            of_the_list = self.provenance.get("targets") in (DRAWN, EVERY_ANSWER)
            about = f"all {self._population:,} answers" if of_the_list else "these targets"
            ends = f"{low:.4f} to {high:.4f}, for the mean over {about}{' that fit' if self._turns_before else ''}"
            facts["95% interval"] = "too few games to say" if np.isnan(high) else ends
        if self.provenance.get("keeps_draws"):
            facts["95% interval"] = "unknown: it draws, yet repeats its games, as if it kept its draws. Use `rng`"
        return facts
