"""Whatever a function keeps or draws, it gets the figure of a plain loop, or a refusal."""

import collections
import dataclasses
import functools
import heapq
import itertools
import math
import os
import random
import secrets
import tempfile
import types
from collections import Counter

import numpy as np
import pandas as pd
import plain
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from tqdm import tqdm

import wordle
from wordle.engine.streams import streams
from wordle.strategies import smart_rule

LISTS = plain.word_lists(answers=14, extra=4, lengths=(3, 5)).filter(lambda words: len(words.answers) > 4)
FEW = settings(max_examples=4)


def pick(position, number):
    return position.candidates[int(number) % len(position.candidates)]


def lengths(strategy, words, **options):
    return list(wordle.simulate(strategy, words, **options).games["guesses"])


def traced(strategy, words, **options):
    return [len(wordle.trace(strategy, answer, words, **options)) for answer in words.answers]


def each_afresh(fresh, words, repeats=1):
    """The lengths of games that each get a strategy made anew."""
    return [plain.one_at_a_time(fresh(), words, [answer])[0] for answer in words.answers for _ in range(repeats)]


# Each of these makes a fresh function that gives 1, 2, 3... from state that it keeps in its own way.
# `reset` starts it again.


def in_a_closure():
    count = 0

    def step(reset=False):
        nonlocal count
        count = 1 if reset else count + 1
        return count

    return step


def from_text(text):
    names = {"np": np, "functools": functools, "heapq": heapq, "types": types, "collections": collections, "pd": pd}
    exec(text, names)
    return names["step"]


HIDDEN = dict(text[2:].split("\n", 1) for text in (ROOT / "tests/hidden_state.txt").read_text().split("\n\n"))
STEPS = {"closure": in_a_closure} | {name: functools.partial(from_text, text) for name, text in HIDDEN.items()}


REFUSED = r"(?s)chose .* in one game, and .* there in another.*class.*rng.*per_game=True"


@pytest.mark.parametrize("kind", STEPS)
@FEW
@given(LISTS)
def test_state_that_resets_itself_is_exact_wherever_it_is_kept(kind, words):
    def fresh():
        step = STEPS[kind]()
        return lambda position: pick(position, step(not position.history) ** 2)

    result = wordle.simulate(fresh(), words, repeats=2)
    assert list(result.games["guesses"]) == each_afresh(fresh, words, repeats=2)
    assert result.exact
    assert wordle.expected(fresh(), words).mean == pytest.approx(result.mean)


@pytest.mark.parametrize("kind", STEPS)
def test_state_that_lasts_from_game_to_game_is_refused_or_played_in_order(kind, small):
    def fresh():
        step = STEPS[kind]()
        return lambda position: pick(position, step() ** 2)

    with pytest.raises(wordle.StrategyError, match=REFUSED):
        wordle.simulate(fresh(), small)
    result = wordle.simulate(fresh(), small, targets=small.answers[:9], repeats=2, per_game=True)
    by_round = result.games.sort_values("repeat", kind="stable")["guesses"]
    assert list(by_round) == plain.one_at_a_time(fresh(), small, small.answers[:9] * 2)
    assert not result.exact
    assert result.margin > 0


def test_state_in_a_scoring_function_or_a_filter_is_refused(small):
    step = in_a_closure()
    filtered = wordle.strategy("smart", keep=lambda *tile: step() % 7 == 0 or smart_rule(*tile))
    for stateful in (lambda word: step() ** 2 % 1009, filtered):
        with pytest.raises(wordle.StrategyError, match=REFUSED):
            wordle.simulate(stateful, small)


POPPING = """
import wordle
def follow(position, left):
    return left.pop(0) if left else position.best(position.splits().entropy)
class Opening:
    def __init__(self):
        self.left = ["crane", "spilt"]
    def __call__(self, position):
        return follow(position, self.left)
    def move(self, position):
        return self(position)
def closing(left):
    return lambda position: follow(position, left)
LEFT = ["crane", "spilt"]
def with_a_global(position):
    return follow(position, LEFT)
instance = Opening()
held = ["crane", "spilt"]
forms = {"class": Opening, "instance": instance, "method": instance.move}
forms |= {"closure": closing(held), "global": with_a_global}
"""


