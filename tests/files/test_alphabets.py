"""Games whose tiles are digits and signs are played, typed and shown as they are written."""

import json
import subprocess
import sys

import pytest
from conftest import ROOT, SAMPLES

import wordle
from wordle import studies
from wordle.files.lists import checksum

SUMS = ROOT / "tests" / "cases" / "words-sums.txt"
SIGNS = "0123456789+="
FLAGS = ["--answers", SUMS, "--alphabet", SIGNS]


def test_every_command_takes_the_signs(cli):
    assert "7 guesses for 4 answers" in cli("solve", *FLAGS)[1]
    assert cli("words", SUMS, "--alphabet", SIGNS)[1].split() == SUMS.read_text().split()
    assert "1  1+2=3  YGYGG" in cli("trace", "entropy", "2+1=3", "--opener", "1+2=3", *FLAGS)[1]
    assert "2+1=3" in cli("suggest", "1+2=3=YGYGG", *FLAGS)[1]
    assert "1 target " in cli("simulate", "entropy", "--after", "1+2=3=YGYGG", *FLAGS)[1]
    assert cli("review", "2+1=3", "1+2=3", "2+1=3", *FLAGS)[0] == 0


@pytest.mark.parametrize("strategy", [None, "entropy"])
def test_a_plus_may_be_a_tile_and_join_a_pair(strategy):
    words = wordle.word_lists(SUMS, alphabet=SIGNS)
    assert wordle.rank_openers(words, strategy=strategy)["total"].min() == 7
    assert set(wordle.rank_openers(words, "1+2=3 2+2=4", strategy=strategy)["opener"]) == {"1+2=3", "2+2=4"}
    assert wordle.rank_openers(words, "1+2=3+2+2=4", strategy=strategy)["total"].item() == 9
    assert wordle.trace("entropy:opener=1+2=3+2+2=4", "1+3=4", words).guesses == ["1+2=3", "2+2=4", "1+3=4"]


@pytest.mark.parametrize("ending", ["json", "paths", "txt"])
def test_trees_keep_their_signs(ending, tmp_path):
    for words in (wordle.word_lists(SUMS, alphabet=SIGNS), wordle.word_lists([101, 103, 107], alphabet="0137")):
        wordle.tree("entropy", words).save(tmp_path / f"tree.{ending}")
        assert wordle.verify(tmp_path / f"tree.{ending}", words).ok
    assert "1+2=3" in wordle.load_tree(SAMPLES / "tree-v3.json").paths


@pytest.mark.parametrize(
    "content", ["\ufeff1+2=3\r\n\r\n 2+1=3 \r\n", '# sums\n"1+2=3"\n2+1=3', "1+2=3\n2+1=3".encode("utf-16")]
)
def test_a_file_as_people_save_it(read, content):
    assert read(content, alphabet=SIGNS).words == ("1+2=3", "2+1=3")


@pytest.mark.parametrize("content", ["1+2=3\n3-1=2", "1+2=3\n2+1=3 1+3=4", "1+2=3\n2+1=3,7"])
def test_a_line_with_another_sign_is_refused(read, content):
    with pytest.raises(wordle.WordleError, match=r"line 2: .* not in the alphabet"):
        read(content, alphabet=SIGNS)


def test_counts_such_as_1_2k_are_not_dropped_in_silence():
    assert "1.2k" in str(wordle.read_words(SUMS.with_name("words-counts-with-k.csv")))


@pytest.mark.parametrize(
    ("name", "make", "count", "opener", "total"),
    [("primel", studies.primes, 8363, "25693", 28858), ("nerdle", studies.equations, 17723, "54-36=18", 53512)],
)
def test_the_records_are_replayed_by_the_independent_judge(name, make, count, opener, total, shared, tmp_path):
    words = make()
    assert len(words) == count
    assert name == "primel" or checksum(words).startswith("8789ee0df862795147e1")
    sweep = studies.stored_sweep(study=name)
    assert sorted(sweep["opener"]) == words
    assert sweep.loc[0, ["opener", "status", "total"]].tolist() == [opener, "exact", total]
    assert (sweep["total"][1:] > total).all()
    (tmp_path / "words").write_text("\n".join(words))
    studies.stored_tree(name).save(tmp_path / "tree.paths")
    judge = [sys.executable, shared / "tools" / "check_tree.py", "tree.paths", "words", "words"]
    assert json.loads(subprocess.check_output(judge, cwd=tmp_path))["total"] == total
