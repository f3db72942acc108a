"""Which game is played: its answers, its allowed guesses, and the rule that colours a guess."""

import gzip
import hashlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np

from . import feedback as rules
from .errors import WordleError, describe, name_of, one_of, whole_number
from .feedback import SIGMA, Feedback, Folding, capitals, clean

NAMES = ("hunt", "original", "nyt", "all", "wordlebot")
LENGTHS = range(2, 11)
MAX_WORDS = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class WordLists:
    """The words and the rule of one game. `word_lists` makes it.

    `answers` keep their order, and `guesses` are sorted and include the answers. `weights` says how common each
    word is, if the lists came with weights.
    """

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    language: str | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    rule: Feedback | None = None  # None stands for the official rule, as the faster engines know it
    fold: str | None = None  # which characters count as one tile, as it was asked for
    folding: Folding = field(default_factory=lambda: SIGMA)  # the same, as a table
    excluded: frozenset[str] = frozenset()  # the words that `exclude` took out of the answers

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self.answers):,} answers, {len(self.guesses):,} allowed guesses>"

    @property
    def length(self) -> int:
        """The number of letters in each word."""
        return len(self.guesses[0])

    @cached_property
    def alphabet(self) -> str:
        """The letters that the words use, in order."""
        return "".join(sorted(set("".join(self.guesses))))

    def feedback(self, guess: str, answer: str) -> str:
        """The pattern that `guess` earns against `answer` in this game.

        >>> word_lists("original", feedback="counts").feedback("label", "skill")
        'GYBBB'
        """
        if self.rule is None:
            return rules.official(guess, answer)
        try:
            given = self.rule(guess, answer)
        except Exception as error:
            raise WordleError(f"The feedback rule failed on {guess!r} and {answer!r}: {describe(error)}.") from error
        pattern = "".join(map(str, given)) if isinstance(given, list | tuple) else given
        is_pattern = isinstance(pattern, str) and len(pattern) == len(guess) and not pattern.strip("GYB")
        if not is_pattern or rules.won(pattern) != (guess == answer):
            raise WordleError(
                f"The feedback rule gave {given!r} for {guess!r} and {answer!r}. It must give G, Y or B for each tile, "
                "and all G exactly when the guess is the answer."
            )
        return pattern

    def require_official(self, what: str, hard: bool = False) -> None:
        """Refuse another rule, on behalf of something that was written for the official one."""
        if self.rule is not None:
            raise WordleError(f"{what} needs the official feedback rule, so it cannot be used with {self.name}.")
        if hard and (name := rules.edited("hard_mode_fault", "demands")):
            raise WordleError(f"{what} cannot follow your edit to feedback.{name}. Undo it, or play in normal mode.")

    def sample(self, count: int, seed: int = 0) -> list[str]:
        """Draw `count` different answers. A `seed` gives the same ones on every machine.

        >>> len(word_lists("original").sample(3, seed=1))
        3
        """
        count = whole_number("The number of words to draw", count, 1, len(self.answers))
        return sorted(self.answers, key=lambda word: hashlib.sha256(f"{seed} {word}".encode()).digest())[:count]

    def clean(self, text: object) -> str:
        """`text` spelt as these lists spell their words, whether or not it is one of them.

        >>> word_lists(["irmão"], fold="accents").clean("LIMÃO")
        'limao'
        """
        return clean(text, self.language, self.folding)

    def check(self, text: object) -> str:
        """Turn `text` into an allowed guess, or raise an error that says why it is not one.

        >>> word_lists("original").check(" CRANE ")
        'crane'
        """
        word = self.clean(text)
        if len(word) != self.length:
            raise WordleError(f"{word!r} has {len(word)} letters, but these words have {self.length}.")
        if word not in self.coded.index:
            raise WordleError(f"{word!r} is not an allowed word in the list {self.name!r}.")
        return word

    def capitals(self, text: str) -> str:
        """`text` in upper case, by the rules of the list's language and with one character for each tile.

        >>> word_lists(["größe"], language="de").capitals("größe")
        'GRÖẞE'
        """
        return capitals(text, self.language)

    @cached_property
    def provenance(self) -> dict[str, Any]:
        """What a saved result records about these lists: their name, sizes and checksums."""
        weights = (f"{word} {weight!r}" for word, weight in self.weights.items())
        record = {
            "name": self.name,
            "answers": len(self.answers),
            "guesses": len(self.guesses),
            "answers_sha256": checksum(self.answers),
            "guesses_sha256": checksum(self.guesses),
            "weights_sha256": checksum(weights) if self.weights else None,
            "language": self.language,
        }
        if self.fold:
            record["fold"] = self.fold
        if self.rule is not None:  # two rules of one name are told apart by the patterns that they give
            some = self.sample(min(len(self.answers), 60))
            patterns = (guess + answer + self.feedback(guess, answer) for guess in some for answer in some)
            record |= {"feedback": _rule_name(self.rule), "feedback_sha256": checksum(patterns)}
        return record

    @cached_property
    def coded(self) -> "Coded":
        """The lists as arrays, for the engine. It is not part of the public API."""
        return Coded(self)


