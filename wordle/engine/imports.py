"""The user's modules that a function imports as it runs. A copy of the function must get copies of those too."""

import contextlib
import dis
import importlib.util
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ..files.user_code import is_users


class Import(NamedTuple):
    """An import statement, as `__import__` is told of it."""

    name: str
    fromlist: tuple[str, ...] | None
    level: int


class Importer:
    """The `__import__` of copied code. It gives the `copies` that it has, and imports anything else as usual."""

    def __init__(self, usual: Callable[..., ModuleType]) -> None:
        self.copies: dict[Import, ModuleType] = {}
        self._usual = usual

    def __call__(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        statement = Import(name, tuple(fromlist) if fromlist else None, level)
        return self.copies.get(statement) or self._usual(name, globals, locals, fromlist, level)


def imported_by(function: FunctionType) -> dict[Import, ModuleType]:
    """What each of the function's imports of a user's module gives."""
    its_import = function.__builtins__["__import__"]
    modules = {}
    for statement in _statements(function.__code__):
        name, fromlist, level = statement
        with contextlib.suppress(Exception):  # a failure matters only in a game that comes to it
            if _is_of_users_module(statement, function):
                modules[statement] = its_import(name, function.__globals__, None, fromlist, level)
    return modules


def _is_of_users_module(statement: Import, function: FunctionType) -> bool:
    """It is told without importing, since a library may be slow to load."""
    if statement.level:
        return is_users(function.__code__.co_filename)
    spec = importlib.util.find_spec(statement.name.partition(".")[0])
    return bool(spec and spec.has_location and is_users(spec.origin))


@lru_cache(maxsize=1024)
def _statements(code: CodeType) -> list[Import]:
    """The imports in some code, and in the functions that it defines."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    statements = []
    for number, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            level, fromlist = steps[number - 2 : number]
            statements.append(Import(step.argval, fromlist.argval, level.argval))
        elif isinstance(step.argval, CodeType):
            statements += _statements(step.argval)
    return statements
