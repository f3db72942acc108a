"""Where many moves lead. Each splits a set of words by pattern, and NumPy does them all together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..feedback import Turn
from ..patterns.codes import decode
from ..patterns.splitter import Splitter, group_by
from ..patterns.wordset import WordSet
from .streams import mix

_WORDS_AT_ONCE = 1_000_000


class Moves(NamedTuple):
    """Guesses to play on some sets of words. Each array has an entry for each move."""

    place: np.ndarray  # which of the sets it is played on
    guess: np.ndarray  # a word's id
    chance: np.ndarray


class Branches(NamedTuple):
    """Some moves, with each pattern that they may earn short of a win. Each array has an entry for each branch."""

    move: np.ndarray
    code: np.ndarray  # its pattern
    start: np.ndarray  # where the words that it leaves begin in `Split.ids`
    stop: np.ndarray
    checksum: np.ndarray  # of those words. It has 64 bits, so among a million sets a clash is a 1 in 30 million chance

    def part(self, which: np.ndarray) -> "Branches":
        return Branches(*(array[which] for array in self))


class Split(NamedTuple):
    """What some moves do to their sets."""

    winning: np.ndarray  # the moves whose guess is in its own set
    branches: Branches
    ids: np.ndarray  # the words of one branch after another

    def branches_with(self, wanted: np.ndarray) -> Branches:
        """The branches that leave some word for which `wanted`, an array by id, is true."""
        wanted_before = np.append(0, wanted[self.ids].cumsum())
        return self.branches.part(wanted_before[self.branches.stop] > wanted_before[self.branches.start])

    def in_words(self, branches: Branches, moves: Moves, splitter: Splitter) -> Iterator[tuple[Turn, WordSet]]:
        """The turn of each of these branches, and the words that it leaves."""
        coded = splitter.coded
        guesses = coded.text[moves.guess[branches.move]]
        columns = guesses, branches.code, branches.start, branches.stop
        for guess, code, start, stop in zip(*(column.tolist() for column in columns), strict=True):
            yield Turn(guess, decode(code, coded.length)), WordSet(splitter, self.ids[start:stop].copy())


def split_all(sets: Sequence[WordSet], moves: Moves) -> Iterator[Split]:
    """Play the moves a block at a time, to save memory."""
    sizes = np.array([len(words) for words in sets])
    starts = sizes.cumsum() - sizes
    all_ids = np.concatenate([words.ids for words in sets])
    block_of = sizes[moves.place].cumsum() // _WORDS_AT_ONCE
    for _, block in group_by(block_of, np.arange(len(block_of))):
        # These arrays have an entry for each word of each move's set.
        move = np.repeat(block, sizes[moves.place[block]])
        ids = all_ids[ranges(starts[moves.place[block]], sizes[moves.place[block]])]
        wins = ids == moves.guess[move]
        yield Split(move[wins], *_by_pattern(sets[0].splitter, moves, move[~wins], ids[~wins]))


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Some ranges of whole numbers, end to end."""
    shifts = starts - (lengths.cumsum() - lengths)
    return np.arange(lengths.sum()) + np.repeat(shifts, lengths)


def _by_pattern(splitter: Splitter, moves: Moves, move: np.ndarray, ids: np.ndarray) -> tuple[Branches, np.ndarray]:
    if not len(ids):
        return Branches(ids, ids, ids, ids, ids), ids
    codes = np.empty(len(ids), np.int64)
    for guess, places in group_by(_narrow(moves.guess)[move], np.arange(len(ids))):
        codes[places] = splitter.codes(splitter.coded.text[guess], ids[places])
    order = _narrow(codes).argsort(kind="stable")  # within a pattern, the moves and their words stay in order
    move = move[order]
    codes = codes[order]
    ids = ids[order]
    start = np.flatnonzero(np.diff(move, prepend=-1) | np.diff(codes, prepend=-1))
    stop = np.append(start[1:], len(ids))
    marks = mix(splitter.coded.all_ids.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15))
    return Branches(move[start], codes[start], start, stop, np.add.reduceat(marks[ids], start)), ids


def _narrow(numbers: np.ndarray) -> np.ndarray:
    """The same numbers in their smallest type, which NumPy sorts far sooner."""
    return numbers.astype(np.min_scalar_type(numbers.max()))
