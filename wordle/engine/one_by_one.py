"""Play many games one at a time, through game.py."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .. import game
from ..choices import Choice
from ..display.progress import progress
from ..errors import StrategyError, describe
from ..feedback import History
from ..game import Player, Remaining
from ..strategies import Pool
from .streams import draw, stream_after

_WATCHED_GAMES = 12


class Games(NamedTuple):
    """Some games to play."""

    answers: np.ndarray  # a word's id for each game
    streams: np.ndarray  # and its random stream
    record: bool = False  # whether to keep the guesses
    as_tree: bool = False  # whether luck belongs to a position, so that all games that reach it make one guess there

    def part(self, which: slice | np.ndarray) -> "Games":
        return self._replace(answers=self.answers[which], streams=self.streams[which])

    def watched(self) -> slice:
        """A few of the games, evenly spread, for a closer look at the strategy."""
        return slice(None, None, len(self.answers) // _WATCHED_GAMES + 1)


class Played(NamedTuple):
    """What came of them."""

    turns: np.ndarray
    paths: list[tuple[str, ...]]  # empty unless the games were recorded
    sampled: bool  # whether luck decided any guess


def play_each(
    next_player: Callable[[], Player], games: Games, remaining: Callable[[Player, str], Remaining] = Remaining
) -> Played:
    """Play the games in order. `next_player` gives each game its player."""
    player = next_player()
    picker = _Picker(games.as_tree)
    turns = np.zeros(len(games.answers), np.int32)
    paths = []
    with progress(player.name, len(turns), "games") as bar:
        for number, (answer_id, stream) in enumerate(zip(games.answers.tolist(), games.streams.tolist(), strict=True)):
            if number:
                player = next_player()
            answer = player.start.words.guesses[answer_id]
            history = picker.play(player, answer, stream, remaining)
            turns[number] = len(history)
            if games.record:
                paths.append(tuple(turn.guess for turn in history))
            bar.update()
    return Played(turns, paths, picker.sampled)


def renewed(player: Player, rng: np.random.Generator) -> Player:
    """The player with a new instance of any class, and with `rng` given to the code that takes it."""
    if player.renew is None:
        return player
    try:
        return player._replace(method=player.renew(rng))
    except (Exception, SystemExit) as error:
        raise StrategyError(f"{player.name} failed at the start, while being made: {describe(error)}.") from error


class _Picker:
    """Settles the choices of one game after another, and notices whether luck has a part in any."""

    def __init__(self, as_tree: bool) -> None:
        self.sampled = False
        self._as_tree = as_tree
        self._stream = 0
        self._heard: dict[History, Choice] = {}  # the strategy's choices, until luck is seen
        self._tree: dict[History, str] = {}

    def play(self, player: Player, answer: str, stream: int, remaining: Callable[[Player, str], Remaining]) -> History:
        self._stream = stream
        if player.renew is None:
            return self._play(player, answer, remaining)
        # A tree's games have one stream between them, so there the answer tells their generators apart.
        rng = np.random.default_rng([stream, *answer.encode()] if self._as_tree else stream)
        unused = None if self.sampled else rng.bit_generator.state
        history = self._play(renewed(player, rng), answer, remaining)
        self.sampled = self.sampled or rng.bit_generator.state != unused
        return history

    def _play(self, player: Player, answer: str, remaining: Callable[[Player, str], Remaining]) -> History:
        if isinstance(player.method, Pool):
            return game.play_pool(player, answer, self._pick, remaining(player, answer))
        return game.play(player, answer, self._pick)

    def _pick(self, choice: Choice, history: History) -> str:
        if not self.sampled:
            self.sampled = len(choice.words) > 1 or self._heard.setdefault(history, choice) != choice
        guess = choice.words[0]
        if len(choice.words) > 1:
            stream = stream_after(self._stream, history) if self._as_tree else self._stream
            guess = choice.words[draw(choice, stream, len(history))]
        return self._tree.setdefault(history, guess) if self._as_tree else guess
