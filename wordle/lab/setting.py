"""The setting of a run: its lists, mode, targets and weights. Every request is checked against it here."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import WordleError, first_few, plural, true_or_false, whole_number
from ..files.words.lists import is_ready_made, read_for, ready_made
from ..files.words.reader import Source
from ..game import Player
from ..position import where
from ..trees.tree import Tree, check_spelling, turns_before
from ..wordlists import WordLists, Words, length_for, plain_name, word_lists
from .catalogue import BUILT_IN
from .claims import name_on
from .strategy import Strategy, ready, strategy

Targets = Source | int | None

EVERY_ANSWER = "every answer"
DRAWN = "drawn"


@dataclass(frozen=True)
class Setting:
    """What a strategy is asked to play. `Setting.of` and `setting_for` make one."""

    words: WordLists  # with their rule and their weights
    hard: bool
    targets: tuple[str, ...]
    origin: str = EVERY_ANSWER  # where the targets came from, in words
    target_seed: int = 0

    @classmethod
    def of(cls, words: Words, *, hard: bool = False, targets: Targets = None, target_seed: int = 0) -> "Setting":
        """The setting with these `targets`: some words, a number of answers to draw, or by default every answer."""
        lists = word_lists(words)
        target_seed = whole_number("target_seed", target_seed, 0, 2**63)
        if isinstance(targets, int | np.integer):
            chosen = lists.sample(int(targets), target_seed)
            origin = DRAWN
        elif target_seed:
            raise WordleError(
                "A target seed fixes which targets are drawn, and here none are. "
                "Leave it out, or give a number to draw, such as targets=500."
            )
        elif targets is None:
            chosen = list(lists.answers)
            origin = EVERY_ANSWER
        else:
            chosen = _named_targets(targets, lists)
            origin = _origin(targets)
        return cls(lists, true_or_false("hard", hard), tuple(chosen), origin, target_seed)

    def __post_init__(self) -> None:
        if unknown := [word for word in self.unlisted if word not in self.words.coded.index]:
            raise WordleError(
                f"The targets ({self.origin}) have {plural(len(unknown), 'word')} that the list {self.words.name!r} "
                f"does not allow: {first_few(unknown, 5)}. Leave those out, or give the targets as `guesses` too."
            )
        if excluded := [word for word in self.unlisted if word in self.words.excluded]:
            raise WordleError(
                f"{plural(len(excluded), 'target was', 'targets were')} excluded from the answers: "
                f"{first_few(excluded, 5)}. To play them, leave out `exclude`. To play the others, leave out `targets`."
            )

    @property
    def drawn(self) -> bool:
        """Whether the targets were drawn at random, to stand for all the answers."""
        return self.origin == DRAWN

    @cached_property
    def unlisted(self) -> list[str]:
        """The targets that are not among the list's answers."""
        return sorted(set(self.targets) - set(self.words.answers))

    @property
    def weights(self) -> list[float] | None:
        """The list's weight for each target, if it has weights."""
        if not self.words.weights:
            return None
        return [float(self.words.weights.get(word, 0)) for word in self.targets]

    @property
    def provenance(self) -> dict[str, Any]:
        """What a result records about where its targets came from."""
        record = {"targets": self.origin, "target_seed": self.target_seed}
        return record | {"unlisted": len(self.unlisted)} if self.unlisted else record

    def placed(self, chosen: Strategy) -> Strategy:
        """The strategy as it plays here: in hard mode if the setting is, and under a name that is true here."""
        if self.hard:
            chosen = strategy(chosen, hard=True)
        return replace(chosen, name=name_on(chosen, self.words))

    def player(self, chosen: Strategy) -> Player:
        """The strategy, ready to play here. One that cannot do what its name promises is refused."""
        if chosen.searches and self.unlisted:
            raise WordleError(
                f"{chosen.name} is the best play for the answers of {self.words.name}, which do not include "
                f"{first_few(self.unlisted, 5)}. Make the targets the list's answers, or choose a strategy that does "
                "not search, such as entropy."
            )
        if isinstance(chosen.recipe, Tree):
            check_spelling(chosen.recipe, self.words)
            if before := turns_before(chosen.recipe):
                raise WordleError(
                    f"This tree starts {where(before)}, so it cannot play a whole game. Give it to a strategy as its "
                    "`book`, or check it with `verify`."
                )
        return ready(self.placed(chosen), self.words)


def _origin(source: Source) -> str:
    if is_ready_made(source):
        return f"the answers of {getattr(source, 'name', source)}"
    return f"from {Path(source).name}" if isinstance(source, str | os.PathLike) else "as given"


def _named_targets(source: Source, words: WordLists) -> list[str]:
    if is_ready_made(source):
        return [words.clean(word) for word in ready_made(source, words.length).answers]
    if not isinstance(source, list | tuple):
        return list(read_for(words, source, keep_repeats=True, weighted=False).words)
    if not source:
        raise WordleError("The list of targets is empty.")
    return [words.check(word) for word in source]


# What is played when a request leaves something out


class Experiment(NamedTuple):
    """What `simulate` plays unless it is told otherwise."""

    words: str = "original"
    targets: int | None = None  # how many answers to draw, if not all
    repeats: int = 1


_HUNTS = Experiment("hunt", targets=500, repeats=500)
_EXPERIMENTS = {"dumb": _HUNTS, "smart": _HUNTS, "big-brain": _HUNTS, "never-lose": Experiment("nyt")}


def usual_experiment(strategies: Sequence[Strategy], words: WordLists | None = None) -> Experiment:
    """The strategies' own experiment, if they all have the same one and it is for these `words`."""
    own = {_EXPERIMENTS.get(one.name) if BUILT_IN.get(one.name) is one.recipe else None for one in strategies}
    usual = own.pop() if len(own) == 1 else None
    if usual is None or (words is not None and plain_name(words) != usual.words):
        return Experiment()
    return usual


def lists_to_play(strategies: Sequence[Strategy], words: Words | None, answer: str = "") -> WordLists:
    """The lists that are named, or else the strategies' own. On Hunt's, an `answer` sets the length."""
    words = usual_experiment(strategies).words if words is None else words
    return word_lists(words, length=length_for(words, answer))


def setting_for(
    strategies: Sequence[Strategy], words: Words | None = None, *, targets: Targets = None, target_seed: int = 0
) -> Setting:
    """The setting in which these strategies play. Their own experiment fills in what is left out."""
    lists = lists_to_play(strategies, words)
    usual = usual_experiment(strategies, lists)
    if targets is None and usual.targets:
        targets = min(usual.targets, len(lists.answers))
    hard = bool(strategies) and all(one.hard for one in strategies)
    return Setting.of(lists, hard=hard, targets=targets, target_seed=target_seed)
