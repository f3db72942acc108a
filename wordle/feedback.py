"""The rules of the game. This text is their definition: edit `official`, and every game changes.

A guess earns a *pattern*: a string with G (green), Y (yellow) or B (grey) for each tile.
"""

import hashlib
import inspect
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from types import CodeType
from typing import NamedTuple

from .errors import WordleError, one_of
from .files.spelling import capitals, clean

TURNS = 6  # a game that takes more guesses counts as lost

Feedback = Callable[[str, str], str]  # a rule of the game: from a guess and an answer to a pattern


class Turn(NamedTuple):
    """A guess and the pattern that it earned."""

    guess: str
    colours: str

    def __str__(self) -> str:
        return f"{self.guess}={self.colours}"


History = tuple[Turn, ...]  # the turns of a game so far


def official(guess: str, answer: str) -> str:
    """Greens first, then yellows from the left while unmatched copies of the letter remain."""
    unmatched = [wanted for played, wanted in zip(guess, answer, strict=True) if played != wanted]
    pattern = ""
    for played, wanted in zip(guess, answer, strict=True):
        if played == wanted:
            pattern += "G"
        elif played in unmatched:
            unmatched.remove(played)
            pattern += "Y"
        else:
            pattern += "B"
    return pattern


def naive(guess: str, answer: str) -> str:
    """A tile that is not green is yellow whenever the answer has its letter."""
    return reread(guess, official(guess, answer), "hunt")


def counts(guess: str, answer: str) -> str:
    """Mastermind's pegs: how many greens and yellows there are, but not where."""
    pattern = official(guess, answer)
    return "G" * pattern.count("G") + "Y" * pattern.count("Y") + "B" * pattern.count("B")


RULES = ("official", "naive", "counts")


def won(row: str) -> bool:
    """Whether every tile of the pattern `row` is green."""
    return not row.strip("G")


# The programs of the two posts see less than the official pattern tells them. What each sees is its *reading*.

READINGS = ("official", "hunt", "fontenot")


def reread(guess: str, row: str, reading: str) -> str:
    """What an author's program sees in the official pattern `row`.

    Hunt's makes a grey tile yellow if its letter is green or yellow elsewhere in the row, and Fontenot's if it is
    yellow elsewhere.

    >>> reread("error", official("error", "elder"), "hunt")
    'GYYBG'
    """
    if reading == "official":
        return row
    telling = {"hunt": "GY", "fontenot": "Y"}[reading]
    tiles = list(zip(guess, row, strict=True))
    present = {letter for letter, colour in tiles if colour in telling}
    return "".join(["Y" if colour == "B" and letter in present else colour for letter, colour in tiles])


def colours(guess: str, answer: str, reading: str = "official") -> str:
    """The pattern that `guess` earns against `answer`. The `reading` is `official`, `hunt` or `fontenot`.

    >>> colours("label", "skill")
    'YBBBG'
    """
    guess, answer = clean(guess), clean(answer)
    if len(guess) != len(answer):
        raise WordleError(f"{guess!r} has {len(guess)} letters but {answer!r} has {len(answer)}.")
    return reread(guess, official(guess, answer), one_of("reading", reading, READINGS))


# Hard mode


def demands(turn: Turn) -> tuple[dict[int, str], Counter[str]]:
    """What hard mode asks after a turn: letters by place, and the least copies of each letter."""
    greens = {place: letter for place, letter in enumerate(turn.guess) if turn.colours[place] == "G"}
    return greens, Counter(letter for letter, colour in zip(*turn, strict=True) if colour != "B")


def hard_mode_fault(word: str, history: Iterable[Turn]) -> str | None:
    """Why hard mode refuses `word` after the turns in `history`, or None if it is legal.

    >>> hard_mode_fault("could", [Turn("crane", "GBBYB")])
    'it needs the letter N'
    """
    for turn in history:
        greens, copies = demands(turn)
        for place, letter in greens.items():
            if word[place] != letter:
                return f"{capitals(letter)} must stay in place {place + 1}"
        for letter, count in copies.items():
            if word.count(letter) < count:
                return f"it needs {'the letter' if count == 1 else f'{count} copies of'} {capitals(letter)}"
    return None


def check_hard_mode(word: str, history: Iterable[Turn]) -> None:
    """Raise an error if hard mode refuses the word."""
    if fault := hard_mode_fault(word, history):
        raise WordleError(f"Hard mode refuses {word!r}: {fault}.")


# For the faster engines, which hold patterns as numbers and have their own copies of the rules above.


@cache
def encode(row: str) -> int:
    """A pattern as a number in base 3, where grey, yellow and green are 0, 1 and 2."""
    return int(row.translate(str.maketrans("BYG", "012")), 3)


@cache
def decode(code: int, length: int) -> str:
    """The pattern that `encode` turns into this number."""
    return "".join("BYG"[code // 3**place % 3] for place in reversed(range(length)))


# The checksums of the functions that those copies are known to equal. Leave them alone when you edit a rule.
_COPIED = {"official": "2c8d4c28", "reread": "68ee188a", "demands": "e54bed28", "hard_mode_fault": "54986f81"}


def edited(*names: str) -> str | None:
    """The first of these functions that is no longer the one that was copied, or None."""
    for name in names:
        if _checksum(getattr(globals()[name], "__code__", None)) != _COPIED[name]:
            return name
    return None


@cache
def _checksum(code: CodeType) -> str | None:
    try:
        return hashlib.sha256(inspect.getsource(code).encode()).hexdigest()[:8]
    except (OSError, TypeError):  # it has no text
        return None
