"""Read a tree from our JSON, another program's data, paths or Selby's indented text."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import WordleError, note
from ..feedback import won
from ..files.disk import PathLike, check_stamp, read_text
from ..files.literals import literal_in
from ..files.provenance import checksum_holds, field, provenance_of, with_newer_lists, without_claims
from ..files.spelling import SIGMAS_APART, checked_alphabet, is_word, tree_word
from ..files.words.entries import WORD_NAMES
from .nodes import Node
from .tree import Tree, turns_before

MAX_MEGABYTES = 200
MAX_DEPTH = 2_000


def load_tree(path: PathLike, *, alphabet: str | None = None) -> Tree:
    """Open the tree at `path`, ours or another program's. A note says what had to be inferred about its layout.

    A file of ours that has changed since it was saved still opens, but claims no proof. Paths or text whose words are
    not only letters need their `alphabet`.

    >>> wordle.tree("entropy", ["cat", "cot"]).save("tree.json")
    >>> load_tree("tree.json").paths["cot"]
    ('cat', 'cot')
    """
    tree = _read_tree(path, checked_alphabet(alphabet))
    words = tree.provenance.get("words", {})
    if not words.get("fold") and any("ς" in node.guess for node in tree.nodes):
        tree.provenance["words"] = words | {"fold": SIGMAS_APART}
    return tree


def _read_tree(path: PathLike, alphabet: str | None) -> Tree:
    text = read_text(path, MAX_MEGABYTES)
    provenance = {"strategy": Path(re.sub(r"(?i)\.gz$", "", str(path))).stem}
    if re.match(r"\s*(<|(strict\s+)?digraph\b.*\{)", text):
        raise WordleError(f"{path} is DOT or HTML, which are for drawing only. Read the paths, JSON or text form.")
    data = literal_in(text, path)
    ours = isinstance(data, dict) and (
        str(data.get("format")).startswith("wordle-") or {"provenance", "nodes"} <= set(data)
    )
    if ours:
        check_stamp(data, "tree", path)
    try:
        if ours:
            return _our_tree(data, provenance | provenance_of(data), path)
        if data is not None:
            from .foreign import foreign_tree  # our own trees do without the guesswork

            found, account = foreign_tree(data)
            tree = _checked(found.nodes, provenance | found.provenance, None)
            unmarked = " It marks no wins, so any guess may be one." if "marks_wins" in tree.provenance else ""
            note(f"{path} was read as {account}.{unmarked}")
            return tree
        if re.search(r"\s[BGY]+1(\s|$)", text[:2000], re.I):
            return _checked(_text_nodes(text, alphabet), provenance, alphabet)
        return Tree.from_paths(_paths(text, path, alphabet), provenance)
    except RecursionError:
        raise WordleError(f"{path} is nested too deeply.") from None
    except WordleError as error:
        cut = data is None and not text.endswith(("\n", "\r")) and "truncated" not in str(error)
        hint = " Its last line is unfinished, so it may be truncated." if cut else ""
        raise WordleError(f"{path} cannot be read as a tree: {str(error).rstrip('.')}.{hint}") from None


def _our_tree(data: dict[str, Any], provenance: dict[str, Any], path: PathLike) -> Tree:
    records = field(data, "nodes", list)
    nodes = [Node(tree_word(field(r, "guess", str)), field(r, "wins", bool), field(r, "next", dict)) for r in records]
    if data["format_version"] < 3 and nodes:
        provenance = with_newer_lists(provenance, len(nodes[0].guess))
    tree = _checked(nodes, provenance, provenance.get("words", {}).get("alphabet"))
    if any(len(turn.guess) != len(tree.opener) for turn in turns_before(tree)):
        raise WordleError("the turns before its root have words of another length")
    if not checksum_holds(data):
        return Tree(nodes, without_claims(provenance, path))
    return tree


def _text_nodes(text: str, alphabet: str | None) -> list[Node]:
    """Each pattern carries its turn, so the indentation itself is not needed."""
    nodes: list[Node] = []
    line_of_play: list[Node] = []  # the node at each turn of the latest game
    for number, line in enumerate(text.splitlines(), 1):
        tokens = line.split()
        if not tokens or tokens[0].startswith("#"):
            continue
        if not re.fullmatch(r"G+\d+", tokens[-1], re.I):
            raise WordleError(f"line {number} stops before its game is won; the file may be truncated")
        if is_word(tree_word(tokens[0]), alphabet):
            nodes = nodes or [Node(tree_word(tokens[0]))]
            line_of_play = line_of_play or nodes[:1]
            if tree_word(tokens.pop(0)) != nodes[0].guess:
                raise WordleError(f"line {number} starts with another opener")
        for token, guess in zip(tokens[::2], [*map(tree_word, tokens[1::2]), None], strict=False):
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


def _paths(text: str, source: PathLike, alphabet: str | None) -> list[list[str]]:
    """A game on each line. A header, numbers, and a first column that repeats the answer are left out."""
    lines = {
        number: [tree_word(word) for word in re.findall(r"""[^\s,;:|"']+""", line) if alphabet or not word.isdecimal()]
        for number, line in enumerate(text.splitlines(), 1)
        if not line.lstrip().startswith(("#", "sep="))
    }
    paths = {number: path for number, path in lines.items() if path}
    if not paths:
        raise WordleError("it has no games")
    (top, header), *games = paths.items()
    headed = games and header[0] != games[0][1][0] and any(name.rstrip("0123456789_") in WORD_NAMES for name in header)
    if headed:
        del paths[top]
    length = len(next(iter(paths.values()))[0])
    for number, path in paths.items():
        if len(path) > MAX_DEPTH:
            raise WordleError(f"line {number} is more than {MAX_DEPTH:,} guesses deep")
        for word in path:
            if not is_word(word, alphabet) or len(word) != length:
                raise WordleError(f"line {number} has {word[:20]!r}, which is no word of {length} letters")
    if headed:
        note(f"{source}: line {top} was read as a header.")
    if len(paths) > 1 and all(len(path) > 1 and path[0] == path[-1] for path in paths.values()):
        note(f"{source}: the first word of each line was read as its answer.")
        return [path[1:] for path in paths.values()]
    return list(paths.values())


def _checked(nodes: Sequence[Node], provenance: dict[str, Any], alphabet: str | None) -> Tree:
    """Every node but the first must be reached exactly once, from a node before it."""
    if not nodes:
        raise WordleError("it has no guesses")
    length = len(nodes[0].guess)
    depths = {0: 1}
    for number, node in enumerate(nodes):
        if not is_word(node.guess, alphabet) or len(node.guess) != length:
            raise WordleError(f"{node.guess[:20]!r} is no word of {length} letters")
        if number not in depths or not (node.wins or node.branches):
            raise WordleError(f"node {number} ({node.guess}) is never reached, or leads nowhere")
        if depths[number] > MAX_DEPTH:
            raise WordleError(f"it is more than {MAX_DEPTH:,} guesses deep")
        for pattern, at in node.branches.items():
            if len(pattern) != length or pattern.strip("BYG") or won(pattern):
                raise WordleError(f"{pattern[:20]!r} after {node.guess!r} is not a pattern of {length} colours")
            if type(at) is not int or not number < at < len(nodes) or at in depths:
                raise WordleError(f"the branch {pattern} of {node.guess!r} leads to a missing or already used node")
            depths[at] = depths[number] + 1
    return Tree(nodes, provenance)
