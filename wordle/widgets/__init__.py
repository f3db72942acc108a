"""Widgets for JupyterLab. Each only shows and collects: the logic is in `wordle.play` and `wordle.trees`."""

from .assistant import AssistantPanel
from .browser import TreePanel
from .explorer import ExplorerPanel
from .game import GamePanel
from .review import ReviewPanel

__all__ = ["AssistantPanel", "ExplorerPanel", "GamePanel", "ReviewPanel", "TreePanel"]
