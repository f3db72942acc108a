"""Grade a finished game. docs/playing.md states the formulas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from html import escape
from typing import Any, NamedTuple

from ..engine.opening import opening_words
from ..errors import WordleError, first_few
from ..feedback import TURNS, Turn, check_hard_mode, official, won
from ..position import Position
from ..results.tiles import board_html
from ..solver.arena import MAX_GUESSES
from ..solver.solution import solve
from ..words.lists import WordLists, Words, word_lists
from ..words.notation import parse_share

BREADTH = 20
MAX_TURNS = 12


class Move(NamedTuple):
    guess: str
    colours: str
    candidates: tuple[str, ...]  # before the guess
    expected: float  # guesses from here with this move, and good play after it
    best_guess: str
    best_expected: float
    skill: float  # 100 × best_expected / expected
    luck: float  # guesses that the colours saved, against what was expected of them


@dataclass(frozen=True, repr=False)
class Review:
    moves: list[Move]
    notes: list[str]

    @property
    def skill(self) -> float:
        return sum(move.skill for move in self.moves) / len(self.moves)

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves)

    def _rows(self) -> list[list[str]]:
        """A header, and the cells that follow each turn's guess."""
        rows = [["expected", "best move", "skill", "luck", "candidates"]]
        for move in self.moves:
            some = f" ({', '.join(move.candidates)})" if len(move.candidates) <= 6 else ""
            best, luck = f"{move.best_guess} {move.best_expected:.3f}", f"{move.luck:+z.2f}"
            rows.append([f"{move.expected:.3f}", best, f"{move.skill:.0f}", luck, f"{len(move.candidates):,}{some}"])
        return rows

    def _verdict(self) -> list[str]:
        return [f"Skill {self.skill:.0f} out of 100; luck {self.luck:+z.2f} guesses.", *self.notes]

    def __repr__(self) -> str:
        turns = ["guess", *(f"{move.guess} {move.colours}" for move in self.moves)]
        rows = [[turn, *cells] for turn, cells in zip(turns, self._rows(), strict=True)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join([*("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows), *self._verdict()])

    def _repr_html_(self) -> str:
        turns = ["guess", *(board_html([Turn(move.guess, move.colours)]) for move in self.moves)]
        cell = '<td style="text-align:left;padding:0 .7em">{}</td>'.format
        rows = ["".join(map(cell, [turn, *map(escape, row)])) for turn, row in zip(turns, self._rows(), strict=True)]
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table>{table}</table>" + "".join(f"<p>{escape(line)}</p>" for line in self._verdict())


def review(
    guesses: str | Sequence[str],
    words: Words = "original",
    *,
    answer: str | None = None,
    share: str | None = None,
    hard: bool = False,
) -> Review:
    """Grade the guesses, given the `answer` or the game's `share` text. With neither, the last guess won."""
    lists = word_lists(words)
    played = [lists.check(word) for word in opening_words(guesses)]
    if not 1 <= len(played) <= MAX_TURNS:
        raise WordleError(f"A review needs from 1 to {MAX_TURNS} guesses, not {len(played)}.")
    notes = []
    answer = None if answer is None else lists.check(answer)
    if share is not None:
        shared = parse_share(share, lists.length)
        if len(shared.rows) != len(played):
            raise WordleError(f"The share text has {len(shared.rows)} rows, but there are {len(played)} guesses.")
        history, hard = list(map(Turn, played, shared.rows)), hard or shared.hard
        notes += [f"This is puzzle {shared.puzzle}."] if shared.puzzle else []
        answer = answer or (None if shared.lost else played[-1])
    else:
        answer = answer or played[-1]
        if answer not in played and len(played) < TURNS:
            played.append(answer)
            notes.append(f"The guesses did not reach {answer}, so it is taken as the last one.")
        history = [Turn(guess, official(guess, answer)) for guess in played]
    _check(history, answer, hard)
    possible = (
        [answer] if answer else reduce(lambda at, turn: at.after(*turn), history, Position.start(lists)).candidates
    )
    if unlisted := sorted(set(possible) - set(lists.answers)):
        lists = replace(lists, answers=(*lists.answers, *unlisted))
        notes.append(f"Added to the candidates, though not on the answer list: {first_few(unlisted, 10)}.")
    return Review(_moves(history, lists, hard), notes)


def _check(history: list[Turn], answer: str | None, hard: bool) -> None:
    for number, (guess, row) in enumerate(history):
        if won(row) and number < len(history) - 1:
            raise WordleError(f"The game was won at turn {number + 1}, but more guesses follow.")
        if answer and official(guess, answer) != row:
            raise WordleError(
                f"Row {number + 1} shows {row}, but {guess} gets {official(guess, answer)} from {answer}."
            )
        if hard:
            check_hard_mode(guess, history[:number])


def _moves(history: list[Turn], words: WordLists, hard: bool) -> list[Move]:
    rules: dict[str, Any] = {"hard": hard, "max_guesses": MAX_GUESSES, "breadth": BREADTH}
    ahead = 0.0 if won(history[-1].colours) else solve(words, after=history, **rules).mean
    moves: list[Move] = []
    for number, (guess, row) in reversed(list(enumerate(history))):
        played = solve(words, after=history[:number], opener=guess, **rules)
        best = min(played, solve(words, after=history[:number], **rules), key=lambda solution: solution.total)
        skill, luck = 100 * best.mean / played.mean, played.mean - 1 - ahead
        moves.insert(
            0,
            Move(guess, row, tuple(played.tree.paths), played.mean, best.tree.opener, best.mean, skill, luck),
        )
        ahead = best.mean
    return moves
