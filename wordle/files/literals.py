"""Read the data in JSON, or in a literal of JavaScript, Python and the like, without running any of it."""

import json
import re
from itertools import islice
from typing import Any

from ..errors import WordleError

_IN_DOUBLE_QUOTES = r'"(?:[^"\\\n]|\\.)*+"'
_IN_SINGLE_QUOTES = r"'(?:[^'\\\n]|\\.)*+'"
_IN_BACKTICKS = r"`[^`]*+`"
STRING = f"(?:{_IN_DOUBLE_QUOTES}|{_IN_SINGLE_QUOTES}|{_IN_BACKTICKS})"
COMMENT = r"(?://[^\n]*+|\#[^\n]*+|/\*[\s\S]*?(?:\*/|\Z))"  # after // or #, or from /* to */

# What a program may write, and JSON spells otherwise or lacks.
_BARE_KEY = r"(?:(?<![\w$])[\w$]++|\([^()]*+\))(?=\s*:)"  # a name or a tuple, before a colon
_TRAILING_COMMA = r",(?=\s*[\]})])"
_CONSTANT_OR_PARENTHESIS = r"\b(?:True|False|None|undefined)\b|[()]"
_NOT_JSON = re.compile(
    f"(?P<text>{STRING})|(?P<key>{_BARE_KEY})|{COMMENT}|{_TRAILING_COMMA}|{_CONSTANT_OR_PARENTHESIS}"
)
_IN_JSON = {"True": "true", "False": "false", "None": "null", "undefined": "null", "(": "[", ")": "]"}

# A value opens with a bracket: at the start of a line, or after `=`, `(`, `default` or `return`.
_VALUE_START = re.compile(r"(?m)(?:\A\s*|^|[=(][ \t]*|\b(?:default|return)\s+)(?=[\[{])")
_ANOTHER_VALUE = re.compile(r"[\s,]*(?=[\[{])")
_MOST_STARTS = 200  # to try in one file


def without_remarks(text: str) -> str:
    """Data may be pasted with lines of comment, or a Markdown fence, around it."""
    return re.sub(r"(?m)^[ \t]*(```|//|#).*", "", re.sub(r"\r\n?", "\n", text))


def literal_in(text: str, source: object) -> Any:
    """The object or array that most of the text consists of, or None. Several in a row make a list."""
    text = without_remarks(text)
    first = _VALUE_START.search(text)
    if first is None:
        return None
    is_bare_data = first.start() == 0
    # Blanking what stands before it keeps the lines and columns of a message right.
    text = re.sub(r"[^\n]", " ", text[: first.end()]) + text[first.end() :]
    errors: list[ValueError] = []
    try:
        values = _main_values(text, first, errors) or _main_values(_NOT_JSON.sub(_as_json, text), first, errors)
    except RecursionError:
        raise WordleError(f"{source} is nested too deeply.") from None
    if values:
        return values if len(values) > 1 else values[0]
    if errors:
        fault = "is truncated or is not valid JSON" if is_bare_data else "has data that is cut short or malformed"
        raise WordleError(f"{source} {fault}: {errors[0]}.")
    return None


def _main_values(code: str, first: re.Match[str], errors: list[ValueError]) -> list[Any]:
    """The run of JSON values that fills most of the code after `first`, if any does. Broken ones add to `errors`."""
    end = 0
    for start in islice(_VALUE_START.finditer(code), _MOST_STARTS):
        if start.end() < end:
            continue
        try:
            values, end = _values(code, start.end())
        except ValueError as error:
            errors.append(error)
            end = getattr(error, "pos", len(code))
            if start.start() == first.start() == 0:  # what follows is a piece of the broken value
                break
            continue
        if 2 * (end - start.end()) > len(code) - first.end():
            return values
    return []


def _values(code: str, at: int) -> tuple[list[Any], int]:
    """The values that stand in a row from this place on, and where they end."""
    values = []
    decoder = json.JSONDecoder()
    while more := _ANOTHER_VALUE.match(code, at):
        value, at = decoder.raw_decode(code, more.end())
        values.append(value)
    if code[at:].lstrip()[:1] in (":", '"', "]", "}"):
        raise json.JSONDecodeError("Extra data", code, at)
    return values, at


def _as_json(found: re.Match[str]) -> str:
    written = found[0]
    if found["text"]:
        return written if written.startswith('"') else json.dumps(written[1:-1])
    if found["key"]:
        return json.dumps(written)
    return _IN_JSON.get(written, "")
