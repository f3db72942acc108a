"""Turn a pool's plain rule into bitsets: for each tile, the words that stay.

A rule is called on every word for every tile, which takes a second on Hunt's list. Most rules only ask whether
the tile's letter is in its place, and how often it is in the word. Then one call does for all the words that
would answer alike.
"""

import itertools
import types
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

from .. import feedback
from ..display.progress import progress
from ..feedback import Turn
from ..patterns import shipped, trials
from ..patterns.recognising import same_steps
from ..strategies import Pool, Rule, Tile
from ..wordlists import WordLists
from .compiled.pool_loops import EVERY_WORD, FAILED, UNHEEDED

COLOURS = "BYG"

_QUICK_TRIAL = 100  # so many turns try a pool's tiles, unless `feedback.reread` has been edited


class _Shy:
    """Stands in for some text, and raises if it is asked anything but what its subclass allows."""

    def refuse(self, *_: object) -> NoReturn:
        raise TypeError("the rule looks at more than the tile's letter")

    __repr__ = __hash__ = __eq__ = refuse


class _Letter(_Shy):
    def __init__(self, letter: str, same: bool) -> None:
        self._letter = letter
        self._same = same

    def __eq__(self, other: object) -> bool:  # type: ignore[override]
        return self._same if other is self._letter else self.refuse()


class _Word(_Shy):
    def __init__(self, word: str, place: int, letter: str) -> None:
        self._place = place
        self._letter = letter
        self._there = _Letter(letter, word[place] == letter)
        self._copies = word.count(letter)

    def __getitem__(self, place: object) -> _Letter:
        return self._there if place == self._place else self.refuse()

    def count(self, letter: object) -> int:
        return self._copies if letter is self._letter else self.refuse()

    def __contains__(self, letter: object) -> bool:
        return self.count(letter) > 0


def _self_contained(rule: Rule) -> bool:
    """It calls nothing that could tell a stand-in from a word, and catches no error."""
    if not isinstance(rule, types.FunctionType) or rule.__closure__ or rule.__defaults__ or rule.__kwdefaults__:
        return False
    return set(rule.__code__.co_names) <= {"count"} and not rule.__code__.co_exceptiontable


def _by_kind(rule: Any, words: Sequence[str], kinds: list[int], place: int, letter: str) -> list[int] | None:
    """For each colour, the words that stay. None if the rule can tell two words of one kind apart."""
    staying = [0, 0, 0]
    try:
        for kind in kinds:
            word = words[kind.bit_length() - 1]
            stand_in = _Word(word, place, letter)
            for number, colour in enumerate(COLOURS):
                verdict = bool(rule(word, place, letter, colour))
                if verdict != bool(rule(stand_in, place, letter, colour)):
                    return None
                staying[number] |= kind if verdict else 0
    except Exception:
        return None
    return staying


def _by_word(rule: Rule, words: Sequence[str], tile: tuple[int, str, str]) -> int | None:
    """The words that stay, or None if the rule raised. That matters only in a game that comes to the same call."""
    try:
        verdicts = np.fromiter(map(rule, words, *map(itertools.repeat, tile)), bool, len(words))
    except (Exception, SystemExit):
        return None
    return _number(np.packbits(verdicts, bitorder="little"))


def _number(bits: np.ndarray) -> int:
    return int.from_bytes(bits.tobytes(), "little")


def rule_masks(
    rule: Rule, words: Sequence[str], alphabet: str, tiles: np.ndarray, at: np.ndarray, has: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The different masks, and which of them is for each place, letter and colour.

    `tiles` lists the places and letters that a guess can have. `at` and `has` are as in `pool_loops.py`.
    """
    everything = (1 << len(words)) - 1
    quick = _self_contained(rule)
    numbers: dict[int | None, int] = {everything: EVERY_WORD, None: FAILED}
    which = np.full((*at.shape[:2], UNHEEDED + 1), EVERY_WORD, np.int32)
    with progress("reading the rule", len(tiles), "tiles") as bar:
        for place, code in tiles.tolist():
            there = _number(at[place, code])
            least = [everything, *map(_number, has[1:, code])]
            kinds = [(some ^ more) & side for some, more in itertools.pairwise(least) for side in (there, ~there)]
            letter = alphabet[code]
            staying = _by_kind(rule, words, list(filter(None, kinds)), place, letter) if quick else None
            quick = staying is not None
            for colour, mask in enumerate(staying or (_by_word(rule, words, (place, letter, c)) for c in COLOURS)):
                which[place, code, colour] = numbers.setdefault(mask, len(numbers) - 2)
            bar.update()
    masks = bytearray().join(mask.to_bytes(at[0, 0].nbytes, "little") for mask in list(numbers)[2:] if mask is not None)
    return np.frombuffer(masks, np.int64).reshape(-1, at.shape[2]), which


def reading_table(pool: Pool, words: WordLists) -> np.ndarray | None:
    """The colour that the rule is shown for a tile, by its own colour and the sets of colours that its letter has
    earlier and later in the row. A set has a bit for each colour.

    It is None if an edit has made the pool's tiles depend on more than that, as a trial of real turns shows.
    """
    table = np.full((3, 8, 8), UNHEEDED, np.int8)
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
    guess_ids, answer_ids = trials.trial_ids(words.coded)
    step = len(guess_ids) // _QUICK_TRIAL + 1 if same_steps(feedback.reread, shipped.reread) else 1
    pairs = trials.words_of(words.coded, guess_ids[::step], answer_ids[::step])
    turns = {Turn(guess, words.feedback(guess, answer)) for guess, answer in pairs}
    return table if all(pool.tiles(turn) == _tiles_by(table, turn) for turn in turns) else None


def _tiles_by(table: np.ndarray, turn: Turn) -> list[Tile]:
    """The tiles that compiled games show the rule."""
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
