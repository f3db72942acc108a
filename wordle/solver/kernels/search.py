"""Branch and bound for the least total of guesses. `bounds.py` explains excess."""

import numpy as np

from ...engine.kernels.bits import atomic_add, atomic_min
from ...engine.kernels.jit import helper, int64, kernel
from .bounds import (
    COLUMN_BITS,
    COLUMN_MASK,
    EXACT,
    IMPOSSIBLE,
    LOOSE,
    TIGHT,
    Board,
    Scratch,
    bound,
    hints,
    position_key,
    recall,
    remember,
    scan,
)

Array = np.ndarray

# The fields of a part, in `Scratch.parts`.
SIZE, START, KEY, DEMANDS, LOW, KIND = range(6)
FIELDS = 6
# The fields of a race, which the threads that search one position share: the next move to hand
# out, and the best result, packed as total, rank of the move and column.
NEXT, BEST = 0, 1
TOTAL_SHIFT = 2 * COLUMN_BITS


@helper
def _list_moves(board: Board, work: Scratch, ply: int, rows: Array, demands: int, limit: int) -> int:
    """List the guesses with excess under `limit`, least first. A higher limit only adds to the end."""
    count = scan(board, work, rows, demands, limit, int64(-1))
    for excess in range(limit + 1):
        work.tally[excess] = 0
    for i in range(count):
        work.tally[(work.found[i] >> COLUMN_BITS) + 1] += 1
    for excess in range(limit):
        work.tally[excess + 1] += work.tally[excess]
    for i in range(count):
        excess = work.found[i] >> COLUMN_BITS
        work.moves[ply, work.tally[excess]] = work.found[i]
        work.tally[excess] += 1
    return count


@helper
def _split(board: Board, work: Scratch, ply: int, rows: Array, column: int) -> int:
    """Record the guess's parts of three or more words, largest first, and return how many."""
    parts, slots, codes, count = work.parts[ply], work.slots, work.found, 0
    for i in range(len(rows)):
        codes[i] = board.table[rows[i], column]
        slots[codes[i]] += 1
        work.tally[count] = codes[i]
        count += slots[codes[i]] == 3
    for i in range(1, count):
        code, j = work.tally[i], i
        while j and slots[work.tally[j - 1]] < slots[code]:
            work.tally[j] = work.tally[j - 1]
            j -= 1
        work.tally[j] = code
    end = 0
    for part in range(count):
        size = slots[work.tally[part]]
        end += size
        parts[part, SIZE], parts[part, START], parts[part, KEY] = size, end, 0
        slots[work.tally[part]] = ~part
    for i in range(len(rows) - 1, -1, -1):
        part = ~slots[codes[i]]
        if part >= 0:
            parts[part, START] -= 1
            parts[part, KEY] += board.keys[rows[i]]
            work.rows[ply, parts[part, START]] = rows[i]
    for i in range(len(rows)):
        slots[codes[i]] = 0
    return count


@helper
def _bound_parts(board: Board, work: Scratch, ply: int, count: int, left: int, total: int, beta: int) -> int:
    """Raise `total` by the parts' remembered bounds, then by fresh ones, until it reaches `beta`."""
    parts = work.parts[ply]
    for part in range(count):
        size = parts[part, SIZE]
        demands = hints(board, work.path, ply + 1, work.rows[ply, parts[part, START]])
        key = position_key(parts[part, KEY], demands, size, left)
        low, kind = recall(board.memory, key)
        low = max(low, 2 * size - 1)
        parts[part, DEMANDS], parts[part, KEY], parts[part, LOW], parts[part, KIND] = demands, key, low, kind
        total += low - (2 * size - 1)
        if total >= beta:
            return total
    for part in range(count):
        if parts[part, KIND] == LOOSE:
            rows = work.rows[ply, parts[part, START] : parts[part, START] + parts[part, SIZE]]
            total -= parts[part, LOW]
            low, kind = bound(board, work, rows, parts[part, DEMANDS], parts[part, KEY], left, beta - total)
            parts[part, LOW], parts[part, KIND] = low, kind
            total += low
            if total >= beta:
                break
    return total


@kernel
def search(
    board: Board, work: Scratch, ply: int, rows: Array, left: int, low: int, beta: int, race: Array, top: bool
) -> int:
    """The least total for `rows` with `left` guesses if that is under `beta`, or else `beta`.

    `low` is a known lower bound. At the `top`, moves come from `race` and the result goes to it, so
    that several threads can share one position. Among equal moves the first always wins.

    Only Python and this function may call it: Numba's cache crashes on other callers of a recursive
    function. For the same reason no argument may be a literal, which would compile a second version.
    """
    n, parts = len(rows), work.parts[ply]
    floor = 2 * n - 1
    demands = hints(board, work.path, ply, rows[0])
    useless = n if left > 2 else 2  # so much excess learns nothing, or leaves too much for one guess
    # The first move often meets the bound, so the worse ones are listed only when they are needed.
    limit = min(low + 1 - floor, useless)
    count = _list_moves(board, work, ply, rows, demands, limit)
    best, rank = beta, -1
    while not board.stop[0]:
        rank += 1
        if top:
            rank = atomic_add(race, NEXT, 1)
            leader = atomic_add(race, BEST, 0)
            best = (leader >> TOTAL_SHIFT) + (rank < (leader >> COLUMN_BITS & COLUMN_MASK))
        if rank >= count and limit < min(best - floor, useless) and best > low:
            limit = min(best - floor, useless)
            count = _list_moves(board, work, ply, rows, demands, limit)
        if rank >= min(count, board.breadth) or best <= low:
            break
        column, excess = work.moves[ply, rank] & COLUMN_MASK, work.moves[ply, rank] >> COLUMN_BITS
        total = floor + excess
        if total >= best:
            break
        if left == 2:
            for row in rows:
                if excess and board.column_of[row] == column:  # a candidate that leaves a pair
                    total = IMPOSSIBLE
        else:
            for place in range(work.path.shape[1]):
                work.path[ply, place] = board.guesses[place, column]
            part = _split(board, work, ply, rows, column)
            total = _bound_parts(board, work, ply, part, left - 1, total, best)
            while part and total < best:
                part -= 1
                if parts[part, KIND] == EXACT:
                    continue
                inner = work.rows[ply, parts[part, START] : parts[part, START] + parts[part, SIZE]]
                total -= parts[part, LOW]
                room = min(best - total, len(inner) * (left - 1) + 1)
                value = search(board, work, ply + 1, inner, left - 1, parts[part, LOW], room, race, ply < 0)
                if value > len(inner) * (left - 1):
                    value = IMPOSSIBLE
                remember(board.memory, parts[part, KEY], value, EXACT if value < room else TIGHT)
                total += value
        if total < best:
            best = total
            if top:
                atomic_min(race, BEST, total << TOTAL_SHIFT | rank << COLUMN_BITS | column)
    return best


@kernel
def lower_bound(board: Board, work: Scratch, ply: int, rows: Array, left: int, beta: int) -> tuple[int, int]:
    """`bound` for a position that Python names, using what the table remembers."""
    set_key = 0
    for row in rows:
        set_key += board.keys[row]
    demands = hints(board, work.path, ply, rows[0])
    key = position_key(set_key, demands, len(rows), left)
    low, kind = recall(board.memory, key)
    return (low, kind) if kind != LOOSE else bound(board, work, rows, demands, key, left, beta)
