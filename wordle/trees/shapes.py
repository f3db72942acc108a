"""Tell what each part of another program's data is: a word, a pattern, a node of a tree, or the record of a game."""

import re
from collections import Counter
from typing import Any, NamedTuple

from ..files.spelling import is_word, tree_word
from .symbols import likely_symbols, tiles

# Names only settle a choice between fields of one shape.
_GUESS = re.compile(r"guess|word|open|first|start", re.I)
_ANSWER = re.compile(r"answer|target|solution|secret|hidden", re.I)
_COLOURS = re.compile(r"pattern|result|feedback|colou?r|hint|clue|code|response|outcome|key", re.I)
_WON = re.compile(r"solved|won|win|success", re.I)
_A_NAME = re.compile(r"[^\W\d]\w*")

ITEM = "item"  # with its number, it is the name of a list's item

Fields = dict[str, Any]


class Fork(NamedTuple):
    """A guess and its branches by label. Either may be empty."""

    guess: str
    branches: Fields


class PlayedGame(NamedTuple):
    """The record of one game."""

    answer: str  # empty if the record says that the game was lost
    guesses: list[str]


def fields_of(value: Any) -> Fields:
    """An object's fields, or a list's items. Anything else has none."""
    if isinstance(value, list):
        return {f"{ITEM}{number}": item for number, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


class Shapes:
    """Knows one file's words from its colours, by the length and the symbols that most of its texts have."""

    def __init__(self, data: Any) -> None:
        fields = [("", data)]
        for _, value in fields:  # grows as containers are opened
            fields += fields_of(value).items()
        texts = {(name, item) for name, item in fields if isinstance(item, str)}
        names = {name for name, _ in fields}
        written = {item for _, item in texts}
        words = map(tree_word, [*written, *written, *names])  # a value counts for twice as much as a name
        lengths = Counter(len(word) for word in words if is_word(word))
        self.length = max(lengths, key=lambda length: lengths[length], default=5)
        self._symbols = {symbol.upper() for symbol in likely_symbols(written | names, self.length)}
        self._variety = Counter(name for name, item in texts if self.word(item))  # the different words in each field
        # If no field of a fixed name holds the guesses, then they are the keys.
        varied = [name for name, count in self._variety.items() if count > 1]
        self._keyed_by_guess = all(self.is_pattern(name) or name.startswith(ITEM) for name in varied)

    def word(self, value: Any) -> str:
        """The value as a word of the file's length, or an empty string."""
        word = tree_word(value) if isinstance(value, str) else ""
        return word if len(word) == self.length and is_word(word) else ""

    def is_pattern(self, label: Any) -> bool:
        """A pattern in the wrong case or of the wrong length counts, so that it is refused later and not dropped."""
        text = label.upper() if isinstance(label, str) else ""
        if text.isdecimal() and len(text) <= self.length:
            return True
        symbols = tiles(text, self.length) or (text if len(text) > 3 else "")
        return bool(symbols) and self._symbols.issuperset(symbols)

    def _field_of_word(self, fields: Fields, preferred: re.Pattern[str]) -> str | None:
        """The name of the field that most likely holds the word, if any does."""

        def rank(name: str) -> tuple[bool, bool, int]:
            return not self.is_pattern(fields[name]), bool(preferred.search(name)), self._variety[name]

        names = [name for name, item in fields.items() if self.word(item) and not self.is_pattern(name)]
        return max(names, key=rank, default=None)

    # Nodes of a tree

    def fork(self, value: Any) -> Fork:
        """A value as a node of a tree."""
        fields = fields_of(value)
        name = self._field_of_word(fields, _GUESS)
        if name is not None:
            if isinstance(value, list) and sum(bool(self.word(item)) for item in value) > 1:
                return Fork("", {})  # it is a list of words
            return Fork(self.word(fields[name]), self._branches_within(value))
        if len(fields) == 1 and self._keyed_by_guess:
            ((key, item),) = fields.items()
            if self.word(key):
                return Fork(self.word(key), self.branches(item))
        return Fork(self.word(value), {})

    def leaf(self, value: Any) -> str:
        """A value's guess, if it has no branches."""
        guess, branches = self.fork(value)
        return "" if branches else guess

    def _branches_within(self, node: Any) -> Fields:
        """A node's branches are its own fields, or those of one of them. Its leaves may be kept apart from the rest."""
        inner = [item for key, item in fields_of(node).items() if not (self.is_pattern(key) or self._has_guess(item))]
        *lesser, best = sorted(map(self.branches, [node, *inner]), key=_promise)
        more = {pattern: item for found in lesser for pattern, item in found.items() if self.fork(item).guess}
        return more | best

    def _has_guess(self, value: Any) -> bool:
        """Whether it has a guess of its own, as the tree has in `{"mode": "total", "tree": ...}`."""
        name = self._field_of_word(value, _GUESS) if isinstance(value, dict) else None
        return name is not None and (self._variety[name] > 1 or bool(_GUESS.search(name)))

    def branches(self, value: Any) -> Fields:
        """What each label leads to, if the value is a set of branches."""
        found = self._listed_branches(value) if isinstance(value, list) else self._keyed_branches(fields_of(value))
        return found if any(isinstance(item, dict | list | str) for item in found.values()) else {}

    def _keyed_branches(self, fields: Fields) -> Fields:
        """From an object that is keyed by colours."""
        found = {key: item for key, item in fields.items() if self.is_pattern(key)}
        if found:
            for key, item in fields.items():
                if key not in found and tiles(key, self.length) and not _A_NAME.fullmatch(key):
                    found[key] = item  # a pattern with a stray symbol
        return found

    def _listed_branches(self, items: list[Any]) -> Fields:
        """From a list of records that hold their colours, or a list with an item for every pattern."""
        pairs = [pair for pair in map(self._labelled, items) if pair]
        if len(pairs) == len(items):
            return dict(pairs)
        if len(items) == 3**self.length:
            return {str(code): item for code, item in enumerate(items)}
        return {}

    def _labelled(self, record: Any) -> tuple[str, Any] | None:
        """The colours that a record holds, and the node that they lead to."""
        fields = fields_of(record)
        name = self._field_of_colours(fields)
        if name is None:
            return None
        label = str(fields[name])
        rest = {key: item for key, item in fields.items() if key != name}
        inner = [item for item in rest.values() if isinstance(item, dict | list)]
        if len(inner) == 1 and not self._field_of_word(rest, _GUESS):
            return label, inner[0]
        return label, rest

    def _field_of_colours(self, fields: Fields) -> str | None:
        """The field that holds a pattern: as text, as a list of tiles, or as a number with a name that says so."""
        lists = [name for name, item in fields.items() if isinstance(item, list) and self._is_list_of_tiles(item)]
        for name, item in fields.items():
            is_code = type(item) is int or name in lists
            is_named = name == f"{ITEM}0" or _COLOURS.search(name)
            if (is_code and is_named) or self.is_pattern(item):
                return name
        return lists[0] if lists else None

    def _is_list_of_tiles(self, items: list[Any]) -> bool:
        return 0 < len(set(tiles(str(items), self.length))) <= 3

    # Records of games

    def keys_of_games(self, value: Any) -> set[str]:
        """The keys of its games, if it is mostly a collection of them, whether or not they make a tree."""
        fields = fields_of(value)
        keys = {key for key, item in fields.items() if isinstance(item, dict | list) and self.game(key, item)}
        return keys if 2 * len(keys) > max(len(fields), 4) else set()

    def game(self, key: str, record: Any) -> PlayedGame | None:
        """A record as a game. Its answer is its key, a field of its own, or else its last guess."""
        fields = record if isinstance(record, dict) else {"guesses": record}
        lines = {name: words for name, item in fields.items() if (words := self._guesses(name, item)) is not None}
        if not lines or any(isinstance(item, dict) and self.branches(item) for item in [fields, *fields.values()]):
            return None
        line = max(lines, key=lambda name: ("guess" in name.lower(), len(lines[name])))
        guesses = lines[line]
        named = self._field_of_word({name: item for name, item in fields.items() if name != line}, _ANSWER)
        answer = self.word(key)
        if not answer and named is not None:
            answer = self.word(fields[named])
        if not answer and guesses:
            answer = guesses[-1]
        if not answer:
            return None
        is_lost = any(item is False and _WON.search(name) for name, item in fields.items())
        return PlayedGame("" if is_lost else answer, guesses)

    def _guesses(self, name: str, value: Any) -> list[str] | None:
        """The guesses in a list of words or of turns, or in a text."""
        if isinstance(value, str) and ("guess" in name.lower() or len(value) > self.length):
            value = re.findall(r"[^\s,;>-]+", value)
        if not isinstance(value, list):
            return None
        words = [self.leaf(item) for item in value]
        are_patterns = bool(value) and all(map(self.is_pattern, value))
        return words if all(words) and not are_patterns else None


def _promise(branches: Fields) -> tuple[int, int]:
    """How likely these are to be a node's real branches: by those that lead to something, and then by their number."""
    return sum(isinstance(item, dict | str) for item in branches.values()), len(branches)
