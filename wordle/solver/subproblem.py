"""One set of candidates with the guesses worth trying on it, laid out for the kernels."""

import threading
from typing import NamedTuple

import numpy as np

from ..engine.streams import mix
from ..patterns.compiled.lanes import WIDTH, aligned, columns
from ..patterns.splitter import group_by
from ..position import Position
from .guesses import families, features, numbered_parts, pattern_table, useful_guesses
from .kernels.agenda import BEST, LOWS, NEXT, PAUSE
from .kernels.fixed import add_excess, add_parts
from .kernels.moves import FIELDS
from .kernels.search import lower_bound, search
from .kernels.sight import best_at_sight
from .kernels.tables import COLUMN_BITS, EVERY_GUESS, EXACT, IMPOSSIBLE, LOOSE, TIGHT, Scratch, Tables
from .objective import Objective
from .screening import MOST_CELLS, screen

Path = tuple[int, ...]  # the guesses played so far
Plan = dict[int, Path]  # for each answer, the guesses that find it

_WORDS_PER_PATTERN = 2  # a set with more is crowded
_SCREENED = 250  # candidates, and
_SCREENED_MOVES = 600  # guesses still in question, from which screening repays its setting up
_SCREENED_PATTERNS = 40  # with fewer, excess rules out hardly any guess
_FIRST_MOVES = 8  # are searched before it, to give it a cost to beat


class Shared(NamedTuple):
    """What all the subproblems of one solver have in common."""

    objective: Objective
    plies: int
    breadth: int
    memory: np.ndarray
    stop: np.ndarray
    patience: int = 0


class Task:
    """A search of some candidates for a cost under `beta`, which several threads may work on together."""

    def __init__(self, ids: np.ndarray, path: Path, left: int, low: int, beta: int) -> None:
        self.ids = ids
        self.path = path
        self.left = left
        self.low = low
        self.beta = beta
        self.agenda = np.zeros(LOWS, np.int64)
        self.agenda[PAUSE] = IMPOSSIBLE
        self.agenda[BEST] = beta << COLUMN_BITS
        self.choices: list[list[int]] = []  # each thread's best cost, rank and column

    @property
    def cost(self) -> int:
        """The least cost, or `beta`, once every thread has returned."""
        return int(self.agenda[BEST]) >> COLUMN_BITS


