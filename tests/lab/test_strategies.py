import random
import re
import sys

import pytest

import wordle
from wordle import studies
from wordle.commonness import COEFFICIENTS
from wordle.feedback import hard_mode_fault, official


def vowels(word):
    return len(set(word) & set("aeiou"))


def any_candidate(position):
    return position.candidates


def most_ways(position):
    return position.best(position.splits().parts)


class Counting:
    calls = 0

    def __call__(self, position):
        self.calls += 1
        return position.candidates[self.calls % len(position.candidates)]


ON_ANY_LIST = [name for name in wordle.STRATEGIES if name != "never-lose"]


@pytest.mark.parametrize("strategy", [*ON_ANY_LIST, vowels, any_candidate, most_ways, Counting])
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
        if strategy in ("weighted-entropy", "casual") and guess_from == "answers":
            with pytest.raises(wordle.WordleError, match="never reads the answer list"):
                wordle.tree(strategy, small, guess_from=guess_from)
            return
        opening = small.answers[7], small.guesses[1]
        tree = wordle.tree(strategy, small, opener=opening, hard=hard, guess_from=guess_from)
        assert wordle.verify(tree, small, hard=hard).ok
        assert tree.opener == opening[0]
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
        if strategy == "optimal":
            with pytest.raises(wordle.WordleError, match="best play for the answers"):
                wordle.simulate(strategy, small, targets=outsiders, hard=hard)
            return
        result = wordle.simulate(strategy, small, targets=outsiders, hard=hard)
        for answer, length in zip(outsiders[:4], result.games["guesses"], strict=False):
            game = wordle.trace(strategy, answer, small, hard=hard)
            assert len(game) == length
            assert game.guesses.index(answer) == length - 1
            faults = [hard_mode_fault(guess, game.turns[:turn]) for turn, guess in enumerate(game.guesses)]
            assert not (hard and any(faults))

    @pytest.mark.parametrize("options", [{}, {"hard": True}, {"guess_from": "candidates"}, {"guess_from": "all"}])
    def test_plays_the_same_games_when_asked_about_each_position(self, strategy, small, options):
        chosen = wordle.strategy(strategy, opener=small.answers[5], guess_from=options.get("guess_from"))
        unlisted = [] if chosen.searches else [small.guesses[0], small.guesses[3]]
        options = options | {"targets": [*small.answers[::9], *unlisted]}
        direct = wordle.simulate(chosen, small, **options)
        asked = wordle.simulate(lambda position: chosen(position), small, **options)
        told_more = strategy in ("weighted-entropy", "casual") and options.get("guess_from") == "candidates"
        assert asked.exact == direct.exact
        assert told_more or asked.games.equals(direct.games)

    @pytest.mark.parametrize("hard", [False, True])
    def test_follows_its_book_and_plays_where_that_is_silent(self, strategy, small, hard):
        opener = small.answers[7]
        groups = wordle.Position.start(small).split(opener)
        book = {"": opener} | {f"{opener}={row}": group[-1] for row, group in groups.items() if len(group) > 4}
        tree = wordle.tree(strategy, small, book=book, hard=hard)
        assert wordle.verify(tree, small, hard=hard).ok
        assert len(book) > 3
        assert {turns: tree.next_guess(turns) for turns in book} == book
        by_opener = wordle.simulate(strategy, small, opener=opener, hard=hard)
        assert wordle.simulate(strategy, small, book={(): opener}, hard=hard).total == by_opener.total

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


@pytest.mark.parametrize(
    "request_",
    [
        {"hard": True},
        {"opener": "crane"},
        {"guess_from": "answers"},
        {"book": {"": "lants"}},
        {"words": "original"},
        {"words": ["кошка", "мышка"]},
    ],
)
def test_never_lose_refuses_what_its_tree_cannot_play(request_):
    with pytest.raises(wordle.WordleError, match=r"never-lose is a .*tree.*`optimal`"):
        wordle.simulate("never-lose", **request_)


def test_never_lose_wins_on_any_of_todays_answer_lists():
    assert wordle.simulate("never-lose", "wordlebot", opener="lants").max <= 6


@pytest.mark.parametrize("strategy", ["random", any_candidate, lambda position, rng: rng.choice(position.candidates)])
def test_each_position_of_a_tree_has_its_own_luck(strategy):
    tree = wordle.tree(strategy, opener="slate", seed=1)
    groups = wordle.Position.start().split("slate")
    seconds = {group: tree.next_guess(f"slate={row}") for row, group in groups.items() if len(group) > 20}
    depths = [group.index(second) / len(group) for group, second in seconds.items()]
    assert min(depths) < 0.25
    assert max(depths) > 0.75


def test_a_compiled_tree_is_the_plain_one(small):
    assert wordle.tree("random", small, seed=4).paths == wordle.tree(any_candidate, small, seed=4).paths


