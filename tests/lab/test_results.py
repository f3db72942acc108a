import json

import numpy as np
import pandas as pd
import pytest
from conftest import SAMPLES, process

import wordle
from wordle.files.disk import file_name, write_csv
from wordle.lab.result import Result


def made(turns, exact=False):
    return Result(["aa", "bb", "cc"], np.array(turns), exact, {"strategy": "<b>x</b>", "words": {"name": "w"}})


def test_the_figures_of_a_small_result():
    result = made([[1, 3], [4, 4], [5, 7]])
    assert (result.mean, result.total, result.max, result.won_within(6)) == (4, 24, 7, 5 / 6)
    assert result.histogram.to_dict() == {1: 1, 2: 0, 3: 1, 4: 2, 5: 1, 6: 0, 7: 1}
    assert list(made([[1, 3] * 5, [4, 4] * 5, [5, 7] * 5]).hardest(2).index) == ["cc", "bb"]
    assert list(result.convergence()["mean"]) == [10 / 3, 4]
    assert result.games.iloc[1].to_dict() == {"target": "aa", "repeat": 1, "guesses": 3}
    assert result.margin == pytest.approx(4.303 * (4 / 3 / 6) ** 0.5, rel=0.01)  # two targets show luck
    assert made([[2], [3], [4]], exact=True).ci95 == (3, 3)
    assert "<b>x" not in result._repr_html_()


def test_the_target_seed_draws_other_targets(cli):
    usual, other = (wordle.simulate("smart", repeats=1, target_seed=seed) for seed in (0, 3))
    assert other.targets == tuple(wordle.word_lists("hunt").sample(500, 3)) != usual.targets
    assert other.provenance["target_seed"] == 3
    assert "target seed 3" in repr(other)
    assert wordle.compare("smart", repeats=1, target_seed=3).results["smart"].total == other.total
    assert json.loads(cli("simulate", "smart", "--repeats", 1, "--target-seed", 3, "--json")[1])["total"] == other.total


def test_every_printout_names_its_lists_targets_and_mode(cli):
    _, out, _ = cli("compare", "smart", "random", "--targets", 20, "--hard")
    assert "original (2,315 answers, 12,972 allowed), 20 targets (drawn with target seed 0), hard mode" in out
    assert "(hunt, normal mode)" in cli("trace", "smart", "sharp")[1]


def test_weights_give_a_weighted_mean(tmp_path, capsys):
    words = wordle.word_lists(["batch", "catch", "match"], weights={"batch": 1, "match": 3})
    capsys.readouterr()
    result = wordle.simulate(lambda position: position.candidates[0], words)
    assert (result.mean, result.weighted_mean, result.summary()["weighted_mean"]) == (2, 2.5, 2.5)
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


@pytest.mark.parametrize("repeats", [1, 3])
def test_a_result_saves_and_loads(tmp_path, small, repeats):
    result = wordle.simulate("random", small, targets=[*small.answers, small.answers[0]], repeats=repeats)
    result.save(tmp_path / "new" / "result.json")
    loaded = wordle.load_result(tmp_path / "new" / "result.json")
    assert loaded.games.equals(result.games)
    assert loaded.summary() == result.summary()


@pytest.mark.parametrize(
    ("name", "strategy", "games", "total", "exact"),
    [
        ("v1", "smart", 6, 41, False),
        ("v1-sealed", "optimal", 5, 10, True),
        ("v2", "entropy", 4, 7, True),
        ("v3", "random", 4, 7, False),
        ("v3-naive", "entropy", 4, 7, True),
        ("v4", "random", 6, 12, False),
    ],
)
def test_results_of_every_version_open_whole(tmp_path, capsys, name, strategy, games, total, exact):
    result = wordle.load_result(SAMPLES / f"result-{name}.json")
    assert (result.strategy, len(result), result.total, result.exact) == (strategy, games, total, exact)
    assert not capsys.readouterr().err
    result.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text())["format_version"] == 4
    assert wordle.load_result(tmp_path / "again.json").summary() == result.summary()


def old_result(tmp_path, origin, **fields):
    record = json.loads((SAMPLES / "result-v1.json").read_text())
    record["provenance"]["targets"] = origin
    record |= {"targets": ["sharp", "tiger", "soral", "saner"], "guesses": [[3], [4], [4], [5]], **fields}
    (tmp_path / "old.json").write_text(json.dumps(record))
    return wordle.load_result(tmp_path / "old.json")


def test_an_old_result_on_drawn_targets_is_not_exact(tmp_path):
    assert old_result(tmp_path, "as given", exact=True).exact
    drawn = old_result(tmp_path, "drawn", exact=True)
    assert (drawn.deterministic, drawn.exact) == (True, False)
    assert drawn.margin == pytest.approx(3.182 * (2 / 3 / 4) ** 0.5, rel=0.01)


def test_an_old_result_of_one_round_keeps_its_margin(tmp_path):
    """These are the figures that the releases which wrote such files showed."""
    assert old_result(tmp_path, "as given", replay_variance=0.25).margin == pytest.approx(1.990 * 0.25, rel=0.002)
    assert old_result(tmp_path, "as given").margin == pytest.approx(3.182 * (2 / 3 / 4) ** 0.5, rel=0.002)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 5}, "format version 5"),
        ({"format": "wordle-tree"}, "not a result file"),
        ({"guesses": [[1]]}, "do not match"),
        ({"guesses": [[1, 2], [3]]}, "damaged"),
        ({"provenance": {}}, "damaged"),
        ({"replay_variance": -1}, "zero or more"),
        ({"replays": [[3], [3], [3]]}, "do not match"),
        ({"replays": [[0]]}, "should take 1 to"),
    ],
)
def test_a_damaged_result_is_refused(tmp_path, change, message):
    (tmp_path / "r.json").write_text(json.dumps(json.loads((SAMPLES / "result-v1.json").read_text()) | change))
    with pytest.raises(wordle.WordleError, match=message):
        wordle.load_result(tmp_path / "r.json")


def test_a_comparison_pairs_by_word():
    comparison = wordle.compare({"b": made([[3], [4], [7]], True), "a": made([[1, 3], [4, 4], [4, 6]])})
    assert list(comparison.table.index) == ["a", "b"]
    assert comparison.table.loc["b", ["lost", "worst", "basis"]].tolist() == [pytest.approx(1 / 3), 7, "exact"]
    pair = comparison.differences.iloc[0]
    assert pair[["difference", "wins", "ties", "losses", "basis"]].tolist() == [-1, 2, 1, 0, "sampled"]
    assert pair["margin"] == pytest.approx(comparison.table.loc["a", "margin"])  # b is exact
    assert list(comparison.by_word("a", "b").index) == ["cc", "aa", "bb"]


def test_strategies_with_one_name_stay_apart(small):
    comparison = wordle.compare(lambda word: 0, lambda word: word.count("e"), words=small)
    assert set(comparison.results) == {"<lambda>", "<lambda> (2)"}
    assert "<lambda>" not in comparison._repr_html_()


def test_users_text_stays_text_in_csv_and_file_names(tmp_path):
    write_csv(tmp_path / "t.csv", pd.DataFrame({"=name": ["=1+1", 'a,"b"'], "gap": [-1.5, 2]}))
    assert (tmp_path / "t.csv").read_text() == '\'=name,gap\n\'=1+1,-1.5\n"a,""b""",2.0\n'
    assert file_name("../x/<lambda>:a=b") == "x-lambda-a-b"
