"""Charts that rank things."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..results.comparison import Comparison
from .common import INK, PALETTE, axes, literal


def leaderboard(data: Comparison | Mapping[str, Comparison], *, most: float = 6, ax: Axes | None = None) -> Axes:
    """Each strategy's mean, with its 95% replay interval. Several comparisons by label share the rows.

    Unless all are, a mean over `most` is written at the edge and does not stretch the axis.
    """
    tables = {label: one.table for label, one in ({"": data} if isinstance(data, Comparison) else data).items()}
    names = list(dict.fromkeys(name for table in tables.values() for name in table.index))
    means = pd.concat([table["mean"] for table in tables.values()])
    inside = means[means <= most] if (means <= most).any() else means
    span = max(inside.max() - inside.min(), 0.1)
    left, right = inside.min() - 0.06 * span, inside.max() + 0.2 * span
    ax = axes(ax, (7.5, 1.2 + len(names) * (0.16 + 0.12 * len(tables))))
    for number, (label, table) in enumerate(tables.items()):
        rows = np.array([names.index(name) for name in table.index]) + (number - (len(tables) - 1) / 2) * 0.38
        colour, fits = PALETTE[number], (table["mean"] <= right).to_numpy()
        style: dict[str, Any] = {"fmt": "os^D"[number % 4], "markersize": 5, "color": colour, "label": literal(label)}
        ax.errorbar(table["mean"][fits], rows[fits], xerr=table["replay"][fits].fillna(0), **style)
        for row, mean, half in zip(rows, table["mean"], table["replay"].fillna(0), strict=True):
            if mean <= right:
                ax.text(mean + half + 0.015 * span, row, f"{mean:.3f}", va="center", size=8, color=INK)
            else:
                ax.text(right, row, f"{literal(label)} {mean:.1f} →", ha="right", va="center", size=8, color=INK)
    ax.set_yticks(range(len(names)), [literal(name) for name in names])
    for row in range(0, len(names), 2):
        ax.axhspan(row - 0.5, row + 0.5, color="#f2f2f2", linewidth=0, zorder=0)
    ax.set(xlabel="mean guesses (fewer is better)", xlim=(left, right), ylim=(len(names) - 0.5, -0.5))
    if len(tables) > 1:
        ax.legend(loc="upper right")
    return ax


def bars(values: pd.Series, *, digits: int = 3, ax: Axes | None = None) -> Axes:
    """A labelled bar for each entry, from the top down. The series' name labels the axis."""
    ax = axes(ax, (7.5, 1.1 + 0.27 * len(values)))
    colours = [PALETTE[0] if value >= 0 else PALETTE[1] for value in values]
    ax.bar_label(ax.barh(range(len(values)), values, color=colours), fmt=f"{{:z,.{digits}f}}", padding=3, size=9)
    ax.set_yticks(range(len(values)), [literal(label) for label in values.index])
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.set(xlabel=literal(values.name or ""), ylim=(len(values) - 0.4, -0.6))
    ax.use_sticky_edges = bool((values >= 0).all())
    ax.margins(x=0.14)
    return ax
