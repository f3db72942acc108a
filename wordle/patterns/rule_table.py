"""The patterns of any rule for many pairs of words.

A rule is called on each pair that is asked for. One that is declared `letters_only` is called on one real pair of each
shape and key: see shapes.py.

Inside this file an *entry* is one more than a pattern's code, so that 0 can stand for a pattern that is not known.
"""

import threading
from collections.abc import Iterator

import numpy as np

from ..errors import name_of, note
from ..feedback import Feedback
from .coded import Coded
from .codes import code_type
from .shapes import Shapes
from .trials import codes_of

_MOST_SHAPES = 100_000_000  # enough for seven letters. Among longer words, nearly every pair has a key of its own.
_MOST_PAIRS_KEPT = 400_000_000
_LARGEST_WHOLE = 50_000_000
_NO_ROW = -1
_PAIRS_PER_BLOCK = 150_000  # so that a block stays in the processor's cache
_MANY_CALLS = 1_000_000


class RuleTable:
    """The codes that a rule gives to pairs of these words. It is filled as they are asked for."""

    def __init__(self, coded: Coded, rule: Feedback, letters_only: bool) -> None:
        self._coded = coded
        self._rule = rule
        self._type = code_type(coded.length)
        self._whole: np.ndarray | None = None  # the codes of every guess, for each listed answer
        self._row_of = np.full(len(coded.text), _NO_ROW)
        self._row_of[coded.answer_ids] = np.arange(len(coded.answer_ids))
        self._lock = threading.Lock()  # neither the table nor a user's rule is safe for two threads at once
        self._calls = 0

        shapes = Shapes(coded.letters)
        self.shapes = shapes if letters_only and shapes.count <= _MOST_SHAPES else None
        self._could_be_quicker = not letters_only and shapes.count <= _MOST_SHAPES
        count = int(self.shapes.count) if self.shapes else len(coded.text) ** 2
        # By a pair's number. Compiled code reads it as it fills. A huge list goes without.
        self.entries = np.zeros(count if count <= _MOST_PAIRS_KEPT else 0, self._type)

    def pairs(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """The code of each guess against the answer beside it."""
        numbers = self.shapes.pairs(guess_ids, answer_ids) if self.shapes else None
        return self._codes(guess_ids, answer_ids, numbers)

    def table(self, guess_ids: np.ndarray, answer_ids: np.ndarray) -> np.ndarray:
        """The codes by answer and guess. For many of both, take `blocks`."""
        if self._whole is not None:
            rows = self._row_of.take(answer_ids)
            if (rows != _NO_ROW).all():
                return self._whole.take(rows[:, None] * self._whole.shape[1] + guess_ids)
        numbers = self.shapes.table(guess_ids, answer_ids) if self.shapes else None
        return self._codes(guess_ids[None, :], answer_ids[:, None], numbers)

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

    def _codes(self, guess_ids: np.ndarray, answer_ids: np.ndarray, numbers: np.ndarray | None) -> np.ndarray:
        """The codes of pairs that have these `numbers` by shape, or else each a number of its own."""
        if numbers is None:
            numbers = guess_ids.astype(np.int64) * len(self._coded.text) + answer_ids
        with self._lock:
            if not len(self.entries):
                return self._called(guess_ids, answer_ids, np.arange(numbers.size)).reshape(numbers.shape)
            entries = self.entries.take(numbers)
            if not entries.all():
                new, examples = _distinct(numbers.ravel(), np.flatnonzero(entries == 0))
                self.entries[new] = self._called(guess_ids, answer_ids, examples) + 1
                entries = self.entries.take(numbers)
        entries -= 1
        return entries

    def _called(self, guess_ids: np.ndarray, answer_ids: np.ndarray, places: np.ndarray) -> np.ndarray:
        """The rule's codes for the pairs at these places."""
        self._calls += len(places)
        if self._could_be_quicker and self._calls > _MANY_CALLS:
            self._could_be_quicker = False
            note(
                f"The feedback rule {name_of(self._rule)} is called on every pair of words, which is slow. "
                "If it only asks which letters are equal, put @wordle.letters_only above it."
            )
        guesses, answers = (ids.flat[places] for ids in np.broadcast_arrays(guess_ids, answer_ids))
        return codes_of(self._rule, self._coded.text[guesses], self._coded.text[answers])


def _distinct(numbers: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The different numbers at these places, and a place for each. It is `np.unique`, with a far quicker sort."""
    both = np.sort(numbers[places].astype(np.int64) << 32 | places)
    firsts = both[np.diff(both >> 32, prepend=-1) != 0]
    return firsts >> 32, firsts & 2**32 - 1


def _with_progress(parts: list[slice]) -> Iterator[slice]:
    from ..display.progress import progress  # importing the core should not load tqdm

    with progress("working out patterns", parts[-1].stop, "guesses") as bar:
        for part in parts:
            yield part
            bar.update(part.stop - part.start)
