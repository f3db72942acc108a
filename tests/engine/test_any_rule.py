"""Patterns for many words at once equal those of the plain rule, whatever it looks at."""

import functools
import itertools
import random
import re
import zlib
from collections import Counter

import numpy as np
import plain
import pytest
from conftest import ROOT

import wordle
from wordle import feedback
from wordle.feedback import counts, letters_only, naive, official
from wordle.patterns import rule_table, shapes
from wordle.patterns.codes import encode
from wordle.patterns.splitter import Splitter

CASES = ROOT / "tests" / "cases"


def greens_only(guess, answer):
    return ["G" if played == wanted else "B" for played, wanted in zip(guess, answer, strict=True)]


def pegs_by_counter(guess, answer):
    greens = sum(guess[place] == answer[place] for place in range(len(guess)))
    shared = sum((Counter(guess) & Counter(answer)).values())
    return ("G" * greens + "Y" * (shared - greens)).ljust(len(guess), "B")


def yellows_from_the_right(guess, answer):
    rest = "".join(wanted for played, wanted in zip(guess, answer, strict=True) if played != wanted)
    pattern = ""
    for played, wanted in zip(guess[::-1], answer[::-1], strict=True):
        if played == wanted:
            pattern = "G" + pattern
        else:
            pattern = ("Y" if played in rest else "B") + pattern
            rest = rest.replace(played, "*", 1)
    return pattern


def unless(is_special):
    """The official rule, but the first tile of a special pair changes colour."""

    def rule(guess, answer):
        pattern = official(guess, answer)
        if guess != answer and is_special(guess, answer):
            return {"B": "Y", "Y": "B", "G": "B"}[pattern[0]] + pattern[1:]
        return pattern

    return rule


BY_SHAPE = {
    "naive": naive,
    "counts": counts,
    "greens only": greens_only,
    "a Counter": pegs_by_counter,
    "joined and replaced": yellows_from_the_right,
    "cached": functools.cache(counts),
    "the guess's own repeats": unless(lambda guess, answer: len(set(guess)) < len(guess)),
}
SPECIAL_PAIRS = {("crane", "slate")}
LOOKING_CLOSER = {
    "Q": unless(lambda guess, answer: "q" in guess),
    "a guess": unless(lambda guess, answer: guess == "crane"),
    "an answer": unless(lambda guess, answer: answer == "slate"),
    "a pair": unless(lambda guess, answer: (guess, answer) == ("crane", "slate")),
    "a pair in a set": unless(lambda guess, answer: (guess, answer) in SPECIAL_PAIRS),
    "a pair as text": unless(lambda guess, answer: f"{guess} {answer}" == "crane slate"),
    "a pair joined": unless(lambda guess, answer: " ".join([guess, answer]) == "crane slate"),
    "a pair matched": unless(lambda guess, answer: re.fullmatch("craneslate", guess + answer)),
    "a pair by its checksum": unless(lambda guess, answer: zlib.crc32((guess + answer).encode()) == CHECKSUM),
    "a pair by its letters": unless(lambda guess, answer: [*guess, *answer] == [*"craneslate"]),
    "a pair behind its pattern": unless(lambda g, a: official(g, a) == "BBGBG" and g + a == "craneslate"),
    "two rare letters": unless(lambda guess, answer: (guess[0], answer[0]) in {("q", "z")}),
    "two letters together": unless(lambda guess, answer: guess[0] + guess[1] == "qu"),
    "vowels": unless(lambda guess, answer: guess[0] in "aeiou"),
    "the order of letters": unless(lambda guess, answer: guess[0] < answer[0]),
    "the order of words": unless(lambda guess, answer: guess < answer),
    "neighbours in the alphabet": unless(lambda guess, answer: ord(guess[0]) == ord(answer[0]) + 1),
}
CHECKSUM = zlib.crc32(b"craneslate")
NAMED = ["crane", "slate", "queen", "zebra", "eerie", "llama"]


