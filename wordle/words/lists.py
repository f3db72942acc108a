"""The answers and allowed guesses of one game."""

import gzip
import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ..errors import WordleError, first_few, unknown, whole_number
from ..system.files import bundled
from ..system.progress import note
from .coded import Coded
from .reader import Source, read_list, split_column
from .size import MAX_WORDS
from .spelling import capitals, clean

NAMES = ("hunt", "original", "nyt", "all")
MAX_LETTERS = 6_000


def checksum(words: Iterable[str]) -> str:
    """SHA-256 of the sorted words, each ended by a line feed."""
    return hashlib.sha256("".join(f"{word}\n" for word in sorted(words)).encode()).hexdigest()


def identity(provenance: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a list's provenance that says whether two lists hold the same words."""
    return {name: provenance.get(name) for name in ("answers_sha256", "guesses_sha256")}


@dataclass(frozen=True, eq=False, repr=False)
class WordLists:
    """Made by `word_lists`. Answers keep their order; guesses are sorted and include the answers."""

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    language: str | None = None
    weights: Mapping[str, float] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self.answers):,} answers, {len(self.guesses):,} allowed guesses>"

    @property
    def length(self) -> int:
        return len(self.guesses[0])

    def sample(self, count: int, seed: int = 0) -> list[str]:
        """`count` answers drawn without replacement, the same on every machine and NumPy version."""
        count = whole_number("The number of words to draw", count, 1, len(self.answers))
        return sorted(self.answers, key=lambda word: hashlib.sha256(f"{seed} {word}".encode()).digest())[:count]

    def check(self, text: object) -> str:
        """The text as an allowed guess, or an error that says why it is not one."""
        word = clean(text, self.language)
        if len(word) != self.length:
            raise WordleError(f"{word!r} has {len(word)} letters, but these words have {self.length}.")
        if word not in self.coded.index:
            raise WordleError(f"{word!r} is not an allowed word in the list {self.name!r}.")
        return word

    def capitals(self, text: str) -> str:
        """Upper case in the language of the list, with one character for each tile."""
        return capitals(text, self.language)

    @cached_property
    def provenance(self) -> dict[str, Any]:
        weights = (f"{word} {weight!r}" for word, weight in self.weights.items())
        return {
            "name": self.name,
            "answers": len(self.answers),
            "guesses": len(self.guesses),
            "answers_sha256": checksum(self.answers),
            "guesses_sha256": checksum(self.guesses),
            "weights_sha256": checksum(weights) if self.weights else None,
            "language": self.language,
        }

    @cached_property
    def alphabet(self) -> str:
        return "".join(sorted(set("".join(self.guesses))))

    @cached_property
    def coded(self) -> Coded:
        """The lists as arrays, for the engine. It is not part of the public API."""
        return Coded(self.answers, self.guesses, self.alphabet)


Words = WordLists | Source


@cache
def dictionary() -> tuple[str, ...]:
    """Hunt's dictionary: English words of every length."""
    return tuple(gzip.decompress((bundled("data") / "english.txt.gz").read_bytes()).decode().split())


@cache
def _builtin(name: str, length: int) -> WordLists:
    def read(file: str) -> tuple[str, ...]:
        return tuple((bundled("data") / f"{file}.txt").read_text(encoding="utf-8").split())

    if name == "hunt":
        words = tuple(word for word in dictionary() if len(word) == length)
        if not words:
            raise WordleError(f"Hunt's dictionary has no word of {length} letters.")
        return WordLists(name, words, words)
    if length != 5:
        raise WordleError(f"The words in {name!r} have 5 letters, not {length}. Only 'hunt' has other lengths.")
    if name == "all":
        return WordLists(name, read("nyt-guesses"), read("nyt-guesses"))
    return WordLists(name, read(f"{name}-answers"), read(f"{name}-guesses"))


def length_for(words: Words, answer: object) -> int | None:
    """The length to ask for, given an answer. Only Hunt's dictionary has words of every length."""
    return len(clean(answer)) or None if isinstance(words, str) and words == "hunt" else None


