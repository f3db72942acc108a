"""Have a strategy play: many games, one game, or every answer as a tree.

Each takes the same way. The request becomes a `Strategy` and a `Setting`, and those two give a player. The engine
chooses how to play that player's games, and what comes back is a `Result`, a `Record` or a `Tree`.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..engine.games import Games
from ..engine.one_by_one import OneByOne
from ..engine.playing import Runner
from ..engine.streams import streams
from ..errors import WordleError, note, plural, true_or_false, whole_number
from ..files.notation import Opener
from ..game import Player
from ..trees.tree import Tree
from ..wordlists import Words
from .books import BookLike
from .claims import provenance_of, searched_tree
from .record import Record
from .rounds import Rounds, play_rounds
from .searching import never_lose, never_lose_tree
from .setting import After, Setting, Targets, lists_to_play, setting_for, usual_experiment
from .strategy import Strategy, StrategyLike, with_options

if TYPE_CHECKING:
    from .result import Result

MAX_GAMES = 20_000_000
MAX_RECORDED_GAMES = 2_000_000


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
    per_game: bool | None = None,
    limit: int | None = None,
    after: After = (),
    record: bool = False,
) -> "Result":
    """Play each target `repeats` times. A game has no limit on guesses, unless one is given.

    By default that is each of the original answers once. Hunt's strategies default to his experiment instead: 500
    words drawn from his list, 500 times each. On any other list they too play every answer once.

    Args:
        strategy: A name, a function, a class, a tree, or anything else that `wordle.strategy` takes.
        words: A bundled list's name, a file, a Python list, or what `word_lists` made.
        targets: The words to find: a list, a file, a bundled list's name, or a number of answers to draw.
        repeats: The games to play against each target. They cost nothing more if chance has no part in the play.
        seed: Fixes the random draws of the play.
        target_seed: Fixes which targets are drawn.
        opener: A fixed first guess, or several.
        hard: Whether to play in hard mode.
        guess_from: `all` the allowed words, the `answers`, or the `candidates` that still fit.
        book: Moves to play in place of the strategy's own: a tree, or a dict from the turns so far to a word.
        per_game: True asks the strategy about every turn of every game, in order, so that it can learn between games.
            False vouches that it gives the same answer whenever it is asked, so that nothing is asked twice.
        limit: The guess at which a game ends, such as 6. A lost game counts as one more.
        after: Turns that are played already, such as `"salet=BBBBB"`, or a `Position`. The targets are those that fit,
            `opener` is the next guess, and only the guesses still to come are counted.
        record: Whether to keep every guess, for the result's `moves`.

    >>> simulate("entropy", opener="salet").total
    7946
    """
    chosen = with_options(strategy, opener, hard, guess_from, book, per_game)
    setting = setting_for([chosen], words, targets=targets, target_seed=target_seed, after=after, limit=limit)
    if repeats is None:
        repeats = usual_experiment([chosen], setting.words).repeats
    return run(chosen, setting, repeats, seed, record=record)


def run(
    chosen: Strategy, setting: Setting, repeats: int, seed: int, player: Player | None = None, record: bool = False
) -> "Result":
    """The result of a strategy in a setting. Give its `player` if that has been made already."""
    check_size(setting, repeats, seed, record)
    player = player or setting.player(chosen)
    _search_first(player)
    rounds = play_rounds(Runner(player), setting, int(repeats), int(seed), record)
    return result_of(chosen, setting, player, int(seed), rounds)


def check_size(setting: Setting, repeats: int, seed: int, record: bool) -> None:
    """Refuse a run that is too large, or a bad seed, before any game."""
    _checked_seed(seed)
    most = MAX_RECORDED_GAMES if true_or_false("record", record) else MAX_GAMES
    count = len(setting.targets)
    if count * whole_number("repeats", repeats, 1, MAX_GAMES) > most:
        games = "recorded games" if record else "games"
        raise WordleError(f"{count:,} targets × {repeats:,} repeats is over the limit of {most:,} {games}.")


def result_of(chosen: Strategy, setting: Setting, player: Player, seed: int, rounds: Rounds) -> "Result":
    from .result import Result  # it brings in pandas, which trees and traces do without

    provenance = provenance_of(setting.placed(chosen), player, seed, setting.targets) | setting.provenance
    turns, deterministic, replays, moves, keeps_draws = rounds
    if keeps_draws:
        provenance["keeps_draws"] = True
    return Result(
        setting.targets,
        turns,
        deterministic,
        provenance,
        setting.weights,
        replays,
        None,
        moves,
        setting.weight_left_out,
    )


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
    limit: int | None = None,
) -> Record:
    """One game of `strategy` against `answer`: the first that `simulate` plays with the same arguments.

    On the list `hunt`, the answer may have any length.

    >>> trace("big-brain", "sharp").guesses
    ['saner', 'soral', 'sutra', 'shari', 'sharp']
    """
    chosen = with_options(strategy, opener, hard, guess_from, book)
    setting = Setting.of(lists_to_play([chosen], words, answer), hard=chosen.hard, targets=[answer], limit=limit)
    game = Games(setting.target_ids, streams(_checked_seed(seed), setting.targets, 1), True)
    player = setting.player(chosen)
    _search_first(player)
    (guesses,) = OneByOne(player).play(game).paths(setting.words.guesses, setting.limit)
    name = str(replace(setting.placed(chosen), opener=player.book.opening))
    return Record.of(name, guesses, setting.words, chosen.hard, setting.targets[0])


def tree(
    strategy: StrategyLike,
    words: Words | None = None,
    *,
    seed: int = 0,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
    per_game: bool | None = None,
    max_guesses: int | None = None,
) -> Tree:
    """The play of `strategy` against every answer. Where it has a choice, the seed fixes one for all games.

    The mean of such a tree is that of one draw, and is shown as such. For the strategy's own mean, use `simulate`.

    A strategy that searches does so within `max_guesses`. For any other, going over that limit is an error. The other
    arguments are those of `simulate`.

    >>> tree("fontenot").paths["tiger"]
    ('raise', 'fiend', 'pygmy', 'tiger')
    """
    chosen = with_options(strategy, opener, hard, guess_from, book, per_game)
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
    stream = np.repeat(streams(seed, [""], 1), len(answers))
    played = Runner(player).play(Games(answers, stream, record=True, as_tree=True))
    if max_guesses is not None and (over := int((played.turns > max_guesses).sum())):
        raise WordleError(
            f"{chosen} needs more than {max_guesses} guesses for {plural(over, 'answer')}. "
            "Only a search, such as `optimal`, keeps within a limit."
        )
    if played.sampled:
        provenance["one_draw"] = True
    found = Tree.from_paths(played.paths(setting.words.guesses), provenance, setting.words.feedback)
    if chosen.recipe is never_lose:
        found.wider = never_lose_tree(**chosen.parameters)
    return found
