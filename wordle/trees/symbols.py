"""Work out how another program writes colours, by holding its labels against the real ones."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

import numpy as np

from ..display.tiles import NAMES
from ..errors import WordleError, first_few
from ..feedback import official, won
from .nodes import Node
from .tree import Tree

Moves = dict[tuple[str, ...], str]  # the guess after each series of labels, shortest first; a win may have none
Found = tuple[Tree, str]  # with an account of how it was read


def tiles(label: str, length: int) -> tuple[str, ...]:
    """The symbols in a label such as `.?..!`, `(0, 1, 0, 0, 2)` or `miss-near-miss-miss-hit`, if it has enough."""
    text = re.sub("[\ufe0e\ufe0f]", "", label)
    items = re.findall(r"""[^\s,;|()\[\]'"]+""", text)
    return next((tuple(way) for way in (text, items, re.split("[-_]", text)) if len(way) == length), ())


def likely_symbols(texts: Iterable[str], length: int) -> frozenset[str]:
    """The three symbols that spell the most of these texts. That tells BBYBG from a word or a field's name."""
    patterns = [pattern for text in texts if (pattern := frozenset(tiles(text, length)))]
    spellings = Counter(pattern for pattern in patterns if len(pattern) <= 3)
    uses = Counter(symbol for spelling in spellings.elements() for symbol in spelling)
    common = sorted(uses, key=lambda symbol: (-uses[symbol], symbol))[:10]
    choices = map(frozenset, combinations(common, min(3, len(common))))
    spelt = {chosen: sum(count for pattern, count in spellings.items() if pattern <= chosen) for chosen in choices}
    best = max(spelt, key=spelt.__getitem__)
    # Among many words, some three letters spell a few by chance: MAMMA, MADAM.
    by_chance = "".join(best).isalpha() and spelt[best] <= max(1, len(patterns) ** 0.5 / 2)
    return frozenset("BYG") if by_chance else best


def decoded(moves: Moves, layout: str) -> Found:
    """The tree with real colours for its labels.

    The reading is the one that fits most branches. Half must fit, so that a tree with some wrong branches
    is still understood, and a file that is no such tree is not.
    """
    branches = list(moves)[1:]
    last = dict(moves)  # `last` has a word at which a line through each move ends
    for line in sorted(filter(moves.get, branches), key=lambda line: (-len(line), len(set(line[-1])))):
        last[line[:-1]] = last[line]
    evidence = Counter((line[-1], official(moves[line[:-1]], last[line] or moves[line[:-1]])) for line in branches)
    labels = sorted({label for label, _ in evidence})

    def fits(patterns: dict[str, str]) -> int:
        return sum(count for (label, real), count in evidence.items() if patterns.get(label) == real)

    patterns, key = max(_readings(labels, len(moves[()])), key=lambda reading: fits(reading[0]), default=({}, ""))
    if not fits(patterns) or 2 * fits(patterns) < len(branches):
        raise WordleError(f"no reading of its labels ({first_few(labels, 4)}) agrees with the real colours")
    account = f"{layout}, with {key}, which fits {fits(patterns):,} of its {len(branches):,} branches"
    return _tree(moves, patterns), account


def _readings(labels: list[str], length: int) -> Iterator[tuple[dict[str, str], str]]:
    """Each way to read all the labels as patterns, with its description."""
    spellings = [("", [tiles(label, length) for label in labels])]
    if all(re.fullmatch(r"[0-9]{1,12}", label) for label in labels):
        spellings.append(("", [tuple(label.zfill(length)) for label in labels]))
        spellings.append(("numbers in base 3, ", [tuple(np.base_repr(int(n), 3).zfill(length)) for n in labels]))
    for kind, patterns in spellings:
        symbols = sorted({symbol for pattern in patterns for symbol in pattern})
        if any(len(pattern) != length for pattern in patterns):
            continue
        for step, order in ((1, ""), (-1, ", last tile first")):
            for colours in permutations("BYG", len(symbols)):
                meaning = dict(zip(symbols, colours, strict=True))
                key = ", ".join(f"{symbol!r} {NAMES[colour]}" for symbol, colour in meaning.items())
                read = ("".join(meaning[symbol] for symbol in pattern[::step]) for pattern in patterns)
                yield dict(zip(labels, read, strict=True)), kind + key + order


def _tree(moves: Moves, patterns: dict[str, str]) -> Tree:
    """A guess wins if it has an all-green branch or no other. In a tree with no such branches, any guess may."""
    marks_wins = any(map(won, patterns.values()))
    nodes = [Node(moves[()])]
    places = {next(iter(moves)): 0}
    for line in (line for line in moves if line and line[:-1] in places):
        node = nodes[places[line[:-1]]]
        pattern = patterns[line[-1]]
        if won(pattern):
            node.wins = True
        elif not moves[line] or pattern in node.branches:
            raise WordleError(f"the branch {line[-1]!r} of {node.guess!r} is repeated, or leads to no guess")
        else:
            places[line] = node.branches[pattern] = len(nodes)
            nodes.append(Node(moves[line]))
    for node in nodes:
        node.wins |= not (marks_wins and node.branches)
    return Tree(nodes, {} if marks_wins else {"marks_wins": False})
