"""The user's folders and environment variables, on machines where some cannot be written to."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from ..errors import WordleError
from .progress import note

_noted: set[str] = set()


def note_once(topic: str, message: str) -> None:
    if topic not in _noted:
        _noted.add(topic)
        note(message)


def can_write(folder: Path) -> bool:
    """Found by making the folder and a file in it, since permissions do not tell the whole story."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


@cache
def scratch_folder() -> Path:
    """A private folder that lasts as long as this process."""
    try:
        folder = tempfile.mkdtemp(prefix="wordle-")
    except OSError:
        raise WordleError("No temporary folder can be written to. Set TMPDIR to one that can.") from None
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def cache_place() -> Path:
    """WORDLE_CACHE, or the system's place for caches. It may not exist."""
    import platformdirs  # most commands need no cache

    chosen = os.environ.get("WORDLE_CACHE") or platformdirs.user_cache_dir("wordle-lab")
    return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (never raises)


def cache_folder() -> Path:
    """A folder for downloads and checkpoints that can be written to: the cache, or else a temporary one."""
    if can_write(place := cache_place()):
        return place
    note_once("cache", f"{place} cannot be written to, so nothing is kept for the next run. Set WORDLE_CACHE.")
    return scratch_folder()
