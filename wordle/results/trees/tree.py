"""A strategy written out in full, so that playing it needs no search."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...errors import WordleError
from ...feedback import Turn, official, won
from ...system.files import PathLike, write_text
from ...words.notation import History, parse_colours, split_turns
from ...words.spelling import clean
from . import writing
from .writing import Node


class Visit(NamedTuple):
    node: Node
    history: tuple[Turn, ...]


class Tree:
    """Made by `tree`, `solve` or `load_tree`. Nodes are a flat list, root first, so depth costs no stack."""

    def __init__(self, nodes: Sequence[Node], provenance: dict[str, Any]) -> None:
        self.nodes, self.provenance = nodes, provenance

    @classmethod
    def from_paths(cls, paths: Iterable[Sequence[str]], provenance: dict[str, Any]) -> "Tree":
        """Each path is one game's guesses, with the answer last."""
        nodes: list[Node] = []
        for path in sorted(map(tuple, paths)):
            if path[-1] in path[:-1]:
                raise WordleError(f"the game for {path[-1]!r} goes on after it is won")
            nodes, at = nodes or [Node(path[0])], 0
            for turn, guess in enumerate(path):
                if turn:
                    at = nodes[at].branches.setdefault(official(path[turn - 1], path[-1]), len(nodes))
                if at == len(nodes):
                    nodes.append(Node(guess))
                if nodes[at].guess != guess:
                    raise WordleError(
                        f"the game for {path[-1]!r} plays {guess!r} at turn {turn + 1}, where another game "
                        f"with the same colours plays {nodes[at].guess!r}"
                    )
            nodes[at].wins = True
        return cls(nodes, provenance)

    @property
    def name(self) -> str:
        return str(self.provenance.get("strategy", "tree"))

    @property
    def opener(self) -> str:
        return self.nodes[0].guess

    @cached_property
    def paths(self) -> dict[str, tuple[str, ...]]:
        """For each answer that the tree finds with the real colours, its guesses, in order of answer."""
        games = {
            node.guess: (*(turn.guess for turn in history), node.guess)
            for node, history in self._walk()
            if node.wins and all(official(guess, node.guess) == row for guess, row in history)
        }
        return dict(sorted(games.items()))

    @property
    def total(self) -> int:
        return sum(map(len, self.paths.values()))

    @property
    def mean(self) -> float:
        return self.total / max(len(self.paths), 1)

    @property
    def histogram(self) -> dict[int, int]:
        return dict(sorted(Counter(map(len, self.paths.values())).items()))

    def next_guess(self, history: History = ()) -> str | None:
        """The guess after these turns, such as `"salet=BBBBB"`, or None if they leave the tree."""
        node = self.nodes[0]
        for typed, colours in split_turns(history):
            guess, row = clean(typed), parse_colours(colours, len(self.opener))
            if guess != node.guess or row not in node.branches:
                return None
            node = self.nodes[node.branches[row]]
        return node.guess

    def play(self, answer: str) -> list[Turn]:
        """The turns against an answer. If the tree runs out, the last row is not all green."""
        answer = clean(answer)
        if len(answer) != len(self.opener):
            raise WordleError(f"{answer!r} has {len(answer)} letters, but the tree's words have {len(self.opener)}.")
        node, turns = self.nodes[0], []
        while True:
            row = official(node.guess, answer)
            turns.append(Turn(node.guess, row))
            if won(row) or row not in node.branches:
                return turns
            node = self.nodes[node.branches[row]]

    def export(self, format: str = "json") -> str:
        """The tree as `json`, `paths`, indented `text`, Graphviz `dot`, an `html` page or a Markdown cheat `sheet`."""
        return writing.export(format, self.nodes, self.provenance, self.paths)

    def save(self, path: PathLike, format: str | None = None) -> None:
        """Without `format`, the file's ending decides, and an unknown ending means JSON."""
        write_text(path, self.export(format or writing.format_of(path)))

    def _walk(self) -> Iterator[Visit]:
        waiting = [Visit(self.nodes[0], ())]
        while waiting:
            node, history = visit = waiting.pop()
            yield visit
            waiting += [Visit(self.nodes[at], (*history, Turn(node.guess, row))) for row, at in node.branches.items()]

    def __repr__(self) -> str:
        proof = f"; {self.provenance['search']}" if "search" in self.provenance else ""
        figures = f"{len(self.paths):,} answers in {self.total:,} guesses, mean {self.mean:.4f}"
        return f"{self.name}: opens {self.opener}, {figures}, at most {max(self.histogram, default=0)}{proof}"
