"""Notebooks 11, 12, 13 and 15, held to published figures and to plain counts on small lists."""

import random
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from test_notebooks import folder, path_of, run, shown, table  # noqa: F401 (fixtures)

import wordle
from wordle import studies
from wordle.commonness import zipf

# ruff: noqa: F811 (a fixture is an argument)

pytestmark = pytest.mark.slow

ANSWERS = wordle.word_lists("original").answers
RHYMES = [word for word in ANSWERS if word[1:] in ("ight", "atch", "ound")]


def listed(words):
    Path("words.txt").write_text("\n".join(words))
    return "words.txt"


@pytest.mark.parametrize(
    ("strategy", "opener", "hard"),
    [("random", "eight", False), ("big-brain", "eight", True), ("mine.py:power:p=2", None, False)],
)
def test_the_changes_gain_together_what_they_gained_apart(run, shown, strategy, opener, hard):
    words = listed({*RHYMES, *ANSWERS[::30]})
    ran = run("11", strategy=strategy, words=words, opener=opener, hard=hard, tries=4, out="out")

    def total(**options):
        return wordle.expected(strategy, words, hard=hard, **options).mean * len(wordle.word_lists(words).answers)

    perfect = wordle.solve(words, hard=hard, max_guesses=20).total
    gap = total(opener=opener) - perfect
    made = table("waste-changes")
    assert (made["gain"] > 0).all()
    assert ("the start" in made.index) == (opener is None)
    book = {"" if after == "the start" else after: word for after, word in made["play"].items()}
    left = total(opener=opener, book=book) - perfect
    assert made["gap left"].iloc[-1] == pytest.approx(left, abs=1e-4)
    assert f"takes {gap:.0f} guesses more than perfect play" in ran.prose
    assert f"the gap falls to {left:z.0f}." in ran.prose
    assert f" {1 - left / gap:.0%}" in ran.titles[-1]
    assert any(all(word in str(one.data) for word in made["play"]) for one in shown)


def test_the_opener_is_the_one_that_gains_most_for_the_strategy(run):
    words = listed({*RHYMES, *ANSWERS[::30]})
    ran = run("11", strategy="big-brain", words=words, tries=999, until="rows = []\ntry", edit=without_second_guesses)
    means = {word: wordle.expected("big-brain", words, opener=word).mean for word in wordle.word_lists(words).guesses}
    assert means[ran.names["first"]] == pytest.approx(min(means.values()))
    assert means[ran.names["first"]] < means[ran.names["perfect"].opener]


def without_second_guesses(source):
    return source.replace("rows += second_gains(first)", "")


def test_a_saved_tree_is_charged_but_not_changed(run):
    words = listed({*RHYMES, *ANSWERS[::30]})
    wordle.tree("minimax", words, opener="eight").save("tree.json")
    ran = run("11", strategy="tree.json", words=words)
    assert ran.names["gap"] > 0
    assert "cannot be changed" in ran.prose


def test_perfect_play_has_nothing_to_mend(run):
    ran = run("11", strategy="optimal", words=listed(ANSWERS[::60]))
    assert "takes 0 guesses more" in ran.prose
    assert "wastes nothing" in ran.titles[0]


def test_play_by_heart_has_the_published_figures(run):
    ran = run("12", player="random", repeats=40, out="out")
    assert "being made now" not in ran.prose
    alone, with_card, with_pair = ran.names["measured"].loc["original", "mean"]
    assert alone == pytest.approx(3.8214, abs=0.015)
    assert 3.68 < with_card < 3.71
    assert ran.names["pair"] == ["parse", "clint"]
    assert zipf(list(ran.names["card"].values())).min() > 2.5  # CYMAR, HOING and RINDY are under 1.5
    assert with_pair == pytest.approx(ran.names["exact"].mean, abs=0.01)
    whole = ran.names["by_tree"].groupby("player").last()
    assert list(whole["mean"]) == pytest.approx([7920 / 2315] * 2, abs=1e-6)


