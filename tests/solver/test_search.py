"""The solver's kernels against exhaustive search, on seeded random lists."""

import itertools
import math
from contextlib import contextmanager

import numpy as np
import plain
import pytest
from exhaustive import least_cost
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle.solver import screening, solver, subproblem
from wordle.solver.guesses import useful_guesses
from wordle.solver.kernels.batches import SMALLEST
from wordle.solver.kernels.tables import IMPOSSIBLE
from wordle.solver.objective import Objective

GUESS_FROM = st.sampled_from(["all", "all", "answers", "candidates"])
OBJECTIVES = st.sampled_from(["total", "total", "weighted", "weighted", *(f"wins-in-{n}" for n in (1, 2, 3, 3, 4, 5))])
REAL = wordle.word_lists()


@contextmanager
def as_if_large(on=True):
    """Small sets get what large ones do: subproblems of their own, all threads, and screening."""
    with pytest.MonkeyPatch.context() as patch:
        if on:
            patch.setattr(solver, "_OWN_SUBPROBLEM", 3)
            patch.setattr(solver, "_ALL_THREADS", 4)
            patch.setattr(solver, "_MANY_OPENERS", 2)
            patch.setattr(solver, "thread_count", lambda: 3)
            patch.setattr(subproblem, "_SCREENED", 3)
            patch.setattr(subproblem, "_SCREENED_MOVES", 1)
            patch.setattr(subproblem, "_FIRST_MOVES", 1)
            patch.setattr(screening, "_WORTH_A_BATCH", 1)
        yield


def long_rhymes(length):
    """Words that share so many letters that a guess leaves large parts."""
    listed = wordle.word_lists("hunt", length=length).answers
    return wordle.word_lists([word for word in listed if word.endswith("ating")][:190], listed[::400])


def aimed(words, objective, random):
    """The lists, with zero and tied weights if they count; the cost of a game; and a solution's cost."""
    if objective == "weighted":
        weights = {word: random.choice([0, 1, 1, 2, 7, 1000, random.random()]) for word in words.answers}
        weights[words.answers[0]] = weights[words.answers[0]] or 3
        whole, words = sum(weights.values()), wordle.word_lists(words, weights=weights)
        return words, lambda word, turns: turns * weights[word] / whole, lambda row: row.weighted_mean
    if objective == "total":
        return words, lambda word, turns: turns, lambda row: row.total
    return words, lambda word, turns: turns > int(objective[8:]), lambda row: len(words.answers) - row.wins


def check(words, objective, random, limit, hard, guess_from="all", opening=()):
    words, cost, cost_of = aimed(words, objective, random)
    rules = {"hard": hard, "guess_from": guess_from, "max_guesses": limit, "opener": opening, "objective": objective}
    default = 20 if words.rule else 99 if "wins" in objective else 6
    least = least_cost(words, limit or default, hard, guess_from, opening, cost)
    if least == math.inf:
        with pytest.raises(wordle.NoStrategyError, match="This is proven"):
            wordle.solve(words, **rules)
        return
    solution = wordle.solve(words, **rules)
    verdict = wordle.verify(solution.tree, words, hard=hard)
    assert solution.proven
    assert verdict.ok
    assert max(verdict.histogram) <= (limit or 99)
    assert solution.total == verdict.total
    played = sum(cost(word, len(path)) for word, path in solution.tree.paths.items())
    assert [cost_of(solution), played] == pytest.approx([least, least], abs=1e-9)


@pytest.mark.slow
@settings(max_examples=500)
@given(
    plain.word_lists(answers=18, extra=10, lengths=(2, 3, 4, 5, 7)),
    OBJECTIVES,
    st.randoms(use_true_random=True),
    st.sampled_from([1, 2, 3, 3, 4, 4, 5, None]),
    st.booleans(),
    GUESS_FROM,
    st.integers(0, 2),
    st.booleans(),
)
def test_each_objective_agrees_with_exhaustive_search(words, objective, random, limit, hard, guess_from, fixed, large):
    with as_if_large(large):
        check(words, objective, random, limit, hard, guess_from, words.guesses[:fixed])


