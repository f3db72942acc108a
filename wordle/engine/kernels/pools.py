"""Games in which each guess is drawn from the best words of a shrinking pool.

The pool is a bitset over the words, which are sorted by score, best first. A guess narrows it by
a few masks: `at[place, letter]`, and `has[copies, letter]` for words with at least that many copies.
"""

from typing import NamedTuple

import numpy as np

from .bits import count_bits, draw, lowest_bit
from .jit import helper, int64, kernel

Array = np.ndarray

BLOCK = 16  # 64-bit cells that are counted together, so that a draw can skip them

# Rules that narrow the pool. They combine.
FOUND = 1  # keep words with every letter found so far
ABSENT = 2  # drop words with an absent letter, or a letter in a place where it was not green
LAST_GREEN = 4  # keep each letter's rightmost green
GREENS = 8  # keep every green
AT_LEAST = 16  # keep words with as many copies of a letter as were green or yellow
AT_MOST = 32  # drop words with more copies than a grey tile allows
REPEATS = 64  # keep the word just guessed while no letter has been found


class Pool(NamedTuple):
    letters: Array  # by word and place
    everything: Array
    at: Array
    has: Array
    tier_end: Array  # by word: one past the last word with the same score
    preferred: int  # the words after so many are tried only when none of these is left
    openers: Array
    opening_length: Array  # by target: how many of the openers its game plays
    rules: int


@helper
def _keep(pool: Array, mask: Array, flip: int) -> None:
    for i in range(len(pool)):
        pool[i] &= mask[i] ^ flip


@helper
def _narrow(words: Pool, pool: Array, guess: Array, answer: Array, found: int) -> int:
    """Apply one row of colours. `found` has a bit for each place of the answer whose letter is known."""
    rules, keep, drop = words.rules, int64(0), int64(-1)
    for place in range(len(guess)):
        letter, green = guess[place], guess[place] == answer[place]
        places = 0
        for other in range(len(guess)):
            places |= int64(answer[other] == letter) << other
        if rules & FOUND and places & ~found:
            _keep(pool, words.has[1, letter], keep)
        found |= places
        if not rules & ~(FOUND | REPEATS):
            continue
        present, played, first, last_green = count_bits(places), 0, True, True
        for other in range(len(guess)):
            same = guess[other] == letter
            played += same
            first &= (other >= place) | (not same)
            last_green &= (other <= place) | (not same) | (answer[other] != letter)
        if green and (rules & GREENS or (rules & LAST_GREEN and last_green)):
            _keep(pool, words.at[place, letter], keep)
        if rules & ABSENT and not green:
            _keep(pool, words.at[place, letter] if present else words.has[1, letter], drop)
        if first and rules & AT_LEAST and min(played, present) > 1:
            _keep(pool, words.has[min(played, present), letter], keep)
        if first and rules & AT_MOST and played > present > 0:
            _keep(pool, words.has[present + 1, letter], drop)
    return found


@helper
def _recount(pool: Array, counts: Array) -> None:
    for block in range(len(counts)):
        total = 0
        for i in range(BLOCK):
            total += count_bits(pool[block * BLOCK + i])
        counts[block] = total


@helper
def _pick(pool: Array, counts: Array, tier_end: Array, stream: np.uint64, turn: int) -> tuple[int, int]:
    """Draw among the pool's best words. Returns the word and how many there were to draw from."""
    block = 0
    while not counts[block]:
        block += 1
    at = block * BLOCK
    while not pool[at]:
        at += 1
    end = tier_end[at * 64 + lowest_bit(pool[at])]
    choices = count_bits(pool[end // 64] & ((1 << end % 64) - 1))
    for i in range(end // 64 // BLOCK):
        choices += counts[i]
    for i in range(end // 64 // BLOCK * BLOCK, end // 64):
        choices += count_bits(pool[i])
    skip = int64(draw(stream, turn, choices))
    while skip >= counts[block]:
        skip -= counts[block]
        block += 1
    at = block * BLOCK
    while skip >= count_bits(pool[at]):
        skip -= count_bits(pool[at])
        at += 1
    bits = pool[at]
    for _ in range(skip):
        bits &= bits - 1
    return at * 64 + lowest_bit(bits), choices


@kernel
def play_pool(
    words: Pool, targets: Array, streams: Array, pool: Array, counts: Array, turns: Array, log: Array
) -> bool:
    """Write each game's length to `turns`, and its guesses to `log` while there is room.

    `counts` holds the size of each block of the pool. Returns whether chance decided any guess.
    """
    sampled, logged = False, 0
    for game in range(len(targets)):
        for i in range(len(pool)):
            pool[i] = words.everything[i]
        turn, found, stale = 0, int64(0), True
        while True:
            if stale:
                _recount(pool, counts)
            if turn < words.opening_length[targets[game]]:
                guess = words.openers[turn]
            else:
                guess, choices = _pick(pool, counts, words.tier_end, streams[game], turn)
                sampled |= choices > 1
            turn += 1
            if logged < len(log):
                log[logged] = guess
                logged += 1
            if guess == targets[game]:
                break
            known, found = (
                found,
                _narrow(words, pool, words.letters[guess], words.letters[targets[game]], found),
            )
            stale = found != known or words.rules & ~(FOUND | REPEATS) != 0
            if found or not words.rules & REPEATS or targets[game] >= words.preferred:
                counts[guess // 64 // BLOCK] -= pool[guess // 64] >> guess % 64 & 1
                pool[guess // 64] &= ~(1 << guess % 64)
        turns[game] = turn
    return sampled