class Subproblem:
    """Searches a position and any that follows from it. Sets are sorted arrays of word ids."""

    def __init__(self, position: Position, shared: Shared, every_guess: bool = False) -> None:
        words = position.words
        objective = shared.objective
        self.words = words
        self.shared = shared
        self.candidates = objective.in_order(position.left.ids)
        self.guesses = position.allowed.ids
        if words.rule is None:
            if not every_guess:
                useful = useful_guesses(words, position.left.ids, self.guesses, position.hard, position.hard)
                self.guesses = self.guesses[useful]
            colours = pattern_table(words, self.guesses, self.candidates)
            patterns = 0  # they are so many that crowding is not worth counting
        else:
            colours, counts = numbered_parts(words, self.guesses, self.candidates)
            patterns = int(counts.max())
        column_of = np.zeros(len(words.guesses), np.int64)
        column_of[self.guesses] = np.arange(len(self.guesses))
        self._row_of = np.zeros(len(words.guesses), np.int64)
        self._row_of[self.candidates] = np.arange(len(self.candidates))
        # A cost holds whichever subproblem found it, unless it depends on the order of a few guesses.
        salt = mix(position.left.ids.astype(np.uint64)).sum() if shared.breadth else np.uint64(0)
        self.tables = Tables(
            colours=colours,
            patterns=patterns,
            roomy=_WORDS_PER_PATTERN * patterns if patterns else len(self.candidates),
            guesses=columns(words.coded.letters[self.guesses]),
            guess_count=len(self.guesses),
            answers=words.coded.letters[self.candidates],
            copies=words.coded.copies[self.candidates],
            families=families(words)[self.candidates],
            column_of=column_of[self.candidates],
            keys=mix((self.candidates + 1).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + salt).view(np.int64),
            weights=None if objective.weights is None else objective.weights[self.candidates],
            deadline=objective.deadline,
            memory=shared.memory,
            hard=position.hard,
            candidates_only=position.options.guess_from == "candidates",
            breadth=shared.breadth or len(self.guesses),
            patience=shared.patience,
            stop=shared.stop,
        )
        self._local = threading.local()

    def lower_bound(self, ids: np.ndarray, path: Path, left: int, beta: int = IMPOSSIBLE) -> tuple[int, bool]:
        """A quick bound on the cost, raised no further than `beta`, and whether the search will meet it."""
        if left < min(len(ids), 2):
            return IMPOSSIBLE, True
        if len(ids) <= 2:
            return self.shared.objective.floor(ids, len(path)), True
        low, kind = lower_bound(self.tables, self._scratch(path), len(path), self._rows(ids), left, beta, LOOSE)
        return low, kind == EXACT and not self.shared.breadth

    def remember(self, task: Task, cost: int) -> None:
        kind = EXACT if cost < task.beta or cost >= IMPOSSIBLE else TIGHT
        lower_bound(self.tables, self._scratch(task.path), len(task.path), self._rows(task.ids), task.left, cost, kind)

    def task(self, ids: np.ndarray, path: Path, left: int, low: int, beta: int) -> Task:
        """A task, with most of its guesses ruled out already if it is large."""
        task = Task(ids, path, left, low, min(beta, self.shared.objective.mass(ids) * left + 1))
        if self._screens(task):
            task.agenda[PAUSE] = _FIRST_MOVES
            self.run(task)
            task.agenda[NEXT] = _FIRST_MOVES
            task.agenda[PAUSE] = IMPOSSIBLE
            if task.cost > low:
                task.agenda = np.append(task.agenda, self._screened(task))
        return task

    def run(self, task: Task) -> None:
        """Search, or help other threads to."""
        work = self._scratch(task.path)
        rows = self._rows(task.ids)
        work.choice[0] = IMPOSSIBLE
        work.effort[0] = 0
        search(self.tables, work, len(task.path), rows, task.left, task.low, task.beta, task.agenda, True)
        task.choices.append(work.choice.tolist())

    def plan(self, ids: np.ndarray, path: Path, left: int, task: Task | None = None) -> Plan:
        """The best play from a position that can be solved. `task` is its finished search, if any."""
        if len(ids) <= 2:
            first, last = self.shared.objective.in_order(ids)[[0, -1]].tolist()
            return {last: (*path, first, last), first: (*path, first)}
        if task is None:
            low, exact = self.lower_bound(ids, path, left)
            self.run(task := self.task(ids, path, left, low, low + 1 if exact else IMPOSSIBLE))
        if self.shared.stop[0]:
            return {}
        column = min(task.choices)[2]
        guess = int(self.guesses[column])
        plan: Plan = {}
        for _, part in group_by(self.tables.colours[self._row_of[ids], column], ids):
            plan |= {guess: (*path, guess)} if part[0] == guess else self.plan(part, (*path, guess), left - 1)
        return plan

    def fixed_bounds(
        self, sets: list[np.ndarray], lows: list[int], path: Path, left: int, totals: np.ndarray, beta: int
    ) -> None:
        """Add to each guess's total a bound on playing it on all the sets. Where it is refused, their lows stand.

        A total that is still under `beta` gets a closer look.
        """
        rows = np.concatenate([self._rows(ids) for ids in sets])
        edges = np.cumsum([0, *map(len, sets)])
        work = self._scratch(path)
        totals += sum(lows)
        # A fixed guess need not be a candidate, though later ones may have to be.
        add_excess(self.tables._replace(candidates_only=False), work, len(path), rows, edges, np.array(lows), totals)
        if left > 2 and beta:
            add_parts(self.tables, work, len(path), rows, edges, left, beta, totals)

    def at_sight(self, sets: list[np.ndarray], paths: list[Path], left: int) -> tuple[np.ndarray, np.ndarray]:
        """The least total of each set after its path, and its best guess, or UNSEEN where that takes a search.

        The objective must be `total`, and the subproblem must keep every word as a guess.
        """
        rows = self._row_of[np.concatenate(sets)]
        edges = np.cumsum([0, *map(len, sets)])
        played = np.array([guess for path in paths for guess in path], np.int64)
        turns = np.cumsum([0, *map(len, paths)])
        known = features(self.words)
        holders = np.zeros(known.max() + 1, np.int64)
        # Features break ties, as they do in a search. Under another rule they tell nothing.
        own = np.ascontiguousarray(known.T if self.words.rule is None else known.T[:, :0])
        totals = np.empty(len(sets), np.int64)
        guesses = np.empty(len(sets), np.int64)
        best_at_sight(self.tables, self._scratch(()), rows, edges, played, turns, left, own, holders, totals, guesses)
        return totals, guesses

    def guess_bounds(self, ids: np.ndarray, path: Path, left: int, beta: int) -> np.ndarray:
        """By word id: a bound on playing that word on all the candidates, or 0 where screening does not apply."""
        lows = np.zeros(len(self.words.guesses), np.int64)
        task = Task(ids, path, left, 0, beta)
        if self._screens(task):
            lows[self.guesses] = self._screened(task)
        return lows

    def _screens(self, task: Task) -> bool:
        """Whether screening applies. It reads only the table of patterns, so it is sound under any rule."""
        tables = self.tables
        return (
            _SCREENED <= len(task.ids) == len(self.candidates)
            and tables.breadth > _SCREENED_MOVES
            and tables.colours.size <= MOST_CELLS
            and not 0 < tables.patterns < _SCREENED_PATTERNS
            and tables.weights is None
            and tables.deadline in (EVERY_GUESS, len(task.path) + 3)
            and not tables.candidates_only
            and task.left > 3
        )

    def _screened(self, task: Task) -> np.ndarray:
        """A lower bound for each guess."""
        lows = np.zeros(len(self.guesses), np.int64)
        hard = self.tables.hard
        self.fixed_bounds([task.ids], [0], task.path, task.left, lows, 0)
        if (lows < task.cost).sum() >= _SCREENED_MOVES:
            # A guess with more features splits no worse, and hard mode allows it wherever it allows the other.
            splitters = (
                useful_guesses(self.words, task.ids, self.guesses, True, False) if hard else np.arange(len(lows))
            )
            own = np.ascontiguousarray(features(self.words).T[self.guesses])
            work = self._scratch(task.path)
            screen(self.tables, work, len(task.path), task.left, own, np.sort(splitters), lows, task.cost)
        return lows

    def _rows(self, ids: np.ndarray) -> np.ndarray:
        return self._row_of[self.shared.objective.in_order(ids)]

    def _scratch(self, path: Path) -> Scratch:
        if not hasattr(self._local, "scratch"):
            n, width = self.tables.colours.shape
            dtype = self.tables.colours.dtype
            plies = self.shared.plies
            self._local.scratch = Scratch(
                path=np.zeros((plies, self.words.length), dtype),
                rows=np.empty((plies, n), np.int64),
                rhymes=np.empty((plies, n), np.int64),
                moves=np.empty((plies, width), np.int64),
                parts=np.empty((plies, n // 3 + 1, FIELDS), np.int64),
                found=np.empty(width, np.int64),
                tally=np.empty(n + 2, np.int64),
                slots=np.zeros(3**self.words.length, np.int32),
                kin=np.zeros(len(self.words.guesses), np.int32),
                member=aligned((width,), dtype),
                worth=np.zeros(0 if self.tables.weights is None else width, np.int64),
                sizes=aligned((self.tables.patterns + 1, width), np.promote_types(dtype, np.uint16)),
                block=aligned(((n + 4) * WIDTH,), dtype),
                sums=np.empty(WIDTH, np.int64),
                effort=np.zeros(1, np.int64),
                choice=np.zeros(3, np.int64),
            )
        work: Scratch = self._local.scratch
        work.path[: len(path)] = self.words.coded.letters[list(path)]
        return work
