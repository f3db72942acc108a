import hashlib
from collections import Counter

import plain
import pytest
from conftest import ROOT, process
from hypothesis import given

import wordle
from wordle import feedback
from wordle.feedback import Turn, demands, hard_mode_fault, official
from wordle.files.bundled import dictionary
from wordle.files.notation import parse_colours, split_turns
from wordle.files.spelling import capitals
from wordle.wordlists import parse_history


@pytest.mark.parametrize(
    "case",
    [
        "green means BBYBY",
        "green rules BYBGB",
        "label skill YBBBG",
        "recur ulcer BYGYG",
        "panda apple YYBBB",
        "aroma apple GBBBB",
        "error elder GBBBG",
        "pöytä koira BBBBB",
        "assess assess GGGGGG",
        "ssssss assess BGGBGG",
        "кошка мышка BBGGG",
    ],
)
def test_official_colours(case):
    guess, answer, row = case.split()
    assert wordle.colours(guess, answer) == row
    assert wordle.Position.start([answer, guess]).split(guess)[row] == (answer,)


@given(plain.word_lists())
def test_the_authors_readings_follow_from_the_official_colours(words):
    for guess in words.guesses:
        for answer in words.answers:
            assert wordle.colours(guess, answer, "hunt") == plain.hunt_colours(guess, answer)
            assert wordle.colours(guess, answer, "fontenot") == plain.fontenot_colours(guess, answer)


@pytest.mark.parametrize(
    ("turn", "guess", "fault"),
    [
        ("crane GBBYB", "scone", "C must stay in place 1"),
        ("crane GBBYB", "could", "it needs the letter N"),
        ("crane GBBYB", "clung", None),
        ("cecum GBYBB", "candy", "it needs 2 copies of C"),
        ("alley BYYBB", "slows", "it needs 2 copies of L"),
        ("speed BBYBY", "deeds", None),
    ],
)
def test_hard_mode(turn, guess, fault):
    assert hard_mode_fault(guess, [Turn(*turn.split())]) == fault
    assert (guess in wordle.Position.start(hard=True).after(*turn.split()).guesses) == (fault is None)


