"""Make word lists from the user's own files or Python lists."""

import os
from collections.abc import Sequence, Sized
from dataclasses import replace
from pathlib import Path

from ...errors import WordleError, first_few, note, plural, unknown
from ...wordlists import MAX_WORDS, NAMES, Source, WordLists, Words, is_ready_made, word_lists
from ..spelling import folding_of
from .reader import read_for, read_list, split_column

MAX_LETTERS = 6_000


def own_lists(
    answers: Words,
    guesses: Source | None,
    weights: Source | None,
    exclude: Words | None,
    length: int | None,
    language: str | None,
    fold: str | None,
) -> WordLists:
    """The arguments are those of `word_lists`."""
    if isinstance(answers, str) and answers.isalpha() and not Path(answers).exists():
        raise unknown("word list", answers, NAMES)
    if isinstance(answers, WordLists) and guesses is None and weights is None and language is None and fold is None:
        return answers if exclude is None else _without(answers, exclude)
    if isinstance(answers, WordLists):
        lists = replace(answers, language=language or answers.language)
        if fold is not None:
            lists = _folded(lists, fold)
        if guesses is not None:
            lists = replace(lists, name=f"{lists.name} with other guesses")
    else:
        name = Path(split_column(answers)[0]).name if isinstance(answers, str | os.PathLike) else "custom"
        file = read_list(answers, length, language, fold, limited=True, weighted=weights is None).announce()
        lists = WordLists(name, file.words, file.words, language, file.weights, fold=fold, folding=folding_of(fold))
    allowed, found = lists.guesses, dict(lists.weights)
    if is_ready_made(guesses):
        allowed = tuple(map(lists.clean, word_lists(guesses, length=lists.length).guesses))
    elif guesses is not None:
        file = read_for(lists, guesses, weighted=weights is None)
        allowed, found = file.words, {**file.weights, **found}
    allowed = tuple(sorted({*lists.answers, *allowed}))
    if weights is not None:
        found = _weights(weights, lists, allowed)
    lists = replace(lists, guesses=allowed, weights=found)
    if len(allowed) > MAX_WORDS:
        raise WordleError(f"{lists.name} has {len(allowed):,} words, over the limit of {MAX_WORDS:,}.")
    if len(lists.alphabet) > MAX_LETTERS:
        raise WordleError(f"{lists.name} has {len(lists.alphabet):,} letters, over the limit of {MAX_LETTERS:,}.")
    return lists if exclude is None else _without(lists, exclude)


def _folded(lists: WordLists, fold: str) -> WordLists:
    """Lists that were made already, with more characters taken as one tile."""
    if lists.fold not in (None, fold):
        raise WordleError(f"{lists.name} is folded by {lists.fold!r} already. Give the whole fold when it is read.")
    folded = replace(lists, fold=fold, folding=folding_of(fold))
    if tuple(map(folded.clean, lists.guesses)) == lists.guesses:
        return folded
    answers, guesses = (read_for(folded, some).words for some in (lists.answers, lists.guesses))
    weights = lists.weights and read_for(folded, lists.weights).weights
    return replace(folded, name=f"{lists.name} folded", answers=answers, guesses=guesses, weights=weights)


def _weights(source: Source, lists: WordLists, allowed: Sequence[str]) -> dict[str, float]:
    file = read_list(source, lists.length, lists.language, lists.fold, to_weigh=set(lists.answers))
    if not any(file.weights.get(word) for word in allowed):
        hint = " ".join([*file.notes[:1], "It needs rows like 'cigar,12'."])
        raise WordleError(f"{file.source} gives no weight above zero to any of the words. {hint}")
    replace(file, words=tuple(dict.fromkeys([*file.words, *lists.answers]))).announce()
    return dict(file.weights)


def _without(lists: WordLists, source: Words) -> WordLists:
    """The lists with some words taken out of the answers. They stay allowed as guesses."""
    if is_ready_made(source):
        other = word_lists(source, length=lists.length)
        name, words = other.name, tuple(map(lists.clean, other.answers))
    elif isinstance(source, Sized) and not isinstance(source, str) and len(source) == 0:
        return lists
    else:
        name = Path(source).name if isinstance(source, str | os.PathLike) else "the list"
        words = read_for(lists, source, weighted=False).words
    unwanted, listed = set(words), set(lists.answers)
    if listed <= unwanted:
        raise WordleError(f"Excluding the words in {name} leaves none of the {len(listed):,} answers of {lists.name}.")
    if others := [word for word in words if word not in listed]:
        note(f"{len(others):,} of the words to exclude were not answers of {lists.name}: {first_few(others, 3)}")
    if not (count := len(listed & unwanted)):
        return lists
    kept = tuple(word for word in lists.answers if word not in unwanted)
    name = f"{lists.name} without {plural(count, 'excluded answer')}"
    return replace(lists, name=name, answers=kept, excluded=lists.excluded | (listed & unwanted))
