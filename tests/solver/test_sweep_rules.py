"""Sweeps under other feedback rules."""

import pytest

import wordle
from wordle.feedback import naive

WORDS = wordle.word_lists("original").answers[::25]


@pytest.mark.parametrize("rule", ["counts", "naive"])
@pytest.mark.parametrize("size", [1, 2])
def test_a_sweep_agrees_with_solving_each_opener(rule, size):
    words = wordle.word_lists(WORDS[:14], feedback=rule)
    best = wordle.rank_openers(words, top=3, size=size, max_guesses=9).query("status == 'exact'")
    for row in best.itertuples():
        assert row.total == wordle.solve(words, opener=row.opener, max_guesses=9).total
    if size == 1:
        every = [wordle.solve(words, opener=word, max_guesses=9).total for word in words.guesses]
    else:
        pairs = [f"{first}+{second}" for first in words.guesses for second in words.guesses if first != second]
        every = wordle.rank_openers(words, pairs, max_guesses=9)["total"]
    assert best["total"].iloc[0] == min(every)


@pytest.mark.parametrize("strategy", [None, "entropy"])
@pytest.mark.parametrize(("first", "second"), [("official", "naive"), ("naive", "official"), ("naive", "counts")])
def test_a_checkpoint_is_refused_for_another_rule(tmp_path, first, second, strategy):
    options = {"openers": WORDS[:2], "strategy": strategy, "checkpoint": tmp_path / "c"}
    table = wordle.rank_openers(wordle.word_lists(WORDS, feedback=first), **options)
    with pytest.raises(wordle.WordleError, match="differs in feedback_sha256"):
        wordle.rank_openers(wordle.word_lists(WORDS, feedback=second), **options)
    assert wordle.rank_openers(wordle.word_lists(WORDS, feedback=first), **options).equals(table)


def test_a_checkpoint_is_refused_for_a_rule_that_differs_in_one_word(tmp_path):
    def blind_to_one(guess, answer):
        return "BBBBB" if guess == "zymic" != answer else naive(guess, answer)

    words = wordle.word_lists(WORDS, ["zymic"], feedback="naive")
    wordle.rank_openers(words, "zymic", checkpoint=tmp_path / "c")
    with pytest.raises(wordle.WordleError, match="differs in feedback_sha256"):
        wordle.rank_openers(wordle.word_lists(words, feedback=blind_to_one), "zymic", checkpoint=tmp_path / "c")
