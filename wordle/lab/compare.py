"""Play several strategies on the same targets, or gather their stored results."""

import itertools
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import WordleError
from ..files.notation import Opener
from ..wordlists import Words
from . import sweeps
from .catalogue import StrategyLike, is_built_in, ready, strategy, with_options
from .comparison import Comparison
from .result import Result
from .saved_results import holds_results, stored_results
from .simulate import Targets, lists_to_play, schedule

Entrant = StrategyLike | Result


def compare(
    *entrants: Entrant | Iterable[Entrant] | Mapping[str, Entrant],
    words: Words | None = None,
    targets: Targets = None,
    repeats: int | None = None,
    seed: int = 0,
    target_seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
) -> Comparison:
    """Play strategies on the same targets, as `simulate` would, and pair them word by word.

    Give the `entrants` one by one, as a list, or as a dict from labels. A finished `Result` joins as it is, and so does
    a result's file or a folder of them; the table then has a column for each setting that varies. The other arguments
    are those of `simulate`.

    >>> compare("entropy", "minimax").table["mean"].round(3).to_dict()
    {'entropy': 3.464, 'minimax': 3.573}
    """
    labelled, sweep = _labelled(entrants)
    chosen = {
        label: with_options(entrant, opener, hard, guess_from)
        for label, entrant in labelled.items()
        if not isinstance(entrant, Result)
    }
    if chosen:
        lists = lists_to_play(list(chosen.values()), words)
        plan = schedule(list(chosen.values()), lists, targets, repeats, target_seed, seed=seed)
        players = {label: ready(one, lists) for label, one in chosen.items()}  # so that any error comes first
        labelled |= {label: plan.run(chosen[label], player) for label, player in players.items()}
    comparison = Comparison(labelled, sweep)
    expected = len(comparison.warnings) if sweep else 0
    for_playing = not chosen and (words is not None or targets is not None or repeats or seed or target_seed)
    if len(chosen) < len(labelled) and (opener or hard or guess_from or for_playing):
        comparison.warnings.append("The finished results were not replayed, so these options do not apply to them.")
    for warning in comparison.warnings[expected:]:
        warnings.warn(warning, stacklevel=2)
    return comparison


def is_stored(entrant: object) -> bool:
    """Whether it names a result's file or a folder. A built-in's name never does."""
    if isinstance(entrant, str) and (not entrant or is_built_in(entrant)):
        return False
    return isinstance(entrant, str | os.PathLike) and holds_results(entrant)


def _labelled(entrants: Iterable[Any]) -> tuple[dict[str, Any], bool]:
    """Each strategy or result by a label of its own, and whether any came from a file."""
    found: list[tuple[Any, Any]] = []
    loaded: list[Result] = []
    for group in entrants:
        many = isinstance(group, Iterable) and not isinstance(group, str)
        pairs = group.items() if isinstance(group, Mapping) else ((None, one) for one in (group if many else [group]))
        for given, entrant in pairs:
            results = stored_results(entrant) if is_stored(entrant) else []
            loaded += results
            found += [(given, result) for result in results]
            if not results:
                found.append((given, entrant if isinstance(entrant, Result) else strategy(entrant)))
    if not found:
        raise WordleError("Name at least one strategy to compare.")
    names = dict(zip(loaded, map(sweeps.label, loaded, sweeps.varying(loaded)), strict=True))
    labelled: dict[str, Any] = {}
    for given, entrant in found:
        name = str(given or (names.get(entrant, entrant.strategy) if isinstance(entrant, Result) else entrant))
        numbered = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
        labelled[next(label for label in numbered if label not in labelled)] = entrant
    return labelled, bool(loaded)
