"""Notebooks 11 and 12, held to published figures and to plain counts on small lists."""

import random
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import pytest
from test_notebooks import folder, run, shown, table  # noqa: F401 (fixtures)

import wordle
from wordle import studies

# ruff: noqa: F811 (a fixture is an argument)

pytestmark = pytest.mark.slow

ANSWERS = wordle.word_lists("original").answers
RHYMES = [word for word in ANSWERS if word[1:] in ("ight", "atch", "ound")]


def listed(words):
    Path("words.txt").write_text("\n".join(words))
    return "words.txt"


def test_fontenots_charges_are_the_published_ones(run):
    ran = run("11", changes=1, out="out")
    assert list(table("waste-positions")["charge"][:4]) == [94, 14, 11, 9]
    charges = ran.names["bill"]["charge"]
    assert (charges.sum(), (charges != 0).sum()) == (237, 55)
    assert "takes 237 guesses more" in ran.prose
    assert table("waste-mended")["total"][1] == wordle.simulate("fontenot", opener="salet").total


@pytest.mark.parametrize("hard", [False, True])
def test_the_changes_gain_together_what_they_gained_apart(run, hard):
    words = listed({*RHYMES, *ANSWERS[::30]})
    names = run("11", strategy="mine.py:power:p=2", words=words, opener="eight", hard=hard, out="out").names
    own = wordle.simulate("mine.py:power:p=2", words, opener="eight", hard=hard).total
    totals, gains = table("waste-mended")["total"], table("waste-changes")["gain"]
    assert names["bill"]["charge"].sum() == own - wordle.solve(words, hard=hard, max_guesses=20).total > 0
    assert len(gains)
    assert list(totals) == [own - gains[:count].sum() for count in totals.index]


def test_a_strategy_that_draws_gets_margins_and_fresh_games(run):
    words = listed({*RHYMES, *ANSWERS[::60]})
    ran = run("11", strategy="random", words=words, samples=4, changes=2, out="out")
    unchanged = table("waste-mended").loc[0]
    assert unchanged["total"] == wordle.simulate("random", words, repeats=4, seed=4).total / 4
    assert unchanged["margin"] > 0
    assert "±" in ran.prose
    assert set(table("waste-families-hard").index) <= {"_IGHT", "_ATCH", "_OUND"}


def test_play_by_heart_has_the_published_figures(run):
    ran = run("12", player="random", repeats=40, out="out")
    sharp = table("by-heart-told-apart")
    published = sharp[sharp["from"] == "published"]
    assert list(published["told apart"]) == [631, 1639, 2151]
    assert list(published["mean for random"]) == pytest.approx([3.6992, 4.1989, 5.0315], abs=0.01)
    assert list(published["a trap"].str.contains("always win")) == [False, False, True]
    assert ran.names["triple"]["told apart"] > 1639
    assert "being made now" not in ran.prose
    assert ran.names["alone"]["random"]["mean"] == pytest.approx(3.8214, abs=0.015)
    assert 3.67 < ran.names["with_rules"]["random"]["mean"] < 3.70
    whole = ran.names["by_tree"].groupby("player").last()
    assert list(whole["mean"]) == pytest.approx([7920 / 2315] * 2, abs=1e-6)
    fixed = ran.names["fixed"].drop_duplicates("words")
    assert list(fixed["words"].map(ran.names["told_apart"])) == list(fixed["told apart"])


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
    def only_the_search(source):
        needed = re.search(r"checked\(|def (grouped|positions_after|stored_or|.*tr[ai]p|breakers)", source)
        return source.partition("# The casual")[0].removesuffix("told_apart(first)") if needed else ""

    # Four families with no letter in common need four words, unless the extra words break several at once. Two of them
    # differ in their last letter, so the search must learn their traps as it goes.
    families = [letter + end for letters, end in [("abcd", "ww"), ("efgh", "xx")] for letter in letters]
    families += [start + letter for letters, start in [("ijkl", "yy"), ("mnop", "zz")] for letter in letters]
    verdicts, rng = set(), random.Random(0)
    for extras in [1, 2, 3] * 4:
        answers = families + sorted({"".join(rng.sample("abefijmnwxyz", 3)) for _ in range(extras)})
        found = run("12", only_the_search, words=listed(answers)).names["verdict"]["always wins"][0]
        possible = any(always_wins(triple, answers) for triple in combinations(answers, 3))
        assert always_wins(found.split(), answers) if possible else found == "no triple"
        verdicts.add(possible)
    assert verdicts == {False, True}


def test_play_by_heart_on_a_list_of_ones_own(run):
    words = listed(RHYMES[::2])
    ran = run("12", words=words, opener=RHYMES[0], climbs=1, repeats=20, rules=2, seed=1, out="out")
    winners = table("by-heart-winners")
    for player, opening, mean in zip(winners.index, winners["words"], winners["mean"], strict=True):
        again = wordle.simulate(player, words, opener=opening.split(), repeats=20, seed=11)
        assert mean == pytest.approx(again.mean, abs=1e-6)
    assert f"tree's {wordle.solve(words, max_guesses=20).mean:.2f}" in ran.prose
    assert "with 2 of the rules" in ran.prose
    assert len(list(Path("out/charts").glob("by-heart-card-*.png"))) == 1


@pytest.mark.parametrize(
    ("number", "parameters"),
    [
        ("11", {"samples": 1}),
        ("11", {"strategy": "fontenoy"}),
        ("12", {"rules": 51}),
        ("12", {"player": "entropy"}),
        ("12", {"language": None, "words": "ru.txt"}),
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(run, number, parameters):
    with pytest.raises(wordle.WordleError, match=f"^Parameter `{next(iter(parameters))}`: "):
        run(number, cells=1, **parameters)
