"""Find the words, and any weights, in plain lines and delimited tables."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import WordleError
from .numerals import is_number, plain_numbers
from .spelling import clean, is_word

WORD_NAMES = ("word", "words", "answer", "answers", "solution", "solutions", "target", "targets", "guess", "guesses")
WEIGHT_NAMES = ("weight", "weights", "count", "counts", "frequency", "freq", "probability", "prior", "occurrences")
_INDEX_NAMES = ("id", "index", "rank", "no", "number", "day", "date", "puzzle", "game", "year", "length")
_NOT_DATA = "headers, titles and comments"


class Entry(NamedTuple):
    text: str
    place: str
    weight: Any = None
    fault: str | None = None


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def skip(self) -> Entry:
        return Entry(" ".join(self.cells), f"line {self.line}", None, _NOT_DATA)


def column_named(header: Sequence[str], names: Sequence[str]) -> int | None:
    lowered = [name.strip().lower() for name in header]
    return next((lowered.index(name) for name in names if name in lowered), None)


def table_entries(text: str, path: Path) -> list[Entry]:
    lines = [(n, line) for n, line in enumerate(text.replace("\u200b", "").splitlines(), 1) if line.strip()]
    comments = [_Row(n, [line]).skip() for n, line in lines if line.lstrip().startswith(("#", "//", "sep="))]
    lines = [(n, line) for n, line in lines if not line.lstrip().startswith(("#", "//", "sep="))]
    lines = [(n, re.split(r"\s#\s", line)[0]) for n, line in lines]
    separator = _separator([line for _, line in lines[len(lines) // 2 :][:200]])  # below any title
    rows = [_Row(number, _cells(line, separator, path)) for number, line in lines]
    rows = [row for row in rows if any(row.cells)]
    sample = rows[len(rows) // 2 :][:200]
    numeric = 2 * sum(any(re.search(r"\d", cell) for cell in row.cells) for row in sample) > len(sample)
    headed = any(len(row.cells) > 1 and _is_header(row, rows) for row in rows[:10])
    if separator and (headed or numeric):
        return comments + _records(rows, path)
    return comments + _loose_words(rows, path)


def _separator(lines: list[str]) -> str | None:
    for mark in ("\t", ";", "|", ",", " "):
        cut = [line for line in lines if mark in (line.strip() if mark == " " else line)]
        if mark == "," and all(re.fullmatch(r"[^\s,]+ +\d+,\d+", line.strip()) for line in cut[-5:]):
            continue  # decimal commas after a space
        if 2 * len(cut) > len(lines) or (2 * len(cut) == len(lines) and lines[-1:] == cut[-1:]):
            return mark
    return None


def _cells(line: str, separator: str | None, path: Path) -> list[str]:
    if separator is None or separator == " ":
        pieces = line.split() if separator else re.findall(r"[^\s,;]+", line)
        cells = pieces if separator or len(set(map(len, pieces))) == 1 else [line.strip().rstrip(",;")]
    else:
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise WordleError(f"{path} cannot be read as a table: {error}.") from None
    return [cell[1:-1].strip() if _is_quoted(cell) else cell for cell in map(str.strip, cells)]


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’")


def _is_header(row: _Row, rows: list[_Row]) -> bool:
    """GUESS and WORDS are words too, so a row of equally long words is no header for that alone."""
    lengths = {len(cell) for cell in row.cells + rows[-1].cells if cell}
    uneven = len(lengths) > 1 or (len(row.cells) == 2 and column_named(row.cells, _INDEX_NAMES) is not None)
    return column_named(row.cells, WORD_NAMES) is not None and uneven and len(row.cells) < 50


def _loose_words(rows: list[_Row], path: Path) -> list[Entry]:
    """Every cell is a word, but for a heading such as `words` and any title above it."""
    names = WORD_NAMES if path.suffix.lower() in (".csv", ".tsv") else ("word", "words")
    start = 0
    for number, row in enumerate(rows[:10]):
        cells = [cell for cell in row.cells if cell]
        if len(cells) == 1 and cells[0].lower() in names and len(rows) > number + 1:
            start = number + 1
        if is_word(clean(cells[0])) and len(cells[0]) == len(rows[-1].cells[0]):
            break
    entries = [Entry(cell, f"line {row.line}") for row in rows[start:] for cell in row.cells if cell]
    return [row.skip() for row in rows[:start]] + entries


def _records(rows: list[_Row], path: Path) -> list[Entry]:
    """One word in each row, under a header or not."""
    start = next((n for n, row in enumerate(rows[:10]) if len(row.cells) > 1 and _is_header(row, rows)), None)
    if start is not None:
        start += 1
    else:
        shape = Counter(_shape(row) for row in rows[:200][::-1]).most_common(1)[0][0]
        start = next(n for n, row in enumerate(rows) if _shape(row)[:2] == shape[:2] or _shape(row) == shape)
        while start and _lacks_only_its_weight(rows[start - 1], rows[start]):
            start -= 1
    header = rows[start - 1].cells if start else []
    body = [row for row in rows[start:] if row.cells != header]
    if not body:
        raise WordleError(f"{path} has a header but no words.")
    word = column_named(header, WORD_NAMES)
    if word is None:
        columns = range(max(len(row.cells) for row in body[:200]))
        word = max(columns, key=lambda column: sum(is_word(clean(row.cell(column))) for row in body[:200]))
    weight = _weight_column(header, body, word, path)
    weights: Sequence[Any] = [None] * len(body) if weight is None else _numbers(body, weight, header, path)
    entries = [Entry(row.cell(word), f"line {row.line}", w) for row, w in zip(body, weights, strict=True)]
    if _is_total(entries):
        entries[-1] = body[-1].skip()
    return [row.skip() for row in rows[:start]] + entries


def _is_total(entries: list[Entry]) -> bool:
    """TOTAL is a word too, so the last row is a spreadsheet's sum only if it adds up."""
    try:
        *weights, last = (float(entry.weight or 0) for entry in entries)
    except ValueError:
        return False
    return entries[-1].text.lower() in ("total", "sum") and last > 0 and math.isclose(last, sum(weights), rel_tol=1e-3)


