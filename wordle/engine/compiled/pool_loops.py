"""Games in which each guess is drawn from the best words of a shrinking pool.

The pool is a bitset over the words, which are sorted by score, best first, and each tile narrows it by a mask.
The kernels know nothing of any strategy: `masks.py` makes the masks from its plain filter.
"""

from typing import NamedTuple

import numpy as np

from ...patterns.compiled.bits import count_bits, draw_bits, lowest_bit, mix
from ...patterns.compiled.jit import helper, int64, kernel

Array = np.ndarray
Scratch = tuple[Array, ...]  # the pool, the size of each of its blocks, `applied`, `in_guess` and `in_answer`

BLOCK = 16  # 64-bit cells that are counted together, so that a draw can skip them

EVERY_WORD = -1  # in place of a mask's number: the filter keeps every word
FAILED = -2  # or it raised
SILENT = -1  # in place of a book's move, or of its node
UNHEEDED = 3  # a fourth colour, for a tile that the filter is not shown
_PLACES = 2**32 - 1  # a pattern is held as bits: these for its green places, and those above for its yellow ones


class Tables(NamedTuple):
    letters: Array  # by word and place; words that are in no pool come last
    tier_end: Array  # by word: one past the last word with the same score
    weights: Array  # by word, if the pool draws by weight; or else empty
    running: Array  # their running total, over the first tier
    everything: Array
    at: Array  # by place and letter: the words with that letter there
    has: Array  # by copies and letter: the words with at least that many
    masks: Array
    which: Array  # by place, letter and colour: the filter's mask
    reading: Array  # see `masks.reading_table`
    repeats: bool
    hard: bool
    must_fit: bool


class BookTable(NamedTuple):
    """A book as a tree. Each array has an entry for each node, and the root is the start of the game."""

    move: Array  # the word to play there, or SILENT
    first_child: Array  # its children go from here up to the next node's first
    guess: Array  # the guess
    pattern: Array  # and the pattern, as `streams.pattern_bits` gives it, that lead to it


class Batch(NamedTuple):
    """Some games to play, and where to write what comes of them."""

    targets: Array
    streams: Array
    as_tree: bool  # whether each pattern stirs the stream, as in `streams.stream_after`
    limit: int  # the guesses after which a game is lost, or 0
    turns: Array  # each game's length. It stays 0 if the filter raised or dropped the answer, or no word had a weight.
    log: Array  # every guess of every game, unless this is empty
    log_start: Array  # by game: where its guesses go


@helper
def next_node(book: BookTable, node: int, guess: int, pattern: int) -> int:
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
def mark_letters(guess: Array, in_guess: Array) -> None:
    """For each letter of the guess, write the places where it stands. Sets of places are bits."""
    for place in range(len(guess)):
        in_guess[guess[place]] = 0
    for place in range(len(guess)):
        in_guess[guess[place]] |= 1 << place


@helper
def _official_pattern(guess: Array, answer: Array, in_guess: Array, in_answer: Array) -> int:
    green = int64(0)
    for place in range(len(guess)):
        green |= int64(guess[place] == answer[place]) << place
    yellow = int64(0)
    for place in range(len(guess)):
        letter = guess[place]
        earlier = in_guess[letter] & (1 << place) - 1
        spare = count_bits(in_answer[letter] & ~green) > count_bits(earlier & ~green)
        yellow |= int64(spare) << place & ~green
    return green | yellow << 32


@helper
def apply_filter(
    words: Tables, pool: Array, guess: Array, pattern: int, in_guess: Array, applied: Array, game: int
) -> int:
    """Keep the words that pass every tile. Returns how many masks that took, or FAILED.

    `applied` has one more than the last game that used each mask, since once in a game is enough.
    """
    green = pattern & _PLACES
    yellow = pattern >> 32
    grey = ~(green | yellow)
    taken = 0
    for place in range(len(guess)):
        letter = guess[place]
        here = 1 << place
        colour = 2 * (green >> place & 1) + (yellow >> place & 1)
        earlier = _colours(in_guess[letter] & here - 1, grey, yellow, green)
        later = _colours(in_guess[letter] & -2 * here, grey, yellow, green)
        mask = words.which[place, letter, words.reading[colour, earlier, later]]
        if mask == FAILED:
            return FAILED
        if mask != EVERY_WORD and applied[mask] != game + 1:
            applied[mask] = game + 1
            _keep(pool, words.masks[mask], int64(0))
            taken += 1
    return taken


@helper
def _apply_official_pattern(words: Tables, pool: Array, guess: Array, pattern: int, in_guess: Array) -> None:
    """Keep the words that hard mode allows, and with `must_fit` only those that fit."""
    having = int64(0)
    lacking = int64(-1)
    green = pattern & _PLACES
    grey = ~(green | pattern >> 32)
    for place in range(len(guess)):
        letter = guess[place]
        here = 1 << place
        copies = count_bits(in_guess[letter] & ~grey)
        is_first = not in_guess[letter] & here - 1
        if green & here or (words.must_fit and copies):
            _keep(pool, words.at[place, letter], having if green & here else lacking)
        if is_first and copies > count_bits(in_guess[letter] & green):
            _keep(pool, words.has[copies, letter], having)
        if is_first and words.must_fit and in_guess[letter] & grey:
            _keep(pool, words.has[copies + 1, letter], lacking)


