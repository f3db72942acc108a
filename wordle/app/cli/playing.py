"""Commands for a player."""

import sys
from argparse import Namespace
from pathlib import Path

import wordle

from ...errors import WordleError
from ...system.files import read_text
from . import terminal
from .options import TURNS_HELP, Commands, add_command, json_flag, show
from .reading import list_flags, lists_of


def register(commands: Commands) -> None:
    command = add_command(commands, suggest)
    list_flags(command)
    command.add_argument("turns", nargs="*", metavar="GUESS=COLOURS", help=TURNS_HELP)
    command.add_argument("--tree", type=Path, metavar="FILE", help="follow a saved tree")
    command.add_argument("--count", type=int, default=5, metavar="N", help="how many guesses to suggest")
    command.add_argument("--interactive", action="store_true", help="keep asking for turns; `undo` takes one back")
    json_flag(command)

    command = add_command(commands, play)
    list_flags(command)
    command.add_argument("--answer", metavar="WORD", help="default: a random one")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same answer")

    command = add_command(commands, review)
    list_flags(command)
    command.add_argument("played", nargs="+", metavar="WORD", help="the answer (unless --share), then the guesses")
    command.add_argument("--share", metavar="FILE", help="the share text: a file, the text itself, or - to paste it")
    json_flag(command)


def suggest(options: Namespace) -> None:
    """Suggest the next guess."""
    lists = lists_of(options, "nyt")
    assistant = wordle.Assistant(lists, history=options.turns, hard=bool(options.hard), tree=options.tree)
    if options.interactive:
        return terminal.assist(assistant, options.count)
    advice = assistant.advice(options.count)
    if advice.candidates or options.json:
        show(options, advice, advice.summary())
    if not advice.candidates:
        raise WordleError(str(advice))


def play(options: Namespace) -> None:
    """Play a game."""
    terminal.play(wordle.Game(lists_of(options), answer=options.answer, hard=bool(options.hard), seed=options.seed))


def review(options: Namespace) -> None:
    """Grade a finished game."""
    share, played = options.share, options.played
    if share == "-":
        share = sys.stdin.read()
    elif share is not None and "\n" not in share:
        share = read_text(share, megabytes=1)
    known = {"answer": played.pop(0)} if share is None else {"share": share}
    graded = wordle.review(played, lists_of(options), hard=bool(options.hard), **known)
    moves = [move._asdict() for move in graded.moves]
    show(options, graded, {"moves": moves, "skill": graded.skill, "luck": graded.luck, "notes": graded.notes})
