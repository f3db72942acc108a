import io
import json
import re
import shlex
import subprocess
import sys

import pytest
from conftest import ROOT

import wordle


@pytest.mark.slow
def test_simulate_defaults_to_the_posts_experiment(cli, tmp_path):
    status, out, _ = cli("simulate", "big-brain", "--json", "--out", tmp_path / "r.json")
    data = json.loads(out)
    assert status == 0
    assert data["games"] == sum(data["histogram"].values()) == 250_000
    assert data["ci95"][0] < data["mean"] < data["ci95"][1]
    assert data["max"] == max(map(int, data["histogram"]))
    assert wordle.load_result(tmp_path / "r.json").mean == data["mean"]
    assert json.loads(cli("simulate", "fontenot", "--json")[1])["total"] == 8157
    assert "for the mean over all 2,315 answers" in cli("simulate", "random", "--targets", "9")[1]


def test_one_sampled_game_gives_valid_json(cli):
    assert json.loads(cli("simulate", "random", "--targets", "1", "--json")[1])["ci95"] is None


def test_your_own_function_and_words_work_in_every_command(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def last(position):\n    print('hi')\n    return position.candidates[-1]\n")
    (tmp_path / "w.txt").write_text("CAT\nbat\nhat\nc4t\n")
    mine, lists = f"{tmp_path}/mine.py:last", ["--answers", tmp_path / "w.txt"]
    assert json.loads(cli("simulate", mine, *lists, "--json")[1])["histogram"] == {"1": 1, "2": 1, "3": 1}
    assert "last finds bat in 3" in cli("trace", mine, "bat", *lists)[1]
    assert cli("tree", f"{mine}:opener=cat", *lists, "--format", "paths")[1] == "cat,hat,bat\ncat\ncat,hat\n"
    assert json.loads(cli("compare", mine, "optimal", *lists, "--json")[1])["differences"][0]["difference"] == 0
    assert "would overwrite" in cli("tree", "entropy", *lists, "--out", tmp_path / "w.txt")[2]
    status, out, err = cli("words", tmp_path / "w.txt")
    assert (status, out) == (0, "cat\nbat\nhat\n")
    assert "'c4t' at line 4" in err


def test_verdicts_set_the_status(cli, tmp_path):
    assert cli("tree", "entropy", "--out", tmp_path / "t.txt")[0] == 0
    status, out, _ = cli("verify", tmp_path / "t.txt")
    assert status == 0
    assert "8020" in out
    assert cli("verify", tmp_path / "t.txt", "--hard")[0] == 1
    status, _, err = cli("tree", "optimal", "--opener", "salet", "--max-guesses", "4", "--out", tmp_path / "t.txt")
    assert status == 1
    assert "No strategy" in err
    assert wordle.load_tree(tmp_path / "t.txt").total == 8020


def test_solve_and_openers(cli):
    solved = json.loads(cli("solve", "raise=YBYBY", "fiend=BGYBB", "--json")[1])
    assert (solved["total"], solved["proven"]) == (12, True)
    assert re.search(
        r"1 +salet +exact +7920.*\n.*audio +at least +7921", cli("openers", "audio", "salet", "--top", 1)[1]
    )
    assert "2 of 2 openers are already settled" in cli("openers", "audio", "salet", "--top", 1)[2]


def test_suggest(cli, monkeypatch):
    data = json.loads(cli("suggest", "guava=2", "2", "2", "0", "0", "--json")[1])
    assert data["candidates"][:2] == ["guard", "guano"]
    assert data["suggestions"][0]["word"] == "guard"
    monkeypatch.setattr("sys.stdin", io.StringIO("guava gggbb\nzzzzz bbbbb\nundo\n"))
    out = cli("suggest", "--interactive")[1]
    assert "guano" in out
    assert "not an allowed word" in out
    assert out.count("14,855 words fit") == 2
    assert "on Windows, Ctrl-Z" in out


def test_play_then_review_the_share_text(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("zzzzz\nraise\ntiger\n"))
    status, out, _ = cli("play", "--answer", "tiger")
    assert status == 0
    assert "cost no turn" in out
    assert "(R) A (I) S (E)" in out
    assert "Wordle 2/6" in out
    monkeypatch.setattr("sys.stdin", io.StringIO(out))
    assert cli("review", "--share", "-", "raise", "tiger")[1] == cli("review", "tiger", "raise", "tiger")[1] != ""


def test_play_moves_to_todays_list_with_one_note(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("tarse\nraise\ntiger\n"))
    out = cli("play", "--answer", "tiger")[1]
    assert out.count("'nyt', which accepts tarse") == 1
    assert "You won in 3" in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "required"),
        ("simulate smrt", "Did you mean 'smart'"),
        ("simulate smart --repeat 5", "unrecognized arguments: --repeat"),
        ("simulate smart --repeats 0", "repeats must be"),
        ("simulate smart --repeats 999999", "over the limit"),
        ("simulate smart --seed -1", "seed must be"),
        ("simulate smart --opener cat", "3 letters"),
        ("simulate smart --out .", "it is a folder"),
        ("simulate entropy --length 6", "have 5 letters"),
        ("simulate entropy --answers absent", "Cannot read absent"),
        ("simulate entropy --words nyt --answers x", "not allowed with"),
        ("compare optimal entrpy", "Unknown strategy"),
        ("trace entropy cat", "3 letters"),
        ("trace smart zzzzz", "not an allowed word"),
        ("trace entropy strawberries --words hunt", "over 10 letters"),
        ("suggest recur=YYGYG", "No word fits once row 1"),
        ("suggest crane=GBBYB scone=BBBBB --hard", "Hard mode refuses"),
        ("openers --top 0", "top must be"),
        ("solve --openers many", "openers"),
        ("review tiger", "every guess"),
        ("review", "or --games FILE"),
        ("review --games absent", "Cannot read absent"),
        ("review --games absent --out chart.doc", "must end in .png"),
        ("review tiger crane --out chart.png", "only with --games"),
        ("play --answer tarse --words original", "not an allowed word"),
        ("reproduce --only nothing", "Unknown notebook"),
        ("reproduce --authors absent", "is missing"),
        ("reproduce --check --out absent", "no full results"),
    ],
)
def test_bad_input_gets_status_2_and_one_message(cli, tmp_path, monkeypatch, command, cause):
    monkeypatch.chdir(tmp_path)
    status, out, err = cli(*command.split())
    assert (status, out) == (2, "")
    assert cause in err
    assert err.count("wordle: ") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_readmes_examples_run(cli, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
    exec(next(code for language, code in blocks if language == "python"), {})
    assert "8,155" in capsys.readouterr().out
    lines = [line for _, code in blocks for line in code.splitlines() if line.startswith("wordle ")]
    assert lines
    for name in ("smart", "entropy"):  # what the papermill line leaves; test_notebooks.py runs that part
        wordle.simulate(name, "nyt", targets=20).save(f"runs/{name}.json")
    (tmp_path / "entries").mkdir()
    (tmp_path / "entries" / "first.py").write_text("def play(candidates): return candidates[0]")
    for line in lines:
        assert cli(*shlex.split(line, comments=True)[1:])[0] == 0, line


def test_the_manual_names_every_public_name_and_strategy():
    api, strategies = ((ROOT / "docs" / name).read_text() for name in ("api.md", "strategies.md"))
    modules = wordle, wordle.plots, wordle.studies, wordle.widgets
    assert [name for module in modules for name in module.__all__ if not re.search(rf"`{name}\b", api)] == []
    assert [name for name in wordle.STRATEGIES if f"`{name}`" not in strategies] == []


@pytest.mark.slow
def test_without_numba_games_are_played_and_the_rest_gets_one_message(tmp_path):
    (tmp_path / "words.txt").write_text("bat\ncat\nhat\n")
    program = """
import sys
sys.modules["numba"] = None
from wordle.cli import main
for command in sys.argv[1:]:
    print("status", main([*command.split(), "--answers", "words.txt"]), file=sys.stderr)
"""
    plain = ["simulate smart", "trace entropy cat", "compare random minimax", "tree entropy", "play"]
    compiled = ["solve", "openers", "suggest", "review cat bat cat", "simulate optimal"]
    command = [sys.executable, "-c", program, *plain, *compiled]
    err = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True).stderr
    assert re.findall(r"status (\d)", err) == ["0"] * len(plain) + ["2"] * len(compiled), err
    assert err.count("wordle: ") == err.count("need Numba") == len(compiled)