CALLS = [
    wordle.simulate,
    wordle.expected,
    wordle.tree,
    wordle.waste,
    lambda strategy, words: wordle.compare(strategy, words=words),
    lambda strategy, words: wordle.rank_openers(words, ["crane", "spilt"], strategy=strategy),
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("form", ["instance", "method", "closure", "global"])
def test_a_list_of_openers_that_is_used_up_is_refused(form, call, small):
    names = {}
    exec(POPPING, names)
    words = wordle.word_lists(small.answers, ["crane", "spilt"])
    with pytest.raises(wordle.StrategyError, match=REFUSED):
        call(names["forms"][form], words)


def test_a_class_is_the_home_for_state_and_a_trace_plays_its_one_game(small):
    names = {}
    exec(POPPING, names)
    words = wordle.word_lists(small.answers, ["crane", "spilt"])
    result = wordle.simulate(names["Opening"], words)
    assert list(result.games["guesses"]) == lengths("entropy", words, opener="crane spilt")
    assert result.exact
    assert wordle.trace(names["instance"], words.answers[0], words).guesses[:2] == ["crane", "spilt"]
    assert names["instance"].left == []


def test_a_used_up_list_is_refused_even_beside_random_draws(small):
    left = [small.answers[5], small.answers[6]]
    with pytest.raises(wordle.StrategyError, match=f"chose '{small.answers[5]}' at the start"):
        wordle.simulate(lambda position: left.pop(0) if left else random.choice(position.candidates), small)


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("lazy_table", 8753),
        ("cached_dataclass", 9269),
        ("named_tuple", 9488),
        ("archive", 9142),
        ("sorted_series:guess_from=candidates", 8523),
        ("by_candidates", 10166),
    ],
)
def test_strategies_as_people_write_them(name, total):
    result = wordle.simulate(f"{ROOT}/tests/cases/strategies.py:{name}")
    assert (result.total, result.exact) == (total, True)


def test_a_result_that_is_remembered_for_the_wrong_game_is_refused(small):
    plan = {}

    def latest_second_turn(position):
        way = plan.get("way", 0) if position.history else 0
        if len(position.history) == 1:
            plan["way"] = len(position.candidates)
        return pick(position, way)

    with pytest.raises(wordle.StrategyError, match=REFUSED):
        wordle.simulate(latest_second_turn, small)


def test_a_list_of_calls_fills_up_and_per_game_says_how_far(small):
    calls = []

    def logging(position):
        calls.append(position.history)
        return position.candidates[0]

    results = {}
    counts = {}
    for per_game in (None, False, True):
        calls.clear()
        results[per_game] = wordle.simulate(logging, small, repeats=3, per_game=per_game)
        counts[per_game] = len(calls)
    assert all(result.exact and result.games.equals(results[True].games) for result in results.values())
    assert counts[False] == len(set(calls))
    assert counts[True] == results[True].total
    assert counts[False] < counts[None] < 2 * counts[False] + 150


def test_with_per_game_false_nothing_is_asked_twice_over_many_rounds(small):
    calls = []
    wordle.simulate(lambda position: calls.append(position.history) or position.candidates, small, per_game=False)
    assert len(calls) == len(set(calls))


def test_a_late_learner_is_played_as_its_own_loop_would(small):
    def fresh():
        games = itertools.count()
        state = {}

        def learner(position):
            if not position.history:
                state["end"] = -1 if next(games) >= 100 else 0
            return position.candidates[state["end"]]

        return learner

    result = wordle.simulate(fresh(), small, per_game=True)
    assert list(result.games["guesses"]) == plain.one_at_a_time(fresh(), small)
    assert not result.exact
    with pytest.raises(wordle.WordleError, match="learns from game to game"):
        wordle.expected(fresh(), small, per_game=True)


def test_remembered_results_do_not_stop_sharing(small, capsys):
    memo = {}

    def remembering(position):
        if position.candidates not in memo:
            memo[position.candidates] = position.best(position.splits().parts)
        return memo[position.candidates]

    result = wordle.simulate(remembering, small)
    assert list(result.games["guesses"]) == lengths("most-parts", small)
    assert result.exact
    assert not capsys.readouterr().err
    assert small.answers in memo


class Alternating:
    def __init__(self, stride=1):
        self.turn, self.stride = 0, stride

    def __call__(self, position):
        self.turn = self.turn + self.stride if position.history else 0
        return pick(position, self.turn)


