"""Read a table that a user has already counted, with the names of its rows and columns."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from ..vocabulary import Array, TableLike
from . import checks, totals
from .columns import as_array, as_number, as_pandas
from .counts import read_counts
from .messages import named, warn
from .names import is_numbered, look_swapped

SEPARATORS = set(",;\t|")
# What this package and pandas write above a column of inputs, when they save a table.
INPUT_HEADERS = "x", "input", "index", "row_0"
LAW_AXES = [("x", "y"), ("input", "label")]  # Each pair is (title of rows, title of columns).


def read_table(table: TableLike, name: str) -> pd.DataFrame:
    """Read a table with inputs in rows and labels in columns. An array's are named 0, 1, ..."""
    frame = _read_frame(table, name)
    if is_numbered(frame.index):
        _check_first_column(frame, name)
    of_rows, of_columns = _titles(frame)
    titles_if_transposed = of_columns, of_rows
    is_transposed_law = titles_if_transposed in LAW_AXES
    if is_transposed_law or look_swapped(of_truth=of_columns, of_other=of_rows):
        warn(
            f"The labels of {name} are read from its columns, but {_describe_titles(frame)}. "
            "If the labels are in the rows, transpose it with .T."
        )
    return frame


def read_confusion(matrix: TableLike, truth: str) -> tuple[Array, pd.Index, pd.Index]:
    """Give the counts with the truth in rows, then the true labels, and the predicted ones."""
    if truth not in ("rows", "columns"):
        raise ValueError(f'truth must be "rows" or "columns", not {truth!r}.')
    # A matrix that is too large is refused before its cells are read, if it tells its shape.
    shape = getattr(matrix, "shape", ())
    checks.check_label_count(max(shape, default=0))
    frame = _read_frame(matrix, "matrix")
    has_names = isinstance(as_pandas(matrix), pd.DataFrame)
    if not has_names and len(frame.index) != len(frame.columns):
        raise ValueError(f"matrix must be square, not {frame.shape}, or a DataFrame with names.")
    frame = _with_header_as_numbers(frame)
    grid = _read_cells(frame)
    totals.check_matrix(grid, frame.axes, "matrix", paired=True)
    _check_numbering(frame.index, frame.columns, "rows", "columns")
    _check_numbering(frame.columns, frame.index, "columns", "rows")
    _check_truth(frame, truth)
    if truth == "rows":
        return grid, frame.index, frame.columns
    return grid.T, frame.columns, frame.index


def _read_frame(table: TableLike, name: str) -> pd.DataFrame:
    """Give a frame with no missing cell, and one name for each row and column."""
    # The frames of polars and Arrow name their columns, and cannot name their rows.
    has_no_index = hasattr(table, "columns") and not isinstance(table, pd.DataFrame)
    table = as_pandas(table)
    if isinstance(table, pd.DataFrame):
        _check_separator(table, name)
    table = as_array(table, name)
    if table.ndim != 2:
        raise ValueError(f"{name} must have rows of equal length, not the shape {table.shape}.")
    dtype = table.dtype if isinstance(table, np.ndarray) else None
    frame = pd.DataFrame(table, dtype=dtype)
    frame.index = frame.index.to_flat_index()
    frame.columns = frame.columns.to_flat_index()
    if has_no_index:
        was_array = frame.columns[0] == "column_0"  # polars's names for an array's columns.
        if not was_array:
            raise _nameless_rows(frame, name)
        frame.columns = range(len(frame.columns))
    elif "Unnamed: 0" in frame.columns:  # read_csv's name for a blank header.
        raise _nameless_rows(frame, name)
    _check_filled(frame, name)
    _check_distinct(frame, name)
    return frame


def _nameless_rows(frame: pd.DataFrame, name: str) -> ValueError:
    return ValueError(
        f"The rows of {name} have no names. Of its columns, {frame.columns[0]!r} is the first. "
        "Make the labels the named index of a pandas frame, as read_csv does with index_col=0; "
        "or put rows and columns in one order, and pass .to_numpy()."
    )


def _check_separator(frame: pd.DataFrame, name: str) -> None:
    if len(frame.columns) > 1:
        return
    for header in frame.index.name, *frame.columns:
        if SEPARATORS.intersection(str(header)):
            raise ValueError(
                f"{name} was read as one column, headed {str(header)!r}. "
                "Give read_csv the file's separator, as in sep=';'."
            )


def _check_filled(frame: pd.DataFrame, name: str) -> None:
    blanks = np.argwhere(frame.isna().to_numpy())
    if len(blanks):
        row, column = blanks[0]
        raise ValueError(
            f"{name} is blank in row {frame.index[row]}, column {frame.columns[column]}. "
            "Drop empty lines and titles, or fillna(0)."
        )


def _check_distinct(frame: pd.DataFrame, name: str) -> None:
    if frame.index.has_duplicates or frame.columns.has_duplicates:
        raise ValueError(f"{name} names a row or a column twice.")


