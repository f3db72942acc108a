"""Grade a finished game, or a history of games."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets as ui
from matplotlib.axes import Axes

from ..display.text import columns_html, paragraphs_html
from ..errors import WordleError
from ..feedback import Turn
from ..files.spelling import clean, is_word
from ..play.game_logs.log import YOU, WhoseGamesError
from ..play.grading import MAX_TURNS, Review, finished_game, review
from ..play.history import GamesReview, review_games
from ..play.puzzle import lists_for
from ..play.review_form import ReviewForm
from ..plots import board as draw_board
from ..plots import player as draw_history
from ..wordlists import Words, word_lists
from .board import Board, Request
from .controls import Field, ListPicker, html, menu, row, text_box, tick_box
from .panel import Panel
from .pictures import Chart, chart_html

_HINT = "Type each guess and press Enter. Then press Review, or Enter once more."
_EVERYONE = ""  # the menu's value, which no player has
_PASTE = "Paste this game's share text, or a history: a group chat, many share texts, or a diary of guesses."


class ReviewPanel(Panel):
    """Give the guesses, with the answer or with the pasted share text. Or paste a history of games.

    Args:
        guesses: A game or a history to begin with. It is an example, which goes when other games are pasted.
        words: The word lists. If they are left out they are `original`, or `nyt` if only today's game accepts a word.
        answer: The hidden word, which a game of six guesses needs unless it has its share text.
        player: Whose games to take from a chat.
    """

    def __init__(self, guesses: str = "", words: Words | None = None, *, answer: str = "", player: str = "") -> None:
        super().__init__("review")
        self._list = ListPicker(words)
        self._hard = tick_box("Hard mode")
        self._answer = text_box("Answer", answer, "the hidden word")
        self._text = Field(ui.Textarea(placeholder=_PASTE, rows=3, layout={"width": "40em"}))
        self._player = menu("Player", _player_options([player] if player else []), player)
        self._player.layout.display = "none"  # until there is a chat
        self._history = ui.HTML()
        self._table = ui.HTML()
        actions = {"enter": self._enter, "paste": self._paste, "Review": self._ask}
        self._board = Board(actions | {"Undo": self._undo, "Clear": self._clear}, _HINT, most=MAX_TURNS)
        settings = row(*self._list.fields, self._hard, self._answer)
        self._lay_out(settings, self._text, self._player, self._history, self._board, self._activity, self._table)
        self._fields = *self._list.fields, self._hard, self._answer, self._text, self._player
        for setting in (self._list, self._hard, self._player):
            setting.watch(self._changed)
        self._answer.watch(self._answer_changed)
        self._text.watch(self._text_changed)
        self._form = ReviewForm(word_lists("nyt"), answer)
        self._update(grade=False)  # the form needs the lists, to read the first game
        self._form.paste(guesses)
        self._chat = self._form.game.text  # the text in which the player was chosen
        self._update(grade=True)
        self._activity.wait()

    def _changed(self) -> None:
        self._update(grade=self._grading or bool(self._form.game.text))

    def _answer_changed(self) -> None:
        self._form.set_answer(self._answer.value)
        self._changed()

    def _text_changed(self) -> None:
        self._form.set_text(self._text.value)
        self._changed()

    def _enter(self, request: Request) -> None:
        if not request.word:
            return self._ask(request)
        guesses = self._form.game.guesses
        if len(guesses) >= MAX_TURNS:
            raise WordleError(f"A review takes at most {MAX_TURNS} guesses.")
        with self._activity.noting():
            lists, _ = lists_for(self._list.source(), [*guesses, request.word])
        self._form.add(lists.check(request.word))
        self._update(grade=False)

    def _paste(self, request: Request) -> Turn | None:
        text = request.value.strip()
        if is_word(text, self._form.words.signs) or not text:
            return self._board.fitted(clean(text))
        self._form.paste(request.value)
        self._update(grade=True)
        return None

    def _ask(self, request: Request) -> None:
        if request.word:
            self._enter(request)
        if not self._form.game.guesses and not self._form.game.text.strip():
            raise WordleError("Type the guesses first, or paste a history.")
        self._update(grade=True)

    def _undo(self, _: Request) -> None:
        self._form.undo()
        self._update(grade=False)

    def _clear(self, _: Request) -> None:
        self._form = ReviewForm(self._form.words)
        self._offer_players([], _EVERYONE)
        self._update(grade=False)

    def _update(self, grade: bool) -> None:
        """Show the form. The old review vanishes at once, so that it cannot be taken for the new one."""
        self._activity.cancel()
        self._grading = grade  # a review has been asked for, and no guess has been edited since
        self._wanted: object = None  # the review to show; one that ends after a later edit is dropped
        self._picture: Chart | None = None
        game = self._form.game
        self._answer.show(game.answer)
        self._text.show(game.text)
        board = self._board
        self._history.value = self._table.value = board.aside = ""
        board.show([Turn(guess, "") for guess in game.guesses], drafting=True)
        board.status = f"What was guess {len(game.guesses) + 1}?"
        self._activity.now(self._prepare)

    def _prepare(self) -> None:
        """Each setting is checked by itself, so that its error appears beside it."""
        for field in self._fields:
            field.message.say()
        form = self._form
        answer = form.game.answer.strip()
        with self._list.message.blamed():
            words = self._list.source()
            lists, _ = lists_for(words, [*form.game.guesses, answer])
        form.words = word_lists("nyt") if words is None else lists
        self._board.spell(lists)
        self._list.used(lists)
        if answer:
            with self._answer.message.blamed():
                lists.check(answer)
        if form.is_history():
            if form.game.guesses or answer:
                self._text.message.say("This is a history, so the board and the answer are not used.")
            self._review_history(words)
        else:
            self._player.layout.display = "none"
            self._review_game(words)

    def _review_game(self, words: Words | None) -> None:
        game = self._form.game
        hard = self._hard.value or self._form.says_hard()
        if hard and not self._hard.value:
            self._hard.message.say("On, as the share text says.")
        if not (self._grading and game.guesses):
            return
        answer = game.answer.strip() or None
        share = game.text if self._form.share() else None
        with (self._text if share else self._activity).message.blamed():
            self._form.reviewed(finished_game(game.guesses, words, answer, share, hard).history)

        def job() -> None:
            graded = review(game.guesses, words, answer=answer, share=share, hard=hard)
            if self._wanted is job:
                self._show_game(graded)

        self._start(job)

    def _review_history(self, words: Words | None) -> None:
        text = self._form.game.text
        reviewed = partial(review_games, text.strip(), words, hard=self._hard.value)

        def job() -> None:
            with self._text.message.blamed():
                try:
                    games = reviewed()
                    names = list(games.players)
                except WhoseGamesError:
                    games = None  # it is refused again below, unless the menu says that one person played them all
                    names = [YOU]
                if self._wanted is not job:
                    return
                player = self._pick_player(text, names, in_doubt=games is None)
                if player != _EVERYONE or games is None:
                    games = reviewed(player=player or None)
                if self._wanted is job:
                    self._show_history(games)

        if self._grading:
            self._start(job)

    def _start(self, job: Callable[[], None]) -> None:
        self._wanted = job
        self._activity.start(job)

    def _pick_player(self, text: str, names: list[str], in_doubt: bool) -> str:
        """Offer these names. The chosen one stays, unless the text has changed and may no longer be theirs."""
        chosen = self._player.value
        if text != self._chat and (chosen not in names or in_doubt):
            chosen = _EVERYONE
        self._chat = text
        self._offer_players(names, chosen, in_doubt)
        return chosen

    def _offer_players(self, names: list[str], chosen: str, in_doubt: bool = False) -> None:
        offered = names if chosen in (_EVERYONE, *names) else [*names, chosen]
        self._player.offer(_player_options(offered), chosen)
        self._player.layout.display = None if len(offered) > 1 or in_doubt else "none"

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
        self._picture = chart = partial(draw_history, games)
        self._history.value = chart_html(chart, "The games by number of guesses") + html(games)

    def _still(self, ax: Axes) -> None:
        if self._picture is None:
            raise WordleError("Nothing has been reviewed yet.")
        self._picture(ax=ax)


def _player_options(names: list[str]) -> list[tuple[str, str]]:
    return [("everyone", _EVERYONE), *((name, name) for name in names)]