def test_dumb_finds_an_unlisted_word_that_shares_no_letter_with_any_answer():
    assert wordle.trace("dumb", "mummy", wordle.word_lists(["cigar"], ["mummy"])).guesses == ["cigar", "mummy"]


def test_both_forms_share_the_engines_randomness(small):
    scored, asked = (wordle.simulate(strategy, small, repeats=5) for strategy in ("random", any_candidate))
    assert scored.games.equals(asked.games)
    assert not asked.exact


def test_games_that_share_a_position_share_the_call(small, capsys):
    def printing(position):
        print(position.history)
        return position.candidates[0]

    wordle.simulate(printing, small, repeats=50)
    asked = capsys.readouterr().out.splitlines()
    assert len(set(asked)) == len(small.answers)
    assert len(asked) < len(small.answers) + 130


def test_built_ins_compose():
    entropy, minimax = wordle.strategy("entropy"), wordle.strategy("minimax")
    start = wordle.Position.start()
    late = start.after("raise", "YBYBY")
    assert entropy(start) == ("soare",)
    assert wordle.strategy("random")(late) == late.candidates
    assert wordle.strategy("fontenot")(late) == ("fiend",)

    def hybrid(position):
        return (entropy if len(position.candidates) > 10 else minimax)(position)

    result = wordle.simulate(hybrid)
    assert result.exact
    assert result.total not in (8020, 8272)
    with pytest.raises(wordle.WordleError, match="about a Position"):
        entropy("soare")


def test_a_files_function_takes_parameters_and_a_rule(tmp_path, small, cli):
    (tmp_path / "mine.py").write_text(
        "def place(word, *, at=0, sign=1.0, letters='E'):\n    return sign * (word[at] in letters.lower())\n\n\n"
        "def lax(word, place, letter, colour):\n    return colour != 'G' or word[place] == letter\n"
    )
    chosen = wordle.strategy(f"{tmp_path}/mine.py:place:at=-1,sign=-1e-3,letters=EY,keep=lax")
    assert str(chosen) == "place:at=-1,sign=-0.001,letters=EY,keep=lax"
    assert "def lax" in chosen.source
    assert wordle.simulate(chosen, small).provenance["parameters"]["keep"] == "lax"
    status, out, _ = cli("simulate", f"smart:keep={tmp_path}/mine.py:lax", "--words", "original", "--targets", 9)
    assert status == 0
    assert out.startswith("smart:keep=lax")
    trials = studies.tune(f"{tmp_path}/mine.py:place", small, small.answers, at=[0, 4], sign=2)
    for at, mean in zip(trials["at"], trials["mean"], strict=True):
        assert mean == wordle.simulate(lambda word, at=at: word[at] == "e", small).mean
    with pytest.raises(wordle.WordleError, match="Did you mean 'sign'"):
        wordle.strategy(f"{tmp_path}/mine.py:place:sing=2")
    with pytest.raises(wordle.WordleError, match="sign must be a number"):
        wordle.strategy(f"{tmp_path}/mine.py:place:sign=big")


def test_the_source_is_the_strategys_own_text():
    names = {name: re.findall(r"^def (\w+)", wordle.strategy(name).source, re.M) for name in ("smart", "fontenot")}
    assert names == {"smart": ["smart_rule", "smart"], "fontenot": ["fontenot_rule", "fontenot"]}


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda position: "zzzzz", {}, "chose 'zzzzz' at the start.*not an allowed word"),
        (lambda position: [], {"opener": "raise"}, "returned no guess after raise=YBYBY: 26 left"),
        (lambda position: None, {}, "returned no guess at the start"),
        (lambda position: 7, {}, "chose 7.*position.best"),
        (lambda position: {"tiger": -1}, {}, "the weight -1 at the start"),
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
        (lambda a, b: 0, "given by name"),
        (3, "A strategy is"),
        (dict, "needs a method `__call__"),
        (lambda: 0, "given by name"),
    ],
)
def test_bad_strategies_and_parameters(source, message):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.simulate(source)


def test_a_strategy_that_tosses_its_own_coin_is_not_called_exact(small):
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
    shared = sorted(set(wordle.word_lists("original").answers) & set(wordle.word_lists("hunt").answers))
    common = wordle.simulate("common-words", "hunt", targets=shared)
    assert len(common) == 2303
    assert common.mean <= 4.00
    weighted = wordle.simulate("weighted-entropy", "all", targets="original")
    assert len(weighted) == 2315
    assert weighted.mean <= 3.57
    assert weighted.max <= 6


def test_weighted_entropy_never_reads_the_answer_list(small):
    other = wordle.word_lists(small.guesses[:3], small.guesses)
    one, two = (wordle.simulate("weighted-entropy", words, targets=small.answers) for words in (small, other))
    assert one.games.equals(two.games)
