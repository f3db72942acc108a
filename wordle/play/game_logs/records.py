"""Read records, which are a table's rows or the objects in JSON, by the names of their fields."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from ...errors import WordleError, first_few
from ...feedback import TURNS
from ...files.spelling import words_in
from ..shares import PUZZLE_NUMBER, number_in, tidied
from .chats import read_chat
from .diaries import LOSS_SIGNS, WIN_SIGNS
from .log import LOST, WON, Log, game_from
from .senders import Message, plain_name

# Each meaning with the names that have it, best first. Case, spaces and punctuation in a name do not count.
FIELDS = {
    "score": "score guesses tries attempts turns boardstate",
    "won": "won win solved success result outcome gamestatus status",
    "answer": "answer solution target secret word answerword solutionword targetword secretword",
    "puzzle": "puzzle wordle number puzzleno puzzlenumber wordleno wordlenumber dayoffset",
    "hard": "hard hardmode",
    "date": "date day",
    "player": "player playername userprofilerealname authorname authorusername author sender sendername from username "
    "name yourname fullname firstname nickname person member user who",
    "surname": "surname lastname",
    "account": "authorid fromid senderid userid user",
    "text": "text content contents message body",
    "forwarded": "forwardedfrom forwarded isforwarded",
}
_NUMBERED_GUESS = re.compile(r"(?:guess|word|try|turn|attempt|row|g)(\d)")
_NO_NAMES = re.compile(r"notes?|comments?|remarks?|evaluations")  # fields that are not read, and say nothing of who
_NO_SPACE = re.compile(r"\S")
_SEPARATORS = ",;\t|"
_TOP = 20  # the lines that may be titles above a header
_SUM = re.compile(r"(?:total|sum|average|avg|mean|median)s?(?: (?:score|guesses|games))?:?", re.IGNORECASE)
_YES = (*WIN_SIGNS, "true", "yes", "y", "1")
_NO = (*LOSS_SIGNS, "false", "no", "n", "0")
_FLAGS = (*_YES, *_NO, "w", "l")
_RESULTS = dict.fromkeys(_YES, WON) | dict.fromkeys(_NO, LOST)

EXAMPLE = "A table needs a header such as `date,player,puzzle,score` or `answer,guess 1,guess 2`, or `sender,text`."


class Record(NamedTuple):
    """A row or an object, with the line where it starts or its number."""

    place: int
    cells: dict[str, str]  # by the names in the file

    def get(self, meaning: str) -> str:
        """The first cell with this meaning that is not empty."""
        return next(iter(self.all(meaning)), "")

    def all(self, meaning: str) -> list[str]:
        return [self.cells[name] for name in _names_for(meaning, tuple(self.cells)) if self.cells[name]]


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@lru_cache(maxsize=256)
def _names_for(meaning: str, names: tuple[str, ...]) -> list[str]:
    """Those of the names that have a meaning, best first. The numbered guesses come in their order."""
    if meaning == "guess":
        numbers = {name: found[1] for name in names if (found := _NUMBERED_GUESS.fullmatch(_key(name)))}
        return sorted(numbers, key=lambda name: numbers[name])
    return [name for wanted in FIELDS[meaning].split() for name in names if _key(name) == wanted]


def _meanings(names: Iterable[str]) -> set[str]:
    known = tuple(names)
    return {meaning for meaning in ("guess", *FIELDS) if _names_for(meaning, known)}


def json_records(text: str) -> list[Record]:
    """The objects in a list, or under `messages`. Several files' worth may follow one another."""
    decoder = json.JSONDecoder()
    objects: list[Any] = []
    end = 0
    try:
        while start := _NO_SPACE.search(text, end):
            data, end = decoder.raw_decode(text, start.start())
            objects += _objects_in(data)
        return [Record(number, dict(_flattened(item))) for number, item in enumerate(objects, 1)]
    except WordleError:
        raise
    except (ValueError, RecursionError) as error:
        raise WordleError(f"The history is JSON that is damaged or cut short: {error}.") from None


def _objects_in(data: Any) -> list[dict[str, Any]]:
    if isinstance(data, dict):
        lists = {key: value for key, value in data.items() if value and _are_objects(value)}
        if _meanings(data) & {"guess", "score", "text"} or not lists:  # it is one record
            return [data]
        if "messages" not in lists and len(lists) > 1:
            raise WordleError(f"The JSON has several lists ({', '.join(lists)}). Keep one in each file.")
        return lists.get("messages") or next(iter(lists.values()))
    if not _are_objects(data):
        raise WordleError('The JSON must be a list of records, such as [{"player": "Ann", "puzzle": 957, "score": 3}].')
    return data


