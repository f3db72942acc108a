"""Wherever Python keeps its library and this package, the games are the same."""

import os
import subprocess
import sys

import pytest
from conftest import ROOT, process

pytestmark = pytest.mark.slow

WITH_LIBRARIES = """
import fractions, json
import numpy as np, pandas as pd
def play(candidates):
    return candidates[int(pd.Series(np.zeros(1))[0] + fractions.Fraction(json.loads("0")))]
"""
JOB = ["compare", "smart", "mine.py:play", "--words", "original"]


def assert_is_the_usual_figure(run):
    assert run.returncode == 0, run.stderr
    assert "play   2315 4.3495" in run.stdout


def test_with_python_behind_a_link_as_homebrew_has_it(tmp_path):
    (tmp_path / "opt").symlink_to(sys.base_prefix)
    moved = f"import sys\nsys.base_prefix = sys.base_exec_prefix = {str(tmp_path / 'opt')!r}"
    (tmp_path / "sitecustomize.py").write_text(moved)
    (tmp_path / "mine.py").write_text(WITH_LIBRARIES)
    assert_is_the_usual_figure(process(*JOB, cwd=tmp_path, PYTHONPATH=os.pathsep.join([str(tmp_path), str(ROOT)])))


def test_from_a_folder_that_pip_installed_into(tmp_path):
    """As `pip install --target` leaves it, with no site-packages. The user's file stands among the libraries."""
    for installed in os.scandir(os.path.dirname(os.path.dirname(pytest.__file__))):  # noqa: PTH120
        (tmp_path / installed.name).symlink_to(installed.path)
    for name in ("wordle", "data"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "mine.py").write_text(WITH_LIBRARIES)
    command = [sys.executable, "-S", "-m", "wordle", *JOB]
    assert_is_the_usual_figure(subprocess.run(command, cwd=tmp_path, capture_output=True, text=True))
