"""Games of a strategy that is asked about positions, with one call for all the games that reach a position."""

from collections.abc import Callable

import numpy as np

from ...display.progress import progress
from ...feedback import Turn, won
from ...game import Choice, Player, opening_move
from ...position import Position, group_by, splitter_for
from .one_by_one import Games, Played


def play_together(player: Player, games: Games, ask: Callable[[Position, np.ndarray], Choice]) -> Played:
    """`ask` is given each position once, with the numbers of the games that reach it."""
    words = player.start.words
    splitter = splitter_for(words, "official")
    turns, sampled = np.zeros(len(games.answers), np.int32), False
    paths: list[tuple[str, ...]] = [()] * len(turns) if games.record else []
    waiting = [(player.start, np.arange(len(turns)))]
    with progress(player.name, len(turns), "games") as bar:
        while waiting:
            position, numbers = waiting.pop()
            history = position.history
            fixed = opening_move(player.opening, history, position.hard)
            choice = Choice([fixed]) if fixed else ask(position, numbers)
            picks = [(0, numbers)]
            if len(choice.words) > 1:
                picks, sampled = group_by(choice.draw(games.streams[numbers], len(history)), numbers), True
            for pick, together in picks:
                guess = choice.words[pick]
                for pattern, alike in splitter.groups(guess, games.answers[together], together):
                    if not won(pattern):
                        waiting.append((position.following(Turn(guess, pattern)), alike))
                        continue
                    turns[alike] = len(history) + 1
                    bar.update(len(alike))
                    for number in alike if games.record else ():
                        paths[number] = (*(turn.guess for turn in history), guess)
    return Played(turns, paths, sampled)
