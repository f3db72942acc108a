"""The games that have been read so far, and notes on what was left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...errors import WordleError, first_few, plural
from ...feedback import TURNS, Turn, official
from ...wordlists import WordLists

MOST_GAMES = 100_000
LOST = "X"
WON = "won"  # the score of a game that is known to be won, in however many guesses
_PLACES_SHOWN = 8

DIARY_EXAMPLE = (
    "Give share texts, or lines such as `#1234 crane south tiger 3/6`. To leave a line out, start it with `# `."
)
SEVERAL_PEOPLE = (
    "If several people played, begin each game with a name, as in `Ann: Wordle 1,234 3/6`, "
    "or give a table a column named `player`. Several games on one day need their puzzles' numbers."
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


class Log:
    """A file's games, with each player's puzzle counted once.

    `unit` is what the file's places are called. In a chat whose senders are known, a faulty game is left out and
    listed. Anywhere else it is refused, since the file is the user's own to mend.
    """

    def __init__(self, words: WordLists) -> None:
        self.words = words
        self.unit = "line"
        self.example = DIARY_EXAMPLE
        self._games: list[LoggedGame] = []
        self._seen: dict[tuple[str, str, object], tuple[int, str]] = {}  # each puzzle's index and label
        self._disagreements: Counter[str] = Counter()
        self._notes: dict[str, list[str]] = {}

    @contextmanager
    def at(self, line: int, sender: str = "") -> Iterator[None]:
        """Give a fault its place. If it is in a message from a known `sender`, list it and go on."""
        try:
            yield
        except WordleError as fault:
            if not sender:
                raise self.refusal(line, f"{fault} {self.example}") from None
            self.note("Left out, as a game that cannot be right", f"{self.unit} {line} ({sender}: {fault})")

    def refusal(self, line: int, cause: str) -> WordleError:
        return WordleError(f"{self.unit.capitalize()} {line}: {cause}")

    def note(self, what: str, item: str) -> None:
        items = self._notes.setdefault(what, [])
        if len(items) <= _PLACES_SHOWN and item not in items:
            items.append(item)

    def leave_out(self, why: str, line: int) -> None:
        self.note(f"Left out, as {why}", f"{self.unit} {line}")

    def notes(self) -> list[str]:
        return [f"{what}: {first_few(items, _PLACES_SHOWN)}." for what, items in self._notes.items()]

    def add(self, game: LoggedGame, *, label: str = "", day: str = "", in_chat: bool = False) -> None:
        """Count a game, unless it repeats one.

        The `label` is whatever stands beside a game that could be a name. Where there is no puzzle's number, the
        `day` tells which games were the same puzzle.
        """
        if self._games and bool(game.player) != bool(self._games[0].player):
            cause = f"Only one of this game and that at {self.unit} {self._games[0].line} has a player's name."
            raise self.refusal(game.line, f"{cause} {SEVERAL_PEOPLE}")
        puzzle = game.puzzle if game.puzzle is not None or not day else (day, game.answer)
        key = (game.player, game.edition, puzzle)
        if key in self._seen:
            self._repeat(game, label, *self._seen[key], in_chat)
            return
        if len(self._games) == MOST_GAMES:
            raise self.refusal(game.line, f"A history can have at most {MOST_GAMES:,} games.")
        if puzzle is not None:
            self._seen[key] = (len(self._games), label)
        self._games.append(game)

    def _repeat(self, game: LoggedGame, label: str, index: int, first_label: str, in_chat: bool) -> None:
        first = self._games[index]
        puzzle = "This day" if game.puzzle is None else f"Puzzle {game.puzzle}"
        other_name = not game.player and bool(label and first_label) and label != first_label
        if other_name or (game.puzzle is None and _agree(first, game)):
            raise self.refusal(game.line, f"{puzzle} has a game at {self.unit} {first.line} too. {SEVERAL_PEOPLE}")
        if _agree(first, game):
            self.note("A repeated puzzle counts once", str(game.puzzle))
            self._games[index] = max(first, game, key=lambda one: (len(one.turns), len(one.rows)))
            return
        if not (in_chat and game.player):
            raise self.refusal(game.line, f"{puzzle} has another result at {self.unit} {first.line}. {SEVERAL_PEOPLE}")
        kept, dropped = (game, first) if game.rows and not first.rows else (first, game)
        self._games[index] = kept
        self._disagreements[game.player] += 1
        self.leave_out("a second result for a player's puzzle", dropped.line)

    def games(self) -> list[LoggedGame]:
        """All the games, once the file has been read."""
        if not self._games:
            raise WordleError(" ".join(["No games were found.", *self.notes(), self.example]))
        played = Counter(game.player for game in self._games)
        for name, count in self._disagreements.items():
            if count > max(2, played[name] / 10):  # too many to be jokes
                raise WordleError(
                    f"{name} has two results for {count} puzzles, so two people may have that name. "
                    "Rename one of them, and export the chat again."
                )
        return self._games


def _agree(one: LoggedGame, other: LoggedGame) -> bool:
    """Whether two entries could be the same game."""
    if one.turns and other.turns:
        return one.turns == other.turns
    if one.rows and other.rows:
        return one.rows == other.rows
    return (one.guesses, one.won) == (other.guesses, other.won)
