"""What sets the results of a parameter sweep apart."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..files.words.lists import checksum
from ..wordlists import identity
from .result import Result

OF_THE_QUESTION = ("words", "target_list", "target_seed")  # the settings that say what a mean is about
_TAKEN = {"strategy", "games", "mean", "weighted_mean", "margin", "lost", "worst", "basis"}


def varying(results: Sequence[Result]) -> list[dict[str, Any]]:
    """For each result, the settings that are not the same in all. One that was left alone reads `default`."""
    rows = [_settings(result, words) for result, words in zip(results, _list_names(results), strict=True)]
    names = dict.fromkeys(name for row in rows for name in row)
    filled = [{name: "default" if row.get(name) is None else row[name] for name in names} for row in rows]
    differing = [name for name in names if any(row[name] != filled[0][name] for row in filled)]
    return [{name: row[name] for name in differing} for row in filled]


def _settings(result: Result, list_name: str) -> dict[str, Any]:
    made = result.provenance
    own = dict(made.get("parameters", {}))
    shared = {
        "words": list_name,
        "weights": str(made["words"].get("weights_sha256") or "none")[:8],
        "language": made["words"].get("language"),
        "hard": bool(own.pop("hard", False)),
        "opener": "+".join(map(str, own.pop("opener", None) or ["none"])),
        "book": own.pop("book", "none"),
        "guess_from": own.pop("guess_from", None),
        "target_list": f"{len(result.targets)} {made.get('targets', '')}".strip(),
        "target_seed": made.get("target_seed", 0),
        "seed": made.get("seed"),
        "repeats": result.repeats,
    }
    taken = {*shared, *_TAKEN}
    return {f"own_{name}" if name in taken else name: value for name, value in own.items()} | shared


def _list_names(results: Sequence[Result]) -> list[str]:
    """The name of each result's lists. Different lists of one name each get a short checksum."""
    lists = [result.provenance["words"] for result in results]
    sums = [checksum(map(str, identity(words).values()))[:8] for words in lists]
    kinds = Counter(name for name, _ in {(words["name"], own) for words, own in zip(lists, sums, strict=True)})
    return [
        f"{words['name']} {own}" if kinds[words["name"]] > 1 else words["name"]
        for words, own in zip(lists, sums, strict=True)
    ]


def label(result: Result, settings: dict[str, Any]) -> str:
    """The strategy, with the varying settings that its own text does not hold."""
    own = result.provenance.get("parameters", {})
    in_its_text = {*own, "book"}
    others = [
        f"{name}={value}"
        for name, value in settings.items()
        if name.removeprefix("own_") not in in_its_text and value != "default"
    ]
    return f"{result.strategy} ({', '.join(others)})" if others else result.strategy
