"""A picture of one game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..display.names import list_and_mode, player_name
from ..errors import WordleError, plural, whole_number
from ..feedback import Turn
from ..files.notation import TypedTurns, parse_colours, split_turns
from ..files.spelling import capitals, clean
from ..lab.record import Record, caption, words_left
from ..wordlists import WordLists
from .common import axes, draw_tiles, entitle, font_scale, fonts, ink, literal


@runtime_checkable
class Followed(Protocol):
    """A game as far as it has gone, such as an `Assistant` follows."""

    @property
    def history(self) -> Sequence[Turn]: ...

    @property
    def words(self) -> WordLists: ...

    @property
    def hard(self) -> bool: ...


@runtime_checkable
class Hosted(Followed, Protocol):
    """A game that knows its own answer, as a `Game` does."""

    @property
    def answer(self) -> str: ...

    @property
    def over(self) -> bool: ...

    @property
    def won(self) -> bool: ...


class _Board(NamedTuple):
    turns: Sequence[Turn]
    captions: Sequence[str]
    length: int
    language: str | None
    what: str
    setting: str = ""


def board(
    record: Record | Followed | TypedTurns,
    *,
    captions: Sequence[object] | None = None,
    numbered: bool = True,
    language: str | None = None,
    tiles: Mapping[str, Any] | None = None,
    most: int = 12,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One game as rows of tiles, with the words left beside each row.

    Args:
        record: A Record, Game or Assistant, or turns such as `"crane=BYBBG moist=BBGBB"`. A Game that is not over
            gives nothing away.
        captions: Your own text for each row.
        numbered: Whether to number the rows.
        language: A code such as `tr`, for the capitals of plain turns.
        tiles: Other colours for the tiles, such as `{"green": "#f5793a"}`.
        most: A game with more rows than this loses its middle.

    >>> board(wordle.trace("fontenot", "tiger")).get_title("left").splitlines()[0]
    "Fontenot's tree finds TIGER in 4 guesses"
    """
    game = _read(record, language)
    beside = list(map(str, game.captions if captions is None else captions))
    if len(beside) != len(game.turns):
        raise WordleError(f"The board has {plural(len(game.turns), 'row')}, but {plural(len(beside), 'caption')}.")
    rows = [(number, *row) for number, row in enumerate(zip(game.turns, beside, strict=True), 1)]
    last = min(3, whole_number("most", most, 1, 10**6) // 2)
    shown = rows if len(rows) <= most else [*rows[: most - last - 1], None, *rows[len(rows) - last :]]
    length = game.length
    height = max(len(shown), 1)
    width = length + max(11, 0.23 * max(map(len, beside), default=0))
    ax = axes(ax, (0.37 * (width + 1) + 0.3, 0.37 * height + (0.15 if title == "" else 0.65)))
    for y, row in enumerate(shown):
        if row is None:
            ax.text(length / 2, y, "⋮", ha="center", va="center", family=fonts())
            continue
        number, turn, text = row
        if numbered:
            ax.text(-0.25, y, str(number), ha="right", va="center")
        draw_tiles(ax, 0, y, capitals(turn.guess, language or game.language), turn.colours, 11.5 * font_scale(), tiles)
        ax.text(length + 0.3, y, literal(text), va="center", family=fonts())
    for place in range(0 if rows else length):
        ax.add_patch(Rectangle((place, -0.45), 0.9, 0.9, fill=False, edgecolor=ink(), linewidth=0.8))
    ax.set(xlim=(-1 if numbered else -0.1, width), ylim=(height - 0.5, -0.5), aspect="equal", anchor="NW")
    ax.set_axis_off()
    return entitle(ax, title, game.what, game.setting, loc="left")


def _read(game: Record | Followed | TypedTurns, language: str | None) -> _Board:
    if isinstance(game, Record):
        guesses = plural(len(game), "guess", "guesses")
        what = f"{player_name(game.strategy)} finds {capitals(game.answer, game.language)} in {guesses}"
        return _Board(
            game.turns, game.captions(), len(game.answer), game.language, what, list_and_mode([game.words], [game.hard])
        )
    if isinstance(game, Followed):
        turns = game.history
        words = game.words
        captions = [""] * len(turns)
        what = "A game in progress"
        if not isinstance(game, Hosted):
            captions = list(map(caption, turns, words_left(turns, words, None)))
            what = "The allowed words that fit after each guess"
        elif game.over:
            captions = list(map(caption, turns, words_left(turns, words, game.answer)))
            what = f"A game {'won' if game.won else 'lost'}: the answer was {words.capitals(game.answer)}"
        return _Board(turns, captions, words.length, words.language, what, list_and_mode([words.name], [game.hard]))
    typed = split_turns(game) if isinstance(game, Iterable) else []
    pairs = [(clean(guess, language), colours) for guess, colours in typed]
    if not pairs:
        raise WordleError("A board needs a Record, a Game, an Assistant, or turns such as 'crane=BYBBG'.")
    turns = tuple(Turn(guess, parse_colours(colours, len(guess))) for guess, colours in pairs)
    return _Board(turns, [""] * len(turns), max(len(turn.guess) for turn in turns), None, "Guesses and their colours")
