"""Dates and times as people type them beside their words: in figures, or in English."""

import re

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
WEEKDAY = r"(?:mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(?:day)?\b\.?"
DAY = r"\d\d?(?:st|nd|rd|th)?\b"
YEAR = r"(?:19|20)\d\d\b"
CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.? ?m\b\.?)?"

_DAY_ALONE = rf"(?<![\w/#]){DAY}(?!/)"  # not part of a score or of a puzzle's number
_AND_YEAR = rf"(?:,?[ -]{YEAR})?"

# Each way to write a date, under an example. MARCH is also a guess, so `2. march 3. tiger` must match none of them.
_WAYS = {
    "2024-03-05": r"\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:T[\d:.]+Z?)?",
    "5 March": rf"{_DAY_ALONE}(?: of |[ -]{{1,2}}){MONTH}{_AND_YEAR}",
    "5. March crane": rf"^\W*{DAY}\. {MONTH}{_AND_YEAR}(?=\W*\w\w)",
    "March 2024": rf"\b{MONTH}[ -]{{1,2}}{YEAR}",
    "March 5": rf"\b{MONTH}[ -]{{1,2}}{_DAY_ALONE}(?!\. ){_AND_YEAR}",
    "March": rf"^\W*(?=(?-i:[A-Z][a-z])){MONTH}\W*$",
    "Monday": rf"\b(?=\w+day\b){WEEKDAY}",
    "5th": r"\b\d\d?(?:st|nd|rd|th)\b",
    "Day 5": r"\b(?:day|game) ?\d+\b(?!/)",
    "7:10 pm": CLOCK,
}
_DATE = re.compile(rf"(?:\b{WEEKDAY},? )?(?:{'|'.join(_WAYS.values())})", re.IGNORECASE)


def without_dates(line: str) -> str:
    """A line with a space in place of each date and time.

    >>> without_dates("Tue, 5 March 2024 crane march 2/6").split()
    ['crane', 'march', '2/6']
    """
    return _DATE.sub(" ", line)
