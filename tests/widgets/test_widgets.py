"""The panels' wiring and `wordle lab`, without a browser. test_jupyterlab.py drives the real thing."""

import html
import re
import subprocess
import sys
import threading
import zipfile

import ipywidgets as ui
import matplotlib
import pytest
from conftest import ROOT

import wordle
from wordle import widgets
from wordle.display.names import LISTS
from wordle.display.progress import progress
from wordle.errors import note
from wordle.files.bundled import NAMES
from wordle.widgets.activity import Activity
from wordle.widgets.board import Board
from wordle.widgets.controls import Field
from wordle.widgets.exploring import about

ATCH = ["batch", "catch", "hatch", "latch", "match"]
SHARES = "Wordle 7 2/6\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩\nphew\nWordle 8 1/6\n🟩🟩🟩🟩🟩"
CHAT = "[01/02/2025, 07:10:00] Ann: Wordle 7 3/6\n[01/02/2025, 08:20:00] Bob: Wordle 7 5/6"


def parts(widget, kind=ui.Widget):
    """Once any work has ended."""
    if isinstance(widget, Activity):
        widget.wait()
    below = [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]
    return [widget] * isinstance(widget, kind) + below


def field(panel, label, number=0):
    return [part for part in parts(panel, Field) if part.control.description == label][number]


def put(panel, label, value, number=0):
    """Change a control as a person would, and give the text that then stands beside it."""
    field(panel, label, number).control.value = value
    return html.unescape(field(panel, label, number).message.value)


def board(panel):
    return parts(panel, Board)[0]


def page(panel):
    markup = [part.value for part in parts(panel, ui.HTML)] + [part.aside for part in parts(panel, Board)]
    return " ".join(markup)


@pytest.fixture
def atch(tmp_path):
    (tmp_path / "atch.txt").write_text("\n".join(ATCH))
    return str(tmp_path / "atch.txt")


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "make",
    [
        lambda words: widgets.ExplorerPanel("entropy", words, answer="match"),
        lambda words: widgets.TreePanel("entropy", words),
        lambda words: widgets.AssistantPanel(words, history="batch=BGGGG"),
        widgets.GamePanel,
        lambda words: widgets.ReviewPanel("batch, catch", words),
        lambda words: widgets.ReviewPanel(SHARES, words),
    ],
)
def test_every_panel_is_quiet_has_a_still_and_keeps_a_files_name_as_text(make, tmp_path, capsys):
    path = tmp_path / "<script>.txt"
    path.write_text("\n".join([*ATCH, "<script>alert(1)</script>"]))
    with matplotlib.rc_context({"figure.constrained_layout.use": True}):  # as in the notebooks
        panel = make(str(path))
        assert panel._repr_mimebundle_()["image/png"].startswith("iVBOR")
    assert "wordle-error" not in page(panel)
    assert "<script" not in page(panel)
    assert "&lt;script" in page(panel)
    assert capsys.readouterr().err == ""


def test_the_explorer_follows_its_controls_and_shows_each_error_beside_its_cause():
    panel = widgets.ExplorerPanel(["entropy"], answer="tiger")
    assert "3.4644" in page(panel)
    assert "entropy finds tiger" in page(panel)
    assert "'<b>x>' is not an allowed word" in put(panel, "Opener", "<b>x>")
    assert put(panel, "Hard mode", True) == ""
    assert "3.4644" not in page(panel)
    assert "<b>x" not in page(panel)
    assert "allowed word" in field(panel, "Opener").message.value
    assert "from 0 to" in put(panel, "Opener", "salet") + put(panel, "Seed", -1)
    put(panel, "Seed", 0)
    assert "opener='salet', hard=True" in html.unescape(page(panel))
    assert "wordle-error" not in page(panel)
    assert "not an allowed word" in put(panel, "Watch them find", "qqqqq")
    assert "<table" in page(panel)
    put(panel, "Watch them find", "guano")
    assert "not a listed answer" in page(panel)
    assert "finds guano" in page(panel)


