"""Which game is played: its answers, its allowed guesses, and the rule that colours a guess."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from . import feedback as rules
from .errors import WordleError, name_of, one_of, whole_number
from .feedback import Feedback, History, Turn
from .files import notation
from .files.bundled import NAMES, bundled_words
from .files.lists import Lists, Source, checksum
from .files.spelling import clean
from .patterns.choosing import splitter_for
from .patterns.coded import Coded
from .patterns.formulas import follows_formula
from .patterns.hard_mode import follows_hard_mode
from .patterns.splitter import Splitter
from .patterns.trials import check_rule, trial_codes
from .patterns.wordset import WordSet


@dataclass(frozen=True, eq=False, repr=False)
class WordLists(Lists):
    """The words and the rule of one game. `word_lists` makes it.

    `answers` keep their order, and `guesses` are sorted and include the answers. `weights` says how common each
    word is, if the lists came with weights.
    """

    rule: Feedback | None = None  # None stands for the official rule

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self.answers):,} answers, {len(self.guesses):,} allowed guesses>"

    def feedback(self, guess: str, answer: str) -> str:
        """The pattern that `guess` earns against `answer` in this game.

        >>> word_lists("original", feedback="counts").feedback("label", "skill")
        'GYBBB'
        """
        if self.rule is None:
            return rules.official(guess, answer)
        return rules.checked_pattern(self.rule, guess, answer)

    def check(self, text: object) -> str:
        """Turn `text` into an allowed guess, or raise an error that says why it is not one.

        >>> word_lists("original").check(" CRANE ")
        'crane'
        """
        word = self.clean(text)
        if len(word) != self.length:
            raise WordleError(f"{word!r} has {len(word)} letters, but these words have {self.length}.")
        if word not in self.guess_set:
            raise WordleError(f"{word!r} is not an allowed word in the list {self.name!r}.")
        return word

    def sample(self, count: int, seed: int = 0) -> list[str]:
        """Draw `count` different answers. A `seed` gives the same ones on every machine.

        >>> len(word_lists("original").sample(3, seed=1))
        3
        """
        count = whole_number("The number of words to draw", count, 1, len(self.answers))
        return sorted(self.answers, key=lambda word: hashlib.sha256(f"{seed} {word}".encode()).digest())[:count]

    def require_official(self, what: str, hard: bool = False) -> None:
        """Refuse another rule, on behalf of something that was written for the official one."""
        if self.rule is not None:
            raise WordleError(f"{what} needs the official feedback rule, so it cannot be used with {self.name}.")
        if hard and not follows_hard_mode(self.guess_set):
            raise WordleError(
                f"{what} cannot follow your edit to feedback.hard_mode_fault or to what it calls. "
                "Undo it, or play in normal mode."
            )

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
        if self.signs:
            record["alphabet"] = self.signs
        if self.length != 5:
            record["length"] = self.length
        if self.rule is not None:
            record |= self._rule_record(self.rule)
        return record

    def _rule_record(self, rule: Feedback) -> dict[str, str]:
        """Two rules of one name are told apart by their patterns. Older files have only the checksum of a sample."""
        codes = trial_codes(rule, tuple(sorted(self.answers)))
        some = self.sample(min(len(self.answers), 60))
        return {
            "feedback": _rule_name(rule),
            "feedback_sha256": hashlib.sha256(codes.astype("<u8").tobytes()).hexdigest(),
            "feedback_sample_sha256": checksum(g + a + self.feedback(g, a) for g in some for a in some),
        }

    # The same words, as the engine holds them. These four are not part of the public API.

    @cached_property
    def answer_set(self) -> WordSet:
        """The answers, ready to be narrowed and split."""
        return WordSet(self.splitter, self.coded.answer_ids)

    @cached_property
    def guess_set(self) -> WordSet:
        """The allowed guesses, likewise."""
        return WordSet(self.splitter, self.coded.all_ids)

    @cached_property
    def coded(self) -> Coded:
        """The words as numbers."""
        return Coded(self)

    @cached_property
    def splitter(self) -> Splitter:
        """What works out patterns for many words at once."""
        return splitter_for(self.coded, self.rule, "official")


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
    alphabet: str | None = None,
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
        alphabet: The signs that are tiles, such as `0123456789`. A file then has one word on each line.
        feedback: The rule: `official`, `naive`, `counts`, a function of (guess, answer), or `file.py:name`.

    >>> word_lists("nyt")
    <nyt: 2,309 answers, 14,855 allowed guesses>
    >>> word_lists(["cat", "cot"], guesses=["dog"], feedback="counts")
    <custom (counts feedback): 2 answers, 3 allowed guesses>
    """
    if isinstance(answers, str) and answers in NAMES:
        answers = _bundled_lists(answers, 5 if length is None else whole_number("length", length, 1, 100))
    if isinstance(answers, WordLists) and length not in (None, answers.length):
        raise WordleError(f"The words in {answers.name!r} have {answers.length} letters, not {length}.")
    if isinstance(answers, Lists) and all(one is None for one in (guesses, weights, exclude, language, fold, alphabet)):
        lists: Lists = answers
    else:
        from .files.words.gathering import gather_lists  # the bundled lists do without the readers

        lists = gather_lists(answers, guesses, weights, exclude, length, language, fold, alphabet)
    if feedback is None and isinstance(answers, WordLists) and answers.rule is not None:
        return _with_rule(lists, answers.rule)
    rule = _find_rule("official" if feedback is None else feedback)
    if rule is rules.official and follows_formula(lists.guesses):
        return _with_rule(lists, None)
    check_rule(rule, lists.guesses, tuple(sorted(lists.answers)))
    return _with_rule(lists, rule)


