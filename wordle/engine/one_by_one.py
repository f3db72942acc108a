"""Play many games one at a time, through game.py."""

from collections.abc import Callable

import numpy as np

from .. import game
from ..choices import Choice
from ..display.progress import progress
from ..errors import StrategyError, describe
from ..feedback import History
from ..game import Player, Remaining
from ..strategies import Pool
from .games import Games, Played
from .streams import draw, stream_after
from .watch import Watch


class OneByOne:
    """Plays a player's games in order. A `watch` hears every choice, and `remaining` makes each game's pool."""

    def __init__(
        self, player: Player, watch: Watch | None = None, remaining: Callable[[Player, str], Remaining] = Remaining
    ) -> None:
        self._player = player
        self._watch = watch
        self._remaining = remaining
        self._tree: dict[History, str] = {}
        self._as_tree = False
        self._stream = 0
        self._sampled = False

    def play(self, games: Games) -> Played:
        words = self._player.start.words
        self._as_tree = games.as_tree
        turns = []
        guesses: list[str] = []
        with progress(self._player.name, len(games.answers), "games") as bar:
            for answer, self._stream in zip(words.coded.text[games.answers], games.streams.tolist(), strict=True):
                history = self._play_game(answer)
                turns.append(len(history) + (history[-1].guess != answer))
                if games.record:
                    guesses += [turn.guess for turn in history]
                bar.update()
        varies = self._watch is not None and self._watch.check_generators()
        return Played(np.array(turns, np.int32), words.coded.ids(guesses), self._sampled or varies)

    def _play_game(self, answer: str) -> History:
        rng = None
        if self._player.renew:  # a tree's games have one stream between them, so there the answer tells them apart
            rng = np.random.default_rng([self._stream, *answer.encode()] if self._as_tree else self._stream)
        if self._watch:
            self._watch.begin_game(rng)
        player = self._player if rng is None else renewed(self._player, rng)
        if isinstance(player.method, Pool):
            history = game.play_pool(player, answer, self._pick, self._remaining(player, answer))
        else:
            history = game.play(player, answer, self._pick)
        if self._watch:
            self._watch.end_game()
        return history

    def _pick(self, choice: Choice, history: History) -> str:
        if self._watch:
            self._watch.hear(history, choice)
        guess = choice.words[0]
        if len(choice.words) > 1:
            self._sampled = True
            stream = stream_after(self._stream, history) if self._as_tree else self._stream
            guess = choice.words[draw(choice, stream, len(history))]
        return self._tree.setdefault(history, guess) if self._as_tree else guess


def renewed(player: Player, rng: np.random.Generator) -> Player:
    """The player with a new instance of any class, and with `rng` given to the code that takes it."""
    if player.renew is None:
        return player
    try:
        return player._replace(method=player.renew(rng))
    except (Exception, SystemExit) as error:
        raise StrategyError(f"{player.name} failed at the start, while being made: {describe(error)}.") from error
