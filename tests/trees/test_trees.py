import cProfile
import gzip
import json
import shutil
import subprocess

import pytest
from conftest import SAMPLES

import wordle
from wordle.feedback import hard_mode_fault

CASES = SAMPLES.parent / "cases"
RHYMES = ["batch", "catch", "hatch", "latch", "match"]


@pytest.mark.parametrize("format", ["json", "paths", "text"])
@pytest.mark.parametrize("strategy", ["entropy", "dumb"])
def test_a_tree_survives_each_format_and_plays_from_the_file(tmp_path, small, strategy, format):
    tree, path = wordle.tree(strategy, small), tmp_path / "tree"
    tree.save(path, format)
    assert wordle.load_tree(path).paths == tree.paths
    assert wordle.simulate(path, small).total == tree.total
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert wordle.load_tree(path).paths == tree.paths


def test_version_1_trees_still_open():
    tree = wordle.load_tree(SAMPLES / "tree-v1.json")
    assert tree.paths == {word: ("climb", word) for word in RHYMES}
    assert tree.provenance["proven"] is True


def test_other_peoples_trees(shared):
    normal, hard = (shared / "trees" / f"selby-salet-{mode}.tree" for mode in ("normal", "hard"))
    assert (wordle.verify(normal).total, wordle.verify(hard, hard=True).total) == (7920, 8122)
    assert wordle.verify(normal).ok
    assert wordle.verify(hard, hard=True).ok
    assert not wordle.verify(normal, hard=True).ok
    assert wordle.load_tree(hard).export("text") == hard.read_text()
    fontenot = wordle.verify(shared / "trees" / "fontenot-solution.json")
    assert (fontenot.solved, len(fontenot.missed), fontenot.ok) == (2259, 56, False)


def test_verify_reports_each_kind_of_fault(tmp_path):
    (tmp_path / "tree").write_text("batch\nbatch,climb,catch\nbatch,climb,hatch\n")
    verdict = wordle.verify(tmp_path / "tree", RHYMES, hard=True)
    assert (verdict.total, verdict.histogram) == (7, {1: 1, 3: 2})
    assert (verdict.missed, verdict.illegal) == (["latch", "match"], ["climb"])
    assert verdict.breaches["catch"] == "climb at turn 2, but A must stay in place 2"


def test_a_tree_takes_words_and_colours_as_typed_and_knows_its_list():
    tree = wordle.tree("optimal", wordle.word_lists(RHYMES, ["climb"]))
    assert tree.play("HATCH") == [("climb", "YBBBB"), ("hatch", "GGGGG")]
    assert tree.next_guess("CLIMB=10000") == tree.next_guess([("climb", "ybbbb")]) == "hatch"
    assert "made for another list: custom" in repr(wordle.verify(tree))


