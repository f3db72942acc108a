"""Play games. The engine owns all randomness: a strategy only says which guesses are equally good."""

import hashlib
import pickle
import random
import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..strategies.base import Chooser, Scorer, Strategy
from ..words.lists import WordLists
from .games import Games, Played
from .kernels.bits import mix
from .pooled import play_scorer
from .positional import play_chooser


def streams(seed: int, targets: Sequence[str], repeats: int) -> np.ndarray:
    """A random stream for each game, by target and repeat, that depends on nothing but those and the seed.

    A target that is listed again carries on from its last repeat.
    """
    seen: Counter[str] = Counter()
    starts = np.empty((len(targets), 1), np.uint64)
    for row, target in enumerate(targets):
        digest = hashlib.blake2b(f"{seed} {target}".encode(), digest_size=7).digest()
        starts[row] = int.from_bytes(digest) + seen[target] * repeats
        seen[target] += 1
    return mix(starts + np.arange(repeats, dtype=np.uint64)).ravel()


def play(
    chosen: Strategy,
    player: Scorer | Chooser,
    words: WordLists,
    targets: np.ndarray,
    luck: np.ndarray,
    record: bool,
) -> Played:
    """One game for each target's id, with the stream beside it in `luck`. `record` keeps the guesses."""
    games = Games(chosen, words, targets, luck, record)
    before = _global_randomness()
    played = play_scorer(player, games) if isinstance(player, Scorer) else play_chooser(player, games)
    if _global_randomness() == before:
        return played
    warnings.warn(
        f"{chosen.name} makes its own random choices, so the seed does not fix its games and its intervals are too "
        "narrow. Return all the equally good guesses (or give them equal scores), and the engine will draw one.",
        stacklevel=4,
    )
    return played._replace(sampled=True)


def _global_randomness() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))
