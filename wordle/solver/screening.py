"""Rule out most guesses on a large set before the search tries them one by one.

Nearly all of a search's time goes on showing that thousands of poor guesses are poor, by the least excess of their
largest parts. Those are the same bounds, found in batches: see `kernels/batches.py`.
"""

import numpy as np

from ..patterns.compiled.lanes import WIDTH, aligned
from .kernels.batches import (
    BATCH,
    CELL,
    COLUMN,
    DEMANDS,
    EXCESS,
    FIELDS,
    KEY,
    MOST_PARTS,
    START,
    Bits,
    Parts,
    least_excess,
    list_parts,
    next_subsets,
)
from .kernels.tables import Scratch, Tables

# Listing every guess's parts takes a few bytes for each cell of the table of patterns. Every candidate is a guess, so
# this limit also keeps a place in one guess's list within 16 bits.
MOST_CELLS = 80_000_000
_WORTH_A_BATCH = 100  # fewer subsets are quicker one at a time


def screen(
    tables: Tables, work: Scratch, ply: int, left: int,
    features: np.ndarray, splitters: np.ndarray, lows: np.ndarray, best: int,
) -> None:  # fmt: skip
    """Raise each guess's bound in `lows` by its parts, largest first, until it reaches `best`.

    `features` has a row for each column, and `splitters` are columns among which one splits any subset best.
    """
    parts = _parts(tables, work, features)
    bits = _bits(tables, features)
    holders = np.bincount(features[splitters].ravel(), minlength=len(bits.wanted))
    live = np.arange(tables.guess_count)
    taken = np.zeros(tables.guess_count, np.int64)
    while len(live := live[(lows[live] < best) & (parts.large[live, taken[live]] > 0)]) and not tables.stop[0]:
        each = max(BATCH // len(live), 1)
        subsets = np.empty((len(live) * each, FIELDS), np.int64)
        subsets = subsets[: next_subsets(tables, work, ply, left, parts, live, taken, each, lows, best, subsets)]
        _, first, same = np.unique(subsets[:, KEY], return_index=True, return_inverse=True)
        if len(first) < _WORTH_A_BATCH:
            return
        order = _by_demand(tables, parts, subsets[first], holders) if tables.hard else np.arange(len(first))
        distinct = subsets[first[order]]
        for start in range(0, len(distinct), BATCH):
            least_excess(tables, ply, parts, splitters, distinct[start : start + BATCH], bits)
        np.add.at(lows, subsets[:, COLUMN], distinct[order.argsort()[same], EXCESS])


def _parts(tables: Tables, work: Scratch, features: np.ndarray) -> Parts:
    n = len(tables.colours)
    count = tables.guess_count
    room = count * (n + 3 * _most_parts(tables))
    row_of = np.full(count, n)
    row_of[tables.column_of] = np.arange(n)
    large = np.empty((count, MOST_PARTS + 1), np.int32)
    ends = np.zeros(room // 4 + 1, np.uint8)
    parts = Parts(np.empty(room, np.uint16), ends, np.zeros(count + 1, np.int64), large, row_of, features)
    list_parts(tables, work, parts)
    return parts


def _bits(tables: Tables, features: np.ndarray) -> Bits:
    def rows(count: int) -> np.ndarray:
        return aligned((count, WIDTH), CELL)

    def planes(most: int) -> np.ndarray:
        return rows(max(most.bit_length(), 3))

    most_features = features.shape[1] + 1
    most_score = _most_parts(tables) + 1
    bits = Bits(
        members=rows(len(tables.colours) + 1),
        wanted=rows(int(features.max()) + 1),
        needed=planes(most_features),
        offered=planes(most_features),
        score=planes(most_score),
        best=planes(most_score),
        terms=rows(max(most_features, most_score) + 8),  # they are added up eight at a time
        keep=rows(2),
    )
    bits.keep[0] = np.iinfo(CELL).max
    return bits


def _most_parts(tables: Tables) -> int:
    return min(len(tables.colours), 3 ** len(tables.guesses))


def _by_demand(tables: Tables, parts: Parts, subsets: np.ndarray, holders: np.ndarray) -> np.ndarray:
    """An order that keeps subsets with the same rare demand together, so that a batch can skip most guesses."""
    places = np.arange(len(tables.guesses))
    demanded = subsets[:, DEMANDS, None] >> np.concatenate([places, 16 + places]) & 1
    features = parts.features[tables.column_of[parts.order[subsets[:, START]]]]
    rarity = np.where(demanded, holders[features] * len(holders) + features, np.iinfo(np.int64).max)
    return np.lexsort(np.sort(rarity, axis=1)[:, 1::-1].T)
