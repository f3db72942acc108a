"""Play a setting's targets in rounds, and no more rounds than chance calls for."""

from typing import NamedTuple

import numpy as np

from ..engine.branches import ranges
from ..engine.games import Games, Played, guesses_made
from ..engine.moves import outcomes
from ..engine.playing import Runner
from ..engine.streams import mix, streams
from .margins import replay_order, replays_needed
from .setting import Setting

MoveColumns = dict[str, np.ndarray]  # `guess`, `pattern` and `left`, for one game's guesses after another's


class Rounds(NamedTuple):
    """The lengths of some games, less any turns that were played before they began."""

    turns: np.ndarray  # by target and repeat
    deterministic: bool  # whether chance decided no guess
    replays: np.ndarray | None = None  # uncounted games, which measure the sampling error of a single round
    moves: MoveColumns | None = None
    keeps_draws: bool = False  # whether it drew, yet no target's games differed. They may all rest on the same draws.


def play_rounds(runner: Runner, setting: Setting, repeats: int, seed: int, record: bool = False) -> Rounds:
    """Play every target once, `repeats` times over. If chance has no part in the first round, it stands for them all.

    With `per_game=True` every round is played, and no other game, since the strategy may learn from each.
    """
    player = runner.player
    answers = setting.target_ids
    count = len(answers)
    by_round = streams(seed, setting.targets, repeats).reshape(count, repeats).T

    def play(rounds: slice) -> Played:
        return runner.play(Games(np.tile(answers, len(by_round[rounds])), by_round[rounds].ravel(), record))

    played = play(slice(repeats if player.per_game else 1))
    if played.sampled and len(played.turns) < count * repeats:
        played = played.then(play(slice(1, None)))
    numbers = np.arange(len(played.turns), dtype=np.int32).reshape(-1, count).T
    numbers = np.broadcast_to(numbers, (count, repeats))  # by target and repeat: which of the games stands for it
    moves = _moves(setting, played, np.resize(answers, len(played.turns)), numbers.ravel()) if record else None
    before = len(setting.after)

    replays = None
    if played.sampled and repeats == 1 and not player.per_game:
        many, times = replays_needed(played.turns)
        again = replay_order(setting.targets)[:many]
        other_streams = mix(by_round[0, again, None] + np.arange(1, times + 1, dtype=np.uint64))
        replayed = runner.play(Games(np.repeat(answers[again], times), other_streams.ravel()))
        replays = replayed.turns.reshape(many, times) - before
    turns = np.ascontiguousarray(played.turns[numbers]) - before
    rounds = Rounds(turns, not played.sampled, replays, moves)
    if runner.watch and runner.watch.drew_at_once:
        by_target = turns if replays is None else np.hstack([turns[again], replays])
        return rounds._replace(keeps_draws=by_target.shape[1] > 1 and not np.ptp(by_target, axis=1).any())
    return rounds


def _moves(setting: Setting, played: Played, answers: np.ndarray, numbers: np.ndarray) -> MoveColumns:
    """The moves of the games with these `numbers`, in that order."""
    patterns, pattern, left = outcomes(setting.words, answers, played, setting.limit)
    made = guesses_made(played.turns, setting.limit).astype(np.int64)
    before = len(setting.after)
    rows = ranges((made.cumsum() - made + before)[numbers], (made - before)[numbers])
    return {
        "guess": setting.words.coded.text[played.guesses[rows]],
        "pattern": np.array(patterns, object)[pattern[rows]],
        "left": left[rows],
    }
