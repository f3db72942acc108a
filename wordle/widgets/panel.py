"""What every panel has: a guard on the keyboard, a place for its work, and a still picture for want of a kernel."""

import contextlib
from pathlib import Path
from typing import Any

import ipywidgets as ui
from anywidget import AnyWidget
from IPython.display import display
from matplotlib.axes import Axes

from ..errors import WordleError
from .activity import Activity
from .pictures import drawn, png

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Guard(AnyWidget):
    """Shows nothing. It brings the stylesheet, and keeps the keys pressed in a panel from the notebook."""

    _esm = Path(__file__).with_name("guard.js")
    _css = Path(__file__).with_name("style.css")


class Panel(ui.VBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.add_class("wordle-panel")
        self.add_class(f"wordle-{name}")
        self._activity = Activity()

    def _lay_out(self, *parts: ui.Widget) -> None:
        self.children = [Guard(layout={"display": "none"}), *parts]

    def _still(self, ax: Axes) -> None:
        raise NotImplementedError

    # ipywidgets 7, which Colab has, shows a widget through the second of these methods, and 8 through the first.

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = {
            _WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
            "text/plain": f"{type(self).__name__}: run this cell to use it",
        }
        with contextlib.suppress(WordleError):  # the widget itself shows the error
            bundle["image/png"] = png(drawn(self._still, (9, 3.4)), dpi=100, bbox_inches="tight")
        return bundle

    def _ipython_display_(self, **options: Any) -> None:
        display(self._repr_mimebundle_(), raw=True)
