"""Find the random generators that are alive, to see whether a strategy draws from any."""

import gc
import pickle
import random
import tempfile
from collections.abc import Iterable
from itertools import compress
from typing import Any

import numpy as np


class Generators:
    """A snapshot of some generators' states. A NumPy `Generator` keeps its state in a `BitGenerator`."""

    def __init__(self, members: Iterable[Any] = ()) -> None:
        self.members = list(members)
        self._states = [pickle.dumps(_state(member)) for member in self.members]

    @classmethod
    def alive(cls, but: Iterable[Any] = ()) -> "Generators":
        """All that there are, those of `random` and `np.random` included, `but` for some."""
        kinds = _with_subclasses(random.Random, np.random.BitGenerator, np.random.RandomState)
        kinds -= _with_subclasses(random.SystemRandom)  # which has no state
        # Python draws the names of temporary files, as when Numba saves compiled code. That decides no guess.
        for_file_names = getattr(vars(tempfile).get("_name_sequence"), "_rng", None)
        left_out = set(map(id, [for_file_names, *but]))
        everything = gc.get_objects()
        found = compress(everything, map(kinds.__contains__, map(type, everything)))
        return cls(generator for generator in found if id(generator) not in left_out)

    def moved(self) -> bool:
        """Whether any has been drawn from since."""
        return [pickle.dumps(_state(member)) for member in self.members] != self._states

    def rewind(self) -> None:
        """Put the states back, so that the same numbers are drawn again."""
        for member, state in zip(self.members, map(pickle.loads, self._states), strict=True):
            if isinstance(member, random.Random):
                member.setstate(state)
            elif isinstance(member, np.random.RandomState):
                member.set_state(state)
            else:
                member.state = state


def _state(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return generator.getstate()
    if isinstance(generator, np.random.RandomState):
        return generator.get_state(legacy=False)
    return generator.state


def _with_subclasses(*kinds: type) -> set[type]:
    return {*kinds, *(below for kind in kinds for below in _with_subclasses(*kind.__subclasses__()))}
