"""Catch counts that were copied with their totals, which would pass for one more class.

There are two signs of a margin: its name, and its sums. A line of a table that shows both is
refused. All else may be a coincidence, and earns a warning at most: in a list of counts, a class
called "total" need only hold half of the points to show both.
"""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..vocabulary import Array, Label
from .messages import named, warn
from .names import is_margin
from .table import Table

MAX_GAP_PERCENT = 2  # Rounding may explain a gap of this much of a sum, and no more.


def check_matrix(grid: Array, axes: Sequence[pd.Index], name: str, *, paired: bool) -> None:
    """Look for a margin among the rows and columns of a grid of integers, wherever it stands.

    One line often adds up the others by chance, so sums alone are suspect in two cases only. Either
    a row and a column both add up. Or the axes are ``paired``, which means that they should name
    the same classes, and the line that adds up is missing from the other axis.
    """
    rows, columns = (axis.tolist() for axis in axes)
    rows_adding_up = _adding_up(grid, rows)
    columns_adding_up = _adding_up(grid.T, columns)
    adding_up = rows_adding_up + columns_adding_up
    on_both_axes = bool(rows_adding_up and columns_adding_up)
    one_sided = any(line not in rows or line not in columns for line in adding_up)
    # A sum that is only nearly right proves less, unless the other axis has one too.
    exact = _adding_up(grid, rows, gap_percent=0) + _adding_up(grid.T, columns, gap_percent=0)
    _refuse_margins(adding_up if on_both_axes else exact, name)
    suspect = on_both_axes or (paired and one_sided)
    _warn_of(rows + columns, adding_up, name, suspect=suspect)


def check_classes(labels: Sequence[Label], name: str) -> None:
    """Look for a margin's name among class counts. Sums say nothing: a class often holds half."""
    _warn_of(labels, adding_up=[], name=name, suspect=False)


def check_grouped(table: Table, name: str) -> None:
    """Look for a grand total among grouped counts, or for a subtotal on either side."""
    inputs = _input_names(table)
    adding_up = _grand_totals(table) + _subtotals(table, inputs)
    _warn_of(table.labels + inputs, adding_up, name, suspect=bool(adding_up))


def check_weighted(table: Table, name: str) -> None:
    """Look for a margin's name among grouped weights, whose sums are not exact."""
    lines = table.labels + _input_names(table)
    _warn_of(lines, adding_up=[], name=name, suspect=False)


def _refuse_margins(adding_up: Sequence[Hashable], name: str) -> None:
    for line in adding_up:
        if is_margin(line):
            raise ValueError(
                f"{name} holds its own totals, under {line!r}. "
                "Leave them out; or if that is a class, rename it."
            )


def _warn_of(
    lines: Sequence[Hashable], adding_up: Sequence[Hashable], name: str, *, suspect: bool
) -> None:
    """Warn of a margin's name. Warn of sums alone if they are ``suspect``."""
    titled = [line for line in lines if is_margin(line)]
    if titled:
        warn(f"In {name}, {titled[0]!r} is read as data. If it holds totals, drop it.")
    elif suspect:
        culprits = list(dict.fromkeys(adding_up))
        warn(
            f"In {name}, the counts under {named(culprits)} add up the others. "
            "If they are totals, drop them."
        )


def _adding_up(
    grid: Array, rows: Sequence[Hashable], gap_percent: int = MAX_GAP_PERCENT
) -> list[Hashable]:
    """Name the row that adds up two or more others, if there is one. Only the largest can."""
    row_totals = grid.sum(axis=1)
    if np.count_nonzero(row_totals) < 3:
        return []
    largest = row_totals.argmax()
    others = grid.sum(axis=0) - grid[largest]
    gaps = abs(grid[largest] - others)
    within_rounding = 2 * gaps <= len(rows)  # Rounding moves each cell by half a unit at most.
    slight = gaps <= others * gap_percent // 100
    adds_up = np.all(within_rounding & slight)
    return [rows[largest]] if adds_up else []


def _input_names(table: Table) -> list[Hashable]:
    """List the values of each feature."""
    return [value for feature in table.distinct for value in feature.used()]


def _grand_totals(table: Table) -> list[Hashable]:
    """Name the class of each cell that adds up all the cells outside its row and column."""
    if len(table.labels) < 3:
        return []
    count = table.count
    in_row = table.row_totals[table.row]
    in_column = table.class_counts[table.column]
    in_cross = in_row + in_column - count  # The cell lies on both lines.
    outside = count.sum() - in_cross
    # Beside a grand total, a line holds nothing, or subtotals that add up to it.
    row_fits = (in_row == count) | (in_row == 2 * count)
    column_fits = (in_column == count) | (in_column == 2 * count)
    is_grand = (count == outside) & row_fits & column_fits
    return [table.labels[column] for column in table.column[is_grand]]


def _subtotals(table: Table, inputs: Sequence[Hashable]) -> list[Hashable]:
    """Name the lines that add up the others, and whose name the other side lacks."""
    in_row = table.row_totals[table.row]
    in_column = table.class_counts[table.column]
    # In an independent table, any line with half of the weight adds up the others.
    likelihoods = table.count / in_column
    row_shares = in_row / table.count.sum()
    if np.all(likelihoods == row_shares):
        return []
    columns = _halves(table.class_counts, table.column, table.count, crossing=in_row)
    rows = _halves(table.row_totals, table.row, table.count, crossing=in_column)
    summing_labels = [table.labels[column] for column in columns]
    summing_inputs = [table.values[row] for row in rows]
    only_labels = [label for label in summing_labels if label not in inputs]
    only_inputs = [value for value in summing_inputs if not _names_classes(value, table.labels)]
    return only_labels + only_inputs


def _halves(line_totals: Array, line: Array, count: Array, *, crossing: Array) -> Array:
    """Find the lines that hold half of every line that crosses them.

    Cell i holds ``count[i]``, lies on ``line[i]``, and is crossed by a total of ``crossing[i]``.
    """
    if len(line_totals) < 3:
        return np.array([], int)
    half_of_all = np.flatnonzero(2 * line_totals == count.sum())
    uneven = line[2 * count != crossing]
    return np.setdiff1d(half_of_all, uneven)


def _names_classes(value: Hashable, labels: Sequence[Label]) -> bool:
    """Say whether an input is a prediction, or a tuple of several classifiers' predictions."""
    if value in labels:
        return True
    return isinstance(value, tuple) and all(part in labels for part in value)
