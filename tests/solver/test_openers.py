import json
import random
import re
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from conftest import SAMPLES, WORDLE
from filelock import FileLock

import wordle
from wordle.solver import sweep as sweeping
from wordle.solver.solver import Solver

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
    assert set(whole["status"]) == {"exact"}
    assert whole["total"][0] == wordle.solve(small).total
    for options, cutoff in [
        ({"top": 5}, whole["total"][4] + 1),
        ({"bound": int(whole["total"][9])}, whole["total"][9]),
    ]:
        table, count = wordle.rank_openers(small, **options), (whole["total"] < cutoff).sum()
        assert table[:count].equals(whole[:count])
        assert set(table["status"][count:]) == {"at least"}
        assert set(table["total"][count:]) == {cutoff}


def test_an_opener_that_cannot_meet_the_limit():
    table = wordle.rank_openers(RHYMES, max_guesses=2)
    assert table["status"].tolist() == ["exact", *["impossible"] * 5]
    assert table["total"][0] == 10


@pytest.mark.slow
def test_a_killed_sweep_resumes_with_nothing_lost_or_doubled(tmp_path, expected):
    path = tmp_path / "sweep.jsonl"
    with subprocess.Popen([*WORDLE, "openers", *SOME, "--bound", "8000", "--checkpoint", path]) as sweep:
        wait_for_lines(path, 20)
        sweep.kill()
    before = path.read_text()
    assert before.count("\n") < len(SOME)
    path.write_text(before + '{"opener": "zym')
    assert wordle.rank_openers(openers=SOME, bound=8000, checkpoint=path).equals(expected)
    assert path.read_text().startswith(before)
    assert sorted(recorded(path)) == sorted(SOME)


def test_a_bound_is_searched_again_when_more_is_asked(tmp_path):
    assert set(wordle.rank_openers(RHYMES, bound=10, checkpoint=tmp_path / "c")["status"]) == {"at least"}
    assert wordle.rank_openers(RHYMES, checkpoint=tmp_path / "c").equals(wordle.rank_openers(RHYMES))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_checkpoints_of_every_version_resume(tmp_path, version, capsys):
    path = shutil.copy(SAMPLES / f"checkpoint-v{version}.jsonl", tmp_path / "c")
    for settled in (2, 6):
        assert wordle.rank_openers(RHYMES, checkpoint=path).equals(wordle.rank_openers(RHYMES))
        assert f"Resuming: {settled} of 6" in capsys.readouterr().err
    assert recorded(path)[:2] == ["climb", "batch"]
    assert len(recorded(path)) == 6
    assert json.loads(path.read_text().splitlines()[0])["format_version"] == 3


@pytest.mark.parametrize(
    ("words", "rules", "edit", "message"),
    [
        (RHYMES, {"hard": True}, str, "differs in hard"),
        (RHYMES, {"max_guesses": 5}, str, "differs in max_guesses"),
        (RHYMES.answers, {}, str, "differs in guesses_sha256"),
        (RHYMES, {}, lambda text: text + "junk\n", "damaged at line 4"),
        (RHYMES, {}, lambda text: "my notes", "not a checkpoint"),
        (RHYMES, {"objective": "wins-in-2", "max_guesses": 6}, str, "differs in objective"),
        (RHYMES, {"size": 2}, str, "differs in size"),
        (RHYMES, {"strategy": "entropy"}, str, "differs in .*strategy"),
        (RHYMES, {}, lambda text: text.replace('"format_version": 1', '"format_version": 4'), "format version 4"),
        (RHYMES, {}, lambda text: text.replace(": 10,", ": -5,"), "damaged at line 2"),
        (RHYMES, {}, lambda text: text.replace(": 10,", ": 8,"), "damaged at line 2"),
        (RHYMES, {}, lambda text: text.replace(": 13,", ": 31,"), "damaged at line 3"),
        (RHYMES, {}, lambda text: text.replace(": 13,", ": 4194304,"), "damaged at line 3"),
        (RHYMES, {}, lambda text: text.replace("climb", "clamb"), "damaged at line 2"),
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


def test_a_version_1_checkpoint_keeps_its_impossible_openers(tmp_path, capsys):
    header = json.loads((SAMPLES / "checkpoint-v1.jsonl").read_text().splitlines()[0]) | {"max_guesses": 2}
    path = tmp_path / "c"
    path.write_text(json.dumps(header) + '\n{"opener": "batch", "total": 4194304, "exact": false}\n')
    for settled in (1, 6):
        assert wordle.rank_openers(RHYMES, max_guesses=2, checkpoint=path)["status"].tolist()[1:] == ["impossible"] * 5
        assert f"Resuming: {settled} of 6" in capsys.readouterr().err


def test_no_edit_to_a_checkpoint_changes_a_figure(tmp_path):
    path, luck = tmp_path / "c", random.Random(0)
    right, text, refused = wordle.rank_openers(RHYMES, checkpoint=path), path.read_bytes(), 0
    for _ in range(150):
        at, junk = luck.randrange(len(text)), luck.choice([b"", b"0", b"7", b"-", b'"', b"\n", b"\xff", b"null", b"[]"])
        path.write_bytes(text[:at] + junk + text[at + luck.randrange(3) :])
        try:
            assert wordle.rank_openers(RHYMES, checkpoint=path).equals(right)
        except wordle.WordleError:
            refused += 1
    assert refused > 100


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_full_disk_gives_one_message_and_keeps_the_finished_openers(tmp_path, expected):
    import resource

    path = tmp_path / "c"
    command = [*WORDLE, "openers", *SOME, "--bound", "8000", "--checkpoint", path]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2000, 2000))
    run = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit)
    assert (run.returncode, run.stderr) == (2, f"wordle: Cannot write {path}: File too large.\n")
    kept = path.read_text().rpartition("\n")[0]
    assert kept.count("\n") > 15
    assert wordle.rank_openers(openers=SOME, bound=8000, checkpoint=path).equals(expected)
    assert path.read_text().startswith(kept)
    assert sorted(recorded(path)) == sorted(SOME)


