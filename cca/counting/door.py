"""Take in a sample: read its columns, check them, and tally them into a table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..vocabulary import Array, ColumnLike, Label, TableLike
from . import checks, columns, matrices, totals
from .columns import Column
from .table import Table


class Sample(NamedTuple):
    """What a user passed, and the names by which messages call it. x may be the predictions."""

    x: TableLike
    y: TableLike
    counts: ColumnLike
    x_name: str = "X"
    y_name: str = "y"
    # What the counts are. Weights need not be whole, and a matrix shows its totals in its own way.
    kind: Literal["grouped", "weights", "matrix"] = "grouped"

    @property
    def counts_name(self) -> str:
        return "sample_weight" if self.kind == "weights" else "counts"


def _read(sample: Sample, several: bool) -> tuple[list[Column], list[Column], Array | None]:
    labels = columns.read_columns(sample.y, sample.y_name, several=several)
    features = columns.read_columns(sample.x, sample.x_name, several=several)
    if (counts := sample.counts) is not None:
        counts = columns.read_counts(counts, sample.counts_name, whole=sample.kind != "weights")
    return features, labels, counts


def _check(sample: Sample, features: Column, labels: Column, counts: Array | None) -> None:
    x, y, counts_name = sample.x_name, sample.y_name, sample.counts_name
    for name, other in (x, features.codes), (counts_name, counts):
        if other is not None and len(other) != (size := len(labels.codes)):
            raise ValueError(f"{y} and {name} differ in length: {size} and {len(other)}.")
    checks.check_aligned({x: sample.x, y: sample.y, counts_name: sample.counts})
    if counts is not None:
        checks.check_empty_classes(labels, counts, y)


def _count(sample: Sample, *, several: bool) -> Table:
    features, parts, counts = _read(sample, several)
    # Where the labels have several columns, each distinct row is a class.
    numbers, classes = columns.distinct_rows(parts)
    labels = parts[0] if len(parts) == 1 else Column(numbers, columns.as_values(classes))
    _check(sample, features[0], labels, counts)
    table = Table.tally(features, labels, counts)
    # What follows needs the sums: a class whose count is zero is no class.
    for values in [table.labels] if len(parts) == 1 else [part.used() for part in parts]:
        checks.check_not_scores(values, sample.y_name)
    checks.check_classes(table.labels, sample.y_name)
    if counts is not None and sample.kind == "grouped":
        totals.check_grouped(table, sample.counts_name)
    return table


def count_features(sample: Sample) -> Table:
    """Cross one or several features with the labels."""
    table = _count(sample, several=True)
    checks.check_spelling(table.labels, sample.y_name)
    for feature in table.distinct:
        if not isinstance(feature.levels, range):
            checks.check_spelling(feature.used(), sample.x_name)
    return table


def count_predictions(sample: Sample, possible: Sequence[Label] = ()) -> Table:
    """Cross predictions with labels. ``possible`` lists what could have been predicted."""
    table = _count(sample, several=False)
    checks.check_predictions(table, sample.y_name, sample.x_name, possible)
    if sample.kind != "weights":
        checks.check_lone_classes(table, sample.y_name)
    return table


def count_confusion(matrix: TableLike, truth: str) -> Table:
    """Read a confusion matrix as grouped counts; a frame is matched by its names."""
    if truth not in ("rows", "columns"):
        raise ValueError(f'truth must be "rows" or "columns", not {truth!r}.')
    grid, axes = matrices.read_confusion(matrix)
    totals.check_matrix(grid, axes, "matrix", paired=True)
    grid, true, predicted = (grid, *axes) if truth == "rows" else (grid.T, *axes[::-1])
    listed = grid > 0
    listed[:, 0] = True  # An empty class must be seen, to be reported.
    row, column = np.nonzero(listed)
    x, y = "the predictions of matrix", "the true labels of matrix"
    sample = Sample(predicted[column], true[row], grid[listed], x_name=x, y_name=y, kind="matrix")
    return count_predictions(sample)
