"""Take in a sample: read its columns, check them, and tally them into a table."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..vocabulary import Array, ColumnLike, Label, TableLike
from . import checks, matrices, totals
from .columns import Column, merged, positions_in, read_column, read_columns
from .counts import read_counts, read_weights
from .table import Table


class Sample(NamedTuple):
    """What a user passed, and the names by which messages call it."""

    x: TableLike  # The inputs, or the predictions.
    y: TableLike
    counts: ColumnLike
    x_name: str = "X"
    y_name: str = "y"
    # What the counts are. Weights need not be whole, and a matrix was already checked for totals.
    kind: Literal["grouped", "weights", "matrix"] = "grouped"
    others: Mapping[str, TableLike] = {}  # Any other argument that has the same rows, by its name.

    @property
    def counts_name(self) -> str:
        return "sample_weight" if self.kind == "weights" else "counts"

    @property
    def arguments(self) -> dict[str, TableLike]:
        inputs = {self.x_name: self.x, **self.others}
        return inputs | {self.y_name: self.y, self.counts_name: self.counts}


def count_features(sample: Sample) -> Table:
    """Cross one or several features with the labels.

    Where the labels have several columns, each distinct row is a class.
    """
    label_parts = read_columns(sample.y, sample.y_name, several=True)
    features = read_columns(sample.x, sample.x_name, several=True)
    table = _count(sample, features, label_parts)
    checks.check_spelling(table.labels, sample.y_name)
    for feature in table.distinct:
        # A range holds no text, and listing a long one would slow the estimator.
        if not isinstance(feature.levels, range):
            checks.check_spelling(feature.used(), sample.x_name)
    return table


def count_predictions(sample: Sample, possible: Sequence[Label] = ()) -> Table:
    """Cross predictions with labels. ``possible`` lists what could have been predicted."""
    labels = read_column(sample.y, sample.y_name)
    predictions = read_column(sample.x, sample.x_name)
    table = _count(sample, [predictions], [labels])
    _check_classifier(sample, table.labels, table.values, possible)
    if sample.kind != "weights":
        checks.check_lone_classes(table, [table.guesses], sample.y_name)
    return table


def count_comparison(
    y_true: ColumnLike, first: ColumnLike, second: ColumnLike, counts: ColumnLike
) -> tuple[Table, Array, Array]:
    """Cross two classifiers' predictions with the labels.

    The table's rows are the distinct pairs of predictions. With it come the class that the first
    classifier predicts on each row, and the class that the second does; K for none.
    """
    first_sample = Sample(
        first, y_true, counts, x_name="first", y_name="y_true", others={"second": second}
    )
    second_sample = Sample(second, y_true, counts, x_name="second", y_name="y_true")
    labels = read_column(y_true, "y_true")
    first_predictions = read_column(first, "first")
    second_predictions = read_column(second, "second")
    # _count checks the length of the first feature only.
    checks.check_lengths({"y_true": labels.codes, "second": second_predictions.codes})
    table = _count(first_sample, [first_predictions, second_predictions], [labels])

    first_column, second_column = table.distinct
    _check_classifier(first_sample, table.labels, first_column.used())
    _check_classifier(second_sample, table.labels, second_column.used())
    first_guesses = positions_in(table.labels, first_column.tolist())
    second_guesses = positions_in(table.labels, second_column.tolist())
    checks.check_lone_classes(table, [first_guesses, second_guesses], "y_true")
    return table, first_guesses, second_guesses


def count_confusion(matrix: TableLike, truth: str) -> Table:
    """Read a confusion matrix as grouped counts; a frame is matched by its names."""
    grid, labels, predictions = matrices.read_confusion(matrix, truth)
    listed = grid > 0
    listed[:, 0] = True  # One cell of each class is kept, so that an empty class is reported.
    rows, columns = np.nonzero(listed)
    untitled = predictions.rename(None)  # Or a title that was warned of would be warned of again.
    sample = Sample(
        x=untitled[columns],
        y=labels[rows],
        counts=grid[listed],
        x_name="the predictions of matrix",
        y_name="the true labels of matrix",
        kind="matrix",
    )
    return count_predictions(sample)


def _count(sample: Sample, features: Sequence[Column], label_parts: Sequence[Column]) -> Table:
    """Tally the sample's columns, with the checks that every sample gets."""
    labels = merged(label_parts)
    counts = _read_counts(sample)
    checks.check_lengths({sample.y_name: labels.codes, sample.x_name: features[0].codes})
    if counts is not None:
        checks.check_lengths({sample.y_name: labels.codes, sample.counts_name: counts})
    checks.check_aligned(sample.arguments)
    table = Table.tally(features, labels, counts)

    # What follows needs the sums: a class whose count is zero is no class.
    if counts is not None:
        checks.check_empty_classes(labels.used(), table.labels, sample.y_name)
    checks.check_not_scores(table.labels, sample.y_name)
    if len(label_parts) > 1:
        for part in label_parts:
            checks.check_not_scores(part.used(), sample.y_name)
    checks.check_classes(table.labels, sample.y_name)
    if counts is not None:
        _check_totals(sample, table, counts)
    return table


def _read_counts(sample: Sample) -> Array | None:
    if sample.counts is None:
        return None
    if sample.kind == "weights":
        return read_weights(sample.counts, sample.counts_name)
    return read_counts(sample.counts, sample.counts_name)


def _check_totals(sample: Sample, table: Table, counts: Array) -> None:
    # Weights with several rows in a cell are those of single observations, which have no totals.
    one_row_per_cell = np.count_nonzero(counts) == len(table.count)
    if sample.kind == "grouped":
        totals.check_grouped(table, sample.counts_name)
    elif sample.kind == "weights" and one_row_per_cell:
        totals.check_weighted(table, sample.counts_name)


def _check_classifier(
    sample: Sample, labels: list[Label], predicted: list[Label], possible: Sequence[Label] = ()
) -> None:
    """Check the distinct predictions of one classifier against the labels."""
    is_stray = positions_in(labels, predicted) == len(labels)
    strays = [predicted[place] for place in np.flatnonzero(is_stray)]
    some_label_predicted = len(strays) < len(predicted)
    some_label_possible = bool(set(possible) & set(labels))
    any_in_common = some_label_predicted or some_label_possible
    checks.check_order(sample.y, sample.x, sample.y_name, sample.x_name)
    checks.check_predictions(
        labels, strays, sample.y_name, sample.x_name, any_in_common=any_in_common
    )
