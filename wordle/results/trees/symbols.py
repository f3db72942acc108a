"""Work out how another program writes colours, by holding its labels against the real ones."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

import numpy as np

from ...errors import WordleError, first_few
from ...feedback import official, won
from .writing import Node

_NAMES = {"G": "green", "Y": "yellow", "B": "grey"}


def tiles(label: str, length: int) -> tuple[str, ...]:
    """The symbols in a label such as `.?..!`, `(0, 1, 0, 0, 2)` or `miss-near-miss-miss-hit`, if it has enough."""
    text = re.sub("[\ufe0e\ufe0f]", "", label)
    items = re.findall(r"""[^\s,;|()\[\]'"]+""", text)
    return next((tuple(way) for way in (text, items, re.split("[-_]", text)) if len(way) == length), ())


def likely_symbols(texts: Iterable[str], length: int) -> frozenset[str]:
    """The three symbols that spell the most of these texts. That tells BBYBG from a word or a field's name."""
    rows = [row for text in texts if (row := frozenset(tiles(text, length)))]
    spellings = Counter(row for row in rows if len(row) <= 3)
    uses = Counter(symbol for spelling in spellings.elements() for symbol in spelling)
    common = sorted(uses, key=lambda symbol: (-uses[symbol], symbol))[:10]
    choices = map(frozenset, combinations(common, min(3, len(common))))
    spelt = {chosen: sum(count for row, count in spellings.items() if row <= chosen) for chosen in choices}
    best = max(spelt, key=spelt.__getitem__)
    # Among many words, some three letters spell a few by chance: MAMMA, MADAM.
    by_chance = "".join(best).isalpha() and spelt[best] <= max(1, len(rows) ** 0.5 / 2)
    return frozenset("BYGbyg") if by_chance else best


def decoded(nodes: Sequence[Node]) -> tuple[list[Node], str]:
    """The nodes with real colours for their labels, and an account of the reading. An empty guess marks a win.

    The reading is the one that fits most branches. Half must fit, so that a tree with some wrong branches
    is still understood, and a file that is no such tree is not.
    """
    last = [node.guess for node in nodes]  # for each node, a word at which a line through it ends
    for number, node in reversed(list(enumerate(nodes))):
        if onward := [(len(set(label)), last[at]) for label, at in node.branches.items() if nodes[at].guess]:
            last[number] = max(onward)[1]
    evidence = Counter(
        (label, official(node.guess, last[at] or node.guess)) for node in nodes for label, at in node.branches.items()
    )
    labels = sorted({label for label, _ in evidence})
    fits, rows, account = max(
        (
            (sum(count for (label, real), count in evidence.items() if rows[label] == real), rows, account)
            for rows, account in _readings(labels, len(nodes[0].guess))
        ),
        key=lambda reading: reading[0],
        default=(0, {}, ""),
    )
    if not fits or 2 * fits < evidence.total():
        raise WordleError(f"no reading of its labels ({first_few(labels, 4)}) agrees with the real colours")
    marks_wins = any(map(won, rows.values()))
    account += f", which fits {fits:,} of its {evidence.total():,} branches"
    return _relabelled(nodes, rows, marks_wins), account + "; it marks no wins, so any guess may be one" * (
        not marks_wins
    )


def _readings(labels: list[str], length: int) -> Iterator[tuple[dict[str, str], str]]:
    """Each way to read all the labels as rows of colours, with its description."""
    spellings = [("", [tiles(label, length) for label in labels])]
    if all(re.fullmatch(r"[0-9]{1,12}", label) for label in labels):
        spellings.append(("", [tuple(label.zfill(length)) for label in labels]))
        spellings.append(("numbers in base 3, ", [tuple(np.base_repr(int(n), 3).zfill(length)) for n in labels]))
    for kind, rows in spellings:
        symbols = sorted({symbol for row in rows for symbol in row})
        if any(len(row) != length for row in rows):
            continue
        for step, order in ((1, ""), (-1, ", last tile first")):
            for colours in permutations("BYG", len(symbols)):
                meaning = dict(zip(symbols, colours, strict=True))
                key = ", ".join(f"{symbol!r} {_NAMES[colour]}" for symbol, colour in meaning.items())
                read = ("".join(meaning[symbol] for symbol in row[::step]) for row in rows)
                yield dict(zip(labels, read, strict=True)), kind + key + order


def _relabelled(nodes: Sequence[Node], rows: dict[str, str], marks_wins: bool) -> list[Node]:
    made, sources = [], [nodes[0]]
    for source in sources:  # grows as branches are found
        made.append(Node(source.guess, not marks_wins or not source.branches))
        for label, at in source.branches.items():
            if won(rows[label]):
                made[-1].wins = True
            elif not nodes[at].guess or rows[label] in made[-1].branches:
                raise WordleError(f"the branch {label!r} of {source.guess!r} is repeated, or leads to no guess")
            else:
                made[-1].branches[rows[label]] = len(sources)
                sources.append(nodes[at])
    return made
