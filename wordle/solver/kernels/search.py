"""Branch and bound for the least cost of a set of candidates. `bounds.py` explains floor and excess."""

from ...patterns.compiled.bits import atomic_add, atomic_min
from ...patterns.compiled.jit import helper, int64, kernel
from .agenda import BEST, LOWS, NEXT, PAUSE, allow_effort, spend_effort
from .bounds import bound
from .crowding import crowded_reach, find_crowded_moves, is_crowded, plain_excess
from .moves import (
    END,
    KEY,
    KIND,
    LOW,
    MASS,
    SIZE,
    START,
    added,
    bound_parts,
    fair_share,
    find_moves,
    is_candidate,
    largest_family,
    reach,
    shell_sort,
    sort_moves,
    split,
    tells_apart,
)
from .tables import (
    COLUMN_BITS,
    COLUMN_MASK,
    EVERY_GUESS,
    EXACT,
    IMPOSSIBLE,
    LOOSE,
    TIGHT,
    Array,
    Scratch,
    Tables,
    floor,
    hints,
    mass,
    position_key,
    recall,
    remember,
    weight,
)


@helper
def set_floor(tables: Tables, ply: int, rows: Array) -> int:
    return floor(tables, ply, mass(tables.weights, rows), weight(tables.weights, rows[0]))


