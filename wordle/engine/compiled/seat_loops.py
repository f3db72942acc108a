"""The games of pool_loops.py under any other feedback rule.

Python supplies the patterns. Many games are in play at once, each in its own *seat*, so that it is asked seldom.
"""

from typing import NamedTuple

import numpy as np

from ...patterns.compiled.bits import count_bits, mix
from ...patterns.compiled.jit import helper, int64, kernel
from ...patterns.compiled.lanes import WIDTH, fill, load, where_equal
from .pool_loops import (
    FAILED,
    Array,
    Batch,
    BookTable,
    Tables,
    apply_filter,
    drop_guess,
    fill_pool,
    mark_letters,
    next_guess,
    next_node,
    recount,
    write_guess,
)

EMPTY = -1  # in place of the game in a seat


class Known(NamedTuple):
    """The patterns that compiled code can look up. It is empty unless the rule is tabulated by shape."""

    starts: Array  # by word: the first number of its shape
    entries: Array  # by a pair's number: one more than its code, or 0 if a game must wait for that


class Seats(NamedTuple):
    """The games in play. Each array has an entry for each seat."""

    game: Array  # its number in the batch, or EMPTY
    guess: Array  # the guess that waits for its pattern
    code: Array  # that pattern, in base 3
    row: Array  # and with `must_fit`, which of the `rows` has that guess's code for every word
    turn: Array
    node: Array
    found: Array
    stream: Array
    pool: Array
    counts: Array
    applied: Array
    in_guess: Array  # this one alone is shared by all the seats


@helper
def _bits_of(code: int, length: int) -> int:
    pattern = int64(0)
    for place in range(length - 1, -1, -1):
        colour = code % 3
        pattern |= int64(colour == 2) << place | int64(colour == 1) << 32 + place
        code //= 3
    return pattern


@helper
def _keep_fitting(pool: Array, row: Array, code: int) -> None:
    wanted = fill(row, code)
    for i in range(len(pool)):
        if pool[i]:
            pool[i] &= where_equal(load(row, i * WIDTH), wanted)


@helper
def _sit_down(words: Tables, batch: Batch, seats: Seats, seat: int, game: int) -> None:
    seats.game[seat] = game
    seats.turn[seat] = 0
    seats.node[seat] = 0
    seats.found[seat] = 0
    seats.stream[seat] = batch.streams[game]
    fill_pool(words, seats.pool[seat], seats.counts[seat])


@helper
def _hear(words: Tables, book: BookTable, batch: Batch, seats: Seats, seat: int, rows: Array) -> None:
    """Narrow a seat's pool by the pattern that has come. The seat is left empty if the pool's filter raised."""
    game = seats.game[seat]
    guess = seats.guess[seat]
    pool = seats.pool[seat]
    letters = words.letters[guess]
    pattern = _bits_of(seats.code[seat], len(letters))
    mark_letters(letters, seats.in_guess)
    taken = apply_filter(words, pool, letters, pattern, seats.in_guess, seats.applied[seat], game)
    if taken == FAILED:
        seats.game[seat] = EMPTY
        return
    if words.must_fit:
        _keep_fitting(pool, rows[seats.row[seat]], seats.code[seat])
    if taken or words.must_fit:
        recount(pool, seats.counts[seat])
    seats.found[seat] |= pattern
    drop_guess(words, pool, seats.counts[seat], guess, batch.targets[game], seats.found[seat])
    seats.node[seat] = next_node(book, seats.node[seat], guess, pattern)
    if batch.as_tree:
        seats.stream[seat] = mix(seats.stream[seat] + np.uint64(pattern))
    seats.turn[seat] += 1


@helper
def _guess(words: Tables, book: BookTable, batch: Batch, seats: Seats, seat: int) -> bool:
    """Make a seat's next guess, and leave the seat empty if that ends its game. Returns whether chance decided it."""
    game = seats.game[seat]
    target = batch.targets[game]
    turn = seats.turn[seat]
    guess, choices = next_guess(
        words, book, seats.pool[seat], seats.counts[seat], seats.node[seat], target, seats.stream[seat], turn
    )
    if choices:
        write_guess(batch, game, turn, guess)
    if not choices or batch.turns[game]:
        seats.game[seat] = EMPTY
    seats.guess[seat] = guess
    return choices > 1


@helper
def _key_number(guess: Array, answer: Array) -> int:
    """The number of an answer's key against a guess, as in patterns/shapes.py."""
    firsts = int64(0)  # the places where the guess has a letter for the first time
    for letter in guess:
        places = _places_of(letter, guess)
        firsts |= places & -places
    number = int64(0)
    for letter in answer:
        places = _places_of(letter, guess)
        digit = count_bits(firsts & (places ^ places - 1)) if places else int64(0)
        number = number * (count_bits(firsts) + 1) + digit
    return number


@helper
def _places_of(letter: int, word: Array) -> int:
    places = int64(0)
    for place in range(len(word)):
        places |= int64(word[place] == letter) << place
    return places


@helper
def _look_up(words: Tables, batch: Batch, seats: Seats, seat: int, known: Known) -> bool:
    """Write the pattern of a seat's guess if it is among those that are `known`, and return whether it is."""
    if not len(known.entries):
        return False
    answer = words.letters[batch.targets[seats.game[seat]]]
    guess = seats.guess[seat]
    seats.code[seat] = int64(known.entries[known.starts[guess] + _key_number(words.letters[guess], answer)]) - 1
    return bool(seats.code[seat] >= 0)


@kernel
def play_round(
    words: Tables, book: BookTable, batch: Batch, seats: Seats, known: Known, rows: Array, begun: int
) -> tuple[int, bool]:
    """Play on in each seat, until it waits for a pattern or no game is left. So far `begun` games have had a seat.

    Returns how many games have had a seat now, and whether chance decided any guess.
    """
    sampled = False
    for seat in range(len(seats.game)):
        while True:
            if seats.game[seat] != EMPTY:
                _hear(words, book, batch, seats, seat, rows)
            if seats.game[seat] == EMPTY:
                if begun == len(batch.targets):
                    break
                _sit_down(words, batch, seats, seat, begun)
                begun += 1
            sampled |= _guess(words, book, batch, seats, seat)
            if seats.game[seat] != EMPTY and not _look_up(words, batch, seats, seat, known):
                break
    return begun, sampled
