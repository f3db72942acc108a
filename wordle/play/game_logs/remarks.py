"""Games with no player's name are one player's only if no unexplained text tells them apart."""

import re
from itertools import pairwise

from ...files.dates import without_dates

_EXPLAINED = re.compile(
    r"^\W*(?:notes?|ps|edit|answer|solution|streak):.*"  # a label that is no name, and what it labels
    r"|\b(?:(?:today|yesterday)(?:['’]s)?|my|at|wordle|puzzle|score)\b"  # the words around a header or a time
    r"|^\W*\d{1,4}\W*$"  # a count, or a puzzle's number
    r"|[!-/:-@\[-`{-~–—•·]",  # punctuation, but not the emoji that some people have for a name
    re.IGNORECASE,
)

Gap = dict[str, str]  # the remarks between two games: the words of each, and a quotation of its line


def unexplained(text: str) -> str:
    """The words of a line that might say whose a game is."""
    return " ".join(_EXPLAINED.sub(" ", without_dates(text[:200])).split())


def difference(gaps: list[Gap]) -> str:
    """What tells the games between these gaps apart, if anything. One remark cannot, nor can the same one by each."""
    by_game = gaps[:-1] if gaps[0] else gaps[1:]  # with nothing above the first game, names may stand below
    remarked = [gap for gap in by_game if gap]
    for one, other in pairwise(remarked):
        if one.keys() != other.keys():
            return f"{_quote(one, other)} and {_quote(other, one)} stand by different games"
    return f"{_quote(remarked[0], {})} stands by only some of the games" if 1 < len(remarked) < len(by_game) else ""


def _quote(gap: Gap, other: Gap) -> str:
    """A remark of this gap: one that the other lacks, if there is any."""
    return gap[min(gap, key=lambda words: words in other)]
