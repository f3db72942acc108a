"""A picture of a tree."""

from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes

from ..display.names import player_name, recorded
from ..errors import plural
from ..files.spelling import capitals
from ..trees.browser import Browser, Stop
from ..trees.tree import Tree
from .common import axes, conditions, draw_tiles, entitle, font_scale, fonts, ink


def tree_top(
    tree: Tree,
    *,
    branches: int = 6,
    twigs: int = 2,
    tiles: Mapping[str, Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The first two guesses of a tree: their commonest patterns, the words that each leaves, and the next guess.

    Args:
        tree: A Tree.
        branches: How many of the opener's patterns to show.
        twigs: How many patterns of each second guess to show.
        tiles: Other colours for the tiles, as for `board`.

    >>> tree_top(wordle.tree("fontenot"), branches=3).get_title("left").splitlines()[0]
    "How Fontenot's tree starts a game (3.5235 guesses on average)"
    """
    browser = Browser(tree)
    length = len(tree.opener)
    first = browser.branches()
    step = length + 7
    shown = first[:branches]
    rows_each = max(twigs, 1) + 0.4
    height = max(len(shown), 1) * rows_each + 1
    ax = axes(ax, (0.29 * (length + 2 * step), 0.29 * height + 0.65))
    language = recorded(tree.provenance, "words", "language")

    def draw(x: float, y: float, parent: tuple[float, float], guess: str, here: Stop) -> None:
        across, down = parent
        ax.plot([across, x - 0.8, x - 0.8, x - 0.15], [down, down, y, y], color=ink(), alpha=0.5, linewidth=0.8)
        draw_tiles(ax, x, y, capitals(guess, language), here.colours, 8.5 * font_scale(), tiles)
        caption = f"{len(here.words):,} left → {capitals(here.guess, language)}"
        ax.text(x + length + 0.2, y, caption, va="center", family=fonts())

    middle = (len(shown) - 1) * rows_each / 2 + (max(twigs, 1) - 1) / 2
    ax.text(-1.7, middle, capitals(tree.opener, language), ha="right", va="center", weight="bold", size="large")
    for row, branch in enumerate(shown):
        browser.go(branch.colours)
        y = row * rows_each + (max(twigs, 1) - 1) / 2
        draw(0, y, (-1.5, middle), tree.opener, branch)
        for offset, twig in enumerate(browser.branches()[:twigs]):
            draw(step, row * rows_each + offset, (step - 1.5, y), branch.guess, twig)
        browser.back()
    if rest := first[branches:]:
        answers = plural(sum(len(branch.words) for branch in rest), "answer")
        ax.text(0, height - 1, f"… and {plural(len(rest), 'other pattern')}, for {answers}", va="center")
    ax.set(xlim=(-length - 0.5, 2 * step - 1), ylim=(height - 0.4, -0.7), aspect="equal")
    ax.set_axis_off()
    what = f"How {player_name(tree.name)} starts a game ({tree.mean:.4f} guesses on average)"
    return entitle(ax, title, what, *conditions(tree.provenance), loc="left")
