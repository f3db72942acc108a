"""List a position's guesses in order of excess, and bound each one by its parts."""

from ...patterns.compiled.jit import helper, int64
from .bounds import LIST, bound, count_excess, weigh_excess
from .crowding import crowding, is_crowded
from .tables import (
    COLUMN_BITS,
    EVERY_GUESS,
    EXACT,
    IMPOSSIBLE,
    LOOSE,
    Array,
    Scratch,
    Tables,
    Weights,
    floor,
    hints,
    position_key,
    price,
    recall,
    weight,
)

# The fields of a part, in `Scratch.parts`.
SIZE, START, END, KEY, MASS, DEMANDS, LOW, KIND = range(8)
FIELDS = 8


@helper
def find_moves(
    tables: Tables, weights: Weights, work: Scratch, rows: Array, demands: int, limit: int, most: int
) -> int:
    """List in `work.found` the guesses with excess under `limit`, and under `most` if it is counted."""
    if weights is None:
        return count_excess(tables, work, rows, demands, min(limit, most), int64(LIST), len(rows) > 0)
    else:
        return weigh_excess(tables, work, rows, demands, limit, int64(LIST), most)


@helper
def sort_moves(weights: Weights, work: Scratch, moves: Array, count: int, limit: int) -> None:
    """Copy the guesses that were found to `moves`, by excess and then by column."""
    if weights is None:
        for excess in range(limit + 1):
            work.tally[excess] = 0
        for i in range(count):
            work.tally[(work.found[i] >> COLUMN_BITS) + 1] += 1
        for excess in range(limit):
            work.tally[excess + 1] += work.tally[excess]
        for i in range(count):
            excess = work.found[i] >> COLUMN_BITS
            moves[work.tally[excess]] = work.found[i]
            work.tally[excess] += 1
    else:
        shell_sort(work, moves, count)


@helper
def shell_sort(work: Scratch, moves: Array, count: int) -> None:
    """`sort_moves` for an excess of any size. Numba's own sort allocates."""
    for i in range(count):
        moves[i] = work.found[i]
    for gap in (3937, 1750, 701, 301, 132, 57, 23, 10, 4, 1):
        for i in range(gap, count):
            move = moves[i]
            j = i
            while j >= gap and moves[j - gap] > move:
                moves[j] = moves[j - gap]
                j -= gap
            moves[j] = move


@helper
def reach(tables: Tables, weights: Weights, ply: int, room: int, most: int) -> int:
    """The excess from which a guess is sure to add `room` or more to the floor."""
    if weights is not None:
        return room
    if not price(tables, ply + 2):
        return most
    return min(room + 1 - price(tables, ply + 1), most)  # one of its excess may be for a hit that is free


@helper
def added(tables: Tables, ply: int, excess: int, candidate: bool) -> int:
    """What a guess with this excess adds to the floor. A deadline makes part of it free."""
    if tables.deadline == EVERY_GUESS:
        return excess
    miss = int64(not candidate)
    return price(tables, ply + 1) * miss + price(tables, ply + 2) * (excess - miss)


@helper
def is_candidate(tables: Tables, rows: Array, column: int) -> bool:
    found = False
    for row in rows:
        found |= tables.column_of[row] == column
    return found


@helper
def tells_apart(tables: Tables, work: Scratch, rows: Array, column: int) -> bool:
    shared = 0
    for row in rows:
        shared += work.slots[tables.colours[row, column]]
        work.slots[tables.colours[row, column]] = 1
    for row in rows:
        work.slots[tables.colours[row, column]] = 0
    return shared == 0


