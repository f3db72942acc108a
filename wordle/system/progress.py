"""Notes and progress bars, on standard error."""

import os
import sys
from typing import Any

from tqdm import tqdm


def note(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def progress(label: str, total: int, unit: str, **options: Any) -> tqdm:
    """A bar that appears only once the work has taken a second. WORDLE_PROGRESS=0 hides it."""
    options = {
        "delay": 1.0,
        "leave": False,
        "miniters": 0,
        "mininterval": 0.2 if sys.stderr.isatty() else 2.0,
        **options,
    }
    hidden = os.environ.get("WORDLE_PROGRESS") == "0"
    return tqdm(desc=label, total=total, unit=f" {unit}", disable=hidden, file=sys.stderr, **options)
