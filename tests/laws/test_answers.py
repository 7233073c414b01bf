"""Randomised classifiers, and functions that change their answer."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import oracles
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cca

SKIN, _ = cca.examples.constant()
EXACT = [
    cca.is_cca,
    cca.balanced_accuracy,
    cca.prediction_matrix,
    cca.best_relabelling,
    cca.JointLaw.through,
    lambda law, f: cca.simulate(law, f, [9, 3]),
    lambda law, f: cca.score_variance(law, f, [9, 3]),
]


@pytest.mark.parametrize("form", [dict, Counter, pd.Series])
def test_the_coin_is_a_cca(form):
    sides = form({"good": 1, "poor": 1})

    def coin(x):
        return sides

    assert cca.is_cca(SKIN, coin)
    assert cca.balanced_accuracy(SKIN, coin) == Fraction(1, 2)
    assert cca.score_variance(SKIN, coin, [1, 1]) == Fraction(1, 8)


@pytest.mark.checks("proposition-randomised")
@given(oracles.weights(), st.data())
def test_weights_are_a_classifier_of_the_input_and_a_die(w, data):
    inputs, labels = oracles.sets(w)
    faces = {
        x: data.draw(st.lists(st.sampled_from(labels), min_size=1, max_size=3)) for x in inputs
    }
    with_die = {((x, u), y): weight for (x, y), weight in w.items() for u in range(6)}
    plain = {(x, u): faces[x][u % len(faces[x])] for x in inputs for u in range(6)}
    law, f = cca.JointLaw(w), {x: Counter(faces[x]) for x in inputs}
    assert cca.balanced_accuracy(law, f) == oracles.score(with_die, plain)
    assert cca.is_cca(law, f) == oracles.independent(oracles.pushed(with_die, plain))
    assert cca.balanced_accuracy(law, f) <= cca.balanced_accuracy(law, cca.maximiser(law))


def test_labels_and_decimal_weights_may_be_mixed():
    f = {"firm": "good", "soft": {"good": 0.1, "poor": 0.9}}
    assert cca.balanced_accuracy(SKIN, f) == (Fraction(81, 90) + Fraction(6, 10)) / 2


@pytest.mark.parametrize("function", EXACT)
def test_a_function_that_tosses_its_own_coin_is_refused(function):
    toss = random.Random(4)
    with pytest.raises(ValueError, match=r"changes its answer.*simulate_rows.*weights"):
        function(SKIN, lambda x: toss.choice(["good", "poor"]))


def test_one_face_in_twenty_is_caught_even_at_one_input():
    law, roll = cca.JointLaw.product(dict.fromkeys(range(5), 1), {0: 1, 1: 1}), random.Random(0)
    for _ in range(500):
        with pytest.raises(ValueError, match="at the input 4"):
            cca.is_cca(law, lambda x: int(x == 4 and roll.random() < 1 / 20))


@pytest.mark.parametrize("size", [2, 40_000])
@pytest.mark.parametrize("answers", [(0, 1), ({0: 1}, {0: 1, 1: 1})])
def test_a_function_with_state_is_caught_on_any_law(size, answers):
    law = cca.JointLaw({(x, x % 2): 1 for x in range(size)})
    cycle = itertools.cycle(answers)
    with pytest.raises(ValueError, match="changes its answer"):
        cca.is_cca(law, lambda x: next(cycle))


@pytest.mark.parametrize("function", EXACT)
@pytest.mark.parametrize("answers", [[], ["good"], ["good", "poor"], ["good"] * 300])
def test_a_function_that_runs_out_of_answers_has_changed_its_answer(function, answers):
    remaining = iter(answers)
    with pytest.raises(ValueError, match="changes its answer"):
        function(SKIN, lambda x: next(remaining))


def test_a_function_that_uses_up_a_list_has_changed_its_answer():
    remaining = ["good", "good"]
    with pytest.raises(ValueError, match="changes its answer"):
        cca.is_cca(SKIN, lambda x: remaining.pop())


def test_an_exact_score_needs_exact_weights():
    with pytest.raises(TypeError, match=r"not exact.*Fraction"):
        cca.is_cca(SKIN, lambda x: {"good": 0.7, "poor": 1 - 0.7})


def test_one_answer_written_in_two_ways_is_no_change():
    cycle = itertools.cycle(["good", {"good": 1}])
    assert cca.is_cca(SKIN, lambda x: next(cycle))


@pytest.mark.parametrize("function", [cca.is_cca, lambda *pair: cca.simulate_rows(*pair, [1, 1])])
@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"good": 1, "bad": 1}, r"f\('\w+'\) weighs 'bad', which is not a label"),
        ({"good": 0}, "all zero"),
        ({"good": 2, "poor": -1}, "'poor' is negative"),
        ({"good": -1 / 3}, "'good' is (negative: )?-0.3"),
        ({"good": float("nan")}, "'good' is nan"),
        ({"good": [1]}, r"is \[1\]"),
        ({}, "empty"),
        (None, "is None, which is not a label: 'good', 'poor'"),
        (["good"], r"is \['good'\], which is not a label"),
    ],
)
def test_a_bad_answer_is_named(function, answer, message):
    with pytest.raises((ValueError, TypeError), match=message):
        function(SKIN, lambda x: answer)


def test_a_look_up_that_fails_names_the_input_and_other_faults_pass_through():
    with pytest.raises(ValueError, match="not defined at the input 'soft': KeyError"):
        cca.is_cca(SKIN, lambda x: {"firm": "good"}[x])
    with pytest.raises(ZeroDivisionError):
        cca.is_cca(SKIN, lambda x: 1 / 0)


@pytest.mark.parametrize(("size", "calls"), [(2, 600), (1000, 30_000), (20_000, 40_000)])
def test_a_function_is_called_as_often_as_the_manual_says(size, calls):
    asked = []
    cca.is_cca(cca.JointLaw({(x, x % 2): 1 for x in range(size)}), lambda x: asked.append(x) or 0)
    assert len(asked) == calls
