"""A panel's work: its notes, one progress bar, and a button that stops it."""

import contextlib
import threading
import time
from collections.abc import Callable
from html import escape

import ipywidgets as ui

from ..errors import watched
from .controls import Message, Shown

_WORKING = "<progress></progress>Working…"


class Activity(ui.VBox):
    """Runs slow work in a thread, so that the kernel stays free to hear the Stop button."""

    def __init__(self) -> None:
        self.message = Message()
        self._notes = Message()
        self._bar = ui.HTML()
        self._button = ui.Button(description="Stop", layout={"width": "auto", "flex": "none"})
        self._line = ui.HBox([self._button, self._bar], layout={"display": "none"})
        super().__init__([self._line, self._notes, self.message])
        self.add_class("wordle-activity")
        self._work: Callable[[], object] | None = None  # the last to be started
        self._stop = threading.Event()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._button.on_click(self._clicked)

    def noting(self) -> contextlib.AbstractContextManager[None]:
        """The notes of this block replace the last ones, and nothing goes to standard error."""
        return watched(_Watcher(self._notes, self._bar, threading.Event()))

    def now(self, work: Callable[[], object], stop: threading.Event | None = None) -> None:
        """Do the work in this thread. An error that it does not show elsewhere appears here."""
        self.message.say()
        watcher = _Watcher(self._notes, self._bar, stop or threading.Event())
        with contextlib.suppress(Shown), self.message.blamed(), watched(watcher):
            work()

    def start(self, work: Callable[[], object]) -> None:
        """Stop any earlier work, and do this after it, so that the last to be asked for is the last to be shown."""
        with self._lock:
            self._stop.set()
            self._work = work
            self._stop = threading.Event()
            self._button.description = "Stop"
            self._bar.value = _WORKING
            self._line.layout.display = None
            self.add_class("wordle-busy")
            self._thread = threading.Thread(target=self._run, args=(work, self._stop, self._thread), daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        """Stop any work without a word, because it is no longer wanted."""
        with self._lock:
            self._stop.set()
            self._stop = threading.Event()
            self._rest(stopped=False)

    def wait(self, seconds: float | None = None) -> None:
        if self._thread:
            self._thread.join(seconds)

    def _clicked(self, _: object) -> None:
        with self._lock:
            if self._button.description == "Stop":
                self._stop.set()
                self._bar.value = "Stopping…"  # compiling cannot be cut short
                return
            wanted = self._line.layout.display is None  # or else the work ended as Stop was clicked
        if wanted and self._work:
            self.start(self._work)

    def _run(self, work: Callable[[], object], stop: threading.Event, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        stopped = False
        try:
            if stop is self._stop:
                self.now(work, stop)
        except KeyboardInterrupt:
            stopped = True
        with self._lock:
            if stop is self._stop:
                self._rest(stopped)

    def _rest(self, stopped: bool) -> None:
        self._button.description = "Run again"
        self._bar.value = "Stopped." if stopped else ""
        self._line.layout.display = None if stopped else "none"
        self.remove_class("wordle-busy")


class _Watcher:
    """Each note is kept once, and every bar of the work is drawn in the same place."""

    def __init__(self, notes: Message, bar: ui.HTML, stop: threading.Event) -> None:
        self._notes = notes
        self._bar = bar
        self._stop = stop
        self._said: dict[str, None] = {}
        self._due = time.monotonic() + 0.3
        notes.say()

    def note(self, message: str) -> None:
        self._said[message] = None
        self._notes.say("\n".join(self._said))

    def tick(self, label: str, done: int, total: int) -> None:
        if self._stop.is_set():
            raise KeyboardInterrupt
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.2
            share = f' value="{done}" max="{total}"' if done else ""
            self._bar.value = f"<progress{share}></progress>{escape(label)}: {done:,} of {total:,}"
