"""One set of candidates with the guesses worth trying on it, laid out for the search kernel."""

import threading
from functools import lru_cache

import numpy as np

from ..engine.kernels.bits import mix
from ..engine.kernels.lanes import WIDTH, aligned, columns
from ..engine.splits import Splitter, groups
from ..position import Position
from ..words.lists import WordLists
from .kernels.bounds import COLUMN_MASK, EXACT, IMPOSSIBLE, Board, Scratch
from .kernels.dominance import undominated
from .kernels.search import BEST, FIELDS, TOTAL_SHIFT, lower_bound, search

Path = tuple[int, ...]  # the guesses played so far
Plan = dict[int, Path]  # for each answer, the guesses that find it

MAX_GUESSES = 20


@lru_cache(maxsize=2)
def _features(words: WordLists) -> np.ndarray:
    """Each word's features as numbers, by kind and word: see `kernels/dominance.py`."""
    letters, size = words.coded.letters.T.astype(np.int32), len(words.alphabet)
    places = np.arange(words.length, dtype=np.int32)[:, None]
    return np.vstack(
        [places * size + letters, (words.length + words.coded.copies.T - 1).astype(np.int32) * size + letters]
    )


def useful_guesses(words: WordLists, candidates: np.ndarray, guesses: np.ndarray, hard: bool) -> np.ndarray:
    """The guesses that no other makes needless, likely good ones first. Candidates always stay."""
    features = _features(words)
    shares = np.bincount(features[:, candidates].ravel(), minlength=features.max() + 1) / len(candidates)
    # In hard mode a feature that every candidate has still matters: revealing it binds later guesses.
    telling = (shares > 0) & (hard | (shares < 1))
    numbers = np.where(telling, telling.cumsum() - 1, -1).astype(np.int32)
    own = features[:, guesses]
    promise = (shares * (1 - shares))[own].sum(axis=0)
    own = numbers[own]
    counts = (own >= 0).sum(axis=0, dtype=np.int8)
    forced = np.zeros(len(words.guesses), bool)
    forced[candidates] = True
    order = np.argsort(-2 * counts - forced[guesses], kind="stable")
    holders = np.zeros((len(guesses) // 64 + len(features) + 2, telling.sum()), np.int64)
    keep = np.zeros(len(guesses), bool)
    rows = np.ascontiguousarray(np.sort(own.T[order], axis=1)[:, ::-1])
    undominated(rows, counts[order], forced[guesses[order]], hard, holders, keep)
    kept = np.sort(order[keep])
    return guesses[kept[np.argsort(-promise[kept].round(9), kind="stable")]]


def new_race(beta: int) -> np.ndarray:
    """The shared state of the threads that search one position for a total under `beta`."""
    return np.array([0, beta << TOTAL_SHIFT], np.int64)


def race_total(race: np.ndarray) -> int:
    return int(race[BEST]) >> TOTAL_SHIFT


class Arena:
    """Searches a position and any position that follows from it. Sets are sorted arrays of word ids."""

    def __init__(self, position: Position, breadth: int | None, stop: np.ndarray) -> None:
        words, self.candidates = position.words, position.state.ids
        self.words, n = words, len(self.candidates)
        self.guesses = useful_guesses(words, self.candidates, position.state.choice.ids, position.hard)
        letters, answers = columns(words.coded.letters[self.guesses]), words.coded.letters[self.candidates]
        column_of = np.zeros(len(words.guesses), np.int64)
        column_of[self.guesses] = np.arange(len(self.guesses))
        self.board = Board(
            table=Splitter(letters, len(self.guesses), answers).table(),
            guesses=letters,
            guess_count=len(self.guesses),
            answers=answers,
            copies=words.coded.copies[self.candidates],
            column_of=column_of[self.candidates],
            keys=mix(np.arange(1, n + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)).view(np.int64),
            memory=aligned((1 << min(max(3 * n.bit_length() - 6, 10), 22),), np.int64),
            hard=position.hard,
            candidates_only=position.state.rules.guess_from == "candidates",
            breadth=breadth or len(self.guesses),
            stop=stop,
        )
        self._plies = len(position.history) + MAX_GUESSES + 1
        self._local = threading.local()

    def lower_bound(self, ids: np.ndarray, path: Path, left: int) -> tuple[int, bool]:
        """A quick bound on the total, and whether it is exact."""
        n = len(ids)
        if left < min(n, 2):
            return IMPOSSIBLE, True
        if n <= 2:
            return 2 * n - 1, True
        low, kind = lower_bound(self.board, self._scratch(path), len(path), self._rows(ids), left, IMPOSSIBLE)
        return low, kind == EXACT

    def run(self, ids: np.ndarray, path: Path, left: int, low: int, race: np.ndarray) -> None:
        """Search, or help other threads to. The race has the outcome once they have all returned."""
        work = self._scratch(path)
        search(self.board, work, len(path), self._rows(ids), left, low, race_total(race), race, True)

    def plan(self, ids: np.ndarray, path: Path, left: int, race: np.ndarray | None = None) -> Plan:
        """The best play from a position that can be solved. `race` is its finished search, if any."""
        if len(ids) <= 2:
            first, last = int(ids[0]), int(ids[-1])
            return {last: (*path, first, last), first: (*path, first)}
        if race is None:
            low, exact = self.lower_bound(ids, path, left)
            race = new_race(low + 1 if exact else len(ids) * left + 1)
            self.run(ids, path, left, low, race)
        if self.board.stop[0]:
            return {}
        column = int(race[BEST]) & COLUMN_MASK
        guess = int(self.guesses[column])
        plan: Plan = {}
        for _, part in groups(self.board.table[self._rows(ids), column], ids):
            plan |= {guess: (*path, guess)} if part[0] == guess else self.plan(part, (*path, guess), left - 1)
        return plan

    def _rows(self, ids: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.candidates, ids)

    def _scratch(self, path: Path) -> Scratch:
        if not hasattr(self._local, "scratch"):
            (n, width), dtype, plies = self.board.table.shape, self.board.table.dtype, self._plies
            self._local.scratch = Scratch(
                path=np.zeros((plies, self.words.length), dtype),
                rows=np.empty((plies, n), np.int64),
                moves=np.empty((plies, width), np.int64),
                parts=np.empty((plies, n // 3 + 1, FIELDS), np.int64),
                found=np.empty(width, np.int64),
                tally=np.empty(n + 2, np.int64),
                slots=np.zeros(3**self.words.length, np.int32),
                member=aligned((width,), dtype),
                block=aligned(((n + 4) * WIDTH,), dtype),
            )
        work: Scratch = self._local.scratch
        work.path[: len(path)] = self.words.coded.letters[list(path)]
        return work
