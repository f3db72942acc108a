"""Try a feedback rule on pairs of real words. The pairs are the same on every run and on every machine."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from ..errors import WordleError, name_of
from ..feedback import Feedback, checked_pattern, is_letters_only, is_pattern
from .coded import code_points
from .codes import code_type, decode, encode
from .shapes import first_places

Pairs = tuple[np.ndarray, np.ndarray]  # the places of some guesses in a list, and of an answer for each

_FAR_PAIRS = 10_000  # at least
_NEAR_PAIRS = 1_000  # at most, of each kind


def codes_of(rule: Feedback, guesses: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Call the rule on each of some words and the answer beside it, and give its patterns as codes."""
    length = len(guesses[0])
    with suppress(Exception, SystemExit):
        patterns = list(map(rule, guesses.tolist(), answers.tolist()))
        known = {pattern: encode(pattern) for pattern in set(patterns) if is_pattern(pattern, length)}
        codes = np.fromiter(map(known.__getitem__, patterns), code_type(length), len(patterns))
        if np.array_equal(codes == encode("G" * length), guesses == answers):
            return codes
    # The slow way takes a pattern in any form, and says which pair is at fault.
    patterns = [checked_pattern(rule, guess, answer) for guess, answer in zip(guesses, answers, strict=True)]
    return np.fromiter(map(encode, patterns), code_type(length), len(patterns))


@lru_cache(maxsize=8)
def trial_pairs(words: tuple[str, ...]) -> Pairs:
    """Pairs in which every word is a guess and an answer, and near misses. Up to a hundred words get all their pairs.

    Saved results hold a checksum of a rule's patterns for these pairs, so to change them is to change that format.
    """
    places = np.arange(len(words))
    if len(words) ** 2 <= _FAR_PAIRS:
        return np.repeat(places, len(words)), np.tile(places, len(words))
    scrambled = np.argsort(places * 2654435761 % 2**32)
    pairs = [(scrambled, np.roll(scrambled, shift)) for shift in range(1, _FAR_PAIRS // len(words) + 2)]
    pairs += _near_misses(code_points(words))
    guesses, answers = zip(*pairs, strict=True)
    return np.concatenate(guesses, dtype=np.int32), np.concatenate(answers, dtype=np.int32)


def _near_misses(letters: np.ndarray) -> list[Pairs]:
    """Words that are anagrams, or that differ in one place, or in two that are side by side."""
    length = letters.shape[1]
    kinds = [np.sort(letters, axis=1)]
    for place in range(length):
        for differing in ([place], [place, (place + 1) % length]):
            kinds.append(np.delete(letters, differing, axis=1))
    found = []
    for shared in kinds:
        numbers = _row_numbers(shared)
        order = np.argsort(numbers, kind="stable")
        alike = np.flatnonzero(np.diff(numbers[order]) == 0)
        alike = alike[:: len(alike) // _NEAR_PAIRS + 1]
        swap = np.arange(len(alike)) % 2  # so that the guess is not always the earlier word
        found.append((order[alike + swap], order[alike + 1 - swap]))
    return found


def _row_numbers(rows: np.ndarray) -> np.ndarray:
    """A 64-bit hash of each row."""
    numbers = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        numbers = (numbers + column) * np.uint64(0x9E3779B97F4A7C15)
    return numbers


def trial_codes(rule: Feedback, words: tuple[str, ...], backwards: bool = False) -> np.ndarray:
    """The rule's code for each of the trial's pairs."""
    text = np.array(words, object)
    guesses, answers = trial_pairs(words)
    step = -1 if backwards else 1
    return codes_of(rule, text[guesses[::step]], text[answers[::step]])[::step]


def check_rule(rule: Feedback, guesses: tuple[str, ...], answers: tuple[str, ...]) -> None:
    """Refuse a rule that fails, gives a bad pattern, draws at random, or is not what it is declared to be."""
    if is_letters_only(rule):
        _check_letters_only(rule, guesses)
        return
    first = trial_codes(rule, answers)
    second = trial_codes(rule, answers, backwards=True)
    for at in np.flatnonzero(first != second)[:1]:
        raise WordleError(
            f"The feedback rule gave {_outcome(answers, first, at)}, and then {decode(second[at], len(answers[0]))}. "
            "A rule must depend on its two words alone. For colours that look random, draw them from "
            "random.Random(guess + answer)."
        )


def _check_letters_only(rule: Feedback, words: tuple[str, ...]) -> None:
    """Pairs in which the same letters are equal must have the same pattern."""
    letters = code_points(words)
    guesses, answers = (letters[places] for places in trial_pairs(words))
    kinds = _row_numbers(first_places(guesses, np.hstack([guesses, answers])))
    _, first, same = np.unique(kinds, return_index=True, return_inverse=True)
    codes = trial_codes(rule, words)
    for at in np.flatnonzero(codes != codes[first[same]])[:1]:
        raise WordleError(
            f"The feedback rule {name_of(rule)} is declared letters_only, but it gives {_outcome(words, codes, at)}, "
            f"and {_outcome(words, codes, first[same[at]])}. In both pairs the guess's letters match in the same "
            "places, so it asks more than that. Take off @letters_only, and it is called on every pair."
        )


def _outcome(words: Sequence[str], codes: np.ndarray, at: int) -> str:
    guesses, answers = trial_pairs(tuple(words))
    return f"{decode(codes[at], len(words[0]))} for {words[guesses[at]]!r} against {words[answers[at]]!r}"
