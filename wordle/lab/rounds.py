"""Play a setting's targets in rounds, and no more rounds than luck calls for."""

from typing import NamedTuple

import numpy as np

from ..engine.one_by_one import Games
from ..engine.playing import Runner
from ..engine.streams import mix, streams
from ..game import Player
from .margins import replay_order, replays_needed
from .setting import Setting


class Rounds(NamedTuple):
    """The lengths of some games."""

    turns: np.ndarray  # by target and repeat
    deterministic: bool  # whether luck decided no guess
    replays: np.ndarray | None = None  # uncounted games, which measure the luck in a single round


def play_rounds(player: Player, setting: Setting, repeats: int, seed: int) -> Rounds:
    """Play every target `repeats` times. If luck has no part in the first round, that round stands for them all."""
    runner = Runner(player)
    answers = setting.words.coded.ids(setting.targets)
    luck = streams(seed, setting.targets, repeats).reshape(-1, repeats)

    def play(targets: np.ndarray, their_luck: np.ndarray) -> np.ndarray:
        games = Games(np.repeat(targets, their_luck.shape[1]), their_luck.ravel())
        return runner.play(games).turns.reshape(their_luck.shape)

    first = runner.play(Games(answers, luck[:, 0].copy()))
    turns = first.turns[:, None]
    if not first.sampled:
        return Rounds(np.repeat(turns, repeats, axis=1), True)
    if repeats > 1:
        return Rounds(np.hstack([turns, play(answers, luck[:, 1:])]), False)
    count, times = replays_needed(first.turns)
    again = replay_order(setting.targets)[:count]
    other_luck = mix(luck[again] + np.arange(1, times + 1, dtype=np.uint64))
    return Rounds(turns, False, play(answers[again], other_luck))
