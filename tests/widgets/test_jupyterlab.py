"""Drive real JupyterLab in headless Chromium, with real key events.

All the tests share one server, one browser and one run of the Explore notebook.
WORDLE_SCREENSHOTS names a folder in which to keep a picture of each panel, in each theme and width.
"""

import itertools
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ROOT, WORDLE

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the path")]

PATIENCE = 90_000  # milliseconds
PANELS = ["explorer", "tree", "assistant", "game", "review"]
CHAT = (ROOT / "tests" / "cases" / "games-group-chat.txt").read_text(encoding="utf-8")
NOTEBOOK = "jupyterapp.shell.currentWidget"
CELLS = f"[...{NOTEBOOK}.model.cells].map(cell => [cell.type, cell.sharedModel.source, cell.executionCount ?? 0])"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The address that `wordle lab` opens, for a user with a broken `python3` kernel and a very long TMPDIR."""
    home = tmp_path_factory.mktemp("lab")
    files = {
        "settings/@jupyterlab/docmanager-extension/plugin.jupyterlab-settings": {"autosave": False},
        "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings": {"fetchNews": "false"},
        "settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings": {"adaptive-theme": True},
        "data/kernels/python3/kernel.json": {"argv": ["false"], "display_name": "Other", "language": "python"},
    }
    for name, values in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(json.dumps(values))
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "spaces",
        "JUPYTER_RUNTIME_DIR": "run",
        "JUPYTER_DATA_DIR": "data",
        "TMPDIR": "long" * 50,
    }
    (home / folders["TMPDIR"]).mkdir()
    environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    options = ["--no-browser", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly", "--ServerApp.log_level=WARN"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.news_url=None"]
    command = [*WORDLE, "lab", "--", *options, "--expose-app-in-browser"]
    with subprocess.Popen(command, env=environment | {"JUPYTER_PREFER_ENV_PATH": "0"}) as server:
        try:
            while not list(home.glob("run/jpserver-*-open.html")):  # written after the JSON
                assert server.poll() is None
                time.sleep(0.2)
            info = json.loads(next(home.glob("run/jpserver-*.json")).read_text())
            yield f"{info['url']}?token={info['token']}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def page(lab):
    """The page after a newcomer's two clicks."""
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=[*quiet, "--disable-gpu"])
        size, permissions = {"width": 1024, "height": 1400}, ["clipboard-read", "clipboard-write"]
        page = browser.new_page(viewport=size, permissions=permissions, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        page.goto(lab)
        expect(page.locator(".wordle-asleep").first).to_be_visible()
        page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.kernelDisplayStatus == 'idle'", polling=200)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        expect(panel(page, "review").locator("table")).to_be_attached(timeout=400_000)  # it may have to compile
        yield page
        browser.close()


def panel(page, name):
    return page.locator(f".wordle-panel.wordle-{name}")


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def settled(place):
    expect(place.locator(".wordle-board")).to_have_attribute("aria-busy", "false")


def rows(place):
    """The words on the board, each with any colours."""
    read = "rows => rows.map(row => row.textContent + ' ' + [...row.children].map(t => t.dataset.colour).join(''))"
    return [row.strip() for row in place.locator(".wordle-grid > *").evaluate_all(read) if row.strip()]


def new_game(page, answer):
    game = panel(page, "game")
    game.get_by_label("Next answer").fill(answer)
    button(game, "New game").click()
    settled(game)
    return game


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def test_two_clicks_give_a_quiet_page(page):
    expect(panel(page, "explorer")).to_contain_text("entropy finds tiger")
    expect(panel(page, "explorer").get_by_label("Opener")).to_be_in_viewport()
    expect(page.locator(".jp-OutputArea-output")).to_have_count(len(PANELS))
    expect(page.locator(".jp-CodeCell .cm-editor:visible")).to_have_count(0)
    expect(page.locator(".wordle-asleep:visible, .wordle-error:visible")).to_have_count(0)


def test_no_key_reaches_the_notebook(page):
    before = page.evaluate(CELLS)
    explorer, tree, assistant, game, review = (panel(page, name) for name in PANELS)
    targets = [
        button(game, "Q"),
        game.get_by_label("Hard mode"),
        game.get_by_label("Hard mode"),
        button(assistant, "Undo"),
        tree.locator(".wordle-choice").first,  # the click removes it
        button(tree, "Back"),
        explorer.locator("img:visible"),
        button(review, "Review"),
    ]
    for target in targets:
        target.click()
        page.keyboard.type("ddmx00")
        page.keyboard.press("Shift+Enter")
        assert page.evaluate("Boolean(document.activeElement.closest('.wordle-panel'))"), target
    assert page.evaluate(CELLS) == before
    expect(page.locator(".jp-Dialog")).to_have_count(0)


@pytest.mark.parametrize("word", ["toxic", "mould"])
def test_a_word_typed_after_escape_is_played_and_harms_no_cell(page, word):
    before, game = page.evaluate(CELLS), new_game(page, "tiger")
    expect(game.get_by_text("Click to type")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(game.get_by_text("Click to type")).to_be_visible()
    page.keyboard.type(f"{word}\n")
    expect(game).to_contain_text("Guess 2 of 6")
    assert rows(game)[0].startswith(word.upper())
    assert page.evaluate(CELLS) == before


def escape(page):
    page.keyboard.press("Escape")


def visit_another_tab(page):
    page.evaluate("jupyterapp.commands.execute('launcher:create').then(() => null)")
    page.get_by_role("tab", name="08-explore.ipynb").click()
    expect(page.locator(".jp-Notebook:focus-within")).to_be_visible()


def focus_a_tick_box(page):
    panel(page, "game").get_by_label("Hard mode").focus()


@pytest.mark.parametrize("leave", [escape, visit_another_tab, focus_a_tick_box])
def test_every_key_reaches_the_board_after_it_was_left(page, leave):
    before = page.evaluate(CELLS)
    game = new_game(page, "tiger")
    leave(page)
    page.keyboard.type("toxic")
    leave(page)
    page.keyboard.type("\nmoulx")
    leave(page)
    page.keyboard.press("Backspace")
    page.keyboard.type("d\n")
    expect(game).to_contain_text("Guess 3 of 6")
    leave(page)
    paste(page, "tiger")
    page.keyboard.press("Enter")
    expect(game).to_contain_text("You won in 3!")
    assert rows(game) == ["TOXIC GBBYB", "MOULD BBBBB", "TIGER GGGGG"]
    assert page.evaluate(CELLS) == before
    expect(page.locator(".jp-CodeCell .cm-editor:visible")).to_have_count(0)


def test_a_tile_s_number_reaches_the_board_after_escape(page):
    assistant = panel(page, "assistant")
    button(assistant, "Clear").click()
    page.keyboard.type("raise")
    settled(assistant)
    escape(page)
    page.keyboard.press("1")
    assert rows(assistant) == ["RAISE YBBBB"]


@pytest.mark.parametrize("then", [lambda page: None, escape], ids=["on the board", "after Escape"])
def test_undo_and_redo_on_a_board_leave_other_boxes_and_the_code_alone(page, then):
    box = panel(page, "game").get_by_label("Next answer")
    box.click()
    page.keyboard.type("tiger")
    panel(page, "assistant").locator(".wordle-status").click()
    then(page)
    before = page.evaluate(CELLS)
    for keys in ("ControlOrMeta+z", "ControlOrMeta+y", "ControlOrMeta+Shift+z"):
        page.keyboard.press(keys)
    assert box.input_value() == "tiger"
    assert page.evaluate(CELLS) == before
    expect(page.locator(".jp-CodeCell .cm-editor:visible")).to_have_count(0)
    box.click()
    page.keyboard.press("ControlOrMeta+z")
    assert box.input_value() != "tiger"
    box.fill("")


def test_stray_keys_harm_no_cell_whose_panel_has_no_keyboard(page):
    before = page.evaluate(CELLS)
    panel(page, "explorer").locator("img:visible").click()
    page.keyboard.press("Escape")
    page.keyboard.type("1ddmxabv\ntoxic")
    assert page.evaluate(CELLS) == before
    expect(page.locator(".jp-Dialog, .jp-CodeCell .cm-editor:visible")).to_have_count(0)


def test_a_panel_says_that_it_is_getting_ready_while_the_kernel_is_busy(page, tmp_path):
    says = """() => {
        const style = getComputedStyle(document.querySelector('.wordle-explorer'), '::after');
        return style.visibility == 'visible' && style.content.includes('Getting ready');
    }"""
    code = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'done')!r}): time.sleep(0.1)"
    page.evaluate(f"code => void {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}})", code)
    page.wait_for_function(says)
    (tmp_path / "done").touch()
    page.wait_for_function(f"!({says})()")


