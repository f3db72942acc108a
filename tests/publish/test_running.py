"""How `wordle reproduce` runs notebooks and guards its folder, tried on notebooks of a few lines."""

import errno
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from conftest import ROOT, SAMPLES, WORDLE
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image
from test_reproduce import snapshot

import wordle
from wordle.publish import execute
from wordle.publish.folder import claimed, install
from wordle.publish.manifest import listed, read_manifest
from wordle.publish.runs import RUNS

SAVE = "open(f'{out}/table.csv', 'w').write(str(seed))"


@pytest.fixture
def notebooks(tmp_path, monkeypatch):
    """Stand in for notebooks, given as `smart=[cells]`. Returns the flags that run just those."""
    files = {"smart": "02-experiment", "letters": "01-letters"}
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(execute, "bundled", lambda name: tmp_path / "notebooks")
    monkeypatch.setattr(execute, "thread_count", lambda: 1)

    def write(**sources):
        for name, cells in sources.items():
            first = new_code_cell("strategy = seed = out = None", metadata={"tags": ["parameters"]})
            notebook = new_notebook(cells=[first, *map(new_code_cell, cells)])
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
            nbformat.write(notebook, tmp_path / "notebooks" / f"{files[name]}.ipynb")
        return ["reproduce", *(f"--only={name}" for name in sources)]

    return write


@pytest.fixture
def results(tmp_path):
    """An earlier run's folder."""
    (tmp_path / "results").mkdir()
    (tmp_path / "results" / "table.csv").write_text("old")
    shutil.copy(SAMPLES / "manifest-v1.json", tmp_path / "results" / "manifest.json")
    return tmp_path / "results"


@pytest.mark.slow
def test_a_kernel_is_reused_but_forgets_the_last_notebook(notebooks, cli, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    record = "import os; open(f'{out}/NAME.txt', 'w').write(str(os.getpid()))"
    first = ["import matplotlib.pyplot as plt; plt.rcParams['font.size'] = left_over = 33; plt.figure()"]
    second = ["import matplotlib.pyplot as plt", "'left_over' in dir(), plt.rcParams['font.size'], len(In)"]
    second.append("import sys; assert not sys.flags.hash_randomization")
    status, _, err = cli(*notebooks(smart=[*first, record], letters=[*second, record.replace("NAME", "again")]))
    assert status == 0, err
    assert Path("results/NAME.txt").read_text() == Path("results/again.txt").read_text()
    cell = nbformat.read("results/notebooks/01-letters.ipynb", 4).cells[3]
    assert cell.outputs[0].data["text/plain"] == "(False, 10.0, 5)"
    assert cell.execution_count == 4


@pytest.mark.slow
def test_an_awkward_environment(notebooks, cli, tmp_path, monkeypatch):
    """A long TMPDIR, relative cache folders, and the user's own `python3` kernel and start-up file."""
    long = tmp_path / ("long {name} " * 15)
    long.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(long))
    own = {
        "jupyter/kernels/python3/kernel.json": json.dumps(
            {"argv": ["false"], "display_name": "x", "language": "python"}
        )
    }
    own["ipython/profile_default/startup/mine.py"] = "import builtins; builtins.open = None"
    for name, text in own.items():
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(text)
    variables = {"TMPDIR": long, "JUPYTER_PATH": tmp_path / "jupyter", "JUPYTER_DATA_DIR": tmp_path / "jupyter"}
    variables |= {"IPYTHONDIR": tmp_path / "ipython", "JUPYTER_PREFER_ENV_PATH": 0}
    for name, value in (variables | {"NUMBA_CACHE_DIR": "compiled", "OTHER_CACHE": "other"}).items():
        monkeypatch.setenv(name, str(value))
    caches = "import os\nfor name in ['NUMBA_CACHE_DIR', 'OTHER_CACHE']: open(os.environ[name], 'w').close()"
    status, _, err = cli(*notebooks(smart=[SAVE, caches, "open(f'{out}/.hidden', 'w').close()"]))
    assert status == 0, err
    assert set(snapshot(tmp_path / "results")) == {"manifest.json", "table.csv", "notebooks/02-experiment-smart.ipynb"}
    assert Path("compiled").exists()
    assert not list(long.iterdir())


