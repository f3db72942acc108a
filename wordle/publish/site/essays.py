"""An executed notebook, made ready to be a still page."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from ...display.names import player_name
from . import prose

_ANSWER = re.compile(r"\*\*The answer(?:, for the default parameters)?\.\*\*(.*)", re.DOTALL)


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
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _ready_code(cell)
    subject = player_name(strategy) if strategy else None
    opening = next((cell for cell in notebook.cells if cell.cell_type == "markdown"), None)
    if opening is None or not opening.source.startswith("# "):
        return Essay(path.stem, path.stem, subject, "", notebook)

    heading, _, rest = opening.source.partition("\n")
    if subject:
        opening.source = f"{heading} ({subject})\n{rest}"
    first_paragraph = rest.strip().partition("\n\n")[0]
    answer = found[1] if (found := _ANSWER.match(first_paragraph)) else ""
    return Essay(path.stem, prose.plain(prose.markdown(heading)), subject, answer.strip(), notebook)


def _ready_code(cell: Any) -> None:
    """Note what a cell defines, which names it while it is folded, and whether it must stay open."""
    cell.metadata["defines"] = re.findall(r"^(?:def|class) (\w+)", cell.source, re.MULTILINE)
    cell.metadata["open"] = "shown" in cell.metadata.get("tags", []) or any(map(_is_bare, cell.outputs))


def _is_bare(output: Any) -> bool:
    """Whether it is a Python value or printed text, which means little without its code."""
    return output.get("name") == "stdout" or set(output.get("data", {})) == {"text/plain"}
