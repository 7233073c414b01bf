"""Catch counts that were copied with their totals, which would pass for one more class."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..vocabulary import Array
from .messages import named, warn
from .table import Table

MARGINS = "all", "sum", "total"
TITLES = "total", "totals"  # Suspect even with a slip or a blank in their sums.


def _sums(lines: Array, own: pd.Index, other: pd.Index) -> list[tuple[Hashable, int, bool]]:
    """Find the line that adds up two or more: its name, its filled cells, and if it has no twin."""
    filled, places = (lines > 0).sum(axis=1), np.flatnonzero((2 * lines == lines.sum(0)).all(1))
    found = zip(own[places].tolist(), filled[places], strict=True)
    return [(name, n, name not in other) for name, n in found if np.count_nonzero(filled) > 2]


def _warn_of(suspects: Sequence[Hashable], name: str) -> None:
    names = named(list(dict.fromkeys(suspects)))
    warn(f"In {name}, the counts under {names} add up the others. If they are totals, drop them.")


def check_matrix(grid: Array, axes: Sequence[pd.Index], name: str, *, paired: bool) -> None:
    """Look for a row or a column that adds up the others, wherever it stands.

    One such line may be a coincidence. It hardly is if both axes have one, or if the axes are
    ``paired``, naming the same classes, and the other axis lacks its name.
    """
    sums = [*_sums(grid, *axes), *_sums(grid.T, *axes[::-1])]
    for line, cells, alone in sums:
        # Sums cannot tell margins from a prior of 1:1:2, but the usual names of margins can.
        if str(line).strip().casefold() in MARGINS or (paired and alone and cells > 1):
            cure = "Leave them out; or if that is a class, pass a square array with no names."
            raise ValueError(f"{name} holds its own totals, under {line!r}. {cure}")
    if titled := [n for axis in axes for n in axis if str(n).strip().casefold() in TITLES]:
        warn(f"In {name}, {titled[0]!r} is read as data. If it holds totals, drop it.")
    elif len(sums) == 2 or any(paired and alone for *_, alone in sums):
        _warn_of([line for line, *_ in sums], name)


def check_grouped(table: Table, name: str) -> None:
    """Look for a grand total among grouped counts, or for a subtotal on either side."""
    count, total, (rows, classes) = table.count, table.count.sum(), table.shape
    across, down = table.row_totals[table.row], table.class_counts[table.column]
    # A grand total adds up the cells outside its row and column, which hold only subtotals.
    grand = (across + down == total) & (classes > 2)
    grand &= ((across == count) | (across == 2 * count)) & ((down == count) | (down == 2 * count))
    suspects = [table.labels[j] for j in table.column[grand]]
    for size, place, own, other, names, other_names in (
        (classes, table.column, down, across, table.labels, table.values),
        (rows, table.row, across, down, table.values, table.labels),
    ):
        halves = np.setdiff1d(place[2 * own == total], place[2 * count != other])
        # In an independent table, any line with half of the weight adds up the others.
        if size > 2 and len(halves) and (count / down != across / total).any():
            suspects += [names[i] for i in halves if names[i] not in other_names]
    if suspects:
        _warn_of(suspects, name)
