"""The setting of a run: its lists, mode, targets, weights, start and limit. Every request is checked here."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import WordleError, first_few, plural, true_or_false, whole_number
from ..feedback import History
from ..files.lists import Source, is_ready_made, ready_made
from ..files.notation import TypedTurns
from ..game import Player
from ..position import Options, Position, first_position, reached, where
from ..trees.tree import Tree, check_spelling, turns_before
from ..wordlists import WordLists, Words, length_for, plain_name, word_lists
from .catalogue import BUILT_IN
from .claims import name_on
from .margins import weight_left_out
from .strategy import Strategy, ready, strategy

Targets = Source | int | None
After = TypedTurns | Position

MAX_LIMIT = 100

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
    after: History = ()  # the turns that every game starts with, which are not counted
    limit: int | None = None  # the guess at which a game ends, counting from its very start

    @classmethod
    def of(
        cls,
        words: Words,
        *,
        hard: bool = False,
        targets: Targets = None,
        target_seed: int = 0,
        after: After = (),
        limit: int | None = None,
    ) -> "Setting":
        """The setting with these `targets`: some words, a number of answers to draw, or by default every answer.

        Only the words that fit the turns `after` are targets.
        """
        lists = word_lists(words)
        hard = true_or_false("hard", hard) or (isinstance(after, Position) and after.hard)
        turns = turns_of(after, lists, hard)
        if limit is not None:
            limit = whole_number("limit", limit, len(turns) + 1, MAX_LIMIT)
        target_seed = whole_number("target_seed", target_seed, 0, 2**63)
        if isinstance(targets, int | np.integer):
            in_drawn_order = _fitting(lists.sample(len(lists.answers), target_seed), turns, lists)
            chosen = in_drawn_order[: whole_number("The number of words to draw", targets, 1, len(in_drawn_order))]
            origin = DRAWN
        elif target_seed:
            raise WordleError(
                "A target seed fixes which targets are drawn, and here none are. "
                "Leave it out, or give a number to draw, such as targets=500."
            )
        elif targets is None:
            chosen = _fitting(lists.answers, turns, lists)
            origin = EVERY_ANSWER
        else:
            chosen = _fitting(_named_targets(targets, lists), turns, lists)
            origin = _origin(targets)
        return cls(lists, hard, tuple(chosen), origin, target_seed, turns, limit)

    def __post_init__(self) -> None:
        if unknown := [word for word in self.unlisted if word not in self.words.coded.index]:
            raise WordleError(
                f"The targets ({self.origin}) have {plural(len(unknown), 'word')} that the list {self.words.name!r} "
                f"does not allow: {first_few(unknown, 5)}. Leave those out, or give the targets as `guesses` too."
            )

    @property
    def drawn(self) -> bool:
        """Whether the targets were drawn at random, to stand for all the answers."""
        return self.origin == DRAWN

    @cached_property
    def unlisted(self) -> list[str]:
        """The targets that are not among the list's answers."""
        return sorted(set(self.targets) - set(self.words.answers))

    @cached_property
    def target_ids(self) -> np.ndarray:
        return self.words.coded.ids(self.targets)

    @cached_property
    def weights(self) -> list[float] | None:
        """The list's weight for each target, if it has weights."""
        if not self.words.weights:
            return None
        return [float(self.words.weights.get(word, 0)) for word in self.targets]

    @property
    def weight_left_out(self) -> float | None:
        """How much a draw of targets leaves out of a weighted mean."""
        if not (self.drawn and self.weights and any(self.weights)):
            return None
        others = set(_fitting(self.words.answers, self.after, self.words)) - set(self.targets)
        heaviest = max(self.words.weights.values())
        of_the_others = np.array([self.words.weights.get(word, 0) for word in sorted(others)])
        return weight_left_out(np.array(self.weights) / heaviest, of_the_others / heaviest)

    @property
    def provenance(self) -> dict[str, Any]:
        """What a result records about its targets, its start and its limit."""
        optional = {
            "unlisted": len(self.unlisted),
            "after": " ".join(map(str, self.after)),
            "fitting": len(self.words.answer_set.fitting(*self.after)) if self.after else None,
            "limit": self.limit,
        }
        record = {"targets": self.origin, "target_seed": self.target_seed}
        return record | {name: value for name, value in optional.items() if value}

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
            before = tuple(turns_before(chosen.recipe))
            if before != self.after[: len(before)]:
                raise WordleError(
                    f"This tree starts {where(before)}, so it cannot play a whole game. Give those turns as `after`, "
                    "give it to a strategy as its `book`, or check it with `verify`."
                )
        return ready(self.placed(chosen), self.words, self.after)._replace(limit=self.limit)