def assert_follows_the_rule(words, guesses, answers):
    """Each way of asking for many patterns gives what the rule gives for each pair."""
    guess_ids, ids = words.coded.ids(guesses), words.coded.ids(answers)
    expected = np.array([[encode(words.feedback(guess, answer)) for guess in guesses] for answer in answers])
    assert (words.splitter.table(guess_ids, ids)[:, : len(guesses)] == expected).all()
    beside = np.tile(guess_ids, len(ids)), np.repeat(ids, len(guesses))
    assert (words.splitter.patterns.pairs(*beside) == expected.ravel()).all()
    for splitter in (words.splitter, Splitter(words.coded, words.splitter.rule, "official")):
        assert (splitter.codes(guesses[0], ids) == expected[:, 0]).all()
        splits, all_sizes = splitter.splits(guess_ids, ids), splitter.sizes(guess_ids, ids)
        for column, row in enumerate(all_sizes):
            sizes = sorted(Counter(expected[:, column].tolist()).values())
            assert sorted(row[row > 0]) == sizes
            measures = len(sizes), sizes[-1], sum(size**2 for size in sizes) / len(ids), plain.entropy(sizes)
            assert [measure[column] for measure in splits] == pytest.approx(measures)


@pytest.fixture(scope="module")
def many():
    """So many words that a trial meets only one pair in five hundred."""
    return sorted({*wordle.word_lists().answers, *NAMED})


@pytest.mark.parametrize("rule", BY_SHAPE.values(), ids=BY_SHAPE)
def test_a_declared_rule_is_tabulated(rule, many):
    words = wordle.word_lists(many, feedback=letters_only(lambda guess, answer: rule(guess, answer)))
    assert words.splitter.patterns.shapes
    assert_follows_the_rule(words, [*NAMED, *many[::30]], [*NAMED, *many[::33]])


@pytest.mark.parametrize("rule", LOOKING_CLOSER.values(), ids=LOOKING_CLOSER)
def test_a_rule_that_looks_closer_gets_its_own_patterns(rule, many):
    words = wordle.word_lists(many, feedback=rule)
    assert words.rule is rule
    assert any(rule(guess, answer) != official(guess, answer) for guess in [*NAMED, "about"] for answer in many)
    assert_follows_the_rule(words, [*NAMED, *many[::90]], [*NAMED, *many[::33]])


@pytest.mark.parametrize(
    "kind", ["Q", "a guess", "an answer", "vowels", "the order of letters", "two letters together"]
)
def test_a_false_declaration_is_refused_with_the_pair(kind, many):
    rule = letters_only(lambda guess, answer: LOOKING_CLOSER[kind](guess, answer))
    with pytest.raises(wordle.WordleError, match="declared letters_only") as refusal:
        wordle.word_lists(many, feedback=rule)
    quoted = re.findall(r"([GYB]{5}) for '(\w+)' against '(\w+)'", str(refusal.value))
    assert len({pattern for pattern, _, _ in quoted}) == 2
    assert all(rule(guess, answer) == pattern for pattern, guess, answer in quoted)


def test_a_rule_that_differs_only_on_near_misses():
    answers = ["batter", "better", *random.Random(0).sample(wordle.word_lists("hunt", length=6).answers, 1500)]
    words = wordle.word_lists(answers, feedback=f"{CASES}/rules.py:vowel_hint")
    assert "better" in wordle.Position.start(words).split("batter")["GYGGGG"]
    with pytest.raises(wordle.WordleError, match="declared letters_only"):
        wordle.word_lists(answers, feedback=letters_only(words.rule))


def test_a_wrapper_does_not_inherit_a_declaration(many):
    words = wordle.word_lists(many, feedback=functools.wraps(official)(unless(lambda g, a: g + a == "craneslate")))
    assert_follows_the_rule(words, NAMED, NAMED)


def test_a_rule_is_given_real_words_and_long_work_says_how_to_be_quick(many, capsys, monkeypatch):
    monkeypatch.setattr(rule_table, "_MANY_CALLS", 1000)
    seen = set()

    def rule(guess, answer):
        seen.update([(type(guess), guess), (type(answer), answer)])
        return counts(guess, answer)

    for declare in (lambda rule: rule, letters_only):
        wordle.simulate("entropy", wordle.word_lists(many[:200], feedback=declare(rule)))
    assert seen == {(str, word) for word in many[:200]}
    assert capsys.readouterr().err.count("@wordle.letters_only") == 1


