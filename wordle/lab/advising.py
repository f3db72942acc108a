"""Ask a strategy about a position that it need not have reached by itself."""

import numpy as np

from ..errors import WordleError
from ..game import Choice, Player, Remaining, ask, opening_move
from ..position import Position
from ..strategies import Pool
from .custom import for_game, per_game_code


def advise(player: Player, position: Position, rng: np.random.Generator | None) -> Choice:
    fresh, options = per_game_code(player.method), player.start.options
    if not position.candidates:
        raise WordleError(f"No word fits {position!r}, so {player.name} has no guess.")
    if rng is None and any(code.takes_rng for code in fresh.values()):
        raise WordleError(f"{player.name} takes an `rng`, so give it one after the position.")
    if player.opening and (fixed := opening_move(player.opening, position.history, options.hard)):
        return Choice([fixed])
    player = for_game(player, fresh, rng) if fresh else player
    if position.options.guess_from == "candidates":  # then only the position's own candidates are legal
        options = options._replace(listed=position.options.listed)
    if isinstance(player.method, Pool):
        remaining = Remaining(
            player._replace(start=Position(position.words, options)), position.candidates[0], supposed=True
        )
        for turn in position.history:
            remaining.narrow(turn)
        return remaining.choice()
    remembers = any(code.is_class for code in fresh.values())
    if remembers or options != position.options:  # it must see the same turns with its own options
        history, position = position.history, Position(position.words, options)
        for turn in history:
            if remembers and not opening_move(player.opening, position.history, options.hard):
                ask(player, position)
            position = position.following(turn)
    return ask(player, position)
