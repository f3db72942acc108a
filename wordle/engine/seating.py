"""Compiled games of a pool under any feedback rule.

Many games sit in play at once. In each round, compiled code plays each until it needs a pattern that it cannot look
up, and then the rule's table gives all those patterns together.

Words are known by their rank in the pool, as in pool_tables.py.
"""

import numpy as np

from ..patterns.codes import code_type
from ..patterns.compiled.lanes import WIDTH
from ..patterns.rule_table import RuleTable
from .compiled.pool_loops import BLOCK, Batch, BookTable, Tables
from .compiled.seat_loops import EMPTY, Known, Seats, play_round

_BYTES_OF_SEATS = 8_000_000
_BYTES_OF_ROWS = 300_000_000
_MOST_SEATS = 1_024
_NO_ROW = -1


class Seating:
    """Plays batches of games. `ids` has the word of each rank."""

    games_per_job = 25_000  # many for each seat, since seats stand empty while the last games end

    def __init__(self, tables: Tables, book: BookTable, patterns: RuleTable, ids: np.ndarray) -> None:
        self._tables = tables
        self._book = book
        self._patterns = patterns
        self._ids = ids
        self._rows = _Rows(tables, patterns, ids)
        # With `must_fit` every guess waits for its row, and rows are not safe to share. A rule that is called on each
        # pair is called in the caller's thread.
        self.may_use_threads = patterns.shapes is not None and not tables.must_fit
        self._known = Known(np.zeros(0, np.int32), patterns.entries[:0])
        if patterns.shapes and not tables.must_fit:
            self._known = Known(patterns.shapes.starts[ids], patterns.entries)

    def play(self, batch: Batch) -> bool:
        """Play the games, and return whether chance decided any guess."""
        seats = self._empty_seats(len(batch.targets))
        begun = 0
        sampled = False
        while True:
            begun, by_chance = play_round(self._tables, self._book, batch, seats, self._known, self._rows.codes, begun)
            sampled |= by_chance
            waiting = np.flatnonzero(seats.game != EMPTY)
            if not len(waiting):
                return sampled
            guesses = seats.guess[waiting]
            targets = batch.targets[seats.game[waiting]]
            if self._tables.must_fit:
                rows = self._rows.places_of(guesses)
                seats.row[waiting] = rows
                seats.code[waiting] = self._rows.codes[rows, targets]
            else:
                seats.code[waiting] = self._patterns.pairs(self._ids[guesses], self._ids[targets])

    def _empty_seats(self, games: int) -> Seats:
        tables = self._tables
        width = len(tables.everything)
        bytes_of_seat = 8 * width + 4 * len(tables.masks)
        count = min(games, _MOST_SEATS, _BYTES_OF_SEATS // bytes_of_seat + 1)
        if tables.must_fit:
            count = min(count, len(self._rows.codes))
        return Seats(
            game=np.full(count, EMPTY, np.int64),
            guess=np.zeros(count, np.int64),
            code=np.zeros(count, np.int64),
            row=np.zeros(count, np.int64),
            turn=np.zeros(count, np.int64),
            node=np.zeros(count, np.int64),
            found=np.zeros(count, np.int64),
            stream=np.zeros(count, np.uint64),
            pool=np.zeros((count, width), np.int64),
            counts=np.zeros((count, width // BLOCK), np.int64),
            applied=np.zeros((count, len(tables.masks)), np.int32),
            in_guess=np.zeros(tables.at.shape[1], np.int64),
        )


class _Rows:
    """For a pool that must fit the pattern: the `codes` of some guesses against each of its words."""

    def __init__(self, tables: Tables, patterns: RuleTable, ids: np.ndarray) -> None:
        self._patterns = patterns
        self._ids = ids
        self._member_ids = ids[: len(tables.tier_end)]
        kind = code_type(tables.letters.shape[1])
        width = len(tables.everything) * WIDTH
        room = min(len(ids), _BYTES_OF_ROWS // (width * kind.itemsize) + 1) if tables.must_fit else 0
        self.codes = np.zeros((room, width), kind)
        self._place = np.full(len(ids), _NO_ROW)
        self._used = 0

    def places_of(self, guesses: np.ndarray) -> np.ndarray:
        """Which row each of these guesses has. When there is no room for new ones, all the old rows go."""
        new = np.unique(guesses[self._place[guesses] == _NO_ROW])
        if self._used + len(new) > len(self.codes):
            self._place[:] = _NO_ROW
            self._used = 0
            new = np.unique(guesses)
        free = self.codes[self._used :, : len(self._member_ids)]
        for part, codes in self._patterns.blocks(self._ids[new], self._member_ids):
            free[part] = codes.T
        self._place[new] = self._used + np.arange(len(new))
        self._used += len(new)
        return self._place[guesses]
