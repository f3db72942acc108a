"""Colours for many guesses at once, and how each guess splits a set of candidates.

A pattern is a base-3 number: the first tile is the most significant digit, and grey, yellow and green are 0, 1 and 2.
`answers` has one word to a row. `source` says where the patterns come from:

- `OFFICIAL`, `FONTENOT` and `HUNT` are formulas, which cost about as much as fetching a pattern from memory. `guesses`
  is then laid out by `lanes.columns`.
- With `TABLE`, `guesses` holds the patterns themselves, by answer and guess, from the guess `start` on.
"""

from typing import Any

import numpy as np

from .bits import lowest_bit
from .jit import helper, kernel
from .lanes import WIDTH, equal, fill, greater, least, load, store, where_equal, where_greater

Array = np.ndarray
uint64: Any = np.uint64
Measures = tuple[Array, Array, Array, Array]

OFFICIAL = 0
FONTENOT = 1
HUNT = 2
TABLE = 3


@helper
def _fill_block(guesses: Array, answers: Array, source: int, start: int, base: int, codes: Array) -> None:
    """Write the patterns of the 64 guesses from `base` on to `codes[answer]`."""
    if source == TABLE:
        for row in range(len(answers)):
            store(codes, row * WIDTH, load(guesses, row * guesses.shape[1] + base - start))
    else:
        _colour_block(guesses, base, answers, source, codes, 0)


@helper
def _colour_block(guesses: Array, base: int, answers: Array, source: int, out: Array, at: int) -> None:
    """Write the colours of 64 guesses against each answer to `out[answer, at : at + 64]`.

    A letter is yellow if the answer has more unmatched copies of it than the guess has used up to
    its left. Fontenot's reading never uses one up, and Hunt's counts the matched copies too.
    """
    if len(guesses) == 5 and source == OFFICIAL:  # the same call, but the compiler can unroll it
        _colour_rows(guesses, base, answers, 5, OFFICIAL, out, at)
    else:
        _colour_rows(guesses, base, answers, len(guesses), source, out, at)


@helper
def _colour_rows(guesses: Array, base: int, answers: Array, length: int, source: int, out: Array, at: int) -> None:
    stride = guesses.shape[1]
    one = fill(guesses, 1)
    three = fill(guesses, 3)
    for row in range(len(answers)):
        code = fill(guesses, 0)
        for place in range(length):
            letter = load(guesses, place * stride + base)
            spare = used = fill(guesses, 0)
            for other in range(length):
                played = load(guesses, other * stride + base)
                wanted = fill(guesses, answers[row, other])
                missed = one ^ equal(played, wanted)
                spare += equal(letter, wanted) & (one if source == HUNT else missed)
                if source == OFFICIAL and other < place:
                    used += equal(letter, played) & missed
            green = equal(letter, fill(guesses, answers[row, place]))
            code = code * three + green + (green | greater(spare, used))
        store(out, row * out.shape[1] + at, code)


@kernel
def colour_table(guesses: Array, answers: Array, source: int, out: Array) -> None:
    """Fill `out[answer, guess]`."""
    for first in range(0, len(answers), 16):
        rows = answers[first : first + 16]
        target = out[first : first + 16]
        for base in range(0, guesses.shape[1], WIDTH):
            _colour_block(guesses, base, rows, source, target, base)


@helper
def _colour_answers(guess: Array, answers: Array, base: int, length: int, source: int) -> Any:
    """One guess's patterns against the 64 answers from `base` on: the same rule, with the answers in the lanes."""
    stride = answers.shape[1]
    one = fill(answers, 1)
    three = fill(answers, 3)
    code = fill(answers, 0)
    for place in range(length):
        letter = fill(answers, guess[place])
        spare = used = fill(answers, 0)
        for other in range(length):
            played = fill(answers, guess[other])
            wanted = load(answers, other * stride + base)
            missed = one ^ equal(played, wanted)
            spare += equal(letter, wanted) & (one if source == HUNT else missed)
            if source == OFFICIAL and other < place:
                used += equal(letter, played) & missed
        green = equal(letter, load(answers, place * stride + base))
        code = code * three + green + (green | greater(spare, used))
    return code


