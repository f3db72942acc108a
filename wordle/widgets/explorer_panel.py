"""Compare strategies, and watch them play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from html import escape

import ipywidgets as ui
from matplotlib.axes import Axes

import wordle

from ..display.names import LISTS
from ..display.tiles import LEGEND
from ..errors import WordleError, whole_number
from ..lab.comparison import Comparison
from ..plots import histogram
from ..wordlists import Words, checked_opening
from .controls import ListPicker, html, row, text_box, tick_box
from .exploring import LAST_BAR, Exploration, about
from .panel import Panel
from .pictures import chart_html


class ExplorerPanel(Panel):
    """Choose strategies, words, opener, hard mode and seed. The chart and the comparison follow.

    It starts with these `strategies`, `words` and `seed`, and shows how each strategy finds `answer` if one is given.
    """

    def __init__(
        self,
        strategies: Sequence[str] = ("fontenot", "entropy"),
        words: Words = "original",
        *,
        answer: str = "",
        seed: int = 0,
    ) -> None:
        super().__init__("explorer")
        chosen = [strategies] if isinstance(strategies, str) else strategies
        self._ticks = {name: tick_box(name, name in chosen) for name in [*wordle.STRATEGIES, *chosen]}
        self._list = ListPicker(words)
        self._opener = text_box("Opener", hint="its own", width="11em")
        self._hard = tick_box("Hard mode")
        self._seed = text_box("Seed", seed, width="8em", kind=ui.IntText)
        self._answer = text_box("Watch them find", answer, "a word, then Enter", "19em")
        self._results = ui.HTML()
        self._games = ui.HTML()
        self._code = ui.HTML()
        self._comparison: Comparison | None = None
        self._settings = *self._list.fields, self._opener, self._hard, self._seed, self._answer
        results = [part.add_class("wordle-result") for part in (self._results, self._games, self._code)]
        ticks = row(*(ui.VBox([tick, _small_print(about(name))]) for name, tick in self._ticks.items()))
        lists = _small_print("\n".join(f"{name}: {text}" for name, text in LISTS.items()))
        self._lay_out(ticks.add_class("wordle-strategies"), row(*self._settings), lists, self._activity, *results)
        update = partial(self._activity.start, self._update)
        self._list.watch(update)
        for setting in (*self._ticks.values(), self._opener, self._hard, self._seed, self._answer):
            setting.watch(update)
        self._activity.now(self._show_comparison)
        if answer and self._comparison:  # a game can take a long search, which then goes on under the Stop button
            self._activity.start(self._update)
            self._activity.wait(3)

    def _exploration(self) -> Exploration:
        """Each setting is checked by itself, so that its error appears beside it."""
        for field in self._settings:
            field.message.say()
        chosen = tuple(name for name, tick in self._ticks.items() if tick.value)
        with self._list.message.blamed():
            source = self._list.source()
            lists = wordle.word_lists(source)
        with self._opener.message.blamed():
            checked_opening(self._opener.value, lists)
        with self._seed.message.blamed():
            seed = whole_number("The seed", self._seed.value, 0, 2**63)
        words = source if isinstance(source, str) else lists
        return Exploration(chosen, words, self._opener.value, self._hard.value, seed)

    def _show_comparison(self) -> Exploration:
        """If this fails the old results vanish, so that they cannot be taken for the new ones."""
        self._games.value = ""
        try:
            exploration = self._exploration()
            comparison = exploration.comparison()
            if not self._comparison or comparison.results != self._comparison.results:
                chart = partial(histogram, comparison, most=LAST_BAR)
                self._results.value = chart_html(chart, "The share of games by number of guesses") + html(comparison)
        except BaseException:
            self._comparison = None
            self._results.value = ""
            self._code.value = ""
            raise
        self._comparison = comparison
        exploration = replace(exploration, strategies=tuple(comparison.results))
        self._show_code(exploration.code())
        return exploration

    def _update(self) -> None:
        exploration = self._show_comparison()
        answer = self._answer.value.strip()
        if answer:
            with self._answer.message.blamed():
                games = exploration.games(answer)
            if games:
                boards = "".join(f"<div>{html(game)}</div>" for game in games.values())
                self._games.value = f'<div class="wordle-games">{boards}</div><p class="wordle-hint">{LEGEND}</p>'
            self._show_code(exploration.code(answer, games))

    def _show_code(self, code: str) -> None:
        self._code.value = f"<b>The same in Python</b><pre>{escape(code)}</pre>"

    def _still(self, ax: Axes) -> None:
        if self._comparison is None:
            raise WordleError("Nothing has been compared.")
        histogram(self._comparison, most=LAST_BAR, ax=ax)


def _small_print(text: str) -> ui.HTML:
    return ui.HTML(escape(text)).add_class("wordle-about")
