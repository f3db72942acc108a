"""The explorer's choices, what follows from them, and the Python that gives the same."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import wordle

from ..errors import WordleError, note, watched, watching
from ..lab.comparison import Comparison
from ..lab.outcome import Outcome
from ..lab.record import Record
from ..wordlists import WordLists, word_lists

LAST_BAR = 10  # of the chart; longer games share it
_ALL_TARGETS_UP_TO = 5_000  # a longer list is sampled, to keep an update quick
_DRAWN_TARGETS = 500


@dataclass(frozen=True)
class Exploration:
    """What the explorer's controls say."""

    strategies: tuple[str, ...]
    words: str | WordLists = "original"  # a bundled list's name or a file, unless a program gave the lists
    opener: str = ""
    hard: bool = False
    seed: int = 0

    def comparison(self) -> Comparison:
        """The strategies that can play with these settings. A note says why any other cannot."""
        # A bundled list is the same object each time and a file is read afresh, so no result goes stale.
        lists = word_lists(self.words)
        results: dict[str, Outcome] = {}
        for name in self.strategies:
            played, notes = _played(replace(self, strategies=(name,)), lists)
            results |= played
            for said in notes:
                note(said)
        if not results:
            raise WordleError("Choose at least one strategy that can play with these settings.")
        return Comparison(results)

    def games(self, answer: str) -> dict[str, Record]:
        """How each strategy finds this answer. A note says why any cannot."""
        lists = word_lists(self.words)
        if lists.check(answer) not in lists.answers:
            note(f"{answer} is allowed, but is not a listed answer of {lists.name}.")
        games = {}
        for name in self.strategies:
            try:
                games[name] = wordle.trace(name, answer, **self._options())
            except WordleError as error:
                note(f"{name} has no game. {error}")
        return games

    def code(self, answer: str = "", finders: Collection[str] = ()) -> str:
        """A cell that shows the chart and the comparison, and how these strategies find the answer."""

        def written(options: dict[str, Any]) -> str:
            return ", ".join(f"{k}={'words' if isinstance(v, WordLists) else repr(v)}" for k, v in options.items())

        names = list(self.strategies)
        options = self._options()
        lines = ["from IPython.display import display", "import wordle", ""]
        if isinstance(self.words, WordLists):
            lines.append("# `words` is the list that the panel was given.")
        lines += [
            f"comparison = wordle.compare({names!r}, {written(options | _sampling(word_lists(self.words)))})",
            f"wordle.plots.histogram(comparison, most={LAST_BAR})",
            "display(comparison)",
        ]
        if finders:
            lines.append(f"for name in {list(finders)!r}:")
            lines.append(f"    display(wordle.trace(name, {answer!r}, {written(options)}))")
        return "\n".join(lines)

    def _options(self) -> dict[str, Any]:
        chosen = {"words": self.words, "opener": self.opener.strip(), "hard": self.hard, "seed": self.seed}
        return {name: value for name, value in chosen.items() if value or name == "words"}


def about(strategy: str) -> str:
    """The first sentence of the strategy's docstring."""
    text = wordle.strategy(strategy).recipe.__doc__ or ""
    return text.partition("\n")[0].partition(". ")[0].rstrip(".")


def check_quick(strategy: str, lists: WordLists) -> None:
    """A panel keeps nothing of a search that is stopped, so it starts none that might take hours."""
    if len(lists.answers) > _ALL_TARGETS_UP_TO and wordle.strategy(strategy).searches:
        raise WordleError(f"A search could take hours on {len(lists.answers):,} answers. Use wordle.solve in a cell.")


def _sampling(lists: WordLists) -> dict[str, Any]:
    return {"targets": _DRAWN_TARGETS, "repeats": 1} if len(lists.answers) > _ALL_TARGETS_UP_TO else {}


@lru_cache(maxsize=64)
def _played(exploration: Exploration, lists: WordLists) -> tuple[dict[str, Outcome], list[str]]:
    """One strategy's result, if it has any. Its notes are kept with it, so that they show whenever it does."""
    (name,) = exploration.strategies
    options: dict[str, Any] = exploration._options() | _sampling(lists) | {"words": lists}
    notes: list[str] = []
    progress = getattr(watching.get(), "tick", lambda *_: None)
    try:
        check_quick(name, lists)
        with watched(SimpleNamespace(note=notes.append, tick=progress)):
            return wordle.compare({name: name}, **options).results, notes
    except WordleError as error:
        return {}, [f"{name} has no result. {error}"]
