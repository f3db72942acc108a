"""Reading a notebook's parameters, as they are typed in its cell or arrive from papermill."""

import math
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import WordleError, one_of, true_or_false, whole_number
from ..files.disk import check_writable
from ..files.notation import parse_value
from ..lab.authors import FOLDER_VARIABLE, AuthorsInputs, authors_inputs
from .naming import LEDGER

# A space, or a comma that is not followed by a strategy's next setting, as in `smart:prose=true,hard=true`.
_BETWEEN_ITEMS = re.compile(r"\s+|,(?![\w-]+=)")


def read(name: str, value: Any, kind: Any, *arguments: Any, **settings: Any) -> Any:
    """The value as its kind, or an error that names the parameter. `Report.check` lists the kinds."""
    if isinstance(kind, list):
        items = _items(value)
        if not items:
            raise WordleError(f"Parameter `{name}`: it needs at least one value.")
        return [read(name, item, kind[0], *arguments, **settings) for item in items]
    try:
        if kind is bool:
            return true_or_false("it", parse_value(value))
        if kind is float:
            return _number(value)
        if isinstance(kind, range):
            return whole_number("it", parse_value(value), kind[0], kind[-1])
        if isinstance(kind, tuple):
            return one_of("value", value, kind)
        return kind(value, *arguments, **settings)
    except WordleError as error:
        raise WordleError(f"Parameter `{name}`: {error}") from None


def folder(value: Any) -> Path:
    """The kind of `out`. A number is refused, since papermill has lost its spelling: 2025.10 arrives as 2025.1."""
    if not isinstance(value, str | os.PathLike):
        raise WordleError(f"it must be a folder's name in quotes, not {value!r}. With papermill, use `-r out NAME`.")
    path = Path(value).expanduser()
    check_writable(path / LEDGER)
    return path


def authors(value: Any) -> AuthorsInputs | None:
    """The kind of `authors`. `wordle reproduce` names its folder in the environment, to keep it out of the results."""
    wanted = parse_value(value)
    if wanted is None or isinstance(wanted, AuthorsInputs):  # the cell has been run before
        return wanted
    if isinstance(wanted, str | os.PathLike):
        return authors_inputs(wanted)
    if true_or_false("it", wanted):
        return authors_inputs(os.environ.get(FOLDER_VARIABLE))
    return None


def _number(value: Any) -> float:
    number = parse_value(value)
    if isinstance(number, bool) or not isinstance(number, int | float) or not math.isfinite(number):
        raise WordleError(f"it must be a number, not {value!r}.")
    return number


def _items(value: Any) -> list[Any]:
    """Text is cut into items, unless it is a path that exists."""
    if not isinstance(value, str):
        return list(value) if isinstance(value, Iterable) else [value]
    if os.path.exists(value):  # noqa: PTH110 (never raises)
        return [value]
    return [item for item in _BETWEEN_ITEMS.split(value.strip("[] ")) if item]
