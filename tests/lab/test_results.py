import json

import numpy as np
import pandas as pd
import pytest
from conftest import SAMPLES, process

import wordle
from wordle.files.disk import file_name, write_csv
from wordle.lab.result import Result, margin


def made(turns, exact=False):
    return Result(["aa", "bb", "cc"], np.array(turns), exact, {"strategy": "<b>x</b>", "words": {"name": "w"}})


def test_the_figures_of_a_small_result():
    result = made([[1, 3], [4, 4], [5, 7]])
    assert (result.mean, result.total, result.max, result.won_within(6)) == (4, 24, 7, 5 / 6)
    assert result.histogram.to_dict() == {1: 1, 2: 0, 3: 1, 4: 2, 5: 1, 6: 0, 7: 1}
    assert list(result.hardest(2).index) == ["cc", "bb"]
    assert list(result.convergence()["mean"]) == [10 / 3, 4]
    assert result.games.iloc[1].to_dict() == {"target": "aa", "repeat": 1, "guesses": 3}
    assert result.ci95[1] - 4 == pytest.approx(3.182 * (4 / 3 / 6) ** 0.5, rel=0.01)
    assert result.ci95_targets[1] - 4 == pytest.approx(4.303 * (4 / 3) ** 0.5, rel=0.01)
    assert made([[2], [3], [4]], exact=True).ci95 == (3, 3)
    assert "<b>x" not in result._repr_html_()


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (10**6, 1.960)])
def test_margins_follow_students_t(freedom, t):
    assert margin(1, freedom) == pytest.approx(t, rel=0.002)


def test_the_replay_interval_covers_the_truth_about_95_times_in_100(small):
    truth = wordle.simulate("random", small, repeats=5000, seed=1000).mean
    intervals = [wordle.simulate("random", small, repeats=3, seed=seed).ci95 for seed in range(300)]
    assert 0.91 <= np.mean([low <= truth <= high for low, high in intervals]) <= 0.985


def test_the_replay_margin_of_one_repeat_is_that_of_replays():
    def once(seed):
        return wordle.simulate("big-brain", "original", targets=400, seed=seed)

    result, means = once(0), [once(seed).mean for seed in range(40)]
    assert result.ci95[1] - result.mean == pytest.approx(1.96 * np.std(means, ddof=1), rel=0.3)
    assert result.ci95[1] - result.mean < 0.5 * (result.ci95_targets[1] - result.mean)
    assert not result.replay_is_bound


def test_a_replay_margin_that_cannot_be_measured_says_so(small):
    comparison = wordle.compare(lambda position: position.candidates, words=small)
    assert "too wide" in repr(comparison)
    assert "too wide" in repr(comparison.results["<lambda>"])


def test_the_target_seed_draws_other_targets(cli, capsys):
    usual, other = (wordle.simulate("smart", repeats=1, target_seed=seed) for seed in (0, 3))
    assert other.targets == tuple(wordle.word_lists("hunt").sample(500, 3)) != usual.targets
    assert other.provenance["target_seed"] == 3
    assert "target seed 3" in repr(other)
    assert wordle.compare("smart", repeats=1, target_seed=3).results["smart"].total == other.total
    assert json.loads(cli("simulate", "smart", "--repeats", 1, "--target-seed", 3, "--json")[1])["total"] == other.total
    wordle.simulate("random", target_seed=3)
    assert "target seed is not used" in capsys.readouterr().err


def test_every_printout_names_its_lists_targets_and_mode(cli):
    _, out, err = cli("compare", "smart", "random", "--targets", 20, "--hard")
    assert "original (2,315 answers, 12,972 allowed), 20 targets (drawn with target seed 0), hard mode" in out
    assert "smart plays on original here" in err
    assert "(hunt, normal mode)" in cli("trace", "smart", "sharp")[1]


def test_weights_give_a_weighted_mean(tmp_path, capsys):
    words = wordle.word_lists(["batch", "catch", "match"], weights={"batch": 1, "match": 3})
    result = wordle.simulate(lambda position: position.candidates[0], words)
    assert (result.mean, result.weighted_mean, result.summary()["weighted_mean"]) == (2, 2.5, 2.5)
    assert "does not use the list's weights" in capsys.readouterr().err
    assert "2.5000" in repr(result)
    result.save(tmp_path / "r.json")
    assert wordle.compare(tmp_path / "r.json").table["weighted_mean"].item() == 2.5
    assert wordle.simulate("weighted-entropy", words, targets=["catch"]).weighted_mean is None
    assert not capsys.readouterr().err
    assert "weighted_mean" not in made([[1], [2], [3]]).summary()


