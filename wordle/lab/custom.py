"""A function, a class or a saved tree, as a way to play. The names of its arguments say what it is given."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import takewhile
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from ..choices import scores_of
from ..errors import WordleError, name_of
from ..position import Position
from ..strategies import Choose, Pool
from ..trees.tree import Tree

ANY = "**"  # among a function's defaults: it takes any keyword
POOL_SETTING = object()  # the default of `keep` or `pick` where that is the pool's, and no parameter of the function

Method = Pool | Choose
Renew = Callable[[np.random.Generator], Method]

_GIVEN = ("position", "history", "candidates", "guesses", "word", "rng")
_SHAPES = """\
A strategy's arguments are given by name: position, history, candidates, guesses, word and rng, in any mix. For example:
  def play(position): return position.best(position.splits().entropy)
  def play(candidates, history): return candidates[0]
  def score(word): return len(set(word))"""

_Argument = inspect.Parameter
_NAMED = (_Argument.POSITIONAL_OR_KEYWORD, _Argument.KEYWORD_ONLY)


class Form(NamedTuple):
    """What a function is given. The first few things go by place, and the rest by name."""

    by_place: tuple[str, ...]
    by_name: tuple[str, ...]

    @property
    def takes(self) -> set[str]:
        return {*self.by_place, *self.by_name}

    @property
    def is_a_pool(self) -> bool:
        """Whether it scores a word by itself, so that one score lasts for a whole game."""
        return self.takes - {"rng"} == {"word"}


def form_of(source: Callable[..., Any]) -> Form:
    arguments = _call_arguments(source)
    given = [_given_as(argument, is_first=not place) for place, argument in enumerate(arguments)]
    if not any(given):
        names = ", ".join(argument.name for argument in arguments)
        raise WordleError(f"The strategy {name_of(source)}({names}) takes nothing that it can be given. {_SHAPES}")
    positional = [name for name, one in zip(given, arguments, strict=True) if one.kind is not one.KEYWORD_ONLY]
    by_place = tuple(map(str, takewhile(lambda name: name not in (None, "rng"), positional)))
    return Form(by_place, tuple(filter(None, given[len(by_place) :])))


def _given_as(argument: _Argument, is_first: bool) -> str | None:
    """What an argument is given, or None if it is one of the strategy's own parameters."""
    if argument.kind in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD):
        return None
    # If a later argument's default is a number, a word or a generator, don't replace it.
    is_generator = argument.name == "rng" and argument.default is not argument.empty and argument.default is not None
    if argument.name in _GIVEN and (is_first or not (is_generator or isinstance(argument.default, Number | str))):
        return argument.name
    annotation = getattr(argument.annotation, "__forward_arg__", argument.annotation)
    if is_first and annotation in (Position, "Position", "wordle.Position"):
        return "position"
    return "word" if is_first and annotation in (str, "str") else None


def method_of(source: Callable[..., Any], parameters: dict[str, Any]) -> tuple[Method, Renew | None]:
    """The method of a function or class, and for one that each game needs its own of, the way to make that."""
    name = name_of(source)
    form = form_of(source)
    defaults = defaults_of(source)
    settings = {key: value for key, value in parameters.items() if defaults.get(key) is POOL_SETTING}
    parameters = {key: value for key, value in parameters.items() if key not in settings}
    if missing := [key for key, default in defaults.items() if default is _Argument.empty and key not in parameters]:
        raise WordleError(
            f"The strategy {name} has no value for `{missing[0]}`. If that is a parameter, give it a default, or set "
            f"it: strategy({name}, {missing[0]}=...). {_SHAPES}"
        )
    if "keep" in settings and not form.is_a_pool:
        raise WordleError(f"keep is for a function of just a word, but {name} is asked about positions.")
    if "pick" in settings and "word" not in form.takes:
        raise WordleError(f"pick is for a function that scores words, but {name} is asked about positions.")
    pick = settings.get("pick", "best")

    def method(function: Callable[..., Any]) -> Callable[..., Any]:
        if form.is_a_pool:
            return function if form.by_place else lambda word: function(word=word)
        return partial(_top_scorers, name, function, form, pick) if "word" in form.takes else _asking(function, form)

    make = _maker(source, parameters, "rng" in form.takes)
    renew = None if make is None else lambda rng: method(make(rng))
    first = method(partial(source, **parameters) if parameters else source)  # which `renew` replaces, if there is one
    if form.is_a_pool:
        pool = Pool(settings.get("keep"), first, pick)
        return pool, pool_renewal(pool, renew)
    return first, renew


