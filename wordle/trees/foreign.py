"""Find the tree in another program's data, by its shape rather than by its names.

There are three layouts. The function for each reads a value, or gives None if the value has another.
"""

import re
from collections import Counter
from typing import Any

from ..errors import WordleError, first_few
from ..files.spelling import is_word, tree_word
from .shapes import ITEM, Fields, PlayedGame, Shapes, fields_of
from .symbols import Found, Moves, decoded
from .tree import Tree

MAX_NESTING = 100
_MOST_WRAPPERS = 3  # the tree may be wrapped in so many records about it
_ONWARD = re.compile(r"(default|else|other(s|wise)?|fallback|next|then|child)(_?(guess|word))?|[*_]", re.I)
_SEPARATORS = r"""\s,;:|/=>()\[\]'"\ufe0e\ufe0f"""
_SEPARATORS_OR_TILES = ("", "-", "_", ".", "_.-")  # some programs write a tile with one of these

Parts = tuple[str, ...]  # a history's key, cut into words and patterns


def foreign_tree(data: Any) -> Found:
    """The one tree in the data, with an account of how it was read. The layouts are tried in turn."""
    shapes = Shapes(data)
    games = 0
    for layout in (_map_of_histories, _records_of_games, _nested_guesses):
        level = [("", data)]
        for _ in range(1 + _MOST_WRAPPERS):
            found = [(name, tree) for name, value in level if (tree := layout(value, shapes))]
            if len(found) > 1:
                raise WordleError(f"it holds several trees ({first_few([name for name, _ in found], 4)})")
            if found:
                return found[0][1]
            inner = []
            for _, value in level:
                records = shapes.keys_of_games(value)
                games = max(games, len(records))
                inner += _wrapped(fields_of(value), records, shapes)
            level = inner
    if games:
        raise WordleError(f"its {games:,} games do not start with one opener; each record must include it")
    guess = shapes.word(fields_of(data).get("guess"))
    if guess and sum(map(bool, data.values())) == 1:
        return Tree.from_paths([[guess]], {}), "a single guess"
    raise WordleError(
        "it has no nested guesses (such as a field 'guess' beside branches keyed by colours), "
        "no map from histories to guesses, and no records of games with one opener"
    )


def _wrapped(fields: Fields, records: set[str], shapes: Shapes) -> list[tuple[str, Any]]:
    """The fields that may hold a whole tree. A wrapper has few, and none of them is a game or a branch."""
    if len(fields) >= 100:
        return []
    return [(name, value) for name, value in fields.items() if not (name in records or shapes.is_pattern(name))]


# Nodes inside nodes, each with a guess and its branches


def _nested_guesses(root: Any, shapes: Shapes) -> Found | None:
    if not shapes.fork(root).branches:
        return None
    moves: Moves = {}
    values: list[tuple[tuple[str, ...], Any]] = [((), root)]
    for labels, value in values:  # grows as branches are found
        if len(labels) >= MAX_NESTING:
            raise WordleError(f"it is nested more than {MAX_NESTING} guesses deep")
        guess, branches = shapes.fork(value)
        moves[labels] = guess
        if not branches and _holds_nodes(value, shapes):
            raise WordleError(f"the branches in {str(value)[:60]} have no labels that read as colours")
        _refuse_unlabelled(guess, fields_of(value), shapes)
        values += [((*labels, label), child) for label, child in branches.items() if child]
    return decoded(moves, "nested guesses")


def _holds_nodes(value: Any, shapes: Shapes) -> bool:
    items = (item for field in fields_of(value).values() for item in fields_of(field).values())
    return any(isinstance(item, dict) and shapes.fork(item).guess for item in items)


def _refuse_unlabelled(guess: str, node: Fields, shapes: Shapes) -> None:
    """A branch such as `"default": word`. To pass over it would blame the tree for the answers that it leads to."""
    for name, item in node.items():
        labelled = {} if shapes.is_pattern(name) else shapes.branches(item)
        suspects = {}
        if labelled and isinstance(item, dict):
            suspects = {key: child for key, child in item.items() if key not in labelled}
        elif not labelled and _ONWARD.fullmatch(name):
            suspects = {name: item}
        for key, child in suspects.items():
            if shapes.fork(child).guess not in ("", guess):
                raise WordleError(f"the branch {key[:20]!r} of {guess!r} has no colours")


# A flat map from the turns so far to the next guess


