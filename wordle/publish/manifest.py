"""A results folder's manifest: what was run, and the files that each run made."""

import json
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .. import __version__
from ..errors import WordleError
from ..files.bundled import NAMES
from ..files.disk import digest, read_record, stamp, write_text
from ..wordlists import word_lists

MANIFEST = "manifest.json"
# The kind of results, by whether --authors and --quick were given.
KINDS = {(False, False): "full", (False, True): "quick", (True, False): "authors", (True, True): "authors-quick"}
_PACKAGES = ["matplotlib", "numba", "numpy", "pandas", "papermill", "seaborn", "wordfreq"]


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """The folder's manifest, or None if it has none. A damaged one is refused."""
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return None
    manifest = read_record(path, "manifest", megabytes=5)
    if fault := _fault(manifest):
        raise WordleError(f"{path} is damaged: {fault}. Restore it, or choose another --out.")
    return manifest


def _fault(manifest: dict[str, Any]) -> str | None:
    """Its names decide which files are replaced and removed, so none may lead out of the folder."""
    seed = manifest.get("seed")
    runs = manifest.get("runs")
    if manifest.get("kind") not in KINDS.values():
        return f"its kind is not one of {', '.join(KINDS.values())}"
    if type(seed) is not int or not 0 <= seed <= 2**63:
        return "its seed is not a whole number from 0 to 2⁶³"
    if not isinstance(runs, dict):
        return "it lists no runs"
    for name, run in runs.items():
        if not isinstance(run, dict) or not isinstance(run.get("files"), dict):
            return f"the run {name!r} lists no files"
        for file, checksum in run["files"].items():
            plain = file.isprintable() and all(re.fullmatch(r"[^.\\:][^\\:]{0,254}", part) for part in file.split("/"))
            if not plain or file == MANIFEST:
                return f"{file!r} is not the name of a result"
            if not isinstance(checksum, str) or not re.fullmatch("[0-9a-f]{64}", checksum):
                return f"the checksum of {file!r} is not a SHA-256"
    return None


def listed(runs: dict[str, Any]) -> dict[str, str]:
    """Each file of these runs, with its checksum."""
    return {name: checksum for run in runs.values() for name, checksum in run["files"].items()}


def describe_run(parameters: dict[str, Any], charts: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A run's entry. Hidden files are its own business, and no result."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    versions = {"wordle": __version__, "python": platform.python_version()} | {p: version(p) for p in _PACKAGES}
    checksums = {name: digest(folder / name) for name in names if "/." not in f"/{name}"}
    settings = {"parameters": parameters, "charts": charts} if charts else {"parameters": parameters}
    return settings | {"versions": versions, "files": checksums}


def write_manifest(folder: Path, kind: str, seed: int, runs: dict[str, Any]) -> None:
    """Record the runs, with the checksums of the bundled lists."""
    lists = {name: word_lists(name).provenance for name in NAMES}
    fields = {"kind": kind, "seed": seed, "word_lists": lists, "runs": dict(sorted(runs.items()))}
    write_text(folder / MANIFEST, json.dumps(stamp("manifest") | fields, indent=1) + "\n")
