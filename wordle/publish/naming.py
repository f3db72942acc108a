"""Names for the files of notebook runs that share a folder, so that none overwrites another's."""

import itertools
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..errors import WordleError
from ..files.bundled import NAMES
from ..files.disk import digest, file_name, read_record, stamp, write_text, writing
from ..files.lists import checksum
from ..wordlists import WordLists

LEDGER = ".wordle-names"


def as_text(value: Any) -> str:
    """A parameter in a few characters. A short checksum tells apart files and lists that share a name or a size."""
    if isinstance(value, WordLists):
        return value.name if value.name in NAMES else f"{value.name} {checksum([*value.answers, *value.guesses])[:6]}"
    if isinstance(value, str | os.PathLike) and os.path.isfile(value):  # noqa: PTH113 (never raises)
        return f"{Path(value).name} {digest(Path(value))[:6]}"
    if isinstance(value, list | tuple):
        items = [as_text(item) for item in value]
        return " ".join(items) if len(items) <= 3 else f"{len(items)} {checksum(items)[:6]}"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def unusual(given: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters that have a usual value, and were given another."""
    known = [name for name in usual if name in given]
    return {name: given[name] for name in known if as_text(given[name]) != as_text(usual[name])}


def suffix(settings: Mapping[str, Any]) -> str:
    """`-words-nyt-hard` for `words="nyt", hard=True`. False and None add nothing."""
    texts = {name: as_text(value) for name, value in settings.items()}
    chosen = {name: text for name, text in texts.items() if text not in ("false", "none")}
    parts = [name if text == "true" else f"{name} {text}" for name, text in chosen.items()]
    return f"-{file_name(' '.join(parts))}" if parts else ""


def extended(name: str, start: str, ending: str) -> str:
    """The file's name with more text at its start, and before its extension."""
    path = Path(name)
    return path.with_stem(start + path.stem + ending).as_posix()


def claim(folder: Path, name: str, parameters: Mapping[str, str]) -> Path:
    """Where a run with these parameters may write `name`.

    That is `name` itself, unless a run with other parameters has it. Then the name gains those that
    differ. A hidden ledger in the folder holds the owners, and runs may share it at the same time.
    """
    with writing(folder), FileLock(folder / f"{LEDGER}.lock"):  # the lock makes the folder
        owners = _owners(folder / LEDGER)
        first = owners.get(name, parameters)
        differing = [key for key in {**first, **parameters} if first.get(key) != parameters.get(key)]
        changes = " ".join(f"{key} {parameters.get(key, 'default')}" for key in differing)
        longer = extended(name, "", f"-{file_name(changes)}") if changes else name
        numbered = (extended(longer, "", f"-{number}") for number in itertools.count(2))
        names = itertools.chain([name, longer], numbered)
        free = next(one for one in names if owners.get(one, parameters) == parameters)
        if free not in owners:
            write_text(folder / LEDGER, json.dumps(stamp("names") | {"owners": owners | {free: parameters}}) + "\n")
    return folder / free


def _owners(path: Path) -> dict[str, Mapping[str, str]]:
    if not path.exists():
        return {}
    owners = read_record(path, "names", megabytes=100).get("owners")
    if not isinstance(owners, dict) or not all(isinstance(owner, dict) for owner in owners.values()):
        raise WordleError(f"{path} is damaged. Delete it, or choose another `out`.")
    return owners
