"""Measure the speed and memory targets, and print them as Markdown. docs/benchmarks.md has the method."""

import argparse
import itertools
import math
import string
import sys
import tempfile
from pathlib import Path

from cases import CASES, HUNT
from processes import WORDLE, earlier, header, measure, ratio, row, verdict
from searches import objectives, solver, sweeps

# Doddle's own engine asks its solver again in every game, so this asks once for each position.
DODDLE = """
from doddle.enums import SolverType
from doddle.factory import create_models
dictionary, scorer, builder, solver, _ = create_models(5, solver_type=SolverType.ENTROPY, lazy_eval=False)
def total(answers):
    guess = solver.get_best_guess(dictionary.all_words, answers).word if len(answers) > 1 else answers.iloc[0]
    parts = builder.get_solns_by_score(answers, guess)
    return len(answers) + sum(total(part) for score, part in parts.items() if score != scorer.perfect_score)
print(total(dictionary.common_words))
"""


def engine(options: argparse.Namespace) -> None:
    header("Case", "Seconds", "Peak MB", "Target", "Against before (1.2)")
    times = {}
    for name, case in CASES.items():
        command = [sys.executable, str(Path(__file__).with_name("cases.py").resolve()), name]
        run = measure(command)
        times[name], before = float(run.output.split()[-1]), math.nan
        if options.before and case.compared:
            before = float(earlier(options.before, command).output.split()[-1])
        met = verdict(times[name], run.megabytes, case.seconds, case.megabytes)
        row(name, times[name], round(run.megabytes), met, ratio(times[name], before, 1.2))
    for label, seconds in [("suggest raise=YBYBY", 2), ("simulate smart", None), ("simulate entropy", None)]:
        run, old = measure([*WORDLE, *label.split()], 7), earlier(options.before, [*WORDLE, *label.split()], 7)
        figures = run.seconds, round(run.megabytes), verdict(run.seconds, 0, seconds, None)
        row(f"`wordle {label}`, whole process", *figures, ratio(run.seconds, old.seconds, 1.2))
    if options.doddle:
        run = measure([str(options.doddle.absolute()), "-c", DODDLE])
        row(
            f"Doddle's entropy (total {run.output.split()[-1]}), whole process",
            run.seconds,
            round(run.megabytes),
            "",
            "",
        )
    ratios = [f"{n} {times[f'{n}, 2,500,000 games'] / times[f'{n}, 250,000 games']:.1f}" for n in HUNT]
    print(f"\nTen times the games takes this many times as long (target: 12): {', '.join(ratios)}.")


def files(options: argparse.Namespace) -> None:
    header("Case", "Seconds", "Peak MB", "Target")
    with tempfile.TemporaryDirectory() as folder:
        huge, deep, rhymes = Path(folder, "huge.txt"), Path(folder, "deep.paths"), Path(folder, "rhymes.txt")
        with huge.open("w") as file:  # a little at a time, since a child's peak memory starts from its parent's
            words = itertools.islice(itertools.product(string.ascii_lowercase, repeat=5), 3_300_000)
            file.writelines("".join(word) + "\n" for word in words)
        run = measure([*WORDLE, "solve", "--answers", str(huge)], 3, 2)
        row("refusing 20 MB of words", run.seconds, round(run.megabytes), verdict(run.seconds, run.megabytes, 3, 500))
        answers = ["batch", "catch", "hatch", "latch", "match"]
        rhymes.write_text("\n".join(answers))
        for depth in (950, 1900):
            deep.write_text("".join(",".join(["watch"] * depth + ["climb", word]) + "\n" for word in answers))
            run = measure([*WORDLE, "verify", str(deep), "--answers", str(rhymes), "--guesses", "original"], 3)
            row(f"`verify`, {depth:,} guesses deep", run.seconds, round(run.megabytes), "")


def reproduce(options: argparse.Namespace) -> None:
    header("`wordle reproduce`", "Seconds", "Before, s", "Against before (1.3)")
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        for label in ("compiling every kernel", "with kernels cached"):
            run = measure([*WORDLE, "reproduce"], NUMBA_CACHE_DIR=ours)
            before = earlier(options.before, [*WORDLE, "reproduce"], NUMBA_CACHE_DIR=theirs)
            row(label, run.seconds, before.seconds, ratio(run.seconds, before.seconds, 1.3))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (engine, solver, objectives, files, reproduce, sweeps)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts))
    parser.add_argument("--before", type=Path, metavar="DIR", help="a checkout of the previous release")
    parser.add_argument("--selby", type=Path, metavar="BINARY", help="a build of alex1770/wordle")
    parser.add_argument("--doddle", type=Path, metavar="PYTHON", help="a Python that has doddle 1.6.0")
    parser.add_argument("--answers-2023", type=Path, metavar="FILE", help="the list of 3,158 answers")
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments)
