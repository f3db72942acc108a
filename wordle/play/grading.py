"""Grade a finished game. docs/review.md states the formulas."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from ..display.text import columns_html, columns_text, paragraphs_html
from ..display.tiles import board_html
from ..errors import WordleError, first_few
from ..feedback import TURNS, Turn, check_hard_mode, official, won
from ..files.notation import opening_words
from ..position import Position
from ..wordlists import WordLists, Words
from .puzzle import lists_for
from .shares import parse_share

if TYPE_CHECKING:
    from ..solver.solution import Solution

BREADTH = 20
MAX_TURNS = 12


class Move(NamedTuple):
    """One turn of a graded game."""

    guess: str  # the word that was played
    colours: str  # its pattern
    candidates: tuple[str, ...]  # the answers that fitted before the guess
    expected: float  # guesses from here with this move, and good play after it
    best_guess: str  # the best move that was found
    best_expected: float  # guesses from here with that move
    percentile: float  # among the allowed words, by the candidates that each leaves on average
    luck: float  # guesses that the colours saved, against what was expected of them

    @property
    def lost(self) -> float:
        """The guesses that this move costs on average, against the best one."""
        return self.expected - self.best_expected


@dataclass(frozen=True, repr=False)
class Review:
    """A graded game, which `review` makes: its `moves`, any `notes`, and the `words` that it was graded on."""

    moves: list[Move]
    notes: list[str]
    words: WordLists = field(compare=False)

    @property
    def history(self) -> tuple[Turn, ...]:
        """The guesses with their patterns."""
        return tuple(Turn(move.guess, move.colours) for move in self.moves)

    @property
    def lost(self) -> float:
        """The guesses lost against best play, over all the moves."""
        return sum(move.lost for move in self.moves)

    @property
    def percentile(self) -> float:
        """The mean of the moves' percentiles among the allowed words."""
        return fmean(move.percentile for move in self.moves)

    @property
    def luck(self) -> float:
        """The guesses that the patterns saved, against what was expected of them."""
        return sum(move.luck for move in self.moves)

    def summary(self) -> dict[str, Any]:
        """The review as plain data, which is what `--json` prints."""
        moves = [move._asdict() | {"lost": move.lost} for move in self.moves]
        figures = {name: getattr(self, name) for name in ("lost", "percentile", "luck", "notes")}
        return {"moves": moves, **figures, "words": self.words.name}

    def cells(self) -> list[list[str]]:
        """A table of text, with a header and a row for each move."""
        rows = [["guess", "guesses lost", "percentile", "expected", "best move", "luck", "candidates"]]
        for move in self.moves:
            some = f" ({', '.join(move.candidates)})" if len(move.candidates) <= 6 else ""
            rows.append(
                [
                    f"{move.guess} {move.colours}",
                    f"{move.lost:.2f}",
                    f"{int(move.percentile)}",  # rounded down: 100 means that none is better
                    f"{move.expected:.3f}",
                    f"{move.best_guess} {move.best_expected:.3f}",
                    f"{move.luck:+z.2f}",
                    f"{len(move.candidates):,}{some}",
                ]
            )
        return rows

    def verdict(self) -> list[str]:
        """The game's figures in sentences, and then the notes."""
        return [
            f"{self.lost:.2f} guesses lost against best play; the average move is at percentile "
            f"{int(self.percentile)} of the allowed words.",
            f"Luck {self.luck:+z.2f} guesses, on the list {self.words.name!r}.",
            *self.notes,
        ]

    def __repr__(self) -> str:
        return "\n".join([columns_text(self.cells()), *self.verdict()])

    def _repr_html_(self) -> str:
        board = board_html(self.history, language=self.words.language)
        return board + columns_html(self.cells()) + paragraphs_html(self.verdict())


def review(
    guesses: str | Sequence[str],
    words: Words | None = None,
    *,
    answer: str | None = None,
    share: str | None = None,
    hard: bool = False,
) -> Review:
    """Grade a finished game against the best play that the solver finds.

    Args:
        guesses: The words played, as a list or as text.
        words: The word lists. If they are left out they are `original`, or `nyt` if only today's game accepts a word.
        answer: The hidden word. If the game was won in fewer than six guesses, or there is a `share`, leave it out.
        share: The game's share text.
        hard: Whether the game was in hard mode.

    >>> graded = review("batch catch", wordle.word_lists(["batch", "catch", "hatch", "latch"], ["climb"]))
    >>> graded.moves[0].best_guess, graded.lost
    ('climb', 0.5)
    """
    history, lists, hard, notes = finished_game(guesses, words, answer, share, hard)
    return Review(graded_moves(history, lists, hard), notes, lists)


class FinishedGame(NamedTuple):
    """A game's turns, the lists and the mode to grade it in, and notes on those."""

    history: list[Turn]
    words: WordLists
    hard: bool
    notes: list[str]


