"""Grade a finished game."""

import ipywidgets as ui
from matplotlib.figure import Figure

from ..errors import WordleError
from ..feedback import Turn
from ..play.grading import Review, review
from .controls import ListChoice, legend, row, still, text_box, tick_box
from .panel import Panel


class ReviewPanel(Panel):
    """Give the guesses, with the answer or with the pasted share text."""

    def __init__(self, guesses: str = "", words: str = "original", *, answer: str = "") -> None:
        super().__init__("review")
        self._list, self._hard = ListChoice(words), tick_box("Hard mode")
        self._guesses = text_box("Guesses", guesses, "crane south tiger", "28em", live=True)
        self._answer = text_box("Answer", answer, "the last guess", live=True)
        self._share = ui.Textarea(placeholder="or paste the share text here", rows=3)
        self._table = ui.HTML()
        self._review: Review | None = None
        asking = row(self._guesses, self._answer, self._share, self._button("Review", self._grade))
        self.children = [row(self._list, self._hard), asking, self._message, self._table, legend()]
        if guesses:
            self._guarded(self._grade)()

    def _grade(self) -> None:
        answer, share = self._answer.value.strip() or None, self._share.value.strip() or None
        self._review, self._table.value = None, "Reviewing…"
        try:
            self._review = review(
                self._guesses.value, self._list.source, answer=answer, share=share, hard=self._hard.value
            )
        finally:
            self._table.value = self._review._repr_html_() if self._review else ""

    def _still(self) -> Figure:
        if self._review is None:
            raise WordleError("Nothing has been reviewed yet.")
        return still([Turn(move.guess, move.colours) for move in self._review.moves], str(self._review))