@pytest.mark.slow
@settings(max_examples=14)
@given(OBJECTIVES, st.randoms(use_true_random=True), st.sampled_from([3, 4, 6]), st.booleans(), st.booleans())
def test_it_agrees_over_several_blocks_of_lanes(objective, random, limit, hard, large):
    ending = random.choice(["tch", "ght", "und", "ly", "ck", "ve", "ll"])
    answers = random.sample([word for word in REAL.answers if word.endswith(ending)], 6) + random.sample(
        REAL.answers, 2
    )
    words = wordle.word_lists(list(dict.fromkeys(answers)), random.sample(REAL.guesses, 130))
    assert len(useful_guesses(words, words.coded.answer_ids, np.arange(len(words.guesses)), hard, hard)) > 64
    with as_if_large(large):
        check(words, objective, random, limit, hard)


@pytest.mark.slow
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("ending", "limit"), [("tch", 4), ("ght", 3), ("und", 6), ("ly", 4), ("ck", 4), ("ve", 5)])
def test_a_sweep_agrees_on_real_words_that_rhyme(ending, limit, hard):
    words = wordle.word_lists([word for word in REAL.answers if word.endswith(ending)][:30], REAL.guesses[::900])
    with as_if_large():
        table = wordle.rank_openers(words, words.guesses[:4], hard=hard, max_guesses=limit)
    totals = dict(zip(table["opener"], table["total"].astype(float).fillna(math.inf), strict=True))
    assert totals == {opener: least_cost(words, limit, hard, opening=[opener]) for opener in totals}


@settings(max_examples=80)
@given(
    plain.word_lists(answers=12, extra=3, lengths=(3, 4, 5, 7)),
    OBJECTIVES,
    st.randoms(use_true_random=True),
    st.integers(2, 6),
    st.booleans(),
    GUESS_FROM,
    st.integers(1, 4),
)
def test_the_best_pairs_agree_with_exhaustive_search(words, objective, random, limit, hard, guess_from, top):
    words, cost, cost_of = aimed(words, objective, random)
    pick = words.guesses if guess_from == "all" else words.answers
    costs = {pair: least_cost(words, limit, hard, guess_from, pair, cost) for pair in itertools.permutations(pick, 2)}
    distinct = costs.values() if hard else [min(costs[a, b], costs[b, a]) for a, b in itertools.combinations(pick, 2)]
    best = sorted(least for least in distinct if least < math.inf)
    rules = {"hard": hard, "guess_from": guess_from, "max_guesses": limit, "objective": objective}
    table = wordle.rank_openers(words, size=2, top=top, **rules)
    found = [cost_of(row) for row in table.itertuples()]
    assert len(found) >= len(best[:top])
    assert found == pytest.approx(best[: len(found)], abs=1e-9)
    assert found == pytest.approx([costs[tuple(pair.split("+"))] for pair in table["opener"]], abs=1e-9)
    if objective != "weighted" and best:  # every tie for the last place is listed
        assert len(found) == sum(least <= best[:top][-1] for least in best)
    if len(distinct) > len(table):
        assert table.attrs["others"].startswith(f"{len(distinct) - len(table)} pairs")


def test_held_to_candidates_a_family_of_rhymes_may_need_the_other_words():
    words = wordle.word_lists("abled batch fuzzy gamma gatch match mauve natch patch ratch sonar squad".split())  # noqa: SIM905
    least = least_cost(words, 4, guess_from="candidates")
    assert wordle.solve(words, guess_from="candidates", max_guesses=4).total == least == 31


def test_a_fixed_pair_leaves_later_guesses_held_to_candidates():
    words = wordle.word_lists("aroma bares beard cares fancy fares lower nares rares rebus rough scant".split())  # noqa: SIM905
    for row in wordle.rank_openers(words, size=2, top=100, guess_from="candidates").itertuples():
        assert row.total == least_cost(words, 6, guess_from="candidates", opening=row.opener.split("+"))


@pytest.mark.parametrize("objective", ["total", "weighted", "wins-in-2", "wins-in-3", "wins-in-4"])
@pytest.mark.parametrize("breadth", [1, 3])
def test_a_narrow_search_finds_every_answer(objective, breadth):
    words = wordle.word_lists(REAL.answers[::9], REAL.guesses[::30])
    for opener in (words.answers[0], "aahed"):
        solution = wordle.solve(words, opener=opener, objective=objective, breadth=breadth)
        assert wordle.verify(solution.tree, words).ok
        assert not solution.proven


