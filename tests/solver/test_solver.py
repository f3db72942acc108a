"""The proven optima, as Alex Selby's solver found them."""

import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from conftest import ROOT
from jupyter_client.manager import start_new_kernel

import wordle
from wordle import studies

OPTIMA = [
    *(("original", opener, {}, total) for opener, total in [("salet", 7920), ("raise", 8014), ("crane", 7930)]),
    *(("original", opener, {}, total) for opener, total in [("adieu", 8370), ("audio", 8404), ("reast", 7923)]),
    *(("original", opener, {}, total) for opener, total in [("crate", 7926), ("trace", 7926), ("slate", 7928)]),
    ("original", "salet", {"max_guesses": 5}, 7920),
    ("original", "salet", {"hard": True}, 8122),
    ("original", "crane", {"hard": True}, 8155),
    ("original", "palet", {"hard": True, "max_guesses": 5}, 8206),
    ("original", "raise", {"guess_from": "answers"}, 8066),
    ("original", "slate", {"guess_from": "answers"}, 7973),
    ("nyt", "tarse", {}, 7883),
    ("nyt", "salet", {}, 7894),
]


@pytest.mark.slow
@pytest.mark.parametrize(("words", "opener", "rules", "total"), OPTIMA)
def test_proven_optima(words, opener, rules, total):
    solution = wordle.solve(words, opener=opener, **rules)
    verdict = wordle.verify(solution.tree, words, hard=rules.get("hard", False))
    assert solution.proven
    assert verdict.ok
    assert solution.total == verdict.total == total
    assert max(verdict.histogram) <= rules.get("max_guesses", 6)


def test_numpy_integers_are_taken_as_numbers():
    assert wordle.rank_openers(openers="salet", max_guesses=np.int32(6))["total"][0] == 7920
    assert wordle.solve(opener="salet", max_guesses=np.uint8(6), breadth=np.int32(50)).total == 7920


def test_the_longer_answer_list(shared):
    words = wordle.word_lists(shared / "wordlists" / "nyt-2023-answers.txt", "nyt")
    assert wordle.solve(words, opener="tarse").total == 11219


@pytest.mark.parametrize("rules", [{"max_guesses": 4}, {"max_guesses": 5, "hard": True}])
def test_impossibilities(rules):
    with pytest.raises(wordle.NoStrategyError, match="This is proven"):
        wordle.solve(opener="salet", **rules)


@pytest.mark.parametrize(("flags", "total"), [([], 7920), (["--hard"], 8122)])
def test_the_independent_judge_accepts_our_trees(shared, cli, tmp_path, flags, total):
    assert cli("tree", "optimal", "--opener", "salet", "--format", "paths", "--out", tmp_path / "t", *flags)[0] == 0
    lists = [f"data/original-{name}.txt" for name in ("answers", "guesses")]
    judge = [sys.executable, shared / "tools" / "check_tree.py", tmp_path / "t", *lists, *flags]
    assert json.loads(subprocess.check_output(judge, cwd=ROOT))["total"] == total


def test_a_result_says_whether_it_is_proven():
    shortlist, narrow = wordle.solve(openers=3), wordle.solve(opener="raise", breadth=1)
    assert not shortlist.proven
    assert "upper bound" in shortlist.search
    assert "3 most promising" in shortlist.search
    assert not narrow.proven
    assert narrow.total > 8014
    assert wordle.verify(narrow.tree).ok
    assert wordle.compare("optimal:breadth=1,opener=raise").table["basis"].item() == "exact, upper bound"
    with pytest.raises(wordle.NoStrategyError, match="A wider search"):
        wordle.solve(max_guesses=3)


def test_a_proof_names_its_rules(small, cli):
    assert "guessing only candidates" in repr(wordle.solve(small, guess_from="candidates", opener=small.answers[0]))
    rules = ["openers", "slate", "--guess-from", "answers", "--max-guesses", 5, "--hard"]
    said = "on original (2,315 answers), for the least total, within 5 guesses in hard mode, guessing only answers"
    assert said in cli(*rules)[2]
    assert said in json.loads(cli(*rules, "--json")[1])["search"]


def test_all_openers_gives_a_proof(small):
    swept, direct = wordle.solve(small, openers="all"), wordle.solve(small)
    assert swept.proven
    assert direct.proven
    assert swept.total == direct.total


@pytest.mark.parametrize("hard", [False, True])
def test_any_position_agrees_with_the_whole_tree(hard):
    paths = wordle.solve(opener="salet", hard=hard).tree.paths
    below = [len(path) - 1 for word, path in paths.items() if wordle.colours("salet", word) == "BYBBB"]
    assert wordle.solve(after="salet=BYBBB", hard=hard).total == sum(below)


def test_turns_already_played_count_against_the_limit():
    assert wordle.solve(after="raise=YBYBY fiend=BGYBB", max_guesses=4).total == 12
    with pytest.raises(wordle.NoStrategyError):
        wordle.solve(after="raise=YBYBY fiend=BGYBB", max_guesses=3)
    with pytest.raises(wordle.WordleError, match="No word fits recur"):
        wordle.solve(after="recur=YYGYG")


