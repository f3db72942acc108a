"""The two forms that lines may have: loose words, or a table with one word in each row."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from statistics import mode

from ...errors import WordleError
from ...feedback import clean
from ..spelling import is_word
from .columns import weight_column
from .entries import HEAD, HEADING, LEFT_OVER, SAMPLE, WORD_NAMES, Entry, Reading, column_named, most, pieces
from .numerals import number_reader
from .rows import Row, rows_in

_TOP = 10  # the rows that may be titles and headers
_DIGIT = re.compile(r"\d")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]")
_MISSING = re.compile(r"(?i:n/?a|nan|null|none|-|inf)?|#[A-Z].*")  # such as a spreadsheet's #N/A


class _Usual:
    """What the rows below any title are like."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows[len(rows) // 2 :][:SAMPLE]
        self.is_alone = len(rows) == 1
        self.columns = _columns(self.rows)
        self.separator = mode(row.separator for row in reversed(self.rows))
        self.capitalised = most(_CAPITALISED.search(row.text) for row in self.rows)
        distinct = [{word for word in map(clean, cells) if len(word) > 1 and is_word(word)} for cells in self.columns]
        self.length = mode([*map(len, chain(*distinct)), 0])
        self.word_column = max(range(len(distinct)), key=lambda n: sum(map(self.fits, distinct[n])))

    def fits(self, cell: str) -> bool:
        """Whether a cell is a word of the usual length."""
        return len(word := clean(cell)) == self.length and is_word(word)

    def is_prose(self, row: Row) -> bool:
        """Whether a row is capitalised as a title is, unlike the rest."""
        return not self.capitalised and " " in row.text and bool(_CAPITALISED.match(row.text))

    def title(self, row: Row) -> Entry:
        """A row as a title. It is left over if it is mostly words of the list, or starts as a row of them does."""
        listed = [self.fits(piece) and piece.lower() != "words" for piece in pieces(row.text.lstrip("0123456789#.-) "))]
        starts_with_one = any(listed[:1]) and not _CAPITALISED.match(row.text)
        return _entry(row, LEFT_OVER if most(listed) or starts_with_one else HEADING)


def table_entries(text: str, reading: Reading) -> Iterator[Entry]:
    """The entries in lines of text. The first rows decide the form, and all are held to it."""
    rows = rows_in(text, reading.path)
    head = list(islice(rows, HEAD))
    if not (data := [row for row in head if row.cells]):
        return iter(())
    usual = _Usual(data)
    header = _header(data, usual)
    lists = [cells for cells in usual.columns if most(map(usual.fits, filter(None, cells))) and not _labels(cells)]
    numbered = most(_DIGIT.search(row.text) for row in usual.rows)
    if header or (usual.separator and (numbered or (len(lists) == 1 and len(data) > 2))):
        return _records(chain(head, rows), data, header, usual, reading)
    return _loose_words(chain(head, rows), _titles(data, usual, reading), usual)


def _entry(row: Row, fault: str | None = None) -> Entry:
    return Entry(row.text.strip(), f"line {row.line}", None, fault)


def _columns(rows: Sequence[Row], least: int = 0) -> list[list[str]]:
    width = min(max(len(row.cells) for row in rows), SAMPLE)
    return [[row.cell(column) for row in rows] for column in range(max(width, least))]


def _labels(cells: Sequence[str]) -> bool:
    """Whether a column has only a few values, such as TRUE and FALSE or the days of the week."""
    return 2 * len(set(cells) - {""}) <= sum(map(bool, cells))


def _is_run(words: Sequence[str]) -> bool:
    """Whether pieces of text are a list of words and no phrase: very many, or four in five of one length."""
    lengths = Counter(map(len, words))
    return len(words) > 30 or 5 * max(lengths.values(), default=0) >= 4 * len(words)


def _titles(rows: Sequence[Row], usual: _Usual, reading: Reading) -> list[int]:
    """The lines of any titles, and of a heading such as `words`, above loose words."""
    names = WORD_NAMES if reading.path.suffix.lower() in (".csv", ".tsv") else ("word", "words")
    lines: list[int] = []
    for row in rows[:_TOP]:
        if "".join(row.cells).lower() in names and row is not rows[-1]:
            return [*lines, row.line]
        if usual.title(row).fault == LEFT_OVER:  # it is the first row of words
            return lines
        if row.separator == " " or " " in "".join(row.cells):
            lines.append(row.line)
    return []