def test_a_strategy_s_refusal_stays_in_the_explorer_as_long_as_it_is_ticked():
    panel = widgets.ExplorerPanel(["never-lose"], "nyt")
    put(panel, "Opener", "adieu")
    assert "never-lose has no result" in page(panel)
    assert "<table" not in page(panel)
    put(panel, "minimax", True)
    assert "never-lose has no result" in page(panel)
    assert "<table" in page(panel)
    put(panel, "never-lose", False)
    assert "has no result" not in page(panel)


def test_an_impossible_search_costs_the_explorer_only_its_own_row():
    rhymes = [*ATCH, "patch", "watch"]
    panel = widgets.ExplorerPanel(["entropy", "optimal"], rhymes, answer="match")
    assert "optimal has no result. No strategy finds every answer" in page(panel)
    assert "<td>entropy</td>" in page(panel)
    assert "entropy finds match" in page(panel)
    assert "compare(['entropy']" in html.unescape(page(panel))


def test_an_answer_that_one_strategy_cannot_find_costs_the_explorer_only_its_game():
    panel = widgets.ExplorerPanel(["entropy", "optimal"], wordle.word_lists(ATCH, ["aahed"]))
    assert put(panel, "Watch them find", "aahed") == ""
    assert "entropy finds aahed" in page(panel)
    assert "optimal has no game" in page(panel)
    assert "compare(['entropy', 'optimal']" in html.unescape(page(panel))
    assert "for name in ['entropy']:" in html.unescape(page(panel))


def test_the_explorer_says_what_each_strategy_and_list_is(atch):
    shown = html.unescape(page(widgets.ExplorerPanel("entropy", atch)))
    assert "The most information" in shown
    assert all(map(about, wordle.STRATEGIES))
    assert all(f"{name}: {LISTS[name]}" in shown for name in NAMES)


def test_enter_reads_a_changed_file_again(atch, tmp_path):
    wordle.tree("entropy", ATCH).save(tmp_path / "tree.json")
    explorer, tree = widgets.ExplorerPanel("entropy", atch), widgets.TreePanel("entropy", atch)
    put(tree, "or a file", str(tmp_path / "tree.json"))
    assert "<td>5</td>" in page(explorer)
    assert "5 left" in page(tree)
    (tmp_path / "atch.txt").write_text("\n".join(ATCH[:3]))
    wordle.tree("entropy", ATCH[:3]).save(tmp_path / "tree.json")
    for panel in (explorer, tree):
        field(panel, "or a file").control._handle_custom_msg({"event": "submit"}, [])
    assert "<td>3</td>" in page(explorer)
    assert "3 left" in page(tree)


def test_no_panel_starts_a_search_that_might_take_hours():
    assert "could take hours" in page(widgets.ExplorerPanel("optimal", "all"))
    assert "could take hours" in page(widgets.TreePanel("optimal", "all"))


def test_work_has_one_bar_and_is_stopped_or_replaced():
    activity, began, log = Activity(), threading.Semaphore(0), []

    def endless():
        note("searching")
        note("searching")
        with progress("outer", 9, "words"), progress("inner", 5, "words") as bar:
            while "inner: 0 of 5" not in shown.value:
                threading.Event().wait(0.05)
                bar.update(0)
            log.append(shown.value.count("<progress"))
            began.release()
            while not threading.Event().wait(0.01):
                bar.update(0)

    stop, shown = activity.children[0].children
    activity.start(endless)
    assert began.acquire(timeout=60)
    stop.click()
    assert "Stopped." in page(activity)
    assert page(activity).count("searching") == 1
    stop.click()  # it now says "Run again"
    assert began.acquire(timeout=60)
    activity.start(lambda: log.append("replaced"))
    assert page(activity).strip() == ""
    assert log == [1, 1, "replaced"]


def test_a_loaded_tree_disables_what_it_overrides(tmp_path, monkeypatch, atch):
    wordle.tree("fontenot").save(tmp_path / "results" / "tree.txt")
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    panel, overridden = widgets.TreePanel("random", atch), ["Strategy", "Opener", "Hard mode"]
    assert str(tmp_path / "absent") in put(panel, "or a file", "absent")
    assert board(panel).layout.display == "none"
    assert put(panel, "or a file", "results/tree.txt") == ""
    assert all(field(panel, label).control.disabled for label in overridden)
    board(panel).ask("choose", value="YBYBY")
    assert (board(panel).given, board(panel).rows) == ("fiend", [("raise", "YBYBY")])
    assert "26 left" in page(panel)
    board(panel).ask("Back")
    board(panel).ask("enter", "raise", "GGGGY")
    assert "no branch" in board(panel).error
    put(panel, "or a file", "")
    assert not any(field(panel, label).control.disabled for label in overridden)
    assert "5 left" in page(panel)
    assert field(panel, "Words").control.disabled


