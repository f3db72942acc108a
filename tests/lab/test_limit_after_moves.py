"""A limit, a later start and recorded moves are those of the plain game, in every engine."""

import plain
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle.engine import moves as recording
from wordle.engine import shared_pools
from wordle.feedback import Turn

LISTS = plain.word_lists(answers=25, extra=5, lengths=(3, 5, 6)).filter(lambda words: len(words.answers) > 5)


class Last:
    def __call__(self, candidates):
        return candidates[-1]


def plain_game(choose, words, answer, seed, opening):
    """The turns of a game in which `choose` gives the equally good guesses among the candidates."""
    left, turns = sorted(words.answers), []
    while not turns or turns[-1][0] != answer:
        best = choose(left)
        guess = best[int(plain.luck(seed, answer, len(turns)) * len(best))]
        guess = opening[len(turns)] if len(turns) < len(opening) else guess
        left = [word for word in left if words.feedback(guess, word) == words.feedback(guess, answer)]
        turns.append((guess, words.feedback(guess, answer), len(left)))
    return turns


ENGINES = {
    "compiled pool": ("random", "official", list),
    "seated pool": ("random", "naive", list),
    "plain pool": ("random", "official", list),
    "shared positions": (lambda candidates: candidates, "official", list),
    "shared positions under a rule": (lambda candidates: candidates, "counts", list),
    "game by game": (Last, "official", lambda left: left[-1:]),
}


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=15)
@given(LISTS, st.integers(0, 2), st.sampled_from([None, 1, 2, 3]), st.integers(0, 99), st.booleans())
def test_each_engine_gives_the_plain_games(engine, lists, played, more, seed, compiled_recording):
    strategy, rule, choose = ENGINES[engine]
    words = wordle.word_lists(lists, feedback=rule)
    hidden = words.answers[0]
    opening = [word for word in words.guesses if word != hidden][:played]
    after = [Turn(guess, words.feedback(guess, hidden)) for guess in opening]
    limit = more and played + more
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recording, "_WORTH_COMPILING", 0 if compiled_recording else 10**9)
        if engine == "plain pool":
            patch.setattr(shared_pools, "suppress", lambda error: pytest.raises(ImportError))
            patch.delattr("wordle.engine.masks.reading_table")
        options = {"seed": seed, "after": after, "limit": limit, "repeats": 2}
        result = wordle.simulate(strategy, words, record=True, **options)
        assert wordle.simulate(strategy, words, **options).games.equals(result.games)

    targets = [word for word in words.answers if all(words.feedback(guess, word) == row for guess, row in after)]
    games = [plain_game(choose, words, answer, seed, opening) for answer in targets]
    assert list(result.targets) == targets
    first_round = result.games.query("repeat == 0")["guesses"]
    assert list(first_round) == [min(len(game), (limit or 99) + 1) - played for game in games]
    rows = [
        [answer, 0, number, *turn]
        for answer, game in zip(targets, games, strict=True)
        for number, turn in enumerate(game[played:limit], 1)
    ]
    assert result.moves.query("repeat == 0").to_numpy().tolist() == rows
    assert result.won_within() == (
        result.moves.query(f"turn <= {more or 6 - played}").eval("guess == target.astype('str')").sum()
    ) / len(result)


@settings(max_examples=20)
@given(LISTS, st.booleans(), st.sampled_from([1, 2, 3]), st.sampled_from(["random", lambda candidates: candidates]))
def test_an_exact_mean_with_a_limit_and_a_start(words, starts_late, more, strategy):
    def mean(left, answer, turns_left):
        if not turns_left:
            return 1
        others = (plain.split(guess, left)[words.feedback(guess, answer)] for guess in left if guess != answer)
        return 1 + sum(mean(group, answer, turns_left - 1) for group in others) / len(left)

    position = wordle.Position.start(words)
    if starts_late:
        position = position.after(words.answers[1], words.feedback(words.answers[1], words.answers[0]))
    exact = wordle.expected(strategy, after=position, limit=starts_late + more)
    means = {answer: mean(position.candidates, answer, more) for answer in position.candidates}
    assert exact.by_target()["mean"].to_dict() == pytest.approx(means)


