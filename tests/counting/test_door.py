"""The input rules, seen through the public functions."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import cca
from cca import balanced_accuracy_score as score
from cca.counting.counts import read_counts
from cca.estimator import BalancedAccuracyMaximiser

Y, P = [0, 0, 1, 1, 1], [0, 1, 1, 1, 0]


def test_a_label_that_is_never_true_counts_as_an_error():
    with pytest.warns(UserWarning, match="never true.*: 2") as caught:
        assert score([0, 0, 1, 1], [0, 2, 1, 1]) == 3 / 4
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "twin",
    [
        "Blé",
        "blé ",
        "blé.",
        "ble\N{COMBINING ACUTE ACCENT}",
        "\N{FULLWIDTH LATIN SMALL LETTER B}lé",
        "blé\N{NO-BREAK SPACE}",
        "\N{ZERO WIDTH NO-BREAK SPACE}blé",
    ],
)
def test_twin_labels_stay_distinct(twin):
    shown = re.escape(repr(twin))
    with pytest.warns(UserWarning, match=f"(?=.*'blé')(?=.*{shown})"):
        assert score(["blé", twin], ["blé", "blé"]) == 1 / 2
    with pytest.warns(UserWarning, match=f"In x.*{shown}"):
        cca.JointLaw.from_samples(["blé", twin], [0, 1])


def test_a_class_of_zero_counts_is_left_out():
    with pytest.warns(UserWarning, match="left out: 'c'"):
        assert score(list("abc"), list("aba"), counts=[1, 1, 0]) == 1
    with (
        pytest.warns(UserWarning, match="left out: 1"),
        pytest.raises(ValueError, match="one class"),
    ):
        score([0, 0, 1, 1], [0, 0, 0, 0], counts=[1, 1, 0, 0])


@pytest.mark.parametrize("function", [score, cca.chance_test])
@pytest.mark.parametrize(
    ("y_true", "y_pred", "counts", "message"),
    [
        ([0, 0], [0, 1], None, "y_true has only one class"),
        (["a", np.nan], ["a", np.nan], None, "missing .* position 1"),
        ([1, "1"], ["1", 1], None, "Text is mixed with numbers.*astype"),
        ([0, 1], ["0", "1"], None, "Text is mixed with numbers"),
        ([0, 1], [0, " 1.0"], None, "Text is mixed with numbers"),
        ([False, True], ["False", "True"], None, "Text is mixed with numbers"),
        ([0, 1], ["a", "b"], None, "no label in common.*same coding"),
        ([0, 1], [0.0, 0.8], None, "y_pred holds continuous scores.*Threshold"),
        ([0, 1], [0, Decimal("0.2")], None, "y_pred holds continuous scores"),
        ([0.2, 0.8], [0, 1], None, "y_true holds continuous scores"),
        ([0, 1], np.eye(2), None, "y_pred has shape.*argmax"),
        ([[1, 0], [0, 1]], [0, 1], None, "y_true has shape.*argmax"),
        (
            [0, 1],
            pd.Series([[1, 0], [0, 1]]),
            None,
            r"y_pred holds an unhashable value, such as \[1, 0\]\. ",
        ),
        (pd.Series([0, 1]), pd.Series([1, 0], [1, 0]), None, "same index.*Align"),
        (pd.Series([0, 1]), [0, 1], pd.Series([1, 2], [1, 0]), "y_true and counts have the same"),
        ([], [], None, "y_true is empty"),
        ("ab", "ab", None, "y_true must be a list"),
        ([0, 1], {0, 1}, None, "y_pred must be a list"),
        ([0, 1], [0, 1, 1], None, "y_true and y_pred differ in length: 2 and 3"),
        ([0, 1], [0, 1], [1], "y_true and counts differ"),
        ([0, 1], [0, 1], [1, -1], "counts .* not -1"),
        ([0, 1], [0, 1], [1, 0.5], "counts .* not 0.5"),
        ([0, 1], [0, 1], [1, np.inf], "counts .* not inf"),
        ([0, 1], [0, 1], [1, "2"], "counts must hold numbers"),
        (["0", "1", "?"], [0, 1, 1], None, r"Mend what is no number, '\?'"),
        ([0, 1], [0, 1], ["12", "2,681"], "counts must hold numbers, not '2,681'"),
        ([0, 1], [0, 1], [1, 28.9999], "whole numbers"),
        ([0, 1], [0, 1], [0, 0], "is zero"),
    ],
)
def test_bad_input_is_named(function, y_true, y_pred, counts, message):
    with pytest.raises((ValueError, TypeError), match=message):
        function(y_true, y_pred, counts=counts)


@pytest.mark.parametrize(
    ("counts", "dtype"), [([2**52, 1, 1, 1], np.int64), ([2**52, 2**51, 2**51], object)]
)
def test_only_their_total_makes_counts_too_large_for_numpy(counts, dtype):
    """The tests need NumPy's integers. Through them, this would take ten million rows to show."""
    read = read_counts(counts, "counts")
    assert read.dtype == dtype
    assert read.tolist() == counts


