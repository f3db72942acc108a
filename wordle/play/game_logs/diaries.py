"""Read typed games: one on each line, or one guess on each line.

Each line is first taken apart into an `Entry`. Neighbouring entries that complete each other are then one game.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ...files.dates import without_dates
from ...files.spelling import WORD, words_in
from ..shares import PUZZLE_NUMBER, number_in
from .log import LOST, WON, Log, game_from
from .senders import Message

LOSS_SIGNS = ("x", "lost", "loss", "fail", "failed", "❌", "✗", "✘", "✖")
WIN_SIGNS = ("won", "win", "solved", "✅", "✔", "✓")

# A blank line or a rule such as ----, a comment, or a sum.
_NO_ENTRY = re.compile(r"[\s!-/:-@\[-`{-~–—─═]*|\s*\d{1,4}\W*|\s*#(?!\d).*|\W*(?:total|average)\W*\d[\W\d]*", re.I)
_LABEL = r"^\W*wordle(?= ?:| [\dX]/6)"  # with no number
_PUZZLE = re.compile(rf"(?:\b(?:wordle|puzzle) ?#?|#|^(?=[\d,]{{3,5}} [\dX]/6))({PUZZLE_NUMBER})|{_LABEL}", re.I)
_NAMED_ANSWER = re.compile(rf"\b(?:answer|solution)\b\W*({WORD})", re.I)
_ANSWER_BEFORE_COLON = re.compile(rf"^[\W\d]*({WORD}) ?:")
_NUMBERING = re.compile(r"^(?:[^\w/]*+\d++\b(?!/))+|\b\d[.)](?= ?[^\W\d])")  # 1. crane 2. south
_OUT_OF_SIX = re.compile(r"(?:score: ?)?(?<![\w/])(\d\d?|X)/6(?![\d/])(\*?)", re.I)
_WORD_OR_SIGN = re.compile(r"\w+|\S")
_SETS_ASIDE = re.compile(r"[(\[#–—]|-(?!>)")
# Usual English first names that are allowed guesses too.
_FIRST_NAMES = words_in("""
abbey amber angel ariel barry basil belle benny beryl betty billy bobby brent brock carol chuck cliff clint colin corey
craig daisy danny darcy denis diana diane dolly donna doris emmet erica faith fanny felix flora frank garth gemma ginny
grace grant harry hazel henry holly homer jacky james jenny jerry jesse jimmy julia kelly kerry kitty kylie lance laura
lewis logan louie louis madge mandy marge maria mason matty mavis micky miles missy molly monty nancy nelly nicky norma
olive ollie oscar paddy patsy patty pearl peggy penny perry peter polly poppy ralph randy riley robin roger rowan rufus
sally sammy sandy shawn sonny tammy teddy terry tommy tyler vinny wally willy woody
""")


@dataclass
class Entry:
    """What one line says of a game, or what several have said so far."""

    line: int
    text: str  # its first line
    is_prose: bool = False
    dated: bool = False
    puzzle: int | None = None
    guesses: list[str] = field(default_factory=list)
    score: str = ""
    hard: bool = False
    answer: str = ""
    takes_more_guesses: bool = False  # so far it has had one guess on each line, and nothing below them

    def continues_with(self, below: "Entry", after_blank: bool) -> bool:
        """Whether the next line is part of the same game."""
        said_twice = (self.score and below.score) or (self.answer and below.answer) or (self.dated and below.dated)
        if self.is_prose or below.is_prose or said_twice or below.puzzle is not None:
            return False
        if not self.guesses:  # a heading, which may have a blank line between it and its guesses
            return not below.dated if below.guesses else not after_blank
        if after_blank or below.dated:
            return False
        if not below.guesses:
            return True
        is_title_above_capitals = self.is_title() and below.guesses[0].isupper()
        return self.takes_more_guesses and len(below.guesses) == 1 and not is_title_above_capitals

    def join(self, below: "Entry") -> None:
        self.dated |= below.dated
        self.guesses += below.guesses
        self.score = self.score or below.score
        self.hard |= below.hard
        self.answer = self.answer or below.answer
        self.takes_more_guesses = below.takes_more_guesses

    def is_title(self) -> bool:
        """Whether it is one capitalised word, such as `Diary`, with nothing else of a game."""
        is_bare = self.puzzle is None and not self.score and not self.answer
        return is_bare and len(self.guesses) == 1 and self.guesses[0].istitle()


def read_diary(message: Message, log: Log) -> None:
    """Add the games that one person typed."""
    openers = {}  # by line, where no score says that the first word is a guess
    for entry in _joined(message, log):
        if (entry.guesses or entry.score not in ("", WON)) and not entry.is_title():
            with log.at(entry.line, entry.puzzle):
                game = game_from(log.words, entry.guesses, entry.score, entry.answer)
            log.add(game._replace(line=entry.line, puzzle=entry.puzzle, hard=entry.hard, player=message.sender))
            if entry.guesses and not entry.score.isdigit():
                openers[entry.line] = entry.guesses[0].lower()
        elif entry.is_prose or entry.guesses or entry.answer:
            log.leave_out("no game's guesses", entry.line)
            log.pass_over(entry.text, entry.line)
    names = {line: word for line, word in openers.items() if word in _FIRST_NAMES}
    if 2 * len(names) >= len(openers):  # one game may open with SALLY, but if half open so, those may be the players
        for line, name in names.items():
            log.pass_over(name, line)


def _joined(message: Message, log: Log) -> Iterator[Entry]:
    """An entry for each game, made of all its lines."""
    current = None
    after_blank = False
    for line, found in enumerate(re.finditer(r"(?m)^.*", message.text), message.line):
        text = found[0][:1_000]  # no game is longer
        if _NO_ENTRY.fullmatch(text):
            after_blank = True
            continue
        entry = _entry_in(text, line, log)
        if current and current.continues_with(entry, after_blank):
            current.join(entry)
        else:
            if current:
                yield current
            current = entry
        after_blank = False
    if current:
        yield current


def _entry_in(text: str, line: int, log: Log) -> Entry:
    """Take a line apart."""
    length = log.words.length
    rest = without_dates(text)
    entry = Entry(line, text, dated=rest != text)
    puzzle, rest = _take(_PUZZLE, rest)
    entry.puzzle = number_in(puzzle)
    entry.answer, rest = _take(_NAMED_ANSWER, rest)
    rest = _NUMBERING.sub(" ", rest)
    before, entry.score, entry.hard, after = _split_at_score(rest, length)
    if not entry.answer:
        entry.answer, before = _take(_ANSWER_BEFORE_COLON, before)

    entry.guesses = words_in(before)
    remark = words_in(after)
    if not entry.guesses and len(remark) > 1 and _are_guesses(remark, length):  # the score came first
        entry.guesses = remark
    if len(entry.guesses) > 1 and not _are_guesses(entry.guesses, length):
        if _OUT_OF_SIX.search(rest):
            raise log.refusal(line, entry.puzzle, "A score stands in mid-sentence. To skip a line, start it with `# `.")
        return Entry(line, text, is_prose=True)
    if _OUT_OF_SIX.search(after) or (not entry.score and _ends_in_an_aside(before)):
        cure = "Put one game on each line." if entry.score else "Put its score before a remark."
        raise log.refusal(line, entry.puzzle, f"The game's end is unclear. {cure}")
    entry.is_prose = entry == Entry(line, text)  # such as a phone number
    entry.takes_more_guesses = len(entry.guesses) == 1 and not entry.score
    return entry


def _take(part: re.Pattern[str], text: str) -> tuple[str, str]:
    """The first such part of the text, or an empty one, and the rest."""
    found = part.search(text)
    if not found:
        return "", text
    return found[1] or "", f"{text[: found.start()]} {text[found.end() :]}"


def _split_at_score(text: str, length: int) -> tuple[str, str, bool, str]:
    """The text before the score, the score, whether it has hard mode's star, and the text after it."""
    if found := _OUT_OF_SIX.search(text):
        return text[: found.start()], found[1].upper(), bool(found[2]), text[found.end() :]
    for found in _WORD_OR_SIGN.finditer(text):
        sign = found[0].lower()
        before = text[: found.start()]
        after = text[found.end() :]
        if len(sign) == length and sign.isalpha():  # a guess, in a game of such short words
            continue
        if sign.isdecimal() and words_in(before):
            return before, sign, False, after
        if sign in LOSS_SIGNS + WIN_SIGNS and (words_in(before) or len(words_in(after)) < 2):
            return before, LOST if sign in LOSS_SIGNS else WON, False, after
    return text, "", False, ""


def _are_guesses(words: list[str], length: int) -> bool:
    """Whether words are meant as guesses, misspelt or not: most have the right length, or three in a row do."""
    fits = [len(word) == length for word in words]
    if any(all(fits[start : start + 3]) for start in range(len(fits) - 2)):
        return True
    is_title = "wordle" in map(str.lower, words)
    return 2 * sum(fits) > len(fits) and not is_title


def _ends_in_an_aside(text: str) -> bool:
    """Whether a word is set apart from the guesses before it, as in `crane south tiger (lucky)`."""
    gaps = re.split(WORD, text)[1:-1]
    set_apart = [bool(_SETS_ASIDE.search(gap)) for gap in gaps]
    return any(later and not earlier for earlier, later in pairwise(set_apart))
