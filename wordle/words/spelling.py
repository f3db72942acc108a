"""What counts as a word, and changing case without changing its length."""

import unicodedata
from functools import cache


@cache
def base_language(code: str | None) -> str:
    """The usual code of the language alone: `de` for `de_CH`, `DEU` or `ger`."""
    base = (code or "").lower().replace("_", "-").split("-")[0]
    if len(base) != 3 or not (base.isascii() and base.isalpha()):
        return base
    import langcodes  # slow to import, and two letters need no looking up

    return langcodes.Language.get(base).language or base


def _dotless(language: str | None) -> bool:
    return base_language(language) in ("tr", "az")


def clean(text: object, language: str | None = None) -> str:
    """Lower case with composed accents. Accents are never folded.

    Any object is accepted because papermill turns the word `false` into a boolean.
    """
    word = str(text).strip()
    if word.isascii() and language is None:
        return word.lower()
    word = unicodedata.normalize("NFC", word).replace("İ", "i")
    return unicodedata.normalize("NFC", (word.replace("I", "ı") if _dotless(language) else word).lower())


def is_word(text: str) -> bool:
    """Letters only. A mark with no composed form, such as a Devanagari vowel sign, is a tile of its own."""
    return text.isalpha() or (text[:1].isalpha() and all(unicodedata.category(c)[0] in "LM" for c in text))


def capitals(word: str, language: str | None = None) -> str:
    """Upper case with one character for each tile: größe is GRÖẞE, not GRÖSSE."""
    special = {"ß": "ẞ", "i": "İ" if _dotless(language) else "I"}
    return "".join(special.get(c) or (c.upper() if len(c.upper()) == 1 else c) for c in word)
