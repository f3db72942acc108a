"""Drop the guesses that split a set of candidates no better than another guess does.

A word of n letters has 2n *features*: "this letter at this place" and "at least k of this letter".
The colours of a guess say exactly which of its features the answer shares. So a guess whose telling
features are all among another's can never learn more, here or in any later position.
"""

import numpy as np

from ...engine.kernels.jit import kernel

Array = np.ndarray


@kernel
def undominated(features: Array, counts: Array, forced: Array, hard: bool, holders: Array, keep: Array) -> None:
    """Mark in `keep` the guesses to keep, which include those that are `forced`.

    Row g of `features` has guess g's telling features, then -1; `counts` has how many, and the rows
    come with the most first. In hard mode a guess that learns more also binds more, so only exact
    twins are dropped. `holders[w, f]` has a bit for each kept guess that has feature f.
    """
    kept = first = 0
    for guess in range(len(features)):
        count = counts[guess]
        if hard and guess and count != counts[guess - 1]:
            first = (kept + 63) // 64
            kept = first * 64
        covered = 0
        for word in range(first, (kept + 63) // 64):
            covered = -1
            for i in range(count):
                covered &= holders[word, features[guess, i]]
            if covered:
                break
        if forced[guess] or not covered:
            keep[guess] = True
            for i in range(count):
                holders[kept // 64, features[guess, i]] |= 1 << (kept % 64)
            kept += 1
