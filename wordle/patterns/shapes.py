"""Which letters of a guess and an answer are equal, as one number.

A word's *shape* is, for each of its letters, the first place where that letter stands: ERROR is 0 1 1 3 1. The shape of
a pair is that of the guess and the answer written as one word. The entry for place p is at most p, so a shape reads
as a number whose digits have the bases 1, 2, 3 and so on. That fits 64 bits for words of up to ten letters.
"""

import math

import numpy as np

_ABSENT = 255


def shapes_of(letters: np.ndarray) -> np.ndarray:
    """The shapes of these words, which stand one to a row."""
    by_place = np.ascontiguousarray(letters.T)
    length = len(by_place)
    from_the_end = np.zeros(by_place.shape, np.uint8)  # the further from the end, the earlier
    for place in range(length):
        same = by_place[place:] == by_place[place]
        np.maximum(from_the_end[place:], same * np.uint8(length - place), out=from_the_end[place:])
    return (length - from_the_end).T


def numbers_of(shapes: np.ndarray) -> np.ndarray:
    numbers = np.zeros(len(shapes), np.int64)
    for place in range(shapes.shape[1]):
        numbers = numbers * (place + 1) + shapes[:, place]
    return numbers


def numbered_shapes(numbers: np.ndarray, length: int) -> np.ndarray:
    """The shapes of this length that have these numbers."""
    shapes = np.empty((len(numbers), length), np.uint8)
    for place in reversed(range(length)):
        numbers, shapes[:, place] = np.divmod(numbers, place + 1)
    return shapes


def every_shape(length: int) -> np.ndarray:
    """All the shapes of this length. There are 115,975 for a pair of five-letter words."""
    shapes = np.zeros((1, 0), np.uint8)
    for place in range(length):
        with_new_letter = np.insert(shapes, place, place, axis=1)
        rows, first_places = np.nonzero(with_new_letter == np.arange(place + 1))
        shapes = np.insert(shapes[rows], place, first_places, axis=1)
    return shapes


class PairShapes:
    """The numbers of the shapes of pairs of these words, whose `letters` stand one word to a row."""

    def __init__(self, letters: np.ndarray) -> None:
        self._letters = letters
        self.length = letters.shape[1]
        self._alphabet_size = int(letters.max()) + 1
        self.count = math.factorial(2 * self.length)  # every number is below this
        shapes = shapes_of(letters)
        self._as_guess = numbers_of(shapes).astype(np.int32 if self.count < 2**31 else np.int64)
        self._as_answer = shapes + np.uint8(self.length)

    def pairs(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """For each guess and the answer beside it."""
        both = np.hstack([self._letters.take(guess_ids, axis=0), self._letters.take(answer_ids, axis=0)])
        return numbers_of(shapes_of(both))

    def table(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """By answer and guess."""
        first_places = self._first_places(guess_ids)
        letters = self._letters.take(answer_ids, axis=0)
        in_answer = self._as_answer.take(answer_ids, axis=0)
        numbers = np.tile(self._as_guess.take(guess_ids), (len(answer_ids), 1))
        for place in range(self.length):
            in_guess = first_places.take(letters[:, place], axis=0)
            numbers *= self.length + place + 1
            numbers += np.minimum(in_guess, in_answer[:, place, None])
        return numbers

    def _first_places(self, guess_ids: np.ndarray) -> np.ndarray:
        """By letter and guess: the first place where the guess has that letter."""
        letters = self._letters.take(guess_ids, axis=0)
        columns = np.arange(len(guess_ids))
        first_places = np.full((self._alphabet_size, len(guess_ids)), _ABSENT, np.uint8)
        for place in reversed(range(self.length)):
            first_places[letters[:, place], columns] = place
        return first_places