@cache
def _bundled_lists(name: str, length: int) -> WordLists:
    return WordLists(name, *bundled_words(name, length))


def _find_rule(feedback: str | Feedback) -> Feedback:
    if callable(feedback):
        return feedback
    if ".py" in str(feedback):
        from .files.user_code import load_function

        return load_function(feedback)
    return getattr(rules, one_of("feedback rule", feedback, rules.RULES))


def _rule_name(rule: Feedback) -> str:
    return "edited" if rule is rules.official else name_of(rule)


def _with_rule(lists: Lists, rule: Feedback | None) -> WordLists:
    """The rule goes into the name, so that every table and chart that names the list names the rule too."""
    if isinstance(lists, WordLists) and lists.rule is rule:
        return lists
    name = plain_name(lists) if isinstance(lists, WordLists) else lists.name
    if rule is not None:
        name += f" ({_rule_name(rule)} feedback)"
    return WordLists(
        name, lists.answers, lists.guesses, lists.language, lists.weights, lists.fold, lists.excluded, lists.signs, rule
    )


def plain_name(words: WordLists) -> str:
    """The name of the lists, without that of their rule."""
    return words.name if words.rule is None else words.name.replace(f" ({_rule_name(words.rule)} feedback)", "")


def length_for(words: Words, answer: object) -> int | None:
    """The length to ask for, given an answer. Only Hunt's dictionary has words of every length."""
    if isinstance(words, str) and words == "hunt" and clean(answer):
        return len(clean(answer))
    return None


def same_rule(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """Whether two lists, by their provenance, have the same rule. Its checksums are comparable for the same answers."""
    if one.get("answers_sha256") != other.get("answers_sha256"):
        return one.get("feedback") == other.get("feedback")
    field = "feedback_sha256" if "feedback_sha256" in one and "feedback_sha256" in other else "feedback_sample_sha256"
    return one.get(field) == other.get(field)


def same_game(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """Whether two lists, by their provenance, have the same answers, guesses and rule."""
    same_words = all(one.get(field) == other.get(field) for field in ("answers_sha256", "guesses_sha256"))
    return same_words and same_rule(one, other)


def parse_history(history: notation.TypedTurns, words: WordLists) -> History:
    """Turns as people type them, checked against the lists."""
    turns = notation.split_turns(history)
    return tuple(Turn(words.check(guess), notation.parse_colours(row, words.length)) for guess, row in turns)


def checked_opening(opener: notation.Opener, words: WordLists) -> tuple[str, ...]:
    """One or more fixed first guesses as people type them, checked against the lists."""
    typed = notation.opening_words(opener)
    if "+" in (words.signs or ""):  # then only their length tells where words end
        typed = notation.split_opening("+".join(typed), words.length)
    opening = tuple(map(words.check, typed))
    if len(set(opening)) < len(opening):
        raise WordleError(f"The opening {', '.join(opening)} repeats a word.")
    return opening
