"""Tables and sentences of plain text, laid out for a terminal or a notebook."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape


def columns_text(rows: Sequence[Sequence[str]]) -> str:
    """A table in plain text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def bars_text(games: Mapping[str, int]) -> str:
    """A histogram in plain text, from the games under each label."""
    scale = 40 / max(games.values())
    return "\n".join(f"{label:>4} {n:>10,} {'█' * math.ceil(n * scale)}".rstrip() for label, n in games.items())


def columns_html(rows: Sequence[Sequence[str]]) -> str:
    """A table of plain text as HTML."""
    cell = '<td style="text-align:left;padding:.1em .7em">{}</td>'.format
    return "<table>" + "".join(f"<tr>{''.join(map(cell, map(escape, row)))}</tr>" for row in rows) + "</table>"


def paragraphs_html(lines: Iterable[str]) -> str:
    """Lines of plain text as HTML."""
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


def margin_text(margin: float, digits: int) -> str:
    """What follows a figure that has this `margin`. A small one is rounded up, so that no sample looks exact."""
    return f" ± {max(margin, 10**-digits):,.{digits}f}" if margin else ""
