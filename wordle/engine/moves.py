"""What each guess of some recorded games earned, and how many candidates it left."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ..book import Book
from ..display.progress import progress
from ..errors import NeedsNumbaError
from ..feedback import Turn
from ..game import Player
from ..patterns.wordset import WordSet
from ..position import Options, Position, first_position
from ..strategies import Pool
from ..wordlists import WordLists
from .games import Played

_WORTH_COMPILING = 30_000  # guesses


class Outcomes(NamedTuple):
    """The arrays have an entry for each guess."""

    patterns: list[str]  # the different ones
    pattern: np.ndarray  # its place among those
    left: np.ndarray


def outcomes(words: WordLists, answers: np.ndarray, played: Played, limit: int | None) -> Outcomes:
    """Follow the games that were `played` against these `answers` again."""
    start = first_position(words, Options(guess_from="answers"))
    if len(played.guesses) > _WORTH_COMPILING and words.rule is None and np.isin(answers, start.left.ids).all():
        with suppress(NeedsNumbaError):
            from .masks import NOTHING_SHOWN
            from .pool_tables import PoolTable

            fitting = Player("recording", Pool(), start, Book(), limit=limit)
            scores = np.zeros(len(words.guesses))
            table = PoolTable(fitting, start.left.ids, scores, NOTHING_SHOWN, answers)
            return Outcomes(*table.follow(answers, played))
    return _by_positions(start, words.coded.text[answers].tolist(), played.paths(words.guesses, limit))


def _by_positions(start: Position, answers: list[str], paths: list[tuple[str, ...]]) -> Outcomes:
    """Games are taken in order of their turns, so that each shares its first positions with the one before."""
    feedback = start.words.feedback
    histories = [
        [Turn(guess, feedback(guess, answer)) for guess in path] for answer, path in zip(answers, paths, strict=True)
    ]
    left: list[list[int]] = [[]] * len(paths)
    line = [start]
    with progress("recording", len(paths), "games") as bar:
        for game in sorted(range(len(paths)), key=histories.__getitem__):
            for number, turn in enumerate(histories[game], 1):
                if len(line) <= number or line[number].history[-1] != turn:
                    known = _just(start, turn.guess) if turn.guess == answers[game] else None
                    line[number:] = [line[number - 1].following(turn, known)]
            left[game] = [len(position.left) for position in line[1 : len(paths[game]) + 1]]
            bar.update()
    numbers: dict[str, int] = {}
    pattern = [numbers.setdefault(turn.colours, len(numbers)) for history in histories for turn in history]
    return Outcomes(list(numbers), np.array(pattern), np.array([count for counts in left for count in counts]))


def _just(start: Position, word: str) -> WordSet:
    return WordSet(start.words.splitter, start.words.coded.ids([word]))
