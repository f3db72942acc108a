"""A tree's games for a person to play from: a page to click through, and a cheat sheet."""

import html
import re
from collections import Counter
from pathlib import Path
from typing import Any

from ..display import tiles
from ..display.names import player_name, recorded, setting_of
from ..errors import WordleError, plural
from ..feedback import official
from ..files.spelling import capitals
from .nodes import Node, Paths, nodes_of


def as_html(paths: Paths, provenance: dict[str, Any], wider: Paths | None = None, index: str = "") -> str:
    """One page that needs no other file.

    If the same play is known for every allowed word, the page follows those `wider` paths. With the address of an
    `index`, it links back there.
    """
    import jinja2  # only this format pays for it

    steps = [[node.guess, int(node.wins), node.branches] for node in _steps(wider or paths, provenance)]
    facts = _facts(paths, provenance)
    if wider:
        facts += f" This page finds all {len(wider):,} allowed words, within {max(map(len, wider.values()))}."
    engine = jinja2.Environment(autoescape=True, keep_trailing_newline=True)
    engine.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    page = engine.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return page.render(name=player_name(name_of_tree(provenance)), facts=facts, steps=steps, tiles=tiles, index=index)


def as_sheet(paths: Paths, provenance: dict[str, Any]) -> str:
    """Markdown: for each pattern of the opener, the words left and the second guess, commonest first."""
    steps = _steps(paths, provenance)
    first = steps[0]
    lines = [
        f"# {_plain(name_of_tree(provenance))}: open with {_plain(first.guess)}",
        "",
        _plain(_facts(paths, provenance)),
        "",
        "| First result | Colours | Words left | Second guess |",
        "|---|---|--:|---|",
    ]
    left = Counter(sorted(official(path[0], answer) for answer, path in paths.items()))
    for pattern, count in left.most_common():
        squares = "".join(tiles.SQUARES[code] for code in pattern)
        guess = f"**{_plain(steps[first.branches[pattern]].guess)}**" if pattern in first.branches else "solved"
        lines.append(f"| {squares} | {pattern} | {count:,} | {guess} |")
    return "\n".join([*lines, "", "G is green, Y is yellow and B is grey.", ""])


def name_of_tree(provenance: dict[str, Any]) -> str:
    return str(provenance.get("strategy", "tree"))


def _steps(paths: Paths, provenance: dict[str, Any]) -> list[Node]:
    """The nodes that some answer really reaches, root first, with their guesses in capitals."""
    if rule := recorded(provenance, "words", "feedback"):
        raise WordleError(f"A page or a sheet needs the official feedback rule, but this tree was played with {rule}.")
    if not paths:
        name = name_of_tree(provenance)
        raise WordleError(f"{name} finds no answer with the real colours, so there is nothing to follow.")
    language = recorded(provenance, "words", "language")
    return [Node(capitals(node.guess, language), node.wins, node.branches) for node in nodes_of(paths.values())]


def _facts(paths: Paths, provenance: dict[str, Any]) -> str:
    lengths = [len(path) for path in paths.values()]
    facts = f"It finds {plural(len(paths), 'answer')}"
    if setting := setting_of(provenance):
        facts += f" ({setting})"
    facts += f" in {sum(lengths) / len(lengths):.4f} guesses on average, and at most {max(lengths)}."
    if after := provenance.get("after"):
        facts += f" It starts after {after}, and counts from there."
    if search := provenance.get("search"):
        facts += f" Search: {search}."
    return facts


def _plain(text: str) -> str:
    """Text that Markdown will not act on."""
    return re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", html.escape(" ".join(text.split()), quote=False))
