"""The two posts' experiments, and the words that the notebooks play them on."""

import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ..errors import WordleError
from ..feedback import colours
from ..files.bundled import bundled
from ..lab.authors import AuthorsInputs
from ..lab.result import Result
from ..lab.setting import Targets
from ..lab.simulate import simulate
from ..trees.tree import Tree
from ..wordlists import WordLists, Words, plain_name, word_lists

# References quoted from the posts. No measured figure is derived from them.
PUBLISHED: dict[str, Any] = tomllib.loads((bundled("data") / "published.toml").read_text(encoding="utf-8"))
PUBLISHED["fontenot histogram"] = dict(enumerate(PUBLISHED["fontenot histogram"], 1))
HUNTS_THREE = ("dumb", "smart", "big-brain")
HUNTS_TARGETS = 500
HUNTS_REPEATS = 500
_MOST_TO_SEARCH = 10_000  # answers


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
        seed: Fixes the random draws in those games.

    >>> list(post_results(repeats=1))
    ['dumb', 'smart', 'big-brain', 'fontenot']
    """
    targets, order = (authors.hunt_targets, authors.fontenot_words) if authors else (None, "original")
    results = {name: simulate(name, targets=targets, repeats=repeats, seed=seed) for name in HUNTS_THREE}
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


def hunt_targets(words: WordLists, targets: Targets = None, authors: AuthorsInputs | None = None) -> Targets:
    """The targets for Hunt's experiment on the lists `words`, as `simulate` takes them.

    They are his own with `authors`, or else the given `targets`. By default 500 are drawn from his dictionary, and on
    any other list every answer is played.

    >>> hunt_targets(wordle.word_lists("hunt"))
    500
    """
    if authors:
        if targets is not None or words is not word_lists("hunt"):
            raise WordleError(
                "`authors` gives Hunt's own targets, so leave `words`, `length`, `feedback` and `targets` as they were."
            )
        return authors.hunt_targets
    if targets is None and plain_name(words) == "hunt":
        return min(HUNTS_TARGETS, len(words.answers))
    return targets


def fontenot_order(words: WordLists, authors: AuthorsInputs | None = None) -> WordLists:
    """The lists `words` in the order that settles Fontenot's ties: his own with `authors`, or else as they are.

    >>> fontenot_order(wordle.word_lists("original")).answers[0]
    'aback'
    """
    if authors and words is not word_lists("original"):
        raise WordleError("`authors` gives Fontenot's own word order, so leave `words` as it was.")
    return authors.fontenot_words if authors else words


def searchable(words: Words) -> WordLists:
    """The lists `words`, or a refusal if they have too many answers for a notebook to search from every opener.

    >>> searchable("nyt").name
    'nyt'
    """
    lists = word_lists(words)
    if len(lists.answers) > _MOST_TO_SEARCH:
        raise WordleError(
            f"Searching {len(lists.answers):,} answers from every opener would take days. "
            "Give `words` a shorter list, such as original."
        )
    return lists


def examples(words: WordLists, wanted: Sequence[str]) -> list[str]:
    """Those of the `wanted` words that the lists `words` allow. If they allow none, as many of their answers.

    It lets a notebook show the posts' example words, and still run on any list.

    >>> examples(wordle.word_lists("original"), ["crane", "zzzzz"])
    ['crane']
    """
    return [word for word in wanted if word in words.guesses] or words.sample(min(len(wanted), len(words.answers)))
