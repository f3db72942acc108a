"""Patterns for many words at once, by their ids, with NumPy alone."""

from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .. import feedback
from ..feedback import Feedback, Turn, checked_pattern, is_letters_only
from .coded import Coded
from .codes import decode, encode
from .formulas import follows_formula
from .rule_table import RuleTable


class Splits(NamedTuple):
    """How guesses split the candidates into groups, one for each pattern. Each array has an entry for each guess."""

    parts: np.ndarray  # how many groups there are
    largest: np.ndarray  # the most candidates that the guess can leave
    expected_size: np.ndarray  # the candidates that it leaves on average
    entropy: np.ndarray  # the information in its pattern, in bits


class Splitter:
    """The patterns of a `rule`, as a `reading` sees them. `CompiledSplitter` counts them sooner.

    A rule of None is the official one.
    """

    def __init__(self, coded: Coded, rule: Feedback | None, reading: str) -> None:
        self.coded = coded
        self.rule = rule
        self.reading = reading
        self.rereadings = {reading: self}  # the splitters of the same rule, by reading
        self._splits: dict[tuple[bytes, bytes], Splits] = {}

    @cached_property
    def patterns(self) -> RuleTable:
        rule = feedback.official if self.rule is None else self.rule
        if self.reading == "official":
            return RuleTable(self.coded, rule, is_letters_only(rule))
        letters_only = is_letters_only(rule) and follows_formula(self.coded.words, self.reading)
        return RuleTable(self.coded, partial(_as_read, rule, self.reading), letters_only)

    def codes(self, guess: str, ids: np.ndarray) -> np.ndarray:
        """The encoded pattern of one guess against each of these words."""
        return self.patterns.table(self.coded.ids([guess]), ids)[:, 0]

    def fitting(self, ids: np.ndarray, turn: Turn) -> np.ndarray:
        """Those of the ids that would give this turn its pattern."""
        pattern = turn.colours if self.reading == "official" else feedback.reread(*turn, self.reading)
        return self.with_code(turn.guess, ids, encode(pattern))

    def with_code(self, guess: str, ids: np.ndarray, code: int) -> np.ndarray:
        return ids[self.codes(guess, ids) == code]

    def groups(self, guess: str, ids: np.ndarray, items: np.ndarray) -> list[tuple[str, np.ndarray]]:
        """Group the items, one for each of the ids, by the pattern that the guess earns."""
        return [(decode(code, len(guess)), alike) for code, alike in group_by(self.codes(guess, ids), items)]

    def sizes(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        """A row for each guess: the sizes of its groups in any order, and then zeros."""
        width = min(len(ids), 3**self.coded.length)
        sizes = np.zeros((len(guess_ids), width), np.int32)
        for part, codes in self.patterns.blocks(guess_ids, ids):
            sizes[part] = _group_sizes(codes, width)
        return sizes

    def splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        count = len(ids)
        splits = empty_splits(len(guess_ids))
        for part, codes in self.patterns.blocks(guess_ids, ids):
            sizes = _group_sizes(codes, min(count, 3**self.coded.length))
            splits.parts[part] = np.count_nonzero(sizes, axis=1)
            splits.largest[part] = sizes.max(axis=1)
            splits.expected_size[part] = np.square(sizes).sum(axis=1) / count
            splits.entropy[part] = (sizes / count * np.log2(count / np.maximum(sizes, 1))).sum(axis=1)
        return splits

    def keeping_patterns(self) -> AbstractContextManager[None]:
        """For work that splits the listed answers very often: keep their patterns, as a rule's table does."""
        return nullcontext()

    def remembered_splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        """A copy, since the caller may change it."""
        key = b"" if guess_ids is self.coded.all_ids else guess_ids.tobytes(), ids.tobytes()
        if len(self._splits) > 64:
            self._splits = {}
        kept = self._splits[key] = self._splits.get(key) or self.splits(guess_ids, ids)
        return Splits(*(measure.copy() for measure in kept))


def _as_read(rule: Feedback, reading: str, guess: str, answer: str) -> str:
    return feedback.reread(guess, checked_pattern(rule, guess, answer), reading)


def empty_splits(count: int) -> Splits:
    return Splits(np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count), np.empty(count))


def _group_sizes(codes: np.ndarray, width: int) -> np.ndarray:
    """From codes by answer and guess, a row of this width for each guess: the sizes of its groups, and then zeros."""
    in_order = np.sort(np.ascontiguousarray(codes.T), kind="stable")
    starts_group = np.diff(in_order, prepend=in_order[:, :1]) != 0
    cells = starts_group.cumsum(axis=1) + width * np.arange(len(in_order))[:, None]
    return np.bincount(cells.ravel(), minlength=width * len(in_order)).reshape(-1, width)


def group_by(keys: np.ndarray, items: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """The items that share each key, in order of key."""
    if len(keys) == 1:
        return [(int(keys[0]), items)]
    order = keys.argsort(kind="stable")
    keys = keys[order]
    items = items[order]
    edges = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(keys)]
    return [(int(keys[start]), items[start:stop]) for start, stop in pairwise(edges)]