@pytest.mark.parametrize("threads", [1, 4])
def test_a_poor_opener_waits_for_a_cutoff(monkeypatch, threads):
    asked, cost = {}, Solver.cost
    monkeypatch.setattr(sweeping, "thread_count", lambda: threads)
    monkeypatch.setattr(
        Solver, "cost", lambda self, opening, beta: asked.update({opening[0]: beta}) or cost(self, opening, beta)
    )
    table = wordle.rank_openers(openers="qajaq salet", top=1)
    assert asked["qajaq"] == 7921
    assert table["status"].tolist() == ["exact", "at least"]


def test_threads_share_one_table_of_colours(monkeypatch):
    built, subproblem = [], wordle.solver.solver.Subproblem

    def slowly(position, *arguments):
        built.append(len(position.candidates))
        threading.Event().wait(0.1)
        return subproblem(position, *arguments)

    monkeypatch.setattr(sweeping, "thread_count", lambda: 4)
    monkeypatch.setattr(wordle.solver.solver, "Subproblem", slowly)
    wordle.rank_openers(RHYMES, RHYMES.guesses)
    assert built == [5]


def test_an_opener_is_ranked_among_all_allowed_words(cli):
    stored = wordle.studies.stored_sweep(words="nyt").set_index("opener")
    (row,) = json.loads(cli("openers", "adieu", "--words", "nyt", "--json")[1])["openers"]
    assert (row["rank"], row["total"]) == (1, stored["total"]["adieu"])
    assert row["overall_rank"] == stored["rank"]["adieu"] > 1000
    assert row["lost_per_game"] == pytest.approx((row["total"] - 7883) / 2309)
    assert "overall_rank" not in wordle.rank_openers("nyt", "salet", max_guesses=5)
    assert "overall_rank" not in wordle.rank_openers(RHYMES, "climb")


def test_a_bound_is_marked_where_it_is_printed(cli):
    assert re.search(r"adieu +at least +7921 +≥3.4215", cli("openers", "salet", "adieu", "--top", 1)[1])
    assert re.search(
        r"adieu +at most .* 149", cli("openers", "trace", "adieu", "--top", 1, "--objective", "wins-in-2")[1]
    )


def test_pairs_by_name_by_first_word_and_from_a_checkpoint(small, tmp_path, cli):
    assert re.search(r"parse\+clint +exact +8325", cli("openers", "parse+clint")[1])
    whole = wordle.rank_openers(small, size=2, top=3, guess_from="answers", checkpoint=tmp_path / "c")
    first = whole["opener"][0].split("+")[0]
    assert wordle.rank_openers(small, first, size=2, top=1, guess_from="answers")["total"][0] == whole["total"][0]
    assert wordle.solve(small, opener=whole["opener"][0], guess_from="answers").total == whole["total"][0]
    lines = (tmp_path / "c").read_text().splitlines(keepends=True)
    (tmp_path / "c").write_text("".join(line for line in lines if f'"opener": "{whole["opener"][0]}"' not in line))
    for top in (3, 30, 1):
        rules = {"size": 2, "top": top, "guess_from": "answers"}
        assert wordle.rank_openers(small, checkpoint=tmp_path / "c", **rules).equals(
            wordle.rank_openers(small, **rules)
        )


