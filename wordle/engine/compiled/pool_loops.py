"""Games in which each guess is drawn from the best words of a shrinking pool.

The pool is a bitset over the words, which are sorted by score, best first, and each tile narrows it by a mask.
The kernel knows the game's rules and nothing of any strategy: `masks.py` makes the masks from its plain rule.
"""

from typing import NamedTuple

import numpy as np

from .bits import count_bits, lowest_bit, luck, mix
from .jit import helper, int64, kernel

Array = np.ndarray
Scratch = tuple[Array, ...]  # the pool; the size of each of its blocks; and three for `_narrow`

BLOCK = 16  # 64-bit cells that are counted together, so that a draw can skip them

# In place of a mask's number: the rule keeps every word, or it raised. They index two spare cells of `applied`.
EVERY_WORD, FAILED = -1, -2
SILENT = -1  # in place of a book's move, or of its node
UNHEEDED = 3  # a fourth colour, for a tile that the rule is not shown


class Tables(NamedTuple):
    letters: Array  # by word and place; words that are in no pool come last
    tier_end: Array  # by word: one past the last word with the same score
    weights: Array  # by word, if the pool draws by weight; or else empty
    running: Array  # their running total, over the first tier
    everything: Array
    at: Array  # by place and letter: the words with that letter there
    has: Array  # by copies and letter: the words with at least that many
    masks: Array
    which: Array  # by place, letter and colour: the rule's mask
    reading: Array  # see `masks.reading_table`
    repeats: bool
    hard: bool
    must_fit: bool


class BookTable(NamedTuple):
    """A book as a tree. Each array has an entry for each node, and the root is the start of the game."""

    move: Array  # the word to play there, or SILENT
    first_child: Array  # its children go from here up to the next node's first
    guess: Array  # the guess
    pattern: Array  # and the pattern, as `luck.pattern_bits` gives it, that lead to it


@helper
def _next_node(book: BookTable, node: int, guess: int, pattern: int) -> int:
    if node != SILENT:
        for child in range(book.first_child[node], book.first_child[node + 1]):
            if book.pattern[child] == pattern and book.guess[child] == guess:
                return child
    return SILENT


@helper
def _keep(pool: Array, mask: Array, flip: int) -> None:
    for i in range(len(pool)):
        pool[i] &= mask[i] ^ flip


@helper
def _narrow(words: Tables, pool: Array, guess: Array, answer: Array, scratch: Scratch, game: int) -> tuple[int, int]:
    """Apply one row of colours. Returns how many masks that took, or FAILED, and the pattern as bits.

    Sets of places are bits. `applied` has the last game that used each mask, since once in a game is enough.
    """
    _, _, applied, in_guess, in_answer = scratch
    keep, drop, green, yellow, taken = int64(0), int64(-1), int64(0), int64(0), 0
    for place in range(len(guess)):
        in_guess[guess[place]] = 0
        green |= int64(guess[place] == answer[place]) << place
    for place in range(len(guess)):
        letter = guess[place]
        spare = count_bits(in_answer[letter] & ~green) > count_bits(in_guess[letter] & ~green)
        yellow |= int64(spare) << place & ~green
        in_guess[letter] |= 1 << place
    grey = ~(green | yellow)
    for place in range(len(guess)):
        letter, here = guess[place], 1 << place
        earlier, later = in_guess[letter] & here - 1, in_guess[letter] & -2 * here
        colour = 2 * (green >> place & 1) + (yellow >> place & 1)
        shown = words.reading[colour, _colours(earlier, grey, yellow, green), _colours(later, grey, yellow, green)]
        mask = words.which[place, letter, shown]
        if applied[mask] != game + 1:
            if mask == FAILED:
                return FAILED, 0
            applied[mask] = game + 1
            _keep(pool, words.masks[mask], keep)
            taken += 1
        if words.hard or words.must_fit:
            copies = count_bits(in_guess[letter] & ~grey)
            taken += 1
            if green & here or (words.must_fit and copies):
                _keep(pool, words.at[place, letter], keep if green & here else drop)
            if not earlier and copies > count_bits(in_guess[letter] & green):
                _keep(pool, words.has[copies, letter], keep)
            if not earlier and words.must_fit and in_guess[letter] & grey:
                _keep(pool, words.has[copies + 1, letter], drop)
    return taken, green | yellow << 32


@helper
def _colours(places: int, grey: int, yellow: int, green: int) -> int:
    return int64(places & grey != 0) + 2 * int64(places & yellow != 0) + 4 * int64(places & green != 0)


