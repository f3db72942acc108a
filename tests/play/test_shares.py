"""Share text and histories, as they arrive."""

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

import wordle
from wordle.files.notation import parse_colours
from wordle.play.game_logs.reader import read_games
from wordle.play.shares import Share, parse_share
from wordle.wordlists import parse_history

CASES = ROOT / "tests" / "cases"
ROWS = ["BBBBB", "BGBYB", "GGGGG"]
GRID = "⬛⬛⬛⬛⬛\n⬛🟩⬛🟨⬛\n🟩🟩🟩🟩🟩\n"
LOST = "Wordle 7 X/6\n" + "⬛🟩🟩🟩🟩\n" * 6


def case(name):
    return (CASES / f"share-{name}.txt").read_text(encoding="utf-8")


def games(text):
    return read_games(text, wordle.word_lists("nyt"))


@pytest.mark.parametrize("name", ["emoji-names", "emoji-names-short", "one-line", "then-another-game"])
def test_the_kinds_that_chat_apps_give(name):
    assert parse_share(case(name)) == Share(ROWS, 1234, False, False)


@pytest.mark.parametrize("number", ["1,234", "1.234", "1\u00a0234", "1\u202f234", "1234", "#1234", "1,234 🎉"])
def test_the_header_gives_the_puzzle_the_mode_and_the_outcome(number):
    won = parse_share(f"look!\r\nWordle {number} 2/6*\r\n\r\n⬛🟨🟩⬛⬛ so close 🟩\r\n🟩🟩🟩🟩🟩\r\n")
    assert won == Share(["BYGBB", "GGGGG"], 1234, True, False)
    assert parse_share(f"Wordle {number} X/6\n" + "⬜🟦🟧⬜⬜\n" * 6) == Share(["BYGBB"] * 6, 1234, False, True)


@pytest.mark.parametrize(
    ("header", "puzzle", "hard", "edition"),
    [
        ("Wordle (FR) #1234 3/6", 1234, False, "FR"),
        ("Wordle [pt-BR] 12 3/6*", 12, True, "PTBR"),
        ("Wordle Türkçe 5 3/6", 5, False, "TÜRKÇE"),
        ("Wordle 🇩🇪 77 3/6", 77, False, "🇩🇪"),
        ("#Wordle1234 3/6", 1234, False, ""),
        ("Wordle 3/6*", None, True, ""),
        ("**Wordle 1,234 3/6**", 1234, False, ""),
        ("**Wordle 1,234 3/6\\***", 1234, True, ""),
    ],
)
def test_headers_with_tags_and_markup(header, puzzle, hard, edition):
    assert parse_share(f"{header}\n{GRID}") == Share(ROWS, puzzle, hard, False, edition)


@pytest.mark.parametrize("header", ["", "Wordle 9 3/6\n"])
@pytest.mark.parametrize(
    "grid",
    [
        GRID.replace("\n", ""),
        GRID.replace("\n", "\n\n"),
        "\n".join(" ".join(row) for row in GRID.split()),
        GRID.replace("🟩", "💚").replace("🟨", "💛"),
        GRID.rstrip() + "💚💚",
        GRID + "💚💚💚💚💚",
        GRID + "#Worldle #500 1/6 (100%)\n🟩🟩🟩🟩🟩🎉",
    ],
)
def test_rows_however_they_are_laid_out(header, grid):
    assert parse_share(header + grid).rows == ROWS


