"""Whatever a function keeps or draws, each game starts from the strategy as it was passed."""

import collections
import dataclasses
import enum
import functools
import heapq
import importlib
import itertools
import math
import os
import random
import secrets
import sys
import types
from collections import Counter

import engines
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


UNCOPIED = [name for name in STEPS if "cache" in name or name == "generator"]


@pytest.mark.parametrize("kind", [name for name in STEPS if name not in UNCOPIED])
@FEW
@given(LISTS, st.booleans())
def test_state_starts_afresh_wherever_it_is_kept(kind, words, resets):
    def fresh():
        step = STEPS[kind]()
        return lambda position: pick(position, step(resets and not position.history) ** 2)

    passed = fresh()
    result = wordle.simulate(passed, words, repeats=2)
    assert list(result.games["guesses"]) == each_afresh(fresh, words, repeats=2)
    assert result.exact
    assert plain.one_at_a_time(passed, words) == plain.one_at_a_time(fresh(), words)  # so it is unchanged


@pytest.mark.parametrize("kind", [name for name in UNCOPIED if "cache" in name])
def test_state_in_a_cached_value_is_shared_and_counts_as_luck(kind, small):
    step = STEPS[kind]()
    assert not wordle.simulate(lambda position: pick(position, step() ** 2), small).exact


def test_state_in_a_python_generator_is_refused(small):
    step = STEPS["generator"]()
    with pytest.raises(wordle.StrategyError, match="cannot start afresh"):
        wordle.simulate(lambda position: pick(position, step() ** 2), small)


@pytest.mark.parametrize("kind", ["closure", "list", "method"])
def test_state_in_a_scoring_function_or_a_rule(kind, small):
    def scored():
        step = STEPS[kind]()
        return lambda word: step() ** 2 % 1009

    def ruled():
        step = STEPS[kind]()
        return wordle.strategy("smart", keep=lambda *tile: step() % 3 == 0 or smart_rule(*tile))

    targets = small.answers[::12]
    for fresh in (scored, ruled):
        expected = [engines.guesses(fresh(), small, [answer], alone=True)[0] for answer in targets]
        assert engines.guesses(fresh(), small, targets) == expected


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


@pytest.mark.parametrize("form", ["class", "instance", "method", "closure", "global"])
def test_a_list_of_openers_that_is_used_up(form, small, tmp_path, monkeypatch):
    (tmp_path / f"popping_{form}.py").write_text(POPPING)
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module(f"popping_{form}")
    words = wordle.word_lists(small.answers, ["crane", "spilt"])
    method = module.Opening.__call__
    expected = lengths("entropy", words, opener="crane spilt")
    for _ in range(2):
        result = wordle.simulate(module.forms[form], words)
        assert list(result.games["guesses"]) == expected
        assert result.exact
    assert wordle.trace(module.forms[form], words.answers[0], words).guesses[:2] == ["crane", "spilt"]
    assert module.instance.left == module.held == module.LEFT == ["crane", "spilt"]
    assert module.Opening.__call__ is method


@pytest.mark.parametrize("statement", ["import lazy; left = lazy.LEFT", "from lazy import LEFT as left"])
@pytest.mark.parametrize("from_a_file", [False, True])
def test_a_module_that_is_imported_inside_the_function(statement, from_a_file, small, tmp_path, monkeypatch):
    (tmp_path / "lazy.py").write_text("LEFT = ['crane', 'spilt']")
    text = f"def play(position):\n    {statement}\n    return left.pop(0) if left else position.candidates[0]"
    (tmp_path / "mine.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lazy", raising=False)
    names = {"__name__": "__main__"}
    exec(text, names)
    chosen = wordle.strategy(f"{tmp_path}/mine.py:play" if from_a_file else names["play"])
    words = wordle.word_lists(small.answers, ["crane", "spilt"])
    expected = lengths(lambda position: position.candidates[0], words, opener="crane spilt")
    for _ in range(2):
        result = wordle.simulate(chosen, words)
        assert list(result.games["guesses"]) == expected
        assert result.exact
    assert chosen.recipe(wordle.Position.start(words)) == "crane"


