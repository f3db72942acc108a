"""Play a game."""

import ipywidgets as ui
from matplotlib.axes import Axes

from ..feedback import TURNS, Turn
from ..play.puzzle import Game
from ..plots import board as draw_board
from ..wordlists import Words
from .board import Board, Request
from .controls import ListPicker, row, text_box, tick_box
from .panel import Panel

_CHOSEN = "The answer is the word that was typed in."


class GamePanel(Panel):
    """A game, typed or clicked. The arguments are those of `Game`, and `game` is the one in play."""

    def __init__(
        self,
        words: Words | None = None,
        *,
        answer: str | None = None,
        hard: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__("game")
        self._list = ListPicker(words)
        self._hard = tick_box("Hard mode", hard)
        self._secret = text_box("Next answer", hint="random", kind=ui.Password)
        actions = {"enter": self._enter, "paste": self._paste, "New game": self._new}
        self._board = Board(actions, "Click the board, type a word and press Enter.", most=TURNS)
        self._lay_out(row(*self._list.fields, self._hard, self._secret), self._activity, self._board)
        self._list.watch(self._start)
        self._hard.watch(self._set_hard)
        self._start(answer, seed)

    def guess(self, word: str) -> None:
        """Play a word as if it had been typed."""
        self._board.ask("enter", word)

    def _start(self, answer: str | None = None, seed: int | None = None, *, chosen: bool = False) -> None:
        with self._activity.noting():
            self.game = Game(self._list.source(), answer=answer, hard=self._hard.value, seed=seed)
        self._chosen = chosen  # whether the answer is the one that was typed into the box
        self._draw()

    def _new(self, _: Request) -> None:
        """A word that was typed in stays until it has been played for, so that a second click cannot lose it."""
        self._secret.message.say()
        if secret := self._secret.control.value.strip():
            with self._secret.message.blamed():
                self._start(secret, chosen=True)
            self._secret.control.value = ""
        elif self.game.history or not self._chosen:
            self._start()

    def _set_hard(self) -> None:
        """A finished game keeps its board and its share text. The setting is then tried on a game like the next."""
        game = Game(self.game.words) if self.game.over else self.game
        game.hard = self._hard.value

    def _enter(self, request: Request) -> None:
        if request.word:
            self.game.guess(request.word)
            self._draw()

    def _paste(self, request: Request) -> Turn:
        return self._board.fitted(self.game.words.clean(request.value))

    def _draw(self) -> None:
        game = self.game
        board = self._board
        board.spell(game.words)
        board.show(game.history, drafting=not game.over)
        board.status = f"{game.status()} {_CHOSEN}" if self._chosen and not game.over else game.status()
        board.share = game.share() if game.over else ""
        board.known = game.keyboard()
        self._hard.message.say()
        self._list.used(game.words, game.notes)

    def _still(self, ax: Axes) -> None:
        draw_board(self.game, ax=ax)
