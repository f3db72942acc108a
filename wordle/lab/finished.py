"""Hold a request to results that are finished, and find the setting in which others can join them."""

from collections.abc import Sequence
from typing import Any

from ..display.names import recorded
from ..errors import WordleError
from ..feedback import RULES
from ..files.bundled import NAMES
from ..files.notation import opening_words
from ..files.spelling import clean, folding_of
from ..wordlists import WordLists, Words, same_game, same_rule, word_lists
from .outcome import Outcome
from .pairing import obstacle
from .result import Result
from .setting import DRAWN, After, Setting, Targets, turns_of

_PARTS_OF_LISTS = {
    "answers_sha256": "answers",
    "guesses_sha256": "allowed guesses",
    "weights_sha256": "weights",
    "language": "language",
}


def check_setting(
    result: Outcome, words: Words | None, targets: Targets, target_seed: int | None, after: After
) -> None:
    """Refuse lists, targets or a start that are not those of the result."""
    made = result.provenance
    if words is not None and (differing := _differences(result, word_lists(words))):
        raise WordleError(
            f"The finished result of {result.strategy} was not played on the lists {word_lists(words).name!r} as they "
            f"are now given: they differ in their {' and '.join(differing)}. It was played on {result.setting}. Give "
            "the lists just as that run did, or name the strategy in place of its result, to play it afresh."
        )
    if target_seed is not None and target_seed != (made.get("target_seed") or 0):
        raise _contradiction(result, f"with target_seed={target_seed}")
    if after and " ".join(map(str, turns_of(after, _lists_of(result, words), False))) != made.get("after", ""):
        raise _contradiction(result, "after the turns that are now given")
    if targets is None:
        return
    target_seed = made.get("target_seed") or 0
    asked = Setting.of(_lists_of(result, words), targets=targets, target_seed=target_seed, after=made.get("after", ""))
    if sorted(asked.targets) != sorted(result.targets):
        raise _contradiction(result, "on the targets that are now given")


def check_options(result: Outcome, **asked: Any) -> None:
    """Refuse an option that the result was not played with. None asks for nothing."""
    made = result.provenance
    had = {
        "opener": recorded(made, "parameters", "opener") or [],
        "hard": _is_hard(result),
        "guess_from": recorded(made, "parameters", "guess_from"),
        "book": recorded(made, "parameters", "book"),
        "per_game": bool(recorded(made, "parameters", "per_game")),
        "limit": made.get("limit"),
        "repeats": getattr(result, "repeats", None),
        "seed": made.get("seed"),
        "record": isinstance(result, Result) and result._moves is not None,
    }
    for name, value in asked.items():
        if value is None:
            continue
        wanted = _spelt_opening(value, made["words"]) if name == "opener" else value
        if wanted != had[name]:
            raise _contradiction(result, f"with {name}={value!r}")


def shared_setting(results: Sequence[Outcome], words: Words | None) -> Setting:
    """The one setting in which all the results were played. `words` are their lists, if those are not bundled."""
    first = results[0]
    for other in results:
        same_lists = same_game(other.provenance["words"], first.provenance["words"])
        same_start = other.provenance.get("after") == first.provenance.get("after")
        if obstacle(first, other) or not (same_lists and same_start) or _is_hard(other) != _is_hard(first):
            raise WordleError(
                f"A strategy cannot join both {first.strategy}, played on {first.setting}, and {other.strategy}, "
                f"played on {other.setting}. Compare it with one of them, or simulate it and compare its result."
            )
    made = first.provenance
    origin = made.get("targets") or "as given"
    if origin == DRAWN and not isinstance(first, Result):  # an exact mean is about its own targets alone
        origin = "as given"
    target_seed = (made.get("target_seed") or 0) if origin == DRAWN else 0
    lists = _lists_of(first, words)
    after = turns_of(made.get("after") or "", lists, _is_hard(first))
    return Setting(lists, _is_hard(first), first.targets, origin, target_seed, after, made.get("limit"))


def bundled_name(result: Outcome) -> str | None:
    """The bundled list that the result's lists were made from, if any."""
    name = str(result.provenance["words"]["name"]).partition(" ")[0]
    return name if name in NAMES else None


def _lists_of(result: Outcome, words: Words | None) -> WordLists:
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


def _differences(result: Outcome, lists: WordLists) -> list[str]:
    """How these lists differ from those that the result was played on."""
    made = result.provenance["words"]
    parts = [part for field, part in _PARTS_OF_LISTS.items() if made.get(field) != lists.provenance.get(field)]
    return parts if same_rule(made, lists.provenance) else [*parts, "feedback rule"]


def _is_hard(result: Outcome) -> bool:
    return bool(recorded(result.provenance, "parameters", "hard"))


def _spelt_opening(opener: Any, words: dict[str, Any]) -> list[str]:
    return [clean(word, words.get("language"), folding_of(words.get("fold"))) for word in opening_words(opener)]


def _contradiction(result: Outcome, how: str) -> WordleError:
    return WordleError(
        f"The finished result of {result.strategy} was not played {how}. It was played on {result.setting}. "
        "Leave that out of the request, or name the strategy in place of its result, to play it afresh."
    )
