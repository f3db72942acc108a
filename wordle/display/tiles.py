"""Rows of tiles as text and as HTML. A mark on each tile tells the colours apart without colour."""

from collections.abc import Iterable
from html import escape

from ..feedback import Turn
from ..files.spelling import capitals

# Each ink has a contrast of at least 4.5 on its fill, whatever the page's theme.
FILLS = {"G": "#2e7d32", "Y": "#f2c230", "B": "#63676b"}
INKS = {"G": "#ffffff", "Y": "#1a1a1a", "B": "#ffffff"}
MARKS = {"G": "●", "Y": "○", "B": ""}
NAMES = {"G": "green", "Y": "yellow", "B": "grey"}
SQUARES = {"G": "🟩", "Y": "🟨", "B": "⬛"}
LEGEND = "● right place   ○ elsewhere in the word   no mark: no more of this letter"


def _tile_html(letter: str, colour: str) -> str:
    box = "display:inline-block;position:relative;width:2em;height:2em;line-height:2em;margin:2px;"
    box += "text-align:center;font-weight:700;border-radius:3px;box-sizing:border-box;vertical-align:middle;"
    mark = f'<span style="position:absolute;top:1px;right:2px;font-size:.6em;line-height:1">{MARKS[colour]}</span>'
    style = f"{box}color:{INKS[colour]};background:{FILLS[colour]}"
    return f'<span title="{escape(letter)}: {NAMES[colour]}" style="{style}">{escape(letter)}{mark}</span>'


def board_html(turns: Iterable[Turn], captions: Iterable[str] = (), language: str | None = None) -> str:
    """A row of tiles for each turn, with any caption beside it."""
    beside = iter(captions)
    rows = []
    for guess, row in turns:
        tiles = f'<span style="white-space:nowrap">{"".join(map(_tile_html, capitals(guess, language), row))}</span>'
        caption = f'<span style="margin:.25em 0 .25em .6em;line-height:1.2">{escape(next(beside, ""))}</span>'
        rows.append(f'<div style="display:flex;align-items:center">{tiles}{caption}</div>')
    return "".join(rows)
