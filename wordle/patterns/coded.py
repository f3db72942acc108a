"""Words as numbers. A word's *id* is its place among the allowed guesses, which are sorted."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from ..files.lists import Lists


def code_points(words: Sequence[str]) -> np.ndarray:
    """By word and place: the letter's number in Unicode."""
    return np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(len(words), -1)


class Coded:
    """Word lists as arrays."""

    def __init__(self, lists: Lists) -> None:
        self.words = lists.guesses
        self.length = lists.length
        self.alphabet = lists.alphabet
        self.index = {word: number for number, word in enumerate(lists.guesses)}
        self.text = np.array(lists.guesses, object)
        self.all_ids = np.arange(len(lists.guesses))
        self.answer_ids = np.sort(self.ids(lists.answers))
        self._counts: dict[str, np.ndarray] = {}

    def ids(self, words: Iterable[str]) -> np.ndarray:
        return np.array([self.index[word] for word in words], np.int64)

    @cached_property
    def letters(self) -> np.ndarray:
        """By word and place: the letter's place in the alphabet. Its type is also wide enough for a pattern."""
        points = code_points(self.words)
        lookup = np.zeros(points.max() + 1, np.uint8 if self.length <= 5 and len(self.alphabet) < 256 else np.uint16)
        lookup[[ord(letter) for letter in self.alphabet]] = np.arange(len(self.alphabet))
        return lookup[points]

    @cached_property
    def copies(self) -> np.ndarray:
        """By word and place: which copy of its letter this is, from 1."""
        letters = self.letters
        counts = [(letters[:, : place + 1] == letters[:, place, None]).sum(axis=1) for place in range(self.length)]
        return np.stack(counts, axis=1).astype(letters.dtype)

    def counts_of(self, letter: str) -> np.ndarray:
        """By word: how many times it has this letter."""
        if letter not in self._counts:
            self._counts[letter] = (self.letters == self.alphabet.index(letter)).sum(axis=1, dtype=np.uint8)
        return self._counts[letter]
