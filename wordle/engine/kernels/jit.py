"""The decorator for kernels: compiled on first use, cached on disk."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# For use inside kernels, where Numba's types apply and not those that a type checker knows.
intrinsic: Any = numba.extending.intrinsic
int64: Any = np.int64

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_HELPER_OPTIONS: dict[str, Any] = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls.

    Reference counting is off, since it costs more than the work in a small recursive call.
    So a kernel allocates nothing: its caller passes every array.
    """
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as part of them."""
    return cast(Function, numba.njit(**_HELPER_OPTIONS)(function))


def _drop_stale_cache() -> None:
    """Numba notices an edit to a kernel's own file, but not to a file whose helpers it calls."""
    shared = [Path(__file__).with_name(f"{name}.py") for name in ("jit", "bits", "lanes")]
    for folder in Path(__file__).parents[2].glob("*/kernels"):
        edited = max(path.stat().st_mtime for path in [*shared, *folder.glob("*.py")])
        for index in folder.glob("__pycache__/*.nbi"):
            with contextlib.suppress(OSError):
                if index.stat().st_mtime < edited:
                    index.unlink()


_drop_stale_cache()
