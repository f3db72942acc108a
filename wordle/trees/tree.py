"""A strategy written out in full, so that playing it needs no search."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..display.names import recorded, setting_of
from ..errors import WordleError
from ..feedback import Feedback, Turn, clean, edited, official, won
from ..files.disk import PathLike, write_text
from ..files.notation import TypedTurns, parse_colours, split_turns
from ..files.spelling import folding_of, with_final_sigma


@dataclass
class Node:
    guess: str
    wins: bool = False  # whether the guess can be the answer here
    branches: dict[str, int] = field(default_factory=dict)  # colours to the next node's place in the list


class Visit(NamedTuple):
    node: Node
    history: list[Turn]  # the turns that lead here; the walk goes on changing this list
    parts: dict[str, list[str]]  # the answers that get here, by the colours that they give the node's guess


def walk(
    nodes: Sequence[Node], answers: Iterable[str], root: int = 0, feedback: Feedback = official
) -> Iterator[Visit]:
    """Play all the answers at once. Each node that one of them reaches is visited once, depth first."""
    history: list[Turn] = []
    played_at: dict[str, int] = {}
    waiting: list[tuple[int, int, list[Turn], list[str]]] = [(root, 0, [], list(answers))]
    while waiting:
        at, kept, last, left = waiting.pop()
        history[kept:] = last
        node, depth = nodes[at], len(history)
        parts: dict[str, list[str]] = defaultdict(list)
        if (before := played_at.get(node.guess, depth)) < depth and history[before].guess == node.guess:
            parts[history[before].colours] = left  # a guess played again tells nothing apart
        else:
            played_at[node.guess] = depth
            for answer in left:
                parts[feedback(node.guess, answer)].append(answer)
        yield Visit(node, history, parts)
        waiting += [(node.branches[r], depth, [Turn(node.guess, r)], parts[r]) for r in parts if r in node.branches]


def follow(tree: "Tree", turns: Sequence[Turn]) -> int | None:
    """The place of the node that these turns lead to. They may start with those that came before the root."""
    before, at = turns_before(tree), 0
    for guess, row in turns[len(before) :] if list(turns[: len(before)]) == before else turns:
        if guess != tree.nodes[at].guess or row not in tree.nodes[at].branches:
            return None
        at = tree.nodes[at].branches[row]
    return at


def turns_before(tree: "Tree") -> list[Turn]:
    """The position that a tree was solved from, if it records one."""
    return _turns(tree, after) if (after := tree.provenance.get("after")) else []


def _turns(tree: "Tree", history: TypedTurns) -> list[Turn]:
    if isinstance(history, tuple | list) and all(isinstance(turn, Turn) for turn in history):
        return list(history)
    return [Turn(_spelt(tree, guess), parse_colours(row, len(tree.opener))) for guess, row in split_turns(history)]


def _spelt(tree: "Tree", text: str) -> str:
    """A typed word as the tree spells it."""
    words = tree.provenance.get("words", {})
    word = clean(text, words.get("language"), folding_of(words.get("fold")))
    return with_final_sigma(word) if keeps_final_sigma(tree) else word


def keeps_final_sigma(tree: "Tree") -> bool:
    """Whether the tree was made for a game in which ς and σ are two letters."""
    return not tree.opener.isascii() and any("ς" in node.guess for node in tree.nodes)


class Tree:
    """A strategy's guess in every position that it reaches. `tree`, `solve` and `load_tree` make one.

    `provenance` says how it was made. `nodes` is the engine's: a flat list, root first, so that depth costs no stack.
    """

    def __init__(self, nodes: Sequence[Node], provenance: dict[str, Any]) -> None:
        self.nodes, self.provenance = nodes, provenance
        self.wider: Tree | None = None  # the same play for every allowed word, which a page follows if there is one

    @classmethod
    def from_paths(
        cls, paths: Iterable[Sequence[str]], provenance: dict[str, Any], feedback: Feedback = official
    ) -> "Tree":
        """A tree from `paths`, each of which is one game's guesses, with the answer last."""
        nodes: list[Node] = []
        for path in sorted(map(tuple, paths)):
            if path[-1] in path[:-1]:
                raise WordleError(f"the game for {path[-1]!r} goes on after it is won")
            nodes, at = nodes or [Node(path[0])], 0
            for turn, guess in enumerate(path):
                if turn:
                    at = nodes[at].branches.setdefault(feedback(path[turn - 1], path[-1]), len(nodes))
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
        """The name of the strategy that it came from."""
        return str(self.provenance.get("strategy", "tree"))

    @property
    def opener(self) -> str:
        """Its first guess."""
        return self.nodes[0].guess

    @cached_property
    def paths(self) -> dict[str, tuple[str, ...]]:
        """For each answer that the tree finds with the real colours, its guesses, in order of answer."""
        answers = {node.guess for node in self.nodes if node.wins}
        games = {
            node.guess: (*(turn.guess for turn in history), node.guess)
            for node, history, parts in walk(self.nodes, answers, 0, self.feedback)
            if node.wins and "G" * len(node.guess) in parts
        }
        return dict(sorted(games.items()))

    @property
    def total(self) -> int:
        """The guesses that it needs for all of its answers together."""
        return sum(map(len, self.paths.values()))

    @property
    def mean(self) -> float:
        """The guesses that it needs for an answer, on average."""
        return self.total / max(len(self.paths), 1)

    @property
    def histogram(self) -> dict[int, int]:
        """The number of answers that it finds at each guess."""
        return dict(Counter(sorted(map(len, self.paths.values()))))

    def feedback(self, guess: str, answer: str) -> str:
        """The pattern that `guess` earns against `answer`. Under another rule it is read from the branches."""
        if self._patterns is None:
            return official(guess, answer)
        if (guess, answer) not in self._patterns:
            raise WordleError(f"This tree does not hold its feedback rule, and {answer!r} is not one of its answers.")
        return self._patterns[guess, answer]

    @cached_property
    def _patterns(self) -> dict[tuple[str, str], str] | None:
        if not (recorded(self.provenance, "words", "feedback") or ("words" in self.provenance and edited("official"))):
            return None
        patterns, histories = {}, {0: tuple[Turn, ...]()}
        for at, node in enumerate(self.nodes):  # a node comes before its branches
            turns = histories.pop(at, ())
            histories |= {child: (*turns, Turn(node.guess, pattern)) for pattern, child in node.branches.items()}
            for guess, pattern in [*turns, (node.guess, "G" * len(node.guess))] if node.wins else ():
                patterns[guess, node.guess] = pattern
        return patterns

    def next_guess(self, history: TypedTurns = ()) -> str | None:
        """The guess after the turns in `history`, or None if they leave the tree.

        >>> wordle.tree("fontenot").next_guess("raise=YBYBY")
        'fiend'
        """
        at = follow(self, _turns(self, history))
        return None if at is None else self.nodes[at].guess

    def play(self, answer: str) -> list[Turn]:
        """The turns against `answer`. If the tree runs out, the last pattern is not all green.

        >>> [str(turn) for turn in wordle.tree("entropy", ["cat", "cot"]).play("cot")]
        ['cat=GBG', 'cot=GGG']
        """
        answer = _spelt(self, answer)
        if len(answer) != len(self.opener):
            raise WordleError(f"{answer!r} has {len(answer)} letters, but the tree's words have {len(self.opener)}.")
        node, turns = self.nodes[0], []
        while True:
            row = self.feedback(node.guess, answer)
            turns.append(Turn(node.guess, row))
            if won(row) or row not in node.branches:
                return turns
            node = self.nodes[node.branches[row]]

    def export(self, format: str = "json") -> str:
        """The tree as text. The `format` is `json`, `paths`, `text`, `dot`, `html` or `sheet`: see docs/formats.md.

        >>> wordle.tree("entropy", ["cat", "cot"]).export("paths").split()
        ['cat', 'cat,cot']
        """
        from . import writing

        return writing.export(self, format)

    def save(self, path: PathLike, format: str | None = None) -> None:
        """Write the tree to `path`. Without `format`, the file's ending decides, and an unknown ending means JSON."""
        from . import writing

        write_text(path, self.export(format or writing.format_of(str(path).removesuffix(".gz"))))

    def __repr__(self) -> str:
        proof = f"; {self.provenance['search']}" if "search" in self.provenance else ""
        figures = f"{len(self.paths):,} answers in {self.total:,} guesses, mean {self.mean:.4f}"
        after = f"after {self.provenance['after']}" if self.provenance.get("after") else ""
        setting = ", ".join(filter(None, [setting_of(self.provenance), after]))
        figures += f", at most {max(self.histogram, default=0)}" + (f" ({setting})" if setting else "")
        return f"{self.name}: opens {self.opener}, {figures}{proof}"
