"""The site, a tree's page and its cheat sheet. Chromium opens the pages from disk, offline, at a phone's width."""

import itertools
import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pandas as pd
import pytest
from conftest import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from published import changed_figures, measuring_once

import wordle
from wordle.publish.manifest import describe_run, read_manifest, write_manifest
from wordle.publish.site.pages import write_site
from wordle.publish.site.prose import markdown

LABEL = '<b>&"</script>|*'
WIDTH = 320
CUT_OFF = """[...document.querySelectorAll("table, pre, .output")]
    .filter(element => element.scrollWidth > element.clientWidth + 1).map(element => element.innerText)"""

# Whether each value in a phone's table starts on a line below its label.
LABELS_APART = """[...new Set([...document.querySelectorAll("[data-wide] td:not(:empty)")].map(cell => {
    const value = document.createRange();
    value.selectNodeContents(cell);
    return value.getBoundingClientRect().top > cell.getBoundingClientRect().top + 10;
}))]"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the path")
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def page(browser):
    """It must load nothing but pages, and raise no error."""
    page, faults = browser.new_page(offline=True, has_touch=True, viewport={"width": WIDTH, "height": 640}), []
    page.on("request", lambda request: request.resource_type == "document" or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert not faults


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= WIDTH


def labelled(tree):
    tree.provenance["strategy"] = LABEL
    return tree


def play(page, turns):
    """Give each of the page's guesses its colours."""
    tiles = page.locator(".tile:enabled")
    for number, (guess, colours) in enumerate(turns):
        if number:
            page.tap("#next")
        assert "".join(tiles.all_inner_texts()) == guess.upper()
        assert fits(page)
        for tile, colour in zip(tiles.all(), colours, strict=True):
            while tile.get_attribute("class") != f"tile {colour}":
                tile.tap()


