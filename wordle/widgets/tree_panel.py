"""Click through a tree."""

import contextlib
from html import escape

from matplotlib.axes import Axes

import wordle

from ..errors import WordleError, first_few
from ..feedback import Turn
from ..files.folders import locate
from ..files.notation import parse_colours
from ..plots import tree_top
from ..trees.browser import Browser
from ..trees.tree import Tree
from ..wordlists import Words, checked_opening
from .board import Board, Request, choice
from .controls import ListPicker, Picker, row, text_box, tick_box
from .exploring import check_quick
from .panel import Panel

_SHOWN = 20
_HINT = "Click the tiles and follow them, or pick a branch: ↓ and ↑ move, Enter descends, Backspace goes back."


class TreePanel(Panel):
    """Walk down a tree by colours. `strategy` is a name, a file or a `Tree`, and it plays on `words`."""

    def __init__(self, strategy: str | Tree = "entropy", words: Words = "original") -> None:
        super().__init__("tree")
        named = {name: name for name in wordle.STRATEGIES}
        if isinstance(strategy, str) and strategy not in named:
            named[strategy] = strategy
            with contextlib.suppress(WordleError):  # it need not be a file
                named[strategy] = locate(strategy)
        self._strategy = Picker("Strategy", named, strategy, "tree.json")
        self._list = ListPicker(words)
        self._hard = tick_box("Hard mode")
        self._opener = text_box("Opener", hint="its own", width="11em")
        self._browser: Browser | None = None
        actions = {"enter": self._follow, "paste": self._paste, "choose": lambda request: self._go(request.value)}
        actions |= {"Follow these colours": self._follow, "Back": self._back}
        self._board = Board(actions, _HINT, colouring=True, height=1)
        self._board.add_class("wordle-result")
        settings = row(*self._list.fields, self._opener, self._hard)
        self._lay_out(row(*self._strategy.fields), settings, self._activity, self._board)
        for setting in (self._strategy, self._list, self._opener, self._hard):
            setting.watch(lambda: self._activity.start(self._load))
        self._activity.now(self._load)

    def _load(self) -> None:
        """If this fails the old tree vanishes, so that it cannot be taken for the new one."""
        try:
            self._browser = Browser(self._tree())
        except BaseException:
            self._browser = None
            self._board.layout.display = "none"
            raise
        self._board.layout.display = None
        with self._board.hold_sync():
            self._draw()

    def _tree(self) -> Tree:
        for field in (*self._strategy.fields, *self._list.fields, self._opener):
            field.message.say()
        self._use_settings(not self._strategy.path)
        with self._strategy.message.blamed():
            source = self._strategy.source()
            if self._strategy.path and source not in wordle.STRATEGIES:
                source = wordle.load_tree(source)
        self._use_settings(not isinstance(source, Tree))
        if isinstance(source, Tree):
            return source
        with self._list.message.blamed():
            lists = wordle.word_lists(self._list.source())
        with self._opener.message.blamed():
            opener = checked_opening(self._opener.value, lists)
        with self._strategy.message.blamed():
            check_quick(source, lists)
        return wordle.tree(source, lists, opener=opener or None, hard=self._hard.value or None)

    def _use_settings(self, used: bool) -> None:
        """A finished tree has its own words, opener and mode."""
        self._list.enable(used)
        self._opener.control.disabled = self._hard.control.disabled = not used

    def _current(self) -> Browser:
        if self._browser is None:
            raise WordleError("No tree is loaded.")
        return self._browser

    def _go(self, colours: str) -> None:
        self._current().go(colours)
        self._draw()

    def _follow(self, request: Request) -> None:
        self._go(request.colours)

    def _paste(self, request: Request) -> Turn:
        return Turn(request.word, parse_colours(request.value, len(request.word)))

    def _back(self, _: Request) -> None:
        self._current().back()
        self._draw()

    def _draw(self) -> None:
        browser = self._current()
        board = self._board
        here = browser.here
        branches = browser.branches()
        board.length = len(here.guess)
        board.given = here.guess
        board.show(browser.history, drafting=True)
        board.status = f"Play {here.guess}."
        counts = " → ".join(f"{len(stop.words):,}" for stop in browser.trail)
        left = f"{counts} left, and {here.expected:.3f} guesses expected from here:"
        board.aside = (
            f"<p>{escape(str(browser.tree))}</p><p><b>{left}</b> {escape(first_few(here.words, _SHOWN))}</p>"
            f"<p><b>{'Branches, largest first' if branches else 'This guess wins.'}</b></p>"
        )
        board.choices = [
            choice(here.guess, f"{len(words):,} left, play {guess}, {expected:.2f} expected", colours, colours)
            for colours, guess, words, expected in branches
        ]

    def _still(self, ax: Axes) -> None:
        tree_top(self._current().tree, branches=3, ax=ax)
