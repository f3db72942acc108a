import io
import sys

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from wordle.display.progress import progress
from wordle.errors import note, watched

WORK = """
from wordle.display.progress import progress
with progress("outer", 2, "games", delay=0, mininterval=0) as outer:
    with progress("inner", 2, "games", delay=0, mininterval=0) as inner:
        inner.update()
        outer.update()
with progress("later", 2, "games", delay=0, mininterval=0) as later:
    later.update()
"""


@pytest.mark.parametrize(
    ("terminal", "setting", "shown"), [(False, "", False), (False, "1", True), (True, "", True), (True, "0", False)]
)
def test_bars_are_for_terminals_unless_asked(terminal, setting, shown, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("WORDLE_PROGRESS", setting)
    exec(WORK)
    assert "1/2" in stream.getvalue() if shown else not stream.getvalue()


@pytest.mark.parametrize("delay", [0, 60])
def test_a_note_in_a_terminal_has_a_line_to_itself(delay, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.delenv("WORDLE_PROGRESS", raising=False)
    with progress("slow", 2, "games", delay=delay):
        note("hello")
    before, _, after = stream.getvalue().partition("\r\033[Khello\n")  # which wipes the line first
    assert ("slow" in before) == (delay == 0)
    assert not after.strip()


def test_a_watcher_gets_everything_and_can_stop_the_work(capsys, monkeypatch):
    class Watcher:
        def note(self, message):
            seen.append(message)

        def tick(self, label, done, total):
            seen.append((label, done, total))
            if done == 5:
                raise InterruptedError

    seen = []
    monkeypatch.setenv("WORDLE_PROGRESS", "0")
    with pytest.raises(InterruptedError), watched(Watcher()), progress("work", 9, "games", initial=2) as bar:
        note("hello")
        bar.update(3)
    note("printed")
    assert seen == [("work", 2, 9), "hello", ("work", 5, 9)]
    assert capsys.readouterr().err == "printed\n"


@pytest.mark.slow
def test_in_jupyter_each_bar_has_an_output_that_ends_empty(monkeypatch):
    def outputs(allow_stdin):
        messages = []
        client.execute_interactive(WORK, allow_stdin=allow_stdin, output_hook=messages.append, timeout=60)
        return [message for message in messages if message["msg_type"] not in ("status", "execute_input")]

    monkeypatch.delenv("WORDLE_PROGRESS", raising=False)
    kernel = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    kernel.start_kernel()
    client = kernel.client()
    try:
        client.start_channels()
        client.wait_for_ready(60)
        in_lab, in_papermill = outputs(True), outputs(False)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    last = {message["content"]["transient"]["display_id"]: message["content"]["data"] for message in in_lab}
    assert list(last.values()) == [{"text/html": ""}] * 3
    assert not in_papermill
    assert any("1/2" in message["content"]["data"].get("text/plain", "") for message in in_lab)
