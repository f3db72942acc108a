"""What the two halves of the engine take and give."""

import traceback
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import WordleError
from ..strategies.base import Strategy
from ..words.lists import WordLists


class Games(NamedTuple):
    strategy: Strategy  # with its opener already checked against the words
    words: WordLists
    targets: np.ndarray
    streams: np.ndarray
    record: bool


class Played(NamedTuple):
    turns: np.ndarray
    paths: list[tuple[str, ...]]  # empty unless the games were recorded
    sampled: bool


def describe(error: BaseException) -> str:
    """An exception from a user's function, with the line of theirs that raised it."""
    if isinstance(error, WordleError):
        return str(error).rstrip(".")
    package = str(Path(__file__).parents[1])
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(package)]
    place = f" (line {frames[0].lineno} of {Path(frames[0].filename).name})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"
