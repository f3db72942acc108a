"""Follow every game that a strategy could play, each with its chance, one turn at a time.

Games that leave a strategy in the same state are followed together from there. A `Follower` knows what that state is.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..book import Book
from ..choices import MAX_STALL, Choice
from ..errors import WordleError
from ..feedback import History, Turn
from ..game import Player
from ..patterns.wordset import WordSet
from .branches import Branches, Moves, Split, split_all

MAX_POSITIONS = 300_000
MAX_WORDS = 20_000_000  # a word counts each time that it is given a pattern, or tried on a pool's filter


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
    work: Work

    def choice(self, spot: "Spot") -> Choice:
        """What it might play there."""

    def following(self, state: Any, turn: Turn, fitting: WordSet) -> Any:
        """Its state after a turn, which leaves these of the tracked words."""

    def key(self, state: Any) -> Hashable:
        """Two states with one key play alike from now on."""


@dataclass(slots=True)
class Spot:
    """A place that games come to. Where several histories lead to it, `history` is one of them."""

    history: History
    fitting: WordSet  # the tracked words that fit
    state: Any
    stands_alone: bool  # whether no other history may share it


class Links(NamedTuple):
    """Where a turn's moves lead. Each array has an entry for each pattern that a move may earn short of a win."""

    move: np.ndarray
    spot: np.ndarray  # among those of the next turn


class Stage(NamedTuple):
    """One turn of all the games. A move's chance is that of a game making it, if the target fits its spot."""

    spots: list[Spot]
    moves: Moves
    links: Links
    found: np.ndarray  # by a word's id: the chance that it is found at this turn, or 0 if it is no target


class Walk:
    """The games of a player against some targets. Unless it may `merge` them, each history has a spot of its own."""

    def __init__(self, player: Player, targets: WordSet, merge: bool) -> None:
        self.player = player
        self.targets = targets
        self._merge = merge
        self._coded = player.start.words.coded
        self._is_target = np.isin(self._coded.all_ids, targets.ids)
        self._book_lines = _lines_of(player.book)

    def stages(self, follower: Follower) -> list[Stage]:
        """A stage for each turn, until every game is won or has come to the limit."""
        stages: list[Stage] = []
        spots = [Spot((), follower.tracked, follower.start, self._stands_alone(()))]
        chances: np.ndarray = np.ones(1)
        has_drawn = False
        while spots and len(stages) != self.player.limit:
            if has_drawn and len(stages) >= MAX_STALL:
                raise CannotFollowError(f"its games can take over {MAX_STALL} guesses")
            moves = self._moves(follower, spots, chances)
            has_drawn |= len(moves.guess) > len(spots)
            stage, spots = self._play(follower, spots, moves)
            stages.append(stage)
            chances = np.bincount(stage.links.spot, moves.chance[stage.links.move])
        return stages

    def _moves(self, follower: Follower, spots: list[Spot], chances: np.ndarray) -> Moves:
        guesses: list[str] = []
        weights: list[float] = []
        counts = []
        for spot in spots:
            choice = self._choice(follower, spot)
            count = len(choice.words)
            follower.work.add(words=count * len(spot.fitting))
            guesses += choice.words
            weights += choice.weights or [1.0] * count
            counts.append(count)
        place = np.repeat(np.arange(len(spots)), counts)
        shares = np.array(weights) / np.bincount(place, weights)[place]
        return Moves(place, self._coded.ids(guesses), chances[place] * shares)

    def _choice(self, follower: Follower, spot: Spot) -> Choice:
        fixed = spot.stands_alone and self.player.book.move(spot.history, self.player.start.hard)
        return Choice([fixed]) if fixed else follower.choice(spot)

    def _play(self, follower: Follower, spots: list[Spot], moves: Moves) -> tuple[Stage, list[Spot]]:
        """The stage of these moves, and the spots that they lead to."""
        found = np.zeros(len(self._is_target))
        links = []
        following: list[Spot] = []
        numbers: dict[Hashable, int] = {}  # of those spots, by key
        by_fit_alone = np.array([follower.fit_is_all and not spot.stands_alone for spot in spots])
        for split in split_all([spot.fitting for spot in spots], moves):
            found += np.bincount(moves.guess[split.winning], moves.chance[split.winning], len(found))
            branches = split.branches_with(self._is_target)
            distinct, same = _distinct(branches, by_fit_alone[moves.place[branches.move]])
            follower.work.add(positions=len(distinct.move))
            leads_to = []
            for key, spot in self._arrivals(follower, spots, moves, split, distinct):
                if key not in numbers:
                    numbers[key] = len(following)
                    following.append(spot)
                leads_to.append(numbers[key])
            links.append((branches.move.astype(np.int32), np.array(leads_to, np.int32)[same]))
        for spot in spots:
            spot.state = None  # to free its memory
        all_links = Links(*map(np.concatenate, zip(*links, strict=True)))
        return Stage(spots, moves, all_links, found * self._is_target), following

    def _arrivals(
        self, follower: Follower, spots: list[Spot], moves: Moves, split: Split, branches: Branches
    ) -> Iterator[tuple[Hashable, Spot]]:
        """The spot that each branch leads to, with a key that is the same for spots that are one."""
        places = moves.place[branches.move].tolist()
        outcomes = split.in_words(branches, moves, self.targets.splitter)
        for place, checksum, (turn, fitting) in zip(places, branches.checksum.tolist(), outcomes, strict=True):
            before = spots[place]
            history = (*before.history, turn)
            state = follower.following(before.state, turn, fitting)
            spot = Spot(history, fitting, state, before.stands_alone and self._stands_alone(history))
            if spot.stands_alone:
                yield history, spot
            elif follower.fit_is_all:
                yield checksum, spot
            else:
                yield (checksum, follower.key(state)), spot

    def _stands_alone(self, history: History) -> bool:
        """A history must be kept apart for as long as the book may have a move after it."""
        return not self._merge or len(history) < len(self.player.book.opening) or history in self._book_lines


def _distinct(branches: Branches, by_fit_alone: np.ndarray) -> tuple[Branches, np.ndarray]:
    """The branches that need following, and which of those stands for each.

    Where nothing counts but the words that fit, one stands for all that leave the same words.
    """
    stand_in = np.arange(len(by_fit_alone))
    alike = np.flatnonzero(by_fit_alone)
    _, first, same = np.unique(branches.checksum[alike], return_index=True, return_inverse=True)
    stand_in[alike] = alike[first][same]
    is_followed = stand_in == np.arange(len(stand_in))
    return branches.part(is_followed), (is_followed.cumsum() - 1)[stand_in]


def _lines_of(book: Book) -> set[History]:
    """The histories that have a move in the book, and those that lead to them."""
    return {history[:turn] for history in book.moves for turn in range(len(history) + 1)}
