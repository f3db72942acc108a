import hashlib

import plain
import pytest
from conftest import ROOT
from hypothesis import given

import wordle
from wordle.feedback import Turn, hard_mode_fault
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
