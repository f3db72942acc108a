"""The list and the mode in words, for a chart or a page that must stand alone."""

from collections.abc import Iterable, Mapping
from typing import Any


def list_and_mode(lists: Iterable[str | None], modes: Iterable[bool | None] = ()) -> str:
    """Such as `original list, hard mode`. What is unknown for any of them is left out."""
    names, hard = list(dict.fromkeys(lists)), set(modes)
    parts = []
    if names and None not in names:
        *others, last = (f"“{name}”" if name == "all" or " " in str(name) else str(name) for name in names)
        named = f"{', '.join(others)} and {last} lists" if others else f"{last} list"
        parts.append(named if len(names) <= 3 else f"{len(names)} different lists")
    if hard and None not in hard:
        parts.append("normal and hard mode" if len(hard) > 1 else "hard mode" if True in hard else "normal mode")
    return ", ".join(parts)


def setting_of(*provenances: Mapping[str, Any]) -> str:
    """The list and mode of some results or trees. A tree that marks no wins has no list, so it says what it counts."""
    lists = [recorded(provenance, "words", "name", str) for provenance in provenances]
    setting = list_and_mode(lists, [p.get("hard", recorded(p, "parameters", "hard", bool)) for p in provenances])
    unmarked = any(provenance.get("marks_wins") is False for provenance in provenances)
    return ", ".join(filter(None, [setting, "counting every guess that fits as an answer" * unmarked]))


def recorded(provenance: Mapping[str, Any], group: str, name: str, kind: type) -> Any:
    """A field of a provenance, or None. Another program's tree records nothing."""
    fields = provenance.get(group)
    value = fields.get(name) if isinstance(fields, Mapping) else None
    return value if isinstance(value, kind) else None
