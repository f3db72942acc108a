"""The stored tables of the long sweeps over every opener."""

import pandas as pd

from ..system.files import bundled


def stored_sweep(hard: bool = False) -> pd.DataFrame:
    """What `wordle openers` found on the original lists. data/README.md has the commands."""
    path = bundled("data") / "sweeps" / ("hard.csv" if hard else "normal.csv")
    return pd.read_csv(path, dtype={"opener": str, "rank": "Int64"}, keep_default_na=False, na_values=[""])
