"""Find the entries in a word file: JSON, an array in source code, a table, or plain lines."""

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from ...errors import WordleError
from ..literals import literal_in, without_remarks
from .columns import weight_column
from .entries import HEAD, WORD_NAMES, Entry, Reading, column_named, listed, most
from .numerals import is_number
from .scripts import script_entries
from .tables import table_entries

# Lines that only a program would have, each under an example.
_LINES_OF_CODE = {
    'words = ["cigar",': r"""^(?:[^=\n]{0,200}=[\w.<> ]{0,40}\s*)?[\[({]+\s*(?:["'`\[{#/]|\w+\s*:|\*\w|\.\.\.)""",
    'words = "cigar rebut".split()': r"""^[\w ]{1,80}=\s*["'`][\w\s,"]*+["'`]?\.split\(""",
    "const words =": r"^[ \t]*(?:const|let|var) [\w$]+\s*[=:]",
    "export default": r"^[ \t]*export (?:default|const)\b",
    "def words():": r"^[ \t]*(?:function|def) \w*\(",
    'setOf("cigar"': r"""(?:[=(:]\s*\[|\w\()\s*["'`]""",
    "start();": r"\);$",
    "import java.util.*;": r"^(?:import|package|using|use) [\w.:*]+;",
}
_CODE = re.compile("|".join(_LINES_OF_CODE.values()), re.MULTILINE)
_LONG_STRING = re.compile(r'=\s*(`|""")')
# What most lines of a program have, and few lines of a list or a table.
_SIGNS = re.compile(r"""["'`=(){}]|[,:;]$|\w[._]\w*[a-z]{2}""")


def entries_in(text: str, reading: Reading) -> Iterable[Entry]:
    """All the text of a file, as entries."""
    top = without_remarks(text[:200_000]).strip()
    if top.startswith("<"):
        raise WordleError(f"{reading.path} is HTML or XML, not a word list. Save the raw file.")
    is_data = top.startswith(("[", "{"))
    is_named_as_table = reading.path.suffix.lower() in (".csv", ".tsv")
    if not is_data and (is_named_as_table or not _is_code(top)):
        return table_entries(text, reading)
    try:
        data = literal_in(text, reading.path)
    except WordleError:
        if is_data and (re.search(r'"\s*:', text) or not re.search(r"[\]}]", text)):  # damaged JSON
            raise
        data = None
    # A script's arrays of strings come first, unless most of it is records or weights.
    values = data.values() if isinstance(data, dict) else data
    is_table = data is not None and (is_data or most(isinstance(value, dict | int | float) for value in values))
    if not is_table and (entries := script_entries(re.sub(r"\r\n?", "\n", text), reading)):
        return entries
    if data is None:
        raise WordleError(f"{reading.path} looks like a program that has no list of words, or one that is cut short.")
    return _json_entries(data, reading)


def _is_code(text: str) -> bool:
    lines = [line for line in text.splitlines() if line]
    if _CODE.search(text) and most(map(_SIGNS.search, lines)):
        return True
    return bool(_LONG_STRING.search(text))


def _json_entries(data: Any, reading: Reading) -> Iterable[Entry]:
    """A field is weights if it is named or chosen as such. A number with no name is judged as in a table."""
    unit, items = _items(data, reading.path)
    head = list(map(_record, items[:HEAD]))
    header = list(dict.fromkeys(chain(*head)))
    unnamed = list(filter(is_number, (str(record.get("")) for record in head)))
    column = weight_column(header, [[] if name else unnamed for name in header], -1, reading)
    name = None if column is None else header[column]
    reading.is_table = len(header) > 1
    return listed(((_word(record, reading.path), record.get(name)) for record in map(_record, items)), unit)


def _items(data: Any, path: Path) -> tuple[str, list[Any]]:
    """The one list that the data is or holds, and what to call its items."""
    while isinstance(data, dict):
        inner: dict[str, Any] = {key: value for key, value in data.items() if value and isinstance(value, list | dict)}
        arrays = [key for key, value in inner.items() if isinstance(value, list)]
        word = column_named(list(data), WORD_NAMES)
        holders = [key for key, value in inner.items() if arrays and "[" in str(value)]
        if len(holders) > 1:
            raise WordleError(f"{path} holds several lists ({', '.join(holders[:5])}). Keep one in each file.")
        if arrays or len(inner) == 1:
            data = inner[(arrays or list(inner))[0]]
        elif inner:  # records, perhaps filed under their words
            data = _filed_records(inner)
        elif word is not None and str(list(data.values())[word]).isalpha():
            data = [data]  # a single record
        elif any(is_number(str(value)) for value in data.values()):
            return "key", list(map(list, data.items()))
        else:
            data = list(data.values())  # such as dates to words
    return "item", data


def _filed_records(records: dict[str, Any]) -> list[Any]:
    """If many small records name no word of their own, each has its key as its word."""
    for record in records.values():
        if len(record) >= len(records) or column_named(list(record), WORD_NAMES) is not None:
            return list(records.values())
    return [{"word": key} | record if key.isalpha() else record for key, record in records.items()]


def _record(item: Any) -> dict[Any, Any]:
    if isinstance(item, list) and len(item) == 2 and (not isinstance(item[1], str) or is_number(item[1])):
        return {"word": item[0], "": item[1]}
    return item if isinstance(item, dict) else {"word": item}


def _word(record: dict[str, Any], path: Path) -> Any:
    values = list(record.values())
    named = column_named(list(record), WORD_NAMES)
    texts = [values[named]] if named is not None else [v for v in values if isinstance(v, str) and v.isalpha()]
    if len(texts) > 1:
        raise WordleError(f"{path}: cannot tell which field is the word in {record!r:.60}. Name it 'word'.")
    return texts[0] if texts else record
