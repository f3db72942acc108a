"""What a strategy sees when it is asked for a guess."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple, NoReturn, Self

import numpy as np

from .errors import WordleError, first_few, note, one_of, true_or_false
from .feedback import Turn, decode, demands, edited, encode, reread
from .wordlists import LENGTHS, WordLists, Words, word_lists

GUESS_FROM = ("all", "answers", "candidates")  # each is stricter than the one before
TIE = 1e-9


class Options(NamedTuple):
    """What a player may guess, and what it is told."""

    hard: bool = False
    guess_from: str = "all"
    reading: str = "official"  # how it sees a pattern: see feedback.py
    listed: bool = True  # whether it is told which words are answers


class Splits(NamedTuple):
    """How guesses split the candidates into groups, one for each pattern. Each array has an entry for each guess."""

    parts: np.ndarray  # how many groups there are
    largest: np.ndarray  # the most candidates that the guess can leave
    expected_size: np.ndarray  # the candidates that it leaves on average
    entropy: np.ndarray  # the information in its pattern, in bits


class ReadOnlyError(WordleError, AttributeError):
    """Something tried to change a position."""


class Position:
    """A point in a game: its `history`, the `candidates` that fit it, and the `guesses` that are allowed now.

    `words` is the game's `WordLists`, and `history` is a tuple of (guess, pattern). Games share positions, so a
    position cannot be changed.

    >>> Position.start().after("raise", "YBYBY").after("fiend", "BGYBB")
    <after raise=YBYBY fiend=BGYBB: 6 left (giver, liver, piper, tiger, timer, …)>
    """

    words: WordLists
    history: tuple[Turn, ...]
    # The engine's own, and not part of the public API. A word's id is its place in `words.guesses`.
    options: Options
    candidate_ids: np.ndarray
    splitter: "Splitter"
    parent: "Position | None"

    def __init__(self, words: WordLists, options: Options) -> None:
        if options.hard:
            words.require_official("Hard mode", hard=True)
        ids = words.coded.answer_ids if options.listed else words.coded.all_ids
        splitter = splitter_for(words, options.reading)
        vars(self).update(words=words, history=(), options=options, candidate_ids=ids, splitter=splitter, parent=None)

    @classmethod
    def start(cls, words: Words = "original", *, hard: bool = False, guess_from: str = "all") -> Self:
        """The position before the first guess, on these `words`. `guess_from` is `all`, `answers` or `candidates`.

        >>> len(Position.start("nyt", guess_from="answers").guesses)
        2309
        """
        return cls(
            short_enough(word_lists(words)),
            Options(true_or_false("hard", hard), one_of("guess_from", guess_from, GUESS_FROM)),
        )

    def after(self, guess: str, colours: str) -> Self:
        """The position after `guess` earns the pattern `colours`, which may be in any common notation.

        >>> Position.start().after("guava", "🟩🟩🟩⬛⬛").candidates
        ('guard',)
        """
        guess = self.words.check(guess)
        if not isinstance(colours, str) or len(colours) != len(guess) or colours.strip("GYB"):
            from .files.notation import parse_colours

            colours = parse_colours(colours, len(guess))
        return self.following(Turn(guess, colours))

    @property
    def hard(self) -> bool:
        """Whether hard mode is on."""
        return self.options.hard

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the history, in alphabetical order. If none does, the allowed words that fit."""
        return tuple(self.words.coded.text[self.candidate_ids].tolist())

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        """The words that may be guessed now, in alphabetical order."""
        if self.parent and self.guess_ids is self.parent.guess_ids:
            return self.parent.guesses
        return tuple(self.words.coded.text[self.guess_ids].tolist())

    @property
    def is_candidate(self) -> np.ndarray:
        """For each of `guesses`: 1 if it could be the answer, or else 0."""
        flags = np.zeros(len(self.guess_ids), int)
        flags[self.guess_ids.searchsorted(self.candidate_ids)] = 1
        return flags

    def split(self, guess: str) -> dict[str, tuple[str, ...]]:
        """The candidates that `guess` would leave, by its pattern.

        >>> Position.start(["cat", "cot", "dog"]).split("dog")
        {'BBB': ('cat',), 'BGB': ('cot',), 'GGG': ('dog',)}
        """
        found = self.splitter.groups(self.words.check(guess), self.candidate_ids, self.candidate_ids)
        return {pattern: tuple(self.words.coded.text[ids]) for pattern, ids in found}

    def splits(self, guesses: Iterable[str] | None = None) -> Splits:
        """The arrays `parts`, `largest`, `expected_size` and `entropy`, for every allowed guess or for these `guesses`.

        >>> Position.start().splits(["trace", "fuzzy"]).parts.tolist()
        [150, 34]
        """
        if guesses is None and len(self.candidate_ids) > 30:  # slow enough to be worth remembering
            return self.splitter.remembered_splits(self.guess_ids, self.candidate_ids)
        return self.splitter.splits(self._ids_of(guesses), self.candidate_ids)

    def part_sizes(self, guesses: Iterable[str] | None = None) -> np.ndarray:
        """A row for every allowed guess, or for these `guesses`: the sizes of its groups in any order, then zeros.

        >>> Position.start(["cat", "cot", "cut"]).part_sizes(["cat"]).max(axis=1).tolist()
        [2]
        """
        ids = self._ids_of(guesses)
        if len(ids) * min(len(self.candidate_ids), 3**self.words.length) > 200_000_000:
            raise WordleError(f"The group sizes of {len(ids):,} guesses would not fit in memory. Ask for fewer.")
        return self.splitter.sizes(ids, self.candidate_ids)

    def guesses_where(self, flags: np.ndarray) -> list[str]:
        """The guesses for which the array `flags` is true.

        >>> start = Position.start()
        >>> start.guesses_where(start.splits().parts >= 150)
        ['trace']
        """
        return list(self.words.coded.text[self.guess_ids[np.asarray(flags, bool)]])

    def best(self, scores: Sequence[float] | np.ndarray) -> str:
        """The guess with the highest of `scores`. Ties go to a candidate, and then alphabetically.

        >>> start = Position.start()
        >>> start.best(start.splits().entropy)
        'soare'
        """
        values, ids = np.asarray(scores, float), self.guess_ids
        if values.shape != ids.shape:
            raise WordleError(
                f"best() needs one number for each of the {len(ids):,} guesses, but got {values.size:,}. "
                "To choose only among the candidates, play with guess_from='candidates'."
            )
        highest = float(values.max())
        if math.isnan(highest):
            raise WordleError("best() was given a score that is NaN.")
        top = values >= highest - _tolerance(abs(highest))
        top_candidates = self.candidate_ids[top[ids.searchsorted(self.candidate_ids)]]
        return self.words.guesses[top_candidates[0] if len(top_candidates) else ids[top.argmax()]]

    def __repr__(self) -> str:
        left = f"{len(self.candidate_ids):,} left ({first_few(self.candidates, 5)})"
        return f"<{where(self.history)}: {left}>"

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise ReadOnlyError(
            f"A Position is read-only, so `position.{name}` cannot be changed. Keep your own copy in a variable, "
            "or get another position from position.after(guess, colours)."
        )

    __delattr__ = __setattr__

    # The rest is for the engine.

    def following(self, turn: Turn, ids: np.ndarray | None = None) -> Self:
        """The position after a turn that needs no checking. `ids` are the candidates that fit it, if they are known."""
        history = (*self.history, turn)
        ids = self._playable(self.splitter.fitting(self.candidate_ids, turn) if ids is None else ids, history)
        if not len(ids):  # the answer is not on the list
            ids = self._playable(reduce(self.splitter.fitting, history, self.words.coded.all_ids), history)
        child = object.__new__(type(self))
        fields = vars(child)
        fields["words"], fields["options"], fields["splitter"] = self.words, self.options, self.splitter
        fields["history"], fields["candidate_ids"], fields["parent"] = history, ids, self
        return child

    def through(self, turns: Iterable[Turn]) -> Self:
        """The position after several such turns."""
        return reduce(type(self).following, turns, self)

    @cached_property
    def guess_ids(self) -> np.ndarray:
        """The ids of `guesses`."""
        if self.options.guess_from == "candidates":
            return self.candidate_ids
        if self.parent is None:
            return self.words.coded.all_ids if self.options.guess_from == "all" else self.candidate_ids
        ids = self.parent.guess_ids
        if self.hard:
            ids = obeying_hard_mode(self.words, ids, self.history[-1])
        if self.options.guess_from == "answers" and not (ids == self.candidate_ids[:1, None]).any():
            return np.union1d(ids, self.candidate_ids)  # the answer is not on the list
        return ids

    def _playable(self, ids: np.ndarray, history: tuple[Turn, ...]) -> np.ndarray:
        """An author's coarser reading keeps candidates that the options may not let it play."""
        for turn in history if self.options.reading != "official" else ():
            if self.options.guess_from == "candidates":
                ids = splitter_for(self.words, "official").fitting(ids, turn)
            elif self.hard:
                ids = obeying_hard_mode(self.words, ids, turn)
        return ids

    def _ids_of(self, guesses: Iterable[str] | None) -> np.ndarray:
        if guesses is None:
            return self.guess_ids
        if guesses is self.candidates:
            return self.candidate_ids
        return self.words.coded.ids(map(self.words.check, [guesses] if isinstance(guesses, str) else guesses))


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
    """How near to a score of this size is a tie: a billionth of it. From 1 up it is a billionth, or rounding error if
    that is more, so that `1e9 * first + second` still heeds `second`."""
    return max(TIE * min(size, 1), 1e-13 * size) if math.isfinite(size) else 0


