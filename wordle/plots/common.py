"""What the charts share."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..results.tiles import FILLS, INKS, MARKS

# Okabe and Ito's colours, which stay apart under colour blindness, then four more.
PALETTE = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#333333"]
PALETTE += ["#882255", "#999999", "#999933", "#332288"]
INK = "#333333"


def axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt  # only when asked, because importing it picks a backend

        ax = plt.subplots(figsize=size, layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def literal(text: object) -> str:
    """A label that matplotlib will neither read as mathematics nor hide from a legend."""
    label = str(text).replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label


def draw_tiles(ax: Axes, x: float, y: float, letters: str, colours: str, size: float = 12) -> None:
    """A row of unit tiles from `x`, centred on `y`, for an axis that runs downwards."""
    for place, (letter, colour) in enumerate(zip(letters, colours, strict=True)):
        ax.add_patch(Rectangle((x + place, y - 0.45), 0.9, 0.9, color=FILLS[colour], linewidth=0))
        ax.text(
            x + place + 0.43,
            y + 0.05,
            letter,
            color=INKS[colour],
            weight="bold",
            size=size,
            ha="center",
            va="center",
        )
        ax.text(x + place + 0.87, y - 0.44, MARKS[colour], color=INKS[colour], size=size * 0.55, ha="right", va="top")
