"""What a report needs from the kernel: the notebook's parameters, and whether a person is watching.

A notebook's parameters cell is known by the line that sets `out`.
"""

import itertools
import re
from typing import Any

from IPython import get_ipython

from ..display.progress import jupyter_request
from ..errors import unknown

_PAPERMILLS_HEADING = "# Parameters\n"


def unattended() -> bool:
    """Whether a program such as papermill runs the cells, and not a person who could answer a question."""
    return jupyter_request().get("content", {}).get("allow_stdin") is False


def notebook_parameters() -> dict[str, Any]:
    """The value of each parameter but `out`. Outside a notebook there are none."""
    variables = _variables()
    cells = [_names_set(cell) for cell in variables.get("In", [])]
    names = [name for cell in cells if "out" in cell for name in cell]
    return {name: variables[name] for name in names if name != "out" and name in variables}


def refuse_unknown_parameters() -> None:
    """Papermill only warns of a parameter that the notebook does not have, and runs with the defaults."""
    if not unattended():
        return
    for cell, following in itertools.pairwise(_variables()["In"]):
        declared = _names_set(cell)
        if "out" in declared:
            given = _names_set(following) if following.startswith(_PAPERMILLS_HEADING) else []
            for name in given:
                if name not in declared:
                    raise unknown("notebook parameter", name, declared)
            return


def _variables() -> dict[str, Any]:
    shell: Any = get_ipython()
    return shell.user_ns if shell else {}


def _names_set(cell: str) -> list[str]:
    """The names on the left of lines such as `hard = True` and `seed: int = 0`."""
    return re.findall(r"^(\w+) *(?::[^=\n]*)?=", cell, re.MULTILINE)
