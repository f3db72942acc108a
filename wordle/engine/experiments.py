"""Have a strategy play: many games, one game, or every answer as a tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import __version__
from ..errors import WordleError, first_few, whole_number
from ..results.record import Record
from ..results.trees.tree import Tree
from ..strategies import catalogue
from ..strategies.base import Chooser, Scorer, Strategy
from ..strategies.catalogue import StrategyLike, is_hunts
from ..system.progress import note
from ..words.lists import NAMES, WordLists, Words, word_lists
from ..words.reader import Source, read_words
from ..words.spelling import clean
from . import playing
from .opening import Opener, checked_opening

if TYPE_CHECKING:
    from ..results.result import Result

Targets = Source | int | None

MAX_GAMES = 20_000_000
HUNT_TARGETS = HUNT_REPEATS = 500


@dataclass(frozen=True)
class Setup:
    """A strategy on a list, with everything checked and nothing played yet."""

    strategy: Strategy
    player: Scorer | Chooser
    words: WordLists
    seed: int

    @classmethod
    def of(cls, chosen: Strategy, words: Words | None, seed: int) -> "Setup":
        lists = word_lists(default_words([chosen]) if words is None else words)
        chosen = catalogue.strategy(chosen, opener=checked_opening(chosen.opener, lists))
        return cls(chosen, chosen._player(lists), lists, whole_number("seed", seed, 0, 2**63))

    def plan(self) -> Tree | None:
        return self.player.plan() if isinstance(self.player, Chooser) and self.player.plan else None

    def play(self, targets: np.ndarray, streams: np.ndarray, record: bool) -> playing.Played:
        if plan := self.plan():  # the search comes first, under its own progress bar
            note(str(plan))
        return playing.play(self.strategy, self.player, self.words, targets, streams, record)

    def provenance(self) -> dict[str, Any]:
        chosen, plan = self.strategy, self.plan()
        options = {"opener": list(chosen.opener), "hard": chosen.hard, "guess_from": chosen.guess_from}
        return {
            "strategy": str(chosen),
            "parameters": {**chosen.parameters, **options},
            "words": self.words.provenance,
            "seed": self.seed,
            "version": __version__,
            **{name: plan.provenance[name] for name in ("proven", "search") if plan},
        }

    def simulate(self, targets: Sequence[str], repeats: int) -> "Result":
        from ..results.result import Result  # it brings in pandas, which trees and traces do without

        ids = np.repeat(self.words.coded.ids(targets).astype(np.int32), repeats)
        played = self.play(ids, playing.streams(self.seed, targets, repeats), record=False)
        return Result(targets, played.turns.reshape(-1, repeats), not played.sampled, self.provenance())


def default_words(strategies: Sequence[Strategy]) -> str:
    return "hunt" if all(map(is_hunts, strategies)) else "original"


def schedule(
    strategies: Sequence[Strategy], words: WordLists, targets: Targets, repeats: int | None
) -> tuple[Sequence[str], int]:
    """The targets and repeats. Hunt's strategies on his list default to his experiment."""
    his = words.name == "hunt" and default_words(strategies) == "hunt"
    repeats = whole_number("repeats", (HUNT_REPEATS if his else 1) if repeats is None else repeats, 1, MAX_GAMES)
    chosen: Sequence[str]
    if targets is None:
        chosen = words.sample(min(HUNT_TARGETS, len(words.answers))) if his else words.answers
    elif isinstance(targets, int | np.integer):
        chosen = words.sample(int(targets))
    else:
        chosen = _listed_targets(targets, words)
    if len(chosen) * repeats > MAX_GAMES:
        raise WordleError(f"{len(chosen):,} targets × {repeats:,} repeats is over the limit of {MAX_GAMES:,} games.")
    return chosen, repeats


def _listed_targets(source: Source, words: WordLists) -> Sequence[str]:
    if isinstance(source, WordLists) or (isinstance(source, str) and source in NAMES):
        lists = word_lists(source, length=words.length)
        shared = [word for word in lists.answers if word in words.coded.index]
        if len(shared) < len(lists.answers):
            note(f"{len(lists.answers) - len(shared):,} answers of {lists.name} are not in {words.name}: left out.")
        source = shared
    if isinstance(source, list | tuple):
        if not (chosen := [words.check(word) for word in source]):
            raise WordleError("The list of targets is empty.")
        return chosen
    file = read_words(source, length=words.length, language=words.language, keep_repeats=True).announce()
    if strangers := [word for word in file.words if word not in words.coded.index]:
        raise WordleError(
            f"{file.source} has {len(strangers):,} target(s) that the list {words.name!r} does not allow: "
            f"{first_few(strangers, 5)}."
        )
    return file.words


def simulate(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    targets: Targets = None,
    repeats: int | None = None,
    seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
) -> "Result":
    """Play each target `repeats` times, with no limit on guesses.

    `targets` is a list, a file, a bundled list's name, or a number of answers to draw (always with
    seed 0, so that `seed` changes only the play). Hunt's strategies default to his experiment: 500 of
    his words, 500 times each. All else defaults to each of the original answers once.
    """
    chosen = catalogue.with_options(strategy, opener, hard, guess_from)
    setup = Setup.of(chosen, words, seed)
    return setup.simulate(*schedule([chosen], setup.words, targets, repeats))


def trace(
    strategy: StrategyLike,
    answer: str,
    words: Words | None = None,
    *,
    seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
) -> Record:
    """One game: the first that `simulate` plays against this answer. On `hunt` it may have any length."""
    chosen = catalogue.with_options(strategy, opener, hard, guess_from)
    words = default_words([chosen]) if words is None else words
    if isinstance(words, str) and words == "hunt":
        words = word_lists(words, length=len(clean(answer)) or None)
    setup = Setup.of(chosen, words, seed)
    target = [setup.words.check(answer)]
    played = setup.play(setup.words.coded.ids(target), playing.streams(seed, target, 1), record=True)
    return Record.of(str(setup.strategy), played.paths[0], setup.words, chosen.hard)


def tree(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    max_guesses: int | None = None,
) -> Tree:
    """The strategy's play against every answer. Where it has a choice, the seed fixes one for all games.

    `optimal` searches within `max_guesses`. For any other strategy, going over it is an error.
    """
    chosen = catalogue.with_options(strategy, opener, hard, guess_from)
    if max_guesses is not None:
        whole_number("max_guesses", max_guesses, 1, 10_000)
        if catalogue.is_optimal(chosen):
            chosen = catalogue.strategy(chosen, max_guesses=max_guesses)
    setup = Setup.of(chosen, words, seed)
    if plan := setup.plan():
        return Tree(plan.nodes, setup.provenance())
    targets = setup.words.coded.answer_ids
    played = setup.play(targets, np.repeat(playing.streams(seed, [""], 1), len(targets)), record=True)
    if max_guesses is not None and (over := int((played.turns > max_guesses).sum())):
        raise WordleError(
            f"{setup.strategy} needs more than {max_guesses} guesses for {over:,} answer(s). "
            "Only `optimal` searches within a limit."
        )
    return Tree.from_paths(played.paths, setup.provenance())
