"""Find the lists of words in a program's source, without running any of it."""

import re
from collections import Counter
from typing import NamedTuple

from ...errors import WordleError, first_few
from ..literals import COMMENT, STRING
from ..spelling import clean, is_word
from .entries import Entry, Reading

_SPACE = rf"(?:\s++|{COMMENT})*+"
_SPREAD = r"(?:\.\.\.|\*)[\w$.]++"  # `...others` or `*others`
_ITEM = re.compile(f"{COMMENT}|({_SPREAD})|({STRING})")

# Minified code has // and # in its strings, so a comment must start a line or end a short one.
_WHOLE_COMMENT = rf"^[ \t]*{COMMENT}|(?<=\s)(?=/\*|[/#][^\n]{{0,300}}$){COMMENT}"

# `["cigar", "rebut"]`, in any brackets.
_GROUPED = r"""(?P<grouped>\b\w['"]?:\s*|(?<=\]),\s*|\[\s*)"""  # it is filed under a letter, or in another array
_CALLED = r"(?P<called>[\w$)\]])"  # it follows a name, so it may be a call's arguments
_ITEMS = rf"(?P<items>(?:(?:{STRING}|{_SPREAD}){_SPACE}(?:,{_SPACE}|(?=[\])}}])))++)"
_IN_BRACKETS = rf"(?:{_GROUPED}|{_CALLED})?[\[({{]{_SPACE}{_ITEMS}(?P<shut>[\])}}])?"

# `"cigar rebut sissy"`, perhaps with `.split()` after it.
_QUOTE = r"""(?P<quote>"{3}|["'`])"""
_SPLIT = r"(?P<split>[\w.()\s]{0,12}\.split\()"
_IN_ONE_STRING = rf"{_QUOTE}(?P<joined>(?:[\w\s,]|\\n){{5,}}+)(?P=quote){_SPLIT}?"

_ARRAY = re.compile(f"{_WHOLE_COMMENT}|{_IN_BRACKETS}|{_IN_ONE_STRING}", re.MULTILINE)


class _Array(NamedTuple):
    found: re.Match[str]
    strings: list[str]
    length: int | None  # the length that nearly all of them have, if there is one


def script_entries(text: str, reading: Reading) -> list[Entry]:
    """The strings in a script's largest array of words, and in those that continue it. The others are reported."""
    arrays = [array for found in _ARRAY.finditer(text) if (array := _array(found))]
    if not arrays:
        return []
    main = max(arrays, key=lambda array: len(array.strings))
    entries: list[Entry] = []
    joined = []
    line = 1
    counted = 0  # how much of the text `line` has counted
    for array in arrays:
        found = array.found
        line += text.count("\n", counted, found.start())
        counted = found.start()
        place = f"the array on line {line}"
        if array is not main and not _continues(array, main):
            entries += [Entry(string, place, None, "elsewhere in the script") for string in array.strings]
            continue
        if found["items"] and not found["shut"]:
            raise WordleError(f"{reading.path}: {place} is cut short or malformed.")
        entries += [Entry(string, place) for string in array.strings]
        joined.append(f"{len(array.strings):,} on line {line}")
        for spread, _ in _ITEM.findall(found["items"] or ""):
            if spread:
                reading.notes.append(f"{spread} was not followed: only the words written in this file are read.")
    if len(joined) > 1:
        reading.notes.append(f"Joined {len(joined)} lists: {first_few(joined, 4)}.")
    return entries


def _array(found: re.Match[str]) -> _Array | None:
    """The strings, if most are words. A few may just be a call's arguments, or the words of a message."""
    if found["items"]:
        strings = [_unescaped(string[1:-1]) for _, string in _ITEM.findall(found["items"]) if string]
        is_list = len(strings) > 2 or (found["shut"] and not found["called"])
    else:
        strings = re.findall(r"\w+", (found["joined"] or "").replace("\\n", " "))
        is_list = found["split"] or (len(strings) > 4 and len(set(map(len, strings))) == 1)
    words = [word for word in map(clean, strings) if is_word(word)]
    if not is_list or 2 * len(words) <= len(strings):
        return None
    length, count = Counter(map(len, words)).most_common(1)[0]
    return _Array(found, strings, length if count >= 0.9 * len(strings) else None)


def _unescaped(string: str) -> str:
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), string)


def _continues(array: _Array, main: _Array) -> bool:
    """Whether a lesser array holds more of the list."""
    is_large = 4 * len(array.strings) >= len(main.strings)
    if array.length == main.length and (is_large or array.found["grouped"]):
        return True
    return bool(array.length) and len(array.strings) >= 20
