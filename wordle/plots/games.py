"""Charts of many games."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from ..display.names import guesses_before, player_name, series_names
from ..display.text import margin_text
from ..errors import WordleError, plural, spelt, whole_number
from ..feedback import TURNS
from ..lab.comparison import Comparison
from ..lab.result import Result
from .common import (
    axes,
    bar_style,
    beside,
    colour,
    conditions,
    entitle,
    ink,
    labels_of,
    legend,
    literal,
    rounded,
    targets_played,
)

_PUBLISHED = "as published"


@runtime_checkable
class Tallied(Protocol):
    """A Result, a Tree, or what `expected` gives."""

    @property
    def histogram(self) -> pd.Series | Mapping[int, int]: ...


Counts: TypeAlias = Tallied | pd.Series | Mapping[int, int]


class _Series(NamedTuple):
    """One series of a histogram."""

    label: str
    amounts: pd.Series  # games by number of guesses, or their chances
    provenance: Mapping[str, Any]
    margin: float = 0.0  # of its mean

    @property
    def games(self) -> int | None:
        """How many games were played. Chances have no such number."""
        return int(self.amounts.sum()) if (self.amounts % 1 == 0).all() else None

    @property
    def turns_before(self) -> int:
        return guesses_before(self.provenance)

    @property
    def shares(self) -> pd.Series:
        return self.amounts / self.amounts.sum()

    def legend_entry(self) -> str:
        mean = np.average(self.amounts.index, weights=self.amounts)
        shown = f"{mean:.3f}" if self.games is None else rounded(mean, self.games)
        if self.margin > 0:
            shown += margin_text(self.margin, digits=len(shown.partition(".")[2]))
        draw = " in one draw" if self.provenance.get("one_draw") else ""
        return f"{literal(self.label)} (mean {shown}{draw})"


def histogram(
    data: Tallied | Sequence[Tallied] | Comparison | Mapping[str, Counts],
    *,
    most: int = 60,
    limit: int | None = TURNS,
    published: Mapping[int, int] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The share of games by number of guesses.

    Args:
        data: A Result, a Tree or what `expected` gives; a list of those; those or plain counts by label; or a
            Comparison.
        most: Games of this many guesses or more share the last bar. If it would dwarf the rest, it is cut and labelled.
        limit: The game's limit on guesses, which a dashed line marks. A result's own limit replaces the six.
            None draws no line.
        published: Someone's published counts of games by guesses. They get grey bars, and every bar shows its count.

    >>> ax = histogram(wordle.tree("fontenot"), published={1: 1, 2: 65, 3: 1085, 4: 1074, 5: 90})
    >>> print(ax.get_title())
    Guesses needed by Fontenot's tree
    the original 2,315 answers, normal mode, 2,315 games
    """
    ours = _series_of(data)
    every = [*ours, _Series(_PUBLISHED, pd.Series(published), {})] if published else ours
    if not ours or not all(series.amounts.sum() > 0 for series in every):
        raise WordleError("A histogram needs at least one game in each series.")
    last_guess, stopped = _last_guess(ours)
    line_label = f"the {spelt(limit or 0)}-guess limit"
    if limit == TURNS:
        line_label = f"the {spelt((last_guess or 0) + ours[0].turns_before)}-guess limit"
        limit = last_guess
    longest = max(int(series.amounts.index.max()) for series in every)
    end = min(whole_number("most", most, 1, 10**9), max(longest, (limit or 0) + 1))
    tallest = pd.concat(series.shares[series.shares.index < most] for series in every).max()
    top = 1.15 * tallest if tallest > 0 and longest > most else 1  # where the bar for the longer games is cut

    ax = axes(ax)
    for number, series in enumerate(every):
        amounts = series.amounts.groupby(np.minimum(series.amounts.index, most)).sum()
        shares = amounts / series.amounts.sum()
        places = amounts.index + beside(number, len(every))
        style = bar_style(number) if number < len(ours) else {"color": "0.6"}
        drawn = ax.bar(places, shares, 0.8 / len(every), label=series.legend_entry(), **style)
        percentages = [f"{share:.1%}" if share >= 0.001 else "" for share in shares]
        if published:
            labels = percentages if series.games is None else [f"{count:,.0f}" for count in amounts]
            ax.bar_label(drawn, labels, padding=2, size="x-small", rotation=90)
        elif len(every) == 1 and end <= 16:
            ax.bar_label(drawn, percentages, size="x-small")
        if shares.iloc[-1] > top:
            ax.set_ylim(0, top)
            box = {"color": ax.get_facecolor(), "pad": 1}
            ax.text(places[-1], top, f"{shares.iloc[-1]:.0%} →", rotation=90, ha="center", va="top", bbox=box)

    if limit is not None and limit < end:  # further on, the line would pass off longer games as won
        ax.axvline(limit + 0.5, color=ink(), linestyle="--", linewidth=1, label=line_label)
    ticks = [int(tick) for tick in MaxNLocator(16, steps=[1, 2, 5], integer=True).tick_values(1, end) if 0 < tick < end]
    last_label = "lost" if stopped and end - 1 == last_guess else f"{end}+" if longest > end else str(end)
    ax.set_xticks([*ticks, end], [*map(str, ticks), last_label])
    ax.set(xlabel="guesses", ylabel="share of games", xlim=(0.3, end + 0.7), ymargin=0.15)
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    legend(ax)
    return entitle(ax, title, *_histogram_title(ours))


