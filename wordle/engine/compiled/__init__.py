"""The same games as game.py, sooner, with Numba. Nothing here knows a strategy by name.

Compiled functions release the interpreter lock, and `system/threads.py` shares them out. Numba's own `parallel=True`
is not used, because its OpenMP layer kills a forked child.
"""

from ...errors import NeedsNumbaError

try:
    import numba  # noqa: F401
except ImportError as error:
    raise NeedsNumbaError(
        "The exact solver, the assistant, the review and weighted-entropy need Numba, which cannot be imported "
        f"({error}). Install it with: pip install numba"
    ) from None
