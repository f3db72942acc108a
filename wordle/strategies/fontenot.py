"""Adam Fontenot's greedy tree, from "How I defeated Wordle with Python", as his program built it."""

from ..errors import one_of
from ..position import TIE, Position
from ..words.lists import WordLists
from .base import Chooser, Strategy


def fontenot(words: WordLists, options: Strategy, *, update: bool = True, reading: str = "fontenot") -> Chooser:
    """The answer that leaves the fewest candidates on average.

    Among ties it takes the last candidate in list order, or else the first word. Before his `update`
    it always took the first. `reading="official"` gives it the colours that the post describes.
    """
    order = {word: rank for rank, word in enumerate(dict.fromkeys(words.answers + words.guesses))}

    def choose(position: Position) -> str:
        if len(position.candidates) <= (2 if update else 1):  # either of two tells them apart
            return max(position.candidates, key=order.__getitem__)
        left = position.splits().expected_size
        ties = left <= left.min() + TIE
        possible = ties & (position.is_candidate == 1) & update
        pick, among = (max, possible) if possible.any() else (min, ties)
        return pick(map(position.guesses.__getitem__, among.nonzero()[0].tolist()), key=order.__getitem__)

    return Chooser(choose, "answers", one_of("reading", reading, ["fontenot", "official"]))
