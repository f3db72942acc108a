"""Charge each move of a strategy with the guesses that it wastes, as a chess engine marks a game."""

from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..engine.followers import every_game
from ..engine.walk import CannotFollowError, Stage
from ..errors import WordleError
from ..files.notation import Opener
from ..patterns.wordset import WordSet
from ..position import Position
from ..solver.objective import MAX_GUESSES
from ..solver.perfect_play import Best, perfect_play
from ..solver.solution import solve
from ..solver.stored import find_sweep
from ..wordlists import WordLists, Words
from .books import BookLike
from .setting import Setting, lists_to_play
from .strategy import StrategyLike, with_options

MAX_ANSWERS = 5_000
MAX_PAIRS = 6_000_000  # of candidates that share a position, over all the positions to be solved


def waste(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
    per_game: bool | None = None,
) -> pd.DataFrame:
    """A row for each move by which `strategy` falls behind perfect play, the costliest first.

    A move's `charge` is the total of guesses, over the `answers` left, if the strategy's `guess` is played and perfect
    play follows, less that total after the `better` word. That is multiplied by the move's `chance` of coming up, which
    is 1 unless the strategy draws. So the charges add up to the strategy's total less that of perfect play. A
    `history` can be a key of a book.

    Perfect play has the least total over the list's answers, each counted once. It may guess any word that the mode
    allows, and is not held to six guesses. The table's `attrs` have the `total`, the `perfect_total`, the
    `perfect_opener`, and as `perfect_play` what is proven about that. The arguments are those of `simulate`.

    >>> waste("fontenot")[["guess", "better", "charge"]].head(2)
       guess better  charge
    0  raise  salet      94
    1  outer  beted      14
    """
    chosen = with_options(strategy, opener, hard, guess_from, book, per_game)
    setting = Setting.of(lists_to_play([chosen], words), hard=chosen.hard)
    start = Position.start(setting.words, hard=setting.hard)
    if len(start.left) > MAX_ANSWERS:
        raise WordleError(
            f"Finding perfect play for the {len(start.left):,} answers of {start.words.name} could take days. "
            f"Use a list of at most {MAX_ANSWERS:,} answers, such as original."
        )
    try:
        # What hard mode allows depends on the whole history, so there perfect play does too.
        (stages,) = every_game(setting.player(chosen), start.left, merge=not start.hard)
        candidates = [[spot.fitting & start.left for spot in stage.spots] for stage in stages]
        _check_work(candidates, start.hard)
    except CannotFollowError as reason:
        raise WordleError(
            f"The moves of {chosen.name} cannot all be charged, because {reason}. A good opener may leave few enough. "
            "Or charge one draw of its choices, as in waste(tree(strategy, words), words)."
        ) from None
    return _bill(start, stages, candidates)


def _check_work(candidates: list[list[WordSet]], hard: bool) -> None:
    """Refuse before any search, if the positions after the start are too large or too many."""
    positions = [left for stage in candidates[1:] for left in stage]
    if sum(len(left) ** 2 for left in (positions if hard else set(positions))) > MAX_PAIRS:
        raise CannotFollowError(f"the positions to be solved have over {MAX_PAIRS:,} pairs of candidates")


class _Opening(NamedTuple):
    """The best play found from the start, and what is proven about it."""

    best: Best
    claim: str  # about its opener


def _bill(start: Position, stages: list[Stage], candidates: list[list[WordSet]]) -> pd.DataFrame:
    opening = _best_opening(start.words, start.hard)
    bests = [[opening.best], *_perfect_play(start, stages[1:], candidates[1:]), []]
    # On a long list not every opener was tried, so one of the strategy's own may do better.
    totals = _totals_after(stages[0], candidates[0], bests[1])
    if totals.min() < opening.best.total:
        own = Best(int(totals.min()), start.words.guesses[stages[0].moves.guess[totals.argmin()]])
        opening = _Opening(own, "the strategy's own opener, which beat the others that were tried")
        bests[0] = [own]
    parts = [
        _costly_moves(start.words, stage, candidates[turn], bests[turn], bests[turn + 1])
        for turn, stage in enumerate(stages)
    ]
    table = pd.concat(parts).sort_values("charge", ascending=False, kind="stable", ignore_index=True)
    total: float = sum(turn * float(stage.found.sum()) for turn, stage in enumerate(stages, 1))
    if all(len(stage.moves.guess) == len(stage.spots) for stage in stages):  # it never draws
        table = table.astype({"charge": int})
        total = round(total)
    table.attrs = {
        "total": total,
        "perfect_total": opening.best.total,
        "perfect_opener": opening.best.guess,
        "perfect_play": f"perfect play from {start.words.capitals(opening.best.guess)}, {opening.claim}",
    }
    return table


def _best_opening(words: WordLists, hard: bool) -> _Opening:
    sweep = find_sweep(words, hard=hard, objective="total")
    opener = None if sweep is None else sweep["opener"][0]
    found = solve(words, opener=opener, hard=hard, max_guesses=MAX_GUESSES, objective="total")
    best = Best(found.total, found.tree.opener)
    if opener:
        why = "which is proven the best opener for play within six guesses"
    elif found.proven:
        why = "which is proven the best opener"
    else:
        why = "the best of the most promising openers, though another may do better"
    return _Opening(best, why)


def _perfect_play(start: Position, stages: list[Stage], candidates: list[list[WordSet]]) -> list[list[Best]]:
    """Perfect play from each spot of these stages."""
    histories = [spot.history for stage in stages for spot in stage.spots]
    bests = iter(perfect_play(start, histories, [left for lefts in candidates for left in lefts]))
    return [list(islice(bests, len(lefts))) for lefts in candidates]


def _totals_after(stage: Stage, candidates: list[WordSet], next_bests: list[Best]) -> np.ndarray:
    """For each move of a stage: the total of guesses if it is played, and perfect play follows."""
    now = np.array([len(left) for left in candidates])[stage.moves.place]
    next_totals = np.array([best.total for best in next_bests], int)
    return now + np.bincount(stage.links.move, next_totals[stage.links.spot], len(now))


def _costly_moves(
    words: WordLists, stage: Stage, candidates: list[WordSet], bests: list[Best], next_bests: list[Best]
) -> pd.DataFrame:
    moves = stage.moves
    costs = _totals_after(stage, candidates, next_bests) - np.array([best.total for best in bests])[moves.place]
    costly = np.flatnonzero(costs)
    places = moves.place[costly]
    histories = [" ".join(map(str, spot.history)) for spot in stage.spots]
    columns = {
        "history": np.array(histories, object)[places],
        "guess": words.coded.text[moves.guess[costly]],
        "better": np.array([best.guess for best in bests], object)[places],
        "charge": (costs * moves.chance)[costly],
        "turn": np.full(len(costly), len(stage.spots[0].history) + 1),
        "answers": np.array([len(left) for left in candidates])[places],
        "chance": moves.chance[costly],
    }
    return pd.DataFrame(columns).astype({"history": str, "guess": str, "better": str})
