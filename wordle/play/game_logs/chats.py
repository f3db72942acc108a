"""Find the share texts in a chat's messages."""

import re
from collections.abc import Sequence
from io import StringIO

from ...errors import WordleError, plural
from ...feedback import TURNS, Turn, check_hard_mode, official
from ...files.dates import CLOCK, without_dates
from ...files.notation import TILE
from ...files.spelling import words_in
from ...wordlists import WordLists
from ..shares import Header, Section, grids, read_share, sections
from .log import SEVERAL_PEOPLE, Log, LoggedGame, game_from
from .senders import Message

_WHEN = ("today", "yesterday", "at")
_LEAST_GUESSES = 3  # fewer words than this on a line of their own are chat


def read_chat(messages: Sequence[Message], log: Log) -> None:
    """Add a chat's games to the log."""
    has_headers = any(section.header for message in messages for section in sections(message.text))
    reader = _ChatReader(log, has_headers)
    for message in messages:
        for section in sections(message.text, message.line):
            reader.read(section, message)


class _ChatReader:
    """Grids with no header count only if no game in the chat has one."""

    def __init__(self, log: Log, has_headers: bool) -> None:
        self.log = log
        self.has_headers = has_headers
        self.allowed = frozenset(log.words.guesses)
        self.labels: set[str] = set()  # the words that have stood above games
        self.sender = ""  # the one of those that seems to be a name

    def _place(self, line: int, message: Message) -> int:
        """The lines within a record have no numbers of their own."""
        return line if self.log.unit == "line" else message.line

    def read(self, section: Section, message: Message) -> None:
        header = section.header
        line = self._place(section.line, message)
        found = grids(section.body, self.log.words.length, header.limit if header else TURNS, section.line)
        rows: tuple[str, ...] = ()
        if header:
            _, grid = next(found, (0, []))
            if grid or (header.score and not header.in_a_sentence):
                rows = self._add(header, grid, section, message)
            else:
                self.log.leave_out("a header with no squares", line)
        elif re.match(r".*[\dX]/6", section.body):
            self.log.leave_out("a score that is not plainly Wordle's", line)
            return
        if not rows:
            self._guesses_below(section, rows, message)  # to list any that stand here

        for grid_line, grid in found:
            if not self.has_headers:
                self._add(Header(), grid, Section(grid_line, None, "", ""), message)
            elif header and len(grid) > 1 and not message.sender:
                with self.log.at(self._place(grid_line, message)):
                    raise WordleError("This grid has no Wordle header, though others do.")
            else:
                self.log.leave_out("squares under no Wordle header", self._place(grid_line, message))

    def _add(self, header: Header, grid: list[str], section: Section, message: Message) -> tuple[str, ...]:
        """Add a game to the log, and give its rows."""
        line = self._place(section.line, message)
        game = None
        with self.log.at(line, message.sender):
            game = self._game(header, grid, section, message)
        if game is None:
            return ()
        game = game._replace(
            line=line, puzzle=header.puzzle, hard=header.hard, edition=header.edition, player=message.sender
        )
        label = _label_in(section.above)
        if not message.sender:
            self._check_for_untold_senders(label, section.above, line)
        self.log.add(game, label=label, in_chat=True)
        return game.rows

    def _check_for_untold_senders(self, label: str, above: str, line: int) -> None:
        """What may be a name is taken for one if it has a time of day beside it, or comes again. Two are refused."""
        is_stamp = re.search(rf"{CLOCK}\W*$", above, re.IGNORECASE)
        may_be_a_name = 0 < len(label.split()) <= 3 and (is_stamp or label.istitle() or " " not in label)
        has_time = re.search(CLOCK, above)
        if may_be_a_name and (has_time or (label in self.labels and label.istitle())):
            if self.sender not in ("", label):
                cause = f"The senders cannot be told: {self.sender!r} and {label!r} each stand above a game."
                raise self.log.refusal(line, f"{cause} {SEVERAL_PEOPLE}")
            self.sender = label
        self.labels.add(label)

    def _game(self, header: Header, grid: list[str], section: Section, message: Message) -> LoggedGame:
        if header.limit != TURNS:
            raise WordleError(f"The score is out of {header.limit}, not {TURNS}.")
        if not grid:
            return game_from(self.log.words, [], header.score)
        share = read_share(header, grid, self.log.words.length)
        rows = tuple(share.rows)
        if share.lost and len(rows) < TURNS:
            raise WordleError(f"The grid ends after {plural(len(rows), 'row')}, and is not won.")
        played = self._guesses_beside(section, rows, message) or self._guesses_below(section, rows, message)
        turns = tuple(map(Turn, played, rows))
        if header.hard:
            for number, guess in enumerate(played):
                check_hard_mode(guess, turns[:number])
        answer = played[-1] if played and not share.lost else None
        return LoggedGame(len(rows), not share.lost, rows, turns, answer)

    def _guesses_beside(self, section: Section, rows: tuple[str, ...], message: Message) -> list[str]:
        beside = " ".join(re.findall(f"(?m)^.*?{TILE}.*", section.body))
        return self._guesses(beside, 1, rows, self._place(section.line, message))

    def _guesses_below(self, section: Section, rows: tuple[str, ...], message: Message) -> list[str]:
        played: list[str] = []
        for line, text in enumerate(StringIO(section.body), section.line):
            played = self._guesses(text, _LEAST_GUESSES, rows, self._place(line, message)) or played
        return played

    def _guesses(self, text: str, least: int, rows: tuple[str, ...], line: int) -> list[str]:
        """The words of a text, if they are guesses that give just these rows."""
        text = text[:1_000]  # no game is longer
        if len(words_in(text)) < least:  # most lines end here, before the slow search for dates
            return []
        played = [self.log.words.clean(word) for word in words_in(without_dates(text))]
        if len(played) < least or not self.allowed.issuperset(played):
            return []
        if _give(played, rows, self.log.words):
            return played
        self.log.note("Taken for chat, as words that do not give the colours above them", f"{self.log.unit} {line}")
        return []


def _label_in(above: str) -> str:
    """The words above a game that could be its sender's name: those that are no part of a date or of another game."""
    if re.search(TILE, above):
        return ""
    words = words_in(without_dates(above[-200:]))
    return " ".join(word for word in words if word.lower() not in _WHEN)


def _give(played: list[str], rows: tuple[str, ...], words: WordLists) -> bool:
    """Whether some answer gives these guesses these rows."""
    if len(played) != len(rows):
        return False
    answers = played[-1:] if set(rows[-1]) == {"G"} else words.guesses
    turns = list(zip(played, rows, strict=True))
    return any(all(official(guess, answer) == row for guess, row in turns) for answer in answers)
