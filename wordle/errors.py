"""What the package tells its user: errors, notes, and the checks and wording that they share."""

import difflib
import numbers
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Protocol


class WordleError(ValueError):
    """Input that cannot be used. The message names the cause. It is a kind of `ValueError`."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of a traceback through the package."""
        return [f"{type(self).__name__}: {self}"]


class StrategyError(WordleError):
    """A strategy misbehaved. The message names the position. It is a kind of `WordleError`."""

    def _render_traceback_(self) -> list[str]:
        """If the user's function raised an exception, its traceback comes first."""
        theirs = traceback.format_exception(self.__cause__) if self.__cause__ else []
        return [*map(str.rstrip, theirs), *super()._render_traceback_()]


class NoStrategyError(WordleError):
    """The search found no strategy within the limit on guesses. It is a kind of `WordleError`."""


class NeedsNumbaError(WordleError, ImportError):
    """Something that only compiled code can do was asked for, and Numba cannot be imported."""


def describe(error: BaseException) -> str:
    """An exception that we caught from a user's function, with the line of theirs that raised it."""
    if isinstance(error, WordleError):
        return str(error).rstrip(".")
    every_frame = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in every_frame if not Path(frame.filename).is_relative_to(Path(__file__).parent)]
    place = f" (line {frames[0].lineno} of {Path(frames[0].filename).name})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def name_of(code: object) -> str:
    """What to call a user's function, class or object."""
    return name_of(code.func) if isinstance(code, partial) else getattr(code, "__name__", type(code).__name__)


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
    return ", ".join([*items[:count], "…"] if len(items) > count else items)


def plural(count: int, noun: str, nouns: str = "") -> str:
    """Such as `1 answer` or `2,315 answers`. Give `nouns` if the plural does not just add an s."""
    return f"1 {noun}" if count == 1 else f"{count:,} {nouns or noun + 's'}"


def spelt(number: int) -> str:
    """A small number as a word, for sentences such as "won within six"."""
    names = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    return names[number] if number < len(names) else str(number)


class Watcher(Protocol):
    """Receives notes and progress in place of standard error, as a panel does. If `tick` raises, the work stops."""

    def note(self, message: str) -> None: ...

    def tick(self, label: str, done: int, total: int) -> None: ...


watching: ContextVar[Watcher | None] = ContextVar("watching", default=None)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Send this thread's notes and progress to the watcher, and print none."""
    token = watching.set(watcher)
    try:
        yield
    finally:
        watching.reset(token)


def note(message: str) -> None:
    """Tell the user something that is no error."""
    if watcher := watching.get():
        watcher.note(message)
        return
    wipe = "\r\033[K" if "tqdm" in sys.modules and sys.stderr.isatty() else ""  # the line may hold a progress bar
    with suppress(OSError):  # a note that cannot be written must not cost the work
        print(wipe + message, file=sys.stderr)
