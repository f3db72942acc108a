"""The game, the tree browser and the explorer, without any widget."""

import statistics
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from conftest import ROOT

import wordle
from wordle.files.folders import locate
from wordle.trees.browser import Browser
from wordle.widgets.exploring import Exploration


def test_a_won_game():
    game = wordle.Game(answer="tiger", hard=True)
    assert game.guess("RAISE") == "YBYBY"
    for refused, cause in [("zzzzz", "not an allowed"), ("tig", "3 letters"), ("pygmy", "Hard mode")]:
        with pytest.raises(wordle.WordleError, match=cause):
            game.guess(refused)
    game.guess("eerie")
    game.guess("tiger")
    assert game.won
    assert game.share() == "Wordle 3/6*\n\n🟨⬛🟨⬛🟨\n🟨⬛🟨🟨⬛\n🟩🟩🟩🟩🟩"
    assert game.keyboard() == dict.fromkeys("tiger", "G") | dict.fromkeys("as", "B")


def test_a_lost_game():
    game = wordle.Game(answer="tiger")
    for _ in range(6):
        assert "tiger" not in repr(game).lower()
        game.guess("raise")
    assert game.over
    assert not game.won
    assert game.share().startswith("Wordle X/6\n")
    assert "tiger" in game.status()
    with pytest.raises(wordle.WordleError, match="over"):
        game.guess("tiger")


def test_a_game_follows_another_rule_but_not_in_hard_mode():
    words = wordle.word_lists("original", feedback="counts")
    game = wordle.Game(words, answer="skill")
    assert game.guess("label") == "GYBBB"
    assert game.keyboard() == {}
    with pytest.raises(wordle.WordleError, match="Hard mode needs the official"):
        wordle.Game(words, hard=True)


def test_the_seed_fixes_the_answer():
    assert wordle.Game(seed=1).answer == wordle.Game(seed=1).answer != wordle.Game(seed=2).answer


def test_a_game_with_no_list_named_accepts_what_todays_game_does():
    game = wordle.Game(answer="tiger", hard=True)
    game.guess("fiend")
    with pytest.raises(wordle.WordleError, match="Hard mode"):
        game.guess("tarse")
    assert (game.words.name, game.notes) == ("original", [])
    game.hard = False
    assert game.guess("tarse") == "GBYBY"
    assert game.guess("tiger") == "GGGGG"
    assert game.words.name == "nyt"
    assert len(game.notes) == 1
    assert "tarse" in game.notes[0]
    with pytest.raises(wordle.WordleError, match="not an allowed"):
        wordle.Game("original").guess("tarse")


def test_the_browser_walks_by_colours():
    tree = wordle.tree("fontenot")
    browser = Browser(tree)
    assert browser.here.expected == tree.mean
    assert sum(len(stop.words) for stop in browser.branches()) == 2314
    browser.go("YBYBY")
    browser.go("BGYBB")
    assert (browser.here.guess, len(browser.here.words), browser.here.expected) == ("pygmy", 6, 2)
    with pytest.raises(wordle.WordleError, match="no branch"):
        browser.go("GGGGY")
    browser.back()
    assert browser.history == [("raise", "YBYBY")]


@pytest.mark.parametrize(
    "choices", [Exploration(("smart", "random"), "hunt"), Exploration(("minimax",), "nyt", "crane", True, 4)]
)
def test_the_explorers_code_shows_all_that_it_shows(choices, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", shown.append)
    found = choices.games("guano")
    exec(choices.code("guano", found), {})
    comparison, *games = shown
    assert comparison.table.equals(choices.comparison().table)
    assert games == [found[name] for name in choices.strategies]
    assert len(plt.gca().containers) == len(choices.strategies)
    plt.close()


@pytest.mark.parametrize("answer", ["GUANO", "tiger"])
def test_the_explorer_says_when_a_word_is_not_a_listed_answer(answer, capsys):
    Exploration(("entropy",)).games(answer)
    assert ("not a listed answer of original" in capsys.readouterr().err) == (answer == "GUANO")


def test_the_explorers_margin_on_a_long_list_is_that_of_its_drawn_targets():
    shown = Exploration(("big-brain",), "hunt").comparison().table.iloc[0]
    means = [wordle.simulate("big-brain", "hunt", targets=500, target_seed=draw, repeats=1).mean for draw in range(12)]
    spread = 1.96 * statistics.stdev(means)
    assert 0.5 * spread < shown["margin"] < 2 * spread


def test_a_typed_path_is_tried_beside_the_notebook_and_at_the_root(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    with pytest.raises(wordle.WordleError) as refusal:
        locate("w.txt")
    assert all(str(folder / "w.txt") in str(refusal.value) for folder in (tmp_path / "notebooks", tmp_path, ROOT))
    (tmp_path / "w.txt").touch()
    assert Path(locate(' "w.txt" ')) == Path("../w.txt")
    (tmp_path / "notebooks" / "w.txt").touch()
    assert locate("w.txt") == "w.txt"
    assert Path(locate("README.md")).samefile(ROOT / "README.md")


def test_the_explorer_sees_an_edited_file(tmp_path):
    for words in (["batch", "catch"], ["batch", "catch", "match"]):
        (tmp_path / "w.txt").write_text("\n".join(words))
        assert Exploration(("entropy",), str(tmp_path / "w.txt")).comparison().table["games"].item() == len(words)
