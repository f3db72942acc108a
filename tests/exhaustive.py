"""The solver's plain twin: it tries every guess in every position."""

import math
from functools import cache

from plain import split

from wordle.feedback import Turn, hard_mode_fault


def least_cost(words, limit, hard=False, guess_from="all", opening=(), cost=lambda word, turns: turns):
    """The least sum of `cost` over the answers. It is infinite if no strategy meets the limit."""

    @cache
    def least(candidates, allowed, turn, fixed):
        if turn > limit:
            return math.inf
        if fixed and fixed[0] in allowed:
            options = fixed[:1]
        else:
            options, fixed = candidates if guess_from == "candidates" else [g for g in allowed if g in pick], ()
        best = math.inf
        for guess in options:
            parts = splits(guess, candidates)
            if fixed or len(parts) > 1 or guess in candidates:
                costs = [
                    cost(guess, turn)
                    if part == (guess,)
                    else least(part, narrowed(allowed, guess, row), turn + 1, fixed[1:])
                    for row, part in parts.items()
                ]
                best = min(best, sum(costs))
        return best

    @cache
    def narrowed(allowed, guess, row):
        return tuple(word for word in allowed if not hard_mode_fault(word, [Turn(guess, row)])) if hard else allowed

    @cache
    def splits(guess, candidates):
        return split(guess, candidates, feedback)

    feedback = cache(words.feedback)
    pick = set(words.guesses if guess_from == "all" else words.answers)
    return least(tuple(words.answers), words.guesses, 1, tuple(opening))
