"""The rules of the game. This text is their definition: edit `official`, and every game changes.

A guess earns a *pattern*: a string with G (green), Y (yellow) or B (grey) for each tile.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from .errors import WordleError, describe, one_of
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


Function = TypeVar("Function", bound=Callable[..., Any])


def letters_only(rule: Function) -> Function:
    """Declare that a feedback `rule`, or a pool's filter, only asks where the guess's letters stand. It is then quick.

    It may compare a letter of the guess with any other letter. It may not name a letter or a word, or look at the
    answer's other letters. A declaration that fails a trial on real words is refused.

    >>> @letters_only
    ... def greens_only(guess, answer):
    ...     return "".join("G" if played == wanted else "B" for played, wanted in zip(guess, answer))
    >>> wordle.word_lists("original", feedback=greens_only).feedback("label", "lemon")
    'GBBBB'
    """
    # It holds the rule and not just True, since `functools.wraps` would hand that on to a wrapper that asks more.
    vars(rule)["letters_only"] = getattr(rule, "__func__", rule)
    return rule


def is_letters_only(rule: object) -> bool:
    return getattr(rule, "letters_only", None) is getattr(rule, "__func__", rule)


@letters_only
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


@letters_only
def naive(guess: str, answer: str) -> str:
    """A tile that is not green is yellow whenever the answer has its letter."""
    pattern = ""
    for played, wanted in zip(guess, answer, strict=True):
        if played == wanted:
            pattern += "G"
        elif played in answer:
            pattern += "Y"
        else:
            pattern += "B"
    return pattern


@letters_only
def counts(guess: str, answer: str) -> str:
    """Mastermind's pegs: how many greens and yellows there are, but not where."""
    pattern = official(guess, answer)
    return "G" * pattern.count("G") + "Y" * pattern.count("Y") + "B" * pattern.count("B")


RULES = ("official", "naive", "counts")


def won(row: str) -> bool:
    """Whether every tile of the pattern `row` is green."""
    return not row.strip("G")


def is_pattern(row: object, length: int) -> bool:
    return isinstance(row, str) and len(row) == length and not row.strip("GYB")


def checked_pattern(rule: Feedback, guess: str, answer: str) -> str:
    """The pattern that any rule gives, or an error that says what is wrong with it."""
    try:
        given = rule(guess, answer)
    except (Exception, SystemExit) as error:
        raise WordleError(f"The feedback rule failed on {guess!r} and {answer!r}: {describe(error)}.") from error
    pattern = "".join(map(str, given)) if isinstance(given, (list, tuple)) else given
    if not is_pattern(pattern, len(guess)) or won(pattern) != (guess == answer):
        raise WordleError(
            f"The feedback rule gave {given!r} for {guess!r} and {answer!r}. It must give G, Y or B for each tile, "
            "and all G exactly when the guess is the answer."
        )
    return pattern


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
    guess = clean(guess)
    answer = clean(answer)
    if len(guess) != len(answer):
        raise WordleError(f"{guess!r} has {len(guess)} letters but {answer!r} has {len(answer)}.")
    return reread(guess, official(guess, answer), one_of("reading", reading, READINGS))


# Hard mode


@lru_cache(maxsize=1024)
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
