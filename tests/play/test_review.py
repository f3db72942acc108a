"""Grading one game, and summing up many."""

import io
import json
from collections import defaultdict
from functools import cache

import pytest
from conftest import ROOT

import wordle
from wordle import review_games
from wordle.plots import player

HISTORY = ROOT / "tests" / "cases" / "share-history.txt"
TRAP = wordle.word_lists(["batch", "catch", "hatch", "latch", "match"], ["climb", "fuzzy"])
FEW = wordle.word_lists(
    ["tiger", "timer", "viper", "piper", "liver", "giver", "cider", "rider", "miner", "diner"], ["fuzzy", "plumb"]
)


def parts(guess, left):
    found = defaultdict(list)
    for word in left:
        found[wordle.colours(guess, word)].append(word)
    return {row: tuple(words) for row, words in found.items()}


def mean_after(guess, left):
    return 1 + sum(len(part) * least(part) for part in parts(guess, left).values() if part != (guess,)) / len(left)


@cache
def least(left):
    """The least mean number of guesses on FEW, by trying everything."""
    return min(mean_after(guess, left) for guess in FEW.guesses if guess in left or len(parts(guess, left)) > 1)


@pytest.mark.parametrize("answer", ["giver", "miner", "rider"])
def test_each_figure_is_what_an_exhaustive_search_gives(answer):
    graded, left = wordle.review(["fuzzy", "piper", "tiger", answer], FEW), FEW.answers
    for move in graded.moves:
        expected, best, after = mean_after(move.guess, left), least(left), parts(move.guess, left)[move.colours]
        luck = expected - 1 - (0 if move.guess == answer else least(after))
        assert sorted(move.candidates) == sorted(left)
        assert mean_after(move.best_guess, left) == pytest.approx(best)
        assert (move.expected, move.lost, move.luck) == pytest.approx((expected, expected - best, luck))
        left = after
    assert graded.moves[0].lost == pytest.approx(1)


def test_a_review_by_hand():
    first, second = wordle.review("batch catch", TRAP).moves
    assert first[3:] == pytest.approx((2.6, "climb", 2, 50, 2.6 - 1 - 2))
    assert second.candidates == ("catch", "hatch", "latch", "match")
    assert second.luck == 1.5
    assert (first.lost, first.percentile) == pytest.approx((0.6, 50))  # climb leaves fewer, fuzzy more, four tie
    assert [wordle.review([word, "catch"], TRAP).moves[0].percentile for word in ("climb", "fuzzy")] == [100, 0]


def test_the_leading_figures_tell_bad_play_from_good(cli):
    bad, good = wordle.review(["fuzzy"] * 5 + ["tiger"], answer="tiger"), wordle.review("salet tiger")
    assert bad.lost > 4.5
    assert bad.percentile < 20
    assert good.moves[0].lost == 0
    assert good.percentile > 95
    assert repr(bad).split()[:4] == ["guess", "guesses", "lost", "percentile"]
    data = json.loads(cli("review", "tiger", "salet", "tiger", "--json")[1])
    assert (data["lost"], data["percentile"]) == (good.lost, good.percentile)
    assert data["moves"][0]["percentile"] > 99


def test_share_text_gives_the_same_review_as_the_answer():
    words = wordle.word_lists(FEW.answers[1:], ["tiger"])
    game = wordle.Game(words, answer="tiger", hard=True)
    for word in ["cider", "giver", "tiger"]:
        game.guess(word)
    graded = wordle.review("cider giver tiger", words, answer="tiger", hard=True)
    assert "not on the answer list" in graded.notes[0]
    assert graded.history == game.history
    assert wordle.review("cider giver tiger", words, share=game.share()) == graded


