"""Colours as people type and paste them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import WordleError
from ..feedback import Turn, won
from .lists import WordLists

_SQUARES = {"G": "🟩🟧💚", "Y": "🟨🟦💛", "B": "⬛⬜◻◼🖤🤍"}  # orange and blue are the high-contrast colours
_TYPED = {"G": "G2C", "Y": "Y1P", "B": "BX.-_0AW"}
_MEANING = {sign: colour for table in (_SQUARES, _TYPED) for colour, signs in table.items() for sign in signs}
_SQUARE_ROW = re.compile(f"(?:[{''.join(_SQUARES.values())}][\ufe0e\ufe0f]? ?){{2,}}")
_HEADER = re.compile(r"Wordle\W{0,9}?(\d[\d.,'’ \u00a0\u202f\u2009]{0,12}?)?\s\W{0,9}([X\d])/(\d{1,2})(\*?)", re.I)

History = str | Iterable[str | tuple[str, str]]


class Share(NamedTuple):
    rows: list[str]
    puzzle: int | None
    hard: bool
    lost: bool


def parse_colours(text: str, length: int) -> str:
    """A row in any common notation, as G, Y and B."""
    signs = re.sub(r"[\s,\[\]()'\ufe0e\ufe0f]", "", str(text)).upper().replace("…", "...").replace("—", "--")
    if strange := [sign for sign in signs if sign not in _MEANING]:
        raise WordleError(
            f"{strange[0]!r} in {text!r} is not a colour. Use G, Y and B (or 2, 1 and 0, or the game's squares)."
        )
    if not signs:
        raise WordleError("The colours are missing. Give them after the guess, such as BYGBB.")
    if len(signs) != length:
        raise WordleError(f"{text!r} has {len(signs)} colours, but the words have {length} letters.")
    return "".join(_MEANING[sign] for sign in signs)


def split_turns(history: History) -> list[tuple[str, str]]:
    """Unchecked pairs from `"raise=YBYBY fiend=BGYBB"`, the same with spaces for `=`, or a list of turns."""
    items = [history] if isinstance(history, str) else list(history)
    text = " ".join(item if isinstance(item, str) else "=".join(map(str, item)) for item in items)
    before, *pieces = re.split(r"([^\s=]+)\s*=", text)
    if not pieces and len(before.split()) % 2 == 0:
        before, pieces = "", before.split()
    if before.strip():
        raise WordleError(f"Write each turn as GUESS=COLOURS, such as raise=YBYBY, not {before.strip()!r}.")
    return list(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))


def parse_history(history: History, words: WordLists) -> tuple[Turn, ...]:
    return tuple(Turn(words.check(guess), parse_colours(row, words.length)) for guess, row in split_turns(history))


def parse_share(text: str, length: int = 5) -> Share:
    """The game's share text. Chat around the header and after a row is ignored."""
    header = _HEADER.search(text)
    found = [_SQUARE_ROW.search(line) for line in text[header.end() if header else 0 :].splitlines()]
    rows = [parse_colours(row[0], length) for row in found if row]
    if not rows:
        raise WordleError("The share text has no rows of coloured squares.")
    lost = not won(rows[-1])
    if header is None:
        return Share(rows, None, False, lost)
    said_lost = header[2].upper() == "X"
    if len(rows) != int(header[3] if said_lost else header[2]) or lost != said_lost:
        outcome = "a loss" if lost else "a win"
        raise WordleError(f"The share text says {header[2]}/{header[3]}, but shows {outcome} in {len(rows)} row(s).")
    return Share(rows, int(re.sub(r"\D", "", header[1])) if header[1] else None, header[4] == "*", lost)
