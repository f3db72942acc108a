"""Read the games that people kept: share texts among chat, typed guesses, or a table.

docs/review.md shows each form. A guess, a grid or a score that has no place in its form is refused, with its line.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from itertools import chain
from typing import NamedTuple

from ..errors import WordleError, first_few, plural
from ..feedback import TURNS, Turn, official
from ..files.notation import as_emoji
from ..wordlists import WordLists
from .shares import HEADER, TILE, Match, cut, grids, limit_of, number_in, read_share

MOST_GAMES = 100_000
_EXAMPLE = "Give share texts, or lines such as `#1234 crane south tiger 3/6`. To leave a line out, start it with `# `."
_PROSE = "Left out, as no game's guesses"

# The parts of a line. (?imx) ignores case, makes ^ and $ the ends of a line, and allows layout and comments.
_GAP = r"[^\w\n]*+"
_SPACE = r"[ \u00a0\u202f-]{1,2}"
_WORD = r"[^\W\d_](?:[^\W_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0900-\u0e4e])*+"  # with accents and vowel signs
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_DAY = r"(?<![\w/#])\d\d?(?:st|nd|rd|th)?\b"
_DATE = rf"""(?imx:(?:\b(?=[\dadfgjmnostw])|^)(?:
    (?:\b(?:mon|tue|wed|thu|fri|sat|sun)\.?,?\ )?
    (?:\b{_MONTH}{_SPACE}(?:\d{{4}}|{_DAY}(?!/|\.\ ))             # March 5, but not `2. march 3. tiger`
      |{_DAY}(?:\ of\ |{_SPACE}){_MONTH}                          # 5 March
      |^{_GAP}{_DAY}\.\ {_MONTH}(?={_GAP}\w\w)                    # 5. March
      |\b\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}(?:T[\d:.]+Z?)?)        # 2024-03-05
    |\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|\b(?:day|game)\ ?\d+|\d\d?:\d\d(?:\ ?[ap]m\b)?|{_DAY}(?<!\d)
    |^{_GAP}(?-i:March){_GAP}$                                    # a heading, though it is an allowed guess
    ))"""
_PUZZLE = r"(?i:(?:\#|\b(?:wordle|puzzle)\ \#?)(\d{1,3}[,.]\d{3}\b|\d{1,9}(?![\d/])))"
_SCORE = r"(?i:(?:score:\ ?)?(?<![\w/])([\dX])/6(?![\d/]))"
_LOST = "(?i:x|x/6|lost|loss|fail|failed)"
_ANSWER = rf"(?im:(?:\b(?:answer|solution)\b{_GAP}|^(?:\d|[^\w\n])*+(?={_WORD}\ ?:))({_WORD}))"
_ASIDE = rf"\b{_WORD}[ ,;\t]+{_WORD}[ ,;\t]+[(\[#\d–—-](?!>){_GAP}{_WORD}"  # south tiger (lucky)
_COMMENT = rf"(?im)^(?:[ \t]*#(?!\d).*|{_GAP}(?:total(?={_GAP}\d|[ \"]*[,;\t])|average)(?:\d|[^\w\n])*+$)"  # or a sum

# One typed game, or else any other line.
_ONE_WORD = rf"{_GAP}\d?{_GAP}(?!{_LOST}\b){_WORD}{_GAP}"
_TYPED = rf"""(?imx)
    ^(?P<title>{_WORD}\ wordle\ {_WORD}$                          # Daily Wordle games
      |(?-i:[A-Z][a-z]+)$(?!\n(?=.*(?-i:[a-z])){_ONE_WORD}$|\n{_GAP}{_SCORE}{_GAP}$))                # Diary
    |^(?:(?=.*(?P<scored>/6)|.*{_PUZZLE})(?:wordle|puzzle|x/|\d|[^\w\n])++\n(?:[ 0,:.-]*\n){{,3}})?    # Wordle 957 3/6
    (?:(?:{_ONE_WORD}$\n?){{1,{TURNS}}}+(?P<more>{_ONE_WORD}$)?   # one guess on each line
      |(?!.*{_PUZZLE})(?=.*{_WORD}).*\n?)                         # or all on one
    (?(scored)|(?:(?:{_ONE_WORD}|{_GAP})(?:{_SCORE}|\b{_LOST}){_GAP}(?:{_WORD}{_GAP})?$\n?)?)        # 3/6 phew
    (?:{_GAP}(?:answer|solution){_GAP}{_WORD}{_GAP}$)?            # Answer: watch
    |.+"""

# How a message begins in WhatsApp's exports, and in other chats.
_STAMPED = r"""(?imx)^
    (?:\[(?=[^\]\n]*\d[:.]\d\d)[^\]\n]{4,40}\]                    # iOS: [01/02/2025, 07:10:00]
      |\d[^\n:]{4,24}\d[:.]\d\d(?::\d\d)?[^\n:-]{0,16}\ [-–])     # Android: 1/2/25, 7:10 AM -
    [ ~\u00a0\u202a\u202f]++(?![^:\n]{0,80}?[\dX]/6)(?P<name>.{1,80}?)\u202c?:(?!\S)"""
_NAMED = rf"""(?imx)^
    (?![^:\n]{{0,40}}?(?:\b(?:wordle|today|yesterday|puzzle|answer|solution|score|notes?)\b|/6|{TILE}|{_DATE}))
    [*@~> ]{{0,3}}+(?P<name>[^\d\s:\#"'{{\[][^:\#\n]{{0,39}}?)\**:\**(?!\S|[ \d.%]*\d%?$)    # but not `Streak: 12`"""

# A table's header, and the usual names of its columns.
_GUESS = r"(?:guess|word|try|turn|g|attempt|row)[ _\#]*"
_TOTAL = "score|guesses|tries|attempts|turns"
_CELL = r"""(?=(?:.*[,;\t|])?[ "]*(?:{})[ "]*(?:[,;\t|]|$))""".format
_TABLE = rf"""(?imx)^
    (?:{_CELL(f"{_GUESS}2")}                                      # numbered guesses
      |{_CELL(_TOTAL)}{_CELL("date|day|puzzle|wordle|answer|player|name")}(?!.*\n.*[^\W\d]{{4}}[^\w\n]+[^\W\d]{{4}}))
    .*([,;\t|]).*                                                 # the separator"""
# In a row's score and won cells, joined by a space: what says no more than that the game was won, and what says not.
_NO_NEWS = r"(?i)/6|\.0|\ (?:true|yes|y|1|won|win|solved|✅|✔|✓)$|\ "
_NOT_WON = r"(?i)\d?(?:false|no|n|0|❌)$"
_NUMBER = r"^#?(\d{1,3}\W\d{3}|\d{1,9})(?:[.,]00?)?$"
_COLUMN = rf"""(?ix)^\s*(?:{_GUESS}(?P<turn>\d)|(?P<score>{_TOTAL})|(?P<won>won|win|solved|success|result|outcome)
    |(?P<answer>(?:answer|solution|target|secret)(?:[ _]word)?|word)|(?P<player>player|name|who)
    |(?P<puzzle>(?:puzzle|wordle)(?:[ _]?(?:\#|no\.?|number))?|number))\??\s*$"""


class LoggedGame(NamedTuple):
    """One game. `turns` is empty unless the guesses and their colours are known, and `player` unless it is named."""

    line: int
    guesses: int
    won: bool
    puzzle: int | None
    rows: tuple[str, ...] = ()
    turns: tuple[Turn, ...] = ()
    answer: str | None = None
    hard: bool = False
    edition: str = ""
    player: str = ""


def read_games(text: str, words: WordLists) -> tuple[list[LoggedGame], list[str]]:
    r"""The games in `text`, played with `words`, and notes on what was left out. A player's puzzle counts once.

    >>> games, notes = read_games("Ann: Wordle 7 3/6\nBob: Wordle 7 X/6", wordle.word_lists())
    >>> [(game.player, game.guesses, game.won) for game in games]
    [('Ann', 3, True), ('Bob', 6, False)]
    """
    reader = _Reader(as_emoji(text.replace("\r\n", "\n").replace("\r", "\n")), words)
    try:
        games = reader.once_each()
    except (WordleError, csv.Error) as error:
        raise WordleError(f"Line {reader.line}: {error} {_EXAMPLE}") from None
    if not games:
        raise WordleError(f"No games were found. {_EXAMPLE}")
    if 2 * sum(len(game.turns) == 1 for game in games) > len(games):
        raise WordleError(f"Most of these games would be won with one guess. {_EXAMPLE}")
    return games, [f"{what}: {first_few(places, 8)}." for what, places in sorted(reader.notes.items(), reverse=True)]


def _take(part: str, text: str) -> tuple[str, str]:
    """The first such part of the text, or an empty one, and the rest."""
    pieces = re.split(part, text, maxsplit=1)
    return "".join(pieces[1:2]), " ".join(pieces[::2])


class _Reader:
    """It keeps the `line` that it has reached, for errors and notes, and the `player` who is speaking there."""

    line = 1
    player = ""

    def __init__(self, text: str, words: WordLists) -> None:
        self.text, self.words, self.allowed = text, words, set(words.guesses)
        self.headers = sum(1 for header in HEADER.finditer(text) if header[0])
        self.stamped = re.search(_STAMPED, text)
        self.notes: dict[str, list[str]] = {}

    def note(self, what: str, place: str = "") -> None:
        places, place = self.notes.setdefault(what, []), place or f"line {self.line}"
        if len(places) < 9 and place not in places:
            places.append(place)

    def split(self, text: str) -> list[str]:
        return list(map(self.words.clean, re.findall(_WORD, text[:10_000])))  # no game is that long

    def once_each(self) -> list[LoggedGame]:
        kept: dict[object, LoggedGame] = {}
        named = True  # until a game has no sender, which shows that this is no chat
        for game in self.games():
            if named := named and bool(self.player):
                game = game._replace(player=self.player)
            key = (game.player, game.edition, game.puzzle) if game.puzzle else len(kept)
            first = kept.setdefault(key, game)
            if len(kept) > MOST_GAMES:
                raise WordleError(f"A history can have at most {MOST_GAMES:,} games.")
            if first is game:
                continue
            if (first.guesses, first.won, first.rows or game.rows) == (game.guesses, game.won, game.rows or first.rows):
                self.note("A repeated puzzle counts once", str(game.puzzle))
                kept[key] = max(first, game, key=lambda one: (one.turns, one.rows))
            elif named and self.stamped:
                self.note("A repeated puzzle with other colours counts once, as first given", str(game.puzzle))
            else:
                raise WordleError(
                    f"Puzzle {game.puzzle} has another result at line {first.line}. "
                    "If several people played, begin each game with a name, as in `Ann: Wordle 1,234 3/6`."
                )
        return list(kept.values())

    def games(self) -> Iterator[LoggedGame]:
        """The text is share texts if it has a grid, or many more headers than runs of three words like guesses."""
        text, length = self.text, self.words.length
        runs = re.finditer(rf"(?:\b[^\W\d]{{{length}}}\b(?!:)\W*\d?\W*){{3}}", "" if self.stamped else text)
        shared = any(grids(text, length, TURNS)) or 2 * sum(1 for _ in runs) < min(self.headers, text.count("/6"))
        read = self.shared_games if shared else self.typed_games
        for start, table, part in cut(text, () if shared else re.finditer(_TABLE, text)):
            if table:
                yield from self.table_games(table, part, start)
                continue
            # Among typed guesses, an allowed word before a colon is the answer.
            labels = re.finditer(_STAMPED if self.stamped else _NAMED, part)
            senders = (label for label in labels if shared or self.words.clean(label["name"]) not in self.allowed)
            for line, sender, message in cut(part, senders):
                self.player = sender["name"] if sender else ""
                yield from read(message, line)

    def shared_games(self, text: str, start: int) -> Iterator[LoggedGame]:
        for self.line, header, body in cut(text, HEADER.finditer(text), start):
            found = grids(body, self.words.length, limit_of(header), self.line)
            if header:
                yield from self.shared_game(header, next(found, (0, []))[1], body)
            else:
                self.turns_in(body, [])  # for its note on any guesses here
            for self.line, grid in found:
                if not self.headers:
                    yield from self.shared_game(None, grid, "")
                elif header and len(grid) > 1 and not self.player:
                    raise WordleError("This grid has no Wordle header, though others do.")
                else:
                    self.note("Left out, as squares under no Wordle header")

    def shared_game(self, header: Match | None, grid: list[str], body: str) -> Iterator[LoggedGame]:
        rows, puzzle, hard, lost, edition = read_share(header, grid, self.words.length)
        turns = self.turns_in(body, rows)
        if lost and 0 < len(rows) < limit_of(header):
            raise WordleError(f"The grid at line {self.line} ends after {plural(len(rows), 'row')}, and is not won.")
        if rows:
            answer = turns[-1].guess if turns and not lost else None
            yield LoggedGame(self.line, len(rows), not lost, puzzle, tuple(rows), turns, answer, hard, edition)
        elif header and header["score"] and not header["talk"]:
            yield self.game(puzzle, [], header["score"], "")._replace(hard=hard, edition=edition)
        else:
            self.note("Left out, as a header with no squares")

    def turns_in(self, body: str, rows: list[str]) -> tuple[Turn, ...]:
        """Guesses beside the rows, or three or more on a line of their own, if they give just these colours."""
        turns: tuple[Turn, ...] = ()
        beside = " ".join(re.findall(f"(?m)^.*?{TILE}.*", body))
        for number, line in chain([(self.line, beside)], enumerate(StringIO(body), self.line)):
            played = self.split(re.sub(_DATE, "", line))
            if played and (len(played) > 2 or line is beside) and self.allowed.issuperset(played):
                answers = chain(played[-1:], self.allowed if len(played) == TURNS else ())  # it may have been lost
                if any([official(guess, answer) for guess in played] == rows for answer in answers):
                    turns = tuple(map(Turn, played, rows))
                else:
                    self.note("Taken for chat, as words that do not give the colours above them", f"line {number}")
        return turns

    def typed_games(self, text: str, start: int) -> Iterator[LoggedGame]:
        text = re.sub(_DATE, " 00 ", re.sub(_COMMENT, "", text))
        for self.line, lines, _ in cut(text, re.finditer(_TYPED, text), start):
            if not lines:
                continue
            puzzle, rest = _take(_PUZZLE, lines[0])
            answer, rest = _take(_ANSWER, rest)
            before, score, after, *more = *re.split(_SCORE, rest), "", ""
            found = self.split(before) or self.split(after)  # what follows the guesses and the score is a remark
            played = [word for word in found if word in self.allowed or not re.fullmatch(_LOST, word)]
            fits = "".join("w" if len(word) == self.words.length else "." for word in played)
            is_prose = "www" not in fits and 2 * fits.count("w") <= len(played)
            if lines["title"] or (is_prose and not score):
                if found or answer:
                    self.note(_PROSE)
            elif lines["more"] or any(more) or (not score and len(played) <= TURNS and re.search(_ASIDE, before)):
                raise WordleError(
                    "The game's end is unclear. Put its score before a remark, and a blank line after it."
                )
            else:
                yield self.game(number_in(puzzle), played, score if played == found else "x", answer)

    def table_games(self, header: Match, text: str, start: int) -> Iterator[LoggedGame]:
        table = csv.reader(StringIO(header[0] + text), delimiter=header[1], skipinitialspace=True, strict=True)
        names = [re.sub(_COLUMN, lambda column: column["turn"] or str(column.lastgroup), name) for name in next(table)]
        for cells in table:
            self.line = start + table.line_num - 1
            row = defaultdict(str, zip(names, (cell.strip(" -–") for cell in cells), strict=False))
            played = " ".join(row[name] or "-" for name in sorted(row) if name.isdigit()).rstrip(" -").split()
            score = re.sub(_NO_NEWS, "", "{score} {won}".format_map(row))
            if re.match(_NOT_WON, score) or any(re.fullmatch(_LOST, cell) for cell in row.values()):
                score = "x"
            if re.match(_COMMENT, " ".join(cells)) or not (played or score):
                if any(row.values()):
                    self.note(_PROSE)
                continue
            if "-" in played:
                raise WordleError("A guess is missing before the last one.")
            self.player = row["player"]
            puzzle, other = _take(_NUMBER, row["puzzle"])
            if other.strip():
                self.note("Read with no puzzle number")
            yield self.game(number_in(puzzle), played, score, row["answer"])

    def game(self, puzzle: int | None, typed: list[str], score: str, named: str) -> LoggedGame:
        """The last word is the answer, unless one is `named` or the `score` is a loss. The score must agree."""
        if not re.fullmatch("[0-7xX]?", score):
            raise WordleError(f"{score!r} is not a score.")
        played, lost = list(map(self.words.check, typed)), score.lower() in ("0", "7", "x")
        if not played or (lost and not named and len(played) == TURNS):
            return LoggedGame(self.line, TURNS if lost else int(score), not lost, puzzle)
        answer = self.words.check(named or played[-1])
        if answer in played[:-1]:
            raise WordleError(f"The game was won at turn {played.index(answer) + 1}, but more guesses follow.")
        rows, won = tuple(official(guess, answer) for guess in played[:TURNS]), answer in played[:TURNS]
        if len(rows) < TURNS and not won:
            raise WordleError(f"The game is not won, but has only {len(rows)} guesses.")
        shown = str(len(rows)) if won else "X"
        if score and shown != ("X" if lost else score):
            raise WordleError(f"The score is {score.upper()}/6, but the guesses give {shown}/6.")
        if len(played) in (1, TURNS) and not score and not named:
            self.note(f"Counted as a win at turn {shown}, with the last guess taken for the answer")
        return LoggedGame(self.line, len(rows), won, puzzle, rows, tuple(map(Turn, played, rows)), answer)
