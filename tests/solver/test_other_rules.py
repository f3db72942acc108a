"""The solver under other feedback rules, against exhaustive search and the published optima of Mastermind."""

import itertools
import json
import math
import zlib
from contextlib import contextmanager
from random import Random

import plain
import pytest
from exhaustive import least_cost
from hypothesis import given, settings
from hypothesis import strategies as st
from test_search import GUESS_FROM, OBJECTIVES, REAL, aimed, as_if_large, check

import wordle
from wordle.feedback import counts, official
from wordle.solver import solver, subproblem

CODES = ["".join(pegs) for pegs in itertools.product("abcdef", repeat=4)]


def equalities(guess, answer):
    return [(guess + answer).index(letter) for letter in guess + answer]


# What a random rule looks at. The first three only compare letters. The rest care which letter or word it is.
VIEWS = [
    official,
    counts,
    equalities,
    lambda guess, answer: (counts(guess, answer), "a" in answer),
    lambda guess, answer: (official(guess, answer), guess),
    lambda guess, answer: (guess, answer),
]


@st.composite
def games(draw, answers, extra):
    """Lists with a rule that turns what it sees into one of a few patterns, at random."""
    words = draw(plain.word_lists(answers, extra, lengths=(2, 3, 4, 5, 7)))
    view = draw(st.sampled_from(VIEWS))
    salt = draw(st.integers(0, 1000))
    every_pattern = ["".join(tiles) for tiles in itertools.product("BYG", repeat=words.length)]
    patterns = every_pattern[:-1][: draw(st.sampled_from([1, 2, 2, 3, 3, 5, 8]))]

    def rule(guess, answer):
        if guess == answer:
            return "G" * len(guess)
        return patterns[zlib.adler32(repr((salt, view(guess, answer))).encode()) * 2654435761 % 8191 % len(patterns)]

    return wordle.word_lists(words, feedback=rule)


