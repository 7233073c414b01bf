"""Read users' columns, whatever holds them, as integer codes or as counts."""

import math
import reprlib
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

import narwhals as nw
import numpy as np
import pandas as pd

from ..vocabulary import Array, ColumnLike, TableLike
from .keys import rank, row_keys, tally


class Column(NamedTuple):
    """Row i holds ``levels[codes[i]]``. Levels are ordered, and some may be unused."""

    codes: Array
    levels: Sequence[Hashable]

    def tolist(self) -> list[Hashable]:
        return [self.levels[code] for code in self.codes.tolist()]

    def used(self) -> list[Hashable]:
        return Column(tally(self.codes, len(self.levels))[0], self.levels).tolist()


def ordered(distinct: Iterable[Hashable]) -> list[Hashable]:
    """Sort by value, or by ``repr`` where the values have no total order."""
    values: list[Any] = list(distinct)
    with suppress(TypeError):
        values.sort()
        if all(a < b for a, b in pairwise(values)):
            return values
    return sorted(values, key=repr)


def as_series(values: Sequence[Hashable]) -> pd.Series:
    """Use one dtype only for one type: floats would merge large integers, and text change them."""
    return pd.Series(values, dtype=object if len(set(map(type, values))) > 1 else None)


def as_number(text: str) -> float | None:
    """Read text that spells a number or a truth value."""
    try:
        return int(text) if text.isdigit() else float(text)
    except ValueError:
        return {"true": True, "false": False}.get(text.strip().casefold())


def as_pandas(data: TableLike) -> TableLike:
    """Convert other libraries' frames and columns, whose nulls, types and names NumPy loses."""
    if not isinstance(data, pd.Series | pd.DataFrame):
        data = nw.from_native(data, pass_through=True, eager_only=True, allow_series=True)
    if isinstance(data, nw.DataFrame):
        return pd.DataFrame({column.name: as_pandas(column) for column in data.iter_columns()})
    if isinstance(data, nw.Series):  # Its to_pandas would need pyarrow.
        lossy = data.null_count() or data.dtype == nw.Date
        return np.array(data.to_list(), object) if lossy else data.to_numpy()
    return data.to_pandas() if hasattr(type(data), "to_pandas") else data


def as_array(data: TableLike, name: str) -> TableLike:
    """Give the data a shape, without changing the type of any value."""
    data = as_pandas(data)
    if isinstance(data, pd.Series | pd.Index):
        data = data.to_numpy() if isinstance(data.dtype, np.dtype) else data.array
    if isinstance(data, np.ma.MaskedArray):
        data = np.where(np.ma.getmaskarray(data), np.array(None), data.data.astype(object))
    if not isinstance(data, pd.DataFrame | pd.api.extensions.ExtensionArray):
        # Left to itself, NumPy would turn ["1", 1, nan] into three strings.
        kind, data = type(data), np.asarray(data, None if hasattr(data, "__array__") else object)
        if data.ndim == 0:
            raise TypeError(f"{name} must be a list, array or Series, not {kind.__name__}.")
    if 0 in data.shape:
        raise ValueError(f"{name} is empty.")
    return data


def read_columns(data: TableLike, name: str, *, several: bool = False) -> list[Column]:
    """Encode each column on its own, since a common dtype can merge distinct values."""
    data = as_array(data, name)
    if data.ndim == 1:
        return [_encode(data, name)]
    if data.ndim > 2 or (data.shape[1] > 1 and not several):
        raise ValueError(
            f"{name} has shape {data.shape}, but must hold one {'row' if several else 'value'} per "
            "observation. Turn one-hot rows or scores into labels with argmax(axis=1)."
        )
    columns = data.items() if isinstance(data, pd.DataFrame) else enumerate(data.T.copy())
    return [_encode(as_array(column, name), f"{name} (column {key!r})") for key, column in columns]


