"""The published figures. The expectations are the posts', and an independent implementation's."""

import functools
import http.server
import json
import shutil
import threading

import plain
import pytest
from published import changed_figures, measuring_once

import wordle
from wordle import studies
from wordle.lab import authors as downloads


@pytest.mark.parametrize(
    ("name", "mean", "margin", "won"),
    [
        ("dumb", 25.05, 0.15, 0.051),
        ("smart", 5.177, 0.010, 0.843),
        ("big-brain", 4.753, 0.002, 0.902),
        ("dumb:prose=true", 25.1, 0.2, None),
        ("smart:prose=true", 5.14, 0.012, None),
        ("big-brain:prose=true", 4.656, 0.003, None),
    ],
)
def test_hunts_means_on_his_targets(authors, name, mean, margin, won):
    result = wordle.simulate(name, targets=authors.hunt_targets)
    assert len(result) == 250_000
    assert result.mean == pytest.approx(mean, abs=margin)
    assert won is None or result.won_within(6) == pytest.approx(won, abs=0.003)


@pytest.mark.parametrize(
    ("name", "mean", "margin"), [("dumb", 26.4, 0.5), ("smart", 5.20, 0.02), ("big-brain", 4.81, 0.01)]
)
def test_hunts_means_on_his_whole_dictionary(name, mean, margin):
    assert wordle.simulate(name, targets="hunt", repeats=8).mean == pytest.approx(mean, abs=margin)


def test_the_sharp_games():
    assert wordle.trace("big-brain", "sharp").guesses == ["saner", "soral", "sutra", "shari", "sharp"]
    assert wordle.trace("big-brain:prose=true", "sharp").guesses[0] == "tarie"
    games = {
        "dumb": "froth shier trush grush hyrse ashur tahrs shear haars sharn harts hards brash haras hares rheas sharp",
        "smart": "snoga samal spacy staph sharp",
    }
    for name, game in games.items():
        guesses, position = game.split(), wordle.Position.start("hunt")
        for turn, guess in enumerate(guesses):
            pool = wordle.strategy(name)(position)
            assert guess in pool
            assert list(pool) == plain.pool(name, position.words.guesses, guesses[:turn], "sharp")
            position = position.after(guess, wordle.colours(guess, "sharp"))


@pytest.mark.parametrize("word", ["a", "ox", "assess", "strawberries", "dichlorodiphenyltrichloroethane"])
def test_trace_takes_any_length_in_hunts_dictionary(word):
    for name in ["dumb", "smart", "big-brain"]:
        assert wordle.trace(name, word).turns[-1] == (word, "G" * len(word))


def test_letters_and_points():
    counts, points = studies.place_counts(), studies.place_points()
    assert list(counts.loc["e"]) == [421, 1970, 1027, 2509, 1873]
    assert list(counts.loc["g"]) == [737, 102, 461, 477, 194]
    assert list(points.loc["e"]) == [20, 30, 24, 29, 28]
    assert list(points.loc["q"]) == [14, 13, 11, 12, 10]
    assert sorted(studies.place_points(prose=True).loc["e"]) == [1, 2, 3, 4, 5]
    assert list(studies.letter_points()[["e", "q"]]) == [26, 1]


@pytest.mark.parametrize(
    ("name", "his_order", "played", "counted"),
    [
        ("fontenot", True, [1, 61, 1068, 1094, 91], [1, 65, 1085, 1074, 90]),
        ("fontenot:update=false", True, [1, 32, 760, 1388, 134], [1, 36, 786, 1361, 131]),
        ("fontenot:reading=official", True, [1, 61, 1073, 1090, 90], None),
        ("fontenot", False, [1, 61, 1069, 1093, 91], [1, 63, 1087, 1073, 91]),
    ],
)
def test_fontenots_histograms(request, name, his_order, played, counted):
    tree = wordle.tree(name, request.getfixturevalue("authors").fontenot_words if his_order else "original")
    assert list(tree.histogram.values()) == played
    assert counted is None or list(studies.first_appearances(tree).value_counts().sort_index()) == counted


