"""Whether feedback.py still does what the compiled formulas do. That is told by trying it, so a comment is no edit."""

from functools import lru_cache

import numpy as np

from .. import feedback
from .coded import code_points
from .trials import trial_codes, trial_pairs


def follows_formula(words: tuple[str, ...], reading: str = "official") -> bool:
    """Whether `feedback.official`, as this reading sees it, gives the formula's pattern in a trial of these words."""
    return _follows_formula(words, reading, version_of(feedback.official), version_of(feedback.reread))


def naive_follows_formula(words: tuple[str, ...]) -> bool:
    """Whether `feedback.naive` gives what Hunt sees in the official pattern."""
    return _agrees(feedback.naive, words, "hunt")


def version_of(function: object) -> object:
    """A key for what is known of a function. A notebook's autoreload gives the same function new code."""
    return function, getattr(function, "__code__", None)


@lru_cache(maxsize=16)
def _follows_formula(words: tuple[str, ...], reading: str, *_versions: object) -> bool:
    def as_read(guess: str, answer: str) -> str:
        return feedback.reread(guess, feedback.official(guess, answer), reading)

    return _agrees(feedback.official if reading == "official" else as_read, words, reading)


def _agrees(rule: feedback.Feedback, words: tuple[str, ...], reading: str) -> bool:
    letters = np.ascontiguousarray(code_points(words).T)
    guesses, answers = (letters.take(places, axis=1) for places in trial_pairs(words))
    return np.array_equal(trial_codes(rule, words), _formula(guesses, answers, reading))


def _formula(guesses: np.ndarray, answers: np.ndarray, reading: str) -> np.ndarray:
    """The code of each guess against its answer. Both have a row for each place."""
    missed = guesses != answers
    codes = np.zeros(guesses.shape[1], np.int64)
    for place, letter in enumerate(guesses):
        copies = answers == letter
        spare = (copies if reading == "hunt" else copies & missed).sum(axis=0, dtype=np.uint8)
        used = ((guesses == letter) & missed)[:place].sum(axis=0, dtype=np.uint8) if reading == "official" else 0
        codes = 3 * codes + np.where(missed[place], spare > used, 2)
    return codes
