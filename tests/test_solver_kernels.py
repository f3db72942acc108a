"""The solver's kernels against exhaustive search, on seeded random lists."""

import math

import numpy as np
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle.position import Position
from wordle.solver.arena import Arena, useful_guesses

LARGER = plain.word_lists(answers=40, extra=100)


@given(LARGER, st.booleans())
def test_a_dropped_guess_splits_no_better_than_a_kept_one(words, hard):
    ids = useful_guesses(words, words.coded.answer_ids, np.arange(len(words.guesses)), hard)
    kept = [words.guesses[i] for i in ids]
    assert set(words.answers) <= set(kept)
    for dropped in set(words.guesses) - set(kept):
        covers = [guess for guess in kept if plain.refines(guess, dropped, words.answers)]
        assert any(plain.refines(dropped, guess, words.answers) for guess in covers) if hard else covers


@given(LARGER)
def test_the_bound_is_the_least_excess(words):
    arena, n = Arena(Position.start(words), None, np.zeros(1, np.int64)), len(words.answers)
    best = max(len(plain.split(guess, words.answers)) + (guess in words.answers) for guess in words.guesses)
    assert arena.lower_bound(words.coded.answer_ids, (), 20)[0] == 3 * n - best


@settings(max_examples=600)
@given(
    plain.word_lists(answers=18, extra=10, lengths=(2, 3, 4, 5, 7)),
    st.integers(1, 5),
    st.booleans(),
    st.sampled_from(["all", "all", "answers", "candidates"]),
    st.integers(0, 2),
)
def test_the_solver_agrees_with_exhaustive_search(words, limit, hard, guess_from, fixed):
    rules = {"hard": hard, "guess_from": guess_from, "max_guesses": limit, "opener": words.guesses[:fixed]}
    least = plain.least_total(words, limit, hard, guess_from, words.guesses[:fixed])
    if least == math.inf:
        with pytest.raises(wordle.NoStrategyError, match="This is proven"):
            wordle.solve(words, **rules)
        return
    solution = wordle.solve(words, **rules)
    verdict = wordle.verify(solution.tree, words, hard=hard)
    assert solution.proven and verdict.ok and max(verdict.histogram) <= limit
    assert solution.total == verdict.total == least == wordle.tree("optimal", words, **rules).total


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("ending", "limit"), [("tch", 4), ("ght", 3), ("und", 6), ("ly", 4), ("ck", 4), ("ve", 5)])
def test_the_solver_agrees_on_real_words_that_rhyme(ending, limit, hard):
    real = wordle.word_lists()
    words = wordle.word_lists([word for word in real.answers if word.endswith(ending)][:30], real.guesses[::900])
    table = wordle.rank_openers(words, words.guesses[:4], hard=hard, max_guesses=limit)
    totals = dict(zip(table["opener"], table["total"].astype(float).fillna(math.inf), strict=True))
    assert totals == {opener: plain.least_total(words, limit, hard, opening=[opener]) for opener in totals}
