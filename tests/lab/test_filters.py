"""A pool's rule is plain text: the compiled games follow it, whatever it says."""

import engines
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle import strategies
from wordle.strategies import smart_rule


def forgetful(word, place, letter, colour):
    return colour == "B" or (word[place] == letter if colour == "G" else letter in word and word[place] != letter)


def counting(word, place, letter, colour):
    return word.count(letter) > 0 if colour != "B" else word.count(letter) < 2


def first_place_only(word, place, letter, colour):
    return place > 0 or smart_rule(word, place, letter, colour)


def sideways(word, place, letter, colour):
    return colour != "B" or word[place - 1] != letter


def spelling(word, place, letter, colour):
    return colour != "B" or word[0] in "aж" or letter not in word


def by_identity(word, place, letter, colour):
    return colour != "G" or word[place] == letter or word[place] is letter or word != word[::-1]


@settings(max_examples=80)
@given(
    plain.word_lists(answers=30, extra=10, lengths=(2, 3, 5, 7)),
    st.sampled_from([forgetful, counting, first_place_only, sideways, spelling, by_identity]),
    st.sampled_from(["smart:prose=true", "dumb:prose=true"]),
    st.booleans(),
    st.booleans(),
)
def test_an_edited_filter_is_followed(words, rule, name, hard, declared):
    def stays(word, guess, answer):
        tiles = enumerate(zip(guess, plain.hunt_colours(guess, answer), strict=True))
        return word != guess and all(rule(word, place, letter, colour) for place, (letter, colour) in tiles)

    def left(guesses, answer):
        return [word for word in sorted(words.answers) if all(stays(word, guess, answer) for guess in guesses)]

    is_true = rule in (forgetful, counting, first_place_only, sideways)
    keep = wordle.letters_only(lambda *call: rule(*call)) if declared and is_true else rule
    chosen, answers = wordle.strategy(name, keep=keep, hard=hard), words.answers[:4]
    expected = [plain.pool_game(left, lambda word: 0, answer, 0, hard) for answer in answers]
    assert engines.guesses(chosen, words, answers) == expected
    assert wordle.trace(chosen, answers[0], words).guesses == expected[0]


@pytest.mark.parametrize(
    ("name", "rule"), [("dumb", "dumb_rule"), ("smart", "smart_rule"), ("big-brain", "smart_rule")]
)
def test_a_copy_of_the_rule_plays_the_same_games_and_an_edit_to_the_text_does_not(name, rule, small, monkeypatch):
    def games(strategy):
        return list(wordle.simulate(strategy, small, repeats=3).games["guesses"])

    own, before = getattr(strategies, rule), games(name)
    assert games(wordle.strategy(name, keep=lambda *tile: own(*tile))) == before
    edited = games(wordle.strategy(name, keep=forgetful))
    monkeypatch.setattr(own, "__code__", forgetful.__code__)
    assert games(name) == edited != before


@pytest.mark.parametrize(("name", "second"), [("smart", {"aab", "bab", "bac"}), ("smart:prose=true", {"aab"})])
def test_smart_forgets_all_but_a_letters_last_green(name, second):
    words = wordle.word_lists(["aab", "bab", "bac", "bba"], ["aad"])
    chosen = wordle.strategy(name, opener="aad")
    assert {game[1] for game in engines.guesses(chosen, words, ["aab"] * 40)} == second
    assert set(chosen(wordle.Position.start(words).after("aad", "GGB"))) == second


def test_a_scoring_function_takes_a_rule_under_the_official_colours(capsys):
    def seen(word, place, letter, colour):
        print(place, letter, colour)
        return True

    wordle.trace(wordle.strategy(lambda word: 0, keep=seen, opener="eel"), "bet", ["eel", "bet"])
    assert capsys.readouterr().out.splitlines() == ["0 e B", "1 e G", "2 l B"]
    with pytest.raises(wordle.StrategyError, match="smart_rule of <lambda> left the pool empty after eel=BGB"):
        wordle.simulate(wordle.strategy(lambda word: 0, keep=smart_rule, opener="eel"), ["eel", "bet"])


@pytest.mark.parametrize("name", ["dumb", "smart"])
@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda word, place, letter, colour: False, "left the pool empty after raise=YBYBY"),
        (lambda word, place, letter, colour: word != "tiger", "dropped the answer 'tiger'.*after raise=YBYBY"),
        (
            lambda word, place, letter, colour: word[place + 1],
            r"failed after raise=YBYBY, on \('.*4, 'e', 'Y'\).*Index",
        ),
    ],
)
def test_a_faulty_rule_is_reported_with_its_position(name, rule, message):
    with pytest.raises(wordle.StrategyError, match=f"The filter <lambda> of {name} {message}"):
        wordle.simulate(
            wordle.strategy(name, keep=rule), ["raise", "tiger", "cigar"], targets=["tiger"] * 2, opener="raise"
        )


def test_a_rule_may_raise_on_a_call_that_no_game_makes(small):
    def picky(word, place, letter, colour):
        assert word != small.answers[0]
        return smart_rule(word, place, letter, colour)

    one, two = (
        wordle.simulate(wordle.strategy("smart", keep=k), small, opener=small.answers[0]) for k in (picky, None)
    )
    assert one.games.equals(two.games)


@pytest.mark.parametrize(
    ("source", "rule", "message"),
    [
        ("smart", "forgetful", "keep must be a function"),
        ("smart", lambda word: True, r"function of \(word, place, letter, colour\)"),
        ("entropy", forgetful, "Unknown parameter"),
        (lambda position: position.candidates, forgetful, "asked about positions"),
    ],
)
def test_a_rule_in_the_wrong_place(source, rule, message, small):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.simulate(wordle.strategy(source, keep=rule), small)


def test_a_filter_is_called_on_every_word_unless_it_is_declared():
    words = wordle.word_lists()
    calls = []

    def keep(*call):
        calls.append(call[0])
        return smart_rule(*call)

    plain_total = wordle.simulate(wordle.strategy("smart", keep=keep), words).total
    assert len(calls) > 300 * len(words.answers)
    calls.clear()
    assert wordle.simulate(wordle.strategy("smart", keep=wordle.letters_only(keep)), words).total == plain_total
    assert len(calls) < 10 * len(words.answers)
    assert set(calls) == set(words.answers)


@pytest.mark.parametrize("rule", [spelling, lambda word, *tile: word == "queen" or smart_rule(word, *tile)])
def test_a_false_declaration_of_a_filter_is_refused(rule):
    with pytest.raises(wordle.StrategyError, match=r"declared letters_only.*just one of '\w+' and '\w+'"):
        wordle.simulate(wordle.strategy("smart", keep=wordle.letters_only(lambda *call: rule(*call))), "original")
