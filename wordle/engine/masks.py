"""Turn a pool's filter into bitsets: for each tile, the words that stay.

A filter is called on every word for every tile, which takes a second or more on Hunt's list. One that is declared
`letters_only` treats alike the words that have the tile's letter in the same places, so one call does for them all.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from ..display.progress import progress
from ..errors import StrategyError, name_of, note
from ..feedback import Turn, is_letters_only
from ..patterns.formulas import follows_formula
from ..patterns.trials import trial_pairs
from ..strategies import Filter, Pool, Tile
from ..wordlists import WordLists
from .compiled.pool_loops import EVERY_WORD, FAILED, UNHEEDED

COLOURS = "BYG"
NOTHING_SHOWN = np.full((3, 8, 8), UNHEEDED, np.int8)  # the `reading_table` of a pool with no filter

_QUICK_TRIAL = 100  # so many turns try a pool's tiles, unless `feedback.reread` has been edited
_MANY_CALLS = 3_000_000


def filter_masks(
    keep: Filter, words: Sequence[str], alphabet: str, in_use: np.ndarray, at: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The different masks, and which of them is for each place, letter and colour.

    `in_use` lists the places and letters that a guess can have, letter by letter. `at` is as in `pool_loops.py`.
    """
    tiles = [(place, alphabet[code], colour) for place, code in in_use.tolist() for colour in COLOURS]
    masks = _by_kind(keep, words, tiles, alphabet, at) if is_letters_only(keep) else _by_word(keep, words, tiles)
    numbers: dict[int | None, int] = {(1 << len(words)) - 1: EVERY_WORD, None: FAILED}
    chosen = []
    with progress("reading the filter", len(tiles), "tiles") as bar:
        for mask in masks:
            chosen.append(numbers.setdefault(mask, len(numbers) - 2))
            bar.update()
    which = np.full((*at.shape[:2], UNHEEDED + 1), EVERY_WORD, np.int32)
    which[in_use[:, 0], in_use[:, 1], :UNHEEDED] = np.reshape(chosen, (-1, len(COLOURS)))
    rows = bytearray().join(mask.to_bytes(at[0, 0].nbytes, "little") for mask in list(numbers)[2:] if mask is not None)
    return np.frombuffer(rows, np.int64).reshape(-1, at.shape[2]), which


def _by_word(keep: Filter, words: Sequence[str], tiles: list[Tile]) -> Iterator[int | None]:
    """For each tile, the words that stay, as the bits of a number. It is None if the filter raised."""
    if len(words) * len(tiles) > _MANY_CALLS:
        note(
            f"The filter {name_of(keep)} is called on every word for every tile. If it only asks where the word has "
            "the tile's letter, put @wordle.letters_only above it, and it is quick."
        )
    for tile in tiles:
        verdicts = _verdicts(keep, words, tile)
        yield None if verdicts is None else _number(np.packbits(verdicts, bitorder="little"))


def _by_kind(
    keep: Filter, words: Sequence[str], tiles: list[Tile], alphabet: str, at: np.ndarray
) -> Iterator[int | None]:
    """The same from one word of each kind. To try the declaration, every word also meets one tile in each colour."""
    step = len(tiles) // len(COLOURS)
    for letter, numbered in itertools.groupby(enumerate(tiles), lambda pair: pair[1][1]):
        kinds = _kinds(at[:, alphabet.index(letter)], len(words))
        examples = [words[kind.bit_length() - 1] for kind in kinds]
        lowest = [(kind & -kind).bit_length() - 1 for kind in kinds]
        for number, tile in numbered:
            tried = [*lowest, *range(number // len(COLOURS), len(words), step)]
            verdicts = _verdicts(keep, [*examples, *map(words.__getitem__, tried)], tile)
            if verdicts is None:
                yield None
                continue
            mask = sum(itertools.compress(kinds, verdicts))
            bits = mask.to_bytes(len(words) // 8 + 1, "little")
            for rank, stays in zip(tried, verdicts[len(kinds) :].tolist(), strict=True):
                if stays != bits[rank >> 3] >> (rank & 7) & 1:
                    example = next(word for word, kind in zip(examples, kinds, strict=True) if kind >> rank & 1)
                    raise _false_declaration(keep, tile, words[rank], example)
            yield mask


def _kinds(by_place: np.ndarray, count: int) -> list[int]:
    """The words, sorted into sets that have some letter in the same places."""
    kinds = [(1 << count) - 1]
    for there in map(_number, by_place):
        kinds = [part for kind in kinds for part in (kind & there, kind & ~there) if part]
    return kinds


def _false_declaration(keep: Filter, tile: Tile, one: str, other: str) -> StrategyError:
    return StrategyError(
        f"The filter {name_of(keep)} is declared letters_only, but after the tile {tile} it keeps just one of {one!r} "
        f"and {other!r}, which have that letter in the same places. Take off @letters_only, and it is called on every "
        "word."
    )


def _verdicts(keep: Filter, words: Sequence[str], tile: Tile) -> np.ndarray | None:
    """Whether each word stays, or None if the filter raised. That matters only in a game that makes the same call."""
    try:
        return np.fromiter(map(keep, words, *map(itertools.repeat, tile)), bool, len(words))
    except (Exception, SystemExit):
        return None


def _number(bits: np.ndarray) -> int:
    return int.from_bytes(bits.tobytes(), "little")


def reading_table(pool: Pool, words: WordLists) -> np.ndarray | None:
    """The colour that the filter is shown for a tile, by its own colour and the sets of colours that its letter has
    earlier and later in the row. A set has a bit for each colour.

    It is None if an edit has made the pool's tiles depend on more than that, as a trial of real turns shows.
    """
    table = NOTHING_SHOWN.copy()
    if pool.keep is None:
        return table
    sets = ["".join(colour for bit, colour in enumerate(COLOURS) if number >> bit & 1) for number in range(8)]
    try:
        for colour, earlier, later in np.ndindex(table.shape):
            row = sets[earlier] + COLOURS[colour] + sets[later]
            for place, _, shown in pool.tiles(Turn("a" * len(row), row)):
                if place == len(sets[earlier]):
                    table[colour, earlier, later] = COLOURS.index(shown)
    except Exception:  # these rows have up to seven tiles, which an edit need not allow for
        return None
    guess_ids, answer_ids = trial_pairs(words.guesses)
    step = len(guess_ids) // _QUICK_TRIAL + 1 if follows_formula(words.guesses, "hunt") else 1
    pairs = zip(words.coded.text[guess_ids[::step]], words.coded.text[answer_ids[::step]], strict=True)
    turns = {Turn(guess, words.feedback(guess, answer)) for guess, answer in pairs}
    return table if all(pool.tiles(turn) == _tiles_by(table, turn) for turn in turns) else None


def _tiles_by(table: np.ndarray, turn: Turn) -> list[Tile]:
    """The tiles that compiled games show the filter."""
    colours = [COLOURS.index(colour) for colour in turn.colours]
    tiles = []
    for place, letter in enumerate(turn.guess):
        copies = [other for other, played in enumerate(turn.guess) if played == letter]
        earlier = sum({1 << colours[other] for other in copies if other < place})
        later = sum({1 << colours[other] for other in copies if other > place})
        shown = table[colours[place], earlier, later]
        if shown != UNHEEDED:
            tiles.append((place, letter, COLOURS[shown]))
    return tiles
