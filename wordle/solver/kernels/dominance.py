"""Drop the guesses that split a set of candidates no better than another guess does.

A word of n letters has 2n *features*: "this letter at this place" and "at least k of this letter".
The colours of a guess say exactly which of its features the answer shares. So a guess whose telling
features are all among another's can never learn more, here or in any later position.
"""

import numpy as np

from ...patterns.compiled.jit import kernel
from ...patterns.compiled.lanes import WIDTH, fill, load, where_equal

Array = np.ndarray

BLOCK = 8 * WIDTH  # guesses whose bits make one vector


@kernel
def undominated(
    features: Array,
    order: Array,
    counts: Array,
    forced: Array,
    twins_only: bool,
    holders: Array,
    own: Array,
    keep: Array,
) -> None:
    """Mark in `keep` the guesses to keep, which include those that are `forced`.

    Column g of `features` has guess g's telling features among -1s; `counts` has how many, and `order` has the
    guesses with the most first. In hard mode a guess that learns more also binds more, so only exact twins are
    needless as moves. `holders[b, f]` has a bit for each kept guess of block b that has feature f.
    """
    kept = first = previous = 0
    for guess in order:
        if twins_only and counts[guess] != previous:
            first = (kept + BLOCK - 1) // BLOCK
            kept = first * BLOCK
        previous = counts[guess]
        count = 0
        covered = False
        for kind in range(len(features)):
            own[count] = features[kind, guess] * WIDTH
            count += own[count] >= 0
        for block in range(first, (kept + BLOCK - 1) // BLOCK):
            base = block * holders.shape[1] * WIDTH
            common = fill(holders, 255)
            for i in range(count):
                common = common & load(holders, base + own[i])
            covered = where_equal(common, fill(holders, 0)) != -1
            if covered:
                break
        if forced[guess] or not covered:
            keep[guess] = True
            for i in range(count):
                holders[kept // BLOCK, own[i] // WIDTH, kept % BLOCK // 8] |= 1 << (kept % 8)
            kept += 1
