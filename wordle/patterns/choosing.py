"""Which splitter serves a rule."""

from functools import lru_cache

from .. import feedback
from ..errors import NeedsNumbaError
from ..feedback import Feedback
from . import shipped
from .coded import Coded
from .recognising import same_steps
from .splitter import Splitter


@lru_cache(maxsize=8)
def splitter_for(coded: Coded, rule: Feedback | None, reading: str) -> Splitter:
    """The quickest splitter that gives the patterns of this rule, as this reading sees them.

    A `rule` of None is the official one.
    """
    try:
        from .compiled_splitter import CompiledSplitter, FormulaSplitter
    except NeedsNumbaError:
        return Splitter(coded, rule, reading)
    is_fontenots = reading == "fontenot" and same_steps(feedback.reread, shipped.reread)
    if rule is None and (reading == "official" or is_fontenots):
        return FormulaSplitter(coded, reading)
    return CompiledSplitter(coded, rule, reading)
