"""Numbers as spreadsheets in different countries write them."""

import re
from collections.abc import Sequence

from ..errors import WordleError, first_few
from ..system.progress import note

_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’ \u00a0\u202f]*([eE][-+]?\d+)?%?")
_DATE = re.compile(r"\d{1,4}\.\d\d?\.\d{1,4}")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and not _DATE.fullmatch(text)


def plain_numbers(cells: Sequence[str], source: object) -> list[str | None]:
    """A column as `float` reads it. One decimal mark holds throughout, and other text is left as it is."""
    digits = {cell: re.sub(r"['’\s%]", "", cell) for cell in cells if is_number(cell)}
    marked = [cell for cell, text in digits.items() if "," in text or "." in text]

    def fits(point: str, group: str) -> bool:
        number = rf"[-+]?(\d*|[1-9]\d{{0,2}}(\{group}\d{{3}})+)(\{point}\d*)?([eE][-+]?\d+)?"
        return all(re.fullmatch(number, digits[cell]) for cell in marked)

    english, continental = fits(".", ","), fits(",", ".")
    if not english and not continental:
        raise WordleError(f"{source} mixes decimal marks ({first_few(marked, 4)}). Write numbers like 1234.5.")
    if english and continental and marked:
        note(f"{source}: {marked[0]} could be read two ways, and is taken as {digits[marked[0]].replace(',', '')}.")
    point, group = (".", ",") if english else (",", ".")
    return [digits[cell].replace(group, "").replace(point, ".") if cell in digits else cell or None for cell in cells]
