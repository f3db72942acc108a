"""Whether an experiment will take long, told before it starts."""

import time
from collections.abc import Sequence

from ..errors import WordleError
from ..lab.catalogue import Strategy
from ..lab.simulate import simulate
from ..wordlists import WordLists

# Exact search over more answers than these takes minutes, and from ten openers it can take hours.
_SLOW_SEARCH, _ENDLESS_SEARCH = 4_000, 10_000
_MANY_GAMES = 5_000_000
_PATIENCE = 180  # seconds


def long_work(player: Strategy, words: WordLists, targets: Sequence[str], repeats: int) -> str | None:
    """A warning with the way out, or None. A search for hours that nobody asked for in so many words is an error."""
    size, fewer = len(words.answers), "To shorten it, stop and lower `repeats` or `targets`."
    if player.searches and size > _SLOW_SEARCH:
        search = f"An exact search over the {size:,} answers of `{words.name}`"
        ways = f"a shorter list, as with `words=original`, or narrow the search, as with `{player.name}:breadth=10`"
        if size > _ENDLESS_SEARCH and not (player.opener or {"breadth", "openers"} & set(player.parameters)):
            raise WordleError(f"{search} can take hours. Take {ways}. To go ahead, ask for `{player.name}:openers=10`.")
        if "breadth" in player.parameters:
            return f"A search over {size:,} answers may take minutes. To shorten it, stop and lower its `breadth`."
        return f"{search} may take from minutes to hours. To shorten it, stop and take {ways}."
    if not player.built_in and (seconds := _seconds(player, words, targets, repeats)) > _PATIENCE:
        span = f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"
        return f"Going by a few games, `{player}` may take {span} over these {len(targets) * repeats:,}. {fewer}"
    if len(targets) * repeats > _MANY_GAMES:
        return f"{len(targets) * repeats:,} games of `{player}` may take minutes. {fewer}"
    return None


def _seconds(player: Strategy, words: WordLists, targets: Sequence[str], repeats: int) -> float:
    """From what a few more games add to one. Repeats cost nothing where they would share every call."""

    def timed(count: int) -> tuple[float, bool]:
        start = time.perf_counter()
        result = simulate(player, words, targets=list(targets[:count]), repeats=1)
        return time.perf_counter() - start, result.exact and "sharing" not in result.provenance

    first, shared = timed(1)  # this one may also compile code
    games = len(targets) * (1 if shared else repeats)
    if first > 30 or len(targets) == 1:
        return first * games
    one = timed(1)[0]
    more = min(len(targets), 8 if one < 0.5 else 2)
    return (timed(more)[0] - one) / (more - 1) * games
