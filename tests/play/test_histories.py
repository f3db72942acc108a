"""A history is read truly or refused, in each form that docs/review.md shows."""

import random
import re
import tracemalloc

import pytest
from conftest import ROOT

import wordle
from wordle.play.game_logs import read_games

WORDS = wordle.word_lists("nyt")
GRID = "⬛⬛⬛⬛⬛\n⬛🟩⬛🟨⬛\n🟩🟩🟩🟩🟩\n"
SHORT = "⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n"
SIX = "crane batch hatch latch match patch"


def case(name):
    return (ROOT / "tests" / "cases" / f"games-{name}").read_text(encoding="utf-8")


def scores(text):
    """Such as `Ann3 BobX`, with a + after each game whose guesses are known."""
    games, _ = read_games(text, WORDS)
    return " ".join(f"{game.player}{game.guesses if game.won else 'X'}{'+' if game.turns else ''}" for game in games)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("group-chat.txt", "Player A3 Player B6 Player B5 Player A2 Player A4 Player B6"),
        ("scores-only.txt", "Player A3 Player A2 Player A4"),
        ("one-guess-a-line.txt", "3+ 4+ 5+"),
        ("header-without-score.txt", "3+ 4+"),
        ("answer-column.csv", "3+ X+"),
        ("won-column.csv", "3+ X"),
        ("month-name.txt", "3+ 4+"),
        ("remarks.txt", "3+ 4+"),
    ],
)
def test_files_that_people_keep(name, right):
    assert scores(case(name)) == right


