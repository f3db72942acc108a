"""The games that have been read so far, and notes on what was left out."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...errors import WordleError, first_few, plural
from ...feedback import TURNS, Turn, official
from ...wordlists import WordLists
from .remarks import Gap, difference, unexplained

MOST_GAMES = 100_000
LOST = "X"
WON = "won"  # the score of a game that is known to be won, in however many guesses
YOU = "you"  # the player of the games that have no name
_PLACES_SHOWN = 8
_EXAMPLE = "A history has share texts, lines such as `#1234 crane south tiger 3/6`, or rows below a header."


class WhoseGamesError(WordleError):
    """Games with no names may be several people's."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"These may be several people's games: {cause}. Begin each game with a name and a colon, as in "
            "`Ann: Wordle 1,234 3/6`, or give the chat app's own export, or name a table's column `player`. "
            f"If one person played them all, choose the player `{YOU}`, as in `--player {YOU}`."
        )


class LoggedGame(NamedTuple):
    """One game. `turns` is empty unless the guesses and their colours are known, and `player` unless it is named."""

    guesses: int
    won: bool
    rows: tuple[str, ...] = ()
    turns: tuple[Turn, ...] = ()
    answer: str | None = None
    line: int = 0
    puzzle: int | None = None
    hard: bool = False
    edition: str = ""
    player: str = ""
    day: str = ""


def game_from(words: WordLists, typed: Sequence[str], score: str, named_answer: str = "") -> LoggedGame:
    """The game that some typed guesses, a score and an answer describe. Any may be missing, and all must agree."""
    if score not in ("", LOST, WON, *map(str, range(1, TURNS + 1))):
        raise WordleError(f"{score!r} is not a score. A score is a number from 1 to {TURNS}, or X for a loss.")
    played = [words.check(word) for word in typed]
    if score == LOST and not (played and named_answer) and len(played) in (0, TURNS):
        return LoggedGame(TURNS, won=False)
    if not played:
        if not score.isdigit():
            raise WordleError("The game has neither guesses nor a score.")
        return LoggedGame(int(score), won=True)
    if len(played) > TURNS + 1:
        raise WordleError(f"The game's end is unclear: it has {len(played)} words. Put a blank line between two games.")
    if len(played) in (1, TURNS) and not score and not named_answer:
        raise WordleError(
            f"Was this game won with {played[-1]}? If so, give its score, {len(played)}/{TURNS}. "
            f"If not, give {LOST}/{TURNS} or the answer."
        )

    answer = words.check(named_answer or played[-1])
    if answer in played[:-1]:
        raise WordleError(f"The game was won at turn {played.index(answer) + 1}, but more guesses follow.")
    turns = tuple(Turn(guess, official(guess, answer)) for guess in played[:TURNS])
    won = turns[-1].guess == answer
    if not won and len(turns) < TURNS:
        raise WordleError(f"The game is not won, but has only {plural(len(turns), 'guess', 'guesses')}.")
    true_score = str(len(turns)) if won else LOST
    if score not in ("", true_score) and not (score == WON and won):
        said = "a win" if score == WON else f"{score}/{TURNS}"
        raise WordleError(f"The score is {said}, but the guesses give {true_score}/{TURNS}.")
    return LoggedGame(len(turns), won, tuple(turn.colours for turn in turns), turns, answer)


def place(unit: str, line: int, puzzle: int | None) -> str:
    """Where a game is, such as `line 7, puzzle 873`."""
    return f"{unit} {line}" if puzzle is None else f"{unit} {line}, puzzle {puzzle}"


