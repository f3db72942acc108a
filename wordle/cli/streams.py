"""Standard input and output that behave alike on every system, and on a full disk."""

import io
import os
import sys
from typing import TextIO

from ..files.disk import decoded, writing


def set_up_streams() -> None:
    """All in UTF-8, where Windows would use its code page for pipes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.stdout:  # so that a failure in any `print` says what could not be written
        sys.stdout.write = writing("standard output")(sys.stdout.write)  # type: ignore[method-assign]
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")


def flush(stream: TextIO) -> None:
    """If that fails, as on a full disk, drop the rest. Python would try again as it exits, and complain again."""
    try:
        print(end="", file=stream, flush=True)  # this also serves if the program was started without the stream
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def read_input(megabytes: int) -> str:
    """All of standard input, decoded as a file would be."""
    if not isinstance(sys.stdin, io.TextIOWrapper) or sys.stdin.isatty():
        return sys.stdin.read() if sys.stdin else ""
    return decoded(sys.stdin.buffer.read(megabytes * 10**6 + 1), "Standard input", megabytes)