@kernel
def search(
    tables: Tables, work: Scratch, ply: int, rows: Array, left: int, low: int, beta: int, agenda: Array, top: bool
) -> int:
    """The least cost of `rows` with `left` guesses if that is under `beta`, or else `beta`.

    `low` is a known lower bound. At the `top`, moves come from `agenda` and the result goes to it and to
    `work.choice`, so that several threads can share one position. Among equal moves the first always wins.

    Only Python and this function may call it: Numba's cache crashes on other callers of a recursive
    function. For the same reason no argument may be a literal, which would compile a second version.
    """
    parts = work.parts[ply]
    moves = work.moves[ply]
    weights = tables.weights
    least = set_floor(tables, ply, rows)
    demands = hints(tables, work.path, ply, rows[0])
    most = len(rows) if left > 2 else 2  # so much excess learns nothing, or leaves too much for one guess
    every_guess = tables.breadth >= tables.guess_count and not tables.candidates_only
    crowded = is_crowded(tables, ply, len(rows))
    best = beta
    rank = -1
    limit = -1
    count = 0
    fan = int64(0)
    while not tables.stop[0]:
        rank += 1
        if top:
            rank = atomic_add(agenda, NEXT, 1)
            leader = atomic_add(agenda, BEST, 0)
            best = (leader >> COLUMN_BITS) + (rank < (leader & COLUMN_MASK))
            if rank >= agenda[PAUSE]:
                break
        if best <= low or rank >= tables.breadth:  # nothing beats a lower bound that has been met
            break
        if tables.patience:
            spend_effort(tables, work, agenda, len(rows))
        room = best - least
        too_much = crowded_reach(tables, rows, room) if crowded else reach(tables, weights, ply, room, most)
        # A higher limit only adds to the end of the list.
        while rank >= count and limit < too_much:
            if crowded:
                limit = too_much
                count, fan = find_crowded_moves(tables, work, ply, rows, limit)
                shell_sort(work, moves, count)
            else:
                # The first move often meets the bound, so the worse ones are listed only when they are needed.
                limit = reach(tables, weights, ply, low + 1 - least, most) if limit < 0 else too_much
                count = find_moves(tables, weights, work, rows, demands, limit, most)
                sort_moves(weights, work, moves, count, limit)
        if rank >= count:
            break
        column = moves[rank] & COLUMN_MASK
        excess = moves[rank] >> COLUMN_BITS
        if excess >= too_much:  # and later moves have no less excess
            break
        if top:
            allow_effort(tables, agenda, rank, count)
        if crowded:  # the parts' crowding is added with their other bounds
            excess = plain_excess(tables, work, rows, column)
        may_win = tables.deadline != EVERY_GUESS and is_candidate(tables, rows, column)  # only a deadline asks
        total = least + added(tables, ply, excess, may_win)
        if total >= best or (top and len(agenda) > LOWS and agenda[LOWS + column] >= best):
            continue
        if left == 2:
            if not tells_apart(tables, work, rows, column):  # one guess cannot find two words
                continue
        else:
            part_count = split(tables, work, ply, rows, column)
            total = bound_parts(tables, work, ply, part_count, left - 1, fan, total, best)
            # Rhymes are what breaks a limit. With every guess allowed, play that finds a part finds any few of its
            # words as soon, under any rule. So if its largest family cannot be found in time, nor can the part.
            # Families recur.
            for part in range(part_count if left > 3 and every_guess else 0):
                if total >= best or parts[part, SIZE] <= left + 1:
                    break
                inner = work.rows[ply, parts[part, START] : parts[part, END]]
                size, key = largest_family(tables, work, inner, work.rhymes[ply])
                if parts[part, KIND] == EXACT or size < left:
                    continue
                inner = work.rhymes[ply, :size]
                key = ~position_key(tables, key, hints(tables, work.path, ply + 1, inner[0]), size, ply + 1, left - 1)
                value = recall(tables.memory, key)[0]
                worst = mass(weights, inner) * (left - 1)
                if not value:  # any play will do, so the worst counts as the bound to meet
                    value = search(tables, work, ply + 1, inner, left - 1, worst, worst + 1, agenda, ply < 0) + 1
                    remember(tables.memory, key, value, EXACT)
                if value > worst + 1:
                    total = IMPOSSIBLE
            # Raising a bound part of the way is far quicker than finding a cost. So the parts of a crowded set are
            # first asked for a share each of the gap up to `best`, which is enough to rule out most guesses.
            for sharing in range(int64(crowded), -1, -1):
                # The smallest first: each true cost leaves less room for the large ones.
                for part in range(part_count - 1, -1, -1):
                    if total >= best:
                        break
                    if parts[part, KIND] == EXACT:
                        continue
                    gap = fair_share(parts, part, best - total) if sharing else best - total
                    if gap == 0:
                        continue
                    inner = work.rows[ply, parts[part, START] : parts[part, END]]
                    known = parts[part, LOW]
                    worst = parts[part, MASS] * (left - 1)  # no play within the limit costs more
                    aim = min(known + gap, worst + 1)
                    value = search(tables, work, ply + 1, inner, left - 1, known, aim, agenda, ply < 0)
                    if value > worst:
                        value = IMPOSSIBLE
                    # A search that fails has shown that the cost is at least `aim`.
                    parts[part, LOW] = value
                    parts[part, KIND] = EXACT if value < aim else TIGHT
                    remember(tables.memory, parts[part, KEY], value, parts[part, KIND])
                    total += value - known
        if total < best:
            best = total
            if top:
                atomic_min(agenda, BEST, total << COLUMN_BITS | rank)
                work.choice[0] = total
                work.choice[1] = rank
                work.choice[2] = column
    return best


@kernel
def lower_bound(
    tables: Tables, work: Scratch, ply: int, rows: Array, left: int, cost: int, kind: int
) -> tuple[int, int]:
    """A bound for a position that Python names, and its kind. It is raised no further than `cost`.

    Unless `kind` is LOOSE, `cost` is itself a bound of that kind, to be remembered.
    """
    set_key = 0
    for row in rows:
        set_key += tables.keys[row]
    demands = hints(tables, work.path, ply, rows[0])
    key = position_key(tables, set_key, demands, len(rows), ply, left)
    if kind != LOOSE:
        remember(tables.memory, key, cost, kind)
        return cost, kind
    low, kind = recall(tables.memory, key)
    return (low, kind) if kind != LOOSE else bound(tables, tables.weights, work, ply, rows, demands, key, left, cost)
