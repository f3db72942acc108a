"""The agenda: an array that the threads which search one position share.

It hands out the moves and holds the best cost. It also keeps the pace. *Effort* is a rough count of the processor's
steps, which the busiest loops add up as they go. It is not time, so a slow or busy machine is as patient as any.
"""

from ...patterns.compiled.bits import atomic_add
from ...patterns.compiled.jit import helper
from .tables import TOO_SLOW, Array, Scratch, Tables

NEXT = 0  # the rank of the next move to hand out
PAUSE = 1  # the rank at which to pause
BEST = 2  # the best cost, packed with its move's rank
SPENT = 3  # the effort so far
EARNED = 4  # the effort that the moves so far may take
LOWS = 5  # from here on, a bound for each column may follow

_STEPS_PER_WORD = 20  # to split a set
_HEAD_START = 200  # one part in so many of the patience is given at once, since the first moves are the slowest


@helper
def allow_effort(tables: Tables, agenda: Array, rank: int, count: int) -> None:
    """Each of the position's `count` moves earns an equal share of the patience."""
    agenda[EARNED] = tables.patience // count * rank


@helper
def spend_effort(tables: Tables, work: Scratch, agenda: Array, size: int) -> None:
    """Count one move on a set of this size, and the effort since the last. Stop a search that has fallen behind."""
    spent = atomic_add(agenda, SPENT, work.effort[0] + _STEPS_PER_WORD * size)
    work.effort[0] = 0
    if spent > agenda[EARNED] + tables.patience // _HEAD_START:
        tables.stop[0] = TOO_SLOW
