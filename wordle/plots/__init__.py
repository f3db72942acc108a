"""Charts. Each takes data and an optional `ax`, returns the Axes, and sets no backend or global style."""

from .games import board, convergence, histogram
from .letters import letter_frequency, letter_heatmap, letter_places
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
    "tree_top",
]