def ours(*nodes, version=1):
    records = [{"guess": "batch", "wins": True, "next": branches} for branches in nodes]
    return json.dumps({"format": "wordle-tree", "format_version": version, "provenance": {}, "nodes": records})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (ours({})[:-9], "truncated"),
        (ours({}, version=9), "format version 9"),
        (ours(), "no guesses"),
        (ours({"BGGGG": 0}), "already used"),
        (ours({"BGGGG": 5}), "missing"),
        (ours({"BG": 1}, {}), "not a pattern of 5"),
        (ours({}, {}), "never reached"),
        (ours(*({"BGGGG": n + 1} for n in range(3000)), {}), "guesses deep"),
        ("[" * 200_000, "nested too deeply"),
        ('{"guess": "batch", "result": {"0,2,2,2,2": ' * 200 + '{"guess": "catch"}' + "}}" * 200, "nested more than"),
        ('{"guess": 5}', "field 'guess'"),
        ('["batch"]', "field 'guess'"),
        ("salet BBBBB1 courd BBBBB2 nym", "line 1 stops.*truncated"),
        ("salet BBBBB1 courd GGGGG2\n BBBBB7 nymph GGGGG8", "line 2 has 'BBBBB7'"),
        ("salet BBBBB1 courd GGGGG2\n BBBBB1 nymph GGGGG2", "line 2 plays 'nymph'"),
        ("batch,catch\nbatch,hatch\n", "another game with the same colours"),
        ("batch,catch\nbatch,ca", "line 2 has 'ca'"),
        ("digraph tree {}", "drawing only"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_tree_gets_a_clear_error(tmp_path, content, cause):
    (tmp_path / "bad").write_text(content)
    with pytest.raises(wordle.WordleError, match=f"bad.*{cause}"):
        wordle.verify(tmp_path / "bad")


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_reads_our_dot_and_a_name_stays_text():
    def first(position):
        return position.candidates[0]

    first.__name__ = '"]; evil -> x; \\'
    drawn = subprocess.run(
        ["dot", "-Tjson0"], input=wordle.tree(first, RHYMES).export("dot"), text=True, capture_output=True
    )
    graph = json.loads(drawn.stdout)
    assert [node["label"] for node in graph["objects"]] == RHYMES
    assert len(graph["edges"]) == 4


def test_only_optimal_searches_within_a_limit():
    with pytest.raises(wordle.WordleError, match="more than 3 guesses for 2 answer"):
        wordle.tree("entropy", RHYMES, max_guesses=3)


def test_verify_from_a_position(cli, tmp_path):
    part, whole, lists = (
        CASES / "tree-from-a-position.paths",
        CASES / "tree-module.js",
        ("--answers", CASES / "five.txt"),
    )
    for arguments in ((part, "brick=BBBBB", *lists), (part, *lists, "brick=00000"), (whole, "brick=BBBBB", *lists)):
        status, out, _ = cli("verify", *arguments, "--json")
        assert (status, json.loads(out)["solved"], json.loads(out)["total"]) == (0, 2, 3)
    assert cli("verify", part, *lists)[0] == 1
    assert cli("verify", part, "brick=YYYYY", *lists)[::2] == (2, "wordle: No answer of five.txt fits brick=YYYYY.\n")

    tree = wordle.Tree.from_paths([["climb", word] for word in RHYMES[1:]], {"after": "batch=BGGGG"})
    verdict = wordle.verify(tree, wordle.word_lists(RHYMES, ["climb"]), hard=True)
    assert (verdict.total, verdict.missed) == (8, [])
    assert verdict.breaches["catch"].startswith("climb at turn 2")
    assert tree.next_guess("batch=BGGGG climb=YBBBB") == tree.next_guess("climb=YBBBB") == "hatch"


@pytest.mark.parametrize("strategy", ["dumb", "minimax", "entropy"])
def test_verify_agrees_with_playing_each_game(small, strategy):
    tree, words = wordle.tree(strategy, small), wordle.word_lists(small.guesses)
    games = {answer: tree.play(answer) for answer in words.answers}
    faults = {
        answer: [
            f"{guess} at turn {n + 1}, but {fault}"
            for n, (guess, _) in enumerate(turns)
            if (fault := hard_mode_fault(guess, turns[:n]))
        ]
        for answer, turns in games.items()
    }
    verdict = wordle.verify(tree, words, hard=True)
    assert verdict.breaches == {answer: found[0] for answer, found in faults.items() if found} != {}
    assert verdict.missed == [answer for answer, turns in games.items() if turns[-1].guess != answer]
    assert verdict.total == sum(len(turns) for answer, turns in games.items() if turns[-1].guess == answer)


def test_the_work_on_a_deep_tree_grows_with_its_depth(tmp_path):
    def calls(depth):
        (tmp_path / "deep").write_text("".join(f"{'watch,' * depth}climb,{word}\n" for word in RHYMES))
        tree = wordle.load_tree(tmp_path / "deep")
        with cProfile.Profile() as profile:
            assert wordle.verify(tree, RHYMES, hard=True).total == tree.total == 5 * (depth + 2)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(800) < 2.2 * calls(400)


def test_a_gzipped_tree(tmp_path):
    (tmp_path / "five.js.gz").write_bytes(gzip.compress((CASES / "tree-module.js").read_bytes()))
    assert repr(wordle.load_tree(tmp_path / "five.js.gz")).startswith("five: opens brick, 5 answers in 10 guesses")
    wordle.load_tree(tmp_path / "five.js.gz").save(tmp_path / "five.paths.gz")
    assert gzip.decompress((tmp_path / "five.paths.gz").read_bytes()).startswith(b"brick\nbrick,flame\n")


def test_verify_finds_where_a_tree_joins_the_game():
    part, five = CASES / "tree-from-a-position.paths", CASES / "five.txt"
    assert wordle.verify(part, five, after="brick=BBBBB flame=BBBBB").total == 1
    with pytest.raises(wordle.WordleError, match="never reaches this position: it plays flame, not ghost"):
        wordle.verify(CASES / "tree-module.js", five, after="brick=BBBBB ghost=BBBBB")


def test_a_tree_solved_from_a_position_is_verified_from_there(cli, tmp_path):
    assert cli("solve", "salet=BYBYB", "--out", tmp_path / "t.json")[0] == 0
    tree = wordle.load_tree(tmp_path / "t.json")
    status, out, _ = cli("verify", tmp_path / "t.json", "--json")
    assert (status, json.loads(out)["total"], json.loads(out)["after"]) == (0, tree.total, ["salet=BYBYB"])
    turn = f"{tree.opener}={min(tree.nodes[0].branches)}"
    onward = wordle.verify(tree, after=turn)
    assert onward.ok
    assert onward == wordle.verify(tree, after=f"salet=BYBYB {turn}")
