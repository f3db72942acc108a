"""What every widget has: a line for messages, and a still picture for readers without a kernel."""

import base64
import contextlib
import io
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as ui
from matplotlib.figure import Figure

from ..errors import WordleError


class Panel(ui.VBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.add_class(f"wordle-{name}")
        self._message = ui.HTML()

    def _guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """A callback whose notes, progress and errors appear in the widget, in words."""

        def callback(*_: object) -> None:
            self._say("")
            try:
                with contextlib.redirect_stderr(_Notes(self._say)):
                    action()
            except KeyboardInterrupt:
                self._say("Stopped.", error=True)
            except Exception as error:
                known = isinstance(error, WordleError)
                self._say(str(error) if known else f"Something failed: {type(error).__name__}: {error}", error=True)

        return callback

    def _say(self, text: str, error: bool = False) -> None:
        style = "white-space:pre-wrap;line-height:1.4;" + "color:var(--jp-error-color0,#c62828);" * error
        role, sign = ("alert", "⚠ ") if error else ("status", "")
        self._message.value = f'<div role="{role}" style="{style}">{sign}{escape(text)}</div>' if text else ""

    def _button(self, label: str, action: Callable[[], object], width: str = "auto") -> ui.Button:
        button = ui.Button(description=label, layout={"width": width})
        button.on_click(self._guarded(action))
        return button

    def _watch(self, action: Callable[[], object], *controls: ui.Widget) -> None:
        for control in controls:
            control.observe(self._guarded(action), "value")

    def _still(self) -> Figure:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options) | {
            "text/plain": f"{type(self).__name__}: run this cell to use it"
        }
        with contextlib.suppress(WordleError):  # the widget itself shows the error
            bundle["image/png"] = base64.b64encode(png(self._still())).decode()
        return dict(bundle)


class _Notes(io.TextIOBase):
    """Stands in for standard error. Whole lines stay, and a progress bar overwrites itself below them."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._text = say, ""

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        lines = (self._text + text.replace("\x1b[A", "")).split("\n")
        kept = [line.rpartition("\r")[2].rstrip() for line in lines]
        self._text = "\n".join([*dict.fromkeys(filter(None, kept[:-1])), lines[-1].rpartition("\r")[2]])
        self._say(self._text.strip())
        return len(text)


def png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=100, metadata={"Software": None})
    return picture.getvalue()
