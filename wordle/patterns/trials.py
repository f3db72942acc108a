"""Pairs of words on which to try a rule. They are the same on every run."""

import inspect
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from ..errors import WordleError
from ..feedback import Feedback, checked_pattern
from .coded import Coded

Pairs = Sequence[tuple[str, str]]

_ROUNDS = 3  # each word comes up at least so often as the guess, and as the answer
_LEAST_PAIRS = 10_000
_RESPELT_PAIRS = 5_000
_RESPELT_LETTERS = 5_000_000  # a huge alphabet gets fewer pairs
_CACHE: Any = type(cache(len))


def trial_ids(coded: Coded) -> tuple[np.ndarray, np.ndarray]:
    """The ids of some guesses, and of an answer for each. A list of up to a hundred words gets all its pairs."""
    ids = coded.all_ids
    if len(ids) ** 2 <= _LEAST_PAIRS:
        return np.repeat(ids, len(ids)), np.tile(ids, len(ids))
    rounds = max(_ROUNDS, _LEAST_PAIRS // len(ids))
    random = np.random.default_rng(0)
    often = np.tile(ids, rounds)
    return random.permutation(often), random.permutation(often)


def words_of(coded: Coded, guess_ids: np.ndarray, answer_ids: np.ndarray) -> Pairs:
    return list(zip(coded.text[guess_ids].tolist(), coded.text[answer_ids].tolist(), strict=True))


def respelt(coded: Coded, guess_ids: np.ndarray, answer_ids: np.ndarray) -> Pairs:
    """The first of these pairs, each with the alphabet shuffled anew, so that Q meets Z as often as E meets S."""
    random = np.random.default_rng(0)
    count = min(len(guess_ids), _RESPELT_PAIRS, _RESPELT_LETTERS // len(coded.alphabet))
    points = np.array([ord(letter) for letter in coded.alphabet], "<u4")
    alphabets = random.permuted(np.tile(points, (count, 1)), axis=1)

    def spelt(ids: np.ndarray) -> list[str]:
        letters = np.take_along_axis(alphabets, coded.letters[ids[:count]], axis=1)
        return list(letters.view(f"<U{coded.length}").ravel().tolist())

    return list(zip(spelt(guess_ids), spelt(answer_ids), strict=True))


def checked(rule: Feedback) -> Feedback:
    """The rule as the engine calls it: with its patterns checked, and without a `functools.cache` around it."""
    bare_rule = inspect.unwrap(rule, stop=lambda layer: not isinstance(layer, _CACHE))
    return partial(checked_pattern, bare_rule)


def outcome(rule: Feedback, guess: str, answer: str) -> str | None:
    """A checked rule's pattern, or None if it fails. A failure matters only in a game that meets it."""
    try:
        return rule(guess, answer)
    except WordleError:
        return None


def outcomes(rule: Feedback, pairs: Pairs) -> list[str | None]:
    return [outcome(rule, guess, answer) for guess, answer in pairs]


def check_repeatable(rule: Feedback, pairs: Pairs, patterns: Sequence[str | None]) -> None:
    """Refuse a rule that does not give these patterns again. It is asked in the other order, in case it counts."""
    again = reversed(outcomes(rule, pairs[::-1]))
    for (guess, answer), first, second in zip(pairs, patterns, again, strict=True):
        if first != second:
            raise WordleError(
                f"The feedback rule gave {first or 'an error'} and then {second or 'an error'} for {guess!r} and "
                f"{answer!r}. A rule must depend on its two words alone. For colours that look random, draw them "
                "from random.Random(guess + answer)."
            )


def check_rule(rule: Feedback, guesses: Sequence[str], answers: Sequence[str]) -> None:
    """Refuse a rule that fails, gives a bad pattern or draws at random, on a few pairs that any game could meet."""
    some_answers = answers[:: len(answers) // 20 + 1]
    some_guesses = [*guesses[:: len(guesses) // 20 + 1], *some_answers]
    pairs = [(guess, answer) for guess in some_guesses for answer in some_answers]
    rule = partial(checked_pattern, rule)
    check_repeatable(rule, pairs, [rule(guess, answer) for guess, answer in pairs])
