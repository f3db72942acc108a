"""Run one notebook through papermill, and leave it fit to commit."""

import contextlib
import os
import uuid
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from ..system.files import bundled
from .runs import Run


class NotebookError(Exception):
    pass


class Execution:
    """One run. Everything that it writes goes under `folder`."""

    def __init__(self, run: Run, parameters: dict[str, Any], folder: Path, environment: dict[str, str]) -> None:
        self.run, self.parameters, self.folder, self.environment = run, parameters, folder, environment
        self.path = folder / "notebooks" / f"{run.name}.ipynb"
        self.cell: int | None = None  # the code cell that is running, from 1
        self._stopped = False
        # With no folders to search, the kernel is this interpreter and not one that the user registered.
        self._kernel = _Kernel(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if os.name == "posix":  # private sockets beside the run, in place of ports open to every local user
            self._kernel.transport, self._kernel.ip = "ipc", str(folder.parent / uuid.uuid4().hex[:8])

    @property
    def place(self) -> str:
        return f"{self.run.name}.ipynb, " + (f"code cell {self.cell}" if self.cell else "while starting")

    def __call__(self) -> None:
        self.path.parent.mkdir(parents=True)
        self._kernel.launch = {"cwd": str(self.folder), "env": os.environ | self.environment}
        try:
            notebook = papermill.execute_notebook(
                bundled("notebooks") / f"{self.run.notebook}.ipynb",
                self.path,
                parameters=self.parameters | {"out": "."},
                kernel_name="python3",
                progress_bar=False,
                request_save_on_cell_execute=False,
                coalesce_streams=True,
                km=self._kernel,
                on_cell_execute=self._starting,
            )
        except papermill.PapermillExecutionError as error:
            raise NotebookError(f"{self.place}: {error.ename}: {error.evalue}") from None
        except Exception as error:  # such as a kernel that died
            raise NotebookError(f"{self.place}: {type(error).__name__}: {error}") from None
        finally:
            self.stop()
        self.path.write_bytes(nbformat.writes(_steady(notebook)).encode() + b"\n")

    def stop(self) -> None:
        """Safe to call from any thread."""
        self._stopped = True
        if process := getattr(self._kernel.provisioner, "process", None):
            with contextlib.suppress(OSError):
                process.kill()
                process.wait()
        self._kernel.cleanup_connection_file()

    def _starting(self, cell: Any, **_: Any) -> None:
        if self._stopped:
            raise InterruptedError
        if "injected-parameters" not in cell.metadata.get("tags", []):
            self.cell = (self.cell or 0) + 1


class _Kernel(AsyncKernelManager):
    """Papermill sets a working directory by changing the whole process's, which threads cannot share."""

    launch: dict[str, Any]

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(**options | self.launch)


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
