"""Whether a function does what the compiled formulas do, whatever its name, its comments or its wording.

One that compiles to the same steps as its counterpart in shipped.py is known at once. Any other is tried.
"""

import dis
import operator
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from string import ascii_lowercase
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from .. import feedback
from ..feedback import Feedback, History, Turn
from ..files.words.lists import Lists
from . import shipped, trials
from .coded import Coded
from .shapes import every_shape, shapes_of
from .stand_ins import patterns_by_shape

_LONGEST_TRIED_WHOLE = 5  # five letters have 115,975 shapes of a pair, and six have four million
_SHAPES_DRAWN = 100_000
_MADE_UP_WORDS = 5_000


def same_steps(function: Callable[..., Any], counterpart: Callable[..., Any]) -> bool:
    """Whether two functions differ at most in their names, comments, docstrings and layout."""
    return isinstance(function, FunctionType) and _steps(function.__code__) == _steps(counterpart.__code__)


@cache
def _steps(code: CodeType) -> list[object]:
    steps: list[object] = [code.co_varnames]
    for step in dis.get_instructions(code):
        argument = _steps(step.argval) if isinstance(step.argval, CodeType) else step.argval
        steps.append((step.opname, argument))
    return steps


def recognised(rule: Feedback, lists: Lists) -> Feedback | None:
    """The rule as word lists hold it, which is None if it acts as the official one. A faulty rule is refused."""
    # None is played by `feedback.official`, so once that is changed, None cannot stand for a copy of the old rule.
    if official_is_as_shipped(lists.length) and (rule is feedback.official or _acts_as_official(rule, lists)):
        return None
    trials.check_rule(rule, lists.guesses, lists.answers)
    return rule


def official_is_as_shipped(length: int) -> bool:
    """Whether `feedback.official` still gives the patterns that it was shipped with, to words of this length."""
    return same_steps(feedback.official, shipped.official) or _tried_official(_version(feedback.official), length)


def _version(function: object) -> object:
    """A key for what is known of a function. A notebook's autoreload gives the same function new code."""
    return function, getattr(function, "__code__", None)


@lru_cache(maxsize=8)
def _tried_official(_: object, length: int) -> bool:
    """An edit applies to every list, so it is tried on made-up words."""
    letters = np.random.default_rng(0).choice(list(ascii_lowercase), (_MADE_UP_WORDS, length))
    words = tuple(sorted({"".join(word) for word in letters.tolist()}))
    return _acts_as_official(feedback.official, Lists("made up", words, words))


def _acts_as_official(rule: Feedback, lists: Lists) -> bool:
    """Whether the rule gives the official pattern to a trial of these words, and to the shapes of their length."""
    if same_steps(rule, shipped.official):
        return True
    rule = trials.checked(rule)
    coded = Coded(lists)
    ids = trials.trial_ids(coded)
    return (
        _agrees(rule, trials.respelt(coded, *ids))
        and _agrees(rule, trials.words_of(coded, *ids))
        and _agrees_by_shape(rule, coded)
    )


def _agrees(rule: Feedback, pairs: trials.Pairs) -> bool:
    return all(trials.outcome(rule, *pair) == shipped.official(*pair) for pair in pairs)


def _agrees_by_shape(rule: Feedback, coded: Coded) -> bool:
    shapes = _shapes_to_try(coded.length)
    guesses, answers = np.hsplit(shapes, 2)
    expected = map(shipped.official, guesses.tolist(), answers.tolist())
    return all(map(operator.eq, patterns_by_shape(rule, shapes, coded.alphabet), expected))


def _shapes_to_try(length: int) -> np.ndarray:
    """Every shape of a pair, or for long words many that are drawn, with few letters as often as with many."""
    if length <= _LONGEST_TRIED_WHOLE:
        return every_shape(2 * length)
    random = np.random.default_rng(0)
    alphabet_sizes = random.integers(2, 3 * length, (_SHAPES_DRAWN, 1))
    return shapes_of(random.integers(alphabet_sizes, size=(_SHAPES_DRAWN, 2 * length)))


def hard_mode_edit(coded: Coded) -> str | None:
    """The function of feedback.py by which hard mode allows other words than the compiled code does, or None."""
    if same_steps(feedback.demands, shipped.demands) and same_steps(feedback.hard_mode_fault, shipped.hard_mode_fault):
        return None
    return _tried_hard_mode((_version(feedback.demands), _version(feedback.hard_mode_fault)), coded)


@lru_cache(maxsize=8)
def _tried_hard_mode(_: object, coded: Coded) -> str | None:
    def meets_demands(word: str, turn: Turn) -> bool:
        greens, copies = feedback.demands(turn)
        in_place = all(word[place] == letter for place, letter in greens.items())
        return in_place and all(word.count(letter) >= count for letter, count in copies.items())

    for word, history in _hard_mode_trials(coded):
        allowed = shipped.hard_mode_fault(word, history) is None
        if allowed != all(meets_demands(word, turn) for turn in history):
            return "demands"
        if allowed == bool(feedback.hard_mode_fault(word, history)):
            return "hard_mode_fault"
    return None


def _hard_mode_trials(coded: Coded) -> Iterator[tuple[str, History]]:
    """Games of one to six turns, each with words that hard mode allows, that it just refuses, and that are far off."""
    pairs = trials.words_of(coded, *trials.trial_ids(coded))
    guesses = [guess for guess, _ in pairs]
    for number, (guess, answer) in enumerate(pairs):
        played = guesses[number : number + 1 + number % 6]
        history = tuple(Turn(word, shipped.official(word, answer)) for word in played)
        place = number % coded.length
        nearly = answer[:place] + guess[place] + answer[place + 1 :]
        for word in (answer, nearly, guess):
            yield word, history
        close_turn = Turn(nearly[::-1], shipped.official(nearly[::-1], answer))  # it finds the repeated letters
        for word in (answer, nearly, guess):
            yield word, (close_turn,)
