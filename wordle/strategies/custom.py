"""A user's own function, or a saved tree, as a strategy."""

import inspect
import numbers
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import StrategyError, WordleError, unknown
from ..position import Position
from ..results.trees.tree import Tree
from ..words.lists import WordLists
from .base import Chooser, Scorer, Strategy


def from_function(function: Callable[..., Any]) -> Strategy:
    name = getattr(function, "__name__", None) or getattr(function, "func", type(function)).__name__
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions have none
        signature = inspect.signature(lambda argument: None)
    try:
        signature.bind(None)
    except TypeError:
        raise WordleError(f"The strategy {name} must take one argument: `word` or `position`.") from None
    argument = next(iter(signature.parameters.values()))

    def build(words: WordLists, options: Strategy) -> Scorer | Chooser:
        return Scorer(function) if _scores(function, argument, words.answers[0]) else Chooser(function)

    return Strategy(name, build)


def _scores(function: Callable[..., Any], argument: inspect.Parameter, word: str) -> bool:
    """Which form it is: told by its argument's type or name, or else by trying it on a word."""
    if argument.annotation in (Position, "Position", "wordle.Position") or argument.name == "position":
        return False
    if argument.annotation in (str, "str") or argument.name == "word":
        return True
    try:
        return isinstance(function(word), numbers.Number)
    except AttributeError as error:
        return not hasattr(Position, error.name or "") and error.name not in ("history", "words")
    except Exception:  # it will fail again on this word, and be reported then
        return True


def from_file(path: Path, name: str) -> Strategy:
    if not path.is_file():
        raise WordleError(f"Cannot read {path}: there is no such file.")
    if str(path.parent.resolve()) not in sys.path:  # it may import its neighbours, as a script can
        sys.path.append(str(path.parent.resolve()))
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        raise StrategyError(f"{path} could not be loaded: {type(error).__name__}: {error}") from error
    functions = {key: value for key, value in names.items() if callable(value) or isinstance(value, Strategy)}
    if name not in functions:
        raise unknown(f"function in {path}:", name, functions)
    found = functions[name]
    return found if isinstance(found, Strategy) else from_function(found)


def from_tree(tree: Tree) -> Strategy:
    def choose(position: Position) -> str:
        guess = tree.next_guess(position.history)
        if guess is None:
            raise WordleError("the tree has no branch for these colours")
        return guess

    return Strategy(tree.name, lambda words, options: Chooser(choose))
