"""Let games share a strategy's calls, while watching for a sign that they may not.

Sharing a call gives the games of game.py only if the strategy gives the same answer whenever it is asked. Nothing
proves that, but two things show when it is false: a random generator moves on, or a second asking gets another answer.
"""

import enum
import itertools
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np

from ..choices import Choice
from ..errors import StrategyError
from ..feedback import History
from ..game import Player, choice_in, starting_words
from ..position import Position
from ..strategies import Pool
from .one_by_one import Games, Played
from .original import Original
from .shared_pools import SharedPool
from .shared_positions import play_together

_SAMPLE = 100  # about so many calls are made a second time
_REMEMBERED = 50_000  # positions
_FEW_CANDIDATES = 10  # a position with no more is quick to ask about

Item = TypeVar("Item")
Asked = tuple[Position, Choice]


class Reason(enum.StrEnum):
    """Why games cannot share calls."""

    RENEWED = "each game has its own instance or its own `rng`"
    DRAWS = "it makes its own random choices"
    VARIES = "it gave another answer when it was asked again"
    KEEPS_STATE = "it keeps state between calls"


class CannotShareError(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Sharing:
    """Plays with shared calls on a copy of the player, or raises `CannotShareError`."""

    def __init__(self, original: Original[Player]) -> None:
        self.original = original
        self.player = original.copy()
        self.luck = original.luck()

    def play(self, games: Games) -> Played:
        try:
            played = self._play(games)
        except StrategyError:  # a fault that sharing brought about is no fault of the strategy's
            self.check()
            raise
        self.check()
        return played

    def check_luck(self) -> None:
        if self.luck.moved():
            raise CannotShareError(Reason.DRAWS)

    def check(self) -> None:
        self.check_luck()
        self._ask_again()

    def _play(self, games: Games) -> Played:
        raise NotImplementedError

    def _ask_again(self) -> None:
        raise NotImplementedError


class PoolSharing(Sharing):
    """Some words are scored, and the rule is tried on some tiles, both before the games and after them."""

    def __init__(self, original: Original[Player]) -> None:
        super().__init__(original)
        self._before = Original(self.player)
        self._answers = [(question, question()) for question in self._questions()]
        self._pool: SharedPool | None = None

    def _play(self, games: Games) -> Played:
        self.check_luck()
        self._pool = self._pool or SharedPool(self.player, games.answers)
        return self._pool.play(games)

    def _ask_again(self) -> None:
        if any(question() != answer for question, answer in reversed(self._answers)):
            raise CannotShareError(Reason.KEEPS_STATE if self._before.differs_from(self.player) else Reason.VARIES)

    def _questions(self) -> list[Callable[[], str]]:
        pool = self.player.method
        assert isinstance(pool, Pool)
        members = starting_words(self.player)
        words = [members[place] for place in np.linspace(0, len(members) - 1, 2 * _SAMPLE).astype(int)]
        questions: list[Callable[[], str]] = [partial(_outcome, pool.score, word) for word in words]
        if pool.keep:
            for number, (word, guess) in enumerate(zip(words, reversed(words), strict=True)):
                place = number % len(word)
                questions.append(partial(_outcome, pool.keep, word, place, guess[place], "BYG"[number % 3]))
        return questions


def _outcome(function: Any, *arguments: Any) -> str:
    """An error is an outcome too. It is reported only if a game meets it."""
    try:
        return repr(function(*arguments))
    except (Exception, SystemExit) as error:
        return type(error).__name__


class PositionSharing(Sharing):
    """The positions of a few games are asked about again. If the strategy's data has changed, so are the others.

    Data may change and do no harm, as when results are remembered or calls are counted.
    """

    def __init__(self, original: Original[Player]) -> None:
        super().__init__(original)
        self._asked: dict[History, Asked] = {}
        self._watched: list[Asked] = []
        self._first: Choice | None = None
        start = self.player.start
        began = time.process_time()
        if not self.player.book.move((), start.hard):
            self._first = choice_in(start, self.player)
        self._first_seconds = time.process_time() - began
        self._other_seconds = 0.0
        # Every game begins with that call, so whatever it did to the strategy is the same in all.
        self._after_first = Original(self.player)

    def _play(self, games: Games) -> Played:
        watched = set(range(len(games.answers))[games.watched()])
        self._watched = []

        def ask(position: Position, numbers: np.ndarray) -> Choice:
            if self._first and not position.history:
                return self._first
            if known := self._asked.get(position.history):
                return known[1]
            if len(self._asked).bit_count() <= 1:  # often at first, so that a strategy that draws is soon seen
                self.check_luck()
            choice = choice_in(position, self.player)
            if len(self._asked) < _REMEMBERED:
                self._asked[position.history] = position, choice
            if not watched.isdisjoint(numbers.tolist()):
                self._watched.append((position, choice))
            return choice

        began = time.process_time()
        played = play_together(self.player, games, ask)
        self._other_seconds = time.process_time() - began
        return played

    def _ask_again(self) -> None:
        if not self._first_agrees():
            raise CannotShareError(Reason.VARIES)
        changed = self._after_first.differs_from(self.player)
        again = list(reversed(self._asked.values() if changed else self._watched))
        quick = [asked for asked in self._watched if len(asked[0].left) <= _FEW_CANDIDATES]
        again += itertools.islice(itertools.cycle(quick), max(_SAMPLE - len(quick), 0))
        if not _agrees(self.player, again) or (changed and not self._new_copies_agree()):
            raise CannotShareError(Reason.KEEPS_STATE if changed else Reason.VARIES)

    def _new_copies_agree(self) -> bool:
        """Whether copies that have seen no other game make the same choices, on the way to some of the positions.

        This shows up a change that was made once, for one game, and that is wrong for others.
        """
        positions = [position for position, _ in self._asked.values()]
        largest = sorted(positions, key=lambda position: -len(position.left))
        by_turns = itertools.chain.from_iterable(zip(largest, shuffled(positions), strict=True))
        for position in for_a_while(by_turns, self._first_seconds + self._other_seconds):
            histories = [position.history[:turn] for turn in range(len(position.history) + 1)]
            if not _agrees(self._after_first.copy(), [self._asked[one] for one in histories if one in self._asked]):
                return False
        return True

    def _first_agrees(self) -> bool:
        """The first position often costs more than all the others together. It is asked again only if it is cheap."""
        if self._first is None:
            return True
        start = self.player.start
        allowance = max(0.02, self._other_seconds / 20)
        seconds = self._first_seconds
        for _ in range(5 if len(start.left) > _FEW_CANDIDATES else _SAMPLE):
            if seconds > allowance:
                break
            began = time.process_time()
            if not _agrees(self.original.copy(), [(start, self._first)]):
                return False
            seconds = time.process_time() - began
        return True


def shuffled(items: Sequence[Item]) -> list[Item]:
    """In an order that is the same in every run."""
    return random.Random(0).sample(items, len(items))


def for_a_while(checks: Iterable[Item], seconds_of_play: float) -> Iterator[Item]:
    """Two of the checks, and more for as long as they add little to the time that the games took."""
    end = time.process_time() + max(0.1, seconds_of_play / 10)
    for number, check in enumerate(checks):
        if number >= 2 and time.process_time() > end:
            return
        yield check


def _agrees(player: Player, asked: Iterable[Asked]) -> bool:
    """Whether the player makes these choices again."""
    try:
        return all(choice_in(position, player) == choice for position, choice in asked)
    except StrategyError:
        return False
