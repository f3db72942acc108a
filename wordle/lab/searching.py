"""The exact solver as strategies: one that searches, and one that follows a stored search."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from ..errors import note, one_of
from ..game import refusal
from ..position import Position
from ..solver.stored import stored_tree
from ..strategies import Chooser, entropy
from ..trees.tree import Tree
from ..wordlists import WordLists, word_lists

if TYPE_CHECKING:
    from .catalogue import Strategy


def optimal(
    words: WordLists,
    options: "Strategy",
    *,
    max_guesses: int | None = None,
    breadth: int = 0,
    openers: int | str = 0,
    objective: str | None = None,
) -> Chooser:
    """The best play over all answers, by exact search. See `solve` for the parameters."""
    # Imported here, since most strategies do without the solver.
    from ..solver.objective import MAX_GUESSES, deadline_of
    from ..solver.solution import check_limits

    words.require_official("The exact solver")
    check_limits(max_guesses, breadth or None, openers or None)
    deadline_of(objective)
    rules = {"hard": options.hard, "guess_from": options.guess_from or "all", "breadth": breadth or None}
    search = {"opener": options.opener, "max_guesses": max_guesses, "openers": openers or None, "objective": objective}

    @cache
    def plan() -> Tree:
        return _searched(words, **search, **rules)

    def choose(position: Position) -> str:
        planned = plan().next_guess(position.history)
        # The tree ends where no listed answer fits. No limit on guesses is promised beyond it.
        return planned or _searched.__wrapped__(words, after=position.history, max_guesses=MAX_GUESSES, **rules).opener

    return Chooser(choose, plan=plan, weighted=True)


@lru_cache(maxsize=4)
def _searched(words: WordLists, **settings: Any) -> Tree:
    from ..solver.solution import solve

    return solve(words, **settings).tree


def never_lose(words: WordLists, options: "Strategy", *, objective: str = "weighted") -> Chooser:
    """A stored tree that finds every one of today's 14,855 allowed words within six guesses.

    The `weighted` tree is quick on likely answers, and the `total` one on all words alike.
    """
    words.require_official("never-lose")
    tree = never_lose_tree(objective)
    if not _keeps_promise(tree, words, options):
        note(
            "never-lose keeps its promise only with today's allowed words (`nyt` or `all`), in normal mode, from its "
            "own opener. Here entropy plays wherever the tree cannot, and a game may be lost."
        )

    def choose(position: Position) -> Any:
        guess = tree.next_guess(position.history) if words.length == len(tree.opener) else None
        return guess if guess and not refusal(guess, position) else entropy(position)

    return Chooser(choose)


def _keeps_promise(tree: Tree, words: WordLists, options: "Strategy") -> bool:
    free = not options.hard and options.guess_from in (None, "all") and options.opener in ((), (tree.opener,))
    return free and words.guesses == word_lists("nyt").guesses


def wider_tree(chosen: "Strategy", words: WordLists) -> Tree | None:
    """The tree for every allowed word, if the strategy is never-lose and keeps its promise here."""
    if chosen.recipe is not never_lose:
        return None
    tree = never_lose_tree(**chosen.parameters)
    return tree if _keeps_promise(tree, words, chosen) else None


def never_lose_tree(objective: str = "weighted") -> Tree:
    name = one_of("objective of never-lose:", objective, ["weighted", "total"])
    return stored_tree(f"never-lose-{name}")
