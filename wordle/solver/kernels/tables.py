"""What the search reads and writes: shared tables, one thread's scratch space, and the memory of bounds."""

from typing import Any, NamedTuple

import numpy as np

from ...patterns.compiled.bits import mix
from ...patterns.compiled.jit import helper, int64

Array = np.ndarray
Weights = Any  # an array by row, or None if every word counts one. Numba compiles each kind apart.

IMPOSSIBLE = 1 << 45  # above any cost: weights add up to 2⁴⁰, and a weighted game has at most 20 guesses
COLUMN_BITS = 17
COLUMN_MASK = (1 << COLUMN_BITS) - 1
EVERY_GUESS = -1  # as a deadline: there is none, and every guess costs
# What a remembered figure is: a bound, the best bound that excess can give, or the true cost.
LOOSE = 0
TIGHT = 1
EXACT = 2
# The reasons for a search to stop.
INTERRUPTED = 1
TOO_SLOW = 2


class Tables(NamedTuple):
    """What the threads of one search share. Rows are candidates, heaviest first, and columns are guesses."""

    colours: Array  # by row and column
    patterns: int  # the most in one column, where `colours` numbers them from 0; else 0. See `crowding.py`.
    roomy: int  # the most words in a set that is not crowded
    guesses: Array  # letters by place and column
    guess_count: int
    answers: Array  # letters by row and place
    copies: Array  # by row and place: which copy of its letter this is, from 1
    families: Array  # by row and place: a number shared by the words that differ only there
    column_of: Array  # by row
    keys: Array  # a random number for each row; a set's key is their sum
    weights: Weights
    deadline: int  # only the guess after so many costs, so the cost is the number of games not won by then
    memory: Array  # the table of bounds: two numbers to an entry
    hard: bool
    candidates_only: bool
    breadth: int
    patience: int  # the effort that the search of one position may take, or 0 for any. See `agenda.py`.
    stop: Array  # holds 0 until the search is to end, and then the reason


class Scratch(NamedTuple):
    """One thread's working space. Arrays with two axes have a row for each ply."""

    path: Array  # the letters of the guesses played
    rows: Array  # the candidates, with each part together
    rhymes: Array  # the largest family in one part
    moves: Array  # excess and column of the guesses to try
    parts: Array  # see `moves.py`
    found: Array
    tally: Array
    slots: Array  # by colours; zero between uses
    kin: Array  # by family; zero between uses
    member: Array  # by column: 1 for a candidate; zero between uses
    worth: Array  # by column: a candidate's weight; zero between uses
    sizes: Array  # by pattern and column: the size of that part of a crowded set
    block: Array
    sums: Array
    effort: Array  # one number: the effort that the agenda has not been told of
    choice: Array  # the cost, rank and column of the best move that this thread found


@helper
def weight(weights: Weights, row: int) -> int:
    if weights is None:
        return 1
    return int64(weights[row])


@helper
def mass(weights: Weights, rows: Array) -> int:
    if weights is None:
        return len(rows)
    total = 0
    for row in rows:
        total += weights[row]
    return total


@helper
def price(tables: Tables, ply: int) -> int:
    """What each unit of weight pays for the guess after `ply` others: 1 or 0."""
    return int64((tables.deadline == EVERY_GUESS) | (tables.deadline == ply))


@helper
def floor(tables: Tables, ply: int, total: int, heaviest: int) -> int:
    """The cost of a set of this `total` weight if its heaviest word is hit at once, and the others next."""
    return price(tables, ply) * total + price(tables, ply + 1) * (total - heaviest)


@helper
def hints(tables: Tables, path: Array, ply: int, row: int) -> int:
    """What hard mode demands after `ply` guesses, as bits over the places of one candidate.

    Bit p: its letter must stay at place p. Bit 16 + p: that copy of its letter must be used.
    """
    demands = 0
    if tables.hard:
        length = path.shape[1]
        for turn in range(ply):
            for place in range(length):
                letter = tables.answers[row, place]
                copies = 0
                for other in range(length):
                    copies += path[turn, other] == letter
                demands |= int64(path[turn, place] == letter) << place
                demands |= int64(copies >= tables.copies[row, place]) << (16 + place)
    return demands


@helper
def position_key(tables: Tables, set_key: int, demands: int, n: int, ply: int, left: int) -> int:
    """All that a cost depends on. A limit of n guesses or more binds no set of n words, so those share a key."""
    due = 0 if tables.deadline == EVERY_GUESS else max(tables.deadline - ply, -1) + 2
    return set_key ^ int64(mix(np.uint64(demands << 16 | due << 8 | min(left, n))))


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
    """Of a slot's two entries, the first keeps the larger cost, which took more work to find."""
    at = (key & (len(memory) // 4 - 1)) * 4
    value = bound << 2 | kind
    if value < memory[at] and memory[at + 1] != key ^ int64(mix(np.uint64(memory[at]))):
        at += 2
    memory[at] = value
    memory[at + 1] = key ^ int64(mix(np.uint64(value)))
