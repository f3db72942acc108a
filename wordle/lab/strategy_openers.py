"""Rank openers for a strategy, by playing it from each."""

import hashlib
from collections.abc import Iterator
from importlib.metadata import version

import numpy as np
import pandas as pd

from .. import feedback
from ..display.progress import progress
from ..engine.endings import CannotRememberError, Endings, can_remember
from ..engine.playing import Runner
from ..engine.watch import Watch
from ..errors import WordleError, note, plural, watched
from ..files.disk import PathLike
from ..files.notation import split_opening
from ..game import Player
from ..patterns.threads import in_threads
from ..position import where
from ..solver import rankings
from ..solver.checkpoint import Finding, Header, Journal, header_for, journal
from ..solver.version import package_checksum
from ..wordlists import WordLists
from .result import Result
from .rounds import Rounds, play_rounds
from .setting import Setting
from .simulate import check_size, result_of
from .strategy import Strategy, strategy


def rank_played(
    chosen: Strategy,
    setting: Setting,
    openers: list[str],
    *,
    objective: str | None,
    repeats: int,
    seed: int,
    checkpoint: PathLike | bool,
) -> pd.DataFrame:
    """Play every target from each of the `openers`. The other arguments are those of `rank_openers`."""
    if chosen.opener:
        raise WordleError(f"{chosen} has its own opener. Leave that out, so that others can be tried.")
    words = setting.words
    objective = _objective(objective, setting)
    check_size(setting, repeats, seed, record=False)
    size = len(split_opening(openers[0], words.length))
    code = _code_checksum(chosen, words)
    if code is None and checkpoint:
        note("A sweep of your own code starts afresh in every run, since all that it reads may have changed.")
        if checkpoint is True:
            checkpoint = False

    sweep = _Sweep(chosen, setting, int(repeats), int(seed))

    def play(opener: str) -> Finding:
        with watched(_Silence()):
            result = sweep.result(split_opening(opener, words.length))
        figures = {
            "games": len(result),
            "exact": result.exact,
            "margin": result.margin,
            "weighted_mean": result.weighted_mean,
            "weighted_margin": result.weighted_margin,
            "code": code,
        }
        return Finding(opener, result.total, True, figures)

    def findings(waiting: list[str]) -> Iterator[Finding]:
        """The first opener shows how the rest can be played. A user's code is only called from the caller's thread."""
        yield from map(play, waiting[:1])
        if code and sweep.endings:
            with words.splitter.keeping_patterns():
                yield from in_threads(play, waiting[1:])
        else:
            yield from map(play, waiting[1:])

    header = _header(chosen, setting, size, int(repeats), int(seed))
    with journal(checkpoint, header, lambda finding: bool(finding.figures)) as kept:
        waiting = _still_to_play(openers, kept, code)
        with progress("openers", len(openers), "openers", initial=len(openers) - len(waiting)) as bar:
            for finding in findings(waiting):
                kept.add([finding])
                bar.update()

    table = rankings.played([kept.findings[opener] for opener in openers], objective)
    heading = rankings.setting(str(setting.placed(chosen)), size, words)
    mode = "hard mode" if setting.hard else "normal mode"
    if setting.after:
        heading += f", counting the guesses {where(setting.after)}"
    if setting.limit:
        mode += f", a limit of {setting.limit} with a lost game as one more"
    table.attrs["search"] = f"{heading}, for {rankings.aim(objective)}, {mode}, {repeats} × each, seed {seed}"
    return table


class _Sweep:
    """Plays a strategy from one opener after another.

    The first is played as `simulate` would, with all its checks. If the games were fixed and could share their calls,
    and the strategy sees only candidates, the other openers share their `endings` too.
    """

    def __init__(self, chosen: Strategy, setting: Setting, repeats: int, seed: int) -> None:
        self.endings: Endings | None = None
        self._chosen = chosen
        self._setting = setting
        self._repeats = repeats
        self._seed = seed
        self._is_first = True
        self._watch: Watch | None = None

    def result(self, opening: tuple[str, ...]) -> Result:
        setting = self._setting
        chosen = strategy(self._chosen, opener=opening)
        player = setting.player(chosen)
        rounds = self._remembered(player, opening)
        if rounds is None:
            runner = Runner(player, self._watch)
            self._watch = runner.watch
            rounds = play_rounds(runner, setting, self._repeats, self._seed)
            if self._is_first and rounds.deterministic and not runner.by_game and can_remember(player):
                self.endings = Endings(player, runner.watch, checks=chosen.per_game is None)
            self._is_first = False
        return result_of(chosen, setting, player, self._seed, rounds)

    def _remembered(self, player: Player, opening: tuple[str, ...]) -> Rounds | None:
        setting = self._setting
        if (endings := self.endings) is None:
            return None
        position = player.start.through(setting.after)
        try:
            lengths = endings.lengths(position, opening).astype(np.int32)
        except CannotRememberError:
            self.endings = None
            return None
        if setting.limit:
            lengths = np.minimum(lengths, setting.limit + 1 - len(setting.after))
        by_target = lengths[position.left.ids.searchsorted(setting.target_ids)]
        return Rounds(np.repeat(by_target[:, None], self._repeats, axis=1), deterministic=True)


def _objective(name: str | None, setting: Setting) -> str:
    """The figure to rank by."""
    if name is None:
        name = "weighted" if setting.weights else "total"
    if name == "total" or (name == "weighted" and any(setting.weights or ())):
        return name
    raise WordleError(
        f"The objective {name} does not apply here. A strategy's openers are ranked by `total`, "
        "or by `weighted` if --weights gives the answers some weight."
    )


def _header(chosen: Strategy, setting: Setting, size: int, repeats: int, seed: int) -> Header:
    words = setting.words
    played = [str(chosen), setting.after and where(setting.after), setting.limit and f"with a limit of {setting.limit}"]
    play = {
        "name": " ".join(map(str, filter(None, played))),
        "seed": seed,
        "repeats": repeats,
        "weights_sha256": words.provenance["weights_sha256"],
        "language": words.language,
    }
    rule = words.provenance.get("feedback_sample_sha256")  # only a built-in rule resumes, and `code` covers that
    return header_for(words, rule, hard=setting.hard, guess_from=chosen.guess_from, size=size, strategy=play)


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
