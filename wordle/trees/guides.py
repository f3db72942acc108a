"""A tree for a person to play from: a page to click through, and a cheat sheet."""

import html
import re
from collections import Counter
from pathlib import Path

from ..display import tiles
from ..display.names import player_name, recorded, setting_of
from ..errors import WordleError, plural
from ..feedback import capitals, official
from .tree import Node, Tree


def as_html(tree: Tree, index: str = "") -> str:
    """One page that needs no other file. With the address of an `index`, it links back there."""
    import jinja2  # only this format pays for it

    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    engine = jinja2.Environment(autoescape=True, keep_trailing_newline=True)
    engine.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    steps = [[node.guess, int(node.wins), node.branches] for node in _steps(tree.wider or tree)]
    facts = _facts(tree)
    if tree.wider:
        facts += f" This page finds all {len(tree.wider.paths):,} allowed words, within {max(tree.wider.histogram)}."
    page = engine.from_string(source)
    return page.render(name=player_name(tree.name), facts=facts, steps=steps, tiles=tiles, index=index)


def as_sheet(tree: Tree) -> str:
    """Markdown: for each pattern of the opener, the words left and the second guess, commonest first."""
    first, *_ = steps = _steps(tree)
    left = Counter(sorted(official(tree.opener, answer) for answer in tree.paths))
    lines = [f"# {_plain(tree.name)}: open with {_plain(first.guess)}", "", _plain(_facts(tree)), ""]
    lines += ["| First result | Colours | Words left | Second guess |", "|---|---|--:|---|"]
    for pattern, count in left.most_common():
        guess = f"**{_plain(steps[first.branches[pattern]].guess)}**" if pattern in first.branches else "solved"
        lines.append(f"| {''.join(tiles.SQUARES[code] for code in pattern)} | {pattern} | {count:,} | {guess} |")
    return "\n".join([*lines, "", "G is green, Y is yellow and B is grey.", ""])


def _steps(tree: Tree) -> list[Node]:
    """The nodes that some answer really reaches, root first, with their guesses in capitals."""
    if rule := recorded(tree.provenance, "words", "feedback"):
        raise WordleError(f"A page or a sheet needs the official feedback rule, but this tree was played with {rule}.")
    if not tree.paths:
        raise WordleError(f"{tree.name} finds no answer with the real colours, so there is nothing to follow.")
    language = recorded(tree.provenance, "words", "language")
    reached = Tree.from_paths(tree.paths.values(), {})
    return [Node(capitals(node.guess, language), node.wins, node.branches) for node in reached.nodes]


def _facts(tree: Tree) -> str:
    facts = f"It finds {plural(len(tree.paths), 'answer')}"
    if setting := setting_of(tree.provenance):
        facts += f" ({setting})"
    facts += f" in {tree.mean:.4f} guesses on average, and at most {max(tree.histogram)}."
    if after := tree.provenance.get("after"):
        facts += f" It starts after {after}, and counts from there."
    if search := tree.provenance.get("search"):
        facts += f" Search: {search}."
    return facts


def _plain(text: str) -> str:
    """Text that Markdown will not act on."""
    return re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", html.escape(" ".join(text.split()), quote=False))
