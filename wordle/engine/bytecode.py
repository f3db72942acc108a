"""Which outside names a function uses, read from its compiled code, since its text may be nowhere to be found."""

import dis
import re
import types
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple


class Use(NamedTuple):
    """A global, a closure's variable or an imported module in some code, and the attributes taken from it."""

    kind: str
    name: str
    attributes: tuple[str, ...]
    counts: bool  # it is `name += 1` or `name[key] += 1`


def codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from codes_in(constant)


@lru_cache(maxsize=1024)
def uses_in(code: types.CodeType) -> list[Use]:
    steps, uses = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"], []
    for at, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            uses.append(Use("import", "." * steps[at - 2].argval + step.argval, (), False))
        elif kind := re.fullmatch(r"LOAD_\w*?(GLOBAL|NAME|DEREF)S?", step.opname):
            after = steps[at + 1 : at + 9]
            chain = takewhile(lambda later: later.opname in ("LOAD_ATTR", "LOAD_METHOD"), after)
            shape = " ".join(later.opname for later in after)
            counts = bool(re.match(r"LOAD_\w+( LOAD_ATTR)? COPY COPY BINARY_", shape)) or (
                bool(re.match(r"LOAD_(CONST|SMALL_INT) BINARY_OP STORE_(GLOBAL|DEREF)", shape))
                and after[2].argval == step.argval
            )
            uses.append(Use(kind[1], step.argval, tuple(later.argval for later in chain), counts))
    return uses


def globals_named(function: types.FunctionType) -> list[str]:
    return [use.name for code in codes_in(function.__code__) for use in uses_in(code) if use.kind == "GLOBAL"]


def is_log(use: Use, value: Any) -> bool:
    """Whether this use only writes, as code does that counts or lists its own calls. That cannot change a guess."""
    adds = use.attributes in [("append",), ("extend",), ("add",)]
    return (adds or use.counts) and type(value) in (int, float, list, set, dict, deque, Counter, defaultdict)
