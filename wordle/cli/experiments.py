"""Commands that have strategies play."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import wordle

from ..display.text import bars_text
from ..errors import WordleError, note
from ..files.disk import note_ending, write_csv
from .lists import SETTINGS, list_flags, lists_of
from .options import (
    STRATEGY_HELP,
    Commands,
    add_command,
    given,
    guessing_flags,
    json_flag,
    limit_flag,
    number_flag,
    playing_flags,
    show,
    tree_flags,
    write_tree,
)


def register(commands: Commands) -> None:
    """Add this file's commands to the parser."""
    command = add_command(commands, simulate, list_flags, _experiment_flags)
    command.add_argument("strategy", nargs=1, help=STRATEGY_HELP)
    command.add_argument("--out", type=Path, metavar="FILE", help="save every game: JSON for load_result, or .csv")

    command = add_command(commands, expected, list_flags, guessing_flags, _target_flags, json_flag)
    command.add_argument("strategy", nargs=1, help=STRATEGY_HELP)

    command = add_command(commands, trace, list_flags, playing_flags)
    command.add_argument("strategy", nargs=1, help=STRATEGY_HELP)
    command.add_argument("word", help="the answer")

    command = add_command(commands, compare, list_flags, _experiment_flags)
    command.add_argument("strategy", nargs="+", help=f"{STRATEGY_HELP}. Or stored results: files, or a folder")

    command = add_command(commands, tree, list_flags, playing_flags, limit_flag, tree_flags)
    command.add_argument("strategy", nargs=1, help=STRATEGY_HELP)
    command.add_argument("--objective", metavar="NAME", help="for optimal: total, weighted or wins-in-N")


def _target_flags(command: ArgumentParser) -> None:
    command.add_argument("--targets", metavar="FILE", help="a file, a bundled list's name, or a number to draw")
    number_flag(command, "--target-seed", "which targets are drawn, if --targets is a number (default 0)")


def _experiment_flags(command: ArgumentParser) -> None:
    playing_flags(command)
    _target_flags(command)
    number_flag(command, "--repeats", "games for each target")
    json_flag(command)


def play_with(call: Callable[..., Any], options: Namespace, *arguments: Any, **settings: Any) -> Any:
    """Call `simulate`, `trace`, `compare` or `tree`. What a user's strategy prints goes to standard error."""
    from ..lab.setting import usual_experiment

    settings |= given(options, "seed", "opener", "book", "hard", "guess_from", "targets", "repeats", "target_seed")
    targets = settings.get("targets", "")
    if targets.isdecimal() and not Path(targets).exists():
        settings["targets"] = int(targets)
    with redirect_stdout(sys.stderr):
        chosen = [wordle.strategy(name) for name in options.strategy]
        if "words" not in settings:
            settings["words"] = lists_of(options, usual_experiment(chosen).words)
        return call(*chosen, *arguments, **settings)


def simulate(options: Namespace) -> None:
    """Play one experiment."""
    from ..lab.result import LABEL_WIDTH

    result = play_with(wordle.simulate, options)
    if options.out and options.out.suffix.lower() == ".csv":
        write_csv(options.out, result.games)
    elif options.out:
        result.save(options.out)
        note_ending(options.out, "JSON", [".json", ".csv"])
    hardest = ", ".join(f"{word} {mean:.3g}" for word, mean in result.hardest(5)["mean"].items())
    games = result.histogram.groupby(lambda turns: "12+" if turns >= 12 else str(turns), sort=False).sum()
    text = f"{result}\n  {'hardest words':<{LABEL_WIDTH}} {hardest}\n\n{bars_text(games.to_dict())}"
    show(options, text, result.summary())


def expected(options: Namespace) -> None:
    """Work out the exact mean of a strategy that draws, over every answer."""
    expectation = play_with(wordle.expected, options)
    show(options, expectation, expectation.summary())


def trace(options: Namespace) -> None:
    """Show one game, guess by guess."""
    print(play_with(wordle.trace, options, options.word))


def compare(options: Namespace) -> None:
    """Play strategies on the same targets, or gather stored results, and pair them word by word."""
    from ..lab.compare import is_stored

    stored = [name for name in options.strategy if is_stored(name)]
    options.strategy = [name for name in options.strategy if name not in stored]
    lists = {"words": _lists_beside(options, stored[0])} if stored else {}
    comparison = play_with(wordle.compare, options, *stored, **lists)
    results = {label: result.summary() for label, result in comparison.results.items()}
    differences = json.loads(comparison.differences.to_json(orient="records"))
    table = json.loads(comparison.table.reset_index().to_json(orient="records"))
    show(options, comparison, {"results": results, "differences": differences, "table": table})


def _lists_beside(options: Namespace, stored: str) -> "wordle.WordLists | None":
    """The lists that the flags describe, starting from those of a stored result. With no such flag there are none."""
    from ..lab.finished import bundled_name
    from ..lab.saved_results import stored_results

    if not given(options, "words", "answers", "length", *SETTINGS):
        return None
    return lists_of(options, bundled_name(stored_results(stored)[0]) or "original")


def tree(options: Namespace) -> None:
    """Write a strategy out as a decision tree."""

    def build(chosen: "wordle.Strategy", **settings: Any) -> "wordle.Tree":
        if options.objective is not None:
            if not chosen.searches:
                raise WordleError(f"--objective is for `optimal`, which searches. {chosen.name} follows a fixed rule.")
            chosen = wordle.strategy(chosen, objective=options.objective)
        return wordle.tree(chosen, **settings)

    built = play_with(build, options, max_guesses=options.max_guesses)
    write_tree(options, built)
    note(str(built))
