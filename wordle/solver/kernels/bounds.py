"""Lower bounds on the total guesses that a set of candidates needs, and the table that keeps them.

A set of n words needs at least 2n - 1 guesses in all: one word is hit at once and the rest take two.
A guess's *excess* is what it must add to that: one for each word that shares a part with an earlier
word, and one more if the guess is not itself a candidate. The least excess of any guess bounds the set.
"""

from typing import NamedTuple

import numpy as np

from ...engine.kernels.bits import lowest_bit, mix
from ...engine.kernels.jit import helper, int64
from ...engine.kernels.lanes import WIDTH, equal, fill, least, load, store, where_equal, where_greater

Array = np.ndarray

IMPOSSIBLE = 1 << 22
COLUMN_BITS = 20
COLUMN_MASK = (1 << COLUMN_BITS) - 1
# What a remembered figure is: a bound, the best bound that excess can give, or the true total.
LOOSE, TIGHT, EXACT = 0, 1, 2
_FEW = 12


class Board(NamedTuple):
    """What the threads of one search share. Rows are candidates and columns are guesses."""

    table: Array  # colours by row and column
    guesses: Array  # letters by place and column
    guess_count: int
    answers: Array  # letters by row and place
    copies: Array  # by row and place: which copy of its letter this is, from 1
    column_of: Array  # by row
    keys: Array  # a random number for each row; a set's key is their sum
    memory: Array  # the table of bounds: two numbers to an entry
    hard: bool
    candidates_only: bool
    breadth: int
    stop: Array  # set by another thread to end the search


class Scratch(NamedTuple):
    """One thread's working space. Arrays with two axes have a row for each ply."""

    path: Array  # the letters of the guesses played
    rows: Array  # the candidates, with each part together
    moves: Array  # excess and column of the guesses to try
    parts: Array  # see `search.py`
    found: Array
    tally: Array
    slots: Array  # by colours; zero between uses
    member: Array  # by column; zero between uses
    block: Array


@helper
def hints(board: Board, path: Array, ply: int, row: int) -> int:
    """What hard mode demands after `ply` guesses, as bits over the places of one candidate.

    Bit p: its letter must stay at place p. Bit 16 + p: that copy of its letter must be used.
    """
    demands = 0
    if board.hard:
        length = path.shape[1]
        for turn in range(ply):
            for place in range(length):
                letter, copies = board.answers[row, place], 0
                for other in range(length):
                    copies += path[turn, other] == letter
                demands |= int64(path[turn, place] == letter) << place
                demands |= int64(copies >= board.copies[row, place]) << (16 + place)
    return demands


@helper
def _legal(guesses: Array, base: int, word: Array, copies: Array, demands: int) -> int:
    """One bit for each of 64 guesses that meets the demands."""
    length, stride = guesses.shape
    legal = -1
    for place in range(length):
        if demands >> place & 1:
            legal &= where_equal(load(guesses, place * stride + base), fill(guesses, word[place]))
    for place in range(length):
        if legal and demands >> (16 + place) & 1:
            letter, count = fill(guesses, word[place]), fill(guesses, 1)
            for other in range(length):
                count += equal(load(guesses, other * stride + base), letter)
            legal &= where_greater(count, fill(guesses, copies[place]))
    return legal


