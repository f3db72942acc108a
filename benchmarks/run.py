"""Measure speed, memory and the assistant's play, and print them as Markdown. See docs/benchmarks.md."""

import argparse
import itertools
import math
import statistics
import string
import sys
import tempfile
from pathlib import Path

import nbformat
from cases import CASES
from processes import WORDLE, earlier, header, measure, row
from searches import objectives, proofs, solver, sweeps

import wordle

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
ONE_CELL = """
import wordle
wordle.plots.histogram(wordle.simulate("smart"))
"""


def engine(options: argparse.Namespace) -> None:
    header("Case", "Seconds", "Peak MB", "Before, s")
    for name, case in CASES.items():
        command = [sys.executable, str(Path(__file__).with_name("cases.py").resolve()), name]
        run = measure(command)
        before = math.nan
        if options.before and not case.new:
            before = float(earlier(options.before, command).output.split()[-1])
        row(name, float(run.output.split()[-1]), round(run.megabytes), before)
    for label in ["suggest raise=YBYBY", "simulate smart", "simulate entropy"]:
        run = measure([*WORDLE, *label.split()], 3)
        old = earlier(options.before, [*WORDLE, *label.split()], 3)
        row(f"`wordle {label}`, whole process", run.seconds, round(run.megabytes), old.seconds)
    if options.doddle:
        run = measure([str(options.doddle.absolute()), "-c", DODDLE])
        row(f"Doddle's entropy (total {run.output.split()[-1]}), whole process", run.seconds, round(run.megabytes), "")


def assistant(options: argparse.Namespace) -> None:
    """How well the assistant plays, if its first suggestion is always taken. docs/playing.md has these figures."""

    def first_suggestion(position: wordle.Position) -> str:
        return wordle.Assistant(history=position.history, hard=position.hard).advice().suggestions[0].word

    header("Answers", "Mode", "Mean guesses", "Won within six")
    listed = wordle.word_lists("nyt").answers
    for answers in (listed, sorted(set(wordle.word_lists("wordlebot").answers) - set(listed))):
        for mode in ("normal", "hard"):
            result = wordle.simulate(first_suggestion, "nyt", targets=answers, hard=mode == "hard")
            row(len(answers), mode, f"{result.mean:.4f}", f"{result.won_within(6):.2%}")


def files(options: argparse.Namespace) -> None:
    header("Case", "Seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        huge = Path(folder, "huge.txt")
        deep = Path(folder, "deep.paths")
        rhymes = Path(folder, "rhymes.txt")
        with huge.open("w") as file:  # a little at a time, since a child's peak memory starts from its parent's
            words = itertools.islice(itertools.product(string.ascii_lowercase, repeat=5), 3_300_000)
            file.writelines("".join(word) + "\n" for word in words)
        run = measure([*WORDLE, "solve", "--answers", str(huge)], 3, 2)
        row("refusing 20 MB of words", run.seconds, round(run.megabytes))
        with huge.open("w") as file:
            file.writelines(itertools.repeat("cigar\nrebut\nsissy\n", 1_050_000))
        run = measure([*WORDLE, "words", str(huge)])
        row("reading 19 MB of repeated lines", run.seconds, round(run.megabytes))
        answers = ["batch", "catch", "hatch", "latch", "match"]
        rhymes.write_text("\n".join(answers))
        for depth in (950, 1900):
            deep.write_text("".join(",".join(["watch"] * depth + ["climb", word]) + "\n" for word in answers))
            run = measure([*WORDLE, "verify", str(deep), "--answers", str(rhymes), "--guesses", "original"], 3)
            row(f"`verify`, {depth:,} guesses deep", run.seconds, round(run.megabytes))


# Each entry of a tournament prefers letters that the candidates share, by another power.
ENTRY = """
from collections import Counter
def play(candidates, guesses):
    counts = Counter(letter for word in candidates for letter in set(word))
    points = {{letter: min(count, len(candidates) - count) ** {power} for letter, count in counts.items()}}
    words = guesses if len(candidates) > 20 else candidates
    return max(words, key=lambda word: sum(points.get(letter, 0) for letter in set(word)))
"""
IN_TURN = (
    "import glob, sys, wordle\nfor file in glob.glob(sys.argv[1] + '/*.py'): wordle.simulate(file + ':play', limit=6)"
)


def tournament(options: argparse.Namespace) -> None:
    header("Twenty entries", "Seconds")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"entry{number}.py") for number in range(20)]
        for number, file in enumerate(files):
            file.write_text(ENTRY.format(power=0.5 + number / 20))
        row("`wordle tournament`", measure([*WORDLE, "tournament", folder, "--limit", "6"]).seconds)
        row("`simulate` on each in turn, in one process", measure([sys.executable, "-c", IN_TURN, folder]).seconds)
        commands = ([*WORDLE, "simulate", f"{file}:play", "--limit", "6"] for file in files)
        row("`wordle simulate` on each in turn", sum(measure(command).seconds for command in commands))


def notebook(options: argparse.Namespace) -> None:
    """The experiment's notebook, beside the least that could take its place. They take turns, to share any noise."""
    header("Under papermill", "Seconds", "Times the one cell")
    experiment = Path(__file__).resolve().parents[1] / "notebooks" / "02-experiment.ipynb"
    source = nbformat.read(experiment, 4)
    source.cells = [nbformat.v4.new_code_cell(ONE_CELL)]
    with tempfile.TemporaryDirectory() as folder:
        least = Path(folder, "one-cell.ipynb")
        nbformat.write(source, least)
        seconds: dict[Path, list[float]] = {least: [], experiment: []}
        for path in [least, experiment] * 7:
            seconds[path].append(measure([sys.executable, "-m", "papermill", str(path), "out.ipynb"]).seconds)
    one_cell, whole = map(statistics.median, seconds.values())
    row("one cell that simulates Smart and draws its histogram", one_cell, "")
    row("`02-experiment.ipynb`", whole, whole / one_cell)


def reproduce(options: argparse.Namespace) -> None:
    header("`wordle reproduce`", "Seconds", "Before, s")
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        for label in ("compiling everything", "with compiled code cached"):
            run = measure([*WORDLE, "reproduce"], NUMBA_CACHE_DIR=ours)
            before = earlier(options.before, [*WORDLE, "reproduce"], NUMBA_CACHE_DIR=theirs)
            row(label, run.seconds, before.seconds)


if __name__ == "__main__":
    measured = (engine, tournament, solver, objectives, proofs, files, notebook, reproduce, sweeps, assistant)
    parts = {part.__name__: part for part in measured}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts))
    parser.add_argument("--before", type=Path, metavar="DIR", help="a checkout of the previous release")
    parser.add_argument("--selby", type=Path, metavar="BINARY", help="a build of alex1770/wordle")
    parser.add_argument("--doddle", type=Path, metavar="PYTHON", help="a Python that has doddle 1.6.0")
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments)