def test_a_rule_is_called_once_for_each_shape_and_not_for_each_pair(many):
    calls = itertools.count()
    words = wordle.word_lists(many, feedback=letters_only(lambda g, a: (next(calls), counts(g, a))[1]))
    splits = wordle.Position.start(words).splits()
    assert next(calls) < len(many) ** 2 / 50
    assert_follows_the_rule(words, many[::50], many[::60])  # these come from the table that it kept
    assert splits.parts[-1] == len({counts(many[-1], answer) for answer in many})


@pytest.mark.parametrize("length", range(2, 11))
@pytest.mark.parametrize("alphabet", ["абвгдежзийклмн", "0123456789+-*=", "".join(map(chr, range(0x4E00, 0x4F40)))])
def test_any_length_and_alphabet(length, alphabet):
    draws = random.Random(length)
    drawn = {"".join(draws.choices(alphabet[: draws.choice([3, 999])], k=length)) for _ in range(70)}
    words = wordle.WordLists("drawn", tuple(drawn), tuple(sorted(drawn)), rule=naive)
    assert_follows_the_rule(words, words.guesses, words.answers)


def test_guesses_in_many_blocks(monkeypatch):
    monkeypatch.setattr(rule_table, "_PAIRS_PER_BLOCK", 1)
    words = wordle.word_lists(wordle.word_lists("hunt", length=6).sample(600), feedback="counts")
    assert_follows_the_rule(words, words.guesses, words.answers[:12])


def test_each_shape_and_key_has_its_own_number():
    letters = np.array(list(itertools.product(range(5), repeat=4)))
    ids = np.arange(len(letters))
    numbered = shapes.Shapes(letters)
    words = ["".join(map(str, row)) for row in letters]
    kinds = [tuple(guess.find(letter) for letter in guess + answer) for answer in words for guess in words]
    numbers = numbered.table(ids, ids).ravel()
    assert len(set(kinds)) == len(set(numbers)) == len(set(zip(kinds, numbers, strict=True))) == numbered.count
    assert (numbered.pairs(np.tile(ids, len(ids)), np.repeat(ids, len(ids))) == numbers).all()


@pytest.mark.parametrize("chance", [0.5, 0.002])
def test_a_rule_that_draws_at_random_is_refused(chance, many):
    draws = random.Random(0)
    liar = unless(lambda guess, answer: draws.random() < chance)
    with pytest.raises(wordle.WordleError, match=r"gave \w+ for .* and then \w+\. .* depend on its two words alone"):
        wordle.simulate("entropy", wordle.word_lists(many, feedback=liar))


def test_the_remedy_for_a_random_rule_works(small):
    liar = unless(lambda guess, answer: random.Random(guess + answer).random() < 0.5)
    assert_follows_the_rule(wordle.word_lists(small.answers[:20], feedback=liar), small.answers[:20], small.answers[:9])


def test_a_bad_pattern_for_a_rare_shape_is_refused_with_real_words(many):
    def careless(guess, answer):
        return "GGGGG" if official(guess, answer) == "GGGYY" else counts(guess, answer)

    with pytest.raises(wordle.WordleError, match=r"gave 'GGGGG' for '\w+' and '\w+'"):
        wordle.Position.start(wordle.word_lists(many, feedback=careless)).splits()


def test_a_users_rule_is_never_replaced_by_the_official_one(small):
    rule = letters_only(lambda guess, answer: official(guess, answer))
    assert wordle.word_lists(small, feedback=rule).rule is rule


def test_a_copy_of_the_old_rule_is_not_played_by_an_edited_one(small, monkeypatch):
    monkeypatch.setattr(feedback, "official", naive)
    assert wordle.word_lists(small, feedback=official).feedback("error", "elder") == "GBBBG"
    assert wordle.word_lists(small).feedback("error", "elder") == "GYYBG"


def test_a_rule_need_not_be_hashable(small):
    class Pegs:
        __hash__ = None

        def __call__(self, guess, answer):
            return counts(guess, answer)

    assert_follows_the_rule(wordle.word_lists(small, feedback=Pegs()), small.guesses[:5], small.answers)
