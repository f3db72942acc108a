"""Each kind of strategy as a walk sees it. The checks of playing.py come first, and tell which kind it is."""

import copy
from collections.abc import Callable, Hashable
from contextlib import suppress

import numpy as np

from ..choices import Choice
from ..errors import StrategyError
from ..feedback import Turn
from ..game import Player, Remaining, choice_in, starting_words
from ..patterns.wordset import WordSet
from ..position import Position
from ..strategies import Pool, Tile
from .games import Games
from .one_by_one import OneByOne, renewed
from .playing import Runner
from .shared_positions import SharedPositions
from .streams import streams
from .walk import CannotFollowError, Spot, Stage, Walk, Work
from .watch import TwoGuessesError, Watch

_VERDICTS_KEPT = 1000
_OWN_INSTANCES = 2  # so many targets are first played twice by a pool's class, to see that its instances agree
_REPLAY_COST = 20  # a position to which a game is played again counts as so many


def every_game(player: Player, targets: WordSet, merge: bool = True) -> list[list[Stage]]:
    """A walk for the targets that the player counts as possible answers, and one for any others."""
    is_pool = isinstance(player.method, Pool)
    listed = np.isin(targets.ids, (starting_words(player) if is_pool else player.start.left).ids)
    follow = _walk_pool if is_pool else _walk_positions
    return [follow(Walk(player, part, merge)) for part in (targets.where(listed), targets.where(~listed)) if part]


def _tried(player: Player, targets: WordSet) -> Runner:
    """A runner that has checked the player, unless there is nothing to find out."""
    runner = Runner(player)
    if runner.watch and not runner.by_game:
        games = Games(targets.ids, streams(0, targets.words, 1))
        OneByOne(player, runner.watch).play(games.part([0]))  # so that most which draw are refused at once
        _refuse_draws(runner.watch)
        runner.play(games)
        _refuse_draws(runner.watch)
    return runner


def _refuse_draws(watch: Watch | None) -> None:
    if watch and watch.check_generators():
        raise CannotFollowError("it makes its own random choices, or learns from game to game")


# Pools


def _walk_pool(walk: Walk) -> list[Stage]:
    player = walk.player
    assert isinstance(player.method, Pool)
    if not player.method.drops_guess(False):
        raise CannotFollowError("it may repeat a guess")
    kind = _FilteredPool if player.method.keep else _FittingPool
    watch = None
    if player.per_game is not False:  # one instance has to serve all the games, so it must pass as a function does
        rng = np.random.default_rng(0)
        watch = Watch(player)
        some = walk.targets.words[:_OWN_INSTANCES]
        if player.renew:
            OneByOne(player, watch).play(Games(player.start.words.coded.ids(some * 2), streams(0, some, 2)))
        player = renewed(player, rng)._replace(renew=None, per_game=None)
        _refuse_draws(watch)
        try:
            can_share = not _tried(player, walk.targets).by_game
        except TwoGuessesError:
            if not (walk.player.renew or walk.player.per_game):
                raise
            can_share = False
        if not can_share:
            raise CannotFollowError("its scores or its filter depend on its earlier calls")
    stages = walk.stages(kind(player, walk.targets))
    _refuse_draws(watch)
    return stages


class _FittingPool:
    """A pool with no filter is just the words that fit, so it needs no state."""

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


class _FilteredPool:
    """Its state is the words that its filter has kept."""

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
    """A pool whose copies share the filter's verdicts, since one guess's patterns begin with the same few tiles."""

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


def _walk_positions(walk: Walk) -> list[Stage]:
    """Ask about each position once if the strategy's calls can be shared, and else play a game up to each."""
    player = walk.player
    runner = _tried(player, walk.targets)
    watch = runner.watch
    if watch is None:
        return walk.stages(_Positions(walk, lambda position: choice_in(position, player), player.by_candidates))
    if not runner.by_game:
        assert isinstance(runner.shared, SharedPositions)
        with suppress(StrategyError):  # if the fault is the strategy's, then a whole game raises it too
            stages = walk.stages(_Positions(walk, runner.shared.choice, player.by_candidates))
            if runner.shared.answers_alike_again() and not watch.check_generators():
                return stages
        _refuse_draws(watch)

    def after_a_game_so_far(position: Position) -> Choice:
        follower.work.add(positions=_REPLAY_COST - 1)
        choice = _replayed(player, position, watch)
        _refuse_draws(watch)
        return choice

    follower = _Positions(walk, after_a_game_so_far, by_candidates=False)
    return walk.stages(follower)


def _replayed(player: Player, position: Position, watch: Watch) -> Choice:
    """What the strategy chooses in a new game that comes to this position."""
    line = [position]
    while line[-1].parent:
        line.append(line[-1].parent)
    rng = np.random.default_rng(0)
    watch.begin_game(rng)
    player = renewed(player, rng)
    for step in reversed(line):
        if not player.book.move(step.history, step.hard):
            choice = choice_in(step, player)
            watch.hear(step.history, choice)
    watch.end_game()
    return choice


class _Positions:
    """Its state is the position. For a strategy that sees only candidates and guesses, the history does not count."""

    def __init__(self, walk: Walk, ask: Callable[[Position], Choice], by_candidates: bool) -> None:
        self.start = walk.player.start
        self.work = Work()
        self.fit_is_all = by_candidates and walk.targets[0] in self.start.left and not self.start.hard
        self.tracked = self.start.left if self.fit_is_all else walk.targets
        self._ask = ask
        self._by_candidates = by_candidates

    def choice(self, spot: Spot) -> Choice:
        return self._ask(spot.state)

    def following(self, state: Position, turn: Turn, fitting: WordSet) -> Position:
        position = state.following(turn, fitting if self.fit_is_all else None)
        if position.hard:  # then each position has its own list of guesses
            self.work.add(words=len(position.allowed))
        return position

    def key(self, state: Position) -> Hashable:
        return (state.left, state.allowed) if self._by_candidates else state.history
