"""Group rows by integer keys, in time and memory proportional to the number of rows."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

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


def compact(keys: Array, size: int) -> tuple[Array, int]:
    """Renumber the keys if need be, so that a slot for each is affordable. Give their new size."""
    if not _is_sparse(keys, size):
        return keys, size
    used, places = rank(keys, size)
    return places, len(used)


def row_keys(columns: Sequence[tuple[Array, int]]) -> tuple[Array, int]:
    """Give equal rows equal keys, in lexicographic order, and a size that all keys are below.

    Each column is a pair (codes, radix). A row's key is the number whose digits are its codes.
    """
    n_keys = math.prod(radix for _, radix in columns)
    # Short keys take less memory, and are quicker to make: see the estimator's benchmarks.
    dtype = np.int32 if n_keys < 2**31 else np.int64
    keys, size = columns[0]
    for codes, radix in columns[1:]:
        if size * radix >= 2**63:  # One more digit would overflow, so close the gaps first.
            keys, size = compact(keys, size)
        keys = np.multiply(keys, radix, dtype=dtype)
        keys += codes
        size *= radix
    return keys, size


def sums(groups: Array, counts: Array, size: int) -> Array:
    """Add up the counts of each group, in the counts' own dtype."""
    if counts.dtype.kind == "f":
        # pandas compensates for rounding, so that the error does not grow with the number of rows.
        every_group = pd.Categorical.from_codes(groups, pd.RangeIndex(size))
        return pd.Series(counts).groupby(every_group, observed=False).sum().to_numpy()
    totals = np.zeros(size, counts.dtype)
    np.add.at(totals, groups, counts)
    return totals
