"""The user's folders, on machines where some cannot be written to."""

import atexit
import os
import shutil
import tempfile
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..errors import WordleError, note

note_once = cache(note)


def expanded(path: str | os.PathLike[str]) -> Path:
    """With `~` filled in. Unlike `Path.expanduser`, it does not raise where there is no such home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def locate(typed: str) -> str:
    """A typed path as the kernel must give it. A kernel runs beside its notebook, but paths often start at the root."""
    path = expanded(typed.strip().strip("\"'"))
    here = Path.cwd()
    roots = [here]
    if here.name == "notebooks":
        roots.append(here.parent)
    package = Path(__file__).parents[1]
    if not (package / "notebooks").is_dir():  # a wheel has them inside the package, and a checkout beside it
        roots.append(package.parent)
    places = list(dict.fromkeys(root / path for root in roots))
    found = next(filter(os.path.exists, places), None)
    if found is None:
        raise WordleError(f"There is no file at {' or '.join(map(str, places))}.")
    if found == places[0]:
        return str(path)
    return os.path.relpath(found) if found.drive == here.drive else str(found)


def can_write(folder: Path) -> bool:
    """Whether a file can be made in the folder. We try it, since permissions do not tell the whole story.

    `tempfile` is no use for this: in a folder that Windows denies, it tries new names almost for ever.
    """
    trial = folder / f".{uuid.uuid4().hex}.tmp"
    try:
        trial.touch()
        trial.unlink()
    except OSError:
        return False
    return True


def made(folder: Path) -> bool:
    """Make the folder if it is missing, and say whether it can be written to."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return can_write(folder)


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

    return expanded(os.environ.get("WORDLE_CACHE") or platformdirs.user_cache_dir("wordle-lab")).absolute()


def cache_folder() -> Path:
    """A folder for downloads and checkpoints that can be written to: the cache, or else a temporary one."""
    if made(place := cache_place()):
        return place
    note_once(f"{place} cannot be written to, so nothing is kept for the next run. Set WORDLE_CACHE.")
    return scratch_folder()
