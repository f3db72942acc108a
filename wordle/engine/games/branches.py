"""Where many moves lead. Each splits a set of words by pattern, and NumPy does them all together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...feedback import Turn
from ..patterns.codes import decode
from ..patterns.splitter import Splitter, group_by
from ..patterns.wordset import WordSet
from .luck import mix

_WORDS_AT_ONCE = 1_000_000


class Moves(NamedTuple):
    """Guesses to play on some sets of words. Each array has an entry for each move."""

    place: np.ndarray  # which of the sets it is played on
    guess: np.ndarray  # a word's id
    chance: np.ndarray

    def part(self, which: np.ndarray) -> "Moves":
        return Moves(self.place[which], self.guess[which], self.chance[which])


class Groups(NamedTuple):
    """The groups into which some moves split their sets. A guess that is in its own set is in no group."""

    ids: np.ndarray  # the words of one group after another
    # The other arrays have an entry for each group.
    start: np.ndarray  # where its words begin in `ids`
    stop: np.ndarray
    move: np.ndarray
    code: np.ndarray  # its pattern
    checksum: np.ndarray  # of its words, in 64 bits


def groups_of(sets: Sequence[WordSet], moves: Moves) -> Iterator[tuple[Moves, Groups, np.ndarray]]:
    """For a block of the moves at a time: those moves, their groups, and which of them may find the answer."""
    sizes = np.array([len(words) for words in sets])
    starts = sizes.cumsum() - sizes
    all_ids = np.concatenate([words.ids for words in sets])
    block_of = sizes[moves.place].cumsum() // _WORDS_AT_ONCE
    for _, numbers in group_by(block_of, np.arange(len(block_of))):
        block = moves.part(numbers)
        # Two arrays with an entry for each word of each move's set.
        move, places = _ranges(starts[block.place], sizes[block.place])
        ids = all_ids[places]
        wins = ids == block.guess[move]
        yield block, _grouped(sets[0].splitter, block, move[~wins], ids[~wins]), move[wins]


def checksum_of(words: WordSet) -> int:
    """The checksum that these words have as a group."""
    return int(_marks(words.ids).sum())


def _marks(ids: np.ndarray) -> np.ndarray:
    return mix(ids.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15))


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Some ranges of whole numbers, end to end: the range that each number belongs to, and the number."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    shifts = starts - (lengths.cumsum() - lengths)
    return owner, np.arange(len(owner)) + shifts[owner]


def _grouped(splitter: Splitter, moves: Moves, move: np.ndarray, ids: np.ndarray) -> Groups:
    if not len(ids):
        return Groups(ids, ids, ids, ids, ids, _marks(ids))
    codes = np.empty(len(ids), np.int64)
    for guess, places in group_by(_narrow(moves.guess)[move], np.arange(len(ids))):
        codes[places] = splitter.codes(splitter.coded.text[guess], ids[places])
    order = _narrow(codes).argsort(kind="stable")  # within a pattern, the moves and their words stay in order
    move, codes, ids = move[order], codes[order], ids[order]
    start = np.flatnonzero(np.diff(move, prepend=-1) | np.diff(codes, prepend=-1))
    stop = np.append(start[1:], len(ids))
    marks = _marks(splitter.coded.all_ids)[ids]
    return Groups(ids, start, stop, move[start], codes[start], np.add.reduceat(marks, start))


def _narrow(numbers: np.ndarray) -> np.ndarray:
    """The same numbers in their smallest type, which NumPy sorts far sooner."""
    return numbers.astype(np.min_scalar_type(numbers.max()))


class Branch(NamedTuple):
    """A move, and one of the patterns that it may earn."""

    place: int  # of the set that it is played on
    turn: Turn
    fitting: WordSet
    checksum: int  # of the words that fit
    chance: float


class Branches:
    """The branches of a block of moves, and the chance by id that one of those moves finds each target."""

    def __init__(
        self, splitter: Splitter, moves: Moves, groups: Groups, chances: np.ndarray, found: np.ndarray
    ) -> None:
        self.found = found
        self._splitter = splitter
        self._moves = moves
        self._groups = groups
        self._chances = chances  # by group. It is NaN for one that is not followed

    def __len__(self) -> int:
        return int(np.count_nonzero(~np.isnan(self._chances)))

    def __iter__(self) -> Iterator[Branch]:
        groups = self._groups
        coded = self._splitter.coded
        followed = np.flatnonzero(~np.isnan(self._chances))
        followed = followed[groups.move[followed].argsort(kind="stable")]
        moves = self._moves.part(groups.move[followed])
        columns = [groups.code, groups.start, groups.stop, groups.checksum, self._chances]
        rows = zip(*(column[followed].tolist() for column in columns), strict=True)
        for place, guess, row in zip(moves.place.tolist(), coded.text[moves.guess].tolist(), rows, strict=True):
            code, start, stop, checksum, chance = row
            fitting = WordSet(self._splitter, groups.ids[start:stop].copy())
            yield Branch(place, Turn(guess, decode(code, coded.length)), fitting, checksum, chance)


def branches_of(
    sets: Sequence[WordSet], moves: Moves, is_target: np.ndarray, stands_alone: np.ndarray
) -> Iterator[Branches]:
    """The branches that hold a target, a block at a time.

    Branches that leave the same words are made one, with all their chances, unless their set `stands_alone`.
    """
    for block, groups, winning in groups_of(sets, moves):
        found = np.bincount(block.guess[winning], block.chance[winning], len(is_target)) * is_target
        targets_before = np.append(0, is_target[groups.ids].cumsum())
        has_target = targets_before[groups.stop] > targets_before[groups.start]
        alone = stands_alone[block.place[groups.move]]
        own_chance = block.chance[groups.move]
        chances = np.where(has_target & alone, own_chance, np.nan)
        joined = np.flatnonzero(has_target & ~alone)
        _, first, same = np.unique(groups.checksum[joined], return_index=True, return_inverse=True)
        chances[joined[first]] = np.bincount(same, own_chance[joined])
        yield Branches(sets[0].splitter, block, groups, chances, found)
