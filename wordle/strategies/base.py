"""What a strategy is: a plain function, and the options that it plays under."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..engine.kernels import pools
from ..position import Position
from ..results.trees.tree import Tree
from ..words.lists import WordLists

OFFICIAL_POOL = pools.FOUND | pools.ABSENT | pools.GREENS | pools.AT_LEAST | pools.AT_MOST
HARD_POOL = pools.FOUND | pools.GREENS | pools.AT_LEAST


@dataclass(frozen=True)
class Scorer:
    """Scores each word once. Each guess is drawn from the top scores among the words still in the pool."""

    score: Callable[[str], float]
    pool: int = OFFICIAL_POOL


@dataclass(frozen=True)
class Chooser:
    """Is asked once for each position, and returns a guess or several that are equally good."""

    choose: Callable[[Position], str | Iterable[str]]
    guess_from: str = "all"
    reading: str = "official"
    listed: bool = True
    plan: Callable[[], Tree] | None = None  # the whole tree, if a search makes it before the first move


@dataclass(frozen=True, repr=False)
class Strategy:
    """Made by `strategy`. As text, it is the name and settings in the form that `strategy` reads."""

    name: str
    _build: Callable[..., Scorer | Chooser]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    opener: tuple[str, ...] = ()
    hard: bool = False
    guess_from: str | None = None

    def __repr__(self) -> str:
        options = {"opener": "+".join(self.opener), "hard": self.hard, "guess_from": self.guess_from}
        settings = {**self.parameters, **{name: value for name, value in options.items() if value}}
        listed = ",".join(f"{name}={str(value).lower()}" for name, value in settings.items())
        return f"{self.name}:{listed}" if listed else self.name

    def _player(self, words: WordLists) -> Scorer | Chooser:
        return self._build(words, self, **self.parameters)
