"""Watch whole games, to tell whether a strategy draws for itself, and to refuse one whose games affect each other."""

import numpy as np

from ..choices import Choice
from ..errors import StrategyError, first_few
from ..feedback import History
from ..game import Player
from ..position import where
from .generators import Generators

_WORDS_KEPT = 2_000_000  # over all the choices that are remembered

_WAYS_OUT = """\
So one game may affect the next. Say which you mean:
  - State for one game goes in a class, since each game gets a new instance: pass Mine, and not Mine().
  - Random choices come from an argument rng, as in def play(position, rng).
  - To learn from game to game, give per_game=True, or --per-game. Every game is then played in order, as it comes."""
_NOT_ASKED = "\nIt is not asked about fixed moves, such as an opener, so it cannot reset itself at the first move."


class TwoGuessesError(StrategyError):
    """A strategy gave two guesses in one position, and no generator explains that."""


class Watch:
    """Hears the choices of one game after another.

    Attributes:
        heard: The first choice in each position.
        varies: Whether a generator has moved, or with `per_game=True` whether two games have differed.
        drew_at_once: Whether a generator of the strategy's own moved in the first game.
    """

    def __init__(self, player: Player, earlier: "Watch | None" = None) -> None:
        """Finding the generators takes a while, so give any `earlier` watch of the same strategy."""
        self.heard: dict[History, Choice] = {}
        self.varies = False
        self.drew_at_once = False
        self._player = player
        self._known = Generators(earlier._members()) if earlier else Generators.alive()
        self._made_in_first_game = Generators()
        self._is_first_game = earlier is None
        self._rng = Generators()  # the one that this game was given
        self._before_any_draw: set[History] = set()  # no draw can explain another guess in these positions
        self._words_kept = 0

    def begin_game(self, rng: np.random.Generator | None) -> None:
        if rng is not None and not self.varies:
            self._rng = Generators([rng.bit_generator])

    def hear(self, history: History, choice: Choice) -> None:
        if self._is_first_game and not self.check_generators():
            self._before_any_draw.add(history)
        if self.varies and history not in self._before_any_draw:
            return
        earlier = self.heard.get(history)
        if earlier is None and self._words_kept < _WORDS_KEPT:
            self.heard[history] = choice
            self._words_kept += len(choice.words) + len(history)
        elif earlier not in (None, choice):
            self._explain(history, choice)

    def end_game(self) -> None:
        self.varies = self.varies or self._rng.moved()
        if self._is_first_game:
            self._is_first_game = False
            self.drew_at_once = self._known.moved()
            self._made_in_first_game = self._new_generators()

    def check_generators(self) -> bool:
        """Bring `varies` up to date, and return it."""
        self.varies = self.varies or any(generators.moved() for generators in self._watched())
        return self.varies

    def rewind(self) -> None:
        """Undo the draws that were made outside whole games."""
        for generators in self._watched():
            generators.rewind()

    def _watched(self) -> list[Generators]:
        return [self._rng, self._known, self._made_in_first_game]

    def _members(self) -> list[object]:
        return [*self._known.members, *self._made_in_first_game.members]

    def _new_generators(self) -> Generators:
        return Generators.alive(but=[*self._members(), *self._rng.members])

    def _explain(self, history: History, choice: Choice) -> None:
        """Two games differ here. That takes a draw, from a generator that was there or that the strategy has made."""
        if self.check_generators() and history not in self._before_any_draw:
            return
        if not (self._player.per_game or self._made_in_first_game.moved() or self._new_generators().members):
            first, second = _told_apart(self.heard[history], choice)
            raise TwoGuessesError(
                f"{self._player.name} chose {first} {where(history)} in one game, and {second} there in another, "
                f"with no random generator to explain it. {_WAYS_OUT}"
                + (_NOT_ASKED if self._player.book.move((), hard=False) else "")
            )
        self.varies = True
        self._before_any_draw.clear()


def _told_apart(one: Choice, other: Choice) -> tuple[str, str]:
    """Two choices in words. Each starts with the guesses that the other lacks."""

    def quoted(choice: Choice, rival: Choice) -> str:
        shared = set(rival.words)
        words = first_few([repr(word) for word in sorted(choice.words, key=shared.__contains__)], 3)
        weights = f" by the weights {first_few(list(map(str, choice.weights)), 3)}" if choice.weights else ""
        return words if len(choice.words) == 1 else f"among {words}{weights}"

    return quoted(one, other), quoted(other, one)
