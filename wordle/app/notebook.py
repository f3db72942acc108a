"""What every notebook uses to show its work, and to keep it when asked."""

import ast
import io
import os
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from IPython import get_ipython
from IPython.display import HTML, Image, Markdown, display
from matplotlib.axes import Axes

from ..errors import true_or_false, unknown
from ..results.trees.tree import Tree
from ..system.files import PathLike, file_name, write_csv
from ..words.authors import FOLDER_VARIABLE, AuthorsInputs, authors_inputs


class Report:
    """Shows prose, tables and charts. With a folder `out`, it also saves the named ones there.

    Making one sets the notebooks' chart style and refuses a parameter that the notebook does not have,
    which papermill would only warn of.
    """

    def __init__(self, out: PathLike | None = None) -> None:
        self.out = None if out is None else Path(str(out))
        _check_parameters()
        settings = {
            "figure.figsize": (7.5, 3.6),
            "figure.constrained_layout.use": True,
            "axes.titlelocation": "left",
        }
        sns.set_theme(context="paper", style="ticks", palette="colorblind", font_scale=1.1, rc=settings)

    def say(self, text: str) -> None:
        """Markdown. Lines may be indented along with the code."""
        display(Markdown("\n".join(line.strip() for line in text.strip().splitlines())))

    def table(self, table: pd.DataFrame | pd.Series, name: str | None = None, *, digits: int = 3) -> None:
        frame = pd.DataFrame(table)
        if name and self.out:
            write_csv(self.out / "tables" / f"{file_name(name)}.csv", frame)
        shown = frame.reset_index(drop=frame.index.names == [None]).rename_axis(columns=None)
        with pd.option_context("display.max_colwidth", None):
            html = shown.to_html(index=False, border=0, na_rep="", float_format=f"{{:z.{digits}f}}".format)
        display(HTML(html.replace("&lt;NA&gt;", "")))

    def chart(self, axes: Axes, name: str) -> None:
        figure, picture = axes.get_figure(), io.BytesIO()
        assert isinstance(figure, plt.Figure)
        figure.savefig(picture, format="png", dpi=110, metadata={"Software": None})
        plt.close(figure)
        if self.out:
            (self.out / "charts").mkdir(parents=True, exist_ok=True)
            (self.out / "charts" / f"{file_name(name)}.png").write_bytes(picture.getvalue())
        display(Image(picture.getvalue(), alt=axes.get_title("left") or name))

    def keep(self, item: pd.DataFrame | Tree, name: str) -> None:
        """Save a table or a tree at this path under `out`, without showing it."""
        if self.out and isinstance(item, Tree):
            item.save(self.out / name)
        elif self.out and isinstance(item, pd.DataFrame):
            write_csv(self.out / name, item)

    def authors(self, wanted: bool | str) -> AuthorsInputs | None:
        """For a notebook's `authors` parameter: False, a folder, or True to download the files.

        `wordle reproduce` names its folder in the environment, to keep it out of the executed notebook.
        """
        wanted = {"true": True, "false": False}.get(str(wanted).lower(), wanted)
        if isinstance(wanted, str):
            return authors_inputs(wanted)
        return authors_inputs(os.environ.get(FOLDER_VARIABLE)) if true_or_false("authors", wanted) else None


def _check_parameters() -> None:
    """Papermill's cell starts with `# Parameters`, and runs straight after the notebook's own."""
    shell: Any = get_ipython()
    cells = shell.user_ns.get("In", []) if shell else []
    injected = [number for number, cell in enumerate(cells) if cell.startswith("# Parameters\n")]
    if not injected:
        return
    declared, given = (_assigned(cell) for cell in cells[injected[-1] - 1 : injected[-1] + 1])
    for name in given:
        if declared and name not in declared:
            raise unknown("notebook parameter", name, declared)


def _assigned(code: str) -> list[str]:
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