def test_series_with_unrelated_indexes_pair_by_position():
    assert score(pd.Series(Y, list("vwxyz")), pd.Series(P)) == 7 / 12


@pytest.mark.parametrize("start", [0, 1, 5])
def test_inputs_are_never_modified(start):
    y, p, counts = np.array(Y) + start, np.array(P) + start, np.array([3, 1, 4, 1, 5])
    for array in y, p, counts:
        array.flags.writeable = False  # Any write now raises.
    for function in score, cca.chance_test, cca.predictability, cca.JointLaw.from_samples:
        assert function(y, p, counts=counts)


@pytest.mark.parametrize("function", [score, cca.chance_test])
@pytest.mark.filterwarnings("ignore:.*these differ only")
def test_a_mistyped_label_is_named(function):
    y, p = ["a"] * 50 + ["b"] * 50 + ["a."], ["a"] * 45 + ["b"] * 45 + ["a"] * 11
    with pytest.warns(UserWarning, match=r"class of one may be a slip.*'a\.'"):
        function(y, p)
    crosstab = pd.crosstab(np.array(y), np.array(p))
    with pytest.warns(UserWarning, match=r"class of one may be a slip.*'a\.'"):
        cca.chance_test_from_confusion(crosstab, truth="rows", n_resamples=19)


def test_a_stray_row_that_predicts_itself_is_named():
    with pytest.warns(UserWarning, match="class of one may be a slip.*: 30"):
        score([0] * 30 + [1] * 5 + [30], [0] * 30 + [1] * 5 + [30])
    assert score([0] * 30 + [1] * 5 + [30], [0] * 30 + [1] * 4 + [30] * 2) == 14 / 15


def test_marks_of_punctuation_may_be_labels():
    assert score([".", ","], [".", ","]) == 1


@pytest.mark.parametrize("counts", [[99, 1], [4, 50, 1], [50, 50, 2], [50, 50, 1, 1, 1]])
def test_a_rare_class_is_not_always_a_mistake(counts):
    assert score(range(len(counts)), [0] * len(counts), counts=counts) == 1 / len(counts)


def test_labels_that_differ_by_an_accent_are_no_twins():
    assert score(["cote", "côte"], ["cote", "côte"]) == 1


@pytest.mark.parametrize("form", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize(
    ("truth", "prediction"), [("y_true", "y_pred"), ("label", "prediction"), ("actual", "forest")]
)
def test_columns_whose_names_say_that_they_are_exchanged_earn_a_warning(form, truth, prediction):
    rows = form({truth: Y, prediction: P})
    assert score(rows[truth], rows[prediction]) == 7 / 12
    with pytest.warns(UserWarning, match=f"true labels come first.*y_pred is called '{truth}'"):
        score(rows[prediction], rows[truth])


def test_a_label_may_be_called_prediction():
    assert score(pd.Series(Y, name="Prediction"), P) == 7 / 12


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1.5, -0.5], "not -0.5"),
        ([1.5, np.inf], "not inf"),
        ([1.5, np.nan], "1 missing"),
        ([1e308, 1e308], "too large to add up"),
    ],
)
def test_bad_weights_are_named(form, weights, message):
    with pytest.raises(ValueError, match=f"sample_weight .*{message}"):
        BalancedAccuracyMaximiser().fit([[0], [1]], [0, 1], form(weights))


def test_a_long_decimal_is_a_label_if_it_is_whole():
    y = [Decimal("1e30"), Decimal(0)]
    assert score(y, y) == 1
    with pytest.raises(ValueError, match="continuous scores"):
        score([Decimal(f"{10**30}.5"), Decimal(0)], y)


@pytest.mark.parametrize("huge", [10**400, Decimal("1e400")], ids=["int", "Decimal"])
def test_a_weight_that_no_float_holds_is_named(huge):
    with pytest.raises(ValueError, match="sample_weight is too large"):
        score(Y, P, sample_weight=[huge, 1, 1, 1, 1])
