"""Answers and allowed guesses as plain data. The readers in words/ are loaded only for a user's own words."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeGuard

from ..errors import WordleError
from .bundled import NAMES, bundled_words
from .spelling import capitals, clean, folding_of

Source = str | os.PathLike[str] | Iterable[str] | Mapping[str, float]  # a file, a list of words, or words with weights

LENGTHS = range(2, 11)
MAX_WORDS = 100_000
MAX_LETTERS = 6_000


@dataclass(frozen=True, eq=False, repr=False)
class Lists:
    """Answers and allowed guesses, with how they are spelt. `WordLists` adds the rule that makes them a game."""

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    language: str | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    fold: str | None = None  # which characters count as one tile
    excluded: frozenset[str] = frozenset()  # the words that were taken out of the answers
    signs: str | None = None  # the `alphabet` that was named, for words that are not only letters

    @property
    def length(self) -> int:
        """The number of letters in each word."""
        return len(self.guesses[0])

    @cached_property
    def alphabet(self) -> str:
        """The letters that the words use, in order."""
        return "".join(sorted(set("".join(self.guesses))))

    def clean(self, text: object) -> str:
        """`text` spelt as these lists spell their words, whether or not it is one of them.

        >>> wordle.word_lists(["irmão"], fold="accents").clean("LIMÃO")
        'limao'
        """
        return clean(text, self.language, folding_of(self.fold))

    def capitals(self, text: str) -> str:
        """`text` in upper case, by the rules of the list's language and with one character for each tile.

        >>> wordle.word_lists(["größe"], language="de").capitals("größe")
        'GRÖẞE'
        """
        return capitals(text, self.language)


def checksum(words: Iterable[str]) -> str:
    """SHA-256 of the sorted words, each ended by a line feed."""
    return hashlib.sha256("".join(f"{word}\n" for word in sorted(words)).encode()).hexdigest()


def is_ready_made(source: object) -> TypeGuard[Lists | str]:
    """Whether it is lists or a bundled list's name, and so needs no reading."""
    return isinstance(source, Lists) or (isinstance(source, str) and source in NAMES)


def ready_made(source: Lists | str, length: int) -> Lists:
    """The lists that `is_ready_made` accepts, which must have words of this length."""
    lists = source if isinstance(source, Lists) else Lists(source, *bundled_words(source, length))
    if lists.length != length:
        raise WordleError(f"The words in {lists.name!r} have {lists.length} letters, not {length}.")
    return lists