def test_a_folder_of_runs_is_gathered_with_a_column_for_what_varies(tmp_path, small, cli):
    runs = {
        "a.json": wordle.simulate("smart", small, targets=small.answers[:9], repeats=2),
        "b.txt": wordle.simulate("smart:prose=true", small, targets=small.answers[:9], repeats=2, hard=True),
        "deeper/c.json": wordle.simulate("smart", small, targets=small.answers[9:20], repeats=2, seed=1),
    }
    for name, result in runs.items():
        result.save(tmp_path / name)
    wordle.tree("entropy", small).save(tmp_path / "tree.json")
    (tmp_path / "junk.json").write_bytes(b"\xff[")
    comparison = wordle.compare(tmp_path)
    table = comparison.table.sort_values(["seed", "hard"])
    assert table.loc[:, :"games"].drop(columns="games").to_dict("list") == {
        "prose": ["default", True, "default"],
        "hard": [False, True, False],
        "target_list": ["9 as given", "9 as given", "11 as given"],
        "seed": [0, 0, 1],
    }
    assert list(table["mean"]) == [result.mean for result in runs.values()]
    assert len(comparison.differences) == 1
    status, out, _ = cli("compare", *(tmp_path / name for name in runs), "--json")
    assert status == 0
    assert [row["strategy"] for row in json.loads(out)["table"]] == list(comparison.results)
    (tmp_path / "empty").mkdir()
    assert "no stored results" in cli("compare", tmp_path / "empty")[2]


def test_an_unknown_ending_gets_a_note(tmp_path, cli):
    assert "JSON" in cli("simulate", "random", "--targets", 3, "--out", tmp_path / "r.xlsx")[2]
    assert not cli("simulate", "random", "--targets", 3, "--out", tmp_path / "r.json")[2]


def test_a_game_depends_only_on_seed_target_and_repeat():
    def tiger(**options):
        return list(wordle.simulate("dumb", **options).games.query("target == 'tiger'")["guesses"])

    alone = tiger(targets=["tiger"], repeats=6)
    assert tiger(targets=["sharp", "tiger"], repeats=9)[:6] == alone == tiger(targets=["tiger"] * 2, repeats=3)
    assert tiger(targets=["tiger"], repeats=6, seed=1) != alone


@pytest.mark.slow
@pytest.mark.parametrize("command", ["simulate smart --repeats 60 --json", "tree optimal --opener adieu --format json"])
def test_threads_change_nothing(command):
    one, many = (process(*command.split(), NUMBA_NUM_THREADS=threads) for threads in "15")
    assert one.returncode == 0
    assert one.stdout == many.stdout


def test_a_result_saves_and_loads(tmp_path, small):
    result = wordle.simulate("random", small, targets=[*small.answers, small.answers[0]], repeats=3)
    result.save(tmp_path / "new" / "result.json")
    loaded = wordle.load_result(tmp_path / "new" / "result.json")
    assert loaded.games.equals(result.games)
    assert loaded.summary() == result.summary()


def test_version_1_results_still_open():
    result = wordle.load_result(SAMPLES / "result-v1.json")
    assert (result.strategy, result.targets, len(result), result.total) == ("smart", ("sharp", "tiger"), 6, 41)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 3}, "format version 3"),
        ({"format": "wordle-tree"}, "not a result file"),
        ({"guesses": [[1]]}, "do not match"),
        ({"guesses": [[1, 2], [3]]}, "damaged"),
        ({"provenance": {}}, "damaged"),
    ],
)
def test_a_damaged_result_is_refused(tmp_path, change, message):
    (tmp_path / "r.json").write_text(json.dumps(json.loads((SAMPLES / "result-v1.json").read_text()) | change))
    with pytest.raises(wordle.WordleError, match=message):
        wordle.load_result(tmp_path / "r.json")


def test_a_comparison_pairs_by_word():
    comparison = wordle.compare({"b": made([[3], [4], [7]], True), "a": made([[2], [4], [5]])})
    assert list(comparison.table.index) == ["a", "b"]
    assert comparison.table.loc["b", ["lost", "worst", "basis"]].tolist() == [pytest.approx(1 / 3), 7, "exact"]
    pair = comparison.differences.iloc[0]
    assert pair[["difference", "wins", "ties", "losses", "basis"]].tolist() == [-1, 2, 1, 0, "sampled"]
    assert pair["high"] == pytest.approx(-1 + 4.303 / 3**0.5, rel=0.01)
    assert list(comparison.by_word("a", "b").index) == ["cc", "aa", "bb"]


def test_a_comparison_warns_of_different_lists_and_targets():
    hunt = wordle.simulate("smart", targets=["sharp", "tiger", "soral"], repeats=2)
    with pytest.warns(UserWarning) as caught:
        comparison = wordle.compare(hunt, "random", targets=["sharp", "tiger"])
    assert "different word lists" in str(caught[0].message)
    assert "only the 2" in str(caught[1].message)
    assert "different word lists" in repr(comparison)
    with pytest.raises(wordle.WordleError, match="share no target"):
        wordle.compare(hunt, "random", targets=["crane"])


def test_strategies_with_one_name_stay_apart(small):
    comparison = wordle.compare(lambda word: 0, lambda word: word.count("e"), words=small)
    assert set(comparison.results) == {"<lambda>", "<lambda> (2)"}
    assert "<lambda>" not in comparison._repr_html_()


def test_users_text_stays_text_in_csv_and_file_names(tmp_path):
    write_csv(tmp_path / "t.csv", pd.DataFrame({"=name": ["=1+1", 'a,"b"'], "gap": [-1.5, 2]}))
    assert (tmp_path / "t.csv").read_text() == '\'=name,gap\n\'=1+1,-1.5\n"a,""b""",2.0\n'
    assert file_name("../x/<lambda>:a=b") == "x-lambda-a-b"
