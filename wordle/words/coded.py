"""Word lists as arrays. A word is its place among the allowed guesses, and a letter its place in the alphabet."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np


class Coded:
    def __init__(self, answers: Sequence[str], guesses: Sequence[str], alphabet: str) -> None:
        self._answers, self._guesses, self._alphabet = answers, guesses, alphabet
        self.index = {word: number for number, word in enumerate(guesses)}

    def ids(self, words: Iterable[str]) -> np.ndarray:
        return np.array([self.index[word] for word in words], np.int64)

    @cached_property
    def text(self) -> np.ndarray:
        return np.array(self._guesses, object)

    @cached_property
    def answer_ids(self) -> np.ndarray:
        return np.sort(self.ids(self._answers))

    @cached_property
    def letters(self) -> np.ndarray:
        """By word and place. Colours are computed in the same type, and six tiles overflow a byte."""
        length, size = len(self._guesses[0]), len(self._alphabet)
        points = np.frombuffer("".join(self._guesses).encode("utf-32-le"), "<u4")
        lookup = np.zeros(points.max() + 1, np.uint8 if length <= 5 and size < 256 else np.uint16)
        lookup[[ord(letter) for letter in self._alphabet]] = np.arange(size)
        return lookup[points].reshape(-1, length)

    @cached_property
    def copies(self) -> np.ndarray:
        """By word and place: which copy of its letter this is, from 1."""
        letters = self.letters
        counts = [(letters[:, : p + 1] == letters[:, p, None]).sum(axis=1) for p in range(letters.shape[1])]
        return np.stack(counts, axis=1).astype(letters.dtype)
