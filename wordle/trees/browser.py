"""Walk a tree by colours."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from ..errors import WordleError
from ..feedback import Turn, won
from .tree import Tree


class Stop(NamedTuple):
    """A node: the colours that lead to it, its guess, the answers left, and their mean guesses from here."""

    colours: str
    guess: str
    words: list[str]
    expected: float


class Browser:
    """A place in a tree. `trail` has each stop from the opener down to it."""

    def __init__(self, tree: Tree) -> None:
        if not tree.paths:
            raise WordleError(f"{tree.name} finds no answer with the real colours.")
        self.tree = tree
        self.trail = [self._stop("", list(tree.paths), 0)]

    @property
    def here(self) -> Stop:
        """The last stop of the trail."""
        return self.trail[-1]

    @property
    def history(self) -> list[Turn]:
        """The turns that lead here."""
        return [Turn(a.guess, b.colours) for a, b in pairwise(self.trail)]

    def branches(self) -> list[Stop]:
        """Where each pattern but a win leads, largest group first."""
        parts = defaultdict(list)
        for word in self.here.words:
            parts[self.tree.feedback(self.here.guess, word)].append(word)
        stops = [self._stop(row, words, len(self.trail)) for row, words in parts.items() if not won(row)]
        return sorted(stops, key=lambda stop: (-len(stop.words), stop.colours))

    def go(self, colours: str) -> None:
        """Go down the branch for this pattern."""
        found = [stop for stop in self.branches() if stop.colours == colours]
        if not found:
            reason = "that is a win" if won(colours) else "no answer in this tree gives them"
            raise WordleError(f"There is no branch for the colours {colours}: {reason}.")
        self.trail += found

    def back(self) -> None:
        """Go up one step, if there is one."""
        if self.history:
            self.trail.pop()

    def _stop(self, colours: str, words: list[str], turn: int) -> Stop:
        paths = [self.tree.paths[word] for word in words]
        return Stop(colours, paths[0][turn], words, sum(map(len, paths)) / len(paths) - turn)
