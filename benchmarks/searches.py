"""The exact solver beside its peer, its objectives, other rules, and the sweeps over openers."""

import argparse
import itertools
import math
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from processes import WORDLE, earlier, header, measure, row

import wordle


class Problem(NamedTuple):
    """A search that both solvers can make."""

    label: str
    opener: str
    words: str = "original"
    hard: bool = False
    limit: int = 6
    answers_only: bool = False


class Times(NamedTuple):
    """Seconds for one problem, or for several together."""

    two_threads: float
    one_thread: float
    before: float
    selby: float


FIRST_FIVE = [Problem(opener, opener) for opener in ["salet", "raise", "crane", "adieu", "audio"]]
OTHERS = [
    Problem("salet, hard", "salet", hard=True),
    Problem("crane, hard", "crane", hard=True),
    Problem("palet, hard, 5 guesses", "palet", hard=True, limit=5),
    Problem("raise, answers only", "raise", answers_only=True),
    Problem("slate, answers only", "slate", answers_only=True),
    Problem("tarse, 3,158 answers", "tarse", words="wordlebot"),
]


def solver(options: argparse.Namespace) -> None:
    header("Opener", "Total", "Two threads, s", "One thread, s", "Peak MB", "Before, s", "Selby, s", "Times faster")
    measure([*WORDLE, "solve", "--opener", "audio"])  # compiles, if need be
    earlier(options.before, [*WORDLE, "solve", "--opener", "audio"])
    five = [_race(problem, options) for problem in FIRST_FIVE]
    for problem in OTHERS:
        _race(problem, options)
    sums = Times(*map(sum, zip(*five, strict=True)))
    faster = f"{sums.selby / sums.two_threads:.1f} ({sums.selby / sums.one_thread:.1f} on one thread)"
    row("the first five together", "", sums.two_threads, sums.one_thread, "", sums.before, sums.selby, faster)


def _race(problem: Problem, options: argparse.Namespace) -> Times:
    """Time each solver on the same two files, and print a row."""
    words = wordle.word_lists(problem.words)
    with tempfile.TemporaryDirectory() as folder:
        answers = Path(folder, "answers")
        guesses = Path(folder, "guesses")
        answers.write_text("\n".join(words.answers) + "\n")
        guesses.write_text("\n".join(words.answers if problem.answers_only else words.guesses) + "\n")
        ours = [*WORDLE, "tree", "optimal", "--opener", problem.opener, f"--max-guesses={problem.limit}"]
        ours += ["--answers", str(answers), "--guesses", str(guesses), "--out", "tree.json"]
        his_flags = [f"-w{problem.opener}", f"-g{problem.limit}", f"-a{guesses}", f"-h{answers}"]
        if problem.hard:
            ours.append("--hard")
            his_flags.append("-H")
        two = measure(ours, 3, NUMBA_NUM_THREADS="2")
        one = measure(ours, 3, NUMBA_NUM_THREADS="1")
        before = earlier(options.before, ours, 3, NUMBA_NUM_THREADS="2")
        total = re.findall(r"([\d,]+) guesses", two.output)[0]
        selby = _selbys_seconds(options.selby, his_flags, total) if options.selby else math.nan
    faster = f"{selby / two.seconds:.1f}"
    row(problem.label, total, two.seconds, one.seconds, round(two.megabytes), before.seconds, selby, faster)
    return Times(two.seconds, one.seconds, before.seconds, selby)


def _selbys_seconds(binary: Path, flags: list[str], total: str) -> float:
    run = measure([str(binary.resolve()), *flags])
    if f"score = {total.replace(',', '')}" not in run.output:
        raise RuntimeError(f"Selby's total with {' '.join(flags)} is not {total}:\n{run.output[-500:]}")
    return run.seconds


def objectives(options: argparse.Namespace) -> None:
    header("Command", "Seconds", "Peak MB", "Before, s")
    with tempfile.TemporaryDirectory() as folder:
        weights = Path(folder, "weights.csv")
        ranks = enumerate(wordle.word_lists().sample(2315), 1)
        weights.write_text("word,weight\n" + "".join(f"{word},{1 / rank:.9f}\n" for rank, word in ranks))
        for label in [
            "solve --opener trace --objective wins-in-3",
            "solve --opener salet --objective weighted --weights FILE",
            "solve --objective weighted --weights FILE",
            "openers salet qajaq --top 1",
        ]:
            command = [*WORDLE, *label.replace("FILE", str(weights)).split()]
            run = measure(command, 3)
            before = earlier(options.before, command, 3)
            row(f"`{label}`", run.seconds, round(run.megabytes), before.seconds)


def proofs(options: argparse.Namespace) -> None:
    """The solver under other feedback rules. Each total is checked, so that a wrong search cannot look quick."""
    header("Search", "Total", "Seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        codes = Path(folder, "codes.txt")
        codes.write_text("".join("".join(pegs) + "\n" for pegs in itertools.product("abcdef", repeat=4)))
        answers = Path(folder, "answers.txt")
        answers.write_text("\n".join(wordle.word_lists().answers) + "\n")
        mastermind = ["--words", str(codes), "--feedback", "counts", "--openers", "all"]
        pegs = ["--words", str(answers), "--feedback", "counts", "--opener", "trace", "--max-guesses", "12"]
        measure([*WORDLE, "solve", *mastermind])  # compiles, if need be
        for label, flags, total in [
            ("Mastermind, over all openers", mastermind, "5,625"),
            ("the same, within five guesses", [*mastermind, "--max-guesses", "5"], "5,626"),
            ("`counts` on the 2,315 answers, from TRACE", pegs, "10,606"),
            ("`naive` on `original`, from SALET", ["--feedback", "naive", "--opener", "salet"], "7,929"),
        ]:
            run = measure([*WORDLE, "solve", *flags], 3)
            if f"{total} guesses" not in run.output or "proven optimal" not in run.output:
                raise RuntimeError(f"{label} should be proven to take {total} guesses:\n{run.output}")
            row(label, total, run.seconds, round(run.megabytes))


def sweeps(options: argparse.Namespace) -> None:
    header("Sweep", "Seconds", "Peak MB", "Before, s")
    drawn = wordle.word_lists("all").sample(200)
    for label, flags in [
        ("200 drawn openers on `nyt`, exactly", ["--words", "nyt", *drawn]),
        ("the same openers for `entropy`", ["--words", "nyt", "--strategy", "entropy", *drawn]),
        ("the best pairs of answers", ["--size", "2", "--guess-from", "answers"]),
    ]:
        run = measure([*WORDLE, "openers", *flags])
        before = earlier(options.before, [*WORDLE, "openers", *flags])
        totals, old = (sorted(re.findall(r"(\S+) +exact +(\d+)", one.output)) for one in (run, before))
        if not totals or old not in ([], totals):
            raise RuntimeError("The two releases' totals differ.")
        row(label, run.seconds, round(run.megabytes), before.seconds)
    _best_of_all(options)


def _best_of_all(options: argparse.Namespace) -> None:
    """The proof over all openers. Its total is checked, so that a wrong search cannot look quick."""
    label = "solve --words nyt --openers all"
    command = [*WORDLE, *label.split()]
    run = measure(command)
    if "7,883 guesses" not in run.output or "proven optimal over all openers" not in run.output:
        raise RuntimeError(f"The best opener on nyt should be proven to take 7,883 guesses:\n{run.output}")
    row(f"`{label}`", run.seconds, round(run.megabytes), earlier(options.before, command).seconds)
