"""A strategy written out in full, so that playing it needs no search."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ..display.names import recorded, setting_of
from ..errors import WordleError, one_of
from ..feedback import Feedback, Turn, official, won
from ..files.disk import PathLike, write_text
from ..files.notation import TypedTurns, parse_colours, split_turns
from ..files.spelling import clean, folding_of
from ..patterns.formulas import follows_formula
from ..wordlists import WordLists
from . import guides, writing
from .nodes import Node, nodes_of, walk

_WORDS_TO_TRY = 50  # to see whether the official rule has been edited since a tree was made


class Tree:
    """A strategy's guess in every position that it reaches. `tree`, `solve` and `load_tree` make one.

    `provenance` says how it was made. `nodes` is the engine's: a flat list, root first, so that depth costs no stack.
    """

    def __init__(self, nodes: Sequence[Node], provenance: dict[str, Any]) -> None:
        self.nodes = nodes
        self.provenance = provenance
        self.wider: Tree | None = None  # the same play for every allowed word, which a page follows if there is one

    @classmethod
    def from_paths(
        cls, paths: Iterable[Sequence[str]], provenance: dict[str, Any], feedback: Feedback = official
    ) -> "Tree":
        """A tree from `paths`, each of which is one game's guesses, with the answer last."""
        return cls(nodes_of(paths, feedback), provenance)

    @property
    def name(self) -> str:
        """The name of the strategy that it came from."""
        return guides.name_of_tree(self.provenance)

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
        some = self.nodes[:: len(self.nodes) // _WORDS_TO_TRY + 1]
        words = tuple(sorted({node.guess for node in some}))
        edited_since = "words" in self.provenance and not follows_formula(words)
        if not (recorded(self.provenance, "words", "feedback") or edited_since):
            return None
        patterns = {}
        histories: dict[int, tuple[Turn, ...]] = {}
        for at, node in enumerate(self.nodes):  # a node comes before its branches
            turns = histories.pop(at, ())
            for pattern, child in node.branches.items():
                histories[child] = (*turns, Turn(node.guess, pattern))
            if node.wins:
                for guess, pattern in [*turns, (node.guess, "G" * len(node.guess))]:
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
        node = self.nodes[0]
        turns = []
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
        writers = {
            "paths": lambda: writing.as_paths(self.paths),
            "json": lambda: writing.as_json(self.nodes, self.provenance),
            "text": lambda: writing.as_text(self.nodes),
            "dot": lambda: writing.as_dot(self.nodes, self.name),
            "html": lambda: as_page(self),
            "sheet": lambda: guides.as_sheet(self.paths, self.provenance),
        }
        return writers[one_of("tree format", format, writers)]()

    def save(self, path: PathLike, format: str | None = None) -> None:
        """Write the tree to `path`. Without `format`, the file's ending decides, and an unknown ending means JSON."""
        write_text(path, self.export(format or writing.format_of(str(path).removesuffix(".gz"))))

    def __repr__(self) -> str:
        text = f"{self.name}: opens {self.opener}, {len(self.paths):,} answers in {self.total:,} guesses"
        text += f", mean {self.mean:.4f}, at most {max(self.histogram, default=0)}"
        after = f"after {self.provenance['after']}" if self.provenance.get("after") else ""
        if setting := ", ".join(filter(None, [setting_of(self.provenance), after])):
            text += f" ({setting})"
        if "search" in self.provenance:
            text += f"; {self.provenance['search']}"
        return text


def as_page(tree: Tree, index: str = "") -> str:
    """The tree as a page to play from. With the address of an `index`, it links back there."""
    return guides.as_html(tree.paths, tree.provenance, tree.wider.paths if tree.wider else None, index)


def follow(tree: Tree, turns: Sequence[Turn]) -> int | None:
    """The place of the node that these turns lead to. They may start with those that came before the root."""
    before = turns_before(tree)
    if list(turns[: len(before)]) == before:
        turns = turns[len(before) :]
    at = 0
    for guess, pattern in turns:
        node = tree.nodes[at]
        if guess != node.guess or pattern not in node.branches:
            return None
        at = node.branches[pattern]
    return at


def turns_before(tree: Tree) -> list[Turn]:
    """The position that a tree was solved from, if it records one."""
    after = tree.provenance.get("after")
    return _turns(tree, after) if after else []


def check_spelling(tree: Tree, words: WordLists) -> None:
    """Refuse lists that fold the tree's words into others, since its patterns are for the letters that it has."""
    for node in tree.nodes:
        if words.clean(node.guess) != node.guess:
            fold = recorded(tree.provenance, "words", "fold")
            advice = f"with --fold {fold}" if fold else "without --fold"
            raise WordleError(
                f"The tree plays {node.guess!r}, which {words.name} spells {words.clean(node.guess)!r}. "
                f"Read the lists as they were read for the tree, {advice}."
            )


def _turns(tree: Tree, history: TypedTurns) -> list[Turn]:
    if isinstance(history, tuple | list) and all(isinstance(turn, Turn) for turn in history):
        return list(history)
    return [Turn(_spelt(tree, guess), parse_colours(row, len(tree.opener))) for guess, row in split_turns(history)]


def _spelt(tree: Tree, text: str) -> str:
    """A typed word as the tree spells it."""
    words = tree.provenance.get("words", {})
    return clean(text, words.get("language"), folding_of(words.get("fold")))
