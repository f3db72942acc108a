"""Games of a strategy that is asked about each position. Games that share a position share the call."""

from collections.abc import Iterable, Mapping

import numpy as np

from ..errors import StrategyError
from ..feedback import Turn, decode
from ..position import Position
from ..strategies.base import Chooser
from ..system.progress import progress
from .games import Games, Played, describe
from .kernels.bits import draw
from .opening import opening_move
from .splits import colours_against, groups
from .state import Rules, State

MAX_STALL = 100  # guesses in a row that rule nothing out


def play_chooser(player: Chooser, games: Games) -> Played:
    words, chosen = games.words, games.strategy
    rules = Rules(chosen.hard, chosen.guess_from or player.guess_from, player.reading, player.listed)
    turns = np.zeros(len(games.targets), np.int32)
    paths: list[tuple[str, ...]] = [()] * len(turns) if games.record else []
    sampled, start = False, Position(State.start(words, rules))
    # Each entry: a position, the games that reach it, and the last position that made progress.
    waiting = [(start, np.arange(len(turns)), start)]
    with progress(str(chosen), len(turns), "games") as bar:
        while waiting:
            position, players, stuck = waiting.pop()
            turn = len(position.history)
            if turn - len(stuck.history) >= MAX_STALL:
                raise StrategyError(
                    f"{chosen.name} makes no progress {_where(stuck)}: {MAX_STALL} guesses in a row ruled "
                    f"nothing out, the last being {position.history[-1].guess!r}. It must play a candidate in the end."
                )
            fixed = opening_move(chosen.opener, position.history, chosen.hard)
            options = [fixed] if fixed else _ask(player, chosen.name, position)
            sampled |= len(options) > 1
            picks = groups(draw(games.streams[players], turn, len(options)), players) if options[1:] else [(0, players)]
            for pick, together in picks:
                guess = options[pick]
                codes = colours_against(
                    words.coded.letters[words.coded.index[guess]], words.coded.letters[games.targets[together]]
                )
                for code, alike in groups(codes, together):
                    if code == 3**words.length - 1:
                        turns[alike] = turn + 1
                        bar.update(len(alike))
                        for game in alike if games.record else ():
                            paths[game] = (*(earlier.guess for earlier in position.history), guess)
                    else:
                        played = Turn(guess, decode(code, words.length))
                        child = Position(
                            position.state.child(played, position.state.fitting(position.state.ids, played))
                        )
                        waiting.append(
                            (child, alike, stuck if len(child.state.ids) == len(position.state.ids) else child)
                        )
    return Played(turns, paths, sampled)


def _where(position: Position) -> str:
    return repr(position)[1:-1]


def _ask(player: Chooser, name: str, position: Position) -> list[str]:
    """The strategy's guesses, checked, and sorted so that the order in which it gave them cannot matter."""
    try:
        answer = player.choose(position)
        options = list(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]
    except (Exception, SystemExit) as error:
        raise StrategyError(f"{name} failed {_where(position)}: {describe(error)}.") from error
    if isinstance(answer, Mapping):
        raise StrategyError(f"{name} returned a dict {_where(position)}. Return only the best word or words.")
    if answer is None or not options:
        raise StrategyError(f"{name} returned no guess {_where(position)}.")
    if answer is position.__dict__.get("candidates"):
        return options
    for word in options:
        if refusal := position.state.refusal(word):
            choice = "the position itself" if word is position else repr(word)
            raise StrategyError(f"{name} chose {choice} {_where(position)}, but {refusal}.")
    return sorted(set(map(str, options)))
