"""What sets some results apart, for the columns of a table and for labels."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from ..display.names import recorded
from ..files.lists import checksum
from ..wordlists import same_game

# The settings that say what a mean is about.
OF_THE_QUESTION = ("words", "length", "after", "limit", "target_list", "target_seed")
_TAKEN = {"strategy", "games", "mean", "weighted_mean", "margin", "lost", "worst", "basis"}


def varying(results: Sequence[Any]) -> list[dict[str, Any]]:
    """For each result or tree, the settings that are not the same in all. One that was left alone reads `default`."""
    rows = [_settings(result, words) for result, words in zip(results, _list_names(results), strict=True)]
    names = dict.fromkeys(name for row in rows for name in row)
    filled = [{name: "default" if row.get(name) is None else row[name] for name in names} for row in rows]
    differing = [name for name in names if any(row[name] != filled[0][name] for row in filled)]
    return [{name: row[name] for name in differing} for row in filled]


def _settings(result: Any, list_name: str | None) -> dict[str, Any]:
    made = result.provenance
    own = dict(made.get("parameters", {}))
    shared = {
        "words": list_name,
        "length": recorded(made, "words", "length") or 5,
        "weights": str(recorded(made, "words", "weights_sha256") or "none")[:8],
        "language": recorded(made, "words", "language"),
        "hard": bool(own.pop("hard", made.get("hard"))),
        "opener": "+".join(map(str, own.pop("opener", None) or ["none"])),
        "book": own.pop("book", "none"),
        "guess_from": own.pop("guess_from", None),
        "after": made.get("after") or "none",
        "limit": made.get("limit") or "none",
        "target_list": f"{len(result.targets)} {made.get('targets', '')}".strip() if "targets" in made else None,
        "target_seed": made.get("target_seed", 0),
        "seed": made.get("seed"),
        "repeats": getattr(result, "repeats", None),
    }
    taken = {*shared, *_TAKEN}
    return {f"own_{name}" if name in taken else name: value for name, value in own.items()} | shared


def _list_names(results: Sequence[Any]) -> list[str | None]:
    """The name of each result's lists. Different lists of one name and length each get a short checksum."""
    lists = [result.provenance.get("words", {}) for result in results]

    def name(words: dict[str, Any]) -> str | None:
        namesakes = [other for other in lists if all(other.get(key) == words.get(key) for key in ("name", "length"))]
        if all(same_game(words, other) for other in namesakes):
            return words.get("name")
        sums = [str(words.get(f"{part}_sha256")) for part in ("answers", "guesses", "feedback")]
        return f"{words.get('name')} {checksum(sums)[:8]}"

    return list(map(name, lists))


def with_settings(name: str, result: Any, settings: dict[str, Any]) -> str:
    """A name, with those of the result's settings that its strategy's own text does not hold."""
    own = result.provenance.get("parameters", {})
    in_its_text = {*own, "book"} if name == result.provenance.get("strategy") else set()
    others = [
        f"{setting}={value}"
        for setting, value in settings.items()
        if setting.removeprefix("own_") not in in_its_text and value != "default" and f"{setting}={value}" not in name
    ]
    if not others:
        return name
    has_some = re.search(r" \(\w+=.*\)$", name)
    return f"{name[:-1]}, {', '.join(others)})" if has_some else f"{name} ({', '.join(others)})"


def told_apart(names: Sequence[str], results: Sequence[Any], always: Collection[str] = ()) -> list[str]:
    """Labels that all differ. Results of one name are told apart by their files, by their settings, or by a number.

    Every label also names those of the settings in `always` that vary.
    """
    labels = list(names)
    shown = [{name: row[name] for name in always if name in row} for row in varying(results)]
    for places in _sharing([name.partition(":")[0] for name in names]):  # the same function's name
        files = {place: results[place].provenance.get("file") for place in places}
        if len(set(files.values())) > 1:
            labels = [f"{files[at]}:{label}" if files.get(at) else label for at, label in enumerate(labels)]
    for places in _sharing(labels):
        for place, settings in zip(places, varying([results[place] for place in places]), strict=True):
            if settings.keys() & {"words", "length", "after"}:  # which explain any other targets
                settings.pop("target_list", None)
            shown[place] |= settings
    taken: dict[str, None] = {}
    for label in map(with_settings, labels, results, shown):
        numbered = (f"{label} ({number})" if number > 1 else label for number in count(1))
        taken[next(one for one in numbered if one not in taken)] = None
    return list(taken)


def _sharing(keys: Sequence[str]) -> list[list[int]]:
    """The places of each key that comes more than once."""
    repeated = (key for key, times in Counter(keys).items() if times > 1)
    return [[place for place, other in enumerate(keys) if other == key] for key in repeated]
