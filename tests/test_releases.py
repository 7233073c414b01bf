"""What a release pickled still loads, and answers as it did."""

import dataclasses
import pickle
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.exceptions import InconsistentVersionWarning

import cca
from cca.estimator import BalancedAccuracyMaximiser


def load(version):
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        return pickle.loads(Path(__file__).with_name(f"stored-{version}.pickle").read_bytes())


def test_pickles_of_the_first_release_give_the_same_answers():
    """The file was written by version 0.1.0, from the calls that are repeated here."""
    stored = load("0.1")
    law, f = cca.examples.nine_points()
    assert stored["law"] == law
    assert stored["law"].through(f).witness() == stored["witness"]
    assert cca.balanced_accuracy(stored["law"], f) == Fraction(1, 3)
    assert stored["law"].sample(20, rng=0).equals(law.sample(20, rng=0))

    X, y = ["low", "high", "high"], [0, 0, 1]
    for name, fresh in {
        "chance": cca.chance_test_from_confusion([[10, 40], [35, 15]], truth="rows"),
        "predictability": cca.predictability(X, y, counts=[60, 40, 50], rng=0),
    }.items():
        old = stored[name]
        assert old.class_counts is None
        assert str(fresh).startswith(str(old))
        assert "<td>" in old._repr_html_()
        expected = fresh.to_frame().assign(n=np.nan).astype(float)
        np.testing.assert_allclose(old.to_frame().astype(float), expected)

    X = [["wet", 1], ["wet", 2], ["dry", 1], ["dry", 1]]
    fresh = BalancedAccuracyMaximiser().fit(X, ["poor", "good", "good", "poor"], [3, 1, 2, 1])
    rows = [*X, ["fog", 1]]
    assert stored["estimator"].predict(rows).tolist() == fresh.predict(rows).tolist()
    rows = np.array([[0, 3], [1, 3], [1, 100], [127, 0], [300, 0]])
    assert stored["integers"].predict(rows).tolist() == [0, 1, 2, 1, 0]


def second_release():
    """Make what version 0.2.0 wrote to its file, by these same calls."""
    rows = pd.DataFrame({"sky": ["wet", "wet", "dry", "dry"], "wind": [1, 2, 1, 1]})
    labels = ["poor", "good", "good", "poor"]
    counts = [30, 10, 25, 12]
    law, f = cca.examples.nine_points()
    small = np.array([[0, 3], [1, 3], [1, 100], [127, 0]])
    return {
        "law": law,
        "witness": law.through(f).witness(),
        "empirical": cca.JointLaw.from_samples(rows, labels, counts=counts),
        "chance": cca.chance_test_from_confusion([[10, 40], [35, 15]], truth="rows", rng=0),
        "predictability": cca.predictability(rows, labels, counts=counts, rng=0),
        "estimator": BalancedAccuracyMaximiser().fit(rows, labels, counts),
        "integers": BalancedAccuracyMaximiser().fit(small, [0, 1, 2, 1]),
        "sample": law.sample(20, rng=0).to_dict("list"),
        "simulate": cca.simulate(law, f, [5, 3, 2], n_replicates=20, rng=0).to_dict("list"),
        "simulate_rows": cca.simulate_rows(
            law, f | {0: {0: 0.3, 2: 0.7}}, [5, 3, 2], n_replicates=20, rng=0
        ).to_dict("list"),
    }


@pytest.fixture(scope="module")
def old_and_new():
    stored = load("0.2")
    return {name: (stored[name], fresh) for name, fresh in second_release().items()}


@pytest.mark.parametrize(
    "name", ["law", "witness", "empirical", "sample", "simulate", "simulate_rows"]
)
def test_laws_and_seeded_draws_are_those_of_the_second_release(old_and_new, name):
    old, new = old_and_new[name]
    assert old == new


def test_a_law_of_the_second_release_can_be_given_to_its_estimator(old_and_new):
    old, new = (
        cca.simulate_rows(law, model, [9, 9], n_replicates=5, rng=0)
        for law, model in zip(old_and_new["empirical"], old_and_new["estimator"], strict=True)
    )
    assert old.equals(new)


