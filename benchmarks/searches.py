"""The exact solver beside its peer, its objectives, other rules, and the sweeps over openers."""

import argparse
import itertools
import re
import tempfile
from pathlib import Path

from processes import WORDLE, earlier, header, measure, row

import wordle

# Opener, hard mode, limit on guesses, and whether only answers may be guessed.
OPENERS = ["salet", "raise", "crane", "adieu", "audio"]
SOLVES = [(opener, False, 6, False) for opener in OPENERS]
SOLVES += [("salet", True, 6, False), ("crane", True, 6, False), ("palet", True, 5, False)]
SOLVES += [("raise", False, 6, True), ("slate", False, 6, True)]


def solver(options: argparse.Namespace) -> None:
    header("Opener", "Total", "Two threads, s", "One thread, s", "Peak MB", "Before, s", "Selby, s", "Times faster")
    measure([*WORDLE, "solve", "--opener", "salet"])  # compiles, if need be
    measure([*WORDLE, "solve", "--opener", "audio"])
    earlier(options.before, [*WORDLE, "solve", "--opener", "salet"])
    problems = [(wordle.word_lists(), *settings) for settings in SOLVES]
    problems.append((wordle.word_lists("wordlebot"), "tarse", False, 6, False))
    five = [0.0] * 4
    for number, (words, opener, hard, limit, answers_only) in enumerate(problems):
        with tempfile.TemporaryDirectory() as folder:
            answers = Path(folder, "answers")
            guesses = Path(folder, "guesses")
            answers.write_text("\n".join(words.answers) + "\n")
            guesses.write_text("\n".join(words.answers if answers_only else words.guesses) + "\n")
            ours = [*WORDLE, "tree", "optimal", "--opener", opener, f"--max-guesses={limit}", *["--hard"] * hard]
            ours += ["--answers", str(answers), "--guesses", str(guesses), "--out", "tree.json"]
            two, one = (measure(ours, 3, NUMBA_NUM_THREADS=threads) for threads in "21")
            before = earlier(options.before, ours, 3, NUMBA_NUM_THREADS="2").seconds
            total = re.findall(r"([\d,]+) guesses", two.output)[0]
            peer = float("nan")
            if options.selby:
                his = [str(options.selby.resolve()), f"-w{opener}", f"-g{limit}", f"-a{guesses}", f"-h{answers}"]
                run = measure(his + ["-H"] * hard)
                if f"score = {total.replace(',', '')}" not in run.output:
                    raise RuntimeError(f"Selby's total for {opener} is not {total}:\n{run.output[-500:]}")
                peer = run.seconds
        notes = [", hard"] * hard + [f", {limit} guesses"] * (limit != 6) + [", answers only"] * answers_only
        label = opener + "".join(notes) + f", {len(words.answers):,} answers" * (words.name != "original")
        row(label, total, two.seconds, one.seconds, round(two.megabytes), before, peer, f"{peer / two.seconds:.1f}")
        if number < len(OPENERS):
            five = [a + b for a, b in zip(five, (two.seconds, one.seconds, peer, before), strict=True)]
    faster = f"{five[2] / five[0]:.1f} ({five[2] / five[1]:.1f} on one thread)"
    row("the first five together", "", five[0], five[1], "", five[3], five[2], faster)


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
    header("Search", "Total", "Seconds", "Peak MB", "Target, s")
    with tempfile.TemporaryDirectory() as folder:
        codes = Path(folder, "codes.txt")
        codes.write_text("".join("".join(pegs) + "\n" for pegs in itertools.product("abcdef", repeat=4)))
        answers = Path(folder, "answers.txt")
        answers.write_text("\n".join(wordle.word_lists().answers) + "\n")
        mastermind = ["--words", str(codes), "--feedback", "counts", "--openers", "all"]
        pegs = ["--words", str(answers), "--feedback", "counts", "--opener", "trace", "--max-guesses", "12"]
        measure([*WORDLE, "solve", *mastermind])  # compiles, if need be
        for label, flags, total, target in [
            ("Mastermind, over all openers", mastermind, "5,625", 10),
            ("the same, within five guesses", [*mastermind, "--max-guesses", "5"], "5,626", 10),
            ("`counts` on the 2,315 answers, from TRACE", pegs, "10,606", 15),
            ("`naive` on `original`, from SALET", ["--feedback", "naive", "--opener", "salet"], "7,929", ""),
        ]:
            run = measure([*WORDLE, "solve", *flags], 3)
            if f"{total} guesses" not in run.output or "proven optimal" not in run.output:
                raise RuntimeError(f"{label} should be proven to take {total} guesses:\n{run.output}")
            row(label, total, run.seconds, round(run.megabytes), target)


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
