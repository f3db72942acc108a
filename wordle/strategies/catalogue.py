"""Find a strategy by name, function, file or tree, and check its settings."""

import inspect
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..engine.opening import Opener, opening_words
from ..errors import WordleError, one_of, true_or_false, unknown
from ..position import GUESS_FROM
from ..results.trees.reading import load_tree
from ..results.trees.tree import Tree
from ..solver import strategies as optimal
from . import custom, fontenot, frequency, greedy, hunt
from .base import Chooser, Scorer, Strategy

StrategyLike = Strategy | str | os.PathLike[str] | Callable[..., Any] | Tree

_BUILT_IN: dict[str, Callable[..., Scorer | Chooser]] = {
    "dumb": hunt.dumb,
    "smart": hunt.smart,
    "big-brain": hunt.big_brain,
    "fontenot": fontenot.fontenot,
    "random": greedy.random,
    "expected-size": greedy.expected_size,
    "entropy": greedy.entropy,
    "minimax": greedy.minimax,
    "most-parts": greedy.most_parts,
    "common-words": frequency.common_words,
    "weighted-entropy": frequency.weighted_entropy,
    "optimal": optimal.optimal,
}
STRATEGIES = tuple(_BUILT_IN)


def is_hunts(chosen: Strategy) -> bool:
    return chosen._build in (hunt.dumb, hunt.smart, hunt.big_brain)


def is_optimal(chosen: Strategy) -> bool:
    return chosen._build is optimal.optimal


def strategy(source: StrategyLike, /, **settings: Any) -> Strategy:
    """A strategy from a name, a function, `file.py:function`, a tree or a tree's file.

    Every strategy takes `opener`, `hard` and `guess_from`, and some have parameters of their own.
    Text may carry them too: `"entropy:opener=salet+courd,hard=true"`. A setting of None is ignored.
    """
    if isinstance(source, str | os.PathLike):
        chosen, written = _parse(os.fspath(source))
    elif isinstance(source, Strategy):
        chosen, written = source, {}
    elif isinstance(source, Tree):
        chosen, written = custom.from_tree(source), {}
    elif callable(source):
        chosen, written = custom.from_function(source), {}
    else:
        raise WordleError(f"A strategy is a name, a function or a tree, not {source!r}.")
    for name, value in (written | {k: v for k, v in settings.items() if v is not None}).items():
        chosen = _with(chosen, name, value)
    return chosen


def with_options(source: StrategyLike, opener: Opener, hard: bool | None, guess_from: str | None) -> Strategy:
    """Add a call's options to a strategy. They may not contradict its own."""
    own = strategy(source)
    merged = strategy(own, opener=opener, hard=hard, guess_from=guess_from)
    for name in ("opener", "hard", "guess_from"):
        if getattr(own, name) and getattr(own, name) != getattr(merged, name):
            raise WordleError(f"{own} has its own {name}, and another was given. Keep one of them.")
    return merged


def _parse(text: str) -> tuple[Strategy, dict[str, Any]]:
    if in_file := re.fullmatch(r"(.+\.py)(?::(\w*))?(?::(.*))?", text):
        if not in_file[2]:
            raise WordleError(f"Name the function too, as {in_file[1]}:my_strategy.")
        return custom.from_file(Path(in_file[1]).expanduser(), in_file[2]), _settings(in_file[3] or "")
    name, _, settings = text.partition(":")
    name = name.strip().lower().replace("_", "-")
    if name in _BUILT_IN:
        return Strategy(name, _BUILT_IN[name]), _settings(settings)
    if os.path.isfile(text) or Path(text).suffix in (".json", ".tree", ".txt"):  # noqa: PTH113 (never raises)
        return custom.from_tree(load_tree(text)), {}
    raise unknown("strategy", name, STRATEGIES)


def _settings(text: str) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for item in filter(None, text.split(",")):
        name, equals, value = (part.strip() for part in item.partition("="))
        if not equals:
            raise WordleError(f"Write a setting as name=value, not {item!r}. Join opening words with +.")
        name = name.replace("-", "_")
        if name != "opener" and value.lower() in ("true", "false"):
            settings[name] = value.lower() == "true"
        elif re.fullmatch(r"-?\d+(\.\d+)?", value):
            settings[name] = float(value) if "." in value else int(value)
        else:
            settings[name] = value
    return settings


def _with(chosen: Strategy, name: str, value: Any) -> Strategy:
    if name == "opener":
        return replace(chosen, opener=opening_words(value))
    if name == "hard":
        return replace(chosen, hard=true_or_false(name, value))
    if name == "guess_from":
        return replace(chosen, guess_from=one_of(name, value, GUESS_FROM))
    arguments = inspect.signature(chosen._build).parameters.values()
    defaults = {argument.name: argument.default for argument in arguments if argument.kind is argument.KEYWORD_ONLY}
    if name not in defaults:
        raise unknown(f"parameter of {chosen.name}:", name, [*defaults, "opener", "hard", "guess_from"])
    if isinstance(defaults[name], bool):
        value = true_or_false(name, value)
    if isinstance(defaults[name], float) and not (isinstance(value, int | float) and 0 <= value < 1e9):
        raise WordleError(f"{name} must be a number, zero or more, not {value!r}.")
    return replace(chosen, parameters={**chosen.parameters, name: value})