@helper
def _colour_ids(letters: Array, guess: int, ids: Array, base: int, source: int, laid_out: Array) -> Any:
    """The patterns against 64 of the ids. `laid_out` has all their columns, or is one block to gather them into."""
    length = letters.shape[1]
    if laid_out.shape[1] == WIDTH:
        for lane in range(min(WIDTH, len(ids) - base)):
            word = uint64(ids[base + lane])
            for place in range(length):
                laid_out[uint64(place), uint64(lane)] = letters[word, uint64(place)]
        base = 0
    if length == 5 and source == OFFICIAL:  # the same call, but the compiler can unroll it
        return _colour_answers(letters[guess], laid_out, base, 5, OFFICIAL)
    return _colour_answers(letters[guess], laid_out, base, length, source)


@kernel
def colour_row(letters: Array, guess: int, ids: Array, source: int, laid_out: Array, out: Array) -> None:
    """Fill `out`, which has whole blocks of lanes, with one guess's pattern against each of the ids."""
    for base in range(0, len(ids), WIDTH):
        store(out, base, _colour_ids(letters, guess, ids, base, source, laid_out))


@kernel
def keep_fitting(letters: Array, guess: int, ids: Array, source: int, laid_out: Array, code: int, out: Array) -> int:
    """Write the ids against which the guess earns this code to the front of `out`, and return how many there are."""
    count = 0
    for base in range(0, len(ids), WIDTH):
        lanes = where_equal(_colour_ids(letters, guess, ids, base, source, laid_out), fill(letters, code))
        while lanes and base + lowest_bit(lanes) < len(ids):
            out[count] = ids[base + lowest_bit(lanes)]
            count += 1
            lanes &= lanes - 1
    return count


@helper
def _record(out: Measures, at: int, n: int, bits: float, parts: int, largest: int, squares: float, logs: float) -> None:
    """`bits` is log2(n). `squares` and `logs` are the sums, over the parts, of size² and of size × log2(size)."""
    out[0][at] = parts
    out[1][at] = largest
    out[2][at] = squares / n
    out[3][at] = (bits - logs / n) * (parts > 1)


@kernel
def summarise_few(
    guesses: Array, answers: Array, source: int, start: int, stop: int,
    codes: Array, ranks: Array, counts: Array, squares: Array, information: Array, logs: Array, out: Measures,
) -> None:  # fmt: skip
    """The four measures of `Splits` for each guess, by comparing every pair of a few answers.

    An answer's rank is how many earlier ones share its colours. As many answers have rank r as parts are larger than r.
    `logs[size]` is size × log2(size).
    """
    n = len(answers)
    zero = fill(guesses, 0)
    for base in range(start, stop, WIDTH):
        _fill_block(guesses, answers, source, start, base, codes)
        for row in range(n):
            code = load(codes, row * WIDTH)
            rank = zero
            for earlier in range(row):
                rank += equal(code, load(codes, earlier * WIDTH))
            store(ranks, row * WIDTH, rank)
        for lane in range(WIDTH):
            squares[lane] = information[lane] = 0.0
        largest = zero
        for size in range(n):
            larger = zero
            wanted = fill(guesses, size)
            for row in range(size, n):
                larger += equal(wanted, load(ranks, row * WIDTH))
            if not where_greater(larger, zero):
                break
            largest += greater(larger, zero)
            store(counts, 0, larger)
            if not size:
                store(counts, WIDTH, larger)
            more_squares = 2.0 * size + 1
            more_logs = logs[size + 1] - logs[size]
            for lane in range(WIDTH):
                squares[lane] += counts[lane] * more_squares
                information[lane] += counts[lane] * more_logs
        store(counts, 0, largest)
        block = out[0][base:], out[1][base:], out[2][base:], out[3][base:]
        for lane in range(WIDTH):
            _record(block, lane, n, logs[n] / n, counts[WIDTH + lane], counts[lane], squares[lane], information[lane])


