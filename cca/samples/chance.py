"""Judge a classifier on a sample: its score, and whether it is a random guess."""

from functools import partial
from typing import Literal

import numpy as np

from ..assignment import best_permutation
from ..counting import ColumnLike, Label, Seed, TableLike, checks, door, options
from ..counting.columns import ordered, positions_in
from ..counting.table import Table
from ..results import ChanceTestResult
from . import intervals, pvalues

_sample = partial(door.Sample, x_name="y_pred", y_name="y_true")


def balanced_accuracy_score(
    y_true: ColumnLike, y_pred: ColumnLike, *, counts: ColumnLike = None
) -> float:
    """Give the mean recall over the true classes (:prf:ref:`definition-balanced-accuracy`).

    Parameters
    ----------
    y_true, y_pred
        The labels and the predictions: lists, arrays or Series of any dtype.
    counts
        How many times each row was seen, as in the result of a ``GROUP BY``.

    Returns
    -------
    float

    Examples
    --------
    >>> import cca
    >>> y_true, y_pred = ["ill", "ill", "well"], ["ill", "well", "well"]
    >>> cca.balanced_accuracy_score(y_true, y_pred, counts=[3, 1, 96])
    0.875
    """
    table = door.count_predictions(_sample(y_pred, y_true, counts))
    return table.score(table.guesses)


def chance_test(
    y_true: ColumnLike,
    y_pred: ColumnLike,
    *,
    counts: ColumnLike = None,
    confidence: float = 0.95,
    n_resamples: int = 9999,
    rng: Seed = None,
) -> ChanceTestResult:
    """Ask whether predictions beat chance, and whether they depend on the label.

    The rows must be independent, and the classifier must not have been fitted on them.
    The p-values rest on :prf:ref:`proposition-pvalue`. The interval is that of
    :prf:ref:`theorem-melded`, :prf:ref:`proposition-interval` or :prf:ref:`proposition-pooled`,
    chosen from the class counts and the confidence alone.

    Parameters
    ----------
    y_true, y_pred, counts
        As for :func:`balanced_accuracy_score`.
    confidence
        The coverage of the interval. The test of independence has level ``1 - confidence``.
    n_resamples
        How many random tables to draw. A 2 by 2 table needs none: its p-values are Fisher's.
        Nor does a table that no shuffle could reach, by :prf:ref:`proposition-shuffles`.
    rng
        A seed or a NumPy ``Generator``.

    Returns
    -------
    ChanceTestResult

    Examples
    --------
    >>> import cca
    >>> y_true, y_pred = [0, 0, 1, 1], [0, 1, 0, 1]
    >>> result = cca.chance_test(y_true, y_pred, counts=[10, 40, 35, 15])
    >>> result.beats_chance, result.dependent, result.relabelling
    (False, True, {0: 1, 1: 0})
    """
    table = door.count_predictions(_sample(y_pred, y_true, counts))
    return _test(table, confidence, n_resamples, rng)


def chance_test_from_confusion(
    matrix: TableLike,
    *,
    truth: Literal["rows", "columns"],
    confidence: float = 0.95,
    n_resamples: int = 9999,
    rng: Seed = None,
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

    Returns
    -------
    ChanceTestResult

    Examples
    --------
    >>> import cca
    >>> matrix = [[45, 5], [10, 40]]
    >>> cca.chance_test_from_confusion(matrix, truth="rows").balanced_accuracy
    0.85
    """
    return _test(door.count_confusion(matrix, truth), confidence, n_resamples, rng)


def _test(table: Table, confidence: float, n_resamples: int, rng: Seed) -> ChanceTestResult:
    confidence, rng = options.read_confidence(confidence), options.read_rng(rng)
    n_resamples = options.read_positive(n_resamples, "n_resamples")
    pvalues.check_size(table)
    relabelling = _better_relabelling(table)
    if exact := table.shape == (2, 2):
        # If a row predicts no class, the other row's hits may lie off the diagonal.
        side = "greater" if table.guesses[0] == 0 or table.guesses[1] == 1 else "less"
        of_score, of_independence = pvalues.fisher(table, side), pvalues.fisher(table)
    else:
        pvalues.check_resolution(n_resamples, confidence)
        as_extreme = np.zeros(2)
        if not pvalues.out_of_reach(table, n_resamples):
            statistics = [pvalues.as_accurate(table), pvalues.as_dependent(table)]
            as_extreme = pvalues.null_sums(table, statistics, n_resamples, rng)
        of_score, of_independence = (pvalues.pvalue(b, n_resamples) for b in as_extreme)
    n, tail = table.class_counts, (1 - confidence) / 2
    return ChanceTestResult(
        chance=1 / len(n),
        confidence=confidence,
        interval=intervals.interval(table.hits(table.guesses, table.count), n, tail),
        interval_method=intervals.method(n, tail),
        independence_pvalue=of_independence,
        balanced_accuracy=table.score(table.guesses),
        score_pvalue=of_score,
        relabelling=relabelling,
        class_counts=dict(zip(table.labels, n.tolist(), strict=True)),
        _shuffles=0 if exact else n_resamples,
    )


def _better_relabelling(table: Table) -> dict[Label, Label] | None:
    names = ordered(table.labels + table.strays)
    checks.check_label_count(len(names))
    rows, columns = positions_in(names, table.values), positions_in(names, table.labels)
    gain = np.zeros((len(names), len(names)))
    gain[rows[table.row], columns[table.column]] = table.count / table.class_counts[table.column]
    images = [names[j] for j in best_permutation(gain, bonus=1e-14)]
    moved = positions_in(table.labels, [images[row] for row in rows])
    better = table.score(moved) > table.score(table.guesses)
    return dict(zip(names, images, strict=True)) if better else None
