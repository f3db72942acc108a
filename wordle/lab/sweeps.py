"""What sets the results of a parameter sweep apart."""

from collections.abc import Sequence
from typing import Any

from .result import Result

OF_THE_QUESTION = ("words", "target_list", "target_seed")  # the settings that say what a mean is about
_TAKEN = {"strategy", "games", "mean", "weighted_mean", "margin", "lost", "worst", "basis"}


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
    names = dict.fromkeys(name for row in rows for name in row)
    rows = [{name: "default" if row.get(name) is None else row[name] for name in names} for row in rows]
    return [{name: row[name] for name in names if any(other[name] != row[name] for other in rows)} for row in rows]


def label(result: Result, settings: dict[str, Any]) -> str:
    """The strategy, with the varying settings that its own text does not hold."""
    own = result.provenance.get("parameters", {})
    others = [f"{name}={value}" for name, value in settings.items() if name.removeprefix("own_") not in own]
    others = [text for text in others if not text.endswith("=default")]
    return f"{result.strategy} ({', '.join(others)})" if others else result.strategy
