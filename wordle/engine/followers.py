"""Each kind of strategy as a walk sees it, and the checks that its choices depend only on the game so far."""

import copy
import itertools
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..choices import Choice, ask
from ..errors import StrategyError
from ..feedback import Turn
from ..game import Player, Remaining, choice_in, starting_words
from ..patterns.wordset import WordSet
from ..position import Position
from ..strategies import Pool, Tile
from .one_by_one import renewed
from .original import Luck, Original
from .sharing import CannotShareError, PoolSharing, Reason
from .walk import CannotFollowError, Spot, Stage, Walk, Work

_ASKED_AGAIN = 100  # about so many positions
_FEW_CANDIDATES = 30  # a position with no more is quick to ask about
_VERDICTS_KEPT = 1000
_COPY_COST = 20  # a position with its own copy of the strategy counts as so many


def every_game(player: Player, targets: WordSet, merge: bool = True) -> list[list[Stage]]:
    """A walk for the targets that the player counts as possible answers, and one for any others."""
    original = Original(player)
    if original.has_running_generator:
        raise CannotFollowError("it keeps its place in a Python generator")
    is_pool = isinstance(player.method, Pool)
    listed = np.isin(targets.ids, (starting_words(player) if is_pool else player.start.left).ids)
    follow = _walk_pool if is_pool else _walk_positions
    parts = targets.where(listed), targets.where(~listed)
    with _made_without_luck(original) as (made, luck):
        return [follow(made, luck, Walk(player, part, merge)) for part in parts if part]


@contextmanager
def _made_without_luck(original: Original[Player]) -> Iterator[tuple[Original[Player], Luck]]:
    """The player as a game starts with it, and the generators that it must not draw from. They are left unmoved."""
    rng = np.random.default_rng(0)
    unused = Luck([rng])
    luck = original.luck()
    try:
        made = Original(renewed(original.copy(), rng))
        _check_luck(unused)
        _check_luck(luck)
        yield made, made.luck()
        _check_luck(unused)
    except CannotShareError as refusal:
        raise CannotFollowError(refusal.reason) from None
    finally:
        luck.rewind()


def _check_luck(luck: Luck) -> None:
    if luck.moved():
        raise CannotShareError(Reason.DRAWS)


# Pools


def _walk_pool(original: Original[Player], luck: Luck, walk: Walk) -> list[Stage]:
    sharing = PoolSharing(original)
    pool = sharing.player.method
    assert isinstance(pool, Pool)
    if not pool.drops_guess(False):
        raise CannotFollowError("it may repeat a guess, so that its games have no longest length")
    _check_luck(luck)
    kind = _RulePool if pool.keep else _FittingPool
    try:
        return walk.stages(kind(sharing.player, walk.targets))
    finally:  # a fault that sharing brought about is no fault of the strategy's
        sharing.check()


class _FittingPool:
    """A pool with no rule is just the words that fit, so it needs no state."""

    start = None
    fit_is_all = True

    def __init__(self, player: Player, targets: WordSet) -> None:
        self.work = Work()
        self._remaining = Remaining(player, targets[0], supposed=True)
        self.tracked = self._remaining.words
        scores = self._remaining.scores(self.tracked)
        self._draws_evenly = self._remaining.listed and self._remaining.pool.pick == "best" and not np.ptp(scores)

    def choice(self, spot: Spot) -> Choice:
        if self._draws_evenly:
            return Choice(spot.fitting.words)
        self._remaining.words = spot.fitting
        self._remaining.history = spot.history
        return self._remaining.choice()

    def following(self, state: None, turn: Turn, fitting: WordSet) -> None:
        return None

    def key(self, state: None) -> Hashable:
        return None


class _RulePool:
    """Its state is the words that its rule has kept."""

    fit_is_all = False

    def __init__(self, player: Player, targets: WordSet) -> None:
        self.work = Work()
        self.start = _CountedRemaining(player, targets[0], self.work)
        self.tracked = targets

    def choice(self, spot: Spot) -> Choice:
        remaining: Remaining = spot.state
        kept = spot.fitting & remaining.words
        if len(kept) < len(spot.fitting):
            remaining.answer = next(target for target in spot.fitting if target not in kept)
            remaining.supposed = False  # so that the pool reports the loss
        return remaining.choice()

    def following(self, state: Remaining, turn: Turn, fitting: WordSet) -> Remaining:
        remaining = copy.copy(state)
        remaining.narrow(turn)
        return remaining

    def key(self, state: Remaining) -> Hashable:
        return state.words


class _CountedRemaining(Remaining):
    """A pool whose copies share the rule's verdicts, since the patterns of one guess begin with the same few tiles."""

    def __init__(self, player: Player, answer: str, work: Work) -> None:
        super().__init__(player, answer, supposed=True)
        self._work = work
        self._verdicts: dict[tuple[bytes, Tile], WordSet] = {}

    def passing(self, words: WordSet, tile: Tile) -> WordSet:
        key = words.ids.tobytes(), tile
        if key not in self._verdicts:
            if len(self._verdicts) >= _VERDICTS_KEPT:
                self._verdicts.clear()
            self._work.add(words=len(words))
            passed = super().passing(words, tile)
            self._verdicts[key] = words if len(passed) == len(words) else passed  # which has its text ready
        return self._verdicts[key]


