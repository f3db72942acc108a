"""Which column of a table holds weights, if any plainly does."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from ..errors import WordleError, unknown
from .entries import NO_COLUMN, WEIGHT_NAMES, Reading, column_named
from .numerals import is_date, is_number, plain_numbers

SAMPLE = 200  # the rows that a table's layout is judged by
_INDEX_NAMES = (
    *("id", "index", "idx", "rank", "no", "nr", "num", "number", "puzzle", "game", "wordle", "row", "length"),
    *("day", "date", "month", "year", "time", "timestamp", "unnamed"),
)
_ABOUT_WEIGHT = re.compile(r"^(?!.*rank).*(weight|count(?!r)|freq|prob(?!l)|prior|occurr)", re.I)


def weight_column(header: Sequence[str], columns: Sequence[Sequence[str]], word: int, reading: Reading) -> int | None:
    """The column that the user chose, or that is named as weights, or the only one whose numbers could be."""
    if reading.column is not None:
        return chosen_column(header, len(columns), reading)
    labels = [repr(header[n]) if n < len(header) and header[n] else str(n + 1) for n in range(len(columns))]
    numeric = [n for n, cells in enumerate(columns) if n != word and _mostly(is_number, cells)]
    names = {n: header[n] if n < len(header) else None for n in numeric}
    dated = any(_mostly(is_date, cells) for cells in columns)
    doubts = {n: _doubt(names[n], columns[n], n < word, dated) for n in numeric}
    found = [n for n in numeric if _ABOUT_WEIGHT.search(names[n] or "")] or [n for n in numeric if not doubts[n]]
    if (named := column_named(header, WEIGHT_NAMES)) not in (None, word):
        found = [named]
    elif not found and reading.to_weigh and numeric == [1] == [len(columns) - 1] and not is_index(names[1]):
        reading.notes.append(f"Weights are from column {labels[1]}, although it {doubts[1]}.")
        return 1
    if not found:
        reading.notes += [f"Column {labels[n]} is not taken for weights: it {doubts[n]}." for n in numeric]
        return None
    rows = [
        row for row in zip(*(columns[n] for n in found), strict=True) if len(found) > 1 and all(map(is_number, row))
    ]
    values = {n: _values([row[place] for row in rows]) for place, n in enumerate(found)}
    best = max(found, key=lambda n: sum(values[n]))  # counts have more digits than their shares
    if not all(_proportional(values[best], values[n]) for n in found if n != best):
        raise WordleError(
            f"{reading.path} has several columns of numbers ({', '.join(labels[n] for n in found[:8])}). Choose the "
            f"weights as {reading.path}:{found[0] + 1}, or none as {reading.path}:{NO_COLUMN}."
        )
    agreeing = "".join(f", which agrees with column {labels[n]}" for n in found if n != best)
    reading.notes.append(f"Weights are from column {labels[best]}{agreeing}.")
    return best


def chosen_column(header: Sequence[str], count: int, reading: Reading) -> int | None:
    """By name, or by number from 1."""
    choice, numbers = str(reading.column), [str(n + 1) for n in range(count)]
    if choice.lower() == NO_COLUMN:
        return None
    reading.has_columns = True
    column = column_named(numbers, [choice])
    if column is None and (column := column_named(header, [choice.strip().lower()])) is None:
        raise unknown(f"column of {reading.path}:", choice, [*filter(None, header), *numbers][:40])
    reading.notes.append(f"Weights are from column {choice!r}, as asked.")
    return column


def is_index(name: str | None) -> bool:
    """Whether a heading such as `game no.` or `puzzleId` names a label for the rows."""
    parts = re.findall(r"[a-z]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name or "").lower())
    return "rank" in parts or (bool(parts) and all(part in (*_INDEX_NAMES, "#") for part in parts))


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    return 2 * sum(map(test, cells[:SAMPLE])) > len(cells[:SAMPLE])


def _doubt(name: str | None, cells: Sequence[str], before_word: bool, dated: bool) -> str | None:
    """Why a column of numbers is not plainly weights."""
    whole = [
        int(digits) for cell in cells if re.fullmatch(r"[0-9]{1,12}", digits := re.sub(r",(?=\d{3})|\.$", "", cell))
    ]
    if is_index(name) or (name == "" and before_word):
        return "is a label for the rows"
    if 2 * len(whole) > len(cells) and len(whole) > (1 if before_word else 2):
        # Some numbers may be missing, start again, or be out of order, as in a history sorted by word.
        steps = [b - a for a, b in pairwise(whole)]
        if max(steps.count(1), steps.count(-1)) > 0.6 * len(steps):
            return "counts up or down by one"
        dense, rising = max(whole) - min(whole) < 1.5 * len(whole), before_word and min(steps) > 0
        if len(set(whole)) == len(whole) >= 10 and (dense or rising):
            return "numbers the rows"
    if len(cells) > 1 and len(set(cells)) == 1:
        return "is the same in every row"
    return "stands beside dates" if dated else None


def _values(cells: Sequence[str]) -> list[float]:
    """A column that cannot be read is empty."""
    try:
        numbers, _ = plain_numbers(cells, "")
        return [float(number or 0) for number in numbers]
    except ValueError:
        return []


def _proportional(counts: list[float], shares: list[float]) -> bool:
    """Whether one column is the other times a constant, to within 1% and the rounding of fractions."""
    if not counts or not shares or max(counts) <= 0:
        return False
    places = next((n for n in range(12) if all(round(share, n) == share for share in shares)), 12)
    scale, rounding = max(shares) / max(counts), 10.0**-places if places else 0
    pairs = zip(counts, shares, strict=True)
    return all(abs(count * scale - share) <= rounding + share / 100 for count, share in pairs)
