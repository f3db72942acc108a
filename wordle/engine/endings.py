"""Games from one opener after another, for a strategy that sees only the candidates and the guesses.

Such a strategy ends a set of candidates in the same way however it came to them, so each ending is played once.
"""

import numpy as np

from ..errors import StrategyError
from ..feedback import Turn, won
from ..game import Player, choice_in
from ..patterns.wordset import WordSet
from ..position import Position
from .watch import Watch

_DEEPEST = 50  # guesses
_MOST_KEPT = 3_000_000
_ASKED_AGAIN = 200


class CannotRememberError(Exception):
    """The strategy draws, fails, goes on too long, or does not give the same guess again. Plain games will say more."""


def can_remember(player: Player) -> bool:
    """Whether the candidates settle all that the player sees. In hard mode the history limits its guesses."""
    return player.by_candidates and not (player.per_game or player.renew or player.start.hard or player.book.moves)


class Endings:
    """If it `checks`, the first endings that come up again are checked, by asking the strategy once more."""

    def __init__(self, player: Player, watch: Watch | None, checks: bool) -> None:
        self._player = player
        self._watch = watch
        self._known: dict[bytes, tuple[str, bytes]] = {}  # by candidates: the guess, and the guesses that each takes
        self._checks_left = _ASKED_AGAIN if checks else 0

    def lengths(self, position: Position, opening: tuple[str, ...]) -> np.ndarray:
        """For each candidate of the position, the guesses that it takes if these words are played first."""
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        lengths = np.frombuffer(self._after(position, opening), np.uint8)
        if self._watch and self._watch.check_generators():
            raise CannotRememberError
        return lengths

    def _after(self, position: Position, guesses: tuple[str, ...]) -> bytes:
        guess, *later = guesses
        ids = position.left.ids
        splitter = position.left.splitter
        places = []
        endings = []
        for pattern, alike in splitter.groups(guess, ids, np.arange(len(ids))):
            places.append(alike)
            if won(pattern):
                endings.append(b"\0")
                continue
            left = ids[alike]
            known = None if later else self._known.get(left.tobytes())
            if known and (self._checks_left <= 0 or len(left) < 3):
                endings.append(known[1])
                continue
            following = position.following(Turn(guess, pattern), WordSet(splitter, left))
            endings.append(self._after(following, tuple(later)) if later else self._ending(following))
        lengths = np.empty(len(ids), np.uint8)
        lengths[np.concatenate(places)] = np.frombuffer(b"".join(endings), np.uint8) + 1
        return lengths.tobytes()

    def _ending(self, position: Position) -> bytes:
        guess = self._guess(position)
        key = position.left.ids.tobytes()
        if key in self._known:
            self._checks_left -= 1
            if self._known[key][0] != guess:
                raise CannotRememberError
        elif len(position.left) <= 2 and guess in position.candidates:
            self._known[key] = guess, self._of_a_pair(position, guess)
        else:
            self._known[key] = guess, self._after(position, (guess,))
        return self._known[key][1]

    def _of_a_pair(self, position: Position, guess: str) -> bytes:
        """Most endings have one or two candidates, and guess one of them. That needs no table of patterns."""
        lengths = []
        for word in position.candidates:
            if word == guess:
                lengths.append(1)
                continue
            left = position.left.without(guess)
            known = self._known.get(left.ids.tobytes())
            turn = Turn(guess, position.words.feedback(guess, word))
            lengths.append(1 + (known[1] if known else self._ending(position.following(turn, left)))[0])
        return bytes(lengths)

    def _guess(self, position: Position) -> str:
        try:
            choice = choice_in(position, self._player)
        except StrategyError:
            raise CannotRememberError from None
        if len(choice.words) > 1 or len(position.history) > _DEEPEST:
            raise CannotRememberError
        return choice.words[0]
