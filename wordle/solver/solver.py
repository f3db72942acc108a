"""Cost the positions that fixed opening guesses lead to, sharing them between threads."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from ..book import opening_move
from ..errors import WordleError
from ..feedback import Turn
from ..patterns.compiled.lanes import aligned
from ..patterns.threads import in_threads, thread_count
from ..position import Position
from .kernels.tables import EVERY_GUESS, IMPOSSIBLE, INTERRUPTED, TOO_SLOW
from .objective import Objective
from .subproblem import Path, Plan, Shared, Subproblem, Task
from .symmetry import first_alike

MAX_CELLS = 400_000_000
_PATIENCE = 12 * 10**11  # the effort for one position under another rule: about ten minutes of one core
_OWN_SUBPROBLEM = 30  # a set this large repays the millisecond that it takes to drop its needless guesses
_ALL_THREADS = 100  # a set this large is searched by all threads together
_MANY_OPENERS = 500  # so many repay the seconds that it takes to screen all openers
_SEARCHED_PER_PLACE = 100  # for each place in a top, about so many openers take more than a bound to rule out


@dataclass
class _Leaf:
    """A position where the opening ends and the search chooses."""

    position: Position
    path: Path
    left: int
    low: int
    exact: bool = False
    search: tuple[Subproblem, Task] | None = None
    workers: int = 1
    lock: threading.Lock = field(default_factory=threading.Lock)


def _memory_size(position: Position, breadth: int, openings: int) -> int:
    """Numbers in the table of bounds: 16 MB of them for one opener on the usual lists, and at most 1 GB."""
    bits = min(max(3 * len(position.left).bit_length() - 6, 10), 21) + max(openings.bit_length() - 6, 0)
    if len(position.words.answers) > 5_000 and not 0 < breadth < 100:  # rhymes abound, so wide searches run deep
        bits += 4 if position.history else 6
    return 1 << min(bits, 27)


class Solver:
    """Searches from one position with `left` guesses. Leaving its `with` block stops any search.

    It keeps one table of bounds for all that it is asked, with room for about so many `openings`. It needs less
    if only the `top` few get their true costs.
    With a `breadth` it tries only so many guesses in each position. With none, and under another rule than the
    official one, it refuses a search that goes too slowly to finish.
    """

    def __init__(
        self,
        position: Position,
        objective: Objective,
        left: int,
        breadth: int = 0,
        openings: int = 1,
        top: int | None = None,
    ) -> None:
        if len(position.left) * len(position.allowed) > MAX_CELLS:
            raise WordleError(
                f"{len(position.left):,} candidates × {len(position.allowed):,} guesses is over "
                f"the exact solver's limit of {MAX_CELLS:,} pairs."
            )
        self.position = position
        self.objective = objective
        # A NumPy integer would overflow in an agenda, and make Numba compile the recursive kernel twice.
        self.left = int(left)
        self.breadth = int(breadth) if breadth < len(position.allowed) else 0  # 0 if it tries every guess
        if openings > 1:
            openings = min(openings, len(np.unique(self._first_alike)))
        searched = min(openings, _SEARCHED_PER_PLACE * top) if top else openings
        self._shared = Shared(
            objective=objective,
            plies=len(position.history) + max(self.left, 0) + 1,
            breadth=self.breadth,
            memory=aligned((_memory_size(position, self.breadth, searched),), np.int64),
            stop=np.zeros(1, np.int64),
            patience=0 if position.words.rule is None or breadth else _PATIENCE,
        )
        self._roots: dict[bool, Subproblem] = {}
        self._screens_openers = openings >= _MANY_OPENERS
        self._opener_bounds: np.ndarray | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._shared.stop[0] = INTERRUPTED

    def cost(self, opening: Sequence[str], beta: int = IMPOSSIBLE) -> int:
        """The least cost after the opening if that is under `beta`, or else a lower bound that is not.

        It runs in the caller's thread.
        """
        if len(opening) == 1 and not self.position.history:
            opening = [self.first_alike(opening[0])]  # whose bounds may be remembered already
            low = self._opener_bound(opening[0], beta)
            if low >= beta:
                return low
        leaves, spent, _ = self._leaves(opening)
        return self._settle(leaves, spent, beta)

    def _opener_bound(self, opener: str, beta: int) -> int:
        """A bound from screening all openers together. That is done once, for the first cost that they must beat."""
        if not self._screens_openers or beta == IMPOSSIBLE:
            return 0
        with self._lock:
            if self._opener_bounds is None:
                whole = Subproblem(self.position, self._shared, every_guess=True)
                self._opener_bounds = whole.guess_bounds(self.position.left.ids, (), self.left, beta)
        self._check_stop()
        return int(self._opener_bounds[self.position.words.coded.index[opener]])

    def first_alike(self, opener: str) -> str:
        """The first word that is as good an opener, by symmetry. On real words that is the opener itself."""
        words = self.position.words
        return words.guesses[self._first_alike[words.coded.index[opener]]]

    @cached_property
    def _first_alike(self) -> np.ndarray:
        return first_alike(self.position, self.objective)

    def plan(self, opening: Sequence[str], advance: Callable[[int], object] = lambda count: None) -> Plan | None:
        """The best play after the opening, if any meets the limit. It uses every thread.

        `advance` is told how many more answers are settled.
        """
        leaves, spent, plan = self._leaves(opening)
        if self.position.words.rule is not None:
            self.root()  # a slow rule may take minutes to tabulate, and only this thread hears Ctrl-C
        list(in_threads(lambda _: self._bound(leaves, spent, IMPOSSIBLE), [None], advance))
        for leaf in leaves:
            leaf.workers = thread_count() if len(leaf.position.left) >= _ALL_THREADS else 1
        order = reversed(leaves) if self._shared.patience else leaves  # if any is too slow, the largest is
        jobs = [leaf for leaf in order for _ in range(leaf.workers)]
        for settled in in_threads(lambda leaf: self._work(leaf, leaves, spent, IMPOSSIBLE, plan), jobs, advance):
            advance(settled)
        self._check_stop()
        return plan if spent + sum(leaf.low for leaf in leaves) < IMPOSSIBLE else None

    def quick_plan(self, opening: Sequence[str]) -> Plan | None:
        """`plan` in the caller's thread, for a search that takes less time than starting threads does."""
        leaves, spent, plan = self._leaves(opening)
        return plan if self._settle(leaves, spent, IMPOSSIBLE, plan) < IMPOSSIBLE else None

    def second_bounds(self, first: str, partners: np.ndarray, beta: int) -> np.ndarray:
        """For each allowed guess, a bound on opening with `first` and then that, or at least `beta` if no `partner`."""
        leaves, spent, _ = self._leaves([first])
        totals = np.where(partners, spent, IMPOSSIBLE)
        rules = self.position.options
        # Where hard mode refuses the second word, play is free. And no fixed second word beats free play,
        # unless free play is held to the candidates.
        if rules.hard and rules.guess_from != "candidates" and self._settle(leaves, spent, beta) >= beta:
            return np.full(len(totals), beta)
        if leaves:
            sets = [leaf.position.left.ids for leaf in leaves]
            lows = [leaf.low for leaf in leaves]
            self.root(every_guess=True).fixed_bounds(sets, lows, leaves[0].path, leaves[0].left, totals, beta)
        self._check_stop()
        return totals

    def root(self, every_guess: bool = False) -> Subproblem:
        """The subproblem of all the candidates, which keeps even the needless guesses if `every_guess` is asked for."""
        with self._lock:
            if every_guess not in self._roots:
                self._roots[every_guess] = Subproblem(self.position, self._shared, every_guess)
            return self._roots[every_guess]

    def _leaves(self, opening: Sequence[str]) -> tuple[list[_Leaf], int, Plan]:
        """The leaves, smallest first; the cost of the opening itself; and the games that it wins."""
        words = self.position.words
        played = tuple(turn.guess for turn in self.position.history)
        leaves: list[_Leaf] = []
        spent = 0
        wins: Plan = {}
        waiting = deque([(self.position, tuple(words.coded.ids(played).tolist()))])
        while waiting:
            position, path = waiting.popleft()
            left = self.left - (len(path) - len(played))
            guess = opening_move((*played, *opening), position.history, position.hard)
            if guess is None:
                leaves.append(_Leaf(position, path, left, self.objective.floor(position.left.ids, len(path))))
                continue
            spent += self.objective.spent(position.left.ids, len(path)) if left > 0 else IMPOSSIBLE
            number = words.coded.index[guess]
            for pattern, group in position.left.split(guess).items():
                if group[0] == guess:
                    wins[number] = (*path, number)
                else:
                    waiting.append((position.following(Turn(guess, pattern), group), (*path, number)))
        leaves.sort(key=lambda leaf: len(leaf.position.left))
        return leaves, min(spent, IMPOSSIBLE), wins

    def _settle(self, leaves: list[_Leaf], spent: int, beta: int, plan: Plan | None = None) -> int:
        self._bound(leaves, spent, beta)
        # Small leaves' true totals leave the large ones less room. But games are lost mostly in the large ones.
        # And with nothing to beat, a search that is too slow shows it soonest there.
        may_give_up = self._shared.patience and beta == IMPOSSIBLE
        large_first = self.objective.deadline != EVERY_GUESS or may_give_up
        for leaf in reversed(leaves) if large_first else leaves:
            if plan is not None or not leaf.exact:
                self._work(leaf, leaves, spent, beta, plan)
                if spent + sum(leaf.low for leaf in leaves) >= beta:
                    break
        self._check_stop()
        return min(spent + sum(leaf.low for leaf in leaves), IMPOSSIBLE)

    def _bound(self, leaves: list[_Leaf], spent: int, beta: int) -> None:
        total = spent + sum(leaf.low for leaf in leaves)
        for leaf in reversed(leaves):
            if total >= beta:
                return
            total -= leaf.low
            # With nothing to beat, a large leaf will be searched whatever its bound, so it is only looked up.
            room = 0 if beta == IMPOSSIBLE and len(leaf.position.left) >= _OWN_SUBPROBLEM else beta - total
            leaf.low, leaf.exact = self.root().lower_bound(leaf.position.left.ids, leaf.path, leaf.left, room)
            total += leaf.low

    def _work(self, leaf: _Leaf, leaves: list[_Leaf], spent: int, beta: int, plan: Plan | None) -> int:
        """One worker's share of a leaf. The last to finish records the outcome."""
        ids = leaf.position.left.ids
        with leaf.lock:
            room = beta - spent - sum(other.low for other in leaves) + leaf.low
            if room <= leaf.low or self._shared.stop[0]:
                return 0
            if len(ids) <= 2:
                if plan is not None:
                    plan.update(self.root().plan(ids, leaf.path, leaf.left))
                return len(ids)
            if leaf.search is None:
                own = len(ids) >= _OWN_SUBPROBLEM and leaf.position is not self.position
                problem = Subproblem(leaf.position, self._shared) if own else self.root()
                aim = leaf.low + 1 if leaf.exact else room
                leaf.search = problem, problem.task(ids, leaf.path, leaf.left, leaf.low, aim)
            problem, task = leaf.search
        problem.run(task)
        with leaf.lock:
            leaf.workers -= 1
            if leaf.workers:
                return 0
        self._check_stop()
        leaf.low = task.cost if task.cost <= self.objective.mass(ids) * leaf.left else IMPOSSIBLE
        leaf.search = None
        problem.remember(task, leaf.low)
        if plan is not None and task.cost < task.beta:
            plan.update(problem.plan(ids, leaf.path, leaf.left, task))
        return len(ids)

    def _check_stop(self) -> None:
        if self._shared.stop[0] == TOO_SLOW:
            raise WordleError(
                f"On {self.position.words.name} a proof goes too slowly: at this pace one position alone would take "
                "over ten minutes, and perhaps years. For good play with no proof, give `solve` a breadth, such as "
                f"--breadth 5 or breadth=5. A breadth of {len(self.position.allowed)} tries every guess, "
                "however long that takes."
            )
        if self._shared.stop[0]:
            raise InterruptedError("The search was stopped.")
