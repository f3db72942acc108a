"""Rank openers for a strategy, by playing it from each."""

import hashlib
from pathlib import Path

import pandas as pd

from .. import feedback, game, strategies
from ..errors import WordleError, note, plural
from ..files.disk import PathLike
from ..position import Position
from ..solver import rankings
from ..solver.checkpoint import VERSION_1_RULES, Finding, Journal, journal, path_of
from ..solver.sweep import Cutoff, Trial, local_workers, sweep
from ..wordlists import identity
from .catalogue import StrategyLike, strategy, with_options
from .claims import settings_of
from .opener_trials import OpenerTrial

_REPLAYED = 5


def rank_played(
    start: Position, chosen: list[str], size: int, top: int | None, checkpoint: PathLike | bool,
    source: StrategyLike, guess_from: str | None, repeats: int | None, seed: int | None,
) -> pd.DataFrame:  # fmt: skip
    words, repeats, seed = start.words, 1 if repeats is None else repeats, seed or 0
    named = strategy(source)
    player = with_options(named, None, start.hard or None, guess_from)
    play = OpenerTrial(player, words, seed, repeats)

    def trial(opener: str, beta: int) -> list[Finding]:
        figures = play(tuple(opener.split("+")))._asdict()
        return [Finding(opener, figures.pop("total"), True, figures)]

    ours = player.built_in and words.rule is None
    if checkpoint is True and not ours:
        note("Your own code may change between runs, so nothing is kept unless you name a --checkpoint FILE.")
        checkpoint = False
    settings = settings_of(player, words, seed) | {"repeats": repeats}
    header = identity(words.provenance) | {"hard": start.hard, "guess_from": guess_from}
    header |= VERSION_1_RULES | {"size": size, "strategy": settings}
    code = _checksum_of_core() if ours else None
    queue, path = chosen or list(start.guesses), path_of(checkpoint, header | {"code_sha256": code})
    with (
        journal(path, header, lambda finding: bool(finding.figures), {"code_sha256": code}) as book,
        local_workers(trial) as workers,
    ):
        unchecked = _replay(book, queue, trial)
        if code and book.header.get("code_sha256") == code:
            unchecked = set()
        sweep(queue, Cutoff(None), book, workers, pioneers=0)
    table = rankings.played([book.findings[opener] for opener in queue])
    if unchecked:
        table.loc[table["opener"].isin(unchecked), "status"] = "resumed"
        note(
            f"The status `resumed` marks {plural(len(unchecked), 'row')} taken from {path} and not played again. "
            "If the strategy, or anything that it reads, has changed since, give another --checkpoint."
        )
    table = table[table["rank"] <= top] if top else table
    mode = f"{'hard' if player.hard else 'normal'} mode"
    mode += "" if guess_from in (None, "all") else f", guessing only {guess_from}"
    table.attrs["search"] = f"{rankings.setting(str(named), size, words)}, {mode}, {repeats} × each, seed {seed}"
    return table


def _checksum_of_core() -> str:
    """The files that define a built-in's games, which users are invited to edit."""
    text = b"".join(Path(str(module.__file__)).read_bytes() for module in (feedback, strategies, game))
    return hashlib.sha256(text).hexdigest()


def _replay(book: Journal, queue: list[str], trial: Trial) -> set[str]:
    """Play a few of the stored openers again, which must give the same totals. Returns the others."""
    stored = [opener for opener in queue if opener in book.findings]
    sample = stored[:: len(stored) // (_REPLAYED + 1) + 1]
    for opener in sample or list(book.findings)[:1]:
        if trial(opener, 0)[0].cost != book.findings[opener].cost:
            raise WordleError(f"The strategy no longer plays as it did for {book.path}. Give another --checkpoint.")
    return set(stored) - set(sample)
