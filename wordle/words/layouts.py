"""Find the entries in a word file: JSON, an array in source code, a table, or plain lines."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import WordleError
from ..system.files import parse_json
from .tables import WEIGHT_NAMES, WORD_NAMES, Entry, column_named, table_entries

__all__ = ["Entry", "entries_in"]

_ARRAY = re.compile(r"""[\[({]\s*((?:(["'`])[^"'`\n]*\2\s*,\s*)*(["'`])[^"'`\n]*\3)\s*,?\s*[\])}]""")
_STARTS_AS_CODE = re.compile(r"""\s*(\[|.*[=:]\s*(new \w+\s*)?\(?[\[({]\s*["'`])""")


def entries_in(text: str, path: Path) -> list[Entry]:
    # JSON may be pasted with a comment or a Markdown fence around it.
    bare = re.sub(r"(?m)^[ \t]*(```|//|#).*", "", text)
    start = bare.lstrip()[:1]
    if start == "<":
        raise WordleError(f"{path} is HTML or XML, not a word list. Save the raw file.")
    if start in ("[", "{"):
        try:
            return list(_json_entries(_json(bare, path), path))
        except RecursionError:
            raise WordleError(f"{path} is nested too deeply.") from None
        except WordleError:
            if re.search(r'"\s*:', text) or not _code_entries(text):
                raise
    if entries := _code_entries(text):
        return entries
    if _STARTS_AS_CODE.match(text[:300]):
        raise WordleError(f"{path} opens an array of words that is cut short or malformed.")
    return table_entries(text, path)


def _json(text: str, path: Path) -> Any:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(line.strip()[0] + line.strip()[-1] == "{}" for line in lines):
        return [parse_json(line, f"{path}, record {number},") for number, line in enumerate(lines, 1)]
    return parse_json(text, path)


def _is_number(value: Any) -> bool:
    return not isinstance(value, bool) and re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", str(value)) is not None


def _json_entries(data: Any, path: Path) -> Iterator[Entry]:
    if isinstance(data, dict):
        lists = {key: value for key, value in data.items() if value and isinstance(value, list | dict)}
        word = column_named(list(data), WORD_NAMES)
        is_record = word is not None and str(list(data.values())[word]).isalpha()
        if not lists and not is_record and any(map(_is_number, data.values())):
            yield from (Entry(key, f"key {n}", weight) for n, (key, weight) in enumerate(data.items(), 1))
        elif not lists and not is_record:
            yield from _json_entries(list(data.values()), path)  # such as dates to words
        elif not lists or (len(lists) > 1 and all(isinstance(value, dict) for value in data.values())):
            yield from _json_entries(list(lists.values()) or [data], path)
        else:
            yield from _json_entries(_only_list(lists, path), path)
    elif isinstance(data, list):
        for number, item in enumerate(data, 1):
            yield _json_item(item, f"item {number}", path)


def _only_list(lists: dict[str, Any], path: Path) -> Any:
    arrays = [key for key, value in lists.items() if isinstance(value, list)] or list(lists)
    if len(arrays) > 1:
        raise WordleError(f"{path} holds several lists ({', '.join(arrays[:5])}). Keep one in each file.")
    return lists[arrays[0]]


def _json_item(item: Any, place: str, path: Path) -> Entry:
    word, weight = item, None
    if isinstance(item, dict):
        values = list(item.values())
        named, weighted = column_named(list(item), WORD_NAMES), column_named(list(item), WEIGHT_NAMES)
        texts = [values[named]] if named is not None else [v for v in values if isinstance(v, str) and v.isalpha()]
        if len(texts) > 1:
            raise WordleError(f"{path}, {place}: cannot tell which field is the word. Name it 'word'.")
        word, weight = texts[0] if texts else item, None if weighted is None else values[weighted]
    elif isinstance(item, list) and len(item) == 2 and (_is_number(item[1]) or not isinstance(item[1], str)):
        word, weight = item
    return Entry(str(word), place, weight, None if isinstance(word, str) else "not text")


def _code_entries(text: str) -> list[Entry]:
    """The strings in the array literals of JavaScript or Python. Names in the code are not words."""
    if "[" not in text and not re.search(r"=\s*[({]", text):
        return []
    code = re.sub(r"/\*.*?\*/|(//|#)[^\n]*", lambda found: "\n" * found[0].count("\n"), text, flags=re.S)
    entries, line, counted = [], 1, 0
    for array in _ARRAY.finditer(code):
        for string in re.finditer(r"""["'`]([^"'`\n]*)["'`]""", array[1]):
            line += code.count("\n", counted, array.start(1) + string.start())
            counted = array.start(1) + string.start()
            entries.append(Entry(string[1], f"line {line}"))
    return entries
