"""The command line: a thin layer over the calls that the notebooks make."""

import argparse
import gc
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from ... import __version__
from ...errors import NoStrategyError, WordleError
from . import experiments, playing, reading, reproducing, searching, trees


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WordleError(f"{message}. See `{self.prog} --help`.")


def parser() -> argparse.ArgumentParser:
    """Heavy modules load only when a command asks for one of their names."""
    top = _Parser(prog="wordle", description="A Wordle strategy laboratory.", allow_abbrev=False)
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for group in (reproducing, experiments, trees, searching, reading, playing):
        group.register(commands)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. The status is 0, or 1 for a negative verdict or failed run, or 2 for bad input."""
    try:
        options = parser().parse_args(arguments)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
            return options.command(options) or 0
    except WordleError as error:
        print(f"wordle: {error}", file=sys.stderr)
        return 1 if isinstance(error, NoStrategyError) else 2


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(200_000)  # importing Numba makes many objects and little garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = main()
        sys.stdout.flush()
    except KeyboardInterrupt as stop:
        print("\nwordle: interrupted.", *stop.args, file=sys.stderr, flush=True)
        os._exit(130)  # a normal exit would wait for a thread that is compiling
    except BrokenPipeError:
        os._exit(141)
    gc.freeze()  # spares a last collection of them on the way out
    sys.exit(status)
