"""Cut a chat's text into messages, and tell who sent each."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...files.dates import CLOCK, without_dates
from ...files.notation import TILE
from .log import Log

SHARE_TEXT = re.compile(rf"wordle.{{0,40}}[\dX]/6|{TILE}", re.IGNORECASE)
_TIME = r"\d[:.]\d\d"
_IN_BRACKETS = rf"\[(?=[^\]\n]*{_TIME})[^\]\n]{{4,40}}\]"
_BEFORE_A_DASH = rf"\d[^\n:]{{4,24}}{_TIME}(?::\d\d)?[^\n:-]{{0,16}} [-–]"
_NO_SCORE = r"(?![^:\n]{0,80}?[\dX]/6)"
_NAME_AND_COLON = rf"{_NO_SCORE}(?P<name>.{{1,80}}?):(?!\S)"
_NAME_ALONE = rf"{_NO_SCORE}(?P<name>[^:\n]{{1,80}}?)"
_SHOWN_NAME = rf"{_NO_SCORE}(?!{TILE}{{4}})(?P<name>\S(?:(?!: ).){{0,79}}?)"
_SHOWN_TIME = rf"(?:[^\n:]{{1,24}} )?(?!\d+:\d\d:)(?i:{CLOCK})(?: Uhr)? *$"  # any day, then a time with no seconds
_BADGES = r"(?: *\n(?:APP|BOT|OP|Role icon.*))*"
_STATUS = r"(?:\s?:[\w+-]+:)?"

# How a message begins in each app's export, under an example.
_STAMPS = {
    "[01/02/2025, 07:10:00] Ann:": rf"^{_IN_BRACKETS} {_NAME_AND_COLON}",  # WhatsApp on an iPhone
    "1/2/25, 7:10 AM - Ann:": rf"^{_BEFORE_A_DASH} {_NAME_AND_COLON}",  # WhatsApp on Android
    "[2/1/2025 7:10 AM] Ann": rf"^{_IN_BRACKETS} {_NAME_ALONE}(?: \(pinned\))?$",  # Discord
    "Ann, [01.02.2025 07:10]": rf"^{_NAME_ALONE}, {_IN_BRACKETS}$",  # Telegram
}
# The same in text copied from an app's window. A diary's lines may look like these, so they need a share text too.
_WINDOW_STAMPS = {
    "Ann — Today at 7:10 AM": rf"^{_SHOWN_NAME}{_BADGES} *\n? — {_SHOWN_TIME}",  # Discord
    "Ann  7:10 AM": rf"^{_SHOWN_NAME}{_STATUS}\n?  {_SHOWN_TIME}",  # Slack
}

# With no stamp, a message begins with a name and a colon, perhaps in Markdown's bold type or as a quotation.
_LABEL = re.compile(r"""^[*@~> ]{0,3}+(?P<name>[^\d\s:#"'{\[][^:#\n]{0,39}?)\**:\**(?!\S)(?=(?P<rest>.*))""", re.M)
_LABEL_WORDS = "wordle|today|yesterday|puzzle|answer|solution|score|notes?|ps|edit|forwarded|fwd"
_NO_NAME = re.compile(rf"\b(?:{_LABEL_WORDS})\b|/6|{TILE}", re.I)
_FORWARDED = re.compile(
    r"^[^\w\n]*(?:begin )?(?:forwarded|fwd)(?: message| many times| from .*)? *(?:[^\w ]|$)", re.I | re.M
)
_A_FIGURE = re.compile(r"[ \d.]*\d%?")


class Message(NamedTuple):
    """What one person wrote. The `sender` is empty if it is not known."""

    line: int
    sender: str
    text: str


def plain_name(name: str) -> str:
    """A name with single plain spaces, and without the marks that apps put around it."""
    unmarked = re.sub("[\u200e\u200f\u202a-\u202e\u2066-\u2069]", "", unicodedata.normalize("NFC", name))
    return " ".join(unmarked.split()).removeprefix("~").strip()


def stamp_of(text: str) -> re.Pattern[str] | None:
    """The stamp that begins the most lines, if the text comes from an app."""
    known = _STAMPS | _WINDOW_STAMPS if SHARE_TEXT.search(text) else _STAMPS
    stamps = [re.compile(stamp, re.MULTILINE) for stamp in known.values()]
    counts = {stamp: sum(not _has_date(found["name"]) for found in stamp.finditer(text)) for stamp in stamps}
    usual = max(stamps, key=lambda stamp: counts[stamp])
    return usual if counts[usual] else None


def labels_in(text: str) -> Iterator[re.Match[str]]:
    """The names that begin lines. A date is no name, and nor are labels such as `Today's wordle:` and `Streak: 12`."""
    for label in _LABEL.finditer(text):
        if not (_has_date(label["name"]) or _NO_NAME.search(label["name"]) or _A_FIGURE.fullmatch(label["rest"])):
            yield label


def _has_date(name: str) -> bool:
    return without_dates(f"{name}: 0") != f"{name}: 0"  # May alone is a name


def own_part(message: Message, log: Log) -> Message:
    """A message without what it forwards, which is nobody's."""
    mark = _FORWARDED.search(message.text)
    if not mark:
        return message
    own = message.text[: mark.start()]
    line = message.line + (own.count("\n") if log.unit == "line" else 0)
    if not message.sender:
        raise log.refusal(line, None, "A forwarded game is nobody's, and this message's end is not known. Delete it.")
    log.leave_out("forwarded from someone else", line)
    return message._replace(text=own)


def messages(text: str, beginnings: Iterable[re.Match[str]]) -> Iterator[Message]:
    """The text before the first of these beginnings, and then that after each. A name holds until the next one."""
    line = 1
    sender = ""
    start = 0
    for beginning in beginnings:
        message = text[start : beginning.start()]
        yield Message(line, sender, message)
        line += message.count("\n")
        sender = plain_name(beginning["name"])
        start = beginning.end()
    yield Message(line, sender, text[start:])
