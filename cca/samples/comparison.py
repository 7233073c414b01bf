"""Compare two classifiers on one test set, from the points where just one of them is right."""

import numpy as np
from scipy import stats

from ..counting import checks, door, keys, messages, options
from ..counting.table import Table
from ..results import ComparisonResult
from ..vocabulary import Array, ColumnLike, Seed
from . import intervals, pvalues, scores, shuffles


def compare(
    y_true: ColumnLike,
    first: ColumnLike,
    second: ColumnLike,
    *,
    counts: ColumnLike = None,
    confidence: float = 0.95,
    n_resamples: int = 9999,
    rng: Seed = None,
) -> ComparisonResult:
    """Ask which of two classifiers scores better on one test set, and by how much.

    The interval answers that (:prf:ref:`proposition-difference`). The p-value answers another
    question: whether the two have the same recall in every class
    (:prf:ref:`proposition-same-recalls`). The rows must be independent, and neither classifier
    may have been fitted on them.

    Parameters
    ----------
    y_true
        The labels.
    first, second
        Each classifier's predictions on the same rows.
    counts
        As for :func:`balanced_accuracy_score`.
    confidence
        The coverage of the interval. The test of equal recalls has level ``1 - confidence``.
    n_resamples
        How many times to share out at random the points where just one classifier is right.
        Classes of equal size need no draw: the p-value is that of McNemar's exact test.
    rng
        A seed or a NumPy ``Generator``.

    Returns
    -------
    ComparisonResult

    Examples
    --------
    >>> import cca
    >>> y_true, first, second = [0, 0, 1, 1], [0, 0, 1, 0], [0, 1, 1, 1]
    >>> result = cca.compare(y_true, first, second, counts=[70, 30, 95, 5])
    >>> result.difference, result.better
    (0.125, 'first')
    """
    table, first_guesses, second_guesses = door.count_comparison(y_true, first, second, counts)
    confidence = options.read_confidence(confidence)
    rng = options.read_rng(rng)
    n_resamples = options.read_positive(n_resamples, "n_resamples")
    shuffles.check_total(table)
    checks.check_label_count(len(table.labels))

    class_counts = table.class_counts
    wins = _right_alone(table, first_guesses, second_guesses)
    losses = _right_alone(table, second_guesses, first_guesses)

    # Points of classes that have the same size weigh the same, so they can be pooled.
    sizes, size_of_class = np.unique(class_counts, return_inverse=True)
    pooled_wins = keys.sums(size_of_class, wins, len(sizes))
    pooled_losses = keys.sums(size_of_class, losses, len(sizes))
    exact = len(sizes) == 1
    if exact:
        pvalue = _mcnemar(pooled_wins.item(), pooled_losses.item())
    else:
        pvalues.check_resolution(n_resamples, confidence, "equal recalls")
        pvalue = _drawn_pvalue(pooled_wins, pooled_losses, sizes, n_resamples, rng)

    return ComparisonResult(
        difference=scores.mean_recall(wins - losses, class_counts),
        interval=_interval(wins, losses, class_counts, confidence),
        confidence=confidence,
        class_counts=scores.by_label(table, class_counts),
        recalls_pvalue=pvalue,
        _shuffles=0 if exact else n_resamples,
    )


def _right_alone(table: Table, guesses: Array, rival_guesses: Array) -> Array:
    """Count, in each class, the points where a classifier is right and its rival is wrong."""
    no_class = len(table.labels)
    agree = guesses == rival_guesses
    own_guesses = np.where(agree, no_class, guesses)
    return scores.hits(table, own_guesses, table.count)


def _interval(
    wins: Array, losses: Array, class_counts: Array, confidence: float
) -> tuple[float, float]:
    """Subtract two intervals, whose four ends share the risk."""
    tail = (1 - confidence) / 4
    wins_low, wins_high = intervals.interval(wins, class_counts, tail)
    losses_low, losses_high = intervals.interval(losses, class_counts, tail)
    return wins_low - losses_high, wins_high - losses_low


def _mcnemar(wins: int, losses: int) -> float:
    """Give the chance that a fair coin would share the points out so unevenly."""
    one_side = stats.binom.cdf(min(wins, losses), wins + losses, 0.5)
    return min(1.0, 2 * float(one_side))


def _drawn_pvalue(
    wins: Array, losses: Array, sizes: Array, n_resamples: int, rng: np.random.Generator
) -> float:
    """Share the points out by a fair coin, and count the differences as far from 0 as ours."""
    disputed = wins + losses
    observed = abs(np.sum((wins - losses) / sizes))
    # Rounding must not split a tie, which would make the p-value too small.
    rounding = 2 * len(sizes) * np.finfo(float).eps * np.sum(disputed / sizes)
    n_as_far = 0
    with messages.progress(n_resamples, "shuffles") as bar:
        for batch in shuffles.batch_sizes(n_resamples, len(sizes)):
            drawn_wins = rng.binomial(disputed, 0.5, (batch, len(sizes)))
            drawn_losses = disputed - drawn_wins
            differences = np.sum((drawn_wins - drawn_losses) / sizes, axis=1)
            is_as_far = abs(differences) >= observed - rounding
            n_as_far += int(np.count_nonzero(is_as_far))
            bar.update(batch)
    return pvalues.pvalue(n_as_far, n_resamples)
