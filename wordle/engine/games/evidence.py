"""Whether games may share a strategy's calls, judged by watching what it does.

Sharing a call gives the same games only if a function gives the same answer whenever it is asked. Nothing proves
that, but three things show when it is false: the strategy's data changes, a random generator moves on, or a second
asking gets another answer.
"""

import dis
import functools
import hashlib
import pickle
import random
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

import cloudpickle
import numpy as np

from ...errors import StrategyError
from ...files.user_code import is_users, is_users_module
from ...position import Position
from ...trees.tree import Tree
from ...wordlists import WordLists

DRAWS = "it makes its own random choices"
VARIES = "it gave another answer when it was asked again"
KEEPS_STATE = "it keeps state between calls"
UNSEEN = "it uses something that cannot be pickled, so any state in that cannot be seen"

_Cache: Any = type(functools.cache(len))


def globals_named(code: types.CodeType) -> Iterator[str]:
    """The global variables that some code names, with those of the functions inside it."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname.endswith(("_GLOBAL", "_NAME")))
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from globals_named(inner)


class _Snapshot(cloudpickle.Pickler):
    """A checksum of all the data that a strategy can reach, and the state of its random generators.

    The pickle is never loaded, so code needs no place in it: a function, class or module stands for its data alone.
    """

    def __init__(self, subject: object) -> None:
        digest = hashlib.sha1()
        super().__init__(types.SimpleNamespace(write=digest.update), protocol=4)
        self.generators: list[object] = [random.getstate(), pickle.dumps(np.random.get_state())]
        self.empty_caches: list[Any] = []
        self.checksum: bytes | None = None
        try:
            self.dump(subject)
            self.checksum = digest.digest()
        except Exception:  # each kind of object refuses in its own way
            pass

    def reducer_override(self, thing: Any) -> Any:
        data: Any = None
        if isinstance(thing, random.Random | np.random.BitGenerator | np.random.RandomState):
            self.generators.append(pickle.dumps(thing))
        elif isinstance(thing, _Cache):  # its contents are out of sight, and a pure function may fill it
            self.empty_caches += [] if thing.cache_info().currsize else [thing]
            data = [thing.__wrapped__, _own_attributes(thing)]
        elif isinstance(thing, types.FunctionType):
            data = _reach_of(thing)
        elif isinstance(thing, types.ModuleType):
            data = _own_attributes(thing) if is_users_module(thing) else None
        elif isinstance(thing, type):
            home = sys.modules.get(thing.__module__)
            if getattr(home, thing.__qualname__, None) is thing and not is_users_module(home):
                return NotImplemented
            data = [thing.__bases__, _own_attributes(thing)]
        elif not isinstance(thing, WordLists | Position | Tree):  # these change only by filling their caches
            return NotImplemented
        return dict, (), data


def _own_attributes(thing: object) -> dict[str, Any]:
    """Without those that Python keeps for itself."""
    found = vars(thing).items()
    return {name: value for name, value in found if not name.startswith(("__", "_abc_")) or name == "__call__"}


def _reach_of(function: types.FunctionType) -> list[Any] | None:
    code = function.__code__
    if not is_users(code.co_filename) and "<" not in code.co_qualname:
        return None
    named = globals_named(code) if is_users(code.co_filename) else ()
    variables = {name: function.__globals__.get(name) for name in named}
    return [variables, function.__closure__, function.__defaults__, function.__kwdefaults__, vars(function)]


class Evidence:
    """What has been seen of some code since this was made."""

    def __init__(self, subject: object) -> None:
        self._subject, self._before = subject, _Snapshot(subject)
        self._answers: list[tuple[Callable[[], object], object]] = []

    def heard(self, question: Callable[[], object], answer: object) -> None:
        """Note a call and what it gave, so that `objection` makes it again."""
        self._answers.append((question, answer))

    def change(self) -> str | None:
        """What a look at the code's data and generators has against sharing, or None."""
        now = _Snapshot(self._subject)
        if now.generators != self._before.generators:
            return DRAWS
        if now.checksum is None or self._before.checksum is None:
            return UNSEEN
        return KEEPS_STATE if now.checksum != self._before.checksum else None

    def objection(self, may_keep_state: bool) -> str | None:
        """Why calls may not be shared, or None. It makes the calls that were `heard` again, in reverse order."""
        change = self.change()
        if change == DRAWS or (change and not may_keep_state):
            return change
        try:
            if all(question() == answer for question, answer in reversed(self._answers)):
                return None
        except StrategyError:
            pass
        for cache in self._before.empty_caches:  # any state in them should start afresh
            cache.cache_clear()
        return KEEPS_STATE if change == KEEPS_STATE else VARIES
