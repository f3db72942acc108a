"""Hold a tree that was saved without a checksum against all that its provenance says."""

import re
from typing import Any

from ..feedback import hard_mode_fault, official
from ..files.provenance import claims_fit
from ..wordlists import NAMES, WordLists, checksum, identity, word_lists
from .tree import Tree, walk


def could_be_intact(tree: Tree) -> bool:
    """False if the tree cannot be the one that was proven. Only a new search could show that it is."""
    provenance, paths = tree.provenance, tree.paths
    search, words = provenance.get("search") or "", provenance.get("words", {})
    if not search and not provenance.get("proven"):
        return True
    guesses, lists = {node.guess for node in tree.nodes}, _bundled(words)
    opening = re.search(r" from ([^\s,]+)", search)
    visits, hard = 0, "in hard mode" in search
    for node, history, _ in walk(tree.nodes, paths):
        visits += 1
        if hard and hard_mode_fault(node.guess, history):
            return False
    whole = checksum(paths) == words.get("answers_sha256")
    # `solve` may have started from a position, which it did not record. A tree with `parameters` never did.
    partial = len(paths) < words.get("answers", 0) and "parameters" not in provenance and "openers" not in search
    return (
        visits == len(tree.nodes)
        and len(paths) == sum(node.wins for node in tree.nodes)
        and claims_fit(provenance, max(tree.histogram))
        and provenance.get("total") in (None, tree.total)
        and (opening is None or opening[1] == tree.opener)
        and (whole or (partial and (lists is None or _is_position(set(paths), lists))))
        and (guesses <= set(lists.guesses) if lists else _could_be_allowed(guesses, words))
    )


def _bundled(words: dict[str, Any]) -> WordLists | None:
    lists = word_lists(words["name"]) if words.get("name") in NAMES else None
    return lists if lists and identity(lists.provenance) == identity(words) else None


def _could_be_allowed(guesses: set[str], words: dict[str, Any]) -> bool:
    """Of a user's list only the size and checksum are known, which settles it if the tree plays that many words."""
    return len(guesses) < words.get("guesses", 0) or checksum(guesses) == words.get("guesses_sha256")


def _is_position(answers: set[str], lists: WordLists) -> bool:
    """Whether some turns leave just these answers: those on which they all agree must rule out every other."""
    first = min(answers)
    left = set(lists.answers if first in lists.answers else lists.guesses)  # those if no listed answer fitted
    for guess in lists.guesses:
        if len(left) <= len(answers):
            break
        pattern = official(guess, first)
        if all(official(guess, answer) == pattern for answer in answers):
            left = {answer for answer in left if official(guess, answer) == pattern}
    return left == answers
