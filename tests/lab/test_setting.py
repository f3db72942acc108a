"""A request is honoured or refused, and a proof is claimed only where it holds."""

import json

import pytest

import wordle
from wordle import studies

RHYMES = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture
def saved(tmp_path):
    """Play a strategy, and give the path of its result."""

    def save(strategy, *words, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        wordle.simulate(strategy, *words, **options).save(path)
        return path

    return save


def test_targets_are_drawn_by_default_only_on_hunts_list():
    assert len(wordle.simulate("big-brain", repeats=1)) == 500
    assert len(wordle.simulate("big-brain", "nyt")) == 2309


@pytest.mark.parametrize("targets", [None, ["tiger"], "nyt"])
def test_a_target_seed_with_nothing_to_draw_is_refused(targets):
    with pytest.raises(wordle.WordleError, match="targets=500"):
        wordle.simulate("random", targets=targets, target_seed=3)


def test_targets_of_another_list_are_all_played_or_refused():
    with pytest.raises(wordle.WordleError, match=r"12 words that the list 'hunt' does not allow: abled"):
        wordle.simulate("smart", "hunt", targets="original", repeats=1)
    wider = wordle.word_lists("hunt", guesses="original")
    result = wordle.simulate("smart", wider, targets="original", repeats=1)
    assert len(result) == 2315
    assert "12 not among the answers" in result.setting


def test_excluded_targets_are_played_and_counted(cli, tmp_path):
    past = tmp_path / "past.txt"
    past.write_text("tiger\nsharp\n")
    status, out, _ = cli("simulate", "entropy", "--targets", past, "--exclude", past)
    assert status == 0
    assert "2 not among the answers" in out
    games = [wordle.trace("entropy", word, wordle.word_lists(exclude=past)) for word in ("tiger", "sharp")]
    assert [game.guesses[-1] for game in games] == ["tiger", "sharp"]
    assert f"total {sum(map(len, games))})" in out


def test_optimal_is_refused_on_unlisted_targets():
    words = wordle.word_lists(RHYMES, ["watch"])
    with pytest.raises(wordle.WordleError, match="do not include watch"):
        wordle.simulate("optimal", words, targets=["batch", "watch"])
    with pytest.raises(wordle.WordleError, match="do not include watch"):
        wordle.trace("optimal", "watch", words)


def test_a_proof_is_claimed_only_for_all_the_answers():
    assert wordle.compare("optimal", words=RHYMES).table["basis"].item() == "exact, proven"
    for targets in (RHYMES[:2], [*RHYMES, "batch"], 3):
        result = wordle.simulate("optimal", RHYMES, targets=targets)
        assert "proven" not in f"{result} {wordle.compare(result)}"
        assert not {"proven", "search"} & set(result.provenance)


def test_a_proof_for_another_objective_is_not_one_for_the_mean():
    basis = wordle.compare("optimal:objective=wins-in-2", words=RHYMES).table["basis"].item()
    assert basis == "exact, proven for wins-in-2"


def test_a_saved_tree_is_optimal_only_where_it_was_solved():
    best = wordle.tree("optimal", RHYMES)
    assert wordle.simulate(best, RHYMES).strategy == "optimal"
    fewer = wordle.word_lists(RHYMES[2:], RHYMES)
    shown = [wordle.simulate(best, fewer), wordle.compare(best, words=fewer), wordle.trace(best, "match", fewer)]
    shown += [wordle.tree(best, fewer), wordle.simulate(wordle.tree("optimal", RHYMES, hard=True), RHYMES)]
    for one in shown:
        assert "optimal" not in repr(one)
        assert "tree for custom" in repr(one)


def test_the_mean_of_a_drawn_tree_is_called_one_draw(small, tmp_path):
    wordle.tree("random", small, seed=1).save(tmp_path / "t.json")
    drawn = wordle.load_tree(tmp_path / "t.json")
    for text in (repr(drawn), drawn.export("sheet"), drawn.export("html"), wordle.simulate(drawn, small).strategy):
        assert "one draw" in text
    assert "one draw" not in repr(wordle.tree("entropy", small))


def test_repeats_without_luck_are_not_played(small, capsys):
    class Talkative:
        def __call__(self, position):
            print("asked")
            return position.candidates[0]

    once = wordle.simulate(Talkative, small)
    asked = capsys.readouterr().out.count("asked")
    often = wordle.simulate(Talkative, small, repeats=50)
    assert capsys.readouterr().out.count("asked") == asked
    assert (len(often), often.total, often.exact) == (50 * len(once), 50 * once.total, True)


def test_newcomers_play_the_stored_setting(saved):
    stored = saved("random", "nyt", targets=40, target_seed=2, hard=True, repeats=3, seed=5)
    comparison = wordle.compare(stored, "smart")
    alone = wordle.simulate("smart", "nyt", targets=40, target_seed=2, hard=True, repeats=3, seed=5)
    assert comparison.results["smart"].summary() == alone.summary()
    assert len(comparison.differences) == 1


@pytest.mark.parametrize(
    "flags",
    [
        ["--hard"],
        ["--words", "nyt"],
        ["--feedback", "counts"],
        ["--exclude", "nyt"],
        ["--guesses", "nyt"],
        ["--targets", "21"],
        ["--target-seed", "1"],
        ["--opener", "salet"],
        ["--guess-from", "all"],
    ],
)
@pytest.mark.parametrize("newcomer", [True, False])
def test_a_flag_that_a_stored_result_contradicts_is_refused(cli, saved, flags, newcomer):
    other = "entropy" if newcomer else saved("smart", "original", targets=20)
    status, out, err = cli("compare", saved("random", targets=20), other, *flags)
    assert (status, out) == (2, "")
    assert "was not played" in err


def test_flags_that_stored_results_agree_with_are_accepted(cli, saved):
    flags = ["--words", "nyt", "--hard", "--targets", 20, "--opener", "SALET", "--repeats", 1]
    stored = saved("random", "nyt", targets=20, hard=True, opener="salet")
    assert cli("compare", stored, *flags)[0] == 0
    assert cli("compare", stored, "--seed", 4)[0] == 2


def test_lists_of_your_own_must_be_given_again(cli, saved, tmp_path):
    (tmp_path / "past.txt").write_text("tiger\n")
    stored = saved("random", wordle.word_lists("nyt", exclude=tmp_path / "past.txt"), targets=20)
    assert "Give them again" in cli("compare", stored, "smart")[2]
    _, out, _ = cli("compare", stored, "smart", "--exclude", tmp_path / "past.txt", "--json")
    assert len(json.loads(out)["differences"]) == 1


def test_a_newcomer_cannot_join_two_settings(saved):
    with pytest.raises(wordle.WordleError, match="cannot join both"):
        wordle.compare(saved("random", targets=20), saved("random", targets=20, hard=True), "entropy")


def test_results_on_different_targets_have_no_difference():
    ours = wordle.simulate("random", "original", targets=["sharp", "tiger"])
    comparison = wordle.compare(ours, wordle.simulate("smart", "original", targets=["tiger"]))
    assert comparison.differences.empty
    assert comparison.table["target_list"].nunique() == 2
    with pytest.raises(wordle.WordleError, match="on the same targets"):
        comparison.by_word("random", "smart")


def test_the_order_of_the_targets_does_not_matter_to_a_difference(small):
    forwards = wordle.simulate("random", small, targets=small.answers)
    backwards = wordle.simulate("random", small, targets=small.answers[::-1])
    assert wordle.compare(forwards, backwards).differences["ties"].item() == len(small.answers)


def test_tune_takes_its_documented_arguments_and_gives_margins(small):
    table = studies.tune(strategy="smart", words=small, targets=30, prose=[True])
    assert table["margin"].item() == wordle.simulate("smart:prose=true", small, targets=30).margin


def test_a_book_is_a_flag_a_column_and_a_phrase(cli, saved, tmp_path):
    plain = saved("entropy", RHYMES)
    wordle.tree("entropy", RHYMES, opener="match").save(tmp_path / "book.tree")
    (tmp_path / "w.txt").write_text("\n".join(RHYMES))
    flags = ["--answers", tmp_path / "w.txt", "--book", tmp_path / "book.tree"]
    assert "finds match in 1" in cli("trace", "entropy", "match", *flags)[1]
    assert "was not played with book" in cli("compare", plain, *flags)[2]
    assert "would overwrite" in cli("simulate", "entropy", *flags, "--out", tmp_path / "book.tree")[2]
    booked = saved("entropy", RHYMES, book=tmp_path / "book.tree")
    assert wordle.compare(plain, booked).table["book"].nunique() == 2
    name = wordle.plots.player_name(wordle.load_result(booked).strategy)
    assert name == "the entropy strategy (with a book of 5 moves)"


def test_a_stored_language_is_played_and_another_is_refused(saved):
    stored = saved("common-words", wordle.word_lists(language="de"))
    assert wordle.compare(stored, "common-words").differences["difference"].tolist() == [0]
    with pytest.raises(wordle.WordleError, match="differ in their language"):
        wordle.compare(stored, words="original")


def test_a_tree_for_the_least_total_is_not_optimal_under_weights():
    tree = wordle.solve(RHYMES).tree
    weighted = wordle.word_lists(RHYMES, weights=dict(zip(RHYMES, [1, 1, 1, 1, 9], strict=True)))
    assert wordle.simulate(tree, weighted).strategy == "tree for custom in normal mode, with no weights"


def test_a_tree_from_a_position_cannot_play_a_whole_game():
    tree = wordle.solve(RHYMES, after="batch=BGGGG").tree
    with pytest.raises(wordle.WordleError, match=r"starts after batch=BGGGG.*`book`"):
        wordle.simulate(tree, RHYMES)
