"""Read saved results: one file, or all those in a folder."""

import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import WordleError
from ..files.disk import PathLike, read_record
from ..files.folders import expanded
from ..files.provenance import checksum_holds, field, provenance_of, without_claims
from ..files.spelling import is_word
from .result import Result

MAX_MEGABYTES = 500
MAX_TURNS = 1_000_000


def load_result(path: PathLike) -> Result:
    """Open the file at `path` that `Result.save` wrote. If it has changed since, it is neither exact nor proven.

    >>> wordle.simulate("entropy", ["cat", "cot"]).save("result.json")
    >>> load_result("result.json").mean
    1.5
    """
    record = read_record(path, "result", MAX_MEGABYTES)
    try:
        provenance, exact, targets = provenance_of(record), field(record, "exact", bool), _targets(record)
        field(provenance, "strategy", str)
        for name in ("name", "answers", "guesses"):
            field(field(provenance, "words", dict), name, str, int)
        turns = _turns(field(record, "guesses", list), targets)
        weights, variance = record.get("weights"), record.get("replay_variance")
        if weights is not None and len(_amounts(field(record, "weights", list), "a weight")) != len(targets):
            raise WordleError("its weights do not match its targets")
        _amounts([] if variance is None else [variance], "the replay variance")
        matches = checksum_holds(record)
    except (WordleError, RecursionError) as error:
        raise WordleError(f"{path} is a damaged result: {error}.") from None
    if not matches:
        exact, provenance = False, without_claims(provenance, path)
    return Result(targets, turns, exact, provenance, weights, variance)


def _targets(record: Any) -> list[str]:
    targets: list[Any] = field(record, "targets", list)
    for target in targets:
        if not isinstance(target, str) or not is_word(target) or len(target) != len(targets[0]):
            raise WordleError(f"its targets should be words of one length, unlike {target!r:.40}")
    return targets


def _turns(rows: list[Any], targets: list[str]) -> np.ndarray:
    if not rows or len(rows) != len(targets) or not all(type(row) is list and len(row) == len(rows[0]) for row in rows):
        raise WordleError("its games do not match its targets")
    for target, row in zip(targets, rows, strict=True):
        if set(map(type, row)) != {int} or min(row) < 1 or max(row) > MAX_TURNS:
            raise WordleError(f"the games for {target!r} should take 1 to {MAX_TURNS:,} guesses, not {row!r:.40}")
    return np.array(rows, np.int32)


def _amounts(values: list[Any], name: str) -> list[Any]:
    for value in values:
        if type(value) not in (int, float) or not 0 <= value < 1e300:
            raise WordleError(f"{name} should be a number, zero or more, not {value!r:.40}")
    return values


def holds_results(source: PathLike) -> bool:
    """Whether it is a folder, or a result's file."""
    return os.path.isdir(expanded(source)) or _is_result(expanded(source))  # noqa: PTH112 (never raises)


def stored_results(source: PathLike) -> list[Result]:
    """The result in a file, or all those in a folder and below it. Other files there are passed over."""
    path = expanded(source)
    if not path.is_dir():
        return [load_result(path)]
    shown = [file for file in sorted(path.rglob("*")) if "/." not in f"/{file.relative_to(path).as_posix()}"]
    if not (results := [load_result(file) for file in shown if _is_result(file)]):
        raise WordleError(f"The folder {path} holds no stored results. `wordle simulate --out FILE` writes them.")
    return results


def _is_result(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return False
    try:
        with path.open("rb") as file:
            return bool(re.search(rb'"format"\s*:\s*"wordle-result"', file.read(4096)))
    except OSError as error:
        raise WordleError(f"Cannot read {path}: {error.strerror}.") from None