def test_a_module_and_its_functions_share_their_variables_in_a_copy(small):
    helper = types.ModuleType("helper")
    exec("n = 0\ndef step():\n    global n\n    n += 1", vars(helper))

    def counting(position):
        helper.step()
        return pick(position, helper.n)

    assert lengths(counting, small) == lengths(lambda position: pick(position, len(position.history) + 1), small)
    assert helper.n == 0


def test_a_global_that_is_looked_up_by_its_name(small):
    assert wordle.simulate(lambda position: globals()["pick"](position, 0), small).exact


def test_a_result_that_is_remembered_for_the_wrong_game(small):
    def fresh():
        plan = {}

        def settled_at_the_second_turn(position):
            return pick(position, plan.setdefault("way", len(position.candidates)) if position.history else 0)

        return settled_at_the_second_turn

    assert lengths(fresh(), small) == each_afresh(fresh, small)


def test_remembered_results_do_not_stop_sharing(small, capsys):
    memo = {}

    def remembering(position):
        if position.candidates not in memo:
            print("later" if position.history else "first")
            memo[position.candidates] = position.best(position.splits().parts)
        return memo[position.candidates]

    result = wordle.simulate(remembering, small)
    printed, notes = capsys.readouterr()
    assert list(result.games["guesses"]) == lengths("most-parts", small)
    assert result.exact
    assert printed.count("first") <= 6
    assert not notes
    assert not memo


@pytest.mark.parametrize("draw", [random.random, np.random.default_rng(1).random])
def test_remembered_results_last_from_game_to_game_beside_luck(draw, small, capsys):
    memo = {}

    def remembering(position):
        print("again" if memo else "new")
        memo[position.history] = None
        return pick(position, 99 * draw())

    assert not wordle.simulate(remembering, small, repeats=5).exact
    calls = capsys.readouterr().out.split()
    assert "again" * 1000 in "".join(calls)


def test_state_starts_afresh_beside_luck(small):
    left = [small.answers[0], small.answers[1]]
    result = wordle.simulate(lambda position: left.pop(0) if left else random.choice(position.candidates), small)
    assert list(result.games["guesses"][:2]) == [1, 2]
    assert result.games["guesses"][2:].min() >= 3
    assert not result.exact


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


def test_state_that_is_the_same_at_the_end_as_at_the_start():
    def fresh():
        calls = [0]

        def function(position):
            calls[0] = (calls[0] + 1) % 3
            return position.candidates[-(calls[0] % 2)]

        return function

    words = wordle.word_lists(["ax", "ex", "ox"])  # three positions, so three shared calls
    assert lengths(fresh(), words, repeats=2) == each_afresh(fresh, words, repeats=2)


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


class Coin(enum.Enum):
    FAIR = 1

    def toss(self, words):
        return random.choice(words)


def hidden_in_libraries(folder):
    tossing, lists = pd.Series([random.choice]), pd.Series([[]])
    ufunc = np.frompyfunc(lambda count: random.randrange(count), 1, 1)
    np.save(file := folder / "calls.npy", 0)

    def growing(position):
        lists[0].append(0)
        return pick(position, len(lists[0]))

    def on_disk(position):
        np.save(file, np.load(file) + 1)
        return pick(position, np.load(file))

    return {
        "enum": lambda position: Coin.FAIR.toss(position.candidates),
        "series": lambda position: tossing[0](position.candidates),
        "ufunc": lambda position: pick(position, ufunc(99)),
        "list in a series": growing,
        "np.save": on_disk,
    }


@pytest.mark.parametrize("kind", ["enum", "series", "ufunc", "np.save"])
def test_state_and_luck_that_hide_in_libraries(kind, small, tmp_path):
    assert not wordle.simulate(hidden_in_libraries(tmp_path)[kind], small, targets=small.answers[:20]).exact


def test_state_that_hides_in_a_series(small, tmp_path):
    def fresh():
        return hidden_in_libraries(tmp_path)["list in a series"]

    assert lengths(fresh(), small) == each_afresh(fresh, small)


def test_a_rare_branch_that_draws_is_seen_at_the_end(small):
    def rarely(position):
        return (
            random.choice(position.candidates) if position.candidates == small.answers[-1:] else position.candidates[0]
        )

    assert not wordle.simulate(rarely, small).exact