class Coded:
    """Word lists as arrays. A word's *id* is its place among the allowed guesses."""

    def __init__(self, words: WordLists) -> None:
        self._words = words
        self.index = {word: number for number, word in enumerate(words.guesses)}
        self.text = np.array(words.guesses, object)
        self.all_ids = np.arange(len(words.guesses))
        self.answer_ids = np.sort(self.ids(words.answers))

    def ids(self, words: Iterable[str]) -> np.ndarray:
        return np.array([self.index[word] for word in words], np.int64)

    @cached_property
    def letters(self) -> np.ndarray:
        """By word and place: the letter's place in the alphabet. Its type is also wide enough for a pattern."""
        alphabet, length = self._words.alphabet, self._words.length
        points = np.frombuffer("".join(self._words.guesses).encode("utf-32-le"), "<u4")
        lookup = np.zeros(points.max() + 1, np.uint8 if length <= 5 and len(alphabet) < 256 else np.uint16)
        lookup[[ord(letter) for letter in alphabet]] = np.arange(len(alphabet))
        return lookup[points].reshape(-1, length)

    @cached_property
    def copies(self) -> np.ndarray:
        """By word and place: which copy of its letter this is, from 1."""
        letters = self.letters
        counts = [(letters[:, : p + 1] == letters[:, p, None]).sum(axis=1) for p in range(letters.shape[1])]
        return np.stack(counts, axis=1).astype(letters.dtype)


Source = str | os.PathLike[str] | Iterable[str] | Mapping[str, float]  # a file, a list of words, or words with weights
Words = WordLists | Source


def word_lists(
    answers: Words = "original",
    guesses: Source | None = None,
    *,
    weights: Source | None = None,
    exclude: Words | None = None,
    length: int | None = None,
    language: str | None = None,
    fold: str | None = None,
    feedback: str | Feedback | None = None,
) -> WordLists:
    """Choose the words and the rule of a game.

    Args:
        answers: A bundled list (`original`, `nyt`, `wordlebot`, `all` or `hunt`), a file, or a Python list.
        guesses: The other words that may be guessed. The answers always may.
        weights: How common each word is. If it is left out, any weights in the other files are used.
        exclude: Words that stop being answers, and stay guesses.
        length: The letters in a word. Of the bundled lists, only `hunt` has other lengths than five.
        language: A code such as `de` or `tr`, for capitals and word frequencies.
        fold: Which characters count as one tile: `accents`, or pairs such as `ן=נ,ם=מ`.
        feedback: The rule: `official`, `naive`, `counts`, a function of (guess, answer), or `file.py:name`.

    >>> word_lists("nyt")
    <nyt: 2,309 answers, 14,855 allowed guesses>
    >>> word_lists(["cat", "cot"], guesses=["dog"], feedback="counts")
    <custom (counts feedback): 2 answers, 3 allowed guesses>
    """
    if isinstance(answers, str) and answers in NAMES:
        answers = bundled_lists(answers, 5 if length is None else whole_number("length", length, 1, 100))
    if isinstance(answers, WordLists) and length not in (None, answers.length):
        raise WordleError(f"The words in {answers.name!r} have {answers.length} letters, not {length}.")
    if feedback is None:
        feedback = getattr(answers, "rule", None) or "official"
    changes = (guesses, weights, exclude, language, fold)
    if not isinstance(answers, WordLists) or any(given is not None for given in changes):
        from .files.words.lists import own_lists

        answers = own_lists(answers, guesses, weights, exclude, length, language, fold)
    rule = _find_rule(feedback)
    return answers if rule is answers.rule else _with_rule(answers, rule)


