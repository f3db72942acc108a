"""Patterns for many words at once, by their ids."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...feedback import Feedback, Turn, decode, encode, official, reread
from .coded import Coded


class Splits(NamedTuple):
    """How guesses split the candidates into groups, one for each pattern. Each array has an entry for each guess."""

    parts: np.ndarray  # how many groups there are
    largest: np.ndarray  # the most candidates that the guess can leave
    expected_size: np.ndarray  # the candidates that it leaves on average
    entropy: np.ndarray  # the information in its pattern, in bits


class Splitter:
    """Patterns for many words at once, from the game's own rule. `CompiledSplitter` does the same sooner."""

    def __init__(self, coded: Coded, rule: Feedback | None, reading: str) -> None:
        self.coded = coded
        self.rule = rule
        self.reading = reading
        self._splits: dict[tuple[bytes, bytes], Splits] = {}

    def codes(self, guess: str, ids: np.ndarray) -> np.ndarray:
        """The encoded pattern of one guess against each of these words."""
        return self._table(self.coded.ids([guess]), ids)[0]

    def fitting(self, ids: np.ndarray, turn: Turn) -> np.ndarray:
        """Those of the ids that would give this turn its pattern."""
        return ids[self.codes(turn.guess, ids) == encode(reread(turn.guess, turn.colours, self.reading))]

    def groups(self, guess: str, ids: np.ndarray, items: np.ndarray) -> list[tuple[str, np.ndarray]]:
        """Group the items, one for each of the ids, by the pattern that the guess earns."""
        return [(decode(code, len(guess)), alike) for code, alike in group_by(self.codes(guess, ids), items)]

    def sizes(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        width = min(len(ids), 3**self.coded.length)
        sizes = np.zeros((len(guess_ids), width), np.int32)
        for start in range(0, len(guess_ids), 1000):  # a block at a time, to save memory
            codes = np.sort(self._table(guess_ids[start : start + 1000], ids), kind="stable")
            group = np.cumsum(np.diff(codes, prepend=codes[:, :1]) != 0, axis=1)
            cells = group + width * np.arange(len(codes))[:, None]
            sizes[start : start + 1000] = np.bincount(cells.ravel(), minlength=width * len(codes)).reshape(-1, width)
        return sizes

    def splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        sizes, count = self.sizes(guess_ids, ids), len(ids)
        shares = sizes / count
        entropy = (shares * np.log2(count / np.maximum(sizes, 1))).sum(axis=1)
        squares = np.square(sizes, dtype=np.int64).sum(axis=1)
        return Splits(np.count_nonzero(sizes, axis=1), sizes.max(axis=1).astype(np.int64), squares / count, entropy)

    def remembered_splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        """A copy, since the caller may change it."""
        key = guess_ids.tobytes(), ids.tobytes()
        if len(self._splits) > 64:
            self._splits = {}
        kept = self._splits[key] = self._splits.get(key) or self.splits(guess_ids, ids)
        return Splits(*(measure.copy() for measure in kept))

    @cached_property
    def _known(self) -> np.ndarray | None:
        """By guess and answer: one more than the pattern, or 0 until it is needed. A huge list goes without."""
        size = len(self.coded.text)
        return np.zeros((size, size), np.min_scalar_type(3**self.coded.length)) if size <= 20_000 else None

    def _table(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        known, text, feedback = self._known, self.coded.text, self.rule or official
        codes = np.zeros((len(guess_ids), len(ids)), int) if known is None else known[np.ix_(guess_ids, ids)]
        for row in np.flatnonzero(~codes.all(axis=1)):
            guess, missing = text[guess_ids[row]], codes[row] == 0
            patterns = (reread(guess, feedback(guess, answer), self.reading) for answer in text[ids[missing]].tolist())
            codes[row, missing] = [encode(pattern) + 1 for pattern in patterns]
            if known is not None:
                known[guess_ids[row], ids] = codes[row]
        return codes - 1


def group_by(keys: np.ndarray, items: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """The items that share each key, in order of key."""
    if len(keys) == 1:
        return [(int(keys[0]), items)]
    order = keys.argsort(kind="stable")
    keys, items = keys[order], items[order]
    edges = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(keys)]
    return [(int(keys[start]), items[start:stop]) for start, stop in pairwise(edges)]
