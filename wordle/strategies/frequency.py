"""Hunt's open question: strategies that know how common each word is.

The default parameters are those that `studies.tune` picks on the fitting half of the answers.
"""

import numpy as np

from ..engine.outlook import Odds
from ..errors import WordleError
from ..position import Position
from ..words.commonness import commonness
from ..words.lists import WordLists
from .base import Chooser, Scorer, Strategy
from .greedy import separating_candidate
from .hunt import points, smart_pool


def common_words(words: WordLists, options: Strategy, *, blend: float = 256.0) -> Scorer:
    """Big Brain, with `blend` more points each time that a word's commonness doubles."""
    letters, bonus = points(words), blend * np.log2(commonness(words))
    return Scorer(lambda word: letters(word) + round(bonus[words.coded.index[word]], 6), smart_pool(prose=False))


def weighted_entropy(words: WordLists, options: Strategy, *, greed: float = 3.0, caution: float = 30.0) -> Chooser:
    """Entropy over every allowed word, weighted by commonness. It never reads the answer list.

    A guess earns its bits, plus `greed` times its chance of winning now, less `caution` times the
    risk of then needing more than six guesses.
    """
    if options.guess_from == "answers":
        raise WordleError("weighted-entropy never reads the answer list, so it cannot guess from the answers.")
    weights = commonness(words)

    def choose(position: Position) -> str:
        odds = Odds(position, weights)
        if sure := separating_candidate(position, (words.guesses[odds.ids[0]],)):
            return sure
        outlook = odds.outlook(odds.shortlist())
        scores = outlook.bits + greed * outlook.win - caution * outlook.risk
        return words.guesses[outlook.guesses[outlook.best(scores, 1)[0]]]

    return Chooser(choose, listed=False)
