"""What a person has entered for a review, and which parts of it belong to which game."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from ..errors import WordleError
from ..feedback import TURNS, Turn
from ..files.spelling import clean, is_word
from ..wordlists import WordLists
from .game_logs.log import LoggedGame
from .game_logs.reader import read_games
from .shares import Share, parse_share

_LONGEST_GAME = 5_000  # characters, with its remarks


@dataclass(frozen=True)
class Entered:
    """One game's guesses, answer and text, any of which may be empty. The text may be a history instead."""

    guesses: tuple[str, ...] = ()
    answer: str = ""
    text: str = ""
    patterns: tuple[str, ...] = ()  # known once the parts have been found to fit together


class ReviewForm:
    """The game that is being entered.

    Parts that were reviewed together are one game, and go together when another game comes. Whatever has been
    entered since then is for that other game, and stays.
    """

    def __init__(self, words: WordLists, answer: str = "") -> None:
        self.words = words
        self.game = Entered(answer=answer)
        self._reviewed = Entered()

    def reviewed(self, history: list[Turn]) -> None:
        """Take note that the game's parts fit together, and give these turns."""
        self._reviewed = replace(self.game, patterns=tuple(turn.colours for turn in history))

    def add(self, guess: str) -> None:
        self._correct((*self.game.guesses, guess))

    def undo(self) -> None:
        """A game whose last guess has been taken back is gone."""
        if len(self.game.guesses) > 1:
            self._correct(self.game.guesses[:-1])
        elif self.game.guesses:
            self.game = self._since_the_review()
            self._reviewed = Entered()

    def set_answer(self, answer: str) -> None:
        self.game = replace(self.game, answer=answer)

    def paste(self, text: str) -> None:
        """Take another game's guesses, or else whatever `set_text` takes."""
        guesses = _guesses_in(text, self.words.signs)
        if not guesses:
            return self.set_text(text)
        kept = self._since_the_review()
        self.game = Entered(guesses, kept.answer, kept.text if self._share_in(kept.text) else "")

    def set_text(self, text: str) -> None:
        """A reviewed game gives way to another game's text. It comes back with its own, so a slip loses nothing."""
        game = self.game
        reviewed = self._reviewed
        answer = self._since_the_review().answer
        if written := self._written_in(text):
            is_the_same = written.guesses == game.guesses
            self.game = replace(written, answer=written.answer or (game.answer if is_the_same else answer))
        elif game.guesses not in ((), reviewed.guesses):  # they have not been reviewed, so the text may be theirs
            self.game = replace(game, text=text)
        elif self._goes_with_the_review(text):
            self.game = Entered(reviewed.guesses, answer or reviewed.answer, text)
        else:
            self.game = Entered(answer=answer, text=text)

    def share(self) -> Share | None:
        """The text, if it is one game's share text."""
        return self._share_in(self.game.text)

    def is_history(self) -> bool:
        """Whether the text is reviewed by itself, since it is not the text of these guesses."""
        text = self.game.text
        return bool(text.strip()) and not (self.game.guesses and (self.share() or self._written_in(text)))

    def says_hard(self) -> bool:
        """Whether the game's text has the star of hard mode."""
        described = self.share() or self._only_game_in(self.game.text)
        return bool(described and described.hard and self.game.guesses)

    def _correct(self, guesses: tuple[str, ...]) -> None:
        """A line that spelt out the guesses no longer describes them."""
        is_outdated = self._written_in(self.game.text) and not self.share()
        self.game = Entered(guesses, self.game.answer, "" if is_outdated else self.game.text)

    def _since_the_review(self) -> Entered:
        answer = "" if self.game.answer == self._reviewed.answer else self.game.answer
        text = "" if self.game.text == self._reviewed.text else self.game.text
        return Entered(answer=answer, text=text)

    def _goes_with_the_review(self, text: str) -> bool:
        if share := self._share_in(text):
            return tuple(share.rows) == self._reviewed.patterns
        return not text.strip() and not self._written_in(self._reviewed.text)

    def _written_in(self, text: str) -> Entered | None:
        """The one game whose guesses a text spells out. Fewer than six need no answer."""
        logged = self._only_game_in(text)
        if logged and logged.turns:
            guesses = tuple(turn.guess for turn in logged.turns)
            return Entered(guesses, logged.answer if logged.answer and len(guesses) == TURNS else "", text)
        guesses = _guesses_in(text, self.words.signs)  # a diary refuses six with no answer, which the form can ask for
        is_six = len(guesses) == TURNS and all(guess in self.words.coded.index for guess in guesses)
        return Entered(guesses, text=text) if is_six else None

    def _only_game_in(self, text: str) -> LoggedGame | None:
        with suppress(WordleError):  # the review of the text as a history names the fault
            games, _ = read_games(text, self.words) if len(text) <= _LONGEST_GAME else ([], [])
            if len(games) == 1:
                return games[0]
        return None

    def _share_in(self, text: str) -> Share | None:
        with suppress(WordleError):
            return parse_share(text, self.words.length) if len(text) <= _LONGEST_GAME else None
        return None


def _guesses_in(text: str, signs: str | None) -> tuple[str, ...]:
    """One game's guesses, on one line or on a line each. Any other text has none."""
    words = re.findall(r"[^\s,]+" if signs else r"[^\s,;+]+", clean(text))
    one_game = all(is_word(word, signs) for word in words) and len(text.strip().splitlines()) in (1, len(words))
    return tuple(words) if one_game else ()
