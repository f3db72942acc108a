"""The decorators that compile a function with Numba, on its first use, and keep the code on disk.

Numba's cache notices an edit to a function's own file, but not to a file that it imports. So the cache gets a folder
that is named by the checksum of all the compiled sources.
"""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

from ...files.folders import expanded, made, note_once

Function = TypeVar("Function", bound=Callable[..., Any])

# For use inside compiled functions, where Numba's types apply and not those that a type checker knows.
intrinsic: Any = numba.extending.intrinsic
int64: Any = np.int64

_SETTINGS: Any = numba.config
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_HELPER_OPTIONS: dict[str, Any] = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
_SPACE_NEEDED = 20_000_000  # bytes. On a full disk Numba would raise an error in the middle of a game.
_HERE = Path(__file__).parent
# Compiled code may use these files, and those in its own folder that import this one. A test holds it to that.
_COMMON_SOURCES = [(_HERE / name).read_bytes() for name in ("jit.py", "bits.py", "lanes.py")]


def kernel(function: Function) -> Function:
    """Compile a function that Python calls.

    Reference counting is off, since it costs more than the work in a small recursive call.
    So the function allocates nothing: its caller passes every array.
    """
    # Numba reads its setting as it decorates. Putting it back leaves a user's own functions where they were.
    users_folder = _SETTINGS.CACHE_DIR
    _SETTINGS.CACHE_DIR = _cache_folder(Path(function.__code__.co_filename).parent)
    try:
        return cast(Function, numba.njit(cache=bool(_SETTINGS.CACHE_DIR), **_OPTIONS)(function))
    finally:
        _SETTINGS.CACHE_DIR = users_folder


def helper(function: Function) -> Function:
    """Compile a function that only compiled functions call. It is cached as part of them."""
    return cast(Function, numba.njit(**_HELPER_OPTIONS)(function))


def _cache_folder(home: Path) -> str:
    """Where to keep the code of the functions in the folder `home`. It is empty if there is no place."""
    texts = [path.read_bytes() for path in sorted(home.glob("*.py"))]
    sources = _COMMON_SOURCES + [text for text in texts if b"jit import" in text]
    tools = f"{numba.__version__} {np.__version__} {_SETTINGS.BOUNDSCHECK}"
    name = "wordle-" + hashlib.sha256(b"".join(sources) + tools.encode()).hexdigest()[:16]
    for place in (_SETTINGS.CACHE_DIR, home / "__pycache__", platformdirs.user_cache_dir("wordle-lab")):
        folder = expanded(place).absolute() / name
        if place and made(folder) and shutil.disk_usage(folder).free > _SPACE_NEEDED:
            return str(folder)
    note_once("The engine is compiled on each run, since no cache folder can be written to. Set NUMBA_CACHE_DIR.")
    return ""