def _encode(data: ColumnLike, name: str) -> Column:
    if isinstance(data, np.ndarray) and data.dtype.kind in "iu":
        # Close integers are their own codes, which is several times as fast as hashing them.
        low, high = int(data.min()), int(data.max())
        if high - low <= len(data) and high < 2**63:
            codes = data.astype(np.int64, copy=False)
            return Column(codes - low if low else codes, range(low, high + 1))
    codes, levels = _factorise(data, name)
    absent = pd.isna(np.fromiter(levels, object, len(levels)))
    absent |= np.array([isinstance(v, tuple) and any(map(pd.isna, v)) for v in levels], bool)
    if absent.any() or codes.min() < 0:
        positions = np.flatnonzero(np.append(absent, True)[codes])
        raise ValueError(
            f"{name} has {len(positions)} missing value(s) (None, NaN, NA or NaT), the first at "
            f"position {positions[0]}. Drop those rows, or give them a value of their own."
        )
    # A dict has Python's equality, under which 1, 1.0 and True are one label.
    in_order = ordered(dict.fromkeys(levels))
    return Column(codes if in_order == levels else positions_in(in_order, levels)[codes], in_order)


def _factorise(data: ColumnLike, name: str) -> tuple[Array, list[Hashable]]:
    # Among mixed types, an unused category could upset the order.
    if isinstance(data, pd.Categorical) and "mixed" not in data.categories.inferred_type:
        return data.codes, data.categories.tolist()
    if isinstance(data, np.ndarray) and not data.dtype.isnative:
        data = data.astype(data.dtype.newbyteorder())
    try:
        codes, uniques = pd.factorize(data)
    except TypeError:
        culprit = reprlib.repr(next((v for v in data if not isinstance(v, Hashable)), data[0]))
        cure = "Give one number or string per row, or rows of equal length."
        raise TypeError(f"{name} holds an unhashable value, such as {culprit}. {cure}") from None
    values = uniques if uniques.dtype.kind == "O" else pd.Series(uniques)
    return codes, [plain(value) for value in values.tolist()]


def plain(value: Hashable) -> Hashable:
    """Unwrap a scalar of NumPy, which prints oddly, or a tensor, which equals no other key."""
    if not (hasattr(value, "shape") and hasattr(value, "item")):
        return tuple(map(plain, value)) if type(value) is tuple else value
    is_time = isinstance(value, np.datetime64 | np.timedelta64)
    return pd.Series([value]).iloc[0] if is_time else value.item()


def read_counts(counts: ColumnLike, name: str, *, whole: bool = True) -> Array:
    """Read counts exactly, as Python's integers if their sum could overflow NumPy's."""
    (column,) = read_columns(counts, name)
    used, codes = rank(column.codes, len(column.levels))
    values: list[Any] = Column(used, column.levels).tolist()
    if others := [value for value in values if not isinstance(value, Real | Decimal)]:
        # One bad cell in a file turns its whole column into text.
        culprit = next((v for v in others if as_number(str(v)) is None), others[0])
        raise TypeError(f"{name} must hold numbers, not {reprlib.repr(culprit)}.")
    for value in values:
        # A share times a total is often a whole number but for its last digit.
        if not 0 <= value < math.inf or (whole and abs(value - round(value)) * 10**13 > value):
            kind = "counts, which are whole numbers" if whole else "finite numbers"
            raise ValueError(f"{name} must hold {kind} of 0 or more, not {value!r}.")
    if not whole:
        return np.array(values, float)[codes]
    values = [round(value) for value in values]
    return np.array(values, np.int64 if max(values) * len(codes) < 2**53 else object)[codes]


def positions_in(known: Sequence[Hashable], values: Sequence[Hashable]) -> Array:
    """Find each value among the known ones; an unknown one gets ``len(known)``."""

    def key(value: Hashable) -> Hashable:  # pandas reads a column of days as midnights.
        return datetime.combine(value, time()) if type(value) is date else value

    index = {key(value): position for position, value in enumerate(known)}
    return np.array([index.get(key(value), len(known)) for value in values], np.int64)


def distinct_rows(columns: Sequence[Column]) -> tuple[Array, list[Column]]:
    """Number the rows, so that equal ones share a number. Give each number's row too."""
    if len(columns) == 1:
        return columns[0].codes, [Column(np.arange(len(columns[0].levels)), columns[0].levels)]
    used, numbers = rank(*row_keys([(column.codes, len(column.levels)) for column in columns]))
    example = np.empty(len(used), np.int64)
    example[numbers] = np.arange(len(numbers))
    return numbers, [Column(c.codes[example], c.levels) for c in columns]


def as_values(columns: Sequence[Column]) -> list[Hashable]:
    """List the rows: as the values themselves for one column, and as tuples for several."""
    lists = [column.tolist() for column in columns]
    return lists[0] if len(lists) == 1 else list(zip(*lists, strict=True))
