"""Tables and calculations that the notebooks share."""

from ..solver.stored import find_sweep, stored_sweep, stored_tree
from .by_heart import best_fixed_words, best_second_words, measure_plan
from .digits import equations, primes
from .figures import give_or_take, margin_of, recheck
from .fitting import fit_commonness, halves, tune
from .letters import letter_points, letter_shares, pick_letters, place_counts, place_points, top_scores
from .posts import (
    PUBLISHED,
    examples,
    first_appearances,
    fontenot_order,
    hunt_targets,
    post_results,
    post_summary,
    searchable,
)
from .verdict import claims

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
    "fontenot_order",
    "give_or_take",
    "halves",
    "hunt_targets",
    "letter_points",
    "letter_shares",
    "margin_of",
    "measure_plan",
    "pick_letters",
    "place_counts",
    "place_points",
    "post_results",
    "post_summary",
    "primes",
    "recheck",
    "searchable",
    "stored_sweep",
    "stored_tree",
    "top_scores",
    "tune",
]
