"""The patterns of any rule for many pairs of words, from few calls of the rule.

Almost every rule looks only at which letters are equal. Such a rule is called once for each shape of a pair (see
shapes.py), on stand-ins that prove that it looked no closer (see stand_ins.py). Any other is called once for each pair.

Inside this file an *entry* is one more than a pattern's code, so that 0 can stand for a pattern that is not known.
"""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from ..feedback import Feedback
from . import trials
from .coded import Coded
from .codes import code_type, encode
from .shapes import PairShapes, numbered_shapes
from .stand_ins import patterns_by_shape

# Longer words have nearly as many shapes as pairs: 2,000 words of eight letters have 3.2 million, in 4 million pairs.
LONGEST_BY_SHAPE = 7

_MOST_SLOTS = 16_777_213  # a prime, so that shapes spread evenly over the slots
_MOST_PAIRS_KEPT = 400_000_000
_LARGEST_WHOLE = 50_000_000
_NO_ROW = -1
_PAIRS_PER_BLOCK = 150_000  # so that a block stays in the processor's cache


class RuleTable:
    """The codes that a rule gives to pairs of these words. It is filled as they are asked for."""

    def __init__(self, coded: Coded, rule: Feedback) -> None:
        """The `rule` gives a good pattern, or raises a WordleError."""
        self._coded = coded
        self._rule = rule
        self._type = code_type(coded.length)
        self._whole: np.ndarray | None = None  # the codes of every guess, for each listed answer
        self._row_of = np.full(len(coded.text), _NO_ROW)
        self._row_of[coded.answer_ids] = np.arange(len(coded.answer_ids))
        self._lock = threading.Lock()  # neither the table nor a user's rule is safe for two threads at once

    @property
    def is_by_shape(self) -> bool:
        """Whether the rule looks only at which letters are equal."""
        with self._lock:
            return self._by_shape is not None

    def entries_by_shape(self) -> np.ndarray:
        """For compiled code to read as it fills. It is empty unless each shape has a slot of its own."""
        with self._lock:
            if self._by_shape is None or self._by_shape.shares_slots:
                return np.zeros(0, self._type)
            return self._by_shape.slots

    def pairs(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """The code of each guess against the answer beside it."""
        with self._lock:
            if self._by_shape is None:
                entries = np.zeros(len(guess_ids), self._type)
            else:
                entries = self._by_shape.entries(self._by_shape.shapes.pairs(guess_ids, answer_ids))
            return self._completed(entries, guess_ids, answer_ids)

    def table(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """The codes by answer and guess. For many of both, take `blocks`."""
        if self._whole is not None:
            rows = self._row_of.take(answer_ids)
            if (rows != _NO_ROW).all():
                return self._whole.take(rows[:, None] * self._whole.shape[1] + guess_ids)
        with self._lock:
            if self._by_shape is None:
                entries = np.zeros((len(answer_ids), len(guess_ids)), self._type)
            else:
                entries = self._by_shape.entries(self._by_shape.shapes.table(guess_ids, answer_ids))
            return self._completed(entries, guess_ids[None, :], answer_ids[:, None])

    def blocks(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """The table in parts, each with the place of its guesses. All but the last have a multiple of 64 guesses."""
        height = max(len(answer_ids), len(self._coded.alphabet) // 8, 1)
        step = max(_PAIRS_PER_BLOCK // height // 64, 1) * 64
        parts = [slice(start, min(start + step, len(guess_ids))) for start in range(0, len(guess_ids), step)]
        whole = (
            np.empty((len(answer_ids), len(guess_ids)), self._type) if self._is_whole(guess_ids, answer_ids) else None
        )
        for part in parts if len(parts) < 8 else _with_progress(parts):
            codes = self.table(guess_ids[part], answer_ids)
            if whole is not None:
                whole[:, part] = codes
            yield part, codes
        if whole is not None:
            self._whole = whole

    def _is_whole(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> bool:
        """Whether this is the table of the game's first position, and worth keeping. Later ones are parts of it."""
        if self._whole is not None or len(guess_ids) * len(answer_ids) > _LARGEST_WHOLE:
            return False
        return np.array_equal(guess_ids, self._coded.all_ids) and np.array_equal(answer_ids, self._coded.answer_ids)

    def _completed(self, entries: np.ndarray, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """The codes, with any that are not known taken from the pairs themselves."""
        if not entries.all():
            unknown = entries == 0
            guess_ids, answer_ids = np.broadcast_arrays(guess_ids, answer_ids)
            entries[unknown] = self._by_pair(guess_ids[unknown], answer_ids[unknown])
        entries -= 1
        return entries

    def _by_pair(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        if self._kept is None:
            return self._called(guess_ids, answer_ids)
        places = guess_ids.astype(np.int64) * len(self._coded.text) + answer_ids
        new = np.unique(places[self._kept.take(places) == 0])
        self._kept[new] = self._called(*np.divmod(new, len(self._coded.text)))
        return self._kept.take(places)

    def _called(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        text = self._coded.text
        patterns = map(self._rule, text[guess_ids].tolist(), text[answer_ids].tolist())
        return np.fromiter(map(encode, patterns), self._type, len(guess_ids)) + 1

    @cached_property
    def _kept(self) -> np.ndarray | None:
        """The entries of single pairs, by guess and answer. A huge list goes without."""
        count = len(self._coded.text) ** 2
        return np.zeros(count, self._type) if count <= _MOST_PAIRS_KEPT else None

    @cached_property
    def _by_shape(self) -> "_ByShape | None":
        """The entries by shape, if they agree with the rule on a trial of real words, and of those words respelt.

        The trial sees what stand-ins cannot, such as `letter in "aeiou"` or `ord(letter)`.
        """
        coded = self._coded
        guess_ids, answer_ids = trials.trial_ids(coded)
        pairs = trials.words_of(coded, guess_ids, answer_ids)
        patterns = trials.outcomes(self._rule, pairs)
        if coded.length <= LONGEST_BY_SHAPE:
            by_shape = _ByShape(coded, self._rule)
            numbers = by_shape.shapes.pairs(guess_ids, answer_ids)
            respelt = trials.outcomes(self._rule, trials.respelt(coded, guess_ids, answer_ids))
            if respelt == patterns[: len(respelt)] and by_shape.agrees(numbers, patterns):
                return by_shape
        trials.check_repeatable(self._rule, pairs, patterns)
        return None


class _ByShape:
    """A rule's entry for each shape that has come up. It stays 0 for a shape where stand-ins do not satisfy the rule.

    Up to five letters, each shape has its own slot. Longer shapes share slots, and a slot keeps the last one.
    """

    def __init__(self, coded: Coded, rule: Feedback) -> None:
        self.shapes = PairShapes(coded.letters)
        self._coded = coded
        self._rule = rule
        self.slots = np.zeros(min(self.shapes.count, _MOST_SLOTS), code_type(coded.length))
        self.shares_slots = self.shapes.count > _MOST_SLOTS
        self._owners = np.zeros(_MOST_SLOTS if self.shares_slots else 0, np.int64)  # by slot: its shape's number

    def entries(self, numbers: np.ndarray) -> np.ndarray:
        """The entries of the shapes with these numbers."""
        entries = self._look_up(numbers)
        if not entries.all():
            unknown = entries == 0
            new, places = np.unique(numbers[unknown], return_inverse=True)
            entries[unknown] = self._learn(new)[places]
        return entries

    def agrees(self, numbers: np.ndarray, patterns: list[str | None]) -> bool:
        """Whether the shapes with these numbers have these patterns."""
        return None not in patterns and self.entries(numbers).tolist() == _entries_of(patterns)

    def _look_up(self, numbers: np.ndarray) -> np.ndarray:
        if not self.shares_slots:
            return self.slots.take(numbers)
        slots = numbers % _MOST_SLOTS
        return self.slots.take(slots) * (self._owners.take(slots) == numbers)

    def _learn(self, numbers: np.ndarray) -> np.ndarray:
        shapes = numbered_shapes(numbers, 2 * self._coded.length)
        patterns = patterns_by_shape(self._rule, shapes, self._coded.alphabet)
        entries = np.array(_entries_of(patterns), self.slots.dtype)
        slots, firsts = np.unique(numbers % _MOST_SLOTS, return_index=True)
        self.slots[slots] = 0  # so that Ctrl-C between the next steps leaves nothing wrong
        if self.shares_slots:
            self._owners[slots] = numbers[firsts]
        self.slots[slots] = entries[firsts]
        return entries


def _entries_of(patterns: Iterable[str | None]) -> list[int]:
    return [0 if pattern is None else encode(pattern) + 1 for pattern in patterns]


def _with_progress(parts: list[slice]) -> Iterator[slice]:
    from ..display.progress import progress  # importing the core should not load tqdm

    with progress("working out patterns", parts[-1].stop, "guesses") as bar:
        for part in parts:
            yield part
            bar.update(part.stop - part.start)
