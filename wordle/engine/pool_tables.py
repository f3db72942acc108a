"""Lay a pool out as tables, so that its games can run compiled."""

import numpy as np

from ..book import opening_move
from ..display.progress import progress
from ..feedback import History, Turn
from ..game import Player, must_fit, starting_words
from ..patterns.coded import Coded
from ..patterns.threads import in_threads
from ..patterns.wordset import WordSet
from ..strategies import Pool
from .compiled.pool_loops import (
    BLOCK,
    EVERY_WORD,
    SILENT,
    UNHEEDED,
    Batch,
    BookTable,
    Tables,
    follow_official,
    play_official,
)
from .games import NO_GUESSES, Games, Played, guesses_made
from .masks import filter_masks
from .seating import Seating
from .streams import pattern_bits, pattern_of

_GAMES_PER_JOB = 10_000


class PoolTable:
    """A pool of the `members`, which have these `scores` by id, for games against some of the `answers`.

    A word's *rank* is its place in the order that the pool prefers. The tables are by rank.
    """

    def __init__(
        self, player: Player, members: np.ndarray, scores: np.ndarray, reading: np.ndarray, answers: np.ndarray
    ) -> None:
        """`reading` comes from `masks.reading_table`."""
        pool = player.method
        assert isinstance(pool, Pool)
        self._name = player.name
        self._limit = player.limit
        self._coded = coded = player.start.words.coded
        members, tier_ends = _in_tiers(player, members, np.zeros_like(scores) if pool.pick == "weighted" else scores)
        self._ids = np.append(members, np.setdiff1d(coded.all_ids, members, assume_unique=True))
        self._rank = np.empty(len(self._ids), np.int32)
        self._rank[self._ids] = coded.all_ids

        at, has = _letter_bitsets(coded, members)
        masks = np.zeros((0, at.shape[2]), np.int64)
        which = np.full((*at.shape[:2], UNHEEDED + 1), EVERY_WORD, np.int32)
        if pool.keep:
            text = coded.text[members].tolist()
            masks, which = filter_masks(pool.keep, text, coded.alphabet, _tiles_in_use(coded), at)
        weights = scores[members] if pool.pick == "weighted" else np.empty(0)
        self._tables = Tables(
            letters=coded.letters[self._ids].astype(np.uint16),
            tier_end=np.repeat(tier_ends, np.diff(tier_ends, prepend=0)),
            weights=weights,
            running=np.cumsum(weights[: tier_ends[0]]),
            everything=np.bitwise_or.reduce(at[0]),
            at=at,
            has=has,
            masks=masks,
            which=which,
            reading=reading,
            repeats=not pool.drops_guess(False),
            hard=player.start.hard,
            must_fit=must_fit(player),
        )
        self._book = self._book_table(_book_moves(player, answers))
        self._seating = None
        if player.start.words.rule is not None:
            self._seating = Seating(self._tables, self._book, player.start.words.splitter.patterns, self._ids)

    def play(self, games: Games) -> Played:
        """A game has length 0 if it went wrong, as when the filter raised or dropped the answer."""
        turns, sampled = self._run(games, NO_GUESSES, np.zeros(0, np.int64))
        if not (games.record and turns.all()):
            return Played(turns, NO_GUESSES, sampled)
        made = guesses_made(turns, self._limit)
        log = np.zeros(made.sum(), np.int32)
        self._run(games, log, made.cumsum(dtype=np.int64) - made)
        return Played(turns, self._ids[log], sampled)

    def follow(self, answers: np.ndarray, played: Played) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The fields of `moves.Outcomes`, for recorded games under the official rule."""
        made = guesses_made(played.turns, self._limit)
        targets = self._rank[answers]
        log = self._rank[played.guesses]
        starts = np.append(0, made.cumsum(dtype=np.int64))
        bits = np.zeros(len(log), np.int64)
        left = np.zeros(len(log), np.int64)

        def follow_some(first: int) -> None:
            some = slice(first, first + _GAMES_PER_JOB)
            follow_official(self._tables, targets[some], log, starts[first:], self._scratch(), bits, left)

        list(in_threads(follow_some, range(0, len(targets), _GAMES_PER_JOB)))
        different, places = np.unique(bits, return_inverse=True)
        return [pattern_of(one, self._coded.length) for one in different.tolist()], places, left

    def _run(self, games: Games, log: np.ndarray, log_start: np.ndarray) -> tuple[np.ndarray, bool]:
        """Each game's length, and whether chance decided any guess. The guesses go to `log`, unless that is empty."""
        turns = np.zeros(len(games.answers), np.int32)
        play_batch = self._play_official if self._seating is None else self._seating.play
        size = _GAMES_PER_JOB if self._seating is None else self._seating.games_per_job

        def play(first: int) -> bool:
            some = slice(first, first + size)
            targets = self._rank[games.answers[some]]
            streams = np.ascontiguousarray(games.streams[some])
            return play_batch(
                Batch(targets, streams, games.as_tree, self._limit or 0, turns[some], log, log_start[some])
            )

        firsts = range(0, len(turns), size)
        in_turn = len(firsts) == 1 or (self._seating is not None and not self._seating.may_use_threads)
        sampled = False
        with progress(self._name, len(turns), "games") as bar:
            for by_chance in map(play, firsts) if in_turn else in_threads(play, firsts):
                sampled |= by_chance
                bar.update(min(size, len(turns) - bar.n))
        return turns, sampled

    def _play_official(self, batch: Batch) -> bool:
        return play_official(self._tables, self._book, batch, self._scratch())

    def _scratch(self) -> tuple[np.ndarray, ...]:
        tables = self._tables
        width = len(tables.everything)
        letters = len(self._coded.alphabet)
        sizes = width, width // BLOCK, len(tables.masks), letters, letters
        return tuple(np.zeros(size, np.int64) for size in sizes)

    def _book_table(self, moves: dict[History, str]) -> BookTable:
        """A node for each history that leads to one of the moves. A node's children stand together."""
        numbers: dict[History, int] = {(): 0}
        histories = {history[:turn] for history in moves for turn in range(1, len(history) + 1)}
        for history in sorted(histories, key=lambda history: (len(history), history)):
            numbers[history] = len(numbers)
        children = list(numbers)[1:]
        parents = [numbers[history[:-1]] for history in children]
        index = self._coded.index
        return BookTable(
            move=np.array([self._rank[index[moves[one]]] if one in moves else SILENT for one in numbers], np.int64),
            first_child=1 + np.searchsorted(parents, np.arange(len(numbers) + 1)),
            guess=np.array([0, *(self._rank[index[one[-1].guess]] for one in children)], np.int64),
            pattern=np.array([0, *(pattern_bits(one[-1].colours) for one in children)], np.int64),
        )


