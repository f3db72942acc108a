"""Run notebooks through papermill, a few kernels at a time, and leave them fit to commit.

A kernel runs several notebooks in turn. With a new one for each, as plain papermill starts, every notebook would pay
again for its imports, compiled code and word tables, which in a trial took half as long again in all.
"""

import logging
import os
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from ..errors import note, plural
from ..files.bundled import bundled
from ..patterns.threads import thread_count
from .runs import Run

_MAX_KERNELS = 4
_MAX_SOCKET_PATH = 95  # bytes; the system allows about 100
_OUT = "results"  # inside the kernel's own folder, so that whatever else lands there is never published
# Run before each notebook, so that none depends on the one before it.
_FORGET = """
import gc, sys
gc.set_threshold(200_000)  # importing makes many objects and little garbage
if "ipywidgets" in sys.modules:
    sys.modules["ipywidgets"].Widget.close_all()
if "matplotlib.pyplot" in sys.modules:
    sys.modules["matplotlib.pyplot"].close("all")
    sys.modules["matplotlib"].rc_file_defaults()
if "pandas" in sys.modules:
    sys.modules["pandas"].reset_option("^display")
get_ipython().reset()
"""


class NotebookError(Exception):
    """A notebook failed. The message names its cell and the cause."""


def execute(runs: Sequence[Run], scratch: Path, environment: Mapping[str, str]) -> None:
    """Start the runs in order. All that each makes ends up in `scratch / run.name`."""
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    count = min(thread_count(), _MAX_KERNELS, len(runs))
    kernels = [_Kernel(scratch / f"kernel-{number}", environment) for number in range(count)]
    note(f"Running {plural(len(runs), 'notebook')}, {count} at a time. The first run also compiles the engine.")
    start = time.monotonic()
    waiting = iter(runs)  # the kernels share it, so each takes the next run when it is free
    finished = []

    def work(kernel: _Kernel) -> None:
        for run in waiting:
            kernel.run_notebook(run, scratch / run.name)
            finished.append(run)
            note(f"[{len(finished):>2}/{len(runs)}] {time.monotonic() - start:4.0f} s  {run.name}")

    with ThreadPoolExecutor(count) as pool:
        try:
            for worker in as_completed([pool.submit(work, kernel) for kernel in kernels]):
                worker.result()
        except KeyboardInterrupt:
            places = " and ".join(kernel.place for kernel in kernels if kernel.notebook) or "no notebook"
            raise KeyboardInterrupt(f"It was in {places}. The results are unchanged.") from None
        finally:
            for kernel in kernels:
                kernel.stop()


class _Kernel(AsyncKernelManager):
    """One process that runs notebooks in turn, each in an empty namespace."""

    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        # With no folders to search, the kernel is this interpreter and not one that the user registered.
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), connection_file=f"{folder}.json")
        if os.name == "posix" and len(bytes(folder)) <= _MAX_SOCKET_PATH:
            self.transport = "ipc"  # private sockets, in place of local ports
            self.ip = str(folder)
        self.folder = folder
        # With a profile of its own, it runs none of the user's IPython start-up files.
        self.environment = {**environment, "IPYTHONDIR": str(folder / "ipython"), "WORDLE_PROGRESS": "0"}
        self.notebook = ""  # the one that is running
        self.cell = 0
        self.stopped = False
        self.connection: Any = None

    @property
    def place(self) -> str:
        """How far it has got, for a message."""
        return f"{self.notebook}, code cell {self.cell}" if self.cell else f"{self.notebook}, while starting"

    def run_notebook(self, run: Run, destination: Path) -> None:
        """Run a notebook, and move all that it made to `destination`."""
        self.notebook = f"{run.name}.ipynb"
        self.cell = 0
        try:
            (self.folder / _OUT / "notebooks").mkdir(parents=True)
            executed = papermill.execute_notebook(
                nbformat.read(bundled("notebooks") / f"{run.notebook}.ipynb", 4),  # a path would be taken for a pattern
                None,
                parameters={**run.parameters, "out": _OUT},
                kernel_name="python3",
                progress_bar=False,
                request_save_on_cell_execute=False,
                coalesce_streams=True,
                km=self,
                on_cell_execute=self._before_cell,
            )
            text = nbformat.writes(_steady(executed)) + "\n"
            (self.folder / _OUT / "notebooks" / self.notebook).write_bytes(text.encode())
            (self.folder / _OUT).rename(destination)
        except Exception as error:  # a cell's, or such as a kernel that died
            self.stop()
            cause = f"{getattr(error, 'ename', type(error).__name__)}: {getattr(error, 'evalue', error)}"
            raise NotebookError(f"{self.place}: {cause}") from None
        finally:
            self.notebook = ""
            if self.connection:
                self.connection.stop_channels()

    def stop(self) -> None:
        """End the process. Any thread may call this."""
        self.stopped = True
        if process := getattr(self.provisioner, "process", None):
            process.kill()
            process.wait()

    def _before_cell(self, cell: Any, **_: Any) -> None:
        if self.stopped:  # it was still starting when it was told to
            raise InterruptedError
        if self.cell == 0:
            self.connection.execute(_FORGET, silent=True)  # the first cell queues behind it
        if "injected-parameters" not in cell.metadata.get("tags", []):
            self.cell += 1

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        """Papermill would set the working folder by changing the whole process's."""
        await super().start_kernel(**options, cwd=str(self.folder), env=self.environment)

    def client(self, **options: Any) -> Any:
        """Papermill makes one for each notebook, and leaves it connected."""
        self.connection = super().client(**options)
        return self.connection


def _steady(notebook: Any) -> Any:
    """Drop timings, paths, progress notes and live widgets, so that only a changed result makes a diff."""
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec, "language_info": {"name": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        if cell.cell_type == "markdown":
            # results/ has one experiment notebook for each strategy.
            cell.source = cell.source.replace("(02-experiment.ipynb", "(02-experiment-smart.ipynb")
        else:
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for output in cell.outputs:
                output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return nbformat.from_dict(notebook)