def test_state_gives_an_exact_figure_and_a_tree(small, capsys):
    result = wordle.simulate(Alternating(), small)
    assert result.exact
    assert list(result.games["guesses"]) == traced(Alternating(), small)
    assert "game by game" in capsys.readouterr().err
    assert wordle.tree(Alternating(), small).total == result.total


def seeded_globally(module):
    module.seed(5)
    return (lambda: random.random()) if module is random else (lambda: np.random.random())


def seeded_pandas():
    np.random.seed(5)
    return lambda: pd.Series([0.1, 0.4, 0.8]).sample().item()


def imported_inside():
    random.seed(5)

    def uniform():
        from random import random

        return random()

    return uniform


DRAWS = {
    "default_rng": lambda: np.random.default_rng(5).random,
    "Random": lambda: functools.partial(random.Random.random, random.Random(5)),
    "RandomState": lambda: np.random.RandomState(5).rand,
    "random": lambda: seeded_globally(random),
    "np.random": lambda: seeded_globally(np.random),
    "pandas": seeded_pandas,
    "import": imported_inside,
}


@pytest.mark.parametrize("kind", DRAWS)
@settings(max_examples=2)
@given(LISTS)
def test_every_game_draws_for_itself(kind, words):
    forms = [
        lambda draw: lambda position: pick(position, 99 * draw()),
        lambda draw: lambda word: draw(),
        lambda draw: wordle.strategy("smart", keep=lambda *tile: draw() < 0.5 or smart_rule(*tile)),
    ]
    for form in forms:
        result = wordle.simulate(form(DRAWS[kind]()), words)
        assert not result.exact
        assert list(result.games["guesses"]) == traced(form(DRAWS[kind]()), words)


def test_a_generator_that_is_seldom_drawn_from_gives_the_games_of_a_plain_loop(small):
    def fresh():
        own = random.Random(3)
        return lambda position: pick(position, own.randrange(99) if len(position.candidates) == 3 else 0)

    result = wordle.simulate(fresh(), small)
    assert not result.exact
    assert list(result.games["guesses"]) == plain.one_at_a_time(fresh(), small)


def test_generators_that_a_strategy_makes_for_itself(small):
    class Own:
        def __init__(self):
            self.draws = random.Random()

        def __call__(self, candidates):
            return self.draws.choice(candidates)

    held = functools.cache(lambda: np.random.default_rng())
    for strategy in (Own, lambda candidates: held().choice(candidates)):
        assert not wordle.simulate(strategy, small).exact
        with pytest.raises(wordle.WordleError, match="its own random choices"):
            wordle.expected(strategy, small)


def test_a_temporary_file_is_no_random_draw(small, tmp_path):
    def on_disk(candidates):
        with tempfile.NamedTemporaryFile(dir=tmp_path):
            return candidates[0]

    assert wordle.simulate(on_disk, small, targets=small.answers[:5]).exact


def test_a_rare_branch_that_draws_is_seen_at_the_end(small):
    def rarely(position):
        return (
            random.choice(position.candidates) if position.candidates == small.answers[-1:] else position.candidates[0]
        )

    assert not wordle.simulate(rarely, small).exact


def test_an_instance_that_does_not_reset_is_refused(small):
    class Switching:
        switched = False

        def __call__(self, position):
            self.switched |= len(position.candidates) < 20
            return position.candidates[-self.switched]

    assert wordle.simulate(Switching, small).exact
    with pytest.raises(wordle.StrategyError, match=REFUSED):
        wordle.simulate(Switching(), small)


@pytest.mark.parametrize(
    "function",
    [
        lambda position: secrets.choice(position.candidates),
        lambda position: random.Random().choice(position.candidates),
        lambda position: random.SystemRandom().choice(position.candidates),
        lambda position: np.random.default_rng().choice(position.candidates),
        lambda position: pick(position, os.urandom(1)[0]),
        lambda word: secrets.randbelow(1000),
    ],
)
def test_draws_from_no_generator_are_refused_or_played_in_order(function):
    """Each run has 27 whole games or more, which all agree by chance less than once in ten million runs."""
    with pytest.raises(wordle.StrategyError, match=REFUSED):
        wordle.simulate(function, ["ox", "ax"], targets=["ox"] * 2)
    result = wordle.simulate(function, ["ox", "ax"], targets=["ox"], repeats=60, per_game=True)
    assert not result.exact
    assert set(result.games["guesses"]) == {1, 2}


