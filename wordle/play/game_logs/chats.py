"""Find the share texts in a chat's messages."""

import re
from collections.abc import Iterable
from io import StringIO

from ...errors import WordleError, plural
from ...feedback import TURNS, Turn, check_hard_mode, official
from ...files.dates import without_dates
from ...files.notation import TILE
from ...files.spelling import words_in
from ...wordlists import WordLists
from ..shares import Header, Section, grids, read_share, sections
from .log import Log, LoggedGame, game_from
from .senders import Message, own_part

_FROM_A_ROW_ON = re.compile(f"(?:{TILE} ?){{4}}.*")
_LEAST_GUESSES = 3  # fewer words than this on a line of their own are chat
_NOT_GUESSES = "words that do not give a grid's colours"


def read_chat(sent: Iterable[Message], log: Log) -> None:
    """Add a chat's games to the log. Grids with no header count only if no game in the chat has one."""
    messages = [own_part(message, log) for message in sent]
    has_headers = any(section.header for message in messages for section in sections(message.text))
    for message in messages:
        for section in sections(message.text, message.line):
            reader = _SectionReader(section, message, log)
            reader.read_games(has_headers)
            reader.read_the_rest()


class _SectionReader:
    def __init__(self, section: Section, message: Message, log: Log) -> None:
        self.section = section
        self.message = message
        self.log = log
        self.played: list[str] = []  # the guesses of the game under its header

    def _place(self, line: int) -> int:
        """The lines within a record have no numbers of their own."""
        return line if self.log.unit == "line" else self.message.line

    def read_games(self, has_headers: bool) -> None:
        line, header, body = self.section
        found = grids(body, self.log.words.length, header.limit if header else TURNS, line)
        if header:
            _, grid = next(found, (0, []))
            if grid or (header.score and not header.in_a_sentence):
                self._add(header, grid, body, self._place(line))
            else:
                self.log.leave_out("a header with no squares", self._place(line))
        elif re.match(r".*[\dX]/6", body):
            return self.log.leave_out("a score that is not plainly Wordle's", self._place(line))

        for grid_line, grid in found:
            if not has_headers:
                self._add(Header(), grid, "", self._place(grid_line))
            elif header and len(grid) > 1 and not self.message.sender:
                raise self.log.refusal(self._place(grid_line), None, "This grid has no Wordle header, but others do.")
            else:
                self.log.leave_out("squares under no Wordle header", self._place(grid_line))

    def read_the_rest(self) -> None:
        """Guesses that were not used are listed. What follows a header or a row on its own line belongs to the game."""
        for line, text in enumerate(StringIO(self.section.body), self.section.line):
            words = _allowed_words(text, _LEAST_GUESSES, self.log.words)
            if words and words != self.played:
                self.log.leave_out(_NOT_GUESSES, self._place(line))
            elif not (words or self.message.sender or (self.section.header and line == self.section.line)):
                self.log.pass_over(_FROM_A_ROW_ON.sub("", text), self._place(line))

    def _add(self, header: Header, grid: list[str], body: str, line: int) -> None:
        """A faulty game is refused, as the user's own to mend, unless it is in a message from a known sender."""
        sender = self.message.sender
        try:
            game = self._game(header, grid, body, line)
        except WordleError as fault:
            if not sender:
                raise self.log.refusal(line, header.puzzle, str(fault)) from None
            return self.log.leave_out("a game that cannot be right", line, f"{sender}: {fault}")
        game = game._replace(line=line, puzzle=header.puzzle, hard=header.hard, edition=header.edition, player=sender)
        self.log.add(game)

    def _game(self, header: Header, grid: list[str], body: str, line: int) -> LoggedGame:
        words = self.log.words
        if header.limit != TURNS:
            raise WordleError(f"The score is out of {header.limit}, not {TURNS}.")
        if not grid:
            return game_from(words, [], header.score)
        share = read_share(header, grid, words.length)
        rows = tuple(share.rows)
        if share.lost and len(rows) < TURNS:
            raise WordleError(f"The grid ends after {plural(len(rows), 'row')}, and is not won.")
        beside = _allowed_words(" ".join(re.findall(f"(?m)^.*?{TILE}.*", body)), 1, words)
        below = [_allowed_words(text, _LEAST_GUESSES, words) for text in StringIO(body)]
        self.played = next((guesses for guesses in (beside, *below) if _give(guesses, rows, words)), [])
        if beside and beside != self.played:
            self.log.leave_out(_NOT_GUESSES, line)
        turns = tuple(map(Turn, self.played, rows))
        if header.hard:
            for number, guess in enumerate(self.played):
                check_hard_mode(guess, turns[:number])
        answer = self.played[-1] if turns and not share.lost else None
        return LoggedGame(len(rows), not share.lost, rows, turns, answer)


def _allowed_words(text: str, least: int, words: WordLists) -> list[str]:
    """The words of a text, if there are enough and all are allowed."""
    text = text[:1_000]  # no game is longer
    if len(words_in(text)) < least:  # most lines end here, before the slow search for dates
        return []
    found = [words.clean(word) for word in words_in(without_dates(text))]
    return found if len(found) >= least and all(word in words.coded.index for word in found) else []


def _give(played: list[str], rows: tuple[str, ...], words: WordLists) -> bool:
    """Whether some answer gives these guesses these rows."""
    if len(played) != len(rows):
        return False
    answers = played[-1:] if set(rows[-1]) == {"G"} else words.guesses
    turns = list(zip(played, rows, strict=True))
    return any(all(official(guess, answer) == row for guess, row in turns) for answer in answers)
