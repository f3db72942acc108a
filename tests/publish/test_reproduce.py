"""The real notebooks, through `wordle reproduce`. test_running.py tries its guards on small ones."""

import shutil
import subprocess
import sys
import zipfile

import nbformat
import pandas as pd
import pytest
from answers import unsupported
from conftest import ROOT, process

import wordle
from wordle.files.disk import digest
from wordle.publish.manifest import listed, read_manifest

pytestmark = pytest.mark.slow

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): digest(path) for path in folder.rglob("*") if path.is_file()}


def prose(path):
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    return " ".join(" ".join(output.get("data", {}).get("text/markdown", "") for output in outputs).split())


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    run = process("reproduce", "--html", cwd=folder)
    assert run.returncode == 0, run.stderr
    return folder / "results"


@pytest.fixture
def copy(results, tmp_path):
    return shutil.copytree(results, tmp_path / "results")


def table(results, name):
    return pd.read_csv(results / name, index_col=0)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_computes_every_figure_of_its_opening_answer(results, path):
    assert unsupported(*results.glob(f"notebooks/{path.stem}*")) == []


def test_the_notebooks_figures(results):
    summary = table(results, "summary.csv")
    assert list(summary["games"]) == [250_000] * 3 + [2315]
    assert list(summary["published"]) == [24.99, 5.17, 4.75, 3.51]
    assert ((summary["mean"] - [26.4, 5.20, 4.81, 3.5235]).abs() <= summary["margin"] + 1e-4).all()
    for name in ["dumb", "smart", "big-brain"]:
        games = table(results, f"tables/{name}-histogram.csv")["games"]
        assert games.sum() == 250_000
        assert games @ games.index / 250_000 == pytest.approx(summary["mean"][name])
        assert f"**{summary['mean'][name]:.3f}**" in prose(results / "notebooks" / f"02-experiment-{name}.ipynb")
        assert list(table(results, f"tables/{name}-whole-dictionary.csv")["games"]) == [15_918] * 3
    assert "Big Brain's exact mean is **4.807964**" in prose(results / "notebooks" / "16-hunt.ipynb")
    assert set(table(results, "tables/claims.csv")["status"]) == {"holds"}
    assert list(table(results, "tables/letters-top-words.csv").iloc[0].iloc[1:2]) == ["tarie"]
    assert list(table(results, "tables/fontenot-counts.csv")["counted his way"]) == [1, 63, 1087, 1073, 91]
    assert wordle.verify(results / "trees" / "optimal-salet.json").total == 7920
    assert list(table(results, "tables/optimal-limits.csv")["hard mode"][:3]) == ["impossible", "impossible", "8,122"]
    for path in results.glob("notebooks/0[0-8]*"):
        assert "upper bound" not in path.read_text()
    for mode, total in [("normal", 7920), ("hard", 8122)]:
        board = table(results, f"tables/leaderboard-{mode}.csv")
        assert set(board.index) == set(wordle.STRATEGIES) - {"never-lose", "casual"}  # made for other questions
        assert list(board["gap"]) == pytest.approx(list(board["mean"] - total / 2315), abs=1e-5)


def test_the_other_games(results):
    assert table(results, "tables/absurdle-line.csv")["left"].to_dict() == {
        "aesir": 168,
        "yauld": 15,
        "tench": 1,
        "whoop": 1,
    }
    assert "no line is shorter" in prose(results / "notebooks" / "09-other-games.ipynb")
    for prime in table(results, "tables/primel-openers.csv").index:
        assert len(str(prime)) == 5
        assert all(prime % factor for factor in range(2, 317))


def test_the_worth_of_a_clue(results):
    assert list(table(results, "tables/mastermind.csv")["our total"]) == [5801, 5722, 5696, 5668, 5626, 5625]
    checked = table(results, "tables/clues-checked.csv")
    assert checked.loc["Wordle", ["opener", "total"]].tolist() == ["slate", 7973]
    assert checked["total"].is_monotonic_increasing
    assert checked["total"]["No places"] < 10_606  # the total from TRACE


def test_the_committed_results_are_current(results):
    def tables(folder):
        return {n: sha for n, sha in snapshot(folder).items() if n.startswith(("tables/", "trees/", "summary"))}

    assert tables(ROOT / "results") == tables(results)
    readme = (ROOT / "README.md").read_text()
    dumb, smart, big_brain, fontenot = table(ROOT / "results" / "authors", "summary.csv")["mean"]
    for figure in (f"| {dumb:.2f} |", f"| {smart:.3f} |", f"| {big_brain:.3f} |", f"takes {fontenot:.3f}."):
        assert figure in readme