@helper
def scan(board: Board, work: Scratch, rows: Array, demands: int, limit: int, enough: int) -> int:
    """Find the guesses whose excess is under `limit`, 64 at a time.

    With `enough` below zero, list them in `work.found` and return how many there are. Otherwise
    return the least excess (or `limit`), stopping early at one as low as `enough`.

    Each word's colours are compared with every earlier word's. That is quadratic, but it needs no
    counters, and a block is dropped as soon as all of its guesses have too much excess.
    """
    table, block, n = board.table, work.block, len(rows)
    stride, found = table.shape[1], 0
    one, ceiling = fill(table, 1), np.iinfo(table.dtype).max
    for row in rows:
        work.member[board.column_of[row]] = 1
    for base in range(0, stride, WIDTH):
        alive = -1 if base + WIDTH <= board.guess_count else (1 << (board.guess_count - base)) - 1
        score = load(work.member, base)  # parts so far, and one for being a candidate
        if board.candidates_only:
            alive &= where_equal(score, one)
        elif demands:
            alive &= _legal(board.guesses, base, board.answers[rows[0]], board.copies[rows[0]], demands)
        done = 0
        while alive and done < n:
            a = load(table, rows[done] * stride + base)
            b = load(table, rows[min(done + 1, n - 1)] * stride + base)
            c = load(table, rows[min(done + 2, n - 1)] * stride + base)
            d = load(table, rows[min(done + 3, n - 1)] * stride + base)
            new_a, new_b = one, least(one, a ^ b)
            new_c = least(least(one, c ^ a), c ^ b)
            new_d = least(least(one, d ^ a), least(d ^ b, d ^ c))
            for at in range(0, done * WIDTH, WIDTH):
                earlier = load(block, at)
                new_a, new_b = least(new_a, a ^ earlier), least(new_b, b ^ earlier)
                new_c, new_d = least(new_c, c ^ earlier), least(new_d, d ^ earlier)
            store(block, done * WIDTH, a)
            store(block, (done + 1) * WIDTH, b)
            store(block, (done + 2) * WIDTH, c)
            store(block, (done + 3) * WIDTH, d)
            score += new_a + new_b + new_c + new_d
            done = min(done + 4, n)
            if done + 1 >= limit:
                alive &= where_greater(score, fill(table, min(done + 1 - limit, ceiling)))
        if alive:
            store(block, 0, score)
            while alive:
                lane = lowest_bit(alive)
                alive &= alive - 1
                excess = n + 1 - int64(block[lane])
                if enough < 0:
                    work.found[found] = excess << COLUMN_BITS | base + lane
                    found += 1
                else:
                    limit = min(limit, excess)
        if limit <= enough or board.stop[0]:
            break
    for row in rows:
        work.member[board.column_of[row]] = 0
    return found if enough < 0 else limit


@helper
def _candidate_excess(board: Board, rows: Array) -> int:
    """The least excess of guessing one of a few candidates, counted no higher than 2."""
    best = 2
    for guess in rows:
        column, excess = board.column_of[guess], 0
        for i in range(1, len(rows)):
            code = board.table[rows[i], column]
            for j in range(i):
                if board.table[rows[j], column] == code:
                    excess += 1
                    break
            if excess >= best:
                break
        best = min(best, excess)
        if best == 0:
            break
    return best


@helper
def position_key(set_key: int, demands: int, n: int, left: int) -> int:
    """A limit of n guesses or more binds no set of n words, so those positions share a key."""
    return set_key ^ int64(mix(np.uint64(demands << 8 | min(left, n))))


@helper
def recall(memory: Array, key: int) -> tuple[int, int]:
    """The remembered bound and its kind, or zero.

    Threads share the table without locks. An entry holds its value and `key ^ mix(value)`, so one
    that is half written matches no key.
    """
    slot = (key & (len(memory) // 4 - 1)) * 4
    for at in (slot, slot + 2):
        value = memory[at]
        if memory[at + 1] == key ^ int64(mix(np.uint64(value))):
            return value >> 2, value & 3
    return 0, LOOSE


@helper
def remember(memory: Array, key: int, bound: int, kind: int) -> None:
    """Of a slot's two entries, the first keeps the larger total, which cost more to find."""
    at = (key & (len(memory) // 4 - 1)) * 4
    value = bound << 2 | kind
    if value < memory[at] and memory[at + 1] != key ^ int64(mix(np.uint64(memory[at]))):
        at += 2
    memory[at], memory[at + 1] = value, key ^ int64(mix(np.uint64(value)))


@helper
def bound(board: Board, work: Scratch, rows: Array, demands: int, key: int, left: int, beta: int) -> tuple[int, int]:
    """A lower bound for three or more words with two or more guesses left, and its kind.

    It is raised no further than `beta`, the total at which the caller loses interest.
    """
    n, enough = len(rows), 0
    floor = 2 * n - 1
    if n <= _FEW:
        excess = _candidate_excess(board, rows)
        if excess == 0 or (excess == 1 and left > 2):
            return floor + excess, EXACT
        enough = 1
    limit = min(beta - floor, n if left > 2 else 2)
    if limit <= enough:
        return floor + enough, LOOSE
    excess = scan(board, work, rows, demands, limit, enough)
    if left == 2 and excess == 2:
        low, kind = IMPOSSIBLE, EXACT
    elif excess == limit:
        low, kind = floor + excess, LOOSE
    else:
        low, kind = floor + excess, EXACT if excess == 0 or (excess == 1 and left > 2) else TIGHT
    remember(board.memory, key, low, kind)
    return low, kind