def test_a_given_tree_disables_the_settings():
    panel = widgets.TreePanel(wordle.tree("entropy", ATCH))
    assert field(panel, "Opener").control.disabled
    assert not field(panel, "Strategy").control.disabled


def test_the_assistant_offers_to_fix_a_typo_and_starts_each_row_grey():
    panel = widgets.AssistantPanel()
    board(panel).ask("paste", value="RECUR 🟨🟨🟩🟨🟩")
    board(panel).ask("enter", *board(panel).reply["fill"])
    assert "No word fits" in page(panel)
    board(panel).ask("choose", value=board(panel).choices[0]["value"])
    assert "on the answer list" in page(panel)
    board(panel).ask("Undo")
    assert "14,855 words fit" in page(panel)
    assert board(panel).reply["fill"] == ("recur", "BBBBB")


@pytest.mark.parametrize(
    "text",
    [
        "⬛🟩🟨⬛⬛ FIEND",
        "⬛ 🟩 🟨 ⬛ ⬛ fiend\r\n",
        "FIEND ⬛️🟩🟨⬛️⬛️",
        "⬛🟩🟨⬛⬛FIEND",
        "⬛🟩🟨⬛⬛ ||fiend||",
        "fiend [0, 2, 1, 0, 0]",
        "fiend=BGYBB",
        "fiend 0 2 1 0 0",
        "fiend = b,g,y,b,b",
    ],
)
def test_one_pasted_row_fills_the_assistant_s_draft(text):
    assistant = board(widgets.AssistantPanel([*ATCH, "fiend"]))
    assistant.ask("paste", value=text)
    assert assistant.reply["fill"] == ("fiend", "BGYBB")
    assert wordle.Assistant([*ATCH, "fiend"], history=[text]).history == (("fiend", "BGYBB"),)  # as `suggest` reads it


@pytest.mark.parametrize(
    "text",
    ["raise=YBYBY fiend=BGYBB", "raise YBYBY\r\nfiend BGYBB", "🟨⬛🟨⬛🟨 RAISE\n⬛🟩🟨⬛⬛ FIEND"],
)
def test_several_pasted_rows_are_the_game_so_far(text):
    assistant = board(widgets.AssistantPanel(["raise", "fiend", "tiger"], history="raise=YBYBY"))
    assistant.ask("paste", value=text)
    assert assistant.rows == [("raise", "YBYBY"), ("fiend", "BGYBB")]
    assistant.ask("paste", value="raise=BBBBB fiennd=BGYBB")
    assert "fiennd" in assistant.error
    for text in ("", "Wordle 7 3/6"):
        assistant.ask("paste", value=text)
        assert assistant.error
    assert assistant.rows == [("raise", "YBYBY"), ("fiend", "BGYBB")]


def test_a_setting_that_the_assistant_refuses_does_not_stay_on_show(tmp_path):
    panel = widgets.AssistantPanel(history="tarse=GBYBY pygmy=BBGBB")
    assert "not an allowed word" in put(panel, "Words", "original")
    assert field(panel, "Words").control.value == "nyt"
    assert "Hard mode refuses" in put(panel, "Hard mode", True)
    assert not field(panel, "Hard mode").control.value
    assert "earlier setting still applies" in put(panel, "or a file", str(tmp_path / "tree.json"), 1)
    board(panel).ask("Clear")
    assert (board(panel).rows, board(panel).error) == ([], "")
    assert put(panel, "Hard mode", True) == ""
    wordle.tree("entropy", ATCH).save(tmp_path / "tree.json")
    field(panel, "or a file", 1).control._handle_custom_msg({"event": "submit"}, [])
    assert "the tree's move" in board(panel).choices[0]["text"]
    assert "wordle-error" not in page(panel)
    assert field(panel, "Follow a tree").control.disabled


