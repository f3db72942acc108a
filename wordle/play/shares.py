"""The game's share text, as it arrives through chat apps: a header, and a grid of squares."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import WordleError, plural
from ..feedback import TURNS, won
from ..files.notation import HEARTS, SQUARES, as_emoji, parse_colours

_SQUARE = f"[{''.join(SQUARES.values())}]"
TILE = f"[{''.join([*SQUARES.values(), *HEARTS.values()])}]"
_COLOURED = f"[{SQUARES['G']}{SQUARES['Y']}]"
_PUZZLE = r"\d(?:[.,'’\ \u00a0\u202f\u2009]?\d){0,9}"

# What may stand above a grid. Another game's header matches as an empty string, at the start of its line.
HEADER = re.compile(
    rf"""(?imx)
    (?P<talk>(?<!\S)(?-i:[a-z]++)\ )?                                     # I got Wordle 8 2/6
    (?:\*{{0,3}}Wordle(?!\W*wordle)
        (?:[^\w\n]{{1,9}}(?-i:[a-z]{{3,12}})(?=[^\w\n]{{1,4}}\d[^/]))?    # Wordle today 1,234 3/6
        (?P<edition>
            (?:[^\w\n]{{0,9}}[(\[][^)\]\n]{{1,24}}[)\]]                   # Wordle (FR)
            |[^\w\n]{{0,9}}[^\W\d_]{{2,12}}(?:-[a-z]{{2}})?(?=[^\w\n]{{1,4}}\d[^/]))?    # Wordle Türkçe
            \W{{0,9}}?)                                                   # Wordle 🇩🇪
      |^\#?(?=\d,?\d\d\d?\ [X\d]/6))                                      # 1,234 3/6
    (?P<puzzle>{_PUZZLE})?\W{{0,9}}?\s\W{{0,9}}
    (?P<score>[X\d])/(?P<limit>\d\d?)(?![\d/])(?:\\?\*){{0,4}}
    |^[^\w\n]*Wordle\ \#?(?P<unscored>{_PUZZLE})\*{{0,3}}(?=[^\w\n]*$)    # Wordle 100
    |^(?!.*(?:\bwordle|{TILE}))(?=.*?(?:(?<![\w/])[X\d]/\d+(?![\d/])|\#\d|dle\ \d))    # Worldle #500 1/6
    """
)

Match = re.Match[str]


class Share(NamedTuple):
    """One game's share text. `edition` is a language's tag, since each language has its own puzzles."""

    rows: list[str]
    puzzle: int | None
    hard: bool
    lost: bool
    edition: str = ""


def parse_share(text: str, length: int = 5) -> Share:
    """Read one game from `text`, whose rows have `length` tiles. Chat and other games' grids are ignored.

    >>> parse_share("Wordle 1,234 2/6* ⬛🟨🟩⬛⬛ 🟩🟩🟩🟩🟩")
    Share(rows=['BYGBB', 'GGGGG'], puzzle=1234, hard=True, lost=False, edition='')
    """
    text, shares, bare = as_emoji(text), [], []
    for _, header, body in cut(text, HEADER.finditer(text)):
        _, grid = next(grids(body, length, limit_of(header) if header else None), (0, []))
        if grid and header:
            shares.append(read_share(header, grid, length))
        elif grid:
            bare.append(grid)
    if not shares and not bare:
        raise WordleError("The share text has no rows of coloured squares.")
    if any(share != shares[0] for share in shares):
        raise WordleError(f"The text has {len(shares)} games. Give one, or review them all with --games.")
    return shares[0] if shares else read_share(None, bare[0], length)


def cut(text: str, matches: Iterable[Match], line: int = 1) -> Iterator[tuple[int, Match | None, str]]:
    """Give each match with its line and the text up to the next one. The start, or an empty match, comes as None."""
    last, start, end = None, 0, 0
    for match in matches:
        yield line, last, text[end : match.start()]
        line += text.count("\n", start, match.start())
        last = match if match[0] else None
        start, end = match.span()
    yield line, last, text[end:]


def limit_of(header: Match | None) -> int:
    """The number of rows at which a game is lost."""
    return int(header["limit"] or TURNS) if header else TURNS


def number_in(text: str | None) -> int | None:
    """A puzzle's number, however its thousands are marked."""
    return int(re.sub(r"\D", "", text)) if text else None


def grids(text: str, length: int, limit: int | None, line: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Give each grid's first line and its rows of tiles. A grid ends at a win, or at `limit` rows."""
    tile = _SQUARE if re.search(_COLOURED, text) else TILE  # hearts beside a grid of squares are chat
    run_of_tiles = rf"""(?x)
        {tile}{{{length}}}(?=(?:{tile}{{{length}}}){{1,11}}(?!{tile}))    # one of several rows with nothing between
        |{tile}{{{length - 1},}}                                # one tile short is a broken row, and fewer are chat
        |{tile}(?:[^\S\n]{tile}){{{length - 2},}}(?!{tile})     # the same with spaces"""
    rows: list[str] = []
    for number, run, _ in cut(text, re.finditer(run_of_tiles, text), line):
        if not rows:
            line = number
        if run:
            rows.append("".join(run[0].split()))
            if len(rows) == limit or won(parse_colours(rows[-1], len(rows[-1]))):
                yield line, rows
                rows = []
    if rows:
        yield line, rows


def read_share(header: Match | None, grid: list[str], length: int) -> Share:
    """The game that a grid shows. A score in its Wordle header must agree with it."""
    rows = [parse_colours(row, length) for row in grid]
    lost = not any(map(won, rows))
    if not header:
        return Share(rows, None, False, lost)
    score = (header["score"] or "").upper()
    agrees = (score, len(rows)) == ("X", limit_of(header)) if lost else score == str(len(rows))
    if score and rows and not agrees:
        shown = f"{'a loss' if lost else 'a win'} in {plural(len(rows), 'row')}"
        raise WordleError(f"The share text says {score}/{header['limit']}, but shows {shown}.")
    hard = header[0].count("*") % 2 == 1  # those for bold come in pairs
    edition = re.sub(r"[^\w\U0001f1e6-\U0001f1ff]", "", header["edition"] or "")
    return Share(rows, number_in(header["puzzle"] or header["unscored"]), hard, lost, edition.upper())
