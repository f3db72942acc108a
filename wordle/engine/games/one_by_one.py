"""Play many games one at a time, through game.py."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ... import game
from ...display.progress import progress
from ...game import Choice, History, Player, Remaining
from ...lab.custom import for_game, per_game_code
from ...strategies import Pool


class Games(NamedTuple):
    """Some games to play."""

    answers: np.ndarray  # a word's id for each game
    streams: np.ndarray  # and its random stream
    record: bool = False  # whether to keep the guesses
    as_tree: bool = False  # whether games that reach one position must make one guess there
    spare_rounds: int = 0  # uncounted replays with which to measure luck, where they cost next to nothing

    def part(self, which: slice | np.ndarray) -> "Games":
        return self._replace(answers=self.answers[which], streams=self.streams[which])


class Played(NamedTuple):
    """What came of them."""

    turns: np.ndarray
    paths: list[tuple[str, ...]]  # empty unless the games were recorded
    sampled: bool  # whether luck decided any guess
    replay_variance: float | None = None
    unshared: str | None = None  # why the games could not share the strategy's calls


class GameByGame:
    """Plays games in order, and adds them to those that it has played."""

    def __init__(self, player: Player, remaining: Callable[[Player, str], Remaining] = Remaining) -> None:
        self.heard: dict[History, Choice] = {}  # the strategy's choices, until luck is seen to play a part
        self.first_seconds = math.inf  # the processor time until its first choice
        self._player, self._remaining = player, remaining
        self._turns: list[int] = []
        self._paths: list[tuple[str, ...]] = []
        self._tree: dict[History, str] = {}
        self._sampled = False

    def play(self, games: Games) -> Played:
        fresh = per_game_code(self._player.method)
        takes_rng = any(code.takes_rng for code in fresh.values())
        answers, began = self._player.start.words.coded.text[games.answers], time.process_time()

        def pick(choice: Choice, history: History) -> str:
            if not self.heard:
                self.first_seconds = time.process_time() - began
            if not self._sampled:
                self._sampled = self.heard.setdefault(history, choice) != choice or len(choice.words) > 1
            guess = choice.words[choice.draw(stream, len(history)) if len(choice.words) > 1 else 0]
            return self._tree.setdefault(history, guess) if games.as_tree else guess

        with progress(self._player.name, len(answers), "games") as bar:
            for answer, stream in zip(answers, map(int, games.streams), strict=True):
                rng = np.random.default_rng(stream) if takes_rng else None
                unused = rng.bit_generator.state if rng and not self._sampled else None
                player = for_game(self._player, fresh, rng) if fresh else self._player
                if isinstance(player.method, Pool):
                    history = game.play_pool(player, answer, pick, self._remaining(player, answer))
                else:
                    history = game.play(player, answer, pick)
                if rng and unused and rng.bit_generator.state != unused:
                    self._sampled = True
                self._turns.append(len(history))
                if games.record:
                    self._paths.append(tuple(turn.guess for turn in history))
                bar.update()
        return Played(np.array(self._turns, np.int32), self._paths, self._sampled)
