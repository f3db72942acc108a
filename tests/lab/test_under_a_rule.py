"""What is stored and what is refused under another feedback rule."""

import pytest
from conftest import SAMPLES

import wordle
from wordle import feedback


@pytest.fixture(scope="module")
def pegs(small):
    return wordle.word_lists(small.answers, feedback="counts")


def test_results_and_trees_record_their_rule(pegs, tmp_path):
    result, tree = wordle.simulate("entropy", pegs), wordle.tree("entropy", pegs)
    result.save(tmp_path / "result.json")
    tree.save(tmp_path / "tree.json")
    loaded, again = wordle.load_result(tmp_path / "result.json"), wordle.load_tree(tmp_path / "tree.json")
    assert loaded.provenance["words"]["feedback"] == "counts"
    assert "counts feedback" in repr(loaded)
    assert again.paths == tree.paths
    assert again.total == result.total == wordle.verify(again, pegs).total
    assert again.play(pegs.answers[5]) == list(wordle.trace("entropy", pegs.answers[5], pegs).turns)
    assert not wordle.verify(again, pegs.answers).ok
    assert wordle.compare(loaded, wordle.simulate("entropy", pegs.answers)).differences.empty


def test_version_2_files_open_with_their_rule():
    result, tree = wordle.load_result(SAMPLES / "result-v2.json"), wordle.load_tree(SAMPLES / "tree-v2.json")
    assert result.exact
    assert result.total == tree.total == 7
    assert tree.provenance["words"]["feedback"] == "counts"


def test_a_checkpoint_records_its_rule(pegs, tmp_path):
    options = {"openers": pegs.answers[:2], "strategy": "entropy", "checkpoint": tmp_path / "kept.jsonl"}
    wordle.rank_openers(pegs, **options)
    with pytest.raises(wordle.WordleError, match="other lists or rules"):
        wordle.rank_openers(pegs.answers, **options)


@pytest.mark.parametrize(
    "call",
    [
        lambda words: wordle.simulate("entropy", words, hard=True),
        lambda words: wordle.simulate("weighted-entropy", words),
        lambda words: wordle.simulate("never-lose", words),
        lambda words: wordle.tree("optimal", words, hard=True),
        lambda words: wordle.solve(words, hard=True),
        lambda words: wordle.rank_openers(words, hard=True),
    ],
)
def test_what_cannot_honour_a_rule_refuses(call, pegs):
    with pytest.raises(wordle.WordleError, match=r"needs the official feedback rule.*counts feedback"):
        call(pegs)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda guess, answer: 1 / 0, "The feedback rule failed on .*ZeroDivisionError"),
        (lambda guess, answer: "GGGGG", "all G exactly when"),
        (lambda guess, answer: "BBBBB", "all G exactly when"),
        (lambda guess, answer: 7, "gave 7"),
        (lambda guess, answer: feedback.official(guess, answer).lower(), "G, Y or B for each tile"),
        ("count", "Did you mean 'counts'"),
    ],
)
@pytest.mark.parametrize("name", ["random", "entropy"])
def test_a_faulty_rule_gets_one_message(name, rule, message, small):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.simulate(name, wordle.word_lists(small.answers, feedback=rule))


def test_hunts_tile_rules_drop_the_answer_under_counts(pegs):
    with pytest.raises(
        wordle.StrategyError, match=r"The filter smart_rule of smart (dropped the answer|left the pool empty)"
    ):
        wordle.simulate("smart", pegs)


def test_a_rule_from_a_file_on_the_command_line(tmp_path, cli):
    (tmp_path / "rules.py").write_text("def greens(g, a): return ['G' if x == y else 'B' for x, y in zip(g, a)]")
    status, out, _ = cli("trace", "random", "tiger", "--feedback", f"{tmp_path}/rules.py:greens")
    assert status == 0
    assert "greens feedback" in out
    assert "Y" not in out
