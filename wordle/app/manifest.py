"""A results folder's manifest, and moving finished results into place."""

import hashlib
import json
import platform
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .. import __version__
from ..errors import WordleError
from ..system.files import check_stamp, parse_json, read_text, stamp
from ..words.lists import NAMES, word_lists

MANIFEST = "manifest.json"
_PACKAGES = ["matplotlib", "numba", "numpy", "pandas", "papermill", "seaborn", "wordfreq"]


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def read_manifest(folder: Path) -> dict[str, Any] | None:
    path = folder / MANIFEST
    if not path.exists():
        return None
    manifest = parse_json(read_text(path, megabytes=5), path)
    check_stamp(manifest, "manifest", path)
    try:
        names = [name for run in manifest["runs"].values() for name in run["files"]]
        whole = {"kind", "seed"} <= set(manifest) and not any(Path(n).is_absolute() or ".." in n for n in names)
    except (AttributeError, KeyError, TypeError):
        whole = False
    if not whole:
        raise WordleError(f"{path} is damaged. Restore it, or choose another --out.")
    return dict(manifest)


def describe_run(parameters: dict[str, Any], folder: Path) -> dict[str, Any]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    versions = {"wordle": __version__, "python": platform.python_version()} | {p: version(p) for p in _PACKAGES}
    checksums = {path.relative_to(folder).as_posix(): digest(path) for path in files}
    return {"parameters": parameters, "versions": versions, "files": checksums}


def publish(out: Path, staging: Path, runs: dict[str, Any], header: dict[str, Any], keep_others: bool) -> None:
    """Move each run's files from `staging/<run>` into `out`. Files that no manifest lists are left alone."""
    before = (read_manifest(out) or {"runs": {}})["runs"]
    after = dict(sorted(((before if keep_others else {}) | runs).items()))
    lists = {name: word_lists(name).provenance for name in NAMES}
    out.mkdir(parents=True, exist_ok=True)
    # Copying can fail, as on a full disk, so it is finished before the first old file is replaced.
    with tempfile.TemporaryDirectory(prefix=".incoming-", dir=out) as incoming:
        names = [name for run in runs.values() for name in run["files"]]
        for name in runs:
            shutil.copytree(staging / name, incoming, dirs_exist_ok=True)
        manifest = stamp("manifest") | header | {"word_lists": lists, "runs": after}
        Path(incoming, MANIFEST).write_bytes(json.dumps(manifest, indent=1).encode() + b"\n")
        for name in names:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
        with _uninterrupted():
            for name in [*names, MANIFEST]:
                Path(incoming, name).replace(out / name)
            current = {name for run in after.values() for name in run["files"]}
            for name in {name for run in before.values() for name in run["files"]} - current:
                (out / name).unlink(missing_ok=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
