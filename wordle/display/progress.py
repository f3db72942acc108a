"""Progress bars: on standard error, in a Jupyter cell, or passed to a watcher."""

import os
import sys
from typing import Any

from tqdm import tqdm

from ..errors import Watcher, watching


def progress(label: str, total: int, unit: str, **options: Any) -> tqdm:
    """A bar that appears once the work has taken a second, if a person is looking.

    WORDLE_PROGRESS=1 shows it in pipes and logs too, and WORDLE_PROGRESS=0 never shows it.
    """
    if watcher := watching.get():
        return _WatchedBar(watcher, label, total, options.get("initial", 0))
    request = jupyter_request()
    # A notebook that a program runs, as papermill does, can't be asked for input.
    live = bool(request["content"].get("allow_stdin")) if request else bool(sys.stderr and sys.stderr.isatty())
    shown = {"0": False, "1": True}.get(os.environ.get("WORDLE_PROGRESS", ""), live)
    options = {"delay": 1.0, "leave": False, "miniters": 0, "mininterval": 0.2 if live else 2.0, **options}
    bar = _CellBar if request and live else tqdm
    return bar(desc=label, total=total, unit=f" {unit}", disable=not shown, file=sys.stderr, **options)


def jupyter_request() -> dict[str, Any]:
    """What the front end asked the kernel to run. It is empty outside Jupyter."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return dict(getattr(shell, "parent_header", None) or {})


class _WatchedBar(tqdm):
    """It draws nothing, and tells the watcher of each step."""

    def __init__(self, watcher: Watcher, label: str, total: int, initial: int) -> None:
        super().__init__(total=total, initial=initial, disable=True)
        self._watcher = watcher
        self._label = label
        self.update(0)

    def update(self, n: float | None = 1) -> None:
        self.n += n or 0
        self._watcher.tick(self._label, int(self.n), int(self.total))


class _CellBar(tqdm):
    """A bar in a Jupyter cell, as a line of text that ends empty.

    tqdm's own notebook bar makes ten widgets, and never frees them, even if the work ends before it is shown.
    That adds 9 ms to every small experiment. Its plain bar is painted red, and leaves a red box behind.
    """

    _output: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        """tqdm passes an empty `msg` to wipe the bar."""
        from IPython.display import display

        bundle = {"text/html": ""} if msg == "" else {"text/plain": str(self)}
        if self._output:
            self._output.update(bundle, raw=True)
        else:
            self._output = display(bundle, raw=True, display_id=True)
        return False  # or tqdm would write a carriage return