def test_a_lost_game_is_reviewed_without_its_answer():
    guesses = ["batch", "catch", "hatch", "latch", "match", "patch"]
    graded = wordle.review(guesses, [*guesses, "watch"], share="Wordle 9 X/6\n" + "⬛🟩🟩🟩🟩\n" * 6)
    assert graded.moves[-1].candidates == ("patch", "watch")
    assert graded.moves[-1].luck == -0.5
    unlisted = wordle.review(guesses, wordle.word_lists(guesses, ["watch"]), share="⬛🟩🟩🟩🟩\n" * 6)
    assert unlisted.moves == graded.moves
    assert "watch" in unlisted.notes[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answer": "raise"}, "won at turn 1"),
        ({"share": "🟩🟩🟩🟩🟩"}, "1 rows, but there are 2"),
        ({"share": "⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"}, "Row 1 shows BBBBB"),
        ({"share": "⬛⬛⬛⬛⬛\n🟩🟩🟩🟩⬛"}, "No word fits"),
        ({"answer": "tiger", "hard": True}, "Hard mode refuses 'arson'"),
    ],
)
def test_an_impossible_game_is_not_reviewed(options, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        wordle.review("raise arson tiger" if "hard" in options else "raise arson", **options)


def test_a_word_that_only_today_s_game_accepts_moves_the_list_unless_one_is_named(cli):
    status, out, _ = cli("review", "tiger", "tarse", "tiger")
    assert status == 0
    assert "'nyt', which accepts tarse" in out
    assert wordle.review("salet tiger").words.name == "original"
    assert "not an allowed word" in cli("review", "tiger", "tarse", "tiger", "--words", "original")[2]
    assert review_games("tarse tiger").words.name == "nyt"


def test_a_history_of_share_texts(cli, tmp_path, monkeypatch):
    data = json.loads(cli("review", "--games", HISTORY, "--json", "--out", tmp_path / "games.csv")[1])
    assert (data["games"], data["lost"], data["mean"], data["histogram"]) == (4, 1, 3, {"2": 1, "3": 1, "4": 1})
    assert (data["win_rate"], data["streak"], data["longest_streak"], data["luck"]) == (0.75, 1, 2, None)
    assert data["ci95"] == pytest.approx([1, 3 + 4.303 / 3**0.5], abs=1e-3)
    assert data["notes"] == ["A repeated puzzle counts once: 1235."]
    assert data["strategies"]["best play"] == {"mean": pytest.approx(7920 / 2315), "win_rate": 1}
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 5
    monkeypatch.setattr("sys.stdin", io.StringIO(HISTORY.read_text(encoding="utf-8")))
    status, out, _ = cli("review", "--games", "-", "--out", tmp_path / "games.png")
    assert status == 0
    assert "75.0% won" in out
    assert (tmp_path / "games.png").read_bytes().startswith(b"\x89PNG")


def test_a_history_of_guesses_has_the_mean_of_each_game_s_grades():
    lines = ["fuzzy piper giver", "tiger miner", "fuzzy plumb cider rider diner miner timer"]
    history = review_games("\n".join(lines), FEW)
    each = [wordle.review(line.split()[:6], FEW, answer=line.split()[-1]) for line in lines]
    assert (history.games, history.lost, history.mean, history.streak) == (3, 1, 2.5, 0)
    for name, figure in [("guesses_lost", "lost"), ("percentile",) * 2, ("luck",) * 2]:
        assert getattr(history, name) == pytest.approx(sum(getattr(one, figure) for one in each) / 3)
    assert history.strategies.loc["best play", "mean"] == pytest.approx(least(FEW.answers))
    ax = player(history)
    assert [bar.get_height() for bar in ax.patches] == pytest.approx([0, 1 / 3, 1 / 3, 0, 0, 0, 1 / 3])
    assert [sum(line.get_ydata()) for line in ax.lines] == pytest.approx([1] * 4)


@pytest.mark.parametrize("call", [wordle.review, review_games])
def test_a_list_with_weights_is_refused(call):
    with pytest.raises(wordle.WordleError, match="counts every answer equally"):
        call("piper miner", wordle.word_lists(FEW, weights={"tiger": 100, "miner": 1}))


def test_random_play_does_not_beat_the_best_by_luck_on_a_short_list():
    means = review_games("Wordle 7 3/6", ["batch", "catch", "tiger"]).strategies["mean"]
    # Two openers tell the other words apart, for a mean of 5/3. TIGER does not, for a mean of 2.
    assert means["random"] == pytest.approx((5 / 3 + 5 / 3 + 2) / 3, abs=0.02)


def test_streaks_follow_the_puzzles_numbers():
    history = review_games("".join(f"Wordle {number} 1/6\n🟩🟩🟩🟩🟩\n" for number in (9, 8, 3, 2, 1)), FEW)
    assert (history.streak, history.longest_streak) == (2, 3)


def test_a_history_without_a_win_has_no_mean(tmp_path):
    (tmp_path / "<b>.txt").write_text("\n".join(FEW.answers))
    history = review_games("Wordle 9 X/6\n" + "⬛🟩🟩🟩🟩\n" * 6, tmp_path / "<b>.txt")
    assert (history.mean, history.ci95, history.win_rate) == (None, None, 0)
    assert "none was won" in repr(history)
    assert "&lt;b&gt;" in history._repr_html_()
    assert "<b>" not in history._repr_html_()


CHAT = ROOT / "tests" / "cases" / "games-group-chat.txt"


def test_a_chat_has_a_row_for_each_player(cli):
    history = review_games(CHAT, FEW)
    assert {name: (each.games, each.mean) for name, each in history.players.items()} == {
        "Player A": (3, 3),
        "Player B": (3, pytest.approx(17 / 3)),
    }
    assert (history.games, history.streak) == (6, None)
    assert "you" not in repr(history)
    assert repr(history).splitlines()[1].split() == ["Player", "A", "3", "3", "3", "3.00", "5.67"]
    data = json.loads(cli("review", "--games", CHAT, "--json")[1])
    alone = json.loads(cli("review", "--games", CHAT, "--json", "--player", "Player B")[1])
    assert data["players"]["Player B"] | {"notes": [], "players": {}} == alone | {"players": {}}
    assert "Choose from: Player A, Player B" in cli("review", "--games", CHAT, "--player", "Ann")[2]


def test_choosing_the_player_you_says_that_a_history_is_one_person_s(cli):
    games = ["review", "--games", ROOT / "tests" / "cases" / "games-names-above.txt", "--json"]
    assert "--player you" in cli(*games)[2]
    assert cli(*games, "--player", "First")[:2] == (2, "")  # it must not be given the others' games
    assert json.loads(cli(*games, "--player", "you")[1])["mean"] == 4


def test_a_game_that_breaks_hard_mode_is_refused_with_its_puzzle():
    with pytest.raises(wordle.WordleError, match="Line 2, puzzle 8: Hard mode refuses 'fuzzy'"):
        review_games("tiger miner\n#8 tiger fuzzy miner", FEW, hard=True)


def test_players_are_compared_only_on_the_puzzles_that_they_share():
    chat = "Ann: Wordle 1 2/6\nAnn: Wordle 2 5/6\nBob: Wordle 2 X/6\nCy: Wordle 2 4/6\nDi: Wordle (FR) 1 3/6"
    rows = [line.split() for line in repr(review_games(chat, FEW)).splitlines()[1:5]]
    assert [row[3:] for row in rows] == [
        ["1", "5.00", "5.50"],
        ["1", "7.00", "4.50"],
        ["1", "4.00", "6.00"],
        ["0", "-", "-"],
    ]


def test_names_stay_text(cli, tmp_path):
    (tmp_path / "chat.csv").write_text("player,puzzle,score\n=1+1,7,3\n<b>$x_$</b>,7,4\n_y,7,5\n")
    history = review_games(tmp_path / "chat.csv", FEW)
    assert "&lt;b&gt;" in history._repr_html_()
    assert "<b>" not in history._repr_html_()
    ax = player(history)
    ax.figure.canvas.draw()
    assert len(ax.get_legend().texts) == 7
    assert [bars[3].get_height() for bars in ax.containers] == [1, 0, 0]
    assert cli("review", "--games", tmp_path / "chat.csv", "--out", tmp_path / "games.csv")[0] == 0
    assert (tmp_path / "games.csv").read_text().splitlines()[1].startswith("'=1+1,")


def test_a_label_before_a_header_keeps_the_streak():
    grid = "2/6\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n"
    assert review_games(f"Wordle 1,230 {grid}Today's wordle: Wordle 1,231 {grid}Wordle 1,232 {grid}", FEW).streak == 3


def test_a_game_s_end_is_never_assumed(cli):
    guesses = "fuzzy plumb cider rider diner miner"
    with pytest.raises(wordle.WordleError, match="Was this game won with miner"):
        wordle.review(guesses, FEW)
    assert wordle.review(guesses, FEW, answer="miner").notes == []
    with pytest.raises(wordle.WordleError, match="do not reach tiger"):
        wordle.review("fuzzy plumb", FEW, answer="tiger")
    status, out, message = cli("review", "crane", "south", "tiger")
    assert (status, out) == (2, "")
    assert "wordle review tiger crane south tiger" in message
    six = ["crane", "batch", "hatch", "latch", "match", "patch"]
    assert f"wordle review ANSWER {' '.join(six)} if you lost" in cli("review", *six)[2]
    assert "lost, and its answer was watch" in cli("review", "watch", *six)[1]


def test_a_chosen_player_is_named():
    history = review_games(CHAT, FEW, player="Player\u00a0B")
    assert list(history.people) == ["Player B"]
    assert list(review_games(CHAT, FEW).players["Player A"].people) == ["Player A"]
    assert "you" not in repr(history)
    assert list(review_games("Wordle 7 3/6", FEW).people) == ["you"]


@pytest.mark.parametrize("call", [wordle.review, review_games])
def test_another_feedback_rule_is_refused(call):
    with pytest.raises(wordle.WordleError, match="needs the official feedback rule"):
        call("fuzzy tiger", wordle.word_lists(FEW, feedback="counts"))