@pytest.mark.parametrize("name", ["history", "candidates", "words", "hard", "mine"])
def test_a_position_is_read_only(name, small):
    def meddling(position):
        setattr(position, name, ())
        return "cigar"

    with pytest.raises(wordle.StrategyError, match=rf"meddling failed at the start.*cannot assign to field '{name}'"):
        wordle.simulate(meddling, small)
    with pytest.raises(AttributeError, match="cannot delete"):
        delattr(wordle.Position.start(small), name)


def test_arrays_that_a_game_changes_reach_no_other(small):
    class Scribbling:
        def __call__(self, position):
            parts = position.splits().parts
            guess = position.best(parts)
            parts *= -1
            return guess

    assert lengths(Scribbling, small) == lengths("most-parts", small)


def power(position, *, p=1.0):
    return position.best(position.is_candidate - (position.part_sizes() ** (1 + p)).sum(axis=1))


@FEW
@given(LISTS, st.sampled_from([0.1, 1.1, 3]))
def test_parameters(words, p):
    result = wordle.simulate(wordle.strategy(power, p=p), words)
    assert list(result.games["guesses"]) == plain.one_at_a_time(functools.partial(power, p=p), words)
    assert result.exact
    assert (result.strategy, result.provenance["parameters"]["p"]) == (f"power:p={p}", p)


def human(position, rng, slip=0.3):
    return rng.choice(position.guesses if rng.random() < slip else position.candidates)


@settings(max_examples=10)
@given(LISTS, st.integers(0, 99))
def test_rng_is_fixed_by_seed_target_and_repeat(words, seed):
    def one(answer, stream):
        function = functools.partial(human, rng=np.random.default_rng(int(stream)))
        return plain.one_at_a_time(function, words, targets=[answer])[0]

    result = wordle.simulate(human, words, repeats=3, seed=seed)
    expected = list(map(one, result.games["target"], streams(seed, words.answers, 3)))
    assert list(result.games["guesses"]) == expected
    assert not result.exact
    assert lengths(human, words, targets=words.answers[-1:], repeats=2, seed=seed) == expected[-3:-1]
    assert wordle.verify(wordle.tree(human, words, seed=seed), words).ok


@FEW
@given(LISTS)
def test_rng_for_scores_rules_and_classes(words):
    class Loyal:
        def __init__(self, rng):
            self.number = rng.integers(99)

        def __call__(self, position):
            return pick(position, self.number)

    def absent_minded(word, place, letter, colour, rng):
        return rng.random() < 0.5 or smart_rule(word, place, letter, colour)

    for strategy in (Loyal, lambda word, rng: rng.random(), wordle.strategy("smart", keep=absent_minded)):
        result = wordle.simulate(strategy, words, seed=4)
        assert not result.exact
        assert list(result.games["guesses"]) == traced(strategy, words, seed=4)


def test_an_rng_that_is_never_used_leaves_the_result_exact(small):
    assert wordle.simulate(lambda position, rng: position.candidates[0], small).exact


@FEW
@given(LISTS, st.integers(1, 3))
def test_a_class_gives_each_game_an_instance(words, stride):
    class Counting:
        def __init__(self, stride=1):
            self.calls, self.stride = 0, stride

        def __call__(self, position):
            self.calls += self.stride
            return pick(position, self.calls)

    result = wordle.simulate(wordle.strategy(Counting, stride=stride), words)
    expected = [plain.one_at_a_time(Counting(stride), words, targets=[answer])[0] for answer in words.answers]
    assert result.exact
    assert list(result.games["guesses"]) == expected


@FEW
@given(LISTS, st.sampled_from([1e-10, 1e-300, 1e12]))
def test_ties_do_not_depend_on_the_scale_of_the_scores(words, scale):
    def scaled(position):
        return position.best(position.splits().entropy * scale)

    assert lengths(scaled, words) == plain.one_at_a_time(scaled, words) == lengths("entropy", words)


def test_best_heeds_a_small_term_beside_a_large_one():
    position = wordle.Position.start(["ax", "ex", "ox"])
    assert position.best([1e-10, 3e-10, 2e-10]) == position.best([1e9, 1e9 + 0.1, 1e9]) == "ex"
    assert position.best([0.3, 0.1 + 0.2, 0]) == "ax"
    assert position.best([0, math.inf, math.inf]) == "ex"


POINTS, PLACES = {letter: number for number, letter in enumerate("aeiou")}, np.arange(5)
ENTROPY, TABLE = wordle.strategy("entropy"), pd.Series(POINTS)


