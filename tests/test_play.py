"""The game, the review, the tree browser and the explorer, without any widget."""

import pytest

import wordle
from wordle.play.browser import Browser
from wordle.play.explorer import Choices


def test_a_won_game():
    game = wordle.Game(answer="tiger", hard=True)
    assert game.guess("RAISE") == "YBYBY"
    for refused, cause in [("zzzzz", "not an allowed"), ("tig", "3 letters"), ("pygmy", "Hard mode")]:
        with pytest.raises(wordle.WordleError, match=cause):
            game.guess(refused)
    game.guess("eerie")
    game.guess("tiger")
    assert game.won and game.share() == "Wordle 3/6*\n\n🟨⬛🟨⬛🟨\n🟨⬛🟨🟨⬛\n🟩🟩🟩🟩🟩"
    assert game.keyboard() == dict.fromkeys("tiger", "G") | dict.fromkeys("as", "B")


def test_a_lost_game():
    game = wordle.Game(answer="tiger")
    for _ in range(6):
        assert "tiger" not in repr(game).lower()
        game.guess("raise")
    assert game.over and not game.won and game.share().startswith("Wordle X/6\n") and "tiger" in game.status()
    with pytest.raises(wordle.WordleError, match="over"):
        game.guess("tiger")


def test_the_seed_fixes_the_answer():
    assert wordle.Game(seed=1).answer == wordle.Game(seed=1).answer != wordle.Game(seed=2).answer


def test_a_review_by_hand():
    words = wordle.word_lists(["batch", "catch", "hatch", "latch", "match"], ["climb"])
    first, second = wordle.review("batch catch", words).moves
    assert (first.expected, first.best_guess, first.best_expected) == (2.6, "climb", 2)
    assert (first.skill, first.luck) == pytest.approx((100 * 2 / 2.6, 2.6 - 1 - 2))
    assert second.candidates == ("catch", "hatch", "latch", "match") and second.luck == 1.5


def test_skill_and_luck_account_for_every_guess_and_share_text_gives_the_same():
    game = wordle.Game(answer="guano", hard=True)
    for word in ["adieu", "quark", "guava", "guano"]:
        game.guess(word)
    graded = wordle.review("adieu quark guava guano", answer="guano", hard=True)
    lost = sum(move.expected - move.best_expected for move in graded.moves)
    assert graded.moves[0].best_expected + lost - graded.luck == pytest.approx(4)
    assert "not on the answer list" in graded.notes[0]
    assert wordle.review("adieu quark guava guano", share=game.share()) == graded


def test_a_lost_game_is_reviewed_without_its_answer():
    guesses = ["batch", "catch", "hatch", "latch", "match", "patch"]
    graded = wordle.review(guesses, [*guesses, "watch"], share="Wordle 9 X/6\n" + "⬛🟩🟩🟩🟩\n" * 6)
    assert graded.moves[-1].candidates == ("patch", "watch") and graded.moves[-1].luck == -0.5
    unlisted = wordle.review(guesses, wordle.word_lists(guesses, ["watch"]), share="⬛🟩🟩🟩🟩\n" * 6)
    assert unlisted.moves == graded.moves and "watch" in unlisted.notes[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answer": "raise"}, "won at turn 1"),
        ({"share": "🟩🟩🟩🟩🟩"}, "1 rows, but there are 2"),
        ({"share": "⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"}, "Row 1 shows BBBBB"),
        ({"answer": "tiger", "hard": True}, "Hard mode refuses 'arson'"),
    ],
)
def test_an_impossible_game_is_not_reviewed(options, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        wordle.review("raise arson", **options)


def test_the_browser_walks_by_colours():
    tree = wordle.tree("fontenot")
    browser = Browser(tree)
    assert browser.here.expected == tree.mean and sum(len(stop.words) for stop in browser.branches()) == 2314
    browser.go("YBYBY")
    browser.go("BGYBB")
    assert (browser.here.guess, len(browser.here.words), browser.here.expected) == ("pygmy", 6, 2)
    with pytest.raises(wordle.WordleError, match="no branch"):
        browser.go("GGGGY")
    browser.back()
    assert browser.history == [("raise", "YBYBY")]


@pytest.mark.parametrize(
    "choices", [Choices(("smart", "random"), "hunt"), Choices(("minimax",), "nyt", "crane", True, 4)]
)
def test_the_explorers_code_gives_what_it_shows(choices):
    comparison, games = map(eval, choices.code("tiger").splitlines())
    assert comparison.table.equals(choices.comparison().table) and games == choices.games("tiger")


def test_the_explorer_sees_an_edited_file(tmp_path):
    for words in (["batch", "catch"], ["batch", "catch", "match"]):
        (tmp_path / "w.txt").write_text("\n".join(words))
        assert Choices(("entropy",), str(tmp_path / "w.txt")).comparison().table["games"].item() == len(words)
