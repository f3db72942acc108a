"""Strategies, lists and modes in a reader's words, for a chart or a page that must stand alone."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_PLAYERS = {"dumb": "Dumb", "smart": "Smart", "big-brain": "Big Brain", "fontenot": "Fontenot", "optimal": "the solver"}
LISTS = {
    "original": "the original Wordle answers",
    "nyt": "the New York Times's answers of 2022",
    "wordlebot": "WordleBot's likely answers",
    "all": "every allowed word",
    "hunt": "Hunt's word list",
}


def player_name(strategy: str) -> str:
    """Such as `Big Brain` or `the entropy strategy`. The opener and the mode are left to the setting."""
    name, _, options = strategy.partition(":")
    others = ", ".join(option for option in options.split(",") if not option.startswith(("opener=", "hard=")))
    name = _PLAYERS.get(name, f"the {name} strategy")
    return f"{name} ({others})" if others else name


def list_and_mode(lists: Iterable[str | None], modes: Iterable[bool | None] = ()) -> str:
    """Such as `Hunt's word list, hard mode`. What is unknown for any of them is left out."""
    names, hard = set(lists), set(modes)
    parts = []
    if names and None not in names:
        parts.append(_list_name(str(*names)) if len(names) == 1 else "different word lists")
    if hard and None not in hard:
        parts.append(" and ".join("hard" if mode else "normal" for mode in sorted(hard, key=bool)) + " mode")
    return ", ".join(parts)


def _list_name(name: str) -> str:
    """A name may go on to say how the list was changed, as in `nyt without 3 excluded answers`."""
    base = re.split(r" with other guesses| without \d| \(\S+ feedback", name)[0]
    return LISTS.get(base, f"{base} list") + name.removeprefix(base)


def setting_of(*provenances: Mapping[str, Any]) -> str:
    """The list and mode of some results or trees. A tree that marks no wins has no list, so it says what it counts."""
    lists = [recorded(provenance, "words", "name") for provenance in provenances]
    setting = list_and_mode(lists, [p.get("hard", recorded(p, "parameters", "hard")) for p in provenances])
    if any(provenance.get("marks_wins") is False for provenance in provenances):
        return f"{setting}, counting every guess that fits as an answer".removeprefix(", ")
    return setting


def recorded(provenance: Mapping[str, Any], group: str, name: str) -> Any:
    """A field of a provenance, or None. Another program's tree records nothing."""
    return provenance.get(group, {}).get(name)