@helper
def _colours(places: int, grey: int, yellow: int, green: int) -> int:
    return int64(places & grey != 0) + 2 * int64(places & yellow != 0) + 4 * int64(places & green != 0)


@helper
def recount(pool: Array, counts: Array) -> None:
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
    last = int64(0)
    count = int64(0)
    total = 0.0
    for at in range((end + 63) // 64):
        bits = pool[at]
        while bits:
            word = at * 64 + lowest_bit(bits)
            if word >= end or total > goal:
                return last, count, total
            if weights[word] > 0:
                last = word
                count = count + 1
                total = total + weights[word]
            bits &= bits - 1
    return last, count, total


@helper
def _pick_by_weight(words: Tables, pool: Array, end: int, share: float, turn: int) -> tuple[int, int]:
    """The word at this share of the pool's weight, and 0, 1 or more for how many words weigh anything."""
    whole = words.running[-1]
    if turn == 0 and whole > 0:  # no word has gone yet, so the running totals hold
        low = int64(0)
        high = end - 1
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
        return _pick_by_weight(words, pool, end, draw_bits(stream, turn) / 2**40, turn)
    choices = count_bits(pool[end // 64] & ((1 << end % 64) - 1))
    for i in range(end // 64 // BLOCK):
        choices += counts[i]
    for i in range(end // 64 // BLOCK * BLOCK, end // 64):
        choices += count_bits(pool[i])
    skip = draw_bits(stream, turn) * choices >> 40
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


@helper
def next_guess(
    words: Tables, book: BookTable, pool: Array, counts: Array, node: int, target: int, stream: np.uint64, turn: int
) -> tuple[int, int]:
    """The guess, and how many there were to choose from. That is 0 if the answer has gone, or no word has a weight."""
    if node != SILENT and book.move[node] != SILENT:
        return book.move[node], int64(1)
    if pool[target // 64] >> target % 64 & 1:
        return _pick(words, pool, counts, stream, turn)
    return int64(0), int64(0)


@helper
def drop_guess(words: Tables, pool: Array, counts: Array, guess: int, target: int, found: int) -> None:
    """Drop a wrong guess, unless the pool may repeat it. `found` is 0 while every tile has been grey."""
    # A guess that stayed could be drawn for ever ahead of an answer that ranks below it.
    if guess < len(words.tier_end) and (found or not words.repeats or target >= words.tier_end[0]):
        counts[guess // 64 // BLOCK] -= pool[guess // 64] >> guess % 64 & 1
        pool[guess // 64] &= ~(1 << guess % 64)


@helper
def fill_pool(words: Tables, pool: Array, counts: Array) -> None:
    for i in range(len(pool)):
        pool[i] = words.everything[i]
    recount(pool, counts)


@helper
def write_guess(batch: Batch, game: int, turn: int, guess: int) -> None:
    if len(batch.log):
        batch.log[batch.log_start[game] + turn] = guess
    if guess == batch.targets[game]:
        batch.turns[game] = turn + 1
    elif turn + 1 == batch.limit:
        batch.turns[game] = turn + 2


@kernel
def play_official(words: Tables, book: BookTable, batch: Batch, scratch: Scratch) -> bool:
    """Play whole games under the official rule. Returns whether chance decided any guess."""
    pool, counts, applied, in_guess, in_answer = scratch
    sampled = False
    for game in range(len(batch.targets)):
        target = batch.targets[game]
        answer = words.letters[target]
        fill_pool(words, pool, counts)
        mark_letters(answer, in_answer)
        stream = batch.streams[game]
        node = int64(0)
        found = int64(0)
        turn = int64(0)
        while True:
            guess, choices = next_guess(words, book, pool, counts, node, target, stream, turn)
            if not choices:
                break
            sampled |= choices > 1
            write_guess(batch, game, turn, guess)
            if batch.turns[game]:
                break
            letters = words.letters[guess]
            mark_letters(letters, in_guess)
            pattern = _official_pattern(letters, answer, in_guess, in_answer)
            taken = apply_filter(words, pool, letters, pattern, in_guess, applied, game)
            if taken == FAILED:
                break
            if words.hard or words.must_fit:
                _apply_official_pattern(words, pool, letters, pattern, in_guess)
            if taken or words.hard or words.must_fit:
                recount(pool, counts)
            found |= pattern
            drop_guess(words, pool, counts, guess, target, found)
            node = next_node(book, node, guess, pattern)
            if batch.as_tree:
                stream = mix(stream + np.uint64(pattern))
            turn += 1
        for place in range(len(answer)):
            in_answer[answer[place]] = 0
    return sampled


@kernel
def follow_official(
    words: Tables, targets: Array, log: Array, log_start: Array, scratch: Scratch, patterns: Array, left: Array
) -> None:
    """For each guess in the `log` of some games, write its pattern, and how many of the pool's words fit after it."""
    pool, counts, _, in_guess, in_answer = scratch
    for game in range(len(targets)):
        answer = words.letters[targets[game]]
        fill_pool(words, pool, counts)
        mark_letters(answer, in_answer)
        for move in range(log_start[game], log_start[game + 1]):
            letters = words.letters[log[move]]
            mark_letters(letters, in_guess)
            patterns[move] = _official_pattern(letters, answer, in_guess, in_answer)
            _apply_official_pattern(words, pool, letters, patterns[move], in_guess)
            recount(pool, counts)
            for count in counts:
                left[move] += count
        for place in range(len(answer)):
            in_answer[answer[place]] = 0
