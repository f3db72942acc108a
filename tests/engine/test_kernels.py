"""Each kernel against its plain version, on seeded random lists."""

import itertools
import multiprocessing
import subprocess
import sys
from dataclasses import replace
from functools import partial

import engines
import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordle
from wordle.choices import Choice
from wordle.engine.streams import draw, streams
from wordle.feedback import official
from wordle.patterns.codes import encode
from wordle.position import Position

READINGS = st.sampled_from([("official", official), ("fontenot", plain.fontenot_colours)])
LARGER = plain.word_lists(answers=40, extra=100)


@given(LARGER, READINGS)
def test_colours_and_splits(words, reading):
    position = Position.start(words)
    position = replace(position, left=position.left.reread(reading[0]))
    table = position.left.splitter.table(position.allowed.ids, position.left.ids)
    splits, sizes = position.splits(), position.part_sizes()
    for column, guess in enumerate(words.guesses):
        parts = plain.split(guess, position.candidates, reading[1])
        counts = sorted(map(len, parts.values()))
        assert list(table[:, column]) == [encode(reading[1](guess, word)) for word in position.candidates]
        assert position.split(guess) == parts
        assert sorted(sizes[column][sizes[column] > 0]) == counts
        expected = len(counts), counts[-1], sum(n * n for n in counts) / sum(counts), plain.entropy(counts)
        assert [measure[column] for measure in splits] == pytest.approx(expected)


@pytest.mark.parametrize(("length", "count"), [(5, 64), (5, 65), (5, 700), (6, 100), (10, 70), (10, 1100), (2, 300)])
def test_each_way_of_counting_parts(length, count):
    answers = wordle.word_lists("hunt", length=length).sample(count)
    position = Position.start(wordle.word_lists(answers))
    splits = position.splits()
    for column in range(0, count, count // 12):
        sizes = [len(part) for part in plain.split(position.guesses[column], answers).values()]
        expected = len(sizes), max(sizes), sum(size**2 for size in sizes) / count, plain.entropy(sizes)
        assert [measure[column] for measure in splits] == pytest.approx(expected, rel=1e-12)


def test_a_group_too_large_for_its_square_to_fit_32_bits():
    words = wordle.word_lists(list(map("".join, itertools.product("abcd", repeat=8))), ["zzzzzzzz"])
    assert Position.start(words).splits(["zzzzzzzz"]).expected_size.tolist() == [4**8]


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
        position.words.splitter.weighed(position.allowed.ids, position.left.ids, weights, costs),
        dict(zip(position.candidates, weights, strict=True)),
    )
    for column, guess in enumerate(words.guesses):
        parts = plain.split(guess, position.candidates).values()
        sums = sum(weight[word] * costs[rank] for part in parts for rank, word in enumerate(part))
        entropy = plain.entropy([sum(weight[word][0] for word in part) for part in parts])
        assert measured[:, column] == pytest.approx([*sums, entropy], abs=1e-9)


def plain_game(name, words, answer, seed, hard):
    score = plain.big_brain_score(words) if name == "big-brain" else lambda word: 0
    return plain.pool_game(partial(plain.pool, name, sorted(words.answers)), score, answer, seed, hard)


POOLED = ["dumb", "dumb:prose=true", "smart", "smart:prose=true", "big-brain", "random"]


@given(LARGER, st.sampled_from(POOLED), st.booleans(), st.integers(0, 99))
def test_pool_games(words, name, hard, seed):
    chosen, answers = wordle.strategy(name, hard=hard), words.answers[:4]
    expected = [plain_game(name, words, answer, seed, hard) for answer in answers]
    assert engines.guesses(chosen, words, answers, seed) == expected
    assert engines.guesses(chosen, words, answers, seed, alone=True) == expected


@pytest.mark.parametrize("name", POOLED)
def test_pool_games_over_many_blocks_of_bits(name):
    words = wordle.word_lists({*wordle.word_lists("hunt").answers[::5], "sharp", "zymic"})
    answers = ["sharp", "zymic"]
    assert engines.guesses(name, words, answers) == [plain_game(name, words, answer, 0, False) for answer in answers]


def test_draws_are_uniform_and_independent():
    luck = streams(0, ["sharp", "tiger"], 35_000)
    choice = Choice("abcdefg")
    cells = np.bincount((draw(choice, luck, 0) * 7 + draw(choice, luck, 1)).astype(int))
    assert ((cells - cells.mean()) ** 2 / cells.mean()).sum() < 85  # 99.9% of chi-squared with 48 degrees


@pytest.mark.slow
def test_kernels_load_from_the_cache_in_the_next_process():
    script = """
import wordle
from wordle.solver.kernels.search import search
print(wordle.solve(opener="salet").total, wordle.simulate("smart", repeats=1).total, len(search.stats.cache_misses))
"""
    first, second = (subprocess.check_output([sys.executable, "-c", script], text=True).split() for _ in range(2))
    assert first[:2] == second[:2]
    assert second[0] == "7920"
    assert second[2] == "0"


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
