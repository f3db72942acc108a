"""Widgets for notebooks. A panel only shows and collects: its logic is in `wordle.play`, or in the laboratory."""

from .assistant_panel import AssistantPanel
from .explorer_panel import ExplorerPanel
from .game_panel import GamePanel
from .review_panel import ReviewPanel
from .tree_panel import TreePanel

__all__ = ["AssistantPanel", "ExplorerPanel", "GamePanel", "ReviewPanel", "TreePanel"]
