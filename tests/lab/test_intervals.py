import numpy as np
import pytest

import wordle


@pytest.mark.parametrize(("name", "count"), [("dumb", 20), ("dumb", 500), ("smart", 500)])
def test_an_interval_for_other_targets_covers_or_says_that_it_is_too_narrow(name, count):
    whole = wordle.simulate(name, "hunt", targets="hunt", repeats=10)
    turns, random = whole.games["guesses"].to_numpy().reshape(-1, 10), np.random.default_rng(0)
    draws = [wordle.Result(["x"] * count, random.choice(turns, count), False, {}) for _ in range(500)]
    misled = [
        not (one.ci95_targets_is_narrow or one.ci95_targets[0] < whole.mean < one.ci95_targets[1]) for one in draws
    ]
    assert np.mean(misled) < 0.07
    assert np.mean([one.ci95_targets_is_narrow for one in draws]) == pytest.approx(float(name == "dumb"), abs=0.1)


def test_the_caution_stands_beside_the_figure():
    dumb, smart = (wordle.simulate(name, repeats=20) for name in ("dumb", "smart"))
    assert "too narrow" in repr(dumb)
    assert "too narrow" not in repr(smart)
    assert "too narrow for dumb:" in repr(wordle.compare(dumb, smart))
