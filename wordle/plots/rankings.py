"""Charts that rank things."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..errors import WordleError, one_of
from ..results.comparison import Comparison
from ..results.setting import setting_of
from .common import axes, colour, entitle, fonts, ink, literal

_MARGINS = {"replay": "replaying the same targets", "targets": "drawing other targets"}


def leaderboard(
    data: Comparison | Mapping[str, Comparison],
    *,
    margin: str = "replay",
    most: float = 6,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each strategy's mean, with its 95% `replay` or `targets` margin. Several comparisons by label share the rows.

    Unless all are, a mean over `most` is written at the edge and does not stretch the axis.
    """
    meaning = _MARGINS[one_of("margin", margin, _MARGINS)]
    comparisons = {"": data} if isinstance(data, Comparison) else data
    tables = {label: one.table.fillna({margin: 0}) for label, one in comparisons.items()}
    names = list(dict.fromkeys(name for table in tables.values() for name in table.index))
    every = pd.concat(tables.values())
    inside = every[every["mean"] <= most] if (every["mean"] <= most).any() else every
    low, high = (inside["mean"] - inside[margin]).min(), (inside["mean"] + inside[margin]).max()
    span = max(high - low, 0.1)
    left, right = low - 0.06 * span, high + 0.2 * span
    ax = axes(ax, (_width(names), 1.4 + len(names) * (0.15 + 0.12 * len(tables))))
    small: dict[str, Any] = {"va": "center", "size": "small", "family": fonts()}
    for number, (label, table) in enumerate(tables.items()):
        offset = (number - (len(tables) - 1) / 2) * 0.8 / len(tables)
        rows = np.array([names.index(name) for name in table.index]) + offset
        fits = (table["mean"] <= inside["mean"].max()).to_numpy()
        style: dict[str, Any] = {"fmt": "os^D"[number % 4], "markersize": 5, "color": colour(number)}
        ax.errorbar(table["mean"][fits], rows[fits], xerr=table[margin][fits], label=literal(label), **style)
        for row, mean, half, drawn in zip(rows, table["mean"], table[margin], fits, strict=True):
            if drawn:
                ax.text(mean + half + 0.015 * span, row, f"{mean:.3f}", **small)
            else:
                ax.text(right, row, f"{literal(label)} {mean:.1f} →", ha="right", **small)
    ax.set_yticks(range(len(names)), [literal(name) for name in names])
    ax.grid(False, axis="y")
    for row in range(0, len(names), 2):
        ax.axhspan(row - 0.5, row + 0.5, color=ink(), alpha=0.07, linewidth=0, zorder=0)
    key = f"\nlines: 95% margins for {meaning}" if inside[margin].any() else ""
    ax.set(xlabel=f"mean guesses (fewer is better){key}", xlim=(left, right), ylim=(len(names) - 0.5, -0.5))
    if len(tables) > 1:
        ax.legend(loc="upper right", frameon=True)  # or its markers would pass for data
    results = [result for one in comparisons.values() for result in one.results.values()]
    setting, counts = setting_of(*(result.provenance for result in results)), {len(r.targets) for r in results}
    setting += f", {min(counts):,} targets" if len(counts) == 1 else ""
    return entitle(ax, title, "Mean guesses of each strategy", setting)


def bars(
    values: pd.Series,
    *,
    errors: pd.Series | None = None,
    digits: int = 3,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A labelled bar for each entry, from the top down, with ± `errors` for the same labels.

    The two series' names label the axis.
    """
    margins = None if errors is None else _margins(values, errors)
    ax = axes(ax, (_width(values.index), 1.4 + 0.26 * len(values)))
    colours = [colour(0 if value >= 0 else 1) for value in values]
    whiskers = {"ecolor": ink(), "elinewidth": 1, "capsize": 2.5}
    drawn = ax.barh(range(len(values)), values, color=colours, xerr=margins, error_kw=whiskers)
    labels = [f"{value:z,.{digits}f}" for value in values]
    if margins is not None:
        labels = [f"{text} ± {half:,.{digits}f}" if half else text for text, half in zip(labels, margins, strict=True)]
    ax.bar_label(drawn, labels, padding=4, size="small")
    ax.set_yticks(range(len(values)), [literal(label) for label in values.index])
    ax.grid(False, axis="y")
    ax.axvline(0, color=ink(), linewidth=0.8)
    name = "" if values.name is None else str(values.name)
    key = f"\nlines: {errors.name}" if isinstance(errors, pd.Series) and errors.name else ""
    ax.set(xlabel=literal(name + key), ylim=(len(values) - 0.4, -0.6))
    ax.use_sticky_edges = margins is None and bool((values >= 0).all())
    ax.margins(x=0.14 if margins is None else 0.36)
    return entitle(ax, title, name[:1].upper() + name[1:])


def _margins(values: pd.Series, errors: pd.Series) -> np.ndarray:
    """In the order of the values. A margin that is unknown draws nothing."""
    if isinstance(errors, pd.Series) and not errors.index.equals(values.index):
        if not errors.index.is_unique or not values.index.isin(errors.index).all():
            raise WordleError("errors must have one margin for each label of the values.")
        errors = errors.reindex(values.index)
    margins = pd.Series(errors).astype(float).fillna(0).to_numpy()
    if len(margins) != len(values) or (margins < 0).any():
        raise WordleError("errors must have one margin for each value, and none below zero.")
    return margins


def _width(labels: Iterable[object]) -> float:
    """Inches, so that long labels leave room for the data."""
    return min(max(7.1, 4.7 + 0.07 * max((len(str(label)) for label in labels), default=0)), 20)
