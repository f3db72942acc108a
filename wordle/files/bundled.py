"""The word lists and other files that come with the package."""

import gzip
from functools import cache
from pathlib import Path

from ..errors import WordleError

NAMES = ("hunt", "original", "nyt", "all", "wordlebot")


def bundled(folder: str) -> Path:
    """Where `data` or `notebooks` is: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


@cache
def dictionary() -> tuple[str, ...]:
    """Hunt's dictionary: English words of every length."""
    return tuple(gzip.decompress((bundled("data") / "english.txt.gz").read_bytes()).decode().split())


@cache
def bundled_words(name: str, length: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The answers and the allowed guesses of a bundled list."""
    if name == "hunt":
        words = tuple(word for word in dictionary() if len(word) == length)
        if not words:
            raise WordleError(f"Hunt's dictionary has no word of {length} letters.")
        return words, words
    if length != 5:
        raise WordleError(f"The words in {name!r} have 5 letters, not {length}. Only 'hunt' has other lengths.")
    guesses = _read("original-guesses" if name == "original" else "nyt-guesses")
    answers = guesses if name == "all" else _read(f"{name}-answers")
    return answers, guesses


def _read(name: str) -> tuple[str, ...]:
    return tuple((bundled("data") / f"{name}.txt").read_text(encoding="utf-8").split())
