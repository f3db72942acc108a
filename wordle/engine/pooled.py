"""Games of a strategy that scores each word once. They run wholly in compiled code."""

import math
import numbers

import numpy as np

from ..errors import StrategyError
from ..feedback import Turn, official
from ..strategies.base import HARD_POOL, OFFICIAL_POOL, Scorer
from ..system.progress import progress
from .games import Games, Played, describe
from .kernels.pools import BLOCK, REPEATS, Pool, play_pool
from .kernels.threads import in_threads
from .opening import opening_move

_GAMES_PER_JOB = 10_000


def play_scorer(player: Scorer, games: Games) -> Played:
    ids, rank, pool = _pool(player, games)
    targets, turns = rank[games.targets], np.empty(len(games.targets), np.int32)

    def run(part: slice, log_size: int = 0) -> tuple[bool, np.ndarray]:
        log = np.empty(log_size, np.int32)
        scratch = np.empty_like(pool.everything), np.empty(len(pool.everything) // BLOCK, np.int64)
        return play_pool(pool, targets[part], games.streams[part], *scratch, turns[part], log), log

    jobs = [slice(start, start + _GAMES_PER_JOB) for start in range(0, len(targets), _GAMES_PER_JOB)]
    sampled = False
    with progress(str(games.strategy), len(targets), "games") as bar:
        for job, (by_chance, _) in zip(jobs, in_threads(run, jobs), strict=True):
            sampled |= by_chance
            bar.update(len(turns[job]))
    if not games.record:
        return Played(turns, [], sampled)
    guesses = games.words.coded.text[ids[run(slice(None), int(turns.sum()))[1]]]
    return Played(turns, [tuple(path) for path in np.split(guesses, turns.cumsum()[:-1])], sampled)


def _pool(player: Scorer, games: Games) -> tuple[np.ndarray, np.ndarray, Pool]:
    """The ids of the words in play, best first; each id's place among them; and their masks.

    Words that are not answers rank below all that are, and join only if a target is among them.
    """
    words, chosen = games.words, games.strategy
    first = np.full(len(words.guesses), chosen.guess_from == "all")
    first[words.coded.answer_ids] = True
    members = np.flatnonzero(first | (not first[games.targets].all()))
    scores = np.array([_score(player, games, word) for word in words.coded.text[members]])
    order = np.lexsort((-scores, ~first[members]))
    members, scores = members[order], scores[order]
    ends = np.flatnonzero(np.append((scores[1:] != scores[:-1]) | np.diff(first[members]), True)) + 1
    ids = np.append(members, np.setdiff1d(words.coded.ids(chosen.opener), members))

    width, number = (len(ids) // 64 // BLOCK + 1) * BLOCK, np.arange(len(members))
    cell, bit = number // 64, np.int64(1) << number % 64
    everything = np.zeros(width, np.int64)
    at = np.zeros((words.length, len(words.alphabet), width), np.int64)
    has = np.zeros((int(words.coded.copies.max()) + 2, len(words.alphabet), width), np.int64)
    np.bitwise_or.at(everything, cell, bit)
    for place in range(words.length):
        letters = words.coded.letters[members, place]
        np.bitwise_or.at(at[place], (letters, cell), bit)
        np.bitwise_or.at(has, (words.coded.copies[members, place], letters, cell), bit)

    rules = player.pool | (HARD_POOL if chosen.hard else 0)
    if chosen.guess_from == "candidates":
        rules = (rules | OFFICIAL_POOL) & ~REPEATS
    lengths = np.full(len(ids), len(chosen.opener))
    if chosen.hard and len(chosen.opener) > 1:
        lengths[:] = [_hard_opening_length(chosen.opener, target) for target in words.coded.text[ids]]
    tier_end = np.repeat(ends, np.diff(ends, prepend=0))
    rank = np.zeros(len(words.guesses), np.int32)
    rank[ids] = np.arange(len(ids))
    spelling, openers = words.coded.letters[ids].astype(np.uint16), rank[words.coded.ids(chosen.opener)]
    return ids, rank, Pool(spelling, everything, at, has, tier_end, int(first.sum()), openers, lengths, rules)


def _score(player: Scorer, games: Games, word: str) -> float:
    try:
        score = player.score(word)
    except (Exception, SystemExit) as error:
        raise StrategyError(f"{games.strategy.name} failed on the word {word!r}: {describe(error)}.") from error
    if not isinstance(score, numbers.Real | np.bool_) or math.isnan(score):
        raise StrategyError(f"{games.strategy.name} gave the word {word!r} the score {score!r}, which is no number.")
    return float(score)


def _hard_opening_length(opening: tuple[str, ...], target: str) -> int:
    history: list[Turn] = []
    while guess := opening_move(opening, history, hard=True):
        history.append(Turn(guess, official(guess, target)))
    return len(history)
