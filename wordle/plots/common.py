"""What the charts share. Their colours, fonts and sizes come from the caller's rcParams."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib import rcParams, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like, to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle

from ..display.names import list_and_mode, recorded, series_names, setting_of
from ..display.tiles import FILLS, INKS, MARKS, NAMES
from ..errors import WordleError, one_of, plural
from ..files.spelling import capitals
from ..lab.labels import told_apart
from ..lab.outcome import Outcome
from ..lab.setting import DRAWN, EVERY_ANSWER
from ..wordlists import Words, word_lists

_SYMBOLS = "DejaVu Sans"  # comes with matplotlib, and has the marks and arrows that many fonts lack
# Neither red nor green, and the first four differ in lightness too.
PALETTE = ["#0173b2", "#de8f05", "#3d2453", "#9ad0ec", "#cc78bc", "#8c613c", "#949494", "#ece133"]
_HATCHES = [None, "////", "....", "xxxx"]


def axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The given Axes, or new ones. `size` is in inches for 10-point text, and grows with the font.

    A chart whose shape does not depend on its data gives no size, and gets the caller's if they set one.
    """
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt  # only when asked, because importing it picks a backend

    if size is None and rcParams["figure.figsize"] == rcParamsDefault["figure.figsize"]:
        size = (7.5, 3.8)
    inches = size and (size[0] * font_scale(), size[1] * font_scale())
    return plt.subplots(figsize=inches, layout="constrained")[1]


def font_scale() -> float:
    return float(rcParams["font.size"]) / 10


def fonts() -> list[str]:
    """The caller's fonts, and then one for the symbols."""
    return [*rcParams["font.family"], _SYMBOLS]


def ink() -> Any:
    return rcParams["text.color"]


def palette() -> list[Any]:
    """The caller's colours if they set any. Matplotlib's own have green and red among the first four."""
    if rcParams["axes.prop_cycle"] == rcParamsDefault["axes.prop_cycle"]:
        return PALETTE
    return list(rcParams["axes.prop_cycle"].by_key().get("color", [ink()]))


def colour(number: int) -> Any:
    return palette()[number % len(palette())]


def bar_style(number: int) -> dict[str, Any]:
    """A series' colour, with a hatch once the theme's colours have run out."""
    hatch = _HATCHES[number // len(palette()) % len(_HATCHES)]
    return {"color": colour(number), "hatch": hatch, "edgecolor": rcParams["axes.facecolor"], "linewidth": 0}


def beside(number: int, count: int) -> float:
    """How far from its tick one of `count` series stands, if together they are 0.8 wide."""
    return (number - (count - 1) / 2) * 0.8 / count


def literal(text: object) -> str:
    """A label that matplotlib will neither read as mathematics nor hide from a legend."""
    label = str(text).replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label


def legend(ax: Axes) -> None:
    """Beside the chart, where it covers nothing, in type small enough for every entry to fit the figure."""
    entries = len(ax.get_legend_handles_labels()[1])
    points = ax.figure.bbox.height / ax.figure.dpi * 72
    size = min(FontProperties(size=rcParams["legend.fontsize"]).get_size(), 0.45 * points / entries)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=size)


def rounded(mean: float, games: int) -> str:
    """A mean with the decimals that so many games can bear: one for under 100, two for under 1,000, and then three."""
    return f"{mean:.{len(str(min(games // 10, 100)))}f}"


def subtitle(words: Words, hard: bool | None = None) -> str:
    """A word list and a mode as the charts' own titles put them, for the second line of a title of yours.

    Args:
        words: The word lists, or their name.
        hard: Whether the games were in hard mode. If it is left out, no mode is named.

    >>> subtitle("hunt", hard=False)
    "Hunt's word list, normal mode"
    """
    lists = word_lists(words)
    return list_and_mode([lists.name], [hard], [lists.length])


def conditions(*provenances: Mapping[str, Any]) -> list[str]:
    """The list and mode of some results or trees, and the fixed opener if they share one."""
    openers = {" ".join(recorded(provenance, "parameters", "opener") or []) for provenance in provenances}
    opener = capitals(openers.pop(), recorded(provenances[0], "words", "language"))
    return [setting_of(*provenances), f"opening with {opener}" if opener and not openers else ""]


def labels_of(names: Iterable[str], results: Sequence[Any]) -> list[str]:
    """Labels in a reader's words, which name whatever sets the games of these results or trees apart."""
    return series_names(told_apart(list(names), results, always=("words", "length", "after", "limit")))


def targets_played(results: Sequence[Outcome]) -> str:
    """Such as `500 drawn targets`. It is empty if they played every answer, or not all the same number."""
    counts = {len(result.targets) for result in results}
    origins = {result.provenance.get("targets") for result in results}
    if len(counts) > 1 or origins == {EVERY_ANSWER}:
        return ""
    return plural(counts.pop(), "drawn target" if origins == {DRAWN} else "target")


def entitle(ax: Axes, title: str | None, what: str, *setting: str, **options: Any) -> Axes:
    """Set the caller's `title`. Without one, Axes that have no title yet say what they show, and in what setting."""
    if title is None and not any(ax.get_title(side) for side in ("left", "center", "right")):
        title = f"{what[:1].upper()}{what[1:]}\n{', '.join(filter(None, setting))}".strip()
    if title:
        ax.set_title(literal(title), wrap=True, family=fonts(), **options)
    return ax


def tile_colours(tiles: Mapping[str, Any] | None) -> dict[str, tuple[Any, str]]:
    """The fill and the ink for G, Y and B. `tiles` overrides fills, by those letters or by name."""
    paints = {code: (FILLS[code], INKS[code]) for code in FILLS}
    codes = {code: code for code in NAMES} | {name: code for code, name in NAMES.items()} | {"gray": "B"}
    for name, fill in (tiles or {}).items():
        if not is_color_like(fill):
            raise WordleError(f"{fill!r}, given for the {name} tiles, is not a colour that matplotlib knows.")
        light = sum(share * part**2.2 for share, part in zip((0.2126, 0.7152, 0.0722), to_rgb(fill), strict=True))
        paints[codes[one_of("tile", name, codes)]] = fill, "#000000" if light > 0.18 else "#ffffff"
    return paints


def draw_tiles(
    ax: Axes, x: float, y: float, letters: str, colours: str, size: float = 12, tiles: Mapping[str, Any] | None = None
) -> None:
    """A row of unit tiles from `x`, centred on `y`, for an axis that runs downwards."""
    paints = tile_colours(tiles)
    for place, (letter, code) in enumerate(zip(letters, colours, strict=True)):
        left = x + place
        fill, text = paints[code]
        ax.add_patch(Rectangle((left, y - 0.45), 0.9, 0.9, color=fill, linewidth=0))
        ax.text(
            left + 0.43, y + 0.05, letter, color=text, size=size, family=fonts(), ha="center", va="center", weight=700
        )
        ax.text(left + 0.87, y - 0.44, MARKS[code], color=text, size=size * 0.55, family=_SYMBOLS, ha="right", va="top")
