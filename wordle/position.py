"""What a strategy sees when it is asked for a guess."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from .errors import WordleError, first_few, one_of, true_or_false
from .feedback import History, Turn, check_hard_mode, won
from .files.lists import LENGTHS
from .files.notation import TypedTurns, parse_colours
from .patterns.splitter import Splits
from .patterns.wordset import WordSet
from .wordlists import WordLists, Words, parse_history, word_lists

GUESS_FROM = ("all", "answers", "candidates")  # each is stricter than the one before
TIE = 1e-9

Scores = Sequence[float] | np.ndarray | Mapping[str, float] | Callable[[str], float]  # or a Series


class Options(NamedTuple):
    """What a player may guess."""

    hard: bool = False
    guess_from: str = "all"


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """A point in a game: its `history`, the `candidates` that fit it, and the `guesses` that are allowed now.

    `words` is the game's `WordLists`, and `history` is a tuple of (guess, pattern). Games share positions, so a
    position cannot be changed.

    >>> Position.start().after("raise", "YBYBY").after("fiend", "BGYBB")
    <after raise=YBYBY fiend=BGYBB: 6 left (giver, liver, piper, tiger, timer, …)>
    """

    words: WordLists
    options: Options
    left: WordSet  # the candidates
    history: History = ()
    parent: "Position | None" = None
    off_list: bool = False  # whether the last turn showed that the answer is not on the list

    @classmethod
    def start(cls, words: Words = "original", *, hard: bool = False, guess_from: str = "all") -> "Position":
        """The position before the first guess, on these `words`. `guess_from` is `all`, `answers` or `candidates`.

        >>> len(Position.start("nyt", guess_from="answers").guesses)
        2309
        """
        options = Options(true_or_false("hard", hard), one_of("guess_from", guess_from, GUESS_FROM))
        return first_position(short_enough(word_lists(words)), options)

    def after(self, guess: str, colours: str) -> "Position":
        """The position after `guess` earns the pattern `colours`, which may be in any common notation.

        >>> Position.start().after("guava", "🟩🟩🟩⬛⬛").candidates
        ('guard',)
        """
        return self.following(Turn(self.words.check(guess), parse_colours(colours, self.words.length)))

    @property
    def hard(self) -> bool:
        """Whether hard mode is on."""
        return self.options.hard

    @property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the history, in alphabetical order. If none does, the allowed words that fit."""
        return self.left.words

    @property
    def guesses(self) -> tuple[str, ...]:
        """The words that may be guessed now, in alphabetical order."""
        return self.allowed.words

    @property
    def is_candidate(self) -> np.ndarray:
        """For each of `guesses`: 1 if it could be the answer, or else 0."""
        flags = np.zeros(len(self.allowed), int)
        flags[self.allowed.places_of(self.left)] = 1
        return flags

    def split(self, guess: str) -> dict[str, tuple[str, ...]]:
        """The candidates that `guess` would leave, by its pattern.

        >>> Position.start(["cat", "cot", "dog"]).split("dog")
        {'BBB': ('cat',), 'BGB': ('cot',), 'GGG': ('dog',)}
        """
        groups = self.left.split(self.words.check(guess))
        return {pattern: group.words for pattern, group in groups.items()}

    def splits(self, guesses: Iterable[str] | None = None) -> Splits:
        """The arrays `parts`, `largest`, `expected_size` and `entropy`, for every allowed guess or for these `guesses`.

        >>> Position.start().splits(["trace", "fuzzy"]).parts.tolist()
        [150, 34]
        """
        return self.left.splits(self._checked(guesses))

    def part_sizes(self, guesses: Iterable[str] | None = None) -> np.ndarray:
        """A row for every allowed guess, or for these `guesses`: the sizes of its groups in any order, then zeros.

        >>> Position.start(["cat", "cot", "cut"]).part_sizes(["cat"]).max(axis=1).tolist()
        [2]
        """
        return self.left.group_sizes(self._checked(guesses))

    def guesses_where(self, flags: np.ndarray) -> list[str]:
        """The guesses for which the array `flags` is true.

        >>> start = Position.start()
        >>> start.guesses_where(start.splits().parts >= 150)
        ['trace']
        """
        return list(self.allowed.where(np.asarray(flags, bool)))

    def best(self, scores: Scores) -> str:
        """The guess with the highest of `scores`. Ties go to a candidate, and then alphabetically.

        Give a number for each of `guesses` in their order, a dict or a Series by word, or a function of a word. A
        guess that a dict or a Series leaves out is not chosen.

        >>> start = Position.start()
        >>> start.best(start.splits().entropy)
        'soare'
        >>> start.best({"crane": 2, "fuzzy": 1})
        'crane'
        """
        words, values = self._scored(scores)
        if values.shape != (len(words),):
            raise WordleError(
                f"best() needs one number for each of the {len(words):,} guesses, but got {values.size:,}. To choose "
                "only among the candidates, give scores by word, or play with guess_from='candidates'."
            )
        highest = float(values.max())
        if math.isnan(highest):
            raise WordleError("best() was given a score that is NaN.")
        best = words.where(values >= highest - _tolerance(abs(highest)))
        return best[0] if len(best) == 1 else ((self.left & best) or best)[0]

    def __repr__(self) -> str:
        return f"<{where(self.history)}: {len(self.left):,} left ({first_few(self.candidates, 5)})>"

    # How the game moves on. These are not part of the public API.

    def following(self, turn: Turn, left: WordSet | None = None) -> "Position":
        """The position after a turn that needs no checking. Give the candidates that are `left`, if they are known."""
        history = (*self.history, turn)
        if left is None:
            left = self.left.fitting(turn)
        if not len(left.ids):
            left = self.words.guess_set.fitting(*history)
            return Position(self.words, self.options, left, history, self, off_list=True)
        return Position(self.words, self.options, left, history, self)

    def through(self, turns: Iterable[Turn]) -> "Position":
        """The position after several such turns."""
        position = self
        for turn in turns:
            position = position.following(turn)
        return position

    @cached_property
    def allowed(self) -> WordSet:
        """The words that may be guessed now."""
        guess_from = self.options.guess_from
        if guess_from == "candidates":
            return self.left
        if self.parent is None:
            return self.words.guess_set if guess_from == "all" else self.left
        allowed = self.parent.allowed
        if self.hard:
            allowed = allowed.obeying_hard_mode(self.history[-1])
        if guess_from == "answers" and self.off_list:
            return allowed | self.left
        return allowed

    def _scored(self, scores: Any) -> tuple[WordSet, np.ndarray]:
        """The guesses that have a score, and those scores in their order."""
        if callable(scores):
            return self.allowed, np.array([scores(word) for word in self.guesses], float)
        if not hasattr(scores, "items"):
            return self.allowed, np.asarray(scores, float)
        keys = scores.index.tolist() if hasattr(scores, "index") else list(scores)
        values = np.fromiter(scores.to_numpy() if hasattr(scores, "index") else scores.values(), float, len(keys))
        if keys and isinstance(keys[0], int) and sorted(keys) == list(range(len(self.allowed))):
            return self.allowed, values[np.argsort(keys)]  # a Series that was made from an array, and perhaps sorted
        index = self.words.coded.index
        ids = np.fromiter(map(index.get, keys, repeat(-1)), int, len(keys))
        for place in np.flatnonzero(ids < 0):
            ids[place] = index.get(self.words.clean(keys[place]), -1)
        places = np.full(len(index) + 1, -1)  # by id: where its score is. The last takes the keys that are no words.
        places[ids] = np.arange(len(ids))
        words = self.allowed.where(places[self.allowed.ids] >= 0)
        if not words:
            given = first_few(list(map(repr, keys[:4])), 3) or "nothing"
            raise WordleError(f"best() needs scores by word, but none of these is an allowed guess: {given}.")
        return words, values[places[words.ids]]

    def _checked(self, guesses: Iterable[str] | None) -> WordSet | list[str]:
        if guesses is None:
            return self.allowed
        if guesses is self.candidates:
            return self.left
        return [self.words.check(guess) for guess in ([guesses] if isinstance(guesses, str) else guesses)]


