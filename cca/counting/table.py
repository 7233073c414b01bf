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
    row: Array
    column: Array
    count: Array

    @classmethod
    def tally(cls, features: Sequence[Column], labels: Column, counts: Array | None) -> Self:
        """Count each pair of an input and a label. Row i was seen ``counts[i]`` times, or once."""
        inputs, distinct = distinct_rows(features)
        size, classes = len(distinct[0].codes), len(labels.levels)
        cells = row_keys([(inputs, size), (labels.codes, classes)])
        if counts is None:
            cell, count = tally(*cells)
        else:
            cell, places = rank(*cells)
            count = sums(places, counts, len(cell))
            cell, count = cell[count > 0], count[count > 0]
        rows, row = rank(cell // classes, size)
        columns, column = rank(cell % classes, classes)
        distinct = [Column(feature.codes[rows], feature.levels) for feature in distinct]
        return cls(distinct, Column(columns, labels.levels).tolist(), row, column, count)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.distinct[0].codes), len(self.labels)

    @cached_property
    def values(self) -> list[Input]:
        return as_values(self.distinct)

    @cached_property
    def row_totals(self) -> Array:
        return sums(self.row, self.count, self.shape[0])

    @cached_property
    def class_counts(self) -> Array:
        return sums(self.column, self.count, self.shape[1])

    @cached_property
    def guesses(self) -> Array:
        """Say which class each row predicts, when the rows are predictions; K for none."""
        return positions_in(self.labels, self.values)

    @property
    def strays(self) -> list[Label]:
        """List the predictions that are no class."""
        return [self.values[row] for row in np.flatnonzero(self.guesses == len(self.labels))]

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