def _find_rule(feedback: str | Feedback) -> Feedback | None:
    if callable(feedback):
        rule = feedback
    elif ".py" in str(feedback):
        from .files.user_code import load_function

        rule = load_function(feedback)
    else:
        rule = getattr(rules, one_of("feedback rule", feedback, rules.RULES))
    return None if rule is rules.official and not rules.edited("official") else rule


def _rule_name(rule: Feedback) -> str:
    return "edited" if rule is rules.official else name_of(rule)


def _with_rule(words: WordLists, rule: Feedback | None) -> WordLists:
    """The rule goes into the name, so that every table and chart that names the list names the rule too."""
    name = plain_name(words) if rule is None else f"{plain_name(words)} ({_rule_name(rule)} feedback)"
    return replace(words, name=name, rule=rule)


def is_ready_made(source: object) -> TypeGuard[WordLists | str]:
    """Whether it is lists or a bundled list's name, and so needs no reading."""
    return isinstance(source, WordLists) or (isinstance(source, str) and source in NAMES)


def plain_name(words: WordLists) -> str:
    """The name of the lists, without that of their rule."""
    return words.name if words.rule is None else words.name.replace(f" ({_rule_name(words.rule)} feedback)", "")


def length_for(words: Words, answer: object) -> int | None:
    """The length to ask for, given an answer. Only Hunt's dictionary has words of every length."""
    if isinstance(words, str) and words == "hunt" and clean(answer):
        return len(clean(answer))
    return None


# The bundled lists


def bundled(folder: str) -> Path:
    """Where `data` or `notebooks` is: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


@cache
def dictionary() -> tuple[str, ...]:
    """Hunt's dictionary: English words of every length."""
    return tuple(gzip.decompress((bundled("data") / "english.txt.gz").read_bytes()).decode().split())


@cache
def bundled_lists(name: str, length: int) -> WordLists:
    def read(file: str) -> tuple[str, ...]:
        return tuple((bundled("data") / f"{file}.txt").read_text(encoding="utf-8").split())

    if name == "hunt":
        words = tuple(word for word in dictionary() if len(word) == length)
        if not words:
            raise WordleError(f"Hunt's dictionary has no word of {length} letters.")
        return WordLists(name, words, words)
    if length != 5:
        raise WordleError(f"The words in {name!r} have 5 letters, not {length}. Only 'hunt' has other lengths.")
    guesses = read("original-guesses" if name == "original" else "nyt-guesses")
    return WordLists(name, guesses if name == "all" else read(f"{name}-answers"), guesses)


def checksum(words: Iterable[str]) -> str:
    """SHA-256 of the sorted words, each ended by a line feed."""
    return hashlib.sha256("".join(f"{word}\n" for word in sorted(words)).encode()).hexdigest()


def identity(provenance: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a list's provenance that says whether two lists make the same game."""
    same = {name: provenance.get(name) for name in ("answers_sha256", "guesses_sha256")}
    return same | {name: provenance[name] for name in ("feedback_sha256",) if name in provenance}
