"""Each claim of the two posts, tested against what this package measures."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from ..feedback import colours
from ..lab.authors import AuthorsInputs
from ..lab.result import Result
from ..lab.simulate import tree
from ..lab.strategy import strategy
from ..position import Position
from .letters import place_counts
from .posts import HUNTS_REPEATS, HUNTS_TARGETS, HUNTS_THREE, PUBLISHED, first_appearances

_ROUNDING = 0.005  # the posts give a mean to two decimals
# Fontenot's word order settles his ties. Two orders give figures this close, 19 times in 20: each is 1.96 × √2 times
# the standard deviation over the alphabetical list shuffled by `random.Random(seed)`, for the seeds 0 to 99.
_MEANS_BY_ORDER = {"fontenot": 0.0068, "fontenot:update=false": 0.0079}
_COUNTS_BY_ORDER = [0, 3, 14, 14, 4]  # of answers that are found in one guess, in two, and so on


class _Claim(NamedTuple):
    claim: str
    published: str
    ours: str
    tolerance: str
    holds: bool


def claims(results: Mapping[str, Result], authors: AuthorsInputs | None = None) -> pd.DataFrame:
    """A row for each `claim` of the posts. Its `status` is `holds` if ours is within the `tolerance`, or `fails`.

    The tolerance of a mean is its rounding, and what chance gives 19 times in 20: chance in the games and, without the
    `authors`' inputs, in the draw of Hunt's targets and the order of Fontenot's words. `results` come from
    `post_results`, with the same `authors`.

    >>> list(claims(wordle.studies.post_results(repeats=1)))
    ['claim', 'published', 'ours', 'tolerance', 'status']
    """
    rows = [_hunts_mean(name, results[name], his_targets=bool(authors)) for name in HUNTS_THREE]
    rows += [_hunts_game(name) for name in HUNTS_THREE]
    counts = place_counts("hunt")
    for letter, published in PUBLISHED["places"].items():
        rows.append(_same(f"words with {letter.upper()} in each place", published, list(counts.loc[letter])))
    rows += _fontenots_claims(authors)
    table = pd.DataFrame(rows)
    table["status"] = table.pop("holds").map({True: "holds", False: "fails"})
    return table


def _hunts_mean(name: str, result: Result, his_targets: bool) -> _Claim:
    """His mean is a sample too, so the tolerance combines both margins."""
    low, high = result.ci95
    our_margin = high - result.mean if PUBLISHED[name] > result.mean else result.mean - low
    if his_targets:
        his_margin = our_margin * math.sqrt(result.repeats / HUNTS_REPEATS)
    else:
        his_margin = 1.96 * result.target_means().std(ddof=0) / math.sqrt(HUNTS_TARGETS)
    return _near(f"{name}: mean guesses", PUBLISHED[name], result.mean, math.hypot(our_margin, his_margin))


def _hunts_game(name: str) -> _Claim:
    """His strategies draw their guesses, so ours is his game for as long as our copy could have played it."""
    published = PUBLISHED["sharp games"][name]
    pool = strategy(name)
    position = Position.start("hunt")
    ours = []
    for guess in published:
        if guess not in pool(position):
            break
        ours.append(guess)
        if guess == "sharp":
            break
        position = position.after(guess, colours(guess, "sharp"))
    if "sharp" not in ours:
        ours.append("(no further)")
    return _same(f"{name}: a possible game for SHARP", published, ours)


def _fontenots_claims(authors: AuthorsInputs | None) -> list[_Claim]:
    trees = {name: tree(name, authors.fontenot_words if authors else "original") for name in _MEANS_BY_ORDER}
    counted = {name: first_appearances(played) for name, played in trees.items()}
    rows = []
    for name, when in {"fontenot": "", "fontenot:update=false": " before his update"}.items():
        chance = 0 if authors else _MEANS_BY_ORDER[name]
        claim = f"fontenot: mean guesses{when}, counted his way"
        rows.append(_near(claim, PUBLISHED[name], counted[name].mean(), chance))

    published = list(PUBLISHED["fontenot histogram"].values())
    ours = counted["fontenot"].value_counts().sort_index().tolist()
    histogram = _same("fontenot: histogram, counted his way", published, ours)
    if not authors and len(ours) == len(published):
        within = [abs(his - our) <= most for his, our, most in zip(published, ours, _COUNTS_BY_ORDER, strict=True)]
        histogram = histogram._replace(tolerance=f"±{_listed(_COUNTS_BY_ORDER)}", holds=all(within))

    final = trees["fontenot"]
    longest = _same("fontenot: longest game", [PUBLISHED["fontenot longest game"]], [max(final.histogram)])
    tiger = _same("fontenot: the TIGER game", PUBLISHED["tiger game"], list(final.paths["tiger"]))
    return [*rows, histogram, longest, tiger]


def _near(claim: str, published: float, ours: float, chance: float) -> _Claim:
    tolerance = chance + _ROUNDING
    return _Claim(claim, str(published), f"{ours:.3f}", f"±{tolerance:.3f}", bool(abs(ours - published) <= tolerance))


def _same(claim: str, published: list[object], ours: Sequence[object]) -> _Claim:
    return _Claim(claim, _listed(published), _listed(ours), "none", published == list(ours))


def _listed(figures: Sequence[object]) -> str:
    return ", ".join(map(str, figures))
