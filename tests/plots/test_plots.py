from types import SimpleNamespace

import matplotlib.pyplot as plt
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.colors import rgb_to_hsv, to_hex
from matplotlib.text import Text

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
    assert ax is given
    assert heights(ax) == [0.25, 0.25, 0.5]
    assert heights(ax, 1) == [1]
    assert ax.lines[0].get_xdata()[0] == 6.5
    assert ax.get_xticklabels()[-1].get_text() == "8+"
    assert len(ax.get_legend().get_texts()) == 3


def test_convergence(small):
    result = wordle.simulate("random", small, repeats=9)
    running, published = plots.convergence(result, published=3).lines
    assert running.get_xydata()[-1] == pytest.approx([len(result), result.mean])
    assert published.get_ydata()[0] == 3


def test_board():
    ax = plots.board(wordle.trace("fontenot", "tiger"))
    assert len(ax.patches) == 20
    assert texts(ax)[1:5] == ["R", "○", "A", ""]
    assert len(plots.board(wordle.trace("dumb", "sharp"), most=6).patches) == 25


def test_letter_charts():
    counts = studies.place_counts()
    assert heights(plots.letter_places(counts, "g")) == [737, 102, 461, 477, 194]
    assert plots.letter_heatmap(counts).collections[0].get_array().sum() == pytest.approx(500)
    assert sum(heights(plots.letter_frequency(studies.letter_shares()), 2)) == pytest.approx(1)


def test_rankings(small):
    comparison = wordle.compare("dumb", "entropy", words=small)
    ax = plots.leaderboard(comparison, most=3)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Entropy", "Dumb"]
    assert list(ax.containers[0].lines[0].get_xdata()) == [comparison.results["entropy"].mean]
    assert "→" in texts(ax)[1]
    assert [bar.get_width() for bar in plots.bars(pd.Series({"a": 2, "b": -1})).containers[0]] == [2, -1]


def test_tree_top():
    assert "168 left → COULD" in texts(plots.tree_top(wordle.tree("fontenot")))
    assert texts(plots.tree_top(wordle.tree("entropy", ["alone"]))) == ["ALONE"]


def title(ax):
    return ax.get_title("left") or ax.get_title()


def test_titles_name_the_list_and_the_mode():
    normal, hard = (wordle.compare("random", "smart", words="nyt", targets=20, hard=mode) for mode in (False, True))
    result = hard.results["smart"]
    nyt = "the New York Times's answers of 2022"
    assert title(plots.histogram(result)) == f"Guesses needed by Smart\n{nyt}, hard mode, 20 games"
    assert title(plots.convergence(result)).endswith(f"\n{nyt}, hard mode, 20 drawn targets")
    assert f"{nyt}, normal and hard mode" in title(plots.leaderboard({"normal": normal, "hard": hard}))
    assert title(plots.tree_top(wordle.tree("fontenot"))).endswith("\nthe original 2,315 answers, normal mode")
    assert title(plots.board(wordle.trace("smart", "tiger", "nyt", hard=True))).endswith(f"\n{nyt}, hard mode")
    other = wordle.simulate("smart", "original", targets=20)
    mixed = plots.histogram([result, other])
    assert "different word lists, normal and hard mode" in title(mixed)
    assert len(mixed.containers) == 2
    assert plots.subtitle(wordle.word_lists("nyt", exclude=["tiger"])) == f"{nyt} without 1 excluded answer"
    assert nyt not in title(plots.histogram({"known": result, "bare counts": {3: 1}}))


def test_a_shared_opener_is_named():
    fixed = wordle.compare("random", "smart", words="nyt", targets=5, opener="crane")
    assert "opening with CRANE" in title(plots.leaderboard(fixed))
    assert "opening with CRANE" in title(plots.histogram(fixed))
    assert "opening" not in title(plots.histogram([fixed.results["smart"], wordle.simulate("smart", targets=5)]))


@pytest.mark.parametrize(
    ("most", "longest", "last"), [(7, 9, ["6", "7+"]), (7, 7, ["6", "7"]), (60, 4, ["6", "7"]), (3, 4, ["2", "3+"])]
)
def test_the_axis_ends_at_the_last_bar(most, longest, last):
    ax = plots.histogram({"a": {2: 1, longest: 1}}, most=most)
    assert [label.get_text() for label in ax.get_xticklabels()][-2:] == last


