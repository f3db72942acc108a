"""Measure the speed and memory targets, and print them as Markdown. docs/benchmarks.md has the method."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from cases import CASES, HUNT
from processes import WORDLE, header, measure, row

import wordle

# Opener, hard mode, limit on guesses, and whether only answers may be guessed.
OPENERS = ["salet", "raise", "crane", "adieu", "audio"]
SOLVES = [(opener, False, 6, False) for opener in OPENERS]
SOLVES += [("salet", True, 6, False), ("crane", True, 6, False), ("palet", True, 5, False)]
SOLVES += [("raise", False, 6, True), ("slate", False, 6, True)]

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


def verdict(seconds: float, megabytes: float, most_seconds: float | None, most_megabytes: int | None) -> str:
    if most_seconds is None:
        return ""
    met = seconds <= most_seconds and megabytes <= (most_megabytes or megabytes)
    return f"{most_seconds} s" + (f", {most_megabytes} MB" if most_megabytes else "") + ("" if met else ": MISSED")


def engine(options: argparse.Namespace) -> None:
    header("Case", "Seconds", "Peak MB", "Target")
    times = {}
    for name, case in CASES.items():
        run = measure([sys.executable, str(Path(__file__).with_name("cases.py").resolve()), name])
        times[name] = float(run.output.split()[-1])
        row(name, times[name], round(run.megabytes), verdict(times[name], run.megabytes, case.seconds, case.megabytes))
    run = measure([*WORDLE, "suggest", "raise=YBYBY"], times=5)
    row("`wordle suggest`, whole process", run.seconds, round(run.megabytes), verdict(run.seconds, 0, 2, None))
    run = measure([*WORDLE, "simulate", "entropy"], times=3)
    row("`wordle simulate entropy`, whole process", run.seconds, round(run.megabytes), "")
    if options.doddle:
        run = measure([str(options.doddle.absolute()), "-c", DODDLE])
        row(f"Doddle's entropy (total {run.output.split()[-1]}), whole process", run.seconds, round(run.megabytes), "")
    ratios = [f"{n} {times[f'{n}, 2,500,000 games'] / times[f'{n}, 250,000 games']:.1f}" for n in HUNT]
    print(f"\nTen times the games takes this many times as long (target: 12): {', '.join(ratios)}.")


def solver(options: argparse.Namespace) -> None:
    header("Opener", "Total", "Two threads, s", "One thread, s", "Peak MB", "Selby, s", "Times faster")
    measure([*WORDLE, "solve", "--opener", "salet"])  # compiles, if need be
    problems = [(wordle.word_lists(), *settings) for settings in SOLVES]
    if options.answers_2023:
        problems.append((wordle.word_lists(options.answers_2023, "nyt"), "tarse", False, 6, False))
    five = [0.0, 0.0, 0.0]
    for number, (words, opener, hard, limit, answers_only) in enumerate(problems):
        with tempfile.TemporaryDirectory() as folder:
            answers, guesses = Path(folder, "answers"), Path(folder, "guesses")
            answers.write_text("\n".join(words.answers) + "\n")
            guesses.write_text("\n".join(words.answers if answers_only else words.guesses) + "\n")
            ours = [*WORDLE, "tree", "optimal", "--opener", opener, f"--max-guesses={limit}", *["--hard"] * hard]
            ours += ["--answers", str(answers), "--guesses", str(guesses), "--out", "tree.json"]
            two, one = (measure(ours, times=3, NUMBA_NUM_THREADS=threads) for threads in "21")
            total, peer = re.findall(r"([\d,]+) guesses", two.output)[0], float("nan")
            if options.selby:
                his = [str(options.selby.resolve()), f"-w{opener}", f"-g{limit}", f"-a{guesses}", f"-h{answers}"]
                run = measure(his + ["-H"] * hard)
                if f"score = {total.replace(',', '')}" not in run.output:
                    raise RuntimeError(f"Selby's total for {opener} is not {total}:\n{run.output[-500:]}")
                peer = run.seconds
        notes = [", hard"] * hard + [f", {limit} guesses"] * (limit != 6) + [", answers only"] * answers_only
        label = opener + "".join(notes) + f", {len(words.answers):,} answers" * (words.name != "original")
        row(label, total, two.seconds, one.seconds, round(two.megabytes), peer, f"{peer / two.seconds:.1f}")
        if number < len(OPENERS):
            five = [a + b for a, b in zip(five, (two.seconds, one.seconds, peer), strict=True)]
    faster = f"{five[2] / five[0]:.1f} ({five[2] / five[1]:.1f} on one thread)"
    row("the first five together", "", five[0], five[1], "", five[2], faster)


def reproduce(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as empty:
        run = measure([*WORDLE, "reproduce"], NUMBA_CACHE_DIR=empty)
    target = verdict(run.seconds, 0, 90, None)
    print(f"\n`wordle reproduce`, compiling every kernel: {run.seconds:.0f} s (target: {target}).")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (engine, solver, reproduce)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts))
    parser.add_argument("--selby", type=Path, metavar="BINARY", help="a build of alex1770/wordle")
    parser.add_argument("--doddle", type=Path, metavar="PYTHON", help="a Python that has doddle 1.6.0")
    parser.add_argument("--answers-2023", type=Path, metavar="FILE", help="the list of 3,158 answers")
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments)
