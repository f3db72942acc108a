"""A Dask that is too old, and a cluster without the package, each get one message."""

import json
import subprocess
import sys
import time

import pytest

distributed = pytest.importorskip("distributed")

# Runs one of Dask's programs as on a machine where the package is not installed.
WITHOUT_PACKAGE = "import runpy, sys; sys.modules['wordle'] = None; runpy.run_module(sys.argv.pop(1), None, '__main__')"


@pytest.fixture
def openers(cli, tmp_path):
    (tmp_path / "words.txt").write_text("bat\ncat\nhat\n")
    return lambda address: cli("openers", "--answers", tmp_path / "words.txt", "--scheduler", address)


@pytest.fixture
def start(tmp_path):
    started = []

    def program(name, *flags):
        command = [sys.executable, "-c", WITHOUT_PACKAGE, f"distributed.cli.dask_{name}", *flags]
        started.append(subprocess.Popen([*command, "--host=127.0.0.1", "--no-dashboard"], cwd=tmp_path))
        return started[-1]

    yield program
    for process in started:
        process.kill()
        process.wait()


def test_an_old_dask_is_named_and_the_advice_leaves_the_package_alone(openers, monkeypatch):
    monkeypatch.delattr("distributed.client.ClosedClientError")
    monkeypatch.setattr(distributed, "Client", None)
    status, _, err = openers("unused")
    assert status == 2
    assert 'pip install "distributed>=2025.4"' in err


@pytest.mark.slow
def test_a_scheduler_without_the_package(openers, start, tmp_path):
    path = tmp_path / "scheduler.json"
    scheduler = start("scheduler", "--port=0", "--dashboard-address=127.0.0.1:0", f"--scheduler-file={path}")
    while not (path.exists() and path.read_text().endswith("}")):
        assert scheduler.poll() is None
        time.sleep(0.05)
    address = json.loads(path.read_text())["address"]
    status, _, err = openers(address)
    assert status == 2
    assert f"cannot import `wordle` at {address}." in err


@pytest.mark.slow
def test_a_worker_without_the_package(openers, start):
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        start("worker", local.scheduler_address, "--no-nanny", "--nthreads=1", "--dashboard-address=127.0.0.1:0")
        local.wait_for_workers(1, timeout=60)
        [worker] = local.scheduler.workers
        status, _, err = openers(local.scheduler_address)
    assert status == 2
    assert f"cannot import `wordle` at {worker}." in err
