"""Strategies, lists and modes in a reader's words, for a chart or a page that must stand alone."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_BUILT_IN = {
    "dumb": "Dumb",
    "smart": "Smart",
    "big-brain": "Big Brain",
    "fontenot": "Fontenot's tree",
    "random": "Random",
    "casual": "Casual",
    "expected-size": "Expected size",
    "entropy": "Entropy",
    "minimax": "Minimax",
    "most-parts": "Most parts",
    "common-words": "Common words",
    "weighted-entropy": "Weighted entropy",
    "optimal": "The solver",
    "never-lose": "Never lose",
}
# These need no "the … strategy" around them in a sentence.
_PLAYERS = {name: _BUILT_IN[name] for name in ("dumb", "smart", "big-brain", "fontenot")} | {"optimal": "the solver"}
_OPTIONS = {
    "hard=true": "hard mode",
    "hard=false": "normal mode",
    "prose=true": "as the post describes it",
    "update=false": "before his update",
    "reading=official": "with the official colours",
    "guess_from=all": "guessing any word",
    "guess_from=answers": "guessing only answers",
    "guess_from=candidates": "guessing only words that fit",
}
_COUNTING = {"after": "counting the guesses after {}", "limit": "a limit of {} guesses with a loss as one more"}
LISTS = {
    "original": "the original 2,315 answers",
    "nyt": "the New York Times's answers of 2022",
    "wordlebot": "WordleBot's likely answers",
    "all": "every allowed word",
    "hunt": "Hunt's word list",
}


def player_name(strategy: object) -> str:
    """A `strategy`, or its text, as a sentence would name it. The opener and the mode are left to `subtitle`.

    >>> player_name("big-brain:opener=crane"), player_name("most-parts")
    ('Big Brain', 'the most parts strategy')
    """
    name, _, options = str(strategy).partition(":")
    others = [option for option in options.split(",") if not option.startswith(("opener=", "hard="))]
    if name in _PLAYERS:
        return _with_options(_PLAYERS[name], others)
    if " " in name:  # it is in words already, as a saved tree's name may be
        return _with_options(name, others)
    return _with_options(f"the {_BUILT_IN[name].lower() if name in _BUILT_IN else name} strategy", others)


def series_names(labels: Iterable[str]) -> list[str]:
    """Labels for a legend or an axis. A built-in's code name becomes its name in words, and other text stays."""
    given = [str(label) for label in labels]
    names = [_series_name(label) for label in given]
    return names if len(set(names)) == len(given) else given


def _series_name(label: str) -> str:
    """A label may end in the settings that tell it apart, as `smart (length=6)` does."""
    label, settings = re.fullmatch(r"(?s)(.*?)(?: \((\w+=.*)\))?", label).groups("")  # type: ignore[union-attr]
    apart = re.split(r", (?=\w+=)", settings)
    name, _, options = label.partition(":")
    if name not in _BUILT_IN or (options and not re.fullmatch(r"\w+=[^ ]+", options)):
        return _with_options(label, apart)
    return _with_options(_BUILT_IN[name], [*options.split(","), *apart])


def _with_options(name: str, options: Iterable[str]) -> str:
    said = [_option_in_words(option) for option in options if option]
    return f"{name} ({', '.join(said)})" if said else name


def _option_in_words(option: str) -> str:
    name, _, value = option.partition("=")
    if name == "opener" and value != "none":
        return f"from {value.replace('+', ' ').upper()}"
    if name == "length":
        return f"{value} letters"
    if name == "words":
        return f"on {value}"
    if value == "none":
        return "from the start" if name == "after" else f"no {name}"
    if name == "book":  # its value is its size and then a checksum
        return f"with a book of {' '.join(value.split('-')[:2])}"
    return _OPTIONS.get(option.lower(), f"{name.replace('_', ' ')} {value}".strip())


def list_and_mode(lists: Iterable[str | None], modes: Iterable[bool | None] = (), lengths: Iterable[int] = ()) -> str:
    """Such as `Hunt's word list, hard mode`. What is unknown for any is left out, and so is a length of five."""
    names = set(lists)
    hard = set(modes)
    parts = []
    if names and None not in names:
        parts.append(_list_name(str(*names)) if len(names) == 1 else "different word lists")
    if (letters := sorted(set(lengths))) not in ([], [5]):
        parts.append(f"words of {' and '.join(map(str, letters))} letters")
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
    modes = [provenance.get("hard", recorded(provenance, "parameters", "hard")) for provenance in provenances]
    lengths = [recorded(provenance, "words", "length") or 5 for provenance in provenances if "words" in provenance]
    parts = [list_and_mode(lists, modes, lengths)]
    for field, wording in _COUNTING.items():
        values = {provenance.get(field) for provenance in provenances if "targets" in provenance}
        if len(values) == 1 and all(values):
            parts.append(wording.format(*values))
    if any(provenance.get("marks_wins") is False for provenance in provenances):
        parts.append("counting every guess that fits as an answer")
    if len(provenances) == 1 and provenances[0].get("one_draw"):
        parts.append(f"one draw of its random choices, with seed {provenances[0].get('seed')}")
    return ", ".join(filter(None, parts))


def recorded(provenance: Mapping[str, Any], group: str, name: str) -> Any:
    """A field of a provenance, or None. Another program's tree records nothing."""
    return provenance.get(group, {}).get(name)


def guesses_before(provenance: Mapping[str, Any]) -> int:
    """The number of turns that had been played before a result's games began."""
    return len((provenance.get("after") or "").split())
