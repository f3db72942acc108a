"""Choose how a player's games are played: the quickest way in which each starts from the strategy as it was passed."""

import time

from ..errors import StrategyError, note
from ..game import Player
from ..strategies import Pool
from .one_by_one import Games, Played, play_each
from .original import Original
from .sharing import CannotShareError, PoolSharing, PositionSharing, Reason, Sharing, for_a_while, shuffled

_ADVICE = (
    " For games that the seed fixes, draw from an argument `rng`. For full speed, return all the equally good guesses "
    'or {word: weight}, or give a scoring function pick="weighted".'
)


class Runner:
    """Plays a player's games. It keeps what it has learnt, for more games against the same answers.

    The player itself is never called, so it stays as it was.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._original = Original(player)
        self._sharing: Sharing | None = None
        self._reason = Reason.RENEWED if player.renew else None

    def play(self, games: Games) -> Played:
        """With shared calls if that gives the same games, or else game by game."""
        if games.record and len(games.answers) == 1:
            return play_each(self._original.copy, games)
        if self._reason is None:
            luck = self._original.luck()
            try:
                return self._share(games)
            except CannotShareError as refusal:
                luck.rewind()
                self._give_up_sharing(refusal.reason)
        luck = self._original.luck()
        played = None if self._reason is Reason.KEEPS_STATE else self._on_one_copy(games)
        if played is None:
            luck.rewind()
            played = play_each(self._original.copy, games)
        return played._replace(sampled=played.sampled or luck.moved() or self._reason is Reason.VARIES)

    def _share(self, games: Games) -> Played:
        if self._sharing is None:
            way = PoolSharing if isinstance(self._player.method, Pool) else PositionSharing
            self._sharing = way(self._original)
        return self._sharing.play(games)

    def _give_up_sharing(self, reason: Reason) -> None:
        name = self._player.name
        if reason is not Reason.DRAWS and self._original.has_running_generator:
            raise StrategyError(
                f"{name} keeps its place in a Python generator, which cannot start afresh for each game. "
                "Use a list, or a class that makes the generator in __init__."
            )
        self._reason = reason
        advice = "" if reason is Reason.KEEPS_STATE else _ADVICE
        note(f"{name} is played game by game, which is slower, because {reason}.{advice}")

    def _on_one_copy(self, games: Games) -> Played | None:
        """Play the games on one copy, which keeps any remembered results. None if it carries state that matters."""
        player = self._original.copy()
        before = Original(player)
        began = time.process_time()
        try:
            played = play_each(lambda: player, games)
            seconds = time.process_time() - began
            if not before.differs_from(player) or self._plays_as_new(player, games, seconds):
                return played
        except StrategyError:
            if not before.differs_from(player):
                raise
        return None

    def _plays_as_new(self, used: Player, games: Games, seconds_of_play: float) -> bool:
        """Whether a copy that has played plays some of the games as a new copy does, given the same luck."""
        for number in for_a_while(shuffled(range(len(games.answers))), seconds_of_play):
            game = games.part(slice(number, number + 1))._replace(record=True)
            luck = self._original.luck()
            paths = play_each(lambda: used, game).paths
            luck.rewind()
            if play_each(self._original.copy, game).paths != paths:
                return False
        return True
