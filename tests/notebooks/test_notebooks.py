"""The notebooks with other parameters than their own, held to the API. test_reproduce.py runs the defaults."""

import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import matplotlib as mpl
import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import papermill
import pytest
from conftest import ROOT, SAMPLES
from IPython.display import Image, Markdown

import wordle
from wordle import studies
from wordle.publish import kernel, naming
from wordle.publish import report as notebook
from wordle.publish.runs import RUNS

pytestmark = pytest.mark.slow

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
RUSSIAN = """собака корова ворона дорога работа погода машина малина калина долина рябина камера карета ракета газета
    монета минута секрет молоко золото болото дерево облако яблоко сердце солнце журнал стакан карман фонарь словно
    солома корона голова борода победа беседа комета лопата палата""".split()  # noqa: SIM905
MINE = """
import time

def power(position, *, p=1.0):
    return position.best(position.is_candidate - (position.part_sizes() ** p).sum(axis=1))

def sleepy(position, rng):
    time.sleep(0.01)
    return position.candidates[0]
"""


def path_of(number):
    return next(path for path in NOTEBOOKS if path.name.startswith(number))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "ru.txt").write_text("\n".join(RUSSIAN), encoding="utf-8")
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    with mpl.rc_context():
        yield tmp_path
    plt.close("all")


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(notebook, "display", outputs.append)
    return outputs


@pytest.fixture
def run(shown, monkeypatch):
    """Run a notebook's first `cells` cells in this process. Charts are built but not drawn, which takes longest."""
    monkeypatch.setattr(notebook, "_picture", lambda *arguments: b"\x89PNG\r\n\x1a\n")

    def run(number, edit=lambda source: source, cells=None, **parameters):
        shown.clear()
        first, *rest = [cell.source for cell in nbformat.read(path_of(number), 4).cells if cell.cell_type == "code"]
        names = {"__name__": "__main__"}
        exec(first.replace("%reset -sf", ""), names)
        assert set(parameters) <= set(names)
        names |= parameters | {"In": [first]}
        monkeypatch.setattr(kernel, "_variables", lambda: names)
        for source in rest[:cells]:
            exec(edit(source), names)
        said = [one.data for one in shown if isinstance(one, Markdown)]
        prose = " ".join(" ".join(text for text in said if not text.startswith("```")).split())
        assert not re.search(r"\b(nan|inf)\b", prose)
        titles = [one.metadata["alt"] for one in shown if isinstance(one, Image)]
        code = "".join(text for text in said if text.startswith("```"))
        return SimpleNamespace(prose=prose, code=code, titles=titles, names=names)

    return run


def table(name):
    (path,) = Path("out/tables").glob(f"{name}*.csv")
    return pd.read_csv(path, index_col=0)


