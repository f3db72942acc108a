"""Refuse an `--out` that would overwrite one of the command's own inputs."""

import os
import re
from argparse import Namespace
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import wordle

from ..errors import WordleError
from ..files.bundled import bundled
from ..files.disk import check_writable
from ..files.folders import cache_place, expanded

_NEVER_INPUTS = ("out", "format", "guess_from", "opener", "chosen", "language", "objective", "fold", "player")
_CHECKPOINTS = "*.jsonl"  # in the cache folder


def check_out(options: Namespace) -> None:
    """Before any work: `--out` must be writable, and must not be an input under any name or link."""
    if not getattr(options, "out", None):
        return
    out = check_writable(options.out)
    if out.exists() and not out.is_file():  # a pipe or a device holds nothing to lose
        return
    for source, role in _inputs(options, out):
        if _same_file(source, out):
            raise WordleError(f"--out would overwrite {source}, which is {role}.")
    if out.is_file() and out.resolve().suffix == ".py":  # a strategy may import it, and no output is Python
        raise WordleError(f"--out would overwrite {out}, which is a Python program.")


def _inputs(options: Namespace, out: Path) -> Iterator[tuple[Path, str]]:
    """Each file that the command may read, and what it is. Any option may name one, unless it is known not to."""
    for name, given in vars(options).items():
        for value in given if isinstance(given, list) else [given]:
            if name in _NEVER_INPUTS or not isinstance(value, str | Path):
                continue
            role = f"an input of this command ({name})"
            if isinstance(value, Path):  # it counts even before it exists, as a new checkpoint does
                yield expanded(value), role
            for piece in _pieces(str(value)) if out.exists() else ():
                if not (name == "strategy" and piece in wordle.STRATEGIES):
                    yield expanded(piece), role
    yield from ((path, "a bundled word list") for path in bundled("data").glob("*.txt*"))
    if "checkpoint" in options:
        yield from ((path, "a checkpoint") for path in cache_place().glob(_CHECKPOINTS))
        if out.match(_CHECKPOINTS):
            yield cache_place() / out.name, "a checkpoint"
    if "-" in vars(options).values():
        yield Path("/dev/stdin"), "standard input"


def _pieces(text: str) -> Iterator[str]:
    """What may be a file in `mine.py:rule:table=t.csv` or `counts.csv:freq`. A name may hold those signs too."""
    cuts = [sign.start() for sign in re.finditer("[:=,]", text)][:40]
    for start, end in combinations([-1, *cuts, len(text)], 2):
        piece = text[start + 1 : end]
        if start < 0 or not piece.isalnum():  # after a sign, a bare word is a function, a setting or a guess
            yield piece


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except FileNotFoundError:
        return os.path.realpath(first) == os.path.realpath(second)
    except (OSError, ValueError):  # no file can have that name
        return False
