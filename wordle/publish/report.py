"""What every notebook uses to show its work, and to keep it when asked."""

import inspect
import io
import os
import re
import sys
import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import pandas as pd
import PIL.Image
import seaborn as sns
from IPython.display import HTML, Image, Markdown, display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import one_of
from ..files.disk import PathLike, file_name, write_bytes, write_csv
from ..lab.authors import AuthorsInputs
from ..lab.result import Result
from ..plots.common import PALETTE
from ..trees.tree import Tree
from . import kernel, naming, parameters

FORMAT_VARIABLE = "WORDLE_CHART_FORMAT"
DPI_VARIABLE = "WORDLE_CHART_DPI"
DPI = 110
# Each format, and the metadata that would make its bytes differ between runs or versions.
FORMATS: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
_STYLE = {
    "figure.figsize": (7.5, 3.6),
    "figure.constrained_layout.use": True,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "image.cmap": "Blues",
}


class Report:
    """Shows a notebook's prose, tables and charts. With a folder `out`, it also saves the named ones there.

    A run never overwrites a file that a run with other parameters wrote in the same folder. For that, a report
    reads the variables of the notebook's parameters cell, which is the one that sets `out`. It changes none of them.

    Making a report also refuses a parameter that the notebook does not have, where papermill only warns. And it
    sets the notebooks' chart style, but for what you have already set.

    Args:
        out: A folder for the tables and charts, or None to save nothing.
        usual: Values that need no mention. A parameter with another value shows in the names of the saved files.

    >>> Report().check("sizes", "2,4", [range(1, 33)])
    [2, 4]
    """

    def __init__(self, out: PathLike | None = None, *, usual: Mapping[str, Any] | None = None) -> None:
        kernel.refuse_unknown_parameters()
        self.out: Path | None = None if out is None else parameters.read("out", out, parameters.folder)
        self._format = one_of(FORMAT_VARIABLE, os.environ.get(FORMAT_VARIABLE) or "png", FORMATS)
        self._dpi = parameters.read(DPI_VARIABLE, os.environ.get(DPI_VARIABLE) or DPI, range(10, 2401))
        given = kernel.notebook_parameters()
        self._parameters = {name: naming.as_text(value) for name, value in given.items()}
        self._unusual = naming.suffix(naming.unusual(given, usual or {}))
        self._prefix = ""
        self._variant = ""
        _set_style()

    def check(self, name: str, value: Any, kind: Any, /, *arguments: Any, **settings: Any) -> Any:
        """A parameter's value as its `kind`, or one message that names the parameter.

        A kind is `bool`, `float`, a `range` of whole numbers, a tuple of names, or a function, which also
        gets the further arguments. `[kind]` is a list of them. Any may come as text, as papermill gives it.

        >>> Report().check("hard", "true", bool)
        True
        """
        self._parameters.setdefault(name, naming.as_text(value))
        return parameters.read(name, value, kind, *arguments, **settings)

    def authors(self, wanted: bool | str) -> AuthorsInputs | None:
        """The authors' inputs for a parameter that is False, a folder, or True to download the files."""
        return self.check("authors", wanted, parameters.authors)

    def prefix(self, subject: object) -> None:
        """Start the name of each file that is saved from now on with this `subject`, such as a strategy."""
        self._prefix = f"{file_name(str(subject))[:60]}-"

    def variant(self, **settings: Any) -> None:
        """Put these in the name of each file that is saved from now on. False and None add nothing."""
        self._variant = naming.suffix(settings)

    def say(self, text: str) -> None:
        """Show Markdown. Its lines may be indented along with the code."""
        display(Markdown("\n".join(line.strip() for line in text.strip().splitlines())))

    def warn(self, text: str) -> None:
        """Show a note that cannot wait. Papermill shows no output until the end, so its terminal gets a copy."""
        text = " ".join(text.split())
        # It may quote a list's name, which must stay text. Between backticks it does already.
        inert = re.sub(r"(`[^`]*`)|([<&$*_\[])", lambda found: found[1] or f"\\{found[2]}", text)
        self.say(f"> **Note.** {inert}")
        if kernel.unattended():
            print(f"\n{text}", file=sys.__stderr__, flush=True)

    def code(self, *sources: str | Callable[..., Any]) -> None:
        """Show Python text, or functions as their files have them."""
        texts = (one if isinstance(one, str) else textwrap.dedent(inspect.getsource(one)) for one in sources)
        text = "\n\n\n".join(text.strip("\n") for text in texts)
        fence = "```" + max(re.findall("`+", text), key=len, default="")
        display(Markdown(f"{fence}python\n{text}\n{fence}"))

    def table(self, table: pd.DataFrame | pd.Series, name: str | None = None, *, digits: int = 3) -> None:
        """Show a table with this many `digits` after the point. With a `name`, also save it under `out/tables`."""
        frame = pd.DataFrame(table)
        if name:
            self.keep(frame, f"tables/{file_name(name)}.csv")
        shown = frame.reset_index(drop=frame.index.names == [None]).rename_axis(columns=None)
        with pd.option_context("display.max_colwidth", None):
            html = shown.to_html(index=False, border=0, na_rep="", float_format=f"{{:z.{digits}f}}".format)
        display(HTML(html.replace("&lt;NA&gt;", "")))

    def chart(self, axes: Axes, name: str) -> None:
        """Show a chart as a PNG, and save it under `out/charts`. A `name` that ends in .svg or .pdf picks a format."""
        figure = axes.get_figure()
        assert isinstance(figure, Figure)
        stem, _, ending = name.rpartition(".")
        ending = ending.lower()
        if not stem or ending not in FORMATS:
            stem = name
            ending = self._format
        shown = _picture(figure, "png", DPI)
        if self.out:
            saved = shown if (ending, self._dpi) == ("png", DPI) else _picture(figure, ending, self._dpi)
            write_bytes(self._path(f"charts/{file_name(stem)}.{ending}"), saved)
        plt.close(figure)
        title = figure.get_suptitle() or axes.get_title("left") or axes.get_title() or name
        display(Image(_compact(shown), metadata={"alt": " — ".join(title.splitlines())}))  # IPython 7 has no `alt=`

    def keep(self, item: pd.DataFrame | Tree | Result, name: str) -> Path | None:
        """Save a table, a tree or a result at this path under `out`, without showing it. Returns where it went."""
        if not self.out:
            return None
        path = self._path(name)
        if isinstance(item, Tree | Result):
            item.save(path)
        else:
            write_csv(path, pd.DataFrame(item))
        return path

    def _path(self, name: str) -> Path:
        assert self.out
        name = naming.extended(name, self._prefix, self._unusual + self._variant)
        return naming.claim(self.out, name, self._parameters) if self._parameters else self.out / name


def _set_style() -> None:
    own = {key: mpl.rcParams[key] for key in mpl.rcParams if not key.startswith("backend")}
    own = {key: value for key, value in own.items() if value != mpl.rcParamsDefault[key]}
    sns.set_theme(context="paper", style="ticks", palette=PALETTE, font_scale=1.1, rc=_STYLE)
    mpl.rcParams.update(own)


def _picture(figure: Figure, ending: str, dpi: int) -> bytes:
    picture = io.BytesIO()
    with mpl.rc_context({"svg.hashsalt": "wordle"}):  # without one, an SVG's ids are random
        figure.savefig(picture, format=ending, dpi=dpi, metadata=FORMATS[ending])
    return picture.getvalue()


def _compact(png: bytes) -> bytes:
    """The picture in 256 colours, which keeps a notebook small. A chart seldom has more."""
    picture = io.BytesIO()
    PIL.Image.open(io.BytesIO(png)).quantize().save(picture, "png")
    return picture.getvalue()
