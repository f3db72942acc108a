"""Numbers and dates as spreadsheets in different countries write them."""

import re
from collections.abc import Sequence

from ...errors import WordleError, first_few
from ..dates import DAY, MONTH, WEEKDAY, YEAR

_EXPONENT = r"(?:[eE][-+]?\d+)?"
_NUMBER = re.compile(rf"[-+]?[.,]?\d[\d.,'’ \u00a0\u202f]*{_EXPONENT}%?")

# How a number is written under each decimal mark. The other mark groups its thousands.
_STYLES = {
    ".": re.compile(rf"[-+]?(?=\.?\d)(\d*|[1-9]\d{{0,2}}(,\d{{3}})+)(\.\d*)?{_EXPONENT}"),
    ",": re.compile(rf"[-+]?(?=,?\d)(\d*|[1-9]\d{{0,2}}(\.\d{{3}})+)(,\d*)?{_EXPONENT}"),
}

# Each way to write a date in figures, under an example.
_DATES = {
    "2024-03-05": r"\d{1,4}([./-])\d\d?\1\d{1,4}(?![\d.,])",
    "20240305": r"(19|20)\d\d[01]\d[0-3]\d$",
    "2024": r"20[23]\d$",
    "1709596800": r"(1[6-9]|20)\d{8}(\d{3})?([.,]\d+)?$",  # seconds or milliseconds since 1970, from 2020 on
}
_DATE = re.compile("|".join(_DATES.values()))
_DAY_AND_MONTH = rf"\b(?:{WEEKDAY},? )?(?:{MONTH}[ -]{DAY}|{DAY}[ -]{MONTH})"
SPELT_DATES = (re.compile(rf"{_DAY_AND_MONTH}(?:, ?|[ -]){YEAR}", re.I), re.compile(_DAY_AND_MONTH, re.I))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and not re.fullmatch(r"\d{1,4}\.\d\d?\.\d{1,4}", text)


def is_date(text: str) -> bool:
    return bool(_DATE.match(text) or SPELT_DATES[-1].search(text))


def possible_marks(cells: Sequence[str]) -> list[str]:
    """The decimal marks under which all the numbers of a column can be read."""
    marked = _marked(cells)
    return [mark for mark, style in _STYLES.items() if all(map(style.fullmatch, marked))]


def decimal_mark(cells: Sequence[str], source: object, language: str | None) -> str:
    """The one decimal mark of a column. If its numbers could be read either way, the language must settle it."""
    marked = _marked(cells)
    marks = possible_marks(marked)
    if not marks:
        raise WordleError(f"{source} mixes decimal marks ({first_few(marked, 4)}). Write numbers like 1234.5.")
    if len(marks) == 1 or not marked:
        return marks[0]
    if mark := _mark_in(language):
        return mark
    raise WordleError(
        f"{source}: {marked[0]} can be read two ways. Give --language en to read it as {number(marked[0], '.'):g}, "
        f"or another such as --language de to read it as {number(marked[0], ','):g}."
    )


def _mark_in(language: str | None) -> str | None:
    """A language's decimal mark, if it is known."""
    if not language:
        return None
    from babel import Locale, UnknownLocaleError, numbers  # slow to import, and seldom needed

    try:
        mark = numbers.get_decimal_symbol(Locale.parse(language.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        return None
    return mark if mark in _STYLES else None


def number(cell: str, mark: str) -> float | str | None:
    """A cell as a number with this decimal mark. Any other stays as it is, and an empty one is None."""
    text = _bare(cell)
    if not _STYLES[mark].fullmatch(text):
        return cell or None
    group = "," if mark == "." else "."
    return float(text.replace(group, "").replace(mark, "."))


def _marked(cells: Sequence[str]) -> list[str]:
    return [_bare(cell) for cell in cells if is_number(cell) and ("," in cell or "." in cell)]


def _bare(cell: str) -> str:
    return re.sub(r"['’\s%]", "", cell)