@pytest.mark.parametrize(
    "stamp",
    [
        "[01/02/2025, 07:10:00] ",
        "\u200e[2/1/25, 7:10:00\u202fAM] ~\u202f",
        "[07:10, 2025-02-01] ",
        "[1.2.2025 klo 7.10.00] ",
        "01/02/2025, 07:10 - ",
        "2/1/25, 7:10\u202fp.\u00a0m. - ",
        "01.02.25, 07:10 - ",
        "2025/02/01 上午7:10 - ",
        "",
    ],
)
@pytest.mark.parametrize(
    "name", ["Peter", "José María 🌻", "+44 7700 900123", "Player 2", "May", "<b>Mum</b>", "=1+1", "🌻"]
)
def test_a_chat_is_split_by_sender(stamp, name):
    chat = (
        f"@Ann: Wordle 7 3/6\n\n{GRID}@{name}: great stuff\n@{name}: morning\nWordle 7 2/6\n{SHORT}@Ann: Wordle 8 X/6"
    )
    assert scores(chat.replace("@", stamp)) == f"Ann3 {name}2 AnnX"


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (f"Monday: Wordle 7 3/6\n{GRID}4 March: Wordle 8 2/6\n{SHORT}", "3 2"),
        (f"Wordle 7 3/6\n{GRID}Phew: Wordle 8 2/6\n{SHORT}", "3 2"),
        (f"1/2/25, 07:10 - Ann: tip: vowels\nEdit: Wordle 7 3/6\n{GRID}", "Ann3"),
        (f"Ann: Wordle 7 3/6\nAnn: Wordle 7 3/6\n{GRID}Bob: Ann got Wordle 7 3/6\n", "Ann3"),
        (f"Wordle 7 3/6 (harder than Wordle 6)\n{GRID}Daily Quordle 123\n{SHORT}", "3"),
        ("3 March Wordle 7 3/6\nwhat a day\nWordle 8 X/6 oh no", "3 X"),
        ("#957 3/6\n#958 4/6\n#959 X/6", "3 4 X"),
        ("Ann: crane tiger\nBob: crane south tiger\nAnn:\nslate blush", "Ann2+ Bob3+ Ann2+"),
        ("Wordle 957 3/6\n\ncrane south tiger\nWordle 958 2/6\nCRANE\nPIVOT", "3+ 2+"),
        ("crane south tiger\n3/6\nslate blush\n2/6 lucky", "3+ 2+"),
        ("3\u00a0March\u00a0crane\u00a0tiger", "2+"),
        ("3/6\ncrane south tiger\n2/6\nslate blush", "3+ 2+"),
        ("1. crane\n2. march\n3. tiger 3/6\n\nMonday\nSLATE\nBLUSH", "3+ 2+"),
        (SIX.replace(" ", "\n") + "\nX\n\n" + SIX.replace(" ", "\n") + "\nAnswer: watch", "X X+"),
        ("Daily Wordle games\nMarch\n1st march 2024 crane march 2/6\n5. March crane today\nTotal: 4", "2+ 2+"),
        ("1. crane 2. march 3. tiger\n3/6 march south tiger", "3+ 3+"),
        ("date,guesses\n2024-03-05,crane south tiger", "3+"),
        ("Date;Name;Wordle #;Score\n5.3.24;Ann;990;3\n5.3.24;Bob;990;X/6\n;Average;;3", "Ann3 BobX"),
        ('Title\n\ng1,g2,Result,notes\ncrane,tiger,win,"one,\ntwo"\n,,,\n', "2+"),
        ("| Guess 1 | Guess 2 | Tries |\n|---|---|---|\n| crane | tiger | 2/6 |", "2+"),
    ],
)
def test_titles_dates_chat_and_remarks_are_parts_of_the_forms(text, right):
    assert scores(text) == right


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (case("score-disagrees.txt"), "Line 1: The score is 3/6, but the guesses give 2/6"),
        (case("saved-states.json"), "Line 3: 'boardstate'"),
        (f"Wordle 7 3/6\n{GRID}Wordle 7 2/6\n{SHORT}", "Line 5: Puzzle 7 has another result at line 1"),
        (f"Ann — 07:10\nWordle 7 3/6\n{GRID}Bob — 07:20\nWordle 7 2/6\n{SHORT}", "several people"),
        (f"Wordle 7 3/6\n{GRID}\n{SHORT}", "Line 6: This grid has no Wordle header"),
        ("Wordle 7\n⬛🟨⬛⬛⬛\n", "ends after 1 row"),
        ("CRANE\n\nSOUTH\n\nTIGER", "won with one guess"),
        ("1 March tiger\n2 March slush\n3 March round", "won with one guess"),
        (f"{SIX} slate blush".replace(" ", "\n"), "Line 1: The game's end is unclear"),
        ("crane tiger 2/6 slate blush 2/6", "The game's end is unclear"),
        ("CRANE\nSOUT\nTIGER", "'sout' has 4 letters"),
        ("crane tiger\ncr4ne south tiger", "Line 2: 'cr4ne'"),
        ("crane BYBBY\ntiger GGGGG", "'bybby'"),
        ("crane south tiger (lucky)", "end is unclear"),
        ("crane,south,tiger,3,lucky", "end is unclear"),
        ("crane tiger\nOn the bus I did crane south tiger in a minute", "Line 2"),
        ("crane tiger\nI got it in 3/6 on the bus", "Line 2"),
        (f"{SIX} watch 6/6", "guesses give X/6"),
        ("g1,g2,score\ncrane,tiger,3", "Line 2: The score is 3/6"),
        ("g1,g2,won\ncrane,tiger,no", "guesses give 2/6"),
        ("g1,g2,won\ncrane,tiger,vielleicht", "not a score"),
    ],
)
def test_what_has_no_place_is_refused_with_its_line_and_an_example(text, cause):
    with pytest.raises(wordle.WordleError, match=cause) as refusal:
        read_games(text, WORDS)
    assert re.match(r"(Line \d+:|Most) .*crane south tiger", str(refusal.value))


@pytest.mark.parametrize("words", ["Today's wordle: ", "my wordle ", "Wordle today "])
def test_chat_in_a_header_is_no_edition(words):
    header = f"{words}1,231" if words.startswith("Wordle") else f"{words}Wordle 1,231"
    games, _ = read_games(f"Wordle 1,230 3/6\n{GRID}{header} 3/6\n{GRID}", WORDS)
    assert [(game.edition, game.puzzle) for game in games] == [("", 1230), ("", 1231)]


def test_typed_games_among_share_texts_are_not_dropped_in_silence():
    text = f"crane south tiger\n#6 crane south tiger 3/6\nWordle 7 2/6\n{SHORT}3 May slate blush flush\n#108 4/6"
    assert scores(text) == "2 4"
    assert read_games(text, WORDS)[1][0].endswith("line 1, line 2, line 6.")


def test_a_puzzle_s_number_that_cannot_be_read_gets_a_note():
    assert read_games("puzzle,g1,g2\n9.57E+2,crane,tiger", WORDS)[1] == ["Read with no puzzle number: line 2."]


def test_six_guesses_with_no_answer_get_a_note():
    assert "last guess taken for the answer: line 1" in read_games(SIX, WORDS)[1][0]
    assert read_games(f"{SIX} 6/6", WORDS)[1] == []


