"""Count letters by place, quickly enough for a whole dictionary."""

from collections.abc import Sequence

import numpy as np

PlaceTable = dict[str, dict[int, int]]  # a number for each letter and place


def place_counts(words: Sequence[str]) -> PlaceTable:
    """How often each letter stands in each place, from 0. A letter's places are in order of first use.

    This is `Counter(tile for word in words for tile in enumerate(word))`, in NumPy.
    """
    letters = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    places = np.arange(len(letters)) - np.repeat(lengths.cumsum() - lengths, lengths)
    width = int(lengths.max())
    tiles = letters * np.int64(width) + places
    counts = np.bincount(tiles)
    first_use = np.full(len(counts), len(tiles))
    np.minimum.at(first_use, tiles, np.arange(len(tiles)))
    table: PlaceTable = {}
    for tile in sorted(counts.nonzero()[0].tolist(), key=first_use.__getitem__):
        letter, place = divmod(tile, width)
        table.setdefault(chr(letter), {})[place] = int(counts[tile])
    return table
