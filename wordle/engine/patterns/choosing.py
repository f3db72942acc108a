"""Which splitter serves a rule."""

from functools import lru_cache

from ...errors import note
from ...feedback import Feedback, edited
from .coded import Coded
from .splitter import Splitter


@lru_cache(maxsize=8)
def splitter_for(coded: Coded, rule: Feedback | None, reading: str = "official") -> Splitter:
    """The compiled splitter if it is known to give the same patterns, or else the plain one.

    A `rule` of None is the official one.
    """
    if rule is not None or (reading != "official" and edited("reread")):
        return Splitter(coded, rule, reading)
    try:
        from .compiled_splitter import CompiledSplitter
    except ImportError:
        note("Numba cannot be imported, so games are played in plain Python, which is slower.")
        return Splitter(coded, rule, reading)
    return CompiledSplitter(coded, rule, reading)
