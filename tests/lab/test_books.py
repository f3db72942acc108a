"""A book fixes some moves, and the strategy plays where it is silent."""

import engines
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordle
from wordle.feedback import official


@settings(max_examples=40)
@given(
    plain.word_lists(answers=25, extra=6, lengths=(2, 3, 5)),
    st.sampled_from(["dumb", "smart", "big-brain", "random"]),
    st.randoms(use_true_random=True),
)
def test_a_compiled_pool_follows_a_book_that_speaks_after_its_own_draws(words, name, random):
    answers = words.answers[:6]
    book = {}
    for answer, game in zip(answers, engines.guesses(name, words, answers), strict=True):
        if len(game) > 1:
            book[((game[0], official(game[0], answer)),)] = random.choice(words.guesses)
    chosen = wordle.strategy(name, book=book)
    games = engines.guesses(chosen, words, answers)
    assert games == engines.guesses(chosen, words, answers, alone=True)
    for answer, game in zip(answers, games, strict=True):
        assert len(game) == 1 or game[1] == book[((game[0], official(game[0], answer)),)]


def test_a_tree_as_a_book_carries_on_when_the_answer_is_unlisted(small, tmp_path):
    tree = wordle.tree("minimax", small)
    tree.save(tmp_path / "tree.json")
    outsiders = sorted(set(small.guesses) - set(small.answers))[::10]
    assert wordle.tree("entropy", small, book=tree).paths == tree.paths
    assert wordle.tree(f"random:book={tmp_path / 'tree.json'}", small).paths == tree.paths
    assert len(wordle.simulate("entropy", small, book=tree, targets=outsiders)) == len(outsiders)
    with pytest.raises(wordle.StrategyError, match=r"no branch.*`book`"):
        wordle.simulate(tree, small, targets=outsiders)


def test_a_tree_that_was_solved_from_a_position_mends_that_position():
    solution = wordle.solve(after="raise=YBBBY")
    wasted = wordle.tree("fontenot").total - wordle.tree("fontenot", book=solution.tree).total
    assert wasted >= 14


@pytest.mark.parametrize(
    ("book", "options", "message"),
    [
        ({"slate=BBBBB": "zzzzz"}, {}, "book cannot be used: 'zzzzz' is not an allowed word"),
        ({"slaet=BBBBB": "crony"}, {}, "'slaet' is not an allowed word"),
        ({"slate=BBBB": "crony"}, {}, "has 4 colours"),
        ({"slate=GBBBB": "crony"}, {"hard": True}, "plays 'crony' after slate=GBBBB, but in hard mode S must stay"),
        ({"slate=GGGGG": "crony"}, {}, "won already"),
        ({"slate=BBBBB": "crony"}, {"opener": "crane"}, "the fixed guess at the start is 'crane', not 'slate'"),
        ({"": "crane", "slate=BBBBB": "crony"}, {}, "the fixed guess at the start is 'crane', not 'slate'"),
        ({"slate=BBBBB": "crony", "SLATE=00000": "round"}, {}, "both 'crony' and 'round'"),
        (["slate"], {}, "A book is a tree"),
    ],
)
def test_a_faulty_book_is_refused_by_name(book, options, message):
    with pytest.raises(wordle.WordleError, match=message):
        wordle.simulate("random", book=book, **options)


def test_two_books_have_two_labels_and_neither_claims_a_proof(small):
    first, second = (wordle.strategy("optimal", book={"": word}) for word in small.answers[:2])
    comparison = wordle.compare(first, second, words=small)
    assert len({result.strategy for result in comparison.results.values()}) == 2
    assert not any("proven" in result.provenance for result in comparison.results.values())
