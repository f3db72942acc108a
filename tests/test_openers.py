import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import SAMPLES, WORDLE
from filelock import FileLock

import wordle

RHYMES = wordle.word_lists(["batch", "catch", "hatch", "latch", "match"], ["climb"])
SOME = ["salet", *wordle.word_lists().guesses[::50]]


def recorded(path):
    return [json.loads(line)["opener"] for line in path.read_text().splitlines()[1:]]


def wait_for_lines(path, count):
    deadline = time.monotonic() + 120
    while not path.exists() or path.read_text().count("\n") < count:
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def expected():
    return wordle.rank_openers(openers=SOME, bound=8000)


def test_top_and_bound_agree_with_totalling_every_opener(small):
    whole = wordle.rank_openers(small, small.guesses)
    assert set(whole["status"]) == {"exact"} and whole["total"][0] == wordle.solve(small).total
    for options, cutoff in [
        ({"top": 5}, whole["total"][4] + 1),
        ({"bound": int(whole["total"][9])}, whole["total"][9]),
    ]:
        table, count = wordle.rank_openers(small, **options), (whole["total"] < cutoff).sum()
        assert table[:count].equals(whole[:count])
        assert set(table["status"][count:]) == {"at least"} and set(table["total"][count:]) == {cutoff}


def test_an_opener_that_cannot_meet_the_limit():
    table = wordle.rank_openers(RHYMES, max_guesses=2)
    assert table["status"].tolist() == ["exact", *["impossible"] * 5] and table["total"][0] == 10


def test_a_killed_sweep_resumes_with_nothing_lost_or_doubled(tmp_path, expected):
    path = tmp_path / "sweep.jsonl"
    with subprocess.Popen([*WORDLE, "openers", *SOME, "--bound", "8000", "--checkpoint", path]) as sweep:
        wait_for_lines(path, 20)
        sweep.kill()
    before = path.read_text()
    assert before.count("\n") < len(SOME)
    path.write_text(before + '{"opener": "zym')
    assert wordle.rank_openers(openers=SOME, bound=8000, checkpoint=path).equals(expected)
    assert path.read_text().startswith(before) and sorted(recorded(path)) == sorted(SOME)


def test_a_bound_is_searched_again_when_more_is_asked(tmp_path):
    assert set(wordle.rank_openers(RHYMES, bound=10, checkpoint=tmp_path / "c")["status"]) == {"at least"}
    assert wordle.rank_openers(RHYMES, checkpoint=tmp_path / "c").equals(wordle.rank_openers(RHYMES))


def test_version_1_checkpoints_still_resume(tmp_path):
    path = shutil.copy(SAMPLES / "checkpoint-v1.jsonl", tmp_path / "c")
    assert wordle.rank_openers(RHYMES, checkpoint=path).equals(wordle.rank_openers(RHYMES))
    assert recorded(path)[:2] == ["climb", "batch"] and len(recorded(path)) == 6


@pytest.mark.parametrize(
    ("words", "rules", "edit", "message"),
    [
        (RHYMES, {"hard": True}, str, "differs in hard"),
        (RHYMES, {"max_guesses": 5}, str, "differs in max_guesses"),
        (RHYMES.answers, {}, str, "differs in guesses_sha256"),
        (RHYMES, {}, lambda text: text + "junk\n", "damaged at line 4"),
        (RHYMES, {}, lambda text: "my notes", "not a checkpoint"),
    ],
)
def test_another_checkpoint_is_refused_and_left_whole(tmp_path, words, rules, edit, message):
    text = edit((SAMPLES / "checkpoint-v1.jsonl").read_text())
    (tmp_path / "c").write_text(text)
    with pytest.raises(wordle.WordleError, match=message):
        wordle.rank_openers(words, checkpoint=tmp_path / "c", **rules)
    assert (tmp_path / "c").read_text() == text


def test_two_runs_cannot_share_a_checkpoint(tmp_path):
    with FileLock(tmp_path / "c.lock"), pytest.raises(wordle.WordleError, match="Another run"):
        wordle.rank_openers(RHYMES, checkpoint=tmp_path / "c")


def test_a_dask_cluster_survives_a_killed_worker(tmp_path, expected):
    distributed, path = pytest.importorskip("distributed"), tmp_path / "sweep.jsonl"
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=60)
            with ThreadPoolExecutor(1) as background:
                options = {"bound": 8000, "checkpoint": path, "scheduler": cluster.scheduler_address}
                sweep = background.submit(wordle.rank_openers, openers=SOME, **options)
                wait_for_lines(path, 20)
                workers[0].kill()
                assert not sweep.done()
                assert sweep.result(120).equals(expected)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert sorted(recorded(path)) == sorted(SOME)
