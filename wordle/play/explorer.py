"""The explorer's choices, what follows from them, and the Python that gives the same."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from ..engine.experiments import HUNT_TARGETS, trace
from ..errors import WordleError
from ..results.comparison import Comparison, compare
from ..results.record import Record
from ..results.result import Result
from ..strategies.catalogue import is_optimal, strategy
from ..words.lists import WordLists, word_lists

_ALL_TARGETS_UP_TO = 5_000  # a longer list is sampled, to keep an update quick


@dataclass(frozen=True)
class Choices:
    strategies: tuple[str, ...]
    words: str = "original"  # a bundled list's name or a file
    opener: str = ""
    hard: bool = False
    seed: int = 0

    def comparison(self) -> Comparison:
        if not self.strategies:
            raise WordleError("Choose at least one strategy.")
        # A bundled list is the same object each time and a file is read afresh, so no result goes stale.
        lists = word_lists(self.words)
        check_quick(self.strategies, lists)
        return Comparison({name: _result(replace(self, strategies=(name,)), lists) for name in self.strategies})

    def games(self, answer: str) -> list[Record]:
        return [trace(name, answer, **self._options()) for name in self.strategies]

    def code(self, answer: str = "") -> str:
        """The line that gives `comparison`, and with an answer, the line that gives `games`."""

        def written(options: dict[str, Any]) -> str:
            return ", ".join(f"{name}={value!r}" for name, value in options.items())

        names, options = list(self.strategies), self._options()
        lines = [f"wordle.compare({names!r}, {written(options | _sampling(word_lists(self.words)))})"]
        if answer:
            lines.append(f"[wordle.trace(name, {answer!r}, {written(options)}) for name in {names!r}]")
        return "\n".join(lines)

    def _options(self) -> dict[str, Any]:
        chosen = {"words": self.words, "opener": self.opener.strip(), "hard": self.hard, "seed": self.seed}
        return {name: value for name, value in chosen.items() if value or name == "words"}


def check_quick(strategies: Iterable[str], lists: WordLists) -> None:
    """A widget cannot be interrupted, so it starts no search that might take hours."""
    if len(lists.answers) > _ALL_TARGETS_UP_TO and any(is_optimal(strategy(name)) for name in strategies):
        raise WordleError(f"optimal could take hours on {len(lists.answers):,} answers. Use wordle.solve in a cell.")


def _sampling(lists: WordLists) -> dict[str, Any]:
    return {"targets": HUNT_TARGETS, "repeats": 1} if len(lists.answers) > _ALL_TARGETS_UP_TO else {}


@lru_cache(maxsize=64)
def _result(choices: Choices, lists: WordLists) -> Result:
    options: dict[str, Any] = choices._options() | _sampling(lists) | {"words": lists}
    (result,) = compare(choices.strategies, **options).results.values()
    return result
