"""The process that runs a tournament. It starts a process for each entry, watches its time and memory, and ends it.

It loads the engine once, and where the system can fork, every entry starts with that done. It prints a line of JSON for
each verdict, and stops when its input is closed, which also happens if the program that started it is killed.
"""

import json
import multiprocessing
import os
import pickle
import random
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

from ..choices import IllegalGuessError
from ..errors import WordleError, describe
from ..files.user_code import run_file
from ..patterns.threads import thread_count
from .setting import Setting
from .simulate import run, simulate
from .strategy import with_options

FINISHED = "finished"
_LOOK_EVERY = 0.05  # seconds


class Request(NamedTuple):
    """The arguments of `tournament`, checked. `place` is a folder for what the entries write."""

    files: list[Path]
    name: str
    options: dict[str, Any]
    setting: Setting
    repeats: int
    seed: int
    record: bool
    timeout: float
    memory: float
    place: Path


class Verdict(NamedTuple):
    seconds: float
    status: str
    cause: str = ""


def _request_in(place: Path) -> Request:
    request: Request = pickle.loads((place / "request").read_bytes())
    return request


def result_file(request: Request, file: Path) -> Path:
    return request.place / f"{request.files.index(file)}.json"


def _verdict_file(request: Request, file: Path) -> Path:
    return result_file(request, file).with_suffix(".verdict")


# In an entry's own process


def _enter(place: Path, file: Path) -> None:
    if sys.platform != "win32":
        os.setsid()  # so that whatever it starts can be ended with it
    threading.Thread(target=_end_with_the_referee, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    request = _request_in(place)
    random.seed(request.seed)
    np.random.seed(request.seed % 2**32)
    _verdict_file(request, file).write_text(json.dumps(_status(request, file)))
    os._exit(0)  # without waiting for any thread that the entry has left running


def _end_with_the_referee() -> None:
    referee = multiprocessing.parent_process()
    assert referee is not None
    referee.join()
    _kill(os.getpid())


def _status(request: Request, file: Path) -> tuple[str, str]:
    """Play an entry. Its status and any cause are told from the first exception in the chain."""
    try:
        names = run_file(file)
        if not callable(names.get(request.name)):
            return "no strategy", f"It has no function or class called {request.name}."
        chosen = with_options(names[request.name], **request.options)
        result = run(chosen, request.setting, request.repeats, request.seed, record=request.record)
        result.provenance["file"] = file.name
        result.save(result_file(request, file))
    except BaseException as error:
        cause = " ".join((str(error) if isinstance(error, WordleError) else describe(error)).split())
        cause = cause.replace(str(file), "It")[:1000]
        while isinstance(error, WordleError) and error.__cause__:
            error = error.__cause__
        statuses = {
            SyntaxError: "syntax error",
            SystemExit: "exit",
            MemoryError: "too much memory",
            IllegalGuessError: "illegal word",
            WordleError: "refused",
        }
        return next((status for kind, status in statuses.items() if isinstance(error, kind)), "exception"), cause
    return FINISHED, ""


# In the referee's


class _Entry:
    """A file that is being played."""

    def __init__(self, request: Request, file: Path) -> None:
        self.request = request
        self.file = file
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self.process = context.Process(target=_enter, args=(request.place, file))
        self.process.start()
        self._began = time.monotonic()
        self._family: set[psutil.Process] = set()  # its process, and any that this was seen to start

    def verdict(self) -> Verdict | None:
        """None while it may go on."""
        seconds = time.monotonic() - self._began
        if not self.process.is_alive():
            return Verdict(seconds, *self._last_words())
        if seconds > self.request.timeout:
            return Verdict(seconds, "time-out", f"It had not finished after {self.request.timeout:g} seconds.")
        if self._megabytes() > self.request.memory:
            return Verdict(seconds, "too much memory", f"It held over {self.request.memory:g} MB.")
        return None

    def _last_words(self) -> list[str]:
        with suppress(OSError, ValueError):
            return list(json.loads(_verdict_file(self.request, self.file).read_text()))
        code = self.process.exitcode
        if code < 0:
            return ["crash", f"Its process was ended by a signal: {signal.strsignal(-code)}."]
        status = "exit" if code < 256 else "crash"  # Windows has no signals, and reports a crash as a large status
        return [status, f"Its process ended with the status {code}."]

    def _megabytes(self) -> float:
        held = 0
        with suppress(psutil.Error):
            own = psutil.Process(self.process.pid)
            self._family |= {own, *own.children(recursive=True)}
        for member in self._family:
            with suppress(psutil.Error):
                held += member.memory_info().rss
        return held / 1e6

    def end(self) -> None:
        for member in self._family:
            with suppress(psutil.Error):
                member.kill()
        _kill(self.process.pid)
        self.process.kill()
        self.process.join()


def _kill(leader: int) -> None:
    """End a process, and where the system groups them, all that it has started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def _load_the_engine() -> None:
    """Compile or load the usual loops, so that no entry's time goes on that."""
    simulate("entropy", targets=20)
    simulate("random", targets=20)


def main() -> None:
    request = _request_in(Path(sys.argv[1]))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the program that started it gets Ctrl-C too, and closes its input
    _load_the_engine()
    is_abandoned = threading.Event()

    def listen() -> None:
        os.read(0, 1)
        is_abandoned.set()

    threading.Thread(target=listen, daemon=True).start()
    waiting = request.files[::-1]
    playing: list[_Entry] = []
    try:
        while (waiting or playing) and not is_abandoned.is_set():
            while waiting and len(playing) < thread_count():
                playing.append(_Entry(request, waiting.pop()))
            wait([entry.process.sentinel for entry in playing], _LOOK_EVERY)
            for entry in playing.copy():
                if verdict := entry.verdict():
                    entry.end()
                    playing.remove(entry)
                    print(json.dumps([entry.file.name, *verdict]), flush=True)
    finally:
        for entry in playing:
            entry.end()
    os._exit(0)  # which spares half a second of tidying up


if __name__ == "__main__":
    main()
