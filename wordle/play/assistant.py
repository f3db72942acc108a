"""Help with a game in progress."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..commonness import prior
from ..display.tiles import NAMES
from ..errors import WordleError, first_few, plural, spelt, true_or_false, whole_number
from ..feedback import TURNS, Turn, check_hard_mode, won
from ..files.disk import PathLike
from ..files.notation import TypedTurns
from ..position import Position, without_answer_list
from ..trees.reading import load_tree
from ..trees.tree import Tree
from ..trees.verify import verify
from ..wordlists import WordLists, Words, parse_history, word_lists

if TYPE_CHECKING:
    from ..patterns.odds import Odds
    from .lookahead import Plan


class Candidate(NamedTuple):
    """A `word` that fits the colours, its `probability` of being the answer, and whether it is `listed` as one."""

    word: str
    probability: float
    listed: bool


class Suggestion(NamedTuple):
    """A `word` to play next. `expected_guesses` and `risk` are None where too many words fit for a search."""

    word: str
    reason: str  # its figures, in words
    expected_guesses: float | None  # the guesses until the answer is found, with this guess and any past the limit
    risk: float | None  # the chance of losing the game
    win_chance: float  # the chance that it is the answer
    bits: float  # the information in its pattern


class Correction(NamedTuple):
    """A `row` and a `tile`, counted from 1, and the other `colours` of that `guess` that would let `likeliest` fit."""

    row: int
    tile: int
    guess: str
    colours: str
    likeliest: str

    def __str__(self) -> str:
        change = f"tile {self.tile} {NAMES[self.colours[self.tile - 1]]}"
        return f"row {self.row} as {self.guess}={self.colours} ({change}) would fit {self.likeliest}"


@dataclass(frozen=True, repr=False)
class Advice:
    """What `Assistant.advice` gives: the `candidates`, likeliest first, and the `suggestions`, best first.

    If no word fits, `notes` and `corrections` point at the typo.
    """

    candidates: list[Candidate]
    suggestions: list[Suggestion]
    notes: list[str]
    corrections: list[Correction]

    def summary(self) -> dict[str, Any]:
        """The advice as plain data."""
        return {
            "candidates": [candidate.word for candidate in self.candidates],
            "probabilities": [candidate.probability for candidate in self.candidates],
            "unlisted": [candidate.word for candidate in self.candidates if not candidate.listed],
            "suggestions": [suggestion._asdict() for suggestion in self.suggestions],
            "notes": self.notes,
            "corrections": [correction._asdict() for correction in self.corrections],
        }

    def headline(self) -> str:
        """How many words fit, and how many of them are listed."""
        listed = sum(candidate.listed for candidate in self.candidates)
        return f"{plural(len(self.candidates), 'word fits', 'words fit')}, {listed:,} on the answer list"

    def __repr__(self) -> str:
        lines = [*self.notes, *(f"  {correction}" for correction in self.corrections)]
        if self.suggestions:
            shown = [f"{word}{'' if listed else '*'} {percent(p)}" for word, p, listed in self.candidates[:13]]
            key = " (* marks the others)" if "*" in "".join(shown[:12]) else ""
            lines += [f"{self.headline()}{key}:", f"  {first_few(shown, 12)}", "Best next guesses:"]
            lines += [f"  {suggestion.word}  {suggestion.reason}" for suggestion in self.suggestions]
        return "\n".join(lines)


def percent(chance: float) -> str:
    """A chance as text, which never shows a possible thing as 0.0%."""
    return "<0.1%" if 0 < chance < 0.001 else f"{chance:.1%}"


def _tree(source: Tree | PathLike | None) -> Tree | None:
    if source == "never-lose" and not Path("never-lose").is_file():
        from ..lab.searching import never_lose_tree  # only this needs the solver's modules

        return never_lose_tree()
    return source if source is None or isinstance(source, Tree) else load_tree(source)


def _check_that_it_can_be_followed(tree: Tree, words: WordLists, hard: bool) -> None:
    if tree.opener not in words.coded.index:
        raise WordleError(f"The tree opens with {tree.opener!r}, which {words.name} does not allow.")
    verdict = verify(tree, words, hard=hard)
    if verdict.illegal:
        raise WordleError(
            f"The tree plays {first_few(list(verdict.illegal), 3)}, which {words.name} does not allow. "
            "Choose the list that it was made for, or follow no tree."
        )
    if hard and verdict.breaches:
        raise WordleError("The tree does not keep to hard mode. Turn that off, or follow a tree made with --hard.")


class Assistant:
    """Help with a game that is played elsewhere: give it each turn, and ask for `advice`.

    Args:
        words: The lists. Every allowed word is a candidate, and the answer list only makes a word likelier.
        history: The turns so far, such as "raise=YBYBY fiend=BGYBB".
        hard: Whether the game is in hard mode.
        tree: A `Tree`, a file, or "never-lose", the stored tree that finds every allowed word within six guesses.
            Its move comes first for as long as the game stays on it.

    >>> assistant = Assistant(history="raise=YBYBY fiend=BGYBB")
    >>> assistant.add("pygmy", "BBGBB")
    >>> assistant.advice().suggestions[0].word
    'tiger'
    """

    def __init__(
        self,
        words: Words = "nyt",
        *,
        history: TypedTurns = (),
        hard: bool = False,
        tree: Tree | PathLike | None = None,
    ) -> None:
        self.words = word_lists(words)
        self.hard = true_or_false("hard", hard)
        self.words.require_official("The assistant", self.hard)
        self.tree = _tree(tree)
        if self.tree:
            _check_that_it_can_be_followed(self.tree, self.words, self.hard)
        self._positions = [without_answer_list(Position.start(self.words, hard=self.hard))]
        for turn in parse_history(history, self.words):
            self.add(*turn)

    @property
    def history(self) -> tuple[Turn, ...]:
        """The turns so far."""
        return self._positions[-1].history

    def add(self, guess: str, colours: str) -> None:
        """Record a turn, with colours in any common notation. A refused turn changes nothing."""
        if self.history and won(self.history[-1].colours):
            raise WordleError(f"The game was won with {self.history[-1].guess}. Undo that row to go on.")
        if self.hard:
            check_hard_mode(self.words.check(guess), self.history)
        self._positions.append(self._positions[-1].after(guess, colours))

    def undo(self) -> None:
        """Take back the last turn, if there is one."""
        if self.history:
            self._positions.pop()

    def advice(self, count: int = 5) -> Advice:
        """The words that fit, and the `count` best next guesses."""
        from .lookahead import best_moves, odds_in  # these need Numba

        whole_number("count", count, 1, 100)
        position = self._positions[-1]
        if not position.candidates:
            return self._typo()
        odds = odds_in(position)
        listed = np.isin(odds.ids, self.words.coded.answer_ids)
        candidates = list(map(Candidate, self.words.coded.text[odds.ids], odds.chances.tolist(), listed.tolist()))
        if self.history and won(self.history[-1].colours):
            return Advice(candidates, [], [f"Solved in {len(self.history)}: {odds.likeliest}."], [])
        notes = []
        if not listed.any():
            notes.append(f"No listed answer fits. {odds.likeliest} is outside the list, but it is allowed.")
        if len(self.history) >= TURNS:
            notes.append(f"All {spelt(TURNS)} guesses are used.")
        planned = self._planned(notes)
        best = list(best_moves(position, count, planned).items())[:count]
        suggestions = [self._suggestion(word, plan, odds, word in planned) for word, plan in best]
        return Advice(candidates, suggestions, notes, [])

    def _suggestion(self, word: str, plan: "Plan | None", odds: "Odds", is_planned: bool) -> Suggestion:
        """A guess with its figures, and the reasons for it in words."""
        position = self._positions[-1]
        outlook = odds.outlook(self.words.coded.ids([word]))
        win = outlook.win.item()
        bits = abs(outlook.bits.item())
        patterns = len(position.split(word))
        reasons = ["the tree's move"] if is_planned else []
        reasons.append(f"{percent(win)} to win now" if win else "cannot win now")
        if patterns < len(position.candidates):
            reasons.append(f"{plural(patterns, 'outcome')}, {bits:.2f} bits")
        elif patterns > 1:
            reasons.append("tells every word apart")
        if plan is None:
            return Suggestion(word, "; ".join(reasons), None, None, win, bits)
        reasons.append(f"about {plan.expected:.2f} guesses from here")
        if plan.risk:
            reasons.append(f"risk {plan.risk:.2g}" if plan.risk >= 0.001 else "risk under 0.001")
        return Suggestion(word, "; ".join(reasons), plan.expected, plan.risk, win, bits)

    def _planned(self, notes: list[str]) -> list[str]:
        """The tree's move, if there is one to play."""
        if self.tree is None:
            return []
        word = self.tree.next_guess(self.history)
        if word and word in self._positions[-1].guesses:
            return [word]
        if word is None:
            notes.append("This game has left the tree, so the suggestions are the assistant's own.")
        else:
            notes.append(f"The tree plays {word}, which this game would refuse.")
        return []

    def _typo(self) -> Advice:
        """Name the first row that nothing fits, and rank one-tile changes by the chance that they free."""
        weights = prior(self.words)
        found = []
        for row, (guess, colours) in enumerate(self.history):
            others = self._positions[row].through(self.history[row + 1 :])
            groups = others.split(guess) if others.candidates else {}
            for pattern, group in groups.items():
                tiles = [tile for tile, colour in enumerate(colours) if colour != pattern[tile]]
                if len(tiles) == 1:
                    chances = weights[self.words.coded.ids(group)]
                    correction = Correction(row + 1, tiles[0] + 1, guess, pattern, group[chances.argmax()])
                    found.append((-chances.sum(), correction))
        row = next(number for number, position in enumerate(self._positions) if not position.candidates)
        hint = "Likeliest corrections:" if found else "No change of one tile helps, so check the words too."
        note = f"No word fits once row {row} ({self.history[row - 1]}) is counted. {hint}"
        return Advice([], [], [note], [correction for _, correction in sorted(found)[:5]])
