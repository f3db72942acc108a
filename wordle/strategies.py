"""The built-in strategies. This text is their definition: edit it, and the games change.

A strategy draws its guesses from a shrinking `Pool` of words, or is a function from a `Position` to a guess.
Its keyword arguments are its parameters, and `experiments/catalogue.py` gives it its name.
The two that rest on the solver, `optimal` and `never-lose`, are in `experiments/searching.py`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log2
from typing import Any

import numpy as np

from .errors import note, one_of
from .feedback import reread
from .position import TIE, Position
from .wordlists import WordLists, dictionary

Rule = Callable[[str, int, str, str], bool]  # whether a word stays after one tile: (word, place, letter, colour)


@dataclass(frozen=True)
class Pool:
    """Guess one of the top scorers at random, drop it, keep the words that pass every tile, and go again."""

    score: Callable[[str], float] = lambda word: 0
    keep: Rule | None = None  # with no rule, the words that fit the pattern stay
    reading: str = "official"  # how the rule sees the colours: see feedback.py
    heed: Callable[[str, set[str]], bool] | None = None  # which tiles the rule is shown, if not all
    repeats: bool = False  # whether the guess itself stays, until a letter has been found
    weighted: bool = False  # whether it uses the list's weights
    guess_from: str = "answers"  # the words that it starts with, unless an option says otherwise
    pick: str = "best"  # or "weighted": draw any word of the pool, with a chance in proportion to its score
    listed: bool = True  # whether it is told which words are answers

    def tiles(self, guess: str, pattern: str) -> list[tuple[int, str, str]]:
        """The place, letter and colour of each tile that the rule is shown."""
        colours, shown = reread(guess, pattern, self.reading), []
        for place, letter in enumerate(guess):
            later = {colours[other] for other in range(place + 1, len(guess)) if guess[other] == letter}
            if self.heed is None or self.heed(colours[place], later):
                shown.append((place, letter, colours[place]))
        return shown


@dataclass(frozen=True)
class Chooser:
    """Ask `choose` about each position. It returns a guess, several that are equally good, or `{guess: weight}`."""

    choose: Callable[[Position], str | Iterable[str] | Mapping[str, float]]
    guess_from: str = "all"
    reading: str = "official"
    listed: bool = True  # whether it is told which words are answers
    weighted: bool = False
    plan: Callable[[], Any] | None = None  # gives the whole `Tree`, if a search makes it before the first move


# Liam Hunt's three, from "Writing an algorithm to solve Wordle", as his program ran them.
# With `prose`, each plays as the post describes it.


def dumb_rule(word: str, place: int, letter: str, colour: str) -> bool:
    """A word stays unless it lacks a letter that has been found."""
    return colour == "B" or letter in word


def dumb(*, prose: bool = False, keep: Rule = dumb_rule) -> Pool:
    """Any word with every letter found so far. Until it finds one, the program may repeat a guess."""
    return Pool(keep=keep, reading="hunt", repeats=not prose)


def smart_rule(word: str, place: int, letter: str, colour: str) -> bool:
    """A word stays if it agrees with the tile. Hunt reads a spare copy of a letter as yellow, so grey means absent."""
    if colour == "G":
        return word[place] == letter
    if colour == "Y":
        return letter in word and word[place] != letter
    return letter not in word


def last_green_only(colour: str, later: set[str]) -> bool:
    """The program remembers one green for each letter. `later` is that letter's colours further along the row."""
    return not (colour == "G" and "G" in later)


def smart(*, prose: bool = False, keep: Rule = smart_rule) -> Pool:
    """Any word that fits the colours, as Hunt reads them."""
    return Pool(keep=keep, reading="hunt", heed=None if prose else last_green_only)


ENGLISH_ORDER = "eariotnslcudpmhgbfywkvxzjq"  # Hunt's order of the letters, commonest first

PlaceTable = dict[str, dict[int, int]]  # a number for each letter and place


def letter_order(words: Sequence[str]) -> str:
    """The letters of these words, commonest first."""
    return "".join(letter for letter, _ in Counter("".join(sorted(words))).most_common())


