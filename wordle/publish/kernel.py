"""What a report needs from the kernel: to see papermill's parameters, and to stop a notebook whose parameters are bad.

A notebook's parameters cell is known by the line that sets `out`.
"""

import itertools
import re
from functools import cache
from typing import Any

from IPython import get_ipython

from ..display.progress import jupyter_request
from ..errors import WordleError, unknown


class ParameterError(WordleError):
    """A notebook's parameter cannot be used."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]


def unattended() -> bool:
    """Whether a program such as papermill runs the cells, and not a person who could answer a question."""
    return jupyter_request().get("content", {}).get("allow_stdin") is False


def refuse_unknown_parameters() -> None:
    """Papermill only warns of a parameter that the notebook does not have, and runs with the defaults."""
    shell: Any = get_ipython()
    for cell, following in itertools.pairwise(shell.user_ns["In"] if unattended() else []):
        if "out" in (declared := _names_set(cell)):
            given = _names_set(following) if following.startswith("# Parameters\n") else []
            for name in given:
                if name not in declared:
                    raise ParameterError(str(unknown("notebook parameter", name, declared)))
            return


@cache
def guard(shell: Any) -> None:
    """Once the parameters cell or the check has failed, refuse all that follows it until it has run well.

    JupyterLab's Run All can carry on past a cell that fails quickly, with the values of the last run.
    """
    faults: list[Any] = [None, None]  # of the parameters cell, and of the check

    def step(cell: str) -> int:
        return 0 if "out" in _names_set(cell) else 1 if "Report.checked(" in cell else 2

    def before(lines: list[str]) -> list[str]:
        if fault := next(filter(None, faults[: step("".join(lines))]), None):
            raise ParameterError(f"This cell was not run. Mend the parameters at the top, and run all cells. {fault}")
        return lines

    def after(result: Any) -> None:
        if result and (at := step(result.info.raw_cell)) < len(faults):
            faults[at] = result.error_before_exec or result.error_in_exec

    shell.input_transformers_post.append(before)
    shell.events.register("post_run_cell", after)


def _names_set(cell: str) -> list[str]:
    return re.findall(r"^(\w+) *(?::[^=\n]*)?=", cell, re.MULTILINE)
