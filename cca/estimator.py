"""The maximiser as a scikit-learn classifier. No other module imports scikit-learn."""

from typing import Self

import numpy as np
import pandas as pd

from .counting import checks, columns, door, keys, messages
from .counting.columns import Column
from .samples import scores
from .vocabulary import Array, ColumnLike, TableLike

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import Tags, check_array, column_or_1d
    from sklearn.utils.validation import check_is_fitted, validate_data
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("cca.estimator needs scikit-learn: install it first.") from error

UNSEEN = -1
# Up to this many rows, X may list each input once on purpose, so it need not repeat its values.
MAX_WRITTEN_OUT = 99


class BalancedAccuracyMaximiser(ClassifierMixin, BaseEstimator):
    """The rule of :prf:ref:`theorem-maximiser`, fitted to a sample.

    Each distinct row of X gets the class in which it is most frequent, relative to the size of
    that class. Ties, and rows unseen in ``fit``, get the first class. After ``fit``, ``classes_``
    lists the labels.

    Examples
    --------
    >>> from cca.estimator import BalancedAccuracyMaximiser
    >>> X, y = [["wet"], ["wet"], ["dry"]], ["poor", "good", "good"]
    >>> model = BalancedAccuracyMaximiser().fit(X, y)
    >>> model.predict([["wet"], ["dry"]]).tolist(), model.score(X, y)
    (['poor', 'good'], 0.75)
    """

    def fit(self, X: TableLike, y: ColumnLike, sample_weight: ColumnLike = None) -> Self:
        """Learn the rule.

        Parameters
        ----------
        X
            The inputs, in two dimensions. They may be strings; bin any continuous column first.
        y
            The labels.
        sample_weight
            Counts, or any numbers of 0 or more.

        Returns
        -------
        The estimator itself
        """
        if y is None:
            raise ValueError("The maximiser requires y to be passed, but the target y is None.")
        X = self._validated(X, reset=True)
        labels = columns.as_array(y, "y")
        if labels.ndim > 1:  # scikit-learn expects its own warning, or its own error.
            column_or_1d(labels, warn=True)
        sample = door.Sample(X, y, sample_weight, kind="weights")
        table = door.count_features(sample)
        _refuse_infinity(table.distinct)
        if sample_weight is None and len(X) > MAX_WRITTEN_OUT:
            checks.check_repeats(table.shape[0], len(X))
        guesses = scores.maximiser(table, table.count)
        self.classes_ = columns.as_series(table.labels).to_numpy()
        # Released pickles hold these two by name.
        self._distinct = table.distinct
        self._guesses = np.append(guesses, 0)  # The index UNSEEN reads this 0, the first class.
        return self

    def predict(self, X: TableLike) -> Array:
        """Apply the rule.

        Parameters
        ----------
        X
            Inputs with the columns that were seen in ``fit``.

        Returns
        -------
        array
            The label of each row.
        """
        check_is_fitted(self, "classes_")
        X = self._validated(X, reset=False)
        features = columns.read_columns(X, "X", several=True)
        _refuse_infinity(features)
        places = _locate(self._distinct, features)
        if np.all(places == UNSEEN):
            messages.warn("No row of X was seen in fit. Are its dtypes and its bins the same?")
        label_at_place = self.classes_[self._guesses]  # Its last entry serves the unseen rows.
        return label_at_place[places]

    def score(self, X: TableLike, y: ColumnLike, sample_weight: ColumnLike = None) -> float:
        """Give the balanced accuracy, where other classifiers give the accuracy.

        Parameters
        ----------
        X, y, sample_weight
            As for :meth:`fit`.

        Returns
        -------
        float
        """
        predictions = self.predict(X)
        sample = door.Sample(
            predictions, y, sample_weight, x_name="predict(X)", kind="weights", others={"X": X}
        )
        table = door.count_predictions(sample, possible=self.classes_.tolist())
        return scores.score(table, table.guesses)

    def _validated(self, X: TableLike, *, reset: bool) -> TableLike:
        checked = columns.as_pandas(X)
        if not isinstance(checked, pd.DataFrame):  # A frame's columns must keep their own dtypes.
            # Left to itself, NumPy would turn a list of text and numbers into text.
            dtype = object if isinstance(X, list | tuple) else None
            checked = check_array(checked, dtype=dtype, ensure_all_finite=False, estimator=self)
        validate_data(self, X, reset=reset, skip_check_array=True)
        return checked

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        tags.input_tags.string = True
        return tags


def _locate(distinct: list[Column], features: list[Column]) -> Array:
    """Find each row of the features among the distinct rows, or mark it ``UNSEEN``."""
    # Equal rows get equal keys only if their keys are made together.
    stacked = []
    for old, new in zip(distinct, features, strict=True):
        codes = np.concatenate([old.codes, _recoded(new, old)])
        radix = len(old.levels) + 1  # One more code stands for every new value.
        stacked.append((codes, radix))
    row_keys, size = keys.row_keys(stacked)
    row_keys, size = keys.compact(row_keys, size)

    n_known = len(distinct[0].codes)
    known_keys = row_keys[:n_known]
    new_keys = row_keys[n_known:]
    row_of_key = np.full(size, UNSEEN)
    row_of_key[known_keys] = np.arange(n_known)
    return row_of_key.take(new_keys)


def _recoded(new: Column, old: Column) -> Array:
    """Give the codes that a column would have had in ``fit``, and one more for any new value."""
    if new.levels == old.levels:
        return new.codes
    code_of_level = columns.positions_in(old.levels, new.levels)
    codes = code_of_level[new.codes]
    any_new_value = codes.max() == len(old.levels)
    if any_new_value:
        checks.check_spelling(old.used() + new.used(), "X, here and in fit")
    return codes


def _refuse_infinity(features: list[Column]) -> None:
    """Follow scikit-learn, whose estimators refuse it."""
    infinities = {-np.inf, np.inf}
    for feature in features:
        # The levels are quicker to look through, but may hold a category that no row uses.
        if infinities.intersection(feature.levels) and infinities.intersection(feature.used()):
            raise ValueError("X contains infinity. Bin that column first.")
