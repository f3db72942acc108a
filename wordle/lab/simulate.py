"""Have a strategy play: many games, one game, or every answer as a tree."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import __version__
from ..engine.games import playing
from ..engine.games.one_by_one import Games, Played
from ..errors import WordleError, first_few, note, plural, whole_number
from ..files.notation import Opener
from ..files.words.reader import read_for
from ..game import Player, streams
from ..strategies import Chooser
from ..trees.tree import Tree, check_spelling
from ..wordlists import Source, WordLists, Words, is_ready_made, length_for, plain_name, word_lists
from . import catalogue
from .catalogue import BUILT_IN, Strategy, StrategyLike, ready, with_options
from .descriptions import recorded
from .margins import spare_rounds
from .record import Record
from .searching import wider_tree

if TYPE_CHECKING:
    from .result import Result

Targets = Source | int | None

MAX_GAMES = 20_000_000
_OF_A_SEARCH = ("proven", "search", "objective", "total", "wins", "max_guesses")


class Experiment(NamedTuple):
    """What `simulate` plays unless it is told otherwise."""

    words: str = "original"
    targets: int | None = None  # how many answers to draw, if not all
    repeats: int = 1


_HUNTS = Experiment("hunt", targets=500, repeats=500)
_EXPERIMENTS = {"dumb": _HUNTS, "smart": _HUNTS, "big-brain": _HUNTS, "never-lose": Experiment("nyt")}


def usual_experiment(strategies: Sequence[Strategy]) -> Experiment:
    """The strategies' own experiment, if they all have the same."""
    own = {_EXPERIMENTS.get(one.name) if BUILT_IN.get(one.name) is one.recipe else None for one in strategies}
    return (own.pop() if len(own) == 1 else None) or Experiment()


def default_words(strategies: Sequence[Strategy]) -> str:
    words = usual_experiment(strategies).words
    for chosen in strategies:
        if (own := usual_experiment([chosen]).words) != words:
            note(f"{chosen} plays on {words} here, as the others do. Alone it would play on {own}.")
    return words


def lists_to_play(strategies: Sequence[Strategy], words: Words | None, answer: str = "") -> WordLists:
    """The lists that are named, or else the strategies' own. On Hunt's, an `answer` sets the length."""
    words = default_words(strategies) if words is None else words
    lists = word_lists(words, length=length_for(words, answer))
    for chosen in strategies:
        if isinstance(chosen.recipe, Tree):
            check_spelling(chosen.recipe, lists)
    return lists


class Schedule(NamedTuple):
    """Which games to play, whatever the strategy."""

    words: WordLists
    targets: Sequence[str]
    repeats: int
    seed: int
    provenance: dict[str, Any]

    def games(self) -> Games:
        answers = np.repeat(self.words.coded.ids(self.targets), self.repeats)
        spare = spare_rounds(len(self.targets)) if self.repeats == 1 else 0
        return Games(answers, streams(self.seed, self.targets, self.repeats), spare_rounds=spare)

    def run(self, chosen: Strategy, player: Player) -> "Result":
        return self.result(_play(chosen, player, self.games()), _provenance(chosen, player, self.seed))

    def result(self, played: Played, provenance: dict[str, Any]) -> "Result":
        from .result import Result  # it brings in pandas, which trees and traces do without

        provenance = provenance | self.provenance
        if played.unshared:
            provenance["sharing"] = f"none, because {played.unshared}"
        weights = [float(self.words.weights.get(word, 0)) for word in self.targets] if self.words.weights else None
        turns = played.turns.reshape(-1, self.repeats)
        return Result(self.targets, turns, not played.sampled, provenance, weights, played.replay_variance)


def schedule(
    strategies: Sequence[Strategy],
    words: WordLists,
    targets: Targets,
    repeats: int | None,
    target_seed: int = 0,
    *,
    seed: int = 0,
) -> Schedule:
    """The targets and repeats. On their own list, the strategies' own experiment gives the defaults."""
    usual = usual_experiment(strategies)
    usual = usual if usual.words == plain_name(words) else Experiment()
    repeats = whole_number("repeats", usual.repeats if repeats is None else repeats, 1, MAX_GAMES)
    target_seed = whole_number("target_seed", target_seed, 0, 2**63)
    if targets is None and usual.targets:
        targets = min(usual.targets, len(words.answers))
    chosen: Sequence[str]
    if isinstance(targets, int | np.integer):
        chosen, origin = words.sample(int(targets), target_seed), "drawn"
    elif targets is None:
        chosen, origin = words.answers, "every answer"
    else:
        chosen, origin = _listed_targets(targets, words), _origin(targets)
        if unlisted := sorted(set(chosen) - set(words.answers)):
            note(
                f"Of the targets, {len(unlisted):,} are not among the answers of {words.name} "
                f"({first_few(unlisted, 3)}). A strategy that trusts that list finds them late, which raises its mean."
            )
    if target_seed and origin != "drawn":
        note("The target seed is not used, since no targets are drawn. Give a number of targets to draw some.")
    if len(chosen) * repeats > MAX_GAMES:
        raise WordleError(f"{len(chosen):,} targets × {repeats:,} repeats is over the limit of {MAX_GAMES:,} games.")
    return Schedule(words, chosen, repeats, _seed(seed), {"targets": origin, "target_seed": target_seed})


def _seed(seed: int) -> int:
    return whole_number("seed", seed, 0, 2**63)


def _origin(source: Source) -> str:
    if is_ready_made(source):
        return f"the answers of {getattr(source, 'name', source)}"
    return f"from {Path(source).name}" if isinstance(source, str | os.PathLike) else "as given"


