"""Play a game."""

from functools import partial

import ipywidgets as ui
from matplotlib.figure import Figure

from ..feedback import TURNS
from ..play.game import Game
from ..results.tiles import board_html, tile_html
from ..words.spelling import capitals
from .controls import ListChoice, legend, paint, preformatted, row, still, text_box, tick_box
from .panel import Panel

_QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]


class GamePanel(Panel):
    """Six guesses, typed or clicked. Settings apply from the next New game; hard mode, before a first guess."""

    def __init__(
        self,
        words: str = "original",
        *,
        answer: str | None = None,
        hard: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__("game")
        self._list, self._hard = ListChoice(words), tick_box("Hard mode", hard)
        self._secret = ui.Password(description="Answer", placeholder="random", layout={"width": "14em"})
        self._guess = text_box("Guess", hint="type, then Enter")
        self._board, self._keyboard, self._status = ui.HTML(), ui.VBox(), ui.HTML()
        settings = row(self._list, self._hard, self._secret, self._button("New game", self._restart))
        self.children = [
            settings,
            self._board,
            row(self._guess, legend()),
            self._keyboard,
            self._message,
            self._status,
        ]
        self._guess.observe(lambda change: change["new"] and self._guarded(self._typed)(), "value")
        self._watch(self._set_hard, self._hard)
        self._start(Game(words, answer=answer, hard=hard, seed=seed))

    def guess(self, word: str) -> None:
        """Play a word as if it had been typed."""
        self._guess.value = word

    def _set_hard(self) -> None:
        if not self.game.history:
            self.game.hard = self._hard.value

    def _restart(self) -> None:
        self._start(Game(self._list.source, answer=self._secret.value.strip() or None, hard=self._hard.value))
        self._secret.value = ""

    def _start(self, game: Game) -> None:
        self.game, self._draft, alphabet = game, "", game.words.alphabet[:120]
        latin = set(alphabet) <= set("".join(_QWERTY))
        lines = _QWERTY if latin else [alphabet[start : start + 12] for start in range(0, len(alphabet), 12)]
        self._keys = {key: self._button(key, partial(self._press, key), "2.7em") for key in "".join(lines)}
        for key in self._keys.values():
            key.layout.padding = "0"
        rows = [[self._keys[key] for key in line] for line in lines]
        rows[-1] += [self._button("Delete", self._delete), self._button("Enter", self._enter)]
        self._keyboard.children = [ui.HBox(keys) for keys in rows]
        self._draw()

    def _press(self, letter: str) -> None:
        self._draft = (self._draft + letter)[: self.game.words.length]
        self._draw()

    def _delete(self) -> None:
        self._draft = self._draft[:-1]
        self._draw()

    def _typed(self) -> None:
        word, self._guess.value = self._guess.value, ""
        self._play(word)

    def _enter(self) -> None:
        self._play(self._draft)

    def _play(self, word: str) -> None:
        self.game.guess(word)
        self._draft = ""
        self._draw()

    def _draw(self) -> None:
        game, language = self.game, self.game.words.language
        drafts = ["" if game.over else capitals(self._draft, language), *[""] * TURNS][: TURNS - len(game.history)]
        empty = ["".join(tile_html(c, None) for c in draft.ljust(game.words.length)) for draft in drafts]
        self._board.value = board_html(game.history, language=language) + "".join(f"<div>{r}</div>" for r in empty)
        known = game.keyboard()
        for letter, key in self._keys.items():
            paint(key, capitals(letter, language), known.get(letter))
            key.style.text_decoration = "line-through" if known.get(letter) == "B" else None
        self._hard.disabled = bool(game.history) and not game.over
        self._status.value = f"<b>{game.status()}</b>" + (preformatted(game.share()) if game.over else "")

    def _still(self) -> Figure:
        return still(self.game.history, self.game.status())
