"""Rank openers for a strategy, by playing it from each."""

import hashlib
from importlib.metadata import version

import pandas as pd

from .. import feedback
from ..display.progress import progress
from ..errors import WordleError, note, plural, watched, whole_number
from ..files.disk import PathLike
from ..solver import rankings
from ..solver.checkpoint import Finding, Header, Journal, header_for, journal
from ..solver.version import package_checksum
from ..wordlists import WordLists
from .setting import Setting
from .simulate import MAX_GAMES, run
from .strategy import Strategy, strategy


def rank_played(
    chosen: Strategy,
    words: WordLists,
    openers: list[str],
    *,
    objective: str | None,
    repeats: int,
    seed: int,
    checkpoint: PathLike | bool,
) -> pd.DataFrame:
    """Play every answer from each of the `openers`. The other arguments are those of `rank_openers`."""
    if chosen.opener:
        raise WordleError(f"{chosen} has its own opener. Leave that out, so that others can be tried.")
    objective = _objective(objective, words)
    repeats = whole_number("repeats", repeats, 1, MAX_GAMES)
    seed = whole_number("seed", seed, 0, 2**63)
    setting = Setting.of(words, hard=chosen.hard)
    size = len(openers[0].split("+"))
    code = _code_checksum(chosen, words)
    if code is None and checkpoint:
        note("A sweep of your own code starts afresh in every run, since all that it reads may have changed.")
        if checkpoint is True:
            checkpoint = False

    def play(opener: str) -> Finding:
        with watched(_Silence()):
            result = run(strategy(chosen, opener=opener), setting, repeats, seed)
        figures = {
            "games": len(result),
            "exact": result.exact,
            "margin": result.margin,
            "weighted_mean": result.weighted_mean,
            "code": code,
        }
        return Finding(opener, result.total, True, figures)

    header = _header(chosen, words, size, repeats, seed)
    with journal(checkpoint, header, lambda finding: bool(finding.figures)) as kept:
        waiting = _still_to_play(openers, kept, code)
        with progress("openers", len(openers), "openers", initial=len(openers) - len(waiting)) as bar:
            for opener in waiting:
                kept.add([play(opener)])
                bar.update()

    table = rankings.played([kept.findings[opener] for opener in openers], objective)
    heading = rankings.setting(str(setting.placed(chosen)), size, words)
    mode = "hard mode" if chosen.hard else "normal mode"
    table.attrs["search"] = f"{heading}, for {rankings.aim(objective)}, {mode}, {repeats} × each, seed {seed}"
    return table


def _objective(name: str | None, words: WordLists) -> str:
    """The figure to rank by."""
    if name is None:
        name = "weighted" if words.weights else "total"
    if name == "total" or (name == "weighted" and any(words.weights.get(word) for word in words.answers)):
        return name
    raise WordleError(
        f"The objective {name} does not apply here. A strategy's openers are ranked by `total`, "
        "or by `weighted` if --weights gives the answers some weight."
    )


def _header(chosen: Strategy, words: WordLists, size: int, repeats: int, seed: int) -> Header:
    play = {
        "name": str(chosen),
        "seed": seed,
        "repeats": repeats,
        "weights_sha256": words.provenance["weights_sha256"],
        "language": words.language,
    }
    rule = words.provenance.get("feedback_sha256")
    return header_for(words, rule, hard=chosen.hard, guess_from=chosen.guess_from, size=size, strategy=play)


def _code_checksum(chosen: Strategy, words: WordLists) -> str | None:
    """A checksum of the code that plays the games. A user's code may read anything, so it has none."""
    rule_is_ours = words.rule is None or getattr(words.rule, "__module__", None) == feedback.__name__
    if not (chosen.built_in and rule_is_ours):
        return None
    parts = [package_checksum(), version("numpy"), version("wordfreq")]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def _still_to_play(openers: list[str], kept: Journal, code: str | None) -> list[str]:
    """A stored row stands only if the code that played it is known to be the same."""
    stored = {opener: kept.findings[opener].figures or {} for opener in openers if opener in kept.findings}
    settled = {opener for opener, figures in stored.items() if code and figures.get("code") == code}
    if settled:
        note(f"Resuming: {len(settled):,} of {len(openers):,} openers are already settled.")
    if code and len(stored) > len(settled):
        note(f"The package has changed, so it plays {plural(len(stored) - len(settled), 'stored opener')} again.")
    return [opener for opener in openers if opener not in settled]


class _Silence:
    """Keeps each opener's own progress from being shown, since the sweep has one bar for all."""

    def note(self, message: str) -> None:
        pass

    def tick(self, label: str, done: int, total: int) -> None:
        pass
