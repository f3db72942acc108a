"""The widgets' wiring, without a browser. test_jupyterlab.py drives the real thing."""

import ipywidgets as ui
import pytest

import wordle
from wordle import widgets


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def control(panel, label):
    return next(part for part in parts(panel) if getattr(part, "description", None) == label)


def page(panel):
    return " ".join(part.value for part in parts(panel) if isinstance(part, ui.HTML))


@pytest.mark.parametrize(
    "make",
    [
        widgets.ExplorerPanel,
        widgets.TreePanel,
        widgets.AssistantPanel,
        widgets.GamePanel,
        lambda: widgets.ReviewPanel("salet tiger"),
    ],
)
def test_every_widget_has_a_still_picture(make):
    panel = make()
    assert panel._repr_mimebundle_()["image/png"].startswith("iVBOR") and "⚠" not in page(panel)


def test_the_explorer_follows_its_controls_and_shows_errors_as_text():
    panel = widgets.ExplorerPanel(["entropy"], answer="tiger")
    assert "3.4644" in page(panel) and "entropy finds tiger" in page(panel)
    control(panel, "Opener").value = "<b>x>"
    assert "&lt;b&gt;x&gt;&#x27; is not an allowed word" in page(panel) and "3.4644" not in page(panel)
    control(panel, "Opener").value = "salet"
    control(panel, "optimal").value = True
    assert "3.4324" in page(panel) and "proven optimal" in page(panel) and "opener=&#x27;salet" in page(panel)
    control(panel, "Words").value = "all"
    assert "could take hours" in page(panel)


def test_the_tree_browser_loads_a_file_and_follows_a_branch(tmp_path):
    wordle.tree("fontenot").save(tmp_path / "tree.txt")
    panel = widgets.TreePanel("random")
    control(panel, "Or load a tree").value = str(tmp_path / "absent")
    assert "Cannot read" in page(panel)
    control(panel, "Or load a tree").value = str(tmp_path / "tree.txt")
    next(part for part in parts(panel) if isinstance(part, ui.Select)).value = "YBYBY"
    assert "Play fiend. 26 left" in page(panel)
    control(panel, "Back").click()
    control(panel, "Follow these colours").click()
    assert "Play could. 168 left" in page(panel)


def test_the_assistant_offers_to_fix_a_typo():
    panel = widgets.AssistantPanel()
    control(panel, "Guess").value = "recur 🟨🟨🟩🟨🟩"
    control(panel, "Add row").click()
    assert "No word fits" in page(panel)
    control(panel, "Fix").click()
    assert "on the answer list" in page(panel)
    control(panel, "Undo").click()
    assert "14,855 words fit" in page(panel) and control(panel, "Guess").value == "recur"


def test_the_game_has_a_keyboard_for_any_alphabet():
    panel = widgets.GamePanel(["да", "ад"], answer="да")
    for key in ["А", "Д", "Enter", "Д○", "Д○", "Delete", "А○", "Enter"]:
        control(panel, key).click()
    assert "You won in 2!" in page(panel)


def test_the_review_reports_in_the_widget():
    panel = widgets.ReviewPanel()
    control(panel, "Review").click()
    assert "needs from 1 to 12 guesses" in page(panel)
    control(panel, "Guesses").value = "salet, tiger"
    control(panel, "Review").click()
    assert "Skill" in page(panel) and "⚠" not in page(panel)
