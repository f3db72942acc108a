"""Lay a pool out as tables, so that its games can run compiled."""

import numpy as np

from ...display.progress import progress
from ...feedback import Turn
from ...game import Player, must_fit, opening_move, starting_ids
from ...strategies import Pool
from ..compiled.pool_loops import BLOCK, EVERY_WORD, UNHEEDED, Tables, play_pool
from ..threads import in_threads
from .masks import reading_table, rule_masks

_GAMES_PER_JOB = 10_000


class PoolTable:
    """A pool of the `members`, which have these `scores` by id. It ranks them in the order that the pool prefers."""

    def __init__(self, player: Player, members: np.ndarray, scores: np.ndarray) -> None:
        pool, words = player.method, player.start.words
        assert isinstance(pool, Pool)
        self._name, self._words, coded = player.name, words, words.coded
        late = ~np.isin(members, starting_ids(player))
        tiers = np.zeros(len(members)) if pool.pick == "weighted" else scores[members]
        order = np.lexsort((-tiers, late))
        members, tiers, late = members[order], tiers[order], late[order]
        ends = np.flatnonzero(np.append((tiers[1:] != tiers[:-1]) | np.diff(late), True)) + 1
        self._ids = np.append(members, np.setdiff1d(coded.all_ids, members, assume_unique=True))
        self._rank = np.empty(len(self._ids), np.int32)
        self._rank[self._ids] = coded.all_ids

        width, number = (len(members) // 64 // BLOCK + 1) * BLOCK, np.arange(len(members))
        cell, bit = number // 64, np.int64(1) << number % 64
        at = np.zeros((words.length, len(words.alphabet), width), np.int64)
        has = np.zeros((int(coded.copies.max()) + 2, len(words.alphabet), width), np.int64)
        used = np.zeros(at.shape[:2], bool)
        for place in range(words.length):
            letters = coded.letters[members, place]
            np.bitwise_or.at(at[place], (letters, cell), bit)
            np.bitwise_or.at(has, (coded.copies[members, place], letters, cell), bit)
            used[place, coded.letters[:, place]] = True
        masks, which = np.zeros((0, width), np.int64), np.full((*used.shape, UNHEEDED + 1), EVERY_WORD, np.int32)
        if pool.keep:
            text = coded.text[members].tolist()
            masks, which = rule_masks(pool.keep, text, words.alphabet, np.argwhere(used), at, has)
        weights = scores[members] if pool.pick == "weighted" else np.empty(0)
        self._tables = Tables(
            letters=coded.letters[self._ids].astype(np.uint16),
            tier_end=np.repeat(ends, np.diff(ends, prepend=0)),
            weights=weights,
            running=np.cumsum(weights[: ends[0]]),
            everything=np.bitwise_or.reduce(at[0]),
            at=at,
            has=has,
            masks=masks,
            which=which,
            reading=reading_table(pool),
            repeats=pool.repeats,
            hard=player.start.hard,
            must_fit=must_fit(player),
        )

    def play(
        self, opening: tuple[str, ...], answers: np.ndarray, streams: np.ndarray, log_size: int = 0
    ) -> tuple[np.ndarray, bool, np.ndarray]:
        """Each game's length, whether luck decided any guess, and the first `log_size` guesses of all the games.

        A game has length 0 if it went wrong, as when the rule raised or dropped the answer.
        """
        tables, coded = self._tables, self._words.coded
        targets, openers = self._rank[answers], self._rank[coded.ids(opening)]
        lengths = np.full(len(self._ids), len(opening))
        if tables.hard and len(opening) > 1:
            met = np.unique(targets)
            lengths[met] = [self._hard_opening_length(opening, answer) for answer in coded.text[self._ids[met]]]
        turns, log = np.empty(len(targets), np.int32), np.zeros(log_size, np.int32)
        width, letters = len(tables.everything), len(self._words.alphabet)
        sizes = width, width // BLOCK, len(tables.masks) + 2, letters, letters

        def run(part: slice) -> bool:
            scratch = tuple(np.zeros(size, np.int64) for size in sizes)
            return play_pool(tables, openers, lengths, targets[part], streams[part], scratch, turns[part], log)

        if log_size or len(targets) <= _GAMES_PER_JOB:
            return turns, run(slice(None)), coded.text[self._ids[log]]
        jobs = [slice(start, start + _GAMES_PER_JOB) for start in range(0, len(targets), _GAMES_PER_JOB)]
        sampled = False
        with progress(self._name, len(targets), "games") as bar:
            for job, by_luck in zip(jobs, in_threads(run, jobs), strict=True):
                sampled |= by_luck
                bar.update(len(turns[job]))
        return turns, sampled, log

    def _hard_opening_length(self, opening: tuple[str, ...], answer: str) -> int:
        history: tuple[Turn, ...] = ()
        while guess := opening_move(opening, history, hard=True):
            history += (Turn(guess, self._words.feedback(guess, answer)),)
        return len(history)
