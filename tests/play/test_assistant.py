import io

import pytest

import wordle


def advice(history, **options):
    return wordle.Assistant(history=history, **options).advice()


def test_listed_answers_are_the_likely_words():
    found = advice("raise=YBYBY fiend=BGYBB", words="original").candidates
    assert [c.word for c in found if c.listed] == [c.word for c in found[:6]]
    assert [c.word for c in found[:6]] == ["giver", "liver", "piper", "tiger", "timer", "viper"]
    assert sum(c.probability for c in found) == pytest.approx(1)
    assert min(c.probability for c in found) > 0


def test_an_unlisted_answer_is_still_a_candidate():
    assert [c.word for c in advice("guava=GGGBB").candidates[:2]] == ["guard", "guano"]
    outside = advice("salet=BBBBB courd=BYBBB bingo=BGBYG")
    assert outside.candidates[0].word == outside.suggestions[0].word == "gizmo"
    assert "outside the list" in outside.notes[0]


def test_when_nothing_fits_it_points_at_the_typo():
    stuck = advice("recur=YYGYG")
    assert not stuck.candidates
    assert "row 1 (recur=YYGYG)" in stuck.notes[0]
    assert (1, 1, "recur", "BYGYG", "ulcer") in stuck.corrections
    earlier = advice("raise=YBYBB fiend=BGYBB pygmy=BBGBB")
    assert "row 2" in earlier.notes[0]
    assert (1, 5, "raise", "YBYBY", "tiger") in earlier.corrections
    assert "check the words too" in advice("tiger=GGGGB mound=GGGGB climb=GGGGB").notes[0]


def test_the_last_guess_goes_for_the_win():
    last = advice("puppy=BBBBB kayak=BGBBB xylyl=BBBBB mummy=BBBBB mamma=BGBBB")
    assert last.suggestions[0].win_chance == last.candidates[0].probability


def test_five_rhymes_with_four_guesses_left_lose_one_game_in_five():
    best = advice("tarse=YGBBB habit=YGBBY", hard=True).suggestions[0]
    assert (best.expected_guesses, best.risk) == pytest.approx((3.03, 0.21), abs=0.005)
    assert "about 3.03 guesses from here; risk 0.21" in best.reason


@pytest.mark.parametrize("history", ["", "raise=YBYBY"])
def test_a_large_position_gets_no_figures_but_keeps_their_keys(history):
    found = advice(history)
    assert "from here" not in str(found)
    assert "risk" not in str(found)
    assert all(one["expected_guesses"] is one["risk"] is None for one in found.summary()["suggestions"])


@pytest.mark.parametrize("hard", [False, True])
def test_the_figures_are_those_of_the_games_that_follow(hard):
    words = [f"{letter}ight" for letter in "eflmnrstw"] + ["flame", "storm", "stern", "mower", "fling"]

    def follow(position):
        return advice(position.history, words=words, hard=hard).suggestions[0].word

    played, best = wordle.simulate(follow, words, hard=hard), advice("", words=words, hard=hard).suggestions[0]
    assert (best.expected_guesses, best.risk) == pytest.approx((played.mean, 1 - played.won_within(6)))
    assert best.expected_guesses == pytest.approx(wordle.solve(words, hard=hard).mean)


def test_games_past_the_limit_count_as_lost():
    rhymes = [f"{letter}ight" for letter in "eflmnrstw"]
    best = advice("", words=rhymes).suggestions[0]
    assert (best.expected_guesses, best.risk) == pytest.approx((5, 3 / 9))
    late = advice([(word, "BGGGG") for word in rhymes[:6]], words=rhymes).suggestions[0]
    assert (late.expected_guesses, late.risk) == pytest.approx((2, 1))


def test_it_refuses_another_feedback_rule():
    with pytest.raises(wordle.WordleError, match="The assistant needs the official"):
        wordle.Assistant(wordle.word_lists("nyt", feedback="counts"))


def test_undo_and_refused_turns():
    assistant = wordle.Assistant(history="crane=GBBYB", hard=True)
    before = assistant.advice()
    assert all(s.word[0] == "c" and "n" in s.word for s in before.suggestions)
    for guess, colours in [("scone", "BBBBB"), ("zzzzz", "BBBBB"), ("clung", "GB")]:
        with pytest.raises(wordle.WordleError):
            assistant.add(guess, colours)
    assistant.add("CYNIC", "22222")
    assert assistant.advice().notes == ["Solved in 2: cynic."]
    assistant.undo()
    assert assistant.advice() == before
    assistant.undo()
    assistant.undo()
    assert assistant.history == ()


def test_it_follows_a_tree_until_the_game_leaves_it(tmp_path):
    wordle.tree("fontenot").save(tmp_path / "tree.json")
    following = advice("raise=YBYBY fiend=BGYBB", tree=tmp_path / "tree.json").suggestions[0]
    assert following.word == "pygmy"
    assert "the tree's move" in following.reason
    left = advice("crane=BBBBB", tree=tmp_path / "tree.json")
    assert "left the tree" in left.notes[0]
    assert left.suggestions


def test_the_never_lose_tree_is_followed_by_name(cli):
    assistant = wordle.Assistant(tree="never-lose")
    assert f"{assistant.tree.opener}  the tree's move" in cli("suggest", "--tree", "never-lose")[1]
    for turn in assistant.tree.play("zills"):
        assert assistant.advice().suggestions[0].word == turn.guess
        assistant.add(*turn)
    with pytest.raises(wordle.WordleError, match=r"The tree opens with .* which custom does not allow"):
        wordle.Assistant(["bat", "cat"], tree="never-lose")


def test_a_tree_that_the_game_would_refuse_is_refused_at_the_start():
    words = wordle.word_lists(["batch", "catch", "hatch", "latch"], ["climb"])
    tree = wordle.tree("entropy", words, opener="batch")
    with pytest.raises(wordle.WordleError, match="does not keep to hard mode"):
        wordle.Assistant(words, tree=tree, hard=True)
    with pytest.raises(wordle.WordleError, match="plays climb, which custom does not allow"):
        wordle.Assistant(words.answers, tree=tree)


def test_it_helps_in_a_language_without_frequencies():
    assert advice("кошка=BBGGG", words=["кошка", "мышка", "белка"]).suggestions[0].word == "мышка"


@pytest.mark.slow
@pytest.mark.parametrize("hard", [False, True])
def test_following_it_wins_on_rhymes_and_on_a_sample_of_the_answers(hard):
    """The benchmark plays every answer."""

    def first_suggestion(position):
        return advice(position.history, hard=hard).suggestions[0].word

    rhymes, sample = ["watch", "willy", "mound", "pound", "foyer", "poker"], wordle.word_lists("nyt").sample(20)
    games = wordle.simulate(first_suggestion, "nyt", targets=rhymes + sample, hard=hard).games["guesses"]
    assert games.max() <= 6
    assert games[len(rhymes) :].mean() < 4


def test_the_terminal_takes_squares_before_their_guess(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("raise 1 0 1 0 1\n⬛🟩🟨⬛⬛ FIEND\n"))
    assert str(advice("raise=YBYBY fiend=BGYBB")) in cli("suggest", "--interactive")[1]
