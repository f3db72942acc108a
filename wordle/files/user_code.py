"""Load a user's function from a Python file."""

import builtins
import importlib
import runpy
import sys
import sysconfig
import types
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import StrategyError, WordleError, unknown
from .folders import expanded

_PACKAGE = Path(__file__).parents[1]


@cache
def is_users(file: str) -> bool:
    """Whether a source file is the user's to edit, and no part of Python, of a library or of this package."""
    path = Path(file)
    if path.is_relative_to(_PACKAGE):
        return False
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    return not (installed or path.is_relative_to(sysconfig.get_path("stdlib")) or file.startswith("<frozen"))


def is_users_module(module: object) -> bool:
    """A notebook's own module, or one that was made by hand, has no spec."""
    spec = getattr(module, "__spec__", None)
    return spec is None or (spec.has_location and is_users(spec.origin))


def load_function(text: str) -> Callable[..., Any]:
    """The function that `file.py:name` names."""
    file, _, name = text.rpartition(".py")
    return load_file(f"{file}.py", name.removeprefix(":"))[name.removeprefix(":")]


def load_file(file: str, name: str | None) -> dict[str, Callable[..., Any]]:
    """Run a file, and return its functions, classes and strategies. One of them must have this name."""
    path = expanded(file)
    if not name:
        raise WordleError(f"Name the function too, as {file}:my_function.")
    if not path.is_file():
        raise WordleError(f"Cannot read {path}: there is no such file.")
    folder = path.parent.resolve()
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        names = runpy.run_path(str(path), {"__builtins__": vars(builtins) | {"__import__": _importer(folder)}})
    except Exception as error:
        raise StrategyError(f"{path} could not be loaded: {type(error).__name__}: {error}") from error
    functions = {key: value for key, value in names.items() if callable(value)}
    if name not in functions:
        raise unknown(f"function in {path}:", name, functions)
    return functions


def _importer(folder: Path) -> Callable[..., types.ModuleType]:
    """An `__import__` that gives one file a fresh copy of the modules beside it, which no other file shares."""
    importlib.invalidate_caches()
    beside = {path.stem for path in folder.glob("*.py")} | {path.parent.name for path in folder.glob("*/__init__.py")}
    beside = {name for name in beside - sys.stdlib_module_names if is_users_module(sys.modules.get(name))}
    own: dict[str, types.ModuleType] = {}

    def take_out() -> dict[str, types.ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in beside}

    def import_(name: str, *arguments: Any) -> types.ModuleType:
        if name.partition(".")[0] not in beside:
            return __import__(name, *arguments)
        others = take_out()
        setting = sys.dont_write_bytecode
        sys.modules.update(own)
        sys.path.insert(0, str(folder))
        sys.dont_write_bytecode = True  # which would hide an edit made within the same second
        try:
            return __import__(name, *arguments)
        finally:
            sys.dont_write_bytecode = setting
            sys.path.remove(str(folder))
            own.update(take_out())
            sys.modules.update(others)

    return import_
