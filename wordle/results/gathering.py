"""Find stored results, and what sets them apart."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import WordleError
from ..system.machine import expanded
from .reading import load_result
from .result import Result

_STAMP = re.compile(rb'"format"\s*:\s*"wordle-result"')
_TAKEN = {"strategy", "games", "mean", "weighted_mean", "replay", "targets", "lost", "worst", "basis"}


def _is_result(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_STAMP.search(file.read(4096)))
    except OSError as error:
        raise WordleError(f"Cannot read {path}: {error.strerror}.") from None


def holds_results(source: str | os.PathLike[str]) -> bool:
    path = expanded(source)
    return os.path.isdir(path) or (os.path.isfile(path) and _is_result(path))  # noqa: PTH112, PTH113 (never raise)


def stored_results(source: str | os.PathLike[str]) -> list[Result]:
    """The result in a file, or all those in a folder and below it. Other files there are passed over."""
    path = expanded(source)
    if not path.is_dir():
        return [load_result(path)]
    shown = (
        file for file in sorted(path.rglob("*")) if not any(p.startswith(".") for p in file.relative_to(path).parts)
    )
    if not (results := [load_result(file) for file in shown if file.is_file() and _is_result(file)]):
        raise WordleError(f"The folder {path} holds no stored results. `wordle simulate --out FILE` writes them.")
    return results


def _settings(result: Result) -> dict[str, Any]:
    made, words = result.provenance, result.provenance["words"]
    own = dict(made.get("parameters", {}))
    shared = {
        "words": words["name"],
        "weights": str(words.get("weights_sha256") or "none")[:8],
        "language": words.get("language"),
        "hard": bool(own.pop("hard", False)),
        "opener": "+".join(map(str, own.pop("opener", None) or ["none"])),
        "guess_from": own.pop("guess_from", None),
        "target_list": f"{len(result.targets)} {made.get('targets', '')}".strip(),
        "target_seed": made.get("target_seed", 0),
        "seed": made.get("seed"),
        "repeats": result.repeats,
    }
    return {f"own_{name}" if name in {*shared, *_TAKEN} else name: value for name, value in own.items()} | shared


def varying(results: Sequence[Result]) -> list[dict[str, Any]]:
    """For each result, the settings that are not the same in all. One that was left alone reads `default`."""
    rows = [_settings(result) for result in results]
    lists = [result.provenance["words"] for result in results]
    sums = [f"{str(words.get('answers_sha256'))[:4]}{str(words.get('guesses_sha256'))[:4]}" for words in lists]
    for row, words, own in zip(rows, lists, sums, strict=True):
        if any(other["name"] == words["name"] and theirs != own for other, theirs in zip(lists, sums, strict=True)):
            row["words"] += f" {own}"
    names = sorted({name for row in rows for name in row}, key=[name for row in rows for name in row].index)
    rows = [{name: "default" if row.get(name) is None else row[name] for name in names} for row in rows]
    return [{name: row[name] for name in names if any(other[name] != row[name] for other in rows)} for row in rows]


def label(result: Result, settings: dict[str, Any]) -> str:
    """The strategy, with the varying settings that its own text does not hold."""
    own = result.provenance.get("parameters", {})
    others = [f"{name}={value}" for name, value in settings.items() if name.removeprefix("own_") not in own]
    others = [text for text in others if not text.endswith("=default")]
    return f"{result.strategy} ({', '.join(others)})" if others else result.strategy
