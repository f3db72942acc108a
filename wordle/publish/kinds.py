"""The parameters that mean the same in every notebook."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..errors import WordleError, one_of, true_or_false, whole_number
from ..files.authors import FOLDER_VARIABLE, AuthorsInputs, authors_inputs
from ..files.notation import parse_value
from ..lab.catalogue import Strategy
from ..lab.simulate import MAX_GAMES
from ..wordlists import WordLists, length_for, word_lists
from .naming import as_text
from .parameters import located

if TYPE_CHECKING:
    from .report import Report

_LONG_LIST = 25_000  # answers


@dataclass
class Kinds:
    """How one notebook's common parameters are read. Each may depend on those that are `ready`."""

    report: "Report"
    usual: Mapping[str, Any]
    most_answers: int | None
    ready: dict[str, Any] = field(default_factory=dict)
    words: WordLists = field(default_factory=word_lists)

    def by_name(self) -> dict[str, Any]:
        """Each kind, in the order in which they must be read."""
        return {
            "length": range(1, 101),
            "language": lambda code: word_lists(["word"], language=code).language,
            "feedback": lambda rule: word_lists(["word"], feedback=located(rule)).rule or "official",
            "words": self._lists,
            "hard": bool,
            "seed": range(2**63),
            "target_seed": range(2**63),
            "boards": [lambda count: whole_number("it", parse_value(count), 1, len(self.words.answers))],
            "letters": self._letters,
            "opener": lambda word: self.words.check(word),
            "openers": [lambda word: self.words.check(word)],
            "targets": self._targets,
            "authors": lambda wanted: authors(wanted, fits=not self.unusual().keys() & {"words", "length", "targets"}),
            "repeats": self._repeats,
            "replays": self._repeats,
            "results": [self.report.stored],
            "strategy": lambda source: self._player(source, self.ready.get("opener"), self.ready.get("hard", False)),
            "strategies": [self._player],
            "word": self._word,
        }

    def unusual(self) -> dict[str, Any]:
        """The parameters that do not have their usual values."""
        given = {name: self.ready[name] for name in self.usual if name in self.ready}
        return {name: value for name, value in given.items() if as_text(value) != as_text(self.usual[name])}

    def _lists(self, source: Any) -> WordLists:
        options = {name: self.ready.get(name) for name in ("length", "language", "feedback")}
        self.words = word_lists(located(source), **options)
        size = len(self.words.answers)
        if self.most_answers and size > self.most_answers:
            raise WordleError(
                f"searching {size:,} answers from every opener would take days. "
                "Give a shorter list, or try one opener with `wordle solve --opener WORD`."
            )
        if size > _LONG_LIST:
            self.report.warn(f"Work on {size:,} answers may take minutes. To shorten it, stop and give fewer `words`.")
        return self.words

    def _letters(self, text: Any) -> list[str]:
        typed = filter(str.isalnum, self.words.clean(text))
        return [one_of("letter", letter, sorted(set("".join(self.words.answers)))) for letter in typed]

    def _word(self, text: Any) -> str:
        """A strategy with no fixed opener can play a word of any length from Hunt's dictionary."""
        if self.words is word_lists("hunt") and "strategy" in self.ready and not self.ready["strategy"].opener:
            return word_lists("hunt", length=length_for("hunt", text)).check(text)
        return self.words.check(text)

    def _targets(self, source: Any) -> Any:
        self.report.targets(located(source), self.words)
        return located(source)

    def _played(self) -> Sequence[str]:
        if "targets" in self.ready:
            return self.report.targets(self.ready["targets"], self.words)
        return self.words.answers[: self.usual.get("targets")]

    def _repeats(self, count: Any) -> int:
        return whole_number("it", parse_value(count), 1, MAX_GAMES // len(self._played()))

    def _player(self, source: Any, opener: Any = None, hard: bool = False) -> Strategy:
        repeats = self.ready.get("replays") or self.ready.get("repeats", 1)
        return self.report.player(located(source), self.words, self._played(), repeats, opener, hard)


def authors(wanted: Any, fits: bool) -> AuthorsInputs | None:
    """The kind of an `authors` parameter."""
    wanted = parse_value(wanted)
    if wanted and not fits:
        raise WordleError("the authors' files belong to their own experiments, not to other words or targets.")
    if wanted is None or isinstance(wanted, AuthorsInputs):  # the check has been run before
        return wanted
    if isinstance(wanted, str | os.PathLike):
        return authors_inputs(located(wanted))
    return authors_inputs(os.environ.get(FOLDER_VARIABLE)) if true_or_false("it", wanted) else None
