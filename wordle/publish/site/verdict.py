"""Whether the two posts hold up, by the figures of a run."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ...lab.simulate import tree
from ...studies.posts import PUBLISHED, first_appearances, unexplained

_MEAN = ": mean guesses"


@dataclass(frozen=True)
class Verdict:
    """What a table from `studies.claims` shows."""

    means: pd.DataFrame  # the claims about each strategy's mean, by its name, with the gap that `chance` explains
    failed: list[str]  # the claims whose gap has no explanation
    counted: float  # Fontenot's mean, counted as he counts it


def verdict_of(claims_file: Path) -> Verdict:
    claims = pd.read_csv(claims_file, dtype=str, keep_default_na=False)
    means = claims[claims["claim"].str.endswith(_MEAN)]
    means = means.assign(chance=means["reason for any gap"].str.extract(r"(±[\d.]*\d)", expand=False))
    failed = unexplained(claims)
    counted = float(first_appearances(tree("fontenot")).mean())
    if round(counted, 2) != PUBLISHED["fontenot"]:
        failed.append(f"fontenot{_MEAN}")
    return Verdict(means.set_index(means["claim"].str.removesuffix(_MEAN)), failed, counted)