def _check_first_column(frame: pd.DataFrame, name: str) -> None:
    """Catch a file that was read without ``index_col``, so that its inputs pass for a class."""
    header = frame.columns[0]
    first = frame.iloc[:, 0]
    leaves_two_classes = len(frame.columns) >= 3
    could_name_rows = isinstance(header, str) and leaves_two_classes and first.is_unique
    if not could_name_rows:
        return
    if all(isinstance(value, str) and not _is_figure(value) for value in first):
        raise _nameless_rows(frame, name)
    if _has_odd_header(frame) or _has_odd_values(frame):
        warn(
            f"The rows of {name} are only numbered, and its column {header!r} is read as a class. "
            "If it holds their names, read the file with index_col=0; if not, name the rows."
        )


def _is_figure(text: str) -> bool:
    """Say whether text is a number, however it is written: "2,681", "0,5", "1/3" or "12 %"."""
    return re.fullmatch(r"[\d\s.,/%]+", text) is not None


def _has_odd_header(frame: pd.DataFrame) -> bool:
    """Say whether the first header is one for inputs, or the only one that is no number."""
    header = frame.columns[0]
    words = [text for text in frame.columns if as_number(str(text)) is None]
    return header.casefold() in INPUT_HEADERS or words == [header]


def _has_odd_values(frame: pd.DataFrame) -> bool:
    """Say whether the first column counts in even steps, or is whole beside probabilities."""
    first = frame.iloc[:, 0]
    others = frame.iloc[:, 1:]
    if first.dtype.kind not in "biu":
        return False
    if _evenly_spaced(first.to_numpy(np.int64)):
        return True
    all_floats = all(dtype.kind == "f" for dtype in others.dtypes)
    return all_floats and others.to_numpy().max() < 1


def _evenly_spaced(numbers: Array) -> bool:
    steps = np.diff(np.sort(numbers))
    if len(steps) == 1:  # Any two numbers would pass, so these must be neighbours.
        return steps[0] == 1
    return len(set(steps)) == 1


def _with_header_as_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """Mend a file's header, which is always text, where its first column was read as numbers."""
    if frame.columns.inferred_type != "string" or frame.index.dtype.kind not in "biuf":
        return frame
    header = [_number_or_text(text) for text in frame.columns]
    # Rows 0, 1, ... may be pandas's numbering, and no labels. The columns must then agree.
    numbering = list(range(len(frame)))
    may_be_numbered = frame.index.name is None and frame.index.tolist() == numbering
    if may_be_numbered and header[: len(frame)] != numbering:
        raise _nameless_rows(frame, "matrix")
    columns = pd.Index(header, object, name=frame.columns.name)
    frame = frame.set_axis(columns, axis="columns")
    _check_distinct(frame, "matrix")
    return frame


def _number_or_text(text: str) -> Hashable:
    number = as_number(text)
    return text if number is None else number


def _read_cells(frame: pd.DataFrame) -> Array:
    mixed = frame.dtypes.nunique() > 1  # A common dtype could round large integers.
    cells = frame.to_numpy(object if mixed else None)
    counts = read_counts(cells.ravel(), "matrix")
    return counts.reshape(frame.shape)


def _check_numbering(axis: pd.Index, other: pd.Index, side: str, other_side: str) -> None:
    """Warn if an axis has no names, and its numbers do not follow the names of the other."""
    if not is_numbered(axis):
        return
    numbers = axis.tolist()
    names = other.tolist()
    in_step = all(number == name for number, name in zip(numbers, names, strict=False))
    any_in_common = not set(numbers).isdisjoint(names)  # If not, the matrix is refused later.
    if any_in_common and not in_step:
        warn(
            f"The {side} of matrix have no names, and are read as {named(numbers)}, while its "
            f"{other_side} are {named(names)}. If they are in that same order, name them so."
        )


def _check_truth(frame: pd.DataFrame, truth: str) -> None:
    of_rows, of_columns = _titles(frame)
    if truth == "rows":
        swapped = look_swapped(of_truth=of_rows, of_other=of_columns)
    else:
        swapped = look_swapped(of_truth=of_columns, of_other=of_rows)
    if swapped:
        warn(
            f'matrix is read with truth="{truth}", but its names say otherwise: '
            f"{_describe_titles(frame)}. Change truth, or rename the axes."
        )


def _titles(frame: pd.DataFrame) -> tuple[Hashable, Hashable]:
    """Give the titles of the rows and of the columns. A file's corner may hold both."""
    corner = frame.index.name
    if isinstance(corner, str) and frame.columns.name is None:
        parts = re.split(r"[\\/]", corner)
        if len(parts) == 2:
            return parts[0].strip(), parts[1].strip()
    return frame.index.name, frame.columns.name


def _describe_titles(frame: pd.DataFrame) -> str:
    titles = zip(("rows", "columns"), _titles(frame), strict=True)
    clauses = [f"its {side} are called {title!r}" for side, title in titles if title is not None]
    return " and ".join(clauses)