class Log:
    """A file's games, with each player's puzzle counted once. `unit` is what the file's places are called."""

    def __init__(self, words: WordLists) -> None:
        self.words = words
        self.unit = "line"
        self._games: dict[object, LoggedGame] = {}  # by player and puzzle
        self._clashes: dict[object, list[LoggedGame]] = {}  # the later games that disagree with those
        self._lines: list[int] = []  # where each game stands, repeats too
        self._gaps: list[Gap] = [{}]  # above each of those, and below the last
        self._notes: dict[str, list[str]] = {}

    @contextmanager
    def at(self, line: int, puzzle: int | None) -> Iterator[None]:
        """Give a fault its place."""
        try:
            yield
        except WordleError as fault:
            raise self.refusal(line, puzzle, str(fault)) from None

    def refusal(self, line: int, puzzle: int | None, cause: str) -> WordleError:
        return WordleError(f"{place(self.unit.capitalize(), line, puzzle)}: {cause}")

    def note(self, what: str, item: str) -> None:
        items = self._notes.setdefault(what, [])
        if len(items) <= _PLACES_SHOWN and item not in items:
            items.append(item)

    def leave_out(self, why: str, line: int, detail: str = "") -> None:
        self.note(f"Left out, as {why}", f"{self.unit} {line} ({detail})" if detail else f"{self.unit} {line}")

    def notes(self) -> list[str]:
        return [f"{what}: {first_few(items, _PLACES_SHOWN)}." for what, items in self._notes.items()]

    def pass_over(self, text: str, line: int) -> None:
        """Keep text that is no part of a game, and so may say whose one is. Add the games above it first."""
        if words := unexplained(text):
            quotation = f"{text.strip()[:60]!r} ({self.unit} {line})"
            self._gaps[bisect_left(self._lines, line)].setdefault(words, quotation)

    def add(self, game: LoggedGame) -> None:
        """Count a game, unless it repeats one. Where there is no puzzle's number, its day tells the puzzle."""
        earliest = next(iter(self._games.values()), game)
        if bool(game.player) != bool(earliest.player):
            named, unnamed = (game, earliest) if game.player else (earliest, game)
            cause = f"This game has no player's name, but that at {self.unit} {named.line} has. Name or delete it."
            raise self.refusal(unnamed.line, unnamed.puzzle, cause)
        self._lines.append(game.line)
        self._gaps.append({})
        puzzle = (game.day or len(self._games), game.answer) if game.puzzle is None else game.puzzle
        key = (game.player, game.edition, puzzle)
        first = self._games.setdefault(key, game)
        if len(self._games) > MOST_GAMES:
            raise self.refusal(game.line, game.puzzle, f"A history can have at most {MOST_GAMES:,} games.")
        if first is not game and game.puzzle is not None and _agree(first, game):
            self.note("A repeated puzzle counts once", str(game.puzzle))
            self._games[key] = max(first, game, key=lambda one: (len(one.turns), len(one.rows)))
        elif first is not game:
            self._clashes.setdefault(key, []).append(game)

    def games(self, one_player: bool) -> list[LoggedGame]:
        """All the games, once the file has been read. With `one_player`, those with no name are one person's."""
        played = Counter(game.player for game in self._games.values())
        in_doubt = "" in played and not one_player
        if in_doubt and (cause := difference(self._gaps)):
            raise WhoseGamesError(cause)
        clashes = Counter(later[0].player for later in self._clashes.values())
        for key, later in self._clashes.items():
            first = self._games.pop(key)
            puzzle = f"{first.day} with no puzzle's number" if first.puzzle is None else f"puzzle {first.puzzle}"
            clash = f"there are two games for {puzzle}, at {self.unit}s {first.line} and {later[0].line}"
            too_many = clashes[first.player] > max(2, played[first.player] / 10)  # to be jokes or slips
            if in_doubt and (too_many or first.day == later[0].day):
                raise WhoseGamesError(clash)
            if too_many:
                cause = f"Too many games of {first.player or YOU!r} clash to be slips. For one, {clash}."
                raise WordleError(f"{cause} If two people have that name, rename one.")
            with_grids = [game for game in (first, *later) if game.rows]
            for game in (first, *later):
                if with_grids == [game]:  # a score alone is likelier to be the joke or the slip
                    self._games[key] = game
                else:
                    self.leave_out("a game that clashes with another", game.line, puzzle)
        if not self._games:
            raise WordleError(" ".join(["No games were found.", *(self.notes() or [_EXAMPLE])]))
        return sorted(self._games.values(), key=lambda game: game.line)


def _agree(one: LoggedGame, other: LoggedGame) -> bool:
    """Whether two entries could be the same game."""
    if one.turns and other.turns:
        return one.turns == other.turns
    if one.rows and other.rows:
        return one.rows == other.rows
    return (one.guesses, one.won) == (other.guesses, other.won)
