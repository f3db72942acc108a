"""Play one strategy from many openers, doing once the work that they have in common."""

import contextlib
import threading
from typing import Any, NamedTuple

import numpy as np

from ..engine.games.evidence import Evidence
from ..errors import WordleError
from ..feedback import Turn, won
from ..game import History, Player, ask, opening_move
from ..position import Position, splitter_for
from ..strategies import Pool
from ..wordlists import WordLists
from .catalogue import Strategy, ready, strategy
from .setting import Setting
from .simulate import run

_REMEMBERED = 1_000_000  # endings, of about 250 bytes each
_DEEPEST = 120


class Outcome(NamedTuple):
    total: int
    games: int
    exact: bool
    margin: float  # half of the 95% interval for replaying these games
    weighted_mean: float | None


class _Unsuited(Exception):
    """The strategy leaves a choice to luck, or plays games too long for recursion."""


class _Noting(Position):
    """A position that notes whether its history is looked at, by a strategy or on its behalf."""

    looked = False

    @property
    def history(self) -> History:  # type: ignore[override]
        vars(self)["looked"] = True
        return vars(self)["history"]


class _Endings:
    """Remembers what each set of candidates costs a strategy that is asked about positions.

    The cost holds for every opener that leaves the same set, provided that no step looked at the history.
    """

    def __init__(self, player: Player) -> None:
        words, options = player.start.words, player.start.options
        self._player, self._start = player, _Noting(words, options)
        self._splitter = splitter_for(words, "official")
        self._plain = options.listed and options.reading == "official"  # then the candidates are the answers left
        self._known: dict[bytes, int] = {}

    def total(self, opening: tuple[str, ...]) -> int:
        """The total of guesses over the answers."""
        if len(self._known) > _REMEMBERED:
            self._known = {key: cost for key, cost in self._known.copy().items() if len(key) <= 16}
        return self._cost(self._start, self._start.words.coded.answer_ids, opening)[0]

    def _cost(self, position: _Noting, answers: np.ndarray, opening: tuple[str, ...]) -> tuple[int, bool]:
        """The guesses that these answers need from here, and whether the history mattered."""
        depth, fixed = len(position.history), opening_move(opening, position.history, position.hard)
        vars(position)["looked"] = bool(fixed)
        guess, *others = [fixed] if fixed else ask(self._player, position).words
        if others or depth > _DEEPEST:
            raise _Unsuited
        total, looked = len(answers), position.looked
        for pattern, alike in self._splitter.groups(guess, answers, answers):
            if won(pattern):
                continue
            child = None if self._plain else position.following(Turn(guess, pattern))
            key = alike.tobytes() if child is None else alike.tobytes() + b"\xff" * 8 + child.candidate_ids.tobytes()
            if depth + 1 < len(opening) or (rest := self._known.get(key)) is None:
                rest, particular = self._cost(child or position.following(Turn(guess, pattern), alike), alike, opening)
                looked |= particular
                if not particular:
                    self._known[key] = rest
            total += rest
        return total, looked


class OpenerTrial:
    """Call it with an opening, for what `simulate` gives from there against every answer.

    The first opening is played as `simulate` would, which shows whether work may be kept for the others. Threads may
    share a trial: a built-in's games then run side by side, and a user's code is called by one thread at a time.
    """

    def __init__(self, chosen: Strategy, words: WordLists, seed: int = 0, repeats: int = 1) -> None:
        if chosen.opener:
            raise WordleError(f"{chosen} has its own opener. Leave that out, so that others can be tried.")
        self._chosen, self._player = chosen, ready(chosen, words)
        self._setting = Setting.of(words)
        self._repeats, self._seed = repeats, seed
        self._kept: _Endings | None = None
        self._evidence: Evidence | None = None
        self._begun = False
        self._turn: contextlib.AbstractContextManager[Any] = threading.Lock()

    def __call__(self, opening: tuple[str, ...]) -> Outcome:
        with self._turn:
            if outcome := self._from_kept(opening):
                return outcome
            result = run(strategy(self._chosen, opener=opening), self._setting, self._repeats, self._seed)
            if result.exact and self._chosen.built_in and not (self._begun or self._chosen.searches):
                self._keep()
            self._begun = True
            return Outcome(result.total, len(result), result.exact, result.margin, result.weighted_mean)

    def _keep(self) -> None:
        if not isinstance(self._player.method, Pool) and not self._setting.weights:
            self._kept = _Endings(self._player)
        if self._chosen.built_in:
            self._turn = contextlib.nullcontext()
        elif isinstance(self._kept, _Endings):
            self._evidence = Evidence(self._player.method)

    def _from_kept(self, opening: tuple[str, ...]) -> Outcome | None:
        kept = self._kept
        if kept:
            with contextlib.suppress(_Unsuited):
                total = kept.total(opening)
                if not (self._evidence and self._evidence.change()):
                    return Outcome(total * self._repeats, len(self._setting.targets) * self._repeats, True, 0.0, None)
            self._kept = None
        return None
