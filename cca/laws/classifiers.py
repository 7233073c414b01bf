"""The classifiers of a law: whether one guesses, and what it scores."""

import itertools
from collections.abc import Collection, Iterator
from fractions import Fraction

import pandas as pd

from ..counting import columns
from ..counting.messages import named
from ..vocabulary import Input, Label
from .answers import Classifier
from .law import JointLaw, check_law

MAX_ENUMERATED = 1_000_000


def is_cca(law: JointLaw, f: Classifier) -> bool:
    """Say whether f(X) is independent of Y, which is :prf:ref:`definition-cca`.

    Parameters
    ----------
    law, f
        A law, and a classifier of its inputs.

    Returns
    -------
    bool

    Examples
    --------
    >>> import cca
    >>> law = cca.JointLaw({(0, "a"): 1, (1, "b"): 1})
    >>> cca.is_cca(law, lambda x: {"a": 1, "b": 1}), cca.is_cca(law, {0: "b", 1: "a"})
    (True, False)
    """
    check_law(law)
    return law.through(f).is_independent()


def recalls(predicted: JointLaw) -> list[Fraction]:
    """Give the recall of each class, from the law of the prediction and the label."""
    return [predicted.likelihood(y, y) for y in predicted.labels]


def balanced_accuracy(law: JointLaw, f: Classifier) -> Fraction:
    """Give the mean recall of f, which is :prf:ref:`definition-balanced-accuracy`.

    It is the subject of :prf:ref:`property-chance-level`, :prf:ref:`corollary-not-cca`,
    :prf:ref:`proposition-equal-weights`, :prf:ref:`proposition-two-classes` and
    :prf:ref:`theorem-all-classifiers`.

    Parameters
    ----------
    law, f
        A law, and a classifier of its inputs.

    Returns
    -------
    Fraction

    Examples
    --------
    >>> import cca
    >>> law = cca.JointLaw({(0, "a"): 99, (1, "b"): 1})
    >>> cca.balanced_accuracy(law, lambda x: "a")
    Fraction(1, 2)
    """
    check_law(law)
    predicted = law.through(f)
    return sum(recalls(predicted), Fraction(0)) / len(law.labels)


def prediction_matrix(law: JointLaw, f: Classifier) -> pd.DataFrame:
    """Give the matrix of :prf:ref:`definition-prediction-matrix`.

    Parameters
    ----------
    law, f
        A law, and a classifier of its inputs.

    Returns
    -------
    DataFrame of fractions
        Predictions are in rows and labels in columns: the transpose of scikit-learn's layout.

    Examples
    --------
    >>> import cca
    >>> cca.prediction_matrix(*cca.examples.nine_points()).loc[0, 2]
    Fraction(2, 3)
    """
    check_law(law)
    matrix = law.through(f).table(conditional=True)
    return matrix.rename_axis(index="prediction")


def two_valued(
    law: JointLaw, subset: Collection[Input], inside: Label, outside: Label
) -> dict[Input, Label]:
    """Build the classifier in the proof of :prf:ref:`lemma-every-classifier`.

    Parameters
    ----------
    law, subset
        A law, and some of its inputs.
    inside, outside
        The label to answer on the subset, and the one to answer elsewhere.

    Returns
    -------
    dict
        The answer at each input.

    Examples
    --------
    >>> import cca
    >>> law, _ = cca.examples.socks()
    >>> cca.two_valued(law, {"red"}, "poor", "good")
    {'black': 'good', 'green': 'good', 'red': 'poor'}
    """
    check_law(law)
    chosen = set(subset)
    not_inputs = columns.ordered(chosen.difference(law.inputs))
    if not_inputs:
        raise ValueError(f"subset holds values that are not inputs: {named(not_inputs)}.")
    not_labels = [y for y in (inside, outside) if y not in law.labels]
    if not_labels:
        raise ValueError(f"inside and outside must be labels, unlike {named(not_labels)}.")
    return {x: inside if x in chosen else outside for x in law.inputs}


def classifiers(law: JointLaw) -> Iterator[dict[Input, Label]]:
    """Enumerate every map from the inputs to the labels.

    Parameters
    ----------
    law
        A law with at most a million such maps.

    Returns
    -------
    Iterator of dicts

    Examples
    --------
    >>> import cca
    >>> list(cca.classifiers(cca.JointLaw.from_table([[1, 2]])))
    [{0: 0}, {0: 1}]
    """
    check_law(law)
    n_labels = len(law.labels)
    n_inputs = len(law.inputs)
    if n_labels**n_inputs > MAX_ENUMERATED:
        raise ValueError(
            f"{n_labels}^{n_inputs} classifiers are past the limit of {MAX_ENUMERATED:,}. "
            "maximiser(law) finds the best one without listing them."
        )
    every_map = itertools.product(law.labels, repeat=n_inputs)
    return (dict(zip(law.inputs, answers, strict=True)) for answers in every_map)
