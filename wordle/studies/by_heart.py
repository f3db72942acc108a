"""Searches for words to learn by heart, for a player who otherwise guesses any word that fits.

A search picks the luckiest as well as the best. So each figure that it reports comes from games with a fresh seed.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..commonness import commonness
from ..errors import WordleError
from ..lab.simulate import simulate
from ..position import Position
from ..solver.stored import find_sweep
from ..wordlists import WordLists, Words, word_lists

PLAYERS = ("random", "casual")
_SHORTLIST = 300
_COMMON_PATTERNS = 50
_COMMON_WORDS = 2000
_TRIES = 8  # second words, by each of two measures
_FRESH = 10  # added to a search's seed, it gives one that the search did not use


def measure_plan(player: str, words: Words, *, repeats: int = 200, seed: int = 0, **plan: Any) -> dict[str, float]:
    """The `mean` of a player with an `opener` or a `book`, and the games lost, each with the margin of `simulate`.

    It plays each answer `repeats` times, with random draws that a search with this `seed` did not have. The `plan` may
    have any other arguments of `simulate`.

    >>> measure_plan("random", ["cat", "cot"], opener="cat")
    {'mean': 1.5, 'margin': 0.0, 'lost in 1,000': 0.0, 'lost margin': 0.0}
    """
    result = simulate(player, words, repeats=repeats, seed=seed + _FRESH, **plan)
    lost = {"lost in 1,000": 1000 * (1 - result.won_within()), "lost margin": 1000 * result.won_margin()}
    return {"mean": result.mean, "margin": result.margin, **lost}


def best_fixed_words(words: Words, *, climbs: int = 100, repeats: int = 200, seed: int = 0) -> pd.DataFrame:
    """The best sets found of one to four words to play every day, for the players `random` and `casual`.

    Hill climbs from `climbs` random starts give a shortlist of the sets that sort the answers into most groups. Those
    run a race, whose five finalists are measured with `repeats` games for each answer. So is the set that tells most
    answers apart. In a set, the words that can be the answer come first. On the game's lists it takes some minutes.

    >>> best_fixed_words(["cat", "cot", "cut", "dog"], climbs=1, repeats=20)["learnt"].unique().tolist()
    [1, 2, 3, 4]
    """
    lists = word_lists(words)
    if len(lists.guesses) < 4:
        raise WordleError(f"The list {lists.name} is too short to choose four fixed words from.")
    start = Position.start(lists)
    rows = []
    for size in range(1, 5):
        sets = _most_groups(start, size, climbs, seed) if size > 1 else []
        for player in PLAYERS:
            shortlist = sets if size > 1 else _best_openers(lists, player, seed)
            sharpest = max(shortlist, key=lambda opening: _told_apart(start, opening))
            finalists = _race(lists, player, shortlist, repeats, seed)
            for place, opening in enumerate(dict.fromkeys([*finalists, sharpest]), 1):
                row = {"player": player, "learnt": size, "place": place, "words": " ".join(opening)}
                row["told apart"] = _told_apart(start, opening)
                rows.append(row | measure_plan(player, lists, repeats=repeats, seed=seed, opener=opening))
    return pd.DataFrame(rows)


def best_second_words(words: Words, opener: str, *, repeats: int = 200, seed: int = 0) -> pd.DataFrame:
    """For `random` and `casual`: the best word found to `play` after each of an opener's 50 commonest patterns.

    Each pattern has two rows, one for the best `among` `all` the allowed words, and one for the best among the 2,000
    most `common`. It tries the words that split the pattern's answers best, with `repeats` games for each answer.
    `saved` is the search's own estimate of the guesses that a move saves over all the answers. The moves that save most
    come first.

    >>> best_second_words(["cat", "cot", "cut", "dog"], "dog")["pattern"].unique().size
    2
    """
    lists = word_lists(words)
    opener = lists.check(opener)
    start = Position.start(lists)
    common = np.argsort(-commonness(lists), kind="stable")[:_COMMON_WORDS]
    vocabularies = {"all": np.arange(len(lists.guesses)), "common": np.sort(common)}
    patterns = Counter(lists.feedback(opener, answer) for answer in lists.answers if answer != opener)
    rows = []
    for pattern, count in patterns.most_common(_COMMON_PATTERNS):
        here = start.after(opener, pattern)
        tries = {among: _promising(here, numbers) for among, numbers in vocabularies.items()}
        tries["all"] |= tries["common"]
        for player in PLAYERS:
            saved = _savings(here, sorted(tries["all"]), player, repeats, seed)
            for among, its_words in tries.items():
                best = max(sorted(its_words), key=saved.__getitem__)
                rows.append((player, among, pattern, count, best, saved[best]))
    table = pd.DataFrame(rows, columns=["player", "among", "pattern", "answers", "play", "saved"])
    return table.sort_values("saved", ascending=False, kind="stable", ignore_index=True)


def _promising(here: Position, numbers: np.ndarray) -> set[str]:
    """Of the guesses with these numbers, those that make the most groups, and those that tell the most."""
    splits = here.splits()
    tries: set[str] = set()
    for scores in (splits.parts + here.is_candidate, splits.entropy + here.is_candidate / len(here.candidates)):
        best_first = numbers[np.argsort(-scores[numbers], kind="stable")]
        tries.update(here.guesses[number] for number in best_first[:_TRIES])
    return tries - {here.history[0].guess}


def _savings(here: Position, tries: list[str], player: str, repeats: int, seed: int) -> dict[str, float]:
    """The guesses that each second word saves over these candidates, against the player's own choice."""
    opener = here.history[0].guess

    def total(*opening: str) -> float:
        return simulate(player, here.words, opener=opening, targets=here.candidates, repeats=repeats, seed=seed).total

    alone = total(opener)
    return {word: (alone - total(opener, word)) / repeats for word in tries}


