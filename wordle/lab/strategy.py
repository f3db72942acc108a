"""Text, a function or a tree becomes a `Strategy`. With some word lists, that becomes a player."""

import inspect
import numbers
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from .. import strategies
from ..book import Book, check_book
from ..errors import WordleError, name_of, one_of, true_or_false, unknown
from ..feedback import History, is_letters_only
from ..files.folders import expanded
from ..files.notation import Opener, opening_words, parse_value
from ..files.user_code import load_file, load_function
from ..game import Player
from ..position import GUESS_FROM, Options, Position, first_position, short_enough, without_answer_list
from ..strategies import Pool
from ..trees.tree import Tree
from ..wordlists import WordLists, checked_opening
from . import custom, searching
from .advising import advise
from .books import BookLike, GivenBook, given_book, saved_tree
from .catalogue import BUILT_IN, GUESS_FROM_ANSWERS, NOT_TOLD_THE_ANSWERS, STRATEGIES, is_built_in, name_in
from .descriptions import file_of, is_plain, recorded, source_of

# The options that every strategy takes. Each is a field of `Strategy`, and has the function that reads its value.
OPTIONS: dict[str, Callable[[Any], Any]] = {
    "opener": opening_words,
    "hard": lambda value: true_or_false("hard", value),
    "guess_from": lambda value: one_of("guess_from", value, GUESS_FROM),
    "book": given_book,
    "per_game": lambda value: true_or_false("per_game", value),
}


@dataclass(frozen=True, repr=False)
class Strategy:
    """A way to play, with its `parameters` and its options `opener`, `hard`, `guess_from`, `book` and `per_game`.

    `strategy` makes it. As text, it is its name and settings, in the form that `strategy` reads.
    """

    name: str
    recipe: Any  # the function, class or tree that it is made from, which is not part of the public API
    parameters: Mapping[str, Any] = field(default_factory=dict)
    opener: tuple[str, ...] = ()
    hard: bool = False
    guess_from: str | None = None
    book: GivenBook | None = None
    per_game: bool | None = None
    file: Path | None = field(default=None, compare=False)  # where a user's code is, to tell two of one name apart

    def __repr__(self) -> str:
        options = {name: getattr(self, name) for name in OPTIONS} | {"opener": "+".join(self.opener).lower()}
        settings = recorded(self.parameters) | {name: value for name, value in options.items() if value}
        texts = {name: str(value).lower() if isinstance(value, bool) else value for name, value in settings.items()}
        listed = ",".join(f"{name}={text}" for name, text in texts.items())
        return f"{self.name}:{listed}" if listed else self.name

    def __call__(self, position: Position, rng: np.random.Generator | None = None) -> Any:
        """Its equally good guesses in `position`, as a tuple. A strategy that draws by weight gives {word: chance}.

        `rng` is for a function that takes one.

        >>> strategy("fontenot")(Position.start().after("raise", "YBYBY"))
        ('fiend',)
        """
        if not isinstance(position, Position):
            raise WordleError(f"Ask {self} about a Position, such as wordle.Position.start(), not {position!r}.")
        player = _player_for(self, position)
        code = [self.recipe, self.parameters.get("keep")]
        if player.renew and rng is None and any(map(custom.takes_rng, code)):
            raise WordleError(f"{self.name} takes an `rng`, so give it one after the position.")
        words, weights = advise(player, position, rng, remembers=inspect.isclass(self.recipe))
        if weights is None:
            return tuple(words)
        return dict(zip(words, (np.array(weights) / sum(weights)).tolist(), strict=True))

    @property
    def source(self) -> str:
        """The text that defines it: its function, with the functions of the same file that this names."""
        if isinstance(self.recipe, Tree):
            return f"# {self.name} follows a saved tree."
        return source_of([*(defaults_of(self) | dict(self.parameters)).values(), self.recipe])

    @property
    def built_in(self) -> bool:
        """Whether it runs none of the user's code, not even a filter."""
        return _is_listed(self) and not any(map(callable, self.parameters.values()))

    @property
    def searches(self) -> bool:
        """Whether it runs the exact solver, which may take long."""
        return self.recipe is searching.optimal


# Strategies that were asked about a position, ready for the next. Each is kept so that the ids in its key stay its own.
_asked: dict[tuple[Any, ...], tuple[Strategy, Player]] = {}

StrategyLike = Strategy | str | os.PathLike[str] | Callable[..., Any] | Tree


