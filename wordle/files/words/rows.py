"""Split lines of text into cells, one line at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import mode
from typing import NamedTuple

from ...errors import WordleError
from ..spelling import is_word
from .entries import SAMPLE, most, unquoted
from .numerals import SPELT_DATES

_SEPARATORS = "\t;|,: "
_LINE = re.compile(r"([^\r\n\f\v\u2028]*)(?:\r\n|[\s\S]|\Z)")
_COMMENT = re.compile(r"\s*(?:#(?!N/A\W|[A-Z/0]+[!?][,;\t])|//|sep=)")  # a spreadsheet's #N/A or #REF! is a cell
_REMARK = re.compile(r"(?<=\S)\s++#\s.*")
_WIDE_GAP = re.compile(r"(?<=[\w.])(\t|  +)(?=[\w#])")
_PUZZLE_NUMBER = re.compile(r"\s*#\s?\d+\b.*[^\W\d]")


class Row(NamedTuple):
    """A line that is not blank. A comment has no cells."""

    line: int
    text: str
    cells: list[str]
    separator: str = ""

    def cell(self, column: int) -> str:
        """The text in a column, which is empty if the row stops before it."""
        return self.cells[column] if column < len(self.cells) else ""


def rows_in(text: str, source: object) -> Iterator[Row]:
    """Each line is split by the file's usual separator, or by its own if it lacks that one."""
    text = re.sub(r"\xa0(?!\d{3}\b)", " ", text.replace("\u200b", ""))  # one before three digits groups thousands
    rest = ((number, found[1]) for number, found in enumerate(_LINE.finditer(text), 1) if found[1].strip())
    head = list(islice(rest, 2 * SAMPLE))
    lines = chain(head, rest)
    sample = [line for _, line in head[len(head) // 2 :] if not re.match(r"\s*(# *+\D|//)", line)]  # below any title
    numbered = most(map(_PUZZLE_NUMBER.match, sample))
    date = next((date for date in SPELT_DATES if len(head) > 2 and most(map(date.search, sample))), None)
    usual = mode([*filter(None, map(_separator, sample)), ""])
    for number, line in lines:
        if line.isalpha():
            yield Row(number, line, [line])
        elif _COMMENT.match(line) and not (numbered and _PUZZLE_NUMBER.match(line)):
            yield Row(number, line, [])
        else:
            line = _REMARK.sub("", line).strip(" ")
            if date:  # a date is one cell, whatever separates the cells
                line = date.sub(lambda found: re.sub("[ ,]+", "-", found[0]), line, count=1)
            separator = usual
            if usual in " " or not (usual in line or line.count('"') % 2):
                line = _WIDE_GAP.sub(usual or " ", line)
                separator = _separator(line)
            try:
                cells = _cells(line, separator, (following for _, following in lines))
            except csv.Error as error:
                raise WordleError(f"{source}, line {number} cannot be read as a row of a table: {error}.") from None
            if any(cells):
                yield Row(number, line, cells, separator)


def _separator(line: str) -> str:
    """The first mark that sets a word apart, or else none."""
    for mark in _SEPARATORS:
        if mark in line and any(is_word(unquoted(cell.strip(" :"))) for cell in line.split(mark, SAMPLE)):
            return mark
    return ""


def _cells(line: str, separator: str, following: Iterable[str]) -> list[str]:
    """A quoted cell may go on over the `following` lines."""
    if separator in " ":
        return [unquoted(cell.rstrip(":")) for cell in line.split()]
    lines = (f"{text}\n" for text in chain([line], following))
    cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=line.count('"') % 2 == 1))
    return [unquoted(cell.strip()) for cell in cells]
