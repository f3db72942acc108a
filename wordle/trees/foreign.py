"""Find the tree in another program's data, by its shape rather than by its names."""

import re
from collections import Counter
from typing import Any

from ..errors import WordleError, first_few
from ..files.spelling import is_word, tree_word
from .symbols import Found, Moves, decoded, likely_symbols, tiles
from .tree import Tree

MAX_NESTING = 100
# Names only settle a choice between fields of one shape.
_GUESS = re.compile(r"guess|word|open|first|start", re.I)
_ANSWER = re.compile(r"answer|target|solution|secret|hidden", re.I)
_COLOURS = re.compile(r"pattern|result|feedback|colou?r|hint|clue|code|response|outcome|key", re.I)
_WON = re.compile(r"solved|won|win|success", re.I)
_ONWARD = re.compile(r"(default|else|other(s|wise)?|fallback|next|then|child)(_?(guess|word))?|[*_]", re.I)

Fields = dict[str, Any]


def foreign_tree(data: Any) -> Found:
    """The one tree in the data, with an account of how it was read. The layouts are tried in turn."""
    shapes = _Shapes(data)
    games = 0
    for layout in (shapes.histories, shapes.games, shapes.nested):
        level = [("", data)]
        for _ in range(4):  # the tree may be wrapped in a record about it
            found = [(name, tree) for name, value in level if (tree := layout(value))]
            if len(found) > 1:
                raise WordleError(f"it holds several trees ({first_few([name for name, _ in found], 4)})")
            if found:
                return found[0][1]
            wrappers = [(_fields(value), shapes.records(value)) for _, value in level]
            games = max([games, *(len(records) for _, records in wrappers)])
            level = [
                (name, value)
                for fields, records in wrappers
                for name, value in fields.items()
                if len(fields) < 100 and not (name in records or shapes.is_pattern(name))
            ]
    if games:
        raise WordleError(f"its {games:,} games do not start with one opener; each record must include it")
    if (guess := shapes.word(_fields(data).get("guess"))) and sum(map(bool, data.values())) == 1:
        return Tree.from_paths([[guess]], {}), "a single guess"
    raise WordleError(
        "it has no nested guesses (such as a field 'guess' beside branches keyed by colours), "
        "no map from histories to guesses, and no records of games with one opener"
    )