Opening = tuple[str, ...]


def _positions_after(start: Position, opening: Sequence[str]) -> list[Position]:
    """A position for each group of two or more answers that these words leave."""
    positions = [start]
    for word in opening:
        positions = [here.after(word, pattern) for here in positions for pattern in here.split(word)]
        positions = [here for here in positions if len(here.candidates) > 1]
    return positions


def _told_apart(start: Position, opening: Sequence[str]) -> int:
    return len(start.candidates) - sum(len(here.candidates) for here in _positions_after(start, opening))


def _climb(start: Position, fixed: list[str]) -> dict[Opening, int]:
    """The number of groups for each set that comes close on one climb.

    Take out the word that has been in longest, and put in the one that makes most groups with the rest. Stop when no
    word changes.
    """
    guesses = start.guesses
    noted = {}
    unchanged = 0
    while unchanged < len(fixed):
        oldest, *rest = fixed
        groups = np.full(len(guesses), _told_apart(start, rest))
        groups += sum(here.splits().parts for here in _positions_after(start, rest))
        for number in np.argsort(-groups, kind="stable")[:10]:
            noted[tuple(sorted([*rest, guesses[number]]))] = int(groups[number])
        if groups.max() > groups[guesses.index(oldest)]:
            fixed = [*rest, guesses[groups.argmax()]]
            unchanged = 0
        else:
            fixed = [*rest, oldest]
            unchanged += 1
    return noted


def _most_groups(start: Position, size: int, climbs: int, seed: int) -> list[Opening]:
    rng = np.random.default_rng(seed)
    noted: dict[Opening, int] = {}
    for _ in range(climbs):
        noted |= _climb(start, rng.choice(start.guesses, size).tolist())
    no_repeats = [opening for opening in noted if len(set(opening)) == size]
    shortlist = sorted(no_repeats, key=lambda opening: -noted[opening])[:_SHORTLIST] or [start.guesses[:size]]
    # The order matters only in a game whose answer is one of the words, which ends sooner if that word comes first.
    answers = set(start.candidates)
    return [tuple(sorted(opening, key=lambda word: word not in answers)) for opening in shortlist]


def _best_openers(words: WordLists, player: str, seed: int) -> list[Opening]:
    """Single words need no climb: the player tries every allowed opener once on every answer."""
    sweep = find_sweep(words, strategy=player)
    if sweep is None:
        from ..lab.openers import rank_openers  # it needs Numba, which the other studies do without

        sweep = rank_openers(words, strategy=player, seed=seed)
    return [(opener,) for opener in sweep["opener"].head(_SHORTLIST)]


def _race(words: WordLists, player: str, openings: list[Opening], repeats: int, seed: int) -> list[Opening]:
    """All play a few games, and the better ones play more, until five are left."""
    heats = [(1 + repeats // 200, 60), (max(repeats // 20, 1), 12), (repeats // 2, 5)]
    for heat, (games, places) in enumerate(heats, 1):
        totals = {one: simulate(player, words, opener=one, repeats=games, seed=seed + heat).total for one in openings}
        openings = sorted(totals, key=totals.__getitem__)[:places]
    return openings
