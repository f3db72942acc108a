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
        if len(position.candidates) == 1:
            return position.candidates[0]
        left = position.splits().expected_size
        ties = {position.guesses[i] for i in (left <= left.min() + TIE).nonzero()[0].tolist()}
        possible = ties.intersection(position.candidates) if update else None
        return max(possible, key=order.__getitem__) if possible else min(ties, key=order.__getitem__)

    return Chooser(choose, "answers", one_of("reading", reading, ["fontenot", "official"]))
