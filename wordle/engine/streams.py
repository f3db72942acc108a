"""The engine's random draws. Each game has its own *stream*, a 64-bit number that fixes all of its draws."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..choices import Choice
from ..feedback import History

_BITS = 2**64 - 1


def mix(value: Any) -> Any:
    """SplitMix64's hash of a 64-bit number, or of an array of them."""
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _BITS
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _BITS
    return value ^ value >> 31


def streams(seed: int, answers: Sequence[str], repeats: int) -> np.ndarray:
    """A stream for each game, by answer and repeat. It depends on nothing but those and the seed.

    An answer that is listed again carries on from its last repeat.
    """
    latest: dict[str, int] = {}
    starts = []
    for answer in answers:
        if answer in latest:
            latest[answer] += repeats
        else:
            latest[answer] = int.from_bytes(hashlib.blake2b(f"{seed} {answer}".encode(), digest_size=7).digest())
        starts.append(latest[answer])
    return mix(np.array(starts, np.uint64)[:, None] + np.arange(repeats, dtype=np.uint64)).ravel()


def stream_after(stream: Any, history: History) -> Any:
    """The stream of one position in a tree. A tree's games start with the same one, and each pattern stirs it."""
    for turn in history:
        stream = mix((stream + pattern_bits(turn.colours)) & _BITS)
    return stream


def pattern_bits(pattern: str) -> int:
    """A pattern as compiled pools hold it: a bit for each green place, and from bit 32 up one for each yellow."""
    first_bit = {"G": 1, "Y": 1 << 32, "B": 0}
    return sum(first_bit[colour] << place for place, colour in enumerate(pattern))


def pattern_of(bits: int, length: int) -> str:
    return "".join("G" if bits >> place & 1 else "Y" if bits >> 32 + place & 1 else "B" for place in range(length))


def draw(choice: Choice, stream: Any, turn: int) -> Any:
    """The place of the word that a game with this stream takes at this turn. An array of streams gives an array."""
    step = (turn + 1) * 0x9E3779B97F4A7 & _BITS
    bits = mix((stream + step) & _BITS) >> 24  # a whole number below 2**40
    if choice.weights is None:
        return bits * len(choice.words) >> 40
    running = np.cumsum(choice.weights)
    return running[:-1].searchsorted(bits / 2**40 * running[-1], side="right")
