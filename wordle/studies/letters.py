"""Letter and position statistics as tables. Places count from 1."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import strategies
from ..commonness import frequencies
from ..errors import WordleError, one_of
from ..files.bundled import dictionary
from ..wordlists import WordLists, Words, word_lists


def place_counts(words: Words = "hunt") -> pd.DataFrame:
    """How many answers of the lists `words` have each letter in each place.

    >>> place_counts(["sharp", "phase"]).loc["p"].tolist()
    [1, 0, 0, 0, 1]
    """
    lists = word_lists(words)
    return _table(strategies.place_counts(lists.answers), lists)


def pick_letters(letters: str | Sequence[str] | None, words: Words = "hunt") -> list[str]:
    """The typed `letters`, which the answers of `words` must have. None is Hunt's E and G, or else the two commonest.

    >>> pick_letters("S, T"), pick_letters(None, ["кошка", "лапка"])
    (['s', 't'], ['к', 'а'])
    """
    lists = word_lists(words)
    known = list(strategies.letter_order(lists.answers))
    if letters is None:
        return ["e", "g"] if {"e", "g"} <= set(known) else known[:2]
    typed = lists.clean("".join(letters) if isinstance(letters, list | tuple) else letters)
    if not (picked := [letter for letter in typed if letter in known or letter.isalnum()]):
        raise WordleError("Give at least one letter.")
    return [one_of("letter", letter, sorted(known)) for letter in picked]


def place_points(words: Words = "hunt", *, prose: bool = False) -> pd.DataFrame:
    """Big Brain's points for each letter in each place on the lists `words`: the program's, or with `prose` the post's.

    Outside English the two are the same, since places are then ranked from the list itself.

    >>> place_points().loc["e"].tolist()
    [20, 30, 24, 29, 28]
    """
    lists = word_lists(words)
    return _table(strategies.point_tables(lists, "list" if prose else "dictionary")[1], lists)


def letter_points(words: Words = "hunt") -> pd.Series:
    """Big Brain's points for each letter on the lists `words`: by Hunt's order, or outside English by their own.

    >>> letter_points().head(2).to_dict()
    {'e': 26, 'a': 25}
    """
    by_letter, _ = strategies.point_tables(word_lists(words), "dictionary")
    return pd.Series(by_letter, name="points").rename_axis("letter")


def letter_shares(words: Words = "hunt") -> pd.DataFrame:
    """Each letter's share in the lists `words`, in the whole dictionary and in running text, in Hunt's order.

    A foreign list keeps its own order, and is set only against text in its language, if that is given and known.

    >>> letter_shares(["кошка", "мышка"])["these words"].head(1).to_dict()
    {'к': 0.3}
    """
    lists = word_lists(words)
    counts = {"these words": _letter_counts(lists.answers)}
    if _english_words(lists):
        order = whole = list(strategies.ENGLISH_ORDER)
        counts |= {"the whole dictionary": _letter_counts(dictionary()), "running English text": _in_text("en")}
    else:
        order = list(strategies.letter_order(lists.answers))
        if lists.language and (text := _in_text(lists.language)):
            counts[f"running text ({lists.language})"] = text
        whole = [letter for letter in set().union(*counts.values()) if letter.isalpha() or letter in order]
    table = pd.DataFrame(counts)
    return _labelled((table / table.reindex(whole).sum()).reindex(order).fillna(0), lists)


def top_scores(words: Words = "hunt", count: int = 10, *, prose: bool = False) -> pd.DataFrame:
    """The `count` answers of `words` that Big Brain likes best. With `prose`, it scores them as the post says.

    >>> top_scores("hunt", 1)["word"][0]
    'saner'
    """
    lists = word_lists(words)
    score = strategies.big_brain_score(lists, "list" if prose else "dictionary")
    table = pd.DataFrame({"word": lists.answers, "score": map(score, lists.answers)})
    return table.sort_values(["score", "word"], ascending=[False, True], ignore_index=True).head(count)


def _english_words(lists: WordLists) -> bool:
    """Dutch or Swahili has English's letters, so without a language most words must be in the dictionary."""
    if lists.language:
        return lists.language.lower().startswith("en")
    return 2 * len(set(lists.answers).intersection(dictionary())) >= len(lists.answers)


def _letter_counts(words: Sequence[str], weights: np.ndarray | None = None) -> Counter[str]:
    points = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
    totals = np.bincount(points, None if weights is None else np.repeat(weights, list(map(len, words))))
    return Counter({chr(point): int(totals[point]) for point in totals.nonzero()[0]})


def _in_text(language: str) -> Counter[str]:
    """Empty for a language that wordfreq does not have."""
    try:
        known = frequencies(language)
    except WordleError:
        return Counter()
    return _letter_counts(list(known), np.round(np.array(list(known.values())) * 1e12))


def _table(cells: strategies.PlaceTable, lists: WordLists) -> pd.DataFrame:
    places = range(lists.length)
    rows = {letter: [counts.get(place, 0) for place in places] for letter, counts in sorted(cells.items())}
    return _labelled(pd.DataFrame.from_dict(rows, orient="index", columns=[place + 1 for place in places]), lists)


def _labelled(table: pd.DataFrame, lists: WordLists) -> pd.DataFrame:
    """With the list's name and language, from which the charts make their titles."""
    table = table.rename_axis("letter")
    table.attrs = {"words": lists.name, "language": lists.language}
    return table