@pytest.mark.parametrize(("strategy", "status"), [("entropy", "exact"), ("random", "sampled")])
def test_openers_for_a_strategy(small, tmp_path, strategy, status):
    options = {"strategy": strategy, "repeats": 3, "seed": 2, "checkpoint": tmp_path / "c"}
    table = wordle.rank_openers(small, small.guesses[:6], **options)
    assert table["total"].is_monotonic_increasing
    assert set(table["status"]) == {status}
    for row in table.itertuples():
        result = wordle.simulate(strategy, small, opener=row.opener, repeats=3, seed=2)
        assert (row.mean, row.margin) == pytest.approx((result.mean, result.margin))
    assert wordle.rank_openers(small, small.guesses[:6], **options).equals(table)
    with pytest.raises(wordle.WordleError, match="differs in strategy"):
        wordle.rank_openers(small, **options | {"strategy": "minimax"})


@pytest.mark.parametrize("named", [True, False])
def test_a_strategy_is_played_afresh_after_a_file_that_it_reads_was_edited(tmp_path, named):
    (tmp_path / "mine.py").write_text(
        "from pathlib import Path\n"
        "SECOND = Path(__file__).with_name('second.txt').read_text()\n"
        "def mine(position):\n"
        "    return SECOND if SECOND and len(position.history) == 1 else position.candidates[0]"
    )
    checkpoint = tmp_path / "c" if named else True
    for second, total in [("", 15), ("climb", 13)]:
        (tmp_path / "second.txt").write_text(second)
        table = wordle.rank_openers(RHYMES, RHYMES.answers, strategy=f"{tmp_path}/mine.py:mine", checkpoint=checkpoint)
        assert set(table["status"]) == {"exact"}
        assert set(table["total"]) == {total}


def test_a_built_in_resumes_only_while_the_package_is_unchanged(tmp_path, monkeypatch, capsys):
    options = {"openers": RHYMES.answers, "strategy": "entropy", "checkpoint": tmp_path / "c"}
    table = wordle.rank_openers(RHYMES, **options)
    assert wordle.rank_openers(RHYMES, **options).equals(table)
    assert "Resuming: 5 of 5" in capsys.readouterr().err
    assert len(recorded(tmp_path / "c")) == 5
    monkeypatch.setattr("wordle.lab.strategy_openers.package_checksum", lambda: "edited")
    assert wordle.rank_openers(RHYMES, **options).equals(table)
    assert len(recorded(tmp_path / "c")) == 10


def test_a_strategys_version_2_checkpoint_keeps_its_rows(small, tmp_path):
    path = shutil.copy(SAMPLES / "checkpoint-v2-strategy.jsonl", tmp_path / "c")
    table = wordle.rank_openers(small, small.answers[:4], strategy="smart", checkpoint=path).set_index("opener")
    kept = [json.loads(line) for line in path.read_text().splitlines()[1:4]]
    assert [row["total"] for row in kept] == [369, 333, 340]
    assert [table["total"][row["opener"]] for row in kept] == [369, 333, 340]


@pytest.mark.parametrize("strategy", [None, "entropy"])
@pytest.mark.parametrize("named", ["batch+climb", "BATCH + climb", ["batch+climb"], [("batch", "climb")]])
def test_words_joined_by_a_plus_are_a_pair(named, strategy):
    table = wordle.rank_openers(RHYMES, named, strategy=strategy)
    assert table["opener"].tolist() == ["batch+climb"]
    assert table["total"].tolist() == [13]
    assert table.attrs["search"].startswith("Pairs")


@pytest.mark.parametrize("strategy", [None, "entropy"])
def test_weights_make_the_weighted_mean_the_default_objective(strategy):
    words = wordle.word_lists(RHYMES, weights=dict.fromkeys(RHYMES.answers, 1) | {"match": 96})
    assert wordle.rank_openers(words, strategy=strategy)["opener"][0] == "match"
    assert wordle.rank_openers(words, strategy=strategy, objective="total")["opener"][0] == "climb"


