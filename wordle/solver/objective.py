"""What a search makes least. Each objective is a *cost*: a whole number that adds up over the answers."""

import hashlib
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..commonness import prior
from ..errors import WordleError, first_few, note, plural, unknown, whole_number
from ..feedback import TURNS
from ..position import Options
from ..wordlists import WordLists
from .kernels.tables import EVERY_GUESS, IMPOSSIBLE

MAX_GUESSES = 20
NO_LIMIT = 100
_WHOLE = 1 << 40  # what weights are scaled to add up to


def deadline_of(name: object) -> int:
    """The N of `wins-in-N`, or EVERY_GUESS for the other objectives."""
    if name in (None, "total", "weighted"):
        return EVERY_GUESS
    if not (found := re.fullmatch(r"wins-in-(-?[0-9]{1,9})", str(name))):
        raise unknown("objective", name, ["total", "weighted", "wins-in-3 (or another number)"])
    return whole_number("The N of wins-in-N", int(found[1]), 1, MAX_GUESSES)


def conditions(rules: Options, limit: int) -> str:
    """What a search's result holds under, in words."""
    within = "with no limit" if limit == NO_LIMIT else f"within {plural(limit, 'guess', 'guesses')}"
    held = "" if rules.guess_from == "all" else f", guessing only {rules.guess_from}"
    return f"{within}{' in hard mode' if rules.hard else ''}{held}"


@dataclass(frozen=True, eq=False)
class Objective:
    """`total` guesses, `weighted` guesses, or the games not won by a `deadline`."""

    name: str
    words: WordLists
    deadline: int = EVERY_GUESS
    weights: np.ndarray | None = None  # whole numbers above zero, by word id

    @classmethod
    def of(cls, name: str | None, words: WordLists, candidates: np.ndarray) -> "Objective":
        """The objective of this name. With no name it is `weighted` if the lists have weights, and else `total`."""
        if name is None:
            name = "weighted" if words.weights else "total"
        deadline = deadline_of(name)
        if words.weights:
            _check_weights(words)
        if deadline != EVERY_GUESS:
            return cls(f"wins-in-{deadline}", words, deadline)
        if name == "total":
            return cls(name, words)
        shares = _shares(words, candidates)
        if not words.weights:
            even = "" if np.ptp(shares) else " It makes these answers equally likely."
            note(f"The weights are those of the assistant's prior.{even}")
        return cls.by_chance(words, candidates, shares)

    @classmethod
    def by_chance(cls, words: WordLists, candidates: np.ndarray, chances: np.ndarray) -> "Objective":
        """The least expected guesses, where the candidates have these chances."""
        weights = np.ones(len(words.guesses), np.int64)
        weights[candidates] = np.maximum((chances * _WHOLE).round(), 1)
        return cls("weighted", words, weights=weights)

    def limit(self, max_guesses: int | None) -> int:
        """The limit on guesses. By default it is six, or none if only wins by a deadline count.

        Six belongs to the official rule. Another may need more, so it gets the most that can be asked for.
        """
        if max_guesses is None and self.words.rule is not None:
            return MAX_GUESSES
        if max_guesses is None:
            return TURNS if self.deadline == EVERY_GUESS else NO_LIMIT
        return whole_number("max_guesses", max_guesses, 1, MAX_GUESSES)

    def mass(self, ids: np.ndarray) -> int:
        return len(ids) if self.weights is None else int(self.weights[ids].sum())

    def spent(self, ids: np.ndarray, ply: int) -> int:
        """What these answers pay for the guess after `ply` others."""
        return self.mass(ids) if self.deadline in (EVERY_GUESS, ply) else 0

    def floor(self, ids: np.ndarray, ply: int) -> int:
        """The cost if the heaviest is hit at once and the others next. One or two words always cost that."""
        return self.spent(ids, ply) + self.spent(self.in_order(ids)[1:], ply + 1)

    def in_order(self, ids: np.ndarray) -> np.ndarray:
        """Sorted ids, with the heaviest first."""
        return ids if self.weights is None else ids[np.argsort(-self.weights[ids], kind="stable")]

    @property
    def figure(self) -> str:
        """The name of the figure that stands for the cost."""
        return {"total": "total", "weighted": "weighted_mean"}.get(self.name, "wins")

    def value(self, cost: int) -> float:
        """The figure for a cost from the start of the game."""
        if self.weights is not None:
            return cost / self._whole
        return cost if self.deadline == EVERY_GUESS else len(self.words.answers) - cost

    def cost(self, bound: Any) -> int:
        """The least cost that does not beat this figure."""
        if self.weights is not None:
            if (
                isinstance(bound, bool)
                or not isinstance(bound, int | float | np.number)
                or not 1 <= bound <= MAX_GUESSES
            ):
                raise WordleError(f"bound must be a weighted mean from 1 to {MAX_GUESSES}, not {bound!r}.")
            return math.ceil(bound * self._whole)
        if self.deadline == EVERY_GUESS:
            return whole_number("bound", bound, 1, IMPOSSIBLE)
        return len(self.words.answers) - whole_number("bound", bound, 0, len(self.words.answers))

    def figures(self, paths: Mapping[str, Sequence[str]], played: int = 0) -> dict[str, Any]:
        """Where they apply, the `weighted_mean` and `wins` of games that go on so after `played` turns."""
        lengths = np.array([len(path) for path in paths.values()])
        found: dict[str, Any] = {}
        if self.words.weights or self.weights is not None:
            found["weighted_mean"] = float(_shares(self.words, self.words.coded.ids(paths)) @ lengths)
        if self.deadline != EVERY_GUESS:
            found["wins"] = int((played + lengths <= self.deadline).sum())
        return found

    @property
    def identity(self) -> str:
        """The name, with a checksum of any weights."""
        if self.weights is None:
            return self.name
        return f"{self.name} {hashlib.sha256(self.weights.astype('<i8').tobytes()).hexdigest()[:16]}"

    @cached_property
    def _whole(self) -> int:
        return self.mass(self.words.coded.answer_ids)


def _check_weights(words: WordLists) -> None:
    """Every result on lists with weights has a weighted mean, which must leave no answer out."""
    missing = [word for word in words.answers if word not in words.weights]
    if missing:
        raise WordleError(
            f"A search with weights needs one for every answer, but has none for {len(missing):,}: "
            f"{first_few(missing, 5)}. Give each a weight, which may be 0, or search without weights."
        )


def _shares(words: WordLists, ids: np.ndarray) -> np.ndarray:
    """Each word's chance among these, by the list's weights or else the prior. If all weigh nothing, it is even."""
    weights = np.array([words.weights[word] for word in words.coded.text[ids]]) if words.weights else prior(words)[ids]
    weights = weights / weights.max() if weights.any() else np.ones(len(ids))
    return weights / weights.sum()
