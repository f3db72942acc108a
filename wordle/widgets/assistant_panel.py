"""Help with a game that is being played elsewhere."""

from collections.abc import Sequence
from html import escape

from matplotlib.axes import Axes

from ..errors import WordleError, first_few
from ..feedback import Turn, won
from ..files.disk import PathLike
from ..files.notation import TypedTurns, parse_colours
from ..files.spelling import is_word
from ..play.assistant import Advice, Assistant, percent
from ..plots import board as draw_board
from ..trees.tree import Tree
from ..wordlists import Words, parse_history
from .board import Board, Request, choice
from .controls import ListPicker, Picker, row, tick_box
from .panel import Panel

_SHOWN = 18
_HINT = "Type your guess. Click its tiles, or press their numbers, until they match. Then press Enter."


class AssistantPanel(Panel):
    """Type a guess, click its tiles, and see what fits and what to play. The arguments are those of `Assistant`."""

    def __init__(
        self, words: Words = "nyt", *, history: TypedTurns = (), hard: bool = False, tree: Tree | PathLike | None = None
    ) -> None:
        super().__init__("assistant")
        self._list = ListPicker(words)
        self._hard = tick_box("Hard mode", hard)
        self._tree = Picker("Follow a tree", {"none": None, "never-lose": "never-lose"}, tree or "none", "tree.json")
        actions = {"enter": self._add, "paste": self._paste, "choose": self._correct}
        self._board = Board(actions | {"Undo": self._undo, "Clear": self._clear}, _HINT, colouring=True)
        self._lay_out(row(*self._list.fields, self._hard), row(*self._tree.fields), self._activity, self._board)
        for setting in (self._list, self._hard, self._tree):
            setting.watch(self._changed)
        self._build(history)

    def _changed(self) -> None:
        self._build(self._assistant.history)
        self._retry_files()

    def _retry_files(self) -> None:
        """A file that was refused for another setting, or for a row, is still named in its box."""
        self._list.file.retry()
        self._tree.file.retry()

    def _build(self, history: TypedTurns) -> None:
        with self._activity.noting():
            words = self._list.source()
            tree = self._tree.source()
            self._assistant = Assistant(words, history=history, hard=self._hard.value, tree=tree)
            self._advise()

    def _replay(self, history: Sequence[Turn]) -> None:
        """With the lists and the tree as they were read, whatever has become of their files."""
        now = self._assistant
        self._assistant = Assistant(now.words, history=history, hard=now.hard, tree=now.tree)
        self._advise()

    def _add(self, request: Request) -> None:
        if not request.word:
            raise WordleError("Type the word that you guessed first.")
        self._assistant.add(request.word, request.colours)
        self._advise()

    def _paste(self, request: Request) -> Turn | None:
        """One row fills the draft. Several rows are the game so far, and take the place of those on the board."""
        turns = self._pasted_turns(request.value.strip(), request.word)
        if len(turns) == 1:
            return turns[0]
        self._replay(turns)
        return None

    def _pasted_turns(self, text: str, typed: str) -> Sequence[Turn]:
        """A word, the colours of the word that has been typed, or whatever `wordle suggest` takes."""
        words = self._assistant.words
        if words.clean(text) in words.guesses:
            return [self._board.fitted(words.clean(text))]
        try:
            colours = parse_colours(text, words.length)
        except WordleError:
            if is_word(text) or not text:
                raise WordleError("What was pasted is neither an allowed word nor a row of colours.") from None
            return parse_history(text, words)
        if len(typed) < words.length:
            raise WordleError("To paste colours, type their word first.")
        return [Turn(typed, colours)]

    def _undo(self, _: Request) -> Turn | None:
        """The word comes back grey, to be coloured again or typed over."""
        history = self._assistant.history
        self._assistant.undo()
        self._advise()
        return self._board.fitted(history[-1].guess) if history else None

    def _clear(self, _: Request) -> None:
        self._replay([])
        self._retry_files()

    def _correct(self, request: Request) -> None:
        number, guess, colours = request.value.split()
        history = list(self._assistant.history)
        history[int(number) - 1] = Turn(guess, colours)
        self._replay(history)

    def _advise(self) -> None:
        advice = self._assistant.advice()
        history = self._assistant.history
        board = self._board
        solved = bool(history) and won(history[-1].colours)
        for field in (self._list.menu, self._hard, self._tree.menu):  # each went back after any error
            field.message.say()
        board.spell(self._assistant.words)
        board.show(history, drafting=not solved)
        board.status = "Solved." if solved else f"What was guess {len(history) + 1}?"
        board.aside = _fits_html(advice)
        board.choices = [
            *(choice(one.word, one.reason) for one in advice.suggestions),
            *(choice(c.guess, str(c), c.colours, f"{c.row} {c.guess} {c.colours}") for c in advice.corrections),
        ]

    def _still(self, ax: Axes) -> None:
        advice = "\n".join(f"{one.word}: {one.reason}" for one in self._assistant.advice(3).suggestions)
        draw_board(self._assistant, title=f"The best next guesses\n{advice}", ax=ax)


def _fits_html(advice: Advice) -> str:
    paragraphs = [f"<b>{escape(note)}</b>" for note in advice.notes]
    if advice.suggestions:
        words = []
        for word, chance, listed in advice.candidates[: _SHOWN + 1]:
            tag = "b" if listed else "i"
            words.append(f"<{tag}>{escape(word)}</{tag}>&nbsp;{escape(percent(chance))}")
        paragraphs += [f"{advice.headline()} (in bold): {first_few(words, _SHOWN)}"]
        paragraphs += ["<b>Best next guesses.</b> Click one to fill the row."]
    return "".join(f"<p>{text}</p>" for text in paragraphs)
