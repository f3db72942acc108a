"""The rules that the compiled formulas were written for. To change the game, edit feedback.py and not this file.

recognising.py sets the functions of feedback.py beside these, to see whether they still do the same.
"""

from collections import Counter
from collections.abc import Iterable

from ..feedback import Turn
from ..files.spelling import capitals


def official(guess: str, answer: str) -> str:
    """The rule of `split_loops.OFFICIAL`, of compiled pools, and of the solver's short cuts."""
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


def reread(guess: str, row: str, reading: str) -> str:
    """The reading of `split_loops.FONTENOT`."""
    if reading == "official":
        return row
    telling = {"hunt": "GY", "fontenot": "Y"}[reading]
    tiles = list(zip(guess, row, strict=True))
    present = {letter for letter, colour in tiles if colour in telling}
    return "".join(["Y" if colour == "B" and letter in present else colour for letter, colour in tiles])


def demands(turn: Turn) -> tuple[dict[int, str], Counter[str]]:
    """What hard mode asks in compiled pools and in the solver."""
    greens = {place: letter for place, letter in enumerate(turn.guess) if turn.colours[place] == "G"}
    return greens, Counter(letter for letter, colour in zip(*turn, strict=True) if colour != "B")


def hard_mode_fault(word: str, history: Iterable[Turn]) -> str | None:
    """The words that they allow are those for which this gives None."""
    for turn in history:
        greens, copies = demands(turn)
        for place, letter in greens.items():
            if word[place] != letter:
                return f"{capitals(letter)} must stay in place {place + 1}"
        for letter, count in copies.items():
            if word.count(letter) < count:
                return f"it needs {'the letter' if count == 1 else f'{count} copies of'} {capitals(letter)}"
    return None
