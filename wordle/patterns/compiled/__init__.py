"""The Numba loops that colour many words, and the tools that the engine's and the solver's loops use too.

Compiled functions release the interpreter lock, and `patterns/threads.py` shares them out. Numba's own `parallel=True`
is not used, because its OpenMP layer kills a forked child.
"""

from ...errors import NeedsNumbaError

_WHO_NEEDS_IT = "The exact solver, the assistant, the review and weighted-entropy need Numba"

try:
    import numba
except ImportError as error:
    raise NeedsNumbaError(
        f"{_WHO_NEEDS_IT}, which cannot be imported ({error}). To get it, run `pip install numba`."
    ) from None

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise NeedsNumbaError(f"{_WHO_NEEDS_IT}, which NUMBA_DISABLE_JIT turns off. Unset that variable.")
