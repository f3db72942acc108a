"""Patterns as numbers. A pattern's *code* is in base 3, where grey, yellow and green are 0, 1 and 2."""

from functools import cache

import numpy as np


@cache
def encode(pattern: str) -> int:
    return int(pattern.translate(str.maketrans("BYG", "012")), 3)


@cache
def decode(code: int, length: int) -> str:
    return "".join("BYG"[int(code) // 3**place % 3] for place in reversed(range(length)))


def code_type(length: int) -> np.dtype:
    """The smallest type that holds one more than any code of this length."""
    return np.min_scalar_type(3**length)
