"""The stored sweeps and trees in data/, replayed and solved again in part."""

import pytest

import wordle
from wordle import studies


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hard", "leaders"),
    [(False, {"tarse": 7883, "salet": 7894}), (True, {"salet": 8097, "least": 8104, "reast": 8112})],
)
def test_every_opener_of_todays_game(hard, leaders):
    table = studies.stored_sweep(words="nyt", hard=hard).set_index("opener")
    assert sorted(table.index) == list(wordle.word_lists("nyt").guesses)
    assert set(table["status"]) == ({"exact", "impossible"} if hard else {"exact"})
    assert table["total"][list(leaders)].to_dict() == leaders
    assert table["total"].min() == min(leaders.values())
    assert table["status"]["zorse"] == ("impossible" if hard else "exact")
    again = wordle.rank_openers("nyt", list(table.index[::3000]), hard=hard).set_index("opener")
    assert again["total"].equals(table["total"].astype("Int64")[again.index])


@pytest.mark.parametrize(
    ("words", "guess_from", "best", "total"),
    [
        ("original", "answers", "crane+spilt", 8350),
        ("original", "all", "parse+clint", 8325),
        ("nyt", "all", None, None),
    ],
)
def test_the_best_pairs(words, guess_from, best, total):
    table = studies.stored_sweep(words=words, size=2, guess_from=guess_from)
    assert best is None or (table["opener"][0], table["total"][0]) == (best, total)
    for row in table.iloc[[0, -1]].itertuples():
        assert (
            wordle.verify(wordle.solve(words, opener=row.opener, guess_from=guess_from).tree, words).total == row.total
        )


@pytest.mark.parametrize("deadline", [3, 4])
def test_the_most_wins(deadline):
    table, tree = studies.stored_sweep(objective=f"wins-in-{deadline}"), studies.stored_tree(f"wins-in-{deadline}")
    verdict = wordle.verify(tree)
    assert verdict.ok
    assert len(table) == 12_972
    assert tree.opener == table["opener"][0]
    assert sum(games for turns, games in verdict.histogram.items() if turns <= deadline) == table["wins"][0]
    assert table["wins"][0] >= {3: 1388, 4: 2315 - 17}[deadline]


def test_the_openers_of_a_casual_player():
    row = studies.stored_sweep(words="nyt", strategy="random").iloc[500]
    assert wordle.simulate("random", "nyt", opener=row["opener"], repeats=4).total == row["total"]


@pytest.mark.parametrize("name", ["never-lose-total", "never-lose-weighted", "common-words-weighted"])
def test_a_tree_that_never_loses(name):
    tree = studies.stored_tree(name)
    verdict = wordle.verify(tree, "all")
    assert verdict.ok
    assert verdict.solved == 14_855
    assert max(verdict.histogram) == 6
    assert verdict.total == tree.provenance["total"]
    assert tree.provenance["proven"]
    assert name != "never-lose-total" or verdict.total < 61_216


def test_never_lose_is_a_strategy_that_the_assistant_can_follow():
    assert wordle.simulate("never-lose").mean <= 3.6
    outside = wordle.simulate("never-lose", targets=["guano", "gizmo", "zills", "jazzy"])
    assert outside.max <= 6
    assistant = wordle.Assistant(tree="never-lose")
    for guess in wordle.trace("never-lose", "zills").guesses:
        assert assistant.advice().suggestions[0].word == guess
        assistant.add(guess, wordle.colours(guess, "zills"))


def test_what_is_not_stored_is_an_error():
    with pytest.raises(wordle.WordleError, match="No sweep is stored"):
        studies.stored_sweep(words="nyt", objective="wins-in-9")
    with pytest.raises(wordle.WordleError, match="Unknown stored tree"):
        studies.stored_tree("../english")
