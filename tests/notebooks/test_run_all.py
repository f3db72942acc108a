"""What a notebook does in a real kernel, and in a real JupyterLab, after a mistake."""

import json
import os
import shutil
import subprocess
import sysconfig
import time
from pathlib import Path

import nbformat
import papermill
import pytest
from conftest import ROOT, WORDLE

import wordle

pytestmark = pytest.mark.slow

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PATIENCE = 300_000  # milliseconds
ANSWER = "**This run.**"
NOTEBOOK = "jupyterapp.shell.currentWidget"
CODE_CELLS = f"[...{NOTEBOOK}.content.model.cells].filter(cell => cell.type == 'code')"


def test_a_users_own_parameters_heading_is_not_taken_for_papermills(tmp_path):
    sources = ["import wordle\nsize = 3", "# Parameters\npower = 1.3\nout = None", "wordle.Report(out)\npower"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    notebook.metadata.language_info = {"name": "python"}
    ran = papermill.execute_notebook(notebook, None, kernel_name="python3", cwd=tmp_path, progress_bar=False)
    assert ran.cells[-1].outputs[0].data["text/plain"] == "1.3"


@pytest.fixture
def page(tmp_path):
    """JupyterLab, with copies of Hunt's experiment and the tutorial, and a short list to keep them quick."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("needs Chromium on the path")
    for name in ("02-experiment.ipynb", "05-your-own-strategy.ipynb"):
        shutil.copy(ROOT / "notebooks" / name, tmp_path)
    (tmp_path / "few.txt").write_text("\n".join(wordle.word_lists().answers[::60]))
    folders = ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_RUNTIME_DIR"]
    environment = os.environ | {name: str(tmp_path / ".jupyter") for name in folders}
    environment["PATH"] = os.defpath  # as under `make lab`, which activates nothing
    options = ["--no-browser", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly", "--ServerApp.log_level=WARN"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.news_url=None"]
    command = [*WORDLE, "lab", "--", *options, f"--ServerApp.root_dir={tmp_path}", "--expose-app-in-browser"]
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server, playwright.sync_playwright() as driver:
        try:
            while not list(tmp_path.glob(".jupyter/jpserver-*-open.html")):  # written after the JSON
                assert server.poll() is None
                time.sleep(0.2)
            info = json.loads(next(tmp_path.glob(".jupyter/jpserver-*.json")).read_text())
            page = driver.chromium.launch(executable_path=CHROMIUM, args=[*quiet, "--disable-gpu"]).new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(f"{info['url']}lab?token={info['token']}")
            page.wait_for_function("window.jupyterapp")
            page.evaluate("jupyterapp.restored.then(() => null)")
            yield page
        finally:
            server.terminate()


def open_notebook(page, name):
    page.evaluate("path => jupyterapp.commands.execute('docmanager:open', {path}).then(() => null)", name)
    page.wait_for_function(f"{NOTEBOOK}?.context?.path == '{name}'")
    page.wait_for_function(f"{NOTEBOOK}.sessionContext.kernelDisplayStatus == 'idle'")


def edit(page, old, new):
    """Change some text in the first code cell that has it."""
    script = f"""([old, changed]) => {{
        const text = {CODE_CELLS}.map(cell => cell.sharedModel).find(text => text.source.includes(old));
        text.source = text.source.replace(old, changed);
    }}"""
    page.evaluate(script, [old, new])


def run_all(page):
    """Choose Run All, and return all the output."""
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
    page.wait_for_function(f"{NOTEBOOK}.sessionContext.kernelDisplayStatus == 'idle'")
    return page.evaluate(f"JSON.stringify({CODE_CELLS}.map(cell => cell.outputs.toJSON()))")


def kernel_says(page, code):
    """The text of an expression's value in the notebook's kernel."""
    script = f"""async code => {{
        const request = {{code: "", user_expressions: {{value: code}}}};
        const reply = await {NOTEBOOK}.sessionContext.session.kernel.requestExecute(request).done;
        return reply.content.user_expressions.value.data["text/plain"];
    }}"""
    return page.evaluate(script, code)


def stops_at(page, right, wrong, message):
    """Make a mistake, see that Run All gives no answer, and mend it."""
    edit(page, right, wrong)
    output = run_all(page)
    assert message in output
    assert ANSWER not in output
    edit(page, wrong, right)


def in_a_terminal(page, command):
    """Enter a command in a new terminal, and return all that the terminal shows."""
    script = """async command => {
        const {session} = (await jupyterapp.commands.execute("terminal:create-new")).content;
        window.printed = "";
        session.messageReceived.connect((_, message) => window.printed += message.content);
        session.send({type: "stdin", content: [command + "; echo status $?\\r"]});
    }"""
    page.evaluate(script, command)
    page.wait_for_function("/status \\d/.test(printed)", timeout=PATIENCE / 5)
    return page.evaluate("printed")


def test_no_answer_follows_a_mistake_and_the_terminal_has_our_commands(page):
    open_notebook(page, "02-experiment.ipynb")
    edit(page, 'words = "hunt"', 'words = "few.txt"')
    stops_at(page, "game = ", "out = missing\ngame = ", "name 'missing' is not defined")
    assert ANSWER in run_all(page)
    stops_at(page, 'strategy = "smart"', 'strategy = "minimax', "SyntaxError")
    assert "result" not in kernel_says(page, "dir()")
    stops_at(page, "hard = False", "Hard = True", "name 'hard' is not defined")
    stops_at(page, 'strategy = "smart"', 'strategy = "minmax"', "Did you mean 'minimax'?")

    open_notebook(page, "05-your-own-strategy.ipynb")
    edit(page, 'words = "original"', 'words = "few.txt"')
    assert ANSWER in run_all(page)
    stops_at(page, "def popular_letters(word):", "def popular_letters(word) ", "SyntaxError")

    assert str(Path(sysconfig.get_path("scripts"), "papermill")) in in_a_terminal(page, "command -v papermill")
