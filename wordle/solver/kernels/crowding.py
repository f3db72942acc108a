"""Bounds that know how many patterns there are.

The floor of 2n - 1 supposes that one guess can tell n words apart. Under a rule with few patterns that is far from
true, and a set with many more words than patterns is *crowded*. Its *fan* is the most parts that any guess makes of
it, leaving out a win. No guess makes more parts of a subset. So in any part of the set, one word at most is found by
the first guess, `fan` more by the second, `fan` squared by the third, and so on.
"""

from typing import Any

from llvmlite import ir

from ...patterns.compiled.bits import lowest_bit
from ...patterns.compiled.jit import helper, int64, intrinsic, kernel
from ...patterns.compiled.lanes import WIDTH, Lanes, equal, fill, load, store
from .bounds import allowed
from .tables import COLUMN_BITS, EVERY_GUESS, IMPOSSIBLE, Array, Scratch, Tables, mass, price, weight

_LATE = 1 << 28  # what a word found after the deadline counts for: more than all the guesses of any set
_BYTE = 255  # the most words that the narrowest lanes can count


@kernel
def number_parts(colours: Array, slots: Array, codes: Array, counts: Array) -> None:
    """In each column, replace the patterns by 0, 1, 2 and so on as they first occur. `counts` gets how many do."""
    for column in range(len(counts)):
        count = 0
        for row in range(len(colours)):
            code = colours[row, column]
            if not slots[code]:
                codes[count] = code
                count += 1
                slots[code] = count
            colours[row, column] = slots[code] - 1
        for code in codes[:count]:
            slots[code] = 0
        counts[column] = count


@helper
def is_crowded(tables: Tables, ply: int, size: int) -> bool:
    """Close to a deadline no set counts as crowded, since excess already tells all that there is to pay."""
    far_to_go = tables.deadline == EVERY_GUESS or tables.deadline > ply + 2
    return far_to_go and size > tables.roomy


@helper
def crowding(tables: Tables, ply: int, rows: Array, left: int, fan: int) -> int:
    """What a set must cost beyond its floor, if no guess makes more than `fan` parts of it."""
    extra = 0
    found = 1 + fan
    newly_found = fan
    for turn in range(2, left):
        if found >= len(rows):
            break
        extra += price(tables, ply + turn) * mass(tables.weights, rows[found:])
        newly_found *= fan
        found += newly_found
    return extra if found >= len(rows) else IMPOSSIBLE


@intrinsic
def _widened(_: Any, like: Any, lanes: Any) -> Any:
    """The same lanes, with the type of the array `like`, which is no narrower."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(args[1], ir.VectorType(ir.IntType(like.dtype.bitwidth), WIDTH))

    return Lanes(like.dtype)(like, lanes), emit


@helper
def _count_sizes(tables: Tables, work: Scratch, rows: Array, base: int) -> None:
    """For 64 guesses, put the size of each part in `work.sizes`, and the number of empty ones in its last row."""
    colours = tables.colours
    block = work.block
    sizes = work.sizes
    stride = colours.shape[1]
    for i in range(len(rows)):
        store(block, i * WIDTH, load(colours, rows[i] * stride + base))
    empty = fill(sizes, 0)
    for pattern in range(tables.patterns):
        wanted = fill(colours, pattern)
        size = fill(sizes, 0)
        for start in range(0, len(rows), _BYTE):
            count = fill(colours, 0)
            for i in range(start, min(start + _BYTE, len(rows))):
                count += equal(load(block, i * WIDTH), wanted)
            size += _widened(sizes, count)
        store(sizes, pattern * stride + base, size)
        empty += equal(size, fill(sizes, 0))
    store(sizes, tables.patterns * stride + base, empty)
    work.effort[0] += 2 * tables.patterns * (len(rows) + WIDTH)


@helper
def _list_guesses(tables: Tables, work: Scratch, rows: Array) -> tuple[int, int]:
    """Count the parts of each guess. List in `work.found` those that split the set, and return how many and the fan."""
    count = fan = 0
    for base in range(0, tables.guess_count, WIDTH):
        legal = allowed(tables, work, base, rows[0], int64(0), tables.candidates_only)
        if legal:
            _count_sizes(tables, work, rows, base)
        while legal:
            column = base + lowest_bit(legal)
            legal &= legal - 1
            parts = tables.patterns - int64(work.sizes[tables.patterns, column])
            fan = max(fan, parts - int64(work.member[column]))
            work.found[count] = column
            count += parts > 1
    return count, fan


@helper
def _least_totals(tables: Tables, ply: int, totals: Array, most: int, fan: int) -> None:
    """Fill `totals` with the least that a set costs after `ply` guesses, for each size up to `most`."""
    totals[0] = 0
    turn = found = newly_found = 1
    for size in range(1, most + 1):
        if size > found:
            turn += 1
            newly_found *= fan
            found += newly_found
        late = tables.deadline != EVERY_GUESS and ply + turn > tables.deadline
        totals[size] = totals[size - 1] + turn + _LATE * late


@helper
def find_crowded_moves(tables: Tables, work: Scratch, ply: int, rows: Array, limit: int) -> tuple[int, int]:
    """List in `work.found` the guesses whose excess is under `limit`. Returns how many there are, and the fan.

    Here excess takes in the crowding of a guess's parts, and has no weights. With a deadline, the words that must
    miss it count for most, and the guesses only break ties.
    """
    for row in rows:
        work.member[tables.column_of[row]] = 1
    splitting, fan = _list_guesses(tables, work, rows)
    totals = work.tally
    _least_totals(tables, ply + 1, totals, len(rows), fan)
    count = 0
    for column in work.found[:splitting]:
        excess = 1 - len(rows) - int64(work.member[column])
        for pattern in range(tables.patterns):
            excess += totals[work.sizes[pattern, column]]
        work.found[count] = excess << COLUMN_BITS | column
        count += excess < limit
    for row in rows:
        work.member[tables.column_of[row]] = 0
    return count, fan


@helper
def crowded_reach(tables: Tables, rows: Array, room: int) -> int:
    """The excess, as `find_crowded_moves` counts it, from which a guess is sure to add `room` or more to the floor."""
    if tables.deadline != EVERY_GUESS:
        return room * _LATE
    lightest = weight(tables.weights, rows[len(rows) - 1])
    return (room + lightest - 1) // lightest


@helper
def plain_excess(tables: Tables, work: Scratch, rows: Array, column: int) -> int:
    """One guess's excess as `bounds.py` defines it, by weight."""
    excess = weight(tables.weights, rows[0])
    for row in rows:
        code = tables.colours[row, column]
        excess += weight(tables.weights, row) * (work.slots[code] - int64(tables.column_of[row] == column))
        work.slots[code] = 1
    for row in rows:
        work.slots[tables.colours[row, column]] = 0
    return excess
