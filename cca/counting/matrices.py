"""Read a table that a user has already counted, with the names of its rows and columns."""

import numpy as np
import pandas as pd

from ..vocabulary import Array, TableLike
from . import checks
from .columns import as_array, as_number, as_pandas, read_counts


def _nameless_rows(name: str, first: object) -> ValueError:
    return ValueError(
        f"The rows of {name} have no names. Of its columns, {first!r} is the first. Make the "
        "labels the named index of a pandas frame, as read_csv does with index_col=0; or put rows "
        "and columns in one order, and pass .to_numpy()."
    )


def read_table(table: TableLike, name: str) -> pd.DataFrame:
    """Give a frame with no missing cell. An array's rows and columns are named 0, 1, ..."""
    foreign = hasattr(table, "columns") and not isinstance(table, pd.DataFrame)
    if isinstance(table := as_pandas(table), pd.DataFrame) and table.shape[1] < 2:
        for header in map(str, [table.index.name, *table.columns]):
            if set(header) & set(",;\t|"):
                cure = "Give read_csv the file's separator, as in sep=';'."
                raise ValueError(f"{name} was read as one column, headed {header!r}. {cure}")
    if (table := as_array(table, name)).ndim != 2:
        raise ValueError(f"{name} must have rows of equal length, not the shape {table.shape}.")
    frame = pd.DataFrame(table, dtype=table.dtype if isinstance(table, np.ndarray) else None)
    frame.index, frame.columns = (axis.to_flat_index() for axis in frame.axes)
    if foreign and frame.columns[0] == "column_0":  # polars's names for an array's columns.
        frame.columns = range(frame.shape[1])
    elif foreign or "Unnamed: 0" in frame.columns:
        raise _nameless_rows(name, frame.columns[0])
    for i, j in np.argwhere(frame.isna().to_numpy())[:1].tolist():
        cell = f"row {frame.index[i]}, column {frame.columns[j]}"
        raise ValueError(f"{name} is blank in {cell}. Drop empty lines and titles, or fillna(0).")
    if frame.index.has_duplicates or frame.columns.has_duplicates:
        raise ValueError(f"{name} names a row or a column twice.")
    return frame


def read_confusion(matrix: TableLike) -> tuple[Array, list[pd.Index]]:
    """Give the counts, and the names of their rows and columns, written in the same way."""
    checks.check_label_count(max(getattr(matrix, "shape", ()), default=0))
    frame = read_table(matrix, "matrix")
    if frame.shape[0] != frame.shape[1] and not isinstance(as_pandas(matrix), pd.DataFrame):
        raise ValueError(f"matrix must be square, not {frame.shape}, or a DataFrame with names.")
    if frame.columns.inferred_type == "string" and frame.index.dtype.kind in "biuf":
        # A file's header is always text, while its first column is read as numbers.
        names = [text if (n := as_number(text)) is None else n for text in frame.columns]
        # Rows 0, 1, ... may be pandas's numbering, and no labels. The columns must then agree.
        rows = list(range(len(frame)))
        if frame.index.name is None and frame.index.tolist() == rows and names[: len(rows)] != rows:
            raise _nameless_rows("matrix", frame.columns[0])
        frame = read_table(frame.set_axis(names, axis=1), "matrix")
    cells = frame.to_numpy(object if frame.dtypes.nunique() > 1 else None)
    return read_counts(cells.ravel(), "matrix").reshape(frame.shape), frame.axes
