from concurrent.futures import ThreadPoolExecutor

import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle.lab.opener_trials import OpenerTrial


def by_turn(position):
    return position.candidates[-(len(position.history) % 2)]


def looking_ahead(position):
    guess = position.candidates[0]
    return position.candidates[-(len(position.after(guess, "B" * len(guess)).history) % 2)]


def fitting(position):
    return position.candidates


def erring(position, rng):
    return rng.choice(position.candidates)


class Remembering:
    calls = 0

    def __call__(self, position):
        self.calls += 1
        return position.candidates[self.calls % len(position.candidates)]


STRATEGIES = ["entropy", "minimax", "fontenot", "weighted-entropy", "random", "dumb", "big-brain", "casual"]


@pytest.mark.slow
@pytest.mark.parametrize("strategy", [*STRATEGIES, by_turn, looking_ahead, fitting, erring, Remembering])
@settings(max_examples=6)
@given(
    plain.word_lists(answers=40, extra=10, lengths=(3, 5)).filter(lambda words: len(words.answers) > 15),
    st.booleans(),
    st.sampled_from([None, "candidates"]),
    st.integers(1, 2),
)
def test_a_trial_equals_simulate(strategy, words, hard, guess_from, repeats):
    words = wordle.word_lists(words, weights={word: number % 3 for number, word in enumerate(words.guesses)})
    options = {"hard": hard, "guess_from": guess_from, "repeats": repeats, "seed": 7}
    trial = OpenerTrial(wordle.strategy(strategy, hard=hard, guess_from=guess_from), words, 7, repeats)
    for opener in [*zip(words.guesses[::6]), words.guesses[:2]]:
        result = wordle.simulate(strategy, words, opener=opener, **options)
        expected = result.total, len(result), result.exact, result.ci95[1] - result.mean, result.weighted_mean
        assert trial(opener) == pytest.approx(expected)


def test_openers_share_their_endings_until_the_strategy_changes(small, capsys):
    end, openings = [0], list(zip(small.guesses[:20]))

    def printing(position):
        print(position.candidates)
        return position.candidates[end[0]]

    trial = OpenerTrial(wordle.strategy(printing), small)
    trial(openings[0])
    capsys.readouterr()
    first = [trial(opening).total for opening in openings]
    asked = capsys.readouterr().out.splitlines()
    assert len(asked) == len(set(asked))
    end[0] = -1
    again = [trial(opening).total for opening in openings]
    assert first != again == [wordle.simulate(printing, small, opener=opening).total for opening in openings]


@pytest.mark.parametrize("strategy", ["entropy", "random", by_turn])
def test_threads_may_share_a_trial(strategy, small):
    chosen, openings = wordle.strategy(strategy), list(zip(small.guesses[:24]))
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(OpenerTrial(chosen, small), openings))
    assert together == list(map(OpenerTrial(chosen, small), openings))


def test_a_search_is_run_for_each_opener(small):
    trial = OpenerTrial(wordle.strategy("optimal"), small)
    for opening in zip(small.answers[3:5]):
        assert trial(opening).total == wordle.solve(small, opener=opening).total
    with pytest.raises(wordle.WordleError, match="its own opener"):
        OpenerTrial(wordle.strategy("entropy:opener=salet"), small)
