"""Group rows by integer keys, in time and memory proportional to the number of rows."""

from collections.abc import Sequence

import numpy as np

from ..vocabulary import Array

DENSE = 8  # Up to this many slots for each key, an array of slots is cheaper than a sort.


def tally(keys: Array, size: int) -> tuple[Array, Array]:
    """List the distinct keys, all below ``size``, and how often each occurs."""
    if size > DENSE * len(keys):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    used = np.flatnonzero(counts > 0)
    return used, counts[used]


def rank(keys: Array, size: int) -> tuple[Array, Array]:
    """List the distinct keys, all below ``size``, and the place of each key among them."""
    if size > DENSE * len(keys):
        return np.unique(keys, return_inverse=True)
    used, _ = tally(keys, size)
    places = np.empty(size, np.int64)
    places[used] = np.arange(len(used))
    return used, places.take(keys)


def row_keys(columns: Sequence[tuple[Array, int]]) -> tuple[Array, int]:
    """Give equal rows equal keys, in lexicographic order, from (codes, radix) pairs."""
    (keys, size), *others = columns
    for codes, radix in others:
        if size * radix >= 2**63:
            used, keys = rank(keys, size)
            size = len(used)
        keys = np.multiply(keys, radix, dtype=np.int64)
        keys += codes
        size *= radix
    return keys, size


def sums(groups: Array, counts: Array, size: int) -> Array:
    """Add up the counts of each group, in the counts' own dtype."""
    totals = np.zeros(size, counts.dtype)
    np.add.at(totals, groups, counts)
    return totals
