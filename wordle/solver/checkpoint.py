"""The journal of a sweep over openers: a header line, then a line for each finished opener."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import WordleError, note
from ..files.disk import PathLike, check_stamp, check_writable, locked, parse_json, stamp, write_text, writing
from ..files.folders import cache_folder
from .kernels.tables import IMPOSSIBLE

# Version 1 knew one kind of sweep, and wrote this total for an impossible opener.
VERSION_1_RULES = {"objective": "total", "size": 1, "ordered": True, "strategy": None}
_VERSION_1_IMPOSSIBLE = 1 << 22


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

    def __init__(self, path: Path | None = None, header: dict[str, Any] | None = None) -> None:
        self.path, self.header = path, header or {}
        self.findings: dict[str, Finding] = {}

    def add(self, findings: list[Finding]) -> None:
        self.findings |= {finding.opener: finding for finding in findings}
        if self.path:
            with writing(self.path), self.path.open("ab") as file:
                file.write("".join(map(self._line, findings)).encode())

    def read(self, line: str) -> Finding:
        """A line's finding. Raises ValueError or TypeError unless it is one that we wrote."""
        record = json.loads(line)
        if not isinstance(record, dict) or record.keys() - {"figures", "check"} != {"opener", "total", "exact"}:
            raise ValueError
        if (self.checked or "check" in record) and record.pop("check", None) != self._check(record):
            raise ValueError
        cost = IMPOSSIBLE if record["total"] == self._impossible else record["total"]
        finding = Finding(record["opener"], cost, record["exact"], record.get("figures"))
        if tuple(map(type, finding[:3])) != (str, int, bool) or not 0 <= cost <= IMPOSSIBLE - finding.exact:
            raise ValueError
        if not isinstance(finding.figures, dict if self.checked and finding.figures else type(None)):
            raise ValueError
        self.findings[finding.opener] = finding
        return finding

    @property
    def checked(self) -> bool:
        """Whether an edit would show. In a version 1 file it would not."""
        return self.header.get("format_version") != 1

    @property
    def _impossible(self) -> int | None:
        return None if self.checked else _VERSION_1_IMPOSSIBLE

    def _line(self, finding: Finding) -> str:
        total = finding.cost if finding.cost < IMPOSSIBLE else self._impossible
        record: dict[str, Any] = {"opener": finding.opener, "total": total, "exact": finding.exact}
        record |= {"figures": finding.figures} if finding.figures else {}
        return json.dumps(record | ({"check": self._check(record)} if self.checked else {}), ensure_ascii=False) + "\n"

    def _check(self, record: dict[str, Any]) -> str:
        return hashlib.sha256(json.dumps([self.header, record], sort_keys=True).encode()).hexdigest()[:12]


def path_of(checkpoint: PathLike | bool, header: dict[str, Any]) -> PathLike | None:
    """The file that is named, or for True one in the cache folder that is named by the lists and rules."""
    if checkpoint is not True:
        return checkpoint or None
    telling = {name: value for name, value in header.items() if (name, value) not in VERSION_1_RULES.items()}
    path = cache_folder() / f"openers-{hashlib.sha256(json.dumps(telling).encode()).hexdigest()[:16]}.jsonl"
    note(f"Checkpoint: {path}")
    return path


@contextmanager
def journal(
    path: PathLike | None,
    rules: dict[str, Any],
    possible: Callable[[Finding], bool],
    extra: dict[str, Any] | None = None,
) -> Iterator[Journal]:
    """Open or start the checkpoint for these lists and rules. With no path, nothing is kept.

    A new file's header also gets the `extra` fields, which an old one need not match.
    """
    if path is None:
        yield Journal()
        return
    target = check_writable(path)
    with locked(Path(f"{target}.lock"), f"Another run is using the checkpoint {path}."):
        with writing(path):
            if not target.exists() or not target.stat().st_size:
                write_text(target, json.dumps(stamp("checkpoint") | rules | (extra or {})) + "\n")
            book = _resume(target, json.loads(json.dumps(rules)), possible)
        yield book


def _resume(path: Path, rules: dict[str, Any], possible: Callable[[Finding], bool]) -> Journal:
    """Read the findings. A last line that a kill cut short is removed, once the file is known to be ours."""
    content = path.read_bytes()
    whole = content[: content.rfind(b"\n") + 1]
    first, *lines = whole.decode("utf-8-sig", errors="replace").splitlines() or [""]
    header: Any = parse_json(first, f"The first line of {path}") if first.startswith("{") else None
    check_stamp(header, "checkpoint", path)
    made = VERSION_1_RULES | header
    if isinstance(made["strategy"], dict) and rules["strategy"]:  # a replay checks the code, whichever release ran it
        made["strategy"] = {name: made["strategy"].get(name) for name in rules["strategy"]}
    if changed := [name for name in rules if made.get(name) != rules[name]]:
        raise WordleError(
            f"{path} was made with other lists or rules (it differs in {', '.join(changed)}). "
            "Give another --checkpoint."
        )
    book = Journal(path, header)
    for number, line in enumerate(lines, 2):
        try:
            if line.strip() and not possible(book.read(line)):
                raise ValueError
        except (TypeError, ValueError, RecursionError):
            raise WordleError(f"{path} is damaged at line {number}. Delete that line to redo its opener.") from None
    os.truncate(path, len(whole))
    return book
