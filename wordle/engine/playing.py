"""Choose how a player's games are played: the quickest way that gives the games of a plain loop.

Games share a call if the strategy gives the same answer whenever it is asked. A user can vouch for that. Otherwise it
is checked in the same steps every time:

1. Two whole games are played. If a random generator moves, the rest are played game by game too.
2. The rest are played with one call for each position, or for each word of a pool.
3. Those calls are made again in reverse order, and two more whole games are played.
4. If any of that disagrees, the strategy keeps state. It is played game by game, forwards and then backwards.

Wherever two whole games differ in one position, and no generator explains it, `Watch` refuses the strategy.
"""

import numpy as np

from ..errors import StrategyError, note
from ..game import Player
from ..strategies import Pool
from .games import Games, Played
from .one_by_one import OneByOne
from .shared_pools import SharedPool
from .shared_positions import SharedPositions
from .watch import Watch

_WHOLE_GAMES = 2
_SHORT_LIST = 300  # words. On such a list a game costs little, so the check has more of them:
_GAMES_ON_A_SHORT_LIST = 25

_DRAWS = (
    "it makes its own random choices. For games that the seed fixes, draw from an argument `rng`. For full speed, "
    'return all the equally good guesses or {word: weight}, or give a scoring function pick="weighted"'
)


class Runner:
    """Plays a player's games. It keeps what it has learnt, for more games against the same answers.

    Attributes:
        by_game: Whether each game makes its own calls.
        watch: What hears its whole games, unless the user has vouched for it.
    """

    def __init__(self, player: Player, earlier: Watch | None = None) -> None:
        self.by_game = bool(player.per_game or player.renew)
        self.watch = Watch(player, earlier) if self.by_game or player.per_game is None else None
        self.shared = SharedPool(player) if isinstance(player.method, Pool) else SharedPositions(player, self.watch)
        self.player = player
        self._whole_games = OneByOne(player, self.watch)

    def play(self, games: Games) -> Played:
        if self.watch is None:
            return self.shared.play(games)
        if self.by_game:
            return self._whole_games.play(games)

        count = 0 if self.watch.heard else _WHOLE_GAMES  # later rounds do without
        first = self._whole_games.play(games.part(slice(count)))
        if not self.watch.varies:
            if played := self._shared_and_checked(games, self.watch):
                return played
            if self.watch.check_generators():
                self.watch.rewind()

        self.by_game = True
        reason = _DRAWS if self.watch.varies else "its guess depends on its earlier calls"
        note(f"{self.player.name} is played game by game, which is slower, because {reason}.")
        played = first.then(self._whole_games.play(games.part(slice(count, None))))
        if not self.watch.varies:
            self._whole_games.play(games.part(slice(None, None, -1)))
        return played._replace(sampled=played.sampled or self.watch.varies)

    def _shared_and_checked(self, games: Games, watch: Watch) -> Played | None:
        """The games with shared calls, or None if those may not be the games of a plain loop."""
        try:
            played = self.shared.play(games)
        except StrategyError:
            if not watch.check_generators():  # if the fault is the strategy's, then that game raises it on its own
                self._whole_games.play(games.part([self.shared.latest_game]))
            return None
        if watch.check_generators() or not self.shared.answers_alike_again():
            return None
        is_short = len(self.player.start.words.guesses) <= _SHORT_LIST
        spread = np.linspace(len(games.answers) - 1, 0, (_GAMES_ON_A_SHORT_LIST if is_short else _WHOLE_GAMES) - 1)
        some = games.part(np.append(played.turns.argmax(), spread.astype(int)))._replace(record=True)
        alike = np.array_equal(self._whole_games.play(some).guesses, self.shared.play(some).guesses)
        return played if alike and not watch.check_generators() else None
