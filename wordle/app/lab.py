"""Open the notebooks in JupyterLab."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from ..system.files import bundled
from ..system.progress import note

START_PAGE = "00-start.ipynb"


def open_lab(options: Sequence[str]) -> None:
    """In a checkout, its own notebooks. From a wheel, copies in ./notebooks, where edits are kept."""
    folder = bundled("notebooks")
    if folder.parent == Path(__file__).parents[1]:
        Path("notebooks").mkdir(exist_ok=True)
        for notebook in folder.glob("*.ipynb"):
            if not Path("notebooks", notebook.name).exists():
                shutil.copy(notebook, "notebooks")
        folder = Path("notebooks").resolve()
        note(f"Your copies of the notebooks are in {folder}.")
    os.chdir(folder.parent)
    start = f"--LabApp.default_url=/lab/tree/notebooks/{START_PAGE}"
    root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", start, *root, *options])
