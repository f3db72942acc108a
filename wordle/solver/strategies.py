"""The exact solver as a strategy."""

from functools import cache
from typing import TYPE_CHECKING, Any

from ..engine.state import Rules
from ..position import Position
from ..results.trees.tree import Tree
from ..strategies import Chooser
from ..words.lists import WordLists
from .objective import MAX_GUESSES
from .solution import check_limits, solve

if TYPE_CHECKING:
    from ..engine.catalogue import Strategy


def optimal(
    words: WordLists, options: "Strategy", *, max_guesses: int = 6, breadth: int = 0, openers: int | str = 0
) -> Chooser:
    """The least total of guesses over all answers, by exact search. See `solve` for the parameters."""
    check_limits(max_guesses, breadth or None, openers or None)
    rules: dict[str, Any] = {
        "hard": options.hard,
        "guess_from": options.guess_from or Rules.guess_from,
        "breadth": breadth or None,
    }

    @cache
    def plan() -> Tree:
        return solve(words, opener=options.opener, max_guesses=max_guesses, openers=openers or None, **rules).tree

    def choose(position: Position) -> str:
        planned = plan().next_guess(position.history)
        # The tree ends where no listed answer fits. No limit on guesses is promised beyond it.
        return planned or solve(words, after=position.history, max_guesses=MAX_GUESSES, **rules).tree.opener

    return Chooser(choose, plan=plan)
