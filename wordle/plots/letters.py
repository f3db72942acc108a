"""Charts of letters. They take the tables that `wordle.studies` makes, whose `attrs` name the list and language."""

import pandas as pd
import seaborn as sns
from matplotlib import rcParams
from matplotlib.axes import Axes

from ..display.names import list_and_mode
from ..errors import one_of
from ..files.spelling import capitals
from .common import axes, entitle, literal, palette


def letter_places(counts: pd.DataFrame, letter: str, *, title: str | None = None, ax: Axes | None = None) -> Axes:
    """How many words have a letter in each place.

    Args:
        counts: The table from `studies.place_counts`.
        letter: The letter, in lower case.

    >>> letter_places(wordle.studies.place_counts("original"), "e").get_title().splitlines()
    ['Where E stands', 'the original 2,315 answers']
    """
    row = counts.loc[[one_of("letter", letter, counts.index)]].iloc[0]
    ax = axes(ax, (4.4, 3))
    ax.bar_label(ax.bar(row.index, row, color=palette()[0]), fmt="{:,.0f}", padding=2)
    ax.set(xlabel="place in the word", ylabel="words", xticks=row.index, ymargin=0.14)
    return entitle(ax, title, f"Where {capitals(letter, counts.attrs.get('language'))} stands", _setting(counts))


def letter_heatmap(counts: pd.DataFrame, *, title: str | None = None, ax: Axes | None = None) -> Axes:
    """The percentage of words with each letter in each place.

    Args:
        counts: The table from `studies.place_counts`.

    >>> letter_heatmap(wordle.studies.place_counts("original")).get_ylabel()
    'place in the word'
    """
    ax = axes(ax, (max(8.5, min(0.27 * len(counts), 30)), 1.5 + 0.33 * counts.shape[1]))
    percentages = (100 * _in_capitals(counts) / counts.sum()).T
    # The title goes first: seaborn lays the figure out, and would leave it no room.
    entitle(ax, title, "The percentage of words with each letter in each place", _setting(counts))
    sns.heatmap(percentages, annot=True, fmt=".0f", cbar=False, cmap=rcParams["image.cmap"], xticklabels=True, ax=ax)
    ax.tick_params(rotation=0, length=0)
    ax.set(xlabel="", ylabel="place in the word")
    return ax


def letter_frequency(shares: pd.DataFrame, *, title: str | None = None, ax: Axes | None = None) -> Axes:
    """Each letter's share of all letters, from the commonest to the rarest.

    Args:
        shares: The table from `studies.letter_shares`. Each column is a series, and the first sets the order.

    >>> letter_frequency(wordle.studies.letter_shares("original")).get_xticklabels()[0].get_text()
    'E'
    """
    first = shares.columns[0]
    shares = shares.sort_values(first, ascending=False, kind="stable")
    ax = axes(ax, (8.5, 3.5))
    _in_capitals(shares).rename(columns=literal).plot.bar(ax=ax, width=0.8, rot=0, linewidth=0, color=palette())
    ax.set(xlabel=literal(f"from the commonest to the rarest in {first}"), ylabel="share of letters")
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    return entitle(ax, title, "How common each letter is", _setting(shares))


def _in_capitals(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(index=lambda letter: capitals(letter, table.attrs.get("language")))


def _setting(table: pd.DataFrame) -> str:
    return list_and_mode([table.attrs.get("words")])
