"""How likely each word is to be chosen as an answer. `commonness` judges that without reading any answer list.

Frequencies come from wordfreq at run time (Robyn Speer, 2022, https://doi.org/10.5281/zenodo.7199437).
Its makers ask that its data not be exported, so no table of them is stored.
"""

import gzip
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from .errors import WordleError
from .files.spelling import base_language, folding_of
from .wordlists import WordLists

# The log-odds of being an answer, for each of `clues`. `studies.fit_commonness` finds these from
# a seeded half of the words, and a test holds them to it.
COEFFICIENTS = {
    "constant": -10.3,
    "zipf": 3.55,
    "very_common": -2.16,
    "inflects": 0.48,
    "plural": -7.21,
    "past": -4.51,
    "name": -1.99,
}
_KNOWN_SHARE = 0.05
UNLISTED_SHARE = 0.08  # about this share of the New York Times's answers in 2026 were not on the list
_DICTIONARY = 5_000  # so many answers were not chosen by anyone, so the common ones are likelier
_LOADING = threading.Lock()


@cache
def _nearest(language: str) -> str:
    """The code of wordfreq's list for a language: its own, or one that it shares, as Bosnian and Nynorsk do.

    wordfreq itself would go further, and give English for Welsh or Spanish for Basque.
    """
    import langcodes
    import wordfreq  # slow to import, and a user's own weights replace it

    base = base_language(language)
    try:
        nearest, distance = langcodes.closest_match(base, list(wordfreq.available_languages()))
        if distance < 10 or base == "nn":
            return nearest
    except ValueError:
        pass
    raise WordleError(f"wordfreq has no frequencies for the language {language!r}. Give --weights FILE.")


def frequencies(language: str) -> Mapping[str, float]:
    import wordfreq

    with _LOADING:  # or each thread would unpack its own copy
        return wordfreq.get_frequency_dict(_nearest(language))


@lru_cache(maxsize=2)
def _folded_frequencies(language: str, fold: str) -> Mapping[str, float]:
    """A folded word is as frequent as all the spellings that it stands for."""
    folding = folding_of(fold)
    sums = defaultdict[str, float](float)
    for word, frequency in frequencies(language).items():
        sums[word.translate(folding)] += frequency
    return sums


@cache
def _simplified_chinese() -> dict[int, str]:
    """wordfreq's table of Traditional characters. Its own module for this needs a tokenizer that we have no use for."""
    import msgpack
    from wordfreq.util import data_path

    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        return msgpack.load(file, strict_map_key=False)


def zipf(words: Sequence[str], language: str = "en", fold: str | None = None) -> np.ndarray:
    """log10 of uses in a billion words, and 0 for a word that wordfreq does not know."""
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    known = _folded_frequencies(language, fold) if fold else frequencies(language)
    code = _nearest(language)
    # wordfreq stores one spelling of each word. Its Serbo-Croatian is in Latin letters, by Serbian's rules.
    rules = Language.get("sr" if code == "sh" else code, normalize=False)
    spelt = [word.lower() if word.isascii() else preprocess_text(word, rules) for word in words]
    if code == "zh":
        spelt = [word.translate(_simplified_chinese()) for word in spelt]
    return np.log10([known.get(word, 1e-9) for word in spelt]) + 9


def clues(words: Sequence[str], language: str = "en", fold: str | None = None) -> dict[str, np.ndarray]:
    """What the model sees of each word. Only the frequency itself applies outside English."""
    own = zipf(words, language, fold)
    general = {"constant": np.ones(len(words)), "zipf": own, "very_common": np.maximum(own - 3, 0)}
    if _nearest(language) != "en":
        return general
    stems = [word[:-1] if word[-1] in "ey" else word for word in words]
    forms = [
        [word + "s" for word in words],
        *([stem + end for stem in stems] for end in ("ed", "ing", "ly", "ies")),
    ]
    possessive = zipf([word + "'s" for word in words])
    return general | {
        "inflects": np.max([zipf(form) for form in forms], axis=0),
        "plural": np.array([word[-1] == "s" and word[-2:] not in ("ss", "us") for word in words], float),
        "past": np.array([word.endswith("ed") and not word.endswith(("eed", "ied")) for word in words], float),
        "name": np.where(possessive > 0, np.maximum(possessive - own + 2.5, 0), 0),
    }


@lru_cache(maxsize=8)
def commonness(words: WordLists) -> np.ndarray:
    """A weight above zero and up to one for each allowed word: the list's own weights, or the model's.

    A word that the list's weights leave out, or put at zero, counts a tenth of the rarest one.
    """
    if words.weights:
        weights = np.array([words.weights.get(word, 0.0) for word in words.guesses])
        return np.maximum(np.where(weights > 0, weights, weights[weights > 0].min() / 10) / weights.max(), 1e-30)
    language = words.language or "en"
    seen = clues(words.guesses, language, words.fold)
    if (seen["zipf"] > 0).mean() < _KNOWN_SHARE:
        raise WordleError(
            f"wordfreq knows almost none of the words in {words.name!r} in the language {language!r}. "
            "Give --language CODE or --weights FILE."
        )
    odds = np.sum([COEFFICIENTS[name] * values for name, values in seen.items()], axis=0)
    return 1 / (1 + np.exp(-odds))


@lru_cache(maxsize=8)
def prior(words: WordLists) -> np.ndarray:
    """How likely each allowed word is to be the answer, for the assistant and the weighted search.

    Listed answers are equally likely, unless the list has weights. The rest share a little.
    """
    try:
        common = commonness(words)
    except WordleError:  # no frequencies for this language
        common = np.ones(len(words.guesses))
    listed = np.zeros(len(words.guesses), bool)
    listed[words.coded.answer_ids] = True
    if listed.all():
        return common if words.weights or len(words.answers) > _DICTIONARY else listed * 1.0
    inside = common * listed if words.weights else listed * 1.0
    outside = np.sqrt(common) * ~listed
    inside = inside / inside.sum()
    outside = outside / outside.sum()
    return np.where(listed, inside, np.minimum(outside * UNLISTED_SHARE / (1 - UNLISTED_SHARE), inside.max() / 2))
