"""`expected` and `waste`, held to brute force on small lists and to published figures."""

import json
import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

import wordle
from wordle import game
from wordle.engine import branches, walk
from wordle.engine.one_by_one import renewed
from wordle.feedback import hard_mode_fault
from wordle.lab.setting import Setting
from wordle.strategies import Pool


def tiny(seed, **settings):
    """Nine answers and four more guesses, of four letters from five."""
    words = random.Random(seed).sample(["".join(letters) for letters in product("aerst", repeat=4)], 13)
    return wordle.word_lists(words[:9], words, **settings)


class UnsettledError(Exception):
    pass


def every_game(strategy, words, answer):
    """Each game of game.py with its chance, by playing again for every way to settle the choices."""
    prototype = Setting.of(words).player(strategy)

    def games(settled, chance):
        player = renewed(prototype, None)
        script = iter(settled)

        def pick(choice, history):
            word = next(script, None)
            if word is None:
                raise UnsettledError(choice)
            return word

        try:
            if isinstance(player.method, Pool):
                yield game.play_pool(player, answer, pick, game.Remaining(player, answer)), chance
            else:
                yield game.play(player, answer, pick), chance
        except UnsettledError as unsettled:
            options, weights = unsettled.args[0]
            weights = weights or [1] * len(options)
            for word, weight in zip(options, weights, strict=True):
                yield from games([*settled, word], chance * weight / sum(weights))

    return games([], 1.0)


def vowels(word):
    return 1 + word.count("a") + word.count("e")


def greens_only(word, place, letter, colour):
    return colour == "Y" or (word[place] == letter) == (colour == "G")


def any_candidate(position):
    return position.candidates


def by_weight(position):
    return {word: vowels(word) for word in position.candidates}


def most_parts_tied(position):
    scores = position.splits().parts + position.is_candidate / 2
    return position.guesses_where(scores == scores.max())


def reads_history_late(position):
    """The same candidates get another guess after another opener, but only once few are left."""
    if len(position.candidates) > 3:
        return position.candidates
    return position.candidates[-1 if position.history[0].guess < "r" else 0]


class Remembers:
    """It plays by what it saw at its last turn, which is not in the position."""

    def __init__(self):
        self.seen = 0

    def __call__(self, position):
        before, self.seen = self.seen, len(position.candidates)
        return position.candidates[:3] if before % 2 == 0 else position.candidates[-1]


STRATEGIES = [
    "random",
    "smart",
    "big-brain",
    "fontenot",
    wordle.strategy(vowels, pick="weighted"),
    wordle.strategy(vowels, keep=greens_only),
    any_candidate,
    by_weight,
    most_parts_tied,
    reads_history_late,
    Remembers,
]


def options_for(words):
    first = words.answers[0]
    pattern = Counter(words.feedback(first, answer) for answer in words.answers[1:]).most_common(1)[0][0]
    book = {f"{first}={pattern}": words.guesses[0]}
    return [{}, {"hard": True}, {"opener": words.guesses[:2]}, {"guess_from": "candidates"}, {"book": book}]


def assert_as_brute_force(strategy, words, targets):
    chances = Counter()
    for target in targets:
        for history, chance in every_game(strategy, words, target):
            chances[len(history)] += chance / len(targets)
    found = wordle.expected(strategy, words, targets=targets)
    assert found.histogram[found.histogram > 0].to_dict() == pytest.approx(chances)
    assert found.mean == pytest.approx(sum(turns * chance for turns, chance in chances.items()))
    assert found.won_within(2) == pytest.approx(chances[1] + chances[2])


@pytest.mark.parametrize("strategy", STRATEGIES, ids=lambda strategy: str(wordle.strategy(strategy)))
def test_every_option_is_as_brute_force_has_it(strategy, monkeypatch):
    monkeypatch.setattr(branches, "_WORDS_AT_ONCE", 40)
    for seed in range(5):
        words = tiny(seed)
        unlisted = sorted(set(words.guesses) - set(words.answers))
        chosen = wordle.strategy(strategy, **options_for(words)[seed])
        assert_as_brute_force(chosen, words, [*words.answers, words.answers[0], unlisted[0]])


