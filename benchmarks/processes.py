"""Time a whole process, and read its peak memory. It needs Linux or macOS."""

import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

WORDLE = [sys.executable, "-m", "wordle"]


class Measurement(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(command: list[str], times: int = 1, status: int = 0, /, **environment: str) -> Measurement:
    """The run with the median time. Each runs in an empty folder, with no checkpoints."""
    return sorted(_once(command, status, environment) for _ in range(times))[times // 2]


def _once(command: list[str], expected: int, environment: dict[str, str]) -> Measurement:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        settings = os.environ | {"WORDLE_PROGRESS": "0", "WORDLE_CACHE": folder} | environment
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=folder, env=settings)
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode != expected:
        raise RuntimeError(f"{' '.join(command)} failed:\n{text}")
    return Measurement(elapsed, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, text)


def _text(cell: object) -> str:
    return ("" if math.isnan(cell) else f"{cell:.2f}") if isinstance(cell, float) else str(cell)


def row(*cells: object) -> None:
    print("|", " | ".join(map(_text, cells)), "|", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|" + "---|" * len(names))


def earlier(checkout: Path | None, command: list[str], times: int = 1, **environment: str) -> Measurement:
    """The same command with another checkout's package."""
    if checkout is None:
        return Measurement(math.nan, math.nan, "")
    return measure(command, times, PYTHONPATH=str(checkout.resolve()), **environment)
