"""Pictures of single moves: a card of them to learn, and those that waste most."""

import math

import pandas as pd
from matplotlib.axes import Axes

from ..errors import WordleError, plural
from ..lab.books import BookLike, given_book
from ..position import Position, reached
from ..wordlists import Words, word_lists
from .common import axes, colour, draw_tiles, entitle, font_scale, fonts, literal

_TILE = 0.42  # inches. A card of ten moves for five letters then fits on A5 paper, or half a sheet of Letter.
_ROWS = 17  # a longer card has more columns
_WIDEST = 7  # inches. Its tiles then shrink, so that it fits on A4 or Letter.
_MARGIN = 0.3  # inches, since a printer cannot reach the paper's edge


def card(
    book: BookLike, words: Words = "original", *, footer: str = "", title: str | None = None, ax: Axes | None = None
) -> Axes:
    """An opener and the second guess after each of some patterns, fit to print in colour or in black and white.

    Args:
        book: The opener and the second guesses. Any later moves are left out.
        words: The lists that the book is for.
        footer: More lines for the foot of the card.

    >>> card({"": "slate", "slate=BBBBB": "round"}).get_title("left").splitlines()[0]
    'Open with SLATE.'
    """
    lists = word_lists(words)
    given = given_book(book)
    moves = given.on(lists) if given else {}
    if () not in moves:
        raise WordleError('A card needs a book with an opener, such as {"": "slate", "slate=BBBBB": "round"}.')
    seconds = {history[0]: word for history, word in moves.items() if len(history) == 1}
    turns = sorted(seconds, key=lambda turn: (lists.length - turn.colours.count("B"), turn.colours[::-1]))
    key = [
        "A tile with a dot is green, and one with a ring is yellow.",
        "Otherwise, and later, guess any word that fits.",
    ]
    notes = [*key, *footer.splitlines()]

    columns = max(math.ceil(len(turns) / _ROWS), 1)
    rows = math.ceil(len(turns) / columns)
    column_width = 1.5 * lists.length + 2.5
    width = max(columns * column_width, 11)
    scale = min(1, _WIDEST / (_TILE * width))
    height = rows + 0.4 * (len(notes) + 1) / scale
    if ax is None:
        ax = axes(None, (scale * _TILE * width + 2 * _MARGIN, scale * _TILE * height + 0.7 + 2 * _MARGIN))
        ax.figure.set_layout_engine("constrained", w_pad=_MARGIN, h_pad=_MARGIN)  # type: ignore[union-attr]
    size = scale * font_scale()
    for number, turn in enumerate(turns):
        x = number // rows * column_width
        y = number % rows
        draw_tiles(ax, x, y, lists.capitals(turn.guess), turn.colours, 11.5 * size)
        second = literal(f"→ {lists.capitals(seconds[turn])}")
        ax.text(x + lists.length + 0.2, y + 0.05, second, size=16 * size, weight="bold", va="center", family=fonts())
    ax.text(0, rows - 0.2, literal("\n".join(notes)), va="top", linespacing=1.4, family=fonts())
    ax.set(xlim=(-0.05, width), ylim=(height - 0.5, -0.5), aspect="equal", anchor="NW")
    ax.set_axis_off()
    heading = f"Open with {lists.capitals(moves[()])}.\nAfter these colours, play this."
    return entitle(ax, title, heading, loc="left", size=15, weight="bold", pad=10)


def wasted_moves(
    moves: pd.DataFrame, words: Words = "original", *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """For each move, the turns before it, and the groups that the guess and the better word cut the candidates into.

    Args:
        moves: Some rows from `waste`.
        words: The lists that they were played on.

    >>> few = ["bat", "cat", "hat", "tab"]
    >>> wasted_moves(wordle.waste("entropy", few, opener="tab"), few).get_title("left")
    'The moves that waste most'
    """
    lists = word_lists(words)
    pitch = 3.4  # the height of a move, in tiles
    left = 1.3 * lists.length + 4  # where the bars start
    span = 11
    width = left + span + 3.5
    ax = axes(ax, (7.5, 7.3 * pitch * max(len(moves), 1) / width + 0.7))
    for number, move in enumerate(moves.to_dict("records")):
        top = number * pitch
        position = reached(Position.start(lists), move["history"])
        for row, turn in enumerate(position.history[-3:]):
            draw_tiles(ax, 0, top + row, lists.capitals(turn.guess), turn.colours, 8 * font_scale())
        if not position.history:
            ax.text(0, top, "the first guess", va="center")
        ax.text(left, top, f"{round(move['charge'], 1):,g} wasted on {move['answers']:,} answers", va="center")
        for row, (label, word) in enumerate([("it plays", move["guess"]), ("better is", move["better"])], 1):
            sizes = pd.Series(map(len, position.split(word).values())).sort_values(ascending=False)
            widths = span * sizes / sizes.sum()
            shades = [(colour(2 - row), 0.5 if group % 2 else 1) for group in range(len(sizes))]
            ax.barh(top + row, widths, left=left + widths.cumsum() - widths, color=shades, linewidth=0)
            caption = literal(f"{label} {lists.capitals(word)}")
            ax.text(left - 0.3, top + row, caption, ha="right", va="center", family=fonts())
            ax.text(left + span + 0.3, top + row, plural(len(sizes), "group"), va="center")
    ax.set(xlim=(-0.1, width), ylim=(pitch * max(len(moves), 1) - 0.7, -0.7), aspect="equal", anchor="NW")
    ax.set_axis_off()
    return entitle(ax, title, "The moves that waste most", loc="left")
