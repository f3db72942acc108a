"""Commands over the exact solver."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import wordle

from ..errors import note
from ..files.disk import note_ending, write_csv
from ..files.notation import parse_value
from .lists import list_flags, lists_of
from .options import (
    TURNS_HELP,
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
    show,
    tree_flags,
    write_tree,
)

_RULES = ("hard", "guess_from", "max_guesses", "objective")


def register(commands: Commands) -> None:
    """Add this file's commands to the parser."""
    command = add_command(commands, solve, list_flags, guessing_flags, _search_flags, tree_flags, json_flag)
    command.add_argument("turns", nargs="*", metavar="GUESS=COLOURS", help=TURNS_HELP)
    number_flag(command, "--breadth", "try only N guesses in each position")
    command.add_argument("--openers", type=parse_value, metavar="N|all", help="how many openers to try (default 10)")
    command.add_argument("--checkpoint", type=Path, metavar="FILE", help="default with --openers: in the cache folder")

    command = add_command(commands, openers, list_flags, _search_flags, after_flag, json_flag)
    command.add_argument(
        "chosen", nargs="*", metavar="WORD", help="words, or pairs such as parse+clint (default: all words)"
    )
    number_flag(command, "--size", "2 searches for the best pairs: of all, or those that start with the words given")
    command.add_argument("--strategy", metavar="NAME", help="this plays after the opener, in place of perfect play")
    number_flag(command, "--repeats", "with --strategy: games for each answer")
    number_flag(command, "--seed", "with --strategy: for random choices (default 0)")
    limit_flag(command)
    per_game_flag(command)
    number_flag(command, "--top", "be exact only for the best N (of all: 20)")
    command.add_argument("--bound", type=parse_value, metavar="FIGURE", help="be exact only for those that beat this")
    command.add_argument("--checkpoint", type=Path, metavar="FILE", help="default: in the cache folder")
    command.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler")
    command.add_argument("--out", type=Path, metavar="FILE", help="write every opener's row as CSV")
    guessing_flags(command, opener=False)


def _search_flags(command: ArgumentParser) -> None:
    aims = "total, weighted, or wins-in-N such as wins-in-3 (default: weighted with --weights, and else total)"
    command.add_argument("--objective", metavar="NAME", help=aims)
    max_guesses_flag(command)


def solve(options: Namespace) -> None:
    """Find the best play from the start or from any position, with proof."""
    settings = given(options, "opener", "openers", "breadth", *_RULES)
    checkpoint = options.checkpoint or "openers" in settings
    solution = wordle.solve(lists_of(options), after=options.turns, checkpoint=checkpoint, **settings)
    if options.out or options.format:
        write_tree(options, solution.tree)
    if options.format and not options.out:
        note(str(solution))
    else:
        show(options, solution, solution.summary())


def openers(options: Namespace) -> None:
    """Rank openers, or pairs of them, exactly. It resumes after an interruption."""
    settings = given(options, "top", "bound", "scheduler", "size", "strategy", "repeats", "seed", *_RULES)
    settings |= given(options, "after", "limit", "per_game")
    lists = lists_of(options)
    chosen = " ".join(options.chosen) or None
    if options.strategy and settings.get("top", 0) > 0:
        del settings["top"]  # every row is worked out anyway, so --out gets them all
    with redirect_stdout(sys.stderr):  # for what a user's strategy prints
        table = wordle.rank_openers(lists, chosen, checkpoint=options.checkpoint or True, **settings)
    if options.out:
        write_csv(options.out, table)
        note_ending(options.out, "CSV", [".csv"])
    note(f"{table.attrs['search']}:")
    data = {"words": lists.provenance, **table.attrs, "openers": json.loads(table.to_json(orient="records"))}
    show(options, "\n".join(_lines(table, options)), data)


def _leaders(table: Any, options: Namespace) -> Any:
    """The rows to print: a long table loses its tail."""
    if not options.strategy:
        return table[table["status"] == "exact"] if len(table) > 30 else table
    if options.chosen and not options.top:
        return table
    return table[table["rank"] <= (options.top or 20)]


def _lines(table: Any, options: Namespace) -> Iterator[str]:
    """The leaders, and what is known of the rest. A mean that is only a bound is marked."""
    shown = _leaders(table, options)
    if len(shown):
        cells = shown.round(4).astype(object).where(shown.notna(), "-")
        for name in {"mean", "weighted_mean"} & set(cells):
            bounds = shown[name][shown["status"] == "at least"].dropna()
            cells.loc[bounds.index, name] = [f"≥{int(bound * 1e4) / 1e4:.4f}" for bound in bounds]
        yield cells.to_string(index=False)
    if "margin" in shown and shown["margin"].any():
        yield "Each mean has a 95% margin of error. Among many openers, the leaders are also the luckiest."
    if "others" in table.attrs and (shown["status"] == "exact").all():  # or else the rows show their own bounds
        the = "the other" if (shown["status"] == "exact").any() else "the"
        yield f"Proven: {the} {table.attrs['others']}."
