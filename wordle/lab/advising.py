"""Ask a player about a position that it need not have reached by itself."""

from dataclasses import replace

import numpy as np

from ..choices import Choice
from ..engine.one_by_one import renewed
from ..errors import WordleError
from ..game import Player, Remaining, choice_in
from ..position import Position
from ..strategies import Pool


def advise(player: Player, position: Position, rng: np.random.Generator | None, remembers: bool) -> Choice:
    """What the player might play. One that `remembers` is first shown each earlier position of the game."""
    if not position.left:
        raise WordleError(f"No word fits {position!r}, so {player.name} has no guess.")
    if fixed := player.book.move(position.history, player.start.hard):
        return Choice([fixed])
    if player.renew:
        player = renewed(player, rng or np.random.default_rng(0))
    beginning = position
    while beginning.parent:
        beginning = beginning.parent
    if position.options.guess_from == "candidates":  # then only the position's own candidates are legal
        player = player._replace(start=replace(player.start, left=beginning.left))
    if isinstance(player.method, Pool):
        remaining = Remaining(player, position.left[0], supposed=True)
        for turn in position.history:
            remaining.narrow(turn)
        return remaining.choice()
    starts_alike = player.start.options == position.options and len(player.start.left) == len(beginning.left)
    if starts_alike and not remembers:
        return choice_in(position, player)
    own = player.start  # it must see the same turns from its own start
    for turn in position.history:
        if remembers and not player.book.move(own.history, own.hard):
            choice_in(own, player)
        own = own.following(turn)
    return choice_in(own, player)
