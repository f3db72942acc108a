"""Lower bounds on what a set of candidates costs.

A set of n words needs at least 2n - 1 guesses in all, its *floor*: one word is hit at once and the rest take
two. A guess's *excess* is what it must add to that. Only one word of a part can be hit next, so each word that
shares a part with an earlier one adds one, and a guess that is not itself a candidate adds one more. Some guess
must be played, so the least excess of any guess bounds the set.

With weights the same holds word by word: rows come heaviest first, so no play hits a part's words in a better order.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from ...patterns.compiled.bits import lowest_bit
from ...patterns.compiled.jit import helper, int64, intrinsic
from ...patterns.compiled.lanes import WIDTH, equal, fill, least, load, store, where_equal, where_greater
from .tables import (
    COLUMN_BITS,
    EXACT,
    IMPOSSIBLE,
    LOOSE,
    TIGHT,
    Array,
    Scratch,
    Tables,
    Weights,
    floor,
    mass,
    price,
    remember,
)

LIST = -1  # as `enough`: list the guesses, in place of finding the least excess
_FEW = 12


@intrinsic
def _where(_: Any, bits: Any, lanes: Any) -> Any:
    """The lanes whose bit is set, and zero in the others."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), WIDTH))
        return builder.select(chosen, args[1], ir.Constant(args[1].type, None))

    return lanes(types.int64, lanes), emit


@helper
def allowed(tables: Tables, work: Scratch, base: int, row: int, demands: int, members_only: bool) -> int:
    """One bit for each of 64 guesses that may be played."""
    guesses = tables.guesses
    word = tables.answers[row]
    copies = tables.copies[row]
    length, stride = guesses.shape
    legal = -1 if base + WIDTH <= tables.guess_count else (1 << (tables.guess_count - base)) - 1
    if members_only:  # a candidate meets every demand
        return legal & where_equal(load(work.member, base), fill(guesses, 1))
    if demands:
        for place in range(length):
            if demands >> place & 1:
                legal &= where_equal(load(guesses, place * stride + base), fill(guesses, word[place]))
        for place in range(length):
            if legal and demands >> (16 + place) & 1:
                letter = fill(guesses, word[place])
                count = fill(guesses, 1)
                for other in range(length):
                    count += equal(load(guesses, other * stride + base), letter)
                legal &= where_greater(count, fill(guesses, copies[place]))
    return legal


@helper
def _next_four(colours: Array, block: Array, rows: Array, done: int, base: int) -> tuple[Any, Any, Any, Any]:
    """For four more words: 1 for each guess that puts the word in a new part. Past the end, the last word repeats.

    Each word's colours are compared with every earlier word's. That is quadratic, but it needs no counters.
    """
    last = len(rows) - 1
    stride = colours.shape[1]
    one = fill(colours, 1)
    a = load(colours, rows[done] * stride + base)
    b = load(colours, rows[min(done + 1, last)] * stride + base)
    c = load(colours, rows[min(done + 2, last)] * stride + base)
    d = load(colours, rows[min(done + 3, last)] * stride + base)
    new_a = one
    new_b = least(one, a ^ b)
    new_c = least(least(one, c ^ a), c ^ b)
    new_d = least(least(one, d ^ a), least(d ^ b, d ^ c))
    for at in range(0, done * WIDTH, WIDTH):
        earlier = load(block, at)
        new_a = least(new_a, a ^ earlier)
        new_b = least(new_b, b ^ earlier)
        new_c = least(new_c, c ^ earlier)
        new_d = least(new_d, d ^ earlier)
    store(block, done * WIDTH, a)
    store(block, (done + 1) * WIDTH, b)
    store(block, (done + 2) * WIDTH, c)
    store(block, (done + 3) * WIDTH, d)
    return new_a, new_b, new_c, new_d


@helper
def count_excess(tables: Tables, work: Scratch, rows: Array, demands: int, limit: int, enough: int, hit: bool) -> int:
    """Find the guesses whose excess is under `limit`, 64 at a time. Without `hit`, being no candidate adds nothing.

    With `enough` as LIST, list them in `work.found` and return how many there are. Otherwise return the
    least excess (or `limit`), stopping early at one as low as `enough`.
    """
    colours = tables.colours
    block = work.block
    n = len(rows)
    found = 0
    ceiling = np.iinfo(colours.dtype).max
    for row in rows:
        work.member[tables.column_of[row]] = 1
    for base in range(0, colours.shape[1], WIDTH):
        alive = allowed(tables, work, base, rows[0], demands, tables.candidates_only)
        done = 0
        score = load(work.member, base) if hit else fill(colours, 1)  # one for being a candidate, and the parts so far
        while alive and done < n:
            a, b, c, d = _next_four(colours, block, rows, done, base)
            score += a + b + c + d
            done = min(done + 4, n)
            if done + 1 >= limit:  # excess only grows with more words, so a guess that has too much is out
                alive &= where_greater(score, fill(colours, min(done + 1 - limit, ceiling)))
        work.effort[0] += done * (done + 8)
        if alive:
            store(block, 0, score)
            while alive:
                lane = lowest_bit(alive)
                alive &= alive - 1
                excess = n + 1 - int64(block[lane])
                if enough == LIST:
                    work.found[found] = excess << COLUMN_BITS | base + lane
                    found += 1
                else:
                    limit = min(limit, excess)
        if limit <= enough or tables.stop[0]:
            break
    for row in rows:
        work.member[tables.column_of[row]] = 0
    return found if enough == LIST else limit