def obeying_hard_mode(words: WordLists, ids: np.ndarray, turn: Turn) -> np.ndarray:
    """Those of the ids that hard mode allows after a turn."""
    greens, copies = demands(turn)
    for place, letter in greens.items():
        ids = ids[words.coded.letters[:, place].take(ids) == words.alphabet.index(letter)]
    for letter, count in copies.items():
        ids = ids[_copies_of(words, letter).take(ids) >= count]
    return ids


@lru_cache(maxsize=128)
def _copies_of(words: WordLists, letter: str) -> np.ndarray:
    return (words.coded.letters == words.alphabet.index(letter)).sum(axis=1, dtype=np.uint8)


class Splitter:
    """Patterns for many words at once, from the game's own rule. `fast/splits.py` does the same sooner."""

    def __init__(self, words: WordLists, reading: str) -> None:
        self.words, self.reading = words, reading
        self._splits: dict[tuple[bytes, bytes], Splits] = {}

    def codes(self, guess: str, ids: np.ndarray) -> np.ndarray:
        """The encoded pattern of one guess against each of these words."""
        return self._table(self.words.coded.ids([guess]), ids)[0]

    def fitting(self, ids: np.ndarray, turn: Turn) -> np.ndarray:
        """Those of the ids that would give this turn its pattern."""
        return ids[self.codes(turn.guess, ids) == encode(reread(turn.guess, turn.colours, self.reading))]

    def groups(self, guess: str, ids: np.ndarray, items: np.ndarray) -> list[tuple[str, np.ndarray]]:
        """Group the items, one for each of the ids, by the pattern that the guess earns."""
        return [(decode(code, len(guess)), alike) for code, alike in group_by(self.codes(guess, ids), items)]

    def sizes(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        width = min(len(ids), 3**self.words.length)
        sizes = np.zeros((len(guess_ids), width), np.int32)
        for start in range(0, len(guess_ids), 1000):  # a block at a time, to save memory
            codes = np.sort(self._table(guess_ids[start : start + 1000], ids), kind="stable")
            group = np.cumsum(np.diff(codes, prepend=codes[:, :1]) != 0, axis=1)
            cells = group + width * np.arange(len(codes))[:, None]
            sizes[start : start + 1000] = np.bincount(cells.ravel(), minlength=width * len(codes)).reshape(-1, width)
        return sizes

    def splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        sizes, count = self.sizes(guess_ids, ids), len(ids)
        shares = sizes / count
        entropy = (shares * np.log2(count / np.maximum(sizes, 1))).sum(axis=1)
        squares = np.square(sizes, dtype=np.int64).sum(axis=1)
        return Splits(np.count_nonzero(sizes, axis=1), sizes.max(axis=1).astype(np.int64), squares / count, entropy)

    def remembered_splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        """A copy, since the caller may change it."""
        key = guess_ids.tobytes(), ids.tobytes()
        if len(self._splits) > 64:
            self._splits = {}
        kept = self._splits[key] = self._splits.get(key) or self.splits(guess_ids, ids)
        return Splits(*(measure.copy() for measure in kept))

    @cached_property
    def _known(self) -> np.ndarray | None:
        """By guess and answer: one more than the pattern, or 0 until it is needed. A huge list goes without."""
        size = len(self.words.guesses)
        return np.zeros((size, size), np.min_scalar_type(3**self.words.length)) if size <= 20_000 else None

    def _table(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        known, text, feedback = self._known, self.words.coded.text, self.words.feedback
        codes = np.zeros((len(guess_ids), len(ids)), int) if known is None else known[np.ix_(guess_ids, ids)]
        for row in np.flatnonzero(~codes.all(axis=1)):
            guess, missing = text[guess_ids[row]], codes[row] == 0
            patterns = (reread(guess, feedback(guess, answer), self.reading) for answer in text[ids[missing]].tolist())
            codes[row, missing] = [encode(pattern) + 1 for pattern in patterns]
            if known is not None:
                known[guess_ids[row], ids] = codes[row]
        return codes - 1


@lru_cache(maxsize=8)
def splitter_for(words: WordLists, reading: str) -> Splitter:
    """The compiled splitter if it is known to give the same patterns, or else the plain one."""
    if words.rule is not None or (reading != "official" and edited("reread")):
        note(f"{words.name} is played in plain Python, which is slower: compiled code knows only the official rule.")
        return Splitter(words, reading)
    try:
        from .engine.patterns.compiled_splitter import CompiledSplitter
    except ImportError:
        note("Numba cannot be imported, so games are played in plain Python, which is slower.")
        return Splitter(words, reading)
    return CompiledSplitter(words, reading)


def group_by(keys: np.ndarray, items: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """The items that share each key, in order of key."""
    if len(keys) == 1:
        return [(int(keys[0]), items)]
    order = keys.argsort(kind="stable")
    keys, items = keys[order], items[order]
    edges = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(keys)]
    return [(int(keys[start]), items[start:stop]) for start, stop in pairwise(edges)]