def _listed_targets(source: Source, words: WordLists) -> Sequence[str]:
    if is_ready_made(source):
        lists = word_lists(source, length=words.length)
        shared = [word for word in map(words.clean, lists.answers) if word in words.coded.index]
        if len(shared) < len(lists.answers):
            note(f"{len(lists.answers) - len(shared):,} answers of {lists.name} are not in {words.name}: left out.")
        source = shared
    if isinstance(source, list | tuple):
        if not (chosen := [words.check(word) for word in source]):
            raise WordleError("The list of targets is empty.")
        return chosen
    file = read_for(words, source, keep_repeats=True, weighted=False)
    if unknown := [word for word in file.words if word not in words.coded.index]:
        raise WordleError(
            f"{file.source} has {len(unknown):,} target(s) that the list {words.name!r} does not allow: "
            f"{first_few(unknown, 5)}."
        )
    return file.words


def _plan(player: Player) -> Tree | None:
    return player.method.plan() if isinstance(player.method, Chooser) and player.method.plan else None


def _play(chosen: Strategy, player: Player, games: Games) -> Played:
    if plan := _plan(player):  # the search comes first, under its own progress bar
        note(str(plan))
    note_weights(chosen, player)
    return playing.play(player, games)


def note_weights(chosen: Strategy, player: Player) -> None:
    if player.start.words.weights and not player.method.weighted:
        unless = "" if chosen.built_in else ", unless your code reads them itself"
        note(f"{player.name} does not use the list's weights in choosing its guesses{unless}.")


def settings_of(chosen: Strategy, words: WordLists, seed: int) -> dict[str, Any]:
    options = {"opener": list(chosen.opener), "hard": chosen.hard, "guess_from": chosen.guess_from}
    parameters = recorded(chosen.parameters) | options
    return {"strategy": str(chosen), "parameters": parameters, "words": words.provenance, "seed": seed}


def _provenance(chosen: Strategy, player: Player, seed: int) -> dict[str, Any]:
    made = settings_of(catalogue.strategy(chosen, opener=player.opening), player.start.words, seed)
    made["version"] = __version__
    if not (chosen.built_in or isinstance(chosen.recipe, Tree)):
        made["own_code"] = True
    found = plan.provenance if (plan := _plan(player)) else {}
    return made | {name: found[name] for name in _OF_A_SEARCH if name in found}


def simulate(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    targets: Targets = None,
    repeats: int | None = None,
    seed: int = 0,
    target_seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
) -> "Result":
    """Play each target `repeats` times, with no limit on guesses.

    By default that is each of the original answers once. Hunt's strategies default to his experiment instead: 500 of
    his words, 500 times each.

    Args:
        strategy: A name, a function, a class, a tree, or anything else that `wordle.strategy` takes.
        words: A bundled list's name, a file, a Python list, or what `word_lists` made.
        targets: The words to find: a list, a file, a bundled list's name, or a number of answers to draw.
        repeats: The games to play against each target.
        seed: Fixes the luck of the play.
        target_seed: Fixes which targets are drawn.
        opener: A fixed first guess, or several.
        hard: Whether to play in hard mode.
        guess_from: `all` the allowed words, the `answers`, or the `candidates` that still fit.

    >>> simulate("entropy", opener="salet").total
    7946
    """
    chosen = with_options(strategy, opener, hard, guess_from)
    lists = lists_to_play([chosen], words)
    player = ready(chosen, lists)
    return schedule([chosen], lists, targets, repeats, target_seed, seed=seed).run(chosen, player)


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
    """One game of `strategy` against `answer`: the first that `simulate` plays with the same arguments.

    On the list `hunt`, the answer may have any length.

    >>> trace("big-brain", "sharp").guesses
    ['saner', 'soral', 'sutra', 'shari', 'sharp']
    """
    chosen = with_options(strategy, opener, hard, guess_from)
    lists = lists_to_play([chosen], words, answer)
    player, answers = ready(chosen, lists), [lists.check(answer)]
    if answers[0] not in lists.answers:
        note(f"{answers[0]} is not a listed answer of {lists.name}. A strategy that trusts that list finds it late.")
    played = _play(chosen, player, Games(lists.coded.ids(answers), streams(_seed(seed), answers, 1), record=True))
    return Record.of(str(catalogue.strategy(chosen, opener=player.opening)), played.paths[0], lists, chosen.hard)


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
    """The play of `strategy` against every answer. Where it has a choice, the seed fixes one for all games.

    A strategy that searches does so within `max_guesses`. For any other, going over that limit is an error. The other
    arguments are those of `simulate`.

    >>> tree("fontenot").paths["tiger"]
    ('raise', 'fiend', 'pygmy', 'tiger')
    """
    chosen = with_options(strategy, opener, hard, guess_from)
    if max_guesses is not None:
        whole_number("max_guesses", max_guesses, 1, 10_000)
        chosen = catalogue.strategy(chosen, max_guesses=max_guesses) if chosen.searches else chosen
    lists = lists_to_play([chosen], words)
    player, seed, answers = ready(chosen, lists), _seed(seed), lists.coded.answer_ids
    if plan := _plan(player):
        return Tree(plan.nodes, _provenance(chosen, player, seed))
    luck = np.repeat(streams(seed, [""], 1), len(answers))
    played = _play(chosen, player, Games(answers, luck, record=True, as_tree=True))
    if max_guesses is not None and (over := int((played.turns > max_guesses).sum())):
        raise WordleError(
            f"{chosen} needs more than {max_guesses} guesses for {plural(over, 'answer')}. "
            "Only a search, such as `optimal`, keeps within a limit."
        )
    found = Tree.from_paths(played.paths, _provenance(chosen, player, seed), lists.feedback)
    found.wider = wider_tree(chosen, lists)
    return found