@functools.cache
def letters_in(candidates):
    return tuple(Counter("".join(candidates)).items())


def with_local_work(position):
    from math import log

    counts, scores = collections.defaultdict(int), []
    for letter in itertools.chain(*position.candidates):
        counts[letter] += 1
    for word in position.candidates:
        heapq.heappush(scores, (-sum(log(counts[letter]) for letter in set(word)), word))
    return scores[0][1]


@dataclasses.dataclass
class Measuring:
    measure: str

    def __call__(self, position):
        return position.best(getattr(position.splits(), self.measure))


PURE = [
    with_local_work,
    Measuring("parts"),
    functools.partial(power, p=2),
    lambda position: position.best(np.log1p(position.splits().parts) + PLACES.sum() + math.pi),
    lambda position: max(position.candidates, key=lambda word: POINTS.get(word[0], TABLE.max())),
    lambda position: max(position.candidates, key=lambda word: dict(letters_in(position.candidates))[word[0]]),
    lambda position: ENTROPY(position) if len(position.candidates) > 10 else wordle.strategy("minimax")(position),
]


@pytest.mark.parametrize("function", PURE)
def test_pure_functions_share_their_calls_and_stay_exact(function, small, capsys):
    def printing(position):
        print(position.history)
        return function(position)

    result = wordle.simulate(printing, small, repeats=20)
    printed, notes = capsys.readouterr()
    asked = printed.splitlines()
    assert result.exact
    assert not notes
    assert len(set(asked)) > 100
    assert len(asked) < 2 * len(set(asked)) + 20
    assert list(result.games["guesses"][:200:20]) == plain.one_at_a_time(function, small, targets=small.answers[:10])


def test_a_scoring_function_may_count_its_calls_and_keep_a_memo(small, capsys):
    calls, memo = 0, {}

    def remembering(word):
        nonlocal calls
        calls += 1
        print("call")
        return memo.setdefault(word, len(set(word)))

    assert lengths(remembering, small, repeats=9) == lengths(lambda word: len(set(word)), small, repeats=9)
    printed, notes = capsys.readouterr()
    assert printed.count("call") <= 10 * len(small.answers)  # twice, and in eight whole games
    assert not notes


def test_a_memo_leaves_the_interval_as_it_is(small):
    memo = {}
    one, two = (wordle.simulate(f, small) for f in (lambda word: memo.setdefault(word, 0), lambda word: 0))
    assert one.ci95 == two.ci95


@pytest.mark.parametrize("cache", [functools.cache, functools.lru_cache(1)])
def test_a_cached_file_and_a_progress_bar_do_not_stop_sharing(cache, small, tmp_path, capsys):
    (file := tmp_path / "end").write_text("-1")
    read = cache(lambda: int(file.read_text()))
    result = wordle.simulate(lambda position: list(tqdm(position.candidates, disable=True))[read()], small)
    assert result.exact
    assert not capsys.readouterr().err
    assert list(result.games["guesses"]) == lengths(lambda position: position.candidates[-1], small)


@pytest.mark.parametrize("opener", [None, "salet"])
def test_a_scoring_function_with_side_effects_can_play_hunts_experiment(opener, capsys):
    calls = itertools.count()

    def reporting(word):
        assert next(calls) < 300_000
        return len(set(word))

    options = {"words": "hunt", "targets": 500, "repeats": 500, "opener": opener}
    result = wordle.simulate(reporting, **options)
    assert result.games.equals(wordle.simulate(lambda word: len(set(word)), **options).games)
    assert "game by game" not in capsys.readouterr().err


def test_a_strategy_that_keeps_its_draws_gets_no_interval(small):
    draws = random.Random(0)
    result = wordle.simulate(functools.cache(lambda candidates: draws.choice(candidates)), small)
    assert not result.exact
    assert math.isnan(result.margin)
    assert "kept its draws" in repr(result)
    assert wordle.simulate(lambda candidates: draws.choice(candidates), small).margin > 0


def test_a_memo_with_too_coarse_a_key_fills_as_in_a_plain_loop(small):
    def fresh():
        memo = {}
        return lambda position: pick(
            position, memo.setdefault(len(position.candidates), ord(position.candidates[0][2]))
        )

    assert lengths(fresh(), small) == plain.one_at_a_time(fresh(), small)
