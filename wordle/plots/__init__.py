"""Charts. Each takes data and an optional `ax`, returns the Axes, and sets no backend or global style.

Colours, fonts and sizes follow the caller's rcParams. `title` replaces the default title, and "" gives none.
"""

from .boards import board
from .games import convergence, histogram
from .letters import letter_frequency, letter_heatmap, letter_places
from .players import player
from .rankings import bars, leaderboard
from .trees import tree_top

__all__ = [
    "bars",
    "board",
    "convergence",
    "histogram",
    "leaderboard",
    "letter_frequency",
    "letter_heatmap",
    "letter_places",
    "player",
    "tree_top",
]