@pytest.mark.parametrize("rule", ["counts", "naive"])
@pytest.mark.parametrize(
    "strategy", ["random", by_weight, reads_history_late], ids=lambda strategy: str(wordle.strategy(strategy))
)
def test_another_rule_is_as_brute_force_has_it(strategy, rule):
    words = tiny(7, feedback=rule)
    assert_as_brute_force(wordle.strategy(strategy), words, words.answers)


def test_weights_give_a_weighted_mean():
    words = wordle.word_lists(["cat", "cot", "dog"], weights={"cat": 3, "cot": 1, "dog": 0})
    found = wordle.expected("random", words, opener="cat")
    assert found.weighted_mean == pytest.approx(1.25)
    assert found.by_target()["mean"].to_dict() == {"cat": 1, "cot": 2, "dog": 2}
    assert "1.666667 (exact, over all 3 answers)" in repr(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "mean"),
    [("big-brain", 4.807964), ("random:opener=slate", 3.821367), ("casual:opener=clint+parse", 3.8302)],
)
def test_the_published_means(strategy, mean):
    assert round(wordle.expected(strategy).mean, len(str(mean)) - 2) == mean


@pytest.mark.slow
def test_crane_is_within_the_limit_and_agrees_with_games():
    low, high = wordle.simulate("random", opener="crane", repeats=50).ci95
    assert low < wordle.expected("random", opener="crane").mean < high


def test_big_brain_on_hunts_own_targets(authors):
    assert wordle.expected("big-brain", targets=authors.hunt_targets).mean == pytest.approx(4.752167, abs=5e-7)


def test_a_class_starts_each_game_anew():
    words = tiny(0)

    class Opens:
        def __init__(self):
            self.opening = list(words.guesses[:2])

        def __call__(self, position):
            return self.opening.pop(0) if self.opening else position.candidates

    as_opener = wordle.expected(any_candidate, words, opener=words.guesses[:2])
    assert wordle.expected(Opens, words).mean == pytest.approx(as_opener.mean)


def with_rng(position, rng):
    return position.candidates[rng.integers(len(position.candidates))]


class DrawsWhenMade:
    def __init__(self, rng):
        self.place = -int(rng.integers(2))

    def __call__(self, position):
        return position.candidates[self.place]


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda position: random.choice(position.candidates), "its own random choices"),
        (lambda word: random.random(), "its own random choices"),
        (with_rng, "its own random choices"),
        (lambda word, rng: rng.random(), "its own random choices"),
        (DrawsWhenMade, "its own random choices"),
        ("dumb", "may repeat a guess"),
        (lambda position: [position.candidates[0], position.guesses[0]], "over 100 guesses"),
    ],
)
def test_what_cannot_be_followed_is_refused(strategy, cause):
    with pytest.raises(wordle.WordleError, match=f"{cause}.* Use `simulate`"):
        wordle.expected(strategy, tiny(0))


def test_an_rng_that_is_not_used_does_no_harm():
    found = wordle.expected(lambda position, rng: position.candidates, tiny(0))
    assert found.mean == pytest.approx(wordle.expected("random", tiny(0)).mean)


def test_a_rule_that_drops_the_answer_is_reported():
    strategy = wordle.strategy("smart", keep=lambda word, place, letter, colour: word != "cut")
    with pytest.raises(wordle.StrategyError, match="dropped the answer 'cut'"):
        wordle.expected(strategy, ["cat", "cot", "cub", "cut"], opener="cat")


def test_too_much_work_is_refused(small, monkeypatch):
    with pytest.raises(wordle.WordleError, match=r"20,000,000 patterns\. Use `simulate`"):
        wordle.expected("smart")
    monkeypatch.setattr(walk, "MAX_POSITIONS", 100)
    with pytest.raises(wordle.WordleError, match="over 100 positions"):
        wordle.expected("random", small)
    with pytest.raises(wordle.WordleError, match=r"over 100 positions.*waste\(tree"):
        wordle.waste("random", small)


