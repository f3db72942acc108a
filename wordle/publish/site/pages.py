"""The site's pages: an index, an essay for each notebook, and each tree to click through."""

import base64
import re
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import pandas as pd
from nbconvert import HTMLExporter

from ...display.names import player_name
from ...errors import note
from ...files.disk import digest, write_text
from ...lab.simulate import tree
from ...trees.reading import load_tree
from ...trees.tree import as_page
from ..manifest import listed, read_manifest
from . import prose

_ANSWER = "**The answer.**"


class _Essay(NamedTuple):
    name: str
    title: str
    findings: list[str]
    notebook: Any


def write_site(results: Path, site: Path) -> None:
    """Write the pages for all that the manifest in `results` lists."""
    run = _run_in(results)
    files = run["files"].items()
    essays = [_essay(path, run) for name, path in files if re.fullmatch(r"notebooks/[^/]+\.ipynb", name)]
    trees = {"never-lose": tree("never-lose")}
    trees |= {path.stem: load_tree(path) for name, path in files if re.fullmatch(r"trees/[^/]+\.json", name)}
    for name, played in trees.items():
        write_text(site / f"tree-{name}.html", as_page(played, index="index.html"))
    filters = {
        "prose": partial(prose.markdown, pages=[essay.name for essay in essays]),
        "python": prose.python,
        "code_styles": prose.code_styles,
        "player": player_name,
        "table": partial(pd.read_csv, index_col=0),
        "base64": lambda path: base64.b64encode(path.read_bytes()).decode(),
    }
    exporter = HTMLExporter(
        template_file="essay.j2", extra_template_paths=[str(Path(__file__).parent)], filters=filters
    )
    exporter.environment.globals |= {"essays": essays, "trees": trees}
    for number, essay in enumerate(essays):
        write_text(site / f"{essay.name}.html", exporter.from_notebook_node(essay.notebook, {"number": number})[0])
    index = exporter.environment.get_template("index.j2")
    write_text(site / "index.html", index.render(run=run, beside=_run_in(results / "authors")))


def _run_in(folder: Path) -> dict[str, Any]:
    """A manifest, with its `files` by name. The site speaks for the run, so it leaves out what has changed since."""
    manifest = read_manifest(folder) or {"runs": {}}
    files = {}
    for name, checksum in sorted(listed(manifest["runs"]).items()):
        if (path := folder / name).is_file() and digest(path) == checksum:
            files[name] = path
        else:
            note(f"{path} is not as its notebook left it, so the site does not use it.")
    return manifest | {"files": files}


def _essay(path: Path, run: dict[str, Any]) -> _Essay:
    """Its title is its first heading, which gains the strategy if the run was given one."""
    notebook, title = nbformat.read(path, 4), path.stem
    strategy = run["runs"].get(path.stem, {}).get("parameters", {}).get("strategy")
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and (heading := re.match("# .+", cell.source)):
            title = f"{heading[0]}: {player_name(strategy)}" if strategy else heading[0]
            cell.source = title + cell.source.removeprefix(heading[0])
            break
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    texts = [output.get("data", {}).get("text/markdown", "") for output in outputs]
    findings = [text.partition(_ANSWER)[2].strip() for text in texts if _ANSWER in text]
    return _Essay(path.stem, prose.plain(prose.markdown(title)), findings, notebook)
