"""The input rules: what is refused, and what earns a warning."""

import math
import unicodedata
from collections.abc import Hashable, Mapping, Sequence, Set
from decimal import Decimal
from itertools import combinations
from numbers import Number, Real

import numpy as np
import pandas as pd

from ..vocabulary import Array, ColumnLike, Label, TableLike
from .columns import as_number, as_pandas
from .messages import named, warn
from .names import look_swapped
from .table import Table

STRAY_MARKS = ".,;:'\""  # They slip in before or after a label.
LOOKALIKES = str.maketrans(
    {
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{SOFT HYPHEN}": None,
        "\N{ZERO WIDTH SPACE}": None,
        "\N{ZERO WIDTH NO-BREAK SPACE}": None,
        "\N{LEFT-TO-RIGHT MARK}": None,
        "\N{RIGHT-TO-LEFT MARK}": None,
    }
)
MAX_LABELS = 5_000  # The search for a relabelling holds a square of this side.
MAX_DISTINCT_SHARE = 0.8  # With more distinct values per row than this, X cannot be learnt.
COMMON_CLASS = 5  # Beside classes of this many points, a class of one stands out.


def check_lengths(columns: Mapping[str, Array]) -> None:
    """Refuse a column that is not as long as the first."""
    first, *others = columns
    expected = len(columns[first])
    for other in others:
        found = len(columns[other])
        if found != expected:
            raise ValueError(f"{first} and {other} differ in length: {expected} and {found}.")


def check_aligned(arguments: Mapping[str, TableLike]) -> None:
    """Object to pandas objects whose rows would pair differently by position and by index."""
    indexes = {}
    for name, argument in arguments.items():
        data = as_pandas(argument)
        if isinstance(data, pd.Series | pd.DataFrame):
            indexes[name] = data.index
    pairs = list(combinations(indexes, 2))
    for first, second in pairs:
        if _is_reordered(indexes[first], indexes[second]):
            raise ValueError(
                f"{first} and {second} have the same index in another order. "
                "Align them with .reindex(), or pass arrays to pair the rows by position."
            )
    for first, second in pairs:
        displaced = _displaced(indexes[first], indexes[second])
        if displaced:
            warn(
                f"{first} and {second} are paired by position, but their indexes hold these at "
                f"different places: {named(displaced)}. Keep the same rows in each, with .align(); "
                "or pass arrays, if the positions are right."
            )
            return


def _is_reordered(first: pd.Index, second: pd.Index) -> bool:
    if first.nlevels != second.nlevels or first.equals(second):
        return False
    return first.isin(second).all() and second.isin(first).all()


def _displaced(first: pd.Index, second: pd.Index) -> list[Hashable]:
    """List the names that both indexes hold, and that face another name somewhere."""
    comparable = len(first) == len(second) and first.nlevels == second.nlevels
    if not comparable or first.equals(second) or not first.isin(second).any():
        return []
    numbering = pd.RangeIndex(len(first))
    if first.equals(numbering) or second.equals(numbering):
        return []
    # Codes can always be compared, whatever the types of the two indexes.
    end_to_end = np.r_[first.to_numpy(object), second.to_numpy(object)]
    codes, names = pd.factorize(end_to_end)
    in_first, in_second = np.split(codes, 2)
    differ = in_first != in_second
    facing_another = np.r_[in_first[differ], in_second[differ]]
    is_shared = np.isin(facing_another, in_first) & np.isin(facing_another, in_second)
    is_name = facing_another >= 0  # A missing name has the code -1.
    return names[pd.unique(facing_another[is_shared & is_name])].tolist()


def check_order(y_true: ColumnLike, y_pred: ColumnLike, true_name: str, pred_name: str) -> None:
    """Warn if the columns' own names say that the truth was passed as the predictions."""
    of_truth = _title(y_true)
    of_predictions = _title(y_pred)
    # Some data sets call their label "prediction". Beside a nameless column, that says nothing.
    if of_predictions is None or not look_swapped(of_truth, of_predictions):
        return
    found = f"{pred_name} is called {of_predictions!r}"
    if of_truth is not None:
        found = f"{true_name} is called {of_truth!r} and {found}"
    warn(f"The true labels come first, but {found}. Exchange the columns, or rename them.")


def _title(column: ColumnLike) -> str | None:
    """Give the name of a Series, or of a frame's only column."""
    is_frame = hasattr(type(column), "columns")  # On a Series, an attribute may be a row's name.
    title = column.columns[0] if is_frame else getattr(column, "name", None)
    return title if isinstance(title, str) and title else None


def check_spelling(values: Sequence[Hashable], name: str) -> None:
    """Catch one value written two ways: refuse "1" beside 1, and warn of "a" beside "A "."""
    tuples = [value for value in values if isinstance(value, tuple)]
    for column in zip(*tuples, strict=False):
        distinct = list(dict.fromkeys(column))
        check_spelling(distinct, name)
    texts = [value for value in values if isinstance(value, str)]
    if texts:
        numbers = {value for value in values if isinstance(value, Number)}
        _check_numbers_as_text(texts, numbers, name)
        _check_twins(texts, name)


