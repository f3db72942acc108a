"""Replay a tree on the real game."""

from collections import Counter
from dataclasses import dataclass

from ...errors import WordleError, first_few
from ...feedback import TURNS, hard_mode_fault, won
from ...system.files import PathLike
from ...words.lists import WordLists, Words, identity, word_lists
from .reading import load_tree
from .tree import Tree


@dataclass(frozen=True, repr=False)
class Verdict:
    """`total` and `histogram` cover the answers that the tree finds."""

    solved: int
    total: int
    histogram: dict[int, int]
    missed: list[str]
    illegal: list[str]  # guesses that the list does not allow
    breaches: dict[str, str]  # answers whose games break hard mode, and how
    hard: bool
    made_for: str | None  # the list that the tree records, if it is another

    @property
    def ok(self) -> bool:
        return not (self.missed or self.illegal or (self.hard and self.breaches))

    def __repr__(self) -> str:
        def some(items: list[str], shown: int = 8) -> str:
            return f"{len(items)} ({first_few(items, shown)})" if items else "0"

        breaches = some([f"{answer}: {fault}" for answer, fault in self.breaches.items()], 1)
        facts = {
            "solved": f"{self.solved} of {self.solved + len(self.missed)} answers",
            "total": f"{self.total} guesses, mean {self.total / max(self.solved, 1):.4f}",
            "histogram": ", ".join(f"{turns}: {games}" for turns, games in self.histogram.items()),
            "over six guesses": str(sum(games for turns, games in self.histogram.items() if turns > TURNS)),
            "missed answers": some(self.missed),
            "illegal guesses": some(self.illegal),
            "hard-mode breaches": breaches if self.hard else f"{len(self.breaches)} (allowed without --hard)",
            "verdict": "valid" if self.ok else "NOT valid",
        }
        if self.made_for:
            facts["note"] = f"the tree was made for another list: {self.made_for}"
        return "\n".join(f"{name:<19} {text}" for name, text in facts.items())


def verify(tree: Tree | PathLike, words: Words = "original", *, hard: bool = False) -> Verdict:
    """Play a tree, or a tree's file, against every answer with the official colours."""
    lists, tree = word_lists(words), tree if isinstance(tree, Tree) else load_tree(tree)
    if len(tree.opener) != lists.length:
        raise WordleError(f"The tree's words have {len(tree.opener)} letters, but {lists.name}'s have {lists.length}.")
    games = {answer: tree.play(answer) for answer in sorted(lists.answers)}
    lengths = [len(turns) for turns in games.values() if won(turns[-1].colours)]
    breaches = {}
    for answer, turns in games.items():
        for number, (guess, _) in enumerate(turns):
            if fault := hard_mode_fault(guess, turns[:number]):
                breaches[answer] = f"{guess} at turn {number + 1}, but {fault}"
                break
    return Verdict(
        solved=len(lengths),
        total=sum(lengths),
        histogram=dict(sorted(Counter(lengths).items())),
        missed=[answer for answer, turns in games.items() if not won(turns[-1].colours)],
        illegal=sorted({guess for turns in games.values() for guess, _ in turns} - set(lists.guesses)),
        breaches=breaches,
        hard=hard,
        made_for=_made_for(tree, lists),
    )


def _made_for(tree: Tree, lists: WordLists) -> str | None:
    recorded = tree.provenance.get("words")
    if not isinstance(recorded, dict) or identity(recorded) == identity(lists.provenance):
        return None
    return str(recorded.get("name"))
