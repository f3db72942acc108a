"""Commands that have strategies play."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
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
    after_flag,
    given,
    guessing_flags,
    json_flag,
    limit_flag,
    max_guesses_flag,
    number_flag,
    per_game_flag,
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
    command.add_argument("--record", action="store_true", default=None, help="with --out: save every guess too")

    command = add_command(commands, expected, list_flags, guessing_flags, _target_flags, json_flag)
    command.add_argument("strategy", nargs=1, help=STRATEGY_HELP)

    command = add_command(commands, trace, list_flags, playing_flags, limit_flag)
    command.add_argument("strategy", nargs=1, help=STRATEGY_HELP)
    command.add_argument("word", help="the answer")

    command = add_command(commands, compare, list_flags, _experiment_flags)
    command.add_argument("strategy", nargs="+", help=f"{STRATEGY_HELP}. Or stored results: files, or a folder")

    command = add_command(commands, tournament, list_flags, _experiment_flags)
    command.add_argument("folder", type=Path, help="with a Python file for each entry")
    command.add_argument("--name", metavar="NAME", help="the function or class in each file (default play)")
    command.add_argument("--timeout", type=float, metavar="SECONDS", help="for each entry (default 300)")
    command.add_argument("--memory", type=float, metavar="MB", help="for each entry (default 2000)")
    command.add_argument("--out", type=Path, metavar="FILE", help="save the table as CSV")
    command.set_defaults(strategy=[])

    command = add_command(commands, tree, list_flags, playing_flags, per_game_flag, max_guesses_flag, tree_flags)
    command.add_argument("strategy", nargs=1, help=STRATEGY_HELP)
    command.add_argument("--objective", metavar="NAME", help="for optimal: total, weighted or wins-in-N")


def _target_flags(command: ArgumentParser) -> None:
    command.add_argument("--targets", metavar="FILE", help="a file, a bundled list's name, or a number to draw")
    number_flag(command, "--target-seed", "which targets are drawn, if --targets is a number (default 0)")
    after_flag(command)
    limit_flag(command)
    per_game_flag(command)


def _experiment_flags(command: ArgumentParser) -> None:
    playing_flags(command)
    _target_flags(command)
    number_flag(command, "--repeats", "games for each target")
    json_flag(command)


def play_with(call: Callable[..., Any], options: Namespace, *arguments: Any, **settings: Any) -> Any:
    """Call `simulate` or one of its kind. What a user's strategy prints goes to standard error."""
    from ..lab.setting import usual_experiment

    settings |= given(options, "seed", "opener", "book", "hard", "guess_from", "targets", "repeats", "target_seed")
    settings |= given(options, "per_game", "limit", "after", "record")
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
    from ..lab.outcome import LABEL_WIDTH

    if options.record and not options.out:
        raise WordleError("--record keeps every guess for --out, so name a file too, such as --out moves.csv.")
    result = play_with(wordle.simulate, options)
    if options.out and options.out.suffix.lower() == ".csv":
        write_csv(options.out, result.moves if options.record else result.games)
    elif options.out:
        result.save(options.out)
        note_ending(options.out, "JSON", [".json", ".csv"])
    games = result.histogram.groupby(partial(_bar_for, result), sort=False).sum()
    text = f"{result}\n  {'hardest words':<{LABEL_WIDTH}} {_hardest(result)}\n\n{bars_text(games.to_dict())}"
    show(options, text, result.summary())


def _bar_for(result: "wordle.Result", turns: int) -> str:
    if result.provenance.get("limit") and turns == result.max and result.won_within() < 1:
        return "lost"
    return "12+" if turns >= 12 else str(turns)


def _hardest(result: "wordle.Result") -> str:
    from ..lab.result import GAMES_TO_RANK

    if not result.deterministic and result.repeats < GAMES_TO_RANK:
        return f"too few games to say: give --repeats {GAMES_TO_RANK} or more"
    rows = result.hardest(5)[["mean", "margin"]].itertuples()
    return ", ".join(f"{word} {mean:.3g}" + (f" ± {margin:.2g}" if margin else "") for word, mean, margin in rows)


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
    _show_comparison(options, play_with(wordle.compare, options, *stored, **lists))


def tournament(options: Namespace) -> int:
    """Play the strategy in each Python file of a folder. One that fails gets a row with the cause."""
    played = play_with(wordle.tournament, options, options.folder, **given(options, "name", "timeout", "memory"))
    if options.out:
        write_csv(options.out, played.table)
        note_ending(options.out, "CSV", [".csv"])
    _show_comparison(options, played)
    return 0 if played.results else 1


def _show_comparison(options: Namespace, comparison: "wordle.Comparison") -> None:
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
