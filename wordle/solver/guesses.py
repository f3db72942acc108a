"""Which guesses are worth trying on a set of candidates, and in what order."""

from functools import lru_cache

import numpy as np

from ..engine.streams import mix
from ..patterns.compiled.lanes import WIDTH, aligned
from ..patterns.compiled_splitter import CompiledSplitter
from ..position import Position
from ..wordlists import WordLists
from .kernels.crowding import number_parts
from .kernels.dominance import BLOCK, undominated


@lru_cache(maxsize=2)
def features(words: WordLists) -> np.ndarray:
    """Each word's features as numbers, by kind and word: see `kernels/dominance.py`."""
    letters = words.coded.letters.T.astype(np.int32)
    size = len(words.alphabet)
    places = np.arange(words.length, dtype=np.int32)[:, None]
    copies = (words.length + words.coded.copies.T - 1).astype(np.int32)
    return np.vstack([places * size + letters, copies * size + letters])


@lru_cache(maxsize=2)
def families(words: WordLists) -> np.ndarray:
    """By word and place: a number that it shares with just those words that differ from it only there."""
    letters = words.coded.letters.astype(np.uint64)
    marks = mix(letters * np.uint64(words.length) + np.arange(1, words.length + 1, dtype=np.uint64))
    others = marks.sum(axis=1, keepdims=True) - marks
    return np.column_stack([np.unique(column, return_inverse=True)[1] for column in others.T])


def useful_guesses(
    words: WordLists, candidates: np.ndarray, guesses: np.ndarray, hard: bool, twins_only: bool
) -> np.ndarray:
    """The places of the guesses that no other makes needless, likely good ones first. Candidates always stay.

    It holds for the official rule only.
    """
    known = features(words)
    shares = np.bincount(known[:, candidates].ravel(), minlength=known.max() + 1) / len(candidates)
    # In hard mode a feature that every candidate has still matters: revealing it binds later guesses.
    telling = (shares > 0) & (hard | (shares < 1))
    numbers = np.where(telling, telling.cumsum() - 1, -1).astype(np.int32)
    own = known.take(guesses, axis=1)
    promise = (shares * (1 - shares)).take(own).sum(axis=0)
    own = numbers.take(own)
    counts = (own >= 0).sum(axis=0, dtype=np.int8)
    forced = np.zeros(len(words.guesses), bool)
    forced[candidates] = True
    order = np.argsort(-2 * counts - forced[guesses], kind="stable")
    holders = aligned((len(guesses) // BLOCK + len(known) + 2, telling.sum(), WIDTH), np.uint8)
    keep = np.zeros(len(guesses), bool)
    undominated(own, order, counts, forced[guesses], twins_only, holders, np.empty(len(known), np.int64), keep)
    kept = np.flatnonzero(keep)
    return kept[np.argsort(-promise[kept].round(9), kind="stable")]


def pattern_table(words: WordLists, guesses: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The patterns by candidate and guess, laid out for compiled code."""
    assert isinstance(words.splitter, CompiledSplitter)  # the solver cannot be imported without Numba
    return words.splitter.table(guesses, candidates)


def numbered_parts(words: WordLists, guesses: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By candidate and guess, the number of the part that holds the candidate. And how many parts each guess makes."""
    table = pattern_table(words, guesses, candidates)
    counts = np.empty(len(guesses), np.int64)
    number_parts(table, np.zeros(3**words.length, np.int32), np.empty(len(candidates), np.int64), counts)
    return table, counts


def by_promise(position: Position) -> list[str]:
    """The allowed guesses, likely good ones first.

    Under the official rule the number of parts is the best sign, and entropy breaks ties. Under another it is the
    reverse: where patterns are few, most guesses earn nearly all of them, and what matters is how evenly.
    """
    splits = position.splits()
    signs = [-splits.entropy.round(9), -splits.parts]  # the last comes first
    if position.words.rule is not None:
        signs.reverse()
    return [position.guesses[i] for i in np.lexsort(signs)]