@pytest.mark.parametrize(
    "text",
    [
        *["BYGBB", "bygbb", "xygxx", ".YG..", "-yg--", "01200", "0,1,2,0,0", "0 1 2 0 0", "APCAA"],
        *["⬛🟨🟩⬛⬛", "⬜🟨🟩⬜⬜", "⬛🟦🟧⬛⬛", "⬛\ufe0f🟨🟩⬛\ufe0f⬛\ufe0f"],
        ":black_large_square::large_yellow_square::green_square::white_medium_square::black_heart:",
    ],
)
def test_every_notation_gives_the_same_row(text):
    assert parse_colours(text, 5) == "BYGBB"
    assert parse_history(f"RAISE={text} could={text}", wordle.word_lists()) == (("raise", "BYGBB"), ("could", "BYGBB"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("raise=BYGB", "4 colours"), ("raise=BYGBQ", "'Q'"), ("raise", "GUESS=COLOURS"), ("ra=BB", "2 l")],
)
def test_bad_turns_name_the_cause(text, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        parse_history(text, wordle.word_lists())


def test_turns_that_are_pairs_are_taken_as_they_are():
    assert split_turns([("a b", "G=B"), "guava=2", "2", ["raise", [0, 1]]]) == [
        ("a b", "G=B"),
        ("guava", "2 2"),
        ("raise", "[0, 1]"),
    ]
    with pytest.raises(wordle.WordleError, match="'b=bbbbb' has 7 letters"):
        parse_history([("raise", "BBBBB"), ("b=BBBBB", "GGGGG")], wordle.word_lists())
    for history in ([("raise",)], [("raise", "BBBBB", "x")], [5], 5):
        with pytest.raises(wordle.WordleError, match="colours"):
            split_turns(history)


def test_capitals_keep_the_length():
    assert capitals("größe") == "GRÖẞE"
    assert capitals("iı", "tr") == "İI"


def test_bundled_lists_have_the_published_checksums():
    def sums(name):
        record = wordle.word_lists(name).provenance
        return record["answers"], record["guesses"], record["answers_sha256"][:16], record["guesses_sha256"][:16]

    assert sums("hunt") == (15918, 15918, "edf9b00caaf0c2cd", "edf9b00caaf0c2cd")
    assert sums("original") == (2315, 12972, "f40e47975cf360ff", "feacc549249b5dcb")
    assert sums("all") == (14855, 14855, "ba86911aea83d038", "ba86911aea83d038")
    assert wordle.word_lists("nyt").guesses == wordle.word_lists("all").guesses
    dropped = set(wordle.word_lists().answers) ^ set(wordle.word_lists("nyt").answers)
    assert dropped == {"agora", "fibre", "lynch", "pupal", "slave", "wench"}
    assert len(dictionary()) == 370_099
    for line in (ROOT / "data" / "SHA256SUMS").read_text().splitlines():
        digest, name = line.split()
        assert hashlib.sha256((ROOT / "data" / name).read_bytes()).hexdigest() == digest


@pytest.mark.parametrize(
    ("rule", "of_a_sample", "of_all"),
    [("naive", "f054c15b90a91101", "5e542244fd7ef617"), ("counts", "57ecc77606384126", "8cfd73f7cef51c95")],
)
def test_a_rule_keeps_the_checksums_that_stored_files_hold(rule, of_a_sample, of_all):
    record = wordle.word_lists(feedback=rule).provenance
    assert record["feedback_sample_sha256"].startswith(of_a_sample)
    assert record["feedback_sha256"].startswith(of_all)


@pytest.mark.parametrize("role", [0, 1], ids=["as a guess", "as an answer"])
def test_the_checksum_of_a_rule_takes_in_every_answer(role):
    answers = wordle.word_lists().answers[::15]

    def checksum(special):
        def rule(*pair):
            pattern = official(*pair)
            is_special = pair[role] == special and pair[0] != pair[1]
            return {"B": "Y", "Y": "B", "G": "B"}[pattern[0]] + pattern[1:] if is_special else pattern

        return wordle.word_lists(answers, feedback=rule).provenance["feedback_sha256"]

    outside_the_sample = sorted(set(answers) - set(wordle.word_lists(answers).sample(60)))[::10]
    assert len({checksum(word) for word in [None, *outside_the_sample]}) == len(outside_the_sample) + 1


def reworded_fault(word, history):
    for turn in history:
        for place, (letter, colour) in enumerate(zip(*turn, strict=True)):
            found = sum(tile != "B" for other, tile in zip(*turn, strict=True) if other == letter)
            if (colour == "G" and word[place] != letter) or word.count(letter) < found:
                return "it ignores a clue"
    return None


def test_a_rewording_of_hard_mode_is_harmless(small, monkeypatch):
    total = wordle.simulate("entropy", small, hard=True).total
    monkeypatch.setattr(feedback, "hard_mode_fault", reworded_fault)
    assert wordle.simulate("entropy", small, hard=True).total == total


@pytest.mark.parametrize(
    ("name", "edited"),
    [
        ("hard_mode_fault", lambda word, history: reworded_fault(word, history[-1:])),
        ("hard_mode_fault", lambda word, history: None if word == "cigar" else reworded_fault(word, history)),
        ("hard_mode_fault", lambda word, history: "played" if word in dict(history) else reworded_fault(word, history)),
        ("demands", lambda turn: (demands(turn)[0], Counter(set(demands(turn)[1])))),
    ],
    ids=["the last turn only", "one word is free", "no word twice", "one copy is enough"],
)
def test_a_change_to_hard_mode_is_refused(name, edited, small, monkeypatch):
    monkeypatch.setattr(feedback, name, edited)
    with pytest.raises(wordle.WordleError, match=r"cannot follow your edit to feedback\.hard_mode_fault"):
        wordle.simulate("entropy", wordle.word_lists(["cigar", *small.answers]), hard=True)


def test_a_rewording_of_official_is_harmless(monkeypatch):
    monkeypatch.setattr(feedback, "official", lambda guess, answer: official(guess, answer)[::1])
    assert wordle.word_lists(["cat", "cot", "tic"]).rule is None


def test_an_edit_to_official_for_near_misses_alone_is_seen(monkeypatch):
    def hinting(guess, answer):
        pattern = official(guess, answer)
        return pattern.replace("B", "Y") if pattern.count("G") == 4 else pattern

    monkeypatch.setattr(feedback, "official", hinting)
    words = wordle.word_lists()
    assert words.name == "original (edited feedback)"
    assert "catch" in wordle.Position.start(words).after("batch", "YGGGG").candidates


def test_with_the_compiler_turned_off_games_are_played_as_without_numba():
    games = process("trace", "entropy", "cat", "--words", "hunt", NUMBA_DISABLE_JIT="1")
    assert games.returncode == 0, games.stderr
    assert games.stdout == process("trace", "entropy", "cat", "--words", "hunt").stdout
    assert "NUMBA_DISABLE_JIT turns off" in process("solve", "--opener", "salet", NUMBA_DISABLE_JIT="1").stderr
