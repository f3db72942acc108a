"""Help with a game that is being played elsewhere."""

import contextlib
import re
from functools import partial
from html import escape

import ipywidgets as ui
from matplotlib.figure import Figure

from ..errors import WordleError, first_few
from ..play.assistant import Advice, Assistant, Correction, percent
from ..results.tiles import board_html
from ..words.notation import History, parse_colours
from ..words.spelling import capitals, clean
from .controls import ListChoice, TileRow, legend, row, still, text_box, tick_box
from .panel import Panel

_SHOWN = 30


class AssistantPanel(Panel):
    """Type a guess, click its tiles or type its colours, and see what fits and what to play."""

    def __init__(self, words: str = "nyt", *, history: History = (), hard: bool = False, tree: str = "") -> None:
        super().__init__("assistant")
        self._assistant = Assistant(words, history=history, hard=hard, tree=tree or None)
        self._list, self._hard = ListChoice(words), tick_box("Hard mode", hard)
        self._tree = text_box("Follow a tree", str(tree), "tree.json", "18em")
        self._guess = text_box("Guess", width="11em", live=True)
        self._colours = text_box("Colours", hint="or click the tiles", live=True)
        self._tiles = TileRow(lambda colours: setattr(self._colours, "value", colours))
        self._board, self._fits, self._options = ui.HTML(), ui.HTML(), ui.VBox()
        buttons = (
            self._button("Add row", self._add),
            self._button("Undo", self._undo),
            self._button("Clear", self._clear),
        )
        entry = [row(self._guess, self._colours, *buttons), row(self._tiles, legend())]
        settings = row(self._list, self._hard, self._tree)
        self.children = [settings, self._board, *entry, self._message, self._fits, self._options]
        self._watch(self._reconfigure, self._list.menu, self._list.file, self._hard, self._tree)
        self._watch(self._draft, self._guess, self._colours)
        self._guarded(self._advise)()

    def _build(self, history: History) -> None:
        tree = self._tree.value.strip() or None
        self._assistant = Assistant(self._list.source, history=history, hard=self._hard.value, tree=tree)
        self._advise()

    def _reconfigure(self) -> None:
        try:
            self._build(self._assistant.history)
        except WordleError as error:
            raise WordleError(f"{error} The earlier settings still apply.") from None

    def _clear(self) -> None:
        self._build(())

    def _typed(self) -> tuple[str, str]:
        """The colours may also follow the guess in its own box."""
        guess, *rest = re.split(r"[\s=]+", self._guess.value.strip(), maxsplit=1)
        return guess, self._colours.value.strip() or "".join(rest)

    def _draft(self) -> None:
        (guess, typed), words = self._typed(), self._assistant.words
        colours = "B" * words.length
        with contextlib.suppress(WordleError):  # half typed; Add row says what is wrong
            colours = parse_colours(typed, words.length)
        letters = capitals(clean(guess, words.language), words.language)
        self._tiles.show(letters.ljust(words.length)[: words.length], colours)

    def _add(self) -> None:
        guess, typed = self._typed()
        if not guess:
            raise WordleError("Type the word that you guessed first.")
        self._assistant.add(guess, typed or self._tiles.colours)
        self._guess.value = self._colours.value = ""
        self._advise()

    def _undo(self) -> None:
        history = self._assistant.history
        self._assistant.undo()
        self._guess.value, self._colours.value = history[-1] if history else ("", "")
        self._advise()

    def _correct(self, correction: Correction) -> None:
        history: list[tuple[str, str]] = list(self._assistant.history)
        history[correction.row - 1] = correction.guess, correction.colours
        self._build(history)

    def _advise(self) -> None:
        advice = self._assistant.advice()
        self._board.value = board_html(self._assistant.history, language=self._assistant.words.language)
        self._fits.value = _fits_html(advice)
        choices = [(s.word, partial(setattr, self._guess, "value", s.word), s.reason) for s in advice.suggestions]
        fixes = [("Fix", partial(self._correct, correction), str(correction)) for correction in advice.corrections]
        self._options.children = [
            ui.HBox([self._button(label, action, "7em"), ui.HTML(escape(text))])
            for label, action, text in [*choices, *fixes]
        ]
        self._draft()

    def _still(self) -> Figure:
        return still(self._assistant.history, str(self._assistant.advice()))


def _fits_html(advice: Advice) -> str:
    paragraphs = [f"<b>{escape(note)}</b>" for note in advice.notes]
    if advice.suggestions:
        words = [
            f"<{'b' if listed else 'i'}>{escape(word)}</{'b' if listed else 'i'}>&nbsp;{escape(percent(chance))}"
            for word, chance, listed in advice.candidates[: _SHOWN + 1]
        ]
        paragraphs += [f"{advice._headline()} (in bold): {first_few(words, _SHOWN)}", "Best next guesses:"]
    return "".join(f'<p style="line-height:1.5;margin:.4em 0">{text}</p>' for text in paragraphs)