def test_a_tree_that_hard_mode_refused_is_followed_once_that_is_off(tmp_path):
    words = wordle.word_lists(ATCH, ["climb"])
    wordle.tree("entropy", words, opener="batch").save(tmp_path / "tree.json")
    panel = widgets.AssistantPanel(words, hard=True)
    assert "does not keep to hard mode" in put(panel, "or a file", str(tmp_path / "tree.json"), 1)
    put(panel, "Hard mode", False)
    assert "wordle-error" not in page(panel)
    assert "the tree's move" in board(panel).choices[0]["text"]
    assert field(panel, "Follow a tree").control.disabled


def test_the_assistant_offers_the_tree_that_never_loses(monkeypatch):
    monkeypatch.setattr("wordle.lab.searching.never_lose_tree", lambda: wordle.tree("entropy", ATCH))
    panel = widgets.AssistantPanel()
    assert put(panel, "Follow a tree", "never-lose") == ""
    assert "the tree's move" in board(panel).choices[0]["text"]
    assert field(widgets.AssistantPanel(tree="never-lose"), "Follow a tree").control.value == "never-lose"


def test_the_game_follows_its_list_and_hard_mode(atch):
    panel = widgets.GamePanel(answer="tiger")
    panel.guess("raise")
    assert put(panel, "Hard mode", True) == ""
    assert panel.game.hard
    put(panel, "Hard mode", False)
    panel.guess("tarse")
    assert field(panel, "Words").control.value == "nyt"
    assert "accepts tarse" in page(panel)
    assert "start a new game" in put(panel, "Hard mode", True)
    assert not panel.game.hard
    assert not field(panel, "Hard mode").control.value
    put(panel, "Words", "hunt")
    assert (panel.game.words.name, panel.game.history) == ("hunt", ())
    put(panel, "or a file", atch)
    assert panel.game.answer in ATCH
    assert field(panel, "Words").control.disabled
    put(panel, "Next answer", "tiger")
    board(panel).ask("New game")
    assert "not an allowed word" in field(panel, "Next answer").message.value
    assert board(panel).error == ""


def test_a_finished_game_stays_when_hard_mode_is_ticked():
    panel = widgets.GamePanel(answer="tiger")
    for word in ("raise", "mould", "tiger"):
        panel.guess(word)
    rows, share = board(panel).rows, board(panel).share
    assert put(panel, "Hard mode", True) == ""
    assert (board(panel).rows, board(panel).share) == (rows, share)
    assert panel.game.share().startswith("Wordle 3/6\n")
    board(panel).ask("New game")
    assert panel.game.hard
    assert board(panel).rows == []


def test_the_game_has_a_new_answer_unless_it_has_a_seed():
    assert len({widgets.GamePanel().game.answer for _ in range(5)}) > 1
    assert widgets.GamePanel(seed=3).game.answer == wordle.Game(seed=3).answer
    assert re.search(r'"seed = None', (ROOT / "notebooks" / "08-explore.ipynb").read_text(encoding="utf-8"))


def test_squares_are_not_pasted_as_a_word():
    game = board(widgets.GamePanel())
    game.ask("paste", value="⬛🟨🟩⬛⬛")
    assert "not a word" in game.error
    assert game.reply["refused"]


def test_the_keyboard_suits_the_alphabet():
    panel = widgets.GamePanel(["да", "ад"], answer="да")
    panel.guess("АД")
    assert (board(panel).keyboard, board(panel).length, board(panel).known) == (["ад"], 2, {"а": "Y", "д": "Y"})
    german = board(widgets.GamePanel(["größe", "süßes"]))
    assert german.keyboard[:2] == ["ßöü", "qwertyuiop"]
    assert german.capitals["ß"] == "ẞ"


