import inspect
import itertools
from collections import defaultdict
from fractions import Fraction

import numpy as np
import oracles
import pytest
from hypothesis import given
from oracles import every_classifier, score, weights, weights_and_classifier

import cca

LAW = cca.JointLaw({(0, "a"): 1, (1, "b"): 1})


@pytest.mark.checks("definition-cca", "definition-balanced-accuracy")
@given(weights_and_classifier())
def test_definitions(case):
    w, f = case
    law = cca.JointLaw(w)
    assert cca.is_cca(law, f) == cca.is_cca(law, f.get) == oracles.independent(oracles.pushed(w, f))
    assert cca.balanced_accuracy(law, f) == score(w, f)


@pytest.mark.checks("lemma-every-classifier")
@given(weights())
def test_lemma(w):
    law = cca.JointLaw(w)
    assert list(cca.classifiers(law)) == list(every_classifier(w))
    assert all(cca.is_cca(law, f) for f in every_classifier(w)) == oracles.independent(w)
    for witness in law.witnesses():
        f = cca.two_valued(law, {witness.x}, 1, 0)
        assert not oracles.independent(oracles.pushed(w, f))


@pytest.mark.checks("property-chance-level", "corollary-not-cca")
@given(weights())
def test_chance_level(w):
    law = cca.JointLaw(w)
    scores = {score(w, f) for f in every_classifier(w) if cca.is_cca(law, f)}
    assert scores == {Fraction(1, len(law.labels))}


@pytest.mark.checks("proposition-two-classes")
@given(weights(labels=(2, 2), inputs=(2, 5)))
def test_two_classes(w):
    law = cca.JointLaw(w)
    for f in every_classifier(w):
        assert cca.is_cca(law, f) == (score(w, f) == Fraction(1, 2))


@pytest.mark.checks("theorem-all-classifiers")
@given(weights())
def test_theorem(w):
    law = cca.JointLaw(w)
    at_chance = all(score(w, f) * len(law.labels) == 1 for f in every_classifier(w))
    assert at_chance == all(cca.is_cca(law, f) for f in every_classifier(w))


@pytest.mark.checks("definition-prediction-matrix")
@given(weights_and_classifier())
def test_matrix(case):
    w, f = case
    inputs, labels = oracles.sets(w)
    matrix = cca.prediction_matrix(cca.JointLaw(w), f)
    for i, j in itertools.product(labels, repeat=2):
        joint = oracles.probability(w, [x for x in inputs if f[x] == i], [j])
        assert matrix.loc[i, j] == joint / oracles.probability(w, inputs, [j])
    assert np.trace(matrix) / len(labels) == score(w, f)


def test_a_partial_defaultdict_is_not_filled_in():
    f = defaultdict(lambda: "a")
    with pytest.raises(ValueError, match="not defined"):
        cca.is_cca(LAW, f)
    assert not f


def test_enumerations_are_refused_before_they_start():
    law = cca.JointLaw({(x, x): 1 for x in range(10)})
    with pytest.raises(ValueError, match=r"10\^10 .* 1,000,000.*maximiser"):
        cca.classifiers(law)
    with pytest.raises(ValueError, match=r"10! .* 1,000,000.*best_relabelling"):
        cca.relabellings(law)


def required(name):
    parameters = inspect.signature(getattr(cca, name)).parameters.values()
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]


FUNCTIONS = [name for name in cca.__all__ if inspect.isfunction(getattr(cca, name))]


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if "law" in required(name)])
def test_bare_weights_are_no_law(name):
    with pytest.raises(TypeError, match="law must be a JointLaw, not dict"):
        getattr(cca, name)({(0, 0): 1, (1, 1): 1}, *[None] * (len(required(name)) - 1))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: cca.is_cca(LAW, {0: "a"}), ValueError, "not defined at the input 1"),
        (lambda: cca.is_cca(LAW, lambda x: "c"), ValueError, "is 'c', which is not a label"),
        (lambda: cca.is_cca(LAW, lambda x: ["a"]), ValueError, "not a label"),
        (lambda: cca.is_cca(LAW, "ab"), TypeError, "mapping or a callable"),
        (lambda: cca.two_valued(LAW, {7}, "a", "b"), ValueError, "not inputs: 7"),
        (lambda: cca.two_valued(LAW, {0}, "a", "z"), ValueError, "'z'"),
        (lambda: cca.total_variation(LAW, "a", "z"), ValueError, "'z'"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_two_valued_classifier_answers_inside_on_the_subset():
    assert cca.two_valued(LAW, {1}, inside="a", outside="b") == {0: "b", 1: "a"}


def test_tables_name_their_axes():
    law = cca.JointLaw({(0, ("a", 1)): 1, (1, ("b", 2)): 1})
    for table, rows in (
        (law.table(), "input"),
        (cca.prediction_matrix(law, cca.maximiser(law)), "prediction"),
    ):
        assert (table.index.name, table.columns.name) == (rows, "label")


@pytest.mark.checks("theorem-all-classifiers")
def test_the_theorem_needs_the_classifiers_that_miss_a_label():
    """With fewer inputs than labels none is onto, so the onto ones could show nothing."""
    law = cca.JointLaw({(0, "a"): 1, (1, "b"): 1, (1, "c"): 1})
    assert not any(set(f.values()) == set(law.labels) for f in cca.classifiers(law))
    assert any(cca.balanced_accuracy(law, f) != Fraction(1, 3) for f in cca.classifiers(law))
