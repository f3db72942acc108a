"""The notebooks, through `wordle reproduce` and through plain papermill."""

import json
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import nbformat
import pandas as pd
import papermill
import pytest
from conftest import ROOT, SAMPLES, WORDLE, process

import wordle
from wordle.app import execute
from wordle.app.manifest import digest, read_manifest
from wordle.strategies import frequency

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): digest(path) for path in folder.rglob("*") if path.is_file()}


def prose(path):
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    return " ".join(" ".join(output.get("data", {}).get("text/markdown", "") for output in outputs).split())


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    run = process("reproduce", cwd=folder)
    assert run.returncode == 0, run.stderr
    return folder / "results"


@pytest.fixture
def copy(results, tmp_path):
    return shutil.copytree(results, tmp_path / "results")


def table(results, name):
    return pd.read_csv(results / name, index_col=0)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_has_parameters_and_no_outputs(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert cells[0].metadata.tags == ["parameters"] and not any(cell.outputs for cell in cells)


def test_the_notebooks_figures(results):
    summary = table(results, "summary.csv")
    assert list(summary["games"]) == [250_000] * 3 + [2315] and list(summary["published"]) == [24.99, 5.17, 4.75, 3.51]
    assert ((summary["mean"] - [26.4, 5.20, 4.81, 3.5235]).abs() <= summary["targets_margin"]).all()
    for name in ["dumb", "smart", "big-brain"]:
        games = table(results, f"tables/{name}-histogram.csv")["games"]
        assert games.sum() == 250_000 and games @ games.index / 250_000 == pytest.approx(summary["mean"][name])
        assert f"**{summary['mean'][name]:.3f}**" in prose(results / "notebooks" / f"02-experiment-{name}.ipynb")
    assert not table(results, "tables/claims.csv").iloc[:, -1].str.contains("Unexplained|More than").any()
    assert list(table(results, "tables/letters-top-words.csv").iloc[0].iloc[1:2]) == ["tarie"]
    assert list(table(results, "tables/fontenot-counts.csv")["counted his way"]) == [1, 63, 1087, 1073, 91]
    assert wordle.verify(results / "trees" / "optimal-salet.json").total == 7920
    assert list(table(results, "tables/optimal-limits.csv")["hard mode"][:3]) == ["impossible", "impossible", "8,122"]
    for mode, total in [("normal", 7920), ("hard", 8122)]:
        board = table(results, f"tables/leaderboard-{mode}.csv")
        assert set(board.index) == set(wordle.STRATEGIES)
        assert list(board["gap"]) == pytest.approx(list(board["mean"] - total / 2315), abs=1e-5)


def test_the_default_parameters_are_those_that_the_fitting_half_picks(results):
    for strategy, name in [(frequency.common_words, "blends"), (frequency.weighted_entropy, "weights")]:
        best = pd.read_csv(results / "tables" / f"frequency-{name}.csv").iloc[0]
        assert best.drop(["mean", "lost"]).to_dict() == strategy.__kwdefaults__


def test_the_committed_results_are_current(results):
    def tables(folder):
        return {n: sha for n, sha in snapshot(folder).items() if n.startswith(("tables/", "trees/", "summary"))}

    assert tables(ROOT / "results") == tables(results)
    readme = (ROOT / "README.md").read_text()
    for folder in (ROOT / "results", ROOT / "results" / "authors"):
        for name, mean in table(folder, "summary.csv")["mean"].items():
            assert f"| {mean:.{2 if name == 'dumb' else 3}f} |" in readme


def test_results_are_small_listed_and_fit_for_github(results):
    listed = {name: sha for run in read_manifest(results)["runs"].values() for name, sha in run["files"].items()}
    assert listed | {"manifest.json": digest(results / "manifest.json")} == snapshot(results)
    assert sum(path.stat().st_size for path in (ROOT / "results").rglob("*")) < 10e6
    for path in results.glob("notebooks/*"):
        text = path.read_text()
        assert str(ROOT) not in text and "/tmp/" not in text and "widget-view" not in text and "duration" not in text
    assert (results / "notebooks" / "08-explore.ipynb").read_text().count('"image/png": "') == 5


def test_version_1_manifests_still_open(tmp_path):
    shutil.copy(SAMPLES / "manifest-v1.json", tmp_path / "manifest.json")
    assert "tables/smart-histogram.csv" in read_manifest(tmp_path)["runs"]["02-experiment-smart"]["files"]


def test_check_finds_a_changed_table_on_any_number_of_threads(copy):
    check = ["reproduce", "--check", "--only", "smart", "--out", copy]
    assert process(*check, NUMBA_NUM_THREADS="1").returncode == 0
    (copy / "tables" / "smart-hardest.csv").write_text("edited")
    before, run = snapshot(copy), process(*check)
    assert run.returncode == 1 and "smart-hardest.csv" in run.stdout and snapshot(copy) == before


def test_quick_and_partial_runs_leave_the_rest_alone(copy):
    (copy / "notes.txt").write_text("mine")
    before = snapshot(copy)
    assert process("reproduce", "--quick", "--out", copy).returncode == 0
    assert table(copy, "quick/tables/smart-histogram.csv")["games"].sum() == 5000
    assert process("reproduce", "--only", "smart", "--out", copy).returncode == 0
    assert {name: sha for name, sha in snapshot(copy).items() if not name.startswith("quick/")} == before


def test_a_failed_run_names_the_cell_and_changes_nothing(copy, cli, tmp_path, monkeypatch):
    notebooks = shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    broken = nbformat.read(notebooks / "01-letters.ipynb", 4)
    [cell for cell in broken.cells if cell.cell_type == "code"][3].source += "\n1 / 0"
    nbformat.write(broken, notebooks / "01-letters.ipynb")
    monkeypatch.setattr(execute, "bundled", lambda name: notebooks)
    before = snapshot(copy)
    status, _, err = cli("reproduce", "--only", "letters", "--only", "smart", "--out", copy)
    assert status == 1 and "01-letters.ipynb, code cell 4: ZeroDivisionError" in err and snapshot(copy) == before


def test_an_interrupted_run_names_the_cell_and_changes_nothing(copy):
    before = snapshot(copy)
    with subprocess.Popen([*WORDLE, "reproduce", "--seed=1", "--out", copy], stderr=subprocess.PIPE, text=True) as run:
        run.stderr.readline()
        time.sleep(5)
        run.send_signal(signal.SIGINT)
        err = run.communicate(timeout=60)[1]
    assert run.returncode == 130 and "04-comparison.ipynb" in err and "Traceback" not in err
    assert snapshot(copy) == before


def test_the_authors_run_has_their_figures_and_none_of_their_lists(shared, authors, tmp_path):
    run = process("reproduce", "--authors", shared / "authors", "--out", tmp_path)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "summary.csv").read_bytes() == (ROOT / "results" / "authors" / "summary.csv").read_bytes()
    assert list(table(tmp_path, "tables/fontenot-counts.csv")["counted his way"]) == [1, 65, 1085, 1074, 90]
    assert not [name for name in snapshot(tmp_path) if "hardest" in name or "trees/" in name]
    assert not any(str(shared) in path.read_text() for path in tmp_path.rglob("*.[ij]*"))