def _check_numbers_as_text(texts: Sequence[str], numbers: Set[object], name: str) -> None:
    if not numbers:
        return
    doubles = [text for text in texts if as_number(text) in numbers]
    if not doubles:
        return
    # One word in a file's column of numbers turns them all into text, so the words are named.
    words = [text for text in texts if as_number(text) is None]
    conversion = "all values to one type, with astype(int) or astype(str)"
    if words:
        cure = f"Mend what is no number, {named(words)}, or convert {conversion}"
    else:
        cure = f"Convert {conversion}"
    raise TypeError(
        f"Text is mixed with numbers in {name}. {cure}: "
        f"{doubles[0]!r} appears as a string and as a number."
    )


def _check_twins(texts: Sequence[str], name: str) -> None:
    first_spellings: dict[str, str] = {}
    twins = []
    for text in dict.fromkeys(texts):
        folded = _folded(text)
        first = first_spellings.setdefault(folded, text)
        # Labels that are nothing but marks all fold to nothing, and are no twins.
        if first != text and folded:
            twins.append((first, text))
    if twins:
        warn(
            f"In {name}, these differ only by case, spaces, outer marks or the encoding of a "
            f"character, and stay distinct: {named(twins)}."
        )


def _folded(text: str) -> str:
    """Remove the differences that a reader would overlook."""
    standard = unicodedata.normalize("NFKD", text).translate(LOOKALIKES)
    single_spaced = " ".join(standard.split())
    return single_spaced.strip(STRAY_MARKS + " ").casefold()


def check_not_scores(labels: Sequence[Label], name: str) -> None:
    """Refuse numbers that are not whole."""
    for label in labels:
        if not isinstance(label, Real | Decimal):
            continue
        if abs(label) == math.inf or label != math.floor(label):
            raise ValueError(
                f"{name} holds continuous scores, such as {label!r}. "
                "Threshold or bin them; if they do name classes, convert them to strings."
            )


def check_classes(labels: Sequence[Label], name: str) -> None:
    """Refuse fewer than two classes."""
    if len(labels) < 2:
        found = f"only one class, {labels[0]!r}" if labels else "no class: every weight is zero"
        raise ValueError(f"{name} has {found}. Balanced accuracy needs at least two.")


def check_empty_classes(listed: Sequence[Label], counted: Sequence[Label], name: str) -> None:
    """Warn of the classes that were listed, but only with counts of zero."""
    kept = set(counted)
    empty = [label for label in listed if label not in kept]
    if kept and empty:
        warn(f"These classes of {name} add up to zero, and are left out: {named(empty)}.")


def check_predictions(
    labels: list[Label],
    strays: list[Label],
    true_name: str,
    pred_name: str,
    *,
    any_in_common: bool,
) -> None:
    """Judge the ``strays``, which are the predictions that are no label."""
    both = f"{true_name} and {pred_name}"
    check_not_scores(strays, pred_name)
    check_spelling(labels + strays, both)
    if not any_in_common:
        raise ValueError(
            f"{both} have no label in common: {named(labels)} against {named(strays)}. Give "
            "both the same coding and type; for a matrix whose axes are in one order, .to_numpy()."
        )
    if strays:
        warn(f"Predicted but never true, so counted as errors in {pred_name}: {named(strays)}.")


def check_lone_classes(table: Table, classifiers: Sequence[Array], name: str) -> None:
    """Catch a mistyped label or a stray row: a class of one, predicted for no other point.

    Each classifier is an array, with the class that it predicts on each row of the table.
    """
    suspects = np.flatnonzero(table.class_counts == 1)
    for guesses in classifiers:
        predicted = guesses[table.row]
        # A classifier that answers a class for another class's point knows of it, so it is real.
        answered_elsewhere = predicted[predicted != table.column]
        suspects = np.setdiff1d(suspects, answered_elsewhere)
    lone = [table.labels[place] for place in suspects]
    n_common = np.count_nonzero(table.class_counts >= COMMON_CLASS)
    has_common_classes = n_common >= 2
    lone_are_few = len(lone) <= n_common  # Many classes of one are a long tail, and no slip.
    if lone and has_common_classes and lone_are_few:
        warn(f"In {name}, a class of one may be a slip, yet weighs as any other: {named(lone)}.")


def check_label_count(size: int) -> None:
    """Refuse more labels than a test can relabel."""
    if size > MAX_LABELS:
        raise ValueError(
            f"There are {size:,} labels; a test takes at most {MAX_LABELS:,}. "
            "Merge classes; balanced_accuracy_score has no limit."
        )


def check_repeats(distinct: int, total: int) -> None:
    """Warn of an X whose values hardly repeat."""
    if distinct > MAX_DISTINCT_SHARE * total:
        warn(
            f"X has {distinct:,} distinct values in {total:,} rows: too many to learn. "
            "Bin X into fewer values, with pandas.cut for instance."
        )
