"""Games of a strategy that draws from a pool, with each word scored and each tile's filter worked out once for all."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import reduce

import numpy as np

from ..choices import Choice, scores_of
from ..errors import NeedsNumbaError, StrategyError
from ..game import Player, Remaining, starting_words
from ..patterns.wordset import WordSet
from ..strategies import Pool, Tile
from .games import Games, Played
from .one_by_one import OneByOne


class SharedPool:
    """A pool for any number of games against the answers of its first ones.

    Attributes:
        latest_game: The number of the game that went wrong, if one has.
    """

    def __init__(self, player: Player) -> None:
        assert isinstance(player.method, Pool)
        self.latest_game = 0
        self.player = player
        self.pool = player.method
        self.members = starting_words(player)
        self.scores = np.zeros(0)  # by id
        self.masks: dict[Tile, np.ndarray | None] = {}
        self.first_choice: Choice | None = None
        self._play_compiled: Callable[[Games], Played] | None = None
        self._is_checked = False

    def play(self, games: Games) -> Played:
        if not len(self.scores):
            self._prepare(games.answers)
        if self._play_compiled:
            played = self._play_compiled(games)
            if played.turns.all():
                return played
            self.latest_game = int(played.turns.argmin())
            OneByOne(self.player).play(games.part([self.latest_game]))  # the plain game says what went wrong
        return OneByOne(self.player, None, lambda player, answer: SharedRemaining(player, answer, self)).play(games)

    def answers_alike_again(self) -> bool:
        """Whether the words get the same scores in reverse order. Whole games check the filter."""
        if not self._is_checked:
            with suppress(StrategyError):
                again = scores_of(self.player.name, self.pool.score, self.members.words[::-1])
                self._is_checked = np.array_equal(again[::-1], self.scores[self.members.ids])
        return self._is_checked

    def _prepare(self, answers: np.ndarray) -> None:
        words = self.player.start.words
        if not np.isin(answers, self.members.ids).all():
            self.members = words.guess_set
        self.scores = np.zeros(len(words.guesses))
        self.scores[self.members.ids] = scores_of(self.player.name, self.pool.score, self.members.words)
        bad_weights = self.scores.min() < 0 or self.scores.sum() == math.inf  # the plain game reports those
        if (bad_weights and self.pool.pick == "weighted") or not self.pool.drops_guess(True):
            return
        with suppress(NeedsNumbaError):
            from .masks import reading_table
            from .pool_tables import PoolTable

            if (reading := reading_table(self.pool, words)) is not None:
                self._play_compiled = PoolTable(self.player, self.members.ids, self.scores, reading, answers).play


class SharedRemaining(Remaining):
    """One game's pool, which takes its scores and its filter's verdicts from those that all the games share."""

    def __init__(self, player: Player, answer: str, shared: SharedPool) -> None:
        super().__init__(player, answer)
        self._shared = shared

    def choice(self) -> Choice:
        if self.history:
            return super().choice()
        self._shared.first_choice = self._shared.first_choice or super().choice()
        return self._shared.first_choice

    def scores(self, words: WordSet) -> np.ndarray:
        return self._shared.scores.take(words.ids)

    def passing_all(self, words: WordSet, tiles: list[Tile]) -> WordSet:
        masks = [mask for mask in map(self._mask, tiles) if mask is not None]
        if len(masks) < len(tiles) or not tiles:
            return super().passing_all(words, tiles)
        return words.where(reduce(np.logical_and, masks).take(words.ids))

    def _mask(self, tile: Tile) -> np.ndarray | None:
        """By id, whether a word stays. It is None if the filter raises on some word, which this game may never meet."""
        masks = self._shared.masks
        if tile not in masks:
            try:
                staying = self.passing(self._shared.members, tile)
                masks[tile] = np.isin(self.player.start.words.coded.all_ids, staying.ids)
            except StrategyError:
                masks[tile] = None
        return masks[tile]
