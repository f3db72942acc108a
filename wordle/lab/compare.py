"""Play several strategies in one setting, or gather their finished results."""

import itertools
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..errors import WordleError
from ..files.notation import Opener
from ..wordlists import Words
from . import finished, sweeps
from .books import BookLike, given_book
from .catalogue import is_built_in
from .comparison import Comparison
from .result import Result
from .saved_results import holds_results, stored_results
from .setting import Targets, setting_for, usual_experiment
from .simulate import run
from .strategy import StrategyLike, strategy, with_options

Entrant = StrategyLike | Result
Labelled = list[tuple[Any, Any]]  # each entrant, after the label that it was given or None


def compare(
    *entrants: Entrant | Iterable[Entrant] | Mapping[str, Entrant],
    words: Words | None = None,
    targets: Targets = None,
    repeats: int | None = None,
    seed: int | None = None,
    target_seed: int | None = None,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
) -> Comparison:
    """Play strategies on the same targets, as `simulate` would, and pair them word by word.

    Give the `entrants` one by one, as a list, or as a dict from labels. The other arguments are those of `simulate`.

    A finished `Result` joins as it is, and so does a result's file or a folder of them. Strategies beside them play on
    their lists and targets and in their mode, and by default with their repeats and seed. An argument that is not true
    of a finished result is refused.

    >>> compare("entropy", "minimax").table["mean"].round(3).to_dict()
    {'entropy': 3.464, 'minimax': 3.573}
    """
    found, loaded = _gathered(entrants)
    book = given_book(book)
    results = [entrant for _, entrant in found if isinstance(entrant, Result)]
    newcomers = {
        place: with_options(entrant, opener, hard, guess_from, book)
        for place, (_, entrant) in enumerate(found)
        if not isinstance(entrant, Result)
    }
    for result in results:
        finished.check_setting(result, words, targets, target_seed)
        finished.check_options(result, opener=opener, hard=hard, guess_from=guess_from, book=book and str(book))
        if not newcomers:
            finished.check_options(result, repeats=repeats, seed=seed)
    if not newcomers:
        return Comparison(_by_label(found, loaded), sweep=bool(loaded))

    strategies = list(newcomers.values())
    if results:
        setting = finished.shared_setting(results, words)
        usual_repeats = max(result.repeats for result in results)
        usual_seed = results[0].provenance.get("seed") or 0
    else:
        setting = setting_for(strategies, words, targets=targets, target_seed=target_seed or 0)
        usual_repeats = usual_experiment(strategies, setting.words).repeats
        usual_seed = 0
    repeats = usual_repeats if repeats is None else repeats
    seed = usual_seed if seed is None else seed
    players = {place: setting.player(chosen) for place, chosen in newcomers.items()}  # so that any error comes first
    for place, chosen in newcomers.items():
        label, entrant = found[place]
        as_entered = replace(entrant, name=players[place].name)  # without the options that all of them were given
        found[place] = label or as_entered, run(chosen, setting, repeats, seed, players[place])
    return Comparison(_by_label(found, loaded), sweep=bool(loaded))


def is_stored(entrant: object) -> bool:
    """Whether it names a result's file or a folder. A built-in's name never does."""
    if isinstance(entrant, str) and (not entrant or is_built_in(entrant)):
        return False
    return isinstance(entrant, str | os.PathLike) and holds_results(entrant)


def _gathered(groups: Iterable[Any]) -> tuple[Labelled, list[Result]]:
    """Every entrant as a `Strategy` or a `Result`, and those of the results that came from files."""
    found: Labelled = []
    loaded: list[Result] = []
    for group in groups:
        for label, entrant in _members(group):
            if is_stored(entrant):
                results = stored_results(entrant)
                loaded += results
                found += [(label, result) for result in results]
            else:
                found.append((label, entrant if isinstance(entrant, Result) else strategy(entrant)))
    if not found:
        raise WordleError("Name at least one strategy to compare.")
    return found, loaded


def _members(group: Any) -> Labelled:
    if isinstance(group, Mapping):
        return list(group.items())
    if isinstance(group, Iterable) and not isinstance(group, str):
        return [(None, entrant) for entrant in group]
    return [(None, group)]


def _by_label(found: Labelled, loaded: list[Result]) -> dict[str, Result]:
    """Each result under a label of its own. One from a file is labelled by what sets it apart."""
    names = dict(zip(loaded, map(sweeps.label, loaded, sweeps.varying(loaded)), strict=True))
    labelled: dict[str, Result] = {}
    for given, result in found:
        name = str(given or names.get(result, result.strategy))
        numbered = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
        labelled[next(label for label in numbered if label not in labelled)] = result
    return labelled
