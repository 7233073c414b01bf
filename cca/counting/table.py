"""The table of counts, which is all that the rest of the package reads of a sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from ..vocabulary import Array, Input, Label
from .columns import Column, as_values, distinct_rows, positions_in
from .keys import rank, row_keys, sums, tally


def mean_recall(hits: Array, class_counts: Array) -> float:
    """Round once, at the end, so that a score of exactly 1/K equals ``1 / K``."""
    if len(hits) > 10_000 or hits.dtype.kind == "f":  # Fractions would be slow, or not apply.
        return float((hits / class_counts).mean())
    return float(sum(map(Fraction, hits.tolist(), class_counts.tolist())) / len(hits))


@dataclass(frozen=True)
class Table:
    """The non-empty cells of a table, in order: inputs or predictions in rows, labels in columns.

    Empty cells, rows and columns are not stored, so a table never outgrows its sample.
    """

    distinct: list[Column]  # The distinct inputs, feature by feature.
    labels: list[Label]
    # Cell i lies in row[i] and column[i], and holds count[i].
    row: Array
    column: Array
    count: Array

    @classmethod
    def tally(cls, features: Sequence[Column], labels: Column, counts: Array | None) -> Self:
        """Count each pair of an input and a label. Row i was seen ``counts[i]`` times, or once."""
        inputs, distinct = distinct_rows(features)
        n_inputs = len(distinct[0].codes)
        n_labels = len(labels.levels)
        keys, size = row_keys([(inputs, n_inputs), (labels.codes, n_labels)])
        cells, count = _filled_cells(keys, size, counts)
        used_inputs, row = rank(cells // n_labels, n_inputs)
        used_labels, column = rank(cells % n_labels, n_labels)
        return cls(
            distinct=[feature.take(used_inputs) for feature in distinct],
            labels=Column(used_labels, labels.levels).tolist(),
            row=row,
            column=column,
            count=count,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.distinct[0].codes), len(self.labels)

    @cached_property
    def values(self) -> list[Input]:
        """List the input of each row."""
        return as_values(self.distinct)

    @cached_property
    def row_totals(self) -> Array:
        return sums(self.row, self.count, self.shape[0])

    @cached_property
    def class_counts(self) -> Array:
        return sums(self.column, self.count, len(self.labels))

    @cached_property
    def guesses(self) -> Array:
        """Say which class each row predicts, when the rows are predictions; K for none."""
        return positions_in(self.labels, self.values)

    @property
    def strays(self) -> list[Label]:
        """List the predictions that are no class."""
        rows = np.flatnonzero(self.guesses == len(self.labels))
        return [self.values[row] for row in rows]

    def hits(self, guesses: Array, count: Array) -> Array:
        """Count each class's right answers, when row i is given label ``guesses[i]``."""
        right = guesses[self.row] == self.column
        return sums(self.column[right], count[right], self.shape[1])

    def score(self, guesses: Array) -> float:
        return mean_recall(self.hits(guesses, self.count), self.class_counts)

    def likeliest(self, count: Array) -> Array:
        """Give each row the label under which it is most frequent; the first, in a tie."""
        rows, classes = self.shape
        likelihood = count / sums(self.column, count, classes)[self.column]
        best, guesses = np.zeros(rows), np.full(rows, classes)
        np.maximum.at(best, self.row, likelihood)
        beaten = likelihood < best[self.row]
        np.minimum.at(guesses, self.row, self.column + classes * beaten)
        # A row that ``count`` leaves empty must not learn from which of its cells are stored.
        return np.where(best > 0, guesses, 0)


def _filled_cells(keys: Array, size: int, counts: Array | None) -> tuple[Array, Array]:
    """List the keys whose count is not zero, and those counts."""
    if counts is None:
        return tally(keys, size)
    cells, places = rank(keys, size)
    count = sums(places, counts, len(cells))
    filled = count > 0
    return cells[filled], count[filled]
