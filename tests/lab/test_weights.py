"""Drawing by weight."""

import math

import engines
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle


def weight(word):
    return 10.0 ** (sum(map(ord, word)) % 40 - 30)


def mild(word):
    return 1 + sum(map(ord, word)) % 5 * 3


@settings(max_examples=60)
@given(plain.word_lists(answers=150, extra=10), st.sampled_from([weight, mild]), st.booleans(), st.integers(0, 99))
def test_compiled_equals_plain_and_the_two_forms_agree(words, score, opens, seed):
    def as_dict(position):
        return {word: score(word) for word in reversed(position.candidates)}

    answers, opener = [*words.answers[:6], *words.guesses[:2]], words.guesses[-1] if opens else None
    chosen = wordle.strategy(score, pick="weighted", opener=opener)
    expected = engines.guesses(chosen, words, answers, seed, alone=True)
    assert engines.guesses(chosen, words, answers, seed) == expected
    assert engines.guesses(wordle.strategy(as_dict, opener=opener), words, answers, seed) == expected


@settings(max_examples=12)
@given(plain.word_lists(answers=7, lengths=(3, 5)))
def test_the_mean_is_the_exact_expectation(words):
    exact = sum(plain.expected_guesses(mild, words.answers, answer) for answer in words.answers) / len(words.answers)
    result = wordle.simulate(wordle.strategy(mild, pick="weighted"), words, repeats=20_000)
    assert result.mean == pytest.approx(exact, abs=2 * (result.ci95[1] - result.mean) + 1e-9)


def test_a_word_that_weighs_nothing_is_never_drawn():
    chosen = wordle.strategy(lambda word: word != "ax", pick="weighted")
    assert chosen(wordle.Position.start(["ax", "ex", "ox"])) == {"ex": 0.5, "ox": 0.5}
    assert wordle.simulate(chosen, ["ax", "ex"], targets=["ex"], repeats=50).exact


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ({"ax": -1}, "'ax' the weight -1 at the start"),
        ({"ax": math.nan}, "nan at the start"),
        ({"ax": math.inf}, "inf at the start"),
        ({"ax": 0, "ex": 0}, "weight 0 at the start"),
        ({"ax": 0}, "weight 0 after ex=BG"),
    ],
)
def test_bad_weights_name_the_position(weights, message):
    scored = wordle.strategy(lambda word: weights.get(word, 1), pick="weighted")
    for strategy in (scored, lambda position: {word: weights.get(word, 1) for word in position.candidates}):
        with pytest.raises(wordle.StrategyError, match=message):
            wordle.simulate(strategy, ["ax", "ex"], repeats=3)


def test_a_functions_own_pick_keeps_its_meaning(small):
    def own(position, pick=0):
        return position.candidates[pick]

    assert wordle.tree(wordle.strategy(own, pick=-1), small).opener == max(small.answers)
    with pytest.raises(wordle.WordleError, match="pick is for a function that scores words"):
        wordle.simulate(wordle.strategy(lambda position: "cigar", pick="weighted"), small)
    with pytest.raises(wordle.WordleError, match="Did you mean 'weighted'"):
        wordle.strategy(mild, pick="weighed")


def test_casual_never_reads_the_answer_list(small):
    other = wordle.word_lists(small.guesses[:3], small.guesses)
    one, two = (wordle.simulate("casual", words, targets=small.answers) for words in (small, other))
    assert one.games.equals(two.games)
    assert not one.exact
