"""Flags that several commands share."""

import json
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..feedback import TURNS
from ..lab.catalogue import STRATEGIES

Commands = _SubParsersAction

STRATEGY_HELP = (
    f"{', '.join(STRATEGIES)}; FILE.py:FUNCTION; or a saved tree. "
    "Settings follow a colon: smart:prose=true, mine.py:power:p=1.1, smart:keep=mine.py:stays"
)
TURNS_HELP = "a turn played, such as raise=YBYBY"


def add_command(commands: Commands, run: Callable[[Namespace], int | None], *shared: Callable) -> ArgumentParser:
    """A command with the function's name, and its docstring for help. Each of `shared` adds some flags to it."""
    command: ArgumentParser = commands.add_parser(
        run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False
    )
    command.set_defaults(command=run, parser=command)
    for add_flags in shared:
        add_flags(command)
    return command


def number_flag(command: ArgumentParser, flag: str, help: str, default: int | None = None) -> None:
    """A flag that takes a whole number."""
    command.add_argument(flag, type=int, default=default, metavar="N", help=help)


def guessing_flags(command: ArgumentParser, opener: bool = True) -> None:
    """The flags that limit which words are guessed."""
    command.add_argument("--guess-from", choices=["all", "answers", "candidates"], help="which words to guess")
    if opener:
        command.add_argument("--opener", metavar="WORD[,WORD]", help="a fixed opener or opening sequence")


def playing_flags(command: ArgumentParser) -> None:
    """The flags of every command that has a strategy play."""
    guessing_flags(command)
    command.add_argument("--book", type=Path, metavar="FILE", help="a tree, which plays wherever it has a move")
    number_flag(command, "--seed", "for random choices (default 0)")


def per_game_flag(command: ArgumentParser) -> None:
    """Whether games may share a strategy's calls."""
    about = "ask about every turn of every game, in order; or with --no-per-game, ask nothing twice"
    command.add_argument("--per-game", action=BooleanOptionalAction, help=about)


def limit_flag(command: ArgumentParser) -> None:
    """The limit at which a strategy's game is lost."""
    number_flag(command, "--limit", "the guess at which a game ends; a lost game counts as one more")


def after_flag(command: ArgumentParser) -> None:
    """The turns that games start after."""
    about = "a turn that is played already; only the guesses still to come are counted. Repeat it for more turns"
    command.add_argument("--after", action="append", metavar="GUESS=COLOURS", help=about)


def json_flag(command: ArgumentParser) -> None:
    """The flag that `show` heeds."""
    command.add_argument("--json", action="store_true", help="print JSON")


def max_guesses_flag(command: ArgumentParser) -> None:
    """The guesses within which every answer must be found."""
    number_flag(command, "--max-guesses", f"the most guesses in a game (a search's default is {TURNS})")


def given(options: Namespace, *names: str) -> dict[str, Any]:
    """Those of these flags that have a value, as keyword arguments."""
    return {name: value for name, value in vars(options).items() if name in names and value is not None}


def show(options: Namespace, text: object, data: Any) -> None:
    """Print the text, or with --json the data."""
    print(json.dumps(data, ensure_ascii=False) if options.json else text)


def tree_flags(command: ArgumentParser) -> None:
    """The flags that `write_tree` heeds."""
    formats = ["paths", "json", "text", "dot", "html", "sheet"]
    kinds = "html is a page to click through, and sheet a cheat sheet in Markdown"
    command.add_argument("--format", choices=formats, help=f"default: by --out, or text; {kinds}")
    command.add_argument("--out", type=Path, metavar="FILE", help="write the tree here")


def write_tree(options: Namespace, tree: Any) -> None:
    """To --out, or else to standard output."""
    if options.out:
        tree.save(options.out, options.format)
    else:
        sys.stdout.write(tree.export(options.format or "text"))
