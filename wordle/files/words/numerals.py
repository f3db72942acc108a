"""Numbers and dates as spreadsheets in different countries write them."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ...errors import WordleError, first_few, note

_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’ \u00a0\u202f]*([eE][-+]?\d+)?%?")
_ENGLISH = re.compile(r"[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?([eE][-+]?\d+)?")
_CONTINENTAL = re.compile(r"[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE][-+]?\d+)?")
_DATE = re.compile(r"\d{1,4}([./-])\d\d?\1\d{1,4}(?![\d.,])|(19|20)\d\d[01]\d[0-3]\d$|20[23]\d$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(?:day)?\.?,? "
_SPELT = rf"\b(?:{_WEEKDAY})?(?:{_MONTH}[ -]{_DAY}|{_DAY}[ -]{_MONTH})"
SPELT_DATES = (re.compile(rf"{_SPELT}(?:, ?|[ -])(?:19|20)\d\d\b", re.I), re.compile(rf"{_SPELT}\b", re.I))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and not re.fullmatch(r"\d{1,4}\.\d\d?\.\d{1,4}", text)


def is_date(text: str) -> bool:
    return bool(_DATE.match(text) or SPELT_DATES[-1].search(text))


def number_reader(cells: Sequence[str], source: object = None) -> Callable[[str], Any]:
    """What reads a cell of this column: as a number, or else as it is. One decimal mark holds throughout.

    If the mark is in doubt and there is a `source` to name, a note says so.
    """
    marked = [_bare(cell) for cell in cells if is_number(cell) and ("," in cell or "." in cell)]
    english, continental = (all(map(style.fullmatch, marked)) for style in (_ENGLISH, _CONTINENTAL))
    if source and marked and english and continental:
        note(f"{source}: {marked[0]} could be read two ways, and is taken as {marked[0].replace(',', '')}.")
    if not english and not continental:
        raise WordleError(f"{source} mixes decimal marks ({first_few(marked, 4)}). Write numbers like 1234.5.")
    style, group = (_ENGLISH, ",") if english else (_CONTINENTAL, ".")

    def number(cell: str) -> Any:
        text = _bare(cell)
        return float(text.replace(group, "").replace(",", ".")) if style.fullmatch(text) else cell or None

    return number


def _bare(cell: str) -> str:
    return re.sub(r"['’\s%]", "", cell)