def _series_of(data: Any) -> list[_Series]:
    items: list[Any]
    if isinstance(data, Comparison):
        items = list(data.results.values())
        labels = labels_of(data.results, items)
    elif isinstance(data, Mapping):
        items = list(data.values())
        labels = series_names(data)
    else:
        items = [data] if isinstance(data, Tallied) else list(data)
        labels = labels_of([item.provenance.get("strategy", "tree") for item in items], items)
    return [
        _Series(label, pd.Series(getattr(one, "histogram", one)), getattr(one, "provenance", {}), _margin(one))
        for label, one in zip(labels, items, strict=True)
    ]


def _margin(counts: Counts) -> float:
    return counts.margin if isinstance(counts, Result) else 0.0


def _last_guess(every: Sequence[_Series]) -> tuple[int | None, bool]:
    """The most guesses that the bars count for a game that is won, and whether games were stopped there.

    It is None if the series have different limits or starts.
    """
    ends = {(one.provenance.get("limit"), one.turns_before) for one in every}
    if len(ends) > 1:
        return None, False
    limit, before = ends.pop()
    return (limit or TURNS) - before, bool(limit)


def _histogram_title(every: Sequence[_Series]) -> list[str]:
    """What the chart shows, and then the parts of its setting that all the series share."""
    provenances = [series.provenance for series in every]
    players = {provenance.get("strategy", "").partition(":")[0] for provenance in provenances}
    what = f"by {player_name(*players)}" if len(players) == 1 and all(players) else "to find the answer"
    parts = [f"Guesses needed {what}", *conditions(*provenances)]
    games = every[0].games
    if games and all(series.games == games for series in every):
        parts.append(plural(games, "game") + (" each" if len(every) > 1 else ""))
    return parts


def convergence(
    result: Result, *, published: float | None = None, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """The mean as games are added, with its 95% margin of error as a band around where it ends.

    If the targets were drawn, the band narrows only as far as that draw allows.

    Args:
        result: A Result, best with many repeats.
        published: A mean to mark with a line.

    >>> ax = convergence(wordle.simulate("smart", targets=20, repeats=10))
    >>> ax.get_title().splitlines()[0]
    'How the mean of Smart settles as games are added'
    """
    ax = axes(ax)
    table = result.convergence()
    widening = table["margin"] / result.margin if result.margin else 0
    low, high = (result.mean + (end - result.mean) * widening for end in result.ci95)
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
    return entitle(ax, title, what, *conditions(result.provenance), targets_played([result]))
