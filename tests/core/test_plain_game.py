"""The few files of the game play every game alone, under any rule, and their text is the definition."""

import ast
import graphlib
import json
import shutil
import subprocess
import sys
import zlib

import engines
import grimp
import plain
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle import feedback
from wordle.patterns.formulas import follows_formula

CORE = ["feedback", "game", "position", "strategies", "wordlists"]
MASTERMIND = ["".join("abcdef"[number // 6**place % 6] for place in range(4)) for number in range(6**4)]
MEASURES = {
    "most-parts": len,
    "minimax": lambda sizes: -max(sizes),
    "entropy": plain.entropy,
    "expected-size": lambda sizes: -sum(size * size for size in sizes) / sum(sizes),
}


def python(script, cwd=ROOT):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=cwd, check=True)


def test_the_core_loads_neither_numba_nor_pandas():
    script = f"import sys; from wordle import {', '.join(CORE)}; print(sorted(sys.modules))"
    loaded = ast.literal_eval(python(script).stdout)
    assert not {"numba", "llvmlite", "pandas", "matplotlib"} & set(loaded)


def test_the_core_loads_only_what_it_uses():
    ours = "print([name.removeprefix('wordle.') for name in sys.modules if name.startswith('wordle.')])"
    script = f"import sys, wordle; from wordle import {', '.join(CORE)}; {ours}; wordle.simulate('smart'); {ours}"
    core, playing = map(ast.literal_eval, python(script).stdout.splitlines())
    assert not [name for name in core if name.startswith(("files.words", "files.disk", "engine", "trees", "lab"))]
    assert not [
        name for name in playing if name.startswith(("files.words", "solver", "trees.foreign", "trees.reading"))
    ]


def test_no_files_form_a_circle():
    graph = grimp.build_graph("wordle", cache_dir=None)
    # The package's own file names every public name, but loads none until it is used.
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules - {"wordle"}}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) >= len(imports) > 100


def test_the_faster_engines_know_the_rules_as_they_stand():
    words = wordle.word_lists()
    assert all(follows_formula(words.guesses, reading) for reading in feedback.READINGS)
    words.require_official("Hard mode", hard=True)


GAMES = """
import json, wordle
whole = wordle.word_lists()
words = wordle.word_lists(whole.answers[::30], whole.guesses[::90])
def erring(position, rng): return position.candidates[rng.integers(len(position.candidates))]
names = "dumb smart big-brain fontenot random casual expected-size entropy minimax most-parts".split()
games = []
for one in [*names, erring, lambda word: len(set(word)), lambda position: position.best(position.splits().parts)]:
    for hard in (False, True):
        result = wordle.compare(one, words=words, seed=3, hard=hard).results.popitem()[1]
        games += [result.games["guesses"].tolist(), result.ci95, wordle.tree(one, words, hard=hard).paths]
    games.append(wordle.trace(one, words.guesses[0], words).guesses)
print(json.dumps(games))
"""


@pytest.mark.slow
def test_without_numba_the_games_are_the_same():
    refusals = """
for call in ("solve(words)", "simulate('weighted-entropy', words)", "Assistant(words).advice()"):
    try: eval(f"wordle.{call}")
    except wordle.WordleError as error: print(error)
wordle.plots.histogram, wordle.studies.place_counts, wordle.Report, wordle.Game
"""
    without = python(f"import sys; sys.modules['numba'] = None\n{GAMES}{refusals}")
    games, *messages = without.stdout.splitlines()
    assert json.loads(games) == json.loads(python(GAMES).stdout)
    assert len(messages) == 3
    assert len(set(messages)) == 1
    assert "need Numba" in messages[0]


def random_rule(salt):
    def rule(guess, answer):
        number = zlib.crc32(f"{salt} {guess} {answer}".encode())
        colours = "".join("BYG"[number // 3**place % 3] for place in range(len(guess) - 1))
        return "G" * len(guess) if guess == answer else colours + "BY"[number >> 30 & 1]

    return rule


RULES = st.one_of(st.integers().map(random_rule), st.sampled_from([feedback.official, feedback.naive, feedback.counts]))


@settings(max_examples=60)
@given(plain.word_lists(answers=20, lengths=(2, 3, 5, 6)), RULES, st.sampled_from(list(MEASURES)), st.integers(0, 99))
def test_games_equal_brute_force_under_any_rule(lists, rule, name, seed):
    def left(guesses, answer):
        return [word for word in sorted(lists.answers) if all(rule(g, word) == rule(g, answer) for g in guesses)]

    words, answers = wordle.word_lists(lists, feedback=rule), lists.answers[:4]
    greedy = [plain.greedy_game(MEASURES[name], words, answer, rule) for answer in answers]
    drawn = [plain.pool_game(left, lambda word: 0, answer, seed, False) for answer in answers]
    for alone in (True, False):
        assert engines.guesses(name, words, answers, alone=alone) == greedy
        assert engines.guesses("random", words, answers, seed, alone) == drawn


@given(plain.word_lists())
def test_the_other_rules(words):
    for guess, answer in zip(words.guesses, reversed(words.guesses), strict=True):
        assert feedback.naive(guess, answer) == plain.hunt_colours(guess, answer)
        assert feedback.counts(guess, answer) == "".join(sorted(feedback.official(guess, answer), key="GYB".index))


@pytest.mark.slow
def test_the_published_mastermind_totals():
    words = wordle.word_lists(MASTERMIND, feedback="counts")
    totals = [wordle.simulate(name, words).total for name in ("minimax", "expected-size", "entropy", "most-parts")]
    assert totals == [5801, 5696, 5722, 5668]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "script", "expected"),
    [
        (
            "    return pattern\n",
            '    return "".join(sorted(pattern, key="GYB".index))\n',
            "pegs = wordle.word_lists(words, feedback='counts')\n"
            "print(total(words) == total(pegs), words.name, wordle.solve(words).total == wordle.solve(pegs).total)",
            "True custom (edited feedback) True",
        ),
        (
            "if word.count(letter) < count:",
            "if False:",
            "print(refusal(lambda: wordle.simulate('entropy', words, hard=True)))",
            "Hard mode cannot follow your edit to feedback.hard_mode_fault",
        ),
        (
            "TURNS = 6",
            "TURNS = 4",
            "text = repr([wordle.simulate('random', words), wordle.verify(wordle.tree('random', words), words)])\n"
            "print('six' in text, text.count('four'))",
            "False 2",
        ),
    ],
)
def test_an_edit_to_the_rules_is_followed_or_refused(old, new, script, expected, tmp_path):
    shutil.copytree(ROOT / "wordle", tmp_path / "wordle")
    (tmp_path / "data").symlink_to(ROOT / "data")
    file = tmp_path / "wordle/feedback.py"
    file.write_text(file.read_text().replace(old, new, 1))
    start = """
import wordle
words = wordle.word_lists(wordle.word_lists().answers[::20])
def total(words): return [wordle.simulate(name, words).total for name in ("random", "entropy", "fontenot")]
def refusal(call, *arguments):
    try: call(*arguments)
    except wordle.WordleError as error: return error
"""
    assert python(start + script, tmp_path).stdout.startswith(expected)
