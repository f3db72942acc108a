"""The exact solver as strategies: one that searches, and one that follows a stored search."""

from functools import lru_cache
from typing import Any

from ..book import Book
from ..errors import WordleError, one_of
from ..feedback import History
from ..position import Options, Position
from ..strategies import Choose
from ..trees.tree import Tree
from ..wordlists import WordLists, word_lists
from .custom import following


def optimal(
    words: WordLists,
    options: Options,
    book: Book,
    *,
    max_guesses: int | None = None,
    breadth: int = 0,
    openers: int | str = 0,
    objective: str | None = None,
) -> Choose:
    """The best play over all answers, by exact search. See `solve` for the parameters."""
    # Imported here, since most strategies do without the solver and its Numba.
    from ..solver.objective import MAX_GUESSES, deadline_of
    from ..solver.solution import check_limits

    check_limits(max_guesses, breadth or None, openers or None)
    if objective is not None:
        deadline_of(objective)
    rules = {**options._asdict(), "breadth": breadth or None, "objective": objective}
    from_the_start = {**rules, "opener": book.opening, "max_guesses": max_guesses, "openers": openers or None}
    # Moves that the search did not choose may have left too few turns for the usual limit.
    from_a_position = {**rules, "max_guesses": max_guesses or MAX_GUESSES}
    return Search(words, from_the_start, from_a_position, whole=not (book.moves or book.after))


class Search:
    """Follows the tree of a search. Where a game leaves the trees that it has, it searches again from there.

    It is `whole` if one search covers every game from the start, which a book would prevent.
    """

    def __init__(
        self, words: WordLists, from_the_start: dict[str, Any], from_a_position: dict[str, Any], whole: bool
    ) -> None:
        self.whole = whole
        self._words = words
        self._from_the_start = from_the_start
        self._from_a_position = from_a_position
        self._trees: dict[History, Tree] = {}  # by the turns after which each starts

    def tree(self) -> Tree:
        """The best play from the start."""
        return _searched(self._words, **self._from_the_start)

    def __call__(self, position: Position) -> str:
        history = position.history
        if self.whole or not history:
            self._trees[()] = self.tree()
        for turn in range(len(history) + 1):
            tree = self._trees.get(history[:turn])
            if tree and (guess := tree.next_guess(history)):
                return guess
        self._trees[history] = _searched.__wrapped__(self._words, after=history, **self._from_a_position)
        return self._trees[history].opener


@lru_cache(maxsize=4)
def _searched(words: WordLists, **settings: Any) -> Tree:
    from ..solver.solution import solve

    return solve(words, **settings).tree


def never_lose(words: WordLists, options: Options, book: Book, *, objective: str = "weighted") -> Choose:
    """A stored tree that finds every one of today's 14,855 allowed words within six guesses.

    The `weighted` tree is quick on likely answers, and the `total` one on all words alike.
    """
    words.require_official("never-lose")
    tree = never_lose_tree(objective)
    if words.guesses != word_lists("nyt").guesses:
        raise WordleError(
            f"never-lose is a tree for the words that today's game allows, which are not those of {words.name}. "
            "Play it on nyt, wordlebot or all, or make a tree for these lists with `optimal`."
        )
    if options != Options() or book.moves or book.own_opening not in ((), (tree.opener,)):
        raise WordleError(
            f"never-lose is a fixed tree that opens with {tree.opener!r} in normal mode, so it takes no other opener, "
            "book, guess_from or hard mode. Leave that out, or use `optimal`, which searches."
        )
    return following(tree)


def never_lose_tree(objective: str = "weighted") -> Tree:
    from ..solver.stored import stored_tree

    name = one_of("objective of never-lose:", objective, ["weighted", "total"])
    return stored_tree(f"never-lose-{name}")
