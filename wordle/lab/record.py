"""One finished game, guess by guess."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from ..display.tiles import board_html
from ..errors import first_few
from ..feedback import Turn, won
from ..wordlists import WordLists


def words_left(turns: Sequence[Turn], words: WordLists, answer: str | None) -> tuple[tuple[str, ...], ...]:
    """After each turn, the answers that fit. Unless the `answer` is known to be one of those, any allowed word may."""
    fitting = words.answers if answer in words.answers else words.guesses
    left = []
    for guess, pattern in turns:
        fitting = tuple(sorted(word for word in fitting if words.feedback(guess, word) == pattern))
        left.append(fitting)
    return tuple(left)


def caption(turn: Turn, left: Sequence[str]) -> str:
    """What to write beside a turn that leaves these words."""
    if not left:
        return "no word fits"
    return "solved" if won(turn.colours) else f"{len(left):,} left: {first_few(left, 4)}"


@dataclass(frozen=True, repr=False)
class Record:
    """One finished game, which `trace` makes. `turns` are its (guess, pattern) pairs.

    `left` has the words that fit the patterns after each turn: the answers that do, if the answer is one of those.
    """

    strategy: str
    answer: str
    turns: tuple[Turn, ...]
    left: tuple[tuple[str, ...], ...]
    language: str | None = None
    words: str | None = None  # the list's name
    hard: bool = False

    @classmethod
    def of(
        cls, strategy: str, guesses: Sequence[str], words: WordLists, hard: bool = False, answer: str = ""
    ) -> "Record":
        """The record of these `guesses`, the last of which is the `answer` unless the game was lost."""
        answer = answer or guesses[-1]
        turns = tuple(Turn(guess, words.feedback(guess, answer)) for guess in guesses)
        return cls(strategy, answer, turns, words_left(turns, words, answer), words.language, words.name, hard)

    @property
    def guesses(self) -> list[str]:
        """The words that were played."""
        return [turn.guess for turn in self.turns]

    def __len__(self) -> int:
        return len(self.turns)

    def captions(self) -> list[str]:
        """What was left after each turn, in words."""
        return list(map(caption, self.turns, self.left))

    def title(self) -> str:
        """The game in one line."""
        return f"{self.strategy} {'finds' if won(self.turns[-1].colours) else 'misses'} {self.answer} in {len(self)}"

    def _setting(self) -> str:
        return f" ({self.words}, {'hard' if self.hard else 'normal'} mode)" if self.words else ""

    def __repr__(self) -> str:
        rows = zip(self.turns, self.captions(), strict=True)
        lines = [f"{n:>3}  {turn.guess}  {turn.colours}  {left}" for n, (turn, left) in enumerate(rows, 1)]
        return "\n".join([*lines, self.title() + self._setting()])

    def _repr_html_(self) -> str:
        board = board_html(self.turns, self.captions(), self.language)
        return f"<b>{escape(self.title())}</b>{escape(self._setting())}{board}"
