"""Find perfect play with no search, where a guess meets a plain lower bound. That is so in most small positions.

No play costs less than the floor and the least excess: see `bounds.py`. A guess with that excess costs just so much
if each of its parts can be played at its own floor.
"""

from ...patterns.compiled.jit import helper, int64, kernel
from .bounds import candidate_excess, count_excess
from .moves import bound_parts, find_moves, split
from .search import set_floor
from .tables import COLUMN_MASK, Array, Scratch, Tables, hints

UNSEEN = -1  # in place of a guess, where it takes a search to find one


@kernel
def best_at_sight(
    tables: Tables, work: Scratch, rows: Array, edges: Array, played: Array, turns: Array, left: int,
    features: Array, holders: Array, totals: Array, columns: Array,
) -> None:  # fmt: skip
    """Give each set its least total and the column of its best guess, or UNSEEN.

    The sets lie end to end in `rows`, between `edges`, and the columns that led to them in `played`, between `turns`.
    `features` has a row for each column, and `holders` is zero between uses.
    """
    for number in range(len(totals)):
        own = rows[edges[number] : edges[number + 1]]
        ply = turns[number + 1] - turns[number]
        for turn in range(ply):
            for place in range(work.path.shape[1]):
                work.path[turn, place] = tables.guesses[place, played[turns[number] + turn]]
        excess, column = _best_candidate(tables, own)
        if column == UNSEEN:
            _count_holders(tables, own, features, holders, 1)
            excess, column = _best_guess(tables, work, ply, own, left, features, holders)
            _count_holders(tables, own, features, holders, -1)
        totals[number] = set_floor(tables, ply, own) + excess
        columns[number] = column


@helper
def _best_candidate(tables: Tables, rows: Array) -> tuple[int, int]:
    """The first candidate that tells all apart, or else the first that leaves one pair, with its excess."""
    least = 2
    column = UNSEEN
    for at in range(len(rows)):
        excess = candidate_excess(tables, rows[at : at + 1], rows)
        if excess < least:
            least = excess
            column = tables.column_of[rows[at]]
    return least, column


@helper
def _best_guess(
    tables: Tables, work: Scratch, ply: int, rows: Array, left: int, features: Array, holders: Array
) -> tuple[int, int]:
    """The least excess, and of the guesses that meet that bound the one that a search would choose."""
    demands = hints(tables, work.path, ply, rows[0])
    too_much = len(rows) // 2 + 1  # so much excess seldom leaves only easy parts, and the set may be crowded
    excess = count_excess(tables, work, rows, demands, too_much, int64(1), len(rows) > 0)
    if excess == too_much:
        return excess, UNSEEN
    count = find_moves(tables, tables.weights, work, rows, demands, excess + 1, too_much)
    moves = work.moves[ply]
    for at in range(count):
        moves[at] = work.found[at] & COLUMN_MASK
    low = set_floor(tables, ply, rows) + excess
    best = UNSEEN
    best_promise = -1
    for column in moves[:count]:
        promise = 0
        for feature in features[column]:
            promise += holders[feature] * (len(rows) - holders[feature])
        if promise > best_promise:
            part_count = split(tables, work, ply, rows, column)
            if bound_parts(tables, work, ply, part_count, left - 1, int64(0), low, low + 1) == low:
                best = column
                best_promise = promise
    return excess, best


@helper
def _count_holders(tables: Tables, rows: Array, features: Array, holders: Array, step: int) -> None:
    for row in rows:
        for feature in features[tables.column_of[row]]:
            holders[feature] += step
