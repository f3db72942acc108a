"""A function, a class or a saved tree, as a way to play."""

import contextlib
import inspect
import numbers
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..engine.original import Original
from ..errors import WordleError, name_of
from ..position import Position
from ..strategies import Choose, Pool
from ..trees.tree import Tree
from ..wordlists import WordLists

ANY = "**"  # among a function's defaults: it takes any keyword
POOL_SETTING = object()  # the default of `keep` or `pick` where that is the pool's, and no parameter of the function

Method = Pool | Choose
Renew = Callable[[np.random.Generator], Method]

_Argument = inspect.Parameter
_NAMED = (_Argument.POSITIONAL_OR_KEYWORD, _Argument.KEYWORD_ONLY)


def method_of(source: Callable[..., Any], parameters: dict[str, Any], words: WordLists) -> tuple[Method, Renew | None]:
    """The method of a function or class, and for one that each game needs its own of, the way to make that."""
    name = name_of(source)
    defaults = defaults_of(source)
    settings = {key: value for key, value in parameters.items() if defaults.get(key) is POOL_SETTING}
    parameters = {key: value for key, value in parameters.items() if key not in settings}
    if missing := [key for key, default in defaults.items() if default is _Argument.empty and key not in parameters]:
        raise WordleError(
            f"The strategy {name} must take one argument: `word` or `position`. "
            f"Give `{missing[0]}` a default, or set it: strategy({name}, {missing[0]}=...)."
        )
    make = _maker(source, parameters)
    function = partial(source, **parameters) if parameters else source
    if make:
        function = partial(_call_new, make)
    if _scores_words(function, first_argument(source), words.answers[0]):
        pool = Pool(settings.get("keep"), function, settings.get("pick", "best"))
        return pool, pool_renewal(pool, make)
    if settings:
        raise WordleError(f"{min(settings)} is for a function that scores words, but {name} is asked about positions.")
    return function, make


def pool_renewal(pool: Pool, make_score: Callable[[np.random.Generator], Any] | None = None) -> Renew | None:
    """The way to make each game's own pool, if its score or its rule is a class or takes `rng`."""
    makers = {"score": make_score, "keep": _maker(pool.keep, {}) if pool.keep else None}
    if not any(makers.values()):
        return None
    return lambda rng: replace(pool, **{field: make(rng) for field, make in makers.items() if make})


def _maker(source: Any, parameters: Mapping[str, Any]) -> Callable[[np.random.Generator], Any] | None:
    """For a class, or for code that takes `rng`: the function that makes it ready for one game."""
    called_with_rng = _wants_rng(_call_arguments(source)[1:])
    if not isinstance(source, type):
        return (lambda rng: partial(source, **parameters, rng=rng)) if called_with_rng else None
    made_with_rng = _wants_rng(_arguments(source))

    def make(rng: np.random.Generator) -> Any:
        instance = source(**parameters, rng=rng) if made_with_rng else source(**parameters)
        return partial(instance, rng=rng) if called_with_rng else instance

    return make


def _call_new(make: Callable[[np.random.Generator], Any], argument: Any) -> Any:
    return make(np.random.default_rng(0))(argument)


def takes_rng(source: Any) -> bool:
    """Whether a function or class has an argument `rng`."""
    return callable(source) and (_wants_rng(_arguments(source)) or _wants_rng(_call_arguments(source)[1:]))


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
    for argument in arguments:
        if argument.name == "rng" and argument.kind in _NAMED:
            return argument.default is argument.empty or argument.default is None
    return False


def first_argument(source: Callable[..., Any]) -> _Argument:
    arguments = _call_arguments(source)
    if not arguments or arguments[0].kind in (_Argument.KEYWORD_ONLY, _Argument.VAR_KEYWORD):
        raise WordleError(f"The strategy {name_of(source)} must take one argument: `word` or `position`.")
    return arguments[0]


def defaults_of(source: Callable[..., Any]) -> dict[str, Any]:
    """The parameters of a function after its first, or of a class's `__init__`."""
    arguments = _arguments(source)[0 if inspect.isclass(source) else 1 :]
    own = {one.name: one.default for one in arguments if one.kind in _NAMED and not _wants_rng([one])}
    if any(argument.kind is argument.VAR_KEYWORD for argument in arguments):
        return {"keep": POOL_SETTING, ANY: None} | own
    return {"keep": POOL_SETTING, "pick": POOL_SETTING} | own


def check_rule(rule: Any) -> None:
    with contextlib.suppress(TypeError):
        rng = {"rng": None} if _wants_rng(_call_arguments(rule)) else {}
        inspect.Signature(_call_arguments(rule)).bind("word", 0, "w", "G", **rng)
        return
    shown = name_of(rule) if callable(rule) else repr(rule)
    raise WordleError(f"keep must be a function of (word, place, letter, colour), which {shown} is not.")


def _scores_words(function: Callable[..., Any], argument: _Argument, word: str) -> bool:
    """Which form it has: told by its argument's type or name, or else by trying a copy of it on a word."""
    annotation = getattr(argument.annotation, "__forward_arg__", argument.annotation)
    if annotation in (Position, "Position", "wordle.Position") or argument.name == "position":
        return False
    if annotation in (str, "str") or argument.name == "word":
        return True
    copy = Original(function).copy()
    try:
        return isinstance(copy(word), numbers.Number | np.bool_)
    except AttributeError as error:
        return not (hasattr(Position, error.name or "") or error.name in ("words", "history"))
    except WordleError:  # a strategy that it passed the word to wanted a position
        return False
    except Exception:  # it will fail again on this word, and be reported then
        return True


def following(tree: Tree) -> Choose:
    def choose(position: Position) -> str:
        guess = tree.next_guess(position.history)
        if guess is None:
            raise WordleError("the tree has no branch for these colours. To carry on, make it a strategy's `book`")
        return guess

    return choose
