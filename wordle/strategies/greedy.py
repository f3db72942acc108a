"""The standard field: a random fitting word, and four ways to prefer the guess that splits best."""

from collections.abc import Callable

import numpy as np

from ..engine.splits import Splits
from ..position import Position
from ..words.lists import WordLists
from .base import Chooser, Scorer, Strategy


def random(words: WordLists, options: Strategy) -> Scorer:
    """Any word that fits the official colours."""
    return Scorer(lambda word: 0)


def expected_size(words: WordLists, options: Strategy) -> Chooser:
    """The fewest candidates left on average (Irving's Mastermind strategy)."""
    return _greedy(lambda splits: -splits.expected_size)


def entropy(words: WordLists, options: Strategy) -> Chooser:
    """The most information in the colours (Neuwirth's Mastermind strategy)."""
    return _greedy(lambda splits: splits.entropy)


def minimax(words: WordLists, options: Strategy) -> Chooser:
    """The fewest candidates left in the worst case (Knuth's Mastermind strategy)."""
    return _greedy(lambda splits: -splits.largest)


def most_parts(words: WordLists, options: Strategy) -> Chooser:
    """The most different rows of colours (Kooi's Mastermind strategy)."""
    return _greedy(lambda splits: splits.parts)


def _greedy(measure: Callable[[Splits], np.ndarray]) -> Chooser:
    def choose(position: Position) -> str:
        return separating_candidate(position, position.candidates) or position.best(measure(position.splits()))

    return Chooser(choose)


def separating_candidate(position: Position, among: tuple[str, ...]) -> str | None:
    """The first of these candidates that tells all the others apart. No guess beats it by any measure."""
    count = len(position.candidates)
    if count <= 2:
        return among[0]
    if count <= 20:
        separates = position.splits(among).parts == count
        if separates.any():
            return among[separates.argmax()]
    return None
