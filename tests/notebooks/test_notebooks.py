"""The notebooks with other parameters than their own, held to the API. test_reproduce.py runs the defaults."""

import random
import re
import subprocess
import sys
import textwrap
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
from answers import LABEL, opening_answer, unsupported
from conftest import ROOT, SAMPLES
from IPython.display import HTML, Image, Markdown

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
def power(position, *, p=1.0):
    return position.best(position.is_candidate - (position.part_sizes() ** p).sum(axis=1))
"""


def path_of(number):
    return next(path for path in NOTEBOOKS if path.name.startswith(number))


def code_of(path):
    """The source of each code cell, from the parameters on."""
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"][1:]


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
    """Run a notebook in this process: all of it, so many `cells`, or up to the cell that has the text `until`.

    Charts are built but not drawn, which takes longest.
    """
    monkeypatch.setattr(notebook, "_picture", lambda *arguments: b"\x89PNG\r\n\x1a\n")
    monkeypatch.setattr(notebook, "_compact", lambda png: png)

    def run(number, edit=lambda source: source, cells=None, until=None, **parameters):
        shown.clear()
        first, *rest = code_of(path_of(number))
        names = {"__name__": "__main__"}
        exec(first, names)
        assert set(parameters) <= set(names)
        names |= parameters | {"In": [first]}
        monkeypatch.setattr(kernel, "_variables", lambda: names)
        for source in rest[:cells]:
            exec(edit(source), names)
            if until and until in source:
                break
        said = [one.data for one in shown if isinstance(one, Markdown)]
        prose = " ".join(" ".join(text for text in said if not text.startswith("```")).split())
        assert not re.search(r"\b(nan|inf)\b", prose)
        tables = [one.data for one in shown if isinstance(one, HTML)]
        titles = [one.metadata["alt"] for one in shown if isinstance(one, Image)]
        code = "".join(text for text in said if text.startswith("```"))
        return SimpleNamespace(prose=prose, code=code, titles=titles, tables=tables, names=names)

    return run


def table(name):
    (path,) = Path("out/tables").glob(f"{name}*.csv")
    return pd.read_csv(path, index_col=0)


def files():
    return {path: path.read_bytes() for path in Path("out").rglob("[!.]*.*")}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_has_parameters_and_no_outputs_and_is_linked_and_run(path):
    reset, *cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert reset.source.endswith("\n%reset -sf")  # a syntax error among the parameters cannot keep it from running
    assert reset.metadata.tags == ["live"]
    assert cells[0].metadata.tags == ["parameters"]
    assert not any(cell.outputs for cell in cells)
    declared = re.findall(r"^(\w+) =", cells[0].source, re.MULTILINE)
    assert list(papermill.inspect_notebook(path)) == declared  # it cannot read a line whose comment has an "="
    assert "wordle.Report(" in cells[1].source
    assert path.stem in {run.notebook for run in RUNS}
    assert path == NOTEBOOKS[0] or f"({path.name})" in NOTEBOOKS[0].read_text(encoding="utf-8")
    assert opening_answer(path).strip()


def test_a_figure_that_a_notebook_does_not_compute_is_found():
    answer = f"# How many?\n\n{LABEL} SALET needs 7,920, or 3.42 each, and [TARSE](10-openers.ipynb) 84%.\n\n1999"
    shows = [{"text/html": "<td>salet</td><td>7920</td><td>3.4212</td>"}, {"text/markdown": "```python\n3.42\n```"}]
    outputs = [nbformat.v4.new_output("display_data", data) for data in shows]
    cells = [nbformat.v4.new_markdown_cell(answer), nbformat.v4.new_code_cell("84", outputs=outputs)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "ran.ipynb")
    assert unsupported("ran.ipynb") == ["3.42", "TARSE", "84%"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_setup_cell_can_be_run_again(run, path):
    names = run(path.stem, cells=1).names
    setup = code_of(path)[1]
    before = {name: str(value) for name, value in kernel.notebook_parameters().items()}
    exec(setup, names)
    assert {name: str(value) for name, value in kernel.notebook_parameters().items()} == before


RU = {"words": "ru.txt"}


@pytest.mark.parametrize(
    ("number", "parameters", "message"),
    [
        ("00", {"repeats": 0}, "repeats must be"),
        ("00", {"authors": "nowhere"}, "`authors`: .*nowhere"),
        ("01", {"words": "orignal"}, "orignal"),
        ("01", {"words": 2025.1}, "2025.1"),
        ("01", {"length": "five"}, "length must be"),
        ("01", {"language": "Russian!", **RU}, "Russian!"),
        ("01", {"letters": "ж"}, "`letters`"),
        ("01", {"letters": ","}, "`letters`"),
        ("01", {"out": "ru.txt"}, "`out`"),
        ("01", {"out": 2025.1}, "`out`: .*-r out"),
        ("01", {"out": 120}, "`out`: .*-r out"),
        ("01", {"out": False}, "`out`: .*-r out"),
        ("02", {"strategy": "smrt"}, "Did you mean 'smart'"),
        ("02", {"strategy": "big-brain:places=nowhere", **RU}, "nowhere"),
        ("02", {"strategy": "mine.py:power:q=2"}, "'q'"),
        ("02", {"strategy": "optimal"}, "would take days"),
        ("02", {"strategy": "optimal", "hard": True}, "would take days"),
        ("02", {"feedback": "counts", **RU}, "left the pool empty"),
        ("02", {"feedback": "colours"}, "feedback rule 'colours'"),
        ("02", {"length": 0}, "length must be"),
        ("02", {"seed": None}, "seed must be"),
        ("02", {"targets": 0, **RU}, "to draw must be"),
        ("02", {"targets": "nyt", **RU}, "letters"),
        ("02", {"target_seed": -1, **RU}, "target_seed must be"),
        ("02", {"target_seed": 1, **RU}, "target seed"),
        ("02", {"hard": "maybe"}, "`hard`"),
        ("02", {"opener": "zzzzzz", **RU}, "zzzzzz"),
        ("02", {"word": 120, **RU}, "'120' has 3 letters"),
        ("02", {"repeats": 0}, "`repeats`"),
        ("03", {"word": "tiger", **RU}, "tiger"),
        ("03", {"words": "missing.txt"}, "missing.txt"),
        ("04", {"strategies": ["entropy", "minimum"]}, "`strategies`: .*minimum"),
        ("04", {"strategies": []}, "`strategies`"),
        ("04", {"strategies": "common-words", **RU}, "language"),
        ("04", {"results": "nowhere"}, "nowhere"),
        ("04", {"replays": 2.5}, "`replays`"),
        ("04", {"targets": 0}, "to draw must be"),
        ("04", {"seed": -1}, "seed.* must be"),
        ("05", {"hard": 2}, "`hard`"),
        ("06", {"blends": "0,many"}, "`blends`"),
        ("06", {"repeats": 0}, "`repeats`"),
        ("07", {"opener": "zzzzz"}, "zzzzz"),
        ("07", {"hard": "maybe"}, "`hard`"),
        ("07", {"words": "all"}, "would take days"),
        ("09", {"boards": 41, **RU}, "`boards`"),
        ("09", {"boards": "2,none"}, "`boards`"),
        ("09", {"openers": ["crane", "cr"]}, "`openers`"),
        ("10", {"openers": "crane,cr"}, "`openers`"),
        ("10", {"repeats": 1}, "`repeats`"),
        ("10", {"words": "all"}, "would take days"),
    ],
    ids=str,
)
def test_a_bad_parameter_gets_one_message(run, shown, number, parameters, message):
    with pytest.raises(wordle.WordleError, match=message) as caught:
        run(number, **parameters)
    assert len(caught.value._render_traceback_()) == 1
    assert not any("left out" in one.data for one in shown if isinstance(one, Markdown))


@pytest.mark.parametrize(
    ("number", "parameters"), [("02", {"words": "nyt"}), ("02", {"length": 6}), ("02", {"targets": 5}), ("03", RU)]
)
def test_the_authors_inputs_are_refused_with_other_words(run, authors, number, parameters):
    with pytest.raises(wordle.WordleError, match=r"`authors` gives .* so leave `words`"):
        run(number, authors=str(authors.folder), **parameters)


def test_a_strategys_own_exception_keeps_its_traceback():
    with pytest.raises(wordle.StrategyError) as caught:
        wordle.simulate(lambda position: 1 / 0, "ru.txt")
    assert "1 / 0" in "".join(caught.value._render_traceback_()[:-1])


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


def test_the_start_page_follows_its_parameters_and_can_fail(run, monkeypatch):
    monkeypatch.setitem(studies.PUBLISHED, "fontenot", 9.99)
    prose = run("00", repeats=2, seed=3).prose
    assert f"Smart {wordle.simulate('smart', repeats=2, seed=3).mean:.2f}" in prose
    assert "Not every figure holds up: 12 of their 13 claims" in prose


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
    options = {"targets": 12, "target_seed": 4, "hard": True, "opener": "карета", "seed": 1}
    ran = run("02", strategy="mine.py:power:p=2", words="ru.txt", out="out", **options)
    result = wordle.simulate("mine.py:power:p=2", "ru.txt", **options)
    assert f"**{result.mean:.3f}**" in ran.prose
    assert f"wins {100 * result.won_within(6):.2f} ± {100 * result.won_margin(6):.2f}%" in ran.prose
    assert "post" not in ran.prose
    assert all("ru.txt list" in title and "hard mode" in title for title in ran.titles)
    (stored,) = Path("out/runs").iterdir()
    assert wordle.load_result(stored).summary() == result.summary()
    assert all(part in stored.name for part in ["power-p-2", "hard", "карета", "ru-txt", "target_seed-4"])
    assert table("power*-hardest")["mean"].to_dict() == result.hardest(8)["mean"].to_dict()
    assert table("power*-histogram")["games"].to_dict() == result.histogram.to_dict()


def test_the_experiment_shows_no_figure_from_another_setting(run):
    ran = run("02", strategy="dumb", hard=True, targets=40, repeats=10, out="out")
    result = wordle.simulate("dumb", hard=True, targets=40, repeats=10)
    of_the_mean = [f"{result.mean:.3f}", f"{result.margin:.3f}"]
    of_the_wins = [f"{100 * result.won_within(6):.2f}", f"{100 * result.won_margin(6):.2f}"]
    assert re.findall(r"\d+\.\d+", ran.prose) == of_the_mean + of_the_wins
    assert len(ran.titles) == 3
    assert all("Dumb" in title and "hard mode" in title for title in ran.titles)
    assert len(ran.tables) == 1
    assert dict(table("dumb*-hardest")["mean"]) == pytest.approx(dict(result.hardest(8)["mean"]))
    assert list(table("dumb*-convergence")["mean"]) == pytest.approx(list(result.convergence()["mean"]))


@pytest.mark.parametrize(
    "parameters", [{"targets": 1, "repeats": 1}, {"targets": "ru.txt", "repeats": 2}, {"repeats": 2}], ids=str
)
def test_the_experiment_at_its_edges(run, parameters):
    ran = run("02", words="ru.txt", **parameters)
    assert f"**{wordle.simulate('smart', 'ru.txt', **parameters).mean:.3f}**" in ran.prose
    assert "Set `repeats` to 10 or more" in ran.prose


@pytest.mark.parametrize(("strategy", "mean"), [("entropy", "3.428"), ("most-parts", "3.430")])
def test_the_experiment_plays_every_answer_of_another_list_once_if_luck_has_no_part(run, strategy, mean):
    ran = run("02", strategy=strategy, words="nyt")
    assert f"**{mean}** guesses on average (exact)" in ran.prose
    assert len(ran.names["result"]) == 2309


@pytest.mark.parametrize(
    ("strategy", "lists"), [("smart", {"length": 3}), ("most-parts", {"answers": "ru.txt", "feedback": "counts"})]
)
def test_the_experiment_on_another_length_or_rule(run, strategy, lists):
    words = wordle.word_lists(**{"answers": "hunt"} | lists)
    parameters = {"words" if name == "answers" else name: value for name, value in lists.items()}
    ran = run("02", strategy=strategy, targets=30, repeats=2, **parameters)
    assert f"**{wordle.simulate(strategy, words, targets=30, repeats=2).mean:.3f}**" in ran.prose


def test_the_sample_game_may_have_any_length_in_hunts_dictionary(run):
    assert "finds PYTHON" in run("02", word="python", until="wordle.trace(").titles[0]


def test_the_player_in_the_cell_is_smart_as_the_post_describes_it(run):
    play, words = run("16", until="def play(").names["play"], wordle.word_lists("original")
    smart = wordle.strategy("smart", prose=True)
    for answer in ["eerie", "mamma", "sharp"]:
        position = wordle.Position.start(words)
        for guess in play(answer, words.answers, random.Random(0)):
            assert guess in smart(position)
            position = position.after(guess, wordle.colours(guess, answer))


def test_a_published_mean_stands_beside_hunts_own_targets(run, authors):
    options = {"repeats": 2, "authors": str(authors.folder), "until": "published = "}
    assert run("02", **options).names["published"] == 5.17
    assert run("02", **options, hard=True).names["published"] is None


def test_a_published_mean_is_kept_from_other_targets(run):
    ran = run("02", strategy="dumb", repeats=2, until="published = ")
    assert len(ran.names["result"].targets) == 500
    assert ran.names["published"] is None


def test_the_posts_games_are_replayed(run):
    ran = run("16", lambda source: source.replace("k=300", "k=2"), until="def replay(")
    assert [re.findall(r"\d+", title) for title in ran.titles] == [["17", "17"], ["5", "5"], ["5", "5"]]
    captions = [text.get_text() for text in ran.names["replay"]("dumb").texts if "choice" in text.get_text()]
    pools = [int(re.sub(r"\D", "", caption)) for caption in captions]
    dictionary = wordle.word_lists("hunt").answers
    assert pools[:2] == [len(dictionary), sum({"r", "h"} <= set(word) for word in dictionary) - 1]  # less FROTH


def test_the_exercise_makes_the_player_in_the_cell_into_dumb(run):
    exercises = nbformat.read(path_of("16"), 4).cells[-1].source
    lines = "".join(f" {line}\n" for line in exercises.splitlines() if line.startswith(" " * 7))

    def as_written(source):
        return re.sub(r" +if letter == .*(?=    return)", textwrap.indent(lines, " " * 4), source, flags=re.DOTALL)

    play = run("16", as_written, until="def play(").names["play"]
    words = wordle.word_lists("original")
    pools = []

    def choice(pool):
        pools.append(list(pool))
        return pool[len(pool) // 2]

    position = wordle.Position.start(words)
    for turn, guess in enumerate(play("sharp", words.answers, SimpleNamespace(choice=choice))):
        assert pools[turn] == list(wordle.strategy("dumb")(position))
        position = position.after(guess, wordle.colours(guess, "sharp"))
    assert len(pools) > 6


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
    assert f"**{min(means):.2f} ± " in ran.prose
    assert {"prose", "seed", "hard", "target_seed"} <= set(board)
    assert "repeats" not in board


def test_a_run_in_another_mode_has_it_in_its_names_however_it_is_spelt(run):
    for hard in (True, "true", "false"):
        run("03", words="ru.txt", hard=hard, out="out", until="fontenot-openers.csv")
    assert sorted(path.stem.endswith("-hard") for path in Path("out/tables").iterdir()) == [False, True]


def test_the_leaderboard_makes_no_search_of_hours(run):
    assert "optimal" not in run("04", words="all", until="field = ").names["field"]


@pytest.mark.parametrize(("hard", "total"), [(False, 7920), (True, 8122)])
def test_the_leaderboard_calls_the_least_total_proven(run, hard, total):
    (row,) = run("04", strategies="optimal", hard=hard, replays=1, until="boards = ").names["board"].table.itertuples()
    assert round(row.mean * 2315) == total
    assert row.basis == "exact, proven"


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
        "04",
        strategies="entropy smart mine.py:power:p=2",
        words="ru.txt",
        targets=20,
        hard=True,
        out="out",
        until="by_word",
    )
    api = wordle.compare("entropy", "smart", "mine.py:power:p=2", words="ru.txt", targets=20, repeats=20, hard=True)
    assert table("leaderboard-hard")["mean"].to_dict() == pytest.approx(api.table["mean"].to_dict(), abs=1e-6)
    best = api.results[api.table.index[0]]
    assert f"with {best.mean:.3f} ± {best.margin:.3f} guesses — in hard mode, on ru.txt list" in ran.titles[0]
    assert ran.titles[0].endswith("20 targets")


def test_the_leaderboard_of_a_folder(run, shown):
    Path("class").mkdir()
    Path("class/ann.py").write_text("def play(candidates): return candidates[-1]")
    Path("class/bo.py").write_text("def play(:")
    options = {"words": "ru.txt", "hard": False, "replays": 1, "repeats": 1}
    ran = run("04", tournament="class", strategies="entropy", out="out", **options)
    means = {"entropy": "entropy", "ann.py": "class/ann.py:play"}
    means = {label: wordle.simulate(strategy, "ru.txt").mean for label, strategy in means.items()}
    assert table("leaderboard-normal*tournament")["mean"].to_dict() == pytest.approx(means, abs=1e-6)
    assert all(f"`{label}` (**{mean:.2f}**)" in ran.prose for label, mean in means.items())
    assert any("bo.py" in one.data and "syntax error" in one.data for one in shown if not isinstance(one, Image))
    hunts, fontenots = wordle.simulate("big-brain", repeats=1), wordle.simulate("fontenot")
    assert f"leads Big Brain by {hunts.mean - fontenots.mean:.2f} ± {hunts.margin:.2f} guesses" in ran.prose


def test_the_leaderboard_says_who_cannot_play_a_list(run):
    ran = run("04", words="ru.txt", replays=2, out="out", until="by_word")
    assert "`common-words` is left out" in ran.prose
    board = table("leaderboard-normal")
    assert len(board) == 10
    assert board["mean"].min() == pytest.approx(wordle.solve("ru.txt").mean, abs=1e-6)


@pytest.mark.parametrize("name", ["my_idea", "entropy"])
def test_the_tutorial_survives_a_renamed_function(run, name):
    def rename(source):
        return source.replace("gentle_power", name).replace("popular_letters", "vowels")

    ran = run("05", rename, words="ru.txt", hard=True, repeats=5, out="out")
    mean = wordle.simulate(ran.names[name], "ru.txt", hard=True).mean
    assert ran.names["comparison"].table["mean"][name] == mean
    assert f"against {wordle.simulate('entropy', 'ru.txt', hard=True).mean:.2f} for `entropy`" in ran.prose
    forgetful = wordle.strategy("smart", keep=ran.names["forgetful"])
    edited = wordle.simulate(forgetful, "ru.txt", repeats=5, hard=True)
    assert table("tutorial-filters")["mean"]["edited"] == pytest.approx(edited.mean)
    games = [wordle.trace(ran.names[name], answer, "ru.txt", hard=True) for answer in RUSSIAN]
    won = 100 * sum(len(game) <= 2 for game in games) / len(games)
    assert float(table("tutorial-moves")["% won already"].astype(str)[name]) == pytest.approx(won, abs=0.05)
    assert sorted(ran.names["first_half"] + ran.names["second_half"]) == sorted(RUSSIAN)


def test_the_tutorials_filter_is_smarts_but_for_one_line(run):
    def restore(source):
        if "gentle_power" in source or "comparison." in source:  # the slow cells before it
            return ""
        return source.replace("return True  # Smart has: ", "")

    ran = run("05", restore, until="filters = ", repeats=1, hunt_repeats=2)
    smart, edited = (ran.names["filters"].results[label] for label in ("smart", "edited"))
    assert len(smart) == 1000
    assert smart.games.equals(edited.games)
    assert "def smart_rule" in ran.code


@pytest.mark.parametrize("hard", [False, True])
def test_the_best_play_on_a_foreign_list(run, hard):
    shown, best = run("07", words="ru.txt", hard=hard, out="out"), wordle.solve("ru.txt", hard=hard)
    assert f"is {best.total:,}. That is **{best.mean:.2f}**" in shown.prose
    assert table("optimal-top-openers")["total"].iloc[0] == best.total
    most = wordle.solve("ru.txt", hard=hard, opener=best.tree.opener, objective="wins-in-2").wins
    assert table("optimal-wins")["most wins"][2] == most
    assert all("ru.txt" in title for title in shown.titles)
    few = shown.names["few"]
    assert shown.names["least_total"](few.answers, few.guesses) == wordle.solve(few).total
    assert "every opener is searched now" in shown.prose


def test_the_best_play_has_the_least_total_on_a_list_with_weights(run):
    Path("weights.csv").write_text("word,weight\nbatch,1\ncatch,1\nchalk,1\nclimb,1\nlatch,1\nmatch,900\nmimic,1\n")
    least = wordle.solve("weights.csv", objective="total").total
    assert least < wordle.solve("weights.csv").total
    assert f"within 6 guesses is {least}." in run("07", words="weights.csv", until="limit = 6").prose


def test_a_poor_opener_is_not_called_the_best(run):
    ran = run("07", opener="adieu", openers=["adieu"], out="out")
    prose = ran.prose
    totals = studies.stored_sweep()["total"]
    assert table("optimal-popular")["rank"]["adieu"] == 1 + (totals < 8370).sum()
    assert "from ADIEU within 6 guesses is 8,370" in prose
    assert "The best opener of all is SALET, with 7,920" in prose
    assert "searched now" not in prose


@pytest.mark.parametrize("hard", [False, True])
def test_the_openers_of_a_foreign_list(run, hard):
    shown = run("10", words="ru.txt", hard=hard, openers="собака,ворона", repeats=3, out="out")
    assert table("openers-mine")["total"]["ворона"] == wordle.solve("ru.txt", opener="ворона", hard=hard).total
    pair = table("openers-pairs").iloc[0]
    assert pair["total"] == wordle.solve("ru.txt", opener=pair["opener"], hard=hard).total
    assert f"pair is {pair['opener'].upper()}" in shown.prose
    assert "no stored row to check" in shown.prose
    seconds = table("openers-second")
    for guess, total in zip(seconds["second guess"], seconds["total"], strict=True):
        assert total == wordle.solve("ru.txt", after=shown.names["here"].history, opener=guess, hard=hard).total
    assert seconds["total"].iloc[0] == wordle.solve("ru.txt", after=shown.names["here"].history, hard=hard).total
    assert f"When СОБАКА shows {shown.names['here'].history[0].colours}" in shown.prose


def test_other_games_on_a_foreign_list(run):
    ran = run("09", until="Absurdle can be won", words="ru.txt", boards="1,3", games=20, seed=2, out="out")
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
    assert not run("09", until="Absurdle can be won", boards=2, games=2, words="hunt", breadth=2).names["proven"]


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
    parameters += ["-p", "words", "original", "-r", "out", "2025.10"]
    source = nbformat.read(path_of("02"), 4)
    source.cells.append(nbformat.v4.new_code_cell("report.warn('A word for ' + 'the terminal')"))
    nbformat.write(source, "in.ipynb")
    before = set(folder.iterdir())
    command = [sys.executable, "-m", "papermill", "in.ipynb", "out.ipynb", *parameters]
    assert "A word for the terminal" in subprocess.run(command, check=True, capture_output=True, text=True).stderr
    text = Path("out.ipynb").read_text(encoding="utf-8")
    assert "4,630 (2,315 targets × 2)" in text
    assert f"**{wordle.simulate('big-brain', 'original', repeats=2).mean:.3f}**" in text
    assert f"finds FALSE in {len(wordle.trace('big-brain', 'false', 'original'))} guesses" in text
    assert set(folder.iterdir()) - before == {folder / "out.ipynb", folder / "2025.10"}
    assert Path("2025.10/tables/big-brain-histogram-words-original.csv").exists()
    assert '"word": "false"' in Path("2025.10", naming.LEDGER).read_text()


def test_papermill_refuses_a_misspelt_parameter_in_one_line():
    with pytest.raises(papermill.PapermillExecutionError, match="Did you mean 'repeats'") as caught:
        papermill.execute_notebook(path_of("02"), "out.ipynb", {"repeat": 2})
    assert len(caught.value.traceback) == 1
