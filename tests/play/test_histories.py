"""A history is read truly or refused, in each form that docs/review.md shows."""

import json
import random
import re
import tracemalloc
import zipfile

import pytest
from conftest import ROOT

import wordle
from wordle.play.game_logs.reader import history_text, read_games

WORDS = wordle.word_lists("nyt")
GRID = "⬛⬛⬛⬛⬛\n⬛🟩⬛🟨⬛\n🟩🟩🟩🟩🟩\n"
SHORT = "⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n"
SIX = "crane batch hatch latch match patch"


def case(name):
    return (ROOT / "tests" / "cases" / f"games-{name}").read_text(encoding="utf-8")


def scores(text, one_player=False):
    """Such as `Ann3 BobX`, with a + after each game whose guesses are known."""
    games, _ = read_games(text, WORDS, one_player)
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
        ("saved-states.json", "3+ 4+ 5+"),
        ("full-names.csv", "First Player3 Second Player5 First Player4"),
        ("names-that-are-words.csv", "Green Tiles3 Lucky Guess5 Green Tiles4"),
        ("user-column.csv", "Player A3 Player B6 Player A3 Player B5"),
        ("spreadsheet-error.csv", "3+ 2+"),
        ("discord-export.csv", "player_a3 player_b3 player_a2 player_b6"),
        ("discord-export.txt", "player_a3 player_b3 player_a2 player_b6"),
        ("telegram-export.json", "Player A3 Player B5 Player A4 Player B6 Player A2 Player BX"),
        ("other-game-named-wordle.txt", "Player A2"),
        ("cross-for-a-loss.txt", "3+ X"),
        ("copied-from-discord.txt", "Player A2 Player B3"),
        ("forwarded.txt", "player_a2 player_b5"),
        ("one-mistyped-number.csv", "Player A4 Player B3"),
    ],
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_files_that_people_keep(name, right, encoding, newline, tmp_path):
    (tmp_path / name).write_text(case(name), encoding=encoding, newline=newline)
    assert scores(history_text(tmp_path / name)) == right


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
        (f"Ann, [01.02.2025 07:10]\nWordle 7 3/6\n{GRID}\nBob, [01.02.2025 07:20]\nWordle 7 3/6", "Ann3 Bob3"),
        (f"Today's Wordle 7 3/6\n{GRID}Taylor Wordle 7 2/6\n{SHORT}", "3"),
        (f"{SIX} 6/6\n{SIX} ✅\n{SIX} 6\n{SIX} lost\ntiger 1/6", "6+ 6+ 6+ X 1+"),
        (f"Ann\nWordle 8 3/6\n{GRID}Ann\nWordle 9 3/6\n{GRID}", "3 3"),
        ("Wordle 8 3/6\nsent from my phone\nWordle 9 4/6\nsent from my phone", "3 4"),
        (
            "Today at 7:10\nWordle 8 3/6\nStreak: 4\n---\n5 March, 8:00\nWordle 9 4/6\nNotes: hard\nWordle 10 2/6",
            "3 4 2",
        ),
        ("3 March — 7:10 AM\nWordle 8 3/6\n4 March — 7:20 AM\nWordle 9 4/6", "3 4"),
        ("crane south tiger — 7:10\nslate blush  8:00 am", "3+ 2+"),
        ("1.\ncrane tiger\n=====\n2.\nslate blush\n=====\n3.\nslate tiger", "2+ 2+ 2+"),
        ("crane,south,tiger\nslate,blush", "3+ 2+"),
        ("grace,south,tiger\ngrace,blush", "3+ 2+"),
        ("sally,south,tiger,3\njimmy,blush,2", "3+ 2+"),
        ("sally tiger\njimmy tiger\ncrane tiger\nslate tiger\nadieu tiger", "2+ 2+ 2+ 2+ 2+"),
        ("Day,Score\nMon,3\nTue,4\nMon,5", "3 4 5"),
        ("Date,Score,Comment\n2025-02-01,3,Easy\n2025-02-02,4,Average\nSchnitt,4,", "3 4"),
        ("Puzzle,Score\n7,3\n8,5\nAverage score,4", "3 5"),
        ("guesses,date\ntotal tiger,2025-02-01", "2+"),
        ("Date,Score,Shared\n2025-02-01,3,yes\n2025-02-02,6,yes", "3 6"),
        ("Date,Name,Surname,Score\n2025-02-01,Ann,Lee,3\n2025-02-02,Ann,Kim,6", "Ann Lee3 Ann Kim6"),
        ("Your name,Puzzle,Score\nAnn,7,3\nBob,8,5", "Ann3 Bob5"),
        ('[{"author": "Ann", "body": "Wordle 7 3/6", "score": 1}]', "Ann3"),
        ('[{"author": {"id": "1", "username": "ann"}, "content": "Wordle 7 3/6"}]', "ann3"),
        ("Ann:\nphew\nWordle 7 3/6\nugh\nWordle 8 2/6", "Ann3 Ann2"),
        ("Ann: phew\nWordle 7 3/6\nBob: ugh\nWordle 8 2/6", "Ann3 Bob2"),
        ("Ann: Wordle 7 3/6\nPS: hi\nWordle 8 2/6", "Ann3 Ann2"),
        ("January\ncrane tiger\n\nFebruary\nslate blush", "2+ 2+"),
        ("Diary\nCRANE\nSOUTH\nTIGER", "3+"),
        ("crane,south,tiger,3,lucky", "3+"),
        ("#1238 3/6\n4 March crane south tiger", "3 3+"),
        ("player,date,score\nX,2024-03-05,3\nLost,2024-03-05,4", "X3 Lost4"),
        ("g1,g2,g3,g4,g5,g6,g7\n" + SIX.replace(" ", ",") + ",X", "X"),
        ("date,score,won\n2024-03-05,6,no\n2024-03-06,7,\n2024-03-07,6.0,yes", "X X 6"),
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
        (case("score-disagrees.txt"), "Line 1, puzzle 957: The score is 3/6, but the guesses give 2/6"),
        (f"Wordle 7 3/6\n{GRID}Bob: Wordle 8 2/6\n{SHORT}", "Line 1, puzzle 7: This game has no player's name"),
        ("puzzle,player,score\n7,Ann,3\n8,,3", "Line 3, puzzle 8: This game has no player's name, but that at line 2"),
        (f"Ann: crane tiger\nPeter: {SIX}", "Line 2: Is 'Peter' a player or the answer"),
        ("date,score,notes\n2024-03-05,6,lost", "may say that this game was lost"),
        ("date,score,notes\n2024-03-05,3,\n2024-03-06,,lost", "Line 3: The field 'notes' is not read"),
        ("g1,g2,notes\ncrane,batch,lost", "may say that this game was lost"),
        ("date,score,lost\n2024-03-05,3,FALSE\n2024-03-06,6,TRUE", "Line 3: The field 'lost' is not read"),
        ("date,score,W/L\n2024-03-05,3,W\n2024-03-06,6,L", "Line 3: The field 'W/L' is not read"),
        ("date,score,won\n2024-03-05,3,yes\n2024-03-06,6,", "Line 3: Was this game won"),
        (SIX, "Line 1: Was this game won with patch"),
        (SIX.replace(" ", "\n"), "Was this game won with patch"),
        ("g1,g2,g3,g4,g5,g6\n" + SIX.replace(" ", ","), "Line 2: Was this game won"),
        ("crane south ❌", "guesses give 2/6"),
        ("Green Tiles 3", "The score is 3/6"),
        ("date,score\n2024-03-05,0", "'0' is not a score"),
        ("date,score,won\n2024-03-05,3,no", "disagree"),
        ('[{"boardState": ["crane", "south"], "gameStatus": "IN_PROGRESS"}]', "Record 1: 'IN_PROGRESS'"),
        (f"Wordle 7 3/6\n{GRID}\n{SHORT}", "Line 6: This grid has no Wordle header"),
        ("Wordle 7\n⬛🟨⬛⬛⬛\n", "ends after 1 row"),
        ("CRANE\n\nSOUTH\n\nTIGER", "give its score, 1/6"),
        ("1 March tiger\n2 March slush\n3 March round", "give its score, 1/6"),
        (f"{SIX} slate blush".replace(" ", "\n"), "Line 1: The game's end is unclear"),
        ("crane tiger 2/6 slate blush 2/6", "The game's end is unclear"),
        ("CRANE\nSOUT\nTIGER", "'sout' has 4 letters"),
        ("crane tiger\ncr4ne south tiger", "Line 2: 'cr4ne'"),
        ("crane BYBBY\ntiger GGGGG", "'bybby'"),
        ("crane south tiger (lucky)", "end is unclear"),
        ("crane tiger\nOn the bus I did crane south tiger in a minute", "Line 2"),
        ("crane tiger\nI got it in 3/6 on the bus", "Line 2"),
        (f"{SIX} watch 6/6", "guesses give X/6"),
        ("g1,g2,score\ncrane,tiger,3", "Line 2: The score is 3/6"),
        ("g1,g2,won\ncrane,tiger,no", "guesses give 2/6"),
        ("g1,g2,won\ncrane,tiger,vielleicht", "not a score"),
        ("puzzle,player,score\n7,Ann,3\n8,Ann,9", "Line 3, puzzle 8: '9' is not a score"),
        ("guess1,guess3\ncrane,tiger", "Line 2: Guess 2 is missing"),
        ("#7 crane south tiger (lucky)", "Line 1, puzzle 7: The game's end is unclear"),
        ("Wordle 7 3/6\n---- Forwarded message ----\nWordle 8 2/6", "Line 2: A forwarded game is nobody's"),
        ("crane tiger\nForwarded:\nslate blush", "Line 2: A forwarded game is nobody's"),
    ],
)
def test_what_has_no_place_is_refused_with_its_line_and_no_advice_on_its_form(text, cause):
    with pytest.raises(wordle.WordleError, match=cause) as refusal:
        read_games(text, WORDS)
    assert re.match(r"(Line|Record) \d+(, puzzle \d+)?: ", str(refusal.value))
    assert not re.search("needs a header|share texts|column", str(refusal.value))