def test_a_long_tail_does_not_flatten_the_rest():
    ax = plots.histogram({"slow": {30: 9, 5: 1}, "quick": {3: 1, 4: 1}, "hopeless": {40: 1}}, most=12)
    assert 0.5 < ax.get_ylim()[1] < 0.6
    assert texts(ax) == ["90% →", "100% →"]
    assert plots.histogram({"a": {3: 1, 4: 9}}, most=4).get_ylim()[1] > 0.9  # no tail, so nothing is cut


def test_published_counts_are_shown():
    ax = plots.histogram({"ours": {3: 1000, 4: 500}}, published={3: 1200, 4: 300})
    assert texts(ax) == ["1,000", "500", "1,200", "300"]
    assert heights(ax, 1) == [0.8, 0.2]


@pytest.mark.parametrize(("games", "mean"), [(3, "3.3"), (150, "3.33"), (3000, "3.333"), (300_000, "3.333")])
def test_a_mean_has_the_decimals_that_its_games_can_bear(games, mean):
    ax = plots.histogram({"a": {3: games * 2 // 3, 4: games // 3}}, limit=None)
    assert ax.get_legend().get_texts()[0].get_text() == f"a (mean {mean})"


def test_legends_cover_nothing_and_fit_the_figure(small):
    given = plt.subplots(figsize=(7, 3), layout="constrained")[1]
    many = plots.histogram({f"strategy {number}": {3: 1} for number in range(13)}, ax=given)
    comparison = wordle.compare("random", "entropy", words=small)
    for ax in (many, plots.leaderboard({"one": comparison, "two": comparison})):
        ax.figure.canvas.draw()
        box = ax.get_legend().get_window_extent()
        assert box.y0 >= 0
        assert not box.overlaps(ax.bbox)


def test_one_colour_means_better():
    def fills(**options):
        return [bar.get_facecolor() for bar in plots.bars(pd.Series({"a": -1, "b": 1}), **options).patches]

    assert fills(better="lower") == fills(better="higher")[::-1] != fills(better="higher")
    assert len(set(fills())) == 1


def test_the_callers_title_wins_and_stays_text():
    assert title(plots.histogram({"a": {1: 1}}, title='$\\bad$ <b>&"')) == '\\$\\bad\\$ <b>&"'
    assert title(plots.histogram({"a": {1: 1}}, title="")) == ""
    given = plt.subplots()[1]
    given.set_title("mine", loc="right")
    assert title(plots.histogram({"a": {1: 1}}, ax=given)) == ""


def test_the_limit_is_drawn_only_where_it_is_true():
    assert plots.histogram({"a": {5: 1, 12: 1}}, limit=9).lines[0].get_xdata()[0] == 9.5
    assert not plots.histogram({"a": {2: 1, 12: 1}}, most=5).lines  # the bar for 5+ holds a lost game


def test_error_bars(small):
    def ends(container):
        return [pytest.approx(list(segment[:, 0])) for segment in container.lines[2][0].get_segments()]

    values, errors = pd.Series({"a": 2, "b": -1}), pd.Series({"b": 0.25, "a": 0.5}, name="95% margin")
    ax = plots.bars(values, errors=errors, digits=2)
    assert ends(ax.containers[0]) == [[1.5, 2.5], [-1.25, -0.75]]
    assert texts(ax) == ["2.00 ± 0.50", "-1.00 ± 0.25"]
    assert "95% margin" in ax.get_xlabel()
    with pytest.raises(wordle.WordleError, match="one margin for each"):
        plots.bars(values, errors=errors[:1])
    comparison = wordle.compare("entropy", words=small, targets=30)
    ax = plots.leaderboard(comparison)
    assert ends(ax.containers[0]) == [list(comparison.results["entropy"].ci95)]


def test_a_board_takes_a_game_an_assistant_or_plain_turns():
    game = wordle.Game(answer="tiger", hard=True)
    assert len(plots.board(game).patches) == 5
    game.guess("raise")
    assert "tiger" not in " ".join(text.get_text() for text in plots.board(game).findobj(Text)).lower()
    game.guess("tiger")
    ax = plots.board(game)
    assert title(ax).endswith("TIGER\nthe original 2,315 answers, hard mode")
    assert texts(ax)[-1] == "solved"
    assistant = wordle.Assistant(history="raise=YBYBY")
    assert texts(plots.board(assistant))[-1].startswith(f"{len(assistant.advice().candidates)} left")
    ax = plots.board([("green", "BBYBY")], captions=["MEANS"], numbered=False)
    assert "".join(texts(ax)) == "GRE○EN○MEANS"
    for wrong, cause in [({"record": 5}, "needs a Record"), ({"record": game, "captions": ["one"]}, "1 caption")]:
        with pytest.raises(wordle.WordleError, match=cause):
            plots.board(**wrong)


def test_tile_colours_can_be_overridden():
    ax = plots.board("abc=GYB", numbered=False, tiles={"green": "#ffddaa", "Y": "navy"})
    assert [to_hex(tile.get_facecolor()) for tile in ax.patches] == ["#ffddaa", "#000080", "#63676b"]
    assert [to_hex(text.get_color()) for text in ax.texts[:4:2]] == ["#000000", "#ffffff"]
    with pytest.raises(wordle.WordleError, match="Did you mean 'green'"):
        plots.board("abc=GYB", tiles={"gren": "red"})


@pytest.mark.filterwarnings("error")  # such as a glyph that the font lacks
def test_charts_follow_the_callers_theme(small):
    comparison, counts = wordle.compare("random", "entropy", words=small, repeats=2), studies.place_counts(small)
    theme = {"text.color": "#eeeeaa", "font.family": "STIXGeneral", "image.cmap": "magma"}
    with plt.style.context("dark_background"), sns.color_palette(["#ff0000", "#00ff00"]), plt.rc_context(theme):
        histogram, bars = plots.histogram(comparison), plots.bars(pd.Series({"a": 1}))
        leaderboard, convergence = plots.leaderboard(comparison), plots.convergence(comparison.results["random"])
        drawings = [plots.board(wordle.trace("random", small.answers[0], small))]
        drawings.append(plots.tree_top(wordle.tree("entropy", small), branches=1))
        assert plots.letter_heatmap(counts).collections[0].get_cmap().name == "magma"
        fills = [histogram.patches[0], histogram.patches[-1], bars.patches[0]]
        assert [to_hex(bar.get_facecolor()) for bar in fills] == ["#ff0000", "#00ff00", "#ff0000"]
        assert {to_hex(ax.lines[0].get_color()) for ax in (leaderboard, convergence)} == {"#ff0000"}
        assert to_hex(histogram.lines[0].get_color()) == "#eeeeaa"
        assert leaderboard.patches[0].get_alpha() < 0.2
        for ax in [bars, leaderboard, *drawings]:
            ax.figure.canvas.draw()
            assert to_hex(ax.texts[-1].get_color()) == "#eeeeaa"
            assert ax.texts[-1].get_family()[0] == "STIXGeneral"
        plt.close("all")


def legend_entries(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_a_histogram_takes_chances():
    chances = SimpleNamespace(histogram=pd.Series({2: 0.25, 3: 0.75}), provenance={"strategy": "big-brain"})
    ax = plots.histogram(chances, limit=None)
    assert heights(ax) == [0.25, 0.75]
    assert legend_entries(ax) == ["Big Brain (mean 2.750)"]
    assert title(ax) == "Guesses needed by Big Brain"


def test_a_legend_has_no_code_names_but_keeps_the_callers_labels(small):
    comparison = wordle.compare({"big-brain:hard=true": "big-brain:hard=true", "my_own": "most-parts"}, words=small)
    entries = legend_entries(plots.histogram(comparison, limit=None))
    assert [entry.partition(" (mean")[0] for entry in entries] == ["my_own", "Big Brain (hard mode)"]


def test_a_tree_that_was_drawn_is_called_one_draw(small):
    drawn, fixed = wordle.tree("random", small, seed=3), wordle.tree("entropy", small)
    assert "one draw of its random choices, with seed 3" in title(plots.tree_top(drawn))
    assert ["one draw" in entry for entry in legend_entries(plots.histogram([drawn, fixed], limit=None))] == [
        True,
        False,
    ]


def test_four_series_need_neither_red_nor_green():
    ax = plots.histogram({label: {3: 1} for label in "abcd"})
    hues = [360 * rgb_to_hsv(bar.get_facecolor()[:3])[0] for bar in ax.patches]
    assert len({to_hex(bar.get_facecolor()) for bar in ax.patches}) == 4
    assert not [hue for hue in hues if hue < 30 or 75 < hue < 175 or hue > 330]
