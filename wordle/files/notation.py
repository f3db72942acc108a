"""Colours, turns, openers and settings as people type them."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from ..errors import WordleError

SQUARES = {"G": "🟩🟧", "Y": "🟨🟦", "B": "⬛⬜◻◼◽◾"}  # orange and blue are the high-contrast colours
HEARTS = {"G": "💚", "Y": "💛", "B": "🖤🤍"}
_TYPED = {"G": "G2C", "Y": "Y1P", "B": "BX.-_0AW"}
_MEANING = {sign: colour for table in (SQUARES, HEARTS, _TYPED) for colour, signs in table.items() for sign in signs}
_NAMED = {
    "square": {"green": "🟩", "orange": "🟧", "yellow": "🟨", "blue": "🟦", "black": "⬛", "white": "⬜"},
    "heart": {"green": "💚", "yellow": "💛", "black": "🖤", "white": "🤍"},
}
_SIZE = r"(?:(?:large|medium|small)\\?[_ -]?){0,2}"  # Markdown puts a backslash before an underscore
_NAME = re.compile(rf":{_SIZE}({'|'.join(_NAMED['square'])})\\?[_ -]?{_SIZE}(square|heart):", re.I | re.A)
_UNSEEN = re.compile("[\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060]")

TILE = f"[{''.join([*SQUARES.values(), *HEARTS.values()])}]"
SQUARES_THEN_GUESS = rf"((?:{TILE}[^\S\n]*+)++)[|*]*+(\w++)[|*]*+\s*+"  # bars hide a spoiler, and stars make it bold
_SHARE_HEADER = re.compile(r"^\W*Wordle\b.*?[\dX]/\d\**", re.I)

TypedTurns = str | Iterable[str | tuple[str, str]]
Opener = str | Sequence[str] | None


def parse_value(text: Any) -> Any:
    """Text as the number, or the true or false, that it spells. Anything else stays as it is."""
    if not isinstance(text, str):
        return text
    if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text):
        return int(text) if text.lstrip("+-").isdecimal() else float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def as_emoji(text: str) -> str:
    """The text with chat apps' names, such as `:large_green_square:`, as emoji, and without invisible marks."""
    return _NAME.sub(lambda name: _NAMED[name[2].lower()].get(name[1].lower(), name[0]), _UNSEEN.sub("", text))


def parse_colours(text: str, length: int) -> str:
    """A row in any common notation, as G, Y and B."""
    signs = re.sub(r"[\s,\[\]()']", "", as_emoji(str(text))).upper().replace("…", "...").replace("—", "--")
    if strange := [sign for sign in signs if sign not in _MEANING]:
        raise WordleError(
            f"{strange[0]!r} in {text!r} is not a colour. Use G, Y and B (or 2, 1 and 0, or the game's squares)."
        )
    if not signs:
        raise WordleError("The colours are missing. Give them after the guess, such as BYGBB.")
    if len(signs) != length:
        raise WordleError(f"{text!r} has {len(signs)} colours, but the words have {length} letters.")
    return "".join(_MEANING[sign] for sign in signs)


def split_turns(history: TypedTurns) -> list[tuple[str, str]]:
    """Unchecked pairs from `"raise=YBYBY fiend=BGYBB"`, the same with spaces for `=`, or a list of turns.

    Squares may also stand before their guess, as in `"⬛🟩🟨⬛⬛ FIEND"`.
    """
    if not isinstance(history, Iterable):
        raise WordleError(f"Turns are text, such as raise=YBYBY, or a list of (guess, colours), not {history!r}.")
    turns: list[tuple[str, str]] = []
    items = [history] if isinstance(history, str) else history
    for typed, run in groupby(items, lambda item: isinstance(item, str)):
        if typed:  # a shell splits one turn into several arguments, so neighbouring text is read as a whole
            turns += _typed_turns(" ".join(map(str, run)))
        else:
            turns += map(_pair, run)
    return turns


def _pair(turn: object) -> tuple[str, str]:
    parts = [str(part).strip() for part in turn] if isinstance(turn, Iterable) else []
    if len(parts) != 2:
        raise WordleError(f"A turn is a guess and its colours, such as ('raise', 'YBYBY'), not {turn!r}.")
    return parts[0], parts[1]


def _typed_turns(text: str) -> list[tuple[str, str]]:
    shared = _SHARE_HEADER.sub("", as_emoji(text)).strip()
    if re.fullmatch(f"(?:{SQUARES_THEN_GUESS})+", shared):
        return [(guess, squares.strip()) for squares, guess in re.findall(SQUARES_THEN_GUESS, shared)]
    before, *pieces = re.split(r"(?<!\S)(\S*[^\s=])\s*=", text)  # a guess may have = among its tiles
    parts = before.split()
    if not pieces and len(parts) > 2 and all(len(as_emoji(part).strip(",[]()'")) == 1 for part in parts[1:]):
        return [(parts[0], " ".join(parts[1:]))]  # one turn, with spaces between its colours
    if not pieces and len(parts) % 2 == 0:
        before, pieces = "", parts
    if before.strip():
        raise WordleError(f"Write each turn as GUESS=COLOURS, such as raise=YBYBY, not {before.strip()!r}.")
    return list(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))


def opening_words(opener: Opener) -> tuple[str, ...]:
    """One word, a list, or words joined by commas, plus signs or spaces."""
    if opener is None:
        return ()
    if isinstance(opener, str | int):  # papermill makes a number of 25693, and a boolean of FALSE
        return tuple(str(opener).replace(",", " ").replace("+", " ").split())
    if not isinstance(opener, Iterable):
        raise WordleError(f"An opener is a word or a list of words, not {opener!r}.")
    return tuple(map(str, opener))


def split_opening(opening: str, length: int) -> tuple[str, ...]:
    """The words of this length that were joined by plus signs. A plus may be one of their tiles too."""
    return tuple(re.findall(rf"(.{{{length}}}(?=\+|$)|.+)\+?", opening))
