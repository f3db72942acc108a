"""The journal of a sweep over openers: a header line, then a line for each finished opener."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import WordleError, note
from ..files.disk import PathLike, check_stamp, check_writable, locked, parse_json, stamp, write_bytes, writing
from ..files.folders import cache_folder
from ..files.spelling import SIGMAS_APART
from ..wordlists import WordLists
from .kernels.tables import IMPOSSIBLE

Header = dict[str, Any]


class Finding(NamedTuple):
    """An opener's least cost if `exact`, or else a number that the cost is known to reach.

    In a sweep over pairs, a single word's finding bounds all of its pairs `except` those that its figures name.
    """

    opener: str
    cost: int
    exact: bool
    figures: dict[str, Any] | None = None  # those pairs, or what else a strategy's games gave


class Journal:
    """Each opener's latest finding, kept in a file if there is a `path`."""

    def __init__(
        self, path: Path | None = None, header: Header | None = None, findings: Iterable[Finding] = ()
    ) -> None:
        self._path = path
        self._header = header or {}
        self.findings = {finding.opener: finding for finding in findings}

    def add(self, findings: list[Finding]) -> None:
        self.findings |= {finding.opener: finding for finding in findings}
        if self._path:
            with writing(self._path), self._path.open("ab") as file:
                file.write(_lines(findings, self._header))


def header_for(
    words: WordLists,
    rule_checksum: str | None,
    *,
    hard: bool,
    guess_from: str | None,
    size: int,
    max_guesses: int | None = None,
    objective: str = "total",
    ordered: bool = True,
    strategy: dict[str, Any] | None = None,
) -> Header:
    """The first line of a checkpoint: all that its findings depend on, and the fold that the lists were read with."""
    return stamp("checkpoint") | {
        "answers_sha256": words.provenance["answers_sha256"],
        "guesses_sha256": words.provenance["guesses_sha256"],
        "fold": words.fold,
        "feedback_sha256": rule_checksum,
        "hard": hard,
        "guess_from": guess_from,
        "max_guesses": max_guesses,
        "objective": objective,
        "size": size,
        "ordered": ordered,
        "strategy": strategy,
    }


@contextmanager
def journal(checkpoint: PathLike | bool, header: Header, possible: Callable[[Finding], bool]) -> Iterator[Journal]:
    """Open or start a checkpoint: a file, or True for one in the cache folder, or False to keep nothing.

    A file is refused if it has another header, or a finding that is not `possible`.
    """
    if not checkpoint:
        yield Journal()
        return
    if checkpoint is True:
        checkpoint = _in_cache(header)
        note(f"Checkpoint: {checkpoint}")
    path = check_writable(checkpoint)
    with locked(Path(f"{path}.lock"), f"Another run is using the checkpoint {checkpoint}."):
        with writing(checkpoint):
            if not path.exists() or not path.stat().st_size:
                _start_file(path, header, [])
            resumed = _resume(path, header, possible)
        yield resumed


def _in_cache(header: Header) -> Path:
    """The cache's checkpoint for this run. It is known by its header, which may be of any version."""
    own = cache_folder() / f"openers-{_checksum(header)[:16]}.jsonl"
    for path in [own, *sorted(own.parent.glob("openers-*.jsonl"))]:
        with suppress(OSError, WordleError), path.open("rb") as file:
            stored = _stored_header(file.readline().decode(errors="replace"), path)
            if not _differences(_migrated_header(stored, []), header):
                return path
    return own


def _stored_header(line: str, path: Path) -> Header:
    stored: Any = parse_json(line, f"The first line of {path}") if line.startswith("{") else None
    check_stamp(stored, "checkpoint", path)
    return stored


def _start_file(path: Path, header: Header, findings: list[Finding]) -> None:
    write_bytes(path, f"{json.dumps(header)}\n".encode() + _lines(findings, header))


