"""The least excess of a thousand subsets of one large set at once.

Each candidate has a row of bits that says which subsets hold it. OR-ing the rows of a guess's part gives the
subsets that the part meets, and counting those over its parts gives how many parts the guess makes of each subset.
The counts are kept as planes of bits, so one vector operation serves every subset.
"""

from typing import Any, NamedTuple

import numpy as np

from ...patterns.compiled.jit import helper, int64, kernel
from ...patterns.compiled.lanes import WIDTH, fill, load, store, where_equal
from .tables import LOOSE, TIGHT, Array, Scratch, Tables, floor, hints, position_key, price, recall, remember

CELL = np.uint16
BITS = 16
BATCH = WIDTH * BITS
SMALLEST = 8  # smaller parts seldom have any excess
MOST_PARTS = 63
# The fields of a subset.
COLUMN, START, SIZE, KEY, DEMANDS, EXCESS = range(6)
FIELDS = 6


class Parts(NamedTuple):
    """How every guess splits all the candidates."""

    order: Array  # each guess's rows, part by part, with each part padded to a multiple of four by an empty row
    ends: Array  # for each four of them: 1 if they end a part
    starts: Array  # by column: its first place in `order`
    large: Array  # by column: size << 16 | place of its parts, largest first, then zero
    row_of: Array  # by column: its candidate's row, or the empty row
    features: Array  # by column: see `dominance.py`


class Bits(NamedTuple):
    """Rows with a bit for each subset of a batch."""

    members: Array  # by candidate, and an empty row
    wanted: Array  # by feature: whether hard mode demands it
    needed: Array  # planes: how many features it demands
    offered: Array  # planes: how many of those a guess has
    score: Array  # planes: how many parts a guess makes, and one for being a candidate
    best: Array  # planes: the highest score so far
    terms: Array
    keep: Array  # all ones, then all zeros


