"""Compiled pools give the games of game.py under any feedback rule."""

import engines
import pytest

import wordle
from wordle import feedback, strategies
from wordle.engine import seating, shared_pools
from wordle.engine.games import Games
from wordle.engine.one_by_one import OneByOne
from wordle.engine.playing import Runner
from wordle.engine.streams import streams
from wordle.feedback import counts, naive
from wordle.lab.strategy import ready


def hides_q(guess, answer):
    pattern = naive(guess, answer)
    return pattern.replace("Y", "B") if "q" in guess else pattern


def hides_one_word(guess, answer):
    return "B" * len(guess) if answer == "aback" != guess else naive(guess, answer)


def vowels(word):
    return 1 + len(set(word) & set("aeiou"))


def trusts_greens(word, place, letter, colour):
    return colour != "G" or word[place] == letter


def assert_same_games(chosen, words, answers, monkeypatch, as_tree=False):
    player = ready(chosen, words)
    stream = streams(3, answers[:1] if as_tree else answers, 1).repeat(len(answers) if as_tree else 1)
    games = Games(words.coded.ids(answers), stream, record=True, as_tree=as_tree)
    expected = OneByOne(player).play(games)
    monkeypatch.setattr(shared_pools, "OneByOne", None)  # so that no game falls back on plain Python
    played = Runner(player).play(games)
    assert played.guesses.tolist() == expected.guesses.tolist()
    assert played.turns.tolist() == expected.turns.tolist()
    assert played.sampled == expected.sampled


@pytest.fixture(autouse=True)
def few_seats(monkeypatch):
    """Seats and rows are used again and again, and the games make several batches."""
    monkeypatch.setattr(seating, "_MOST_SEATS", 7)
    monkeypatch.setattr(seating, "_BYTES_OF_ROWS", 10_000)
    monkeypatch.setattr(seating.Seating, "games_per_job", 50)


@pytest.fixture(scope="module", params=[naive, counts, hides_q, hides_one_word])
def words(request, small):
    return wordle.word_lists(["aback", "queen", "equal", *small.answers], small.guesses, feedback=request.param)


@pytest.mark.parametrize("name", ["dumb", "dumb:prose=true", "smart", "smart:prose=true", "big-brain"])
def test_hunts_pools_under_his_own_rule(name, small, monkeypatch):
    words = wordle.word_lists(small, feedback="naive")
    assert_same_games(wordle.strategy(name), words, words.answers, monkeypatch)


@pytest.mark.parametrize(
    "options",
    [{}, {"pick": "weighted"}, {"guess_from": "all"}, {"opener": ["queen", "equal"]}],
    ids=str,
)
def test_a_pool_that_must_fit(words, options, monkeypatch):
    unlisted = sorted(set(words.guesses) - set(words.answers))[:5]
    assert_same_games(wordle.strategy(vowels, **options), words, [*words.answers, *unlisted], monkeypatch)


@pytest.mark.parametrize("as_tree", [False, True])
def test_random(words, as_tree, monkeypatch):
    assert_same_games(wordle.strategy("random"), words, words.answers, monkeypatch, as_tree)


@pytest.mark.parametrize("guess_from", ["answers", "candidates"])
@pytest.mark.parametrize("rule", [hides_q, hides_one_word])
def test_a_pool_with_a_rule_of_its_own(rule, guess_from, small, monkeypatch):
    words = wordle.word_lists(["aback", "queen", "equal", *small.answers], feedback=rule)
    chosen = wordle.strategy("smart", keep=trusts_greens, guess_from=guess_from)
    assert_same_games(chosen, words, words.answers, monkeypatch)


@pytest.mark.parametrize("name", ["smart", "random"])
@pytest.mark.parametrize("length", [2, 10, 21])
def test_other_lengths(name, length, monkeypatch):
    words = wordle.word_lists("hunt", length=length)
    words = wordle.word_lists(words.sample(80) if length <= 10 else words, feedback="naive")
    assert_same_games(wordle.strategy(name), words, words.answers, monkeypatch)


@pytest.mark.parametrize(
    "is_hidden",
    [lambda guess, place: False, lambda guess, place: place == 3, lambda guess, place: guess[place] == "k"],
)
def test_pools_follow_an_edit_to_reread(is_hidden, small, monkeypatch):
    shipped = feedback.reread

    def edited(guess, row, reading):
        colours = enumerate(shipped(guess, row, reading))
        return "".join("B" if is_hidden(guess, place) else colour for place, colour in colours)

    monkeypatch.setattr(feedback, "reread", edited)
    monkeypatch.setattr(strategies, "reread", edited)
    chosen = wordle.strategy("smart", keep=trusts_greens)
    assert engines.guesses(chosen, small, small.answers) == engines.guesses(chosen, small, small.answers, alone=True)
