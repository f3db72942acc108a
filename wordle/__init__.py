"""A Wordle strategy laboratory. Start with `feedback.py` and `strategies.py`; docs/api.md describes the public API.

`__init__.pyi` lists the public names. Each is imported on first use, so that a command pays only for what it needs.
"""

import lazy_loader

__version__ = "1.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
