"""Words whose letters can be compared with each other, and with nothing else.

If a rule gives a pattern for two stand-ins, it has learnt only which of their letters are equal. So it gives that
pattern for every pair of words of the same shape, and one call does for them all.
"""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np

from ..feedback import Feedback

_FIRST_MARK = 0xF0000  # Unicode leaves this range to private use, so its characters are no letters and have no case


class _LooksCloser(BaseException):
    """The rule wants to know more than which letters are equal. This passes through its `except Exception`."""


def _refuse(*_: object) -> NoReturn:
    raise _LooksCloser


def patterns_by_shape(rule: Feedback, shapes: np.ndarray, alphabet: str) -> Iterator[str | None]:
    """The rule's pattern for each of these shapes of a pair, or None where stand-ins do not satisfy it."""
    length = shapes.shape[1] // 2
    speller = _Speller(alphabet)
    marks = (shapes.astype("<u4") + _FIRST_MARK).tobytes().decode("utf-32-le")
    guesses: dict[str, Any] = {}  # there are few of these, so each is made once
    for start in range(0, len(marks), 2 * length):
        guess = marks[start : start + length]
        if guess not in guesses:
            guesses[guess] = _Word(guess, speller)
        answer: Any = _Word(marks[start + length : start + 2 * length], speller)
        try:
            pattern = rule(guesses[guess], answer)
        except (_LooksCloser, Exception):
            pattern = None
        yield pattern


class _Speller(dict[str, "_Letter"]):
    """The one stand-in for each mark. A mark is a character that stands for a letter, or a rule's own blank."""

    def __init__(self, alphabet: str) -> None:
        self._alphabet = set(alphabet)

    def __missing__(self, mark: str) -> "_Letter":
        letter = self[mark] = _Letter(mark)
        letter.speller = self
        return letter

    def plain(self, thing: object) -> Any:
        """What a rule sets beside a stand-in, as plain data. It may have blanks such as `*`, but no real letter."""
        if type(thing) is _Letter:
            return thing[:]
        if type(thing) is _Word:
            return thing.marks
        if isinstance(thing, tuple):
            return tuple(map(self.plain, thing))
        if isinstance(thing, str) and any(mark.isalpha() or mark in self._alphabet for mark in thing):
            raise _LooksCloser
        return thing


class _Letter(str):
    """It is a string, so that a rule can join letters, or keep them in a set."""

    speller: _Speller

    def __eq__(self, other: object) -> bool:
        if type(other) is _Letter:
            return self is other
        return str.__eq__(self, self.speller.plain(other)) is True

    def __ne__(self, other: object) -> bool:
        if type(other) is _Letter:
            return self is not other
        return not self.__eq__(other)

    def __add__(self, other: object) -> Any:
        return _Word(self[:], self.speller) + other

    def __radd__(self, other: object) -> Any:
        return other + _Word(self[:], self.speller)

    __hash__ = str.__hash__
    __lt__ = __le__ = __gt__ = __ge__ = _refuse


def _as_for_text(method: Callable[..., Any]) -> Callable[..., Any]:
    """A method of `str`, for a stand-in."""

    def for_stand_in(word: "_Word", *arguments: object) -> Any:
        outcome = method(word.marks, *map(word.speller.plain, arguments))
        return _Word(outcome, word.speller) if isinstance(outcome, str) else outcome

    return for_stand_in


class _Word:
    """It is no string, so it cannot be printed, looked up or matched without that being seen."""

    __slots__ = ("letters", "marks", "speller")

    def __init__(self, marks: str, speller: _Speller) -> None:
        self.marks = marks
        self.speller = speller
        self.letters = list(map(speller.__getitem__, marks))

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that it passes a rule's `isinstance(guess, str)`."""
        return str

    def __len__(self) -> int:
        return len(self.marks)

    def __iter__(self) -> Iterator[_Letter]:
        return iter(self.letters)

    def __getitem__(self, place: int | slice) -> "_Letter | _Word":
        if isinstance(place, slice):
            return _Word(self.marks[place], self.speller)
        return self.letters[place]

    def __contains__(self, part: object) -> bool:
        return self.speller.plain(part) in self.marks

    def __eq__(self, other: object) -> bool:
        return bool(self.marks == self.speller.plain(other))

    def __radd__(self, other: object) -> "_Word":
        return _Word(self.speller.plain(other) + self.marks, self.speller)

    __add__ = _as_for_text(str.__add__)
    count = _as_for_text(str.count)
    endswith = _as_for_text(str.endswith)
    find = _as_for_text(str.find)
    index = _as_for_text(str.index)
    lower = _as_for_text(str.lower)
    replace = _as_for_text(str.replace)
    rfind = _as_for_text(str.rfind)
    rindex = _as_for_text(str.rindex)
    startswith = _as_for_text(str.startswith)
    strip = _as_for_text(str.strip)
    upper = _as_for_text(str.upper)

    __hash__ = __repr__ = __getattr__ = _refuse
