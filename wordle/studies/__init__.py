"""Tables and calculations that the notebooks share."""

from ..solver.stored import find_sweep, stored_sweep, stored_tree
from .by_heart import best_fixed_words, best_second_words, measure_plan
from .digits import equations, primes
from .figures import give_or_take, margin_of, recheck
from .fitting import fit_commonness, halves, tune
from .letters import letter_points, letter_shares, place_counts, place_points, top_scores
from .posts import PUBLISHED, claims, examples, first_appearances, hunt_gap, post_results, post_summary

__all__ = [
    "PUBLISHED",
    "best_fixed_words",
    "best_second_words",
    "claims",
    "equations",
    "examples",
    "find_sweep",
    "first_appearances",
    "fit_commonness",
    "give_or_take",
    "halves",
    "hunt_gap",
    "letter_points",
    "letter_shares",
    "margin_of",
    "measure_plan",
    "place_counts",
    "place_points",
    "post_results",
    "post_summary",
    "primes",
    "recheck",
    "stored_sweep",
    "stored_tree",
    "top_scores",
    "tune",
]
