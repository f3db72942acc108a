"""The two forms that lines may have: loose words, or a table with one word in each row."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from statistics import mode

from ...errors import WordleError
from ..spelling import clean, is_word
from .columns import weight_column
from .entries import HEAD, HEADING, LEFT_OVER, NO_COLUMN, SAMPLE, WORD_NAMES, Entry, Reading, column_named, most, pieces
from .numerals import decimal_mark, is_date, is_number, number
from .rows import Row, rows_in

_TOP = 10  # the rows that may be titles and headers
_DIGIT = re.compile(r"\d")
_CUT_NUMBER = re.compile(r"(?:^|,)(?:\d{1,3},\d{3}|0,\d+)(?:,|$)")  # 1,200 or 0,25
_TWO_WAYS = "a comma may separate two numbers, or be part of one"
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


def _header_and_body(
    head: Sequence[Row], header: Row | None, usual: _Usual, reading: Reading
) -> tuple[list[str], Sequence[Row]]:
    """The names of the columns, if they have any, and the rows below all titles."""
    start = head.index(header) + 1 if header else 0
    while not header and start < min(_TOP, len(head) - 1) and not _is_record(head[start], usual, reading):
        start += 1
    body = head[start:]
    if not body:
        raise WordleError(f"{reading.path} has a header but no words.")
    above = head[start - 1]
    names = above.cells if header or (start and above.separator == usual.separator) else []
    is_title = usual.separator == " " and len(names) != len(usual.columns)
    return [] if is_title else names, body


def _records(
    rows: Iterable[Row], head: Sequence[Row], header: Row | None, usual: _Usual, reading: Reading
) -> Iterator[Entry]:
    """One word in each row below the header. Any other is left over, unless its column has a name or holds labels."""
    names, body = _header_and_body(head, header, usual, reading)
    columns = _columns(body, len(names))
    named = column_named(names, WORD_NAMES)
    word = named if header and named is not None else usual.word_column
    others = [n for n, cells in enumerate(columns) if n != word and not _labels(cells)]
    # A name explains a column, unless it is one such as `word 2`, which starts a second table.
    explained = [n for n, name in enumerate(names) if word == named and name and not name.startswith(names[word])]
    reading.is_table = len(columns) > 1
    column = weight_column(names, columns, word, reading)
    weights = None if column is None else _Weights(column, names, body, reading)

    for row, following in pairwise(chain(rows, [None])):
        assert row is not None
        if row.cells in ([], names):
            yield _entry(row, HEADING)
            continue
        if row.line < body[0].line or (row.separator != usual.separator and usual.is_prose(row)):
            yield usual.title(row)
            continue
        entry = Entry(row.cell(word), f"line {row.line}", weights.of(row) if weights else None)
        if weights and not following and weights.is_sum(entry):
            entry = _entry(row, HEADING)
        yield entry
        for other in [*others, *range(len(columns), len(row.cells))]:
            if _may_hold_a_word(row.cell(other)) and not (other in explained and is_word(clean(entry.text))):
                yield Entry(row.cell(other), entry.place, None, LEFT_OVER)


def _may_hold_a_word(cell: str) -> bool:
    """Whether a cell is a word, or has words among numbers, as `120, rebut` has. A phrase alone is a remark."""
    if is_word(cell):
        return True
    parts = pieces(cell)
    return len(parts) > 1 and any(map(is_number, parts)) and any(map(is_word, parts)) and not is_date(cell)


class _Weights:
    """Reads a table's column of weights, and refuses a row in which a separator may have cut a number in two."""

    def __init__(self, column: int, names: list[str], body: Sequence[Row], reading: Reading) -> None:
        self.column = column
        self.path = reading.path
        self.mark = decimal_mark([row.cell(column) for row in body], reading.path, reading.language)
        self.total = 0.0
        self.has_header = len(names) > 1
        with_numbers = [row for row in body if any(map(is_number, row.cells))]
        self.width = len(names) if self.has_header else min((len(row.cells) for row in with_numbers), default=SAMPLE)
        self.padded_width = max(self.width, min(len(row.cells) for row in body))  # every row may end in separators
        # A spreadsheet pads ragged rows with empty cells, so their widths no longer show a number that was cut.
        self.next_is_numbers = all(is_number(row.cell(column + 1)) for row in with_numbers)
        if not self.has_header and reading.column is None:
            self._refuse_unquoted_numbers(with_numbers)

    def _refuse_unquoted_numbers(self, rows: Sequence[Row]) -> None:
        """With no header, `cigar,1,200` may have two numbers or one."""
        if rows and all(row.separator == "," and _CUT_NUMBER.search(row.text) for row in rows):
            raise self._cut_number(rows[0], _TWO_WAYS)

    def _cut_number(self, row: Row, cause: str) -> WordleError:
        return WordleError(
            f'{self.path}, line {row.line}: {cause}. Write a number as 1200 or "1,200", and name the columns, as in '
            f"word,count. To read no weights, give {self.path}:{NO_COLUMN}."
        )

    def of(self, row: Row) -> float | str | None:
        """A row's weight."""
        beyond = row.cells[self.width :]
        if self.has_header and row.cell(self.column) and (any(beyond) or len(row.cells) > self.padded_width):
            raise self._cut_number(row, "it has more cells than the header")
        if any(map(is_number, beyond)):
            raise self._cut_number(row, "it has more numbers than other rows")
        with_next = f"{row.cell(self.column)}{row.separator}{row.cell(self.column + 1)}"
        if _CUT_NUMBER.fullmatch(with_next) and not self.next_is_numbers:
            raise self._cut_number(row, _TWO_WAYS)
        weight = number(row.cell(self.column), self.mark)
        if isinstance(weight, float):
            self.total += weight
        return weight

    def is_sum(self, last: Entry) -> bool:
        """TOTAL is a word too, so the last row is a sum only if it adds up."""
        if last.text.lower() not in ("total", "sum") or not isinstance(last.weight, float):
            return False
        return math.isclose(last.weight, self.total - last.weight, rel_tol=1e-3)