def _loose_words(rows: Iterable[Row], titles: list[int], usual: _Usual) -> Iterator[Entry]:
    """Every cell is a word, or several. A phrase stays one entry."""
    for row in rows:
        if not row.cells or row.line in titles:
            yield _entry(row, HEADING)
        elif row.text.isalpha():
            yield _entry(row)
        elif usual.is_prose(row):
            yield usual.title(row)
        else:
            for cell in filter(None, row.cells if row.separator.strip(" ") else [row.text.strip()]):
                words = pieces(cell)
                for word in words if usual.is_alone or _is_run(words) else [cell]:
                    yield Entry(word, f"line {row.line}")


def _header(rows: Sequence[Row], usual: _Usual) -> Row | None:
    """The row that names a column of words. GUESS and WORDS are words too, so it must not look like the data."""
    for row in rows[:_TOP]:
        if row.separator in " " or re.search(r"\b\d", row.text):
            continue
        if column_named(row.cells, WORD_NAMES) is not None:
            return None if len(row.cells) > 50 or all(map(usual.fits, filter(None, row.cells))) else row
        if all(map(is_word, row.cells)):  # the words have begun
            break
    return None


def _is_record(row: Row, usual: _Usual, reading: Reading) -> bool:
    """Whether a row near the top has numbers where most rows do, or lacks nothing else."""
    word = row.cell(usual.word_column)
    numbers = [row.cell(n) for n, cells in enumerate(usual.columns) if most(map(_DIGIT.search, cells))]
    signs_of_a_title = [row.separator != usual.separator, usual.is_prose(row), not usual.fits(word)]
    if word.lower() in ("word", "words") or most(signs_of_a_title):
        return False
    if usual.fits(word) and (clean(word) in reading.to_weigh or all(map(_MISSING.fullmatch, numbers))):
        return True
    return any(numbers) and all(_DIGIT.search(cell) or _MISSING.fullmatch(cell) for cell in numbers)


def _records(
    rows: Iterable[Row], head: Sequence[Row], header: Row | None, usual: _Usual, reading: Reading
) -> Iterator[Entry]:
    """One word in each row below the header. Any other is left over, unless its column has a name or holds labels."""
    start = head.index(header) + 1 if header else 0
    while not header and start < min(_TOP, len(head) - 1) and not _is_record(head[start], usual, reading):
        start += 1
    if not (body := head[start:]):
        raise WordleError(f"{reading.path} has a header but no words.")
    above = head[start - 1]
    names = above.cells if header or (start and above.separator == usual.separator) else []
    if usual.separator == " " and len(names) != len(usual.columns):  # the words of a title
        names = []
    columns, named = _columns(body, len(names)), column_named(names, WORD_NAMES)
    word = named if header and named is not None else usual.word_column
    others = [n for n, cells in enumerate(columns) if n != word and not _labels(cells)]
    # A name explains a column, unless it is one such as `word 2`, which starts a second table.
    explained = [n for n, name in enumerate(names) if word == named and name and not name.startswith(names[word])]
    weight = weight_column(names, columns, word, reading)
    number = number_reader([] if weight is None else columns[weight], reading.path)

    total = 0.0
    for row, following in pairwise(chain(rows, [None])):
        assert row is not None
        if row.cells in ([], names):
            yield _entry(row, HEADING)
            continue
        if row.line < body[0].line or (row.separator != usual.separator and usual.is_prose(row)):
            yield usual.title(row)
            continue
        entry = Entry(row.cell(word), f"line {row.line}", None if weight is None else number(row.cell(weight)))
        if entry.weight is not None and sum(map(bool, row.cells)) > len(names) > 1:
            raise WordleError(f"{reading.path}, {entry.place}: more cells than the header has. Quote a decimal comma.")
        if isinstance(entry.weight, float):  # TOTAL is a word too, so the last row is a sum only if it adds up
            is_total = not following and entry.text.lower() in ("total", "sum")
            if is_total and math.isclose(entry.weight, total, rel_tol=1e-3):
                entry = _entry(row, HEADING)
            total += entry.weight or 0
        yield entry
        for column in [*others, *range(len(columns), len(row.cells))]:
            if is_word(row.cell(column)) and not (column in explained and is_word(clean(entry.text))):
                yield Entry(row.cell(column), entry.place, None, LEFT_OVER)
