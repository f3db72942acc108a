"""Many games, of one player or a group, beside the strategies' figures. docs/review.md states the formulas."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ..display.progress import progress
from ..display.text import bars_text, columns_html, columns_text, paragraphs_html
from ..errors import WordleError, one_of, true_or_false
from ..feedback import TURNS
from ..files.disk import PathLike
from ..lab.margins import margin_of_mean
from ..lab.simulate import simulate
from ..wordlists import WordLists, Words, word_lists
from .game_logs.log import YOU, place
from .game_logs.reader import history_text, read_games
from .game_logs.senders import plain_name
from .grading import Review, best_play, graded_moves, lists_to_grade_on, possible_answers, with_answers

RIVALS = ("entropy", "fontenot", "random")
_RANDOM_GAMES = 20_000  # enough that luck moves its mean by about 0.01, however short the list is
_LONG_LIST = 5_000  # with more answers than this, a search takes minutes
_GRADES = ["guesses_lost", "percentile", "luck"]
_COLUMNS = ["line", "puzzle", "guesses", "won", "answer", "hard", *_GRADES]


@dataclass(frozen=True)
class Tally:
    """Games by number of guesses, where a game of more than six is lost."""

    counts: Mapping[int, int]  # the games that took each number of guesses

    @property
    def games(self) -> int:
        """The number of games, won or lost."""
        return sum(self.counts.values())

    @property
    def histogram(self) -> dict[int, int]:
        """The games won, by number of guesses."""
        return {turns: games for turns, games in sorted(self.counts.items()) if games and turns <= TURNS}

    @property
    def lost(self) -> int:
        """The number of games lost."""
        return self.games - sum(self.histogram.values())

    @property
    def win_rate(self) -> float:
        """The share of the games that were won."""
        return 1 - self.lost / self.games

    @property
    def mean(self) -> float | None:
        """The mean number of guesses in the games won, or None if there are none."""
        won = self.histogram
        return sum(turns * games for turns, games in won.items()) / sum(won.values()) if won else None

    @property
    def outcomes(self) -> dict[str, int]:
        """The games that took each number of guesses from one up, and then those `lost`."""
        return {str(turns): self.counts.get(turns, 0) for turns in range(1, TURNS + 1)} | {"lost": self.lost}


@dataclass(frozen=True, repr=False, eq=False)
class GamesReview(Tally):
    """A summed-up history, which `review_games` makes.

    `players` has a review for each player. If there are several, the other figures are over everyone's games,
    and there are no streaks. A figure that the games cannot give is None.
    """

    name: str | None  # the player's name, if there is just one
    table: pd.DataFrame  # a row for each game
    rivals: Mapping[str, Tally]  # each strategy's games
    words: WordLists  # the lists that the games were graded on
    hard: bool  # whether every game was in hard mode
    notes: list[str]  # what was left out of the history, or added to the lists
    players: Mapping[str, "GamesReview"]
    streak: int | None  # the wins in a row, up to the last game
    longest_streak: int | None  # the most wins in a row
    guesses_lost: float | None = None  # the mean of the graded games' `lost`
    percentile: float | None = None  # the mean of their `percentile`
    luck: float | None = None  # the mean of their `luck`

    @property
    def ci95(self) -> tuple[float, float] | None:
        """A 95% interval for the mean of other games won like these. It takes two wins."""
        half = margin_of_mean(self.table.guesses[self.table.won])
        if self.mean is None or math.isnan(half):
            return None
        return max(self.mean - half, 1.0), min(self.mean + half, TURNS)

    @property
    def graded(self) -> int:
        """The number of games whose guesses are known."""
        return sum(self.table.luck.notna())

    @property
    def people(self) -> Mapping[str, "GamesReview"]:
        """The players by name. A player's own review has no `players`, so it stands under its `name`."""
        return self.players or {str(self.name): self}

    @property
    def setting(self) -> str:
        """What the strategies played."""
        return f"the {len(self.words.answers):,} answers of {self.words.name}, {'hard' if self.hard else 'normal'} mode"

    @property
    def strategies(self) -> pd.DataFrame:
        """Each strategy's `mean` of the games won, and its `win_rate`."""
        rows = [(name, tally.mean, tally.win_rate) for name, tally in self.rivals.items()]
        return pd.DataFrame(rows, columns=["strategy", "mean", "win_rate"]).set_index("strategy")

    def summary(self) -> dict[str, Any]:
        """The review as plain data, which is what `--json` prints."""
        figures = "games", "lost", "mean", "ci95", "win_rate", "streak", "longest_streak", "graded", "hard", "notes"
        return {name: getattr(self, name) for name in (*figures, *_GRADES)} | {
            "histogram": {str(turns): games for turns, games in self.histogram.items()},
            "strategies": self.strategies.to_dict("index"),
            "words": self.words.name,
            "by_game": json.loads(self.table.to_json(orient="records")),
            "players": {name: player.summary() for name, player in self.players.items()},
        }

    def _standings(self) -> list[list[str]]:
        """Each player beside whoever else played the same puzzles."""
        games = self.table
        turns = _turns(games)
        same_puzzle = turns.groupby([games.edition, games.puzzle]).transform
        others = (same_puzzle("sum") - turns) / (same_puzzle("count") - 1)
        rows = [["player", "games", "streak", "shared puzzles", "mean on those", "others on those"]]
        for name, player in self.players.items():
            shared = (games.player == name) & others.notna()
            means = _decimal(turns[shared].mean()), _decimal(others[shared].mean())
            rows.append([name, f"{player.games:,}", f"{player.streak:,}", f"{shared.sum():,}", *means])
        return rows

    def _facts(self) -> list[list[str]]:
        if len(self.players) > 1:
            return self._standings()
        interval = "95%: {:.2f} to {:.2f}".format(*self.ci95) if self.ci95 else "too few for an interval"
        facts = [
            ["games", f"{self.games:,}, of which {self.lost:,} lost: {self.win_rate:.1%} won"],
            ["mean of those won", "none was won" if self.mean is None else f"{self.mean:.2f} guesses ({interval})"],
            ["streak", f"{self.streak:,} now, {self.longest_streak:,} at the longest"],
        ]
        if self.percentile is not None:
            known = f"in the {self.graded:,} whose guesses are known"
            facts += [
                ["guesses lost", f"{self.guesses_lost:.2f} a game against best play, {known}"],
                ["percentile", f"{int(self.percentile)} among the allowed words, for the average move"],
                ["luck", f"{self.luck:+z.2f} guesses a game"],
            ]
        return facts

    def _beside(self) -> list[list[str]]:
        rows = [["", "mean", "won", *self.outcomes]]
        for name, tally in [*self.people.items(), *self.rivals.items()]:
            shares = [f"{count / tally.games:.0%}" for count in tally.outcomes.values()]
            rows.append([name, _decimal(tally.mean), f"{tally.win_rate:.1%}", *shares])
        return rows

    def __repr__(self) -> str:
        bars = [bars_text(self.outcomes)] if len(self.players) < 2 else []
        return "\n\n".join([columns_text(self._facts()), *bars, columns_text(self._beside()), *self._remarks()])

    def _repr_html_(self) -> str:
        return columns_html(self._facts()) + columns_html(self._beside()) + paragraphs_html(self._remarks())

    def _remarks(self) -> list[str]:
        return [f"The strategies played {self.setting}.", *self.notes] if self.rivals else self.notes


