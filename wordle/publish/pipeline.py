"""`wordle reproduce`: run the notebooks aside, and touch the results only when all have finished."""

import errno
import os
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..errors import WordleError, note, whole_number
from ..files.disk import digest, writing
from ..files.folders import expanded
from ..lab.authors import FOLDER_VARIABLE, authors_inputs
from .execute import NotebookError, execute
from .folder import claimed, install
from .manifest import KINDS, describe_run, listed, read_manifest, write_manifest
from .processes import jupyter_environment
from .runs import Run, select

SITE = "site"


def reproduce(flags: Namespace) -> bool:
    """Do what the flags ask. Returns whether every notebook ran and, with --check, the tables are the same."""
    runs = select(flags.only, bool(flags.authors))
    charts = _chart_settings(flags)
    kind = KINDS[bool(flags.authors), flags.quick]
    folder = _destination(flags.out, kind)
    with ExitStack() as stack:
        if not flags.check:
            stack.enter_context(claimed(folder))
        stored = read_manifest(folder)
        seed = _seed(flags, kind, folder, stored)
        runs = [run._replace(parameters=_parameters(run, flags, seed)) for run in runs]
        environment = _environment(flags, charts)
        stack.enter_context(writing("a temporary folder (TMPDIR)"))
        temporary = tempfile.TemporaryDirectory(prefix="wordle-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(temporary)).absolute()
        try:
            execute(runs, scratch, environment)
        except NotebookError as error:
            note(f"wordle: failed in {error}\nNothing in {folder} was changed.")
            if os.strerror(errno.ENOSPC) in str(error):
                note(f"The notebooks run in {scratch.parent}: make room there, or set TMPDIR.")
            return False
        made = {run.name: describe_run(dict(run.parameters), charts, scratch / run.name) for run in runs}
        if flags.check:
            return _same_tables(folder, made)
        before = stored["runs"] if stored else {}
        after = before | made if flags.only else made
        finished = _gathered(made, scratch)
        write_manifest(finished, kind, seed, after)
        current = listed(after)
        outdated = {name: checksum for name, checksum in listed(before).items() if name not in current}
        _publish(finished, folder, outdated)
        note(f"Wrote {len(listed(made))} files to {folder}.")
        if flags.html:
            _publish_site(folder, scratch / SITE)
        elif (folder / SITE).is_dir():
            note(f"{folder / SITE} is from an earlier run. Add --html to renew it.")
    return True


def _chart_settings(flags: Namespace) -> dict[str, Any]:
    """The format and resolution that were asked for, once it is clear that they can be used."""
    if flags.dpi is not None:
        whole_number("--dpi", flags.dpi, 10, 2400)
    for name in ("format", "dpi", "html"):
        if flags.check and getattr(flags, name):
            raise WordleError(f"--check compares tables and writes nothing, so it cannot use --{name}.")
    if flags.dpi and flags.format in ("svg", "pdf"):
        raise WordleError(f"{flags.format.upper()} is sharp at any size. Leave out --dpi, or use --format png.")
    return {name: value for name in ("format", "dpi") if (value := getattr(flags, name))}


def _environment(flags: Namespace, charts: dict[str, Any]) -> dict[str, str]:
    environment = jupyter_environment()
    for name, value in charts.items():
        environment[f"WORDLE_CHART_{name.upper()}"] = str(value)
    if flags.authors:
        environment[FOLDER_VARIABLE] = str(authors_inputs(None if flags.authors is True else flags.authors).folder)
    return environment


def _destination(out: Path | None, kind: str) -> Path:
    """Quick and authors' runs get a folder inside the results, unless `out` is theirs alone."""
    folder = expanded(out or "results")
    held = (read_manifest(folder) or {"kind": kind})["kind"]
    if kind == "full":
        return folder / kind if held == "authors" else folder
    return folder if out and held == kind else folder / kind


def _seed(flags: Namespace, kind: str, folder: Path, stored: dict[str, Any] | None) -> int:
    """The seed to play with, once it is clear that this run and the stored one go together."""
    if flags.check and (stored is None or stored["kind"] != kind):
        raise WordleError(f"{folder} has no {kind} results to check. Run without --check first.")
    default = stored["seed"] if stored and (flags.check or flags.only) else 0
    seed = whole_number("seed", default if flags.seed is None else flags.seed, 0, 2**63)
    if flags.only and stored and not flags.check and (stored["kind"], stored["seed"]) != (kind, seed):
        raise WordleError(f"{folder} holds {stored['kind']} results with seed {stored['seed']}: --only would mix them.")
    return seed


def _parameters(run: Run, flags: Namespace, seed: int) -> dict[str, Any]:
    parameters = dict(run.parameters)
    if flags.quick:
        parameters |= run.quick
    if flags.authors:
        parameters["authors"] = True
    if run.seeded:
        parameters["seed"] = seed
    return parameters


def _gathered(made: dict[str, Any], scratch: Path) -> Path:
    """One folder with the files of all the runs."""
    together = scratch / "finished"
    for run, entry in made.items():
        for name in entry["files"]:
            if (together / name).exists():
                raise WordleError(f"{run} and another notebook both write {name}. Give one of them another name.")
            (together / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / run / name).rename(together / name)
    return together


def _publish(finished: Path, folder: Path, outdated: dict[str, str]) -> None:
    try:
        install(finished, folder, outdated)
    except WordleError as error:
        # A new name needs no room on the disk, and takes them out of the folder that is about to be removed.
        kept = finished.rename(f"{finished.parent}-results")
        raise WordleError(f"{error} The new results are kept in {kept}.") from None


def _publish_site(folder: Path, draft: Path) -> None:
    from .site.pages import write_site  # nbconvert is slow to import

    write_site(folder, draft / SITE)
    install(draft, folder, {})
    note(f"The site starts at {folder / SITE / 'index.html'}.")


def _same_tables(folder: Path, made: dict[str, Any]) -> bool:
    tables = {name: checksum for name, checksum in listed(made).items() if name.endswith((".csv", ".json"))}
    differing = [name for name, sha in tables.items() if not (folder / name).is_file() or digest(folder / name) != sha]
    for name in differing:
        print(f"{'differs' if (folder / name).exists() else 'missing'}: {folder / name}")
    print(f"{len(tables) - len(differing)} of {len(tables)} tables and trees are byte for byte the same.")
    return not differing
