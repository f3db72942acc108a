"""A tree's nodes. They stand in a flat list with the root first, so that depth costs no stack."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import WordleError
from ..feedback import Feedback, Turn, official

Paths = Mapping[str, Sequence[str]]  # each answer's guesses, of which it is the last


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
    # Each entry has a node's place, how many turns of the history it keeps, the turn that it adds, and its answers.
    waiting: list[tuple[int, int, list[Turn], list[str]]] = [(root, 0, [], list(answers))]
    while waiting:
        at, kept, last, left = waiting.pop()
        history[kept:] = last
        node = nodes[at]
        depth = len(history)
        parts: dict[str, list[str]] = defaultdict(list)
        before = played_at.get(node.guess, depth)
        if before < depth and history[before].guess == node.guess:
            parts[history[before].colours] = left  # a guess played again tells nothing apart
        else:
            played_at[node.guess] = depth
            for answer in left:
                parts[feedback(node.guess, answer)].append(answer)
        yield Visit(node, history, parts)
        for pattern, group in parts.items():
            if pattern in node.branches:
                waiting.append((node.branches[pattern], depth, [Turn(node.guess, pattern)], group))


def nodes_of(paths: Iterable[Sequence[str]], feedback: Feedback = official) -> list[Node]:
    """The nodes that play these games. Each path is one game's guesses, with the answer last."""
    nodes: list[Node] = []
    for path in sorted(map(tuple, paths)):
        answer = path[-1]
        if answer in path[:-1]:
            raise WordleError(f"the game for {answer!r} goes on after it is won")
        at = 0
        for turn, guess in enumerate(path):
            if turn:
                pattern = feedback(path[turn - 1], answer)
                at = nodes[at].branches.setdefault(pattern, len(nodes))
            if at == len(nodes):
                nodes.append(Node(guess))
            if nodes[at].guess != guess:
                raise WordleError(
                    f"the game for {answer!r} plays {guess!r} at turn {turn + 1}, where another game "
                    f"with the same colours plays {nodes[at].guess!r}"
                )
        nodes[at].wins = True
    return nodes
