"""Lower bounds for every guess on a set, or for one guess played on several sets, whatever they are."""

from ...patterns.compiled.jit import int64, kernel
from ...patterns.compiled.lanes import WIDTH
from .bounds import allowed
from .moves import added, bound_parts, find_moves, split
from .search import set_floor
from .tables import COLUMN_BITS, COLUMN_MASK, IMPOSSIBLE, Array, Scratch, Tables, hints


@kernel
def add_excess(tables: Tables, work: Scratch, ply: int, rows: Array, edges: Array, lows: Array, totals: Array) -> None:
    """The sets lie end to end in `rows`, between `edges`, and each column's total counts their `lows`.

    Where a column's guess may be played, put its floor and excess in the place of that low.
    """
    for number in range(len(lows)):
        own = rows[edges[number] : edges[number + 1]]
        change = set_floor(tables, ply, own) - lows[number]
        demands = hints(tables, work.path, ply, own[0])
        count = find_moves(tables, tables.weights, work, own, demands, IMPOSSIBLE, len(own) + 2)
        for row in own:
            work.member[tables.column_of[row]] = 1
        for move in work.found[:count]:
            column = move & COLUMN_MASK
            totals[column] += change + added(tables, ply, move >> COLUMN_BITS, work.member[column] == 1)
        for row in own:
            work.member[tables.column_of[row]] = 0


@kernel
def add_parts(
    tables: Tables, work: Scratch, ply: int, rows: Array, edges: Array, left: int, beta: int, totals: Array
) -> None:
    """After `add_excess`: raise each total that is under `beta` by the bounds of the parts that its guess leaves."""
    for number in range(len(edges) - 1):
        own = rows[edges[number] : edges[number + 1]]
        if len(own) < 3 or tables.stop[0]:
            continue
        demands = hints(tables, work.path, ply, own[0])
        for base in range(0, tables.guess_count, WIDTH):
            legal = allowed(tables, work, base, own[0], demands, ply < 0)
            for column in range(base, min(base + WIDTH, tables.guess_count)):
                if totals[column] < beta and legal >> (column - base) & 1:
                    count = split(tables, work, ply, own, column)
                    totals[column] = bound_parts(tables, work, ply, count, left - 1, int64(0), totals[column], beta)
