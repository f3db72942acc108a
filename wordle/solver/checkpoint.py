"""The journal of a sweep over openers: a header line, then a line for each finished opener."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from filelock import FileLock, Timeout

from ..errors import WordleError
from ..system.files import PathLike, check_stamp, check_writable, parse_json, stamp, write_text


class Finding(NamedTuple):
    """An opener's least total if `exact`, or else a number that the total is known to reach."""

    opener: str
    total: int
    exact: bool


class Journal:
    def __init__(self, findings: dict[str, Finding], file: IO[bytes] | None) -> None:
        self.findings, self._file = findings, file

    def add(self, finding: Finding) -> None:
        self.findings[finding.opener] = finding
        if self._file:
            self._file.write(json.dumps(finding._asdict(), ensure_ascii=False).encode() + b"\n")
            self._file.flush()


@contextmanager
def journal(path: PathLike | None, rules: dict[str, Any]) -> Iterator[Journal]:
    """Open or start the checkpoint for these lists and rules. With no path, nothing is kept."""
    if path is None:
        yield Journal({}, None)
        return
    target = check_writable(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{target}.lock", timeout=0):
            if not target.exists() or not target.stat().st_size:
                write_text(target, json.dumps(stamp("checkpoint") | rules) + "\n")
            findings = _resume(target, rules)
            with target.open("ab") as file:
                yield Journal(findings, file)
    except Timeout:
        raise WordleError(f"Another run is using the checkpoint {path}.") from None


def _resume(path: Path, rules: dict[str, Any]) -> dict[str, Finding]:
    """Read the findings. A last line that a kill cut short is removed, once the file is known to be ours."""
    content = path.read_bytes()
    whole = content[: content.rfind(b"\n") + 1]
    first, *lines = whole.decode("utf-8-sig", errors="replace").splitlines() or [""]
    header = parse_json(first, f"The first line of {path}") if first.startswith("{") else None
    check_stamp(header, "checkpoint", path)
    if changed := [name for name in rules if dict(header or {}).get(name) != rules[name]]:
        raise WordleError(
            f"{path} was made with other lists or rules (it differs in {', '.join(changed)}). "
            "Give another --checkpoint."
        )
    findings = {}
    for number, line in enumerate(lines, 2):
        try:
            if line.strip():
                finding = Finding(**json.loads(line))
                if tuple(map(type, finding)) != (str, int, bool):
                    raise TypeError
                findings[finding.opener] = finding
        except (TypeError, ValueError, RecursionError):
            raise WordleError(f"{path} is damaged at line {number}. Delete that line to redo its opener.") from None
    os.truncate(path, len(whole))
    return findings
