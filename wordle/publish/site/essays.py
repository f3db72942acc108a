"""An executed notebook, made ready to be a still page."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat

from ...display.names import player_name
from . import prose

_ANSWER = "**The answer.**"


@dataclass(frozen=True)
class Essay:
    name: str
    question: str  # its heading, as plain text
    subject: str | None  # the strategy, if the run was given one
    answer: str  # in Markdown
    notebook: Any

    @property
    def title(self) -> str:
        return f"{self.question} ({self.subject})" if self.subject else self.question


def read_essay(path: Path, strategy: str | None) -> Essay:
    """A notebook's first Markdown cell has its question as the heading, and then a paragraph with the answer."""
    notebook = nbformat.read(path, 4)
    notebook.cells = [cell for cell in notebook.cells if "live" not in cell.metadata.get("tags", [])]
    _ready_code(notebook.cells)
    subject = player_name(strategy) if strategy else None
    opening = next((cell for cell in notebook.cells if cell.cell_type == "markdown"), None)
    if opening is None or not opening.source.startswith("# "):
        return Essay(path.stem, path.stem, subject, "", notebook)

    heading, _, rest = opening.source.partition("\n")
    if subject:
        opening.source = f"{heading} ({subject})\n{rest}"
    first_paragraph = rest.strip().partition("\n\n")[0]
    answer = first_paragraph.removeprefix(_ANSWER) if first_paragraph.startswith(_ANSWER) else ""
    return Essay(path.stem, prose.plain(prose.markdown(heading)), subject, answer.strip(), notebook)


def _ready_code(cells: list[Any]) -> None:
    """Code is folded, unless the prose just above it names a function that it defines: that one is no mere helper."""
    for above, cell in pairwise(cells):
        if cell.cell_type != "code":
            continue
        if "parameters" in cell.metadata.get("tags", []):  # its first lines are orders for a live notebook
            cell.source = cell.source.rpartition("%reset -sf\n")[2]
        defined = re.findall(r"^(?:def|class) (\w+)", cell.source, re.MULTILINE)
        named = re.findall(r"`(\w+)[`(]", above.source) if above.cell_type == "markdown" else []
        cell.metadata["defines"] = defined
        cell.metadata["open"] = not set(defined).isdisjoint(named)
