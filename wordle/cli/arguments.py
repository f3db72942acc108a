"""The commands and their flags."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from .. import __version__
from ..errors import WordleError
from . import commands

_STRATEGY = (
    "dumb, smart, big-brain, fontenot, random, expected-size, entropy, minimax, most-parts, common-words, "
    "weighted-entropy or optimal; FILE.py:FUNCTION; or a saved tree. Settings follow a colon: smart:prose=true"
)
_TURNS = "a turn played, such as raise=YBYBY"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WordleError(f"{message}. See `{self.prog} --help`.")


def _spelling(command: argparse.ArgumentParser | argparse._ArgumentGroup) -> None:
    command.add_argument("--length", type=int, metavar="N", help="letters in a word")
    command.add_argument("--language", metavar="CODE", help="for capitals and word frequencies, such as de or tr")


def _lists(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("word lists")
    either = group.add_mutually_exclusive_group()
    either.add_argument("--words", metavar="NAME", help="hunt, original, nyt or all")
    either.add_argument("--answers", type=Path, metavar="FILE", help="your own answers")
    group.add_argument("--guesses", metavar="FILE", help="more allowed guesses: a file or a bundled list's name")
    group.add_argument("--weights", type=Path, metavar="FILE", help="how common each word is")
    _spelling(group)
    command.add_argument("--hard", action="store_true", default=None, help="the game's hard mode")


def _guessing(command: argparse.ArgumentParser, opener: bool = True) -> None:
    command.add_argument("--guess-from", choices=["all", "answers", "candidates"], help="which words to guess")
    if opener:
        command.add_argument("--opener", metavar="WORD[,WORD]", help="a fixed opener or opening sequence")


def _playing(command: argparse.ArgumentParser) -> None:
    _guessing(command)
    command.add_argument("--seed", type=int, default=0, metavar="N", help="for random choices (default 0)")


def _experiment(command: argparse.ArgumentParser) -> None:
    _playing(command)
    command.add_argument("--targets", metavar="FILE", help="a file, a bundled list's name, or a number to draw")
    command.add_argument("--repeats", type=int, metavar="N", help="games for each target")
    _json(command)


def _json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def _limit(command: argparse.ArgumentParser, default: int | None = 6) -> None:
    command.add_argument("--max-guesses", type=int, default=default, metavar="N", help="the limit (search: 6)")


def _tree_output(command: argparse.ArgumentParser) -> None:
    command.add_argument("--format", choices=["paths", "json", "text", "dot"], help="default: by --out, or text")
    command.add_argument("--out", type=Path, metavar="FILE", help="write the tree here")


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="wordle", description="A Wordle strategy laboratory.", allow_abbrev=False)
    top.add_argument("--version", action="version", version=__version__)
    choices = top.add_subparsers(required=True, metavar="COMMAND")

    def add(run: Callable[[argparse.Namespace], int | None], lists: bool = True) -> argparse.ArgumentParser:
        command = choices.add_parser(run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False)
        command.set_defaults(command=run)
        if lists:
            _lists(command)
        return command

    command = add(commands.reproduce, lists=False)
    command.add_argument("--out", type=Path, metavar="DIR", help="default: results")
    command.add_argument("--only", action="append", metavar="NAME", help="one notebook, such as fontenot or smart")
    command.add_argument("--quick", action="store_true", help="fewer games; never replaces full results")
    command.add_argument("--authors", nargs="?", const=True, metavar="DIR", help="use the authors' two files")
    command.add_argument("--check", action="store_true", help="rerun and compare the tables; write nothing")
    command.add_argument("--seed", type=int, metavar="N", help="default: 0, or with --check the stored seed")

    command = add(commands.lab, lists=False)
    command.add_argument("jupyter", nargs="*", metavar="-- OPTION", help="passed on to JupyterLab")

    command = add(commands.simulate)
    command.add_argument("strategy", nargs=1, help=_STRATEGY)
    command.add_argument("--out", type=Path, metavar="FILE", help="save every game: JSON for load_result, or .csv")
    _experiment(command)

    command = add(commands.trace)
    command.add_argument("strategy", nargs=1, help=_STRATEGY)
    command.add_argument("word", help="the answer")
    _playing(command)

    command = add(commands.compare)
    command.add_argument("strategy", nargs="+", help=_STRATEGY)
    _experiment(command)

    command = add(commands.tree)
    command.add_argument("strategy", nargs=1, help=_STRATEGY)
    _playing(command)
    _limit(command, None)
    _tree_output(command)

    command = add(commands.verify)
    command.add_argument("tree", type=Path, help="paths, JSON (ours or Fontenot's) or Selby's text")
    _json(command)

    command = add(commands.solve)
    command.add_argument("turns", nargs="*", metavar="GUESS=COLOURS", help=_TURNS)
    command.add_argument("--breadth", type=int, metavar="N", help="try only N guesses in each position")
    command.add_argument("--openers", metavar="N|all", help="how many openers to try (default 10)")
    _guessing(command)
    _limit(command)
    _tree_output(command)
    _json(command)

    command = add(commands.openers)
    command.add_argument("chosen", nargs="*", metavar="WORD", help="the openers to rank (default: all)")
    command.add_argument("--top", type=int, metavar="N", help="total only the best N exactly (of all: 20)")
    command.add_argument("--bound", type=int, metavar="TOTAL", help="total exactly only those that beat this")
    command.add_argument("--checkpoint", type=Path, metavar="FILE", help="default: in the cache folder")
    command.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler")
    command.add_argument("--out", type=Path, metavar="FILE", help="write every opener's row as CSV")
    _guessing(command, opener=False)
    _limit(command)

    command = add(commands.words, lists=False)
    command.add_argument("file", type=Path)
    command.add_argument("--with-weights", action="store_true", help="print each word's weight after a tab")
    _spelling(command)

    command = add(commands.suggest)
    command.add_argument("turns", nargs="*", metavar="GUESS=COLOURS", help=_TURNS)
    command.add_argument("--tree", type=Path, metavar="FILE", help="follow a saved tree")
    command.add_argument("--count", type=int, default=5, metavar="N", help="how many guesses to suggest")
    command.add_argument("--interactive", action="store_true", help="keep asking for turns; `undo` takes one back")
    _json(command)

    command = add(commands.play)
    command.add_argument("--answer", metavar="WORD", help="default: a random one")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same answer")

    command = add(commands.review)
    command.add_argument("played", nargs="+", metavar="WORD", help="the answer (unless --share), then the guesses")
    command.add_argument("--share", metavar="FILE", help="the share text: a file, the text itself, or - to paste it")
    _json(command)
    return top