def _map_of_histories(value: Any, shapes: Shapes) -> Found | None:
    """A few of its keys may be something else."""
    if not isinstance(value, dict):
        return None
    fields = {key: item for key, item in value.items() if isinstance(item, str | dict | list)}
    moves = {key: guess for key, item in fields.items() if (guess := shapes.leaf(item))}
    if len(moves) < 2 or len(fields) - len(moves) > 1 + len(fields) // 10:
        return None
    histories = [_cut(key, shapes) for key in _without_separators(list(moves), shapes.length)]
    some_end_in_a_pattern = any(len(parts) > 1 and len(set(parts[-1])) <= 3 for parts in histories)
    most_uncut = min(2 + len(histories) // 20, len(histories) // 2)
    if not some_end_in_a_pattern or histories.count(()) > most_uncut:
        return None
    tree, account = _from_histories(list(zip(histories, moves.values(), strict=True)))
    _refuse_unlabelled(tree.opener, moves, shapes)
    return tree, account


def _without_separators(keys: list[str], length: int) -> list[str]:
    """Of the ways to drop separators and pad numbers, the one that leaves most keys as whole words and patterns."""
    padded = [re.sub(r"\d+", lambda number: number[0].zfill(length), key) for key in keys]
    ways = (
        [re.sub(f"[{_SEPARATORS}{more}]", "", key) for key in spelling]
        for spelling in (keys, padded)
        for more in _SEPARATORS_OR_TILES
    )
    return max(ways, key=lambda way: sum(len(key) % length == 0 for key in way))


def _cut(key: str, shapes: Shapes) -> Parts:
    """A key's words and patterns. A name such as `start` has none."""
    is_a_name = len(key) == shapes.length and shapes.word(key) and not shapes.is_pattern(key)
    if is_a_name or len(key) % shapes.length:
        return ()
    return tuple(re.findall("." * shapes.length, key))


def _from_histories(entries: list[tuple[Parts, str]]) -> Found:
    """Keys hold guesses and patterns in turn, or patterns alone. An entry that play can never look up is left out."""
    first, count = Counter(tree_word(parts[0]) for parts, _ in entries if parts).most_common(1)[0]
    have_guesses = is_word(first) and 2 * count >= len(entries) and all(len(parts) % 2 == 0 for parts, _ in entries)
    opener = first if have_guesses else next((guess for parts, guess in entries if not parts), "")
    if not opener:
        raise WordleError("its map of histories does not give the first guess")
    moves: Moves = {(): opener}
    later = [(parts, guess) for parts, guess in entries if parts]
    for parts, guess in sorted(later, key=lambda entry: len(entry[0])):
        played = parts[::2] if have_guesses else ()
        labels = parts[1::2] if have_guesses else parts
        if labels[:-1] in moves and all(tree_word(word) == moves[labels[:turn]] for turn, word in enumerate(played)):
            moves[labels] = guess
    unused = len(later) + 1 - len(moves)
    if 2 * unused > len(entries):
        raise WordleError(f"{unused:,} of its {len(entries):,} histories cannot arise from its own guesses")
    remark = f" ({unused:,} never reached)" if unused else ""
    return decoded(moves, f"a map from histories to guesses{remark}")


# A record for each game


def _records_of_games(value: Any, shapes: Shapes) -> Found | None:
    """Most values must be games, and have one opener."""
    fields = fields_of(value)
    games = {key: game for key, item in fields.items() if (game := shapes.game(key, item))}
    if any(len(shapes.keys_of_games(item)) > len(games) for item in fields.values()):
        return None  # it only wraps them, as `{"opener": ..., "games": ...}` does
    openers = Counter(game.guesses[0] if game.guesses else game.answer for game in games.values())
    if 2 * max(openers.values(), default=0) <= max(len(fields), 2) or shapes.fork(value).branches:
        return None
    for key, item in fields.items():
        is_filed_as_a_game = shapes.word(key) or key.removeprefix(ITEM).isdecimal()
        if is_filed_as_a_game and key not in games and isinstance(item, dict | list):
            raise WordleError(f"{str(item)[:60]} is no record of a game, as the others are")
    return _from_games(list(games.values()))


def _from_games(games: list[PlayedGame]) -> Found:
    """If most games end with their answer, the others were lost. If not, the winning guess goes unsaid."""
    paths = [guesses for answer, guesses in games if guesses[-1:] == [answer]]
    account = ""
    won = [game for game in games if game.answer]
    if 2 * len(paths) <= len(won):
        paths = [guesses if guesses[-1:] == [answer] else [*guesses, answer] for answer, guesses in won]
        account = ", whose guesses leave out the winning one"
    if lost := len(games) - len(paths):
        account += f", {lost:,} of them lost"
    return Tree.from_paths(paths, {}), f"records of {len(games):,} games{account}"
