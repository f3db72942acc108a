"""Compiled code on disk: kept between processes, and never used once a source has changed."""

import ast
import os
import shutil
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path
from types import SimpleNamespace

import numba
import pytest
from conftest import ROOT

from wordle.files.folders import note_once
from wordle.patterns.compiled import jit

TOY = {
    "far.py": "from wordle.patterns.compiled.jit import helper\n@helper\ndef step(): return 1\n",
    "top.py": (
        "from wordle.patterns.compiled.jit import kernel\nfrom .far import step\n@kernel\ndef f(x): return x + step()\n"
    ),
    "plain.py": "",
}


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A package with a compiled function that calls one in another file."""
    (tmp_path / "toy").mkdir()
    for name, text in TOY.items():
        (tmp_path / "toy" / name).write_text(text)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "toy"


def define_f(toy):
    names = {"step": jit.helper(lambda: 1), "kernel": jit.kernel, "__name__": __name__}
    exec(compile("@kernel\ndef f(x): return x + step()", toy / "top.py", "exec"), names)
    return names["f"]


@pytest.mark.slow
def test_a_function_is_compiled_again_only_when_compiled_sources_change(toy):
    def value_and_compilations():
        command = [sys.executable, "-Bc", "from toy.top import f; print(f(10), len(f.stats.cache_misses))"]
        environment = os.environ | {"NUMBA_CACHE_DIR": "cache"}
        return subprocess.check_output(command, cwd=toy.parent, env=environment, text=True).split()

    assert value_and_compilations() == ["11", "1"]
    (toy / "far.py").write_text(TOY["far.py"])  # saved again, and no different
    (toy / "plain.py").write_text("EDITED = True")
    assert value_and_compilations() == ["11", "0"]
    (toy / "far.py").write_text(TOY["far.py"].replace("1", "2"))
    assert value_and_compilations() == ["12", "1"]


def test_a_users_own_cache_stays_where_it_was(toy):
    def own():
        pass

    ours = Path(define_f(toy).stats.cache_path)
    theirs = Path(numba.njit(cache=True)(own).stats.cache_path)
    assert theirs.parent == ours.parents[1] == toy.parent / "cache"


def test_the_next_place_serves_if_one_cannot_be_written_to(toy):
    (toy.parent / "cache").write_text("a file where the folder should be")
    assert Path(define_f(toy).stats.cache_path).is_relative_to(toy / "__pycache__")


def test_on_a_full_disk_functions_are_compiled_with_one_note(toy, monkeypatch, capsys):
    note_once.cache_clear()
    monkeypatch.setattr(jit.platformdirs, "user_cache_dir", lambda name: toy.parent / "home")
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    assert define_f(toy).stats.cache_path is None
    assert define_f(toy)(10) == 11
    assert capsys.readouterr().err.count("compiled on each run") == 1


def test_compiled_code_imports_only_files_that_its_checksum_covers():
    paths = [path for path in ROOT.glob("wordle/**/*.py") if ".jit import" in path.read_text("utf-8")]
    compiled = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    assert "wordle.solver.kernels.search" in compiled
    for name, path in compiled.items():
        package = name.rpartition(".")[0]
        covered = {other for other in compiled if compiled[other].parent == path.parent}
        covered |= {"wordle.patterns.compiled.jit", "wordle.patterns.compiled.bits", "wordle.patterns.compiled.lanes"}
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level:
                assert resolve_name("." * node.level + (node.module or ""), package) in covered, name