@helper
def weigh_excess(tables: Tables, work: Scratch, rows: Array, demands: int, limit: int, enough: int, most: int) -> int:
    """`count_excess` with weights, among the guesses whose counted excess is under `most`."""
    colours = tables.colours
    weights = tables.weights
    block = work.block
    n = len(rows)
    found = 0
    ceiling = np.iinfo(colours.dtype).max
    zero = fill(colours, 0)
    heaviest = weights[rows[0]]
    for row in rows:
        work.member[tables.column_of[row]] = 1
        work.worth[tables.column_of[row]] = weights[row]
    for base in range(0, colours.shape[1], WIDTH):
        # A guess that is no candidate gives up the hit on the heaviest word, which may alone be too much.
        alive = allowed(tables, work, base, rows[0], demands, tables.candidates_only or limit <= heaviest)
        done = 0
        if not alive:
            continue
        score = load(work.member, base)
        shared = fill(weights, heaviest)
        room = load(work.worth, base) + fill(weights, limit)
        while alive and done < n:
            a, b, c, d = _next_four(colours, block, rows, done, base)
            score += a + b + c + d
            for new in (a, b, c, d):
                if done < n:
                    shared += _where(where_equal(new, zero), fill(weights, weights[rows[done]]))
                    done += 1
            alive &= where_greater(room, shared)
            if done + 1 >= most:
                alive &= where_greater(score, fill(colours, min(done + 1 - most, ceiling)))
        work.effort[0] += done * (done + 32)
        if alive:
            store(work.sums, 0, shared)
            while alive:
                lane = lowest_bit(alive)
                alive &= alive - 1
                excess = work.sums[lane] - work.worth[base + lane]
                if enough == LIST:
                    work.found[found] = excess << COLUMN_BITS | base + lane
                    found += 1
                else:
                    limit = min(limit, excess)
        if limit <= enough or tables.stop[0]:
            break
    for row in rows:
        work.member[tables.column_of[row]] = 0
        work.worth[tables.column_of[row]] = 0
    return found if enough == LIST else limit


@helper
def candidate_excess(tables: Tables, guesses: Array, rows: Array) -> int:
    """The least excess of guessing one of these candidates, counted no higher than 2."""
    best = 2
    for guess in guesses:
        column = tables.column_of[guess]
        excess = 0
        for i in range(1, len(rows)):
            code = tables.colours[rows[i], column]
            for j in range(i):
                if tables.colours[rows[j], column] == code:
                    excess += 1
                    break
            if excess >= best:
                break
        best = min(best, excess)
        if best == 0:
            break
    return best


@helper
def _counted_bound(
    tables: Tables, work: Scratch, ply: int, rows: Array, demands: int, key: int, left: int, beta: int
) -> tuple[int, int]:
    n = len(rows)
    enough = 0
    least_cost = floor(tables, ply, n, 1)
    hit = price(tables, ply + 1) == 1
    if not price(tables, ply + 2):
        # The third guess from here is free, so excess says nothing. Guessing candidates one by one finds them
        # all within n guesses, and pays no more than the floor if the deadline is nearer, or n or more away.
        due = tables.deadline - ply
        return least_cost, EXACT if left >= n and (due < 2 or due >= n) else TIGHT
    if n <= _FEW:
        # A candidate that tells all apart meets the floor. If none does, every guess has some excess, and
        # a candidate that leaves one pair has the least, given a third guess for that pair.
        excess = candidate_excess(tables, rows, rows)
        if excess == 0 or (hit and excess == 1 and left > 2):
            return least_cost + excess, EXACT
        enough = int64(hit)
    most = n if left > 2 else 2 if hit else 1  # so much excess learns nothing, or leaves too much for one guess
    limit = min(beta - least_cost, most)
    if limit <= enough:
        return least_cost + enough, LOOSE
    excess = count_excess(tables, work, rows, demands, limit, enough, hit)
    if left == 2 and excess == most:
        low = IMPOSSIBLE
        kind = EXACT
    elif excess == limit:
        low = least_cost + excess
        kind = LOOSE
    else:
        # The bound is met if no part has over two words, or if guesses after the second are free and enough.
        met = excess == 0 or (excess == 1 and left > 2) or (not hit and left >= n)
        low = least_cost + excess
        kind = EXACT if met else TIGHT
    remember(tables.memory, key, low, kind)
    return low, kind


@helper
def _weighed_bound(
    tables: Tables, work: Scratch, ply: int, rows: Array, demands: int, key: int, left: int, beta: int
) -> tuple[int, int]:
    n = len(rows)
    weights = tables.weights
    least_cost = floor(tables, ply, mass(weights, rows), weights[rows[0]])
    if n <= _FEW and candidate_excess(tables, rows[:1], rows) == 0:  # the heaviest word tells all apart
        return least_cost, EXACT
    limit = min(beta, IMPOSSIBLE) - least_cost
    if limit <= 0:
        return least_cost, LOOSE
    excess = weigh_excess(tables, work, rows, demands, limit, int64(0), n if left > 2 else 2)
    kind = EXACT if excess == 0 else LOOSE if excess == limit else TIGHT  # no weight is zero, so 0 means no pair
    remember(tables.memory, key, least_cost + excess, kind)
    return least_cost + excess, kind


@helper
def bound(
    tables: Tables, weights: Weights, work: Scratch, ply: int, rows: Array, demands: int, key: int, left: int, beta: int
) -> tuple[int, int]:
    """A lower bound for three or more words with two or more guesses left, and its kind.

    It is raised no further than `beta`, the cost at which the caller loses interest.
    """
    if weights is None:
        return _counted_bound(tables, work, ply, rows, demands, key, left, beta)
    else:
        return _weighed_bound(tables, work, ply, rows, demands, key, left, beta)