def strategy(source: StrategyLike, /, **settings: Any) -> Strategy:
    """Find a strategy, and give it settings.

    Args:
        source: A built-in's name, a function or class, `file.py:function`, a tree, or a tree's file. Text may carry
            settings too, as in `"entropy:opener=salet+courd,hard=true"`.
        settings: The options `opener`, `hard`, `guess_from`, `book` and `per_game`, and the strategy's own parameters.
            A function that scores words also takes a filter, `keep`, and `pick="weighted"`.
            A setting of None is ignored.

    >>> strategy("big-brain", prose=True, opener="crane")
    big-brain:prose=true,opener=crane
    """
    written: dict[str, Any] = {}
    if isinstance(source, str | os.PathLike):
        chosen, written = _parse(os.fspath(source))
    elif isinstance(source, Strategy):
        chosen = source
    elif isinstance(source, Tree):
        chosen = Strategy(source.name, source)
    elif callable(source):
        custom.form_of(source)
        chosen = Strategy(name_of(source), source, file=file_of(source))
    else:
        raise WordleError(f"A strategy is a name, a function or a tree, not {source!r}.")
    for name, value in (written | {k: v for k, v in settings.items() if v is not None}).items():
        chosen = _with(chosen, name, value)
    return chosen


def with_options(
    source: StrategyLike,
    opener: Opener = None,
    hard: bool | None = None,
    guess_from: str | None = None,
    book: BookLike = None,
    per_game: bool | None = None,
) -> Strategy:
    """Add a call's options to a strategy. They may not contradict its own."""
    own = strategy(source)
    merged = strategy(own, opener=opener, hard=hard, guess_from=guess_from, book=book, per_game=per_game)
    unset = Strategy(own.name, own.recipe)
    for name in OPTIONS:
        if getattr(own, name) not in (getattr(unset, name), getattr(merged, name)):
            raise WordleError(f"{own} has its own {name}, and another was given. Keep one of them.")
    return merged


def ready(chosen: Strategy, words: WordLists, after: History = ()) -> Player:
    """Make a strategy ready to play on these words. Its games all begin with the turns `after`."""
    opening = (*(turn.guess for turn in after), *checked_opening(chosen.opener, words))
    moves = chosen.book.on(words) if chosen.book else {}
    book = Book(opening, {turns: word for turns, word in moves.items() if turns[: len(after)] == after}, after)
    check_book(book, chosen.hard)
    method, renew = _method(chosen, words, book)
    if not isinstance(method, Pool):
        short_enough(words)
    takes = custom.form_of(chosen.recipe).takes if _is_a_plain_function(chosen) else {"position"}
    usual = "answers" if isinstance(method, Pool) or "word" in takes or chosen.recipe in GUESS_FROM_ANSWERS else "all"
    start = first_position(words, Options(chosen.hard, chosen.guess_from or usual))
    if chosen.recipe in NOT_TOLD_THE_ANSWERS:
        if chosen.guess_from == "answers":
            raise WordleError(f"{chosen.name} never reads the answer list, so it cannot guess from the answers.")
        start = without_answer_list(start)
    sees_history = takes & {"position", "history"} or ("word" in takes and start.options.guess_from == "all")
    is_declared = _is_listed(chosen) and hasattr(chosen.recipe, "candidates_only")
    by_candidates = not isinstance(method, Pool) and (is_declared or not sees_history)
    return Player(chosen.name, method, start, book, renew, _per_game(chosen), by_candidates)


def _per_game(chosen: Strategy) -> bool | None:
    """Unless the user has said, only a user's own code needs checking. A filter that is declared has its own trial."""
    if chosen.per_game is not None:
        return chosen.per_game
    is_ours = isinstance(chosen.recipe, Tree) or _is_listed(chosen)
    functions = filter(callable, chosen.parameters.values())
    return False if is_ours and all(map(is_letters_only, functions)) else None


def _is_a_plain_function(chosen: Strategy) -> bool:
    """Whether it is called for its guesses or scores. The other built-ins are called to make a method."""
    if not _is_listed(chosen):
        return not isinstance(chosen.recipe, Tree)
    return bool({"position", "history", "candidates", "word"} & set(inspect.signature(chosen.recipe).parameters))


def _is_listed(chosen: Strategy) -> bool:
    return BUILT_IN.get(chosen.name) is chosen.recipe


