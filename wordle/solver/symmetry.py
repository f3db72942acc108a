"""Find openers that are bound to be equally good.

In Mastermind, AABC is as good as DFDE, since swapping two colours, or two places, in every code changes nothing.
Such a swap is a *symmetry*. Nothing is assumed of the rule or the lists: each swap is checked on every pair of words.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..position import Position
from .guesses import numbered_parts
from .objective import Objective


def first_alike(position: Position, objective: Objective) -> np.ndarray:
    """By word id: the first word that is as good an opener, by symmetry. The position is the start of a game."""
    firsts = np.arange(len(position.words.guesses))
    symmetries = [image for image in _swaps(position) if _is_symmetry(image, position, objective)]
    while True:
        lower = np.min([firsts, *(firsts[image] for image in symmetries)], axis=0)
        if np.array_equal(lower, firsts):
            return firsts
        firsts = lower


def _swaps(position: Position) -> Iterator[np.ndarray]:
    """The id that each word takes under a swap, for some swaps that turn every word into a word."""
    coded = position.words.coded
    for swapped in _respellings(coded.letters, len(position.words.alphabet)):
        order = np.lexsort(swapped.T[::-1])
        if np.array_equal(swapped[order], coded.letters):  # the words are in alphabetical order
            yield np.argsort(order)


def _respellings(letters: np.ndarray, alphabet_size: int) -> Iterator[np.ndarray]:
    """The words with two letters swapped, or two places, where the counts of letters by place do not tell."""
    counts = np.array([np.bincount(place, minlength=alphabet_size) for place in letters.T])
    for swap in _swaps_of_equal_rows(counts.T):
        yield swap[letters]
    for swap in _swaps_of_equal_rows(counts):
        yield letters[:, swap]


def _swaps_of_equal_rows(table: np.ndarray) -> Iterator[np.ndarray]:
    """Orders that swap a row with the next that equals it. Together they can shuffle equal rows in any way."""
    alike = defaultdict(list)
    for number, row in enumerate(table):
        alike[row.tobytes()].append(number)
    for numbers in alike.values():
        for first, second in pairwise(numbers):
            order = np.arange(len(table))
            order[[first, second]] = second, first
            yield order


def _is_symmetry(image: np.ndarray, position: Position, objective: Objective) -> bool:
    answers = position.left.ids
    guesses = np.arange(len(image))  # a fixed opener may be any word, whatever may be guessed later
    if not np.array_equal(np.sort(image[answers]), answers):
        return False
    if objective.weights is not None and not np.array_equal(objective.weights[image], objective.weights):
        return False
    before, _ = numbered_parts(position.words, guesses, answers)
    after, _ = numbered_parts(position.words, image[guesses], image[answers])
    return np.array_equal(before[:, : len(guesses)], after[:, : len(guesses)])