def test_results_are_small_listed_and_fit_for_github(results):
    kept = {name: sha for name, sha in snapshot(results).items() if not name.startswith("site/")}
    assert listed(read_manifest(results)["runs"]) | {"manifest.json": digest(results / "manifest.json")} == kept
    committed = [path for path in (ROOT / "results").rglob("*") if path.parent.name != "site"]
    assert sum(path.stat().st_size for path in committed) < 10e6
    for path in results.glob("notebooks/*"):
        text = path.read_text()
        assert str(ROOT) not in text
        assert "/tmp/" not in text
        assert "widget-view" not in text
        assert "duration" not in text
    assert (results / "notebooks" / "08-explore.ipynb").read_text().count('"image/png": "') == 5


def test_the_site_has_each_notebook_and_this_runs_figures(results):
    index = (results / "site" / "index.html").read_text()
    for path in results.glob("notebooks/*"):
        assert f'href="{path.stem}.html"' in index
        assert (results / "site" / f"{path.stem}.html").exists()
    for mean in table(results, "summary.csv")["mean"]:
        assert f"<td>{mean:.3f}</td>" in index
    assert "<strong>Both posts hold up.</strong>" in index
    assert "<img" in index
    assert index.partition("<h2>")[2].startswith("What should I play tomorrow?")
    assert "wordle-asleep" not in (results / "site" / "08-explore.html").read_text()


def test_a_notebook_gives_the_same_bytes_alone_and_on_one_thread(copy):
    """In the full run, its kernel had run other notebooks first."""
    (copy / "notes.txt").write_text("mine")
    before = snapshot(copy)
    run = process("reproduce", "--only", "smart", "--out", copy, NUMBA_NUM_THREADS="1")
    assert run.returncode == 0
    assert "Add --html" in run.stderr
    assert snapshot(copy) == before


def test_a_quick_run_with_svg_charts_leaves_the_rest_alone(copy):
    before = snapshot(copy)
    run = process("reproduce", "--quick", "--only", "smart", "--format", "svg", "--out", copy)
    assert run.returncode == 0, run.stderr
    assert table(copy, "quick/tables/smart-histogram.csv")["games"].sum() == 5000
    assert {name: sha for name, sha in snapshot(copy).items() if not name.startswith("quick/")} == before
    files = read_manifest(copy)["runs"]["02-experiment-smart"]["files"]
    charts = {name.replace(".png", ".svg") for name in files if name.startswith("charts/")}
    assert {f"charts/{path.name}" for path in copy.glob("quick/charts/*")} == charts != set()


def test_the_authors_run_has_their_figures_and_none_of_their_lists(shared, authors, tmp_path):
    run = process("reproduce", "--authors", shared / "authors", "--out", tmp_path)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "summary.csv").read_bytes() == (ROOT / "results" / "authors" / "summary.csv").read_bytes()
    assert list(table(tmp_path, "tables/fontenot-counts.csv")["counted his way"]) == [1, 65, 1085, 1074, 90]
    assert set(table(tmp_path, "tables/claims.csv")["status"]) == {"holds"}
    assert not [name for name in snapshot(tmp_path) if "hardest" in name or "trees/" in name]
    assert not any(str(shared) in path.read_text() for path in tmp_path.rglob("*.[ij]*"))


def test_a_wheel_reproduces_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    shipped = {path.name for path in (tmp_path / "site/wordle/notebooks").iterdir()}
    assert shipped == {"runs.toml", *(path.name for path in NOTEBOOKS)}
    assert (tmp_path / "site/wordle/trees/page.html").exists()
    with (tmp_path / "site/wordle/__init__.py").open("a") as package:
        package.write(f"open({str(tmp_path / 'imports')!r}, 'a').write('+')\n")
    run = process("reproduce", "--only", "letters", "--html", cwd=tmp_path, PYTHONPATH="site")
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "imports").read_text() == "++"  # the command and its kernel
    assert list(table(tmp_path, "results/tables/letters-place-counts.csv").loc["g"]) == [737, 102, 461, 477, 194]
    assert 'href="01-letters.html"' in (tmp_path / "results/site/index.html").read_text()
