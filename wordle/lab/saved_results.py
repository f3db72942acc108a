"""Read saved results: one file, or all those in a folder."""

import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from ..display.names import guesses_before, recorded
from ..engine.games import guesses_made
from ..errors import WordleError
from ..files.disk import PathLike, read_record
from ..files.folders import expanded
from ..files.provenance import checksum_holds, field, provenance_of, with_newer_lists, without_claims
from ..files.spelling import is_word
from .claims import for_targets
from .margins import replay_order
from .result import Result
from .rounds import MoveColumns
from .setting import DRAWN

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
        provenance_of(record)
        intact = checksum_holds(record)
        if record["format_version"] < 3:
            record = _migrated(record)
        deterministic = field(record, "deterministic", bool)
        targets = _targets(record)
        provenance = record["provenance"]
        if record["format_version"] < 4 and targets:
            provenance = with_newer_lists(provenance, len(targets[0]))
        _check_provenance(provenance, targets)
        turns = _turns(field(record, "guesses", list), targets)
        weights = _weights(record, targets)
        replays = _replays(record, targets)
        variance = _game_variance(record)
        left_out = record.get("weight_left_out")
        _check_amount(left_out or 0, "the weight that was left out")
        moves = _moves(record, turns, provenance)
    except (WordleError, RecursionError) as error:
        raise WordleError(f"{path} is a damaged result: {error}.") from None
    if not intact:
        deterministic = False
        provenance = without_claims(provenance, path)
    provenance = for_targets(provenance, targets)
    return Result(targets, turns, deterministic, provenance, weights, replays, variance, moves, left_out)


def _migrated(record: dict[str, Any]) -> dict[str, Any]:
    """A record of version 1 or 2 as version 3. Their `exact` spoke only of the play, and not of drawn targets."""
    migrated = record | {"deterministic": field(record, "exact", bool)}
    if record.get("replay_variance") is not None:
        count = len(field(record, "targets", list)) or 1
        rounds = min(max(2_000 // count, 1), 20)  # of the uncounted games that measured it
        migrated["game_variance"] = [record["replay_variance"], count * rounds]
    return migrated


def _check_provenance(provenance: dict[str, Any], targets: list[str]) -> None:
    field(provenance, "strategy", str)
    words = field(provenance, "words", dict)
    field(words, "name", str)
    field(words, "guesses", int)
    answers = provenance.get("fitting") or field(words, "answers", int)
    if provenance.get("targets") == DRAWN and answers < len(targets):
        raise WordleError(f"its {len(targets):,} targets cannot have been drawn from {answers:,} answers")


def _targets(record: Any) -> list[str]:
    targets: list[Any] = field(record, "targets", list)
    alphabet = recorded(record["provenance"], "words", "alphabet")
    for target in targets:
        if not isinstance(target, str) or not is_word(target, alphabet) or len(target) != len(targets[0]):
            raise WordleError(f"its targets should be words of one length, unlike {target!r:.40}")
    return targets


def _turns(rows: list[Any], targets: list[str]) -> np.ndarray:
    are_even = all(type(row) is list and len(row) == len(rows[0]) for row in rows)
    if not rows or len(rows) != len(targets) or not are_even:
        raise WordleError("its games do not match its targets")
    for target, row in zip(targets, rows, strict=True):
        if set(map(type, row)) != {int} or min(row) < 1 or max(row) > MAX_TURNS:
            raise WordleError(f"the games for {target!r} should take 1 to {MAX_TURNS:,} guesses, not {row!r:.40}")
    return np.array(rows, np.int32)


def _replays(record: dict[str, Any], targets: list[str]) -> np.ndarray | None:
    if record.get("replays") is None:
        return None
    rows = field(record, "replays", list)
    return _turns(rows, [targets[place] for place in replay_order(targets)[: len(rows)]])


def _moves(record: dict[str, Any], turns: np.ndarray, provenance: dict[str, Any]) -> MoveColumns | None:
    if record.get("moves") is None:
        return None
    limit = provenance.get("limit") and provenance["limit"] - guesses_before(provenance)
    count = guesses_made(turns, limit).sum()
    columns = {}
    for name, kind in {"guess": str, "pattern": str, "left": int}.items():
        column = field(record["moves"], name, list)
        if len(column) != count or set(map(type, column)) != {kind}:
            raise WordleError("its moves do not match its games")
        columns[name] = np.array(column, object if kind is str else np.int64)
    return columns


def _game_variance(record: dict[str, Any]) -> tuple[float, float] | None:
    if record.get("game_variance") is None:
        return None
    pair = field(record, "game_variance", list)
    for number in pair:
        _check_amount(number, "the variance of a game")
    if len(pair) != 2 or pair[1] < 1:
        raise WordleError("its game_variance should be a variance and its degrees of freedom")
    return pair[0], pair[1]


def _weights(record: dict[str, Any], targets: list[str]) -> list[float] | None:
    if record.get("weights") is None:
        return None
    weights: list[float] = field(record, "weights", list)
    for weight in weights:
        _check_amount(weight, "a weight")
    if len(weights) != len(targets):
        raise WordleError("its weights do not match its targets")
    return weights


def _check_amount(value: Any, name: str) -> None:
    if type(value) not in (int, float) or not 0 <= value < 1e300:
        raise WordleError(f"{name} should be a number, zero or more, not {value!r:.40}")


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