@pytest.mark.parametrize(
    ("text", "cause", "as_one_player"),
    [
        (case("names-above.txt"), "'First' (line 1) and 'Second' (line 4)", "2 4 6"),
        (case("same-score.txt"), "'Me' (line 2) and '+15550199' (line 6)", "4 6"),
        (case("names-in-a-first-column.csv"), "'sally' (line 1) and 'jimmy' (line 2)", "4+ 3+"),
        ("Peter\ncrane\ntiger\n\nHarry\nslate\nblush", "'peter' (line 1) and 'harry' (line 5)", "3+ 3+"),
        (f"Ann\nWordle 7 3/6\n{GRID}Bob\nWordle 7 3/6\n{GRID}", "'Ann' (line 1) and 'Bob' (line 6)", "3"),
        (f"Ann 7:10 AM\n{GRID}Bob 9:20 AM\n{SHORT}", "'Ann 7:10 AM' (line 1) and 'Bob 9:20 AM' (line 5)", "3 2"),
        ("ann\nmorning\nWordle 7 3/6\nbob\nmorning\nWordle 8 4/6", "'ann' (line 1) and 'bob' (line 4)", "3 4"),
        ("Chat: family\nAnn\nWordle 7 3/6\nBob\nWordle 8 4/6", "and 'Bob' (line 4)", "3 4"),
        ("Player 1\nWordle 7 3/6\nPlayer 2\nWordle 8 4/6", "'Player 1' (line 1) and 'Player 2' (line 3)", "3 4"),
        ("🌻\nWordle 7 3/6\n💛\nWordle 8 4/6", "'🌻' (line 1) and '💛' (line 3)", "3 4"),
        ("Ann - Wordle 7 3/6\nBob - Wordle 8 4/6", "'Ann -' (line 1) and 'Bob -' (line 2)", "3 4"),
        ("Wordle 7 3/6\n- Ann\nWordle 8 4/6\n- Bob", "'- Ann' (line 2) and '- Bob' (line 4)", "3 4"),
        ("Bob\nWordle 7 3/6\nWordle 8 4/6\nBob\nWordle 9 5/6", "'Bob' (line 1) stands by only some", "3 4 5"),
        ("Solved at 7:10\nWordle 8 3/6\ndone by 8:00 lol\nWordle 9 3/6", "'done by 8:00 lol' (line 3)", "3 3"),
        ("Ann\ncrane tiger\n\nBob\nslate blush", "'Ann' (line 1) and 'Bob' (line 4)", "2+ 2+"),
        ("+15550188\ncrane tiger\n+15550199\n#7 4/6", "'+15550188' (line 1) and '+15550199' (line 3)", "2+ 4"),
        ("puzzle,friend,score\n7,Ann,3\n8,Bob,3", "'Ann' (line 2) and 'Bob' (line 3)", "3 3"),
        ("Speaker,Text\nAnn,Wordle 7 3/6\nBob,Wordle 7 3/6", "and 'Bob,' (line 3)", "3"),
        ("Wordle 7 3/6\nWordle 7 2/6\nWordle 8 4/6", "two games for puzzle 7, at lines 1 and 2", "4"),
        ("date,score\n5/3/24,3\n5/3/24,3\n6/3/24,4", "two games for 5/3/24 with no puzzle's number", "4"),
    ],
)
def test_games_that_something_tells_apart_are_one_player_s_only_if_the_user_says_so(text, cause, as_one_player):
    with pytest.raises(wordle.WordleError, match=rf"{re.escape(cause)}.*`Ann: Wordle 1,234 3/6`.*`--player you`"):
        read_games(text, WORDS)
    assert scores(text, one_player=True) == as_one_player


