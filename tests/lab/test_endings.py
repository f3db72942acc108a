"""A sweep that remembers endings from one opener to the next gives the totals of `simulate`."""

import random

import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle

LISTS = plain.word_lists(answers=30, extra=8, lengths=(3, 5)).filter(lambda words: len(words.answers) > 5)


def middle(candidates):
    return candidates[len(candidates) // 2]


def probing(candidates, guesses):
    splits = (guess for guess in guesses if len(plain.split(guess, candidates)) > 1)
    return next(splits, candidates[0])


def draws_late(candidates):
    return candidates if len(candidates) == 4 else candidates[0]


def by_turn(candidates, history):
    return candidates[len(history) % len(candidates)]


@pytest.mark.parametrize("strategy", ["entropy", "minimax:guess_from=answers", middle, probing, draws_late, by_turn])
@settings(max_examples=8)
@given(LISTS, st.booleans(), st.sampled_from([None, 3]), st.booleans(), st.booleans())
def test_a_sweep_gives_the_totals_of_simulate(strategy, words, hard, limit, starts_late, pairs):
    first, second = words.answers[:2]
    options = {"hard": hard and not starts_late, "limit": limit}
    options["after"] = [(second, words.feedback(second, first))] if starts_late else ()
    openers = [f"{word}+{first}" if pairs else word for word in words.guesses[:7] if word != first]
    table = wordle.rank_openers(words, openers, strategy=strategy, **options).set_index("opener")
    totals = {
        opener: wordle.simulate(strategy, words, opener=opener, per_game=False, **options).total for opener in openers
    }
    assert table["total"].to_dict() == totals


def test_a_function_of_the_candidates_is_asked_about_each_set_once(small):
    calls = []

    def play(candidates):
        calls.append(candidates)
        return candidates[0]

    wordle.rank_openers(small, small.guesses[:30], strategy=play, per_game=False)
    of_the_first_opener = 2 * len(small.answers)  # which is played as `simulate` would
    assert len(calls) <= len(set(calls)) + of_the_first_opener < 10 * len(small.answers)


def test_a_draw_that_only_a_later_opener_meets_is_seen(small):
    openers = list(small.guesses[:2])
    rare = max(wordle.Position.start(small).split(openers[1]).values(), key=len)

    def play(candidates):
        return random.choice(candidates) if candidates == rare else candidates[0]

    status = wordle.rank_openers(small, openers, strategy=play).set_index("opener")["status"]
    assert status.to_dict() == {openers[0]: "exact", openers[1]: "sampled"}
