"""A tree as text, in each of its formats. docs/formats.md describes them."""

import json
from functools import partial
from pathlib import Path

from ..errors import WordleError, one_of
from ..files.disk import PathLike, note_ending
from ..files.provenance import first_fields, with_checksum
from . import guides
from .tree import Node, Tree

_ENDINGS = {".json": "json", ".paths": "paths", ".csv": "paths", ".txt": "text", ".tree": "text"}
_ENDINGS |= {".dot": "dot", ".gv": "dot", ".html": "html", ".htm": "html", ".md": "sheet"}


def export(tree: Tree, format: str) -> str:
    writers = {"paths": as_paths, "json": as_json, "text": as_text, "dot": as_dot}
    writers |= {"html": guides.as_html, "sheet": guides.as_sheet}
    return writers[one_of("tree format", format, writers)](tree)


def format_of(path: PathLike) -> str:
    """The format that a file's ending names. Any other ending means JSON, with a note."""
    if Path(path).suffix.lower() in (".png", ".svg", ".pdf", ".jpg"):
        raise WordleError(f"{path}: for a picture, save the tree as .dot and draw it with Graphviz.")
    note_ending(path, "JSON", _ENDINGS)
    return _ENDINGS.get(Path(path).suffix.lower(), "json")


def as_paths(tree: Tree) -> str:
    return "".join(",".join(path) + "\n" for path in tree.paths.values())


def as_json(tree: Tree) -> str:
    """With one node on each line."""
    text = partial(json.dumps, ensure_ascii=False, default=int)
    rows = [
        {"guess": node.guess, "wins": node.wins, "next": dict(sorted(node.branches.items()))} for node in tree.nodes
    ]
    head = text(first_fields("tree", tree.provenance)).removesuffix("}")
    return with_checksum(head + ', "nodes": [\n' + ",\n".join(map(text, rows)) + "\n]}\n")


def as_text(tree: Tree) -> str:
    """Selby's layout: one game on each line, blank where it repeats the line above."""
    green = "G" * len(tree.opener)
    lines: list[str] = []
    # Each entry: a node (None after a win), its turn, and the line that leads to it.
    waiting: list[tuple[Node | None, int, str]] = [(tree.nodes[0], 1, "")]
    while waiting:
        node, turn, line = waiting.pop()
        if node is None:
            lines.append(line.rstrip() + "\n")
            continue
        line += f"{node.guess} "
        patterns = sorted([*node.branches, green] if node.wins else node.branches)
        for pattern in reversed(patterns):
            start = line if pattern == patterns[0] else " " * len(line)
            following = None if pattern == green else tree.nodes[node.branches[pattern]]
            waiting.append((following, turn + 1, f"{start}{pattern}{turn} "))
    return "".join(lines)


def as_dot(tree: Tree) -> str:
    def quoted(text: str) -> str:
        return '"' + " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'

    lines = ["digraph tree {", f"  label={quoted(tree.name)}; rankdir=LR; node [shape=box];"]
    for number, node in enumerate(tree.nodes):
        lines.append(f"  n{number} [label={quoted(node.guess)}{', peripheries=2' if node.wins else ''}];")
        lines += [f"  n{number} -> n{at} [label={quoted(pattern)}];" for pattern, at in sorted(node.branches.items())]
    return "\n".join([*lines, "}\n"])
