"""Moves that are fixed beforehand. A strategy plays where its book is silent."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .errors import WordleError
from .feedback import History, check_hard_mode, hard_mode_fault, won
from .position import where


@dataclass(frozen=True, eq=False)
class Book:
    """An `opening`, which is played whatever the colours, and `moves` for particular turns so far.

    Games that start `after` some turns have those guesses at the front of their opening.
    """

    opening: tuple[str, ...] = ()
    moves: Mapping[History, str] = field(default_factory=dict)
    after: History = ()

    @property
    def own_opening(self) -> tuple[str, ...]:
        """The part of the opening that is the strategy's."""
        return self.opening[len(self.after) :]

    def move(self, history: History, hard: bool) -> str | None:
        """The word to play after these turns, or None if the book is silent."""
        if len(history) < len(self.opening) and (fixed := opening_move(self.opening, history, hard)):
            return fixed
        return self.moves.get(history) if self.moves else None


def opening_move(opening: tuple[str, ...], history: History, hard: bool) -> str | None:
    """The next word of an opening, if there is one. The opening ends early at a word that hard mode refuses."""
    turn = len(history)
    if turn >= len(opening) or tuple(guess for guess, _ in history) != opening[:turn]:
        return None
    if hard and hard_mode_fault(opening[turn], history):
        return None
    return opening[turn]


def check_book(book: Book, hard: bool) -> None:
    """Refuse a move that is illegal, or that no game could come to."""
    if hard and book.own_opening:
        check_hard_mode(book.own_opening[0], book.after)
    for history, word in book.moves.items():
        if fault := _fault(book, history, word, hard):
            raise WordleError(f"The book plays {word!r} {where(history)}, but {fault}.")


def _fault(book: Book, history: History, word: str, hard: bool) -> str | None:
    if hard and (fault := hard_mode_fault(word, history)):
        return f"in hard mode {fault}"
    if any(won(turn.colours) for turn in history):
        return "that game is won already"
    guesses = [*(turn.guess for turn in history), word]
    for turn in reversed(range(len(guesses))):
        earlier = history[:turn]
        fixed = book.move(earlier, hard)
        if fixed not in (None, guesses[turn]):
            return f"the fixed guess {where(earlier)} is {fixed!r}, not {guesses[turn]!r}"
        if earlier != history and earlier in book.moves:  # that move has its own check
            break
    return None
