"""A folder of strategies gives one table, whatever each of them does."""

import json
import signal
import subprocess
import time

import matplotlib.pyplot as plt
import psutil
import pytest
from conftest import WORDLE, process

import wordle

pytestmark = pytest.mark.slow

FIRST = "def play(candidates): return candidates[0]"
SLEEPER = """
import os, pathlib, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
pathlib.Path(__file__).with_suffix(".pids").write_text(f"{os.getpid()} {child.pid}")
"""
ENTRIES = {
    "first": (FIRST, "finished", ""),
    "random": ("import random\ndef play(candidates): return random.choice(candidates).upper()", "finished", ""),
    "scorer": ("def play(word): return len(set(word))", "finished", ""),
    "a class": ("class play:\n    def __call__(self, candidates): return candidates[-1]", "finished", ""),
    "=helped": ("from _helper import END\ndef play(candidates): return candidates[END]", "finished", ""),
    "noisy": (f"import os\nprint('[]' * 10**5)\nos.write(1, b'junk')\n{FIRST}", "finished", ""),
    "meddling": (f"import wordle\nwordle.Position.start = None\n{FIRST}", "finished", ""),
    "leaves a child": (SLEEPER + FIRST, "finished", ""),
    "syntax": ("def play(position)\n    pass", "syntax error", "line 1"),
    "unnamed": ("def guess(position): pass", "no strategy", "called play"),
    "shapeless": ("def play(state): pass", "refused", "given by name"),
    "raises": ("def play(position):\n    return 1 / 0", "exception", "ZeroDivisionError"),
    "imports": ("import no_such_library", "exception", "no_such_library"),
    "asks": ("input('word? ')", "exception", "EOFError"),
    "exits": ("import sys\nsys.exit(0)", "exit", "SystemExit"),
    "exits hard": ("import os\ndef play(position): os._exit(0)", "exit", "status 0"),
    "illegal": ("def play(position): return 'zzzzz'", "illegal word", "'zzzzz'"),
    "crashes": ("import ctypes\ndef play(position): ctypes.string_at(0)", "crash", "Segmentation"),
    "greedy": ("import time\nkept = b'x' * 900_000_000\ntime.sleep(60)", "too much memory", "700 MB"),
    "loops": (SLEEPER + "while True: pass", "time-out", "5 seconds"),
}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_all_end(folder, count):
    pids = [int(pid) for file in folder.glob("*.pids") for pid in file.read_text().split()]
    assert len(pids) == count
    wait_for(lambda: all(map(has_ended, pids)))


def test_twenty_files_give_one_table(tmp_path, small):
    for name, (text, _, _) in ENTRIES.items():
        (tmp_path / f"{name}.py").write_text(text)
    (tmp_path / "_helper.py").write_text("END = -1")
    (tmp_path / "words.txt").write_text("\n".join(small.answers))
    flags = ["--answers", tmp_path / "words.txt", "--timeout", 5, "--memory", 700, "--limit", 6, "--json", "--out"]
    run = process("tournament", tmp_path, *flags, tmp_path / "table.csv")
    assert run.returncode == 0, run.stderr
    printed = json.loads(run.stdout)
    rows = {row["strategy"]: row for row in printed["table"]}
    assert len(rows) == len(ENTRIES) == 20
    for name, (_, status, cause) in ENTRIES.items():
        row = rows[f"{name}.py"]
        assert (row["status"], cause in row["cause"], row["mean"] is None) == (status, True, status != "finished"), name
    first = wordle.simulate(lambda candidates: candidates[0], list(small.answers), limit=6)
    assert rows["first.py"]["mean"] == rows["noisy.py"]["mean"] == pytest.approx(first.mean)
    assert (rows["first.py"]["basis"], rows["random.py"]["basis"]) == ("exact", "sampled")
    assert len(printed["differences"]) == 8 * 7 / 2
    assert "\n'=helped.py," in (tmp_path / "table.csv").read_text()
    assert_all_end(tmp_path, 4)


def test_a_tournament_is_a_comparison_in_its_setting(tmp_path, small):
    (tmp_path / "first.py").write_text(FIRST.replace("play", "pick"))
    (tmp_path / "last.py").write_text("def pick(candidates): return candidates[-1]")
    (tmp_path / "bad.py").write_text("raise ValueError('<b>')")
    words = wordle.word_lists(small, feedback=lambda guess, answer: wordle.feedback.naive(guess, answer))
    options = {"opener": small.guesses[0], "targets": 30, "record": True}
    played = wordle.tournament(tmp_path, words, name="pick", **options)
    direct = wordle.simulate(f"{tmp_path}/last.py:pick", words, **options)
    assert played.results["last.py"].moves.equals(direct.moves)
    assert len(played.by_word("first.py", "last.py")) == 30
    assert "bad.py: It could not be loaded: ValueError: <b> (line 1)" in repr(played)
    assert "ValueError: &lt;b&gt;" in played._repr_html_()
    assert len(wordle.plots.leaderboard(played).get_yticklabels()) == 2
    plt.close("all")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_a_run_that_is_stopped(stop, tmp_path):
    (tmp_path / "loops.py").write_text(ENTRIES["loops"][0])
    with subprocess.Popen([*WORDLE, "tournament", tmp_path], stderr=subprocess.DEVNULL) as run:
        wait_for(lambda: any(file.read_text() for file in tmp_path.glob("*.pids")))
        run.send_signal(stop)
    assert_all_end(tmp_path, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"timeout": 0}, "above zero"), ({"opener": "zzzzz"}, "not an allowed word"), ({"name": "a b"}, "function")],
)
def test_a_bad_request_is_no_fault_of_the_entries(options, message, tmp_path):
    with pytest.raises(wordle.WordleError, match="no Python file"):
        wordle.tournament(tmp_path)
    (tmp_path / "first.py").write_text(FIRST)
    with pytest.raises(wordle.WordleError, match=message):
        wordle.tournament(tmp_path, **options)
