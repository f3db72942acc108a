import random
import sys

import pytest

import wordle
from wordle import studies
from wordle.feedback import official
from wordle.words.commonness import COEFFICIENTS


def vowels(word):
    return len(set(word) & set("aeiou"))


def any_candidate(position):
    return position.candidates


def most_ways(position):
    return position.best(position.splits().parts)


@pytest.mark.parametrize("strategy", [*wordle.STRATEGIES, vowels, any_candidate, most_ways])
class TestEveryStrategy:
    def test_plays_the_same_game_everywhere(self, strategy, small):
        result = wordle.simulate(strategy, small, repeats=2, seed=3)
        first = result.games.query("repeat == 0").set_index("target")["guesses"]
        for answer in small.answers[:3]:
            assert len(wordle.trace(strategy, answer, small, seed=3)) == first[answer]
        assert wordle.compare(strategy, words=small, repeats=2, seed=3).table["mean"].item() == result.mean
        assert not result.exact or wordle.tree(strategy, small).mean == result.mean

    @pytest.mark.parametrize("guess_from", ["all", "answers", "candidates"])
    @pytest.mark.parametrize("hard", [False, True])
    def test_obeys_its_options(self, strategy, small, hard, guess_from):
        if (strategy, guess_from) == ("weighted-entropy", "answers"):
            with pytest.raises(wordle.WordleError, match="never reads the answer list"):
                wordle.tree(strategy, small, guess_from=guess_from)
            return
        opening = small.answers[7], small.guesses[1]
        tree = wordle.tree(strategy, small, opener=opening, hard=hard, guess_from=guess_from)
        assert wordle.verify(tree, small, hard=hard).ok and tree.opener == opening[0]
        for answer, path in tree.paths.items():
            assert hard or path[:2] == opening[: len(path)]
            for turn, guess in list(enumerate(path))[2:]:
                if guess_from == "answers":
                    assert guess in small.answers
                if guess_from == "candidates":
                    assert all(official(earlier, guess) == official(earlier, answer) for earlier in path[:turn])

    @pytest.mark.parametrize("hard", [False, True])
    def test_finds_an_allowed_word_that_is_no_answer(self, strategy, small, hard):
        outsiders = sorted(set(small.guesses) - set(small.answers))[::16]
        assert len(wordle.simulate(strategy, small, targets=outsiders, hard=hard)) == len(outsiders)
        assert wordle.trace(strategy, outsiders[0], small, hard=hard).guesses[-1] == outsiders[0]

    @pytest.mark.parametrize(
        ("words", "language"),
        [("кошка мышка белка пчела", "ru"), ("ox ax ex", None), ("strawberry blackberry", None), ("alone", None)],
    )
    def test_plays_any_list(self, strategy, words, language):
        lists = wordle.word_lists(words.split(), language=language)
        assert wordle.verify(wordle.tree(strategy, lists), lists).solved == len(words.split())


@pytest.mark.parametrize(
    ("name", "opener", "total", "from_salet"),
    [
        ("expected-size", "roate", 8059, 7979),
        ("entropy", "soare", 8020, 7946),
        ("minimax", "arise", 8272, 8158),
        ("most-parts", "trace", 7949, 7937),
    ],
)
def test_greedy_totals(name, opener, total, from_salet):
    tree = wordle.tree(name)
    assert (tree.opener, tree.total, wordle.simulate(name, opener="salet").total) == (opener, total, from_salet)


def test_dumb_finds_an_unlisted_word_that_shares_no_letter_with_any_answer():
    assert wordle.trace("dumb", "mummy", wordle.word_lists(["cigar"], ["mummy"])).guesses == ["cigar", "mummy"]


def test_both_forms_share_the_engines_randomness(small):
    scored, asked = (wordle.simulate(strategy, small, repeats=5) for strategy in ("random", any_candidate))
    assert scored.games.equals(asked.games) and not asked.exact


def test_games_that_share_a_position_share_the_call(small):
    asked = []

    def counting(position):
        asked.append(position.history)
        return position.candidates[0]

    wordle.simulate(counting, small, repeats=50)
    assert len(asked) == len(set(asked)) == len(small.answers)


