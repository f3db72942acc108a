"""Load a user's function from a Python file."""

import builtins
import importlib
import inspect
import runpy
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import StrategyError, WordleError, unknown
from .folders import expanded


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
    names = run_file(path)
    functions = {key: value for key, value in names.items() if callable(value)}
    if name not in functions:
        raise unknown(f"function in {path}:", name, functions)
    return functions


def run_file(path: Path) -> dict[str, Any]:
    """Run a file as Python runs a module that it imports, and return its names."""
    folder = path.parent.resolve()
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        return runpy.run_path(str(path), {"__builtins__": vars(builtins) | {"__import__": _importer(folder)}})
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f" (line {lines[-1]})" if lines else ""
        raise StrategyError(f"{path} could not be loaded: {type(error).__name__}: {error}{place}") from error


def pickled_with(thing: object, rule: object) -> bytes:
    """Something for another process, in which a user's feedback `rule` travels as code, since its file may not."""
    import cloudpickle

    module = inspect.getmodule(rule)
    is_users = module is not None and not module.__name__.startswith("wordle.")
    if is_users:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(thing))
    finally:
        if is_users:
            cloudpickle.unregister_pickle_by_value(module)


def _importer(folder: Path) -> Callable[..., types.ModuleType]:
    """An `__import__` that gives one file a fresh copy of the modules beside it, which no other file shares."""
    importlib.invalidate_caches()
    beside = _modules_beside(folder)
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


def _modules_beside(folder: Path) -> set[str]:
    """The user's own modules in a folder. One that Python has imported from there already stays shared."""
    if any(folder.glob("*.dist-info")):  # libraries are installed here, and they cannot be imported twice
        return set()
    files = {path.stem: path for path in folder.glob("*.py")}
    files |= {path.parent.name: path for path in folder.glob("*/__init__.py")}
    imported = {name for name, path in files.items() if getattr(sys.modules.get(name), "__file__", "") == str(path)}
    return set(files) - imported - sys.stdlib_module_names - {"wordle"}
