"""The engine's own games, to set beside those of plain.py."""

import wordle
from wordle.engine.games import Games
from wordle.engine.one_by_one import OneByOne
from wordle.engine.playing import Runner
from wordle.engine.streams import streams
from wordle.lab.strategy import ready


def guesses(strategy, words, answers, seed=0, alone=False):
    """The guesses against each answer, played the quickest way or `alone` through game.py."""
    player, twice = ready(wordle.strategy(strategy), words), [*answers, *answers]
    games = Games(words.coded.ids(twice), streams(seed, twice, 1), record=True)
    played = OneByOne(player).play(games) if alone else Runner(player).play(games)
    return list(map(list, played.paths(words.guesses)[: len(answers)]))
