"""Each kind of interval is held to its coverage, in seeded trials."""

import numpy as np
import pytest

import wordle
from wordle.lab.margins import replay_order, replays_needed, students_t


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


def difference(comparison, first):
    """The interval for `first` minus the other, whichever is ahead."""
    pair = comparison.differences.iloc[0]
    return (pair["low"], pair["high"]) if pair["first"] == first else (-pair["high"], -pair["low"])


@pytest.fixture(scope="module")
def dumb():
    """Dumb's games against all of Hunt's words, from which trials are dealt far sooner than they could be played."""
    whole = wordle.simulate("dumb", "hunt", targets="hunt", repeats=20)
    return np.array(whole.targets), whole.games["guesses"].to_numpy().reshape(-1, 20), whole.provenance


@pytest.fixture(scope="module")
def true_mean(small):
    def mean(strategy):
        return wordle.simulate(strategy, small, repeats=5000, seed=1000).mean

    return mean


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (10**6, 1.960)])
def test_students_t(freedom, t):
    assert students_t(freedom) == pytest.approx(t, rel=0.002)


def test_dumb_at_500_drawn_targets(dumb):
    words, turns, provenance = dumb
    random = np.random.default_rng(0)
    intervals = []
    for _ in range(2000):
        rows = random.choice(len(words), 500, replace=False)
        intervals.append(
            wordle.Result(words[rows].tolist(), turns[rows], False, provenance | {"targets": "drawn"}).ci95
        )
    assert 0.92 <= coverage(intervals, turns.mean()) <= 0.98


def test_dumb_in_one_round_of_named_targets(dumb):
    words, turns, provenance = dumb
    targets, known = words[::16].tolist(), turns[::16]
    order = np.array(replay_order(targets))
    random = np.random.default_rng(0)

    def deal(rows, times):
        return known[rows[:, None], random.integers(20, size=(len(rows), times))]

    intervals = []
    for _ in range(600):
        first = deal(np.arange(len(targets)), 1)
        count, times = replays_needed(first.ravel())
        intervals.append(wordle.Result(targets, first, False, provenance, replays=deal(order[:count], times)).ci95)
    assert 0.92 <= coverage(intervals, known.mean()) <= 0.985


@pytest.mark.parametrize(("targets", "repeats"), [(None, 1), (None, 3), (30, 1), (100, 2)])
def test_luck_with_and_without_a_draw(small, true_mean, targets, repeats):
    def trial(seed):
        draw = seed if targets else 0
        return wordle.simulate("random", small, targets=targets, target_seed=draw, repeats=repeats, seed=seed).ci95

    assert 0.92 <= coverage(map(trial, range(300)), true_mean("random")) <= 0.985


@pytest.mark.parametrize("count", [500, 2000])
def test_a_draw_without_luck(count):
    """Of 2,315 answers, 2,000 leave little to chance. An interval for an endless list would always cover."""
    whole = wordle.simulate("most-parts")
    words, turns = np.array(whole.targets), whole.games[["guesses"]].to_numpy()
    random = np.random.default_rng(0)
    draws = (random.choice(len(words), count, replace=False) for _ in range(600))
    drawn = whole.provenance | {"targets": "drawn"}
    intervals = [wordle.Result(words[rows].tolist(), turns[rows], True, drawn).ci95 for rows in draws]
    assert 0.92 <= coverage(intervals, whole.mean) <= 0.975


@pytest.mark.parametrize(
    ("other", "targets", "repeats"), [("big-brain", None, 1), ("big-brain", 40, 2), ("random:opener=aback", None, 2)]
)
def test_differences(small, true_mean, other, targets, repeats):
    def trial(seed):
        options = {"targets": targets, "target_seed": seed if targets else 0, "repeats": repeats, "seed": seed}
        return difference(wordle.compare("random", other, words=small, **options), "random")

    assert 0.91 <= coverage(map(trial, range(200)), true_mean("random") - true_mean(other)) <= 0.99


def test_a_difference_between_unequal_repeats(small, true_mean):
    def trial(seed):
        few = wordle.simulate("random", small, seed=seed)
        many = wordle.simulate("big-brain", small, repeats=4, seed=seed)
        return difference(wordle.compare(few, many), "random")

    assert 0.91 <= coverage(map(trial, range(200)), true_mean("random") - true_mean("big-brain")) <= 0.99


