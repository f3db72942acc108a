"""People's games, beside the strategies'."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..display.names import list_and_mode, series_names
from ..errors import plural
from ..wordlists import WordLists
from .common import axes, bar_style, beside, entitle, ink, legend, literal


class Tally(Protocol):
    """Some games, counted by how they ended."""

    @property
    def games(self) -> int: ...

    @property
    def outcomes(self) -> Mapping[str, int]: ...

    @property
    def mean(self) -> float | None: ...


class Tallies(Tally, Protocol):
    """All the games of some people, with a tally for each person and for each strategy beside them."""

    @property
    def people(self) -> Mapping[str, Tally]: ...

    @property
    def rivals(self) -> Mapping[str, Tally]: ...

    @property
    def words(self) -> WordLists: ...

    @property
    def hard(self) -> bool: ...


def player(history: Tallies, *, title: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the share of each player's games by number of guesses as bars, with a mark for each strategy.

    Args:
        history: What `review_games` gave.
        title: A title in place of the chart's own.
        ax: Where to draw. If it is left out, a new figure is made.

    >>> player(wordle.review_games("Wordle 7 3/6", ["batch", "catch"])).get_ylabel()
    'share of games'
    """
    ax = axes(ax)
    people = history.people
    for number, (name, tally) in enumerate(people.items()):
        ax.bar(*_series(tally, number, len(people)), 0.8 / len(people), label=_label(name, tally), **bar_style(number))
    rivals = zip(series_names(history.rivals), history.rivals.values(), strict=True)
    for number, (name, rival) in enumerate(rivals):
        marks = _series(rival, number, len(history.rivals))
        ax.plot(*marks, "oDs^"[number], color=ink(), mfc="white", clip_on=False, label=_label(name, rival))
    ax.set_xticks(range(len(history.outcomes)), [f"{name}\n({games:,})" for name, games in history.outcomes.items()])
    ax.set(xlabel="guesses (and how many games took them)", ylabel="share of games")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend(ax)
    if not history.rivals:
        return entitle(ax, title, plural(history.games, "game"))
    setting = list_and_mode([history.words.name], [history.hard])
    return entitle(ax, title, f"{plural(history.games, 'game')}, beside some strategies", setting)


def _series(tally: Tally, number: int, among: int) -> tuple[np.ndarray, np.ndarray]:
    """The places and heights of one of several series that stand side by side."""
    games = np.array([*tally.outcomes.values()])
    return np.arange(len(games)) + beside(number, among), games / tally.games


def _label(name: str, tally: Tally) -> str:
    return literal(name if tally.mean is None else f"{name}: wins in {tally.mean:.2f}")
