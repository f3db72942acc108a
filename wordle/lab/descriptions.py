"""A strategy's parameters and source code as text."""

import contextlib
import dis
import hashlib
import inspect
import pickle
import textwrap
import types
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from ..errors import name_of


def is_plain(value: Any) -> bool:
    return isinstance(value, str | int | float)


def recorded(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Parameters as plain data, for a label or a file."""
    return {name: value if is_plain(value) else _label(value) for name, value in parameters.items()}


def _label(value: Any) -> str:
    """A value that is too long to show gets a checksum, so that labels stay apart."""
    text = name_of(value) if callable(value) and not hasattr(value, "recipe") else repr(value)
    if len(text) <= 60 and "\n" not in text and " at 0x" not in text:
        return text
    with contextlib.suppress(Exception):
        return f"{type(value).__name__}-{hashlib.sha256(pickle.dumps(value)).hexdigest()[:8]}"
    return type(value).__name__


def _neighbours(thing: Any) -> list[Any]:
    """The functions of its own file that a function names."""
    if not inspect.isfunction(thing):
        return []
    named = map(thing.__globals__.get, _globals_named(thing.__code__))
    return [one for one in named if inspect.isfunction(one) and one.__globals__ is thing.__globals__]


def _globals_named(code: types.CodeType) -> Iterator[str]:
    """The global variables that some code names, with those of the functions inside it."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname.endswith(("_GLOBAL", "_NAME")))
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from _globals_named(inner)


def source_of(things: Iterable[Any]) -> str:
    """The text of some functions or classes, each after that of the functions beside it that it names."""
    texts: dict[Any, str] = {}

    def add(thing: Any) -> None:
        thing = inspect.unwrap(thing.func if isinstance(thing, partial) else getattr(thing, "__func__", thing))
        thing = thing if inspect.isroutine(thing) or inspect.isclass(thing) else type(thing)
        if thing in texts:
            return
        texts[thing] = ""
        for neighbour in _neighbours(thing):
            add(neighbour)
        del texts[thing]
        try:
            texts[thing] = textwrap.dedent(inspect.getsource(thing)).strip()
        except (OSError, TypeError):  # a class from a file or a cell, whose methods may still be found
            methods = filter(inspect.isfunction, vars(thing).values()) if inspect.isclass(thing) else ()
            texts[thing] = f"# The full text of {name_of(thing)} is not available."
            for method in methods:
                add(method)

    for thing in things:
        if callable(thing) and thing is not inspect.Parameter.empty:
            add(thing)
    return "\n\n\n".join(texts.values()) + "\n"
