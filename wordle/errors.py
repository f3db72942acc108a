"""The errors that the package raises on purpose, and the wording that messages share."""

import difflib
import numbers
from collections.abc import Iterable, Sequence


class WordleError(ValueError):
    """Input that cannot be used. The message names the cause."""


class StrategyError(WordleError):
    """A strategy misbehaved. The message names the position."""


class NoStrategyError(WordleError):
    """The search found no strategy within the limit on guesses."""


def unknown(kind: str, name: object, known: Iterable[str]) -> WordleError:
    """The error for a name that is not among `known`, with the nearest spelling."""
    choices = list(known)
    nearest = difflib.get_close_matches(str(name), choices, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return WordleError(f"Unknown {kind} {name!r}.{hint} Choose from: {', '.join(choices)}.")


def one_of(kind: str, value: object, known: Iterable[str]) -> str:
    choices = list(known)
    if value not in choices:
        raise unknown(kind, value, choices)
    return str(value)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise WordleError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")
    return int(value)


def true_or_false(name: str, value: object) -> bool:
    if value not in (True, False):
        raise WordleError(f"{name} must be true or false, not {value!r}.")
    return bool(value)


def first_few(items: Sequence[str], count: int) -> str:
    """A list for a message, cut short with an ellipsis."""
    return ", ".join([*items[:count], *["…"] * (len(items) > count)])
