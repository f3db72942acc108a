"""Games of a strategy that draws from a pool, with each word scored and each tile's rule worked out once for all."""

import math
from functools import reduce

import numpy as np

from ...errors import StrategyError
from ...feedback import edited
from ...game import Choice, Player, Remaining, mix, scores_of, starting_ids
from ...position import Splitter
from .one_by_one import GameByGame, Games, Played


class SharedPool:
    """A pool made ready for games against any of these answers, from any opening."""

    def __init__(self, player: Player, answers: np.ndarray) -> None:
        self.player, first = player, starting_ids(player)
        self.members = first if np.isin(answers, first).all() else player.start.words.coded.all_ids
        self.scores = scores_of(player, self.members)
        self.masks: dict[tuple[int, str, str], np.ndarray | None] = {}
        self.first_choice: Choice | None = None
        self._table = None
        compiled = type(player.start.splitter) is not Splitter and not edited("reread")
        bad_weights = self.scores.min() < 0 or self.scores.sum() == math.inf  # the plain game reports those
        if compiled and not (bad_weights and vars(player.method)["pick"] == "weighted"):
            from .pool_tables import PoolTable

            self._table = PoolTable(player, self.members, self.scores)

    def play(self, opening: tuple[str, ...], games: Games) -> Played:
        played = self._play(opening, games)
        if not (played.sampled and games.spare_rounds):
            return played
        luck = mix(games.streams + np.arange(1, games.spare_rounds + 1, dtype=np.uint64)[:, None]).ravel()
        spare = self._play(opening, Games(np.tile(games.answers, games.spare_rounds), luck)).turns
        lengths = np.append(played.turns, spare).reshape(-1, len(played.turns))
        return played._replace(replay_variance=float(lengths.var(axis=0, ddof=1).mean()))

    def _play(self, opening: tuple[str, ...], games: Games) -> Played:
        player = self.player._replace(opening=opening)
        if self._table:
            turns, sampled, _ = self._table.play(opening, games.answers, games.streams)
            if turns.all() and not games.record:
                return Played(turns, [], sampled)
            if turns.all():
                guesses = self._table.play(opening, games.answers, games.streams, int(turns.sum()))[2]
                return Played(turns, [tuple(path) for path in np.split(guesses, turns.cumsum()[:-1])], sampled)
            GameByGame(player).play(games.part(np.flatnonzero(turns == 0)[:1]))  # the plain game says what went wrong
        return GameByGame(player, lambda player, answer: _Remaining(player, answer, self)).play(games)


class _Remaining(Remaining):
    """One game's pool, which takes its scores and its rule's verdicts from those that all the games share."""

    def __init__(self, player: Player, answer: str, shared: SharedPool) -> None:
        super().__init__(player, answer)
        self.scores, self._shared = shared.scores, shared

    def choice(self) -> Choice:
        if self.history:
            return super().choice()
        self._shared.first_choice = self._shared.first_choice or super().choice()
        return self._shared.first_choice

    def passing(self, ids: np.ndarray, tiles: list[tuple[int, str, str]]) -> np.ndarray:
        masks = [self._mask(tile) for tile in tiles]
        if not masks or any(mask is None for mask in masks):
            return super().passing(ids, tiles)
        return ids[reduce(np.logical_and, masks).take(ids)]  # type: ignore[arg-type, union-attr]

    def _mask(self, tile: tuple[int, str, str]) -> np.ndarray | None:
        """By id, whether a word stays. It is None if the rule raises on some word, which this game may never meet."""
        masks = self._shared.masks
        if tile not in masks:
            try:
                masks[tile] = np.isin(self.words.coded.all_ids, super().passing(self._shared.members, [tile]))
            except StrategyError:
                masks[tile] = None
        return masks[tile]
