"""Controls that several widgets use."""

import textwrap
from collections.abc import Callable, Sequence
from html import escape

import ipywidgets as ui
from matplotlib.figure import Figure

from ..feedback import Turn
from ..plots.common import draw_tiles, literal
from ..results.tiles import FILLS, INKS, LEGEND, MARKS, NAMES
from ..words.lists import NAMES as LISTS
from ..words.spelling import capitals

_LABEL = {"description_width": "initial"}


def row(*children: ui.Widget) -> ui.Box:
    return ui.Box(children, layout={"flex_flow": "row wrap", "align_items": "center", "grid_gap": "2px 8px"})


def text_box(label: str, value: str = "", hint: str = "", width: str = "15em", live: bool = False) -> ui.Text:
    """Unless `live`, its value changes on Enter or on leaving it."""
    settings = {"placeholder": hint, "continuous_update": live, "style": _LABEL, "layout": {"width": width}}
    return ui.Text(value, description=label, **settings)


def menu(label: str, options: Sequence[str], value: str) -> ui.Dropdown:
    choices = list(dict.fromkeys([*options, value]))
    return ui.Dropdown(options=choices, value=value, description=label, style=_LABEL, layout={"width": "auto"})


def tick_box(label: str, value: bool = False) -> ui.Checkbox:
    return ui.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def legend() -> ui.HTML:
    return ui.HTML(f'<small style="white-space:pre-wrap">{LEGEND}</small>')


def preformatted(text: str) -> str:
    return f'<pre style="line-height:1.35;white-space:pre-wrap;margin:.3em 0">{escape(text)}</pre>'


def paint(button: ui.Button, letter: str, colour: str | None) -> None:
    button.description = letter + MARKS.get(colour or "", "")
    button.tooltip = f"{letter}: {NAMES.get(colour or '', 'not played')}"
    button.style.button_color, button.style.text_color = (FILLS[colour], INKS[colour]) if colour else (None, None)


class ListChoice(ui.HBox):
    """A bundled list, or a file that overrides it."""

    def __init__(self, value: str) -> None:
        self.menu = menu("Words", LISTS, value if value in LISTS else "original")
        self.file = text_box("or a file", "" if value in LISTS else str(value), "my-words.txt")
        super().__init__([self.menu, self.file])

    @property
    def source(self) -> str:
        return str(self.file.value.strip() or self.menu.value)


class TileRow(ui.HBox):
    """Tiles that turn grey, yellow, green as they are clicked."""

    def __init__(self, changed: Callable[[str], object] = str) -> None:
        super().__init__()
        self.add_class("wordle-tiles")
        self.children: Sequence[ui.Button] = ()
        self._changed, self._letters, self.colours = changed, "", ""

    def show(self, letters: str, colours: str) -> None:
        self._letters, self.colours = letters, colours
        if len(self.children) != len(letters):
            self.children = [self._tile(place) for place in range(len(letters))]
        for button, letter, colour in zip(self.children, letters, colours, strict=True):
            paint(button, letter, colour)

    def _tile(self, place: int) -> ui.Button:
        def turn(_: object) -> None:
            following = "YGB"["BYG".index(self.colours[place])]
            self.show(self._letters, self.colours[:place] + following + self.colours[place + 1 :])
            self._changed(self.colours)

        layout = {"width": "3em", "height": "3em", "padding": "0"}
        button = ui.Button(layout=layout, style={"font_weight": "bold", "font_size": "15px"})
        button.on_click(turn)
        return button


def still(turns: Sequence[Turn], text: str) -> Figure:
    """Rows of tiles above some text."""
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 120, subsequent_indent="  ")]
    height = len(turns) + 0.55 * len(lines) + 0.6
    figure = Figure((9, 0.34 * height))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(-0.2, 9 / 0.34 - 0.2), ylim=(height - 0.6, -0.6))
    for y, (guess, colours) in enumerate(turns):
        draw_tiles(ax, 0, y, capitals(guess), colours)
    for number, line in enumerate(lines):
        ax.text(0, len(turns) + 0.55 * number, literal(line), family="monospace", size=8, va="center")
    ax.set_axis_off()
    return figure