def test_the_review_grades_a_game_and_leads_with_the_guesses_lost():
    panel = widgets.ReviewPanel(words=ATCH)
    board(panel).ask("Review")
    assert "Type the guesses first" in board(panel).error
    board(panel).ask("enter", "batch")
    board(panel).ask("Review", "catch")
    assert board(panel).rows == [("batch", "BGGGG"), ("catch", "GGGGG")]
    assert board(panel).aside.startswith(f"<p><b>{wordle.review('batch catch', ATCH).verdict()[0]}")
    assert "not an allowed word" in put(panel, "Answer", "tiger")
    assert "<table" not in page(panel)
    assert put(panel, "Answer", "match") == ""
    assert "wordle-error" in page(panel)  # two guesses that miss are not a whole game
    board(panel).ask("Review", "match")
    assert "<table" in page(panel)
    assert len(board(panel).rows) == 3


def test_the_review_tells_one_share_text_from_a_history():
    panel = widgets.ReviewPanel("batch catch", ATCH)
    assert put(panel, "", SHARES.partition("phew")[0].replace("/6", "/6*")) == ""
    assert "puzzle 7" in page(panel)
    assert "as the share text says" in field(panel, "Hard mode").message.value
    for history in (SHARES, "batch catch\nmatch 1/6"):
        board(panel).ask("enter", "latch")
        assert "the board and the answer are not used" in put(panel, "", history)
        assert "1.5" in page(panel)
        assert "<img" in page(panel)
        assert board(panel).aside == ""
    assert "shows a win in 2" in put(panel, "", SHARES.replace("2/6", "3/6"))
    assert "<img" not in page(panel)


@pytest.mark.parametrize("undone", [0, 6])
def test_each_reviewed_game_has_its_own_answer(undone):
    panel = widgets.ReviewPanel(words=[*ATCH, "patch", "watch"])
    put(panel, "Answer", "watch")
    board(panel).ask("paste", value="batch catch hatch latch match patch")
    assert "<table" in page(panel)
    assert board(panel).rows[-1] == ("patch", "BGGGG")
    for _ in range(undone):
        board(panel).ask("Undo")
    board(panel).ask("paste", value="batch catch")
    assert "<table" in page(panel)
    assert board(panel).rows == [("batch", "BGGGG"), ("catch", "GGGGG")]
    assert field(panel, "Answer").control.value == ""


def test_each_reviewed_game_has_its_own_share_text():
    panel = widgets.ReviewPanel(words=ATCH)
    board(panel).ask("paste", value=SHARES.partition("phew")[0])
    board(panel).ask("paste", value="batch catch")
    assert "puzzle 7" in page(panel)
    board(panel).ask("paste", value="latch hatch match")
    assert "puzzle 7" not in page(panel)
    assert board(panel).rows[-1] == ("match", "GGGGG")


def test_a_chat_s_players_are_a_menu():
    panel = widgets.ReviewPanel(CHAT, ATCH)
    menu = field(panel, "Player")
    assert [label for label, _ in menu.control.options] == ["everyone", "Ann", "Bob"]
    put(panel, "Player", "Bob")
    assert ">Bob<" in page(panel)
    assert ">you<" not in page(panel)
    assert ">Ann<" not in page(panel)
    put(panel, "", CHAT.replace("Ann", "Cy"))
    assert "5.00 guesses" in page(panel)
    assert menu.control.value == "Bob"
    put(panel, "", CHAT.replace("Bob", "Di"))
    assert ">Di<" in page(panel)
    assert menu.control.label == "everyone"
    board(panel).ask("Clear")
    assert menu.layout.display == "none"


def test_an_unknown_player_is_refused_until_another_is_picked():
    panel = widgets.ReviewPanel(CHAT, ATCH, player="Bobby")
    assert "wordle-error" in page(panel)
    put(panel, "Player", "Bob")
    assert "wordle-error" not in page(panel)
    assert "5.00 guesses" in page(panel)


