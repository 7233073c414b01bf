"""The input rules: what is refused, and what earns a warning."""

import math
import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from numbers import Number, Real

import numpy as np
import pandas as pd

from ..vocabulary import Array, Label, TableLike
from .columns import Column, as_number, as_pandas
from .messages import named, warn
from .table import Table

STRAY = ".,;:'\""  # Marks that slip in before or after a label.
MAX_LABELS = 5_000  # The search for a relabelling holds a square of this side.


def check_aligned(arguments: Mapping[str, TableLike]) -> None:
    """Refuse pandas objects whose rows would pair differently by position and by index."""
    data = {name: as_pandas(argument) for name, argument in arguments.items()}
    indexed = {k: v.index for k, v in data.items() if isinstance(v, pd.Series | pd.DataFrame)}
    for (first, a), (second, b) in combinations(indexed.items(), 2):
        if a.nlevels == b.nlevels and not a.equals(b) and a.isin(b).all() and b.isin(a).all():
            cure = "Align them with .reindex(), or pass arrays to pair the rows by position."
            raise ValueError(f"{first} and {second} have the same index in another order. {cure}")


def check_spelling(values: Sequence[Hashable], name: str) -> None:
    """Catch one value written two ways: refuse "1" beside 1, and warn of "a" beside "A "."""
    for part in zip(*(value for value in values if isinstance(value, tuple)), strict=False):
        check_spelling(list(dict.fromkeys(part)), name)
    texts = [value for value in values if isinstance(value, str)]
    numbers: set[object] = {v for v in values if isinstance(v, Number)} if texts else set()
    if numbers and (double := [text for text in texts if as_number(text) in numbers]):
        # One word in a file's column of numbers turns them all into text.
        words = [text for text in texts if as_number(text) is None]
        cause = f"Mend what is no number, {named(words)}, or convert" if words else "Convert"
        raise TypeError(
            f"Text is mixed with numbers in {name}. {cause} all values to one type, with "
            f"astype(int) or astype(str): {double[0]!r} appears as a string and as a number."
        )
    folded = {t: unicodedata.normalize("NFC", t.strip().strip(STRAY).casefold()) for t in texts}
    first = {folded[text]: text for text in reversed(texts)}
    if twins := [(first[key], text) for text, key in folded.items() if first[key] != text and key]:
        causes = "case, outer spaces or marks, or the encoding of an accent"
        warn(f"In {name}, these differ only by {causes}, and stay distinct: {named(twins)}.")


def check_not_scores(labels: Sequence[Label], name: str) -> None:
    for label in labels:
        if isinstance(label, Real | Decimal) and (abs(label) == math.inf or label % 1):
            cure = "Threshold or bin them; if they do name classes, convert them to strings."
            raise ValueError(f"{name} holds continuous scores, such as {label!r}. {cure}")


def check_classes(labels: Sequence[Label], name: str) -> None:
    if len(labels) < 2:
        found = f"only one class, {labels[0]!r}" if labels else "no class: every weight is zero"
        raise ValueError(f"{name} has {found}. Balanced accuracy needs at least two.")


def check_empty_classes(labels: Column, counts: Array, name: str) -> None:
    if counts.any() and len(empty := np.setdiff1d(labels.codes, labels.codes[counts > 0])):
        left_out = named(Column(empty, labels.levels).tolist())
        warn(f"These classes of {name} add up to zero, and are left out: {left_out}.")


def check_predictions(table: Table, y_true: str, y_pred: str, possible: Sequence[Label]) -> None:
    strays, both = table.strays, f"{y_true} and {y_pred}"
    check_not_scores(strays, y_pred)
    check_spelling(table.labels + strays, both)
    if len(strays) == table.shape[0] and set(possible).isdisjoint(table.labels):
        raise ValueError(
            f"{both} have no label in common: {named(table.labels)} against {named(strays)}. Give "
            "both the same coding and type; for a matrix whose axes are in one order, .to_numpy()."
        )
    if strays:
        warn(f"Predicted but never true, so counted as errors: {named(strays)}.")


def check_lone_classes(table: Table, name: str) -> None:
    """Catch a mistyped label or a stray row: a class of one, predicted for no other point."""
    n, predicted = table.class_counts, table.guesses[table.row]
    places = np.setdiff1d(np.flatnonzero(n == 1), predicted[predicted != table.column])
    lone = Column(places, table.labels).tolist()
    if lone and np.count_nonzero(n >= 5) >= max(2, len(lone)):
        warn(f"In {name}, a class of one may be a slip, yet weighs as any other: {named(lone)}.")


def check_label_count(size: int) -> None:
    if size > MAX_LABELS:
        cure = "Merge classes; balanced_accuracy_score has no limit."
        raise ValueError(f"There are {size:,} labels; a test takes at most {MAX_LABELS:,}. {cure}")


def check_repeats(distinct: int, total: int) -> None:
    if distinct > 0.8 * total:
        cure = "Bin X into fewer values, with pandas.cut for instance."
        warn(f"X has {distinct:,} distinct values in {total:,} rows: too many to learn. {cure}")
