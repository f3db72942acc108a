"""Liam Hunt's three strategies, from "Writing an algorithm to solve Wordle", as his program ran them.

With `prose`, each plays as the post describes it.
"""

from collections.abc import Callable

from ..engine.kernels.pools import ABSENT, FOUND, GREENS, LAST_GREEN, REPEATS
from ..errors import one_of
from ..system.progress import note
from ..words import letters
from ..words.lists import WordLists
from .base import Scorer, Strategy


def dumb(words: WordLists, options: Strategy, *, prose: bool = False) -> Scorer:
    """Any word with every letter found so far. Until a letter is found, it may repeat a guess."""
    return Scorer(lambda word: 0, FOUND if prose else FOUND | REPEATS)


def smart(words: WordLists, options: Strategy, *, prose: bool = False) -> Scorer:
    """Any word that fits Hunt's reading of the colours. It keeps one green place for each letter."""
    return Scorer(lambda word: 0, smart_pool(prose))


def big_brain(words: WordLists, options: Strategy, *, prose: bool = False, places: str = "") -> Scorer:
    """The word in Smart's pool with the commonest letters in their commonest places.

    `places` ranks a letter's places over the whole `dictionary` (the program) or this `list` (the prose).
    """
    places = one_of("places", places or ("list" if prose else "dictionary"), ["dictionary", "list"])
    return Scorer(points(words, places), smart_pool(prose))


def smart_pool(prose: bool) -> int:
    return FOUND | ABSENT | (GREENS if prose else LAST_GREEN)


def points(words: WordLists, places: str = "dictionary") -> Callable[[str], int]:
    """Big Brain's score. Outside the English alphabet, both tables are ranked from the list itself."""
    order = letters.ENGLISH_ORDER
    if not set(words.alphabet) <= set(order) or not (words.language or "en").lower().startswith("en"):
        note(f"{words.name} is not English, so letter and place points are ranked from its own words.")
        order, places = letters.letter_order(words.guesses), "list"
    by_letter = letters.letter_points(order)
    by_place = letters.place_points(words.guesses) if places == "list" else letters.dictionary_place_points()

    def score(word: str) -> int:
        for_letters = sum(by_letter[letter] for letter in set(word))
        return for_letters + sum(by_place[letter].get(place, 0) for place, letter in enumerate(word))

    return score
