"""`solve` over many openers keeps the same checkpoint as `rank_openers`."""

import shutil
import subprocess

import pytest
from conftest import SAMPLES, WORDLE
from test_openers import RHYMES, recorded, wait_for_lines

import wordle


@pytest.mark.slow
def test_a_killed_search_resumes_to_the_same_tree(tmp_path, capsys):
    path = tmp_path / "c"
    with subprocess.Popen([*WORDLE, "solve", "--openers", "60", "--checkpoint", path]) as search:
        wait_for_lines(path, 4)
        search.kill()
    before = path.read_text()
    done = len(recorded(path))
    assert done < 60
    path.write_text(before + '{"opener": "zym')
    resumed = wordle.solve(openers=60, checkpoint=path)
    assert f"Resuming: {done} of 60" in capsys.readouterr().err
    assert resumed.tree.paths == wordle.solve(opener="salet").tree.paths
    assert path.read_text().startswith(before)
    assert len(recorded(path)) == len(set(recorded(path))) == 60


def test_it_resumes_from_any_line_to_the_same_solution(small, tmp_path):
    path = tmp_path / "c"
    whole = wordle.solve(small, openers="all", checkpoint=path)
    lines = path.read_text().splitlines(keepends=True)
    for kept in (1, 2, 5, len(lines)):
        path.write_text("".join(lines[:kept]))
        resumed = wordle.solve(small, openers="all", checkpoint=path)
        assert (resumed.summary(), resumed.tree.paths) == (whole.summary(), whole.tree.paths)
        assert sorted(recorded(path)) == sorted(small.guesses)


def test_solve_and_rank_openers_take_up_each_others_findings(small, tmp_path, capsys):
    path = tmp_path / "c"
    best = wordle.solve(small, openers="all", checkpoint=path)
    assert wordle.rank_openers(small, top=9, checkpoint=path).equals(wordle.rank_openers(small, top=9))
    assert "Resuming" in capsys.readouterr().err
    assert wordle.solve(small, openers="all", checkpoint=path).tree.paths == best.tree.paths
    assert f"Resuming: {len(small.guesses)} of {len(small.guesses)}" in capsys.readouterr().err


@pytest.mark.parametrize("version", [1, 2, 3])
def test_checkpoints_of_every_version_resume(tmp_path, version, capsys):
    path = shutil.copy(SAMPLES / f"checkpoint-v{version}.jsonl", tmp_path / "c")
    assert wordle.solve(RHYMES, openers="all", checkpoint=path).total == 10
    assert "Resuming: 2 of" in capsys.readouterr().err


def test_a_better_opener_that_was_not_asked_for_is_not_taken(tmp_path):
    path = tmp_path / "c"
    assert wordle.rank_openers(openers="salet", checkpoint=path)["total"][0] == 7920
    most_promising = wordle.solve(openers=1, checkpoint=path)
    assert (most_promising.tree.opener, most_promising.total) == ("trace", 7926)


def test_a_search_with_a_breadth_is_kept_apart_from_proofs(small, tmp_path):
    path = tmp_path / "c"
    narrow = wordle.solve(small, openers="all", breadth=1, checkpoint=path)
    assert wordle.solve(small, openers="all", breadth=1, checkpoint=path).summary() == narrow.summary()
    for breadth in (None, 2):
        with pytest.raises(wordle.WordleError, match="differs in objective"):
            wordle.solve(small, openers="all", breadth=breadth, checkpoint=path)


@pytest.mark.parametrize("settings", [{}, {"opener": "climb"}, {"after": "batch=BGGGG"}])
def test_a_single_search_refuses_a_checkpoint(tmp_path, settings):
    with pytest.raises(wordle.WordleError, match="A checkpoint applies only"):
        wordle.solve(RHYMES, checkpoint=tmp_path / "c", **settings)
    assert not list(tmp_path.iterdir())


def test_the_command_keeps_a_checkpoint_in_the_cache_when_openers_are_given(cli, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setenv("WORDLE_CACHE", str(cache))
    answers = tmp_path / "answers.txt"
    answers.write_text("\n".join(wordle.word_lists().answers[::100]))
    cli("solve", "--words", answers)
    assert not list(cache.glob("*.jsonl"))
    first = cli("solve", "--words", answers, "--openers", "all")
    second = cli("solve", "--words", answers, "--openers", "all")
    assert "Resuming" not in first[2]
    assert "Resuming: 24 of 24" in second[2]
    assert first[1] == second[1]