@pytest.mark.slow
def test_a_second_run_into_one_folder_is_refused(notebooks, cli, tmp_path):
    second = [*WORDLE, "reproduce", "--only=letters", "--seed=1", "--out", str(tmp_path / "results")]
    meanwhile = f"import subprocess; run = subprocess.run({second}, capture_output=True, text=True)"
    status, _, err = cli(*notebooks(smart=[meanwhile, "print(run.returncode, run.stderr)"]))
    assert status == 0, err
    said = nbformat.read("results/notebooks/02-experiment-smart.ipynb", 4).cells[-1].outputs[0].text
    assert said.startswith("2 wordle: Another `wordle reproduce` is writing to")
    assert sorted(path.name for path in Path("results").iterdir()) == ["manifest.json", "notebooks"]


@pytest.mark.slow
def test_a_full_disk_keeps_the_old_results_and_the_new(notebooks, cli, results, tmp_path, monkeypatch):
    def copy_until_full(source, target, copy=shutil.copyfile, **options):
        if "table" in str(source):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return copy(source, target, **options)

    monkeypatch.setattr(shutil, "copyfile", copy_until_full)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    before = snapshot(results)
    status, _, err = cli(*notebooks(smart=[SAVE]))
    message = re.fullmatch("wordle: Cannot write results: No space .* are kept in (.*)[.]", err.splitlines()[-1])
    assert status == 2
    assert snapshot(results) == before
    assert Path(message[1], "table.csv").read_text() == "0"


def test_a_file_that_windows_holds_open_leaves_all_the_old_results(results, tmp_path, monkeypatch):
    def unless_held(move):
        def checked(source, target):
            if results / "table.csv" in (source, target):
                raise PermissionError(errno.EACCES, "It is being used by another process")
            return move(source, target)

        return checked

    (tmp_path / "new").mkdir()
    for name in ("a.csv", "b.csv", "table.csv", "y.csv", "z.csv", "manifest.json"):
        (tmp_path / "new" / name).write_text("new")
    for name in ("a.csv", "z.csv"):
        (results / name).write_text("old")
    before = snapshot(results)
    monkeypatch.setattr(Path, "rename", unless_held(Path.rename))
    monkeypatch.setattr(Path, "replace", unless_held(Path.replace))
    with pytest.raises(wordle.WordleError, match=r"table\.csv: It is being used"), claimed(results):
        install(tmp_path / "new", results, {})
    assert snapshot(results) == before


@pytest.mark.slow
def test_a_failed_run_names_the_cell_and_changes_nothing(notebooks, cli, results):
    before = snapshot(results)
    status, _, err = cli(
        *notebooks(smart=[SAVE], letters=["1", "2", "import errno, os; raise OSError(os.strerror(errno.ENOSPC))"])
    )
    assert status == 1
    assert "01-letters.ipynb, code cell 4: OSError" in err
    assert "set TMPDIR" in err
    assert snapshot(results) == before
    status, _, err = cli(*notebooks(smart=["import os; os._exit(1)"], letters=[]), "--out=new/folder")
    assert status == 1
    assert "smart.ipynb, code cell 2: DeadKernelError" in err
    assert not Path("new").exists()


@pytest.mark.slow
def test_an_interrupted_run_names_the_cell_and_changes_nothing(notebooks, results, tmp_path):
    before, mark = snapshot(results), tmp_path / "pid"
    flags = notebooks(
        smart=[SAVE, f"import os, time; print(os.getpid(), file=open({str(mark)!r}, 'w')); time.sleep(99)"]
    )
    program = "import pathlib, wordle.cli, wordle.publish.execute as e; e.bundled = pathlib.Path; wordle.cli.run()"
    with subprocess.Popen([sys.executable, "-c", program, *flags], stderr=subprocess.PIPE, text=True) as run:
        while not (mark.exists() and mark.read_text()) and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        err = run.communicate(timeout=60)[1]
    assert run.returncode == 130
    assert "smart.ipynb, code cell 3" in err
    assert "Traceback" not in err
    assert snapshot(results) == before
    with pytest.raises(ProcessLookupError):
        os.kill(int(mark.read_text()), 0)