def _in_tiers(player: Player, members: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The members from the best score down, with those that join the pool late last, and where each tier ends."""
    late = ~np.isin(members, starting_words(player).ids)
    order = np.lexsort((-scores[members], late))
    members = members[order]
    tiers = scores[members]
    is_last = np.append((tiers[1:] != tiers[:-1]) | np.diff(late[order]), True)
    return members, np.flatnonzero(is_last) + 1


def _letter_bitsets(coded: Coded, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tables `at` and `has`."""
    width = (len(members) // 64 // BLOCK + 1) * BLOCK
    ranks = np.arange(len(members))
    cell = ranks // 64
    bit = np.int64(1) << ranks % 64
    at = np.zeros((coded.length, len(coded.alphabet), width), np.int64)
    has = np.zeros((int(coded.copies.max()) + 2, len(coded.alphabet), width), np.int64)
    for place in range(coded.length):
        letters = coded.letters[members, place]
        np.bitwise_or.at(at[place], (letters, cell), bit)
        np.bitwise_or.at(has, (coded.copies[members, place], letters, cell), bit)
    return at, has


def _tiles_in_use(coded: Coded) -> np.ndarray:
    """Each place and letter that some allowed guess has, letter by letter."""
    used = np.zeros((coded.length, len(coded.alphabet)), bool)
    for place in range(coded.length):
        used[place, coded.letters[:, place]] = True
    return np.argwhere(used.T)[:, ::-1]


def _book_moves(player: Player, answers: np.ndarray) -> dict[History, str]:
    """The book's moves, with its opening written out for the patterns that these answers give."""
    opening = player.book.opening
    moves = dict(player.book.moves)
    waiting: list[tuple[History, WordSet]] = [((), WordSet(player.start.words.splitter, np.unique(answers)))]
    while waiting:
        history, left = waiting.pop()
        if guess := opening_move(opening, history, player.start.hard):
            moves[history] = guess
            if len(history) + 1 < len(opening):
                waiting += [((*history, Turn(guess, pattern)), group) for pattern, group in left.split(guess).items()]
    return moves
