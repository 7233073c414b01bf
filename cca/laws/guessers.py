"""Let a guesser answer rows one by one, or a fitted model answer them a test set at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..counting import columns
from ..vocabulary import Array, Input
from .answers import Answers, Classifier, as_function
from .dice import Dice
from .features import Features, match_features
from .law import JointLaw
from .weights import rounded

Model = Any  # Whatever has a method ``predict``.

ROWS_AT_A_TIME = 500  # Few enough for the progress bar to move when a guesser is slow.
PLAIN_LABELS = str, int


class RowByRow:
    """A classifier, or any function, which is called once for each row."""

    batch_size = ROWS_AT_A_TIME

    def __init__(self, law: JointLaw, f: Classifier, rng: np.random.Generator) -> None:
        self._function = as_function(f, law.inputs)
        self._inputs = np.fromiter(law.inputs, object)
        self._labels = law.labels
        self._rng = rng

    def ask(self, input_places: Array) -> Array:
        """Give the place of the label that is answered at each of these inputs."""
        answers = Answers(self._labels, rounded)  # Afresh, since every row may add a die.
        # The loop runs once for each row, and reads local names faster than attributes.
        function = self._function
        places = answers.places
        die_numbers = []
        for x in self._inputs[input_places].tolist():
            try:
                answer = function(x)
            except Exception as error:
                raise ValueError(f"f failed at the input {x!r}: {error!r}.") from error
            # A label's die is numbered by its place. Looking that up here spares a call for each
            # row: see the benchmark of simulate_rows on a coin.
            if type(answer) in PLAIN_LABELS and answer in places:
                die_numbers.append(places[answer])
            else:
                die_numbers.append(answers.die_number(answer, x))
        which = np.fromiter(die_numbers, np.int64)
        only_labels = len(answers.dice) == len(self._labels)
        if only_labels:  # Their dice have one face, so there is nothing to roll.
            return which
        return Dice(answers.dice).roll(which, self._rng)


class SetBySet:
    """A fitted model, whose ``predict`` is called once for each test set of ``size`` rows."""

    def __init__(self, law: JointLaw, model: Model, size: int) -> None:
        self._model = model
        self._size = size
        sets_at_a_time = max(1, ROWS_AT_A_TIME // size)
        self.batch_size = sets_at_a_time * size
        self._answers = Answers(law.labels, rounded)
        all_text = all(isinstance(y, str) for y in law.labels)
        self._texts = np.array(law.labels) if all_text else None

        self._inputs = _as_matrix(law.inputs)
        self._fitted_on: Features = None
        if hasattr(model, "feature_names_in_"):
            self._fitted_on = tuple(model.feature_names_in_)
            width = self._inputs.shape[1]
            order = match_features(law._features, self._fitted_on, width)
            self._inputs = self._inputs[:, order]

    def ask(self, input_places: Array) -> Array:
        """Give the place of the label that is predicted at each of these inputs."""
        places_by_set = input_places.reshape(-1, self._size)
        test_sets = self._inputs.take(places_by_set, axis=0)
        predictions = np.concatenate([self._predict(X) for X in test_sets])
        places = self._places_of_texts(predictions)
        if places is None:
            places = self._places(predictions)
        return places

    def _predict(self, X: Array) -> Array:
        if self._fitted_on is not None:  # scikit-learn would warn of a bare array at each call.
            X = pd.DataFrame(X, columns=self._fitted_on).infer_objects()
        try:
            predictions = self._model.predict(X)
        except Exception as error:
            raise ValueError(_describe_failure(error, X.shape)) from error
        if not isinstance(predictions, np.ndarray):
            predictions = np.array(predictions, object)
        if predictions.shape not in [(self._size,), (self._size, 1)]:
            raise ValueError(
                f"predict must label each of {self._size} rows, "
                f"but gave a shape {predictions.shape}."
            )
        return predictions.ravel()

    def _places_of_texts(self, predictions: Array) -> Array | None:
        """Place an array of NumPy's strings among the labels. Give None if that cannot be done.

        Turning them into Python's strings would cost as much as a quick model does: see the
        benchmark of ``simulate_rows`` on ``DummyClassifier``.
        """
        if self._texts is None or predictions.dtype.kind != "U":
            return None
        places = self._texts.searchsorted(predictions)
        found = self._texts.take(places, mode="clip")
        return places if np.array_equal(found, predictions) else None

    def _places(self, predictions: Array) -> Array:
        known = self._answers.places
        try:
            places = [known[y] for y in predictions.tolist()]
        except (KeyError, TypeError):  # The slower reading unwraps each value, or names the fault.
            places = [self._answers.place(y, "predict gave") for y in predictions]
        return np.array(places, np.int64)


def _as_matrix(inputs: Sequence[Input]) -> Array:
    """Give each input a row, and each part of a tuple a column."""
    rows = [x if isinstance(x, tuple) else (x,) for x in inputs]
    widths = {len(row) for row in rows}
    if len(widths) > 1:
        raise ValueError("A model needs inputs of one length, to make the columns of an array.")
    cells = columns.as_series([cell for row in rows for cell in row])
    return cells.to_numpy().reshape(len(rows), -1)


def _describe_failure(error: Exception, shape: tuple[int, ...]) -> str:
    message = f"predict raised {error!r}, on an X of shape {shape}."
    if shape[1] == 1:
        message += (
            " If the model reads a flat list, as a pipeline for text does, "
            "pass this in its place: lambda x: model.predict([x])[0]"
        )
    return message
