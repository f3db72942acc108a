"""The game and the assistant, in a terminal."""

import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import WordleError, note
from ..files.notation import split_turns

if TYPE_CHECKING:
    from ..play.assistant import Assistant
    from ..play.puzzle import Game

_PAINT = {"G": "1;97;42", "Y": "1;30;43", "B": "97;100"}
_BRACKETS = {"G": "[]", "Y": "()", "B": "  "}


def _tile(letter: str, colour: str) -> str:
    text = letter.join(_BRACKETS[colour])
    painted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return f"\033[{_PAINT[colour]}m{text}\033[0m" if painted else text


def _lines(length: int) -> Iterator[str]:
    while True:
        try:
            line = input("> " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        if line.lower() in ("quit", "exit", "q") and len(line) != length:
            return
        if line:
            yield line


def play(game: "Game") -> None:
    """Read guesses from standard input until the game is over."""

    def row(letters: str, colours: str) -> str:
        return "".join(map(_tile, game.words.capitals(letters), colours))

    print(f"{game.words.length} letters. [A] is green, and (A) is yellow. {game.status()}", *game.notes, sep="\n")
    for line in _lines(game.words.length):
        said = len(game.notes)
        try:
            game.guess(line)
        except WordleError as error:
            print(f"{error} That cost no turn.")
            continue
        print(*game.notes[said:], *(row(*turn) for turn in game.history), sep="\n")
        if game.over:
            print(f"{game.status()}\n\n{game.share()}")
            return
        known = game.keyboard()
        keys = [letter for letter in game.words.alphabet[:100] if known.get(letter) != "B"]
        print("Keys left:", row("".join(keys), "".join(known.get(key, "B") for key in keys)))
        print(game.status())
    note(f"Left unfinished. The answer was {game.answer}.")


def assist(assistant: "Assistant", count: int) -> None:
    """Read turns from standard input, and print `count` suggestions after each."""
    print("Type each turn as GUESS COLOURS, or undo. Ctrl-D ends (on Windows, Ctrl-Z and Enter).")
    print(assistant.advice(count))
    for line in _lines(assistant.words.length):
        try:
            if line.lower() == "undo":
                assistant.undo()
            else:
                for turn in split_turns(line):
                    assistant.add(*turn)
            print(assistant.advice(count))
        except WordleError as error:
            print(error)
