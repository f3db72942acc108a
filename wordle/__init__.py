"""A Wordle strategy laboratory. docs/api.md describes the names below, which are the public API.

Each is imported on first use, so that a command pays only for what it needs.
"""

import importlib
from typing import Any

__version__ = "1.0.0"

_HOMES = {
    "errors": ["WordleError", "StrategyError", "NoStrategyError"],
    "feedback": ["colours"],
    "words.reader": ["read_words"],
    "words.lists": ["WordLists", "word_lists"],
    "words.authors": ["authors_inputs"],
    "position": ["Position"],
    "strategies.base": ["Strategy"],
    "strategies.catalogue": ["STRATEGIES", "strategy"],
    "experiments": ["simulate", "trace", "tree"],
    "record": ["Record"],
    "result": ["Result", "load_result"],
    "comparison": ["Comparison", "compare"],
    "trees.tree": ["Tree"],
    "trees.reading": ["load_tree"],
    "trees.verdict": ["verify"],
    "solver.solution": ["Solution", "solve"],
    "solver.openers": ["rank_openers"],
    "play.assistant": ["Assistant"],
    "play.game": ["Game"],
    "play.grading": ["review"],
    "reports.notebook": ["Report"],
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}
_MODULES = ["plots", "studies", "widgets"]

__all__ = sorted([*_HOME_OF, *_MODULES])


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return importlib.import_module(f".{name}", __name__)
    if name in _HOME_OF:
        return getattr(importlib.import_module(f".{_HOME_OF[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