def _asking(function: Callable[..., Any], form: Form) -> Choose:
    if form.by_place == ("position",) and form.takes <= {"position", "rng"}:
        return function
    return partial(_called, function, form)


def _called(function: Callable[..., Any], form: Form, position: Position, word: str = "") -> Any:
    """What the function returns when it is given what it takes. It has its `rng` already."""

    def value(name: str) -> Any:
        return position if name == "position" else word if name == "word" else getattr(position, name)

    return function(*map(value, form.by_place), **{name: value(name) for name in form.by_name if name != "rng"})


def _top_scorers(name: str, function: Callable[..., Any], form: Form, pick: str, position: Position) -> Any:
    """For scores that change with the game: the best of the words that fit, or all of those with their weights."""
    words = position.allowed.fitting(*position.history) if position.options.guess_from == "all" else position.left
    scores = scores_of(name, partial(_called, function, form, position), words.words, position.history)
    if pick == "weighted":
        return dict(zip(words, scores.tolist(), strict=True))
    return words.where(scores == scores.max()).words


def pool_renewal(pool: Pool, make_score: Callable[[np.random.Generator], Any] | None = None) -> Renew | None:
    """The way to make each game's own pool, if its score or its filter is a class or takes `rng`."""
    make_filter = _maker(pool.keep, {}, _wants_rng(_call_arguments(pool.keep))) if pool.keep else None
    makers = {"score": make_score, "keep": make_filter}
    if not any(makers.values()):
        return None
    return lambda rng: replace(pool, **{field: make(rng) for field, make in makers.items() if make})


def _maker(
    source: Any, parameters: Mapping[str, Any], called_with_rng: bool
) -> Callable[[np.random.Generator], Any] | None:
    """For a class, or for code that takes `rng`: the function that makes it ready for one game."""
    if not isinstance(source, type):
        return (lambda rng: partial(source, **parameters, rng=rng)) if called_with_rng else None
    made_with_rng = _wants_rng(_arguments(source))

    def make(rng: np.random.Generator) -> Any:
        instance = source(**parameters, rng=rng) if made_with_rng else source(**parameters)
        return partial(instance, rng=rng) if called_with_rng else instance

    return make


def takes_rng(source: Any) -> bool:
    """Whether a function or class has an argument `rng`."""
    return callable(source) and _wants_rng([*_arguments(source), *_call_arguments(source)])


def _wants_rng(arguments: list[_Argument]) -> bool:
    return any(_given_as(argument, is_first=False) == "rng" for argument in arguments)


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
        raise WordleError(
            f"The class {source.__name__} needs a method `__call__`, such as __call__(self, history). "
            "docs/strategies.md has an adapter for a class with `guess` and `update`."
        )
    takes_self = inspect.isfunction(inspect.getattr_static(source, "__call__"))
    return _arguments(source.__call__)[1 if takes_self else 0 :]


def defaults_of(source: Callable[..., Any]) -> dict[str, Any]:
    """The parameters of a function, which are the arguments that it is not given, or of a class's `__init__`."""
    arguments = _arguments(source)
    if inspect.isclass(source):
        parameters = [one for one in arguments if not _wants_rng([one])]
    else:
        parameters = [one for place, one in enumerate(arguments) if not _given_as(one, is_first=not place)]
    own = {one.name: one.default for one in parameters if one.kind in _NAMED}
    if any(argument.kind is argument.VAR_KEYWORD for argument in arguments):
        return {"keep": POOL_SETTING, ANY: None} | own
    return {"keep": POOL_SETTING, "pick": POOL_SETTING} | own


def check_filter(keep: Any) -> None:
    with contextlib.suppress(TypeError):
        rng = {"rng": None} if _wants_rng(_call_arguments(keep)) else {}
        inspect.Signature(_call_arguments(keep)).bind("word", 0, "w", "G", **rng)
        return
    shown = name_of(keep) if callable(keep) else repr(keep)
    raise WordleError(f"keep must be a function of (word, place, letter, colour), which {shown} is not.")


def following(tree: Tree) -> Choose:
    def choose(position: Position) -> str:
        guess = tree.next_guess(position.history)
        if guess is None:
            raise WordleError("the tree has no branch for these colours. To carry on, make it a strategy's `book`")
        return guess

    return choose
