"""`wordle reproduce`: run the notebooks aside, and touch the results only when all have finished."""

import logging
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from ..engine.kernels.threads import thread_count
from ..errors import WordleError, whole_number
from ..system.files import check_writable
from ..system.progress import note
from ..words.authors import FOLDER_VARIABLE, authors_inputs
from .execute import Execution, NotebookError
from .manifest import MANIFEST, describe_run, digest, publish, read_manifest
from .runs import select

_MAX_KERNELS = 4


def reproduce(
    out: Path | None,
    only: list[str] | None,
    quick: bool,
    authors: bool | str | None,
    check: bool,
    seed: int | None,
) -> bool:
    """Returns whether every notebook ran and, with `check`, whether the tables are the same."""
    runs = select(only, bool(authors))
    kind = "-".join(["authors"] * bool(authors) + ["quick"] * quick) or "full"
    folder = _destination(out, kind)
    stored = read_manifest(folder)
    if check and (stored is None or stored["kind"] != kind):
        raise WordleError(f"{folder} has no {kind} results to check. Run without --check first.")
    if not check:
        check_writable(folder / MANIFEST)
    if seed is None:
        seed = stored["seed"] if stored and (check or only) else 0
    header = {"kind": kind, "seed": whole_number("seed", seed, 0, 2**63)}
    if only and stored and not check and (stored["kind"], stored["seed"]) != (kind, seed):
        raise WordleError(f"{folder} holds {stored['kind']} results with seed {stored['seed']}: --only would mix them.")
    environment = {"WORDLE_PROGRESS": "0"}
    if authors:
        environment[FOLDER_VARIABLE] = str(authors_inputs(authors if isinstance(authors, str) else None).folder)

    with tempfile.TemporaryDirectory(prefix="wordle-", ignore_cleanup_errors=True) as scratch:
        staging, executions = Path(scratch), []
        for run in runs:
            parameters = run.parameters | (run.quick if quick else {}) | ({"authors": True} if authors else {})
            parameters |= {"seed": seed} if run.seeded else {}
            executions.append(Execution(run, parameters, staging / run.name, environment))
        try:
            _execute(executions)
        except NotebookError as error:
            note(f"wordle: failed in {error}\nNothing in {folder} was changed.")
            return False
        made = {one.run.name: describe_run(one.parameters, one.folder) for one in executions}
        if check:
            return _same_tables(folder, made)
        publish(folder, staging, made, header, keep_others=bool(only))
    note(f"Wrote {sum(len(run['files']) for run in made.values())} files to {folder}.")
    return True


def _destination(out: Path | None, kind: str) -> Path:
    """Quick and authors' runs get a folder inside the results, unless `out` is theirs alone."""
    folder = out or Path("results")
    held = (read_manifest(folder) or {"kind": kind})["kind"]
    if kind == "full":
        return folder / kind if held == "authors" else folder
    return folder if out and held == kind else folder / kind


def _execute(executions: list[Execution]) -> None:
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    start, workers = time.monotonic(), min(thread_count(), _MAX_KERNELS)
    note(f"Running {len(executions)} notebook(s), {workers} at a time. The first run also compiles the kernels.")
    with ThreadPoolExecutor(workers) as pool:
        futures = {pool.submit(execution): execution for execution in executions}
        try:
            for number, future in enumerate(as_completed(futures), 1):
                future.result()
                note(f"[{number:>2}/{len(futures)}] {time.monotonic() - start:4.0f} s  {futures[future].run.name}")
        except KeyboardInterrupt:
            places = " and ".join(execution.place for future, execution in futures.items() if future.running())
            raise KeyboardInterrupt(f"It was in {places}. The results are unchanged.") from None
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for execution in executions:
                execution.stop()


def _same_tables(folder: Path, made: dict[str, Any]) -> bool:
    tables = {n: sha for run in made.values() for n, sha in run["files"].items() if n.endswith((".csv", ".json"))}
    differing = [name for name, sha in tables.items() if not (folder / name).is_file() or digest(folder / name) != sha]
    for name in differing:
        print(f"{'differs' if (folder / name).exists() else 'missing'}: {folder / name}")
    print(f"{len(tables) - len(differing)} of {len(tables)} tables and trees are byte for byte the same.")
    return not differing