@pytest.mark.slow
def test_check_uses_the_stored_seed_and_finds_a_changed_table(notebooks, cli):
    flags = notebooks(smart=[SAVE])
    assert cli(*flags, "--seed=7")[0] == cli(*flags, "--check")[0] == 0
    Path("results/table.csv").write_text("edited")
    before = snapshot(Path("results"))
    status, out, _ = cli(*flags, "--check")
    assert status == 1
    assert "differs: results/table.csv" in out
    assert snapshot(Path("results")) == before


@pytest.mark.slow
def test_dpi_reaches_the_charts_and_outdated_files_go_unless_edited(notebooks, cli):
    assert cli(*notebooks(smart=["for name in 'ab': open(f'{out}/{name}.csv', 'w').write('1')"]))[0] == 0
    Path("results/b.csv").write_text("my work")
    chart = "wordle.Report(out).chart(plt.subplots(figsize=(2, 1))[1], 'x')"
    assert cli(*notebooks(smart=["import wordle, matplotlib.pyplot as plt", chart]), "--dpi=50")[0] == 0
    assert Image.open("results/charts/x.png").size == (100, 50)
    assert [path.name for path in Path("results").glob("*.csv")] == ["b.csv"]
    assert read_manifest(Path("results"))["runs"]["02-experiment-smart"]["charts"] == {"dpi": 50}


@pytest.mark.parametrize(
    "flags", ["--dpi=0", "--format=gif", "--check --html", "--check --format=svg", "--format=svg --dpi=50"]
)
def test_flags_that_cannot_be_used(flags, notebooks, cli):
    status, _, err = cli("reproduce", *flags.split())
    assert status == 2
    assert flags.split()[-1].partition("=")[0] in err
    assert not Path("results").exists()


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run.name)
def test_quick_changes_only_parameters_that_the_notebook_has(run):
    cells = nbformat.read(ROOT / "notebooks" / f"{run.notebook}.ipynb", 4).cells
    defaults = {}
    (source,) = [cell.source for cell in cells if "parameters" in cell.metadata.get("tags", [])]
    exec(source, {}, defaults)
    assert {"out", *run.quick} <= set(defaults)


def test_version_1_manifests_still_open(results):
    assert "tables/smart-histogram.csv" in read_manifest(results)["runs"]["02-experiment-smart"]["files"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"seed": 0,', '"seed": "0",', "seed"),
        ('"full"', '["full"]', "kind"),
        ('"35152134', '"', "checksum"),
        *(
            ("charts/smart-game.png", name, "not the name")
            for name in ["", "../x", "/x", r"C:\\x", r"\u0000", ".git/x"]
        ),
    ],
)
def test_a_damaged_manifest_is_refused(old, new, cause, results, cli):
    path = results / "manifest.json"
    path.write_text(path.read_text().replace(old, new))
    status, _, err = cli("reproduce", "--only=letters", "--out", results)
    assert status == 2
    assert "is damaged" in err
    assert cause in err


def test_any_edit_of_a_manifest_gives_a_sound_one_or_an_error(results):
    path, chance, opened = results / "manifest.json", random.Random(0), 0
    tokens = re.findall(r'"[^"]*"|\w+|\S', path.read_text())
    strange = ["null", "true", "-1", "1e999", "9" * 5000, "[]", "{}", "[[]]", '""', '".."', '"/"', r'"\ud800"', "", ","]
    for _ in range(1000):
        edited, at = list(tokens), chance.randrange(len(tokens))
        edited[at : at + chance.choice([1, 1, 1, 4, 999])] = [chance.choice(strange + tokens[:12])]
        path.write_text(" ".join(edited))
        try:
            manifest = read_manifest(results)
        except wordle.WordleError:
            continue
        opened += 1
        assert (manifest["kind"], type(manifest["seed"])) == ("full", int)
        assert all(results in (results / name).resolve().parents for name in listed(manifest["runs"]))
    assert 50 < opened < 950
