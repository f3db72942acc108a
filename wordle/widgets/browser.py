"""Click through a tree."""

from html import escape

import ipywidgets as ui
from matplotlib.figure import Figure

from ..engine.experiments import tree
from ..errors import WordleError, first_few
from ..play.browser import Browser
from ..play.explorer import check_quick
from ..plots import tree_top
from ..results.tiles import SQUARES, board_html
from ..results.trees.reading import load_tree
from ..results.trees.tree import Tree
from ..strategies.catalogue import STRATEGIES
from ..words.lists import word_lists
from ..words.spelling import capitals
from .controls import ListChoice, TileRow, legend, menu, row, text_box, tick_box
from .panel import Panel

_SHOWN = 40


class TreePanel(Panel):
    """Browse a strategy's tree, a saved one, or a `Tree`, by colours."""

    def __init__(self, strategy: str | Tree = "entropy", words: str = "original") -> None:
        super().__init__("tree")
        self._given = {f"{strategy.name} (given)": strategy} if isinstance(strategy, Tree) else {}
        self._strategy = menu("Strategy", STRATEGIES, next(iter(self._given), str(strategy)))
        self._list, self._hard = ListChoice(words), tick_box("Hard mode")
        self._opener = text_box("Opener", hint="its own", width="11em")
        self._file = text_box("Or load a tree", hint="tree.json", width="18em")
        self._browser: Browser | None = None
        self._board, self._here, self._tiles = ui.HTML(), ui.HTML(), TileRow()
        self._branches = ui.Select(rows=8, layout={"width": "38em", "max_width": "100%"})
        follow = self._button("Follow these colours", lambda: self._go(self._tiles.colours))
        moves = row(self._tiles, follow, self._button("Back", self._back), legend())
        self._view = ui.VBox([self._board, moves, self._here, self._branches])
        settings = row(self._strategy, self._list, self._opener, self._hard, self._file)
        self.children = [settings, self._message, self._view]
        self._watch(self._load, self._strategy, self._list.menu, self._list.file, self._opener, self._hard, self._file)
        self._watch(self._clicked, self._branches)
        self._guarded(self._load)()

    def _load(self) -> None:
        name, path = self._strategy.value, self._file.value.strip()
        self._browser, self._view.layout.display = None, "none"
        if path or name in self._given:
            chosen = load_tree(path) if path else self._given[name]
        else:
            lists = word_lists(self._list.source)
            check_quick([name], lists)
            self._say("Building the tree…")
            chosen = tree(name, lists, opener=self._opener.value or None, hard=self._hard.value or None)
        self._say(str(chosen))
        self._browser, self._view.layout.display = Browser(chosen), None
        self._draw()

    def _current(self) -> Browser:
        if self._browser is None:
            raise WordleError("No tree is loaded.")
        return self._browser

    def _go(self, colours: str) -> None:
        self._current().go(colours)
        self._draw()

    def _clicked(self) -> None:
        if self._branches.value:
            self._go(self._branches.value)

    def _back(self) -> None:
        self._current().back()
        self._draw()

    def _draw(self) -> None:
        browser = self._current()
        here = browser.here
        self._board.value = board_html(browser.history, (f"{len(stop.words):,} left" for stop in browser.trail[1:]))
        self._tiles.show(capitals(here.guess), "B" * len(here.guess))
        words = first_few(here.words, _SHOWN)
        headline = f"Play {here.guess}. {len(here.words):,} left, and {here.expected:.3f} guesses expected from here."
        self._here.value = f'<div style="line-height:1.5"><b>{escape(headline)}</b><br>{escape(words)}</div>'
        branches = [
            (
                f"{''.join(SQUARES[c] for c in stop.colours)} {stop.colours}: {len(stop.words):,} left, "
                f"play {stop.guess}, {stop.expected:.2f} expected",
                stop.colours,
            )
            for stop in browser.branches()
        ]
        self._branches.index = None
        self._branches.options = [("Or click a branch:" if branches else "This guess wins.", ""), *branches]

    def _still(self) -> Figure:
        figure = Figure((9, 3.6), layout="constrained")
        tree_top(self._current().tree, branches=4, ax=figure.subplots())
        return figure
