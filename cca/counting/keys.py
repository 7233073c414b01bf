"""Group rows by integer keys, in time and memory proportional to the number of rows."""

from collections.abc import Sequence

import numpy as np

from ..vocabulary import Array

# Up to this many possible keys for each row, a slot for each key is cheaper than a sort.
# The benchmarks of the score on integer labels, and of the estimator, rest on it.
SLOTS_PER_ROW = 8


def _is_sparse(keys: Array, size: int) -> bool:
    return size > SLOTS_PER_ROW * len(keys)


def tally(keys: Array, size: int) -> tuple[Array, Array]:
    """List the distinct keys, all below ``size``, and how often each occurs."""
    if _is_sparse(keys, size):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    used = np.flatnonzero(counts > 0)
    return used, counts[used]


def rank(keys: Array, size: int) -> tuple[Array, Array]:
    """List the distinct keys, all below ``size``, and the place of each key among them."""
    if _is_sparse(keys, size):
        return np.unique(keys, return_inverse=True)
    used, _ = tally(keys, size)
    places = np.empty(size, np.int64)
    places[used] = np.arange(len(used))
    return used, places.take(keys)


def row_keys(columns: Sequence[tuple[Array, int]]) -> tuple[Array, int]:
    """Give equal rows equal keys, in lexicographic order, and a size that all keys are below.

    Each column is a pair (codes, radix). A row's key is the number whose digits are its codes.
    """
    keys, size = columns[0]
    for codes, radix in columns[1:]:
        if size * radix >= 2**63:  # One more digit would overflow, so close the gaps first.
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
