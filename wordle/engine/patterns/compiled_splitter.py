"""How guesses split candidates under the official rule, in compiled code."""

from functools import lru_cache
from itertools import starmap
from typing import Any

import numpy as np

from ...feedback import Feedback
from ..compiled import split_loops
from ..compiled.lanes import WIDTH, aligned, columns
from ..threads import in_threads
from .coded import Coded
from .splitter import Splits, Splitter

_CELLS_PER_JOB = 4_000_000
_PAIRS_PER_PATTERN = 17  # up to so many pairs of candidates, comparing them is quicker than counting each pattern


@lru_cache(maxsize=128)
def _logs(most: int) -> np.ndarray:
    sizes = np.arange(most + 1)
    return sizes * np.log2(np.maximum(sizes, 1))


class CompiledSplitter(Splitter):
    """It knows the official reading and Fontenot's, in which a yellow never uses up a copy of its letter."""

    def __init__(self, coded: Coded, rule: Feedback | None, reading: str) -> None:
        super().__init__(coded, rule, reading)
        self._letters, self._index, self._use_up = coded.letters, coded.index, reading == "official"
        self._patterns, self._spare = 3**coded.length, (coded.length + 1) * WIDTH
        self._laid_out = np.empty(0), np.empty(0)

    def codes(self, guess: str, ids: np.ndarray) -> np.ndarray:
        if self._patterns > 2**16:  # only a pool plays words so long, and their patterns do not fit a lane
            return super().codes(guess, ids)
        out = np.empty(len(ids) + self._spare, self._letters.dtype)
        split_loops.colour_row(self._letters, self._index[guess], ids, self._use_up, out)
        return out[: len(ids)]

    def table(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        """Patterns by candidate and guess. The guesses are padded to whole blocks of lanes."""
        guesses = self._columns(guess_ids)
        out = aligned((len(ids), guesses.shape[1]), guesses.dtype)
        split_loops.colour_table(guesses, self._letters[ids], self._use_up, out)
        return out

    def splits(self, guess_ids: np.ndarray, ids: np.ndarray) -> Splits:
        n, total, kind = len(ids), _padded(guess_ids), self._letters.dtype
        out = np.empty(total, np.int64), np.empty(total, np.int64), np.empty(total), np.empty(total)
        if n * n <= _PAIRS_PER_PATTERN * self._patterns:
            scratch = [((n, WIDTH), kind), (2 * WIDTH, kind), (WIDTH, float), (WIDTH, float)]
            self._run(split_loops.summarise_few, guess_ids, ids, scratch, _logs(n), out)
        else:
            kind = np.dtype(np.uint32 if n < 2**16 else np.uint64)
            scratch = [(self._patterns * WIDTH, kind), (3 * WIDTH, kind), (WIDTH, float)]
            self._run(split_loops.summarise_many, guess_ids, ids, scratch, _logs(n), out)
        return Splits(*[measure[: len(guess_ids)] for measure in out])

    def sizes(self, guess_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
        out = np.zeros((_padded(guess_ids), min(len(ids), self._patterns)), np.int32)
        self._run(split_loops.list_sizes, guess_ids, ids, self._tallies(ids), out)
        return out[: len(guess_ids)]

    def weighed(self, guess_ids: np.ndarray, ids: np.ndarray, weights: np.ndarray, costs: np.ndarray) -> np.ndarray:
        """Three rows: see `split_loops.weigh`."""
        out = np.empty((3, _padded(guess_ids)))
        scratch = [*self._tallies(ids), (self._patterns, float)]
        self._run(split_loops.weigh, guess_ids, ids, scratch, weights, costs, out)
        return out[:, : len(guess_ids)]

    def _tallies(self, ids: np.ndarray) -> list[Any]:
        return [(self._patterns, np.uint32), (len(ids) + 1, np.uint32)]

    def _columns(self, guess_ids: np.ndarray) -> np.ndarray:
        """The guesses laid out in lanes. One position after another has the same ones, so the last are kept."""
        last = self._laid_out
        if last[0] is not guess_ids:
            last = guess_ids, columns(self._letters.take(guess_ids, axis=0))
            if len(guess_ids) > 1000:  # a short list is quick to lay out, and should not displace a long one
                self._laid_out = last
        return last[1]

    def _run(self, loop: Any, guess_ids: np.ndarray, ids: np.ndarray, scratch: list[Any], *shared: Any) -> None:
        """Share the guesses between threads, if they are many. `scratch` has the shapes and types of a job's arrays."""
        guesses, candidates = self._columns(guess_ids), self._letters.take(ids, axis=0)
        total, step = guesses.shape[1], max(1, _CELLS_PER_JOB // (len(ids) * WIDTH)) * WIDTH

        def job(start: int) -> None:
            codes = np.empty((len(ids), WIDTH), guesses.dtype)
            own = starmap(np.zeros, scratch)
            loop(guesses, candidates, self._use_up, start, min(start + step, total), codes, *own, *shared)

        if step >= total:
            job(0)
        else:
            list(in_threads(job, range(0, total, step)))


def _padded(guess_ids: np.ndarray) -> int:
    return len(guess_ids) + -len(guess_ids) % WIDTH
