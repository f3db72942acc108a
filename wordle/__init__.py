"""A Wordle strategy laboratory.

The files beside this one are the whole game: start with `feedback.py`, `strategies.py` and `game.py`.
The folders make it fast, read people's files and show the results. docs/code.md is the map.

`__init__.pyi` lists the public names. Each is imported on first use, so that a program pays only for what it needs.
"""

import lazy_loader

__version__ = "3.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
