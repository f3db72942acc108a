"""Commands for a player."""

import io
import os
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

import wordle

from ..errors import WordleError
from ..feedback import TURNS
from ..files.disk import read_text, write_bytes, write_csv
from ..files.notation import TILE, as_emoji
from . import terminal
from .lists import SETTINGS, list_flags, lists_of
from .options import TURNS_HELP, Commands, add_command, given, json_flag, number_flag, show
from .streams import read_input


def register(commands: Commands) -> None:
    command = add_command(commands, suggest, list_flags, json_flag)
    command.add_argument("turns", nargs="*", metavar="GUESS=COLOURS", help=TURNS_HELP)
    command.add_argument("--tree", metavar="FILE", help="follow a saved tree, or never-lose")
    number_flag(command, "--count", "how many guesses to suggest", 5)
    command.add_argument("--interactive", action="store_true", help="keep asking for turns; `undo` takes one back")

    command = add_command(commands, play, list_flags)
    command.add_argument("--answer", metavar="WORD", help="default: a random one")
    number_flag(command, "--seed", "the same seed gives the same answer")

    command = add_command(commands, review, list_flags, json_flag)
    command.add_argument("played", nargs="*", metavar="WORD", help="the answer (unless --share), then the guesses")
    either = command.add_mutually_exclusive_group()
    either.add_argument("--share", metavar="FILE", help="the share text: a file, the text itself, or - to paste it")
    either.add_argument("--games", metavar="FILE", help="many games: a chat, a diary, a table or JSON; - to paste")
    command.add_argument(
        "--player", metavar="NAME", help="with --games: whose games to take; `you` if they have no names"
    )
    command.add_argument(
        "--out", type=Path, metavar="FILE", help="with --games: .png, .svg or .pdf chart, or .csv table"
    )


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


def _named_lists(options: Namespace) -> Any:
    """None if no flag says anything of the lists, which lets a game move to today's."""
    return lists_of(options) if given(options, "words", "answers", "length", *SETTINGS) else None


def play(options: Namespace) -> None:
    """Play a game."""
    terminal.play(wordle.Game(_named_lists(options), answer=options.answer, hard=bool(options.hard), seed=options.seed))


def review(options: Namespace) -> None:
    """Grade a finished game, or sum up many."""
    share = options.share
    played = options.played
    if options.games is not None:
        return _review_games(options)
    if options.out or options.player:
        raise WordleError("--out and --player are used only with --games.")
    if not played:
        raise WordleError("Give the answer and then the guesses, or --share and the guesses, or --games FILE.")
    if share == "-":
        share = read_input(megabytes=1)
    elif share is not None and (os.path.isfile(share) or not _is_pasted(share)):  # noqa: PTH113 (never raises)
        share = read_text(share, megabytes=1)
    lists = _named_lists(options)
    answer = None
    if share is None:
        answer, *played = played
        _check_that_the_game_ended(answer, played, lists)
    graded = wordle.review(played, lists, answer=answer, share=share, hard=bool(options.hard))
    show(options, graded, graded.summary())


def _check_that_the_game_ended(answer: str, guesses: list[str], words: Any) -> None:
    """People often give just their guesses, whose first is then no answer."""
    spelt = (words or wordle.word_lists()).clean
    if len(guesses) < TURNS and spelt(answer) not in map(spelt, guesses):
        typed = " ".join([answer, *guesses])
        right = f"wordle review {(guesses or [answer])[-1]} {typed}"
        if len(guesses) == TURNS - 1:
            right += f" if you won, or wordle review ANSWER {typed} if you lost"
        raise WordleError(
            f"The first word is the answer, but no guess after it is {answer}. "
            f"Give the answer and then every guess, the winning one too: {right}"
        )


def _is_pasted(text: str) -> bool:
    return "\n" in text or bool(re.search(TILE, as_emoji(text)))


def _review_games(options: Namespace) -> None:
    from ..play.game_logs.reader import MEGABYTES

    if options.played:
        raise WordleError(f"--games takes one file and no words, but {options.played[0]!r} was given too.")
    ending = options.out.suffix.lower()[1:] if options.out else None
    if ending not in (None, "csv", "png", "svg", "pdf"):
        raise WordleError(f"--out must end in .png, .svg or .pdf for the chart, or .csv for the games: {options.out}")
    games = read_input(MEGABYTES) + "\n" if options.games == "-" else Path(options.games)
    history = wordle.review_games(games, _named_lists(options), hard=bool(options.hard), player=options.player)
    if ending == "csv":
        write_csv(options.out, history.table)
    elif ending:
        from matplotlib.figure import Figure

        figure = Figure((8, 4), layout="constrained")
        picture = io.BytesIO()
        wordle.plots.player(history, ax=figure.subplots())
        figure.savefig(picture, format=ending, dpi=150)
        write_bytes(options.out, picture.getvalue())
    show(options, history, history.summary())
