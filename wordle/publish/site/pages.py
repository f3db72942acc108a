"""The site's pages: an index, an essay for each notebook, and each tree to click through."""

import base64
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from nbconvert import HTMLExporter

from ...display.names import player_name
from ...errors import note
from ...files.disk import digest, write_text
from ...lab.simulate import tree
from ...trees.reading import load_tree
from ...trees.tree import Tree, as_page
from ..manifest import listed, read_manifest
from . import prose
from .essays import Essay, read_essay
from .tables import fit_for_phones


@dataclass(frozen=True)
class _Run:
    """What `reproduce` left in a folder."""

    manifest: dict[str, Any]
    files: dict[str, Path]  # by their names in the manifest

    def matching(self, pattern: str) -> list[Path]:
        return [path for name, path in self.files.items() if re.fullmatch(pattern, name)]

    def strategy_of(self, notebook: Path) -> str | None:
        parameters = self.manifest["runs"].get(notebook.stem, {}).get("parameters", {})
        return str(parameters["strategy"]) if "strategy" in parameters else None


@dataclass(frozen=True)
class _Verdict:
    """The start page's tables: each strategy's mean as it plays, and each claim with its status."""

    summary: pd.DataFrame
    claims: pd.DataFrame

    @property
    def failed(self) -> list[str]:
        return list(self.claims.index[self.claims["status"] != "holds"])


def write_site(results: Path, site: Path) -> None:
    """Write the pages for all that the manifest in `results` lists."""
    run = _run_in(results)
    essays = [read_essay(path, run.strategy_of(path)) for path in run.matching(r"notebooks/[^/]+\.ipynb")]
    trees = {"never-lose": tree("never-lose")}
    trees |= {path.stem: load_tree(path) for path in run.matching(r"trees/[^/]+\.json")}
    for name, played in trees.items():
        write_text(site / f"tree-{name}.html", as_page(played, index="index.html"))

    exporter = _exporter(essays, trees)
    for number, essay in enumerate(essays):
        page, _ = exporter.from_notebook_node(essay.notebook, {"number": number})
        write_text(site / f"{essay.name}.html", page)

    verdicts = _verdicts([_run_in(results / "authors"), run])
    index = exporter.environment.get_template("index.j2")
    write_text(site / "index.html", index.render(run=run, verdicts=verdicts, findings=_by_answer(essays)))


def _run_in(folder: Path) -> _Run:
    """The site speaks for the run, so it leaves out the files that have changed since."""
    manifest = read_manifest(folder) or {"runs": {}}
    files = {}
    for name, checksum in sorted(listed(manifest["runs"]).items()):
        path = folder / name
        if path.is_file() and digest(path) == checksum:
            files[name] = path
        else:
            note(f"{path} is not as its notebook left it, so the site does not use it.")
    return _Run(manifest, files)


def _verdicts(runs: list[_Run]) -> dict[str, _Verdict]:
    """The verdict on the `authors`' own inputs, and on our `draw` of targets, as far as the runs have them."""
    verdicts = {}
    for run in runs:
        if not {"summary.csv", "tables/claims.csv"} <= set(run.files):
            continue
        claims = pd.read_csv(run.files["tables/claims.csv"], index_col="claim", dtype=str, keep_default_na=False)
        if "status" in claims:
            inputs = "authors" if run.manifest["kind"].startswith("authors") else "draw"
            verdicts[inputs] = _Verdict(pd.read_csv(run.files["summary.csv"], index_col="strategy"), claims)
        else:
            note(f"{run.files['tables/claims.csv']} is from an older version, so the site gives no verdict from it.")
    return verdicts


def _by_answer(essays: list[Essay]) -> list[list[Essay]]:
    """Runs of one notebook share their question and answer, which the index quotes once."""
    groups: dict[tuple[str, str], list[Essay]] = {}
    for essay in essays:
        groups.setdefault((essay.question, essay.answer), []).append(essay)
    return list(groups.values())


def _exporter(essays: list[Essay], trees: dict[str, Tree]) -> Any:
    filters = {
        "prose": partial(prose.markdown, pages=[essay.name for essay in essays]),
        "python": prose.python,
        "code_styles": prose.code_styles,
        "player": player_name,
        "fit_for_phones": fit_for_phones,
        "base64": lambda path: base64.b64encode(path.read_bytes()).decode(),
    }
    templates = str(Path(__file__).parent)
    exporter = HTMLExporter(template_file="essay.j2", extra_template_paths=[templates], filters=filters)
    exporter.environment.globals |= {"essays": essays, "trees": trees}
    return exporter
