"""Characters that count as one tile."""

import json
from pathlib import Path

import pytest
from conftest import SAMPLES

import wordle
from wordle.commonness import commonness

CASES = Path(__file__).parents[1] / "cases"
GREEK, ACCENTS, HEBREW = (CASES / f"tiles-{name}.txt" for name in ("greek", "accents", "hebrew"))


def test_the_two_sigmas_are_one_letter():
    words = wordle.word_lists(GREEK)
    assert wordle.colours("σωστο", "ΦΟΒΟΣ") == words.feedback(words.check("σωστο"), words.check("φοβος")) == "YBBBY"
    assert words.capitals(words.answers[0]) == "ΦΟΒΟΣ"
    assert "ς" not in words.alphabet


@pytest.mark.parametrize(
    ("file", "fold", "turn", "word"),
    [(ACCENTS, "accents", "rosas=YYBGB", "irmao"), (HEBREW, "ן=נ", "שולחן=BBBBY", "נסיעה")],
)
def test_a_fold_keeps_the_true_answer(cli, file, fold, turn, word):
    status, out, _ = cli("suggest", "--answers", file, "--fold", fold, turn)
    assert status == 0
    assert word in out.lower()
    assert cli("suggest", "--answers", file, turn)[0] != 0  # nothing folds unasked


def test_a_fold_applies_to_every_list_and_to_what_is_typed(tmp_path):
    (tmp_path / "targets").write_text("AÇÕES\n", encoding="utf-8")
    more = {"guesses": ["ótimo"], "weights": {"limão": 2, "LIMAO": 1}, "exclude": ["serão"]}
    words = wordle.word_lists(ACCENTS, fold="accents", **more)
    assert words.alphabet.isascii()
    assert words.check("ÓTIMO") == "otimo"
    assert "serao" not in words.answers
    assert words.weights == {"limao": 3}
    assert words.provenance["fold"] == "accents"
    assert wordle.simulate("entropy", words, targets=tmp_path / "targets", opener="irmão").targets == ("acoes",)
    wordle.tree("entropy", words).save(tmp_path / "tree.json")
    assert wordle.load_tree(tmp_path / "tree.json").play("Limão")[-1] == ("limao", "GGGGG")
    assert "fold" not in wordle.word_lists(ACCENTS).provenance


def test_words_that_become_equal_merge_with_a_note(cli, tmp_path, capsys):
    (tmp_path / "words").write_text("sabia\nsábia\nsabiá\nniñas\n", encoding="utf-8")
    status, out, notes = cli("words", tmp_path / "words", "--fold", "accents,ñ=ñ")
    assert (status, out.split()) == (0, ["sabia", "niñas"])
    assert "Skipped 2" in notes
    assert "'sábia' at line 2" in notes
    latin = wordle.word_lists(wordle.word_lists({"iuuat": 1, "juvat": 2, "vinum": 4}), fold="J=I, V=U")
    assert (latin.name, latin.answers, latin.weights["iuuat"]) == ("custom folded", ("iuuat", "uinum"), 3)
    assert "Skipped 1 (repeats, once folded)" in capsys.readouterr().err


def test_a_folded_word_is_as_common_as_its_spellings():
    plain, folded = (wordle.word_lists(["irmão", "pavio"], language="pt", fold=fold) for fold in (None, "accents"))
    assert commonness(folded) == pytest.approx(commonness(plain), rel=0.05)


@pytest.mark.parametrize(("fold", "cause"), [("accent", "not 'accent'"), ("ß=ss", "pairs"), ("a=b,b=c", "itself")])
def test_a_bad_fold_is_refused(fold, cause):
    with pytest.raises(wordle.WordleError, match=cause):
        wordle.word_lists(ACCENTS, fold=fold)


# These samples were saved by a release that took ς and σ for two letters.
OLD = {name: SAMPLES / f"greek-{name}" for name in ("words.txt", "tree.json", "tree.txt", "result.json", "sweep.jsonl")}


@pytest.mark.parametrize("name", ["tree.json", "tree.txt"])
def test_a_stored_greek_tree_has_its_figures_and_plays(name, capsys):
    tree = wordle.load_tree(OLD[name])
    words = wordle.word_lists(OLD["words.txt"], fold=tree.provenance["words"]["fold"])
    assert (len(tree.paths), tree.total) == (12, 28)
    assert not capsys.readouterr().err
    for typed in ("ΦΟΒΟΣ", "φοβος"):
        assert [turn.guess for turn in tree.play(typed)] == ["σκαλα", "μερος", "τοπος", "φοβος"]
    assert tree.next_guess("ΣΚΑΛΑ=BBBBB ΜΕΡΟΣ=BBBGG") == "τοπος"
    assert wordle.verify(tree, words).ok
    assert wordle.simulate(tree, words).total == wordle.tree(tree, words).total == 28
    assert len(wordle.trace(tree, "ΦΟΒΟΣ", words)) == 4
    assert wordle.compare([tree, "entropy"], words=words).results["entropy"].total == 27


@pytest.mark.parametrize("play", [wordle.verify, wordle.simulate, wordle.tree])
def test_a_tree_is_refused_on_lists_that_spell_its_words_otherwise(play):
    with pytest.raises(wordle.WordleError, match="with --fold ς=ς"):
        play(wordle.load_tree(OLD["tree.json"]), OLD["words.txt"])
    accented = wordle.word_lists(["irmão", "pavio"])
    with pytest.raises(wordle.WordleError, match=r"spells 'irmao'.* without --fold"):
        play(wordle.tree("entropy", accented), wordle.word_lists(accented, fold="accents"))


def test_a_stored_greek_result_has_its_figures():
    result = wordle.load_result(OLD["result.json"])
    assert (result.total, result.exact) == (27, True)
    assert "φοβος" in result.targets


@pytest.mark.slow
def test_a_stored_greek_checkpoint_resumes_with_its_figures(tmp_path):
    header, *lines = OLD["sweep.jsonl"].read_text(encoding="utf-8").splitlines(keepends=True)
    (tmp_path / "sweep").write_text(header + "".join(lines[:5]), encoding="utf-8")
    with pytest.raises(wordle.WordleError, match="Give --fold ς=ς"):
        wordle.rank_openers(OLD["words.txt"], top=12, checkpoint=tmp_path / "sweep")
    table = wordle.rank_openers(wordle.word_lists(OLD["words.txt"], fold="ς=ς"), top=12, checkpoint=tmp_path / "sweep")
    totals = {record["opener"]: record["total"] for record in map(json.loads, lines)}
    assert dict(zip(table["opener"], table["total"], strict=True)) == totals
    assert "φοβοσ" in set(wordle.rank_openers(OLD["words.txt"], top=12, checkpoint=tmp_path / "new")["opener"])
