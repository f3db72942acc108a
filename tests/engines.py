"""The engine's own games, to set beside those of plain.py."""

import wordle
from wordle.engine.games import playing
from wordle.engine.games.one_by_one import GameByGame, Games
from wordle.game import streams
from wordle.lab.catalogue import ready


def guesses(strategy, words, answers, seed=0, alone=False):
    """The guesses against each answer, played the quickest way or `alone` through game.py."""
    player, twice = ready(wordle.strategy(strategy), words), [*answers, *answers]
    games = Games(words.coded.ids(twice), streams(seed, twice, 1), record=True)
    played = GameByGame(player).play(games) if alone else playing.play(player, games)
    return list(map(list, played.paths[: len(answers)]))
