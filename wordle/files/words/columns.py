"""Which column of a table holds weights, if any plainly does."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...errors import WordleError, unknown
from .entries import NO_COLUMN, SAMPLE, WEIGHT_NAMES, Reading, column_named, most
from .numerals import is_date, is_number, number, possible_marks

# A heading such as `game no.` or `puzzleId`, which names a label for the rows.
_INDEX = re.compile(
    r"(?i).*rank.*|(?:(?:id|index|idx|no|nr|num|number|puzzle|game|wordle|row|length|day|date|month|year|time|timestamp"
    r"|unnamed|#)[\W\d_]*){1,4}"
)
_AMOUNT = re.compile(r"[~<>≈]?\s?\d[\d.,]*\s?([^\W\d]{1,8}|\+)?")
_ABOUT_WEIGHT = re.compile(r"^(?!.*rank).*(weight|count(?!r)|freq|prob(?!l)|prior|occurr)", re.I)


def weight_column(header: Sequence[str], columns: Sequence[Sequence[str]], word: int, reading: Reading) -> int | None:
    """The column that the user chose, or that is named as weights, or the only one whose numbers could be."""
    if reading.column is not None:
        return None if reading.column.lower() == NO_COLUMN else _chosen(reading.column, header, len(columns), reading)
    names = dict(enumerate(header))
    labels = [repr(names[n]) if names.get(n) else str(n + 1) for n in range(len(columns))]
    numeric = [n for n, cells in enumerate(columns) if n != word and most(map(is_number, cells[:SAMPLE]))]
    dated = any(most(map(is_date, cells[:SAMPLE])) for cells in columns)
    doubts = {n: _doubt(names.get(n), columns[n], n < word, dated) for n in numeric}
    found = [n for n in numeric if _ABOUT_WEIGHT.search(names.get(n, ""))] or [n for n in numeric if not doubts[n]]
    if (named := column_named(header, WEIGHT_NAMES)) is not None and named != word:
        found = [named]
    elif (
        not found
        and reading.to_weigh
        and numeric == [1]
        and len(columns) == 2
        and not _INDEX.fullmatch(names.get(1, ""))
    ):
        reading.notes.append(f"Weights are from column {labels[1]}, although it {doubts[1]}.")
        return 1
    if not found:
        unread = [n for n, cells in enumerate(columns) if n != word and n not in numeric and _has_amounts(cells)]
        reading.notes += [
            f"Column {labels[n]} is not taken for weights: write its numbers in full, as 1200 and not as 1.2k."
            for n in unread
        ]
        reading.notes += [f"Column {labels[n]} is not taken for weights: it {doubts[n]}." for n in numeric]
        return None
    best = found[0] if len(found) == 1 else _largest_if_proportional(columns, found)
    if best is None:
        raise WordleError(
            f"{reading.path} has several columns of numbers ({', '.join(labels[n] for n in found[:8])}). Choose the "
            f"weights as {reading.path}:{found[0] + 1}, or none as {reading.path}:{NO_COLUMN}."
        )
    agreeing = "".join(f", which agrees with column {labels[n]}" for n in found if n != best)
    reading.notes.append(f"Weights are from column {labels[best]}{agreeing}.")
    return best


def _has_amounts(cells: Sequence[str]) -> bool:
    """Whether most cells are a number with a sign or a unit, such as `1.2k`, `3 M` or `~40`."""
    return most(_AMOUNT.fullmatch(cell) and not is_date(cell) for cell in cells[:SAMPLE])


def _chosen(choice: str, header: Sequence[str], count: int, reading: Reading) -> int:
    """By name, or by number from 1."""
    numbers = [str(n + 1) for n in range(count)]
    column = numbers.index(choice) if choice in numbers else column_named(header, [choice.strip().lower()])
    if column is None:
        raise unknown(f"column of {reading.path}:", choice, [*filter(None, header), *numbers][:40])
    reading.notes.append(f"Weights are from column {choice!r}, as asked.")
    return column


def _doubt(name: str | None, cells: Sequence[str], before_word: bool, dated: bool) -> str | None:
    """Why a column of numbers is not plainly weights."""
    digits = (re.sub(r",(?=\d{3})|\.$", "", cell) for cell in cells)
    whole = [int(text) for text in digits if re.fullmatch(r"[0-9]{1,12}", text)]
    if _INDEX.fullmatch(name or "") or (name == "" and before_word):
        return "is a label for the rows"
    if 2 * len(whole) > len(cells) and len(whole) > (1 if before_word else 2):
        # Some numbers may be missing, start again, or be out of order, as in a history sorted by word.
        steps = [b - a for a, b in pairwise(whole)]
        if max(steps.count(1), steps.count(-1)) > 0.6 * len(steps):
            return "counts up or down by one"
        dense = max(whole) - min(whole) < 1.5 * len(whole)
        rising = before_word and min(steps) > 0
        if len(set(whole)) == len(whole) >= 10 and (dense or rising):
            return "numbers the rows"
    if len(cells) > 1 and len(set(cells)) == 1:
        return "is the same in every row"
    return "stands beside dates" if dated else None


def _largest_if_proportional(columns: Sequence[Sequence[str]], chosen: Sequence[int]) -> int | None:
    """Counts have more digits than their shares, which must agree with them to within 1% of the greatest."""
    numbers = np.array([_sizes(columns[column]) for column in chosen])
    scaled = numbers / np.maximum(numbers.max(axis=1, keepdims=True), 1e-300)
    return chosen[numbers.sum(axis=1).argmax()] if np.allclose(scaled, scaled[0], atol=0.01) else None


def _sizes(cells: Sequence[str]) -> list[float]:
    """A column's numbers, only to compare its shape with another's. The weights themselves are read strictly."""
    mark = next(iter(possible_marks(cells)), ".")
    numbers = (number(cell, mark) for cell in cells)
    return [size if isinstance(size, float) else 0 for size in numbers]
