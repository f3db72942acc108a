"""A set of words that can be narrowed and split quickly. It is all that the game sees of the engine."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..errors import WordleError
from ..feedback import Turn
from .choosing import splitter_for
from .splitter import Splits, Splitter

_WORTH_REMEMBERING = 30  # the splits of more words than this are slow enough to keep
_MOST_SIZES = 200_000_000


class WordSet:
    """Some of a game's allowed words, in alphabetical order. It never changes, and it can be a dict's key.

    Its methods take and give words and patterns. Inside it is `ids`, a sorted array, for the engine and the solver.
    """

    __slots__ = ("_words", "ids", "splitter")

    def __init__(self, splitter: Splitter, ids: np.ndarray) -> None:
        self.splitter = splitter
        self.ids = ids
        self._words: tuple[str, ...] | None = None

    @property
    def words(self) -> tuple[str, ...]:
        if self._words is None:
            self._words = tuple(self.splitter.coded.text.take(self.ids).tolist())
        return self._words

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __getitem__(self, place: int) -> str:
        return self.splitter.coded.text[self.ids[place]]

    def __contains__(self, word: str) -> bool:
        index = self.splitter.coded.index
        number = index.get(word)
        if number is None or len(self.ids) == len(index):
            return number is not None
        place = self.ids.searchsorted(number)
        return bool(place < len(self.ids) and self.ids[place] == number)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordSet) and self.ids.tobytes() == other.ids.tobytes()

    def __hash__(self) -> int:
        return hash(self.ids.tobytes())

    def __and__(self, other: "WordSet") -> "WordSet":
        if not len(other.ids):
            return self._of(other.ids)
        return self.where(other.ids.take(other.places_of(self), mode="clip") == self.ids)

    def __or__(self, other: "WordSet") -> "WordSet":
        return self._of(np.union1d(self.ids, other.ids))

    def places_of(self, some: "WordSet") -> np.ndarray:
        """Where some of these words stand among them."""
        return self.ids.searchsorted(some.ids)

    def where(self, flags: np.ndarray) -> "WordSet":
        """The words for which an array of booleans is true."""
        return self._of(self.ids[flags])

    def without(self, word: str) -> "WordSet":
        return self.where(self.ids != self.splitter.coded.index[word])

    def fitting(self, *turns: Turn) -> "WordSet":
        """The words that, as the answer, would have given each of these turns its pattern."""
        ids = self.ids
        for turn in turns:
            ids = self.splitter.fitting(ids, turn)
        return WordSet(self.splitter, ids)

    def obeying_hard_mode(self, turn: Turn) -> "WordSet":
        """The words that hard mode allows after this turn."""
        coded = self.splitter.coded
        ids = self.ids
        found = [letter for letter, colour in zip(*turn, strict=True) if colour != "B"]
        for place, letter in enumerate(turn.guess):
            if turn.colours[place] == "G":
                ids = ids[coded.letters[:, place].take(ids) == coded.alphabet.index(letter)]
        for letter in set(found):
            ids = ids[coded.counts_of(letter).take(ids) >= found.count(letter)]
        return self._of(ids)

    def reread(self, reading: str) -> "WordSet":
        """The same words, to be narrowed and split as an author's program reads the patterns: see feedback.py."""
        splitters = self.splitter.rereadings
        if reading not in splitters:
            splitters[reading] = splitter_for(self.splitter.coded, self.splitter.rule, reading)
        return WordSet(splitters[reading], self.ids)

    def split(self, guess: str) -> dict[str, "WordSet"]:
        """The words that a guess would leave, by its pattern."""
        return {pattern: self._of(ids) for pattern, ids in self.splitter.groups(guess, self.ids, self.ids)}

    def splits(self, guesses: "WordSet | Sequence[str]") -> Splits:
        """Four measures of how each of the guesses splits these words."""
        if isinstance(guesses, WordSet) and len(self.ids) > _WORTH_REMEMBERING:
            return self.splitter.remembered_splits(guesses.ids, self.ids)
        return self.splitter.splits(self._ids_of(guesses), self.ids)

    def group_sizes(self, guesses: "WordSet | Sequence[str]") -> np.ndarray:
        """A row for each of the guesses: the sizes of its groups in any order, and then zeros."""
        if len(guesses) * min(len(self.ids), 3**self.splitter.coded.length) > _MOST_SIZES:
            raise WordleError(f"The group sizes of {len(guesses):,} guesses would not fit in memory. Ask for fewer.")
        return self.splitter.sizes(self._ids_of(guesses), self.ids)

    def _of(self, ids: np.ndarray) -> "WordSet":
        return WordSet(self.splitter, ids)

    def _ids_of(self, words: "WordSet | Sequence[str]") -> np.ndarray:
        return words.ids if isinstance(words, WordSet) else self.splitter.coded.ids(words)
