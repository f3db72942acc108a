"""The board that the game, the assistant, the review and the tree browser share. board.js draws it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from anywidget import AnyWidget
from traitlets import Bool, Dict, Int, List, Unicode

from ..display.tiles import FILLS, INKS, LEGEND, MARKS, NAMES
from ..errors import WordleError
from ..feedback import TURNS, Turn
from ..files.spelling import is_word
from ..play.puzzle import best_colours
from ..wordlists import WordLists
from .controls import Shown, explain

_QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
_MOST_KEYS = 120  # the letters of a larger alphabet can still be typed or pasted
_LOOKS = {c: {"fill": FILLS[c], "ink": INKS[c], "mark": MARKS[c], "name": NAMES[c]} for c in FILLS}


class Request(NamedTuple):
    """The draft row when an action was asked for, and the text pasted or the choice made."""

    word: str
    colours: str
    value: str


# It may return the next draft. If it raises an error, the draft stays as it was.
Action = Callable[[Request], Turn | None]


def choice(word: str, text: str, colours: str = "", value: str = "") -> dict[str, str]:
    """An entry for `Board.choices`. A click sends its `value` to the action `choose`, or else fills the draft."""
    return {"word": word, "text": text, "colours": colours, "value": value}


class Board(AnyWidget):
    """Rows of tiles, a keyboard, and a draft row that stays in the browser until an action is asked for.

    `actions` has `enter`, `paste`, `choose` if any choice has a value, and a capitalised label for each button.
    """

    _esm = Path(__file__).with_name("board.js")

    length = Int(5)
    height = Int(TURNS)  # empty rows make up this many
    most = Int(None, allow_none=True)  # no more rows than this are drawn
    rows: Any = List()  # words and their colours, which may be ""
    drafting = Bool(True)  # a draft follows the rows
    given = Unicode()  # the draft's word, on a board with no keyboard
    colouring = Bool()  # a click turns a tile of the draft
    keyboard: Any = List()
    known: Any = Dict()  # the colours of the keys
    capitals: Any = Dict()
    looks: Any = Dict(_LOOKS)
    buttons: Any = List()
    choices: Any = List()
    status = Unicode()
    error = Unicode()
    hint = Unicode()
    share = Unicode()
    aside = Unicode()  # the only trait that is HTML
    reply: Any = Dict()  # to the last request

    def __init__(self, actions: Mapping[str, Action], hint: str, **traits: Any) -> None:
        buttons = [name for name in actions if name[0].isupper()]
        super().__init__(buttons=buttons, hint="\n".join([hint, *LEGEND.rsplit("   ", 1)]), **traits)
        self._actions = actions
        self.on_msg(lambda _, content, buffers: self.ask(**content))

    def ask(self, action: str, word: str = "", colours: str = "", value: str = "", id: str = "") -> None:
        """Carry out the browser's request. It always gets a reply, in one message with all that has changed."""
        with self.hold_sync():
            self.error = ""
            try:
                self.reply = {"id": id, "fill": self._actions[action](Request(word, colours, value))}
            except (Exception, KeyboardInterrupt) as error:
                self.error = "" if isinstance(error, Shown) else explain(error)
                self.reply = {"id": id, "refused": True}

    def spell(self, words: WordLists) -> None:
        """Take this list's length and alphabet."""
        self.length = words.length
        self.keyboard = _keyboard(words.alphabet)
        self.capitals = {letter: words.capitals(letter) for letter in words.alphabet}

    def show(self, rows: Sequence[Turn], *, drafting: bool) -> None:
        """Draw these rows, and colour the keys by them."""
        self.rows = list(rows)
        self.drafting = drafting
        self.error = ""
        self.known = best_colours(turn for turn in rows if turn.colours)

    def fitted(self, word: str) -> Turn:
        """A pasted word as a grey draft."""
        if not (is_word(word) or is_word(word, "".join(self.capitals))) or len(word) > self.length:
            raise WordleError(f"What was pasted is not a word of {self.length} letters.")
        return Turn(word, "B" * self.length)


for _trait in Board.class_own_traits().values():
    _trait.tag(sync=True)  # the browser sees them all


def _keyboard(alphabet: str) -> list[str]:
    """QWERTY under any other letters. An alphabet with none of its letters has only its own."""
    latin = set("".join(_QWERTY))
    others = "".join(letter for letter in alphabet if letter not in latin)[:_MOST_KEYS]
    lines = [others[start : start + 10] for start in range(0, len(others), 10)]
    return lines if latin.isdisjoint(alphabet) else lines + _QWERTY