def test_a_stored_sweep_is_for_its_own_rule_and_objective():
    words = wordle.word_lists("original")
    weighted = wordle.word_lists(words, weights=dict.fromkeys(words.answers, 1))
    assert wordle.studies.find_sweep(wordle.word_lists(words, feedback="naive")) is None
    assert wordle.studies.find_sweep(weighted) is None
    assert wordle.studies.find_sweep(weighted, objective="total")["opener"][0] == "salet"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 3}, "size must be"),
        ({"size": 2, "openers": "batch+climb catch"}, "either single words"),
        ({"openers": "batch+climb+catch"}, "either single words"),
        ({"size": 1, "openers": "batch+climb"}, "is a pair, but the size is 1"),
        ({"strategy": "entropy:opener=batch"}, "its own opener"),
        ({"strategy": "entropy", "objective": "wins-in-3"}, "wins-in-3 does not apply"),
        ({"size": 2, "openers": "batch+batch"}, "repeats a word"),
        ({"size": 2, "strategy": "entropy"}, "name the pairs"),
        ({"strategy": "entropy", "bound": 9}, "bound does not apply"),
        ({"strategy": "entropy", "objective": "weighted"}, "weighted does not apply"),
        ({"strategy": "entropy", "repeats": 0}, "repeats must be"),
        ({"seed": 1}, "seed applies only with a strategy"),
        ({"objective": "weighted", "bound": 7920}, "bound must be a weighted mean"),
    ],
)
def test_options_that_do_not_go_together(options, message):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.rank_openers(RHYMES, **options)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler on this machine, and a way to give it a worker."""
    distributed, workers = pytest.importorskip("distributed"), []
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:

        def add_worker(threads):
            command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
            command += [f"--nthreads={threads}", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
            workers.append(subprocess.Popen(command, cwd=tmp_path))
            local.wait_for_workers(sum(worker.poll() is None for worker in workers), timeout=90)
            return workers[-1]

        try:
            yield local, add_worker
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


@pytest.mark.slow
def test_a_dask_cluster_survives_a_killed_worker_and_is_sent_the_rules(tmp_path, expected, cluster, small):
    (local, add_worker), path = cluster, tmp_path / "sweep.jsonl"
    doomed, _ = add_worker(1), add_worker(1)
    with ThreadPoolExecutor(1) as background:
        options = {"bound": 8000, "checkpoint": path, "scheduler": local.scheduler_address}
        sweep = background.submit(wordle.rank_openers, openers=SOME, **options)
        wait_for_lines(path, 20)
        doomed.kill()
        assert not sweep.done()
        assert sweep.result(120).equals(expected)
    assert sorted(recorded(path)) == sorted(SOME)
    rules = {"size": 2, "top": 2, "guess_from": "answers", "objective": "wins-in-3"}
    assert wordle.rank_openers(small, scheduler=local.scheduler_address, **rules).equals(
        wordle.rank_openers(small, **rules)
    )
    (tmp_path / "rule.py").write_text("import wordle\ndef mine(*words):\n    return wordle.feedback.counts(*words)")
    words = wordle.word_lists(small, feedback=f"{tmp_path}/rule.py:mine")
    (tmp_path / "rule.py").unlink()
    table = wordle.rank_openers(words, small.answers[:3], scheduler=local.scheduler_address)
    assert table.equals(wordle.rank_openers(wordle.word_lists(small, feedback="counts"), small.answers[:3]))


@pytest.mark.slow
def test_late_workers_are_used_and_a_lost_scheduler_is_one_message(tmp_path, cluster):
    (local, add_worker), path = cluster, tmp_path / "sweep.jsonl"
    command = [*WORDLE, "openers", "--bound", "8000", "--checkpoint", path, "--scheduler", local.scheduler_address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as sweep:
        try:
            assert "no workers yet" in sweep.stderr.readline()
            add_worker(8)
            deadline = time.monotonic() + 90
            while sum(len(worker.processing) for worker in list(local.scheduler.workers.values())) < 8:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            wait_for_lines(path, 5)
            local.close()
            errors = sweep.communicate(timeout=90)[1]
        finally:
            sweep.kill()
    assert sweep.returncode == 2
    assert errors.count("\n") == 1
    assert "went away" in errors
    done = recorded(path)
    assert len(wordle.rank_openers(openers=done, bound=8000, checkpoint=path)) == len(done) == len(recorded(path))


def test_a_checkpoint_in_the_cache_is_found_whatever_its_name(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("WORDLE_CACHE", str(tmp_path))
    (tmp_path / "openers-0.jsonl").write_text("not a checkpoint")
    (tmp_path / "openers-1.jsonl").write_bytes((SAMPLES / "checkpoint-v2.jsonl").read_bytes())
    words = wordle.word_lists(["batch", "catch", "hatch", "latch", "match"], ["climb"])
    assert wordle.rank_openers(words, ["climb"], checkpoint=True)["total"].tolist() == [10]
    assert "1 of 1 openers are already settled" in capsys.readouterr().err
    assert len(list(tmp_path.glob("*.jsonl"))) == 2
