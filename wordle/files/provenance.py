"""What a saved result or tree says about itself, and whether that still holds.

Its checksum shows an edit or damage; it is no signature, since anyone can compute one.
"""

import hashlib
import json
from typing import Any

from ..errors import WordleError, note
from .disk import stamp

_NOTHING = type(None)
# The fields that the package reads, with the types that they may have. Others pass as they are.
_KINDS: dict[str, Any] = {
    **dict.fromkeys(["strategy", "version", "search", "objective", "targets", "after", "file"], (str, _NOTHING)),
    **dict.fromkeys(["seed", "target_seed", "total", "max_guesses", "unlisted", "limit", "fitting"], (int, _NOTHING)),
    **dict.fromkeys(["proven", "hard", "one_draw", "keeps_draws"], (bool, _NOTHING)),
    "parameters": {"opener": (list,), "hard": (bool,), "guess_from": (str, _NOTHING)},
    "words": {
        **dict.fromkeys(["name", "answers_sha256", "guesses_sha256", "alphabet"], (str,)),
        **dict.fromkeys(["feedback", "feedback_sha256", "feedback_sample_sha256"], (str,)),
        **dict.fromkeys(["answers", "guesses", "length"], (int,)),
        **dict.fromkeys(["weights_sha256", "language", "fold"], (str, _NOTHING)),
    },
}


def field(record: Any, name: str, *kinds: type) -> Any:
    """A field of a JSON object, which must have one of these types. True is no number here."""
    if type(record) is not dict or name not in record:
        raise WordleError(f"it has no field {name!r} in {str(record)[:40]}")
    if type(record[name]) not in kinds:
        raise WordleError(f"its field {name!r} should be of type {kinds[0].__name__}, not {record[name]!r:.40}")
    return record[name]


def provenance_of(record: Any, name: str = "provenance", kinds: dict[str, Any] = _KINDS) -> dict[str, Any]:
    found: dict[str, Any] = field(record, name, dict)
    for key in (key for key in kinds if key in found):
        if isinstance(kinds[key], dict):
            provenance_of(found, key, kinds[key])
        else:
            field(found, key, *kinds[key])
    return found


def with_newer_lists(provenance: dict[str, Any], length: int) -> dict[str, Any]:
    """The provenance of a result before version 4, or a tree before version 3, as it is now written.

    Those did not record the words' `length`, and their checksum of a rule was that of a sample.
    """
    if "words" not in provenance:
        return provenance
    words = dict(provenance["words"])
    if "feedback_sha256" in words:
        words["feedback_sample_sha256"] = words.pop("feedback_sha256")
    if length != 5:
        words["length"] = length
    return provenance | {"words": words}


def first_fields(kind: str, provenance: dict[str, Any]) -> dict[str, Any]:
    return stamp(kind) | {"provenance": provenance}


def with_checksum(text: str) -> str:
    """The JSON text of a result or a tree, with the checksum of its content as a last field."""
    return f'{text.rstrip()[:-1]}, "sha256": "{_digest(json.loads(text))}"}}\n'


def checksum_holds(record: dict[str, Any]) -> bool:
    """Whether the file is as it was saved. Only version 1 could be saved without a checksum, and is then trusted."""
    if "sha256" not in record:
        return bool(record["format_version"] == 1)
    return bool(record["sha256"] == _digest(record))


def _digest(record: dict[str, Any]) -> str:
    """Neither the layout of the text nor the strategy's name is content."""
    content = record | {"sha256": None, "provenance": record["provenance"] | {"strategy": None}}
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def without_claims(provenance: dict[str, Any], source: object) -> dict[str, Any]:
    note(f"{source} has changed since it was saved, so its claims to be exact or optimal, if any, are dropped.")
    return {
        name: value
        for name, value in provenance.items()
        if name not in ("proven", "search", "total", "wins", "weighted_mean")
    }
