"""What a strategy may answer when it is asked for a guess, and the error for anything else."""

import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from .errors import NeedsNumbaError, StrategyError, describe
from .feedback import History, hard_mode_fault
from .patterns.wordset import WordSet
from .position import Position, where
from .strategies import Choose

MAX_STALL = 100  # guesses in a row that rule nothing out


class IllegalGuessError(StrategyError):
    """A strategy returned something that cannot be played."""


class Choice(NamedTuple):
    """The words that a strategy might play, in alphabetical order. Without `weights` they are equally likely."""

    words: Sequence[str] | WordSet
    weights: Sequence[float] | None = None


def ask(name: str, choose: Choose, position: Position) -> Choice:
    """A strategy's answer, checked, and sorted so that the order in which it gave its words cannot matter."""
    if len(position.history) >= MAX_STALL:
        _check_progress(name, position)
    try:
        answer = choose(position)
        if type(answer) is str and not refusal(answer, position):  # the usual case, which needs no more work
            return Choice([answer])
        words = list(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]
        weights = list(answer.values()) if isinstance(answer, Mapping) else None
    except NeedsNumbaError:  # which is no fault of the strategy's
        raise
    except (Exception, SystemExit) as error:
        raise StrategyError(f"{name} failed {_at(position)}: {describe(error)}.") from error
    if answer is None or not words:
        raise IllegalGuessError(f"{name} returned no guess {_at(position)}.")
    if isinstance(answer, tuple) and answer is position.candidates:  # these are always legal, and in order
        return Choice(words)
    allowed = position.words.coded.index
    words = [position.words.clean(word) if isinstance(word, str) and word not in allowed else word for word in words]
    for word in words:
        if reason := refusal(word, position):
            chosen = "the position itself" if word is position else repr(word)
            raise IllegalGuessError(f"{name} chose {chosen} {_at(position)}, but {reason}.")
    if weights is None:
        return Choice(sorted(set(map(str, words))))
    order = sorted(range(len(words)), key=words.__getitem__)
    return weighted_choice(name, [str(words[at]) for at in order], [weights[at] for at in order], position.history)


def refusal(word: object, position: Position) -> str | None:
    """Why a word cannot be played in a position, or None if it can."""
    if not isinstance(word, str):
        return "that is no word. Return a word, such as position.candidates[0] or position.best(scores)"
    if word not in position.words.coded.index:
        return "it is not an allowed word"
    hard, guess_from = position.options
    if hard and (fault := hard_mode_fault(word, position.history)):
        return f"in hard mode {fault}"
    if guess_from != "all" and word not in position.allowed:
        return f"guesses must come from the {guess_from}"
    return None


def weighted_choice(name: str, words: Sequence[str], weights: Sequence[Any], history: History) -> Choice:
    """A choice among the words that weigh more than zero."""
    values = _numbers(name, words, weights, "weight", history)
    if not 0 < sum(values.tolist()) < math.inf or values.min() < 0:
        worst = int(values.argmin() if values.min() < 0 else values.argmax())
        raise StrategyError(
            f"{name} gave the word {words[worst]!r} the weight {values[worst]:g} {where(history)}. "
            "Weights must be finite, none may be negative, and one of the words left must weigh more than zero."
        )
    return Choice(list(compress(words, values > 0)), values[values > 0].tolist())


def scores_of(name: str, score: Callable[[str], float], words: Sequence[str], history: History = ()) -> np.ndarray:
    """A pool's score for each of the words, checked."""
    scores = []
    try:
        for word in words:
            scores.append(score(word))
    except (Exception, SystemExit) as error:
        fault = f"{name} failed on the word {word!r}: {describe(error)}"
        raise StrategyError(f"{fault}. Each word is scored at the start of the drawing.") from error
    return _numbers(name, words, scores, "score", history)


def _numbers(name: str, words: Sequence[str], values: Sequence[Any], kind: str, history: History) -> np.ndarray:
    real = numbers.Real | np.bool_
    if all(issubclass(type_, real) for type_ in set(map(type, values))):
        array = np.array(values, float)
        if not np.isnan(array).any():
            return array
    word, value = next(pair for pair in zip(words, values, strict=True) if not _is_number(pair[1]))
    raise StrategyError(f"{name} gave the word {word!r} the {kind} {value!r} {where(history)}, which is no number.")


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real | np.bool_) and not math.isnan(value)


def _check_progress(name: str, position: Position) -> None:
    """Stop a game that would never end."""
    stuck = position
    while stuck.parent and len(stuck.parent.left) == len(position.left):
        stuck = stuck.parent
    if len(position.history) - len(stuck.history) >= MAX_STALL:
        raise StrategyError(
            f"{name} makes no progress {_at(stuck)}: {MAX_STALL} guesses in a row ruled nothing out, the last "
            f"being {position.history[-1].guess!r}. It must play a candidate in the end."
        )


def _at(position: Position) -> str:
    return repr(position)[1:-1]
