"""Charts of many games."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from ..display.names import player_name
from ..errors import WordleError, plural, spelt, whole_number
from ..feedback import TURNS
from ..lab.comparison import Comparison
from ..lab.result import Result
from ..trees.tree import Tree
from .common import axes, bar_style, beside, colour, conditions, entitle, ink, legend, literal, rounded

Counts: TypeAlias = Result | Tree | pd.Series | Mapping[int, int]
_PUBLISHED = "as published"


def histogram(
    data: Result | Tree | Sequence[Result | Tree] | Comparison | Mapping[str, Counts],
    *,
    most: int = 60,
    limit: int | None = TURNS,
    published: Mapping[int, int] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The share of games by number of guesses.

    Args:
        data: A Result, Tree or Comparison; a list of Results and Trees; or those, or plain counts, by label.
        most: Games of this many guesses or more share the last bar. If it would dwarf the rest, it is cut and labelled.
        limit: The game's limit on guesses, which a dashed line marks. None draws no line.
        published: Someone's published counts of games by guesses. They get grey bars, and every bar shows its count.

    >>> ax = histogram(wordle.tree("fontenot"), published={1: 1, 2: 65, 3: 1085, 4: 1074, 5: 90})
    >>> print(ax.get_title())
    Guesses needed by Fontenot
    the original 2,315 answers, normal mode, 2,315 games
    """
    if isinstance(data, Comparison):
        data = data.results
    elif not isinstance(data, Mapping):
        data = _labelled([data] if isinstance(data, Result | Tree) else data)
    counts = {label: pd.Series(getattr(one, "histogram", one)) for label, one in data.items()}
    if published:
        counts[_PUBLISHED] = pd.Series(published)
    if not counts or not all(series.sum() > 0 for series in counts.values()):
        raise WordleError("A histogram needs at least one game in each series.")
    longest = max(int(series.index.max()) for series in counts.values())
    end = min(whole_number("most", most, 1, 10**9), max(longest, (limit or 0) + 1))
    ax = axes(ax)
    tallest = pd.concat(series[series.index < most] / series.sum() for series in counts.values()).max()
    top = 1.15 * tallest if tallest > 0 and longest > most else 1  # where the bar for the longer games is cut
    for number, (label, series) in enumerate(counts.items()):
        games = series.groupby(np.minimum(series.index, most)).sum()
        shares = games / series.sum()
        places = games.index + beside(number, len(counts))
        mean = rounded(np.average(series.index, weights=series), int(series.sum()))
        style = {"color": "0.6"} if label == _PUBLISHED else bar_style(number)
        drawn = ax.bar(places, shares, 0.8 / len(counts), label=f"{literal(label)} (mean {mean})", **style)
        if published:
            ax.bar_label(drawn, [f"{count:,}" for count in games], padding=2, size="x-small", rotation=90)
        elif len(counts) == 1 and end <= 16:
            ax.bar_label(drawn, [f"{share:.1%}" if share >= 0.001 else "" for share in shares], size="x-small")
        if shares.iloc[-1] > top:
            ax.set_ylim(0, top)
            box = {"color": ax.get_facecolor(), "pad": 1}
            ax.text(places[-1], top, f"{shares.iloc[-1]:.0%} →", rotation=90, ha="center", va="top", bbox=box)
    if limit is not None and limit < end:  # further on, the line would pass off longer games as won
        ax.axvline(limit + 0.5, color=ink(), linestyle="--", linewidth=1, label=f"the {spelt(limit)}-guess limit")
    ticks = [int(tick) for tick in MaxNLocator(16, steps=[1, 2, 5], integer=True).tick_values(1, end) if 0 < tick < end]
    ax.set_xticks([*ticks, end], [*map(str, ticks), f"{end}+" if longest > end else str(end)])
    ax.set(xlabel="guesses", ylabel="share of games", xlim=(0.3, end + 0.7), ymargin=0.15)
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    legend(ax)
    provenances = [getattr(one, "provenance", {}) for one in data.values()]
    totals = {int(series.sum()) for series in counts.values()}
    played = plural(totals.pop(), "game") + (" each" if len(data) > 1 else "")
    players = {provenance.get("strategy", "").partition(":")[0] for provenance in provenances}
    what = f"by {player_name(*players)}" if len(players) == 1 and all(players) else "to find the answer"
    return entitle(ax, title, f"Guesses needed {what}", *conditions(*provenances), "" if totals else played)


def _labelled(items: Iterable[Result | Tree]) -> dict[str, Counts]:
    """By strategy. A second result of one strategy is numbered, not dropped."""
    labelled: dict[str, Counts] = {}
    for number, item in enumerate(items, 1):
        name = item.name if isinstance(item, Tree) else item.strategy
        labelled[f"{name} ({number})" if name in labelled else name] = item
    return labelled


def convergence(
    result: Result, *, published: float | None = None, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """The mean as games are added, with its 95% margin of error as a band around where it ends.

    Args:
        result: A Result, best with many repeats.
        published: A mean to mark with a line. Give it only if it came from these very target words, since the
            band covers replaying them and not drawing others.

    >>> ax = convergence(wordle.simulate("smart", targets=20, repeats=10))
    >>> ax.get_title().splitlines()[0]
    'How the mean of Smart settles as games are added'
    """
    ax, table = axes(ax), result.convergence()
    low, high = result.mean - table["margin"], result.mean + table["margin"]
    ax.fill_between(table["games"], low, high, color=colour(0), alpha=0.2, linewidth=0, label="95% margin of error")
    ax.plot(table["games"], table["mean"], color=colour(0), marker=".", markevery=[-1], label="mean so far")
    if published is not None:
        ax.axhline(published, color=colour(1), linestyle="--", label=f"published mean: {published}")
    ax.set(xscale="log", xlabel="games played", ylabel="mean guesses")
    ax.xaxis.set_major_locator(LogLocator(subs=(1,) if len(table) >= 100 else (1, 2, 5)))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.xaxis.set_minor_formatter(NullFormatter())
    legend(ax)
    what = f"How the mean of {player_name(result.strategy)} settles as games are added"
    return entitle(ax, title, what, *conditions(result.provenance), plural(len(result.targets), "target word"))