@pytest.mark.parametrize("name", ["chance", "predictability"])
def test_results_of_the_second_release_open_whole(old_and_new, name):
    old, new = old_and_new[name]
    for field in dataclasses.fields(new):
        expected = None if field.name == "recalls" else getattr(new, field.name)
        if isinstance(expected, float | tuple):
            expected = pytest.approx(expected)
        assert getattr(old, field.name) == expected
    assert set(str(old).splitlines()) <= set(str(new).splitlines())
    assert "<td>" in old._repr_html_()
    pd.testing.assert_frame_equal(old.to_frame(), new.to_frame())
    assert old.plot(Figure().subplots()).has_data()


def test_estimators_of_the_second_release_give_the_same_answers(old_and_new):
    frame = pd.DataFrame({"sky": ["wet", "wet", "dry", "fog"], "wind": [1, 2, 1, 1]})
    for model in old_and_new["estimator"]:
        assert model.predict(frame).tolist() == ["poor", "good", "good", "good"]
        assert model.score(frame, ["poor", "good", "good", "poor"]) == 3 / 4
    rows = np.array([[0, 3], [1, 3], [1, 100], [127, 0], [255, 0]])
    for model in old_and_new["integers"]:
        assert model.predict(rows).tolist() == [0, 1, 2, 1, 0]


def third_release():
    """Make what version 0.3.0 wrote to its file, by these same calls."""
    y, first, second = list("aabbcc"), list("aabccc"), list("abbbca")
    counts = [30, 9, 20, 4, 11, 6]
    objects = second_release() | {
        "shuffled": cca.chance_test(y, second, counts=counts, n_resamples=99, rng=0),
        "comparison": cca.compare(y, first, second, counts=counts, n_resamples=99, rng=0),
        "mcnemar": cca.compare(y, y, second, counts=[20] * 6),
    }
    return objects | {"printed": {name: str(objects[name]) for name in RESULTS}}


RESULTS = "chance", "predictability", "shuffled", "comparison", "mcnemar"


@pytest.fixture(scope="module")
def third():
    return load("0.3"), third_release()


def test_laws_and_seeded_draws_are_those_of_the_third_release(third):
    old, new = third
    assert old.keys() == new.keys()
    for name in "law", "witness", "empirical", "sample", "simulate", "simulate_rows":
        assert old[name] == new[name]
        assert repr(old[name]) == repr(new[name])


@pytest.mark.parametrize("name", RESULTS)
def test_results_of_the_third_release_open_whole_and_print_as_they_did(third, name):
    stored, fresh = third
    old, new = stored[name], fresh[name]
    for field in dataclasses.fields(new):
        expected = getattr(new, field.name)
        if isinstance(expected, float | tuple):
            expected = pytest.approx(expected)
        assert getattr(old, field.name) == expected
    assert str(old) == stored["printed"][name]
    assert old._repr_html_() == new._repr_html_()
    pd.testing.assert_frame_equal(old.to_frame(), new.to_frame())
    assert old.plot(Figure().subplots()).has_data()


def test_a_comparison_of_the_third_release_is_proved(third):
    stored, _ = third
    assert "method" not in vars(stored["comparison"])
    assert stored["comparison"].method == "proved"


def test_estimators_of_the_third_release_give_the_same_answers(third):
    stored, fresh = third
    frame = pd.DataFrame({"sky": ["wet", "wet", "dry", "fog"], "wind": [1, 2, 1, 1]})
    assert stored["estimator"].predict(frame).tolist() == ["poor", "good", "good", "good"]
    rows = np.array([[0, 3], [1, 3], [1, 100], [127, 0], [255, 0]])
    assert stored["integers"].predict(rows).tolist() == [0, 1, 2, 1, 0]
    old, new = (
        cca.simulate_rows(objects["empirical"], objects["estimator"], [9, 9], n_replicates=5, rng=0)
        for objects in (stored, fresh)
    )
    assert old.equals(new)