def test_every_path_equals_fontenots_saved_tree(shared, authors):
    saved = json.loads((shared / "trees" / "fontenot-solution.json").read_text())

    def his_path(answer):
        node, path = saved, [saved["guess"]]
        while path[-1] != answer:
            node = node["result"][",".join(str("BYG".index(c)) for c in plain.fontenot_colours(path[-1], answer))]
            path.append(node["guess"])
        return tuple(path)

    paths = wordle.tree("fontenot", authors.fontenot_words).paths
    assert paths == {answer: his_path(answer) for answer in authors.fontenot_words.answers}
    assert paths["tiger"] == ("raise", "fiend", "pygmy", "tiger")


@pytest.fixture(scope="module", params=["our draw", "their inputs"])
def statuses(request):
    """A function that gives the status of each claim, against the published figures as they then stand."""
    authors = request.getfixturevalue("authors") if request.param == "their inputs" else None
    results = studies.post_results(authors, repeats=20)
    with measuring_once():
        yield lambda: studies.claims(results, authors).set_index("claim")["status"]


def test_a_change_to_any_published_figure_fails_one_claim(statuses):
    assert set(statuses()) == {"holds"}
    failed = set()
    for figure in changed_figures():
        claims = [claim for claim, status in statuses().items() if status == "fails"]
        assert len(claims) == 1, figure
        failed.update(claims)
    assert failed == set(statuses().index)


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("smart", 5.10),
        ("fontenot", 3.53),
        ("fontenot:update=false", 3.67),
        ("fontenot histogram", {1: 1, 2: 65, 3: 1070, 4: 1089, 5: 90}),
        ("fontenot histogram", {1: 1, 2: 65, 3: 1085, 4: 1074}),
        ("sharp games", studies.PUBLISHED["sharp games"] | {"smart": ["snoga", "samal", "staph", "spacy", "sharp"]}),
        ("sharp games", studies.PUBLISHED["sharp games"] | {"smart": ["snoga", "samal"]}),
    ],
)
def test_a_near_miss_fails(statuses, monkeypatch, name, figure):
    monkeypatch.setitem(studies.PUBLISHED, name, figure)
    assert list(statuses()).count("fails") == 1


def test_fontenots_own_order_leaves_no_room_for_ties(authors, monkeypatch):
    monkeypatch.setitem(studies.PUBLISHED, "fontenot", 3.52)
    monkeypatch.setitem(studies.PUBLISHED, "fontenot histogram", {1: 1, 2: 65, 3: 1086, 4: 1073, 5: 90})
    claims = studies.claims(studies.post_results(authors, repeats=2), authors).set_index("claim")
    assert list(claims["status"].filter(like="fontenot")) == ["fails", "holds", "fails", "holds", "holds"]


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback stand-in for GitHub, and an empty cache. It gives the place of each file."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        monkeypatch.setattr(downloads, "BASE_URL", f"http://127.0.0.1:{running.server_port}")
        monkeypatch.setenv("WORDLE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for place, _ in downloads.FILES.values():
            (tmp_path / place).mkdir(parents=True)
        yield {name: tmp_path / place / name for name, (place, _) in downloads.FILES.items()}
        running.shutdown()


def test_the_authors_files_are_downloaded_once(server, shared, authors):
    for name, path in server.items():
        shutil.copyfile(shared / "authors" / name, path)
    assert wordle.authors_inputs().hunt_targets == authors.hunt_targets
    for path in server.values():
        path.unlink()
    assert wordle.authors_inputs().fontenot_words.answers == authors.fontenot_words.answers


@pytest.mark.slow
def test_a_missing_or_altered_file_is_refused(server, tmp_path):
    with pytest.raises(wordle.WordleError, match=r"Cannot download .* --authors FOLDER"):
        wordle.authors_inputs()
    with pytest.raises(wordle.WordleError, match="is missing"):
        wordle.authors_inputs(tmp_path)
    server["testing-wordles.txt"].write_text("other\n")
    for folder in (None, server["testing-wordles.txt"].parent):
        with pytest.raises(wordle.WordleError, match="not the author's file"):
            wordle.authors_inputs(folder)
