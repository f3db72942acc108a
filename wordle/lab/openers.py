"""Rank openers, or pairs of them: read the request, and pass it to the solver or to a strategy."""

import re
from typing import Any

import pandas as pd

from ..errors import WordleError, whole_number
from ..feedback import check_hard_mode
from ..files.disk import PathLike
from ..files.lists import MAX_WORDS
from ..files.notation import Opener, opening_words
from ..position import Position
from ..solver.perfect_openers import rank_perfect
from ..wordlists import WordLists, Words, checked_opening
from .setting import After, Setting, lists_to_play
from .strategy import StrategyLike, with_options
from .strategy_openers import rank_played


def rank_openers(
    words: Words | None = None,
    openers: Opener = None,
    *,
    top: int | None = None,
    bound: float | None = None,
    hard: bool = False,
    guess_from: str | None = None,
    max_guesses: int | None = None,
    checkpoint: PathLike | bool = False,
    scheduler: str | None = None,
    objective: str | None = None,
    size: int | None = None,
    strategy: StrategyLike | None = None,
    repeats: int | None = None,
    seed: int | None = None,
    per_game: bool | None = None,
    limit: int | None = None,
    after: After = (),
) -> pd.DataFrame:
    """Rank openers by the perfect play that follows them, or by a strategy's. The best comes first.

    A row's `status` is `exact`, or says that its figures are bounds (`at least`, `at most`), that they are `sampled`,
    or that the opener is `impossible` within the limit. `attrs["search"]` has the lists and rules in words, and
    `attrs["others"]` says what is proven of all that is not exact.

    Args:
        words: A bundled list's name, a file, a Python list, or what `word_lists` made.
        openers: Words, or pairs such as `parse+clint`. By default every allowed word is ranked.
        top: How many of the best get exact figures. When all are ranked, the default is 20.
        bound: Only those that beat this figure get exact ones.
        hard: Whether to play in hard mode.
        guess_from: `all` the allowed words, the `answers`, or the `candidates` that still fit.
        max_guesses: The most guesses that perfect play may take.
        checkpoint: A file to resume from and add to, or True for one in the cache folder.
        scheduler: The address of a Dask cluster.
        objective: `total`, `weighted` or `wins-in-N`. The default is `weighted` if the lists have weights.
        size: 2 searches for the best pairs: among all, or among those that start with the words in `openers`.
            A pair that the search rules out gets no row.
        strategy: It plays after the opener, against every answer.
        repeats: The strategy's games for each answer.
        seed: Fixes the strategy's random draws.
        per_game: As for `simulate`.
        limit: The guess at which a strategy's game ends. A lost game counts as one more.
        after: Turns that are played already, or a `Position`. It then ranks the next guess, by the guesses to come.

    >>> rank_openers(openers=["crane", "salet"], strategy="entropy")["opener"].tolist()
    ['salet', 'crane']
    """
    chosen = None if strategy is None else with_options(strategy, None, hard or None, guess_from, None, per_game)
    lists = lists_to_play([], words, after=after)
    setting = Setting.of(lists, hard=hard or bool(chosen and chosen.hard), after=after, limit=limit)
    start = Position.start(lists, hard=setting.hard, guess_from=guess_from or "all").through(setting.after)
    named = _named_openers(openers, lists)
    are_pairs = any(len(opener) > lists.length for opener in named)
    size = _size(size, named, are_pairs)
    for opener in named:
        check_hard_mode(opener[: lists.length], setting.after if setting.hard else ())
    if top is not None:
        top = whole_number("top", top, 1, MAX_WORDS)

    if chosen is None:
        _refuse("applies only with a strategy", limit=limit, per_game=per_game)
        _refuse("applies only with a strategy, since perfect play leaves nothing to chance", repeats=repeats, seed=seed)
        return rank_perfect(
            start,
            named,
            size,
            top=top,
            bound=bound,
            objective=objective,
            max_guesses=max_guesses,
            checkpoint=checkpoint,
            scheduler=scheduler,
        )

    _refuse("does not apply to a strategy", bound=bound, max_guesses=max_guesses, scheduler=scheduler)
    if size == 2 and not are_pairs:
        raise WordleError("With a strategy, name the pairs to rank, such as parse+clint.")
    table = rank_played(
        chosen,
        setting,
        named or list(start.guesses),
        objective=objective,
        repeats=1 if repeats is None else repeats,
        seed=0 if seed is None else seed,
        checkpoint=checkpoint,
    )
    return table[table["rank"] <= top] if top else table


def _named_openers(openers: Opener, words: WordLists) -> list[str]:
    """The words, or the pairs joined by plus signs, without repeats."""
    if openers is None:
        return []
    items: Any = openers
    if isinstance(openers, str):
        joined = re.sub(r"\s*\+\s*", "+", openers)
        items = joined.replace(",", " ").split()
    elif not isinstance(openers, list | tuple):
        items = opening_words(openers)
    openings = [checked_opening(item, words) for item in items]
    if not openings:
        raise WordleError("The list of openers is empty.")
    if {len(opening) for opening in openings} not in ({1}, {2}):
        raise WordleError("Name either single words, such as salet crane, or pairs, such as parse+clint crane+spilt.")
    return list(dict.fromkeys("+".join(opening) for opening in openings))


def _size(size: int | None, named: list[str], are_pairs: bool) -> int:
    """The number of words in each opener."""
    if size is None:
        return 2 if are_pairs else 1
    size = whole_number("size", size, 1, 2)
    if size == 1 and are_pairs:
        raise WordleError(f"{named[0]} is a pair, but the size is 1. Leave out the size, or the plus signs.")
    return size


def _refuse(reason: str, **settings: object) -> None:
    for name, value in settings.items():
        if value is not None:
            raise WordleError(f"{name} {reason}. Leave it out.")
