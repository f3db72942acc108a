"""What a strategy sees when it is asked for a guess."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np

from .errors import WordleError, first_few, one_of, true_or_false
from .feedback import Turn, decode, demands, encode, hard_mode_fault, official, reread
from .kernels.lanes import columns
from .notation import parse_colours
from .splits import Splits, Splitter, colours_against, groups
from .words.lists import WordLists, Words, word_lists
from .words.reader import LENGTHS

GUESS_FROM = ("all", "answers", "candidates")
TIE = 1e-9


@dataclass(frozen=True)
class Rules:
    hard: bool = False
    guess_from: str = "all"
    reading: str = "official"
    listed: bool = True  # whether the candidates start as the answers, or as every allowed word


class _Choice:
    """The words that may be guessed. Positions share one for as long as it stays the same."""

    def __init__(self, words: WordLists, ids: np.ndarray) -> None:
        self.words, self.ids = words, ids

    @cached_property
    def text(self) -> tuple[str, ...]:
        return tuple(self.words._text[self.ids])

    @cached_property
    def columns(self) -> np.ndarray:
        return columns(self.words._letters[self.ids])

    def obeying(self, turn: Turn) -> "_Choice":
        greens, copies = demands(turn)
        if not copies:
            return self
        code, legal = self.words.alphabet.index, np.ones(len(self.ids), bool)
        letters = self.columns[:, : len(self.ids)]
        for place, letter in greens.items():
            legal &= letters[place] == code(letter)
        for letter, count in copies.items():
            legal &= (letters == code(letter)).sum(axis=0, dtype=np.uint8) >= count
        return _Choice(self.words, self.ids[legal])


class Position:
    """A point in a game: `history`, the `candidates` that fit it, and the `guesses` allowed now.

    Candidates are the listed answers that fit. If none does, they are the allowed words that fit.
    Both tuples are in alphabetical order.
    """

    def __init__(
        self,
        words: WordLists,
        rules: Rules,
        history: tuple[Turn, ...],
        ids: np.ndarray,
        parent: "Position | None",
    ) -> None:
        self.words, self.history = words, history
        self._rules, self._ids, self._parent = rules, ids, parent

    @classmethod
    def start(cls, words: Words = "original", *, hard: bool = False, guess_from: str = "all") -> "Position":
        """The position before the first guess."""
        rules = Rules(true_or_false("hard", hard), one_of("guess_from", guess_from, GUESS_FROM))
        return cls._start(word_lists(words), rules)

    @classmethod
    def _start(cls, words: WordLists, rules: Rules) -> "Position":
        if words.length > LENGTHS[-1]:
            raise WordleError(f"Only scoring strategies such as Hunt's play words of over {LENGTHS[-1]} letters.")
        return cls(words, rules, (), words._answer_ids if rules.listed else np.arange(len(words.guesses)), None)

    def __repr__(self) -> str:
        turns = [str(turn) for turn in self.history]
        shown = " ".join(turns if len(turns) <= 8 else [*turns[:6], "…", turns[-1]])
        some = first_few(self.candidates, 5)
        return f"<{f'after {shown}' if turns else 'at the start'}: {len(self._ids):,} left ({some})>"

    @property
    def hard(self) -> bool:
        return self._rules.hard

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        return tuple(self.words._text[self._ids])

    @property
    def guesses(self) -> tuple[str, ...]:
        return self._choice.text

    @property
    def is_candidate(self) -> np.ndarray:
        """For each of `guesses`: 1 if it could be the answer, or else 0."""
        flags = np.zeros(len(self._choice.ids), int)
        flags[self._candidate_places] = 1
        return flags

    def after(self, guess: str, colours: str) -> "Position":
        """The position after a guess gets these official colours, in any common notation."""
        turn = Turn(self.words.check(guess), parse_colours(colours, self.words.length))
        return self._child(turn, self._fitting(self._ids, turn))

    def split(self, guess: str) -> dict[str, tuple[str, ...]]:
        """The candidates that each row of colours would leave."""
        parts = groups(self._codes(self.words.check(guess), self._ids), self._ids)
        return {decode(code, self.words.length): tuple(self.words._text[ids]) for code, ids in parts}

    def splits(self, guesses: Iterable[str] | None = None) -> Splits:
        """`parts`, `largest`, `expected_size` and `entropy` of every allowed guess, or of those given."""
        return self._splitter(self._given(guesses)).summary()

    def part_sizes(self, guesses: Iterable[str] | None = None) -> np.ndarray:
        """A row for each guess with the sizes of its parts, padded with zeros: for measures of your own."""
        return self._splitter(self._given(guesses)).sizes()

    def best(self, scores: Sequence[float] | np.ndarray) -> str:
        """The guess with the highest of `scores`. Ties go to a candidate, then alphabetically."""
        values, ids = np.asarray(scores, float), self._choice.ids
        if values.shape != ids.shape:
            raise WordleError(
                f"best() needs one number for each of the {len(ids):,} guesses, but got {values.size:,}. "
                "To choose only among the candidates, play with guess_from='candidates'."
            )
        if np.isnan(values).any():
            raise WordleError("best() was given a score that is NaN.")
        top = values >= values.max() - TIE
        places = self._candidate_places[top[self._candidate_places]]
        return self.words.guesses[ids[places[0] if len(places) else top.argmax()]]

    def _given(self, guesses: Iterable[str] | None) -> np.ndarray | None:
        if guesses is None:
            return None
        return self.words._ids(map(self.words.check, [guesses] if isinstance(guesses, str) else guesses))

    def _splitter(self, guesses: np.ndarray | None = None, candidates: np.ndarray | None = None) -> Splitter:
        choice = self._choice if guesses is None else _Choice(self.words, guesses)
        letters = self.words._letters[self._ids if candidates is None else candidates]
        return Splitter(choice.columns, len(choice.ids), letters, self._rules.reading == "official")

    def _codes(self, guess: str, ids: np.ndarray) -> np.ndarray:
        letters = self.words._letters
        return colours_against(letters[self.words._index[guess]], letters[ids], self._rules.reading == "official")

    def _fitting(self, ids: np.ndarray, turn: Turn) -> np.ndarray:
        return ids[self._codes(turn.guess, ids) == encode(reread(*turn, self._rules.reading))]

    def _child(self, turn: Turn, ids: np.ndarray) -> "Position":
        history = (*self.history, turn)
        ids = self._playable(ids, history)
        if not len(ids):
            ids = self._playable(reduce(self._fitting, history, np.arange(len(self.words.guesses))), history)
        return Position(self.words, self._rules, history, ids, self)

    def _playable(self, ids: np.ndarray, history: tuple[Turn, ...]) -> np.ndarray:
        """An author's coarser reading keeps candidates that the options may not let it play."""
        strict = self._rules.guess_from == "candidates"
        if self._rules.reading == "official" or not (strict or self.hard):
            return ids

        def allowed(word: str) -> bool:
            if strict:
                return all(official(guess, word) == row for guess, row in history)
            return hard_mode_fault(word, history) is None

        return ids[np.fromiter(map(allowed, self.words._text[ids]), bool)]

    @cached_property
    def _choice(self) -> _Choice:
        if self._rules.guess_from == "candidates":
            return _Choice(self.words, self._ids)
        if self._parent is None:
            everything = self._rules.guess_from == "all"
            return _Choice(self.words, np.arange(len(self.words.guesses)) if everything else self._ids)
        choice = self._parent._choice.obeying(self.history[-1]) if self.hard else self._parent._choice
        if self._rules.guess_from == "answers" and not np.isin(self._ids[:1], choice.ids).all():
            return _Choice(self.words, np.union1d(choice.ids, self._ids))  # the answer is not on the list
        return choice

    @cached_property
    def _candidate_places(self) -> np.ndarray:
        """Where the candidates stand among the guesses."""
        return np.searchsorted(self._choice.ids, self._ids)

    def _refusal(self, word: Any) -> str | None:
        """Why the word cannot be played here, or None if it can."""
        if not isinstance(word, str):
            return "that is no word. Return a word, such as position.candidates[0] or position.best(scores)"
        number = self.words._index.get(word)
        if number is None:
            return "it is not an allowed word" + ("" if word == word.lower() else " (words are lower case)")
        if self.hard and (fault := hard_mode_fault(word, self.history)):
            return f"in hard mode {fault}"
        if self._rules.guess_from != "all" and number not in self._ids and number not in self._choice.ids:
            return f"guesses must come from the {self._rules.guess_from}"
        return None