@pytest.mark.parametrize("after", ["💛💛💛💛💛", "\nConnections\nPuzzle #5\n🟨🟨🟨🟨"])
def test_what_follows_a_lost_game_is_not_part_of_it(after):
    assert parse_share(LOST + after).rows == parse_share(LOST.split("\n", 1)[1] + after).rows == ["BGGGG"] * 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (case("language-tag"), "says 3/6, but shows a loss in 2"),
        (case("language-tag") + "#Worldle #500 1/6\n🟩🟩🟩🟩🟩", "says 3/6, but shows a loss in 2"),
        ("Wordle 1 2/6\n" + GRID, "says 2/6, but shows a win in 3"),
        ("Wordle 1 3/6\n" + GRID[1:], "has 4 colours"),
        (GRID[1:], "has 4 colours"),
        ("Wordle 1 3/6", "no rows"),
        (case("history"), "has 5 games"),
    ],
)
def test_share_text_that_cannot_be_right_is_refused(text, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        parse_share(text)


@pytest.mark.parametrize(
    "line",
    [
        "CRANE, South, tiger",
        '"crane";"south";"tiger";3',
        "2024-03-05 crane south tiger",
        "Tue, March 5, 2024\tcrane south tiger",
        "Wordle 1,234 3/6: crane -> south -> tiger",
        "1. crane 2. south 3. tiger",
        "tiger: crane south tiger",
    ],
)
def test_a_line_of_guesses(line):
    (game,), notes = games(f"My Wordle diary\r\n# crane\r\n\r\n{line}\r\n")
    assert [turn.guess for turn in game.turns] == ["crane", "south", "tiger"]
    assert game.won
    assert game.line == 4
    assert notes == ["Left out, as no game's guesses: line 1."]


@pytest.mark.parametrize(("form", "answer"), [("{} watch", "watch"), ("watch: {}", "watch"), ("{} X/6", None)])
def test_a_line_that_is_a_lost_game(form, answer):
    (game,), _ = games(form.format("batch catch hatch latch match patch"))
    assert (game.guesses, game.won, game.answer) == (6, False, answer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("raise tiger\ncrane sout tiger", "Line 2: 'sout' has 4 letters"),
        ("tiger crane tiger", "Line 1: The game was won at turn 1"),
        ("tiger: crane south", "not won, but has only 2"),
        (f"{LOST}\nWordle 8 4/6\n{GRID}", "Line 9, puzzle 8: The share text says 4/6"),
        (GRID + "\n⬛⬛⬛⬛⬛", "Line 5: The grid ends after 1 row"),
        ("guess1,guess2\n,tiger", "Line 2: Guess 1 is missing"),
        ("hello there, how is it going", "No games"),
    ],
)
def test_a_history_with_a_fault_names_its_line(text, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        games(text)


def test_a_table_is_read_by_its_columns_names():
    found, notes = games(
        "Guess 2;mood;Puzzle;Guess 1;answer\ntiger;great;7;raise;tiger\ntiger;great;7.0;raise;\nTotal;;14;;\n"
    )
    assert [(game.puzzle, [turn.guess for turn in game.turns]) for game in found] == [(7, ["raise", "tiger"])]
    assert notes == [
        "Fields that were not read: mood.",
        "A repeated puzzle counts once: 7.",
        "Left out, as no game's guesses: line 4.",
    ]


def test_guesses_are_taken_from_beside_a_grid_only_if_they_give_its_colours():
    beside = "".join(map("{} ||{}||\n".format, GRID.split(), ["STARE", "CLOUD", "PLUMB"]))
    texts = [beside, GRID + "stare, cloud, plumb\n", GRID + "tough break today\n"]
    found, notes = games("".join(f"Wordle {number} 3/6\n{text}" for number, text in enumerate(texts, 1)))
    assert [game.answer for game in found] == ["plumb", "plumb", None]
    assert "line 14" in notes[0]


def test_a_puzzle_is_repeated_only_within_its_edition():
    found, notes = games(f"{LOST}Wordle (FR) 7 3/6\n{GRID}{LOST}I got Wordle 8 2/6!")
    assert [(game.edition, game.won) for game in found] == [("", False), ("FR", True)]
    assert "no squares: line 19" in notes[1]
    assert "counts once: 7" in notes[0]


@pytest.mark.parametrize(
    "text", ["🟨⬛🟨⬛🟨 RAISE\r\n⬛🟩🟨⬛⬛ FIEND\r\n", "Wordle 7 3/6\n\n🟨⬛🟨⬛🟨 ||raise|| ⬛ 🟩 🟨 ⬛ ⬛ fiend"]
)
def test_squares_may_stand_before_their_guess(text):
    assert parse_history(text, wordle.word_lists()) == (("raise", "YBYBY"), ("fiend", "BGYBB"))


PIECES = [
    *["Wordle ", "(FR) ", "#", "1,234 ", "٣", "²", "3/6", "X/6", "0/0", "*", "\n", "\r", " ", "\ufe0f", ":", "=", "x "],
    *["⬛", "🟩", "💚", "⬛🟨⬛⬛⬛\n", "🟩🟩🟩🟩🟩\n", GRID, LOST, ":green_square:", ":blue_heart:", ":blacK_square:"],
    *["crane ", "tiger ", "March 3", "BYGBB", "2", "ß", "g1,g2\n", ",", '"', "9" * 5000],
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_any_text_gives_a_sound_result_or_a_clear_error(text):
    def outcome(read, *arguments):
        try:
            return read(text, *arguments)
        except wordle.WordleError:
            return None

    share, history, row = outcome(parse_share), outcome(games), outcome(parse_colours, 5)
    turns = outcome(parse_history, wordle.word_lists()) or ()
    rows = [*(share.rows if share else []), *([row] if row else []), *(turn.colours for turn in turns)]
    assert all(len(row) == 5 and set(row) <= set("GYB") for row in rows)
    assert not share or ("GGGGG" not in share.rows[:-1] and share.lost == (share.rows[-1] != "GGGGG"))
    for game in history[0] if history else []:
        assert game.guesses >= 1
        assert not game.rows or game.won == ("GGGGG" in game.rows)