@pytest.mark.parametrize(
    "stamp",
    [
        "@ — Today at 7:10 AM",
        "@ — 02/01/2025 07:10",
        "@ — 7:10\u202fAM",
        "@ — gestern um 07:10 Uhr",
        "@\nRole icon, Regulars\nOP\n — 2/1/25, 7:10 AM",
        "@\n  7:10 AM",
        "@\n:palm_tree:  7:10 AM",
        "@  Feb 1st at 07:10",
    ],
)
@pytest.mark.parametrize("name", ["bo li", "Sunday", "Player 2 🌻"])
def test_text_copied_from_discord_or_slack_is_split_by_sender(stamp, name):
    ann, other = stamp.replace("@", "Ann"), stamp.replace("@", name)
    chat = f"{ann}\nWordle 7 3/6\n{GRID}{other}\nwell done\n7:11\nWordle 7 3/6\n{ann}\nWordle 8 X/6"
    assert scores(chat) == f"Ann3 {name}3 AnnX"


@pytest.mark.parametrize(
    "form",
    [
        "[2/1/2025 7:10 AM] {name}\n{mark}\n{game}\n",
        "[01/02/2025, 07:10:00] {name}: {mark}\n{game}\n",
        "{name}, [01.02.2025 07:10]\n{mark}\n{game}\n",
        "{name} — Today at 7:10 AM\n{mark}\n{game}\n",
        "{name}: {mark}\n{game}\n",
        '{{"sender": "{name}", "text": "{mark}\\n{game}"}}',
    ],
)
@pytest.mark.parametrize("mark", ["{Forwarded Message}", "Forwarded", "[Forwarded from Ann]", "Fwd:"])
def test_a_forwarded_game_is_nobody_s(form, mark):
    sent = [("Ann", "forwarded it to Mum", 2), ("Bob", mark, 2), ("Bob", "", 5)]
    chat = "".join(form.format(name=name, mark=mark, game=f"Wordle 7 {score}/6") for name, mark, score in sent)
    assert scores(chat) == "Ann2 Bob5"
    assert re.fullmatch(r"Left out, as forwarded from someone else: \w+ \d\.", *read_games(chat, WORDS)[1])


