"""What counts as a word, which characters count as one tile, and the codes of languages.

One character is one tile, so a change of case must never change a word's length.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from ..errors import WordleError

SIGMAS_APART = "ς=ς"  # the fold under which a Greek word keeps its final ς
Folding = Mapping[int, str]  # the characters that count as another tile, as `str.translate` takes them
SIGMA: Folding = {ord("ς"): "σ"}  # Greek has two small forms of Σ
_ACCENTED = range(0xC0, 0x2000)  # Latin, Greek, Cyrillic, Hebrew and Arabic are all among these code points
_MARKS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0900-\u0e4e"  # accents, and the vowel signs of several scripts

# A word in running text. It may have a digit inside it, so that a slip such as `cr4ne` stays whole and is refused.
WORD = rf"[^\W\d_](?:[^\W_]|[{_MARKS}])*+"


def clean(text: object, language: str | None = None, folding: Folding = SIGMA) -> str:
    """A word as the game holds it: in lower case, with composed accents, and with one character for each tile.

    Any object is accepted, because papermill turns the word `false` into a boolean.

    >>> clean(" ΦΟΒΟΣ ")
    'φοβοσ'
    """
    word = unicodedata.normalize("NFC", str(text).strip()).replace("İ", "i")
    if language and _has_dotless_i(language):
        word = word.replace("I", "ı")
    return unicodedata.normalize("NFC", word.lower()).translate(folding)


def capitals(word: str, language: str | None = None) -> str:
    """Upper case with one character for each tile: größe is GRÖẞE, not GRÖSSE."""
    if word.isascii() and not language:
        return word.upper()
    special = {"ß": "ẞ", "i": "İ" if _has_dotless_i(language) else "I"}
    return "".join(special.get(letter) or _capital(letter) for letter in word)


def _capital(letter: str) -> str:
    capital = letter.upper()
    return capital if len(capital) == 1 else letter


def _has_dotless_i(language: str | None) -> bool:
    return (language or "").lower().replace("_", "-").split("-")[0] in ("tr", "tur", "az", "aze")


def check_language(code: object) -> None:
    if code is not None and not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", str(code)):
        raise WordleError(f"{code!r} is not a language code such as en, de or tr.")


@cache
def base_language(code: str | None) -> str:
    """The usual code of the language alone: `de` for `de_CH`, `DEU` or `ger`."""
    base = (code or "").lower().replace("_", "-").split("-")[0]
    if len(base) != 3 or not (base.isascii() and base.isalpha()):
        return base
    import langcodes  # slow to import, and two letters need no looking up

    return langcodes.Language.get(base).language or base


def checked_alphabet(alphabet: object) -> str | None:
    """The signs that a user names as tiles, each once and in order."""
    if alphabet is None:
        return None
    if not isinstance(alphabet, str) or not alphabet.isprintable() or not re.fullmatch(r"[^\s,]+", alphabet):
        raise WordleError(f"An alphabet is its signs with no spaces or commas, such as '0123456789', not {alphabet!r}.")
    return "".join(sorted(set(clean(alphabet))))


def is_word(text: str, alphabet: str | None = None) -> bool:
    """Whether it has only the signs of an `alphabet`, or else only letters.

    A mark with no composed form, such as a Devanagari vowel sign, is a tile of its own.
    """
    if alphabet:
        return bool(text) and not text.strip(alphabet)
    return text.isalpha() or (text[:1].isalpha() and all(unicodedata.category(c)[0] in "LM" for c in text))


def words_in(text: str) -> list[str]:
    """The words of a text, as they are written."""
    return re.findall(WORD, text)


@cache
def folding_of(fold: str | None) -> Folding:
    """The table for a `fold` such as `accents`, `ן=נ,ם=מ` or `accents,ñ=ñ`. A pair overrules `accents`."""
    bare = {}
    pairs = {}
    for item in re.findall(r"[^\s,]+", clean(fold or "", folding={})):
        if item == "accents":
            bare = {code: _without_accents(chr(code)) for code in _ACCENTED}
        elif pair := re.fullmatch(r"(\w)=([^\W\d_])", item):
            pairs[ord(pair[1])] = pair[2]
        else:
            raise WordleError(f"fold takes 'accents', or pairs of letters such as 'ç=c,ñ=n', not {item!r}.")
    table = {**bare, **SIGMA, **pairs}
    if chained := [letter for letter in table.values() if letter.translate(table) != letter]:
        raise WordleError(f"fold={fold!r} turns a letter into {chained[0]}, which is itself folded. Fold both at once.")
    return table


def _without_accents(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return "".join(part for part in parts if not unicodedata.combining(part))


def tree_word(text: str) -> str:
    """A word of a stored tree. If it is written with ς, the tree's patterns take that for a letter of its own."""
    return clean(text, folding={} if "ς" in text else SIGMA)
