"""Total the positions that fixed opening guesses lead to, sharing them between threads."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from ..engine.kernels.threads import in_threads, thread_count
from ..engine.opening import opening_move
from ..engine.splits import groups
from ..errors import WordleError
from ..feedback import Turn, decode
from ..position import Position
from .arena import Arena, Path, Plan, new_race, race_total
from .kernels.bounds import IMPOSSIBLE

MAX_CELLS = 400_000_000
_OWN_ARENA = 30  # a set this large repays the millisecond that it takes to drop its needless guesses
_SHARED = 100  # a set this large is searched by all threads together


@dataclass
class _Leaf:
    """A position where the opening ends and the search chooses."""

    position: Position
    path: Path
    left: int
    low: int = 0
    exact: bool = False
    arena: Arena | None = None
    race: np.ndarray | None = None
    beta: int = 0
    workers: int = 1
    lock: threading.Lock = field(default_factory=threading.Lock)


class Solver:
    """Searches from one position with `left` guesses. Leaving its `with` block stops any search."""

    def __init__(self, position: Position, left: int, breadth: int | None = None) -> None:
        if len(position.state.ids) * len(position.state.choice.ids) > MAX_CELLS:
            raise WordleError(
                f"{len(position.state.ids):,} candidates × {len(position.state.choice.ids):,} guesses is over "
                f"the exact solver's limit of {MAX_CELLS:,} pairs."
            )
        # A NumPy integer would overflow in a race, and make Numba compile the recursive kernel twice.
        self.position, self.left, self.breadth = position, int(left), int(breadth or 0)
        self._stop = np.zeros(1, np.int64)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stop[0] = 1

    @cached_property
    def _arena(self) -> Arena:
        return Arena(self.position, self.breadth, self._stop)

    def total(self, opening: Sequence[str], beta: int) -> int:
        """The least total after the opening if that is under `beta`, or else a lower bound that is not.

        It runs in the caller's thread.
        """
        leaves, spent, _ = self._leaves(opening)
        self._bound(leaves, spent, beta)
        for leaf in leaves:
            if not leaf.exact:
                self._work(leaf, leaves, spent, beta, None)
        return min(spent + sum(leaf.low for leaf in leaves), IMPOSSIBLE)

    def plan(self, opening: Sequence[str], advance: Callable[[int], object]) -> Plan | None:
        """The best play after the opening, if any meets the limit. It uses every thread.

        `advance` is told how many more answers are settled.
        """
        leaves, spent, plan = self._leaves(opening)
        list(in_threads(lambda _: self._bound(leaves, spent, IMPOSSIBLE), [None]))
        for leaf in leaves:
            leaf.workers = thread_count() if len(leaf.position.state.ids) >= _SHARED else 1
        jobs = [leaf for leaf in leaves for _ in range(leaf.workers)]
        for settled in in_threads(lambda leaf: self._work(leaf, leaves, spent, IMPOSSIBLE, plan), jobs, advance):
            advance(settled)
        return plan if spent + sum(leaf.low for leaf in leaves) < IMPOSSIBLE else None

    def _leaves(self, opening: Sequence[str]) -> tuple[list[_Leaf], int, Plan]:
        """The leaves, smallest first; the guesses that the opening spends; and the games that it wins."""
        words, wins, spent = self.position.words, {}, 0
        played = tuple(turn.guess for turn in self.position.history)
        moves = (*played, *opening)

        def follow(position: Position, path: Path, turn: int) -> Iterator[_Leaf]:
            nonlocal spent
            guess = opening_move(moves, position.history, position.hard)
            if guess is None:
                yield _Leaf(position, path, self.left - turn)
                return
            number = words.coded.index[guess]
            spent += len(position.state.ids) if turn < self.left else IMPOSSIBLE
            for code, ids in groups(position.state.codes(guess, position.state.ids), position.state.ids):
                if ids[0] == number:
                    wins[number] = (*path, number)
                else:
                    child = Position(position.state.child(Turn(guess, decode(code, words.length)), ids))
                    yield from follow(child, (*path, number), turn + 1)

        leaves = sorted(
            follow(self.position, tuple(words.coded.ids(played).tolist()), 0),
            key=lambda leaf: len(leaf.position.state.ids),
        )
        return leaves, spent, wins

    def _bound(self, leaves: list[_Leaf], spent: int, beta: int) -> None:
        for leaf in leaves:
            leaf.low = 2 * len(leaf.position.state.ids) - 1
        total = spent + sum(leaf.low for leaf in leaves)
        for leaf in reversed(leaves):
            if total >= beta:
                return
            total -= leaf.low
            leaf.low, leaf.exact = self._arena.lower_bound(leaf.position.state.ids, leaf.path, leaf.left)
            total += leaf.low

    def _work(self, leaf: _Leaf, leaves: list[_Leaf], spent: int, beta: int, plan: Plan | None) -> int:
        """One worker's share of a leaf. The last to finish records the outcome."""
        ids = leaf.position.state.ids
        with leaf.lock:
            room = beta - spent - sum(other.low for other in leaves) + leaf.low
            if room <= leaf.low or self._stop[0]:
                return 0
            if leaf.arena is None or leaf.race is None:
                own = len(ids) >= _OWN_ARENA and leaf.position is not self.position
                leaf.arena = Arena(leaf.position, self.breadth, self._stop) if own else self._arena
                leaf.beta = min(room, len(ids) * leaf.left + 1)
                leaf.race = new_race(leaf.beta)
            arena, race = leaf.arena, leaf.race
        if len(ids) > 2:
            arena.run(ids, leaf.path, leaf.left, leaf.low, race)
        with leaf.lock:
            leaf.workers -= 1
            if leaf.workers:
                return 0
        if self._stop[0]:
            raise InterruptedError("The search was stopped.")
        total = race_total(race) if len(ids) > 2 else leaf.low
        leaf.low, leaf.arena = total if total <= len(ids) * leaf.left else IMPOSSIBLE, None
        if plan is not None and total < leaf.beta:
            plan.update(arena.plan(ids, leaf.path, leaf.left, race))
        return len(ids)
