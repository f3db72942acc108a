"""Copies of a strategy as it was passed, so that no game sees what another left behind.

cloudpickle makes the copies. They reach as far as the user's own code does: attributes, closures, globals, and the
user's classes and modules. Three kinds of thing are shared by all copies instead:

- random generators, which would otherwise repeat their draws in every game;
- what never changes, or only remembers: word lists, positions, trees, and functions under `functools.cache`;
- what cannot be copied, such as an open file.
"""

import builtins
import contextlib
import enum
import functools
import io
import pickle
import random
import sys
import threading
import types
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import cloudpickle
import numpy as np

from ..book import Book
from ..errors import StrategyError
from ..files.user_code import is_users_module
from ..patterns.wordset import WordSet
from ..position import Position
from ..trees.tree import Tree
from ..wordlists import WordLists
from .imports import Importer, imported_by

Subject = TypeVar("Subject")

_GENERATORS = (random.Random, np.random.Generator, np.random.BitGenerator, np.random.RandomState)
_CACHED = type(functools.cache(len))
_UNCHANGING = (WordLists, WordSet, Position, Book, Tree, enum.Enum, enum.EnumType, types.CodeType, _CACHED)
_REGISTERING = threading.Lock()  # cloudpickle has one list of the modules to copy, for all threads


class Original(Generic[Subject]):
    """Some code and all the data that it can reach, as they are now."""

    def __init__(self, subject: Subject) -> None:
        self._pickle, self._shared = _pickled(subject)

    def copy(self) -> Subject:
        return _Loader(self._pickle, self._shared).load()

    def differs_from(self, subject: Subject) -> bool:
        """Whether the subject's data has changed since this was made from it."""
        return _pickled(subject)[0] != self._pickle

    @property
    def has_running_generator(self) -> bool:
        """Whether it holds a Python generator, which keeps its place and cannot be copied."""
        return any(isinstance(thing, types.GeneratorType) for thing in self._shared)

    def luck(self) -> "Luck":
        """How far `random`, `numpy.random` and the subject's own random generators have got."""
        own = [thing for thing in self._shared if isinstance(thing, _GENERATORS)]
        return Luck([random, np.random, *(one for one in own if not isinstance(one, random.SystemRandom))])


class Luck:
    """The states of some random generators at one moment."""

    def __init__(self, generators: list[Any]) -> None:
        self._accessors = [_accessors(generator) for generator in generators]
        self._states = self._read()

    def moved(self) -> bool:
        """Whether any of them has been drawn from since."""
        return pickle.dumps(self._read()) != pickle.dumps(self._states)

    def rewind(self) -> None:
        for (_, write), state in zip(self._accessors, self._states, strict=True):
            write(state)

    def _read(self) -> list[Any]:
        return [read() for read, _ in self._accessors]


def _accessors(generator: Any) -> tuple[Callable[[], Any], Callable[[Any], None]]:
    """The functions that read and write a generator's state."""
    if hasattr(generator, "getstate"):
        return generator.getstate, generator.setstate
    if hasattr(generator, "get_state"):
        return functools.partial(generator.get_state, legacy=False), generator.set_state
    bits = getattr(generator, "bit_generator", generator)
    return functools.partial(getattr, bits, "state"), functools.partial(setattr, bits, "state")


def _pickled(subject: object) -> tuple[bytes, list[object]]:
    """The pickle, and the things that it refers to by number."""
    file = io.BytesIO()
    pickler = _Pickler(file)
    with _REGISTERING:
        try:
            pickler.dump(subject)
        except Exception as error:  # each kind of object refuses in its own way
            raise StrategyError(
                f"Each game starts from a copy of the strategy, but it cannot be copied ({error}). "
                "Pass a class that makes what it needs in __init__, or make that behind functools.cache."
            ) from error
        finally:
            for module in pickler.registered:
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue(), pickler.shared


