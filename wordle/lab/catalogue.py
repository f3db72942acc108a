"""The built-in strategies by name, and the few ways in which some differ from the rest."""

from collections.abc import Callable
from typing import Any

from .. import strategies
from . import searching

# A built-in is a function of `position` or of `word`, as a user's is. Or else it returns a function of a position, or a
# `Pool`, and is given those of `words`, `options` and `book` that it names.
BUILT_IN: dict[str, Callable[..., Any]] = {
    "dumb": strategies.dumb,
    "smart": strategies.smart,
    "big-brain": strategies.big_brain,
    "fontenot": strategies.fontenot,
    "random": strategies.random,
    "expected-size": strategies.expected_size,
    "entropy": strategies.entropy,
    "minimax": strategies.minimax,
    "most-parts": strategies.most_parts,
    "common-words": strategies.common_words,
    "weighted-entropy": strategies.weighted_entropy,
    "optimal": searching.optimal,
    "never-lose": searching.never_lose,
    "casual": strategies.casual,
}
STRATEGIES = tuple(BUILT_IN)  # the names of the built-in strategies

GUESS_FROM_ANSWERS = (strategies.fontenot,)  # by default, as every pool does
NOT_TOLD_THE_ANSWERS = (strategies.casual, strategies.weighted_entropy)  # to them, every allowed word is a candidate


def is_built_in(text: str) -> bool:
    """Whether a strategy's text starts with a built-in's name."""
    return name_in(text) in BUILT_IN


def name_in(text: str) -> str:
    return text.partition(":")[0].strip().lower().replace("_", "-")
