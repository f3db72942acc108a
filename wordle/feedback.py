"""The rules of the game, written plainly. Colours are strings of G (green), Y (yellow) and B (grey)."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from .errors import WordleError, one_of
from .words.spelling import capitals, clean

TURNS = 6

# The authors' programs read a grey tile as yellow if its letter has one of these colours elsewhere in the row.
READINGS = {
    "official": "",
    "hunt": "GY",  # so a letter is yellow if the answer has it anywhere
    "fontenot": "Y",  # so it is yellow if the answer has a copy that is not green, however often it is played
}


class Turn(NamedTuple):
    guess: str
    colours: str

    def __str__(self) -> str:
        return f"{self.guess}={self.colours}"


def colours(guess: str, answer: str, reading: str = "official") -> str:
    """The colours that `guess` gets, as the game gives them or as one of the authors reads them."""
    guess, answer = clean(guess), clean(answer)
    if len(guess) != len(answer):
        raise WordleError(f"{guess!r} has {len(guess)} letters but {answer!r} has {len(answer)}.")
    return reread(guess, official(guess, answer), one_of("reading", reading, READINGS))


def official(guess: str, answer: str) -> str:
    """Greens first, then yellows from the left while unmatched copies of the letter remain."""
    unmatched = [wanted for played, wanted in zip(guess, answer, strict=True) if played != wanted]
    row = ""
    for played, wanted in zip(guess, answer, strict=True):
        if played == wanted:
            row += "G"
        elif played in unmatched:
            unmatched.remove(played)
            row += "Y"
        else:
            row += "B"
    return row


def reread(guess: str, row: str, reading: str) -> str:
    """What an author's program sees in an official row."""
    if not READINGS[reading]:
        return row
    tiles = list(zip(guess, row, strict=True))
    present = {letter for letter, colour in tiles if colour in READINGS[reading]}
    return "".join("Y" if colour == "B" and letter in present else colour for letter, colour in tiles)


def encode(row: str) -> int:
    """A row as the base-3 number that the kernels use."""
    return int(row.translate({ord("B"): "0", ord("Y"): "1", ord("G"): "2"}), 3)


@cache
def decode(code: int, length: int) -> str:
    return "".join("BYG"[code // 3**place % 3] for place in reversed(range(length)))


def won(row: str) -> bool:
    return not row.strip("G")


def demands(turn: Turn) -> tuple[dict[int, str], Counter[str]]:
    """What hard mode asks after a turn: letters by place, and the least copies of each letter."""
    greens = {place: letter for place, letter in enumerate(turn.guess) if turn.colours[place] == "G"}
    return greens, Counter(letter for letter, colour in zip(*turn, strict=True) if colour != "B")


def hard_mode_fault(word: str, history: Iterable[Turn]) -> str | None:
    """Why hard mode refuses the word, or None if it is legal."""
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
    if fault := hard_mode_fault(word, history):
        raise WordleError(f"Hard mode refuses {word!r}: {fault}.")
