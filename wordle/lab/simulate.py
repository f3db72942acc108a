"""Have a strategy play: many games, one game, or every answer as a tree.

Each takes the same way. The request becomes a `Strategy` and a `Setting`, and those two give a player. The engine
chooses how to play that player's games, and what comes back is a `Result`, a `Record` or a `Tree`.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..engine.one_by_one import Games
from ..engine.playing import Runner
from ..engine.streams import streams
from ..errors import WordleError, note, plural, whole_number
from ..files.notation import Opener
from ..game import Player
from ..trees.tree import Tree
from ..wordlists import Words
from .books import BookLike
from .claims import provenance_of, searched_tree
from .record import Record
from .rounds import play_rounds
from .searching import never_lose, never_lose_tree
from .setting import Setting, Targets, lists_to_play, setting_for, usual_experiment
from .strategy import Strategy, StrategyLike, with_options

if TYPE_CHECKING:
    from .result import Result

MAX_GAMES = 20_000_000


def simulate(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    targets: Targets = None,
    repeats: int | None = None,
    seed: int = 0,
    target_seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
) -> "Result":
    """Play each target `repeats` times, with no limit on guesses.

    By default that is each of the original answers once. Hunt's strategies default to his experiment instead: 500
    words drawn from his list, 500 times each. On any other list they too play every answer once.

    Args:
        strategy: A name, a function, a class, a tree, or anything else that `wordle.strategy` takes.
        words: A bundled list's name, a file, a Python list, or what `word_lists` made.
        targets: The words to find: a list, a file, a bundled list's name, or a number of answers to draw.
        repeats: The games to play against each target. They cost nothing more if luck has no part in the play.
        seed: Fixes the luck of the play.
        target_seed: Fixes which targets are drawn.
        opener: A fixed first guess, or several.
        hard: Whether to play in hard mode.
        guess_from: `all` the allowed words, the `answers`, or the `candidates` that still fit.
        book: Moves to play in place of the strategy's own: a tree, or a dict from the turns so far to a word.

    >>> simulate("entropy", opener="salet").total
    7946
    """
    chosen = with_options(strategy, opener, hard, guess_from, book)
    setting = setting_for([chosen], words, targets=targets, target_seed=target_seed)
    if repeats is None:
        repeats = usual_experiment([chosen], setting.words).repeats
    return run(chosen, setting, repeats, seed)


def run(chosen: Strategy, setting: Setting, repeats: int = 1, seed: int = 0, player: Player | None = None) -> "Result":
    """The result of a strategy in a setting. Give its `player` if that has been made already."""
    from .result import Result  # it brings in pandas, which trees and traces do without

    repeats = whole_number("repeats", repeats, 1, MAX_GAMES)
    count = len(setting.targets)
    if count * repeats > MAX_GAMES:
        raise WordleError(f"{count:,} targets × {repeats:,} repeats is over the limit of {MAX_GAMES:,} games.")
    seed = _checked_seed(seed)
    player = player or setting.player(chosen)
    _search_first(player)
    turns, deterministic, replays = play_rounds(player, setting, repeats, seed)
    provenance = provenance_of(setting.placed(chosen), player, seed, setting.targets) | setting.provenance
    return Result(setting.targets, turns, deterministic, provenance, setting.weights, replays)


def _checked_seed(seed: int) -> int:
    return whole_number("seed", seed, 0, 2**63)


def _search_first(player: Player) -> None:
    """A strategy that searches does so before the games, under its own progress bar, and says what it found."""
    if searched := searched_tree(player):
        note(str(searched))


def trace(
    strategy: StrategyLike,
    answer: str,
    words: Words | None = None,
    *,
    seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
) -> Record:
    """One game of `strategy` against `answer`: the first that `simulate` plays with the same arguments.

    On the list `hunt`, the answer may have any length.

    >>> trace("big-brain", "sharp").guesses
    ['saner', 'soral', 'sutra', 'shari', 'sharp']
    """
    chosen = with_options(strategy, opener, hard, guess_from, book)
    setting = Setting.of(lists_to_play([chosen], words, answer), hard=chosen.hard, targets=[answer])
    luck = streams(_checked_seed(seed), setting.targets, 1)
    player = setting.player(chosen)
    _search_first(player)
    played = Runner(player).play(Games(setting.words.coded.ids(setting.targets), luck, record=True))
    name = str(replace(setting.placed(chosen), opener=player.book.opening))
    return Record.of(name, played.paths[0], setting.words, chosen.hard)


def tree(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
    max_guesses: int | None = None,
) -> Tree:
    """The play of `strategy` against every answer. Where it has a choice, the seed fixes one for all games.

    The mean of such a tree is that of one draw, and is shown as such. For the strategy's own mean, use `simulate`.

    A strategy that searches does so within `max_guesses`. For any other, going over that limit is an error. The other
    arguments are those of `simulate`.

    >>> tree("fontenot").paths["tiger"]
    ('raise', 'fiend', 'pygmy', 'tiger')
    """
    chosen = with_options(strategy, opener, hard, guess_from, book)
    if max_guesses is not None:
        whole_number("max_guesses", max_guesses, 1, 10_000)
        chosen = (
            replace(chosen, parameters={**chosen.parameters, "max_guesses": max_guesses}) if chosen.searches else chosen
        )
    setting = Setting.of(lists_to_play([chosen], words), hard=chosen.hard)
    seed = _checked_seed(seed)
    player = setting.player(chosen)
    provenance = provenance_of(setting.placed(chosen), player, seed, setting.targets)
    if searched := searched_tree(player):
        return Tree(searched.nodes, provenance)
    answers = setting.words.coded.answer_ids
    luck = np.repeat(streams(seed, [""], 1), len(answers))
    played = Runner(player).play(Games(answers, luck, record=True, as_tree=True))
    if max_guesses is not None and (over := int((played.turns > max_guesses).sum())):
        raise WordleError(
            f"{chosen} needs more than {max_guesses} guesses for {plural(over, 'answer')}. "
            "Only a search, such as `optimal`, keeps within a limit."
        )
    if played.sampled:
        provenance["one_draw"] = True
    found = Tree.from_paths(played.paths, provenance, setting.words.feedback)
    if chosen.recipe is never_lose:
        found.wider = never_lose_tree(**chosen.parameters)
    return found