def place_counts(words: Sequence[str]) -> PlaceTable:
    """How often each letter stands in each place, from 0. A letter's places are in order of first use.

    This is `Counter(tile for word in words for tile in enumerate(word))`, in NumPy for the dictionary's sake.
    """
    letters = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    places = np.arange(len(letters)) - np.repeat(lengths.cumsum() - lengths, lengths)
    width = int(lengths.max())
    tiles = letters * np.int64(width) + places
    counts = np.bincount(tiles)
    first = np.full(len(counts), len(tiles))
    np.minimum.at(first, tiles, np.arange(len(tiles)))
    table: PlaceTable = {}
    for tile in sorted(counts.nonzero()[0].tolist(), key=first.__getitem__):
        table.setdefault(chr(tile // width), {})[tile % width] = int(counts[tile])
    return table


@lru_cache(maxsize=8)
def place_points(words: WordLists | None) -> PlaceTable:
    """A letter found in k different places earns k in its commonest and 1 in its rarest. None is the dictionary."""
    return {
        letter: {place: len(counts) - rank for rank, place in enumerate(sorted(counts, key=lambda p: -counts[p]))}
        for letter, counts in place_counts(words.guesses if words else dictionary()).items()
    }


def point_tables(words: WordLists, places: str) -> tuple[dict[str, int], PlaceTable]:
    """Points by letter, and by letter and place. Outside English, both are ranked from the list itself."""
    order = ENGLISH_ORDER
    if not (set(words.alphabet) <= set(order) and (words.language or "en").lower().startswith("en")):
        note(f"{words.name} is not English, so letter and place points are ranked from its own words.")
        order, places = letter_order(words.guesses), "list"
    by_letter = {letter: len(order) - rank for rank, letter in enumerate(order)}
    return by_letter, place_points(words if places == "list" else None)


def big_brain_score(words: WordLists, places: str = "dictionary") -> Callable[[str], int]:
    """Points for each different letter, by how common it is, and for each letter's standing in its usual places."""
    by_letter, by_place = point_tables(words, one_of("places", places, ["dictionary", "list"]))

    def score(word: str) -> int:
        for_letters = sum(by_letter[letter] for letter in set(word))
        return for_letters + sum(by_place[letter].get(place, 0) for place, letter in enumerate(word))

    return score


def big_brain(words: WordLists, *, prose: bool = False, places: str = "", keep: Rule = smart_rule) -> Pool:
    """Smart, but it picks common letters in their usual places.

    The program ranks a letter's `places` over words of every length.
    """
    score = big_brain_score(words, places or ("list" if prose else "dictionary"))
    return Pool(score, keep, reading="hunt", heed=None if prose else last_green_only)


# Adam Fontenot's, from "How I defeated Wordle with Python", as his program ran it.


def fontenot_rule(position: Position, order: dict[str, int], update: bool) -> str:
    """The guess that leaves the fewest candidates on average. `order` is each word's place in his list."""
    if update and len(position.candidates) == 2:  # either tells them apart, so skip the sums
        best = list(position.candidates)
    elif len(position.candidates) == 1:
        return position.candidates[0]
    else:
        left = position.splits().expected_size
        best = position.guesses_where(left <= left.min() + TIE)
    if update and (possible := set(best) & set(position.candidates)):  # his update prefers a word that may win
        return max(possible, key=lambda word: order[word])
    return min(best, key=lambda word: order[word])


def fontenot(words: WordLists, *, update: bool = True, reading: str = "fontenot") -> Chooser:
    """The listed answer that leaves the fewest candidates on average.

    His later `update` gives ties to a word that could be the answer.
    `reading="official"` gives him the colours that the post describes.
    """
    order = {word: rank for rank, word in enumerate(dict.fromkeys(words.answers + words.guesses))}
    reading = one_of("reading", reading, ["fontenot", "official"])
    return Chooser(lambda position: fontenot_rule(position, order, update), guess_from="answers", reading=reading)


# The standard field: a word that fits, and four ways to prefer the guess that splits the candidates best.


def random() -> Pool:
    """Any word that fits every pattern so far."""
    return Pool()


def expected_size(position: Position) -> str:
    """The fewest candidates left on average (Irving's Mastermind strategy)."""
    return perfect_guess(position) or position.best(-position.splits().expected_size)


def entropy(position: Position) -> str:
    """The most information in the pattern (Neuwirth's Mastermind strategy)."""
    return perfect_guess(position) or position.best(position.splits().entropy)


def minimax(position: Position) -> str:
    """The fewest candidates left in the worst case (Knuth's Mastermind strategy)."""
    return perfect_guess(position) or position.best(-position.splits().largest)


def most_parts(position: Position) -> str:
    """The most different patterns (Kooi's Mastermind strategy)."""
    return perfect_guess(position) or position.best(position.splits().parts)


def perfect_guess(position: Position, among: Sequence[str] = ()) -> str | None:
    """A short cut: the first candidate, or the first of these, that tells all the others apart. Nothing beats it."""
    count, among = len(position.candidates), among or position.candidates
    if count <= 2:
        return among[0]
    if count <= 20 and count in (parts := position.splits(among).parts.tolist()):
        return among[parts.index(count)]
    return None


# Hunt's open question: what if a strategy knew how common each word is? Notebook 06 weighs the parameters.


def commonness_of(words: WordLists) -> dict[str, float]:
    """How common each allowed word is, from 0 to 1: by the list's weights, or else by a model of word frequencies."""
    from .commonness import commonness

    return dict(zip(words.guesses, commonness(words).tolist(), strict=True))


def casual(words: WordLists) -> Pool:
    """Any allowed word that fits, the commoner the likelier. It is a model, and was not measured on people."""
    common = commonness_of(words)
    return Pool(lambda word: common[word], pick="weighted", guess_from="all", listed=False, weighted=True)


def common_words(words: WordLists, *, blend: float = 256.0, keep: Rule = smart_rule) -> Pool:
    """Big Brain, with a taste for common words. A word gets `blend` more points each time its commonness doubles."""
    points, common = big_brain_score(words), commonness_of(words)

    def score(word: str) -> float:
        return points(word) + round(blend * log2(common[word]), 6)

    return Pool(score, keep, reading="hunt", heed=last_green_only, weighted=True)


def weighted_entropy(words: WordLists, *, greed: float = 3.0, caution: float = 30.0) -> Chooser:
    """Entropy, where common words are likelier answers.

    A guess earns its bits, plus `greed` times its chance of winning now, less `caution` times the risk of losing.
    """
    from .engine.patterns.odds import Odds

    words.require_official("weighted-entropy")
    weights = np.array(list(commonness_of(words).values()))

    def choose(position: Position) -> str:
        odds = Odds(position, weights)
        sure = perfect_guess(position, [odds.likeliest])
        return sure or odds.best(lambda guess: guess.bits + greed * guess.win - caution * guess.risk)

    return Chooser(choose, listed=False, weighted=True)
