"""Games of a strategy that draws from a pool, with each word scored and each tile's rule worked out once for all."""

import math
from collections.abc import Callable
from functools import reduce

import numpy as np

from ..choices import Choice, scores_of
from ..errors import NeedsNumbaError, StrategyError
from ..game import Player, Remaining, starting_words
from ..patterns.wordset import WordSet
from ..strategies import Pool, Tile
from .one_by_one import Games, Played, play_each


class SharedPool:
    """A pool made ready for games against any of these answers."""

    def __init__(self, player: Player, answers: np.ndarray) -> None:
        pool = player.method
        assert isinstance(pool, Pool)
        words = player.start.words
        self.player = player
        self.members = starting_words(player)
        if not np.isin(answers, self.members.ids).all():
            self.members = words.guess_set
        self.scores = np.zeros(len(words.guesses))  # by id
        self.scores[self.members.ids] = scores_of(player.name, pool.score, self.members.words)
        self.masks: dict[Tile, np.ndarray | None] = {}
        self.first_choice: Choice | None = None
        self._play_compiled = self._compiled(pool, answers)

    def _compiled(self, pool: Pool, answers: np.ndarray) -> Callable[[Games], Played] | None:
        """What plays this pool's games in compiled code, if anything can."""
        bad_weights = self.scores.min() < 0 or self.scores.sum() == math.inf  # the plain game reports those
        if (bad_weights and pool.pick == "weighted") or not pool.drops_guess(True):
            return None
        try:
            from .masks import reading_table
            from .pool_tables import PoolTable
        except NeedsNumbaError:
            return None
        reading = reading_table(pool, self.player.start.words)
        if reading is None:
            return None
        return PoolTable(self.player, self.members.ids, self.scores, reading, answers).play

    def play(self, games: Games) -> Played:
        if self._play_compiled:
            played = self._play_compiled(games)
            if played.turns.all():
                return played
            failed = games.part(np.flatnonzero(played.turns == 0)[:1])
            play_each(lambda: self.player, failed)  # the plain game says what went wrong
        return play_each(lambda: self.player, games, lambda player, answer: SharedRemaining(player, answer, self))


class SharedRemaining(Remaining):
    """One game's pool, which takes its scores and its rule's verdicts from those that all the games share."""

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
        """By id, whether a word stays. It is None if the rule raises on some word, which this game may never meet."""
        masks = self._shared.masks
        if tile not in masks:
            try:
                staying = self.passing(self._shared.members, tile)
                masks[tile] = np.isin(self.player.start.words.coded.all_ids, staying.ids)
            except StrategyError:
                masks[tile] = None
        return masks[tile]