def _resume(path: Path, asked: Header, possible: Callable[[Finding], bool]) -> Journal:
    """Read the findings. The file is changed only once all of it is known to be right for this run."""
    content = path.read_bytes()
    whole_lines = content[: content.rfind(b"\n") + 1]  # a kill may have cut the last one short
    first, *lines = whole_lines.decode("utf-8-sig", errors="replace").splitlines() or [""]
    stored = _stored_header(first, path)
    header = _migrated_header(stored, lines)
    _check_same(header, asked, path)

    findings = []
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        finding = _read_line(line, stored)
        if finding is None or not possible(finding):
            raise WordleError(f"{path} is damaged at line {number}. Delete that line to redo its opener.")
        findings.append(finding)

    if header == stored:
        os.truncate(path, len(whole_lines))
    else:
        _start_file(path, header, findings)
    return Journal(path, header, findings)


def _differences(header: Header, asked: Header) -> list[str]:
    """A fold matters only through the words that it gives, so it is named but not compared."""
    return [name for name in asked if name != "fold" and header.get(name) != asked[name]]


def _check_same(header: Header, asked: Header, path: Path) -> None:
    changed = _differences(header, asked)
    if not changed:
        return
    advice = "Give another --checkpoint."
    if header.get("fold") not in (None, asked["fold"]):
        advice = f"Give --fold {header['fold']}, as that run had, or another --checkpoint."
    raise WordleError(f"{path} was made with other lists or rules (it differs in {', '.join(changed)}). {advice}")


def _lines(findings: list[Finding], header: Header) -> bytes:
    lines = []
    for finding in findings:
        total = finding.cost if finding.cost < IMPOSSIBLE else None
        record: dict[str, Any] = {"opener": finding.opener, "total": total, "exact": finding.exact}
        if finding.figures:
            record["figures"] = finding.figures
        record["check"] = _line_check(record, header)
        lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    return "".join(lines).encode()


def _read_line(line: str, header: Header) -> Finding | None:
    """A line's finding, or None if it is not as we wrote it."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    record = _migrated_line(record, header)
    if record.pop("check", None) != _line_check(record, header):
        return None
    match record:
        case {"opener": str(opener), "total": None, "exact": False}:
            return Finding(opener, IMPOSSIBLE, False, record.get("figures"))
        case {"opener": str(opener), "total": int(total), "exact": bool(exact)} if 0 <= total < IMPOSSIBLE:
            return Finding(opener, total, exact, record.get("figures"))
    return None


def _line_check(record: dict[str, Any], header: Header) -> str:
    return _checksum([header, record])[:12]


def _checksum(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


# Migrations. A file of an older version is written anew when it is first resumed.


def _migrated_header(stored: Header, lines: list[str]) -> Header:
    header = stored
    if header["format_version"] == 1:  # it knew one kind of sweep
        header = header | {"format_version": 2, "objective": "total", "size": 1, "ordered": True, "strategy": None}
    if header["format_version"] == 2:
        header = header | {"format_version": 3}
        header["fold"] = SIGMAS_APART if any("ς" in line for line in lines) else None
        header.setdefault("feedback_sha256", None)
        header.setdefault("max_guesses", None)
        header.pop("code_sha256", None)
        match header.get("strategy"):
            case {"strategy": name, "parameters": dict(options), "words": dict(words), **made}:
                header["hard"] = options.get("hard")
                header["guess_from"] = options.get("guess_from")
                header["strategy"] = {
                    "name": name,
                    "seed": made.get("seed"),
                    "repeats": made.get("repeats"),
                    "weights_sha256": words.get("weights_sha256"),
                    "language": words.get("language"),
                }
    return header


def _migrated_line(record: dict[str, Any], stored: Header) -> dict[str, Any]:
    """Version 1 had no checks and no figures, and wrote 2²² for an impossible opener."""
    if stored["format_version"] > 1 or record.keys() != {"opener", "total", "exact"}:
        return record
    if record["total"] == 1 << 22:
        record = record | {"total": None}
    return record | {"check": _line_check(record, stored)}