def test_the_command(cli):
    status, out, _ = cli("expected", "big-brain", "--targets", 3, "--target-seed", 2, "--json")
    assert status == 0
    assert json.loads(out)["mean"] == wordle.expected("big-brain", targets=3, target_seed=2).mean


# waste


def perfect_play(words, hard):
    """Two functions of a history: the least total from there, and the total if a given word is played first."""

    def fitting(history):
        return [word for word in words.answers if all(words.feedback(guess, word) == row for guess, row in history)]

    def total_after(history, guess):
        rows = {words.feedback(guess, answer) for answer in fitting(history) if answer != guess}
        return len(fitting(history)) + sum(least((*history, wordle.feedback.Turn(guess, row))) for row in rows)

    @cache
    def least(history):
        left = fitting(history)
        if len(left) == 1:
            return 1
        legal = [word for word in words.guesses if not (hard and hard_mode_fault(word, history))]
        useful = [word for word in legal if len({words.feedback(word, answer) for answer in left}) > 1]
        return min(total_after(history, guess) for guess in useful)

    return least, total_after


@pytest.mark.parametrize(
    "strategy",
    ["random", "smart", "fontenot", reads_history_late, Remembers],
    ids=lambda strategy: str(wordle.strategy(strategy)),
)
@pytest.mark.parametrize("seed", range(5))
def test_each_charge_is_as_brute_force_has_it(strategy, seed):
    words = tiny(seed)
    chosen = wordle.strategy(strategy, **options_for(words)[seed])
    least, total_after = perfect_play(words, chosen.hard)
    moves = wordle.waste(chosen, words)
    total = wordle.expected(chosen, words).mean * len(words.answers)
    assert moves["charge"].sum() == pytest.approx(total - least(()))
    assert moves.attrs["total"] == pytest.approx(total)
    assert moves.attrs["perfect_total"] == least(())
    assert moves["charge"].is_monotonic_decreasing
    for move in moves.itertuples():
        history = tuple(wordle.feedback.Turn(*turn.split("=")) for turn in move.history.split())
        assert total_after(history, move.better) == least(history)
        assert move.charge == pytest.approx(move.chance * (total_after(history, move.guess) - least(history)))


def test_waste_under_another_rule():
    words = tiny(3, feedback="counts")
    least, _ = perfect_play(words, hard=False)
    total = wordle.expected("random", words).mean * len(words.answers)
    assert wordle.waste("random", words)["charge"].sum() == pytest.approx(total - least(()))


def test_perfect_play_wastes_nothing(small):
    moves = wordle.waste("optimal", small)
    assert moves.empty
    assert list(moves.columns[:4]) == ["history", "guess", "better", "charge"]
    assert moves.attrs["perfect_play"].endswith("which is proven the best opener")


@pytest.mark.slow
def test_fontenots_charges_are_the_published_ones_and_mend_him():
    moves = wordle.waste("fontenot")
    assert (moves["charge"].sum(), len(moves)) == (237, 55)
    assert moves[["history", "guess", "charge"]].head(3).to_numpy().tolist() == [
        ["", "raise", 94],
        ["raise=YBBBY", "outer", 14],
        ["raise=BGBBB", "lynch", 11],
    ]
    assert moves.set_index("guess").loc["olden", ["history", "charge"]].tolist() == ["raise=BBBBY", 9]
    book = dict(np.array(moves.loc[[1], ["history", "better"]]))
    assert ("raise", moves["better"][1]) in {path[:2] for path in wordle.tree("fontenot", book=book).paths.values()}


def test_waste_refuses_a_list_that_cannot_be_solved():
    with pytest.raises(wordle.WordleError, match="at most 5,000 answers"):
        wordle.waste("big-brain")
