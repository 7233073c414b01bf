"""Judge a classifier on a sample: its score, and whether it is a random guess."""

from fractions import Fraction
from typing import Any, Literal

import numpy as np
from scipy.optimize import linear_sum_assignment

from . import resampling, rules
from .columns import Array, ordered, positions_in
from .counting import Table, count_confusion, count_predictions
from .intervals import lower_bound
from .results import ChanceTestResult

MAX_LABELS = 5_000  # The search for a relabelling holds a square of this side.
NAMES = "y_pred", "y_true", "counts"


def mean_recall(hits: Array, class_counts: Array) -> float:
    """Round once, at the end, so that a score of exactly 1/K equals ``1 / K``."""
    if len(hits) > MAX_LABELS or hits.dtype.kind == "f":
        return float((hits / class_counts).mean())
    return float(sum(map(Fraction, hits.tolist(), class_counts.tolist())) / len(hits))


def balanced_accuracy_score(y_true: Any, y_pred: Any, *, counts: Any = None) -> float:
    """Give the mean recall over the true classes (:prf:ref:`definition-balanced-accuracy`).

    Parameters
    ----------
    y_true, y_pred
        The labels and the predictions: lists, arrays or Series of any dtype.
    counts
        How many times each row was seen, as in the result of a ``GROUP BY``.

    Examples
    --------
    >>> balanced_accuracy_score(["ill", "ill", "well"], ["ill", "well", "well"], counts=[3, 1, 96])
    0.875
    """
    table, guesses = count_predictions(y_true, y_pred, counts, NAMES)
    return mean_recall(table.hits(guesses, table.count), table.class_counts)


def chance_test(
    y_true: Any,
    y_pred: Any,
    *,
    counts: Any = None,
    confidence: float = 0.95,
    n_resamples: int = 9999,
    rng: Any = None,
) -> ChanceTestResult:
    """Ask whether predictions beat chance, and whether they depend on the label.

    The rows must be independent, and the classifier must not have been fitted on them.
    The guarantees are :prf:ref:`proposition-pvalue` and :prf:ref:`proposition-interval`.

    Parameters
    ----------
    y_true, y_pred, counts
        As for :func:`balanced_accuracy_score`.
    confidence
        The coverage of the interval. The test of independence has level ``1 - confidence``.
    n_resamples
        How many random tables to draw. A 2 by 2 table needs none: its p-values are Fisher's.
    rng
        A seed or a NumPy ``Generator``.

    Examples
    --------
    >>> result = chance_test([0, 0, 1, 1], [0, 1, 0, 1], counts=[10, 40, 35, 15])
    >>> result.beats_chance, result.dependent, result.relabelling
    (False, True, {0: 1, 1: 0})
    """
    return _test(*count_predictions(y_true, y_pred, counts, NAMES), confidence, n_resamples, rng)


def chance_test_from_confusion(
    matrix: Any,
    *,
    truth: Literal["rows", "columns"],
    confidence: float = 0.95,
    n_resamples: int = 9999,
    rng: Any = None,
) -> ChanceTestResult:
    """Run :func:`chance_test` on a confusion matrix of counts.

    Parameters
    ----------
    matrix
        A square array, whose labels are 0, 1, ..., or a DataFrame, whose rows and columns
        are matched by name.
    truth
        Where the true labels are: ``"rows"``, as in scikit-learn, or ``"columns"``.
    confidence, n_resamples, rng
        As for :func:`chance_test`.

    Examples
    --------
    >>> chance_test_from_confusion([[45, 5], [10, 40]], truth="rows").balanced_accuracy
    0.85
    """
    return _test(*count_confusion(matrix, truth), confidence, n_resamples, rng)


def _test(
    table: Table, guesses: Array, confidence: float, n_resamples: int, rng: Any
) -> ChanceTestResult:
    rules.check_confidence(confidence)
    rules.check_positive(n_resamples, "n_resamples")
    rng = rules.read_rng(rng)
    resampling.check_size(table)
    relabelling = _better_relabelling(table, guesses)
    if table.shape == (2, 2):
        # If a row predicts no class, the other row's hits may lie off the diagonal.
        side = "greater" if guesses[0] == 0 or guesses[1] == 1 else "less"
        pvalues = [resampling.fisher(table, side), resampling.fisher(table)]
    else:
        statistics = [resampling.as_accurate(table, guesses), resampling.as_dependent(table)]
        shares = resampling.null_means(table, statistics, n_resamples, rng)
        pvalues = [resampling.pvalue(share, n_resamples) for share in shares]
    hits, n = table.hits(guesses, table.count), table.class_counts
    tail = (1 - float(confidence)) / 2
    return ChanceTestResult(
        chance=1 / len(n),
        confidence=float(confidence),
        interval=(lower_bound(hits, n, tail), 1 - lower_bound(n - hits, n, tail)),
        independence_pvalue=pvalues[1],
        balanced_accuracy=mean_recall(hits, n),
        score_pvalue=pvalues[0],
        relabelling=relabelling,
    )


def _better_relabelling(table: Table, guesses: Array) -> dict[Any, Any] | None:
    names = ordered(table.labels + table.strays(guesses))
    if len(names) > MAX_LABELS:
        raise ValueError(
            f"There are {len(names):,} labels, and a test takes at most {MAX_LABELS:,}. "
            "Merge classes; balanced_accuracy_score has no limit."
        )
    rows, columns = positions_in(names, table.values), positions_in(names, table.labels)
    gain = np.diag(np.full(len(names), 1e-14))  # In a tie, a label stays where it is.
    gain[rows[table.row], columns[table.column]] += table.count / table.class_counts[table.column]
    images = [names[j] for j in linear_sum_assignment(gain, maximize=True)[1]]
    moved = positions_in(table.labels, [images[row] for row in rows])
    new, old = (
        mean_recall(table.hits(g, table.count), table.class_counts) for g in (moved, guesses)
    )
    return dict(zip(names, images, strict=True)) if new > old else None
