"""Tell a history's form from its structure, and read it in that form alone."""

import os
import re
import zipfile
import zlib
from itertools import islice, pairwise
from pathlib import PurePosixPath

from ...errors import WordleError, first_few
from ...feedback import TURNS
from ...files.disk import PathLike, decoded, read_text
from ...files.folders import expanded
from ...wordlists import WordLists
from ..shares import grids, tidied
from . import records
from .chats import read_chat
from .diaries import read_diary
from .log import Log, LoggedGame
from .senders import SHARE_TEXT, labels_in, messages, own_part, stamp_of

MEGABYTES = 20
_START_OF_JSON = re.compile(r'\s*(\{\s*"|\[\s*[\[{"\]])')


def history_text(source: PathLike) -> str:
    """The text of a history that is given as a file, a zip file, or the text itself."""
    if not isinstance(source, str | os.PathLike):
        raise WordleError(f"A history is text or a file's name, not {type(source).__name__}.")
    if isinstance(source, str) and not os.path.isfile(expanded(source)):  # noqa: PTH113 (never raises)
        return source
    if expanded(source).suffix.lower() == ".zip":
        return _zipped_chat(source)
    return read_text(source, MEGABYTES)


def _zipped_chat(path: PathLike) -> str:
    """The one text in a zip file. Pictures and other attachments are passed over."""
    try:
        with zipfile.ZipFile(expanded(path)) as archive:
            names = [PurePosixPath(name) for name in archive.namelist()]
            texts = [str(name) for name in names if name.suffix in (".txt", ".csv", ".json") and name.name[0] != "."]
            if "_chat.txt" in texts:  # an iPhone's name for it, so any other text is an attachment
                texts = ["_chat.txt"]
            if len(texts) != 1:
                found = first_few(texts, 4) or "none"
                raise WordleError(f"{path} must hold one chat, as a .txt, .csv or .json file, but it has {found}.")
            with archive.open(texts[0]) as file:
                content = file.read(MEGABYTES * 10**6 + 1)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise WordleError(f"Cannot read {path} as a zip file: {error}.") from None
    return decoded(content, path, MEGABYTES)


def read_games(text: str, words: WordLists, one_player: bool = False) -> tuple[list[LoggedGame], list[str]]:
    r"""The games in `text`, played with `words`, and notes on what was left out. A player's puzzle counts once.

    Games with no names are refused if they may be several people's, unless the user says that there is `one_player`.

    >>> games, notes = read_games("Ann: Wordle 7 3/6\nBob: Wordle 7 X/6", wordle.word_lists())
    >>> [(game.player, game.guesses, game.won) for game in games]
    [('Ann', 3, True), ('Bob', 6, False)]
    """
    log = Log(words)
    text = tidied(text)
    if _START_OF_JSON.match(text):
        log.unit = "record"
        records.read_records(records.json_records(text), log)
    elif (rows := records.table_records(text)) is not None:
        records.read_records(list(rows), log)
    elif stamp := stamp_of(text):
        read_chat(messages(text, stamp.finditer(text)), log)
    elif _holds_share_texts(text, words):
        labels = list(labels_in(text))  # if all stand above the first game, as `Subject: scores` does, none is a name
        is_preamble = labels and labels[-1]["rest"].strip() and not SHARE_TEXT.search(text, 0, labels[-1].end("rest"))
        read_chat(messages(text, [] if is_preamble else labels), log)
    else:
        _read_diary(text, log)
    return log.games(one_player), log.notes()


def _holds_share_texts(text: str, words: WordLists) -> bool:
    """A text with a grid does. So does one with the game's own scores, if it has senders or has no typed guesses."""
    if any(grids(text, words.length, TURNS)):
        return True
    if not re.search(r"(?i)wordle[^\n]{0,40}[\dX]/6", text):
        return False
    word = rf"\b[^\W\d]{{{words.length}}}\b"
    has_guesses = re.search(rf"{word}\W*(?:\d\W+)?{word}", text)
    return not has_guesses or not all(_is_a_word(label, words) for label in labels_in(text))


def _is_a_word(label: re.Match[str], words: WordLists) -> bool:
    return words.clean(label["name"]) in words.coded.index


def _read_diary(text: str, log: Log) -> None:
    """An allowed word before a colon is the answer. But where games have names, `Peter:` might be one more of them."""
    _refuse_unknown_header(text, log)
    names = [label for label in labels_in(text) if not _is_a_word(label, log.words)]
    for label in labels_in(text):
        if names and _is_a_word(label, log.words):
            name = label["name"]
            cause = f"Is {name!r} a player or the answer? Add an initial, as in `{name} B:`, or write `answer {name}`."
            raise log.refusal(text.count("\n", 0, label.start()) + 1, None, cause)
    for message in messages(text, names):
        read_diary(own_part(message, log), log)


def _refuse_unknown_header(text: str, log: Log) -> None:
    """A line of names above lines with as many cells is a table, whose cells must not be taken for guesses."""
    top = islice((found[0] for found in re.finditer(r"(?m)^(?!#).*\S.*", text)), 5)
    for line, below in pairwise(top):
        for separator in ",;\t|":
            names = [name.strip(' "') for name in line.split(separator)]
            is_table = len(names) > 1 and len(names) == len(below.split(separator)) and re.search(r"\d", below)
            are_names = not re.search(r"\d", line) and any(len(name) not in (0, log.words.length) for name in names)
            if is_table and are_names and all(len(name.split()) < 3 for name in names):
                raise WordleError(f"The header {line[:80]!r} has too few names that are known. {records.EXAMPLE}")
