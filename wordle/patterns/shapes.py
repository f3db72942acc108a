"""Which letters of a guess and an answer are equal, as one number.

A guess's *shape* has, for each of its letters, the first place where that letter stands: ERROR is 0 1 1 3 1. An
answer's *key* has, for each of its letters, the first place where the guess has it, if it does. A rule that is declared
`letters_only` gives one pattern for each shape and key.

A key is numbered by its digits: 0 for a letter that the guess lacks, and 1 to k for the guess's k different letters.
Each shape has its own range of numbers.
"""

import numpy as np


def first_places(guesses: np.ndarray, letters: np.ndarray) -> np.ndarray:
    """For each row's letters, the first place where that row's guess has them. Its length stands for none."""
    length = guesses.shape[1]
    places = np.full(letters.shape, length, np.uint8)
    for place in reversed(range(length)):
        places[letters == guesses[:, place, None]] = place
    return places


class Shapes:
    """The numbers of pairs of these words, whose `letters` stand one word to a row. All are below `count`."""

    def __init__(self, letters: np.ndarray) -> None:
        self._letters = letters
        self._alphabet_size = int(letters.max()) + 1
        self._length = letters.shape[1]
        shapes = first_places(letters, letters)
        is_first = shapes == np.arange(self._length)
        self._digits = np.take_along_axis(is_first.cumsum(axis=1, dtype=np.uint8), shapes, axis=1)
        self._bases = is_first.sum(axis=1, dtype=np.int32) + 1
        _, example, same = np.unique(shapes.view(f"V{self._length}").ravel(), return_index=True, return_inverse=True)
        sizes = self._bases[example].astype(float) ** self._length  # for long words, no whole number would hold these
        self.count = sizes.sum()
        self.starts = (sizes.cumsum() - sizes)[same].clip(max=2**31 - 1).astype(np.int32)  # by guess

    def pairs(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """For each guess and the answer beside it."""
        places = first_places(self._letters[guess_ids], self._letters[answer_ids])
        digits = np.pad(self._digits[guess_ids], [(0, 0), (0, 1)])
        numbers = np.zeros(len(guess_ids), np.int32)
        for digit in np.take_along_axis(digits, places, axis=1).T:
            numbers = numbers * self._bases[guess_ids] + digit
        return numbers + self.starts[guess_ids]

    def table(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """By answer and guess."""
        digits = np.zeros((self._alphabet_size, len(guess_ids)), np.uint8)  # by letter and guess
        digits[self._letters[guess_ids], np.arange(len(guess_ids))[:, None]] = self._digits[guess_ids]
        bases = self._bases[guess_ids]
        numbers = np.zeros((len(answer_ids), len(guess_ids)), np.int32)
        for letters in self._letters[answer_ids].T:
            numbers *= bases
            numbers += digits.take(letters, axis=0)
        numbers += self.starts[guess_ids]
        return numbers