@pytest.mark.parametrize(("hard", "best"), [(False, 7920), (True, 8122)])
def test_the_stored_sweeps_cover_every_opener_and_match_the_solver(hard, best):
    table = studies.stored_sweep(hard)
    exact = table[table["status"] == "exact"]
    assert sorted(table["opener"]) == list(wordle.word_lists().guesses)
    assert (table["opener"][0], table["total"][0]) == ("salet", best)
    assert len(exact) >= 20
    sample = [*exact["opener"][:20:7], *table["opener"][20::3000]]
    again = wordle.rank_openers(openers=sample, hard=hard, bound=int(table["total"].max()))
    assert again["total"].tolist() == table.set_index("opener").loc[again["opener"], "total"].tolist()


@pytest.mark.parametrize(("deadline", "wins"), [(2, 150), (3, 1388)])
def test_the_most_wins_from_trace(cli, deadline, wins):
    found = json.loads(cli("solve", "--opener", "trace", "--objective", f"wins-in-{deadline}", "--json")[1])
    assert found["wins"] == wins
    assert found["proven"]
    assert "no limit" in found["search"]
    result = wordle.simulate(f"optimal:opener=trace,objective=wins-in-{deadline}")
    assert f"{wins:,}" in repr(result)
    assert found["words"] == "original"
    assert (result.games["guesses"] <= deadline).sum() == wins
    assert result.total == found["total"]


def test_weights_make_the_weighted_mean_the_default_objective(cli, tmp_path):
    (tmp_path / "a.txt").write_text("batch\ncatch\nhatch\nlatch\nmatch")
    (tmp_path / "g.txt").write_text("climb")
    (tmp_path / "w.csv").write_text("word,count\nbatch,0\ncatch,1\nhatch,1\nlatch,8\nmatch,90")
    lists = [
        "--answers",
        tmp_path / "a.txt",
        "--guesses",
        tmp_path / "g.txt",
        "--weights",
        tmp_path / "w.csv",
        "--json",
    ]
    for command, pick in [("solve", lambda data: data), ("openers", lambda data: data["openers"][0])]:
        plain = cli(command, *lists, "--objective", "total")[1]
        assert [pick(json.loads(plain))[name] for name in ("total", "weighted_mean")] == [10, pytest.approx(2)]
        weighted = cli(command, *lists)[1]
        assert [pick(json.loads(weighted))[name] for name in ("total", "weighted_mean")] == [15, pytest.approx(1.13)]
    words = wordle.word_lists(tmp_path / "a.txt", tmp_path / "g.txt", weights=tmp_path / "w.csv")
    assert wordle.solve(words).objective == "weighted"
    assert wordle.simulate("optimal", words).total == 15
    assert wordle.simulate("optimal:objective=total", words).total == 10


def test_without_weights_the_prior_is_used_and_named(small, capsys):
    solution = wordle.solve(small, objective="weighted")
    assert "equally likely" in capsys.readouterr().err
    assert solution.total == wordle.solve(small).total
    assert solution.weighted_mean == pytest.approx(solution.mean)
    turns = "salet=BBBBB courd=BYBBB bingo=BBBBY"
    chances = {one.word: one.probability for one in wordle.Assistant("all", history=turns).advice().candidates}
    paths = (solution := wordle.solve("all", after=turns, objective="weighted")).tree.paths
    assert solution.weighted_mean == pytest.approx(sum(chances[word] * len(path) for word, path in paths.items()))
    assert solution.tree.opener == max(chances, key=chances.get)
    assert len(chances) > 2


@pytest.mark.parametrize(
    ("objective", "weights", "message"),
    [
        ("wins-in-0", None, "N of wins-in-N must be a whole number from 1"),
        ("wins", None, "Unknown objective"),
        ("weighted", {"batch": 1}, "none for 1: catch"),
        ("total", {"batch": 1}, "none for 1: catch"),
        ("weighted", {"batch": 1, "catch": -1}, "-1"),
    ],
)
def test_a_bad_objective_gets_one_message(objective, weights, message):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.solve(wordle.word_lists(["batch", "catch"], weights=weights), objective=objective)


# This search takes hours, so only the interrupt can end it before the tests' generous time-outs.
ENDLESS = "wordle.solve('all', opener='qajaq')"


@pytest.mark.slow
def test_ctrl_c_stops_a_search():
    script = f"import wordle; wordle.solve(opener='salet'); print(flush=True); {ENDLESS}"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as search:
        search.stdout.readline()
        time.sleep(3)
        search.send_signal(signal.SIGINT)
        try:
            assert b"KeyboardInterrupt" in search.communicate(timeout=30)[1]
        finally:
            search.kill()


@pytest.mark.slow
def test_jupyters_interrupt_stops_a_search_and_the_kernel_goes_on():
    manager, client = start_new_kernel()
    try:
        client.execute_interactive("import wordle; wordle.solve(opener='salet')", timeout=120)
        client.execute(ENDLESS, stop_on_error=False)
        time.sleep(3)
        manager.interrupt_kernel()
        assert client.get_shell_msg(timeout=30)["content"]["ename"] == "KeyboardInterrupt"
        after = """
import threading
[thread.join() for thread in threading.enumerate() if thread.name.startswith("wordle")]
assert wordle.solve(opener="salet").total == 7920
"""
        assert client.execute_interactive(after, timeout=60)["content"]["status"] == "ok"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