@pytest.mark.slow
def test_the_site(page, tmp_path):
    results = shutil.copytree(ROOT / "results", tmp_path / "results")
    shown = [{"text/markdown": f"**This run.** {LABEL}"}, {"text/plain": LABEL}]
    outputs = [*(new_output("display_data", data) for data in shown), new_output("stream", text=LABEL)]
    opening = f"# On {LABEL}\n\n**The answer.** {LABEL} wins.\n\n[Docs](../docs/api.md)"
    cells = [new_markdown_cell(opening), new_code_cell(LABEL, outputs=outputs)]
    (tmp_path / "run" / "notebooks").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), tmp_path / "run" / "notebooks" / "99-label.ipynb")
    shutil.copytree(tmp_path / "run", results, dirs_exist_ok=True)
    write_manifest(results, "full", 0, read_manifest(results)["runs"] | {"99": describe_run({}, {}, tmp_path / "run")})
    write_site(results, site := tmp_path / "site")

    anchors, links = {}, set()
    for path in site.iterdir():
        page.goto(path.as_uri())
        assert fits(page)
        assert page.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)")
        assert not re.search(
            r"Run All|[Rr]un (all cells|the cell|this cell)|<\w+: [\d,]+ answers", page.inner_text("body")
        ), path
        anchors[path] = {"", *page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")}
        links |= set(map(urlsplit, page.evaluate("[...document.links].map(link => link.href)")))
    local = {(Path(unquote(link.path)), unquote(link.fragment)) for link in links if link.scheme == "file"}
    assert {path for path, _ in local} == set(anchors)
    assert all(anchor in anchors[path] for path, anchor in local)
    assert len(anchors) == 2 + len([*results.glob("notebooks/*"), *results.glob("trees/*")])

    page.goto((site / "index.html").as_uri())
    assert f"{LABEL} wins." in page.inner_text("main")
    page.get_by_role("link", name=f"On {LABEL}").tap()
    page.wait_for_url("**/99-label.html")
    assert page.title() == f"On {LABEL}"
    assert page.inner_text("main").count(LABEL) == 6
    page.tap("summary")
    assert page.inner_text("main").count(LABEL) == 5
    assert page.locator("b").count() == 0


@pytest.fixture
def results(tmp_path):
    """The stored results, less the notebooks that these tests do not look at."""
    return shutil.copytree(ROOT / "results", tmp_path / "results", ignore=shutil.ignore_patterns("0[135679]-*", "1?-*"))


@pytest.mark.slow
def test_the_site_on_a_phone(page, results):
    write_site(results, site := results / "site")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((site / "index.html").as_uri())
    assert page.inner_text("h1 + p").startswith("Both posts hold up.")
    for folder in (results, results / "authors"):
        for mean in pd.read_csv(folder / "summary.csv")["mean"]:
            assert f"{mean:.3f}" in page.inner_text("table")
    page.tap("img")
    assert page.locator("img").bounding_box()["width"] > 700
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for path in site.glob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate(CUT_OFF) == [], path.name
    page.goto((site / "00-start.html").as_uri())
    assert page.evaluate(LABELS_APART) == [True]
    page.goto((site / "02-experiment-big-brain.html").as_uri())
    assert page.inner_text("h1").endswith("(Big Brain)")
    page.goto((site / "08-explore.html").as_uri())
    page.get_by_role("link", name=re.compile("Play with .*never.lose")).tap()
    page.get_by_role("link", name="All results").tap()
    page.wait_for_url("**/index.html")


def site_of(folder, files):
    """The site of a run that wrote these notebooks and tables. It gives each page as one line of text."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, pd.DataFrame):
            content.to_csv(folder / name, index=False)
        else:
            nbformat.write(new_notebook(cells=content), folder / name)
    write_manifest(folder, "full", 0, {"run": describe_run({}, {}, folder)})
    write_site(folder, folder / "site")
    return {path.stem: " ".join(path.read_text(encoding="utf-8").split()) for path in folder.glob("site/*")}


@pytest.mark.slow
def test_the_index_says_that_the_posts_hold_up_only_on_evidence(tmp_path, monkeypatch):
    small = wordle.tree("entropy", ["cat", "cot"])
    monkeypatch.setattr("wordle.publish.site.pages.tree", lambda name: small)  # never-lose takes a while to write
    results = wordle.studies.post_results(repeats=10)
    start = [new_markdown_cell("# Do they?\n\n**The answer.** They do.")]

    def index(folder, claims):
        tables = {"summary.csv": wordle.studies.post_summary(results), "tables/claims.csv": claims}
        return site_of(tmp_path / folder, tables | {"notebooks/00-start.ipynb": start})["index"]

    with measuring_once():
        claims = wordle.studies.claims(results)
        right = index("right", claims)
        assert "</h1> <p><strong>Both posts hold up.</strong>" in right
        assert "They do." in right
        assert f"<td>{results['dumb'].mean:.3f}</td>" in right
        assert re.search(r"±\d\.\d+ for Dumb", right)
        assert "hold up" not in index("older", claims.drop(columns="status"))

        failures = {}  # a table for each claim that can fail
        for _ in changed_figures():
            changed = wordle.studies.claims(results)
            failures[changed.query("status == 'fails'")["claim"].item()] = changed
    assert set(failures) == set(claims["claim"])
    for number, (claim, changed) in enumerate(failures.items()):
        wrong = index(str(number), changed)
        assert "<strong>Not every figure" in wrong
        assert f"tolerance allows: {claim}." in wrong
        assert "19 times in 20" not in wrong
        assert "They do." not in wrong


@pytest.mark.slow
def test_a_still_page_folds_helpers_and_leaves_out_live_cells(tmp_path):
    sentence = {"text/markdown": "It is 3.", "text/plain": "<Markdown>"}
    cells = [
        new_markdown_cell("# Why?\n\n**The answer, for the default parameters.** For this\nreason.\n\nMore prose."),
        new_code_cell("# Run all cells.\n%reset -sf", metadata={"tags": ["live"]}),
        new_code_cell("def value(): ...", outputs=[new_output("execute_result", {"text/plain": "(1, 2)"})]),
        new_code_cell("def printed(): ...", outputs=[new_output("stream", text="3")]),
        new_code_cell("def said(): ...", outputs=[new_output("display_data", sentence)]),
        new_code_cell("def greedy(): ...", metadata={"tags": ["shown"]}),
        new_code_cell("def helper(): ..."),
        new_markdown_cell("Things to try", metadata={"tags": ["live"]}),
    ]
    pages = site_of(tmp_path, {"notebooks/1-a.ipynb": cells, "notebooks/1-b.ipynb": cells})
    assert re.findall(r'<details open=""><summary>Code: (\w+)', pages["1-a"]) == ["value", "printed", "greedy"]
    assert re.findall(r"<details><summary>Code: (\w+)", pages["1-a"]) == ["said", "helper"]
    assert "Things to try" not in pages["1-a"]
    assert "Run all cells" not in pages["1-a"]
    assert pages["index"].count("<p>For this reason.</p>") == 1
    assert "More prose" not in pages["index"]
    assert "hold up" not in pages["index"]


@pytest.mark.slow
def test_a_trees_page_plays_as_the_tree_does(page, tmp_path):
    tree = labelled(wordle.tree("fontenot"))
    tree.save(tmp_path / "tree.html")
    page.goto((tmp_path / "tree.html").as_uri())
    assert page.title() == page.inner_text("h1") == f"Wordle with the {LABEL} strategy"
    play(page, tree.play("tiger"))
    page.tap("#next")
    assert page.inner_text("#status") == "Solved in 4: TIGER."
    assert page.is_disabled("#next")
    page.tap("#back")
    assert page.inner_text("#status").startswith("Play TIGER")
    page.tap("#back")
    assert page.text_content("#words") == "GIVER LIVER PIPER TIGER TIMER VIPER"
    page.locator(".tile:enabled").first.press("Space")
    page.tap("#next")
    assert "No listed answer fits" in page.inner_text("#status")
    assert page.locator(".row").count() == 3
    page.tap("#restart")
    assert page.locator(".tile").count() == 5
    assert page.inner_text("#status").startswith("Play RAISE, and tap its tiles to match")


@pytest.fixture(scope="module")
def lants(tmp_path_factory):
    """A page that opens with LANTS. It finds DANCE by way of DRICE, which leaves each of its letters known."""
    paths = [["lants", "drice"], ["lants", "drice", "gombo"], ["lants", "drice", "dance"], ["lants", "tiger"]]
    path = tmp_path_factory.mktemp("page") / "lants.html"
    wordle.Tree.from_paths(paths, {}).save(path)
    return path.as_uri()


@pytest.mark.slow
def test_the_page_names_one_word_to_play_at_a_time(page, lants):
    def named():
        return set(re.findall(r"\b[A-Z]{5}\b", page.inner_text("main")))

    page.goto(lants)
    assert named() == {"LANTS"}
    page.tap("#next")
    assert page.inner_text("#status").startswith("Play DRICE, and tap its tiles to match")
    assert named() == {"DRICE"}
    for _ in "YGB":
        page.locator(".tile:enabled").first.tap()
        assert page.inner_text("#status").startswith("Play DRICE")  # colours are judged only when they are submitted
    assert named() == {"DRICE"}


@pytest.mark.slow
def test_a_word_that_starts_all_green_is_played_before_it_wins(page, lants):
    page.goto(lants)
    play(page, [("lants", "BGGBB"), ("drice", "GBBGG")])
    page.tap("#next")
    assert page.inner_text("#status").startswith("Play DANCE")
    page.reload()
    assert page.inner_text("#status").startswith("Play DANCE")
    page.get_by_role("button", name="It won").tap()
    assert page.inner_text("#status") == "Solved in 3: DANCE."
    page.reload()
    assert page.inner_text("#status") == "Solved in 3: DANCE."


@pytest.mark.slow
def test_a_win_takes_one_tap_unless_a_row_above_rules_it_out(page, lants):
    page.goto(lants)
    page.tap("#won")  # LANTS is no answer of this tree, but nothing rules it out
    assert page.inner_text("#status") == "Solved in 1: LANTS."
    assert page.locator(".tile.G").count() == 5
    page.goto("about:blank")
    page.goto(f"{lants}#BGGBB-")
    page.tap("#won")
    assert page.inner_text("#status").startswith("Row 1 rules out DRICE.")
    assert page.locator(".tile.G:enabled").count() == 0
    play(page, [("drice", "GGGGG")])
    page.tap("#next")
    assert page.inner_text("#status").startswith("Row 1 rules out DRICE.")
    page.goto("about:blank")
    page.goto(f"{lants}#BGGBB-GGGGG")
    assert page.inner_text("#status").startswith("Row 1 rules out DRICE.")
    pairs = list(itertools.product(["error", "elder", "speed", "geese", "label", "skill"], repeat=2))
    patterns = page.evaluate("pairs => pairs.map(([guess, answer]) => pattern([...guess], [...answer]))", pairs)
    assert patterns == [wordle.colours(*pair) for pair in pairs]


def tap_twice(page, control):
    """As a finger does: on one spot, whatever stands there by the second time."""
    box = page.locator(control).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.slow
def test_a_restart_can_be_undone_and_a_double_tap_submits_nothing_more(page, lants):
    page.goto(lants)
    controls = page.locator("#controls").bounding_box()
    tap_twice(page, "#next")
    assert page.locator(".row").count() == 2
    play(page, [("drice", "GBBBB")])
    game = page.locator("main").aria_snapshot()
    assert page.locator("#controls").bounding_box() == controls
    page.tap("#restart")
    assert page.locator(".row").count() == 1
    page.locator(".tile").first.tap()
    page.tap("#restart")
    page.reload()
    tap_twice(page, "#undo")
    assert page.locator("main").aria_snapshot() == game
    for name in ("Restart", "Next guess"):
        page.get_by_role("button", name=name, exact=True).tap()
    assert page.is_disabled("#undo")  # it does not lead from a new game into the old one


@pytest.mark.slow
@pytest.mark.parametrize(("theme", "ring"), [("light", "rgb(0, 0, 0)"), ("dark", "rgb(255, 255, 255)")])
def test_the_focus_ring_stands_out_in_each_theme(page, lants, theme, ring):
    page.emulate_media(color_scheme=theme)
    page.goto(lants)
    page.keyboard.press("Tab")
    assert page.locator(".tile:focus").evaluate("tile => getComputedStyle(tile).outlineColor") == ring


@pytest.mark.slow
def test_true_colours_that_nothing_fits_may_mean_an_unlisted_answer(page, lants):
    page.goto(lants)
    play(page, [("lants", wordle.colours("lants", "guano"))])
    page.tap("#next")
    assert page.evaluate("['status', 'board'].every(id => byId(id).scrollHeight <= byId(id).clientHeight + 1)")
    assert "Check them" in page.inner_text("#status")
    assert "the answer may be off this list" in page.inner_text("#status")


@pytest.mark.slow
def test_a_game_survives_a_reload_and_wrong_last_colours_are_refused(page, tmp_path):
    tree = wordle.tree("fontenot")
    tree.save(path := tmp_path / "tree.html")
    page.goto(path.as_uri())
    play(page, tree.play("tiger")[:3])
    page.tap("#next")
    board = page.locator("#board").aria_snapshot()
    page.reload()
    assert page.locator("#board").aria_snapshot() == board
    assert "Play TIGER" in page.inner_text("#status")
    page.tap("#next")  # the colours that the row starts with are wrong too
    assert "No listed answer fits" in page.inner_text("#status")
    assert "Check every row" in page.inner_text("#status")
    page.locator(".tile:enabled").first.tap()
    board = page.locator("#board").aria_snapshot()
    page.reload()
    assert page.locator("#board").aria_snapshot() == board
    assert "Play TIGER" in page.inner_text("#status")
    for address, rows in [("YBYBY-GGGGB-BBBBB", 2), ("nonsense", 1), ("BBBBB-BB", 2), ("bbbbb-BBBBB", 1)]:
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{address}")
        assert page.locator(".row").count() == rows


@pytest.mark.slow
def test_the_page_of_never_lose_finds_every_allowed_word(page, cli, tmp_path):
    assert cli("tree", "never-lose", "--out", tmp_path / "play.html")[0] == 0
    page.goto((tmp_path / "play.html").as_uri())
    assert set(page.text_content("#words").lower().split()) == set(wordle.word_lists("all").answers)
    play(page, turns := wordle.trace("never-lose", "kefir").turns)
    page.tap("#next")
    assert page.inner_text("#status") == f"Solved in {len(turns)}: KEFIR."
    assert len(turns) <= 6
    assert "all 14,855 allowed words, within 6" in page.inner_text("main")


@pytest.mark.slow
def test_only_that_page_holds_more_than_the_answers():
    tree = wordle.tree("never-lose")
    assert len(tree.export("paths").splitlines()) == 2309
    assert "14,855" not in tree.export("sheet")
    as_a_book = wordle.tree("entropy", "nyt", book=tree)
    assert "14,855" not in as_a_book.export("html")  # it promises nothing


@pytest.mark.parametrize("format", ["html", "sheet"])
def test_another_feedback_rule_gets_no_page_or_sheet(format):
    tree = wordle.tree("entropy", ["batch", "catch"])
    tree.provenance["words"] = wordle.word_lists(["batch", "catch"], feedback="counts").provenance
    with pytest.raises(wordle.WordleError, match=r"needs the official feedback rule.* counts"):
        tree.export(format)


@pytest.mark.slow
def test_a_trees_page_takes_long_foreign_words(page, tmp_path):
    wordle.tree("entropy", wordle.word_lists(["istiklalci", "kitaplarım"], language="tr")).save(tmp_path / "a.html")
    page.goto((tmp_path / "a.html").as_uri())
    assert "".join(page.locator(".tile").all_inner_texts()) == "İSTİKLALCİ"
    assert fits(page)


def test_the_cheat_sheet(cli, small):
    status, sheet, _ = cli("tree", "fontenot", "--format", "sheet")
    rows = [line.split(" | ")[1:] for line in sheet.splitlines() if line[:3] in ("| ⬛", "| 🟨", "| 🟩")]
    left = [int(row[1]) for row in rows]
    assert status == 0
    assert rows[0] == ["BBBBB", "168", "**COULD** |"]
    assert ["GGGGG", "1", "solved |"] in rows
    assert sum(left) == 2315
    assert left == sorted(left, reverse=True)
    heading = markdown(labelled(wordle.tree("entropy", small)).export("sheet")).splitlines()[0]
    assert ">&lt;b&gt;&amp;&quot;&lt;/script&gt;|*: open with" in heading


@pytest.mark.parametrize(("name", "start"), [("a.HTML", "<!DOC"), ("a.md", "# "), ("a.json", "{"), ("a.yaml", "{")])
def test_the_ending_chooses_the_format_and_an_unknown_one_gets_a_note(name, start, cli, tmp_path):
    (tmp_path / "words.txt").write_text("batch catch match")
    err = cli("tree", "entropy", "--answers", tmp_path / "words.txt", "--out", tmp_path / name)[2]
    assert (tmp_path / name).read_text().startswith(start)
    assert (f"{name} is JSON" in err) == (name == "a.yaml")


def test_the_objective_reaches_the_search_and_no_other_strategy(cli, tmp_path):
    (tmp_path / "words.csv").write_text("word,weight\nbatch,1\ncatch,2\nmatch,90\n")
    flags = ["--answers", tmp_path / "words.csv", "--format", "paths", "--objective"]
    assert cli("tree", "optimal", *flags, "total")[1].startswith("batch\n")
    assert cli("tree", "optimal", *flags, "weighted")[1] == "match,catch,batch\nmatch,catch\nmatch\n"
    for strategy, objective, cause in [("entropy", "total", "is for `optimal`"), ("optimal", "wins-in-0", "wins-in")]:
        status, out, err = cli("tree", strategy, *flags, objective)
        assert (status, out) == (2, "")
        assert cause in err
