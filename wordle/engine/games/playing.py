"""Play games the quickest way that gives what playing them one at a time would."""

import itertools
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...errors import StrategyError, note
from ...game import Choice, Player, ask, starting_ids
from ...lab.custom import per_game_code
from ...position import Position
from ...strategies import Pool
from .evidence import DRAWS, KEEPS_STATE, UNSEEN, VARIES, Evidence
from .one_by_one import GameByGame, Games, Played
from .shared_pools import SharedPool
from .shared_positions import play_together

_SAMPLE = 100  # about so many calls are made a second time
_WATCHED_GAMES = 12  # whose positions they come from

_DRAW_FROM_RNG = (
    "To let the seed fix its games, give the function an argument `rng` and draw from that. To draw at full speed, "
    'return all the equally good guesses or {word: weight}, or give a scoring function pick="weighted".'
)
_ADVICE = {
    DRAWS: _DRAW_FROM_RNG,
    VARIES: _DRAW_FROM_RNG,
    KEEPS_STATE: (
        "That state carries into the next game. For a fresh state in each game, pass the class and not an instance of "
        "it. To remember results at full speed, use functools.cache, and leave out any counting of calls."
    ),
    UNSEEN: "Read what it needs beforehand, or behind functools.cache.",
}


def play(player: Player, games: Games, quiet: bool = False) -> Played:
    """With `quiet`, there is no note on why the games cannot share calls."""
    one_by_one = GameByGame(player)
    if games.record and len(games.answers) == 1:
        return one_by_one.play(games)
    evidence = Evidence({name: part for name, part in vars(player.method).items() if name != "plan"})
    reason: str | None
    if fresh := per_game_code(player.method).values():
        reason = f"each game has its own {'`rng`' if any(code.takes_rng for code in fresh) else 'instance'}"
    elif isinstance(player.method, Pool):
        _sample_pool(player, evidence)
        shared, reason = _try(lambda: SharedPool(player, games.answers).play(player.opening, games), evidence, True)
    else:
        # The first game is really played, so that state which shows at once has not been disturbed by any probing.
        one_by_one.play(games.part(slice(1)))
        if reason := evidence.change():
            games = games.part(slice(1, None))
        else:
            shared, reason = _try(partial(_share_positions, player, games, one_by_one, evidence), evidence, False)
            one_by_one = GameByGame(player)
    if not reason:
        assert shared is not None
        return shared
    if not quiet:
        _explain(player.name, reason)
    played = one_by_one.play(games)
    unsure = reason in (DRAWS, VARIES, UNSEEN) or evidence.change() == DRAWS
    return played._replace(sampled=played.sampled or unsure, unshared=reason)


def _try(share: Callable[[], Played], evidence: Evidence, may_keep_state: bool) -> tuple[Played | None, str | None]:
    """The games with shared calls, or why they cannot stand."""
    try:
        return share(), evidence.objection(may_keep_state)
    except StrategyError:  # a fault that sharing brought about is no fault of the strategy's
        if reason := evidence.objection(may_keep_state):
            return None, reason
        raise


def _share_positions(player: Player, games: Games, first_game: GameByGame, evidence: Evidence) -> Played:
    """Play together, and let the evidence hear the positions of a few games."""
    watched = np.zeros(len(games.answers), bool)
    watched[:: len(watched) // _WATCHED_GAMES + 1] = True
    known, late = first_game.heard, []

    def hear(position: Position, choice: Choice) -> None:
        evidence.heard(partial(ask, player, position), choice)

    def asking(position: Position, numbers: np.ndarray) -> Choice:
        choice = known.get(position.history) or ask(player, position)
        if position.history and watched[numbers].any():
            hear(position, choice)
            late.extend([(position, choice)] if len(position.candidate_ids) <= 10 else [])
        return choice

    began = time.process_time()
    played = play_together(player, games, asking)
    for position, choice in itertools.islice(itertools.cycle(late), max(_SAMPLE - len(late), 0)):
        hear(position, choice)
    # The first position often costs more than all the others together. It is asked again only if it is cheap.
    if () in known and first_game.first_seconds < max(0.02, (time.process_time() - began) / 20):
        for _ in range(5 if len(player.start.candidate_ids) > 10 else _SAMPLE):
            hear(player.start, known[()])
    return played


def _sample_pool(player: Player, evidence: Evidence) -> None:
    """Score some words, and try the rule on some tiles, for the evidence to hear."""
    assert isinstance(player.method, Pool)
    ids, text = starting_ids(player), player.start.words.coded.text
    words = text[ids[np.linspace(0, len(ids) - 1, 2 * _SAMPLE).astype(int)]].tolist()
    questions = [partial(_outcome, player.method.score, word) for word in words]
    for number, (word, guess) in enumerate(zip(words, words[::-1], strict=True) if player.method.keep else ()):
        place = number % len(word)
        questions.append(partial(_outcome, player.method.keep, word, place, guess[place], "BYG"[number % 3]))
    for question in questions:
        evidence.heard(question, question())


def _outcome(function: Any, *arguments: Any) -> str:
    """An error is an outcome too. It is reported only if a game meets it."""
    try:
        return repr(function(*arguments))
    except (Exception, SystemExit) as error:
        return type(error).__name__


def _explain(name: str, reason: str) -> None:
    message = f"{name} is played game by game, which is slower, because {reason}. {_ADVICE.get(reason, '')}".strip()
    if reason in (DRAWS, VARIES):
        warnings.warn(message, stacklevel=6)
    else:
        note(message)
