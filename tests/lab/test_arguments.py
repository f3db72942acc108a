"""Strategies as people write them: arguments by name, scores by word, and words in any case."""

import functools
import re

import numpy as np
import pandas as pd
import plain
import pytest
from conftest import ROOT

import wordle


def lengths(strategy, words, **options):
    return list(wordle.simulate(strategy, words, **options).games["guesses"])


def by_position(position):
    return position.guesses[3] if len(position.history) == 1 else position.candidates[-1]


def in_one_order(history, candidates, guesses):
    return guesses[3] if len(history) == 1 else candidates[-1]


def in_another(rng, guesses, turn=1, *, candidates, position):
    return guesses[3] if len(position.history) == turn else candidates[-1]


def annotated(p: wordle.Position):
    return by_position(p)


@functools.wraps(in_one_order)
def wrapped(*arguments):
    return in_one_order(*arguments)


class AsAClass:
    def __call__(self, candidates, guesses, history):
        return in_one_order(history, candidates, guesses)


@pytest.mark.parametrize("strategy", [in_one_order, in_another, annotated, wrapped, AsAClass, AsAClass()])
def test_arguments_are_given_by_name_in_any_mix(strategy, small):
    assert lengths(strategy, small) == plain.one_at_a_time(by_position, small)


def test_a_later_argument_with_a_default_stays_a_parameter(small):
    def play(candidates, guesses=0):
        return candidates[guesses]

    assert lengths(wordle.strategy(play, guesses=-1), small) == lengths(lambda candidates: candidates[-1], small)


def test_a_score_may_depend_on_the_game(small):
    def score(word, candidates):
        return sum(word[0] == other[0] for other in candidates)

    def top(position):
        scores = {word: score(word, position.candidates) for word in position.candidates}
        return [word for word in scores if scores[word] == max(scores.values())]

    def weights(position):
        return {word: score(word, position.candidates) for word in position.candidates}

    assert lengths(score, small, seed=3) == lengths(top, small, seed=3)
    assert lengths(wordle.strategy(score, pick="weighted"), small) == lengths(weights, small)


@pytest.mark.parametrize("function", [lambda p: p, lambda state, rng: state, len, lambda *things: things])
def test_any_other_shape_gets_a_message_that_shows_them(function, small):
    with pytest.raises(wordle.WordleError, match=r"(?s)history, candidates, guesses.*def play\(position\)"):
        wordle.simulate(function, small)


def test_the_manuals_adapter(small):
    class Solver:
        def __init__(self):
            self.left = sorted(small.answers)

        def guess(self):
            return self.left[0].upper()

        def update(self, guess, pattern):
            self.left = [word for word in self.left if wordle.colours(guess, word) == pattern]

    names = {"Solver": Solver}
    exec(re.search(r"(?s)```python\n(class Adapter.*?)```", (ROOT / "docs/strategies.md").read_text())[1], names)
    options = {"opener": small.guesses[:2]}
    assert lengths(names["Adapter"], small, **options) == lengths(lambda candidates: candidates[0], small, **options)


@pytest.mark.parametrize(
    "form",
    [
        lambda scores: scores,
        lambda scores: dict(reversed(scores.items())),
        lambda scores: {word.upper(): score for word, score in scores.items()} | {"zzzzz": 99},
        lambda scores: scores.get,
        lambda scores: pd.Series(scores).sort_values(),
        lambda scores: pd.Series(list(scores.values())).sort_values(),
    ],
)
def test_best_takes_scores_by_word(form, small):
    position = wordle.Position.start(small, hard=True)
    position = position.after(small.answers[0], wordle.colours(small.answers[0], small.answers[40]))
    parts = position.splits().parts
    assert position.best(form(dict(zip(position.guesses, parts, strict=True)))) == position.best(parts)
    assert position.best(parts) != position.guesses[-1]


def test_best_chooses_only_among_the_allowed_words_that_have_a_score():
    position = wordle.Position.start(["bat", "cat", "cot"], hard=True).after("cot", "GBG")
    assert position.best({"bat": 9, "cot": 1}) == "cot"
    for scores in ({"bat": 1}, pd.Series([1, 2], [5, 6]), {}):
        with pytest.raises(wordle.WordleError, match="scores by word"):
            position.best(scores)


@pytest.mark.parametrize(
    "typed",
    [
        lambda words: f" {words[0].upper()}\n",
        lambda words: np.array([words[0].upper()])[0],
        lambda words: [words[0].title(), words[0]],
        lambda words: {words[0].upper(): 1},
    ],
)
def test_a_returned_word_is_cleaned(typed, small):
    result = wordle.simulate(lambda candidates: typed(candidates), small)
    assert list(result.games["guesses"]) == lengths(lambda candidates: candidates[0], small)
    assert result.exact


@pytest.mark.parametrize("text", ["import sys\nsys.exit()", "import sys\ndef play(position): sys.exit(0)"])
def test_an_exit_in_a_users_file_is_an_error(text, cli, tmp_path):
    (tmp_path / "mine.py").write_text(text)
    status, out, err = cli("compare", f"{tmp_path}/mine.py:play", "entropy")
    assert (status, out) == (2, "")
    assert "SystemExit" in err


@pytest.mark.parametrize("default", [(), [], None])
def test_an_empty_default_is_filled(default, small):
    def play(candidates, history=default):
        return candidates[-1 if history else 0]

    assert lengths(play, small) == lengths(lambda position: play(position.candidates, position.history), small)


def test_an_exception_names_the_users_line(small, tmp_path):
    (tmp_path / "mine.py").write_text("def play(candidates):\n    return {}['x']")
    with pytest.raises(wordle.StrategyError, match=r"KeyError: 'x' \(line 2 of mine.py\)"):
        wordle.simulate(f"{tmp_path}/mine.py:play", small)