def _method(chosen: Strategy, words: WordLists, book: Book) -> tuple[custom.Method, custom.Renew | None]:
    recipe = chosen.recipe
    if isinstance(recipe, Tree):
        return custom.following(recipe), None
    if _is_a_plain_function(chosen):
        return custom.method_of(recipe, dict(chosen.parameters))
    offered = {"words": words, "options": Options(chosen.hard, chosen.guess_from or "all"), "book": book}
    wanted = {name: value for name, value in offered.items() if name in inspect.signature(recipe).parameters}
    method = recipe(**wanted, **chosen.parameters)
    return method, custom.pool_renewal(method) if isinstance(method, Pool) else None


def _player_for(chosen: Strategy, position: Position) -> Player:
    """The player that is asked about a position. It is kept for the next, since making one may be slow."""
    objects = [id(value) for value in (chosen.recipe, *chosen.parameters.values()) if not is_plain(value)]
    key = repr(chosen), *objects, position.words, position.options
    if key not in _asked:
        if len(_asked) >= 32:
            _asked.clear()
        _asked[key] = chosen, ready(_within(chosen, position), position.words)
    return _asked[key][1]


def _within(chosen: Strategy, position: Position) -> Strategy:
    """The strategy under its own options and the position's, whichever are stricter."""
    limits = [limit for limit in (chosen.guess_from, position.options.guess_from) if limit in GUESS_FROM[1:]]
    guess_from = max(limits, key=GUESS_FROM.index, default=chosen.guess_from)
    return replace(chosen, hard=chosen.hard or position.hard, guess_from=guess_from)


def _parse(text: str) -> tuple[Strategy, dict[str, Any]]:
    if is_built_in(text):
        return Strategy(name_in(text), BUILT_IN[name_in(text)]), _settings(text.partition(":")[2], vars(strategies))
    if in_file := re.fullmatch(r"(.+?\.py)(?::(\w*))?(?::(.*))?", text):
        names = load_file(in_file[1], in_file[2])
        found = replace(strategy(names[in_file[2]]), file=expanded(in_file[1]).absolute())
        return found, _settings(in_file[3] or "", vars(strategies) | names)
    if os.path.isfile(text) or text.endswith((".json", ".tree", ".txt")):  # noqa: PTH113 (never raises)
        return strategy(saved_tree(text)), {}
    raise unknown("strategy", name_in(text), STRATEGIES)


def _settings(text: str, names: Mapping[str, Any]) -> dict[str, Any]:
    """A filter is written as `file.py:function`, or is one of `names`."""
    settings: dict[str, Any] = {}
    for item in filter(None, text.split(",")):
        name, equals, value = (part.strip() for part in item.partition("="))
        if not equals:
            raise WordleError(f"Write a setting as name=value, not {item!r}. Join opening words with +.")
        name = name.replace("-", "_")
        if re.fullmatch(r".+\.py:\w+", value):
            settings[name] = load_function(value)
        elif name == "keep" and callable(names.get(value)):
            settings[name] = names[value]
        else:
            settings[name] = value if name in ("opener", "book") else parse_value(value)  # FALSE is a word
    return settings


def defaults_of(chosen: Strategy) -> dict[str, Any]:
    if isinstance(chosen.recipe, Tree):
        return {}
    return dict(chosen.recipe.__kwdefaults__ or {}) if _is_listed(chosen) else custom.defaults_of(chosen.recipe)


def _with(chosen: Strategy, name: str, value: Any) -> Strategy:
    """The strategy with one more setting, which is an option or else one of its own parameters."""
    if name in OPTIONS:
        return replace(chosen, **{name: OPTIONS[name](value)})
    defaults = defaults_of(chosen)
    built_in = _is_listed(chosen)
    if name not in defaults and custom.ANY not in defaults:
        raise unknown(f"parameter of {chosen.name}:", name, [*defaults, *OPTIONS])
    default = defaults.get(name)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(default, bool):
        value = true_or_false(name, value)
    elif built_in and isinstance(default, float) and not (isinstance(value, int | float) and 0 <= value < 1e9):
        raise WordleError(f"{name} must be a number, zero or more, not {value!r}.")
    elif not built_in and isinstance(default, numbers.Real) and isinstance(value, str):
        raise WordleError(f"{name} must be a number, not {value!r}.")
    elif name == "keep" and (built_in or default is custom.POOL_SETTING):
        custom.check_filter(value)
    elif name == "pick" and default is custom.POOL_SETTING:
        one_of(name, value, ["best", "weighted"])
    return replace(chosen, parameters={**chosen.parameters, name: value})
