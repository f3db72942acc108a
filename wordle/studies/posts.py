"""The two posts' claims, beside what this package measures."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ..feedback import colours
from ..files.bundled import bundled
from ..lab.authors import AuthorsInputs
from ..lab.result import Result
from ..lab.simulate import simulate, trace, tree
from ..trees.tree import Tree
from ..wordlists import WordLists
from .letters import place_counts

# References quoted from the posts. No measured figure is derived from them.
PUBLISHED: dict[str, Any] = tomllib.loads((bundled("data") / "published.toml").read_text(encoding="utf-8"))
PUBLISHED["fontenot histogram"] = dict(enumerate(PUBLISHED["fontenot histogram"], 1))
_HUNT = ("dumb", "smart", "big-brain")
_HIS_TARGETS = 500
_HIS_REPEATS = 500


def first_appearances(played: Tree) -> pd.Series:
    """Fontenot's count for each answer: the depth at which its word first appears in the tree `played`.

    The tree is read depth first under his colours, and a word that appears as a probe in another
    answer's game counts there. So this is not what the tree takes to play.

    >>> first_appearances(wordle.tree("fontenot", ["batch", "catch"])).to_dict()
    {'batch': 2, 'catch': 1}
    """

    def branches(path: tuple[str, ...]) -> list[list[int]]:
        return [["BYG".index(tile) for tile in colours(guess, path[-1], "fontenot")] for guess in path[:-1]]

    depths: dict[str, int] = {}
    for path in sorted(played.paths.values(), key=branches):
        for depth, guess in enumerate(path, 1):
            depths.setdefault(guess, depth)
    return pd.Series({answer: depths[answer] for answer in played.paths}, name="guesses").rename_axis("answer")


def post_results(authors: AuthorsInputs | None = None, *, repeats: int = 500, seed: int = 0) -> dict[str, Result]:
    """Each of the four strategies in its own post's experiment.

    Args:
        authors: Their own targets and word order, from `authors_inputs`. Without them, 500 targets are drawn.
        repeats: The games for each of Hunt's targets.
        seed: The luck within those games.

    >>> list(post_results(repeats=1))
    ['dumb', 'smart', 'big-brain', 'fontenot']
    """
    targets, order = (authors.hunt_targets, authors.fontenot_words) if authors else (None, "original")
    results = {name: simulate(name, targets=targets, repeats=repeats, seed=seed) for name in _HUNT}
    return results | {"fontenot": simulate("fontenot", order)}


def post_summary(results: Mapping[str, Result]) -> pd.DataFrame:
    """A row for each of some `results` from `post_results`, with its published mean and our 95% margin of error.

    >>> post_summary({"smart": wordle.simulate("smart", repeats=1)})["games"].tolist()
    [500]
    """
    return pd.DataFrame(
        {
            "strategy": name,
            "games": len(result),
            "mean": result.mean,
            "published": PUBLISHED[name],
            "margin": result.margin,
            "won_within_six": result.won_within(6),
            "max": result.max,
        }
        for name, result in results.items()
    )


def claims(results: Mapping[str, Result], authors: AuthorsInputs | None = None) -> pd.DataFrame:
    """Each published claim, our figure, and the reason for any gap.

    `results` come from `post_results`, with the same `authors`.

    >>> list(claims(post_results(repeats=1)))
    ['claim', 'published', 'ours', 'reason for any gap']
    """
    order = authors.fontenot_words if authors else "original"
    rows: list[tuple[Any, ...]] = [
        (f"{name}: mean guesses", PUBLISHED[name], f"{results[name].mean:.3f}", hunt_gap(results[name], authors))
        for name in _HUNT
    ]

    def exact(claim: str, published: list[Any], ours: list[Any], otherwise: str) -> None:
        shown = (", ".join(map(str, figures)) for figures in (published, ours))
        rows.append((claim, *shown, "None." if published == ours else otherwise))

    exact("big-brain: the SHARP game", PUBLISHED["sharp game"], trace("big-brain", "sharp").guesses, "Unexplained.")
    counts = place_counts("hunt")
    for letter, published in PUBLISHED["places"].items():
        exact(f"words with {letter.upper()} in each place", published, list(counts.loc[letter]), "Unexplained.")
    trees = {name: tree(name, order) for name in ("fontenot", "fontenot:update=false")}
    for (name, played), when in zip(trees.items(), ("", " before his update"), strict=True):
        order_note = "" if authors else " in our alphabetical order"
        reason = (
            f"He counts a word where it first appears in the tree: {first_appearances(played).mean():.3f}{order_note}."
        )
        rows.append((f"fontenot: mean guesses{when}", PUBLISHED[name], f"{played.mean:.3f}", reason))
    final = trees["fontenot"]
    ties = "Unexplained." if authors else "Our list is alphabetical, so ties fall otherwise."
    histogram = list(PUBLISHED["fontenot histogram"].values())
    exact(
        "fontenot: histogram, counted his way",
        histogram,
        first_appearances(final).value_counts().sort_index().tolist(),
        ties,
    )
    exact("fontenot: longest game", [len(histogram)], [max(final.histogram)], ties)
    exact("fontenot: the TIGER game", PUBLISHED["tiger game"], list(final.paths["tiger"]), ties)
    return pd.DataFrame(rows, columns=["claim", "published", "ours", "reason for any gap"]).astype(str)


def unexplained(table: pd.DataFrame) -> list[str]:
    """The claims in a `table` from `claims` whose gap has no explanation."""
    reasons = table["reason for any gap"]
    return list(table["claim"][reasons.str.startswith(("Unexplained", "More than"))])


def hunt_gap(result: Result, authors: AuthorsInputs | None) -> str:
    """Why the mean of a `result` differs from Hunt's. Give `authors` if it was played on his own targets.

    His mean is a sample too, and is rounded. So the gap that chance explains combines both margins, plus 0.005.

    >>> hunt_gap(wordle.simulate("smart", repeats=2), None)[:23]
    'Other targets than his.'
    """
    published = PUBLISHED[result.strategy]
    low, high = result.ci95
    our_margin = high - result.mean if published > result.mean else result.mean - low
    if authors:  # on the same targets, only luck can part the two
        his_margin = our_margin * math.sqrt(result.repeats / _HIS_REPEATS)
    else:
        his_margin = 1.96 * result.target_means().std(ddof=0) / math.sqrt(_HIS_TARGETS)
    allowed = math.hypot(our_margin, his_margin) + 0.005
    if abs(result.mean - published) > allowed:
        return f"More than the ±{allowed:.3f} that chance explains 19 times in 20."
    cause = "Luck. Two runs, rounded," if authors else "Other targets than his. Two draws of targets"
    return f"{cause} can differ by ±{allowed:.3f}."


def examples(words: WordLists, wanted: Sequence[str]) -> list[str]:
    """Those of the `wanted` words that the lists `words` allow. If they allow none, as many of their answers.

    It lets a notebook show the posts' example words, and still run on any list.

    >>> examples(wordle.word_lists("original"), ["crane", "zzzzz"])
    ['crane']
    """
    return [word for word in wanted if word in words.guesses] or words.sample(min(len(wanted), len(words.answers)))
