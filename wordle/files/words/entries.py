"""What the readers of word files pass to one another."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

WORD_NAMES = ("word", "words", "answer", "answers", "solution", "solutions", "target", "targets", "guess", "guesses")
WEIGHT_NAMES = ("weight", "weights", "count", "counts", "frequency", "freq", "probability", "prior", "occurrences")
NO_COLUMN = "none"
SAMPLE = 200  # the rows that a file's form is judged by
HEAD = 20_000  # the rows that its columns of numbers are judged by

HEADING = "headers, titles and comments"
LEFT_OVER = "beside the words"  # text that the form has no place for


class Entry(NamedTuple):
    """A piece of a file that may be a word. If it has a `fault`, that is why it is not one."""

    text: str
    place: str
    weight: Any = None
    fault: str | None = None


@dataclass
class Reading:
    """What is asked of one file, and `notes` on what had to be inferred."""

    path: Path
    column: str | None = None  # the name or number of the column of weights, if the user chose one
    to_weigh: Container[str] = ()  # the words that the file was given as weights for
    language: str | None = None  # which settles a number such as 1.250
    alphabet: str | None = None  # the signs that are tiles, if they were named
    notes: list[str] = field(default_factory=list)
    is_table: bool = False  # whether the words turned out to have other columns beside them


def listed(pairs: Iterable[tuple[Any, Any]], unit: str = "item") -> Iterator[Entry]:
    """Words with their weights, from data that has no lines to point to."""
    for number, (word, weight) in enumerate(pairs, 1):
        yield Entry(str(word), f"{unit} {number}", weight, None if isinstance(word, str) else "not text")


def column_named(header: Sequence[str], names: Sequence[str]) -> int | None:
    """The column that has the first of these names to be in the header."""
    lowered = [name.strip().lower() for name in header]
    return next((lowered.index(name) for name in names if name in lowered), None)


def unquoted(cell: str) -> str:
    """A cell without the quotes around it."""
    return cell[1:-1].strip() if cell[:1] + cell[-1:] in ('""', "''", "“”", "‘’") else cell


def pieces(text: str) -> list[str]:
    """What stands between separators of any kind."""
    return list(map(unquoted, re.findall(r"[^\s,;:|]+", text)))


def most(found: Iterable[object]) -> bool:
    """Whether more than half are true."""
    votes = list(map(bool, found))
    return 2 * sum(votes) > len(votes)
