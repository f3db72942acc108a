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
from ..play.shares import Share, parse_share
from ..plots import board as draw_board
from ..plots import player as draw_history
from ..wordlists import Words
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
        for setting in (self._list, self._hard, self._answer, self._text, self._player):
            setting.watch(lambda: self._update(self._grading or self._text.value))
        self._guesses = _guesses_in(guesses)
        if not self._guesses:
            self._text.show(guesses)
        self._finished = self._guesses.copy(), ""  # the example or the last game reviewed, and its share text
        self._begun = False  # whether a game has been on the board, so that the answer and the share text are its own
        self._chat = self._text.value.strip()  # the text in which the player was chosen
        self._update(grade=True)
        self._activity.wait()

    def _forget_game(self) -> None:
        """A game's answer goes with its guesses."""
        self._guesses = []
        self._answer.show("")
        self._begun = False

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
        if guesses := _guesses_in(request.value):
            if self._begun or not self._share():
                self._text.show("")
            if self._begun:
                self._forget_game()
            self._guesses = guesses
        else:
            self._text.show(request.value)
            if not self._share():
                self._forget_game()
        self._update(grade=True)
        return None

    def _share(self) -> Share | None:
        """What the box holds, if that is one game's share text."""
        with suppress(WordleError):  # then it is a history, whose reader names any fault
            return parse_share(self._text.value, self._board.length)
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
        self._forget_game()
        self._text.show("")
        self._offer_players([], _EVERYONE)
        self._update(grade=False)

    def _update(self, grade: bool) -> None:
        """The old review vanishes at once, so that it cannot be taken for the new one."""
        self._activity.cancel()
        self._grading = grade  # a review has been asked for, and no guess has been edited since
        self._wanted: object = None  # the review to show; one that ends after a later edit is dropped
        self._picture: Chart | None = None
        self._begun = self._begun or bool(self._guesses)
        board = self._board
        self._history.value = self._table.value = board.aside = ""
        board.show([Turn(guess, "") for guess in self._guesses], drafting=True)
        board.status = f"What was guess {len(self._guesses) + 1}?"
        self._activity.now(self._prepare)

    def _prepare(self) -> None:
        """Each setting is checked by itself, so that its error appears beside it."""
        for field in self._fields:
            field.message.say()
        guesses = self._guesses.copy()
        hard = self._hard.value
        answer = self._answer.value.strip() or None
        text = self._text.value.strip() or None
        with self._list.message.blamed():
            words = self._list.source()
            lists, _ = lists_for(words, [*guesses, answer or ""])
        self._board.spell(lists)
        self._list.used(lists)
        with self._answer.message.blamed():
            answer = answer and lists.check(answer)
        share = self._share() if guesses else None
        finished_guesses, its_text = self._finished
        if text and text != its_text and guesses and guesses == finished_guesses:  # another game may have been pasted
            rows = [colours(guess, answer or guesses[-1]) for guess in guesses]
            if not share or share.rows != rows:
                self._forget_game()
                return self._update(grade=True)
        if share or not text:
            self._player.layout.display = "none"
        elif guesses or answer:
            self._text.message.say("This is a history, so the board and the answer are not used.")
        if share and share.hard and not hard:
            self._hard.message.say("On, as the share text says.")

        def job() -> None:
            with (self._text if text else self._activity).message.blamed():
                if text and not share:
                    games = review_games(text, words, hard=hard)
                    if self._wanted is job:
                        player = self._pick_player(text, list(games.players))
                        if player != _EVERYONE:
                            games = review_games(text, words, hard=hard, player=player)
                    if self._wanted is job:
                        self._show_history(games)
                else:
                    game = review(guesses, words, answer=answer, share=text, hard=hard)
                    if self._wanted is job:
                        self._finished = guesses, text or ""
                        self._show_game(game)

        if self._grading and (text or guesses):
            self._wanted = job
            self._activity.start(job)

    def _pick_player(self, text: str, names: list[str]) -> str:
        """Offer these names. The chosen one stays, unless the text has changed and no longer has it."""
        chosen = self._player.value
        if chosen not in names and text != self._chat:
            chosen = _EVERYONE
        self._chat = text
        self._offer_players(names, chosen)
        return chosen

    def _offer_players(self, names: list[str], chosen: str) -> None:
        offered = names if chosen in (_EVERYONE, *names) else [*names, chosen]
        self._player.offer(_player_options(offered), chosen)
        self._player.layout.display = None if len(offered) > 1 else "none"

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


def _guesses_in(text: str) -> list[str]:
    """One game's guesses, on one line or on a line each. Any other text has none."""
    words = re.findall(r"[^\s,;+]+", clean(text))
    one_game = all(map(is_word, words)) and len(text.strip().splitlines()) in (1, len(words))
    return words if one_game else []


def _player_options(names: list[str]) -> list[tuple[str, str]]:
    return [("everyone", _EVERYONE), *((name, name) for name in names)]
