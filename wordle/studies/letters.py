"""Letter and position statistics as tables. Places count from 1."""

from collections import Counter

import pandas as pd

from ..strategies.hunt import points
from ..words import letters
from ..words.commonness import frequencies
from ..words.lists import Words, dictionary, word_lists


def _table(cells: letters.PlaceTable, length: int) -> pd.DataFrame:
    rows = {letter: [places.get(place, 0) for place in range(length)] for letter, places in sorted(cells.items())}
    return pd.DataFrame.from_dict(rows, orient="index", columns=list(range(1, length + 1))).rename_axis("letter")


def place_counts(words: Words = "hunt") -> pd.DataFrame:
    """How many answers have each letter in each place."""
    lists = word_lists(words)
    return _table(letters.place_counts(lists.answers), lists.length)


def place_points(words: Words = "hunt", *, prose: bool = False) -> pd.DataFrame:
    """Big Brain's points for each letter in each place: as the program gives them, or as the post says."""
    lists = word_lists(words)
    return _table(letters.place_points(lists.guesses) if prose else letters.dictionary_place_points(), lists.length)


def letter_points() -> pd.Series:
    return pd.Series(letters.letter_points(letters.ENGLISH_ORDER), name="points").rename_axis("letter")


def letter_shares(words: Words = "hunt") -> pd.DataFrame:
    """Each letter's share in the list, in the whole dictionary and in running text, in Hunt's order."""
    text: Counter[str] = Counter()
    for word, frequency in frequencies("en").items():
        for letter in word:
            text[letter] += round(frequency * 1e12)
    counts = {
        "these words": Counter("".join(word_lists(words).answers)),
        "the whole dictionary": Counter("".join(dictionary())),
        "running English text": text,
    }
    table = pd.DataFrame(counts).reindex(list(letters.ENGLISH_ORDER)).fillna(0)
    return (table / table.sum()).rename_axis("letter")


def top_scores(words: Words = "hunt", count: int = 10, *, prose: bool = False) -> pd.DataFrame:
    """The words that Big Brain likes best."""
    lists = word_lists(words)
    score = points(lists, "list" if prose else "dictionary")
    table = pd.DataFrame({"word": lists.answers, "score": map(score, lists.answers)})
    return table.sort_values(["score", "word"], ascending=[False, True], ignore_index=True).head(count)
