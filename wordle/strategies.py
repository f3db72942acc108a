"""The built-in strategies. This text is their definition: edit it, and the games change.

A strategy draws its guesses from a shrinking `Pool` of words, or is a function from a `Position` to a guess.
Its keyword arguments are its parameters, and `lab/catalogue.py` gives it its name.
The two that rest on the solver, `optimal` and `never-lose`, are in `lab/searching.py`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log2

from .commonness import commonness
from .errors import note, one_of
from .feedback import History, Turn, letters_only, reread
from .files.bundled import dictionary
from .patterns.counting import PlaceTable, place_counts
from .patterns.odds import Odds
from .patterns.wordset import WordSet
from .position import TIE, Position
from .wordlists import WordLists

Tile = tuple[int, str, str]  # its place, its letter and its colour
Filter = Callable[[str, int, str, str], bool]  # whether a word stays after one tile: (word, place, letter, colour)
Choose = Callable[[Position], str | Iterable[str] | Mapping[str, float]]  # a guess, equally good ones, or weights


@dataclass(frozen=True)
class Pool:
    """Draw a guess from the words with the top `score`, `keep` the words that pass every tile, and go again."""

    keep: Filter | None = None  # with no filter, the words that fit the pattern stay
    score: Callable[[str], float] = lambda word: 0
    pick: str = "best"  # or "weighted": draw any word of the pool, with a chance in proportion to its score

    def tiles(self, turn: Turn) -> list[Tile]:
        """The tiles that the filter is shown."""
        return [(place, letter, turn.colours[place]) for place, letter in enumerate(turn.guess)]

    def drops_guess(self, found_a_letter: bool) -> bool:
        """Whether a wrong guess leaves the pool."""
        return True


# Liam Hunt's three, from "Writing an algorithm to solve Wordle". With `prose`, each plays as the post describes it.
# Without, it has the quirks of his program, which the two last of these pools hold.


class HuntsPool(Pool):
    """Hunt makes a letter yellow whenever the answer has it, so for him grey means absent."""

    def tiles(self, turn: Turn) -> list[Tile]:
        return super().tiles(Turn(turn.guess, reread(turn.guess, turn.colours, "hunt")))


class DumbProgram(HuntsPool):
    """Until it has found a letter, the program drops nothing, so it may repeat a guess."""

    def drops_guess(self, found_a_letter: bool) -> bool:
        return found_a_letter


class SmartProgram(HuntsPool):
    """The program remembers one green for each letter, which is the last in the row."""

    def tiles(self, turn: Turn) -> list[Tile]:
        tiles = super().tiles(turn)
        last_green = {letter: place for place, letter, colour in tiles if colour == "G"}
        return [
            (place, letter, colour) for place, letter, colour in tiles if colour != "G" or place == last_green[letter]
        ]


@letters_only
def dumb_rule(word: str, place: int, letter: str, colour: str) -> bool:
    """A word stays unless it lacks a letter that has been found."""
    return colour == "B" or letter in word


def dumb(*, prose: bool = False, keep: Filter = dumb_rule) -> Pool:
    """Any word with every letter found so far."""
    return HuntsPool(keep) if prose else DumbProgram(keep)


@letters_only
def smart_rule(word: str, place: int, letter: str, colour: str) -> bool:
    """A word stays if it agrees with the tile."""
    if colour == "G":
        return word[place] == letter
    if colour == "Y":
        return letter in word and word[place] != letter
    return letter not in word


def smart(*, prose: bool = False, keep: Filter = smart_rule) -> Pool:
    """Any word that fits the colours, as Hunt reads them."""
    return HuntsPool(keep) if prose else SmartProgram(keep)


ENGLISH_ORDER = "eariotnslcudpmhgbfywkvxzjq"  # Hunt's order of the letters, commonest first


def letter_order(words: Sequence[str]) -> str:
    """The letters of these words, commonest first."""
    return "".join(letter for letter, _ in Counter("".join(sorted(words))).most_common())


@lru_cache(maxsize=8)
def place_points(words: WordLists | None) -> PlaceTable:
    """A letter found in k different places earns k in its commonest and 1 in its rarest. None is the dictionary."""
    points = {}
    for letter, counts in place_counts(words.guesses if words else dictionary()).items():
        commonest_first = sorted(counts, key=lambda place: -counts[place])
        points[letter] = {place: len(counts) - rank for rank, place in enumerate(commonest_first)}
    return points


def point_tables(words: WordLists, places: str) -> tuple[dict[str, int], PlaceTable]:
    """Points by letter, and by letter and place. Outside English, both are ranked from the list itself."""
    order = ENGLISH_ORDER
    is_english = set(words.alphabet) <= set(order) and (words.language or "en").lower().startswith("en")
    if not is_english:
        note(f"{words.name} is not English, so letter and place points are ranked from its own words.")
        order = letter_order(words.guesses)
    by_letter = {letter: len(order) - rank for rank, letter in enumerate(order)}
    return by_letter, place_points(None if is_english and places == "dictionary" else words)


def big_brain_score(words: WordLists, places: str = "dictionary") -> Callable[[str], int]:
    """Points for each different letter, by how common it is, and for each letter's standing in its usual places."""
    by_letter, by_place = point_tables(words, one_of("places", places, ["dictionary", "list"]))

    def score(word: str) -> int:
        for_letters = sum(by_letter[letter] for letter in set(word))
        for_places = sum(by_place[letter].get(place, 0) for place, letter in enumerate(word))
        return for_letters + for_places

    return score


