"""Charts for a live panel, and the still pictures that stand in for one."""

import base64
import io
import textwrap
from collections.abc import Callable
from html import escape
from typing import Any

from matplotlib.figure import Figure

Chart = Callable[..., object]  # it draws on `ax`


def png(figure: Figure, **options: Any) -> str:
    """The figure as a PNG, in base 64."""
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None}, **options)
    return base64.b64encode(picture.getvalue()).decode()


def drawn(chart: Chart, size: tuple[float, float]) -> Figure:
    """A figure with the chart on it, which pyplot knows nothing of."""
    figure = Figure(size, layout="constrained")
    chart(ax=figure.subplots())
    return figure


def chart_html(chart: Chart, alt: str) -> str:
    """The chart in two shapes, of which the stylesheet shows the one that fits."""
    wide = drawn(chart, (7, 3))
    narrow = drawn(chart, (3.4, 2.7))
    narrow.axes[0].set_xlabel(textwrap.fill(narrow.axes[0].get_xlabel(), 32))
    if legend := narrow.axes[0].get_legend():
        narrow.set_figheight(2.7 + 0.2 * len(legend.texts))
        handles = filter(None, legend.legend_handles)
        labels = [text.get_text() for text in legend.texts]
        narrow.legend(list(handles), labels, title=legend.get_title().get_text(), loc="outside lower center")
        legend.remove()
    images = [
        f'<img class="wordle-{name}" width="{figure.get_figwidth() * 100:.0f}" alt="{escape(alt)}" '
        f'src="data:image/png;base64,{png(figure, dpi=150)}">'
        for name, figure in {"wide": wide, "narrow": narrow}.items()
    ]
    return f'<div class="wordle-chart">{"".join(images)}</div>'
