"""Read a tree from paths, our JSON, Fontenot's JSON or Selby's indented text."""

import re
from pathlib import Path
from typing import Any

from ...errors import WordleError
from ...feedback import won
from ...system.files import PathLike, check_stamp, parse_json, read_text
from ...words.spelling import clean, is_word
from .tree import Tree
from .writing import Node

MAX_MEGABYTES = 200
MAX_DEPTH = 2_000
MAX_NESTING = 100


def load_tree(path: PathLike) -> Tree:
    """The format is told from the content."""
    text = read_text(path, MAX_MEGABYTES)
    provenance = {"strategy": Path(path).stem}
    data = parse_json(text, path) if text.lstrip()[0] in "{[" else None
    ours = isinstance(data, dict) and "format" in data
    if ours:
        check_stamp(data, "tree", path)
    try:
        if ours:
            return _checked(_our_nodes(data), provenance | _field(data, "provenance", dict))
        if data is not None:
            return _checked(_fontenot_nodes(data), provenance)
        if re.match(r"\s*(strict\s+)?digraph\b.*\{", text):
            raise WordleError("DOT is for drawing only; read the paths, JSON or text form")
        if re.search(r"\s[BGY]+1(\s|$)", text[:2000], re.I):
            return _checked(_text_nodes(text), provenance)
        return Tree.from_paths(_paths(text), provenance)
    except WordleError as error:
        cut = data is None and not text.endswith(("\n", "\r")) and "truncated" not in str(error)
        hint = " Its last line is unfinished, so it may be truncated." if cut else ""
        raise WordleError(f"{path} is not a valid tree: {error}.{hint}") from None


def _field(record: Any, name: str, kind: type) -> Any:
    if not isinstance(record, dict) or not isinstance(record.get(name), kind):
        raise WordleError(f"expected an object with a field {name!r} ({kind.__name__}), but found {str(record)[:40]}")
    return record[name]


def _our_nodes(data: Any) -> list[Node]:
    records = _field(data, "nodes", list)
    return [Node(_field(r, "guess", str), _field(r, "wins", bool), _field(r, "next", dict)) for r in records]


def _fontenot_nodes(data: Any) -> list[Node]:
    """Nested objects, with colours as `0,1,2`. They do not mark wins, so any guess may be one."""
    nodes, records = [], [(data, 1)]
    for record, depth in records:  # grows as branches are found
        if depth > MAX_NESTING:
            raise WordleError(f"it is nested more than {MAX_NESTING} guesses deep")
        nodes.append(Node(clean(_field(record, "guess", str)), wins=True))
        for key, child in (_field(record, "result", dict) if "result" in record else {}).items():
            row = key.translate(str.maketrans("012", "BYG", ", "))
            if not won(row):
                nodes[-1].branches[row] = len(records)
                records.append((child, depth + 1))
    return nodes


def _text_nodes(text: str) -> list[Node]:
    """Each row of colours carries its turn, so the indentation itself is not needed."""
    nodes: list[Node] = []
    line_of_play: list[Node] = []  # the node at each turn of the latest game
    for number, line in enumerate(text.splitlines(), 1):
        tokens = line.split()
        if not tokens or tokens[0].startswith("#"):
            continue
        if not re.fullmatch(r"G+\d+", tokens[-1], re.I):
            raise WordleError(f"line {number} stops before its game is won; the file may be truncated")
        if is_word(clean(tokens[0])):
            nodes = nodes or [Node(clean(tokens[0]))]
            line_of_play = line_of_play or nodes[:1]
            if clean(tokens.pop(0)) != nodes[0].guess:
                raise WordleError(f"line {number} starts with another opener")
        for token, guess in zip(tokens[::2], [*map(clean, tokens[1::2]), None], strict=False):
            found = re.fullmatch(r"([BGY]+)(\d{1,6})", token.upper())
            if not found or not 1 <= int(found[2]) <= len(line_of_play) or won(found[1]) != (guess is None):
                raise WordleError(f"line {number} has {token[:20]!r} where colours and their turn should be")
            del line_of_play[int(found[2]) :]
            node = line_of_play[-1]
            if len(found[1]) != len(node.guess):
                raise WordleError(f"line {number} has {len(found[1])} colours for {node.guess!r}")
            if guess is None:
                node.wins = True
                continue
            at = node.branches.setdefault(found[1], len(nodes))
            if at == len(nodes):
                nodes.append(Node(guess))
            if nodes[at].guess != guess:
                raise WordleError(f"line {number} plays {guess!r} where an earlier line plays {nodes[at].guess!r}")
            line_of_play.append(nodes[at])
    return nodes


def _paths(text: str) -> list[list[str]]:
    paths: list[list[str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        path = [clean(word) for word in re.findall(r"""[^\s,;"']+""", line)]
        if not path or path[0].startswith("#"):
            continue
        if len(path) > MAX_DEPTH:
            raise WordleError(f"line {number} is more than {MAX_DEPTH:,} guesses deep")
        paths.append(path)
        for word in path:
            if not is_word(word) or len(word) != len(paths[0][0]):
                raise WordleError(f"line {number} has {word[:20]!r}, which is no word of {len(paths[0][0])} letters")
    if not paths:
        raise WordleError("it has no games")
    return paths


def _checked(nodes: list[Node], provenance: dict[str, Any]) -> Tree:
    """Every node but the first must be reached exactly once, from a node before it."""
    if not nodes:
        raise WordleError("it has no guesses")
    length, depths = len(nodes[0].guess), {0: 1}
    for number, node in enumerate(nodes):
        if not is_word(node.guess) or len(node.guess) != length:
            raise WordleError(f"{node.guess[:20]!r} is no word of {length} letters")
        if number not in depths or not (node.wins or node.branches):
            raise WordleError(f"node {number} ({node.guess}) is never reached, or leads nowhere")
        if depths[number] > MAX_DEPTH:
            raise WordleError(f"it is more than {MAX_DEPTH:,} guesses deep")
        for row, at in node.branches.items():
            if len(row) != length or row.strip("BYG") or won(row):
                raise WordleError(f"{row[:20]!r} after {node.guess!r} is not a row of {length} colours")
            if type(at) is not int or not number < at < len(nodes) or at in depths:
                raise WordleError(f"the branch {row} of {node.guess!r} leads to a missing or already used node")
            depths[at] = depths[number] + 1
    return Tree(nodes, provenance)
