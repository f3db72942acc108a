"""Find the entries in a word file: JSON, an array in source code, a table, or plain lines."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import WordleError
from .columns import chosen_column, weight_column
from .entries import WEIGHT_NAMES, WORD_NAMES, Entry, Reading, column_named
from .scripts import literal_in, script_entries, without_remarks
from .tables import table_entries

# A line that only a program would have: it opens a literal, declares something or imports.
_CODE = re.compile(
    r"""(?m)^(?:[^=\n]{0,200}=[\w.<> ]{0,40}\s*)?[\[({]+\s*(?:["'`\[{#/]|\w+\s*:|\*\w|\.\.\.)"""
    r"""|^[\w ]{1,80}=\s*["'`][\w\s,"]*+["'`]?\.split\("""
    r"|^[ \t]*(?:(?:const|let|var) [\w$]+\s*[=:]|export (?:default|const)\b|(?:function|def) \w*\()"
    r"|^(?:import|package|using|use) [\w.:*]+;"
)
# What most lines of a program have, and few lines of a list or a table.
_SIGNS = re.compile(r"""["'`=(){}]|[,:;]$|\w[._]\w*[a-z]{2}""")
_RECORDS = re.compile(r"(?:=|default)\s*\[\s*\{")


def entries_in(text: str, reading: Reading) -> list[Entry]:
    path, bare = reading.path, without_remarks(text).lstrip()
    if bare.startswith("<"):
        raise WordleError(f"{path} is HTML or XML, not a word list. Save the raw file.")
    is_data, is_code = bare.startswith(("[", "{")), _CODE.search(bare[:100_000])
    lines = [line for line in bare[:100_000].splitlines() if line.strip()]
    is_plain = path.suffix.lower() in (".csv", ".tsv") or 2 * sum(map(bool, map(_SIGNS.search, lines))) < len(lines)
    # In a script, arrays of strings come first, unless they are only fields of its records.
    arrays_first = not is_data and not _RECORDS.search(bare[:1_000])
    entries = script_entries(text, reading) if arrays_first and (is_code or not is_plain) else []
    if entries and (not is_plain or 10 * len(entries) > len(lines)):
        return entries
    if not is_data and (is_plain or not is_code):
        reading.notes.clear()
        return table_entries(text, reading)
    try:
        data = literal_in(text, path)
    except WordleError:
        data = None
        if is_data and (re.search(r'"\s*:', bare) or not re.search(r"[\]}]", bare)):
            raise
    if data is None:
        if arrays_first or not (entries := script_entries(text, reading)):
            raise WordleError(f"{path} looks like a program that has no list of words, or one that is cut short.")
        return entries
    try:
        return _plainly_weighted(list(_json_entries(data, reading)), reading)
    except RecursionError:
        raise WordleError(f"{path} is nested too deeply.") from None


def _plainly_weighted(entries: list[Entry], reading: Reading) -> list[Entry]:
    """Numbers that no field names are judged as a table's second column is."""
    numbers = [str(entry.weight) for entry in entries]
    if reading.notes or not entries or not all(map(_is_number, numbers)):
        return entries
    column = weight_column([], [[entry.text for entry in entries], numbers], 0, reading)
    return [
        entry._replace(weight=[entry.text, entry.weight][column] if column is not None else None) for entry in entries
    ]


def _is_number(value: Any) -> bool:
    return not isinstance(value, bool) and re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", str(value)) is not None


def _json_entries(data: Any, reading: Reading) -> Iterator[Entry]:
    if isinstance(data, dict):
        lists = {key: value for key, value in data.items() if value and isinstance(value, list | dict)}
        word = column_named(list(data), WORD_NAMES)
        is_record = word is not None and str(list(data.values())[word]).isalpha()
        if not lists and not is_record and any(map(_is_number, data.values())):
            yield from (Entry(key, f"key {n}", weight) for n, (key, weight) in enumerate(data.items(), 1))
        elif not lists and not is_record:
            yield from _json_entries(list(data.values()), reading)  # such as dates to words
        elif not lists or (len(lists) > 1 and all(isinstance(value, dict) for value in data.values())):
            yield from _json_entries(list(lists.values()) or [data], reading)
        else:
            yield from _json_entries(_only_list(lists, reading.path), reading)
    elif isinstance(data, list):
        weight = _weight_field(next((item for item in data if isinstance(item, dict | list)), {}), reading)
        for number, item in enumerate(data, 1):
            yield _json_item(item, f"item {number}", weight, reading.path)


def _weight_field(record: Any, reading: Reading) -> Sequence[str]:
    """The names that a record's weight may have."""
    names = list(record) if isinstance(record, dict) else []
    if reading.column is not None and names:
        column = chosen_column(names, len(names), reading)
        return () if column is None else [names[column].strip().lower()]
    if (column := column_named(names, WEIGHT_NAMES)) is not None:
        reading.notes.append(f"Weights are from the field {names[column]!r}.")
    return WEIGHT_NAMES


def _only_list(lists: dict[str, Any], path: Path) -> Any:
    arrays = [key for key, value in lists.items() if isinstance(value, list)] or list(lists)
    if len(arrays) > 1:
        raise WordleError(f"{path} holds several lists ({', '.join(arrays[:5])}). Keep one in each file.")
    return lists[arrays[0]]


def _json_item(item: Any, place: str, weight_names: Sequence[str], path: Path) -> Entry:
    word, weight = item, None
    if isinstance(item, dict):
        values = list(item.values())
        named, weighted = column_named(list(item), WORD_NAMES), column_named(list(item), weight_names)
        texts = [values[named]] if named is not None else [v for v in values if isinstance(v, str) and v.isalpha()]
        if len(texts) > 1:
            raise WordleError(f"{path}, {place}: cannot tell which field is the word. Name it 'word'.")
        word, weight = texts[0] if texts else item, None if weighted is None else values[weighted]
    elif isinstance(item, list) and len(item) == 2 and (_is_number(item[1]) or not isinstance(item[1], str)):
        word, weight = item
    return Entry(str(word), place, weight, None if isinstance(word, str) else "not text")
