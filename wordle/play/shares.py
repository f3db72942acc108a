"""The game's share text, as it arrives through chat apps: a header, and a grid of squares."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import WordleError, plural
from ..feedback import TURNS, won
from ..files.dates import without_dates
from ..files.notation import SQUARES, TILE, as_emoji, parse_colours

_SQUARE = f"[{''.join(SQUARES.values())}]"
_COLOURED_SQUARE = f"[{SQUARES['G']}{SQUARES['Y']}]"

PUZZLE_NUMBER = r"(?:\d{1,3}[.,'’ ]\d{3}|\d{1,9})(?![\d/])"  # 957, 1234, 1,234 or 1.234
_SCORE = r"(?<![\w/])(?P<score>X|\d\d?)/(?P<limit>\d)(?![\d/])"
_STARS = r"(?:\\?\*){0,4}"  # for bold type and hard mode; Markdown may put a backslash before one
_TAG = r"(?:(?!wordle)[^\d\n]){0,30}?"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"

# `Wordle (FR) 1,234 3/6*`, or just `1,234 3/6` at the start of a line.
_NAME_AND_TAG = rf"\*{{0,3}}(?<![^\W_])wordle(?P<tag>{_TAG})"
_NO_NAME = r"^#?(?=\d,?\d\d\d? [X\d]/6)"
_WITH_SCORE = rf"(?:{_NAME_AND_TAG}|{_NO_NAME})(?P<puzzle>{PUZZLE_NUMBER})?\W{{0,12}}?{_SCORE}{_STARS}"
# `Wordle 100`, alone on its line.
_WITHOUT_SCORE = rf"^[^\w\n]*wordle #?(?P<unscored>{PUZZLE_NUMBER}){_STARS}(?=[^\w\n]*$)"
# A line such as `Worldle #500 1/6`, which shows that the squares below it are not ours.
_SCORE_OR_NUMBER = r"(?<![\w/])[X\d]/\d+(?![\d/])|#\d|dle \d"
_OF_ANOTHER_GAME = rf"^(?!.*(?:\bwordle|{TILE}))(?=.*?(?:{_SCORE_OR_NUMBER}))"

_HEADER = re.compile(f"{_WITH_SCORE}|{_WITHOUT_SCORE}|{_OF_ANOTHER_GAME}", re.IGNORECASE | re.MULTILINE)
_STARTS_OF_SENTENCES = ("My", "Today's", "Yesterday's")


class Header(NamedTuple):
    """What stands above a grid. `edition` is a language's tag, since each language has its own puzzles."""

    puzzle: int | None = None
    score: str = ""  # a number or X, if there is one
    limit: int = TURNS
    hard: bool = False
    edition: str = ""
    in_a_sentence: bool = False  # as in "Ann got Wordle 8 2/6"


class Section(NamedTuple):
    """A header with the text below it. The header is None at the start of a text, and for another game."""

    line: int
    header: Header | None
    body: str


class Share(NamedTuple):
    """One game's share text."""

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
    shares = []
    bare_grids = []
    for section in sections(tidied(text)):
        limit = section.header.limit if section.header else None
        _, grid = next(grids(section.body, length, limit), (0, []))
        if grid and section.header:
            shares.append(read_share(section.header, grid, length))
        elif grid:
            bare_grids.append(grid)
    if not shares and not bare_grids:
        raise WordleError("The share text has no rows of coloured squares.")
    if any(share != shares[0] for share in shares):
        raise WordleError(f"The text has {len(shares)} games. Give one, or review them all with --games.")
    return shares[0] if shares else read_share(Header(), bare_grids[0], length)


def tidied(text: str) -> str:
    """The text with real emoji, one kind of line ending and one kind of space."""
    text = re.sub(r"\r\n?", "\n", as_emoji(text))
    return re.sub(r"[^\S\n\t ]", " ", text)


def number_in(text: str | None) -> int | None:
    """A puzzle's number, however its thousands are marked."""
    return int(re.sub(r"\D", "", text)) if text else None


def sections(text: str, line: int = 1) -> Iterator[Section]:
    """Cut a tidied text, which starts at this line, before each header."""
    header = None
    start = body_start = 0
    for match in _HEADER.finditer(text):
        body = text[body_start : match.start()]
        yield Section(line, header, body)
        line += text.count("\n", start, match.start())
        header = _header_in(match, before=body.rpartition("\n")[2])
        start = match.start()
        body_start = match.end() if header else start
    yield Section(line, header, text[body_start:])


def _header_in(match: re.Match[str], before: str) -> Header | None:
    """The header that was matched, or None if it is another game's. `before` is the start of its line."""
    if not match[0]:
        return None
    last_word = re.search(r"(?<!\S)[^\W\d_][\w']* $", without_dates(before[-60:].replace("’", "'")))
    word_before = last_word[0].strip() if last_word and not before[-2:].isspace() else ""
    if word_before[:1].isupper() and word_before not in _STARTS_OF_SENTENCES:
        return None  # the game has a longer name, such as Not Wordle
    tag = match["tag"] or ""
    edition = _edition_in(tag)
    return Header(
        puzzle=number_in(match["puzzle"] or match["unscored"]),
        score=(match["score"] or "").upper(),
        limit=int(match["limit"] or TURNS),
        hard=match[0].count("*") % 2 == 1,  # those for bold type come in pairs
        edition=edition,
        in_a_sentence=word_before.islower() or (not edition and any(map(str.isalpha, tag))),
    )


def _edition_in(tag: str) -> str:
    """The language that follows the game's name: in brackets, as a flag, or as one capitalised word."""
    if found := re.search(rf"[(\[].+[)\]]|{_FLAG}", tag):
        return re.sub(r"[()\[\]\s_-]", "", found[0]).upper()
    words = re.findall(r"\w+", tag.replace("-", ""))
    return words[0].upper() if len(words) == 1 and words[0][0].isupper() else ""


def grids(text: str, length: int, limit: int | None, line: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Give each grid's first line and its rows of tiles. A grid ends at a win, or at `limit` rows."""
    tile = _SQUARE if re.search(_COLOURED_SQUARE, text) else TILE  # hearts beside a grid of squares are chat
    row = f"{tile}{{{length}}}"
    joined_to_more_rows = f"{row}(?=(?:{row}){{1,11}}(?!{tile}))"
    # One tile short is a broken row, and fewer are chat.
    unspaced = f"{tile}{{{length - 1},}}"
    spaced = rf"{tile}(?:[^\S\n]{tile}){{{length - 2},}}(?!{tile})"

    rows: list[str] = []
    counted_to = 0
    for run in re.finditer(f"{joined_to_more_rows}|{unspaced}|{spaced}", text):
        if not rows:
            line += text.count("\n", counted_to, run.start())
            counted_to = run.start()
        rows.append("".join(run[0].split()))
        if len(rows) == limit or won(parse_colours(rows[-1], len(rows[-1]))):
            yield line, rows
            rows = []
    if rows:
        yield line, rows


def read_share(header: Header, grid: list[str], length: int) -> Share:
    """The game that a grid shows. A score in its header must agree with it."""
    rows = [parse_colours(row, length) for row in grid]
    lost = not won(rows[-1])
    true_score = "X" if lost else str(len(rows))
    is_cut_short = lost and len(rows) < header.limit
    if header.score and (header.score != true_score or is_cut_short):
        shown = f"{'a loss' if lost else 'a win'} in {plural(len(rows), 'row')}"
        raise WordleError(f"The share text says {header.score}/{header.limit}, but shows {shown}.")
    return Share(rows, header.puzzle, header.hard, lost, header.edition)