def test_the_manual_s_examples_give_what_it_says():
    manual = (ROOT / "docs" / "review.md").read_text(encoding="utf-8")
    examples = re.findall(r"```text\n(.*?)```\n\nThis gives (\d) games", manual, re.S)
    assert len(examples) >= 5
    for text, count in examples:
        assert len(read_games(text, WORDS)[0]) == int(count), text


# Random games, written in each form. A game is its puzzle, its guesses and its answer.

TRICKY = ["march", "today", "total", "score", "guess", "games", "false", "tries", "notes", "lucky"]
TITLES = ["Diary\n\n", "", "My Wordle diary\n", "Wordle games\n\n", "# March\n", "Scores for the year\n\n\n"]
REMARKS = ["", " lucky", " (tough)", " - never again", " so close!"]
DATES = ["2025-03-{}", "{} March", "March {}", "Tue, {} Apr 2025", "{}/3/25"]


def random_games(pick):
    for puzzle in range(995, 995 + pick.randint(1, 8)):
        *guesses, answer = pick.sample(pick.choice([WORDS.guesses, TRICKY]), 7)
        yield puzzle, [*guesses, answer][-pick.randint(2, 7) :][:6], answer


def score_of(guesses, answer):
    return len(guesses) if answer in guesses else "X"


def as_share(pick, puzzle, guesses, answer):
    squares = dict(zip("GYB", pick.choice(["🟩🟨⬛", "🟩🟨⬜", "🟧🟦⬛"]), strict=True))
    rows = ["".join(map(squares.get, wordle.colours(guess, answer))) + f" {guess}" for guess in guesses]
    header = f"Wordle {puzzle:,}" + pick.choice(["", f" {score_of(guesses, answer)}/6"])
    return "\n".join([header, "", *rows, pick.choice(["", "what about yours?", "💚💚", "Puzzle #5\n🟨🟨🟨🟨"])])


def as_line(pick, puzzle, guesses, answer, separators=(" ", ", ", "\t", ";", " -> ", " / ")):
    line = "".join(guess + pick.choice(separators) for guess in guesses[:-1]) + guesses[-1]
    line = pick.choice([line, line.upper()])
    if answer not in guesses:
        line = f"{answer}:{separators[0]}{line}"
    score = pick.choice(["", f" {score_of(guesses, answer)}/6{pick.choice(REMARKS)}"])
    return f"{pick.choice(DATES).format(puzzle % 28 + 1)} #{puzzle}{separators[0]}{line}{score}"


def as_block(pick, puzzle, guesses, answer):
    last = pick.choice(["", f"{len(guesses)}/6\n"]) if answer in guesses else f"Answer: {answer}\n"
    return f"Wordle {puzzle}\n" + "".join(f"{guess.upper()}\n" for guess in guesses) + last


def as_row(pick, puzzle, guesses, answer):
    cells = [puzzle, answer, *guesses, *[""] * (6 - len(guesses)), answer in guesses, pick.choice(REMARKS)]
    return ",".join(map(str, cells))


@pytest.mark.slow
@pytest.mark.parametrize("form", [as_share, as_line, as_block, as_row])
def test_random_games_come_back_exactly(form):
    refused = 0
    for seed in range(80):
        pick = random.Random(seed)
        games = list(random_games(pick))
        text = "".join(form(pick, *game) + pick.choice(["\n", "\n\n"]) for game in games)
        if form is as_row:
            header = "Puzzle,Answer,Guess 1,Guess 2,Guess 3,Guess 4,Guess 5,Guess 6,Won,Notes\n"
            text = (header + text).replace(",", pick.choice(",;\t"))
        text = (pick.choice(TITLES) + text).replace("\n", pick.choice(["\n", "\r\n"]))
        try:
            found, _ = read_games(text, WORDS)
        except wordle.WordleError:
            refused += 1
            continue
        read = [(game.puzzle, [turn.guess for turn in game.turns], game.won) for game in found]
        assert read == [(puzzle, guesses, answer in guesses) for puzzle, guesses, answer in games], text
    assert refused <= 3


@pytest.mark.slow
@pytest.mark.parametrize("lines", [f"Ann: Wordle 7 3/6\n{GRID}", "3 March #7 crane south tiger\n", "so it is\n"])
def test_a_long_file_needs_a_few_times_its_size(lines):
    text = lines * (300_000 // len(lines)) + "#7 crane south tiger"
    read_games(lines + "#7 crane south tiger", WORDS)  # compiles the patterns
    tracemalloc.start()
    games, _ = read_games(text, WORDS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(games) == 1
    assert peak < 8 * len(text.encode()) + 10**6
