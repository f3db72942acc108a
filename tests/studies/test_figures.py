"""The margins and checks that notebooks share, and the pictures of single moves."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pytest

import wordle
from wordle import plots, studies


@pytest.mark.parametrize("chance", [0.02, 0.5])
def test_the_margin_of_a_share_covers_it(chance):
    samples = np.random.default_rng(0).random((1000, 150)) < chance
    covered = [abs(sample.mean() - chance) <= studies.margin_of(sample) for sample in samples]
    assert np.mean(covered) > 0.93
    usual = 1.96 * math.sqrt(chance * (1 - chance) / 150)
    assert np.median([studies.margin_of(sample) for sample in samples]) < 2 * usual


@pytest.mark.parametrize(
    ("margin", "text"),
    [(0, "3.50"), (0.0004, "3.50 ± 0.01"), (0.126, "3.50 ± 0.13"), (math.nan, "3.50 (too few games for a margin)")],
)
def test_a_sampled_figure_never_looks_exact(margin, text):
    assert studies.give_or_take(3.5, margin) == text


def test_a_wrong_stored_total_is_refused():
    with pytest.raises(wordle.WordleError, match="is 4, but a new search gives 3"):
        studies.recheck(["cat", "cot"], "cat", 4)


@pytest.mark.parametrize("count", [0, 10, 50])
def test_a_card_has_every_move_and_fits_on_a_sheet(count):
    groups = wordle.Position.start().split("slate")
    seconds = {f"slate={pattern}": group[0] for pattern, group in groups.items() if pattern != "GGGGG"}
    seconds = dict(list(seconds.items())[:count])
    ax = plots.card({"": "slate"} | seconds, footer="one\ntwo\nthree\nfour\nfive")
    written = [text.get_text() for text in ax.texts if text.get_text().startswith("→")]
    assert sorted(written) == sorted(f"→ {word.upper()}" for word in seconds.values())
    assert (ax.figure.get_size_inches() <= (8.27, 11)).all()  # A4's width, and Letter's height
    plt.close(ax.figure)


def test_a_card_needs_an_opener():
    with pytest.raises(wordle.WordleError, match="opener"):
        plots.card({"slate=BBBBB": "round"})