def test_shared_luck_cancels_in_a_difference():
    comparison = wordle.compare("smart", "smart:prose=true", words="original", repeats=2)
    assert comparison.differences["margin"].item() < comparison.table["margin"].min() / 3


def any_candidate(position):
    return position.candidates


def by_its_own_draw(position, rng):
    return position.candidates[rng.integers(len(position.candidates))]


@pytest.mark.parametrize("strategy", ["random", any_candidate, by_its_own_draw])
def test_one_round_measures_luck_however_the_games_are_played(small, strategy):
    means = [wordle.simulate("random", small, opener="aback", seed=seed).mean for seed in range(200)]
    margins = [wordle.simulate(strategy, small, opener="aback", seed=seed).margin for seed in range(5)]
    assert np.mean(margins) == pytest.approx(1.96 * np.std(means, ddof=1), rel=0.2)


def test_exact_means_neither_luck_nor_a_draw():
    whole, drawn = wordle.simulate("entropy", "nyt"), wordle.simulate("entropy", "nyt", targets=500)
    assert (whole.exact, whole.margin) == (True, 0)
    assert (drawn.exact, drawn.deterministic) == (False, True)
    assert drawn.ci95[0] < whole.mean < drawn.ci95[1]
    assert "exact" not in repr(drawn)
    assert wordle.simulate("entropy", "nyt", targets=drawn.targets).exact
    assert wordle.simulate("entropy", "nyt", targets=2309).exact


def test_two_exact_results_differ_exactly():
    pair = wordle.compare("most-parts", "entropy").differences.iloc[0]
    assert pair["low"] == pair["difference"] == pair["high"] == pytest.approx((7949 - 8020) / 2315)
    assert (pair["margin"], pair["basis"]) == (0, "exact")


def test_games_that_happen_to_agree_give_no_certainty():
    words = {"name": "w", "answers": 100, "guesses": 100}
    alike = np.full((3, 2), 4)
    assert wordle.Result(["aa", "bb", "cc"], alike, False, {"words": words}).margin > 0.1
    assert wordle.Result(["aa", "bb", "cc"], alike, True, {"words": words, "targets": "drawn"}).margin > 0.1


def test_more_rounds_do_not_shrink_the_draw(small):
    whole = wordle.simulate("random", small, repeats=100).convergence()["margin"]
    drawn = wordle.simulate("random", small, targets=20, repeats=100).convergence()["margin"]
    assert whole.iloc[0] / whole.iloc[-1] == pytest.approx(10)
    assert 1 < drawn.iloc[0] / drawn.iloc[-1] < 6


@pytest.mark.parametrize(("power", "targets", "repeats"), [(1, None, 1), (1, None, 5), (2, None, 2), (1, 40, 2)])
def test_a_weighted_mean(small, power, targets, repeats):
    """The weights fall as those of real words do, so that a few targets decide the mean."""
    words = wordle.word_lists(small, weights={word: rank**-power for rank, word in enumerate(small.sample(116), 1)})
    truth = wordle.simulate("casual", words, repeats=5000, seed=1000).weighted_mean

    def trial(seed):
        draw = seed if targets else 0
        result = wordle.simulate("casual", words, targets=targets, target_seed=draw, repeats=repeats, seed=seed)
        return abs(result.weighted_mean - truth), result.weighted_margin

    errors, margins = np.transpose(list(map(trial, range(200))))
    assert np.mean(errors <= margins) >= 0.92
    assert np.median(margins) < 2.5 * np.quantile(errors, 0.95)  # a few heavy targets show little of their variance


@pytest.mark.parametrize(("guesses", "targets", "repeats"), [(3, None, 1), (4, None, 3), (3, 40, 2)])
def test_a_share_won(small, guesses, targets, repeats):
    truth = wordle.expected("random", small).won_within(guesses)

    def trial(seed):
        draw = seed if targets else 0
        result = wordle.simulate("random", small, targets=targets, target_seed=draw, repeats=repeats, seed=seed)
        return abs(result.won_within(guesses) - truth) <= result.won_margin(guesses)

    assert 0.92 <= np.mean(list(map(trial, range(200)))) < 1


def test_the_margin_of_each_word(small):
    truth = wordle.expected("random", small).by_target()["mean"]
    tables = [wordle.simulate("random", small, repeats=10, seed=seed).hardest(116) for seed in range(5)]
    covered = [((table["mean"] - truth).abs() <= table["margin"].sort_index()).mean() for table in tables]
    assert 0.92 <= np.mean(covered) < 1
