"""Reading and writing files: limits, encodings, format versions, and writes that lose nothing."""

import gzip
import hashlib
import json
import os
import re
import uuid
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import WordleError, note
from .folders import can_write, expanded

if TYPE_CHECKING:
    import pandas as pd

PathLike = str | os.PathLike[str]

_NEWEST = {"checkpoint": 3, "result": 4, "tree": 3}  # format versions, where they are not 1


def read_text(path: PathLike, megabytes: int, legacy: str = "cp1252") -> str:
    """A text file in any Unicode encoding, or else in the `legacy` one. It may be compressed with gzip."""
    try:
        with expanded(path).open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            content = stream.read(megabytes * 10**6 + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise WordleError(f"{path} is a gzip file that is damaged or cut short.") from None
    except OSError as error:
        raise WordleError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:  # a null character
        raise WordleError(f"Cannot read {str(path)!r}: no file can have that name.") from None
    return decoded(content, path, megabytes, legacy)


def decoded(content: bytes, path: object, megabytes: int, legacy: str = "cp1252") -> str:
    """The text in the bytes of a file or a pipe."""
    if len(content) > megabytes * 10**6:
        raise WordleError(f"{path} is larger than the limit of {megabytes} MB.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise WordleError(f"{path} is a binary file (a spreadsheet or an archive). Save it as CSV or text.")
    from bs4 import UnicodeDammit  # slow to import

    found = UnicodeDammit(content, user_encodings=["utf-8", legacy])
    text = (found.unicode_markup or "").rstrip("\x1a").replace("\ufeff", "")
    is_known = str(found.original_encoding).startswith(("utf", legacy)) and not found.contains_replacement_characters
    if (text and not is_known) or re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise WordleError(f"{path} is a binary file, or text in an unknown encoding. Save it as UTF-8.")
    if not text or text.isspace():
        raise WordleError(f"{path} is empty.")
    if found.original_encoding == legacy:
        note(f"{path} is not UTF-8, so it was read as {legacy}. If its letters look wrong, give --language.")
    return text


@contextmanager
def writing(path: object) -> Iterator[None]:
    """Report a failure to write, such as a full disk, as one message that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WordleError(f"Cannot write {path}: {error.strerror or error}.") from error


def check_writable(path: PathLike) -> Path:
    """Refuse a destination before the work that would fill it."""
    target = expanded(path)
    with writing(path):
        if target.is_dir():
            raise WordleError(f"Cannot write {path}: it is a folder.")
        folder = next(parent for parent in target.absolute().parents if parent.exists())
        writable = os.access(target, os.W_OK) if target.exists() else can_write(folder)
        if not writable:
            raise WordleError(f"Cannot write {path}: {folder} is not a folder that can be written to.")
    return target


def digest(path: Path) -> str:
    """A file's SHA-256 checksum."""
    return hashlib.sha256(path.read_bytes()).hexdigest()


@contextmanager
def locked(path: Path, busy: str) -> Iterator[None]:
    """Hold the lock file at `path`, or raise the message `busy`. The system frees it if this process is killed."""
    from filelock import FileLock, Timeout  # slow to import

    with writing(path.parent):
        try:
            held = FileLock(path, timeout=0).acquire()  # which makes the folder
        except Timeout:
            raise WordleError(busy) from None
    with held:
        yield


def write_bytes(path: PathLike, content: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    target = check_writable(path)
    with writing(path):
        if target.exists() and not target.is_file():  # a pipe or a device
            target.write_bytes(content)
            return
        target = target.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    """As UTF-8, and compressed if the name ends in .gz."""
    content = text.encode(errors="backslashreplace")  # a file's name need not be Unicode
    write_bytes(path, gzip.compress(content, mtime=0) if Path(path).suffix.lower() == ".gz" else content)


def note_ending(path: PathLike, written: str, known: Collection[str]) -> None:
    """Name the format that a file gets, if its ending is not among those that choose one."""
    if Path(path).suffix.lower() not in known:
        note(f"The format of {path} is {written}. The endings that name a format are {', '.join(known)}.")


def parse_json(text: str, source: object) -> Any:
    """`json.loads`, with one message that names the source if it fails."""
    try:
        return json.loads(text)
    except RecursionError:
        raise WordleError(f"{source} is nested too deeply.") from None
    except ValueError as error:
        raise WordleError(f"{source} is truncated or is not valid JSON: {error}.") from None


def stamp(kind: str) -> dict[str, Any]:
    """The first fields of each of our formats, at its newest version."""
    return {"format": f"wordle-{kind}", "format_version": _NEWEST.get(kind, 1)}


def check_stamp(record: Any, kind: str, source: object) -> None:
    """Refuse a file of another kind, or of a newer format version."""
    if not isinstance(record, dict) or record.get("format") != stamp(kind)["format"]:
        other = f" It is a {record['format']} file." if isinstance(record, dict) and "format" in record else ""
        raise WordleError(f"{source} is not a {kind} file of this package.{other}")
    if record.get("format_version") not in range(1, stamp(kind)["format_version"] + 1):
        raise WordleError(
            f"{source} has format version {record.get('format_version')!r}, which this release cannot read. "
            "Upgrade the package."
        )


def read_record(path: PathLike, kind: str, megabytes: int) -> Any:
    """What a JSON file of ours holds, if it is of this kind."""
    record = parse_json(read_text(path, megabytes), path)
    check_stamp(record, kind, path)
    return record


def write_csv(path: PathLike, table: "pd.DataFrame") -> None:
    """Write a table with fixed digits. Text that a spreadsheet would run gets a leading apostrophe."""

    def inert(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell

    table = table.reset_index(drop=table.index.names == [None]).rename(columns=inert)
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].astype(object).map(inert)
    write_text(path, table.round(6).to_csv(index=False, lineterminator="\n"))


def file_name(text: str) -> str:
    """Any text as one harmless part of a path."""
    return re.sub(r"[^\w]+", "-", text).strip("-")[:80] or "unnamed"
