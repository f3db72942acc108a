"""The command line: a thin layer over the calls that the notebooks make."""

import argparse
import gc
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from .. import __version__
from ..errors import NoStrategyError, WordleError, note
from ..files.disk import writing
from ..publish.processes import become_python, repeatable_environment
from . import experiments, lists, notebooks, playing, searching
from .overwriting import check_out
from .streams import flush, set_up_streams


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WordleError(f"{message}. See `{self.prog} --help`.")


def parser() -> argparse.ArgumentParser:
    """Heavy modules load only when a command asks for one of their names."""
    top = _Parser(prog="wordle", description="A Wordle strategy laboratory.", allow_abbrev=False)
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for group in (notebooks, experiments, searching, lists, playing):
        group.register(commands)
    return top


def _parse(arguments: list[str]) -> argparse.Namespace:
    """Flags may stand between a command's words, which argparse allows only in the command's own parser."""
    options, left_over = parser().parse_known_args(arguments)
    if not left_over:
        return options
    arguments.remove(options.command.__name__)
    return options.parser.parse_intermixed_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. The status is 0, or 1 for a negative verdict or failed run, or 2 for bad input."""
    try:
        return _command(arguments)
    except BrokenPipeError:
        raise
    except OSError as error:  # the machine's fault, such as a full disk
        file = f": {error.filename}" if error.filename else ""
        note(f"wordle: {error.strerror or error}{file}.")
        return 2
    except WordleError as error:
        note(f"wordle: {error}")
        return 1 if isinstance(error, NoStrategyError) else 2


def _command(arguments: Sequence[str] | None) -> int:
    try:
        options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        if options.command is not notebooks.reproduce:  # whose --out is a folder
            check_out(options)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
            return options.command(options) or 0
    finally:
        with writing("standard output"):
            flush(sys.stdout)


def run() -> None:
    """The `wordle` program."""
    # A user's Python file may depend on the order of a set, which Python settles as it starts.
    if not os.environ.get("PYTHONHASHSEED") and any(".py:" in argument for argument in sys.argv[1:]):
        become_python(sys.orig_argv[1:], repeatable_environment())
    set_up_streams()
    gc.set_threshold(200_000)  # importing Numba makes many objects and little garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = main()
    except KeyboardInterrupt as stop:
        print("\nwordle: interrupted.", *stop.args, file=sys.stderr, flush=True)
        os._exit(130)  # a normal exit would wait for a thread that is compiling
    except BrokenPipeError:
        os._exit(141)
    with suppress(OSError):
        flush(sys.stderr)
    gc.freeze()  # spares a last collection of garbage on the way out
    sys.exit(status)