def test_the_stored_plans_play_as_stored():
    fixed = studies.stored_sweep(study="by-heart-fixed").set_index(["player", "words"])
    again = studies.measure_plan("casual", "original", opener="parse+clint")
    assert again == pytest.approx(fixed.loc["casual", "parse clint"][list(again)].to_dict(), abs=1e-6)

    moves = studies.stored_sweep(study="by-heart-moves-slate").query("player == 'random' and among == 'common'")
    book = {"": "slate"} | {f"slate={move.pattern}": move.play for move in moves.head(10).itertuples()}
    curve = studies.stored_sweep(study="by-heart-moves-slate-curve").set_index(["player", "learnt"])
    again = studies.measure_plan("random", "original", book=book)
    assert again == pytest.approx(curve.loc["random", 11][list(again)].to_dict(), abs=1e-6)


def test_fixed_words_are_in_their_best_order():
    words = wordle.word_lists(RHYMES[::3], guesses=["aahed", "abaft", "blimp", "clomb"])
    table = studies.best_fixed_words(words, climbs=2, repeats=20).query("learnt == 2 and player == 'random'")
    pairs = [opening.split() for opening in table["words"]]
    assert any((first in words.answers) != (second in words.answers) for first, second in pairs)
    for pair in pairs:
        forwards, backwards = (wordle.expected("random", words, opener=order).mean for order in (pair, pair[::-1]))
        assert forwards <= backwards + 1e-12


def test_the_figures_quoted_for_people_are_those_of_their_scores(shared):
    scores = pd.read_csv(shared / "people" / "scores.csv", index_col="answer")
    shares = scores.filter(like="pct_")
    people = shares @ pd.Series(range(1, 8), shares.columns) / shares.sum(axis=1)
    page = "\n".join(cell.source for cell in nbformat.read(path_of("12"), 4).cells)
    assert f"for {len(people)} puzzles" in page
    assert f"| people | {people.mean():.3f} |" in page
    quoted = re.findall(r"^\| `(.+)` \| ([\d.]+)(?: ± ([\d.]+))? \| ([\d.]+) \|$", page, re.MULTILINE)
    assert [row[0] for row in quoted] == ["casual", "random", "entropy"]
    for strategy, mean, margin, correlation in quoted:
        result = wordle.simulate(strategy, "nyt", targets=list(people.index), repeats=200, limit=6)
        assert (mean, margin or "0.000") == (f"{result.mean:.3f}", f"{result.margin:.3f}")
        assert correlation == f"{result.by_target()['mean'].corr(people):.2f}"


def test_the_stored_counts_of_answers_told_apart_are_right():
    best = studies.stored_sweep(study="by-heart-fixed").query("place == 1")
    for opening, stored in zip(best["words"], best["told apart"], strict=True):
        assert sum(len(group) == 1 for group in groups(opening.split(), ANSWERS)) == stored


def test_three_words_has_the_published_figures(run):
    ran = run("13")
    original = ran.names["table"].query("list == 'original'")
    assert list(original["told apart"]) == [1698, 1639, 2151]
    assert list(original["mean"][1:]) == pytest.approx([4.1989, 5.0315], abs=5e-5)
    assert list(original["longest game"] <= 6) == [False, False, True]
    for opening in studies.stored_sweep(study="by-heart-fixed").query("learnt == 3")["words"]:
        assert any(ran.names["traps_after"](opening.split()))


