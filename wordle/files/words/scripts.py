"""Find data in JSON, JavaScript, Python and the like, without running any of it."""

import json
import re
from collections import Counter
from itertools import islice
from typing import Any, NamedTuple

from ...errors import WordleError, first_few
from ..spelling import clean, is_word
from .entries import Entry, Reading

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)"""
_COMMENT = r"(?://[^\n]*+|\#[^\n]*+|/\*[\s\S]*?(?:\*/|\Z))"
_SPACE = rf"(?:\s++|{_COMMENT})*+"
_NOT_JSON = re.compile(
    rf"(?P<text>{_STRING})|(?P<key>(?:(?<![\w$])[\w$]++|\([^()]*+\))(?=\s*:))|{_COMMENT}|,(?=\s*[\]}})])"
    r"|(?P<name>\b(?:True|False|None|undefined)\b|[()])"
)
_IN_JSON = {"True": "true", "False": "false", "None": "null", "undefined": "null", "(": "[", ")": "]"}
_VALUE_START = re.compile(r"(?m)(?:\A\s*|^|[=(][ \t]*|\b(?:default|return)\s+)(?=[\[{])")
_ANOTHER_VALUE = re.compile(r"[\s,]*(?=[\[{])")

_SPREAD = r"(?:\.\.\.|\*)[\w$.]++"
_ITEM = re.compile(rf"{_COMMENT}|({_SPREAD})|({_STRING})")
# An array is `grouped` if it is filed under a letter or in another array, and `called` if it follows a name.
# Minified code has // and # in its strings, so a comment must start a line or end a short one.
_ARRAY = re.compile(
    rf"(?m)^[ \t]*{_COMMENT}|(?<=\s)(?=/\*|[/#][^\n]{{0,300}}$){_COMMENT}"
    rf"|(?:(?P<grouped>\b\w['\"]?:\s*|(?<=\]),\s*|\[\s*)|(?P<called>[\w$)\]]))?"
    rf"[\[({{]{_SPACE}(?P<items>(?:(?:{_STRING}|{_SPREAD}){_SPACE}(?:,{_SPACE}|(?=[\])}}])))++)(?P<shut>[\])}}])?"
    r"""|(?P<quote>"{3}|["'`])(?P<joined>(?:[\w\s,]|\\n){5,}+)(?P=quote)(?P<split>[\w.()\s]{0,12}\.split\()?"""
)


def without_remarks(text: str) -> str:
    """Data may be pasted with lines of comment, or a Markdown fence, around it."""
    return re.sub(r"(?m)^[ \t]*(```|//|#).*", "", re.sub(r"\r\n?", "\n", text))


def literal_in(text: str, source: object) -> Any:
    """The object or array that most of the text consists of, or None. Several in a row make a list."""
    first = _VALUE_START.search(text := without_remarks(text))
    if first is None:
        return None
    # Blanking what stands before it keeps the lines and columns of a message right.
    text = re.sub(r"[^\n]", " ", text[: first.end()]) + text[first.end() :]
    errors = []
    for plain in (True, False):
        code = text if plain else _NOT_JSON.sub(_as_json, text)
        end = 0
        for start in islice(_VALUE_START.finditer(code), 200):
            if start.end() < end:
                continue
            try:
                values, end = _values(code, start.end())
            except RecursionError:
                raise WordleError(f"{source} is nested too deeply.") from None
            except ValueError as error:
                errors.append(error)
                end = getattr(error, "pos", len(code))
                if not start.start() and not first.start():  # what follows is a piece of the broken value
                    break
                continue
            if 2 * (end - start.end()) > len(code) - first.end():
                return values if len(values) > 1 else values[0]
    if errors:
        fault = "has data that is cut short or malformed" if first.start() else "is truncated or is not valid JSON"
        raise WordleError(f"{source} {fault}: {errors[0]}.")
    return None


def _values(code: str, at: int) -> tuple[list[Any], int]:
    values = []
    decoder = json.JSONDecoder()
    while more := _ANOTHER_VALUE.match(code, at):
        value, at = decoder.raw_decode(code, more.end())
        values.append(value)
    if code[at:].lstrip()[:1] in (":", '"', "]", "}"):
        raise json.JSONDecodeError("Extra data", code, at)
    return values, at


def _as_json(found: re.Match[str]) -> str:
    if found["text"]:
        return found[0] if found[0][0] == '"' else json.dumps(found[0][1:-1])
    return json.dumps(found[0]) if found["key"] else _IN_JSON.get(found[0], "")


class _Array(NamedTuple):
    found: re.Match[str]
    strings: list[str]
    length: int | None  # the length that nearly all of them have, if there is one


def script_entries(text: str, reading: Reading) -> list[Entry]:
    """The strings in a script's largest array of words, and in those that continue it. The others are reported."""
    arrays = list(filter(None, map(_array, _ARRAY.finditer(text))))
    main = max(arrays, key=lambda array: len(array.strings), default=None)
    entries: list[Entry] = []
    line = 1
    counted = 0
    joined = []
    for array in arrays:
        found = array.found
        line = line + text.count("\n", counted, found.start())
        counted = found.start()
        place = f"the array on line {line}"
        wanted = main and (array is main or _continues(array, main))
        entries += (
            Entry(string, place, None, None if wanted else "elsewhere in the script") for string in array.strings
        )
        if not wanted:
            continue
        if found["items"] and not found["shut"]:
            raise WordleError(f"{reading.path}: {place} is cut short or malformed.")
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
    lengths = Counter(map(len, filter(is_word, map(clean, strings))))
    length = next((n for n, count in lengths.items() if count >= 0.9 * len(strings)), None)
    return _Array(found, strings, length) if is_list and 2 * lengths.total() > len(strings) else None


def _unescaped(string: str) -> str:
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), string)


def _continues(array: _Array, main: _Array) -> bool:
    """Whether a lesser array holds more of the list."""
    is_large = 4 * len(array.strings) >= len(main.strings)
    if array.length == main.length and (is_large or array.found["grouped"]):
        return True
    return bool(array.length) and len(array.strings) >= 20
