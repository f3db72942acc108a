"""A game for a person to play, and the lists that it is played on."""

import random
from collections.abc import Iterable
from html import escape

from ..display.tiles import SQUARES, board_html
from ..errors import WordleError, first_few, true_or_false
from ..feedback import TURNS, Turn, check_hard_mode, hard_mode_fault, won
from ..files.spelling import clean
from ..wordlists import WordLists, Words, word_lists


def lists_for(words: Words | None, played: Iterable[str]) -> tuple[WordLists, list[str]]:
    """The lists named, or else `original`, or `nyt` with a note if only today's game accepts a word played."""
    if words is not None:
        return word_lists(words), []
    original = word_lists("original")
    today = word_lists("nyt")
    unknown = [word for word in dict.fromkeys(map(clean, played)) if word not in original.coded.index]
    if newer := [word for word in unknown if word in today.coded.index]:
        return today, [f"Moved from the list 'original' to today's, 'nyt', which accepts {first_few(newer, 5)}."]
    return original, []


def best_colours(turns: Iterable[Turn]) -> dict[str, str]:
    """The best colour that each letter played has had."""
    tiles = [tile for turn in turns for tile in zip(*turn, strict=True)]
    return dict(sorted(tiles, key=lambda tile: "BYG".index(tile[1])))


class Game:
    """A game for a person to play, one guess at a time.

    Args:
        words: The lists and the feedback rule. With none, it is played on `original`, and moves to `nyt` for a word
            that only today's game accepts. `notes` then says so.
        answer: The word to find. By default it is drawn at random.
        hard: Whether each guess must use the hints so far. It needs the official rule.
        seed: The same seed draws the same answer.

    >>> game = Game(answer="tiger")
    >>> game.guess("raise"), game.status()
    ('YBYBY', 'Guess 2 of 6.')
    """

    def __init__(
        self,
        words: Words | None = None,
        *,
        answer: str | None = None,
        hard: bool = False,
        seed: int | None = None,
    ) -> None:
        self.words, self.notes = lists_for(words, [] if answer is None else [answer])
        self.history: tuple[Turn, ...] = ()
        self.hard = hard
        self._may_move = words is None
        if answer is None:
            answer = random.choice(self.words.answers) if seed is None else self.words.sample(1, seed)[0]
        self.answer = self.words.check(answer)

    @property
    def hard(self) -> bool:
        """Whether hard mode is on. It can be turned on for as long as every guess has kept to it."""
        return self._hard

    @hard.setter
    def hard(self, hard: bool) -> None:
        if true_or_false("hard", hard):
            self.words.require_official("Hard mode")
            for number, turn in enumerate(self.history):
                if hard_mode_fault(turn.guess, self.history[:number]):
                    raise WordleError(f"Hard mode would have refused {turn.guess}, so start a new game first.")
        self._hard = hard

    @property
    def won(self) -> bool:
        """Whether the answer has been guessed."""
        return bool(self.history) and won(self.history[-1].colours)

    @property
    def over(self) -> bool:
        """Whether the game is won, or out of guesses."""
        return self.won or len(self.history) >= TURNS

    def guess(self, word: str) -> str:
        """Play a word and get its colours. A refused word raises an error and costs no turn."""
        if self.over:
            raise WordleError("The game is over.")
        words, notes = lists_for(None if self._may_move and not self.notes else self.words, [word])
        word = words.check(word)
        if self.hard:
            check_hard_mode(word, self.history)
        self.words = words
        self.notes = self.notes + notes
        self.history += (Turn(word, words.feedback(word, self.answer)),)
        return self.history[-1].colours

    def keyboard(self) -> dict[str, str]:
        """The best colour that each letter played has had. Under another rule, a tile may not speak for its letter."""
        return {} if self.words.rule else best_colours(self.history)

    def status(self) -> str:
        """A sentence on how the game stands."""
        if self.won:
            return f"You won in {len(self.history)}!"
        return f"The answer was {self.answer}." if self.over else f"Guess {len(self.history) + 1} of {TURNS}."

    def share(self) -> str:
        """The finished game's share text, which gives no letter away."""
        if not self.over:
            raise WordleError("The game is not over yet.")
        score = len(self.history) if self.won else "X"
        star = "*" if self.hard else ""
        rows = ["".join(SQUARES[colour] for colour in turn.colours) for turn in self.history]
        return "\n".join([f"Wordle {score}/{TURNS}{star}", "", *rows])

    def __repr__(self) -> str:
        rows = [f"{self.words.capitals(guess)}  {pattern}" for guess, pattern in self.history]
        return "\n".join([*rows, self.status()])

    def _repr_html_(self) -> str:
        return board_html(self.history, language=self.words.language) + escape(self.status())
