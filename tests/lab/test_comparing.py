"""What can be compared, and what its rows and charts are called."""

import matplotlib.pyplot as plt
import pytest
from conftest import SAMPLES

import wordle
from wordle import plots, studies


def test_means_about_the_same_words_are_paired_whatever_the_lists():
    words = wordle.word_lists()
    betting = wordle.word_lists(exclude=words.answers[:500])
    results = [wordle.simulate("entropy", lists, targets=words.answers[400:600]) for lists in (words, betting)]
    comparison = wordle.compare(results)
    assert abs(comparison.differences["difference"].item()) == pytest.approx(results[1].mean - results[0].mean)
    assert set(comparison.table["words"]) == {"original", "original without 500 excluded answers"}
    assert "cannot be compared" not in repr(comparison)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"words": "nyt"}, "different words"),
        ({"limit": 6}, "limits differ"),
        ({"words": wordle.word_lists(feedback="naive")}, "feedback rules differ"),
    ],
)
def test_other_means_cannot_be_compared(options, reason):
    comparison = wordle.compare(wordle.simulate("random"), wordle.simulate("random", **options))
    assert comparison.differences.empty
    assert reason in repr(comparison).partition("cannot be compared, because")[2]
    with pytest.raises(wordle.WordleError, match=f"cannot be compared.*{reason}"):
        comparison.by_word(*comparison.results)


def test_a_label_names_what_sets_the_games_apart():
    five, six = (wordle.word_lists("hunt", length=length) for length in (5, 6))
    results = [wordle.simulate("smart", words, targets=20, repeats=2) for words in (five, six)]
    comparison = wordle.compare(results)
    assert set(comparison.results) == {"smart (length=5)", "smart (length=6)"}
    for data in (results, comparison):
        ax = plots.histogram(data)
        labels = sorted(text.partition(" (mean")[0] for text in ax.get_legend_handles_labels()[1] if "mean" in text)
        assert labels == ["Smart (5 letters)", "Smart (6 letters)"]
    assert "words of 6 letters" in "".join(map(plots.histogram(results[1]).get_title, ["left", "center"]))
    assert "words of 6 letters" in plots.subtitle(six)
    mixed = wordle.compare(results[0], wordle.simulate("random", six, targets=20))
    rows = {label.get_text() for label in plots.leaderboard(mixed).get_yticklabels()}
    assert rows == {"Smart (5 letters)", "Random (6 letters)"}
    limited = wordle.compare(results, wordle.simulate("random", five, targets=20, limit=6))
    assert "Smart (6 letters, no limit)" in {label.get_text() for label in plots.leaderboard(limited).get_yticklabels()}
    assert f"± {results[0].margin:.1f})" in " ".join(plots.histogram(results[0]).get_legend_handles_labels()[1])
    plt.close("all")


def test_two_functions_of_one_name_are_labelled_by_their_files(small, tmp_path):
    files = ["one.py", "v1/mine.py", "v2/mine.py"]
    for file in files:
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text("def play(candidates): return candidates[0]")
    comparison = wordle.compare([f"{tmp_path / file}:play" for file in files], words=small)
    assert list(comparison.results) == [f"{file}:play" for file in files]


def test_never_lose_takes_the_others_to_its_list():
    results = wordle.compare("never-lose", "entropy").results.values()
    assert {result.provenance["words"]["name"] for result in results} == {"nyt"}


def test_an_exact_mean_joins_a_comparison(small):
    exact = wordle.expected("random", small)
    comparison = wordle.compare({"exact": exact}, "entropy", words=small)
    pair = comparison.differences.iloc[0]
    assert (pair["basis"], pair["margin"]) == ("exact", 0)
    assert pair["difference"] == pytest.approx(wordle.simulate("entropy", small).mean - exact.mean)
    assert exact.hardest(1)["mean"].item() == exact.by_target()["mean"].max()
    assert len(plots.leaderboard(comparison).get_yticklabels()) == 2
    plt.close("all")


def test_strategies_join_a_stored_result_at_its_start_and_limit(tmp_path):
    options = {"after": "salet=BBBBB", "limit": 3}
    wordle.simulate("minimax", **options).save(tmp_path / "r.json")
    joined = wordle.compare(tmp_path / "r.json", "entropy").results["entropy"]
    assert joined.games.equals(wordle.simulate("entropy", **options).games)
    for other in ({"limit": 6}, {"after": "crane=BBBBB"}):
        with pytest.raises(wordle.WordleError, match="was not played"):
            wordle.compare(tmp_path / "r.json", "entropy", **other)


def test_an_old_result_under_a_rule_still_meets_new_ones():
    old = SAMPLES / "result-v3-naive.json"
    words = ["cat", "cot", "tic", "act"]
    assert len(wordle.compare(old, "minimax", words=wordle.word_lists(words, feedback="naive")).differences) == 1
    with pytest.raises(wordle.WordleError, match="differ in their feedback rule"):
        wordle.compare(old, "minimax", words=wordle.word_lists(words, feedback="counts"))


def test_the_hardest_words_need_ten_games_each(small, cli):
    with pytest.raises(wordle.WordleError, match="repeats=10"):
        wordle.simulate("random", small, repeats=9).hardest(8)
    assert (wordle.simulate("random", small, repeats=10).hardest(8)["margin"] > 0).all()
    assert "give --repeats 10" in cli("simulate", "random")[1]


def test_every_sampled_figure_that_is_printed_has_a_margin(small):
    words = wordle.word_lists(small, weights={word: 1 / rank for rank, word in enumerate(small.answers, 1)})
    result = wordle.simulate("random", words)
    assert f"{result.weighted_mean:.4f} ± {result.weighted_margin:.4f}" in repr(result)
    assert f"± {result.won_margin():.2%}" in repr(result)
    row = wordle.compare(result).table.iloc[0]
    assert (row["weighted_margin"], row["lost_margin"]) == (result.weighted_margin, result.won_margin())
    ranked = wordle.rank_openers(words, ["aback"], strategy="random")
    assert ranked["weighted_margin"].item() == wordle.simulate("random", words, opener="aback").weighted_margin


def test_the_studies_take_the_options_and_the_margin_of_simulate(small):
    direct = wordle.simulate("smart:prose=true", small, repeats=20, limit=3)
    tuned = studies.tune("smart", small, prose=[True], repeats=20, limit=3).iloc[0]
    assert (tuned["mean"], tuned["margin"]) == (direct.mean, direct.margin)
    measured = studies.measure_plan("random", small, repeats=5, opener="aback")
    assert measured["margin"] == wordle.simulate("random", small, repeats=5, seed=10, opener="aback").margin
