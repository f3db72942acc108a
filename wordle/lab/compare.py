"""Play several strategies in one setting, or gather their finished results."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import WordleError
from ..files.notation import Opener
from ..wordlists import Words
from . import finished, labels
from .books import BookLike, given_book
from .catalogue import is_built_in
from .comparison import Comparison
from .outcome import Outcome
from .result import Result
from .saved_results import holds_results, stored_results
from .setting import After, Targets, setting_for, usual_experiment
from .simulate import run
from .strategy import Strategy, StrategyLike, strategy, with_options

Entrant = StrategyLike | Outcome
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
    per_game: bool | None = None,
    limit: int | None = None,
    after: After = (),
    record: bool = False,
) -> Comparison:
    """Play strategies on the same targets, as `simulate` would, and pair them word by word.

    Give the `entrants` one by one, as a list, or as a dict from labels. The other arguments are those of `simulate`.

    A finished `Result` or `Expectation` joins as it is, and so does a result's file or a folder of them. Strategies
    beside them play in their setting, and by default with their repeats and seed. An argument that is not true of a
    finished result is refused.

    >>> compare("entropy", "minimax").table["mean"].round(3).to_dict()
    {'entropy': 3.464, 'minimax': 3.573}
    """
    found, loaded = _gathered(entrants)
    book = given_book(book)
    results = [entrant for _, entrant in found if isinstance(entrant, Outcome)]
    newcomers = {
        place: with_options(entrant, opener, hard, guess_from, book, per_game)
        for place, (_, entrant) in enumerate(found)
        if not isinstance(entrant, Outcome)
    }
    for result in results:
        finished.check_setting(result, words, targets, target_seed, after)
        finished.check_options(result, opener=opener, hard=hard, guess_from=guess_from, book=book and str(book))
        finished.check_options(result, limit=limit)
        if not newcomers:
            finished.check_options(result, repeats=repeats, seed=seed, per_game=per_game, record=record or None)
    if not newcomers:
        return Comparison(_by_label(found, loaded), sweep=bool(loaded))

    strategies = list(newcomers.values())
    if results:
        setting = finished.shared_setting(results, words)
        usual_repeats = max(getattr(result, "repeats", 1) for result in results)
        usual_seed = results[0].provenance.get("seed") or 0
    else:
        setting = setting_for(
            strategies, words, targets=targets, target_seed=target_seed or 0, after=after, limit=limit
        )
        usual_repeats = usual_experiment(strategies, setting.words).repeats
        usual_seed = 0
    repeats = usual_repeats if repeats is None else repeats
    seed = usual_seed if seed is None else seed
    players = {place: setting.player(chosen) for place, chosen in newcomers.items()}  # so that any error comes first
    for place, chosen in newcomers.items():
        label, entrant = found[place]
        as_entered = replace(entrant, name=players[place].name)  # without the options that all of them were given
        result = run(chosen, setting, repeats, seed, players[place], record)
        if chosen.file:
            result.provenance["file"] = _shortest_path(chosen.file, strategies)
        found[place] = label or as_entered, result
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
                found.append((label, entrant if isinstance(entrant, Outcome) else strategy(entrant)))
    if not found:
        raise WordleError("Name at least one strategy to compare.")
    return found, loaded


def _members(group: Any) -> Labelled:
    if isinstance(group, Mapping):
        return list(group.items())
    if isinstance(group, Iterable) and not isinstance(group, str):
        return [(None, entrant) for entrant in group]
    return [(None, group)]


def _shortest_path(file: Path, strategies: list[Strategy]) -> str:
    """A file's name, with as many of its folders as tell it from the other strategies' files."""
    others = {one.file for one in strategies if one.file not in (None, file)}
    for count in range(1, len(file.parts)):
        if all(other.parts[-count:] != file.parts[-count:] for other in filter(None, others)):
            return "/".join(file.parts[-count:])
    return file.name


def _by_label(found: Labelled, loaded: list[Result]) -> dict[str, Outcome]:
    """Each result under a label of its own. One from a file is labelled by what sets it apart from those others."""
    stored = {
        result: labels.with_settings(result.strategy, result, settings)
        for result, settings in zip(loaded, labels.varying(loaded), strict=True)
    }
    results = [result for _, result in found]
    names = [str(given or stored.get(result, result.strategy)) for given, result in found]
    return dict(zip(labels.told_apart(names, results), results, strict=True))
