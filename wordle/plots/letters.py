"""Charts of letters. They take the tables that `wordle.studies` makes."""

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..errors import one_of
from ..words.spelling import capitals
from .common import PALETTE, axes


def letter_places(counts: pd.DataFrame, letter: str, *, ax: Axes | None = None) -> Axes:
    """How many words have the letter in each place, from `studies.place_counts`."""
    ax, row = axes(ax, (4.6, 3)), counts.loc[[one_of("letter", letter, counts.index)]].iloc[0]
    colours = [PALETTE[1] if count == row.max() else PALETTE[0] for count in row]
    ax.bar_label(ax.bar(row.index, row, color=colours), fmt="{:,.0f}", padding=2)
    ax.set(xlabel="place in the word", ylabel="words", xticks=row.index)
    ax.set_title(f"Where {capitals(letter)} stands", loc="left")
    ax.margins(y=0.1)
    return ax


def letter_heatmap(counts: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each letter's share of each place, from `studies.place_counts`."""
    ax, shares = axes(ax, (9, 1.3 + 0.35 * counts.shape[1])), (100 * counts / counts.sum()).T
    options = {
        "annot": True,
        "fmt": ".0f",
        "annot_kws": {"size": 8},
        "cbar_kws": {"label": "% of words", "pad": 0.01},
    }
    sns.heatmap(shares.rename(columns=capitals), cmap="Blues", linewidths=0.5, xticklabels=True, ax=ax, **options)
    ax.tick_params(rotation=0, length=0)
    ax.set(xlabel="", ylabel="place in the word")
    return ax


def letter_frequency(shares: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each letter's share of all letters, with a series for each column of `studies.letter_shares`."""
    ax = axes(ax, (9, 3.4))
    shares.rename(index=capitals).plot.bar(ax=ax, color=PALETTE[: shares.shape[1]], width=0.8, rot=0, linewidth=0)
    ax.set(xlabel="", ylabel="share of letters")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(frameon=False)
    return ax