def test_an_opener_drawn_from_a_new_generator(small):
    def varied(position):
        return position.candidates[0] if position.history else np.random.default_rng().choice(position.candidates)

    assert not wordle.simulate(varied, small).exact


def test_an_instance_plays_as_its_class_does(small):
    class Switching:
        switched = False

        def __call__(self, position):
            self.switched |= len(position.candidates) < 20
            return position.candidates[-self.switched]

    assert lengths(Switching(), small) == lengths(Switching, small)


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
def test_draws_that_no_seed_fixes(function):
    """Shared, the first draw would make all 60 games the same length. Apart, that has odds under one in 10**17."""
    result = wordle.simulate(function, ["ox", "ax"], targets=["ox"], repeats=60)
    assert not result.exact
    assert set(result.games["guesses"]) == {1, 2}


def test_what_cannot_be_read_is_not_trusted(small, tmp_path, capsys):
    (note := tmp_path / "n").write_text("")

    def on_disk(position):
        note.write_text(note.read_text() + "." if position.history else "")
        return pick(position, len(note.read_text()))

    result = wordle.simulate(on_disk, small, targets=small.answers[:20])
    assert not result.exact
    assert list(result.games["guesses"]) == [len(wordle.trace(on_disk, word, small)) for word in result.targets]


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
    assert len(asked) < len(set(asked)) + 130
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
    assert printed.count("call") <= len(small.answers) + 600
    assert not notes


def test_a_memo_leaves_the_interval_as_it_is(small):
    memo = {}
    one, two = (wordle.simulate(f, small) for f in (lambda word: memo.setdefault(word, 0), lambda word: 0))
    assert one.ci95 == two.ci95


def test_state_that_only_the_first_call_changes():
    def fresh():
        first = [True]
        return lambda position: position.candidates[-1 if first and first.pop() else 0]

    words = wordle.word_lists(["ax", "ex", "ox"])
    result = wordle.simulate(fresh(), words)
    assert list(result.games["guesses"]) == each_afresh(fresh, words)
    assert result.exact


def test_a_strategy_in_a_file_is_not_trusted_wherever_its_name_is_kept(tmp_path):
    (tmp_path / "mine.py").write_text("import secrets\ndef f(position): return secrets.choice(position.candidates)")
    names = [f"{tmp_path / 'mine.py'}:f"]
    result = wordle.simulate(lambda position: wordle.strategy(names[0])(position), ["ox", "ax"], repeats=30)
    assert not result.exact
    assert set(result.by_target()["max"]) == {2}


@pytest.mark.parametrize("cache", [functools.cache, functools.lru_cache(1)])
def test_a_cached_file_and_a_progress_bar_do_not_stop_sharing(cache, small, tmp_path, capsys):
    (file := tmp_path / "end").write_text("-1")
    read = cache(lambda: int(file.read_text()))
    result = wordle.simulate(lambda position: list(tqdm(position.candidates, disable=True))[read()], small)
    assert result.exact
    assert not capsys.readouterr().err
    assert list(result.games["guesses"]) == lengths(lambda position: position.candidates[-1], small)


def test_a_cached_file_that_is_read_again_stops_sharing(small, tmp_path):
    (file := tmp_path / "n").write_text("")
    read = functools.lru_cache(1)(lambda turn: file.write_text(file.read_text() + "."))
    result = wordle.simulate(
        lambda position: pick(position, read(len(position.history))), small, targets=small.answers[:20]
    )
    assert not result.exact


def test_a_large_table_is_looked_at_only_a_few_times(small, capsys):
    class Table(dict):
        def __reduce__(self):
            print("look")
            return Table, (dict(self),)

    table = Table({word: len(set(word)) for word in small.guesses})
    wordle.simulate(lambda position: max(position.candidates, key=table.get), small)
    assert capsys.readouterr().out.count("look") == 3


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


def test_scores_that_drift_are_not_shared(small, capsys):
    calls = itertools.count()
    wordle.simulate(lambda word: next(calls) // 400 * len(set(word)) % 3, small, targets=5)
    assert "keeps state" in capsys.readouterr().err