def test_the_wheel_carries_the_scripts_and_the_stylesheet(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        for name in ("board.js", "guard.js", "style.css"):
            assert not re.search(r"https?:|\bimport\b", wheel.read(f"wordle/widgets/{name}").decode())


def test_the_review_s_example_goes_when_another_game_s_share_text_is_pasted():
    panel = widgets.ReviewPanel("batch catch", ATCH)
    assert put(panel, "", "Wordle 7 2/6\n⬛⬛⬛🟩🟩\n🟩🟩🟩🟩🟩") == ""
    assert board(panel).rows == []
    assert board(panel).aside == ""
    assert "2.00 guesses" in page(panel)


def test_a_reviewed_game_and_its_answer_go_when_another_is_pasted_into_the_box():
    panel = widgets.ReviewPanel(words=ATCH)
    board(panel).ask("paste", value="batch hatch")
    assert put(panel, "Answer", "hatch") == ""
    assert board(panel).aside
    assert put(panel, "", "Wordle 7 3/6\n⬛⬛⬛🟩🟩\n⬛⬛⬛🟩🟩\n🟩🟩🟩🟩🟩") == ""
    assert board(panel).rows == []
    assert "3.00 guesses" in page(panel)


RHYMES = [*ATCH, "patch", "watch"]
SIX = "batch catch hatch latch match patch"
LOST = "Wordle 7 X/6\n" + "⬛🟩🟩🟩🟩\n" * 6


def guesses(panel):
    return " ".join(guess for guess, _ in board(panel).rows)


def test_a_remark_under_a_lost_game_s_share_text_leaves_its_guesses():
    panel = widgets.ReviewPanel(SIX, RHYMES)
    for text in (LOST, LOST + "s", LOST + "so close"):
        put(panel, "", text)
        assert "puzzle 7" in page(panel)
        assert guesses(panel) == SIX


def test_a_slip_in_the_box_loses_no_game():
    panel = widgets.ReviewPanel(SIX, RHYMES, answer="watch")
    for slip, mended in [("x", ""), (LOST[:-2], LOST)]:
        put(panel, "", slip)
        put(panel, "", mended)
        assert "<table" in page(panel)
        assert (guesses(panel), field(panel, "Answer").value) == (SIX, "watch")


def test_a_game_typed_after_undoing_another_is_asked_for_its_own_answer():
    panel = widgets.ReviewPanel(SIX, RHYMES, answer="watch")
    board(panel).ask("Undo")
    assert field(panel, "Answer").value == "watch"  # this may be a correction
    for _ in range(5):
        board(panel).ask("Undo")
    for guess in reversed(SIX.split()):
        board(panel).ask("enter", guess)
    board(panel).ask("Review")
    assert "Was this game won with batch?" in page(panel)


@pytest.mark.parametrize("example", ["", "batch catch"])
@pytest.mark.parametrize("into_the_box", [False, True])
def test_an_answer_typed_before_its_guesses_is_used(example, into_the_box):
    panel = widgets.ReviewPanel(example, RHYMES)
    put(panel, "Answer", "watch")
    if into_the_box:
        put(panel, "", SIX)
        put(panel, "", SIX + "\n")
    else:
        board(panel).ask("paste", value=SIX)
    assert "its answer was watch" in page(panel)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Wordle 7 2/6\n\n⬛🟩🟩🟩🟩 LATCH\n🟩🟩🟩🟩🟩 MATCH", {"guesses": "latch match"}),
        ("Wordle 7 X/6\n" + "".join(f"⬛🟩🟩🟩🟩 {word}\n" for word in SIX.split()), {"guesses": SIX, "share": LOST}),
        (f"watch: {SIX}", {"guesses": SIX, "answer": "watch"}),
    ],
)
def test_a_text_that_spells_out_one_game_gives_the_review_of_its_moves(text, right):
    graded = wordle.review(words=RHYMES, **right)
    on_the_board, in_the_box = (widgets.ReviewPanel("batch catch", RHYMES) for _ in range(2))
    board(on_the_board).ask("paste", value=text)
    put(in_the_box, "", text)
    for panel in (on_the_board, in_the_box, widgets.ReviewPanel(text, RHYMES)):
        assert graded.verdict()[0] in page(panel)
        assert tuple(board(panel).rows) == graded.history


def test_the_player_menu_can_say_that_a_history_is_one_person_s():
    text = "phew\nWordle 7 3/6\nugh\nWordle 8 5/6"
    panel = widgets.ReviewPanel(text, ATCH)
    assert "several people" in page(panel)
    assert field(panel, "Player").layout.display is None
    put(panel, "Player", "you")
    assert "4.00 guesses" in page(panel)
    put(panel, "", text.replace("phew", "Ann").replace("ugh", "Bob"))
    assert "several people" in page(panel)  # the choice was made for another text