def _are_objects(data: Any) -> bool:
    return isinstance(data, list) and all(isinstance(item, dict) for item in data)


def _flattened(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """An object's fields as text. That of `{"author": {"name": …}}` is named `author name`."""
    for name, value in item.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name} ")
        elif isinstance(value, list):  # guesses, or the pieces of a message that has bold type or links
            pieces = [str(piece.get("text", "") if isinstance(piece, dict) else piece) for piece in value]
            yield prefix + name, tidied(("" if name == "text" else " ").join(pieces)).strip()
        else:
            yield prefix + name, "" if value is None else tidied(str(value)).strip()


def table_records(text: str) -> Iterator[Record] | None:
    """The rows below a header, or None if no line near the top is one. A header has two names that are known."""
    for above, line in enumerate(islice(re.finditer(r"(?m)^.*", text), _TOP)):
        for separator in _SEPARATORS:
            names = [name.strip(' "') for name in line[0][:10_000].split(separator)]
            known = len(_meanings(names) - {"account"}) + len(_names_for("guess", tuple(names))[1:])
            if known >= 2 and _kind_of(names):
                return _rows(text, above, separator)
    return None


def _rows(text: str, above: int, separator: str) -> Iterator[Record]:
    lines = islice(StringIO(text), above, None)
    table = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        names = [name.strip() for name in next(table)]
        twice = [name for name, count in Counter(names).items() if count > 1 and _meanings([name])]
        if twice:
            raise csv.Error(f"two columns are named {twice[0]!r}")
        line = above + table.line_num + 1
        for row in table:
            cells = ["" if not cell.strip(" -–—:") else cell.strip() for cell in row]  # a dash is an empty cell
            is_comment = bool(row) and row[0].startswith("# ")
            if any(cells) and cells != names and not is_comment:
                if any(cells[len(names) :]):
                    raise csv.Error("it has more cells than the header. Quote a cell that holds the separator")
                cells += [""] * (len(names) - len(cells))
                yield Record(line, dict(zip(names, cells, strict=False)))
            line = above + table.line_num + 1
    except csv.Error as error:
        raise WordleError(f"Line {line} cannot be read as a row of a table: {error}.") from None


def _kind_of(names: Iterable[str]) -> str:
    """What records with these fields are: "messages", "games", or neither."""
    meanings = _meanings(names)
    if meanings & {"player", "account"} and "text" in meanings and "guess" not in meanings:
        return "messages"
    return "games" if meanings & {"guess", "score", "won"} else ""


def _accounts(records: list[Record]) -> dict[str, str]:
    """Each account's latest name. No two have the same."""
    names: dict[str, str] = {}
    for record in records:
        account = plain_name(record.get("account"))
        name = plain_name(record.get("player"))
        if account and (name not in ("", account) or account not in names):
            names[account] = name or account
    owners = Counter(names.values())
    return {account: name if owners[name] == 1 else f"{name} ({account})" for account, name in names.items()}


def _own_records(records: list[Record], log: Log) -> Iterator[tuple[Record, str]]:
    """Each record with its player. One that was forwarded is nobody's."""
    accounts = _accounts(records)
    for record in records:
        full_name = plain_name(f"{record.get('player')} {record.get('surname')}")
        if record.get("forwarded").lower() in ("", *_NO):
            yield record, accounts.get(plain_name(record.get("account")), full_name)
        else:
            log.leave_out("forwarded from someone else", record.place)


def read_records(records: list[Record], log: Log) -> None:
    """Add the games in records, which are a chat's messages or have a game each."""
    names = tuple(dict.fromkeys(name for record in records for name in record.cells))
    if _kind_of(names) == "messages":
        sent = (Message(record.place, sender, record.get("text")) for record, sender in _own_records(records, log))
        read_chat(sent, log)
    elif _kind_of(names) == "games":
        _read_games(records, names, log)
    elif records:
        found = first_few(list(names), 8)
        raise WordleError(f"The fields hold neither a score, nor guesses, nor a sender and a text: {found}. {EXAMPLE}")


