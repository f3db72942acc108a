"""How guesses split candidates, counted in compiled code."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import starmap
from typing import Any

import numpy as np

from ..feedback import Feedback
from .coded import Coded
from .compiled import split_loops
from .compiled.lanes import WIDTH, aligned, columns
from .splitter import Splits, Splitter, empty_splits
from .threads import in_threads

Scratch = list[tuple[Any, Any]]  # the shape and type of each array that a loop works in

_SOURCES = {"official": split_loops.OFFICIAL, "fontenot": split_loops.FONTENOT, "hunt": split_loops.HUNT}
_LARGEST_KEPT = 250_000_000
_CELLS_PER_JOB = 4_000_000
_PAIRS_PER_PATTERN = 17  # up to so many pairs of candidates, comparing them is quicker than counting each pattern


class CompiledSplitter(Splitter):
    """It takes the patterns from the table of its rule, which may be any."""

    def table(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        """Patterns by candidate and guess. The guesses are padded to whole blocks of lanes."""
        out = aligned((len(ids), _padded(guess_ids)), self.coded.letters.dtype)
        for part, codes in self.patterns.blocks(guess_ids, ids):
            out[:, part] = codes
        return out

    def splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        count = len(ids)
        patterns = 3**self.coded.length
        out = tuple(empty_splits(_padded(guess_ids)))
        scratch: Scratch
        if count * count <= _PAIRS_PER_PATTERN * patterns:
            kind = self.coded.letters.dtype
            scratch = [((count, WIDTH), kind), (2 * WIDTH, kind), (WIDTH, float), (WIDTH, float)]
            self._run(split_loops.summarise_few, guess_ids, ids, scratch, _logs(count), out)
        else:
            kind = np.dtype(np.uint32 if count < 2**16 else np.uint64)
            scratch = [(patterns * WIDTH, kind), (3 * WIDTH, kind), (WIDTH, float)]
            self._run(split_loops.summarise_many, guess_ids, ids, scratch, _logs(count), out)
        return Splits(*[measure[: len(guess_ids)] for measure in out])

    def sizes(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        out = np.zeros((_padded(guess_ids), min(len(ids), 3**self.coded.length)), np.int32)
        self._run(split_loops.list_sizes, guess_ids, ids, self._tallies(ids), out)
        return out[: len(guess_ids)]

    def weighed(self, guess_ids: np.ndarray, ids: np.ndarray, weights: np.ndarray, costs: np.ndarray) -> np.ndarray:
        """Three rows: see `split_loops.weigh`."""
        out = np.empty((3, _padded(guess_ids)))
        scratch = [*self._tallies(ids), (3**self.coded.length, float)]
        self._run(split_loops.weigh, guess_ids, ids, scratch, weights, costs, out)
        return out[:, : len(guess_ids)]

    def _tallies(self, ids: np.ndarray) -> Scratch:
        return [(3**self.coded.length, np.uint32), (len(ids) + 1, np.uint32)]

    def _run(self, loop: Any, guess_ids: np.ndarray, ids: np.ndarray, scratch: Scratch, *shared: Any) -> None:
        """Run a loop over the guesses. It stays in the caller's thread, where a user's rule expects to be called."""
        candidates = self.coded.letters.take(ids, axis=0)
        own = list(self._arrays(ids, scratch))
        for part, codes in self.patterns.blocks(guess_ids, ids):
            table = np.zeros((len(ids), _padded(guess_ids[part])), candidates.dtype)
            table[:, : codes.shape[1]] = codes
            loop(table, candidates, split_loops.TABLE, part.start, part.stop, *own, *shared)

    def _arrays(self, ids: np.ndarray, scratch: Scratch) -> Iterator[np.ndarray]:
        """What a loop works in: the codes of one block of lanes, and then its own scratch."""
        yield np.empty((len(ids), WIDTH), self.coded.letters.dtype)
        yield from starmap(np.zeros, scratch)


class FormulaSplitter(CompiledSplitter):
    """It works out patterns 64 at a time, by the `formula` of a reading: see formulas.py."""

    def __init__(self, coded: Coded, rule: Feedback | None, reading: str, formula: str) -> None:
        super().__init__(coded, rule, reading)
        self._source = _SOURCES[formula]
        self._laid_out = np.empty(0), np.empty(0)
        self._kept: np.ndarray | None = None
        self._fits_a_lane = 3**coded.length <= 2**16  # only a pool plays longer words

    def codes(self, guess: str, ids: np.ndarray) -> np.ndarray:
        if not self._fits_a_lane:
            return super().codes(guess, ids)
        coded = self.coded
        out = np.empty(_padded(ids), coded.letters.dtype)
        split_loops.colour_row(coded.letters, coded.index[guess], ids, self._source, self._as_answers(ids), out)
        return out[: len(ids)]

    def with_code(self, guess: str, ids: np.ndarray, code: int) -> np.ndarray:
        if not self._fits_a_lane:
            return super().with_code(guess, ids, code)
        coded = self.coded
        out = np.empty(len(ids), np.int64)
        answers = self._as_answers(ids)
        count = split_loops.keep_fitting(coded.letters, coded.index[guess], ids, self._source, answers, code, out)
        return out[:count].copy() if len(out) > WIDTH else out[:count]  # a view would keep all of a long array

    def _as_answers(self, ids: np.ndarray) -> np.ndarray:
        """Every game starts from the listed answers, so those are laid out once. Others get a block to gather into."""
        if ids is self.coded.answer_ids:
            return self._listed_answers
        return np.empty((self.coded.length, WIDTH), self.coded.letters.dtype)

    @cached_property
    def _listed_answers(self) -> np.ndarray:
        return columns(self.coded.letters[self.coded.answer_ids])

    def table(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        guesses = self._columns(guess_ids)
        out = aligned((len(ids), guesses.shape[1]), guesses.dtype)
        split_loops.colour_table(guesses, self.coded.letters[ids], self._source, out)
        return out

    @contextmanager
    def keeping_patterns(self) -> Iterator[None]:
        coded = self.coded
        if len(coded.all_ids) * len(coded.answer_ids) <= _LARGEST_KEPT:
            self._kept = self.table(coded.all_ids, coded.answer_ids)
        try:
            yield
        finally:
            self._kept = None

    def _kept_rows(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray | None:
        """The patterns of every guess against these words, if they are kept."""
        kept = self._kept
        if kept is None or guess_ids is not self.coded.all_ids:
            return None
        rows = self.coded.answer_ids.searchsorted(ids)
        return kept.take(rows, axis=0) if (self.coded.answer_ids.take(rows, mode="clip") == ids).all() else None

    def _columns(self, guess_ids: np.ndarray) -> np.ndarray:
        """The guesses laid out in lanes. One position after another has the same ones, so the last are kept."""
        last = self._laid_out
        if last[0] is not guess_ids:
            last = guess_ids, columns(self.coded.letters.take(guess_ids, axis=0))
            if len(guess_ids) > 1000:  # a short list is quick to lay out, and should not displace a long one
                self._laid_out = last
        return last[1]

    def _run(self, loop: Any, guess_ids: np.ndarray, ids: np.ndarray, scratch: Scratch, *shared: Any) -> None:
        """Share the guesses between threads, if they are many."""
        candidates = self.coded.letters.take(ids, axis=0)
        if (kept := self._kept_rows(guess_ids, ids)) is not None:
            loop(kept, candidates, split_loops.TABLE, 0, kept.shape[1], *self._arrays(ids, scratch), *shared)
            return
        guesses = self._columns(guess_ids)
        total = guesses.shape[1]
        step = max(1, _CELLS_PER_JOB // (len(ids) * WIDTH)) * WIDTH

        def job(start: int) -> None:
            loop(
                guesses, candidates, self._source, start, min(start + step, total), *self._arrays(ids, scratch), *shared
            )

        if step >= total:
            job(0)
        else:
            list(in_threads(job, range(0, total, step)))


@lru_cache(maxsize=128)
def _logs(most: int) -> np.ndarray:
    sizes = np.arange(most + 1)
    return sizes * np.log2(np.maximum(sizes, 1))


def _padded(guess_ids: np.ndarray) -> int:
    return len(guess_ids) + -len(guess_ids) % WIDTH
