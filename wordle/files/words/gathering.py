"""Gather answers, guesses and weights from bundled lists, files or Python lists."""

import os
from collections.abc import Sequence, Sized
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import WordleError, first_few, note, plural, unknown
from ..bundled import NAMES
from ..lists import MAX_LETTERS, MAX_WORDS, Lists, Source, is_ready_made, ready_made
from ..spelling import check_language, checked_alphabet
from .reader import WordFile, read_list, split_column


def read_for(words: Lists, source: Any, **purpose: Any) -> WordFile:
    """Read more words for some lists: of their length, spelt as their own are, and no more than they can hold."""
    return read_list(source, words.length, words.language, words.fold, words.signs, limited=True, **purpose).announce()


def gather_lists(
    answers: Lists | Source,
    guesses: Source | None,
    weights: Source | None,
    exclude: Lists | Source | None,
    length: int | None,
    language: str | None,
    fold: str | None,
    alphabet: str | None,
) -> Lists:
    """The arguments are those of `word_lists`. Lists that nothing changes are given back as they are."""
    check_language(language)
    signs = checked_alphabet(alphabet)
    if isinstance(answers, Lists) and signs not in (None, answers.signs):
        raise WordleError(f"{answers.name} has its own alphabet. Give one only with answers of your own.")
    if not isinstance(answers, Lists):
        lists = _read_answers(answers, length, language, fold, signs, weighted=weights is None)
        lists = _with_guesses_and_weights(lists, guesses, weights)
    elif any(change is not None for change in (guesses, weights, language, fold)):
        lists = replace(answers, language=language or answers.language)
        if fold is not None:
            lists = _folded(lists, fold)
        if guesses is not None:
            lists = replace(lists, name=f"{lists.name} with other guesses")
        lists = _with_guesses_and_weights(lists, guesses, weights)
    else:
        lists = answers
    return lists if exclude is None else _without(lists, exclude)


def _read_answers(
    source: Source, length: int | None, language: str | None, fold: str | None, signs: str | None, weighted: bool
) -> Lists:
    if isinstance(source, str) and source.isalpha() and not Path(source).exists():
        raise unknown("word list", source, NAMES)
    name = Path(split_column(source)[0]).name if isinstance(source, str | os.PathLike) else "custom"
    file = read_list(source, length, language, fold, signs, limited=True, weighted=weighted).announce()
    return Lists(name, file.words, file.words, language, file.weights, fold, signs=signs)


def _with_guesses_and_weights(lists: Lists, guesses: Source | None, weights: Source | None) -> Lists:
    allowed = lists.guesses
    found = dict(lists.weights)
    if is_ready_made(guesses):
        allowed = tuple(map(lists.clean, ready_made(guesses, lists.length).guesses))
    elif guesses is not None:
        file = read_for(lists, guesses, weighted=weights is None)
        allowed = file.words
        found = {**file.weights, **found}
    allowed = tuple(sorted({*lists.answers, *allowed}))
    if weights is not None:
        found = _weights(weights, lists, allowed)
    lists = replace(lists, guesses=allowed, weights=found)
    if len(allowed) > MAX_WORDS:
        raise WordleError(f"{lists.name} has {len(allowed):,} words, over the limit of {MAX_WORDS:,}.")
    if len(lists.alphabet) > MAX_LETTERS:
        raise WordleError(f"{lists.name} has {len(lists.alphabet):,} letters, over the limit of {MAX_LETTERS:,}.")
    return lists


def _folded(lists: Lists, fold: str) -> Lists:
    """Lists that were made already, with more characters taken as one tile."""
    if lists.fold not in (None, fold):
        raise WordleError(f"{lists.name} is folded by {lists.fold!r} already. Give the whole fold when it is read.")
    folded = replace(lists, fold=fold)
    if tuple(map(folded.clean, lists.guesses)) == lists.guesses:
        return folded
    answers = read_for(folded, lists.answers).words
    guesses = read_for(folded, lists.guesses).words
    weights = lists.weights and read_for(folded, lists.weights).weights
    return replace(folded, name=f"{lists.name} folded", answers=answers, guesses=guesses, weights=weights)


def _weights(source: Source, lists: Lists, allowed: Sequence[str]) -> dict[str, float]:
    file = read_list(source, lists.length, lists.language, lists.fold, lists.signs, to_weigh=set(lists.answers))
    if not any(file.weights.get(word) for word in allowed):
        hint = " ".join([*file.notes[:1], "It needs rows like 'cigar,12'."])
        raise WordleError(f"{file.source} gives no weight above zero to any of the words. {hint}")
    replace(file, words=tuple(dict.fromkeys([*file.words, *lists.answers]))).announce()
    return dict(file.weights)


def _without(lists: Lists, source: Lists | Source) -> Lists:
    """The lists with some words taken out of the answers. They stay allowed as guesses."""
    if is_ready_made(source):
        other = ready_made(source, lists.length)
        name = other.name
        words = tuple(map(lists.clean, other.answers))
    elif isinstance(source, Sized) and not isinstance(source, str) and len(source) == 0:
        return lists
    else:
        name = Path(source).name if isinstance(source, str | os.PathLike) else "the list"
        words = read_for(lists, source, weighted=False).words
    listed = set(lists.answers)
    excluded = listed.intersection(words)
    if excluded == listed:
        raise WordleError(f"Excluding the words in {name} leaves none of the {len(listed):,} answers of {lists.name}.")
    if others := [word for word in words if word not in listed]:
        note(f"{len(others):,} of the words to exclude were not answers of {lists.name}: {first_few(others, 3)}")
    if not excluded:
        return lists
    kept = tuple(word for word in lists.answers if word not in excluded)
    name = f"{lists.name} without {plural(len(excluded), 'excluded answer')}"
    return replace(lists, name=name, answers=kept, excluded=lists.excluded | excluded)
