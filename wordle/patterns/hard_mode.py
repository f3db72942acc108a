"""Whether hard mode in feedback.py still allows the words that sets of words and compiled code allow."""

from collections.abc import Iterator
from functools import lru_cache, reduce

import numpy as np

from .. import feedback
from ..feedback import History, Turn
from .formulas import version_of
from .trials import trial_pairs
from .wordset import WordSet

_GAMES = 120


def follows_hard_mode(words: WordSet) -> bool:
    """Whether `feedback.hard_mode_fault` agrees with `obeying_hard_mode`, in a trial of all these words."""
    return _follows_hard_mode(words.splitter, words, version_of(feedback.hard_mode_fault), version_of(feedback.demands))


@lru_cache(maxsize=8)
def _follows_hard_mode(_splitter: object, words: WordSet, *_versions: object) -> bool:
    for history, tried in _trials(words):
        allowed = reduce(WordSet.obeying_hard_mode, history, tried)
        if allowed.words != tuple(word for word in tried if not feedback.hard_mode_fault(word, history)):
            return False
    return True


def _trials(words: WordSet) -> Iterator[tuple[History, WordSet]]:
    """Games of one to three turns. Each tries its share of all the words, and some that only just pass or fail."""
    guesses, answers = trial_pairs(words.words)
    repeating = words.where(words.splitter.coded.copies[words.ids].max(axis=1) > 1)
    for game, at in enumerate(np.linspace(0, len(guesses) - 1, _GAMES).astype(int)):
        answer = words[answers[at]]
        played = [words[guess] for guess in guesses[at : at + 1 + game % 3]]
        history = tuple(Turn(guess, feedback.official(guess, answer)) for guess in played)
        if repeating and game % 4 == 0:  # few real pairs show two copies of a letter
            word = repeating[game * len(repeating) // _GAMES]
            history = (Turn(word, "".join("Y" if word.count(letter) > 1 else "B" for letter in word)),)
        tried = WordSet(words.splitter, np.union1d(words.ids[game::_GAMES], words.ids[[guesses[at], answers[at]]]))
        guess, pattern = history[-1]
        for milder in (pattern, pattern.replace("Y", "B", 1), pattern.replace("G", "Y", 1)):
            close = words.obeying_hard_mode(Turn(guess, milder))
            tried |= WordSet(words.splitter, close.ids[:: len(close) // 5 + 1])
        yield history, tried
