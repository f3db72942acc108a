"""Play games: together where that cannot change a result, and otherwise one at a time."""

import hashlib
import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..strategies import Pool
from ..system.progress import note
from .alone import for_game, own_code, play_alone
from .games import Entry, Games, Played
from .kernels.bits import mix
from .pooled import PoolTable
from .positional import play_together
from .purity import Changed, Watch

_AUDIT = 24  # games that are played again to see whether a cache's contents are left alone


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


def watch_over(entry: Entry) -> Watch:
    return Watch(*(part for name, part in vars(entry.player).items() if name != "plan"))


def obstacle(entry: Entry, watch: Watch) -> str | None:
    """Why games cannot share calls, as far as can be told before any is played."""
    if watch.chance:
        return f"it can draw at random by itself ({watch.chance})"
    if watch.doubt:
        return f"it uses {watch.doubt}, which may keep state or draw at random"
    if any(own.takes_rng for own in own_code(entry.player).values()):
        return "each game has its own `rng`"
    return "each game has its own instance" if any(own.is_class for own in own_code(entry.player).values()) else None


def fills_caches(entry: Entry, watch: Watch) -> Watch | None:
    """A wider watch, if the strategy's caches have gained things that could be changed since this one began."""
    return wider if watch.caches and (wider := watch_over(entry)).size > watch.size else None


def play(entry: Entry, games: Games) -> Played:
    """The result is always that of playing the games one at a time, in order."""
    watch = watch_over(entry)
    reason = obstacle(entry, watch)
    if not games.quiet:
        note_weights(entry, watch)
    if reason or (len(games.targets) == 1 and own_code(entry.player)):
        return _one_at_a_time(entry, games, watch, reason)
    try:
        return _together(entry, games, watch)
    except Changed as change:
        reason = obstacle(entry, watch) or f"it keeps state between calls ({change})"
    if watch.chance or games.as_tree or len(games.targets) < 3:
        return _one_at_a_time(entry, games, watch, reason)
    # Code that fills a table on first use changes nothing after that, so the other games may still share.
    heard: dict[int, int] = {}
    first, rest = play_alone(entry, games.part(slice(1)), heard), games.part(slice(1, None))
    try:
        watch = watch_over(entry)
        if obstacle(entry, watch):
            raise Changed
        played = _together(entry, rest, watch)
    except Changed:
        played = _one_at_a_time(entry, rest, watch, reason, heard)
    turns, paths = np.append(first.turns, played.turns), first.paths + played.paths
    return played._replace(turns=turns, paths=paths, sampled=first.sampled or played.sampled, replay_variance=None)


def _together(entry: Entry, games: Games, watch: Watch) -> Played:
    """If this raises `Changed`, the strategy's state is as it was before."""

    def run(games: Games, watch: Watch) -> Played:
        if isinstance(entry.player, Pool):
            played = PoolTable(entry, games.targets, watch).play(entry.opening, games)
        else:
            played = play_together(for_game(entry, None), games, watch)
        watch.check(last=True)
        return played

    try:
        try:
            played = run(games, watch)
        except Exception:  # a fault that sharing brought about is no fault of the strategy's
            watch.check(last=True)
            raise
        if filled := fills_caches(entry, watch):
            run(games.part(slice(None, None, len(games.targets) // _AUDIT + 1)), filled)
    except Changed:
        watch.restore()
        raise
    return played


def _one_at_a_time(
    entry: Entry, games: Games, watch: Watch, reason: str | None, heard: dict[int, int] | None = None
) -> Played:
    if reason and len(games.targets) > 1 and not (watch.chance or games.quiet):
        note(f"{entry.name} is played game by game, which is slower, because {reason}.")
    if watch.chance:
        _warn_of_chance(entry)
    warned, played = watch.chance, play_alone(entry, games, {} if heard is None else heard)
    if watch.drew() and not warned:
        _warn_of_chance(entry)
    sampled = played.sampled or bool(watch.chance or watch.doubt)
    return played._replace(sampled=sampled, sharing=reason and f"none, because {reason}")


def _warn_of_chance(entry: Entry) -> None:
    warnings.warn(
        f"{entry.name} makes its own random choices, so it is played game by game and the seed does not fix its games. "
        "Give the function an argument `rng` and draw from that, or return all the equally good guesses.",
        stacklevel=6,
    )


def note_weights(entry: Entry, watch: Watch) -> None:
    if not entry.words.weights or entry.player.weighted:
        return
    if not (
        own_code(entry.player) and (watch.doubt or watch.names & {"weights", "strategy", "Assistant", "commonness"})
    ):
        note(f"{entry.name} does not use the list's weights in choosing its guesses.")