def first_position(words: WordLists, options: Options) -> Position:
    """The start of a game, in which every listed answer is a candidate."""
    if options.hard:
        words.require_official("Hard mode", hard=True)
    return Position(words, options, words.answer_set)


def reached(start: Position, turns: TypedTurns) -> Position:
    """The position after turns as people type them. The game must be legal, possible and not yet won."""
    position = start
    for turn in parse_history(turns, start.words):
        check_hard_mode(turn.guess, position.history if position.hard else ())
        position = position.following(turn)
        if won(turn.colours) or not position.left:
            raise WordleError(f"The game is won at {turn}." if won(turn.colours) else f"No word fits {turn}.")
    return position


def without_answer_list(start: Position) -> Position:
    """The start of a game for a player who is not told the answers: every allowed word is a candidate."""
    return replace(start, left=start.words.guess_set)


def short_enough(words: WordLists) -> WordLists:
    if words.length > LENGTHS[-1]:
        raise WordleError(f"Only scoring strategies such as Hunt's play words of over {LENGTHS[-1]} letters.")
    return words


def where(history: Sequence[Turn]) -> str:
    """A point in a game, for a message."""
    turns = [str(turn) for turn in history]
    if len(turns) > 8:
        turns[6:-1] = ["…"]
    return f"after {' '.join(turns)}" if turns else "at the start"


def _tolerance(size: float) -> float:
    """How near to a score of this size is a tie.

    It is a billionth of the score. From 1 up it is a billionth, or rounding error if that is more, so that
    `1e9 * first + second` still heeds `second`.
    """
    return max(TIE * min(size, 1), 1e-13 * size) if math.isfinite(size) else 0
