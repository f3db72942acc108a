"""Perfect play that is found at sight is the play that a search finds."""

import pytest

import wordle
from wordle.feedback import Turn, won
from wordle.solver import perfect_play as module
from wordle.solver.objective import MAX_GUESSES

REAL = wordle.word_lists()


@pytest.mark.parametrize(
    ("rule", "hard"), [("official", False), ("official", True), ("naive", False), ("counts", False)]
)
def test_each_position_gets_the_total_and_guess_of_its_own_search(rule, hard, monkeypatch):
    words = wordle.word_lists(REAL.answers[:: 20 if rule == "counts" else 4], REAL.guesses[::20], feedback=rule)
    start = wordle.Position.start(words, hard=hard)
    positions = [
        start.following(Turn(opener, pattern))
        for opener in words.sample(6)
        for pattern in start.split(opener)
        if not won(pattern)
    ]
    searched = []
    search = module._searched
    monkeypatch.setattr(module, "_searched", lambda position: searched.append(position) or search(position))
    bests = module.perfect_play(start, [one.history for one in positions], [one.left for one in positions])
    assert 0 < len(searched) < len(positions) * 0.7

    for position, best in zip(positions, bests, strict=True):
        solution = wordle.solve(words, after=position.history, hard=hard, max_guesses=MAX_GUESSES)
        assert best.total == solution.total
        parts = position.splits(position.candidates).parts
        plain_candidate = parts.max() >= len(position.candidates) - 1
        assert best.guess == (position.candidates[parts.argmax()] if plain_candidate else solution.tree.opener)
