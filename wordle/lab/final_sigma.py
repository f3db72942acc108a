"""Go on with a Greek tree or checkpoint that was made for a game in which ς and σ are two letters."""

import os
from dataclasses import replace

from ..errors import note
from ..files.folders import expanded
from ..files.spelling import folding_of, with_final_sigma
from ..trees.tree import Tree, keeps_final_sigma
from ..wordlists import WordLists, checksum

_APART = "ς=ς"


def as_saved(words: WordLists, *saved: object) -> WordLists:
    """The lists, spelt with ς if one of `saved` is such a tree, or the path of such a checkpoint."""
    if words.fold or "σ" not in words.alphabet:
        return words
    answers, guesses = (tuple(map(with_final_sigma, some)) for some in (words.answers, words.guesses))
    if guesses == words.guesses or not any(_has_final_sigma(one, guesses) for one in saved):
        return words
    note("What was saved takes ς and σ for two letters, so this run does too. Make it afresh to have them as one.")
    weights = {with_final_sigma(word): weight for word, weight in words.weights.items()}
    words = replace(words, answers=answers, guesses=tuple(sorted(guesses)), weights=weights)
    return replace(words, fold=_APART, folding=folding_of(_APART))


def _has_final_sigma(saved: object, guesses: tuple[str, ...]) -> bool:
    if isinstance(saved, str | os.PathLike) and os.access(path := expanded(saved), os.R_OK) and path.is_file():
        return checksum(guesses).encode() in path.read_bytes()
    return isinstance(saved, Tree) and keeps_final_sigma(saved)