def test_plain_papermill_from_anywhere_and_the_prose_follows_the_parameters(tmp_path):
    parameters = ["-p", "strategy", "big-brain", "-p", "repeats", "2", "-p", "word", "False"]
    command = [sys.executable, "-m", "papermill", ROOT / "notebooks" / "02-experiment.ipynb", "out.ipynb", *parameters]
    subprocess.run(command, cwd=tmp_path, check=True)
    text = prose(tmp_path / "out.ipynb")
    assert "After 1,000 games" in text and f"**{wordle.simulate('big-brain', repeats=2).mean:.3f}**" in text
    assert f"took {len(wordle.trace('big-brain', 'false'))} guesses" in text
    assert [path.name for path in tmp_path.iterdir()] == ["out.ipynb"]


def test_papermill_refuses_a_misspelt_parameter(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match="Did you mean 'repeats'"):
        papermill.execute_notebook(ROOT / "notebooks" / "02-experiment.ipynb", tmp_path / "o.ipynb", {"repeat": 2})


def test_a_wheel_reproduces_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert {path.name for path in (tmp_path / "site/wordle/notebooks").iterdir()} == {path.name for path in NOTEBOOKS}
    run = process("reproduce", "--only", "fontenot", cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert run.returncode == 0 and list((tmp_path / "site").rglob("*.nbi")), run.stderr
    assert json.loads((tmp_path / "results/trees/fontenot.json").read_text())["nodes"][0]["guess"] == "raise"
