"""Turn the entries of a file or a Python list into words, counting all that is left out."""

import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import WordleError, first_few, note, whole_number
from ..disk import PathLike, read_text
from ..folders import expanded
from ..lists import LENGTHS, MAX_WORDS, Source
from ..spelling import base_language, check_language, checked_alphabet, clean, folding_of, is_word
from .entries import LEFT_OVER, NO_COLUMN, Entry, Reading, listed, most, pieces, unquoted

MAX_MEGABYTES = 20
# The Windows code page that a file in no Unicode encoding is likely to be in.
_CODE_PAGES = {"cp1250": "cs hr hu pl ro sk sl", "cp1251": "be bg mk ru sr uk", "cp1253": "el", "cp1254": "tr"}
_POSSESSIVE = ("'s", "’s")
_NOT_LETTERS = "not only letters"
_NO_LOSS = ("word", "words", "total", "true", "false", "none")  # these label things in any file
_EXAMPLE = "Write one word on each line, with any remark after a #, or a table with a header such as word,count."
_DIGITS = "To play with digits or signs, name them, as in --alphabet 0123456789."


@dataclass(frozen=True)
class WordFile:
    """What `read_words` read.

    `skipped` maps each reason to the entries left out for it, with their places, up to 100,000 of each.
    `skipped_counts` says how many there were in all.
    """

    source: str
    words: tuple[str, ...]
    weights: Mapping[str, float]
    skipped: Mapping[str, list[str]]
    notes: tuple[str, ...] = ()  # what was inferred
    skipped_counts: Mapping[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        weighted = " with weights" if self.weights else ""
        lines = [f"{self.source}: {len(self.words):,} words of {len(self.words[0])} letters{weighted}."]
        lines += [f"  {text}" for text in self.notes]
        if unweighted := self._unweighted():
            lines.append(f"  {len(unweighted):,} without a weight: {first_few(unweighted, 3)}")
        for reason, entries in self.skipped.items():
            lines.append(f"  Skipped {self.skipped_counts[reason]:,} ({reason}): {first_few(entries, 3)}")
        return "\n".join(lines)

    __repr__ = __str__

    def _unweighted(self) -> list[str]:
        return [word for word in self.words if word not in self.weights] if self.weights else []

    def announce(self) -> "WordFile":
        """Tell the user of anything that was skipped or inferred."""
        if self.skipped or self.notes or self._unweighted():
            note(str(self))
        return self


def read_words(
    source: Source,
    *,
    length: int | None = None,
    language: str | None = None,
    fold: str | None = None,
    alphabet: str | None = None,
    keep_repeats: bool = False,
) -> WordFile:
    """Read words, and weights if there are any.

    Args:
        source: A file, a Python list or a dict. A path may end in `:COLUMN`, to choose the weights by name or
            number, or in `:none`.
        length: The letters in a word. If it is left out, it is the length of most of the words, or else five.
        language: A code such as `de` or `tr`, for capitals, old encodings and numbers such as 1.250.
        fold: Which characters count as one tile: `accents`, or pairs such as `ן=נ,ם=מ`.
        alphabet: The signs that are tiles, if they are not just letters. A file then has one word on each line.
        keep_repeats: Whether a word that is listed twice is given twice.

    >>> read_words(["IRMÃO", "limão", "limao"], fold="accents").words
    ('irmao', 'limao')
    """
    return read_list(source, length, language, fold, checked_alphabet(alphabet), keep_repeats=keep_repeats)


def read_list(
    source: Source,
    length: int | None,
    language: str | None,
    fold: str | None,
    alphabet: str | None = None,
    *,
    keep_repeats: bool = False,
    limited: bool = False,
    weighted: bool = True,
    to_weigh: Container[str] = (),
) -> WordFile:
    """`read_words` for a purpose: a `limited` number of words, words that are not `weighted`, or weights for some."""
    if length is not None:
        whole_number("length", length, LENGTHS[0], LENGTHS[-1])
    check_language(language)
    folding = folding_of(fold)
    reading = Reading(Path("table.csv"), None if weighted else NO_COLUMN, to_weigh, language, alphabet)
    if isinstance(source, str | os.PathLike):
        name, entries = _file_entries(source, reading, (length or 5) if limited else None)
    else:
        name, entries = _entries(source, reading)

    spelt = ((entry, clean(entry.text, language, folding)) for entry in entries)
    if alphabet:
        spelt = (_in_alphabet(name, entry, word, alphabet) for entry, word in spelt)
    head = list(islice(spelt, MAX_WORDS))
    kind = _kind_of_list(name, head, length, reading)
    wants_weights = (reading.column or "").lower() != NO_COLUMN

    words: list[str] = []
    seen: dict[str, str] = {}
    weights: dict[str, float] = {}
    skipped: defaultdict[str, list[str]] = defaultdict(list)
    counts: Counter[str] = Counter()
    for entry, word in chain(head, spelt):
        reason = entry.fault or _fault(entry.text, word, kind, alphabet)
        is_phrase = reason == _NOT_LETTERS and entry.place.startswith("line") and len(pieces(word)) > 1
        if reason in (LEFT_OVER, "not text") or (is_phrase and not kind.has_phrases):
            _refuse_any_word(name, entry, word, kind.length)
        if wants_weights and not reason and entry.weight is not None:
            weights[word] = weights.get(word, 0.0) + _weight(name, entry)
        if not reason and word in seen and not keep_repeats:
            reason = "repeats, once folded" if fold else "repeats"
        if not reason:
            words.append(seen.setdefault(word, word))  # a word that is repeated takes no more memory
            continue
        counts[reason] += 1
        if counts[reason] <= MAX_WORDS:
            skipped[reason].append(f"{entry.text[:30]!r} at {entry.place}")
    if not words:
        found = ", ".join(map(str, kind.lengths[:12]))
        raise WordleError(f"{name} has no word of {kind.length} letters. Its words have {found}.")
    if wants_weights and reading.column and not weights:
        raise WordleError(f"{name} has no columns of weights to choose {reading.column!r} from.")
    weights = weights if any(weights.values()) else {}
    return WordFile(name, tuple(words), weights, dict(skipped), tuple(reading.notes), counts)


class _Kind(NamedTuple):
    """What the first entries of a list say of all of it."""

    length: int  # of the words to keep
    lengths: list[int]  # of all its words
    capitalises_names: bool
    has_phrases: bool  # as a vocabulary may


def _kind_of_list(name: str, head: list[tuple[Entry, str]], length: int | None, reading: Reading) -> _Kind:
    texts = [entry.text for entry, _ in head if not entry.fault]
    lengths = Counter(len(word) for entry, word in head if not entry.fault and is_word(word, reading.alphabet))
    if 2 * lengths.total() <= sum(text[:1].isdigit() for text in texts):
        raise WordleError(f"{name} has no words, or hardly any. {_EXAMPLE} {_DIGITS}")
    has_many_lengths = len(lengths) > 3
    has_possessives = any(text.endswith(_POSSESSIVE) for text in texts)
    is_vocabulary = has_possessives or (has_many_lengths and lengths.total() > 1000)
    # A spelling dictionary capitalises its names, but a table of counts is none. German capitalises every noun.
    is_dictionary = is_vocabulary and not reading.is_table and all(entry.weight is None for entry, _ in head)
    return _Kind(
        length=length or _usual_length(name, lengths),
        lengths=sorted(lengths),
        capitalises_names=is_dictionary and most(map(str.islower, texts)) and base_language(reading.language) != "de",
        has_phrases=is_vocabulary or (has_many_lengths and most(map(is_word, texts))),
    )


def _file_entries(source: PathLike, reading: Reading, limited_length: int | None) -> tuple[str, Iterable[Entry]]:
    """A file's name and its entries. It is refused if it has far too many words of the `limited_length`."""
    name, column = split_column(source)
    reading.path = Path(name)
    reading.column = column or reading.column
    pages = (page for page, codes in _CODE_PAGES.items() if base_language(reading.language) in codes.split())
    text = read_text(name, MAX_MEGABYTES, next(pages, "cp1252"))
    if limited_length:
        _check_size(text, limited_length, name)
    return name, _lines(text, reading.alphabet) if reading.alphabet else _laid_out(text, reading)


def _laid_out(text: str, reading: Reading) -> Iterable[Entry]:
    from .layouts import entries_in  # a Python list does without all the forms of a file

    return entries_in(text, reading)


def _lines(text: str, alphabet: str) -> Iterator[Entry]:
    """Where any sign may be a tile, no form can be told from the words, so each line is one."""
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        is_remark = line.startswith("#") and "#" not in alphabet
        if line and not is_remark:
            yield Entry(line if line[0] in alphabet else unquoted(line), f"line {number}")


def _in_alphabet(name: str, entry: Entry, word: str, alphabet: str) -> tuple[Entry, str]:
    if not is_word(word, alphabet):
        raise WordleError(
            f"{name}, {entry.place}: {entry.text[:30]!r} has {word.strip(alphabet)[:1]!r}, which is not in the "
            f"alphabet {alphabet!r}. With an alphabet, a file has just one word on each line."
        )
    return entry._replace(fault=None), word  # a number in a Python list is a word too


def _refuse_any_word(name: str, entry: Entry, text: str, length: int) -> None:
    """Text that is no part of the file's form must hold no word of the list's length."""
    for word in re.findall(r"\w+", text):
        if len(word) == length and is_word(word) and word not in _NO_LOSS:
            raise WordleError(
                f"{name}, {entry.place}: cannot tell whether {word!r} in {entry.text[:60]!r} belongs to the list. "
                + _EXAMPLE
            )


def _check_size(text: str, length: int, name: str) -> None:
    """Refuse far too many different words, wherever they stand, before the slower work of reading their form."""
    words = set()
    for found in re.finditer(rf"(?<![\w\\])(?:[^\W\d]|\\u\w{{4}}){{{length}}}(?![\w\\])", text):
        words.add(found[0].lower())
        if len(words) > 1.5 * MAX_WORDS:
            raise WordleError(f"{name} has too many words of {length} letters: over the limit of {MAX_WORDS:,}.")


def split_column(source: PathLike) -> tuple[str, str | None]:
    """`counts.csv:freq` is a file and its column of weights, unless a file has that very name."""
    text = os.fspath(source)
    path, _, column = text.rpartition(":")
    whole, part = (os.path.exists(expanded(name)) for name in (text, path))  # noqa: PTH110 (never raises)
    return (path, column) if path and column and part and not whole else (text, None)


def _entries(source: Any, reading: Reading) -> tuple[str, Iterable[Entry]]:
    if hasattr(source, "columns"):  # a DataFrame
        reading.language = "en"  # for the numbers, as pandas writes them
        return "The table", _laid_out(source.to_csv(index=source.index.name is not None), reading)
    if isinstance(source, WordFile):
        source = {word: source.weights.get(word) for word in source.words} if source.weights else source.words
    if not isinstance(source, Iterable):
        raise WordleError(f"Words must be a file's path, a list or a dict, not {source!r}.")
    if isinstance(source, set | frozenset):
        source = sorted(source, key=str)
    is_series = hasattr(source, "items") and getattr(getattr(source, "dtype", None), "kind", "O") in "iuf"
    pairs = source.items() if isinstance(source, Mapping) or is_series else ((word, None) for word in source)
    if not (entries := list(listed(pairs))):
        raise WordleError("The list of words is empty.")
    return "The list", entries


def _usual_length(name: str, lengths: Counter[int]) -> int:
    length, count = lengths.most_common(1)[0]
    if 2 * count <= lengths.total():
        if 5 not in lengths:
            raise WordleError(f"{name} has words of several lengths. Choose one with --length.")
        return 5
    if length not in LENGTHS:
        raise WordleError(f"{name} has words of {length} letters. Lengths from 2 to 10 are supported.")
    return length


def _fault(text: str, word: str, kind: _Kind, alphabet: str | None) -> str | None:
    if word.endswith(_POSSESSIVE):
        return "possessives"
    if not is_word(word, alphabet):
        return _NOT_LETTERS
    if len(word) != kind.length:
        return "of another length"
    return "proper nouns" if kind.capitalises_names and text != text.lower() else None


def _weight(name: str, entry: Entry) -> float:
    try:
        weight = float(entry.weight)
    except (TypeError, ValueError, OverflowError):
        weight = math.nan
    if not 0 <= weight < 1e300:
        raise WordleError(
            f"{name}, {entry.place}: the weight of {entry.text!r} must be a number, zero or more, not {entry.weight!r}."
        )
    return weight
