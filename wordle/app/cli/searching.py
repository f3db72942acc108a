"""Commands over the exact solver."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import wordle

from ...system.files import write_csv
from ...system.progress import note
from .options import TURNS_HELP, Commands, add_command, check_out, guessing_flags, json_flag, limit_flag, show
from .reading import list_flags, lists_of
from .trees import tree_flags, write_tree


def register(commands: Commands) -> None:
    command = add_command(commands, solve)
    list_flags(command)
    command.add_argument("turns", nargs="*", metavar="GUESS=COLOURS", help=TURNS_HELP)
    command.add_argument("--breadth", type=int, metavar="N", help="try only N guesses in each position")
    command.add_argument("--openers", metavar="N|all", help="how many openers to try (default 10)")
    guessing_flags(command)
    limit_flag(command)
    tree_flags(command)
    json_flag(command)

    command = add_command(commands, openers)
    list_flags(command)
    command.add_argument("chosen", nargs="*", metavar="WORD", help="the openers to rank (default: all)")
    command.add_argument("--top", type=int, metavar="N", help="total only the best N exactly (of all: 20)")
    command.add_argument("--bound", type=int, metavar="TOTAL", help="total exactly only those that beat this")
    command.add_argument("--checkpoint", type=Path, metavar="FILE", help="default: in the cache folder")
    command.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler")
    command.add_argument("--out", type=Path, metavar="FILE", help="write every opener's row as CSV")
    guessing_flags(command, opener=False)
    limit_flag(command)


def _rules(options: Namespace) -> dict[str, Any]:
    check_out(options)
    return {"hard": bool(options.hard), "guess_from": options.guess_from or "all", "max_guesses": options.max_guesses}


def solve(options: Namespace) -> None:
    """Find the best play from the start or from any position, with proof."""
    openers = int(options.openers) if (options.openers or "").isdecimal() else options.openers
    search = {
        "opener": options.opener,
        "after": options.turns,
        "breadth": options.breadth,
        "openers": openers,
    }
    solution = wordle.solve(lists_of(options), **search, **_rules(options))
    if options.out or options.format:
        write_tree(options, solution.tree)
    if options.format and not options.out:
        note(str(solution))
    else:
        figures = {name: getattr(solution, name) for name in ("total", "mean", "proven", "search")}
        show(options, solution, {"guess": solution.tree.opener, **figures})


def openers(options: Namespace) -> None:
    """Rank openers exactly. It resumes after an interruption."""
    limits = {"top": options.top, "bound": options.bound, "scheduler": options.scheduler, **_rules(options)}
    table = wordle.rank_openers(
        lists_of(options), " ".join(options.chosen) or None, checkpoint=options.checkpoint or True, **limits
    )
    if options.out:
        write_csv(options.out, table)
    rest = table[table["status"] != "exact"] if len(table) > 30 else table[:0]
    if len(shown := table.drop(rest.index)):
        print(shown.round(4).astype(object).where(shown.notna(), "-").to_string(index=False))
    if len(rest):
        hopeless = rest["status"].iloc[0] == "impossible"
        fate = "cannot meet the limit" if hopeless else f"each need at least {rest['total'].iloc[0]} guesses"
        print(f"Proven: the {'other ' * bool(len(shown))}{len(rest):,} openers {fate}.")
