"""The input rules of counting: what is refused, and what earns a warning."""

import inspect
import math
import reprlib
import warnings
from collections.abc import Hashable, Sequence
from decimal import Decimal
from itertools import combinations
from numbers import Integral, Number, Real
from typing import Any

import numpy as np
import pandas as pd

from .columns import Array, read_columns


def warn(message: str) -> None:
    """Warn at the caller's line, however deep in the package the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)


def named(values: Sequence[Hashable]) -> str:
    """Name the first few values, for a message."""
    more = f" and {len(values) - 8} more" if len(values) > 8 else ""
    return ", ".join(map(repr, values[:8])) + more


def check_aligned(arguments: dict[str, Any]) -> None:
    """Refuse pandas objects whose rows would pair differently by position and by index."""
    indexed = {k: v.index for k, v in arguments.items() if isinstance(v, pd.Series | pd.DataFrame)}
    for (first, a), (second, b) in combinations(indexed.items(), 2):
        if a.nlevels == b.nlevels and not a.equals(b) and a.isin(b).all() and b.isin(a).all():
            raise ValueError(
                f"{first} and {second} have the same index in another order. "
                "Align them with .reindex(), or pass arrays to pair the rows by position."
            )


def check_spelling(values: Sequence[Hashable], name: str) -> None:
    """Catch one value written two ways: refuse "1" beside 1, and warn of "a" beside "A "."""
    texts = [value for value in values if isinstance(value, str)]
    numbers: set[Any] = {value for value in values if isinstance(value, Number)} if texts else set()
    seen: dict[str, str] = {}
    twins: list[Hashable] = []
    for text in texts:
        folded = text.strip().casefold()
        if numbers and _as_number(folded) in numbers:
            raise TypeError(
                f"Text is mixed with numbers in {name}: {text!r} is a string, and also appears "
                "as a number. Convert all values to one type, with astype(int) or astype(str)."
            )
        if seen.setdefault(folded, text) != text:
            twins.append((seen[folded], text))
    if twins:
        warn(f"In {name}, these differ only by case or spaces, and stay distinct: {named(twins)}.")


def _as_number(text: str) -> float | None:
    try:
        return int(text) if text.isdigit() else float(text)
    except ValueError:
        return {"true": True, "false": False}.get(text)


def check_not_scores(labels: Sequence[Hashable], name: str) -> None:
    for label in labels:
        if isinstance(label, float) and not label.is_integer():
            raise ValueError(
                f"{name} holds continuous scores, such as {label!r}, where labels are needed. "
                "Threshold or bin them; if they do name classes, convert them to strings."
            )


def check_classes(labels: Sequence[Hashable], name: str) -> None:
    if len(labels) < 2:
        found = f"only one class, {labels[0]!r}" if labels else "no class: every weight is zero"
        raise ValueError(f"{name} has {found}. Balanced accuracy needs at least two.")


def check_positive(number: Any, name: str) -> None:
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < 1:
        raise ValueError(f"{name} must be a positive integer, not {number!r}.")


def check_confidence(confidence: Any) -> None:
    if not isinstance(confidence, Real) or not 0 < float(confidence) < 1:
        raise ValueError(f"confidence must lie strictly between 0 and 1, not {confidence!r}.")


def read_rng(rng: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(f"rng must be a seed of 0 or more, or a Generator, not {rng!r}.") from None


def read_counts(counts: Any, name: str, *, whole: bool = True) -> Array:
    """Read counts exactly, as Python's integers if their sum could overflow NumPy's."""
    (column,) = read_columns(counts, name)
    used, codes = np.unique(column.codes, return_inverse=True)
    values: list[Any] = [column.levels[code] for code in used.tolist()]
    for value in values:
        if not isinstance(value, Real | Decimal):
            raise TypeError(f"{name} must hold numbers, not {reprlib.repr(value)}.")
        if value < 0 or value == math.inf or (whole and value != math.floor(value)):
            kind = "whole" if whole else "finite"
            raise ValueError(f"{name} must hold {kind} numbers of 0 or more, not {value!r}.")
    if not whole:
        return np.array(values, float)[codes]
    values = [int(value) for value in values]
    return np.array(values, np.int64 if max(values) * len(codes) < 2**53 else object)[codes]
