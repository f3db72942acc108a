"""Play every strategy in a folder, each in a process of its own, so that none can cost the others their rows."""

import json
import numbers
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from ..display.progress import progress
from ..errors import WordleError
from ..files.disk import PathLike
from ..files.folders import expanded
from ..files.notation import Opener
from ..files.user_code import pickled_with
from ..wordlists import Words
from .books import BookLike
from .comparison import Comparison
from .referee import FINISHED, Request, Verdict, result_file
from .result import Result
from .saved_results import load_result
from .setting import After, Targets, setting_for
from .simulate import check_size
from .strategy import OPTIONS, with_options


class Tournament(Comparison):
    """A comparison of the entries that finished, with a row for each of the others too. `tournament` makes one.

    Attributes:
        results: The `Result` of each entry that finished, by its file's name, with the lowest mean first.
    """

    def __init__(self, results: Mapping[str, Result], verdicts: Mapping[str, Verdict]) -> None:
        super().__init__(results)
        self._verdicts = verdicts

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each file: the figures of a comparison, its `seconds`, its `status`, and any failure's `cause`.

        The status is `finished`, `syntax error`, `no strategy`, `exception`, `exit`, `illegal word`, `refused`,
        `crash`, `too much memory` or `time-out`. The entries that finished come first, and the others have no figures.
        """
        figures = self._figures()
        names = [*self.results, *sorted(set(self._verdicts) - set(self.results))]
        verdicts = pd.DataFrame([self._verdicts[name] for name in names], pd.Index(names, name="strategy"))
        return figures.astype({"games": "Int64", "worst": "Int64"}).reindex(verdicts.index).join(verdicts)

    def _shown(self) -> list[pd.DataFrame]:
        """A cause is too long for a column, so it stands in the key."""
        table, *others = super()._shown()
        return [table.drop(columns="cause").assign(seconds=table["seconds"].round(1)), *others]

    def _key(self) -> list[str]:
        failed = self.table[self.table["status"] != FINISHED]
        return [*(f"{name}: {cause}" for name, cause in failed["cause"].items()), *super()._key()]


def tournament(
    folder: PathLike,
    words: Words | None = None,
    *,
    name: str = "play",
    timeout: float = 300,
    memory: float = 2000,
    targets: Targets = None,
    repeats: int = 1,
    seed: int = 0,
    target_seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
    per_game: bool | None = None,
    limit: int | None = None,
    after: After = (),
    record: bool = False,
) -> Tournament:
    """Play the strategy in each Python file of a folder, on all cores. This is no sandbox: the files are run.

    A file whose name starts with `_` is no entry. The other arguments are those of `simulate`, for every entry.

    Args:
        folder: Where the files are.
        name: The function or class in each file.
        timeout: The seconds that each entry may take.
        memory: The megabytes that each entry may hold.

    >>> from pathlib import Path
    >>> _ = Path("first.py").write_text("def play(candidates): return candidates[0]")
    >>> _ = Path("broken.py").write_text("def play(candidates): return 'zzz'")
    >>> tournament(".", ["cat", "cot"]).table["status"].to_dict()
    {'first.py': 'finished', 'broken.py': 'illegal word'}
    """
    files = _entries(folder)
    if not name.isidentifier():
        raise WordleError(f"name is that of a function or class in each file, such as play, and cannot be {name!r}.")
    for option, value in {"timeout": timeout, "memory": memory}.items():
        if not isinstance(value, numbers.Real) or not value > 0:
            raise WordleError(f"{option} must be a number above zero, not {value!r}.")
    # The options are checked on a built-in, so that a bad one is an error of the request and not of every entry.
    model = with_options("random", opener, hard, guess_from, book, per_game)
    setting = setting_for([model], words, targets=targets, target_seed=target_seed, after=after, limit=limit)
    check_size(setting, repeats, seed, record)
    setting.player(model)

    unset = with_options("random")
    options = {option: getattr(model, option) for option in OPTIONS if getattr(model, option) != getattr(unset, option)}
    plain = replace(setting, words=replace(setting.words))  # without the tables that the lists have built
    with tempfile.TemporaryDirectory(prefix="wordle-") as place:
        request = Request(files, name, options, plain, repeats, seed, record, timeout, memory, Path(place))
        verdicts = dict(_refereed(request))
        finished = [file for file in files if verdicts[file.name].status == FINISHED]
        return Tournament({file.name: load_result(result_file(request, file)) for file in finished}, verdicts)


def _entries(folder: PathLike) -> list[Path]:
    path = expanded(folder)
    if not path.is_dir():
        raise WordleError(f"{path} is not a folder. A tournament takes a folder with a Python file for each entry.")
    files = sorted(file.absolute() for file in path.iterdir() if file.suffix.lower() == ".py" and file.is_file())
    if not (files := [file for file in files if not file.name.startswith(("_", "."))]):
        raise WordleError(f"The folder {path} has no Python file to play.")
    return files


def _refereed(request: Request) -> Iterator[tuple[str, Verdict]]:
    """Each file's name and verdict, from a referee in a new Python. It ends every entry once its input is closed."""
    try:
        (request.place / "request").write_bytes(pickled_with(request, request.setting.words.rule))
    except (pickle.PicklingError, TypeError) as error:
        raise WordleError(f"The feedback rule cannot be sent to the entries' processes: {error}.") from None
    environment = os.environ | {
        "PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED") or "0",
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)]),
        "WORDLE_PROGRESS": "0",
    }
    # -P keeps the working folder out of its imports, since an entry there may be called random.py.
    command = [sys.executable, "-P", "-m", f"{__package__}.referee", str(request.place)]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as referee,
        progress("tournament", len(request.files), "entries") as bar,
    ):
        assert referee.stdin
        assert referee.stdout
        try:
            for _ in request.files:
                if not (line := referee.stdout.readline()):
                    raise WordleError("The tournament's own process was stopped before every entry had played.")
                file, *verdict = json.loads(line)
                yield file, Verdict(*verdict)
                bar.update()
        finally:
            referee.stdin.close()
            referee.wait()
