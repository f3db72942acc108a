"""The flags that name word lists, and the commands that read people's files."""

from argparse import ArgumentParser, Namespace, _ArgumentGroup
from pathlib import Path

import wordle

from ..errors import note
from ..wordlists import WordLists, length_for
from .options import Commands, add_command, given, json_flag, show

# These go to `word_lists` as they are.
SETTINGS = ("guesses", "weights", "exclude", "language", "fold", "alphabet", "feedback")


def register(commands: Commands) -> None:
    command = add_command(commands, verify, list_flags, json_flag)
    command.add_argument("tree", type=Path, help="JSON, JavaScript, paths or indented text, gzipped or not")
    command.add_argument("turns", nargs="*", metavar="GUESS=COLOURS", help="optional: the turns before it")

    command = add_command(commands, words, spelling_flags)
    command.add_argument("file", type=Path)
    command.add_argument("--with-weights", action="store_true", help="print each word's weight after a tab")


def spelling_flags(command: ArgumentParser | _ArgumentGroup) -> None:
    command.add_argument("--length", type=int, metavar="N", help="letters in a word")
    command.add_argument("--language", metavar="CODE", help="for capitals and word frequencies, such as de or tr")
    command.add_argument("--fold", metavar="PAIRS", help="characters that are one tile: accents, or such as ç=c,ñ=n")
    command.add_argument("--alphabet", metavar="SIGNS", help="the signs that are tiles, such as 0123456789")


def list_flags(command: ArgumentParser) -> None:
    group = command.add_argument_group("word lists")
    either = group.add_mutually_exclusive_group()
    either.add_argument("--words", metavar="NAME", help="original, nyt, wordlebot, all or hunt")
    either.add_argument("--answers", type=Path, metavar="FILE", help="your own answers")
    group.add_argument("--guesses", metavar="FILE", help="more allowed guesses: a file or a bundled list's name")
    group.add_argument("--weights", type=Path, metavar="FILE[:COLUMN]", help="how common each word is")
    group.add_argument("--exclude", metavar="FILE", help="words that leave the answers and stay guesses")
    group.add_argument(
        "--feedback", metavar="RULE", help="how a guess is coloured: official, naive, counts or FILE.py:NAME"
    )
    spelling_flags(group)
    command.add_argument("--hard", action="store_true", default=None, help="the game's hard mode")


def lists_of(options: Namespace, default: str = "original") -> WordLists:
    """The lists that the flags describe."""
    source = options.answers or options.words or default
    length = length_for(source, getattr(options, "word", "")) if options.length is None else options.length
    return wordle.word_lists(source, length=length, **given(options, *SETTINGS))


def verify(options: Namespace) -> int:
    """Replay anyone's tree on the real game."""
    verdict = wordle.verify(options.tree, lists_of(options), hard=bool(options.hard), after=options.turns)
    show(options, verdict, vars(verdict) | {"ok": verdict.ok})
    return 0 if verdict.ok else 1


def words(options: Namespace) -> None:
    """Print the words in a file, as they are read."""
    file = wordle.read_words(options.file, **given(options, "length", "language", "fold", "alphabet"))
    for word in file.words:
        print(f"{word}\t{file.weights[word]:.10g}" if options.with_weights and word in file.weights else word)
    note(str(file))