def _lacks_only_its_weight(row: _Row, below: _Row) -> bool:
    blank = row.cell(1).lower() in ("", "n/a", "na", "nan", "null", "none", "-", "inf")
    return blank and len(row.cells) == len(below.cells) and len(row.cell(0)) == len(below.cell(0))


def _shape(row: _Row) -> tuple[bool, ...]:
    return tuple(bool(re.search(r"\d", cell)) and not re.search(r"[^\W\d]{2}", cell) for cell in row.cells if cell)


def _weight_column(header: list[str], body: list[_Row], word: int, path: Path) -> int | None:
    """The column named as weights, or else the only column of numbers that is not a row number."""
    if (named := column_named(header, WEIGHT_NAMES)) not in (None, word):
        return named
    sample, columns = body[:200], []
    for column in range(max(len(row.cells) for row in sample)):
        cells = [row.cell(column) for row in sample]
        name = header[column].lower() if column < len(header) else None
        is_index = name in _INDEX_NAMES or (name == "" and column < word)
        counts_rows = column < word and [cell.rstrip(".") for cell in cells[1:]] in (
            [str(n + first) for n in range(1, len(cells))] for first in (0, 1)
        )
        numbers = sum(map(is_number, cells))
        if 2 * numbers > len(cells) and not is_index and not counts_rows:
            columns.append(column)
    if len(columns) > 1:
        raise WordleError(f"{path} has several columns of numbers. Add a header that names one 'weight'.")
    return columns[0] if columns else None


def _numbers(body: list[_Row], column: int, header: list[str], path: Path) -> list[Any]:
    for row in body:
        if header and len([cell for cell in row.cells if cell]) > len(header) > 1:
            raise WordleError(f"{path}, line {row.line}: more cells than the header has. Quote a decimal comma.")
    return plain_numbers([row.cell(column) for row in body], path)
