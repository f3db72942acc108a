"""Charts that rank things."""

from collections.abc import Iterable, Mapping
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from ..display.names import series_names
from ..display.text import margin_text
from ..errors import WordleError, one_of
from ..lab.comparison import Comparison
from ..lab.result import Result
from .common import (
    axes,
    beside,
    colour,
    conditions,
    entitle,
    fonts,
    ink,
    labels_of,
    legend,
    literal,
    rounded,
    targets_played,
)


def leaderboard(
    data: Comparison | Mapping[str, Comparison],
    *,
    most: float = 6,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each strategy's mean guesses, with its 95% interval unless it is exact.

    Args:
        data: A Comparison, or several by label, which then share the rows.
        most: A larger mean is written at the edge and does not stretch the axis, unless all are larger.

    >>> ax = leaderboard(wordle.compare("smart", "entropy", targets=50))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['Entropy', 'Smart']
    """
    comparisons = {"": data} if isinstance(data, Comparison) else data
    tables = {label: _intervals(comparison) for label, comparison in comparisons.items()}
    names = list(dict.fromkeys(name for table in tables.values() for name in table.index))
    results = [result for comparison in comparisons.values() for result in comparison.results.values()]
    if not results:
        raise WordleError("A leaderboard needs at least one result.")
    games = min((len(result) for result in results if isinstance(result, Result)), default=1000)
    every = pd.concat(tables.values())
    if every["mean"].min() > most:
        most = every["mean"].max()
    inside = every[every["mean"] <= most]
    span = max(inside["high"].max() - inside["low"].min(), 0.1)
    left = inside["low"].min() - 0.06 * span
    right = inside["high"].max() + 0.2 * span

    shown = labels_of(names, results) if len(comparisons) == 1 else series_names(names)
    ax = axes(ax, (_width(shown) + 1, 1.4 + len(names) * (0.15 + 0.12 * len(tables))))
    write = partial(ax.text, va="center", size="small", family=fonts())
    for number, (label, table) in enumerate(tables.items()):
        table["row"] = table.index.map(names.index) + beside(number, len(tables))
        drawn = table[table["mean"] <= most]
        lines = [drawn["mean"] - drawn["low"], drawn["high"] - drawn["mean"]]
        style = {"fmt": "os^D"[number % 4], "color": colour(number), "label": literal(label)}
        ax.errorbar(drawn["mean"], drawn["row"], xerr=lines, **style)
        for row, mean, high in table[["row", "mean", "high"]].to_numpy():
            if mean <= most:
                write(high + 0.025 * span, row, rounded(mean, games))
            else:
                write(right, row, f"{literal(label)} {mean:.1f} →", ha="right")

    ax.set_yticks(range(len(names)), map(literal, shown))
    ax.grid(False, axis="y")
    for row in range(0, len(names), 2):
        ax.axhspan(row - 0.5, row + 0.5, color=ink(), alpha=0.07, linewidth=0, zorder=0)
    key = "\nlines: 95% margins of error" if (inside["high"] > inside["low"]).any() else ""
    ax.set(xlabel=f"mean guesses (fewer is better){key}", xlim=(left, right), ylim=(len(names) - 0.5, -0.5))
    if len(tables) > 1:
        legend(ax)
    setting = conditions(*(result.provenance for result in results))
    return entitle(ax, title, "Mean guesses of each strategy", *setting, targets_played(results))


def _intervals(comparison: Comparison) -> pd.DataFrame:
    """The `mean`, `low` and `high` for each label. An interval that is unknown has no width."""
    rows = {label: (result.mean, *result.ci95) for label, result in comparison.results.items()}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["mean", "low", "high"])
    return table.fillna({"low": table["mean"], "high": table["mean"]})


def bars(
    values: pd.Series,
    *,
    errors: pd.Series | None = None,
    digits: int = 3,
    better: str | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A labelled bar for each entry of a Series, from the top down.

    Args:
        values: The lengths of the bars. The Series's name labels the axis, and is the default title.
        errors: A ± margin for each label. This Series's name explains the lines.
        digits: The decimals to show.
        better: For changes, whether `lower` or `higher` is better. A bar on that side of zero takes the theme's first
            colour, and one on the other side its second. Otherwise all have one colour.

    >>> change = pd.Series({"RAISE": -0.2, "FUZZY": 0.5}, name="change in mean guesses")
    >>> bars(change, digits=1, better="lower").get_xlabel()
    'change in mean guesses (lower is better)'
    """
    margins = None if errors is None else _margins(values, errors)
    ax = axes(ax, (_width(values.index), 1.4 + 0.26 * len(values)))
    name = label = "" if values.name is None else str(values.name)
    colours = [colour(0)]
    if better is not None:
        label += f" ({one_of('direction', better, ['lower', 'higher'])} is better)"
        colours = [colour(0 if (value < 0) == (better == "lower") else 1) for value in values]
    drawn = ax.barh(range(len(values)), values, color=colours, xerr=margins, ecolor=ink(), capsize=2.5)
    labels = [f"{value:z,.{digits}f}" for value in values]
    if margins is not None:
        labels = [text + margin_text(half, digits) for text, half in zip(labels, margins, strict=True)]
    ax.bar_label(drawn, labels, padding=4, size="small")
    ax.set_yticks(range(len(values)), map(literal, values.index))
    ax.grid(False, axis="y")
    ax.axvline(0, color=ink(), linewidth=0.8)
    key = f"\nlines: {errors.name}" if isinstance(errors, pd.Series) and errors.name else ""
    ax.set(xlabel=literal(label + key), ylim=(len(values) - 0.4, -0.6))
    ax.use_sticky_edges = margins is None and bool((values >= 0).all())
    ax.margins(x=0.14 if margins is None else 0.36)
    return entitle(ax, title, name)


def _margins(values: pd.Series, errors: pd.Series) -> list[float]:
    """In the order of the values. A margin that is unknown draws nothing."""
    if not isinstance(errors, pd.Series):
        errors = pd.Series(errors, index=values.index)
    if not values.index.isin(errors.index).all() or (errors < 0).any():
        raise WordleError("errors must have one margin for each label of the values, and none below zero.")
    return errors.reindex(values.index).astype(float).fillna(0).tolist()


def _width(labels: Iterable[object]) -> float:
    """Inches, so that long labels leave room for the data."""
    longest = max((len(str(label)) for label in labels), default=0)
    return min(max(7.1, 4.7 + 0.07 * longest), 20)