def test_a_control_that_is_disabled_keeps_the_keys_in_the_panel(page):
    before, tree = page.evaluate(CELLS), panel(page, "tree")
    tree.get_by_label("or a file").first.fill("absent.json")
    tree.get_by_label("Hard mode").focus()
    expect(tree.get_by_label("Hard mode")).to_be_disabled()
    page.keyboard.type("ddmx00")
    expect(tree).to_be_focused()
    assert page.evaluate(CELLS) == before
    enter(tree.get_by_label("or a file").first, "")
    expect(tree.locator(".wordle-board")).to_be_visible()


def test_tab_and_escape_lead_out(page):
    game = new_game(page, "tiger")
    page.keyboard.press("Tab")
    expect(button(game, "New game")).to_be_focused()
    page.keyboard.press("Tab")
    expect(game.locator(":focus")).to_have_count(0)
    game.locator(".wordle-grid").click()
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Cell", has=game)).to_be_focused()


@pytest.mark.parametrize("delay", [10, 0])
def test_a_game_typed_fast_loses_nothing(page, delay):
    game = new_game(page, "tiger")
    page.keyboard.type("raise\nzzzzz\nfiend\npygmy\nlivez\n", delay=delay)
    page.keyboard.press("Backspace")
    page.keyboard.type("r\nTIMER\ntiger\n", delay=delay)
    expect(game).to_contain_text("You won in 6!")
    assert rows(game) == ["RAISE YBYBY", "FIEND BGYBB", "PYGMY BBGBB", "LIVER BGBGG", "TIMER GGBGG", "TIGER GGGGG"]
    expect(button(game, "T, green")).to_have_attribute("data-mark", "●")
    button(game, "Copy").click()
    expect(button(game, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Wordle 6/6\n\n🟨⬛🟨⬛🟨\n")


def test_a_double_click_on_new_game_keeps_a_friend_s_word(page):
    game = panel(page, "game")
    game.get_by_label("Next answer").fill("pygmy")
    button(game, "New game").dblclick()
    settled(game)
    expect(game).to_contain_text("The answer is the word that was typed in.")
    page.keyboard.type("pygmy\n")
    expect(game).to_contain_text("You won in 1!")
    button(game, "New game").click()
    expect(game.locator(".wordle-status")).to_have_text("Guess 1 of 6.")


def test_both_keyboards_share_a_draft_that_only_enter_sends(page):
    game = new_game(page, "tiger")
    listen = "(_, {msg}) => { if (msg.content.data?.method == 'custom') window.sent++ }"
    page.evaluate(f"window.sent = 0; {NOTEBOOK}.sessionContext.session.kernel.anyMessage.connect({listen})")
    button(game, "C").click()
    page.keyboard.type("ra")
    button(game, "N").click()
    game.get_by_label("Words").focus()
    page.keyboard.type("e")
    page.get_by_role("heading", name="Can I play?").click()
    assert rows(game) == ["CRANE"]
    assert page.evaluate("sent") == 0
    button(game, "Enter").click()
    settled(game)
    assert rows(game) == ["CRANE BYBBY"]
    assert page.evaluate("sent") == 1


def test_the_assistant_is_played_by_tiles_suggestions_and_pastes(page):
    assistant = panel(page, "assistant")
    button(assistant, "Clear").click()
    page.keyboard.type("raise135\nfiend")
    settled(assistant)
    for place in (1, 1, 2):
        assistant.locator(".wordle-draft button").nth(place).click()
    page.keyboard.press("Enter")
    expect(assistant).to_contain_text(re.compile("6 on the answer list.*giver.*liver.*piper.*tiger.*timer.*viper"))
    suggestion = assistant.locator(".wordle-choice").first
    suggestion.click()
    assert rows(assistant) == ["RAISE YBYBY", "FIEND BGYBB", f"{suggestion.text_content()[:5]} BBBBB"]
    assistant.locator(".wordle-draft button").first.click()
    button(assistant, "Undo").click()
    settled(assistant)
    assert rows(assistant) == ["RAISE YBYBY", "FIEND BBBBB"]
    paste(page, "⬛🟩🟨⬛⬛")
    page.keyboard.type("\npl")
    expect(assistant).to_contain_text("What was guess 3?")
    assert rows(assistant) == ["RAISE YBYBY", "FIEND BGYBB", "PL BB"]


def test_the_assistant_keeps_no_colours_without_their_word(page):
    assistant = panel(page, "assistant")
    button(assistant, "Clear").click()
    paste(page, "⬛🟨🟩⬛⬛")
    expect(assistant).to_contain_text("type their word first")
    assert rows(assistant) == []
    page.keyboard.type("raise122")
    assert rows(assistant) == ["RAISE YGBBB"]
    for _ in "raise":
        page.keyboard.press("Backspace")
    page.keyboard.type("3crane")
    assert rows(assistant) == ["CRANE BBBBB"]


def test_the_assistant_takes_pasted_rows(page):
    assistant = panel(page, "assistant")
    button(assistant, "Clear").click()
    paste(page, "⬛🟩🟨⬛⬛||FIEND||")
    page.keyboard.press("Enter")
    expect(assistant).to_contain_text("What was guess 2?")
    assert rows(assistant) == ["FIEND BGYBB"]
    paste(page, "raise=YBYBY fiend=BGYBB")
    expect(assistant).to_contain_text("What was guess 3?")
    assert rows(assistant) == ["RAISE YBYBY", "FIEND BGYBB"]


def test_arrows_move_through_the_branches_without_descending(page):
    tree = panel(page, "tree")
    for _ in range(3):
        button(tree, "Back").click()
    settled(tree)
    for key in ["ArrowDown"] * 4 + ["ArrowUp"]:
        page.keyboard.press(key)
    third = tree.locator(".wordle-choice").nth(2)
    expect(third).to_be_focused()
    left = third.locator(".wordle-reason").text_content().split(",")[0]
    assert len(rows(tree)) == 1
    page.keyboard.press("Enter")
    expect(tree).to_contain_text(f"{left}, and")
    assert len(rows(tree)) == 2
    page.keyboard.press("Backspace")
    expect(tree).to_contain_text("2,315 left")
    page.keyboard.type("3\n")
    settled(tree)
    assert rows(tree)[0].endswith("BBYBB")


def test_a_search_has_one_bar_and_can_be_stopped(page):
    before, explorer = page.evaluate(CELLS), panel(page, "explorer")
    enter(explorer.get_by_label("Opener"), "qajaq")  # so poor that the search would take minutes
    explorer.get_by_label("optimal").check()
    expect(explorer.locator(".wordle-activity")).to_contain_text(re.compile(r"optimal\S*: \d+ of"))
    expect(explorer.locator("progress")).to_have_count(1)
    button(explorer, "Stop").click()
    expect(explorer).to_contain_text("Stopped.")
    page.keyboard.type("ddmx00")
    explorer.get_by_label("optimal").uncheck()
    enter(explorer.get_by_label("Opener"), "")
    expect(explorer).to_contain_text("entropy finds tiger")
    assert page.evaluate(CELLS) == before


def test_a_file_is_tried_again_and_its_name_stays_text(page, tmp_path):
    game, path = panel(page, "game"), tmp_path / "<script>window.hacked=1<" / "script><img src=x>.txt"
    enter(game.get_by_label("or a file"), str(path))
    expect(game.locator(".wordle-field .wordle-error")).to_contain_text(str(path))
    path.parent.mkdir()
    path.write_text("ёжик\n<script>window.hacked=1</script>\n", encoding="utf-8")
    game.get_by_label("or a file").press("Enter")
    expect(game.get_by_label("Words")).to_be_disabled()
    for letter in "ЖЖЖЖ":
        button(game, letter).click()
    page.keyboard.press("Enter")
    expect(game.locator(".wordle-board .wordle-error")).to_contain_text(path.name)
    paste(page, "Ёжик")
    page.keyboard.press("Enter")
    expect(game).to_contain_text("You won in 1!")
    assert game.locator("script, img").count() == 0
    assert page.evaluate("window.hacked") is None
    path.write_text("дом", encoding="utf-8")
    game.get_by_label("or a file").press("Enter")
    expect(button(game, "Д")).to_be_visible()
    enter(game.get_by_label("or a file"), "")
    expect(game.get_by_label("Words")).to_be_enabled()


def photograph(review, name):
    if folder := os.environ.get("WORDLE_SCREENSHOTS"):
        review.screenshot(path=Path(folder, f"review-{name}.png"))


def test_a_pasted_chat_is_reviewed_at_once_and_the_example_goes(page):
    review = panel(page, "review")
    expect(review).to_contain_text("guesses lost against best play")
    expect(review).not_to_contain_text("skill")
    photograph(review, "example")
    review.locator("textarea").click()
    paste(page, CHAT.replace("Player B", "<b>B</b>"))
    expect(review.locator("tr", has_text="<b>B</b>").first).to_contain_text("5.67")
    expect(review.locator("textarea")).to_be_focused()
    expect(review).not_to_contain_text("guesses lost against best play")
    expect(review).not_to_contain_text("Press Clear")
    assert rows(review) == []
    photograph(review, "chat")
    menu = review.get_by_label("Player")
    assert {"everyone", "Player A", "<b>B</b>"} <= {name.replace("\xa0", " ") for name in menu.inner_text().split("\n")}
    menu.select_option("Player A")
    expect(review).to_contain_text("3.00 guesses")
    expect(review.get_by_role("cell", name="Player A")).to_be_visible()
    expect(review.get_by_role("cell", name="you", exact=True)).to_have_count(0)
    expect(review.locator("table").first).not_to_contain_text("<b>B</b>")
    photograph(review, "player")


def test_letters_that_a_review_hid_do_not_come_back(page):
    review = panel(page, "review")
    button(review, "Clear").click()
    page.keyboard.type("tiger\nab")
    settled(review)
    assert rows(review) == ["TIGER", "AB"]
    review.locator("textarea").fill("🟩🟩🟩🟩🟩")
    expect(review).to_contain_text("guesses lost against best play")
    review.locator("textarea").fill("#1238 4/6")
    expect(review).to_contain_text("4.00 guesses")
    assert rows(review) == []  # the reviewed game goes too, since this is another


def test_a_history_typed_into_the_box_loses_no_key(page):
    review, diary = panel(page, "review"), "crane south tiger\ncrane moist pilot pivot"
    button(review, "Clear").click()
    expect(review.locator("textarea")).to_have_value("")
    review.locator("textarea").click()
    page.keyboard.type(diary, delay=20)
    expect(review).to_contain_text("3.50 guesses")
    expect(review.locator("textarea")).to_have_value(diary)
    expect(review.locator(".wordle-error:visible")).to_have_count(0)


def test_six_guesses_with_no_answer_are_not_assumed_won(page):
    review = panel(page, "review")
    button(review, "Clear").click()
    page.keyboard.type("crane\nbatch\nhatch\nlatch\nmatch\npatch\n\n")
    expect(review).to_contain_text("Was this game won with patch?")
    expect(review.locator("table")).to_have_count(0)
    photograph(review, "six")
    enter(review.get_by_label("Answer"), "watch")
    expect(review.locator("table")).to_contain_text("patch BGGGG")
    expect(review).not_to_contain_text("Was this game won")
    review.locator(".wordle-grid").click()
    paste(page, "crane south tiger")
    expect(review.locator("table")).to_contain_text("tiger GGGGG")
    assert len(rows(review)) == 3
    expect(review.get_by_label("Answer")).to_have_value("")


def test_a_lost_game_keeps_its_parts_while_they_are_typed(page):
    review = panel(page, "review")
    review.get_by_label("Answer").fill("watch")  # for the next game, so it is not the one on the board
    review.locator(".wordle-grid").click()
    paste(page, "crane batch hatch latch match patch")
    expect(review).to_contain_text("its answer was watch")
    review.locator("textarea").click()
    paste(page, "Wordle 7 X/6\n🟨⬛🟨⬛⬛\n" + "⬛🟩🟩🟩🟩\n" * 5)
    page.keyboard.type("so close")
    expect(review).to_contain_text("This is puzzle 7")
    expect(review.locator("textarea")).to_have_value(re.compile("so close$"))
    assert len(rows(review)) == 6
    photograph(review, "lost")


def test_the_review_takes_a_typed_game(page):
    review = panel(page, "review")
    button(review, "Clear").click()
    page.keyboard.type("tarse\ntiger\n\n")
    expect(review.locator("table")).to_contain_text("tarse")
    assert rows(review) == ["TARSE GBYBY", "TIGER GGGGG"]
    expect(review.get_by_label("Words")).to_have_value("nyt")


def contrast(element):
    def light(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    pair = element.evaluate("node => [getComputedStyle(node).color, getComputedStyle(node).backgroundColor]")
    return max(map(light, pair)) / min(map(light, pair))


def test_each_panel_fits_and_errors_are_legible_in_each_theme_and_width(page):
    game, pictures = new_game(page, "tiger"), os.environ.get("WORDLE_SCREENSHOTS")
    page.keyboard.type("raise\nfiend\nzzzzz\n")
    error = game.locator(".wordle-board .wordle-error")
    expect(error).to_contain_text("not an allowed word")
    for width, theme in itertools.product([1024, 400], ["light", "dark"]):
        page.set_viewport_size({"width": width, "height": 1900 if pictures else 800})
        if width == 400:
            page.evaluate("jupyterapp.shell.collapseLeft()")
        page.emulate_media(color_scheme=theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", str(theme == "light").lower())
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert contrast(error) >= 4.5
        for name in PANELS:
            if pictures:
                panel(page, name).screenshot(path=Path(pictures, f"{name}-{width}-{theme}.png"))
            assert panel(page, name).evaluate("node => node.scrollWidth <= node.clientWidth"), (name, width)


def expect_banner(place):
    expect(place).to_have_class(re.compile("disconnected"))
    assert "Run All Cells" in place.evaluate("node => getComputedStyle(node, '::before').content")


def test_a_panel_says_what_to_do_after_a_restart_or_a_shutdown(page):
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    expect_banner(panel(page, "game"))
    cell = "from wordle import widgets; widgets.GamePanel()"
    page.locator(".jp-Cell", has=panel(page, "game")).focus()
    page.evaluate(f"code => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(code)", cell)
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell').then(() => null)")
    expect(page.locator(".wordle-game:not(.jupyter-widgets-disconnected) .wordle-board")).to_be_visible()
    page.evaluate("jupyterapp.commands.execute('kernelmenu:shutdown').then(() => null)")
    expect_banner(panel(page, "game"))
    photograph(panel(page, "game"), "shut-down")


def test_digits_and_signs_are_typed_on_a_board(page):
    """It comes last, since it adds a cell."""
    sums = "wordle.word_lists(['1+2=3', '2+1=3'], alphabet='123+=')"
    source = f"import wordle; wordle.widgets.AssistantPanel({sums})"
    page.evaluate(
        f"""async source => {{
        const notebook = {NOTEBOOK};
        await notebook.sessionContext.changeKernel({{name: 'python3'}});
        notebook.model.sharedModel.insertCell(0, {{cell_type: 'code', source}});
        notebook.content.activeCellIndex = 0;
        await jupyterapp.commands.execute('notebook:run-cell');
    }}""",
        source,
    )
    assistant = panel(page, "assistant").first
    button(assistant, "=").click()
    page.keyboard.press("Backspace")
    page.keyboard.type("2+1=3")
    assert rows(assistant)[0].startswith("2+1=3")
    if folder := os.environ.get("WORDLE_SCREENSHOTS"):
        assistant.screenshot(path=Path(folder, "signs.png"))