# Strategies that are asked about positions


class _ReadsHistoryError(Exception):
    """Positions with the same candidates cannot be followed as one."""


class _KeepsStateError(Exception):
    """One copy of the strategy cannot serve all games."""


def _walk_positions(original: Original[Player], luck: Luck, walk: Walk) -> list[Stage]:
    """Take the quickest way that proves to be sound for this strategy."""
    with suppress(_KeepsStateError):
        with suppress(_ReadsHistoryError):
            return _ByCandidates(original, luck, walk).stages()
        return _ByHistory(original, luck, walk).stages()
    return _ByCopies(original, luck, walk).stages()


class _ByHistory:
    """Its state is the position, and one copy of the strategy is asked about them all."""

    fit_is_all = False

    def __init__(self, original: Original[Player], luck: Luck, walk: Walk) -> None:
        self.player = original.copy()
        self.start: Any = self.player.start
        self.tracked = walk.targets
        self._walk = walk
        self._luck = luck
        self.work = Work()
        self._unused = Original(self.player)
        self._asked: list[tuple[Any, Choice, bool]] = []  # a state, its choice, and whether it is quick to ask

    def stages(self) -> list[Stage]:
        try:
            stages = self._walk.stages(self)
        except StrategyError:  # a fault that sharing brought about is no fault of the strategy's
            self._check()
            raise
        self._check()
        self._ask_again()
        return stages

    def choice(self, spot: Spot) -> Choice:
        state = spot.state
        choice = self._ask(state)
        self._asked.append((state, choice, len(self._position(state).left) <= _FEW_CANDIDATES))
        if len(self._asked).bit_count() == 1:  # often at first, so that a strategy that draws is soon seen
            self._check()
        return choice

    def following(self, state: Any, turn: Turn, fitting: WordSet) -> Any:
        position = state.following(turn, fitting if self.fit_is_all else None)
        if position.hard:  # then each position has its own list of guesses
            self.work.add(words=len(position.allowed))
        return position

    def key(self, state: Any) -> Hashable:
        return self._position(state).history

    def _position(self, state: Any) -> Position:
        return state

    def _ask(self, state: Any) -> Choice:
        return choice_in(state, self.player)

    def _check(self) -> None:
        _check_luck(self._luck)
        if self._unused.differs_from(self.player):
            raise _KeepsStateError

    def _ask_again(self) -> None:
        """Luck from a source that cannot be watched shows only as another answer."""
        sample = self._asked[:: len(self._asked) // _ASKED_AGAIN + 1]
        quick = [(state, choice, True) for state, choice, is_quick in sample if is_quick]
        more = itertools.islice(itertools.cycle(quick), _ASKED_AGAIN)
        for state, choice, _ in itertools.chain(reversed(sample), more, sample[:1] * 5):
            if self._ask(state) != choice:
                raise CannotShareError(Reason.VARIES)


class _ByCandidates(_ByHistory):
    """Positions with the same candidates and guesses are one, for as long as the strategy looks at nothing else."""

    def __init__(self, original: Original[Player], luck: Luck, walk: Walk) -> None:
        super().__init__(original, luck, walk)
        start = self.player.start
        self.fit_is_all = walk.targets[0] in start.left and not start.hard
        if self.fit_is_all:
            self.tracked = start.left

    def key(self, state: Position) -> Hashable:
        return state.left, state.allowed

    def _ask(self, state: Position) -> Choice:
        choose = self.player.method
        assert not isinstance(choose, Pool)
        watched = _WatchedPosition(state)
        try:
            return ask(self.player.name, lambda _: choose(watched), state)
        finally:
            if watched.past_was_read:
                raise _ReadsHistoryError


class _WatchedPosition(Position):
    """A position that notices whether it is asked how the game came to it."""

    past_was_read: bool

    def __init__(self, position: Position) -> None:
        known = {name: getattr(position, name) for name in ("words", "options", "left", "allowed")}
        vars(self).update(known, _position=position, past_was_read=False)

    def _past(self, name: str) -> Any:
        vars(self)["past_was_read"] = True
        return getattr(vars(self)["_position"], name)

    history = property(lambda self: self._past("history"))
    parent = property(lambda self: self._past("parent"))


@dataclass
class _Remembering:
    """A position, with the strategy as one game has left it: before it is asked there, and after."""

    position: Position
    before: Original[Player]
    after: Original[Player]


class _ByCopies(_ByHistory):
    """For a strategy that keeps state: each position gets a copy of it as it was after the game's earlier guesses."""

    def __init__(self, original: Original[Player], luck: Luck, walk: Walk) -> None:
        super().__init__(original, luck, walk)
        self.start = _Remembering(self.player.start, original, original)

    def following(self, state: _Remembering, turn: Turn, fitting: WordSet) -> _Remembering:
        self.work.add(positions=_COPY_COST - 1)
        return _Remembering(super().following(state.position, turn, fitting), state.after, state.after)

    def _position(self, state: _Remembering) -> Position:
        return state.position

    def _ask(self, state: _Remembering) -> Choice:
        player = state.before.copy()
        choice = choice_in(state.position, player)
        state.after = Original(player)
        return choice