@kernel
def list_parts(tables: Tables, work: Scratch, parts: Parts) -> None:
    n, stride = tables.colours.shape
    slots = work.slots
    seen = work.tally
    top = 0
    for column in range(tables.guess_count):
        lane = column % WIDTH
        count = 0
        filled = 0
        if lane == 0:
            for row in range(n):
                store(work.block, row * WIDTH, load(tables.colours, row * stride + column))
        for row in range(n):
            code = work.block[row * WIDTH + lane]
            seen[count] = code
            count += slots[code] == 0
            slots[code] += 1
        large = parts.large[column]
        first = top
        for code in seen[:count]:
            size = int64(slots[code])
            slots[code] = top
            if size >= SMALLEST and filled < MOST_PARTS:
                at = filled
                entry = size << 16 | top - first
                while at and large[at - 1] < entry:
                    large[at] = large[at - 1]
                    at -= 1
                large[at] = entry
                filled = filled + 1
            top += (size + 3) & ~3
            parts.order[top - 3] = parts.order[top - 2] = parts.order[top - 1] = n
            parts.ends[top // 4 - 1] = 1
        for row in range(n):
            code = work.block[row * WIDTH + lane]
            parts.order[slots[code]] = row
            slots[code] += 1
        for code in seen[:count]:
            slots[code] = 0
        large[filled] = 0
        parts.starts[column + 1] = top


@kernel
def next_subsets(
    tables: Tables, work: Scratch, ply: int, left: int, parts: Parts,
    columns: Array, taken: Array, each: int, lows: Array, best: int, subsets: Array,
) -> int:  # fmt: skip
    """List `each` more large parts of each guess, and return how many. Remembered ones go straight to `lows`."""
    count = 0
    for column in columns:
        for place in range(work.path.shape[1]):
            work.path[ply, place] = tables.guesses[place, column]
        enough = count + each
        while count < enough and lows[column] < best and parts.large[column, taken[column]]:
            entry = int64(parts.large[column, taken[column]])
            size = entry >> 16
            start = parts.starts[column] + (entry & 0xFFFF)
            key = 0
            taken[column] += 1
            for at in range(start, start + size):
                key += tables.keys[parts.order[at]]
            demands = hints(tables, work.path, ply + 1, int64(parts.order[start]))
            key = position_key(tables, key, demands, size, ply + 1, left - 1)
            low, kind = recall(tables.memory, key)
            excess = low - floor(tables, ply + 1, size, 1)
            if kind != LOOSE or lows[column] + excess >= best:
                lows[column] += excess
            else:
                subset = subsets[count]
                subset[COLUMN] = column
                subset[START] = start
                subset[SIZE] = size
                subset[KEY] = key
                subset[DEMANDS] = demands
                count += 1
    return count


@helper
def _add(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    """The carries and the sums of three rows of bits."""
    return (a & b) | ((a ^ b) & c), a ^ b ^ c


@helper
def _count(terms: Array, count: int, planes: Array) -> None:
    """Put in `planes`, from the lowest, how many of the first rows of `terms` have each bit set."""
    ones = twos = fours = fill(terms, 0)
    for extra in range(7):
        store(terms, (count + extra) * WIDTH, ones)
    for plane in range(3, len(planes)):
        store(planes, plane * WIDTH, ones)
    for at in range(0, count * WIDTH, 8 * WIDTH):
        a, ones = _add(ones, load(terms, at), load(terms, at + WIDTH))
        b, ones = _add(ones, load(terms, at + 2 * WIDTH), load(terms, at + 3 * WIDTH))
        c, twos = _add(twos, a, b)
        a, ones = _add(ones, load(terms, at + 4 * WIDTH), load(terms, at + 5 * WIDTH))
        b, ones = _add(ones, load(terms, at + 6 * WIDTH), load(terms, at + 7 * WIDTH))
        d, twos = _add(twos, a, b)
        carry, fours = _add(fours, c, d)
        for plane in range(3, len(planes)):
            old = load(planes, plane * WIDTH)
            store(planes, plane * WIDTH, old ^ carry)
            carry = old & carry
    store(planes, 0, ones)
    store(planes, WIDTH, twos)
    store(planes, 2 * WIDTH, fours)


@helper
def _legal(bits: Bits, features: Array) -> Any:
    """The subsets in which a guess may be played: those whose demanded features are all among its own."""
    for kind in range(len(features)):
        store(bits.terms, kind * WIDTH, load(bits.wanted, features[kind] * WIDTH))
    _count(bits.terms, len(features), bits.offered)
    legal = load(bits.keep, 0)
    for at in range(0, bits.needed.size, WIDTH):
        legal = legal & (load(bits.offered, at) ^ load(bits.needed, at) ^ load(bits.keep, 0))
    return legal


@helper
def _keep_higher(bits: Bits, legal: Any) -> None:
    """In each subset where the guess is legal, its score becomes the best if it is higher."""
    higher = fill(bits.best, 0)
    for at in range(0, bits.best.size, WIDTH):  # the highest plane that differs decides
        score = load(bits.score, at)
        differs = score ^ load(bits.best, at)
        higher = higher ^ (differs & (higher ^ score))
    for at in range(0, bits.best.size, WIDTH):
        old = load(bits.best, at)
        store(bits.best, at, old ^ (higher & legal & (old ^ load(bits.score, at))))


@helper
def _mark(rows: Array, row: int, subset: int) -> None:
    rows[row, subset // BITS] |= 1 << subset % BITS


@helper
def _lay_out(tables: Tables, parts: Parts, subsets: Array, bits: Bits) -> None:
    for rows in (bits.members, bits.wanted, bits.needed, bits.best):
        for row in range(len(rows)):
            store(rows, row * WIDTH, fill(rows, 0))
    length = len(tables.guesses)
    for number in range(BATCH):
        demanded = 2 * length + 1  # more than any guess has, so an unused bit makes no guess worth trying
        if number < len(subsets):
            start = subsets[number, START]
            demanded = 0
            for at in range(start, start + subsets[number, SIZE]):
                _mark(bits.members, int64(parts.order[at]), number)
            features = parts.features[tables.column_of[parts.order[start]]]
            for kind in range(2 * length):
                if subsets[number, DEMANDS] >> (kind if kind < length else 16 + kind - length) & 1:
                    _mark(bits.wanted, int64(features[kind]), number)
                    demanded += 1
        for plane in range(len(bits.needed)):
            if demanded >> plane & 1:
                _mark(bits.needed, plane, number)


@kernel
def least_excess(tables: Tables, ply: int, parts: Parts, columns: Array, subsets: Array, bits: Bits) -> None:
    """Find and remember the least excess that any of `columns` has on each subset."""
    _lay_out(tables, parts, subsets, bits)
    members = bits.members
    terms = bits.terms
    order = parts.order
    scale = np.uint64(WIDTH)  # an unsigned index needs no check for being negative
    nothing = fill(terms, 0)
    everything = load(bits.keep, 0)
    hit = price(tables, ply + 2)
    for column in columns:
        legal = _legal(bits, parts.features[column]) if tables.hard else everything
        if where_equal(legal, nothing) == -1:
            continue
        store(terms, 0, load(members, parts.row_of[column] * WIDTH))
        met = nothing
        count = hit
        for four in range(np.uint64(parts.starts[column] // 4), np.uint64(parts.starts[column + 1] // 4)):
            at = four * np.uint64(4)
            met = met | load(members, order[at] * scale) | load(members, order[at + np.uint64(1)] * scale)
            met = (
                met | load(members, order[at + np.uint64(2)] * scale) | load(members, order[at + np.uint64(3)] * scale)
            )
            store(terms, count * WIDTH, met)
            end = int64(parts.ends[four])  # a branch here would be mispredicted at every part
            met = met & load(bits.keep, end * WIDTH)
            count = count + end
        _count(terms, count, bits.score)
        _keep_higher(bits, legal)
    for number in range(len(subsets)):
        size = subsets[number, SIZE]
        most = 0
        for plane in range(len(bits.best)):
            most |= (int64(bits.best[plane, number // BITS]) >> number % BITS & 1) << plane
        subsets[number, EXCESS] = size + hit - most
        remember(tables.memory, subsets[number, KEY], floor(tables, ply + 1, size, 1) + size + hit - most, TIGHT)