@helper
def _recount(pool: Array, counts: Array) -> None:
    for block in range(len(counts)):
        total = 0
        for i in range(BLOCK):
            total += count_bits(pool[block * BLOCK + i])
        counts[block] = total


@helper
def _weigh(weights: Array, pool: Array, end: int, goal: float) -> tuple[int, int, float]:
    """Add up the weights of the pool's words before `end`, in the order that game.py does, until they pass `goal`.

    Returns the last word that weighed anything, how many did, and the sum.
    """
    last, count, total = int64(0), int64(0), 0.0
    for at in range((end + 63) // 64):
        bits = pool[at]
        while bits:
            word = at * 64 + lowest_bit(bits)
            if word >= end or total > goal:
                return last, count, total
            if weights[word] > 0:
                last, count, total = word, count + 1, total + weights[word]
            bits &= bits - 1
    return last, count, total


@helper
def _pick_by_weight(words: Tables, pool: Array, end: int, share: float, turn: int) -> tuple[int, int]:
    """The word at this share of the pool's weight, and 0, 1 or more for how many words weigh anything."""
    whole = words.running[-1]
    if turn == 0 and whole > 0:  # no word has gone yet, so the running totals hold
        low, high = int64(0), end - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if words.running[middle] > share * whole else (middle + 1, high)
        return low, 1 + int64(words.weights[low] < whole)
    _, count, total = _weigh(words.weights, pool, end, np.inf)
    return _weigh(words.weights, pool, end, share * total)[0], count


@helper
def _pick(words: Tables, pool: Array, counts: Array, stream: np.uint64, turn: int) -> tuple[int, int]:
    """Draw among the pool's best words. Returns the word and how many there were to draw from."""
    block = 0
    while not counts[block]:
        block += 1
    at = block * BLOCK
    while not pool[at]:
        at += 1
    end = words.tier_end[at * 64 + lowest_bit(pool[at])]
    if len(words.weights):
        return _pick_by_weight(words, pool, end, luck(stream, turn) / 2**40, turn)
    choices = count_bits(pool[end // 64] & ((1 << end % 64) - 1))
    for i in range(end // 64 // BLOCK):
        choices += counts[i]
    for i in range(end // 64 // BLOCK * BLOCK, end // 64):
        choices += count_bits(pool[i])
    skip = luck(stream, turn) * choices >> 40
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
    words: Tables, book: BookTable, targets: Array, streams: Array, as_tree: bool,
    scratch: Scratch, turns: Array, log: Array,
) -> bool:  # fmt: skip
    """Write each game's length to `turns`, or 0 if its rule raised or dropped the answer, or no word had a weight.

    Guesses go to `log` while there is room. With `as_tree`, each pattern stirs the stream, as in
    `luck.stream_after`. Returns whether chance decided any guess.
    """
    pool, counts, applied, _, in_answer = scratch
    sampled, logged = False, 0
    for game in range(len(targets)):
        target, answer = targets[game], words.letters[targets[game]]
        for i in range(len(pool)):
            pool[i] = words.everything[i]
        for place in range(len(answer)):
            in_answer[answer[place]] |= 1 << place
        turn, found, taken = 0, int64(0), 1
        stream = streams[game]
        node = int64(0)
        turns[game], applied[EVERY_WORD] = 0, game + 1
        while taken != FAILED:
            if taken:
                _recount(pool, counts)
            if node != SILENT and book.move[node] != SILENT:
                guess = book.move[node]
            elif pool[target // 64] >> target % 64 & 1:
                guess, choices = _pick(words, pool, counts, stream, turn)
                if not choices:
                    break
                sampled |= choices > 1
            else:
                break
            turn += 1
            if logged < len(log):
                log[logged] = guess
                logged += 1
            if guess == target:
                turns[game] = turn
                break
            taken, pattern = _narrow(words, pool, words.letters[guess], answer, scratch, game)
            found |= pattern
            node = _next_node(book, node, guess, pattern)
            if as_tree:
                stream = mix(stream + np.uint64(pattern))
            # A guess that stayed could be drawn for ever ahead of an answer that ranks below it.
            if guess < len(words.tier_end) and (found or not words.repeats or target >= words.tier_end[0]):
                counts[guess // 64 // BLOCK] -= pool[guess // 64] >> guess % 64 & 1
                pool[guess // 64] &= ~(1 << guess % 64)
        for place in range(len(answer)):
            in_answer[answer[place]] = 0
    return sampled