def test_an_endless_game_is_lost_at_the_limit(cli):
    cases = ROOT / "tests" / "cases"
    options = [f"{cases}/strategies.py:by_history", "--answers", cases / "words-rhymes.txt", "--limit", 6]
    status, out, _ = cli("simulate", *options)
    assert status == 0
    assert "4.0000 (exact; total 28)" in out
    assert "14.29%, and a lost game counts as 7" in out
    assert "misses watch in 6" in cli("trace", options[0], "watch", *options[1:])[1]


def test_a_lost_game_is_never_counted_as_won(small):
    result = wordle.simulate(lambda guesses: guesses[0], small, limit=3)
    assert result.mean == 4
    assert result.won_within(6) == 0
    assert result.summary()["won_within_six"] is None


def test_a_search_that_the_limit_cuts_short_claims_no_proof(small):
    assert wordle.simulate("optimal", small, limit=6).provenance["proven"]
    assert "proven" not in wordle.simulate("optimal", small, limit=2).provenance


def test_the_guesses_to_come_are_counted_as_solve_counts_them(cli):
    after = "salet=BBBBB"
    totals = {word: wordle.solve(after=after, opener=word).total for word in ("courd", "fuzzy")}
    assert wordle.simulate("optimal", after=after).total == totals["courd"]
    assert wordle.rank_openers(openers=list(totals), after=after).set_index("opener")["total"].to_dict() == totals
    assert f"fuzzy  exact   {totals['fuzzy']}" in cli("openers", "fuzzy", "--after", after)[1]
    tree = wordle.solve(after=after).tree
    assert wordle.simulate(tree, after=after).total == tree.total


@pytest.mark.parametrize(
    "options", [{"hard": True}, {"guess_from": "answers"}, {"guess_from": "candidates"}, {"objective": "wins-in-3"}]
)
def test_the_best_next_guess_is_that_of_solve(options, small):
    after = [(small.answers[0], wordle.colours(small.answers[0], small.answers[40]))]
    best = wordle.rank_openers(small, after=after, top=1, **options).iloc[0]
    solution = wordle.solve(small, after=after, **options)
    assert best["wins"] == solution.wins if "objective" in options else best["total"] == solution.total


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"after": "salet=GGGGG"}, "game is won"),
        ({"after": "salet=GGGGY"}, "No word fits"),
        ({"after": "salet=BBBBB", "limit": 1}, "limit must be a whole number from 2"),
        ({"after": "salet=BBBBB", "targets": ["sharp"]}, "None of the 1 targets"),
        ({"after": "salet=GBBBB", "opener": "crony", "hard": True}, "Hard mode refuses 'crony'"),
        ({"record": True, "repeats": 1000}, "recorded games"),
    ],
)
def test_a_bad_start_or_limit_is_refused(options, message):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.simulate("entropy", **options)


def test_moves_are_saved_and_a_result_without_them_says_how_to_get_them(small, tmp_path, cli):
    result = wordle.simulate("random", small, repeats=3, limit=3, record=True)
    result.save(tmp_path / "r.json")
    assert wordle.load_result(tmp_path / "r.json").moves.equals(result.moves)
    with pytest.raises(wordle.WordleError, match="record=True"):
        _ = wordle.simulate("random", small).moves
    assert cli("simulate", "entropy", "--targets", 3, "--record", "--out", tmp_path / "m.csv")[0] == 0
    assert (tmp_path / "m.csv").read_text().startswith("target,repeat,turn,guess,pattern,left\n")


def test_an_unlisted_target_leaves_the_candidates_of_its_positions(small):
    target = next(word for word in small.guesses if word not in small.answers)
    position = wordle.Position.start(small)
    for move in wordle.simulate("entropy", small, targets=[target], record=True).moves.itertuples():
        position = position.after(move.guess, move.pattern)
        assert move.left == len(position.candidates)
    assert position.candidates == (target,)


def test_a_comparison_of_finished_results_refuses_to_record_what_they_did_not():
    words = ["cat", "cot"]
    for finished in (wordle.simulate("entropy", words), wordle.expected("entropy", words)):
        with pytest.raises(wordle.WordleError, match="was not played with record=True"):
            wordle.compare(finished, record=True)
    recorded = wordle.simulate("entropy", words, record=True)
    for asked in (True, False):
        (result,) = wordle.compare(recorded, record=asked).results.values()
        assert result.moves["guess"].tolist() == ["cat", "cat", "cot"]
