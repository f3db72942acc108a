"""Files that were edited or damaged: no traceback, and no claim that no longer holds."""

import json
import random
from contextlib import suppress

import pytest
from conftest import SAMPLES

import wordle

CASES = SAMPLES.parent / "cases"
RHYMES = ["batch", "catch", "hatch", "latch", "match"]
ROUNDS = 500
VALUES = [None, True, -5, 0, 2, 2.5, 4294967299, 10**400, float("nan"), "", "patch", [], [[]], {}, {"a": 1}]


def edits(data):
    """Every way to replace or remove one value."""
    for key in data if isinstance(data, dict) else range(len(data)):
        inner = edits(data[key]) if isinstance(data[key], dict | list) else ()
        for value in (*VALUES, *inner):
            if repr(value) != repr(data[key]):
                copy = data.copy()
                copy[key] = value
                yield copy
        copy = data.copy()
        del copy[key]
        yield copy


def loaded(load, path, data):
    path.write_text(json.dumps(data))
    with suppress(wordle.WordleError):
        return load(path)


def test_an_edited_tree_is_refused_or_no_longer_proven(tmp_path):
    whole, path = json.loads(wordle.solve(wordle.word_lists(RHYMES, ["climb"])).tree.export("json")), tmp_path / "t"
    renamed = whole | {"provenance": whole["provenance"] | {"strategy": "mine"}}
    assert loaded(wordle.load_tree, path, dict(reversed(renamed.items()))).provenance["proven"] is True
    for data in (*edits(whole), *edits(json.loads((SAMPLES / "tree-v1.json").read_text()))):
        if tree := loaded(wordle.load_tree, path, data):
            assert wordle.verify(tree, RHYMES).solved <= 5
            assert json.loads(tree.export("json"))["nodes"]
            claims_proof = "proven" in repr(tree) or tree.provenance.get("proven")
            if claims_proof and data["format_version"] > 1:
                assert tree.paths == {word: ("climb", word) for word in RHYMES}, data


def test_an_edited_result_is_refused_or_no_longer_exact(tmp_path):
    result, path = wordle.simulate("optimal", dict.fromkeys(RHYMES[:3], 2)), tmp_path / "r"
    result.save(path)
    whole = json.loads(path.read_text())
    assert wordle.load_result(path).summary() == result.summary()
    assert result.provenance["proven"]
    for data in (*edits(whole), *edits(json.loads((SAMPLES / "result-v1.json").read_text()))):
        if read := loaded(wordle.load_result, path, data):
            assert read.total == sum(map(sum, data["guesses"])) == read.summary()["total"]
            if ("proven" in repr(read) or read.exact) and data["format_version"] > 1:
                assert (read.targets, read.total) == (result.targets, result.total), data


def test_only_a_version_1_tree_keeps_its_claims_without_a_checksum(tmp_path):
    old = wordle.load_tree(SAMPLES / "tree-v1.json")
    assert old.provenance["proven"] is True
    saved = json.loads(old.export("json"))
    assert saved["format_version"] == 3
    assert loaded(wordle.load_tree, tmp_path / "t", saved).provenance == old.provenance
    del saved["sha256"]
    assert "proven" not in loaded(wordle.load_tree, tmp_path / "t", saved).provenance


def test_sealed_samples_still_open():
    assert wordle.load_tree(SAMPLES / "tree-v1-sealed.json").provenance["proven"] is True
    assert wordle.load_result(SAMPLES / "result-v1-sealed.json").provenance["proven"] is True


def read_tree(path):
    tree = wordle.load_tree(path)
    return repr(tree), repr(wordle.verify(tree, RHYMES, hard=True)), tree.export("json")


@pytest.mark.parametrize(
    ("kind", "read"),
    [
        ("words", lambda path: str(wordle.read_words(path))),
        ("words", lambda path: wordle.word_lists(["brick", "flame"], weights=f"{path}:2", exclude=["flame"])),
        ("tree", read_tree),
        ("result", lambda path: repr(wordle.load_result(path))),
    ],
)
def test_any_input_gives_a_result_or_a_clear_error(tmp_path, kind, read):
    texts = [path.read_text() for folder in (CASES, SAMPLES) for path in sorted(folder.glob(f"{kind}-*"))]
    texts += ['[{"word": "brick", "count": 4}, ["flame", 2]]', "brick BBBBB1 flame GGGGG2\n      GGGGG1\n"]
    scraps = [
        *"[]{}(),:;#\"'`\\\t\n\r -.0²٣İß🟩",
        "null",
        "1e999",
        "9" * 5000,
        "\\ud800",
        "/*",
        "...",
        "[]",
        "{}",
        "brick",
    ]
    chance, outcomes = random.Random(0), set()
    for _ in range(ROUNDS):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 4)):
            at, source = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
            new = chance.choice(["", chance.choice(scraps), text[source : source + chance.randrange(40)]])
            text = text[:at] + new + text[at + chance.choice([0, 1, 1, 5, 30]) :]
        (tmp_path / "file").write_text(text, encoding="utf-8")
        try:
            outcomes.add(bool(read(tmp_path / "file")))
        except wordle.WordleError:
            outcomes.add(False)
    assert outcomes == {True, False}
