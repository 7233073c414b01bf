"""Why balanced accuracy: other weights have no chance level, and κ and the MCC are fooled too."""

import itertools
from fractions import Fraction
from functools import cache

import numpy as np
import oracles
import pytest
from hypothesis import given, settings
from sklearn.metrics import cohen_kappa_score, matthews_corrcoef

import cca


def rivals(w, f):
    """Give scikit-learn's κ and MCC. It reports an undefined MCC as 0."""
    return rivals_of_cells(frozenset(oracles.pushed(w, f).items()))


@cache  # Many classifiers share a confusion table, and scikit-learn is slow to check its input.
def rivals_of_cells(cells):
    pairs, weights = zip(*cells, strict=True)
    predictions, labels = np.transpose(pairs)
    return [
        score(labels, predictions, sample_weight=weights)
        for score in (cohen_kappa_score, matthews_corrcoef)
    ]


def guesses(w):
    return [f for f in oracles.every_classifier(w) if oracles.independent(oracles.pushed(w, f))]


@pytest.mark.checks("proposition-equal-weights")
@settings(max_examples=25)
@given(oracles.weights(inputs=(1, 3)))
def test_only_equal_weights_give_all_guesses_one_score(w):
    law = cca.JointLaw(w)
    k = len(law.labels)
    recalls = np.array([np.diag(cca.prediction_matrix(law, f)) for f in guesses(w)])
    sixths = [c for c in itertools.product(range(-2, 9), repeat=k) if sum(c) == 6]
    assert [c for c in sixths if len(set(recalls @ c)) == 1] == [(6 // k,) * k]


@pytest.mark.checks("proposition-equal-weights")
@settings(max_examples=15)
@given(oracles.weights(inputs=(2, 3)))
def test_a_guess_has_no_kappa_and_no_mcc(w):
    law = cca.JointLaw(w)
    scores = [rivals(w, f) for f in cca.classifiers(law) if cca.is_cca(law, f)]
    assert np.abs(scores).max() < 1e-12


@pytest.mark.checks("proposition-equal-weights")
def test_with_equal_classes_the_rivals_vanish_exactly_at_the_chance_level():
    w = dict(np.ndenumerate([[3, 0, 1], [1, 3, 0], [0, 1, 3], [2, 2, 2]]))
    law, fooled = cca.JointLaw(w), 0
    for f in cca.classifiers(law):
        at_chance = cca.balanced_accuracy(law, f) == Fraction(1, 3)
        assert [abs(score) < 1e-12 for score in rivals(w, f)] == [at_chance, at_chance]
        fooled += at_chance and not cca.is_cca(law, f)
    assert fooled


def test_with_unequal_classes_the_rivals_can_see_what_the_chance_level_hides():
    w, exchange = {(0, 0): 1, (1, 1): 1, (2, 2): 8}, {0: 1, 1: 0, 2: 2}
    assert cca.balanced_accuracy(cca.JointLaw(w), exchange) == Fraction(1, 3)
    assert min(rivals(w, exchange)) > 0.4


def test_the_nine_points_fool_the_rivals():
    law, f = cca.examples.nine_points()
    assert not cca.is_cca(law, f)
    assert rivals({(e, e % 3): 1 for e in law.inputs}, f) == pytest.approx([0, 0], abs=1e-12)
