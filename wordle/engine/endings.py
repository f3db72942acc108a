"""Games from one opener after another, for a strategy that sees only the candidates and the guesses.

Such a strategy ends a set of candidates in the same way however it came to them, so each ending is played once.
"""

from collections import defaultdict

import numpy as np

from ..errors import StrategyError
from ..feedback import Turn
from ..game import Player, choice_in
from ..patterns.codes import decode, encode
from ..patterns.wordset import WordSet
from ..position import Position
from .watch import Watch

Ids = tuple[int, ...]  # of some candidates
Ending = tuple[str, bytes]  # their guess, and how many guesses each of them takes

_DEEPEST = 50  # guesses
_MOST_KEPT = 1_500_000  # endings, which take about 600 MB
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
        self._known: dict[Ids, Ending] = {}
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
        """Most sets are tiny, and for those plain lists are far quicker than arrays."""
        guess, *later = guesses
        splitter = position.left.splitter
        ids = position.left.ids.tolist()
        groups = defaultdict(list)
        for word, code in zip(ids, splitter.codes(guess, position.left.ids).tolist(), strict=True):
            groups[code].append(word)
        lengths = {splitter.coded.index[guess]: 0}
        groups.pop(encode("G" * len(guess)), None)
        for code, group in groups.items():
            known = None if later else self._known.get(tuple(group))
            if known and len(group) == 1:
                lengths[group[0]] = known[1][0]
            elif known and self._checks_left <= 0:
                lengths.update(zip(group, known[1], strict=True))
            else:
                turn = Turn(guess, decode(code, len(guess)))
                following = position.following(turn, WordSet(splitter, np.array(group)))
                ending = self._after(following, tuple(later)) if later else self._ending(following, tuple(group))
                lengths.update(zip(group, ending, strict=True))
        return bytes([lengths[word] + 1 for word in ids])

    def _ending(self, position: Position, ids: Ids) -> bytes:
        guess = self._guess(position)
        known = self._known.get(ids)
        if known is None:
            known = self._known[ids] = guess, self._after(position, (guess,))
        else:
            self._checks_left -= 1
        if known[0] != guess:
            raise CannotRememberError
        return known[1]

    def _guess(self, position: Position) -> str:
        try:
            choice = choice_in(position, self._player)
        except StrategyError:
            raise CannotRememberError from None
        if len(choice.words) > 1 or len(position.history) > _DEEPEST:
            raise CannotRememberError
        return choice.words[0]
