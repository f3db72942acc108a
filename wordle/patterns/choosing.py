"""Which splitter serves a rule."""

from .. import feedback
from ..errors import NeedsNumbaError
from ..feedback import Feedback
from .coded import Coded
from .formulas import follows_formula, naive_follows_formula
from .splitter import Splitter


def splitter_for(coded: Coded, rule: Feedback | None, reading: str) -> Splitter:
    """The quickest splitter that gives the patterns of this rule, as this reading sees them.

    A `rule` of None is the official one.
    """
    try:
        from .compiled_splitter import CompiledSplitter, FormulaSplitter
    except NeedsNumbaError:
        return Splitter(coded, rule, reading)
    if rule is None and (reading == "official" or follows_formula(coded.words, reading)):
        return FormulaSplitter(coded, rule, reading, formula=reading)
    if rule is feedback.naive and reading == "official" and naive_follows_formula(coded.words):
        return FormulaSplitter(coded, rule, reading, formula="hunt")
    return CompiledSplitter(coded, rule, reading)
