"""What a strategy is: a plain function, and the options that it plays under."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import WordleError
from ..feedback import Turn, hard_mode_fault
from ..kernels import pools
from ..position import Position
from ..words.lists import WordLists

Opener = str | Sequence[str] | None

OFFICIAL_POOL = pools.FOUND | pools.ABSENT | pools.GREENS | pools.AT_LEAST | pools.AT_MOST
HARD_POOL = pools.FOUND | pools.GREENS | pools.AT_LEAST


@dataclass(frozen=True)
class Scorer:
    """Scores each word once. Each guess is drawn from the top scores among the words still in the pool."""

    score: Callable[[str], float]
    pool: int = OFFICIAL_POOL
    facts: dict[str, Any] = field(default_factory=dict)  # added to a result's provenance


@dataclass(frozen=True)
class Chooser:
    """Is asked once for each position, and returns a guess or several that are equally good."""

    choose: Callable[[Position], str | Iterable[str]]
    guess_from: str = "all"
    reading: str = "official"
    listed: bool = True
    facts: dict[str, Any] = field(default_factory=dict)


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


def opening_words(opener: Opener) -> tuple[str, ...]:
    """One word, a list, or words joined by commas, plus signs or spaces."""
    if opener is None:
        return ()
    if isinstance(opener, str | bool):
        return tuple(str(opener).replace(",", " ").replace("+", " ").split())
    if not isinstance(opener, Iterable):
        raise WordleError(f"An opener is a word or a list of words, not {opener!r}.")
    return tuple(map(str, opener))


def checked_opening(opener: Opener, words: WordLists) -> tuple[str, ...]:
    opening = tuple(map(words.check, opening_words(opener)))
    if len(set(opening)) < len(opening):
        raise WordleError(f"The opening {', '.join(opening)} repeats a word.")
    return opening


def opening_move(opening: tuple[str, ...], history: Sequence[Turn], hard: bool) -> str | None:
    """The next fixed guess. The opening ends early at a word that hard mode refuses."""
    turn = len(history)
    if turn >= len(opening) or tuple(guess for guess, _ in history) != opening[:turn]:
        return None
    return None if hard and hard_mode_fault(opening[turn], history) else opening[turn]
