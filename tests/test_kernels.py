"""Each kernel against its plain version, on seeded random lists."""

import math
import multiprocessing
import subprocess
import sys

import numpy as np
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle.engine.kernels.bits import draw
from wordle.engine.playing import streams
from wordle.engine.state import Rules, State
from wordle.feedback import Turn, encode, hard_mode_fault, official
from wordle.position import Position
from wordle.solver.arena import Arena, useful_guesses
from wordle.strategies import big_brain_score

READINGS = st.sampled_from([("official", official), ("fontenot", plain.fontenot_colours)])
LARGER = plain.word_lists(answers=40, extra=100)


@given(LARGER, READINGS)
def test_colours_and_splits(words, reading):
    position = Position(State.start(words, Rules(reading=reading[0])))
    table, splits, sizes = position.state.splitter().table(), position.splits(), position.part_sizes()
    for column, guess in enumerate(words.guesses):
        parts = plain.split(guess, position.candidates, reading[1])
        counts = sorted(map(len, parts.values()))
        assert list(table[:, column]) == [encode(reading[1](guess, word)) for word in position.candidates]
        assert position.split(guess) == parts
        assert sorted(sizes[column][sizes[column] > 0]) == counts
        expected = len(counts), counts[-1], sum(n * n for n in counts) / sum(counts), plain.entropy(counts)
        assert [measure[column] for measure in splits] == pytest.approx(expected)


def test_an_alphabet_too_large_for_a_byte():
    words = [chr(0x4E00 + i) + chr(0x4E00 + (i + 256) % 300) for i in range(300)]
    position = Position.start(words)
    assert list(position.splits().parts) == [len(plain.split(guess, words)) for guess in position.guesses]
    assert wordle.simulate("random", words).max < len(words)


@given(LARGER, st.integers(0, 99))
def test_weighed_splits(words, seed):
    position, random = Position.start(words), np.random.default_rng(seed)
    weights, costs = random.random((2, len(words.answers), 2))
    weights /= weights.sum(axis=0)
    measured, weight = (
        position.state.splitter().weighed(weights, costs),
        dict(zip(position.candidates, weights, strict=True)),
    )
    for column, guess in enumerate(words.guesses):
        parts = plain.split(guess, position.candidates).values()
        sums = sum(weight[word] * costs[rank] for part in parts for rank, word in enumerate(part))
        entropy = plain.entropy([sum(weight[word][0] for word in part) for part in parts])
        assert measured[:, column] == pytest.approx([*sums, entropy], abs=1e-9)


def plain_game(name, words, answer, stream, hard):
    score = big_brain_score(words) if name == "big-brain" else lambda word: 0
    played = []
    while played[-1:] != [answer]:
        history = [Turn(guess, official(guess, answer)) for guess in played] if hard else []
        left = [w for w in plain.pool(name, sorted(words.answers), played, answer) if not hard_mode_fault(w, history)]
        top = max(map(score, left))
        best = [word for word in left if score(word) == top]
        played.append(best[int(draw(stream, len(played), len(best))[0])])
    return played


POOLED = ["dumb", "dumb:prose=true", "smart", "smart:prose=true", "big-brain", "random"]


@given(LARGER, st.sampled_from(POOLED), st.booleans(), st.integers(0, 99))
def test_pool_games(words, name, hard, seed):
    for answer in words.answers[:4]:
        expected = plain_game(name, words, answer, streams(seed, [answer], 1), hard)
        assert wordle.trace(name, answer, words, seed=seed, hard=hard).guesses == expected


@pytest.mark.parametrize("name", POOLED)
def test_pool_games_over_many_blocks_of_bits(name):
    words = wordle.word_lists({*wordle.word_lists("hunt").answers[::5], "sharp", "zymic"})
    for answer in ["sharp", "zymic"]:
        assert wordle.trace(name, answer, words).guesses == plain_game(
            name, words, answer, streams(0, [answer], 1), False
        )


