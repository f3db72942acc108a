"""Changing a results folder: one run at a time, and all of its files or none."""

import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..files.disk import check_writable, digest, locked, writing
from .manifest import MANIFEST

_LOCK = ".reproduce.lock"
_INCOMING = ".incoming"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep other runs out. No lock stays behind, nor a folder that was made only for the lock."""
    check_writable(folder / _LOCK)
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    busy = f"Another `wordle reproduce` is writing to {folder}. Wait for it, or choose another --out."
    try:
        with locked(folder / _LOCK, busy):
            try:
                yield
            finally:
                shutil.rmtree(folder / _INCOMING, ignore_errors=True)
                with suppress(OSError):  # Windows refuses, and removes it on release
                    (folder / _LOCK).unlink()
    finally:
        with suppress(OSError):
            for path in new:
                path.rmdir()


def install(source: Path, folder: Path, outdated: Mapping[str, str]) -> None:
    """Put each file of `source` in the same place in a `claimed` folder, and remove the `outdated` ones.

    An outdated file stays if it no longer has the given checksum, since someone has worked on it.
    """
    names = sorted(path.relative_to(source) for path in source.rglob("*") if path.is_file())
    names.sort(key=lambda name: name == Path(MANIFEST))  # it goes last
    incoming = folder / _INCOMING
    # Copying can fail, as on a full disk, so it is finished before the first old file is touched.
    with writing(folder):
        shutil.rmtree(incoming, ignore_errors=True)
        incoming.mkdir()
        for number, name in enumerate(names):
            check_writable(folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, incoming / f"new-{number}")
    # So can a move, as when Excel holds a file open on Windows. Then the moves before it are undone.
    with _uninterrupted(), ExitStack() as undo:
        for number, name in enumerate(names):
            target = folder / name
            with writing(target):
                if target.exists():
                    old = target.rename(incoming / f"old-{number}")
                    undo.callback(old.replace, target)
                (incoming / f"new-{number}").replace(target)
                undo.callback(target.unlink)
        undo.pop_all()
    for file, checksum in outdated.items():
        with suppress(OSError):
            if digest(folder / file) == checksum:
                (folder / file).unlink()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
