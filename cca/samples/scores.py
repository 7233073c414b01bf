"""The balanced accuracy of a rule on a sample, and the rule that maximises it.

A rule is an array of guesses: for each row of the table, the place of a label, or K for none.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from ..counting.keys import sums
from ..counting.table import Table
from ..vocabulary import Array, Label

MAX_EXACT_CLASSES = 10_000  # Beyond it, the common denominator makes a sum of fractions slow.
# Weights are rounded as they are typed, added and divided. Equal shares can end this far apart.
WEIGHT_ROUNDING = 16 * np.finfo(float).eps


def by_label(table: Table, numbers: Array) -> dict[Label, Any]:
    """Give each class's number under its label."""
    return dict(zip(table.labels, numbers.tolist(), strict=True))


def hits(table: Table, guesses: Array, count: Array) -> Array:
    """Count each class's right answers, when the table's cells hold ``count``."""
    right = guesses[table.row] == table.column
    return sums(table.column[right], count[right], len(table.labels))


def mean_recall(hits: Array, class_counts: Array) -> float:
    """Round once, at the end, so that a score of exactly 1/K equals ``1 / K``."""
    weighted = hits.dtype.kind == "f"
    if weighted or len(hits) > MAX_EXACT_CLASSES:
        return float(np.mean(hits / class_counts))
    recalls = map(Fraction, hits.tolist(), class_counts.tolist())
    return float(sum(recalls) / len(hits))


def score(table: Table, guesses: Array) -> float:
    """Give the balanced accuracy of a rule."""
    class_hits = hits(table, guesses, table.count)
    return mean_recall(class_hits, table.class_counts)


def maximiser(table: Table, count: Array) -> Array:
    """Give each row the label under which it is most frequent; the first, in a tie."""
    rows, classes = table.shape
    class_counts = sums(table.column, count, classes)
    likelihood = count / class_counts[table.column]
    highest = np.zeros(rows)
    np.maximum.at(highest, table.row, likelihood)
    rounding = WEIGHT_ROUNDING if count.dtype.kind == "f" else 0
    likeliest = likelihood >= highest[table.row] * (1 - rounding)
    # The other cells stand for K, which loses to every label when the minimum is taken.
    candidates = np.where(likeliest, table.column, classes)
    guesses = np.full(rows, classes)
    np.minimum.at(guesses, table.row, candidates)
    # When count is the fitted half, a row may be empty. Its cells then come from the held-out half,
    # and choosing among them would leak that half's labels. So such a row gets the first label.
    return np.where(highest > 0, guesses, 0)
