"""A strategy's parameters and source code as text."""

import contextlib
import hashlib
import inspect
import pickle
import textwrap
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from ..engine.games.evidence import globals_named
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


def source_of(things: Iterable[Any]) -> str:
    """The text of some functions or classes, each after that of the functions beside it that it names."""
    texts: dict[Any, str] = {}

    def add(thing: Any) -> None:
        thing = inspect.unwrap(thing.func if isinstance(thing, partial) else getattr(thing, "__func__", thing))
        thing = thing if inspect.isroutine(thing) or inspect.isclass(thing) else type(thing)
        if thing in texts:
            return
        texts[thing] = ""
        for named in map(thing.__globals__.get, globals_named(thing.__code__)) if inspect.isfunction(thing) else ():
            if inspect.isfunction(named) and named.__globals__ is thing.__globals__:
                add(named)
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
