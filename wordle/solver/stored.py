"""The tables and trees of long searches, which are kept in data/. Its README has the command for each."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from ..errors import WordleError, one_of, true_or_false
from ..files.bundled import bundled
from ..trees.reading import load_tree
from ..trees.tree import Tree
from ..wordlists import WordLists, same_game, word_lists

if TYPE_CHECKING:
    import pandas as pd

SWEPT = ("original", "nyt", "wordlebot")


def stored_sweep(
    hard: bool = False,
    *,
    words: str = "original",
    size: int = 1,
    objective: str | None = None,
    guess_from: str | None = None,
    strategy: str | None = None,
    study: str | None = None,
) -> "pd.DataFrame":
    """What `wordle openers` found with these settings, if it is among the tables in data/sweeps.

    The arguments are those of `rank_openers`. A `study` names a table that a notebook's own search made.

    >>> stored_sweep(words="nyt")["opener"][0]
    'tarse'
    """
    import pandas as pd

    word_lists().require_official("A stored sweep", true_or_false("hard", hard))
    # A file is named by its settings, but for the defaults.
    parts = [one_of("stored list", words, SWEPT), {1: None, 2: "pairs"}.get(size, size), objective, guess_from]
    parts += [study, strategy, "hard" if hard else "normal"]
    name = "-".join(str(part) for part in parts if part not in (None, "original", "total", "all"))
    stored = {path.stem: path for path in sorted((bundled("data") / "sweeps").glob("*.csv"))}
    if name not in stored:
        names = ", ".join(stored)
        raise WordleError(f"No sweep is stored with these settings. `rank_openers` makes one. There are: {names}.")
    table = pd.read_csv(stored[name], dtype={"opener": str, "rank": "Int64"}, keep_default_na=False, na_values=[""])
    return table.astype({"total": "Int64"}) if "total" in table and table["total"].isna().any() else table


def find_sweep(words: WordLists, **settings: Any) -> "pd.DataFrame | None":
    """The stored sweep for the lists `words` with these `settings` of `stored_sweep`, or None if there is none.

    >>> find_sweep(wordle.word_lists("original"), hard=True)["opener"][0]
    'salet'
    """
    if (words.weights or words.language) and (settings.get("strategy") or settings.get("study")):
        return None  # those may play by how common the words are
    if words.weights and not settings.get("objective"):
        return None  # weights make `weighted` the default objective, and no such sweep is stored
    for name in SWEPT:
        if same_game(words.provenance, word_lists(name).provenance):
            with suppress(WordleError):
                return stored_sweep(words=name, **settings)
    return None


@cache
def stored_tree(name: str) -> Tree:
    """One of the trees in data/trees, by its `name` there.

    >>> stored_tree("wins-in-3").opener
    'trace'
    """
    word_lists().require_official("A stored tree")
    folder = bundled("data") / "trees"
    ending = ".json.gz"
    names = sorted(path.name.removesuffix(ending) for path in folder.glob(f"*{ending}"))
    return load_tree(folder / f"{one_of('stored tree', name, names)}{ending}")
