"""Some games to play, and what came of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

NO_GUESSES = np.zeros(0, np.int32)


class Games(NamedTuple):
    """Some games to play."""

    answers: np.ndarray  # a word's id for each game
    streams: np.ndarray  # and its random stream
    record: bool = False  # whether to keep the guesses
    as_tree: bool = False  # whether a draw belongs to a position, so that all games that reach it make one guess there

    def part(self, which: slice | np.ndarray | list[int]) -> "Games":
        return self._replace(answers=self.answers[which], streams=self.streams[which])


class Played(NamedTuple):
    """What came of them."""

    turns: np.ndarray  # each game's length. A lost game counts as the limit plus one.
    guesses: np.ndarray  # if the games were recorded, the ids of one game's guesses after another's
    sampled: bool  # whether chance decided any guess

    def then(self, later: "Played") -> "Played":
        turns = np.concatenate([self.turns, later.turns])
        return Played(turns, np.concatenate([self.guesses, later.guesses]), self.sampled or later.sampled)

    def paths(self, words: Sequence[str], limit: int | None = None) -> list[tuple[str, ...]]:
        """Each game's guesses, which are among the allowed `words`."""
        ends = guesses_made(self.turns, limit).cumsum().tolist()
        guesses = [words[guess] for guess in self.guesses.tolist()]
        return [tuple(guesses[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def guesses_made(turns: np.ndarray, limit: int | None) -> np.ndarray:
    """How many guesses were really made in games of these lengths."""
    return turns if limit is None else np.minimum(turns, limit)
