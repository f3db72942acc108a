"""Grade a finished game, or a history of games."""

import re
from contextlib import suppress
from functools import partial
from html import escape

import ipywidgets as ui
from matplotlib.axes import Axes

from ..display.text import columns_html, paragraphs_html
from ..errors import WordleError
from ..feedback import Turn, colours
from ..files.spelling import clean, is_word
from ..play.grading import MAX_TURNS, Review, review
from ..play.history import GamesReview, review_games
from ..play.puzzle import lists_for
from ..play.shares import parse_share
from ..plots import board as draw_board
from ..plots import player
from ..wordlists import Words
from .board import Board, Request
from .controls import Field, ListPicker, html, row, text_box, tick_box
from .panel import Panel
from .pictures import Chart, chart_html

_HINT = "Type each guess and press Enter. Then press Review, or Enter once more."
_PASTE = "Paste this game's share text, or a history: a group chat, many share texts, or a diary of guesses."


class ReviewPanel(Panel):
    """Give the guesses, with the answer or with the pasted share text. Or paste a history of games.

    Args:
        guesses: A game or a history to begin with. It is an example, which goes when other games are pasted.
        words: The word lists. If they are left out they are `original`, or `nyt` if only today's game accepts a word.
        answer: The hidden word, if it is not the last guess.
        player: Whose games to take from a chat.
    """

    def __init__(self, guesses: str = "", words: Words | None = None, *, answer: str = "", player: str = "") -> None:
        super().__init__("review")
        self._list, self._hard = ListPicker(words), tick_box("Hard mode")
        self._answer = text_box("Answer", answer, "the last guess")
        self._player = text_box("Player", player, "everyone")
        self._text = Field(ui.Textarea(placeholder=_PASTE, rows=3, layout={"width": "40em"}))
        self._boxes = self._answer, self._player, self._text
        self._history, self._table = ui.HTML(), ui.HTML()
        actions = {"enter": self._enter, "paste": self._paste, "Review": self._ask}
        self._board = Board(actions | {"Undo": self._undo, "Clear": self._clear}, _HINT, most=MAX_TURNS)
        settings = row(*self._list.fields, self._hard, self._answer, self._player)
        self._lay_out(settings, self._text, self._history, self._board, self._activity, self._table)
        self._guesses: list[str] = []
        for setting in (self._list, self._hard, *self._boxes):
            setting.watch(lambda: self._update(self._grading or self._text.value))
        self._take(guesses)
        self._example = self._guesses.copy()
        self._update(grade=True)
        self._activity.wait()

    def _take(self, text: str) -> None:
        """One game's guesses go on the board, and anything else in the box."""
        words = re.findall(r"[^\s,;+]+", clean(text))
        if all(map(is_word, words)) and len(text.strip().splitlines()) in (1, len(words)):
            self._guesses = words
        else:
            self._text.show(text)

    def _enter(self, request: Request) -> None:
        if not request.word:
            return self._ask(request)
        if len(self._guesses) >= MAX_TURNS:
            raise WordleError(f"A review takes at most {MAX_TURNS} guesses.")
        with self._activity.noting():
            lists, _ = lists_for(self._list.source(), [*self._guesses, request.word])
        self._guesses.append(lists.check(request.word))
        self._update(grade=False)

    def _paste(self, request: Request) -> Turn | None:
        if is_word(request.value.strip()):
            return self._board.fitted(clean(request.value))
        self._take(request.value)
        self._update(grade=True)
        return None

    def _ask(self, request: Request) -> None:
        if request.word:
            self._enter(request)
        if not self._guesses and not self._text.value.strip():
            raise WordleError("Type the guesses first, or paste a history.")
        self._update(grade=True)

    def _undo(self, _: Request) -> None:
        del self._guesses[-1:]
        self._update(grade=False)

    def _clear(self, _: Request) -> None:
        self._guesses = []
        for box in self._boxes:
            box.show("")
        self._update(grade=False)

    def _update(self, grade: bool) -> None:
        """The old review vanishes at once, so that it cannot be taken for the new one."""
        self._activity.cancel()
        self._grading = grade  # a review has been asked for, and no guess has been edited since
        self._wanted: object = None  # the review to show; one that ends after a later edit is dropped
        self._picture: Chart | None = None
        board = self._board
        self._history.value = self._table.value = board.aside = ""
        board.show([Turn(guess, "") for guess in self._guesses], drafting=True)
        board.status = f"What was guess {len(self._guesses) + 1}?"
        self._activity.now(self._prepare)

    def _prepare(self) -> None:
        """Each setting is checked by itself, so that its error appears beside it."""
        for field in (*self._list.fields, self._hard, *self._boxes):
            field.message.say()
        guesses, hard = self._guesses.copy(), self._hard.value
        answer, name, text = (box.value.strip() or None for box in self._boxes)
        with self._list.message.blamed():
            words = self._list.source()
            lists, _ = lists_for(words, [*guesses, answer or ""])
        self._board.spell(lists)
        self._list.used(lists)
        with self._answer.message.blamed():
            answer = answer and lists.check(answer)
        share = fits = None
        if text and guesses:
            with suppress(WordleError):  # then it is a history, whose reader names any fault
                share = parse_share(text, lists.length)
                fits = share.rows == [colours(guess, answer or guesses[-1]) for guess in guesses]
            if guesses == self._example and not fits:
                self._guesses = []
                return self._update(grade=True)
        if text and not share and (guesses or answer):
            self._text.message.say("This is a history, so the board and the answer are not used.")
        if share and share.hard and not hard:
            self._hard.message.say("On, as the share text says.")

        def job() -> None:
            with (self._text if text else self._activity).message.blamed():
                if text and not share:
                    games = review_games(text, words, hard=hard, player=name)
                    if self._wanted is job:
                        self._show_history(games)
                else:
                    game = review(guesses, words, answer=answer, share=text, hard=hard)
                    if self._wanted is job:
                        self._show_game(game)

        if self._grading and (text or guesses):
            self._wanted = job
            self._activity.start(job)

    def _show_game(self, graded: Review) -> None:
        board = self._board
        board.show(graded.history, drafting=False)
        board.status = "Press Clear to review another game."
        lead, *rest = graded.verdict()
        board.aside = f"<p><b>{escape(lead)}</b></p>{paragraphs_html(rest)}"
        self._table.value = f'<div class="wordle-scroll">{columns_html(graded.cells())}</div>'
        losses = [f"{move.lost:.2f} guesses lost; the best move is {move.best_guess}" for move in graded.moves]
        self._picture = partial(draw_board, graded.history, captions=losses, title=lead)

    def _show_history(self, games: GamesReview) -> None:
        self._picture = chart = partial(player, games)
        self._history.value = chart_html(chart, "The games by number of guesses") + html(games)

    def _still(self, ax: Axes) -> None:
        if self._picture is None:
            raise WordleError("Nothing has been reviewed yet.")
        self._picture(ax=ax)
