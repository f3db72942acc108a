"""Strategies in users' files, which may change between runs."""

import shutil
import sys

import pytest
from conftest import SAMPLES

import wordle

AT_THE_TOP = "import helper\ndef play(position):\n    return position.candidates[helper.END]"
INSIDE = "def play(position):\n    from helper import END\n    return position.candidates[END]"


@pytest.mark.parametrize("text", [AT_THE_TOP, INSIDE])
def test_each_file_has_its_own_helper_and_an_edit_is_read(text, small, tmp_path):
    def version(folder, end):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "helper.py").write_text(f"END = {end:+}")
        (tmp_path / folder / "mine.py").write_text(text)
        return f"{tmp_path / folder}/mine.py:play"

    first, last = (wordle.simulate(lambda position, end=end: position.candidates[end], small).mean for end in (0, -1))
    means = wordle.compare({"one": version("v1", 0), "two": version("v2", -1)}, words=small).table["mean"]
    assert means["one"] == first != last == means["two"]
    assert wordle.simulate(version("v1", -1), small).mean == last


def test_an_annotation_that_only_a_type_checker_can_read(small, tmp_path):
    annotation = "Position" if sys.version_info >= (3, 14) else "'Position'"
    (tmp_path / "mine.py").write_text(
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from wordle import Position\n"
        f"def play(p: {annotation}) -> str:\n    return p.candidates[0]"
    )
    result = wordle.simulate(f"{tmp_path}/mine.py:play", small)
    assert result.exact
    assert "sharing" not in result.provenance


def test_a_checkpoint_vouches_only_for_what_it_replays(small, tmp_path, capsys):
    def ranked(end):
        def play(position):
            return position.candidates[end]

        return wordle.rank_openers(small, small.answers[:20], strategy=play, checkpoint=tmp_path / "kept.jsonl")

    assert set(ranked(0)["status"]) == {"exact"}
    assert ranked(0)["status"].value_counts().to_dict() == {"resumed": 15, "exact": 5}
    assert "not played again" in capsys.readouterr().err
    with pytest.raises(wordle.WordleError, match="no longer plays as it did"):
        ranked(-1)


def test_a_sampled_row_must_replay_equal_not_near(small, tmp_path):
    def ranked(letter):
        options = {"strategy": lambda word: word[0] == letter, "checkpoint": tmp_path / "kept.jsonl"}
        return wordle.rank_openers(small, small.answers[:5], **options)

    assert ranked("s").equals(ranked("s"))
    with pytest.raises(wordle.WordleError, match="no longer plays as it did"):
        ranked("t")


def test_a_built_ins_checkpoint_stays_exact_while_its_code_is_unchanged(small, tmp_path):
    options = {"openers": small.answers[:12], "strategy": "entropy", "checkpoint": tmp_path / "kept.jsonl"}
    assert wordle.rank_openers(small, **options).equals(wordle.rank_openers(small, **options))


def test_a_strategys_checkpoint_from_an_earlier_release_resumes(small, tmp_path, capsys):
    file = shutil.copy(SAMPLES / "checkpoint-v2-strategy.jsonl", tmp_path)
    table = wordle.rank_openers(small, small.answers[:4], strategy="smart", checkpoint=file)
    assert "3 of 4 openers are already settled" in capsys.readouterr().err
    assert table.equals(wordle.rank_openers(small, small.answers[:4], strategy="smart"))


def test_targets_that_were_excluded_get_a_note(small, capsys):
    wordle.simulate("entropy", wordle.word_lists(small, exclude=small.answers[:9]), targets=small.answers[:9])
    assert "9 are not among the answers" in capsys.readouterr().err