def _decimal(mean: float | None) -> str:
    return "-" if pd.isna(mean) else f"{mean:.2f}"


def review_games(
    games: PathLike, words: Words | None = None, *, hard: bool = False, player: str | None = None
) -> GamesReview:
    r"""Sum up a history of games, and grade those whose guesses it gives.

    Args:
        games: A file, or the text itself: a chat with share texts, typed guesses, a table or JSON.
        words: The word lists. If they are left out they are `original`, or `nyt` if only today's game accepts a word.
        hard: Whether every game was in hard mode.
        player: Whose games to take from a chat. If it is left out, each player is reviewed. A player with no
            name is "you", so that choice also says that a history with no names is one person's.

    >>> history = review_games("Ann: Wordle 7 3/6\nBob: Wordle 7 5/6", ["batch", "catch"])
    >>> history.players["Bob"].mean
    5.0
    """
    named = None if words is None else word_lists(words)
    logged, notes = read_games(history_text(games), named or word_lists("nyt"), one_player=player == YOU)
    table = pd.DataFrame(logged).astype({"puzzle": "Int64"}).replace({"player": ""}, YOU)
    table["hard"] |= true_or_false("hard", hard)
    table["usage"] = table.edition.map(Counter(table.edition))  # the current streak is the main edition's
    if player is not None:
        table = table[table.player == one_of("player", plain_name(str(player)), table.player.unique())]
    played = [turn.guess for turns in table.turns for turn in turns]
    lists, moved = lists_to_grade_on(named, [*played, *table.answer.dropna()])
    notes += moved
    table = table.join(_grades(table, lists, notes))
    all_hard = all(table.hard)
    rivals = _rivals(lists, all_hard, notes)

    def summed(own: pd.DataFrame) -> GamesReview:
        in_order, streaks = _streaks(own)
        return GamesReview(
            counts=Counter(_turns(own)),
            name=own.player.iloc[0],
            table=in_order[_COLUMNS],
            rivals=rivals,
            words=lists,
            hard=all_hard,
            notes=notes,
            players={},
            streak=streaks[-1],
            longest_streak=max(streaks),
            **own[_GRADES].mean().dropna(),
        )

    players = {name: summed(own) for name, own in table.groupby("player")}
    whole = replace(summed(table), players=players)
    if len(players) == 1:
        return whole
    notes.append(f"On shared puzzles a loss counts as {TURNS + 1}. Pick a player to see their whole review.")
    return replace(whole, name=None, table=table[["player", "edition", *_COLUMNS]], streak=None, longest_streak=None)