def _read_games(records: list[Record], names: tuple[str, ...], log: Log) -> None:
    if [record.get("score") for record in records[:5]] == list("12345"):
        raise WordleError("The scores count up from 1, as in a table of totals. Give a row for each game.")
    unread = [name for name in names if not _meanings([name])]
    for name in filter(None, unread):
        log.note("Fields that were not read", name)
    wins = [record for record in records if _score(record.get("score")) in list("12345")]
    beside_wins = {name: {record.cells.get(name, "").lower() for record in wins} for name in unread}
    for record, player in _own_records(records, log):
        if _is_sum(record, records):
            log.leave_out("no game's guesses", record.place)
            continue
        puzzle = _puzzle(record, log)
        with log.at(record.place, puzzle):
            guesses, score = _guesses_and_score(record, log.words.length)
            game = game_from(log.words, guesses, score, record.get("answer")) if guesses or score else None
            if game is None or game.won:
                _refuse_unread_loss(record, beside_wins)
        if game is None:
            log.leave_out("no game's guesses", record.place)
            continue
        hard = record.get("hard").lower() in _YES
        day = record.get("date") if re.search(r"\d", record.get("date")) else ""  # a day of the week comes again
        log.add(game._replace(line=record.place, puzzle=puzzle, hard=hard, player=player, day=day))
        for name in unread:
            cell = record.cells.get(name, "")
            if words_in(cell) and cell.lower() not in _FLAGS and not _NO_NAMES.fullmatch(_key(name)):
                log.pass_over(cell, record.place)


def _refuse_unread_loss(record: Record, beside_wins: dict[str, set[str]]) -> None:
    """A record is neither counted as won nor left out if a field that is not read may say that it was lost."""
    is_six = _score(record.get("score")) == str(TURNS) and "/" not in record.get("score")  # also written for a loss
    is_doubtful = is_six and not record.get("won") and not (record.get("answer") and record.all("guess"))
    if is_doubtful and "won" in _meanings(record.cells):
        raise WordleError("Was this game won? Its score is 6, and the field that would say so is empty.")
    for name, cells_of_wins in beside_wins.items():
        cell = record.cells.get(name, "").lower()
        if cell in LOSS_SIGNS or (is_doubtful and cell in _FLAGS and cell not in cells_of_wins):
            cure = "Give a loss the score X, and delete that field."
            raise WordleError(f"The field {name!r} is not read, but may say that this game was lost. {cure}")


def _is_sum(record: Record, records: list[Record]) -> bool:
    """Whether it begins with `Total` or the like, or is a last row with words where the dates are in figures."""
    date = record.get("date")
    if record is records[-1] and re.fullmatch(r"\D+", date) and re.search(r"\d", records[0].get("date")):
        return True
    first = next((cell for cell in record.cells.values() if cell), "")
    played = " ".join(record.all("guess") + record.all("score"))
    is_a_guess = played.startswith(first) and len(words_in(played)) > 1  # TOTAL is a word too
    return bool(_SUM.fullmatch(first)) and not is_a_guess and first not in record.all("answer")


def _puzzle(record: Record, log: Log) -> int | None:
    cell = record.get("puzzle")
    if found := re.fullmatch(rf"(?i:wordle )?#?({PUZZLE_NUMBER})(?:[.,]00?)?", cell):
        return number_in(found[1])
    if cell:
        log.note("Read with no puzzle number", f"{log.unit} {record.place}")
    return None


def _guesses_and_score(record: Record, length: int) -> tuple[list[str], str]:
    """A record's guesses, and the one score that its cells agree on."""
    numbered = {int(_key(name)[-1]): record.cells[name] for name in _names_for("guess", tuple(record.cells))}
    guesses = record.all("guess")
    for number in range(1, max((number for number in numbered if numbered[number]), default=0)):
        if not numbered.get(number):
            raise WordleError(f"Guess {number} is missing.")
    scores = set()
    if guesses and guesses[-1].lower() in LOSS_SIGNS and len(guesses[-1]) != length:
        guesses.pop()
        scores.add(LOST)
    for cell in record.all("score"):
        if guesses or cell.lower() in LOSS_SIGNS or not any(len(word) == length for word in words_in(cell)):
            scores.add(_score(cell))
        else:  # a field such as `guesses` may hold the words, or how many there were
            guesses = words_in(cell)
    scores |= {_RESULTS.get(cell.lower(), _score(cell)) for cell in record.all("won")}

    if LOST in scores:
        scores.discard(str(TURNS))  # a loss took six guesses too
    elif len(scores) > 1:
        scores.discard(WON)
    if len(scores) > 1:
        raise WordleError(f"The cells disagree about the result: {' and '.join(sorted(scores))}.")
    return guesses, next(iter(scores), "")


def _score(cell: str) -> str:
    """A score as `game_from` takes it, from a cell such as 3, 3.0, 3/6 or X. Seven guesses are a loss."""
    score = re.sub(rf"/{TURNS}\*?$|[.,]00?$", "", cell)
    return LOST if score.lower() in (*LOSS_SIGNS, str(TURNS + 1)) else score