def big_brain(words: WordLists, *, prose: bool = False, places: str = "", keep: Filter = smart_rule) -> Pool:
    """Smart, but it picks common letters in their usual places.

    The program ranks a letter's `places` over words of every length.
    """
    score = big_brain_score(words, places or ("list" if prose else "dictionary"))
    return HuntsPool(keep, score) if prose else SmartProgram(keep, score)


# Adam Fontenot's, from "How I defeated Wordle with Python", as his program ran it.


def fontenot_rule(candidates: WordSet, guesses: WordSet, order: dict[str, int], update: bool) -> str:
    """The guess that leaves the fewest candidates on average. `order` is each word's place in his list."""
    if len(candidates) == 1:
        return candidates[0]
    if update and len(candidates) == 2:  # either tells them apart, so skip the sums
        return max(candidates, key=lambda word: order[word])
    sizes = candidates.splits(guesses).expected_size
    best = guesses.where(sizes <= sizes.min() + TIE)
    if update and (possible := candidates & best):  # his update prefers a word that may win
        return max(possible, key=lambda word: order[word])
    return min(best, key=lambda word: order[word])


def fontenot(words: WordLists, *, update: bool = True, reading: str = "fontenot") -> Choose:
    """The listed answer that leaves the fewest candidates on average.

    His later `update` gives ties to a word that could be the answer.
    `reading="official"` gives him the colours that the post describes.
    """
    order = {word: rank for rank, word in enumerate(dict.fromkeys(words.answers + words.guesses))}
    answers = words.answer_set.reread(one_of("reading", reading, ["fontenot", "official"]))

    @lru_cache(maxsize=1024)
    def fitting(history: History) -> WordSet:
        """After a guess that repeats a letter, his reading may keep more candidates than the position has."""
        return fitting(history[:-1]).fitting(history[-1]) if history else answers

    def choose(position: Position) -> str:
        candidates = position.left.reread(reading)
        if any(len(set(guess)) < len(guess) for guess, _ in position.history):
            candidates = (fitting(position.history) & position.allowed) or candidates
        return fontenot_rule(candidates, position.allowed, order, update)

    return choose


# The standard field: a word that fits, and four ways to prefer the guess that splits the candidates best.


def random() -> Pool:
    """Any word that fits every pattern so far."""
    return Pool()


def candidates_only(choose: Choose) -> Choose:
    """Declare that a strategy does not read the history, so that a sweep of openers may remember its endings."""
    vars(choose)["candidates_only"] = True
    return choose


@candidates_only
def expected_size(position: Position) -> str:
    """The fewest candidates left on average (Irving's Mastermind strategy)."""
    return perfect_guess(position) or position.best(-position.splits().expected_size)


@candidates_only
def entropy(position: Position) -> str:
    """The most information in the pattern (Neuwirth's Mastermind strategy)."""
    return perfect_guess(position) or position.best(position.splits().entropy)


@candidates_only
def minimax(position: Position) -> str:
    """The fewest candidates left in the worst case (Knuth's Mastermind strategy)."""
    return perfect_guess(position) or position.best(-position.splits().largest)


@candidates_only
def most_parts(position: Position) -> str:
    """The most different patterns (Kooi's Mastermind strategy)."""
    return perfect_guess(position) or position.best(position.splits().parts)


def perfect_guess(position: Position, among: Sequence[str] = ()) -> str | None:
    """A short cut: the first candidate, or the first of these, that tells all the others apart. Nothing beats it."""
    count = len(position.candidates)
    among = among or position.candidates
    if count <= 2:
        return among[0]
    if count > 20:
        return None
    parts = position.splits(among).parts.tolist()
    return among[parts.index(count)] if count in parts else None


# Hunt's open question: what if a strategy knew how common each word is? Notebook 06 weighs the parameters.


def commonness_of(words: WordLists) -> dict[str, float]:
    """How common each allowed word is, from 0 to 1: by the list's weights, or else by a model of word frequencies."""
    return dict(zip(words.guesses, commonness(words).tolist(), strict=True))


def casual(words: WordLists) -> Pool:
    """Any allowed word that fits, the commoner the likelier.

    It is a model of a person, and was not tuned on anybody's games. Notebook 12 sets it beside players' shared scores.
    """
    common = commonness_of(words)
    return Pool(score=lambda word: common[word], pick="weighted")


def common_words(words: WordLists, *, blend: float = 256.0, keep: Filter = smart_rule) -> Pool:
    """Big Brain, with a taste for common words. A word gets `blend` more points each time its commonness doubles."""
    points = big_brain_score(words)
    common = commonness_of(words)

    def score(word: str) -> float:
        return points(word) + round(blend * log2(common[word]), 6)

    return SmartProgram(keep, score)


def weighted_entropy(words: WordLists, *, greed: float = 3.0, caution: float = 30.0) -> Choose:
    """Entropy, where common words are likelier answers.

    A guess earns its bits, plus `greed` times its chance of winning now, less `caution` times the risk of losing.
    """
    words.require_official("weighted-entropy")
    weights = commonness(words)

    def choose(position: Position) -> str:
        odds = Odds(position.left, position.allowed, len(position.history), weights)
        sure = perfect_guess(position, [odds.likeliest])
        return sure or odds.best(lambda guess: guess.bits + greed * guess.win - caution * guess.risk)

    return choose