def test_the_form_is_found_whatever_the_argument_is_called(small):
    assert wordle.simulate(lambda w: vowels(w), small).total == wordle.simulate(vowels, small).total
    assert wordle.simulate(lambda p: p.candidates, small).total == wordle.simulate(any_candidate, small).total
    assert wordle.trace(lambda p: "raise" if not p.history else p.candidates, "tiger").guesses[0] == "raise"


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda position: "zzzzz", {}, "chose 'zzzzz' at the start.*not an allowed word"),
        (lambda position: [], {"opener": "raise"}, "returned no guess after raise=YBYBY: 26 left"),
        (lambda position: None, {}, "returned no guess at the start"),
        (lambda position: 7, {}, "chose 7.*position.best"),
        (lambda position: {"tiger": 1}, {}, "returned a dict"),
        (lambda position: sys.exit(0), {}, "SystemExit"),
        (lambda position: "raise", {}, "makes no progress after raise=YBYBY"),
        (lambda position: 1 / 0, {"opener": "raise"}, r"after raise=YBYBY.*ZeroDivisionError.*test_strategies.py"),
        (lambda position: "pygmy", {"opener": "raise", "hard": True}, "in hard mode it needs the letter R"),
        (lambda position: "aahed", {"guess_from": "answers"}, "must come from the answers"),
        (lambda position: position.best([1]), {}, "one number for each"),
        (lambda word: {}[word], {}, "failed on the word 'aback': KeyError"),
        (lambda word: float("nan"), {}, "which is no number"),
        (lambda word: word, {}, "which is no number"),
    ],
)
def test_a_faulty_strategy_is_reported_with_its_position(function, options, message):
    with pytest.raises(wordle.StrategyError, match=message):
        wordle.trace(function, "tiger", **options)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("entrpy", "Did you mean 'entropy'"),
        ("smart:prsoe=true", "Did you mean 'prose'"),
        ("smart:prose=maybe", "true or false"),
        ("smart:prose", "name=value"),
        ("fontenot:reading=hunt", "Unknown reading"),
        ("common-words:blend=lots", "must be a number"),
        ("optimal:max_guesses=0", "whole number"),
        ("entropy:opener=salet+salet", "repeats a word"),
        ("absent.py:f", "no such file"),
        (lambda a, b: 0, "one argument"),
        (3, "A strategy is"),
    ],
)
def test_bad_strategies_and_parameters(source, message):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.simulate(source)


def test_a_strategy_that_tosses_its_own_coin_is_not_called_exact(small):
    with pytest.warns(UserWarning, match="its own random choices"):
        assert not wordle.simulate(lambda position: random.choice(position.candidates), small).exact


def test_an_option_may_not_contradict_the_strategys_own():
    with pytest.raises(wordle.WordleError, match="has its own opener"):
        wordle.compare("entropy:opener=salet", "minimax", opener="audio")


def test_a_strategy_reads_back_from_its_own_text():
    chosen = wordle.strategy("big-brain", prose=True, opener=["false", "crane"], hard=True, guess_from="all")
    assert wordle.strategy(str(chosen)) == chosen


def test_english_strategies_adapt_or_say_so(capsys):
    russian = ["кошка", "мышка", "белка"]
    wordle.simulate("big-brain", russian)
    assert "ranked from its own words" in capsys.readouterr().err
    with pytest.raises(wordle.WordleError, match="Give --language CODE or --weights"):
        wordle.simulate("weighted-entropy", russian)


@pytest.mark.parametrize("name", ["common-words", "weighted-entropy"])
@pytest.mark.parametrize("favourite", ["batch", "match"])
def test_a_users_weights_replace_wordfreq(name, favourite):
    words = wordle.word_lists(["batch", "catch", "match"], weights={favourite: 1000, "catch": 1})
    assert wordle.tree(name, words).opener == favourite


def test_the_commonness_model_is_the_fit_on_one_half():
    split = studies.halves()
    assert not set(split.held_out) & set(split.words)
    assert studies.fit_commonness(split).to_dict() == pytest.approx(COEFFICIENTS, abs=0.011)


def test_frequency_reaches_its_targets():
    common = wordle.simulate("common-words", "hunt", targets="original")
    assert len(common) == 2303 and common.mean <= 4.00
    weighted = wordle.simulate("weighted-entropy", "all", targets="original")
    assert len(weighted) == 2315 and weighted.mean <= 3.57 and weighted.max <= 6


def test_weighted_entropy_never_reads_the_answer_list(small):
    other = wordle.word_lists(small.guesses[:3], small.guesses)
    one, two = (wordle.simulate("weighted-entropy", words, targets=small.answers) for words in (small, other))
    assert one.games.equals(two.games)
