"""A strategy's parameters and source code as text."""

import ast
import contextlib
import hashlib
import inspect
import pickle
import sys
import textwrap
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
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


def file_of(code: Any) -> Path | None:
    """The module that a function, a class or an object comes from. A notebook's cells are in none."""
    module = getattr(code.func if isinstance(code, partial) else code, "__module__", None)
    file = None if module == "__main__" else getattr(sys.modules.get(module or ""), "__file__", None)
    return Path(file) if file else None


def _neighbours(thing: Any) -> list[Any]:
    """The functions of its own file that a function's text names."""
    if not inspect.isfunction(thing):
        return []
    try:
        nodes = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(thing))))
    except (OSError, SyntaxError):  # its text is gone, or it is a lambda in the middle of a statement
        return []
    names = sorted((node.lineno, node.col_offset, node.id) for node in nodes if isinstance(node, ast.Name))
    named = (thing.__globals__.get(name) for *_, name in names)
    return [one for one in named if inspect.isfunction(one) and one.__globals__ is thing.__globals__]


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