@contextmanager
def as_if_crowded(on=True):
    """Every set gets the bounds that count patterns, and any rule's large sets are screened."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subproblem, "_SCREENED_PATTERNS", 1)
        if on:
            patch.setattr(subproblem, "_WORDS_PER_PATTERN", 0)
        yield


def greens(guess, answer):
    return official(guess, answer).replace("Y", "B")


def swapped(guess, answer):
    """It tells just what the official rule does."""
    return official(guess, answer).translate(str.maketrans("YB", "BY"))


@pytest.mark.slow
@settings(max_examples=300)
@given(
    games(answers=11, extra=6),
    OBJECTIVES,
    st.randoms(use_true_random=True),
    st.sampled_from([2, 3, 4, 4, 5, 6, None]),
    GUESS_FROM,
    st.integers(0, 2),
    st.booleans(),
    st.booleans(),
)
def test_random_rules_agree_with_exhaustive_search(words, objective, random, limit, guess_from, fixed, large, crowded):
    with as_if_large(large), as_if_crowded(crowded):
        check(words, objective, random, limit, False, guess_from, words.guesses[:fixed])


@pytest.mark.slow
@pytest.mark.parametrize("objective", ["total", "weighted", "wins-in-4", "wins-in-5"])
def test_a_crowded_list_agrees_with_exhaustive_search(objective):
    words = wordle.word_lists(REAL.answers[::100], feedback=few)
    check(words, objective, Random(0), 7, False)


def few(guess, answer):
    """Only whether two or more letters are shared."""
    if guess == answer:
        return "GGGGG"
    return "YBBBB" if len(set(guess) & set(answer)) > 1 else "BBBBB"


@settings(max_examples=25)
@given(games(answers=8, extra=2), OBJECTIVES, st.randoms(use_true_random=True), GUESS_FROM, st.booleans())
def test_the_best_pair_agrees_under_random_rules(words, objective, random, guess_from, crowded):
    words, cost, cost_of = aimed(words, objective, random)
    pick = words.guesses if guess_from == "all" else words.answers
    costs = [least_cost(words, 5, False, guess_from, pair, cost) for pair in itertools.permutations(pick, 2)]
    with as_if_crowded(crowded):
        table = wordle.rank_openers(words, size=2, top=1, guess_from=guess_from, max_guesses=5, objective=objective)
    found = min((cost_of(row) for row in table.itertuples()), default=math.inf)
    assert found == pytest.approx(min(costs, default=math.inf), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("crowded", [False, True])
@pytest.mark.parametrize("objective", ["total", "weighted", "wins-in-3", "wins-in-4"])
def test_a_rule_that_tells_as_much_has_the_official_optimum(objective, crowded):
    answers = REAL.answers[::6]
    weights = {word: 1 / rank for rank, word in enumerate(answers, 1)}
    usual = wordle.word_lists(answers, REAL.guesses[::60], weights=weights)
    search = {"opener": "aahed", "objective": objective, "max_guesses": 5}
    figure = {"total": "total", "weighted": "weighted_mean"}.get(objective, "wins")
    expected = getattr(wordle.solve(usual, **search), figure)
    with as_if_large(), as_if_crowded(crowded):
        found = wordle.solve(wordle.word_lists(usual, feedback=swapped), **search)
    assert getattr(found, figure) == pytest.approx(expected, abs=1e-9)


@pytest.fixture(scope="module")
def mastermind():
    return wordle.word_lists(CODES, feedback="counts")


@pytest.mark.parametrize(("limit", "total"), [(None, 5625), (5, 5626)])
def test_mastermind_takes_what_koyama_and_lai_published(mastermind, limit, total):
    solution = wordle.solve(mastermind, max_guesses=limit)
    verdict = wordle.verify(solution.tree, mastermind)
    assert solution.proven
    assert "over all openers" in solution.search
    assert solution.tree.opener == "aabc"
    assert verdict.ok
    assert verdict.total == total
    assert max(verdict.histogram) == (limit or 6)


def test_openers_that_are_alike_get_one_total(mastermind):
    table = wordle.rank_openers(mastermind, ["aabb", "fcfc", "abcd", "fdba"])
    assert table["total"].tolist() == [5673, 5673, 5702, 5702]


def only_a_is_counted(guess, answer):
    return counts(guess, answer) if "a" in guess or guess == answer else "BBB"


def only_the_last_place_shows(guess, answer):
    return "GGG" if guess == answer else "BB" + official(guess, answer)[2]


@pytest.mark.parametrize(
    "changes",
    [
        {"feedback": "counts"},
        {"feedback": only_a_is_counted},
        {"feedback": only_the_last_place_shows},
        {"feedback": "counts", "weights": {"aaa": 1, "aab": 50}},
        {},
    ],
)
@pytest.mark.parametrize("answers", [8, 7])
def test_openers_are_alike_only_where_the_rule_the_answers_and_the_weights_allow(changes, answers):
    codes = ["".join(pegs) for pegs in itertools.product("ab", repeat=3)]
    if "weights" in changes:
        changes = changes | {"weights": dict.fromkeys(codes, 1) | changes["weights"]}
    words = wordle.word_lists(codes[:answers], codes, **changes)
    for row in wordle.rank_openers(words, codes, max_guesses=9).itertuples():
        weights = {word: words.weights.get(word, 1) for word in words.answers}
        least = least_cost(words, 9, opening=[row.opener], cost=lambda word, turns: turns * weights[word])  # noqa: B023
        assert getattr(row, "weighted_mean", row.mean) == pytest.approx(least / sum(weights.values()))


@pytest.mark.slow
def test_hunts_rule_costs_salet_nine_guesses():
    assert wordle.solve(wordle.word_lists("original", feedback="naive"), opener="salet").total == 7929


def test_another_rule_may_take_more_than_six_guesses():
    words = wordle.word_lists(REAL.answers[:9], feedback=lambda guess, answer: ("G" if guess == answer else "B") * 5)
    solution = wordle.solve(words)
    assert solution.total == sum(range(1, 10))
    assert "within 20 guesses" in solution.search
    assert wordle.simulate("optimal", words).total == solution.total
    with pytest.raises(wordle.NoStrategyError, match=r"within 6 guesses.*This is proven"):
        wordle.solve(words, max_guesses=6)


def test_a_search_that_is_too_slow_is_refused_and_breadth_is_offered(monkeypatch):
    monkeypatch.setattr(solver, "_PATIENCE", 10**6)
    words = wordle.word_lists(REAL.answers[::20], feedback=greens)
    for search in (wordle.solve, wordle.rank_openers):
        with pytest.raises(wordle.WordleError, match=r"too slowly.*--breadth 5.*breadth of 116"):
            search(words)
    narrow = wordle.solve(words, breadth=5)
    whole = wordle.solve(words, breadth=116)
    assert wordle.verify(narrow.tree, words).ok
    assert not narrow.proven
    assert whole.proven
    assert whole.total <= narrow.total


def test_the_command_names_the_rule_of_its_proof(cli, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(REAL.answers[::40]))
    status, output, _ = cli("solve", "--words", tmp_path / "words.txt", "--feedback", "counts", "--json")
    assert status == 0
    assert json.loads(output)["proven"]
    assert "counts" in json.loads(output)["words"]