@given(plain.word_lists(answers=40, extra=100), st.booleans())
def test_a_dropped_guess_splits_no_better_than_a_kept_one(words, hard):
    places = useful_guesses(words, words.coded.answer_ids, np.arange(len(words.guesses)), hard, hard)
    kept = [words.guesses[i] for i in places]
    assert set(words.answers) <= set(kept)
    for dropped in set(words.guesses) - set(kept):
        covers = [guess for guess in kept if plain.refines(guess, dropped, words.answers)]
        assert any(plain.refines(dropped, guess, words.answers) for guess in covers) if hard else covers


def whole_problem(words, objective="total", hard=False):
    state = wordle.Position.start(words, hard=hard)
    goal, memory = Objective.of(objective, words, state.left.ids), np.zeros(1 << 16, np.int64)
    return subproblem.Subproblem(state, subproblem.Shared(goal, 8, 0, memory, np.zeros(1, np.int64)))


@given(plain.word_lists(answers=40, extra=100))
def test_the_bound_is_the_least_excess(words):
    best = max(len(plain.split(guess, words.answers)) + (guess in words.answers) for guess in words.guesses)
    assert whole_problem(words).lower_bound(words.coded.answer_ids, (), 20)[0] == 3 * len(words.answers) - best


@pytest.mark.slow
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("objective", ["total", "wins-in-3"])
@pytest.mark.parametrize("length", [5, 9])
def test_screening_gives_each_guess_the_least_excess_of_its_large_parts(objective, hard, length):
    words = wordle.word_lists(REAL.answers[::12], REAL.guesses[::90]) if length == 5 else long_rhymes(length)
    problem, ids, hit = whole_problem(words, objective, hard), words.coded.answer_ids, objective == "total"
    with as_if_large():
        lows = problem._screened(subproblem.Task(ids, (), 6, 0, IMPOSSIBLE))
    for column in range(0, len(problem.guesses), 23):
        guess, expected = words.guesses[problem.guesses[column]], len(ids) * hit
        for row, part in plain.split(guess, words.answers).items():
            legal = wordle.Position.start(words, hard=hard).after(guess, row).guesses
            large = len(part) >= SMALLEST
            most = max(len(plain.split(g, part)) + (hit and g in part) for g in legal) if large else len(part) + hit
            expected += 0 if part == (guess,) else len(part) * (1 + 2 * hit) - most
        assert lows[column] == expected


def test_screening_counts_more_parts_than_fit_in_a_byte():
    listed = wordle.word_lists("hunt", length=8).answers
    answers = [word for word in listed if not set(word) & set("jq")][::70]
    words = wordle.word_lists(answers, ["jjjjqqqq"])
    parts = wordle.Position.start(words).splits(answers).parts.max()
    assert parts > 256
    with as_if_large():
        problem = solver.Solver(wordle.Position.start(words), Objective("total", words), 6).root(every_guess=True)
        lows = problem.guess_bounds(words.coded.answer_ids, (), 6, IMPOSSIBLE)
    assert lows[words.coded.index["jjjjqqqq"]] == 4 * len(answers) - parts - 1


@pytest.mark.parametrize(
    ("rule", "settings"),
    [("official", {}), ("official", {"hard": True}), ("official", {"objective": "wins-in-3"}), ("naive", {})],
)
def test_screening_all_openers_changes_no_ranking(rule, settings, monkeypatch):
    words = wordle.word_lists(REAL.answers[::8], REAL.guesses[::30], feedback=rule)
    costed = []
    leaves = solver.Solver._leaves
    monkeypatch.setattr(solver.Solver, "_leaves", lambda self, opening: costed.append(opening) or leaves(self, opening))
    screened = wordle.rank_openers(words, top=5, **settings)
    assert len(costed) < len(words.guesses) * 0.6  # the others were ruled out with no look of their own
    monkeypatch.setattr(solver, "_MANY_OPENERS", math.inf)
    assert wordle.rank_openers(words, top=5, **settings).equals(screened)
