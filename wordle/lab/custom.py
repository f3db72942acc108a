"""A user's own function, class or saved tree, as a strategy."""

import contextlib
import inspect
import numbers
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from ..errors import StrategyError, WordleError, describe, name_of
from ..game import Player
from ..position import Position
from ..strategies import Chooser, Pool
from ..trees.tree import Tree
from ..wordlists import WordLists

ANY = "**"  # among a function's defaults: it takes any keyword
POOL_SETTING = object()  # the default of `keep` or `pick` where that is the pool's, and no parameter of the function

_Argument = inspect.Parameter
_NAMED = (_Argument.POSITIONAL_OR_KEYWORD, _Argument.KEYWORD_ONLY)


class PerGame:
    """A class, or a function that takes `rng`. Each game needs its own, which `make` gives."""

    def __init__(self, source: Callable[..., Any], parameters: Mapping[str, Any]) -> None:
        self.source, self.parameters, self.__name__ = source, parameters, name_of(source)
        self.is_class = inspect.isclass(source)
        self._made_with_rng = self.is_class and _wants_rng(_arguments(source))
        self._called_with_rng = _wants_rng(_call_arguments(source)[1:])
        self.takes_rng = self._made_with_rng or self._called_with_rng

    def make(self, rng: np.random.Generator | None) -> Callable[..., Any]:
        if not self.is_class:
            return partial(self.source, **self.parameters, rng=rng)
        instance = self.source(**self.parameters, rng=rng) if self._made_with_rng else self.source(**self.parameters)
        return partial(instance, rng=rng) if self._called_with_rng else instance

    def __call__(self, *arguments: Any) -> Any:
        return self.make(np.random.default_rng(0))(*arguments)


def bound(source: Callable[..., Any], /, **parameters: Any) -> Callable[..., Any]:
    """The user's code with its parameters filled in."""
    fresh = PerGame(source, parameters)
    if fresh.is_class or fresh.takes_rng:
        return fresh
    return partial(source, **parameters) if parameters else source


def per_game_code(method: Pool | Chooser) -> dict[str, PerGame]:
    return {field: part for field, part in vars(method).items() if isinstance(part, PerGame)}


def for_game(player: Player, fresh: dict[str, PerGame], rng: np.random.Generator | None) -> Player:
    """The player with a new instance of each `fresh` class, and with `rng` given to the code that takes it."""
    fields = dict(vars(player.method))
    try:
        for field, code in fresh.items():
            fields[field] = code.make(rng)
    except (Exception, SystemExit) as error:
        raise StrategyError(f"{player.name} failed at the start, while being made: {describe(error)}.") from error
    return Player(player.name, type(player.method)(**fields), player.start, player.opening)


def _arguments(function: Any) -> list[_Argument]:
    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):  # which would evaluate an annotation that is meant only for a type checker
        from annotationlib import Format

        options["annotation_format"] = Format.FORWARDREF
    try:
        return list(inspect.signature(function, **options).parameters.values())
    except ValueError:  # some built-in functions have none
        return [_Argument("argument", _Argument.VAR_POSITIONAL)]


def _call_arguments(source: Any) -> list[_Argument]:
    if not inspect.isclass(source):
        return _arguments(source)
    if not any("__call__" in vars(base) for base in source.__mro__):
        raise WordleError(f"The class {source.__name__} needs a method `__call__(self, position)`, or one on `word`.")
    takes_self = inspect.isfunction(inspect.getattr_static(source, "__call__"))
    return _arguments(source.__call__)[1 if takes_self else 0 :]


def _wants_rng(arguments: list[_Argument]) -> bool:
    """One whose default is a generator of the user's own keeps that."""
    return any(a.name == "rng" and a.kind in _NAMED and (a.default is a.empty or a.default is None) for a in arguments)


def first_argument(source: Callable[..., Any]) -> _Argument:
    arguments = _call_arguments(source)
    if not arguments or arguments[0].kind in (_Argument.KEYWORD_ONLY, _Argument.VAR_KEYWORD):
        raise WordleError(f"The strategy {name_of(source)} must take one argument: `word` or `position`.")
    return arguments[0]


def defaults_of(source: Callable[..., Any]) -> dict[str, Any]:
    """The parameters of a function after its first, or of a class's `__init__`."""
    arguments = _arguments(source)[0 if inspect.isclass(source) else 1 :]
    defaults: dict[str, Any] = {"keep": POOL_SETTING, "pick": POOL_SETTING}
    if any(argument.kind is argument.VAR_KEYWORD for argument in arguments):
        defaults = {"keep": POOL_SETTING, ANY: None}
    return defaults | {a.name: a.default for a in arguments if a.kind in _NAMED and not _wants_rng([a])}


def check_rule(rule: Any) -> None:
    with contextlib.suppress(TypeError):
        rng = {"rng": None} if _wants_rng(_call_arguments(rule)) else {}
        inspect.Signature(_call_arguments(rule)).bind("word", 0, "w", "G", **rng)
        return
    shown = name_of(rule) if callable(rule) else repr(rule)
    raise WordleError(f"keep must be a function of (word, place, letter, colour), which {shown} is not.")


def method_of(source: Callable[..., Any], parameters: dict[str, Any], words: WordLists) -> Pool | Chooser:
    name, defaults = name_of(source), defaults_of(source)
    settings = {key: parameters.pop(key) for key in list(parameters) if defaults.get(key) is POOL_SETTING}
    if missing := [key for key, default in defaults.items() if default is _Argument.empty and key not in parameters]:
        raise WordleError(
            f"The strategy {name} must take one argument: `word` or `position`. "
            f"Give `{missing[0]}` a default, or set it: strategy({name}, {missing[0]}=...)."
        )
    function = bound(source, **parameters)
    if _scores_words(function, first_argument(source), words.answers[0]):
        keep = bound(settings["keep"]) if "keep" in settings else None
        return Pool(function, keep, pick=settings.get("pick", "best"))
    if settings:
        raise WordleError(f"{min(settings)} is for a function that scores words, but {name} is asked about positions.")
    return Chooser(function)


def _scores_words(function: Callable[..., Any], argument: _Argument, word: str) -> bool:
    """Which form it has: told by its argument's type or name, or else by trying it on a word."""
    annotation = getattr(argument.annotation, "__forward_arg__", argument.annotation)
    if annotation in (Position, "Position", "wordle.Position") or argument.name == "position":
        return False
    if annotation in (str, "str") or argument.name == "word":
        return True
    try:
        return isinstance(function(word), numbers.Number | np.bool_)
    except AttributeError as error:
        return not (hasattr(Position, error.name or "") or error.name in ("words", "history"))
    except WordleError:  # a strategy that it passed the word to wanted a position
        return False
    except Exception:  # it will fail again on this word, and be reported then
        return True


def following(tree: Tree) -> Chooser:
    def choose(position: Position) -> str:
        guess = tree.next_guess(position.history)
        if guess is None:
            raise WordleError("the tree has no branch for these colours")
        return guess

    return Chooser(choose)
