"""Reading a notebook's parameters, as they are typed in its cell or arrive from papermill."""

import math
import os
import re
from collections.abc import Iterable
from typing import Any

from ..errors import WordleError, one_of, true_or_false, whole_number
from ..feedback import RULES
from ..files.folders import locate
from ..files.notation import parse_value
from ..lab.catalogue import STRATEGIES
from ..wordlists import NAMES
from .kernel import ParameterError


def read(name: str, value: Any, kind: Any, *arguments: Any, **settings: Any) -> Any:
    """The value as its kind, or an error that names the parameter. `Report.check` lists the kinds."""
    if isinstance(kind, list):
        if not (items := _items(value)):
            raise ParameterError(f"Parameter `{name}`: it needs at least one value.")
        return [read(name, item, kind[0], *arguments, **settings) for item in items]
    try:
        if kind is bool:
            return true_or_false("it", parse_value(value))
        if isinstance(kind, range):
            return whole_number("it", parse_value(value), kind[0], kind[-1])
        if isinstance(kind, tuple):
            return one_of("value", value, kind)
        if kind is float:
            found = parse_value(value)
            if isinstance(found, bool) or not isinstance(found, int | float) or not math.isfinite(found):
                raise WordleError(f"it must be a number, not {value!r}.")
            return found
        return kind(value, *arguments, **settings)
    except WordleError as error:
        raise ParameterError(f"Parameter `{name}`: {error}") from None


def located(value: Any) -> Any:
    """The value, with a file that it names (`mine.txt`, `mine.py:power`) found beside the notebook or from the root."""
    if not isinstance(value, str) or value in (*NAMES, *STRATEGIES, *RULES):
        return value
    path, ending, function = value.partition(".py:")
    try:
        return locate(path + ".py") + ":" + function if ending else locate(value)
    except WordleError:  # whatever reads the value will say what it lacks
        return value


def _items(value: Any) -> list[Any]:
    """Text is cut at spaces and commas, but not inside a path that exists or a strategy's `a=1,b=2`."""
    if isinstance(value, str) and not os.path.exists(value):  # noqa: PTH110 (never raises)
        return [item for item in re.split(r"\s+|,(?![\w-]+=)", value.strip("[] ")) if item]
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
