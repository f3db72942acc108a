"""One game, from the first guess to the last. This is what a game means: every faster way must give the same games."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .book import Book
from .choices import Choice, ask, scores_of, weighted_choice
from .errors import StrategyError, describe, first_few, name_of
from .feedback import History, Turn
from .patterns.wordset import WordSet
from .position import Position, where
from .strategies import Choose, Pool, Tile

Pick = Callable[[Choice, History], str]  # settles a choice, which takes a random draw if it has several words


class Player(NamedTuple):
    """A strategy that is ready to play."""

    name: str
    method: Pool | Choose
    start: Position
    book: Book
    # For a class, or for code that takes `rng`: it makes each game's own method from that game's generator.
    renew: Callable[[np.random.Generator], Pool | Choose] | None = None
    per_game: bool | None = False  # True if games may not share calls, False if they may, and None to find out
    by_candidates: bool = False  # whether it sees only the candidates and the guesses, and not how the game went
    limit: int | None = None  # the guesses after which a game is lost


def play(player: Player, answer: str, pick: Pick) -> History:
    """One game of a strategy that is asked about each position."""
    position = player.start
    while True:
        guess = player.book.move(position.history, position.hard)
        if guess is None:
            guess = pick(choice_in(position, player), position.history)
        turn = Turn(guess, position.words.feedback(guess, answer))
        if guess == answer or len(position.history) + 1 == player.limit:
            return (*position.history, turn)
        position = position.following(turn)


def choice_in(position: Position, player: Player) -> Choice:
    """What such a strategy might play in a position."""
    assert not isinstance(player.method, Pool)
    return ask(player.name, player.method, position)


def play_pool(player: Player, answer: str, pick: Pick, remaining: "Remaining") -> History:
    """One game of a strategy that draws each guess from the words remaining in its pool."""
    history: History = ()
    while True:
        guess = player.book.move(history, player.start.hard)
        if guess is None:
            guess = pick(remaining.choice(), history)
        turn = Turn(guess, player.start.words.feedback(guess, answer))
        history += (turn,)
        if guess == answer or len(history) == player.limit:
            return history
        remaining.narrow(turn)


def starting_words(player: Player) -> WordSet:
    """The words that a pool starts with."""
    return player.start.allowed


def must_fit(player: Player) -> bool:
    """Whether only the words that fit the pattern stay in a pool, whatever else its filter asks."""
    assert isinstance(player.method, Pool)
    return player.method.keep is None or player.start.options.guess_from == "candidates"


class Remaining:
    """The words that remain in one game's pool.

    If the answer is not among the starting words, the other allowed words join the pool, and are guessed when those
    run out. It is an error to lose the `answer`, unless that is only `supposed`.
    """

    def __init__(self, player: Player, answer: str, supposed: bool = False) -> None:
        assert isinstance(player.method, Pool)
        self.player = player
        self.pool = player.method
        self.answer = answer
        self.supposed = supposed
        self.listed = answer in starting_words(player)
        self.words = starting_words(player) if self.listed else player.start.words.guess_set
        self.history: History = ()
        self._scored: tuple[WordSet, np.ndarray] | None = None

    def choice(self) -> Choice:
        """The top scorers, or all the words with their scores as weights."""
        self._check_answer_remains()
        words = self.words
        if not self.listed:
            words = (words & starting_words(self.player)) or words
        scores = self.scores(words)
        if self.pool.pick == "weighted":
            return weighted_choice(self.player.name, words.words, scores.tolist(), self.history)
        return Choice(words.where(scores == scores.max()))

    def narrow(self, turn: Turn) -> None:
        """Drop the guess, and the words that its pattern rules out."""
        self.history += (turn,)
        words = self.words
        if self._drops_guess():
            words = words.without(turn.guess)
        if must_fit(self.player):
            words = words.fitting(turn)
        if self.pool.keep:
            words = self.passing_all(words, self.pool.tiles(turn))
        if self.player.start.hard:
            words = words.obeying_hard_mode(turn)
        self.words = words

    def scores(self, words: WordSet) -> np.ndarray:
        """The scores of some remaining words. The whole pool is scored once, at the first draw."""
        if self._scored is None:
            self._scored = self.words, scores_of(self.player.name, self.pool.score, self.words.words, self.history)
        scored, scores = self._scored
        return scores[scored.places_of(words)]

    def passing_all(self, words: WordSet, tiles: list[Tile]) -> WordSet:
        """Those of the words that the pool's filter keeps after each of these tiles."""
        for tile in tiles:
            words = self.passing(words, tile)
        return words

    def passing(self, words: WordSet, tile: Tile) -> WordSet:
        """Those of the words that the pool's filter keeps after this tile."""
        assert self.pool.keep is not None
        verdicts = []
        try:
            for word in words:
                verdicts.append(bool(self.pool.keep(word, *tile)))
        except (Exception, SystemExit) as error:
            call = f"{where(self.history)}, on {(word, *tile)}"
            raise StrategyError(f"{self._culprit()} failed {call}: {describe(error)}.") from error
        return words.where(np.array(verdicts, bool))

    def _drops_guess(self) -> bool:
        found_a_letter = any(turn.colours.strip("B") for turn in self.history)
        if self.pool.drops_guess(found_a_letter) or not self.listed:
            return True
        # A guess that stayed would be drawn for ever ahead of an answer with a lower score.
        scores = self.scores(self.words)
        return self.answer not in self.words.where(scores == scores.max())

    def _check_answer_remains(self) -> None:
        if not self.words:
            raise StrategyError(f"{self._culprit()} left the pool empty {where(self.history)}.")
        if not self.supposed and self.answer not in self.words:
            raise StrategyError(
                f"{self._culprit()} dropped the answer {self.answer!r}, so the pool will run empty: it has only "
                f"{first_few(self.words.words, 3)}, none of which can win {where(self.history)}."
            )

    def _culprit(self) -> str:
        return f"The filter {name_of(self.pool.keep)} of {self.player.name}" if self.pool.keep else self.player.name