@helper
def split(tables: Tables, work: Scratch, ply: int, rows: Array, column: int) -> int:
    """Play a guess: record its parts of three or more words, largest first, and return how many.

    Smaller parts need no search. With two guesses left they cost their floor, which the excess has counted.
    """
    parts = work.parts[ply]
    slots = work.slots
    codes = work.found
    count = 0
    for place in range(work.path.shape[1]):
        work.path[ply, place] = tables.guesses[place, column]
    for i in range(len(rows)):
        codes[i] = tables.colours[rows[i], column]
        slots[codes[i]] += 1
        work.tally[count] = codes[i]
        count += slots[codes[i]] == 3
    for i in range(1, count):
        code = work.tally[i]
        j = i
        while j and slots[work.tally[j - 1]] < slots[code]:
            work.tally[j] = work.tally[j - 1]
            j -= 1
        work.tally[j] = code
    end = 0
    for part in range(count):
        size = slots[work.tally[part]]
        end += size
        parts[part, SIZE] = size
        parts[part, START] = parts[part, END] = end  # the start moves back as the part is filled
        parts[part, KEY] = parts[part, MASS] = 0
        slots[work.tally[part]] = ~part
    for i in range(len(rows) - 1, -1, -1):
        part = ~slots[codes[i]]
        if part >= 0:
            parts[part, START] -= 1
            parts[part, KEY] += tables.keys[rows[i]]
            parts[part, MASS] += weight(tables.weights, rows[i])
            work.rows[ply, parts[part, START]] = rows[i]
    for i in range(len(rows)):
        slots[codes[i]] = 0
    return count


@helper
def bound_parts(tables: Tables, work: Scratch, ply: int, count: int, left: int, fan: int, total: int, beta: int) -> int:
    """Raise `total` by the parts' remembered bounds, then by fresh ones, until it reaches `beta`.

    Parts are played independently, so their bounds add up. `total` has each one's floor already.
    `fan` is that of the set that was split if it is crowded, and otherwise 0.
    """
    parts = work.parts[ply]
    for part in range(count):
        rows = work.rows[ply, parts[part, START] : parts[part, END]]
        demands = hints(tables, work.path, ply + 1, rows[0])
        key = position_key(tables, parts[part, KEY], demands, parts[part, SIZE], ply + 1, left)
        least = floor(tables, ply + 1, parts[part, MASS], weight(tables.weights, rows[0]))
        extra = crowding(tables, ply + 1, rows, left, fan) if fan else 0
        low, kind = recall(tables.memory, key)
        low = max(low, least + extra)
        parts[part, DEMANDS] = demands
        parts[part, KEY] = key
        parts[part, LOW] = low
        parts[part, KIND] = kind
        total += low - least
        if total >= beta:
            return min(total, IMPOSSIBLE)
    for part in range(count):
        # The least excess of a crowded part is slow to find, and says little more than its crowding does.
        if parts[part, KIND] == LOOSE and not is_crowded(tables, ply + 1, parts[part, SIZE]):
            rows = work.rows[ply, parts[part, START] : parts[part, END]]
            total -= parts[part, LOW]
            demands = parts[part, DEMANDS]
            key = parts[part, KEY]
            low, kind = bound(tables, tables.weights, work, ply + 1, rows, demands, key, left, beta - total)
            parts[part, LOW] = max(parts[part, LOW], low)
            parts[part, KIND] = kind
            total += parts[part, LOW]
            if total >= beta:
                break
    return min(total, IMPOSSIBLE)


@helper
def fair_share(parts: Array, part: int, gap: int) -> int:
    """How much of the `gap` one part should close, if the larger parts that are still open close the rest.

    The larger a part is, the further its bound tends to lie below its cost. Shares go by the square of the size.
    """
    whole = 0
    for other in range(part + 1):
        if parts[other, KIND] != EXACT:
            whole += parts[other, SIZE] ** 2
    return int64(gap * (parts[part, SIZE] ** 2 / whole) + 0.5)


@helper
def largest_family(tables: Tables, work: Scratch, rows: Array, family: Array) -> tuple[int, int]:
    """Copy to `family` the most words of `rows` that differ in one place only. Returns how many, and their key."""
    most = best = where = count = key = 0
    for place in range(tables.families.shape[1]):
        for row in rows:
            number = tables.families[row, place]
            work.kin[number] += 1
            if work.kin[number] > most:
                most = work.kin[number]
                best = number
                where = place
        for row in rows:
            work.kin[tables.families[row, place]] = 0
    for row in rows:
        if tables.families[row, where] == best:
            family[count] = row
            count = count + 1
            key = key + tables.keys[row]
    return count, key
