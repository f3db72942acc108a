"""Games of a strategy that is asked about positions, with one call for all the games that reach a position."""

from collections.abc import Callable

import numpy as np

from ..choices import Choice
from ..display.progress import progress
from ..feedback import Turn, won
from ..game import Player
from ..patterns.splitter import Splitter, group_by
from ..patterns.wordset import WordSet
from ..position import Position
from .one_by_one import Games, Played
from .streams import draw, stream_after


def play_together(player: Player, games: Games, ask: Callable[[Position, np.ndarray], Choice]) -> Played:
    """`ask` is given each position once, with the numbers of the games that reach it."""
    splitter = player.start.words.splitter
    turns = np.zeros(len(games.answers), np.int32)
    paths: list[tuple[str, ...]] = [()] * len(turns) if games.record else []
    sampled = False
    in_order = games.answers.argsort(kind="stable")  # and every group of games stays in that order
    each_candidate_once = np.array_equal(games.answers[in_order], player.start.left.ids)
    waiting = [(player.start, in_order)]
    with progress(player.name, len(turns), "games") as bar:
        while waiting:
            position, numbers = waiting.pop()
            fixed = player.book.move(position.history, position.hard)
            choice = Choice([fixed]) if fixed else ask(position, numbers)
            sampled |= len(choice.words) > 1
            for guess, together in _guesses(choice, position, games, numbers):
                # If these games have all the candidates as their answers, each group is what its pattern leaves.
                whole = each_candidate_once and len(together) == len(position.left)
                for pattern, alike in _groups(guess, splitter, games, together):
                    if not won(pattern):
                        left = WordSet(splitter, games.answers[alike]) if whole else None
                        waiting.append((position.following(Turn(guess, pattern), left), alike))
                        continue
                    turns[alike] = len(position.history) + 1
                    bar.update(len(alike))
                    if games.record:
                        for number in alike:
                            paths[number] = (*(turn.guess for turn in position.history), guess)
    return Played(turns, paths, sampled)


def _groups(guess: str, splitter: Splitter, games: Games, numbers: np.ndarray) -> list[tuple[str, np.ndarray]]:
    """The numbers of these games, by the pattern that the guess earns. Most often it is one game's last guess."""
    if len(numbers) == 1 and games.answers[numbers[0]] == splitter.coded.index[guess]:
        return [("G" * len(guess), numbers)]
    return splitter.groups(guess, games.answers[numbers], numbers)


def _guesses(choice: Choice, position: Position, games: Games, numbers: np.ndarray) -> list[tuple[str, np.ndarray]]:
    """Each word that one of these games draws, with the numbers of the games that draw it."""
    if len(choice.words) == 1:
        return [(choice.words[0], numbers)]
    streams = games.streams[numbers]
    if games.as_tree:
        streams = stream_after(streams, position.history)
    places = draw(choice, streams, len(position.history))
    return [(choice.words[place], together) for place, together in group_by(places, numbers)]