@kernel
def summarise_many(
    guesses: Array, answers: Array, source: int, start: int, stop: int,
    codes: Array, counts: Array, sums: Array, information: Array, logs: Array, out: Measures,
) -> None:  # fmt: skip
    """The same for many answers, with a counter for each pattern and each lane.

    A counter must be able to hold the square of the number of answers.
    """
    n = len(answers)
    zero = fill(counts, 0)
    one = fill(counts, 1)
    for base in range(start, stop, WIDTH):
        _fill_block(guesses, answers, source, start, base, codes)
        for row in range(n):
            colours = codes[row]
            for lane in range(WIDTH):
                counts[uint64(colours[lane] * WIDTH + lane)] += 1
        for lane in range(WIDTH):
            information[lane] = 0.0
        parts = largest = squares = zero
        for at in range(0, len(counts), WIDTH):
            sizes = load(counts, at)
            own = counts[at:]
            parts += greater(sizes, zero)
            squares += sizes * sizes
            largest = largest ^ sizes ^ least(largest, sizes)
            if where_greater(sizes, one):
                for lane in range(WIDTH):
                    information[lane] += logs[own[lane]]
            store(counts, at, zero)
        store(sums, 0, parts)
        store(sums, WIDTH, largest)
        store(sums, 2 * WIDTH, squares)
        block = out[0][base:], out[1][base:], out[2][base:], out[3][base:]
        for lane in range(WIDTH):
            _record(
                block, lane, n, logs[n] / n, sums[lane], sums[WIDTH + lane], sums[2 * WIDTH + lane], information[lane]
            )


@kernel
def list_sizes(
    guesses: Array, answers: Array, source: int, start: int, stop: int,
    codes: Array, sizes: Array, seen: Array, out: Array,
) -> None:  # fmt: skip
    """Write the sizes of each guess's parts to the front of its row of `out`."""
    for base in range(start, stop, WIDTH):
        _fill_block(guesses, answers, source, start, base, codes)
        for lane in range(WIDTH):
            parts = 0
            for code in codes[:, lane]:
                seen[parts] = code
                parts += sizes[code] == 0
                sizes[code] += 1
            for part in range(parts):
                out[base + lane, part] = sizes[seen[part]]
                sizes[seen[part]] = 0


@kernel
def weigh(
    guesses: Array, answers: Array, source: int, start: int, stop: int,
    codes: Array, sizes: Array, seen: Array, masses: Array, weights: Array, costs: Array, out: Array,
) -> None:  # fmt: skip
    """For each guess: two sums of `weights[answer] * costs[rank]`, one for each column, and an entropy.

    An answer's rank is its place in its part, from 0. The entropy, in bits, takes the first column
    of `weights` as probabilities.
    """
    for base in range(start, stop, WIDTH):
        _fill_block(guesses, answers, source, start, base, codes)
        for lane in range(WIDTH):
            parts = 0
            first = 0.0
            second = 0.0
            entropy = 0.0
            for row in range(len(codes)):
                code = codes[row, lane]
                rank = sizes[code]
                seen[parts] = code
                parts += rank == 0
                sizes[code] = rank + 1
                first += weights[row, 0] * costs[rank, 0]
                second += weights[row, 1] * costs[rank, 1]
                masses[code] += weights[row, 0]
            for part in range(parts):
                code = seen[part]
                sizes[code] = 0
                entropy -= masses[code] * np.log2(masses[code])
                masses[code] = 0.0
            out[0, base + lane] = first
            out[1, base + lane] = second
            out[2, base + lane] = entropy
