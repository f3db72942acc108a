"""A tree as text for other programs. docs/formats.md describes the formats."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import WordleError
from ..files.disk import PathLike, note_ending
from ..files.provenance import first_fields, with_checksum
from .nodes import Node, Paths

_ENDINGS = {
    ".json": "json",
    ".paths": "paths",
    ".csv": "paths",
    ".txt": "text",
    ".tree": "text",
    ".dot": "dot",
    ".gv": "dot",
    ".html": "html",
    ".htm": "html",
    ".md": "sheet",
}


def format_of(path: PathLike) -> str:
    """The format that a file's ending names. Any other ending means JSON, with a note."""
    ending = Path(path).suffix.lower()
    if ending in (".png", ".svg", ".pdf", ".jpg"):
        raise WordleError(f"{path}: for a picture, save the tree as .dot and draw it with Graphviz.")
    note_ending(path, "JSON", _ENDINGS)
    return _ENDINGS.get(ending, "json")


def as_paths(paths: Paths) -> str:
    return "".join(",".join(path) + "\n" for path in paths.values())


def as_json(nodes: Sequence[Node], provenance: dict[str, Any]) -> str:
    """With one node on each line."""
    text = partial(json.dumps, ensure_ascii=False, default=int)
    head = text(first_fields("tree", provenance)).removesuffix("}")
    rows = [{"guess": node.guess, "wins": node.wins, "next": dict(sorted(node.branches.items()))} for node in nodes]
    return with_checksum(head + ', "nodes": [\n' + ",\n".join(map(text, rows)) + "\n]}\n")


def as_text(nodes: Sequence[Node]) -> str:
    """Selby's layout: one game on each line, blank where it repeats the line above."""
    green = "G" * len(nodes[0].guess)
    lines: list[str] = []
    # Each entry has a node (None after a win), its turn, and the line that leads to it.
    waiting: list[tuple[Node | None, int, str]] = [(nodes[0], 1, "")]
    while waiting:
        node, turn, line = waiting.pop()
        if node is None:
            lines.append(line.rstrip() + "\n")
            continue
        line += f"{node.guess} "
        patterns = sorted([*node.branches, green] if node.wins else node.branches)
        for pattern in reversed(patterns):
            start = line if pattern == patterns[0] else " " * len(line)
            following = None if pattern == green else nodes[node.branches[pattern]]
            waiting.append((following, turn + 1, f"{start}{pattern}{turn} "))
    return "".join(lines)


def as_dot(nodes: Sequence[Node], name: str) -> str:
    lines = ["digraph tree {", f"  label={_quoted(name)}; rankdir=LR; node [shape=box];"]
    for number, node in enumerate(nodes):
        border = ", peripheries=2" if node.wins else ""
        lines.append(f"  n{number} [label={_quoted(node.guess)}{border}];")
        for pattern, at in sorted(node.branches.items()):
            lines.append(f"  n{number} -> n{at} [label={_quoted(pattern)}];")
    return "\n".join([*lines, "}\n"])


def _quoted(text: str) -> str:
    one_line = " ".join(text.split())
    escaped = one_line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'
