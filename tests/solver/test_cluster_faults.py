"""A Dask that is too old, and a worker with another package than ours, each get one message."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import WORDLE

import wordle

distributed = pytest.importorskip("distributed")


@pytest.fixture
def command(tmp_path):
    (tmp_path / "words.txt").write_text("bat\ncat\nhat\n")
    return ["openers", "--answers", str(tmp_path / "words.txt"), "--scheduler"]


@pytest.fixture
def cluster():
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        yield local


@pytest.fixture
def add_worker(cluster, tmp_path):
    """Start a worker that imports the package from `tmp_path`, and give its address."""
    started = []

    def add():
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--no-nanny", "--nthreads=1", "--host=127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0"]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}))
        cluster.wait_for_workers(1, timeout=90)
        [address] = cluster.scheduler.workers
        return address

    yield add
    for process in started:
        process.kill()
        process.wait()


def test_an_old_dask_is_named_and_the_advice_leaves_the_package_alone(cli, command, monkeypatch):
    monkeypatch.delattr("distributed.client.ClosedClientError")
    monkeypatch.setattr(distributed, "Client", None)
    status, _, err = cli(*command, "unused")
    assert status == 2
    assert 'pip install "distributed>=2025.4"' in err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "fault"),
    [("raise ImportError", "cannot import `wordle`"), ("__version__ = '0.9'", "has version 0.9 of `wordle`")],
)
def test_a_worker_without_this_version_is_named(cli, command, cluster, add_worker, tmp_path, package, fault):
    (tmp_path / "wordle.py").write_text(package)
    worker = add_worker()
    status, out, err = cli(*command, cluster.scheduler_address)
    assert (status, out) == (2, "")
    assert f"The Dask worker at {worker} {fault}." in err


@pytest.mark.slow
def test_a_late_worker_whose_code_differs_is_named(command, cluster, add_worker, tmp_path):
    copy = shutil.copytree(Path(wordle.__file__).parent, tmp_path / "wordle", ignore=shutil.ignore_patterns("__pyc*"))
    with (copy / "solver" / "sweep.py").open("a") as file:
        file.write("EDITED = True\n")
    arguments = [*WORDLE, *command, cluster.scheduler_address, "--checkpoint", tmp_path / "c"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as sweep:
        try:
            assert "no workers yet" in sweep.stderr.readline()
            worker = add_worker()
            out, err = sweep.communicate(timeout=90)
        finally:
            sweep.kill()
    assert (sweep.returncode, out) == (2, "")
    assert err.count("\n") == 1
    assert worker in err
    assert "its code differs from ours" in err
    assert (tmp_path / "c").read_text().count("\n") == 1
