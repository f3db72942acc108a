"""Drive real JupyterLab in headless Chromium. WORDLE_SCREENSHOTS names a folder to keep the pictures in."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from conftest import WORDLE

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the path")


@pytest.fixture
def lab(tmp_path):
    """The address that `wordle lab` would open. Autosave is off, so the notebooks stay without outputs."""
    settings = {
        "docmanager-extension/plugin": {"autosave": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "apputils-extension/themes": {"adaptive-theme": True},
    }
    for name, values in settings.items():
        path = tmp_path / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "spaces",
        "JUPYTER_RUNTIME_DIR": "run",
    }
    environment = os.environ | {name: str(tmp_path / folder) for name, folder in folders.items()}
    options = ["--no-browser", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly", "--ServerApp.log_level=WARN"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.news_url=None"]
    with subprocess.Popen([*WORDLE, "lab", "--", *options], env=environment) as server:
        try:
            while not (found := list(tmp_path.glob("run/jpserver-*.json"))):
                assert server.poll() is None
                time.sleep(0.2)
            time.sleep(0.5)
            info = json.loads(found[0].read_text())
            yield f"{info['url']}?token={info['token']}"
        finally:
            server.terminate()


@pytest.fixture
def page(lab):
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=quiet)
        page = browser.new_page(viewport={"width": 1400, "height": 1300})
        page.set_default_timeout(90_000)
        expect.set_options(timeout=90_000)
        page.goto(lab)
        yield page
        browser.close()


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def test_a_newcomer_explores_gets_help_and_wins(page, tmp_path):
    pictures = Path(os.environ.get("WORDLE_SCREENSHOTS", tmp_path))
    expect(page.get_by_role("heading", name="A Wordle strategy laboratory")).to_be_visible()
    page.get_by_role("link", name="Explore", exact=True).click()
    expect(page.get_by_role("heading", name="Explore, play and get help")).to_be_visible()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    names = ["explorer", "tree", "assistant", "game", "review"]
    explorer, tree, assistant, game, review = panels = [page.locator(f".wordle-{name}") for name in names]
    expect(review).to_contain_text("Skill")

    expect(explorer).to_contain_text("3.4644")
    explorer.get_by_label("most-parts").check()
    expect(explorer).to_contain_text("3.4337")
    enter(explorer.get_by_label("Watch them find"), "qqqqq")
    expect(explorer.get_by_role("alert")).to_contain_text("not an allowed word")
    enter(explorer.get_by_label("Watch them find"), "sharp")
    expect(explorer).to_contain_text("most-parts finds sharp")
    expect(explorer).to_contain_text("wordle.compare(['fontenot', 'entropy', 'most-parts'], words='original')")

    tree.locator(".wordle-tiles button").nth(2).click()
    expect(tree.locator(".wordle-tiles button").nth(2)).to_have_text("A○")
    tree.get_by_role("button", name="Follow these colours").click()
    expect(tree).to_contain_text(re.compile(r"Play \w+\. 1\d\d left"))

    assistant.get_by_label("Guess").fill("fiend")
    tiles = assistant.locator(".wordle-tiles button")
    expect(tiles.nth(4)).to_have_text("D")
    for place, shown in [(1, "I○"), (1, "I●"), (2, "E○")]:
        tiles.nth(place).click()
        expect(tiles.nth(place)).to_have_text(shown)
    assistant.get_by_role("button", name="Add row").click()
    expect(assistant).to_contain_text(re.compile("6 on the answer list.*giver.*liver.*piper.*tiger.*timer.*viper"))

    game.get_by_label("Answer").fill("tiger")
    game.get_by_label("Answer").blur()
    game.get_by_role("button", name="New game").click()
    expect(game).to_contain_text("Guess 1 of 6")
    enter(game.get_by_label("Guess"), "zzzzz")
    expect(game.get_by_role("alert")).to_contain_text("not an allowed word")
    enter(game.get_by_label("Guess"), "raise")
    expect(game).to_contain_text("Guess 2 of 6")
    for key in ["T", "I○", "G", "E○", "R○", "Enter"]:
        game.get_by_role("button", name=key, exact=True).click()
    expect(game).to_contain_text("You won in 2!")
    expect(game).to_contain_text("Wordle 2/6")

    for theme in ["light", "dark"]:
        page.emulate_media(color_scheme=theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", str(theme == "light").lower())
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        for name, panel in zip(names, panels, strict=True):
            panel.screenshot(path=pictures / f"{name}-{theme}.png")
