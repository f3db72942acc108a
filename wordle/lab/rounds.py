"""Play a setting's targets in rounds, and no more rounds than chance calls for."""

from typing import Literal, NamedTuple

import numpy as np

from ..engine.branches import ranges
from ..engine.games import Games, Played, guesses_made
from ..engine.moves import outcomes
from ..engine.playing import Runner
from ..engine.streams import mix, streams
from .margins import replay_order, replays_needed
from .setting import Setting

Order = Literal["C", "F"]  # of a table by target and repeat, as NumPy names it: target by target, or round by round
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
    all_streams = streams(seed, setting.targets, repeats).reshape(count, repeats)
    all_answers = np.broadcast_to(answers[:, None], all_streams.shape)
    first_rounds = repeats if player.per_game else 1

    def games(rounds: slice, order: Order) -> Games:
        return Games(all_answers[:, rounds].ravel(order), all_streams[:, rounds].ravel(order), record)

    def by_target(values: np.ndarray) -> np.ndarray:
        """From one value for each game, in the order of play, a table by target and repeat."""
        first, later = np.split(values, [count * first_rounds])
        table = np.hstack([first.reshape(count, -1, order="F"), later.reshape(count, -1, order=order)])
        return table if table.shape[1] == repeats else np.repeat(table, repeats, axis=1)

    played = runner.play(games(slice(first_rounds), "F"))
    # Round by round is the order of a plain loop. Where games share their calls, target by target is quicker.
    order: Order = "F" if runner.by_game else "C"
    if played.sampled and first_rounds < repeats:
        played = played.then(runner.play(games(slice(1, None), order)))
    moves = None
    if record:
        numbers = by_target(np.arange(len(played.turns)))
        their_answers = np.empty(len(played.turns), int)
        their_answers[numbers] = all_answers
        moves = _moves(setting, played, their_answers, numbers.ravel())
    before = len(setting.after)

    replays = None
    if played.sampled and repeats == 1 and not player.per_game:
        many, times = replays_needed(played.turns)
        again = replay_order(setting.targets)[:many]
        other_streams = mix(all_streams[again] + np.arange(1, times + 1, dtype=np.uint64))
        replayed = runner.play(Games(np.repeat(answers[again], times), other_streams.ravel()))
        replays = replayed.turns.reshape(many, times) - before
    turns = np.ascontiguousarray(by_target(played.turns)) - before
    rounds = Rounds(turns, not played.sampled, replays, moves)
    if runner.watch and runner.watch.drew_at_once:
        alike = turns if replays is None else np.hstack([turns[again], replays])
        return rounds._replace(keeps_draws=alike.shape[1] > 1 and not np.ptp(alike, axis=1).any())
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
