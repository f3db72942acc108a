"""What every notebook uses to check its parameters, to show its work, and to keep it when asked."""

import inspect
import io
import os
import re
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from IPython import get_ipython
from IPython.display import HTML, Image, Markdown, display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import one_of
from ..files.authors import AuthorsInputs
from ..files.disk import PathLike, check_writable, file_name, write_bytes, write_csv
from ..files.notation import Opener
from ..lab.catalogue import Strategy, StrategyLike, ready, strategy, with_options
from ..lab.result import Result
from ..lab.saved_results import stored_results
from ..lab.simulate import Targets, schedule, simulate
from ..trees.tree import Tree
from ..wordlists import WordLists
from . import kernel, naming, parameters
from .forecast import long_work
from .kinds import Kinds, authors
from .parameters import located

FORMAT_VARIABLE, DPI_VARIABLE = "WORDLE_CHART_FORMAT", "WORDLE_CHART_DPI"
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
    """Shows prose, tables and charts. With a folder `out`, it also saves the named ones there.

    A notebook makes one with `Report.checked`. Making one sets the notebooks' chart style, but for what the caller
    has already set. It also refuses a parameter that the notebook does not have, where papermill only warns.
    """

    def __init__(self, out: PathLike | None = None) -> None:
        kernel.refuse_unknown_parameters()
        self.out = None if out is None else Path(str(out)).expanduser()
        if self.out:
            parameters.read("out", self.out / naming.LEDGER, check_writable)
        self._format = one_of(FORMAT_VARIABLE, os.environ.get(FORMAT_VARIABLE) or "png", FORMATS)
        self._dpi = parameters.read(DPI_VARIABLE, os.environ.get(DPI_VARIABLE) or DPI, range(10, 2401))
        self._checked: dict[str, str] = {}
        self._unusual = self._variant = ""  # what the names of the files gain
        _set_style()

    @classmethod
    def checked(
        cls,
        variables: dict[str, Any],
        names: str = "",
        /,
        *,
        optional: str = "",
        usual: Mapping[str, Any] | None = None,
        most_answers: int | None = None,
        **kinds: Any,
    ) -> "Report":
        """Check all of a notebook's parameters, put each in its ready form, and make the report for `out`.

        A bad parameter raises one message that names it, and later cells refuse to run until a check has passed.

        Args:
            variables: The notebook's `globals()`, where the parameters are read and replaced.
            names: Those of its parameters that have a common meaning. `words` becomes a `WordLists`, with any
                `length`, `language` and `feedback`. `word` and `opener` become allowed words, and `openers` and
                `letters` lists. `strategy` becomes a `Strategy`, with `hard` and any `opener` in it, and `strategies`
                a list. `authors` becomes the authors' inputs or None, and `results` a list of paths. `hard`, `seed`,
                `target_seed`, `targets`, `boards`, `repeats` and `replays` are only checked.
            optional: More parameters, which may also be None.
            usual: Values that need no mention. A parameter with another value shows in the names of the saved files.
            most_answers: The longest list to accept, for a notebook that searches from every opener.
            kinds: The kind of each other parameter, as for `check`. It may also replace a common meaning.

        >>> notebook = {"words": "nyt", "hard": "true", "opener": None, "sizes": "2,4", "out": None}
        >>> report = Report.checked(notebook, "words hard", optional="opener", sizes=[range(1, 33)])
        >>> notebook["words"].name, notebook["hard"], notebook["sizes"]
        ('nyt', True, [2, 4])
        """
        if shell := get_ipython():
            kernel.guard(shell)
        report = cls(variables.get("out"))
        common = Kinds(report, usual or {}, most_answers)
        wanted = {*names.split(), *optional.split(), *kinds}
        wanted -= {name for name in optional.split() if variables[name] is None}
        kinds = common.by_name() | kinds
        for name in sorted(wanted, key=list(kinds).index):
            variables[name] = common.ready[name] = report.check(name, variables[name], kinds[name])
        report._unusual = naming.suffix(common.unusual())
        return report

    def check(self, name: str, value: Any, kind: Any, /, *arguments: Any, **settings: Any) -> Any:
        """A parameter's value as its `kind`, or one message that names the parameter.

        A kind is `bool`, `float`, a `range` of whole numbers, a tuple of names, or a function, which also
        gets the further arguments. `[kind]` is a list of them, which may come as text: "crane,slate".
        A run never overwrites a file that a run with other checked parameters wrote in the same folder.
        """
        read = parameters.read(name, value, kind, *arguments, **settings)
        self._checked[name] = naming.as_text(read is not None if name == "authors" else value)
        return read

    def variant(self, **settings: Any) -> None:
        """Put these in the name of each file that is saved from now on. False and None add nothing."""
        self._variant = naming.suffix(settings)

    def authors(self, wanted: bool | str, *, fits: bool = True) -> AuthorsInputs | None:
        """For a notebook's `authors` parameter: False, a folder, or True to download the files.

        Unless the notebook's other parameters leave an experiment that they fit, they are refused.
        `wordle reproduce` names its folder in the environment, to keep it out of the executed notebook.
        """
        return self.check("authors", wanted, authors, fits)

    def targets(self, targets: Targets, words: WordLists) -> Sequence[str]:
        """For `check`: the words that a `targets` parameter stands for."""
        return schedule([], words, targets, 1).targets

    def stored(self, path: PathLike) -> Path:
        """For `check`: a result's file, or a folder that holds some."""
        found = Path(located(str(path)))
        stored_results(found)
        return found

    def player(
        self,
        source: StrategyLike,
        words: WordLists,
        targets: Sequence[str],
        repeats: int,
        opener: Opener = None,
        hard: bool = False,
    ) -> Strategy:
        """For `check`: a strategy that can play these words, with a warning now if these games will take long."""

        def load() -> Strategy:
            chosen = with_options(source, opener, hard or None, None)
            return strategy(chosen, opener=ready(chosen, words).opening)

        # The forecast plays a few games, so it gets a copy of its own, in case a user's file keeps state.
        player = load()
        if words.rule:  # a strategy that was written for the official rule may fail under another
            simulate(player, words, targets=list(targets[:5]), repeats=1)
        if warning := long_work(player, words, targets, repeats):
            self.warn(warning)
        return player if player.built_in else load()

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
        stem, dot, ending = name.rpartition(".")
        stem, ending = (stem, ending.lower()) if dot and ending.lower() in FORMATS else (name, self._format)
        shown = _picture(figure, "png", DPI)
        if self.out:
            saved = shown if (ending, self._dpi) == ("png", DPI) else _picture(figure, ending, self._dpi)
            write_bytes(self._path(f"charts/{file_name(stem)}.{ending}"), saved)
        plt.close(figure)
        title = axes.get_title("left") or axes.get_title() or name
        display(Image(shown, metadata={"alt": " — ".join(title.splitlines())}))  # IPython 7 has no `alt=`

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
        name = naming.extended(name, self._unusual + self._variant)
        return naming.claim(self.out, name, self._checked) if self._checked else self.out / name


def _set_style() -> None:
    own = {key: mpl.rcParams[key] for key in mpl.rcParams if not key.startswith("backend")}
    own = {key: value for key, value in own.items() if value != mpl.rcParamsDefault[key]}
    sns.set_theme(context="paper", style="ticks", palette="colorblind", font_scale=1.1, rc=_STYLE)
    mpl.rcParams.update(own)


def _picture(figure: Figure, ending: str, dpi: int) -> bytes:
    picture = io.BytesIO()
    with mpl.rc_context({"svg.hashsalt": "wordle"}):  # without one, an SVG's ids are random
        figure.savefig(picture, format=ending, dpi=dpi, metadata=FORMATS[ending])
    return picture.getvalue()
