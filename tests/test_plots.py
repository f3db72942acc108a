import matplotlib.pyplot as plt
import pandas as pd
import pytest

import wordle
from wordle import plots, studies


@pytest.fixture(autouse=True)
def untouched_style():
    before = dict(plt.rcParams)
    yield
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    plt.close("all")
    assert dict(plt.rcParams) == before


def heights(ax, series=0):
    return [bar.get_height() for bar in ax.containers[series]]


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_histogram():
    given = plt.subplots()[1]
    ax = plots.histogram({r"_$\bad$": {2: 1, 3: 1, 9: 1, 70: 1}, "b": {1: 5}}, most=8, ax=given)
    assert ax is given and heights(ax) == [0.25, 0.25, 0.5] and heights(ax, 1) == [1]
    assert ax.lines[0].get_xdata()[0] == 6.5 and ax.get_xticklabels()[-1].get_text() == "8+"
    assert len(ax.get_legend().get_texts()) == 3


def test_convergence(small):
    result = wordle.simulate("random", small, repeats=9)
    running, published = plots.convergence(result, published=3).lines
    assert running.get_xydata()[-1] == pytest.approx([len(result), result.mean]) and published.get_ydata()[0] == 3


def test_board():
    ax = plots.board(wordle.trace("fontenot", "tiger"))
    assert len(ax.patches) == 20 and texts(ax)[1:5] == ["R", "○", "A", ""]
    assert len(plots.board(wordle.trace("dumb", "sharp"), most=6).patches) == 25


def test_letter_charts():
    counts = studies.place_counts()
    assert heights(plots.letter_places(counts, "g")) == [737, 102, 461, 477, 194]
    assert plots.letter_heatmap(counts).collections[0].get_array().sum() == pytest.approx(500)
    assert sum(heights(plots.letter_frequency(studies.letter_shares()), 2)) == pytest.approx(1)


def test_rankings(small):
    comparison = wordle.compare("dumb", "entropy", words=small)
    ax = plots.leaderboard(comparison, most=3)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["entropy", "dumb"]
    assert list(ax.containers[0].lines[0].get_xdata()) == [comparison.results["entropy"].mean] and "→" in texts(ax)[1]
    assert [bar.get_width() for bar in plots.bars(pd.Series({"a": 2, "b": -1})).containers[0]] == [2, -1]


def test_tree_top():
    assert "168 left → COULD" in texts(plots.tree_top(wordle.tree("fontenot")))
    assert texts(plots.tree_top(wordle.tree("entropy", ["alone"]))) == ["ALONE"]
