"""Compare strategies, and watch them play."""

from collections.abc import Sequence

import ipywidgets as ui
from matplotlib.figure import Figure

from ..play.explorer import Choices
from ..plots import histogram
from ..results.comparison import Comparison
from ..strategies.catalogue import STRATEGIES, strategy
from .controls import ListChoice, legend, preformatted, row, text_box, tick_box
from .panel import Panel, png


class ExplorerPanel(Panel):
    """Choose strategies, words, opener, hard mode and seed. The chart and the comparison follow."""

    def __init__(
        self,
        strategies: Sequence[str] = ("fontenot", "entropy"),
        words: str = "original",
        *,
        answer: str = "",
        seed: int = 0,
    ) -> None:
        super().__init__("explorer")
        chosen = [strategies] if isinstance(strategies, str) else strategies
        for name in chosen:
            strategy(name)  # refuses an unknown one
        self._ticks = {name: tick_box(name, name in chosen) for name in [*STRATEGIES, *chosen]}
        self._list, self._opener = ListChoice(words), text_box("Opener", hint="its own", width="11em")
        self._hard = tick_box("Hard mode")
        self._seed = ui.IntText(
            seed, description="Seed", style={"description_width": "initial"}, layout={"width": "8em"}
        )
        self._answer = text_box("Watch them find", answer, "a word, then Enter", "20em")
        self._chart, self._table = ui.Image(format="png", layout={"max_width": "850px"}), ui.HTML()
        self._games, self._code = ui.HTML(), ui.HTML()
        self._results = ui.VBox([self._chart, self._table])
        self._table.add_class("jp-RenderedHTMLCommon")
        settings = row(self._list, self._opener, self._hard, self._seed)
        watching = [row(self._answer, legend()), self._games, self._code]
        self.children = [row(*self._ticks.values()), settings, self._message, self._results, *watching]
        lists = self._list.menu, self._list.file
        self._watch(self._update, *self._ticks.values(), *lists, self._opener, self._hard, self._seed)
        self._watch(self._trace, self._answer)
        self._guarded(self._update)()

    def _choices(self) -> Choices:
        chosen = tuple(name for name, tick in self._ticks.items() if tick.value)
        return Choices(chosen, self._list.source, self._opener.value, self._hard.value, self._seed.value)

    def _update(self) -> None:
        """If this fails, the old results vanish, so that they cannot be taken for the new ones."""
        self._games.value, self._code.value = "", "Playing…"
        self._table.value = "<p><b>Playing…</b></p>"
        try:
            comparison = self._choices().comparison()
            table = comparison._repr_html_()
            self._chart.value = png(_chart(comparison))
        except BaseException:
            self._results.layout.display, self._code.value, self._table.value = "none", "", ""
            raise
        self._table.value, self._results.layout.display = f'<div style="line-height:1.3">{table}</div>', None
        self._trace()

    def _trace(self) -> None:
        choices, answer = self._choices(), self._answer.value.strip()
        self._games.value = ""
        self._code.value = f"The same in Python:{preformatted(choices.code(answer))}"
        boards = [f"<div>{record._repr_html_()}</div>" for record in choices.games(answer)] if answer else []
        self._games.value = f'<div style="display:flex;flex-wrap:wrap;gap:1em 2em">{"".join(boards)}</div>'

    def _still(self) -> Figure:
        return _chart(self._choices().comparison())


def _chart(comparison: Comparison) -> Figure:
    figure = Figure((8.5, 2.9), layout="constrained")
    histogram(comparison, most=10, ax=figure.subplots())
    return figure