def test_draws_are_uniform_and_independent():
    luck = streams(0, ["sharp", "tiger"], 35_000)
    cells = np.bincount((draw(luck, 0, 7) * 7 + draw(luck, 1, 7)).astype(int))
    assert ((cells - cells.mean()) ** 2 / cells.mean()).sum() < 85  # 99.9% of chi-squared with 48 degrees


@given(LARGER, st.booleans())
def test_a_dropped_guess_splits_no_better_than_a_kept_one(words, hard):
    ids = useful_guesses(words, words.coded.answer_ids, np.arange(len(words.guesses)), hard)
    kept = [words.guesses[i] for i in ids]
    assert set(words.answers) <= set(kept)
    for dropped in set(words.guesses) - set(kept):
        covers = [guess for guess in kept if plain.refines(guess, dropped, words.answers)]
        assert any(plain.refines(dropped, guess, words.answers) for guess in covers) if hard else covers


@given(LARGER)
def test_the_bound_is_the_least_excess(words):
    arena, n = Arena(Position.start(words), None, np.zeros(1, np.int64)), len(words.answers)
    best = max(len(plain.split(guess, words.answers)) + (guess in words.answers) for guess in words.guesses)
    assert arena.lower_bound(words.coded.answer_ids, (), 20)[0] == 3 * n - best


@settings(max_examples=600)
@given(
    plain.word_lists(answers=18, extra=10, lengths=(2, 3, 4, 5, 7)),
    st.integers(1, 5),
    st.booleans(),
    st.sampled_from(["all", "all", "answers", "candidates"]),
    st.integers(0, 2),
)
def test_the_solver_agrees_with_exhaustive_search(words, limit, hard, guess_from, fixed):
    rules = {"hard": hard, "guess_from": guess_from, "max_guesses": limit, "opener": words.guesses[:fixed]}
    least = plain.least_total(words, limit, hard, guess_from, words.guesses[:fixed])
    if least == math.inf:
        with pytest.raises(wordle.NoStrategyError, match="This is proven"):
            wordle.solve(words, **rules)
        return
    solution = wordle.solve(words, **rules)
    verdict = wordle.verify(solution.tree, words, hard=hard)
    assert solution.proven and verdict.ok and max(verdict.histogram) <= limit
    assert solution.total == verdict.total == least == wordle.tree("optimal", words, **rules).total


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("ending", "limit"), [("tch", 4), ("ght", 3), ("und", 6), ("ly", 4), ("ck", 4), ("ve", 5)])
def test_the_solver_agrees_on_real_words_that_rhyme(ending, limit, hard):
    real = wordle.word_lists()
    words = wordle.word_lists([word for word in real.answers if word.endswith(ending)][:30], real.guesses[::900])
    table = wordle.rank_openers(words, words.guesses[:4], hard=hard, max_guesses=limit)
    totals = dict(zip(table["opener"], table["total"].astype(float).fillna(math.inf), strict=True))
    assert totals == {opener: plain.least_total(words, limit, hard, opening=[opener]) for opener in totals}


def test_kernels_load_from_the_cache_in_the_next_process():
    script = """
import wordle
from wordle.solver.kernels.search import search
print(wordle.solve(opener="salet").total, wordle.simulate("smart", repeats=1).total, len(search.stats.cache_misses))
"""
    first, second = (subprocess.check_output([sys.executable, "-c", script], text=True).split() for _ in range(2))
    assert first[:2] == second[:2] and second[0] == "7920" and second[2] == "0"


def test_importing_compiles_nothing():
    script = """
from numba.core import event
with event.install_recorder("numba:compile") as recorder:
    from wordle import *
print(len(recorder.buffer))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0\n"


def entropy_total():
    return wordle.simulate("entropy", targets=20).total


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_child_can_run_kernels():
    expected = entropy_total()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(entropy_total).get(60) == expected
