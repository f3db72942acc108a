"""A book as a user gives it: a mapping from the turns so far to a word, or a tree."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from ..errors import WordleError, plural
from ..feedback import History, Turn
from ..files.lists import checksum
from ..files.notation import parse_colours, split_turns
from ..trees.tree import Tree, turns_before
from ..wordlists import WordLists

TypedHistory = tuple[tuple[str, str], ...]


@dataclass(frozen=True, repr=False)
class GivenBook:
    """A book's moves, not yet checked against any lists."""

    moves: tuple[tuple[TypedHistory, str], ...]

    def __repr__(self) -> str:
        return self._label

    @cached_property
    def _label(self) -> str:
        """Its size, and a checksum that keeps the labels of two books apart."""
        lines = [" ".join([*(f"{guess}={row}" for guess, row in turns), word]).lower() for turns, word in self.moves]
        return f"{plural(len(lines), 'move').replace(',', '')} {checksum(lines)[:6]}".replace(" ", "-")

    def on(self, words: WordLists) -> dict[History, str]:
        """The moves, spelt as the lists spell their words."""

        @cache
        def checked(guess: str, row: str) -> Turn:
            return Turn(words.check(guess), parse_colours(row, words.length))

        found: dict[History, str] = {}
        for turns, word in self.moves:
            try:
                history = tuple(checked(*turn) for turn in turns)
                move = words.check(word)
            except WordleError as error:
                raise WordleError(f"The book cannot be used: {error}") from None
            if found.setdefault(history, move) != move:
                raise WordleError(f"The book has both {found[history]!r} and {move!r} after the same turns.")
        return found


BookLike = GivenBook | Mapping[Any, str] | Tree | str | os.PathLike[str] | None


def given_book(source: BookLike) -> GivenBook | None:
    """An empty book is no book."""
    if source is None or isinstance(source, GivenBook):
        return source
    if isinstance(source, str | os.PathLike):
        source = saved_tree(source)
    if isinstance(source, Tree):
        return GivenBook(tuple(_moves_in(source)))
    if not isinstance(source, Mapping):
        raise WordleError(
            "A book is a tree, a tree's file, or a dict from the turns so far to a word, "
            f'such as {{"": "slate", "slate=BBBBB": "crony"}}. It cannot be a {type(source).__name__}.'
        )
    moves = tuple((tuple(split_turns(turns)), str(word)) for turns, word in source.items())
    return GivenBook(moves) if moves else None


def saved_tree(path: str | os.PathLike[str]) -> Tree:
    from ..trees.reading import load_tree  # most strategies do without the readers of trees

    return load_tree(path)


def _moves_in(tree: Tree) -> Iterator[tuple[History, str]]:
    histories = {0: tuple(turns_before(tree))}
    for number, node in enumerate(tree.nodes):  # a node comes before its branches
        history = histories.pop(number)
        yield history, node.guess
        for pattern, child in node.branches.items():
            histories[child] = (*history, Turn(node.guess, pattern))