def _fields(value: Any) -> Fields:
    if isinstance(value, list):
        return {f"item{number}": item for number, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


class _Shapes:
    """Knows a file's words from its colours. Each layout's method reads a value, or gives None if it has another."""

    def __init__(self, data: Any) -> None:
        fields = [("", data)]
        for _, value in fields:  # grows as containers are opened
            fields += _fields(value).items()
        texts = {(name, item) for name, item in fields if isinstance(item, str)}
        names = {name for name, _ in fields}
        written = {item for _, item in texts}
        lengths = Counter(len(word) for word in map(tree_word, [*written, *written, *names]) if is_word(word))
        self.length = max(lengths, key=lengths.__getitem__, default=5)
        self.symbols = set(map(str.upper, likely_symbols(written | names, self.length)))
        self.variety = Counter(name for name, item in texts if self.word(item))  # the different words in each field
        self.keyed_by_guess = all(
            n < 2 or self.is_pattern(name) or name[:4] == "item" for name, n in self.variety.items()
        )

    def word(self, value: Any) -> str:
        """The value as a word of the file's length, or an empty string."""
        word = tree_word(value) if isinstance(value, str) else ""
        return word if len(word) == self.length and is_word(word) else ""

    def is_pattern(self, label: Any) -> bool:
        """A pattern in the wrong case or of the wrong length counts, so that it is refused later and not dropped."""
        text = label.upper() if isinstance(label, str) else ""
        pattern = tiles(text, self.length) or (text if len(text) > 3 else "")
        return (text.isdecimal() and len(text) <= self.length) or (bool(pattern) and self.symbols.issuperset(pattern))

    def field_of_word(self, fields: Fields, preferred: re.Pattern[str]) -> str | None:
        """The name of the field that most likely holds the word, if any does."""

        def rank(name: str) -> tuple[bool, bool, int]:
            return not self.is_pattern(fields[name]), bool(preferred.search(name)), self.variety[name]

        names = [name for name, item in fields.items() if self.word(item) and not self.is_pattern(name)]
        return max(names, key=rank, default=None)

    def node(self, value: Any) -> tuple[str, Fields]:
        """A value's guess and its branches by label. Either may be empty."""
        fields = _fields(value)
        if (name := self.field_of_word(fields, _GUESS)) is not None:
            if isinstance(value, list) and sum(bool(self.word(item)) for item in value) > 1:
                return "", {}
            holders = [
                value,
                *(item for key, item in fields.items() if not (self.is_pattern(key) or self._is_node(item))),
            ]
            *lesser, best = sorted(map(self.branches, holders), key=_promise)  # leaves may be kept apart
            more = {pattern: item for found in lesser for pattern, item in found.items() if self.node(item)[0]}
            return self.word(fields[name]), more | best
        if len(fields) == 1 and self.keyed_by_guess and self.word(key := next(iter(fields))):
            return self.word(key), self.branches(fields[key])
        return self.word(value), {}

    def _is_node(self, value: Any) -> bool:
        """Whether it has a guess of its own, as the tree has in `{"mode": "total", "tree": ...}`."""
        name = self.field_of_word(value, _GUESS) if isinstance(value, dict) else None
        return name is not None and (self.variety[name] > 1 or bool(_GUESS.search(name)))

    def branches(self, value: Any) -> Fields:
        """From an object keyed by colours, a list of records that hold their colours, or a list of every pattern's."""
        if isinstance(value, list):
            pairs = [self._labelled(item) for item in value]
            found = dict(filter(None, pairs)) if all(pairs) else {}
            if not found and len(value) == 3**self.length:
                found = {str(code): item for code, item in enumerate(value)}
        else:
            found = {key: item for key, item in _fields(value).items() if self.is_pattern(key)}
            for key in _fields(value).keys() - found.keys() if found else ():
                if tiles(key, self.length) and not re.fullmatch(r"[^\W\d]\w*", key):
                    found[key] = value[key]  # a pattern with a stray symbol
        return found if any(isinstance(item, dict | list | str) for item in found.values()) else {}

    def _labelled(self, record: Any) -> tuple[str, Any] | None:
        """The colours that a record holds, and the node that they lead to."""
        fields = _fields(record)
        spelt = {name: tiles(str(item), self.length) for name, item in fields.items() if isinstance(item, list)}
        lists = [name for name, pattern in spelt.items() if 0 < len(set(pattern)) <= 3]
        codes = {name for name, item in fields.items() if type(item) is int or name in lists}
        named = {name for name in codes if name == "item0" or _COLOURS.search(name)}
        name = next(
            (name for name in fields if name in named or self.is_pattern(fields[name])), next(iter(lists), None)
        )
        if name is None:
            return None
        rest = {key: other for key, other in fields.items() if key != name}
        inner = [other for other in rest.values() if isinstance(other, dict | list)]
        return str(fields[name]), rest if self.field_of_word(rest, _GUESS) or len(inner) != 1 else inner[0]

    def nested(self, root: Any) -> Found | None:
        """Nodes inside nodes, each with a guess and its branches."""
        if not self.node(root)[1]:
            return None
        moves: Moves = {}
        values: list[tuple[tuple[str, ...], Any]] = [((), root)]
        for labels, value in values:  # grows as branches are found
            if len(labels) >= MAX_NESTING:
                raise WordleError(f"it is nested more than {MAX_NESTING} guesses deep")
            moves[labels], branches = self.node(value)
            inner = (item for field in _fields(value).values() for item in _fields(field).values())
            if not branches and any(isinstance(item, dict) and self.node(item)[0] for item in inner):
                raise WordleError(f"the branches in {str(value)[:60]} have no labels that read as colours")
            self._refuse_unlabelled(moves[labels], _fields(value))
            values += [((*labels, label), child) for label, child in branches.items() if child]
        return decoded(moves, "nested guesses")

    def _refuse_unlabelled(self, guess: str, node: Fields) -> None:
        """A branch such as `"default": word`. To pass over it would blame the tree for the answers that it leads to."""
        for name, item in node.items():
            patterns = {} if self.is_pattern(name) else self.branches(item)
            if patterns and isinstance(item, dict):
                suspects = {key: child for key, child in item.items() if key not in patterns}
            else:
                suspects = {name: item} if _ONWARD.fullmatch(name) and not patterns else {}
            for key, child in suspects.items():
                if self.node(child)[0] not in ("", guess):
                    raise WordleError(f"the branch {key[:20]!r} of {guess!r} has no colours")

    def histories(self, value: Any) -> Found | None:
        """A flat map, whose keys are cut into their guesses and patterns. A few keys may be something else."""
        fields = {key: item for key, item in _fields(value).items() if isinstance(item, str | dict | list)}
        moves = {key: guess for key, item in fields.items() if (guess := self._leaf(item))}
        if not isinstance(value, dict) or len(fields) - len(moves) > 1 + len(fields) // 10 or len(moves) < 2:
            return None
        # Of the ways to drop separators and pad numbers, take the one that leaves whole words and patterns.
        padded = [re.sub(r"\d+", lambda number: number[0].zfill(self.length), key) for key in moves]
        ways = (
            [re.sub(rf"""[\s,;:|/=>()\[\]'"\ufe0e\ufe0f{gaps}]""", "", key) for key in keys]
            for keys in (moves, padded)
            for gaps in ("", "-", "_", ".", "_.-")
        )
        keys = max(ways, key=lambda keys: sum(len(key) % self.length == 0 for key in keys))
        cut = [tuple(re.findall(f".{{{self.length}}}", key)) if len(key) % self.length == 0 else () for key in keys]
        cut = [
            () if len(parts) == 1 and self.word(parts[0]) and not self.is_pattern(parts[0]) else parts for parts in cut
        ]
        is_flat = any(len(parts) > 1 and len(set(parts[-1])) <= 3 for parts in cut)
        is_flat &= cut.count(()) <= min(2 + len(cut) // 20, len(cut) // 2)
        if not is_flat:
            return None
        found = _from_histories(list(zip(cut, moves.values(), strict=True)))
        self._refuse_unlabelled(found[0].opener, moves)
        return found

    def _leaf(self, value: Any) -> str:
        guess, branches = self.node(value)
        return "" if branches else guess

    def games(self, value: Any) -> Found | None:
        """A record for each game. Most values must be games, and have one opener."""
        fields = _fields(value)
        games = {key: game for key, item in fields.items() if (game := self._game(key, item))}
        if any(len(self.records(item)) > len(games) for item in fields.values()):
            return None  # it only wraps them, as `{"opener": ..., "games": ...}` does
        openers = Counter([*guesses, answer][0] for answer, guesses in games.values())
        if 2 * max(openers.values(), default=0) <= max(len(fields), 2) or self.node(value)[1]:
            return None
        for key in (key for key in fields if key not in games and isinstance(fields[key], dict | list)):
            if self.word(key) or key.removeprefix("item").isdecimal():
                raise WordleError(f"{str(fields[key])[:60]} is no record of a game, as the others are")
        return _from_games(list(games.values()))

    def records(self, value: Any) -> set[str]:
        """The keys of its games, if it is mostly a collection of them, whether or not they make a tree."""
        fields = _fields(value)
        keys = {key for key, item in fields.items() if isinstance(item, dict | list) and self._game(key, item)}
        return keys if 2 * len(keys) > max(len(fields), 4) else set()

    def _game(self, key: str, record: Any) -> tuple[str, list[str]] | None:
        """The answer, which is empty if the record says that it lost, and the guesses."""
        fields = record if isinstance(record, dict) else {"guesses": record}
        lines = {name: words for name, item in fields.items() if (words := self._line(name, item)) is not None}
        if not lines or any(isinstance(item, dict) and self.branches(item) for item in [fields, *fields.values()]):
            return None
        line = max(lines, key=lambda name: ("guess" in name.lower(), len(lines[name])))
        named = self.field_of_word({name: item for name, item in fields.items() if name != line}, _ANSWER)
        answer = self.word(key) or (self.word(fields[named]) if named is not None else "".join(lines[line][-1:]))
        lost = any(item is False and _WON.search(name) for name, item in fields.items())
        return ("" if lost else answer, lines[line]) if answer else None

    def _line(self, name: str, value: Any) -> list[str] | None:
        """The guesses in a list of words or of turns, or in a text."""
        if isinstance(value, str) and ("guess" in name.lower() or len(value) > self.length):
            value = re.findall(r"[^\s,;>-]+", value)
        if not isinstance(value, list):
            return None
        words = [self._leaf(item) for item in value]
        return words if all(words) and not (words and all(map(self.is_pattern, value))) else None


def _promise(branches: Fields) -> tuple[int, int]:
    return sum(isinstance(item, dict | str) for item in branches.values()), len(branches)


def _from_histories(entries: list[tuple[tuple[str, ...], str]]) -> Found:
    """Keys hold guesses and patterns in turn, or patterns alone. An entry that play can never look up is left out."""
    first, count = Counter(tree_word(parts[0]) for parts, _ in entries if parts).most_common(1)[0]
    in_turn = is_word(first) and 2 * count >= len(entries) and all(len(parts) % 2 == 0 for parts, _ in entries)
    moves: Moves = {(): first if in_turn else next((guess for parts, guess in entries if not parts), "")}
    if not moves[()]:
        raise WordleError("its map of histories does not give the first guess")
    for parts, guess in sorted(entries, key=lambda entry: len(entry[0])):
        played, labels = (parts[::2], parts[1::2]) if in_turn else ((), parts)
        if (
            labels
            and labels[:-1] in moves
            and all(tree_word(word) == moves[labels[:n]] for n, word in enumerate(played))
        ):
            moves[labels] = guess
    unused = sum(bool(parts) for parts, _ in entries) - len(moves) + 1
    if 2 * unused > len(entries):
        raise WordleError(f"{unused:,} of its {len(entries):,} histories cannot arise from its own guesses")
    remark = f" ({unused:,} never reached)" if unused else ""
    return decoded(moves, f"a map from histories to guesses{remark}")


def _from_games(games: list[tuple[str, list[str]]]) -> Found:
    """If most games end with their answer, the others were lost. If not, the winning guess goes unsaid."""
    paths = [guesses for answer, guesses in games if guesses[-1:] == [answer]]
    account = ""
    won = [(answer, guesses) for answer, guesses in games if answer]
    if 2 * len(paths) <= len(won):
        paths = [guesses if guesses[-1:] == [answer] else [*guesses, answer] for answer, guesses in won]
        account = ", whose guesses leave out the winning one"
    if lost := len(games) - len(paths):
        account += f", {lost:,} of them lost"
    return Tree.from_paths(paths, {}), f"records of {len(games):,} games{account}"
