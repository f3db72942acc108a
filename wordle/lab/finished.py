"""Hold a request to results that are finished, and find the setting in which others can join them."""

from collections.abc import Sequence
from typing import Any

from ..display.names import recorded
from ..errors import WordleError
from ..feedback import RULES
from ..files.bundled import NAMES
from ..files.notation import opening_words
from ..files.spelling import clean, folding_of
from ..wordlists import WordLists, Words, word_lists
from .result import Result, question
from .setting import DRAWN, Setting, Targets

_PARTS_OF_LISTS = {
    "answers_sha256": "answers",
    "guesses_sha256": "allowed guesses",
    "feedback_sha256": "feedback rule",
    "weights_sha256": "weights",
    "language": "language",
}


def check_setting(result: Result, words: Words | None, targets: Targets, target_seed: int | None) -> None:
    """Refuse lists or targets that are not those of the result."""
    made = result.provenance
    if words is not None and (differing := _differences(result, word_lists(words))):
        raise WordleError(
            f"The finished result of {result.strategy} was not played on the lists {word_lists(words).name!r} as they "
            f"are now given: they differ in their {' and '.join(differing)}. It was played on {result.setting}. Give "
            "the lists just as that run did, or name the strategy in place of its result, to play it afresh."
        )
    if target_seed is not None and target_seed != (made.get("target_seed") or 0):
        raise _contradiction(result, f"with target_seed={target_seed}")
    if targets is None:
        return
    asked = Setting.of(_lists_of(result, words), targets=targets, target_seed=made.get("target_seed") or 0)
    if sorted(asked.targets) != sorted(result.targets):
        raise _contradiction(result, "on the targets that are now given")


def check_options(result: Result, **asked: Any) -> None:
    """Refuse an option that the result was not played with. None asks for nothing."""
    made = result.provenance
    had = {
        "opener": recorded(made, "parameters", "opener") or [],
        "hard": _is_hard(result),
        "guess_from": recorded(made, "parameters", "guess_from"),
        "book": recorded(made, "parameters", "book"),
        "repeats": result.repeats,
        "seed": made.get("seed"),
    }
    for name, value in asked.items():
        if value is None:
            continue
        wanted = _spelt_opening(value, made["words"]) if name == "opener" else value
        if wanted != had[name]:
            raise _contradiction(result, f"with {name}={value!r}")


def shared_setting(results: Sequence[Result], words: Words | None) -> Setting:
    """The one setting in which all the results were played. `words` are their lists, if those are not bundled."""
    first = results[0]
    for other in results:
        if question(other) != question(first) or _is_hard(other) != _is_hard(first):
            raise WordleError(
                f"A strategy cannot join both {first.strategy}, played on {first.setting}, and {other.strategy}, "
                f"played on {other.setting}. Compare it with one of them, or simulate it and compare its result."
            )
    origin = first.provenance.get("targets") or "as given"
    target_seed = (first.provenance.get("target_seed") or 0) if origin == DRAWN else 0
    return Setting(_lists_of(first, words), _is_hard(first), first.targets, origin, target_seed)


def bundled_name(result: Result) -> str | None:
    """The bundled list that the result's lists were made from, if any."""
    name = str(result.provenance["words"]["name"]).partition(" ")[0]
    return name if name in NAMES else None


def _lists_of(result: Result, words: Words | None) -> WordLists:
    """A result holds only the checksums of its lists. So they must be given, unless they are bundled."""
    if words is not None:
        return word_lists(words)
    made = result.provenance["words"]
    rule = made.get("feedback", "official")
    if (name := bundled_name(result)) and rule in RULES:
        lists = word_lists(name, length=len(result.targets[0]), language=made.get("language"), feedback=rule)
        if not _differences(result, lists):
            return lists
    raise WordleError(
        f"{result.strategy} was played on {made['name']!r}, with lists, weights or a rule that a result does not hold. "
        "Give them again: as words=, or on the command line with the same flags, such as --answers FILE."
    )


def _differences(result: Result, lists: WordLists) -> list[str]:
    """How these lists differ from those that the result was played on."""
    made = result.provenance["words"]
    return [part for field, part in _PARTS_OF_LISTS.items() if made.get(field) != lists.provenance.get(field)]


def _is_hard(result: Result) -> bool:
    return bool(recorded(result.provenance, "parameters", "hard"))


def _spelt_opening(opener: Any, words: dict[str, Any]) -> list[str]:
    return [clean(word, words.get("language"), folding_of(words.get("fold"))) for word in opening_words(opener)]


def _contradiction(result: Result, how: str) -> WordleError:
    return WordleError(
        f"The finished result of {result.strategy} was not played {how}. It was played on {result.setting}. "
        "Leave that out of the request, or name the strategy in place of its result, to play it afresh."
    )
