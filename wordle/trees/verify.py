"""Replay a tree on the real game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile

from ..errors import WordleError, first_few, spelt, true_or_false
from ..feedback import TURNS, Turn, check_hard_mode, hard_mode_fault, won
from ..files.disk import PathLike
from ..files.notation import TypedTurns
from ..wordlists import WordLists, Words, parse_history, same_game, word_lists
from .nodes import walk
from .reading import load_tree
from .tree import Tree, check_spelling, turns_before


@dataclass(frozen=True, repr=False)
class Verdict:
    """`total` and `histogram` cover the answers that the tree finds, and count from the turns `after`."""

    solved: int
    total: int
    histogram: dict[int, int]
    missed: list[str]
    illegal: list[str]  # guesses that the list does not allow
    breaches: dict[str, str]  # answers whose games break hard mode, and how
    hard: bool
    made_for: str | None  # the list that the tree records, if it is another
    words: str  # the name of the list
    after: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Whether the tree finds every answer with legal guesses."""
        return not (self.missed or self.illegal or (self.hard and self.breaches))

    def __repr__(self) -> str:
        def some(items: list[str], shown: int = 8) -> str:
            return f"{len(items)} ({first_few(items, shown)})" if items else "0"

        breaches = some([f"{answer}: {fault}" for answer, fault in self.breaches.items()], 1)
        late = sum(games for turns, games in self.histogram.items() if len(self.after) + turns > TURNS)
        after = f", after {' '.join(self.after)}" if self.after else ""
        facts = {
            "played on": f"{self.words}, {'hard' if self.hard else 'normal'} mode{after}",
            "solved": f"{self.solved} of {self.solved + len(self.missed)} answers",
            "total": f"{self.total} guesses, mean {self.total / max(self.solved, 1):.4f}",
            "histogram": ", ".join(f"{turns}: {games}" for turns, games in self.histogram.items()),
            f"over {spelt(TURNS)} guesses": str(late),
            "missed answers": some(self.missed),
            "illegal guesses": some(self.illegal),
            "hard-mode breaches": breaches if self.hard else f"{len(self.breaches)} (allowed without --hard)",
            "verdict": "valid" if self.ok else "NOT valid",
        }
        if self.made_for:
            facts["note"] = f"the tree was made for another list: {self.made_for}"
        return "\n".join(f"{name:<19} {text}" for name, text in facts.items())


def verify(tree: Tree | PathLike, words: Words = "original", *, hard: bool = False, after: TypedTurns = ()) -> Verdict:
    """Play `tree`, a tree or its file, against every answer of `words`, and check `hard` mode if that is on.

    `after` some turns, such as `"salet=BBBBB"`, only the answers that fit them are played. The tree may start at that
    position or pass through it. A tree that records its own position needs no `after`.

    >>> verdict = verify(wordle.tree("fontenot"))
    >>> verdict.ok, verdict.total
    (True, 8157)
    """
    lists = word_lists(words)
    tree = tree if isinstance(tree, Tree) else load_tree(tree, alphabet=lists.signs)
    check_spelling(tree, lists)
    if hard:
        lists.require_official("Hard mode", hard=True)
    if len(tree.opener) != lists.length:
        raise WordleError(f"The tree's words have {len(tree.opener)} letters, but {lists.name}'s have {lists.length}.")
    turns = parse_history(after, lists)
    if not turns or turns[0].guess == tree.opener:  # counted from the tree's own root
        turns = (*turns_before(tree), *turns)
    answers = _fitting(lists, turns, true_or_false("hard", hard))
    root = _node_after(tree, turns)
    visits = () if root is None else walk(tree.nodes, answers, root, lists.feedback)

    lengths: dict[str, int] = {}
    played: set[str] = set()
    breaches: dict[str, str] = {}
    for node, history, parts in visits:
        played.add(node.guess)
        if "G" * lists.length in parts:
            lengths[node.guess] = len(history) + 1
        # A guess that obeys hard mode shows again all that was shown before, so only the last turn need be checked.
        if hard_mode_fault(node.guess, history[-1:] or turns):
            fault = hard_mode_fault(node.guess, chain(turns, history))
            for answer in chain(*parts.values()):
                breaches.setdefault(answer, f"{node.guess} at turn {len(turns) + len(history) + 1}, but {fault}")
    return Verdict(
        solved=len(lengths),
        total=sum(lengths.values()),
        histogram=dict(Counter(sorted(lengths.values()))),
        missed=[answer for answer in answers if answer not in lengths],
        illegal=sorted(played - set(lists.guesses)),
        breaches=dict(sorted(breaches.items())),
        hard=hard,
        made_for=_made_for(tree, lists),
        words=lists.name,
        after=tuple(map(str, turns)),
    )


def _node_after(tree: Tree, turns: Sequence[Turn]) -> int | None:
    """The tree joins the game where its opener is played, or else after the turns. None if a branch is missing."""
    at = 0
    for guess, row in dropwhile(lambda turn: turn.guess != tree.opener, turns):
        if guess != tree.nodes[at].guess:
            raise WordleError(f"The tree never reaches this position: it plays {tree.nodes[at].guess}, not {guess}.")
        if row not in tree.nodes[at].branches:
            return None
        at = tree.nodes[at].branches[row]
    return at


def _fitting(lists: WordLists, turns: Sequence[Turn], hard: bool) -> list[str]:
    answers = sorted(lists.answers)
    for number, turn in enumerate(turns):
        check_hard_mode(turn.guess, turns[:number] if hard else ())
        if won(turn.colours):
            raise WordleError(f"The game is won at {turn}.")
        answers = [answer for answer in answers if lists.feedback(turn.guess, answer) == turn.colours]
        if not answers:
            raise WordleError(f"No answer of {lists.name} fits {turn}.")
    return answers


def _made_for(tree: Tree, lists: WordLists) -> str | None:
    recorded = tree.provenance.get("words", lists.provenance)
    return None if same_game(recorded, lists.provenance) else recorded.get("name")
