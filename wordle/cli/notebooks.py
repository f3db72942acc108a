"""The commands that run the notebooks: `reproduce` and `lab`."""

import os
import shlex
import shutil
import sys
from argparse import Namespace
from pathlib import Path

from ..errors import note
from ..files.bundled import bundled
from ..files.disk import writing
from ..publish.processes import become_python, jupyter_environment
from .options import Commands, add_command, number_flag

_FIRST_PAGE = "08-explore.ipynb"


def register(commands: Commands) -> None:
    """Add this file's commands to the parser."""
    command = add_command(commands, reproduce)
    command.add_argument("--out", type=Path, metavar="DIR", help="default: results")
    command.add_argument("--only", action="append", metavar="NAME", help="one notebook, such as fontenot or smart")
    command.add_argument("--quick", action="store_true", help="fewer games; never replaces full results")
    command.add_argument("--authors", nargs="?", const=True, metavar="DIR", help="use the authors' two files")
    command.add_argument("--check", action="store_true", help="rerun and compare the tables; write nothing")
    number_flag(command, "--seed", "default: 0, or with --check the stored seed")
    command.add_argument("--format", choices=["png", "svg", "pdf"], help="of the files in charts/ (default png)")
    number_flag(command, "--dpi", "dots per inch of the files in charts/ (default 110)")
    command.add_argument("--html", action="store_true", help="also write a static site, into site/ in the folder")

    command = add_command(commands, lab)
    command.add_argument("jupyter", nargs="*", metavar="-- OPTION", help="passed on to JupyterLab")


def reproduce(options: Namespace) -> int:
    """Run the notebooks through papermill into results/."""
    from ..publish.pipeline import reproduce

    return 0 if reproduce(options) else 1


def lab(options: Namespace) -> None:
    """Open JupyterLab at the explorer."""
    environment = jupyter_environment()
    os.chdir(_notebooks().parent)
    settings = [f"--LabApp.default_url=/lab/tree/notebooks/{_FIRST_PAGE}", "--allow-root"]
    if os.name == "posix" and not sys.stdout.isatty():  # its terminal would be a login shell, which may reset PATH
        shell = shlex.quote(environment.get("SHELL") or "sh")
        settings.append(f"--ServerApp.terminado_settings=shell_command={shell}")
    become_python(["-m", "jupyterlab", *settings, *options.jupyter], environment)


def _notebooks() -> Path:
    """In a checkout, its own. From a wheel, copies in ./notebooks, where edits are kept."""
    folder = bundled("notebooks")
    if folder.parent != Path(__file__).parents[1]:
        return folder
    copies = Path("notebooks").resolve()
    with writing(copies):
        copies.mkdir(exist_ok=True)
        for notebook in folder.glob("*.ipynb"):
            if not (copies / notebook.name).exists():
                shutil.copyfile(notebook, copies / notebook.name)
    note(f"Your copies of the notebooks are in {copies}.")
    return copies
