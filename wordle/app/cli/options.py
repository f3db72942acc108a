"""Flags and checks that several commands share."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...errors import WordleError
from ...system.files import check_writable

Commands = _SubParsersAction

STRATEGY_HELP = (
    "dumb, smart, big-brain, fontenot, random, expected-size, entropy, minimax, most-parts, common-words, "
    "weighted-entropy or optimal; FILE.py:FUNCTION; or a saved tree. Settings follow a colon: smart:prose=true"
)
TURNS_HELP = "a turn played, such as raise=YBYBY"


def add_command(commands: Commands, run: Callable[[Namespace], int | None]) -> ArgumentParser:
    """A command with the function's name, and its docstring for help."""
    command: ArgumentParser = commands.add_parser(
        run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False
    )
    command.set_defaults(command=run)
    return command


def guessing_flags(command: ArgumentParser, opener: bool = True) -> None:
    command.add_argument("--guess-from", choices=["all", "answers", "candidates"], help="which words to guess")
    if opener:
        command.add_argument("--opener", metavar="WORD[,WORD]", help="a fixed opener or opening sequence")


def playing_flags(command: ArgumentParser) -> None:
    guessing_flags(command)
    command.add_argument("--seed", type=int, default=0, metavar="N", help="for random choices (default 0)")


def json_flag(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def limit_flag(command: ArgumentParser, default: int | None = 6) -> None:
    command.add_argument("--max-guesses", type=int, default=default, metavar="N", help="the limit (search: 6)")


def check_out(options: Namespace) -> None:
    """Before any work: `--out` must be writable, and must not be one of the inputs."""
    if getattr(options, "out", None) and (out := check_writable(options.out)).exists():
        for name in ("answers", "words", "guesses", "weights", "targets", "checkpoint"):
            source = Path(getattr(options, name, None) or ".")
            if source.is_file() and source.samefile(out):
                raise WordleError(f"--out would overwrite {source}, which was given as --{name}.")


def show(options: Namespace, text: object, data: Any) -> None:
    print(json.dumps(data, ensure_ascii=False) if options.json else text)
