"""Charts of games."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..feedback import TURNS
from ..results.comparison import Comparison
from ..results.record import Record
from ..results.result import Result
from ..words.spelling import capitals
from .common import INK, PALETTE, axes, draw_tiles, literal

Counts: TypeAlias = Result | pd.Series | Mapping[int, int]


def histogram(
    data: Result | Sequence[Result] | Comparison | Mapping[str, Counts], *, most: int = 60, ax: Axes | None = None
) -> Axes:
    """The share of games by number of guesses, for one result or several by label.

    Games of `most` guesses or more share the last bar.
    """
    if isinstance(data, Comparison):
        data = data.results
    elif not isinstance(data, Mapping):
        data = {result.strategy: result for result in ([data] if isinstance(data, Result) else data)}
    counts = {label: pd.Series(c.histogram if isinstance(c, Result) else c) for label, c in data.items()}
    longest = max(int(series.index.max()) for series in counts.values())
    ax, width = axes(ax), 0.84 / len(counts)
    for number, (label, series) in enumerate(counts.items()):
        shares = series.groupby(np.minimum(series.index, most)).sum() / series.sum()
        mean = np.average(series.index, weights=series)
        places = shares.index + (number - (len(counts) - 1) / 2) * width
        colour = PALETTE[number % len(PALETTE)]
        drawn = ax.bar(places, shares, width, color=colour, linewidth=0, label=f"{literal(label)} (mean {mean:.3f})")
        if len(counts) == 1 and min(longest, most) <= 16:
            ax.bar_label(drawn, [f"{share:.1%}" if share >= 0.001 else "" for share in shares], padding=2, size=8)
    ax.axvline(TURNS + 0.5, color=INK, linestyle="--", linewidth=1, label="the six-guess limit")
    end = max(min(longest, most), TURNS + 2)
    ticks = range(1, end + 1) if end <= 16 else [t for t in MaxNLocator(8).tick_values(0, end) if 0 < t < end * 0.95]
    ticks = sorted({*map(int, ticks), end})
    ax.set_xticks(ticks, [f"{tick}+" if tick == most < longest else str(tick) for tick in ticks])
    ax.set(xlabel="guesses", ylabel="share of games", xlim=(0.3, end + 0.7))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.margins(y=0.1)
    if len(counts) > 1:
        ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    else:
        ax.legend(frameon=False, loc="upper center" if longest > most else "upper right")
    return ax


def convergence(result: Result, *, published: float | None = None, ax: Axes | None = None) -> Axes:
    """The running mean, with the 95% band of luck around where it ends."""
    ax, table = axes(ax), result.convergence()
    low, high = result.mean - table["margin"], result.mean + table["margin"]
    ax.fill_between(table["games"], low, high, color=PALETTE[0], alpha=0.15, linewidth=0, label="95% band of luck")
    ax.plot(table["games"], table["mean"], color=PALETTE[0], marker="o" * (len(table) == 1), label="mean so far")
    if published is not None:
        ax.axhline(published, color=PALETTE[5], linestyle="--", label=f"published, on his targets: {published}")
    ax.set(xscale="log", xlabel="games played", ylabel="mean guesses")
    ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def board(record: Record, *, most: int = 12, ax: Axes | None = None) -> Axes:
    """A game as tiles, with the words left after each guess. A long game loses its middle."""
    rows = [(number, *row) for number, row in enumerate(zip(record.turns, record.captions(), strict=True), 1)]
    shown = rows if len(rows) <= most else [*rows[: most - 4], None, *rows[-3:]]
    length = len(record.answer)
    ax = axes(ax, (0.38 * (length + 12), 0.38 * len(shown) + 0.45))
    for y, row in enumerate(shown):
        if row is None:
            ax.text(length / 2, y, "⋮", ha="center", va="center")
            continue
        number, turn, caption = row
        ax.text(-0.25, y, str(number), ha="right", va="center", color=INK)
        draw_tiles(ax, 0, y, capitals(turn.guess, record.language), turn.colours)
        ax.text(length + 0.3, y, caption, va="center", color=INK)
    ax.set(xlim=(-1, length + 11), ylim=(len(shown) - 0.5, -0.5), aspect="equal", anchor="NW")
    ax.set_title(literal(record.title()), loc="left")
    ax.set_axis_off()
    return ax
