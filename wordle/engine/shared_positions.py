"""Games of a strategy that is asked about positions, with one call for all the games that reach a position."""

import heapq
from collections.abc import Iterator

import numpy as np

from ..choices import Choice
from ..display.progress import progress
from ..errors import StrategyError
from ..feedback import History, Turn, won
from ..game import Player, choice_in
from ..patterns.splitter import Splitter, group_by
from ..patterns.wordset import WordSet
from ..position import Position
from .games import Games, Played
from .streams import draw, stream_after
from .watch import Watch

_ASKED_AGAIN = 50_000  # positions at most
_SHARE_OF_LAST_GUESSES = 4  # one in so many


class SharedPositions:
    """It remembers the choices of its first games for later ones. With a `watch`, it can also ask for them again.

    Attributes:
        latest_game: The number of a game that is at the position which was last asked about.
    """

    def __init__(self, player: Player, watch: Watch | None) -> None:
        self.latest_game = 0
        self._player = player
        self._heard = watch.heard if watch else {}
        self._choices: dict[History, Choice] = {}
        self._is_remembering = True
        self._count = 0
        self._unchecked: list[tuple[Position, Choice]] = []
        self._is_watched = watch is not None

    def choice(self, position: Position) -> Choice:
        history = position.history
        if known := self._choices.get(history):
            return known
        choice = self._heard.get(history) or choice_in(position, self._player)
        if self._is_remembering:
            self._choices[history] = choice
        self._count += 1
        # Whole games check the first position, which costs most. Those with one candidate are many, and all alike.
        is_worth_checking = history and (len(position.left) > 1 or self._count % _SHARE_OF_LAST_GUESSES == 0)
        if self._is_watched and is_worth_checking and len(self._unchecked) < _ASKED_AGAIN:
            self._unchecked.append((position, choice))
        return choice

    def answers_alike_again(self) -> bool:
        """Whether the strategy makes the same choices when it is asked in reverse order."""
        asked, self._unchecked = self._unchecked, []
        try:
            with progress(f"checking {self._player.name}", len(asked), "positions") as bar:
                for position, choice in reversed(asked):
                    if choice_in(position, self._player) != choice:
                        return False
                    bar.update()
        except StrategyError:
            return False
        return True

    def play(self, games: Games) -> Played:
        player = self._player
        splitter = player.start.words.splitter
        turns = np.zeros(len(games.answers), np.int32)
        paths: list[list[str]] = [[]] * len(turns) if games.record else []
        sampled = False
        in_order = games.answers.argsort(kind="stable")  # and every group of games stays in that order
        each_candidate_once = np.array_equal(games.answers[in_order], player.start.left.ids)
        waiting = _Queue(as_in_a_loop=self._is_watched and self._is_remembering)
        waiting.add(player.start, in_order)
        with progress(player.name, len(turns), "games") as bar:
            for position, numbers in waiting:
                turn = len(position.history) + 1
                self.latest_game = numbers[0]
                fixed = player.book.move(position.history, position.hard)
                choice = Choice([fixed]) if fixed else self.choice(position)
                sampled |= len(choice.words) > 1
                for guess, together in _guesses(choice, position, games, numbers):
                    # If these games have all the candidates as their answers, each group is what its pattern leaves.
                    whole = each_candidate_once and len(together) == len(position.left)
                    for pattern, alike in _groups(guess, splitter, games, together):
                        if not won(pattern) and turn != player.limit:
                            left = WordSet(splitter, games.answers[alike]) if whole else None
                            waiting.add(position.following(Turn(guess, pattern), left), alike)
                            continue
                        turns[alike] = turn if won(pattern) else turn + 1
                        bar.update(len(alike))
                        if games.record:
                            path = [*(earlier.guess for earlier in position.history), guess]
                            for number in alike.tolist():
                                paths[number] = path
        self._is_remembering = False  # later rounds may be many, and are played together
        return Played(turns, splitter.coded.ids(guess for path in paths for guess in path), sampled)


class _Queue:
    """The positions that games are waiting at, each with the numbers of those games.

    They come newest first, which takes least memory, or else in the order in which a plain loop would meet them. A
    strategy that remembers its answers then remembers the same ones as in that loop.
    """

    def __init__(self, as_in_a_loop: bool) -> None:
        self._as_in_a_loop = as_in_a_loop
        self._heap: list[tuple[int, int, Position, np.ndarray]] = []
        self._added = 0

    def add(self, position: Position, numbers: np.ndarray) -> None:
        self._added += 1
        first_game = min(numbers.tolist()) if self._as_in_a_loop else 0
        heapq.heappush(self._heap, (first_game, -self._added, position, numbers))

    def __iter__(self) -> Iterator[tuple[Position, np.ndarray]]:
        while self._heap:
            yield heapq.heappop(self._heap)[2:]


def _groups(guess: str, splitter: Splitter, games: Games, numbers: np.ndarray) -> list[tuple[str, np.ndarray]]:
    """The numbers of these games, by the pattern that the guess earns. Most often it is one game's last guess."""
    if len(numbers) == 1 and games.answers[numbers[0]] == splitter.coded.index[guess]:
        return [("G" * len(guess), numbers)]
    return splitter.groups(guess, games.answers[numbers], numbers)


def _guesses(choice: Choice, position: Position, games: Games, numbers: np.ndarray) -> list[tuple[str, np.ndarray]]:
    """Each word that one of these games draws, with the numbers of the games that draw it."""
    if len(choice.words) == 1:
        return [(choice.words[0], numbers)]
    streams = games.streams[numbers]
    if games.as_tree:
        streams = stream_after(streams, position.history)
    places = draw(choice, streams, len(position.history))
    return [(choice.words[place], together) for place, together in group_by(places, numbers)]