def test_a_wrong_list_costs_what_plain_games_say(run):
    ran = run("15", surprises=20, sizes=[50], out="out")
    means = table("wrong-list-means")
    assert means["mean on listed"].iloc[0] == pytest.approx(7883 / 2309, abs=1e-6)
    assert "3.749 on WordleBot's" in ran.prose
    assert table("wrong-list-whole")["mean on WordleBot's"].iloc[0] == pytest.approx(3.749, abs=5e-4)
    assert ran.titles[0].startswith("If the new answers are likely additions")
    assert not table("wrong-list-lost").filter(like="lost").loc["the tree that never loses"].any()
    assert table("wrong-list-sizes")["mean guesses"][3158] == pytest.approx(11219 / 3158, abs=1e-6)
    first, second = table("wrong-list-leaders").loc["likely additions"].to_dict("records")[:2]
    lead, lag = means.loc[second["the quickest is"]].iloc[:2] - means.loc[first["the quickest is"]].iloc[:2]
    assert second["from %"] == pytest.approx(100 * lead / (lead - lag), abs=0.1)


@pytest.mark.parametrize("player", ["random", "casual"])
def test_the_stored_openers_play_as_stored(player):
    row = studies.stored_sweep(strategy=player).iloc[100]
    assert wordle.simulate(player, "original", opener=row["opener"], repeats=1).total == row["total"]


def groups(guesses, answers):
    found = defaultdict(list)
    for answer in answers:
        found[tuple(wordle.feedback.official(guess, answer) for guess in guesses)].append(answer)
    return found.values()


def sure_within(turns, answers):
    """Whether a player who guesses any of these that fits is sure to win in so many turns."""
    if len(answers) <= turns or turns == 1:
        return len(answers) <= turns
    return all(sure_within(turns - 1, group) for guess in answers for group in groups([guess], answers))


def always_wins(opening, answers):
    return all(sure_within(6 - len(opening), group) for group in groups(opening, answers))


def test_the_search_of_triples_agrees_with_trying_them_all(run):
    # Four families with no letter in common need four words, unless the extra words break several at once. Two of them
    # differ in their last letter, so the search must learn their traps as it goes.
    families = [letter + end for letters, end in [("abcd", "ww"), ("efgh", "xx")] for letter in letters]
    families += [start + letter for letters, start in [("ijkl", "yy"), ("mnop", "zz")] for letter in letters]
    verdicts, rng = set(), random.Random(0)
    for extras in [1, 2, 3] * 4:
        answers = families + sorted({"".join(rng.sample("abefijmnwxyz", 3)) for _ in range(extras)})
        found = run("13", cells=6, words=listed(answers)).names["verdict"]["always wins"][0]
        possible = any(always_wins(triple, answers) for triple in combinations(answers, 3))
        assert always_wins(found.split(), answers) if possible else found == "no triple"
        verdicts.add(possible)
    assert verdicts == {False, True}


def test_play_by_heart_on_a_list_of_ones_own(run):
    words = listed(RHYMES[::2])
    ran = run("12", words=words, opener=RHYMES[0], climbs=1, repeats=20, moves=2, seed=1, out="out")
    winners = table("by-heart-winners")
    for opening, mean in zip(winners["words"], winners["mean"], strict=True):
        again = wordle.simulate("casual", words, opener=opening.split(), repeats=20, seed=11)
        assert mean == pytest.approx(again.mean, abs=1e-6)
    assert f"the tree's {wordle.solve(words, max_guesses=20).mean:.2f}" in ran.titles[-1]
    assert len(ran.names["card"]) == 3
    assert len(list(Path("out/charts").glob("by-heart-card-*.pdf"))) == 1


@pytest.mark.parametrize(
    ("number", "parameters"),
    [
        ("11", {"changes": 0}),
        ("11", {"tries": 0}),
        ("04", {"tournament": "class", "results": "out"}),
        ("13", {"triple": "crane spilt"}),
        ("15", {"surprises": 0}),
        ("12", {"moves": 51}),
        ("12", {"player": "entropy"}),
        ("12", {"language": None, "words": "ru.txt"}),
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(run, number, parameters):
    with pytest.raises(wordle.WordleError, match=f"^Parameter `{next(iter(parameters))}`: "):
        run(number, cells=1, **parameters)