def finished_game(
    guesses: str | Sequence[str], words: Words | None, answer: str | None, share: str | None, hard: bool
) -> FinishedGame:
    """The game that the arguments of `review` describe, with no search. If they do not fit together, it is refused."""
    typed = opening_words(guesses)
    lists, notes = lists_to_grade_on(words, [*typed, answer or ""])
    played = list(map(lists.check, typed))
    if not 1 <= len(played) <= MAX_TURNS:
        raise WordleError(f"A review needs from 1 to {MAX_TURNS} guesses, not {len(played)}.")
    if answer is not None:
        answer = lists.check(answer)
    if share is None:
        answer = _answer_of(played, answer)
        history = [Turn(guess, official(guess, answer)) for guess in played]
        if answer not in played:
            notes.append(f"This game was lost, and its answer was {answer}.")
    else:
        shared = parse_share(share, lists.length)
        if len(shared.rows) != len(played):
            raise WordleError(f"The share text has {len(shared.rows)} rows, but there are {len(played)} guesses.")
        history = list(map(Turn, played, shared.rows))
        hard = hard or shared.hard
        if shared.puzzle:
            notes.append(f"This is puzzle {shared.puzzle}.")
        answer = answer or (None if shared.lost else played[-1])
    lists = with_answers(lists, possible_answers(history, answer, lists, hard), notes)
    return FinishedGame(history, lists, hard, notes)


def _answer_of(played: list[str], answer: str | None) -> str:
    """The answer of a game with no share text. Only a game that ended early can be assumed to be won."""
    if answer is None and len(played) >= TURNS:
        raise WordleError(f"Was this game won with {played[-1]}? Give the answer, or the share text.")
    if answer is not None and answer not in played and len(played) < TURNS:
        raise WordleError(
            f"The game has not ended: its guesses do not reach {answer}. Give them all, "
            f"such as {' '.join([*played, answer])}."
        )
    return answer or played[-1]


def possible_answers(history: Sequence[Turn], answer: str | None, words: WordLists, hard: bool) -> Sequence[str]:
    """The answer, or else the words that it may have been. A game that cannot have been played is refused."""
    for number, (guess, row) in enumerate(history):
        if won(row) and number < len(history) - 1:
            raise WordleError(f"The game was won at turn {number + 1}, but more guesses follow.")
        if answer and (real := official(guess, answer)) != row:
            raise WordleError(f"Row {number + 1} shows {row}, but {guess} gets {real} from {answer}.")
        if hard:
            check_hard_mode(guess, history[:number])
    if answer:
        return [answer]
    if not (fitting := Position.start(words).through(history).candidates):
        raise WordleError(f"No word fits {' '.join(map(str, history))}. Check the guesses against the rows.")
    return fitting


def lists_to_grade_on(words: Words | None, played: Iterable[str]) -> tuple[WordLists, list[str]]:
    """The lists for these words, and notes on them. Weights, and another feedback rule, are refused."""
    lists, notes = lists_for(words, played)
    lists.require_official("The review")
    if lists.weights:
        raise WordleError(
            f"A review counts every answer equally, but {lists.name} has weights. "
            "Leave out --weights, or read the file without its own, as in words.csv:none."
        )
    return lists, notes


def with_answers(words: WordLists, answers: Iterable[str], notes: list[str]) -> WordLists:
    """The lists with these among the answers. Those that were not are noted."""
    if unlisted := sorted(set(answers) - set(words.answers)):
        notes.append(f"Added to the candidates, though not on the answer list: {first_few(unlisted, 10)}.")
        return replace(words, answers=(*words.answers, *unlisted))
    return words


@lru_cache(maxsize=256)  # a player's games share their first positions, which cost the most
def best_play(words: WordLists, hard: bool, history: tuple[Turn, ...], guess: str | None) -> "Solution":
    """The best play found after these turns, beginning with the guess if one is given."""
    from ..solver.objective import MAX_GUESSES
    from ..solver.solution import solve

    return solve(words, after=history, opener=guess, hard=hard, max_guesses=MAX_GUESSES, breadth=BREADTH)


def graded_moves(history: Sequence[Turn], words: WordLists, hard: bool) -> list[Move]:
    """Grade each turn. They are taken from last to first, since a move's luck depends on the next one's best."""
    ahead = 0.0 if won(history[-1].colours) else best_play(words, hard, tuple(history), None).mean
    moves: list[Move] = []
    for number, (guess, row) in reversed(list(enumerate(history))):
        position = Position.start(words, hard=hard).through(history[:number])
        played = best_play(words, hard, position.history, guess)
        best = min(played, best_play(words, hard, position.history, None), key=lambda solution: solution.total)
        move = Move(
            guess=guess,
            colours=row,
            candidates=tuple(played.tree.paths),
            expected=played.mean,
            best_guess=best.tree.opener,
            best_expected=best.mean,
            percentile=_percentile(position, guess),
            luck=played.mean - 1 - ahead,
        )
        moves.insert(0, move)
        ahead = best.mean
    return moves


def _percentile(position: Position, guess: str) -> float:
    """Words that tie with the guess are left out, so that the best get 100 and the worst 0, however many tie."""
    left = (position.splits().expected_size * len(position.candidates)).round() - position.is_candidate
    own = left[position.guesses.index(guess)]
    better = (left < own).sum()
    worse = (left > own).sum()
    return float(100 * worse / (better + worse)) if better else 100.0