class _Call:
    """In a pickle, it stands for the value of this call."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class _Namespace(NamedTuple):
    """What stands in a pickle for a copy of a module, and for that copy's variables."""

    module: _Call
    variables: _Call


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=4)
        self.shared: list[object] = []
        self.registered: list[types.ModuleType] = []
        self._namespaces: dict[int, _Namespace] = {}

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, (*_GENERATORS, *_UNCHANGING, io.IOBase)):
            return self._share(thing).__reduce__()
        if isinstance(thing, types.ModuleType):
            return self._module(thing)
        if isinstance(thing, types.FunctionType):
            return self._function(thing)
        if isinstance(thing, type):
            return self._class(thing)
        return self._other(thing)

    def _other(self, thing: Any) -> Any:
        """A thing is shared if it refuses to be pickled, or would be pickled only by its name."""
        reducer = self.dispatch_table.get(type(thing))
        with contextlib.suppress(Exception):
            parts = reducer(thing) if reducer else thing.__reduce_ex__(self.proto)
            if not isinstance(parts, str):
                return parts
        return self._share(thing).__reduce__()

    def _share(self, thing: object) -> _Call:
        self.shared.append(thing)
        return _Call(_shared, len(self.shared) - 1)

    def _namespace(self, variables: dict[str, Any]) -> _Namespace:
        """A module's copy starts with the module's own values, and those that the code names are then replaced."""
        if id(variables) not in self._namespaces:
            module = _Call(_module_with, self._share(variables))
            self._namespaces[id(variables)] = _Namespace(module, _Call(vars, module))
        return self._namespaces[id(variables)]

    def _module(self, module: types.ModuleType) -> Any:
        if not is_users_module(module):
            return self._share(module).__reduce__()
        own = {name: value for name, value in vars(module).items() if not name.startswith("__")}
        return _same, (self._namespace(vars(module)).module,), own

    def _function(self, function: types.FunctionType) -> Any:
        parts = self._by_value_if_users(function)
        if parts is NotImplemented:
            return parts
        _, (code, _, *arguments), state, _, _, set_state = parts
        variables = self._namespace(function.__globals__).variables
        finish = functools.partial(_finish_function, set_state)
        return types.FunctionType, (code, variables, *arguments), (state, imported_by(function)), None, None, finish

    def _class(self, cls: type) -> Any:
        parts = self._by_value_if_users(cls)
        if parts is NotImplemented or len(parts) == 2:
            return parts
        # Given the class's tracking id, cloudpickle would load the copy into the user's own class.
        make, (*arguments, _tracking_id, extra), *rest = parts
        return make, (*arguments, None, extra), *rest

    def _by_value_if_users(self, code: Any) -> Any:
        home = sys.modules.get(code.__module__)
        if home and is_users_module(home) and home.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(home)
            self.registered.append(home)
        return super().reducer_override(code)


class _Loader(pickle.Unpickler):
    def __init__(self, content: bytes, shared: list[object]) -> None:
        super().__init__(io.BytesIO(content))
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _shared.__name__):
            return self._shared.__getitem__
        return super().find_class(module, name)


def _shared(number: int) -> None:
    """In a pickle, it stands for a look-up among the shared things, which `_Loader` puts in its place."""


def _same(thing: Subject) -> Subject:
    return thing


def _module_with(variables: dict[str, Any]) -> types.ModuleType:
    module = types.ModuleType(variables.get("__name__", "copy"))
    usual = variables.get("__builtins__", builtins)
    usual = usual if isinstance(usual, dict) else vars(usual)
    vars(module).update(variables, __builtins__=usual | {"__import__": Importer(usual["__import__"])})
    return module


def _finish_function(set_state: Callable[..., None], function: Any, parts: tuple[object, dict[Any, Any]]) -> None:
    """Give a function's copy its state, and the copies of the modules that it imports."""
    state, imported = parts
    set_state(function, state)
    function.__globals__["__builtins__"] = function.__builtins__  # cloudpickle has just replaced them
    function.__builtins__["__import__"].copies.update(imported)