def files():
    return {path: path.read_bytes() for path in Path("out").rglob("[!.]*.*")}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_has_parameters_and_no_outputs_and_is_linked_and_run(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert cells[0].metadata.tags == ["parameters"]
    assert not any(cell.outputs for cell in cells)
    declared = re.findall(r"^(\w+) =", cells[0].source, re.MULTILINE)
    assert list(papermill.inspect_notebook(path)) == declared  # it cannot read a line whose comment has an "="
    assert "\n%reset -sf\n" in cells[0].source
    assert "wordle.Report(" in cells[1].source
    assert path.stem in {run.notebook for run in RUNS}
    assert path == NOTEBOOKS[0] or f"({path.name})" in nbformat.read(NOTEBOOKS[0], 4).cells[0].source


@pytest.mark.parametrize(
    ("number", "parameters"),
    [
        ("00", {"repeats": 0}),
        ("00", {"authors": "nowhere"}),
        ("01", {"words": "orignal"}),
        ("01", {"length": "five"}),
        ("01", {"language": "Russian!"}),
        ("01", {"letters": "ж"}),
        ("01", {"out": "ru.txt"}),
        ("02", {"strategy": "smrt"}),
        ("02", {"strategy": "big-brain:places=nowhere"}),
        ("02", {"strategy": "mine.py:power:q=2"}),
        ("02", {"strategy": "smart", "feedback": "counts"}),
        ("02", {"feedback": "colours"}),
        ("02", {"length": 0}),
        ("02", {"seed": None}),
        ("02", {"word": "wordle", "opener": "crane"}),
        ("02", {"authors": True, "length": 6}),
        ("02", {"targets": 0}),
        ("02", {"targets": "ru.txt"}),
        ("02", {"target_seed": -1}),
        ("02", {"hard": "maybe"}),
        ("02", {"opener": "zzzzz"}),
        ("02", {"word": "zzzzz"}),
        ("02", {"repeats": 10**6}),
        ("02", {"authors": True, "words": "nyt"}),
        ("03", {"word": "tigers"}),
        ("03", {"words": "missing.txt"}),
        ("04", {"strategies": ["entropy", "minimum"]}),
        ("04", {"strategies": []}),
        ("04", {"results": "nowhere"}),
        ("04", {"replays": 2.5}),
        ("05", {"hard": 2}),
        ("07", {"opener": "zzzzz"}),
        ("07", {"hard": "maybe"}),
        ("10", {"openers": "crane,cr"}),
        ("10", {"repeats": 1}),
        ("06", {"blends": "0,many"}),
        ("09", {"boards": 41, "words": "ru.txt"}),
        ("09", {"boards": "2,none"}),
        ("09", {"openers": ["crane", "cr"]}),
    ],
    ids=str,
)
def test_a_bad_parameter_stops_the_first_cell_and_is_named(run, number, parameters):
    with pytest.raises(wordle.WordleError, match=f"^Parameter `{next(iter(parameters))}`: ") as caught:
        run(number, cells=1, **parameters)
    assert caught.value._render_traceback_() == [str(caught.value)]


def test_parameters_are_read_as_papermill_passes_them():
    check = wordle.Report().check
    assert check("hard", "true", bool) is True
    assert check("blends", "0, 1.5 4", [float]) == [0, 1.5, 4]
    assert check("boards", 4, [range(9)]) == [4]
    assert check("word", False, wordle.word_lists().check) == "false"
    assert check("strategies", "smart:prose=true,hard=true,entropy", [str]) == ["smart:prose=true,hard=true", "entropy"]


def test_the_start_page_quotes_the_run_on_the_authors_inputs():
    means = pd.read_csv(ROOT / "results" / "authors" / "summary.csv", index_col=0)["mean"]
    quoted = f"we measure {means['dumb']:.2f}, {means['smart']:.3f} and {means['big-brain']:.3f} guesses"
    assert quoted in nbformat.read(NOTEBOOKS[0], 4).cells[0].source


def test_the_start_page_follows_its_parameters(run):
    smart = wordle.simulate("smart", repeats=2, seed=3)
    assert f"Smart {smart.mean:.2f}" in run("00", repeats=2, seed=3).prose


def test_letters_of_a_foreign_list_are_not_set_against_english(run):
    ran = run("01", words="ru.txt", language="ru", out="out")
    assert list(table("letters-place-counts").loc["а"]) == [sum(w[n] == "а" for w in RUSSIAN) for n in range(6)]
    assert list(table("letters-frequency")) == ["these words", "running text (ru)"]
    assert "English" not in ran.prose
    assert all("ru.txt" in title for title in ran.titles)
    opener = wordle.trace("big-brain", "собака", "ru.txt").guesses[0]
    scores = studies.top_scores("ru.txt", len(RUSSIAN)).set_index("word")["score"]
    assert scores[opener] == scores.max() == table("letters-top-words").iloc[0, 0]


def test_foreign_words_in_english_letters_are_not_set_against_english():
    assert list(studies.letter_shares(["kitabu", "rafiki", "mlango", "samaki"])) == ["these words"]
    assert "running English text" in studies.letter_shares("all")


def test_the_experiment_with_every_parameter_changed(run):
    options = {"targets": 12, "target_seed": 4, "hard": True, "opener": "карета", "repeats": 3, "seed": 1}
    ran = run("02", strategy="mine.py:power:p=2", words="ru.txt", out="out", **options)
    result = wordle.simulate("mine.py:power:p=2", "ru.txt", **options)
    assert f"**{result.mean:.3f}**" in ran.prose
    assert "post" not in ran.prose
    assert "def power(position" in ran.code
    assert "def official(" in ran.code
    assert all("ru.txt list, hard mode" in title for title in ran.titles)
    assert "def play_pool(" in ran.code
    (stored,) = Path("out/runs").iterdir()
    assert wordle.load_result(stored).summary() == result.summary()
    assert all(part in stored.name for part in ["power-p-2", "hard", "карета", "ru-txt", "target_seed-4"])
    draws = table("power*-draws")["mean"]
    again = [wordle.simulate("mine.py:power:p=2", "ru.txt", **options | {"target_seed": n}).mean for n in draws.index]
    assert list(draws) == pytest.approx(again, abs=1e-6)
    assert draws.nunique() > 1


@pytest.mark.parametrize("parameters", [{"targets": 1, "repeats": 1}, {"targets": "ru.txt", "repeats": 2}], ids=str)
def test_the_experiment_at_its_edges(run, parameters):
    ran = run("02", words="ru.txt", **parameters)
    assert f"**{wordle.simulate('smart', 'ru.txt', **parameters).mean:.3f}**" in ran.prose


@pytest.mark.parametrize(
    ("strategy", "lists"), [("smart", {"length": 3}), ("most-parts", {"answers": "ru.txt", "feedback": "counts"})]
)
def test_the_experiment_on_another_length_or_rule(run, strategy, lists):
    words = wordle.word_lists(**{"answers": "hunt"} | lists)
    parameters = {"words" if name == "answers" else name: value for name, value in lists.items()}
    ran = run("02", strategy=strategy, targets=30, repeats=2, **parameters)
    assert f"**{wordle.simulate(strategy, words, targets=30, repeats=2).mean:.3f}**" in ran.prose


def test_the_sample_game_may_have_any_length_in_hunts_dictionary(run):
    assert "finds PYTHON" in run("02", word="python", targets=5, repeats=1).titles[0]


def test_the_player_in_the_cell_is_smart_as_the_post_describes_it(run):
    play, words = run("02", cells=4).names["play"], wordle.word_lists("original")
    smart = wordle.strategy("smart", prose=True)
    for answer in ["eerie", "mamma", "sharp"]:
        position = wordle.Position.start(words)
        for guess in play(answer, words.answers, random.Random(0)):
            assert guess in smart(position)
            position = position.after(guess, wordle.colours(guess, answer))


def test_a_published_mean_stands_beside_hunts_own_targets(run, authors):
    assert "he published 5.17" in run("02", repeats=2, authors=str(authors.folder)).prose
    assert run("02", repeats=2, authors=str(authors.folder), hard=True).names["published"] is None


def test_the_posts_game_is_replayed_and_its_mean_is_kept_from_other_targets(run):
    ran = run("02", strategy="dumb", repeats=2)
    assert ran.names["published"] is None
    assert "24.99" not in ran.prose
    assert [caption[:3] for caption in ran.names["captions"]] == ["yes"] * 17
    pools = [int(re.sub(r"\D", "", caption)) for caption in ran.names["captions"]]
    dictionary = wordle.word_lists("hunt").answers
    assert pools[:2] == [len(dictionary), sum({"r", "h"} <= set(word) for word in dictionary) - 1]  # less FROTH


def test_a_sweep_overwrites_nothing_and_the_leaderboard_gathers_it(run):
    sweep = [{"strategy": "smart"}, {"strategy": "smart:prose=true"}, {"seed": 1}, {"hard": True}, {"target_seed": 1}]
    common, before = {"words": "ru.txt", "targets": 15, "repeats": 2}, {}
    for parameters in sweep:
        run("02", out="out", **common, **parameters)
        assert files().items() > before.items()
        before = files()
    assert len([path for path in before if "histogram" in path.name]) == 2 * len(sweep)  # a table and a chart
    run("02", out="out", **common, seed=1)
    assert files() == before

    ran = run("04", results="out", out="out", replays=1, repeats=1)
    board = pd.read_csv("out/tables/leaderboard-stored.csv")
    means = [wordle.simulate(**{"strategy": "smart"} | common | parameters).mean for parameters in sweep]
    assert list(board["mean"]) == pytest.approx(sorted(means), abs=1e-6)
    assert f"**{min(means):.4f}**" in ran.prose
    assert {"prose", "seed", "hard", "target_seed"} <= set(board)
    assert "repeats" not in board


def test_long_work_says_so_at_once(run, monkeypatch):
    with pytest.raises(wordle.WordleError, match=r"`strategy`: .* hours.*words=original.*optimal:breadth="):
        run("02", cells=1, strategy="optimal")
    assert "may take" in run("02", cells=1, strategy="optimal:breadth=5").prose
    assert "`optimal` is left out" in run("04", cells=4, words="all").prose
    assert "lower `repeats`" in run("02", cells=1, strategy="mine.py:sleepy", words="ru.txt", repeats=5000).prose
    assert not run("02", cells=1, strategy="mine.py:power", words="ru.txt", repeats=5000).prose


def test_fontenots_tree_on_a_foreign_list_in_hard_mode(run):
    ran = run("03", words="ru.txt", hard=True, out="out")
    tree = wordle.tree("fontenot", "ru.txt", hard=True)
    assert f"takes {tree.total} guesses for the {len(RUSSIAN)} answers" in ran.prose
    assert "published" not in ran.prose
    (path,) = Path("out/trees").iterdir()
    assert wordle.load_tree(path).paths == tree.paths
    assert re.fullmatch(r"fontenot-words-ru-txt-\w+-hard.json", path.name)
    assert "published" not in table("fontenot-counts")
    assert "def fontenot" in ran.code
    assert list(ran.names["examples"].values()) == ["BBYBY", "BYBGB", "BBYYY"]


def test_the_leaderboard_of_chosen_strategies(run):
    ran = run(
        "04", strategies="entropy smart mine.py:power:p=2", words="ru.txt", targets=20, hard=True, out="out", repeats=1
    )
    api = wordle.compare("entropy", "smart", "mine.py:power:p=2", words="ru.txt", targets=20, repeats=20, hard=True)
    assert table("leaderboard-hard")["mean"].to_dict() == pytest.approx(api.table["mean"].to_dict(), abs=1e-6)
    assert "ru.txt list, hard mode" in ran.titles[0]


def test_the_leaderboard_says_who_cannot_play_a_list(run):
    ran = run("04", words="ru.txt", replays=2, repeats=1, out="out")
    assert "`common-words` is left out" in ran.prose
    board = table("leaderboard-normal")
    assert len(board) == 10
    assert board["mean"].min() == pytest.approx(wordle.solve("ru.txt").mean, abs=1e-6)


@pytest.mark.parametrize("name", ["my_idea", "entropy"])
def test_the_tutorial_survives_a_renamed_function(run, name):
    def rename(source):
        return source.replace("gentle_power", name).replace("popular_letters", "vowels")

    ran = run("05", rename, words="ru.txt", hard=True, hunt_repeats=5, out="out")
    mine = ran.names[name]
    means = ran.names["comparison"].table["mean"]
    assert means[name if name == "my_idea" else "my entropy"] == wordle.simulate(mine, "ru.txt", hard=True).mean
    forgetful = wordle.strategy("smart", keep=ran.names["forgetful"])
    edited = wordle.simulate(forgetful, "ru.txt", targets=40, repeats=5, hard=True)
    assert table("tutorial-rules")["mean"]["edited"] == pytest.approx(edited.mean)
    assert sorted(ran.names["first_half"] + ran.names["second_half"]) == sorted(RUSSIAN)


def test_the_tutorials_rule_is_smarts_but_for_one_line(run):
    ran = run("05", lambda source: source.replace("return True  # Smart has: ", ""), cells=4, hunt_repeats=2)
    smart, edited = (ran.names["rules"].results[label] for label in ("smart", "edited"))
    assert len(smart) == 1000
    assert smart.games.equals(edited.games)
    assert "def smart_rule" in ran.code


@pytest.mark.parametrize("hard", [False, True])
def test_the_best_play_on_a_foreign_list(run, hard):
    shown, best = run("07", words="ru.txt", hard=hard, out="out"), wordle.solve("ru.txt", hard=hard)
    assert f"**{best.mean:.4f}**" in shown.prose
    assert table("optimal-top-openers")["total"].iloc[0] == best.total
    most = wordle.solve("ru.txt", hard=hard, opener=best.tree.opener, objective="wins-in-2").wins
    assert table("optimal-wins")["most wins"][2] == most
    assert all("ru.txt" in title for title in shown.titles)
    few = shown.names["few"]
    assert shown.names["least_total"](few.answers, few.guesses) == wordle.solve(few).total
    assert "every opener is searched now" in shown.prose


def test_a_poor_opener_is_not_called_the_best(run):
    prose = run("07", opener="adieu", openers=["adieu"]).prose
    assert "from ADIEU within 6 guesses is 8,370" in prose
    assert "The best opener of all is SALET, with 7,920" in prose
    assert "searched now" not in prose


@pytest.mark.parametrize("number", ["07", "10"])
def test_a_search_of_days_is_refused_at_once(run, number):
    with pytest.raises(wordle.WordleError, match=r"^Parameter `words`: .* would take days"):
        run(number, cells=1, words="all")


@pytest.mark.parametrize("hard", [False, True])
def test_the_openers_of_a_foreign_list(run, hard):
    shown = run("10", words="ru.txt", hard=hard, openers="собака,ворона", repeats=3, out="out")
    assert table("openers-mine")["total"]["ворона"] == wordle.solve("ru.txt", opener="ворона", hard=hard).total
    pair = table("openers-pairs").iloc[0]
    assert pair["total"] == wordle.solve("ru.txt", opener=pair["opener"], hard=hard).total
    assert f"pair is {pair['opener'].upper()}" in shown.prose
    assert shown.names["checked"].empty


def test_other_games_on_a_foreign_list(run):
    ran = run("09", cells=14, words="ru.txt", boards="1,3", games=20, seed=2, out="out")
    play, deal, all_at_once = (ran.names[name] for name in ("play", "deal", "all_at_once"))
    games = [(answers, play(all_at_once, answers)) for answers in deal(3)]
    assert all(set(answers) <= set(guesses) and guesses[-1] in answers for answers, guesses in games)
    assert table("boards-strategies").loc[3, "mean"].iloc[-1] == sum(len(guesses) for _, guesses in games) / 20
    alone = ran.names["easiest_first"]
    result = wordle.simulate(lambda position: alone([position]), "ru.txt", targets=[answer for (answer,) in deal(1)])
    assert table("boards-strategies").loc[1, "mean"].iloc[1] == pytest.approx(result.mean)

    def wins(line):
        left = RUSSIAN
        for guess in line:
            rows = [wordle.colours(guess, word) for word in left]
            row = min(rows, key=lambda row: (-rows.count(row), row.count("G"), row.count("Y"), row))
            left = [word for word, its in zip(left, rows, strict=True) if its == row]
        return row == "GGGGGG"

    line = ran.names["line"]
    assert wins(line)
    assert not any(map(wins, product(RUSSIAN, repeat=len(line) - 1)))


def test_a_narrow_search_of_absurdle_proves_nothing(run):
    assert not run("09", cells=14, boards=2, games=2, words="hunt", breadth=2).names["proven"]


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_chart_has_the_format_asked_for_and_the_same_bytes_every_time(shown, monkeypatch, ending, start):
    def draw(out, name):
        wordle.Report(out).chart(wordle.plots.board("crane=BYGBB"), name)
        (path,) = Path(out, "charts").iterdir()
        return path.name, path.read_bytes()

    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    name, content = draw("first", f"x.{ending}")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000")
    monkeypatch.setenv("WORDLE_CHART_FORMAT", ending)
    assert name == f"x.{ending}"
    assert content.startswith(start)
    assert draw("second", "x") == (name, content)
    assert shown[0].data.startswith(b"\x89PNG")


def test_the_dpi_changes_the_file_and_not_the_notebook(shown, monkeypatch):
    monkeypatch.setenv("WORDLE_CHART_DPI", "50")
    wordle.Report("out").chart(plt.subplots(figsize=(2, 1))[1], "x")
    assert plt.imread("out/charts/x.png").shape[:2] == (50, 100)
    assert int.from_bytes(shown[0].data[16:20]) == 220


def test_a_note_keeps_a_lists_name_as_text(shown):
    wordle.Report().warn("`<i>` cannot play <b>&.txt")
    assert shown[0].data.endswith(r"`<i>` cannot play \<b>\&.txt")


def test_a_report_keeps_the_callers_theme():
    plt.style.use("dark_background")
    wordle.Report()
    assert (mpl.rcParams["axes.facecolor"], mpl.rcParams["text.color"]) == ("black", "white")


def test_runs_at_the_same_time_get_names_of_their_own(folder):
    with ThreadPoolExecutor(4) as pool:
        paths = list(pool.map(lambda p: naming.claim(folder / "out", "x.csv", {"p": p}), ["1.5", "1-5", "1,5", "1 5"]))
    assert len(set(paths)) == 4
    assert folder / "out" / "x.csv" in paths


def test_version_1_ledgers_still_open(folder):
    (folder / naming.LEDGER).write_bytes((SAMPLES / "names-v1.json").read_bytes())
    names = [naming.claim(folder, "summary.csv", {"seed": seed}).name for seed in "01"]
    assert names == ["summary.csv", "summary-seed-1.csv"]
    assert naming.claim(folder, "summary.csv", {}).name == "summary-seed-default.csv"


def test_plain_papermill_from_anywhere_and_a_note_reaches_its_terminal(folder):
    parameters = ["-p", "strategy", "big-brain", "-p", "repeats", "2", "-p", "word", "False", "-p", "hard", "false"]
    source = nbformat.read(path_of("02"), 4)
    source.cells.append(nbformat.v4.new_code_cell("report.warn('A word for ' + 'the terminal')"))
    nbformat.write(source, "in.ipynb")
    before = set(folder.iterdir())
    command = [sys.executable, "-m", "papermill", "in.ipynb", "out.ipynb", *parameters]
    assert "A word for the terminal" in subprocess.run(command, check=True, capture_output=True, text=True).stderr
    text = Path("out.ipynb").read_text(encoding="utf-8")
    assert "1,000 (500 targets × 2)" in text
    assert f"**{wordle.simulate('big-brain', repeats=2).mean:.3f}**" in text
    assert f"finds FALSE in {len(wordle.trace('big-brain', 'false'))} guesses" in text
    assert set(folder.iterdir()) - before == {folder / "out.ipynb"}


def test_papermill_refuses_a_misspelt_parameter_in_one_line():
    with pytest.raises(papermill.PapermillExecutionError, match="Did you mean 'repeats'") as caught:
        papermill.execute_notebook(path_of("02"), "out.ipynb", {"repeat": 2})
    assert len(caught.value.traceback) == 1