def _grades(table: pd.DataFrame, words: WordLists, notes: list[str]) -> pd.DataFrame:
    """Unlisted answers are added all at once, so that every game shares one search from the start."""
    known = [game for game in table.itertuples() if game.turns]
    answers: list[str] = []
    for game in known:
        answer = None if pd.isna(game.answer) else game.answer
        try:
            answers += possible_answers(game.turns, answer, words, game.hard)
        except WordleError as error:
            puzzle = None if pd.isna(game.puzzle) else game.puzzle
            raise WordleError(f"{place('Line', game.line, puzzle)}: {error}") from None
    words = with_answers(words, answers, notes)
    grades = {}
    with progress("reviewing", len(known), "games") as bar:
        for game in known:
            graded = Review(graded_moves(game.turns, words, game.hard), [], words)
            grades[game.Index] = graded.lost, graded.percentile, graded.luck
            bar.update()
    return pd.DataFrame.from_dict(grades, "index", float, _GRADES)


def _turns(table: pd.DataFrame) -> pd.Series:
    """Each game's guesses, where a loss counts as one more than the limit."""
    return table.guesses.where(table.won, TURNS + 1)


def _streaks(games: pd.DataFrame) -> tuple[pd.DataFrame, list[int]]:
    """The games in order, and the streak after each. As in the game, a loss ends it and so does a puzzle not played."""
    gap = False
    if games.puzzle.notna().all():
        games = games.sort_values(["usage", "edition", "puzzle"])
        gap = games.groupby("edition").puzzle.diff().fillna(0) != 1
    return games.reset_index(), games.won.groupby((gap | ~games.won).cumsum()).cumsum().tolist()


def _rivals(words: WordLists, hard: bool, notes: list[str]) -> dict[str, Tally]:
    if len(words.answers) > _LONG_LIST:
        notes.append(f"No strategy is played on a list of over {_LONG_LIST:,} answers. `wordle compare` does that.")
        return {}
    rivals = {"best play": Tally(best_play(words, hard, (), None).tree.histogram)}
    for name in RIVALS:
        repeats = math.ceil(_RANDOM_GAMES / len(words.answers)) if name == "random" else 1
        rivals[name] = Tally(simulate(name, words, hard=hard, repeats=repeats).histogram.to_dict())
    return rivals
