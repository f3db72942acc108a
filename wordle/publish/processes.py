"""Starting other programs: Jupyter, its kernels, and this program afresh."""

import os
import signal
import subprocess
import sys
import sysconfig
from typing import NoReturn

from ..errors import note
from ..files.folders import can_write, expanded, scratch_folder

# Jupyter runs in another working folder, where a relative path in one of these would mean something else.
_PATHS = ["NUMBA_CACHE_DIR", "WORDLE_CACHE", "MPLCONFIGDIR", "MATPLOTLIBRC", "PYTHONPATH", "TMPDIR"]
_UNDER_HOME = [
    "MPLCONFIGDIR",
    "IPYTHONDIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]


def repeatable_environment() -> dict[str, str]:
    """The environment, in which a set of words has the same order in every run, unless the user chose otherwise."""
    return {**os.environ, "PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED") or "0"}


def jupyter_environment() -> dict[str, str]:
    """The environment for JupyterLab, and for the kernels that run the notebooks."""
    environment = repeatable_environment()
    environment["JUPYTER_PREFER_ENV_PATH"] = "1"  # or the user's own `python3` kernel would run, without this package
    commands = sysconfig.get_path("scripts")  # `wordle` and `papermill`, for JupyterLab's terminal
    environment["PATH"] = os.pathsep.join([commands, environment.get("PATH", os.defpath)])
    for name in _PATHS:
        if paths := environment.get(name):
            environment[name] = os.pathsep.join(str(expanded(path).absolute()) for path in paths.split(os.pathsep))
    if not can_write(expanded("~")):
        note("The home folder cannot be written to, so Jupyter keeps no settings after this run.")
        for name in _UNDER_HOME:
            (scratch_folder() / name).mkdir(exist_ok=True)
            environment.setdefault(name, str(scratch_folder() / name))
    return environment


def become_python(arguments: list[str], environment: dict[str, str]) -> NoReturn:
    """Replace this process with a new Python. Windows cannot, so there we wait for it and pass on its exit status."""
    command = [sys.executable, *arguments]
    if sys.platform != "win32":
        os.execve(sys.executable, command, environment)
    with subprocess.Popen(command, env=environment) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the child gets Ctrl-C too, and stops in its own time
    sys.exit(child.returncode)
