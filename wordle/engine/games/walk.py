"""Follow every game that a strategy could play, each with its chance, one turn at a time.

Games that leave a strategy in the same state are followed together from there. A `Follower` knows what that state is.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from ...book import Book
from ...choices import MAX_STALL, Choice
from ...errors import WordleError
from ...feedback import History, Turn
from ...game import Player
from ..patterns.wordset import WordSet
from .branches import Branches, Moves, branches_of

MAX_POSITIONS = 250_000
MAX_WORDS = 20_000_000  # a word counts each time that it is given a pattern, or tried on a pool's rule


class CannotFollowError(WordleError):
    """A strategy's games cannot all be followed. The message says why, and its catcher says what to do instead."""


class Work:
    """Counts what a walk does, and stops it at the limits."""

    def __init__(self) -> None:
        self.positions = 0
        self.words = 0

    def add(self, positions: int = 0, words: int = 0) -> None:
        self.positions += positions
        self.words += words
        if self.positions > MAX_POSITIONS or self.words > MAX_WORDS:
            raise CannotFollowError(
                f"following all of its choices would take over {MAX_POSITIONS:,} positions or {MAX_WORDS:,} patterns"
            )


class Follower(Protocol):
    """One kind of strategy, as a walk sees it."""

    start: Any  # its state before the first guess
    tracked: WordSet  # the words that the walk narrows by each pattern, which include the targets
    fit_is_all: bool  # whether its state depends on nothing but which of those words fit

    def choice(self, state: Any, targets: WordSet) -> Choice:
        """What it might play, in a game against any of these targets."""

    def following(self, state: Any, turn: Turn, fitting: WordSet) -> Any:
        """Its state after a turn, which leaves these of the tracked words."""

    def key(self, state: Any) -> Hashable:
        """Two states with one key play alike from now on."""


@dataclass(slots=True)
class Spot:
    """A place that games come to. Where several histories lead to it, `history` is one of them."""

    history: History
    fitting: WordSet  # the tracked words that fit
    chance: float  # that a game comes here, if its target is among those words
    state: Any


class Stage(NamedTuple):
    """One turn of all the games: where they may stand, and what may be played there."""

    spots: list[Spot]
    moves: Moves
    found: np.ndarray  # by a word's id: the chance that it is found at this turn, if it is the target


def walk(player: Player, follower: Follower, targets: WordSet, work: Work) -> list[Stage]:
    """A stage for each turn, until every game is won."""
    return list(_Walk(player, follower, targets, work).stages())


class _Walk:
    def __init__(self, player: Player, follower: Follower, targets: WordSet, work: Work) -> None:
        self._player = player
        self._follower = follower
        self._work = work
        self._coded = player.start.words.coded
        self._is_target = np.isin(self._coded.all_ids, targets.ids)
        self._tracks_only_targets = len(follower.tracked) == len(targets)
        self._book_lines = _lines_of(player.book)

    def stages(self) -> Iterator[Stage]:
        spots = [Spot((), self._follower.tracked, 1.0, self._follower.start)]
        has_drawn = False
        while spots:
            if has_drawn and len(spots[0].history) >= MAX_STALL:
                raise CannotFollowError(f"with bad luck its games take over {MAX_STALL} guesses")
            moves = self._moves(spots)
            has_drawn |= len(moves.guess) > len(spots)
            found = np.zeros(len(self._is_target))
            following: dict[Hashable, Spot] = {}
            stands_alone = np.array([self._book_may_speak(spot.history) for spot in spots])
            stands_alone |= not self._follower.fit_is_all
            for branches in branches_of([spot.fitting for spot in spots], moves, self._is_target, stands_alone):
                found += branches.found
                self._follow(branches, spots, following)
            for spot in spots:
                spot.state = None  # to free its memory
            yield Stage(spots, moves, found)
            spots = list(following.values())

    def _moves(self, spots: list[Spot]) -> Moves:
        guesses: list[str] = []
        chances: list[float] = []
        counts = []
        for spot in spots:
            words, weights = self._choice(spot)
            self._work.add(words=len(words) * len(spot.fitting))
            guesses += words
            counts.append(len(words))
            if weights is None:
                chances += [spot.chance / len(words)] * len(words)
            else:
                whole = sum(weights)
                chances += [spot.chance * (weight / whole) for weight in weights]
        return Moves(np.repeat(np.arange(len(spots)), counts), self._coded.ids(guesses), np.array(chances))

    def _choice(self, spot: Spot) -> Choice:
        if fixed := self._player.book.move(spot.history, self._player.start.hard):
            return Choice([fixed])
        targets = spot.fitting
        if not self._tracks_only_targets:
            targets = targets.where(self._is_target[targets.ids])
        return self._follower.choice(spot.state, targets)

    def _follow(self, branches: Branches, spots: list[Spot], following: dict[Hashable, Spot]) -> None:
        """Add each branch's chance to the spot that it leads to."""
        self._work.add(positions=len(branches))
        for number, turn, fitting, checksum, chance in branches:
            before = spots[number]
            history = (*before.history, turn)
            state = self._follower.following(before.state, turn, fitting)
            key: Hashable = checksum
            if self._book_may_speak(history):
                key = history
            elif not self._follower.fit_is_all:
                key = checksum, self._follower.key(state)
            if key in following:
                following[key].chance += chance
            else:
                following[key] = Spot(history, fitting, chance, state)

    def _book_may_speak(self, history: History) -> bool:
        """Whether the book may have a move after these turns, now or later."""
        return len(history) < len(self._player.book.opening) or history in self._book_lines


def _lines_of(book: Book) -> set[History]:
    """The histories that have a move in the book, and those that lead to them."""
    return {history[:turn] for history in book.moves for turn in range(len(history) + 1)}