def word_lists(
    answers: Words = "original",
    guesses: Source | None = None,
    *,
    weights: Source | None = None,
    exclude: Words | None = None,
    length: int | None = None,
    language: str | None = None,
) -> WordLists:
    """A bundled list by name (hunt, original, nyt or all), or your own from files or Python lists.

    Guesses default to the answers and always include them. `weights` says how common each word is;
    weights in the answers' or guesses' own file serve when it is left out. The words of `exclude` leave
    the answers and stay guesses.
    """
    found: dict[str, float] = {}
    if isinstance(answers, str) and answers in NAMES:
        answers = _builtin(answers, 5 if length is None else whole_number("length", length, 1, 100))
    elif isinstance(answers, str) and answers.isalpha() and not Path(answers).exists():
        raise unknown("word list", answers, NAMES)
    if isinstance(answers, WordLists):
        if length not in (None, answers.length):
            raise WordleError(f"The words in {answers.name!r} have {answers.length} letters, not {length}.")
        if guesses is None and weights is None and language is None:
            return answers if exclude is None else _without(answers, exclude)
        name, listed, allowed = answers.name, answers.answers, answers.guesses
        name += "" if guesses is None else " with other guesses"
        language, found = language or answers.language, dict(answers.weights)
    else:
        name = Path(split_column(answers)[0]).name if isinstance(answers, str | os.PathLike) else "custom"
        file = read_list(answers, length, language, limited=True, weighted=weights is None).announce()
        listed, allowed, found = file.words, file.words, dict(file.weights)
    length = len(listed[0])
    if isinstance(guesses, str) and guesses in NAMES:
        allowed = _builtin(guesses, length).guesses
    elif guesses is not None:
        file = read_list(guesses, length, language, limited=True, weighted=weights is None).announce()
        allowed, found = file.words, {**file.weights, **found}
    allowed = tuple(sorted({*listed, *allowed}))
    if weights is not None:
        found = _weights(weights, listed, allowed, language)
    lists = WordLists(name, listed, allowed, language, found)
    if len(allowed) > MAX_WORDS:
        raise WordleError(f"{name} has {len(allowed):,} words, over the limit of {MAX_WORDS:,}.")
    if len(lists.alphabet) > MAX_LETTERS:
        raise WordleError(f"{name} has {len(lists.alphabet):,} letters, over the limit of {MAX_LETTERS:,}.")
    return lists if exclude is None else _without(lists, exclude)


def _weights(source: Source, answers: Sequence[str], allowed: Sequence[str], language: str | None) -> dict[str, float]:
    file = read_list(source, len(answers[0]), language, to_weigh=set(answers))
    if not any(file.weights.get(word) for word in allowed):
        hint = " ".join([*file.notes[:1], "It needs rows like 'cigar,12'."])
        raise WordleError(f"{file.source} gives no weight above zero to any of the words. {hint}")
    replace(file, words=tuple(dict.fromkeys([*file.words, *answers]))).announce()
    return dict(file.weights)


def _without(lists: WordLists, source: Words) -> WordLists:
    """The lists with some words taken out of the answers. They stay allowed as guesses."""
    if isinstance(source, WordLists) or (isinstance(source, str) and source in NAMES):
        other = word_lists(source, length=lists.length)
        name, words = other.name, other.answers
    elif isinstance(source, Sized) and not isinstance(source, str) and len(source) == 0:
        return lists
    else:
        name = Path(source).name if isinstance(source, str | os.PathLike) else "the list"
        words = read_list(source, lists.length, lists.language, limited=True, weighted=False).announce().words
    unwanted, listed = set(words), set(lists.answers)
    if listed <= unwanted:
        raise WordleError(f"Excluding the words in {name} leaves none of the {len(listed):,} answers of {lists.name}.")
    if others := [word for word in words if word not in listed]:
        note(f"{len(others):,} of the words to exclude were not answers of {lists.name}: {first_few(others, 3)}")
    if not (count := len(listed & unwanted)):
        return lists
    kept = tuple(word for word in lists.answers if word not in unwanted)
    return replace(lists, name=f"{lists.name} without {count:,} excluded answer{'s' * (count > 1)}", answers=kept)