def turns_of(after: After, words: WordLists, hard: bool) -> History:
    """The turns that games start after, checked."""
    turns = after.history if isinstance(after, Position) else after
    return reached(first_position(words, Options(hard)), turns).history if turns else ()


def _fitting(targets: Sequence[str], turns: History, words: WordLists) -> list[str]:
    """Those of the targets that fit the turns. One that is no allowed word stays, to be refused by name."""
    if not turns:
        return list(targets)
    ruled_out = set(words.guesses) - set(words.guess_set.fitting(*turns))
    if not (fitting := [word for word in targets if word not in ruled_out]):
        raise WordleError(f"None of the {len(targets):,} targets is left {where(turns)}. Name others as `targets`.")
    return fitting


def _origin(source: Source) -> str:
    if is_ready_made(source):
        return f"the answers of {getattr(source, 'name', source)}"
    return f"from {Path(source).name}" if isinstance(source, str | os.PathLike) else "as given"


def _named_targets(source: Source, words: WordLists) -> list[str]:
    if is_ready_made(source):
        return [words.clean(word) for word in ready_made(source, words.length).answers]
    if not isinstance(source, list | tuple):
        from ..files.words.gathering import read_for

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
_TODAYS = Experiment("nyt")
_EXPERIMENTS = {"dumb": _HUNTS, "smart": _HUNTS, "big-brain": _HUNTS, "never-lose": _TODAYS}


def usual_experiment(strategies: Sequence[Strategy], words: WordLists | None = None) -> Experiment:
    """The strategies' own experiment, if they all have the same one and it is for these `words`.

    One strategy that cannot play on the usual list takes the others to its own.
    """
    own = {_EXPERIMENTS.get(one.name) if BUILT_IN.get(one.name) is one.recipe else None for one in strategies}
    usual = _TODAYS if _TODAYS in own else own.pop() if len(own) == 1 else None
    if usual is None or (words is not None and plain_name(words) != usual.words):
        return Experiment()
    return usual


def lists_to_play(
    strategies: Sequence[Strategy], words: Words | None, answer: str = "", after: After = ()
) -> WordLists:
    """The lists that are named, or a position's, or the strategies' own. On Hunt's, an `answer` sets the length."""
    if words is None:
        words = after.words if isinstance(after, Position) else usual_experiment(strategies).words
    return word_lists(words, length=length_for(words, answer))


def setting_for(
    strategies: Sequence[Strategy],
    words: Words | None = None,
    *,
    targets: Targets = None,
    target_seed: int = 0,
    after: After = (),
    limit: int | None = None,
) -> Setting:
    """The setting in which these strategies play. Their own experiment fills in what is left out."""
    lists = lists_to_play(strategies, words, after=after)
    usual = usual_experiment(strategies, lists)
    hard = bool(strategies) and all(one.hard for one in strategies)
    if targets is None and usual.targets:
        targets = min(usual.targets, len(_fitting(lists.answers, turns_of(after, lists, hard), lists)))
    return Setting.of(lists, hard=hard, targets=targets, target_seed=target_seed, after=after, limit=limit)
