"""Charts. Each takes data, returns the Axes, and sets no backend or global style.

Every chart has two more arguments. `ax` is the Axes to draw on. `title` replaces the default title, and "" gives none.
The default says what the chart shows and, below that, the word list, the mode and any fixed opener. For a title of your
own, `subtitle` gives that second line. Colours, fonts and sizes follow the caller's rcParams.
"""

from ..display.names import player_name
from .boards import board
from .common import subtitle
from .games import convergence, histogram
from .letters import letter_frequency, letter_heatmap, letter_places
from .moves import card, wasted_moves
from .players import player
from .rankings import bars, leaderboard
from .trees import tree_top

__all__ = [
    "bars",
    "board",
    "card",
    "convergence",
    "histogram",
    "leaderboard",
    "letter_frequency",
    "letter_heatmap",
    "letter_places",
    "player",
    "player_name",
    "subtitle",
    "tree_top",
    "wasted_moves",
]
