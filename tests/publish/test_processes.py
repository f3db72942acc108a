"""The programs that `wordle` starts: itself again, and JupyterLab."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import WORDLE, process

from wordle.files.folders import can_write
from wordle.publish.processes import jupyter_environment

# Windows cannot replace one process with another.
AS_ON_WINDOWS = """
import os, sys, types
from wordle import cli
from wordle.publish import processes
del os.execve
processes.sys = types.SimpleNamespace(platform="win32", executable=sys.executable, exit=sys.exit)
cli.run()
"""
SYSTEMS = pytest.mark.parametrize("program", [WORDLE, [sys.executable, "-c", AS_ON_WINDOWS]], ids=["here", "windows"])


def hash_with(seed):
    environment = os.environ | {"PYTHONHASHSEED": seed}
    return subprocess.check_output([sys.executable, "-c", "print(hash('word'))"], env=environment, text=True).strip()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)


@pytest.mark.slow
def test_a_strategy_that_depends_on_the_order_of_a_set_gives_the_same_figure():
    Path("mine.py").write_text("def play(position):\n    return max(set(position.candidates), key=len)\n")
    first, second = (process("simulate", "mine.py:play", "--targets", 200, "--json") for _ in range(2))
    assert json.loads(first.stdout)["histogram"] == json.loads(second.stdout)["histogram"]


@pytest.mark.slow
@SYSTEMS
@pytest.mark.parametrize(("given", "used"), [("", "0"), ("7", "7")])
def test_the_hash_seed_is_fixed_unless_the_user_chose_one(program, given, used, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", given)
    Path("mine.py").write_text("raise ValueError(hash('word'))")
    done = subprocess.run([*program, "play", "--feedback=mine.py:rule"], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.count(hash_with(used)) == 1


@pytest.mark.slow
@SYSTEMS
def test_lab_gets_its_options_and_environment_and_gives_its_status(program, tmp_path, monkeypatch):
    stand_in = "import os, sys; print(sys.argv[-1], os.environ['JUPYTER_PREFER_ENV_PATH'], hash('word')); exit(7)"
    Path("stand-in").mkdir()
    Path("stand-in/jupyterlab.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", "stand-in", prepend=os.pathsep if os.environ.get("PYTHONPATH") else None)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    done = subprocess.run([*program, "lab", "--", "--no-browser"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (7, ["--no-browser", "1", hash_with("0")])


def test_without_a_home_jupyter_gets_other_folders(monkeypatch, capsys):
    given = {"HOME": "absent", "USERPROFILE": "absent", "NUMBA_CACHE_DIR": "here", "IPYTHONDIR": "x"}
    monkeypatch.setattr(os, "environ", given)
    environment = jupyter_environment()
    assert "home folder cannot be written to" in capsys.readouterr().err
    assert all(can_write(Path(environment[name])) for name in ("JUPYTER_RUNTIME_DIR", "MPLCONFIGDIR"))
    assert (environment["NUMBA_CACHE_DIR"], environment["IPYTHONDIR"]) == (str(Path.cwd() / "here"), "x")
