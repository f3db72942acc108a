"""What a strategy sees when it is asked for a guess."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from .engine.splits import Splits, groups
from .engine.state import Rules, State
from .errors import WordleError, first_few, one_of, true_or_false
from .feedback import Turn, decode
from .words.lists import Words, word_lists
from .words.notation import parse_colours

GUESS_FROM = ("all", "answers", "candidates")
TIE = 1e-9


class Position:
    """A point in a game: `history`, the `candidates` that fit it, and the `guesses` allowed now.

    Candidates are the listed answers that fit. If none does, they are the allowed words that fit.
    Both tuples are in alphabetical order.
    """

    def __init__(self, state: State) -> None:
        self.state = state  # the engine's arrays, which are not part of the public API
        self.words, self.history = state.words, state.history

    @classmethod
    def start(cls, words: Words = "original", *, hard: bool = False, guess_from: str = "all") -> "Position":
        """The position before the first guess."""
        rules = Rules(true_or_false("hard", hard), one_of("guess_from", guess_from, GUESS_FROM))
        return cls(State.start(word_lists(words), rules))

    def __repr__(self) -> str:
        turns = [str(turn) for turn in self.history]
        shown = " ".join(turns if len(turns) <= 8 else [*turns[:6], "…", turns[-1]])
        some = first_few(self.candidates, 5)
        return f"<{f'after {shown}' if turns else 'at the start'}: {len(self.state.ids):,} left ({some})>"

    @property
    def hard(self) -> bool:
        return self.state.rules.hard

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        return tuple(self.words.coded.text[self.state.ids])

    @property
    def guesses(self) -> tuple[str, ...]:
        return self.state.choice.text

    @property
    def is_candidate(self) -> np.ndarray:
        """For each of `guesses`: 1 if it could be the answer, or else 0."""
        flags = np.zeros(len(self.state.choice.ids), int)
        flags[self.state.candidate_places] = 1
        return flags

    def after(self, guess: str, colours: str) -> "Position":
        """The position after a guess gets these official colours, in any common notation."""
        turn = Turn(self.words.check(guess), parse_colours(colours, self.words.length))
        return Position(self.state.after(turn))

    def split(self, guess: str) -> dict[str, tuple[str, ...]]:
        """The candidates that each row of colours would leave."""
        parts = groups(self.state.codes(self.words.check(guess), self.state.ids), self.state.ids)
        return {decode(code, self.words.length): tuple(self.words.coded.text[ids]) for code, ids in parts}

    def splits(self, guesses: Iterable[str] | None = None) -> Splits:
        """`parts`, `largest`, `expected_size` and `entropy` of every allowed guess, or of those given."""
        return self.state.splitter(self._given(guesses)).summary()

    def part_sizes(self, guesses: Iterable[str] | None = None) -> np.ndarray:
        """A row for each guess with the sizes of its parts, padded with zeros: for measures of your own."""
        return self.state.splitter(self._given(guesses)).sizes()

    def best(self, scores: Sequence[float] | np.ndarray) -> str:
        """The guess with the highest of `scores`. Ties go to a candidate, then alphabetically."""
        values, ids = np.asarray(scores, float), self.state.choice.ids
        if values.shape != ids.shape:
            raise WordleError(
                f"best() needs one number for each of the {len(ids):,} guesses, but got {values.size:,}. "
                "To choose only among the candidates, play with guess_from='candidates'."
            )
        if np.isnan(values).any():
            raise WordleError("best() was given a score that is NaN.")
        top = values >= values.max() - TIE
        places = self.state.candidate_places[top[self.state.candidate_places]]
        return self.words.guesses[ids[places[0] if len(places) else top.argmax()]]

    def _given(self, guesses: Iterable[str] | None) -> np.ndarray | None:
        if guesses is None:
            return None
        return self.words.coded.ids(map(self.words.check, [guesses] if isinstance(guesses, str) else guesses))