def test_a_column_may_mark_a_forwarded_game():
    assert scores("player,puzzle,score,forwarded\nAnn,7,2,no\nBob,7,2,yes\nBob,7,5,") == "Ann2 Bob5"


@pytest.mark.parametrize("name", ["", "Ann"])
def test_a_mistyped_number_costs_a_long_table_only_the_rows_that_clash(name):
    rows = [f"{puzzle}.1.2024,{name},{puzzle},4" for puzzle in range(1, 30)]
    games, notes = read_games("\n".join(["date,player,puzzle,score", *rows, f"30.1.2024,{name},3,5"]), WORDS)
    assert [game.puzzle for game in games] == [1, 2, *range(4, 30)]
    assert notes == ["Left out, as a game that clashes with another: line 4 (puzzle 3), line 31 (puzzle 3)."]


def test_a_mistyped_date_costs_a_player_only_the_rows_that_clash():
    assert scores("date,player,score\n5/3/24,Ann,3\n5/3/24,Ann,3\n5/3/24,Bob,6\n7/3/24,Ann,4") == "Bob6 Ann4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Datum;Spieler;Versuche\n2025-03-01;Green Tiles;2", "too few names that are known"),
        ("Date,Ann,Bob\n2025-03-01,3,4", "too few names that are known"),
        ("date,score\n2025-03-01,3,4", "Line 2 .*more cells than the header"),
        ("Guesses,Number\n1,0\n2,5\n3,40\n4,61\n5,30\n6,9", "The scores count up from 1"),
        ("date,score,score\n2025-03-01,3,4", "two columns are named 'score'"),
        ('sender,text\nAnn,"Wordle 7 3/6', "Line 2 cannot be read"),
        ('[{"jour": 1, "essais": 3}]', "nor a sender and a text: jour, essais"),
        ('[["crane", "tiger"]]', "must be a list of records"),
        pytest.param(case("telegram-export.json")[:900], "damaged or cut short", id="cut short"),
        ("Not Wordle 90 4/6", "No games were found. Left out, as a score that is not plainly Wordle's: line 1"),
    ],
)
def test_what_meets_no_contract_is_refused(text, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        read_games(text, WORDS)


def test_slack_s_days_may_follow_one_another():
    def day(puzzle):
        text = f"Wordle {puzzle} 1/6\n\n" + ":large_green_square:" * 5
        joined = {"type": "message", "subtype": "channel_join", "user": "U1", "text": "<@U1> has joined the channel"}
        return json.dumps([{"user": "U1", "user_profile": {"real_name": "Ann"}, "text": text}, joined], indent=1)

    assert scores(day(7) + day(8)) == "Ann1 Ann1"


def test_an_account_is_one_player_whatever_its_name():
    sent = [("1", "Sam", 7), ("2", "Sam", 8), ("3", "Ann", 7), ("3", "Annie", 8)]
    messages = [{"author": {"id": key, "name": name}, "content": f"Wordle {puzzle} 3/6"} for key, name, puzzle in sent]
    assert scores(json.dumps({"guild": {"name": "x"}, "messages": messages})) == "Sam (1)3 Sam (2)3 Annie3 Annie3"


def test_telegram_s_text_in_pieces_is_read_and_a_forwarded_game_is_not():
    pieces = [{"type": "bold", "text": "Wordle"}, " ", {"type": "phone", "text": "1 323"}, f" 2/6\n{SHORT}"]
    messages = [{"from": "Ann", "text": pieces}, {"from": "Bob", "forwarded_from": "Ann", "text": pieces}]
    (game,), notes = read_games(json.dumps({"messages": messages}), WORDS)
    assert (game.player, game.puzzle, game.guesses) == ("Ann", 1323, 2)
    assert notes == ["Left out, as forwarded from someone else: record 2."]


def test_a_zip_that_holds_one_chat_is_that_chat(tmp_path):
    path = tmp_path / "WhatsApp Chat - Family.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_chat.txt", case("group-chat.txt"))
        archive.writestr("00000012-PHOTO.jpg", b"\xff\xd8")
        archive.writestr("00000013-shopping.txt", "eggs")
        archive.writestr("__MACOSX/._chat.txt", b"\0")
    assert history_text(path) == case("group-chat.txt")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("one.txt", "crane tiger")
        archive.writestr("other.txt", "crane tiger")
    with pytest.raises(wordle.WordleError, match=r"must hold one chat.*one\.txt, other\.txt"):
        history_text(path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(wordle.WordleError, match="as a zip file"):
        history_text(path)


@pytest.mark.parametrize("form", ["[1/2/25, 07:10:00] {}: Wordle {} 3/6\n", "{}: Wordle {} 3/6\n", "{},{},3\n"])
def test_names_that_differ_in_their_kind_of_space_are_one(form):
    names = ["Ann Lee", "Ann\u00a0Lee", "Ann\u202fLee", "Ann  Lee"]
    header = "player,puzzle,score\n" if form.endswith(",3\n") else ""
    text = header + "".join(form.format(name, puzzle) for puzzle, name in enumerate(names, 1))
    assert scores(text) == " ".join(["Ann Lee3"] * 4)


@pytest.mark.parametrize("stamp", ["[1/2/25, 07:10:00] ", ""])
@pytest.mark.parametrize(
    "bad",
    [
        f"Wordle 8 1/6\n{GRID}",
        "Wordle 8 4/6\n⬛🟨⬛⬛⬛\n⬛🟨\n",
        "Wordle 8 0/6\n",
        "Wordle 8 10/6\n",
        "Wordle 7 1/6 just kidding\n",
        "Wordle 8 3/6*\n⬛🟨⬛⬛🟨 CRANE\n⬛⬛⬛🟨⬛ SOUTH\n🟩🟩🟩🟩🟩 TIGER\n",
    ],
)
def test_one_bad_message_is_left_out_and_listed(stamp, bad):
    chat = f"{stamp}Bob: {bad}{stamp}Ann: Wordle 7 3/6\n{GRID}{stamp}Bob: Wordle 7 2/6\n{SHORT}"
    games, (note,) = read_games(chat, WORDS)
    assert sorted((game.player, game.guesses) for game in games) == [("Ann", 3), ("Bob", 2)]
    assert re.match(r"Left out, .*: line 1\b", note)


def test_two_people_with_one_name_are_not_merged():
    chat = "".join(f"1/2/25, 07:10 - Sam: Wordle {puzzle} {score}/6\n" for puzzle in range(1, 6) for score in (3, 4))
    with pytest.raises(wordle.WordleError, match=r"puzzle 1, at lines 1 and 2\. If two people have that name"):
        read_games(chat, WORDS)


@pytest.mark.parametrize("words", ["Today's wordle: ", "my wordle ", "Wordle today "])
def test_chat_in_a_header_is_no_edition(words):
    header = f"{words}1,231" if words.startswith("Wordle") else f"{words}Wordle 1,231"
    games, _ = read_games(f"Wordle 1,230 3/6\n{GRID}{header} 3/6\n{GRID}", WORDS)
    assert [(game.edition, game.puzzle) for game in games] == [("", 1230), ("", 1231)]


def test_typed_games_among_share_texts_are_not_dropped_in_silence():
    text = f"crane south tiger\n#6 crane south tiger 3/6\nWordle 7 2/6\n{SHORT}3 May slate blush flush\n#108 4/6"
    assert scores(text) == "2 4"
    assert set(re.findall(r"line (\d)", " ".join(read_games(text, WORDS)[1]))) == {"1", "2", "6"}


def test_a_puzzle_s_number_that_cannot_be_read_gets_a_note():
    assert read_games("puzzle,g1,g2\n9.57E+2,crane,tiger", WORDS)[1] == ["Read with no puzzle number: line 2."]


def test_the_manual_s_examples_give_what_it_says():
    manual = (ROOT / "docs" / "review.md").read_text(encoding="utf-8")
    examples = re.findall(r"```text\n(.*?)```\n\nThis gives (\d) games", manual, re.S)
    assert len(examples) >= 4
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
    score = f" {score_of(guesses, answer)}/6{pick.choice(REMARKS)}"
    if score_of(guesses, answer) != 6:
        score = pick.choice(["", score])
    return f"{pick.choice(DATES).format(puzzle % 28 + 1)} #{puzzle}{separators[0]}{line}{score}"


def as_block(pick, puzzle, guesses, answer):
    last = f"{len(guesses)}/6\n" if answer in guesses else f"Answer: {answer}\n"
    if len(guesses) < 6:
        last = pick.choice(["", last])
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
            found, _ = read_games(text, WORDS, one_player=form is as_share)  # those have remarks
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
