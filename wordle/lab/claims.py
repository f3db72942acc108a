"""What a result or a tree records about how it was made. A proof is claimed only for the game that was proven."""

from collections.abc import Sequence
from typing import Any

from .. import __version__
from ..display.names import recorded as recorded_field
from ..files.lists import checksum
from ..game import Player
from ..trees.tree import Tree
from ..wordlists import WordLists, same_game
from .descriptions import is_plain, recorded
from .searching import Search
from .strategy import OPTIONS, Strategy, strategy

_OF_A_SEARCH = ("proven", "search", "objective", "total", "wins", "max_guesses")


def searched_tree(player: Player) -> Tree | None:
    """The tree that a strategy finds by search, if it is of that kind."""
    if isinstance(player.method, Search) and player.method.whole:
        return player.method.tree()
    return None


def settings_of(chosen: Strategy, words: WordLists, seed: int) -> dict[str, Any]:
    """The strategy, the lists and the seed as plain data."""
    options = {"opener": list(chosen.opener), "hard": chosen.hard, "guess_from": chosen.guess_from}
    for name in OPTIONS:  # the others are recorded only where they are set
        if name not in options and (value := getattr(chosen, name)):
            options[name] = value if is_plain(value) else str(value)
    parameters = recorded(chosen.parameters) | options
    return {"strategy": str(chosen), "parameters": parameters, "words": words.provenance, "seed": seed}


def provenance_of(chosen: Strategy, player: Player, seed: int, targets: Sequence[str]) -> dict[str, Any]:
    """The record of this player's games against these targets."""
    made = settings_of(strategy(chosen, opener=player.book.own_opening), player.start.words, seed)
    made["version"] = __version__
    if chosen.file:
        made["file"] = chosen.file.name
    searched = searched_tree(player)
    if searched and not (player.limit and max(searched.histogram) > player.limit):
        made |= {name: searched.provenance[name] for name in _OF_A_SEARCH if name in searched.provenance}
    return for_targets(made, targets)


def for_targets(provenance: dict[str, Any], targets: Sequence[str]) -> dict[str, Any]:
    """A search's claims are about the list's answers as a whole, so they are dropped for any other targets."""
    if checksum(targets) == provenance["words"].get("answers_sha256"):
        return provenance
    return {name: value for name, value in provenance.items() if name not in _OF_A_SEARCH}


def name_on(chosen: Strategy, words: WordLists) -> str:
    """What to call a strategy on these lists.

    A saved tree bears the name of the strategy that made it, but it plays like that strategy only with the lists,
    weights and mode that it was made for. Elsewhere it is named for those.
    """
    if not isinstance(chosen.recipe, Tree) or "words" not in chosen.recipe.provenance:
        return chosen.name
    made = chosen.recipe.provenance
    hard = bool(made.get("hard", recorded_field(made, "parameters", "hard")))
    same_weights = made["words"].get("weights_sha256") == words.provenance["weights_sha256"]
    same_lists = same_game(made["words"], words.provenance)
    own_game = f"tree for {made['words'].get('name', 'another list')} in {'hard' if hard else 'normal'} mode"
    if not same_lists or hard != chosen.hard:
        return own_game
    if not same_weights:
        return f"{own_game}, with {'other' if made['words'].get('weights_sha256') else 'no'} weights"
    if made.get("one_draw"):
        return f"one draw of {chosen.name}"
    return chosen.name
