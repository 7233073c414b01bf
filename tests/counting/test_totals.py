import itertools

import numpy as np
import pandas as pd
import pytest

import cca
from cca.estimator import BalancedAccuracyMaximiser

M = pd.DataFrame([[45, 5], [10, 40]], ["a", "b"], ["a", "b"])


def read(matrix, truth="rows"):
    return cca.chance_test_from_confusion(matrix, truth=truth, n_resamples=19).balanced_accuracy


def layouts(name):
    """Give M with a line of totals, in every place and on either side."""
    matrix = pd.concat([M, M.sum().to_frame(name).T])
    for order in itertools.permutations(range(3)):
        yield matrix.iloc[list(order)]
        yield matrix.iloc[list(order)].T


@pytest.mark.parametrize("name", ["All", "Sum", "Totals", "TOTAL ", "Grand Total", "Total général"])
def test_a_margin_is_refused_when_its_name_and_its_sums_agree(name):
    for matrix in layouts(name):
        with pytest.raises(ValueError, match=f"totals, under {name!r}"):
            read(matrix)


@pytest.mark.filterwarnings("ignore:Predicted but never true")
@pytest.mark.parametrize("name", ["Ensemble", "Σ", 99])
def test_its_sums_alone_earn_a_warning(name):
    for matrix in layouts(name):
        with pytest.warns(UserWarning, match=f"under {name!r} add up the others"):
            read(matrix)


def test_margins_are_found_when_they_come_first():
    y, p = np.array(list("aabbb")), np.array(list("abbba"))
    with pytest.raises(ValueError, match="totals, under 'All'"):
        read(pd.crosstab(y, p, margins=True).sort_index().sort_index(axis=1))
    with pytest.warns(UserWarning, match="under 'Somme' add up the others"):
        read(pd.crosstab(y, p, margins=True, margins_name="Somme").sort_index())


def test_a_matrix_whose_last_row_happens_to_be_a_sum_gets_an_answer():
    matrix = [[8, 1, 3], [2, 9, 4], [10, 10, 7]]
    expected = (8 / 12 + 9 / 15 + 7 / 27) / 3
    for form in matrix, pd.DataFrame(matrix, list("abc"), list("abc")):
        assert read(form) == pytest.approx(expected)
    assert read(np.ones((2, 2))) == 1 / 2  # Each of two equal rows adds up the other.


def test_a_constant_classifier_leaves_room_for_doubt():
    with pytest.warns(UserWarning, match="under 'c' add up"):
        assert read(pd.DataFrame({"a": [10, 10, 20]}, list("abc"))) == 1 / 3


CELLS = [("a", "a", 45), ("a", "b", 5), ("b", "a", 10), ("b", "b", 40)]
GRAND = [("T", "T", 100)]
BY_CLASS, BY_ANSWER = [("a", "T", 50), ("b", "T", 50)], [("T", "a", 55), ("T", "b", 45)]


@pytest.mark.filterwarnings("ignore:Predicted but never true")
@pytest.mark.parametrize(
    "function", [cca.balanced_accuracy_score, cca.predictability, cca.JointLaw.from_samples]
)
@pytest.mark.parametrize(
    "cells",
    [
        [(y, p, 25) for y, p, _ in CELLS] + GRAND,
        CELLS + BY_CLASS,
        CELLS + BY_ANSWER,
        CELLS + BY_CLASS + GRAND,
        CELLS + BY_ANSWER + GRAND,
        CELLS + BY_CLASS + BY_ANSWER + GRAND,
    ],
)
def test_totals_among_grouped_counts_are_named(function, cells):
    y, p, counts = zip(*cells, strict=True)
    with pytest.warns(UserWarning, match="In counts, the counts under 'T' add up"):
        function(y, p, counts=counts)


@pytest.mark.parametrize(
    ("matrix", "labels"),
    [
        ([[8, 1, 3], [2, 9, 4], [10, 10, 7]], range(3)),
        ([[20, 3, 2], [4, 5, 5], [1, 5, 5]], range(3)),
        ([[15, 5], [6, 2], [9, 3]], "ab"),
        ([[8, 2], [3, 3], [4, 0]], "ab"),
        ([[9, 0], [0, 9]], "ab"),
    ],
)
def test_honest_grouped_counts_earn_no_warning(matrix, labels):
    x, y = zip(*itertools.product(range(len(matrix)), labels), strict=True)
    law = cca.JointLaw.from_samples(x, y, counts=np.ravel(matrix))
    assert (law.table() * np.sum(matrix)).to_numpy().tolist() == matrix


def test_totals_that_do_not_add_up_are_named_all_the_same():
    blank_corner = [[45, 5, 50], [10, 40, 50], [55, 45, 0]]
    with pytest.warns(UserWarning, match="'Total' is read as data"):
        read(pd.DataFrame(blank_corner, *[["a", "b", "Total"]] * 2))


def test_a_class_that_is_never_predicted_may_add_up_the_others():
    crosstab = pd.DataFrame([[8, 2], [1, 9], [9, 11]], ["cat", "dog", "fox"], ["cat", "dog"])
    for matrix, truth in (crosstab, "rows"), (crosstab.T, "columns"):
        with pytest.warns(UserWarning, match="under 'fox' add up the others"):
            assert read(matrix, truth) == pytest.approx((8 / 10 + 9 / 10 + 0) / 3)


ROWS = pd.DataFrame({"x": list("uuvvvww"), "y": list("pqpqqrp")})


@pytest.mark.parametrize("decimals", [3, 4, 6])
def test_margins_are_refused_though_rounding_breaks_their_sums(decimals):
    table = pd.crosstab(ROWS.x, ROWS.y, normalize=True, margins=True).round(decimals)
    assert (table.iloc[:-1].sum().round(decimals) != table.iloc[-1]).any()
    with pytest.raises(ValueError, match="totals, under 'All'"):
        cca.JointLaw.from_table(table)


@pytest.mark.parametrize("normalize", ["index", "columns"])
def test_the_margin_of_a_conditional_table_is_named(normalize):
    table = pd.crosstab(ROWS.x, ROWS.y, normalize=normalize, margins=True).round(3)
    with pytest.warns(UserWarning, match="'All' is read as data"):
        cca.JointLaw.from_table(table)


@pytest.mark.parametrize("function", [read, cca.JointLaw.from_table])
def test_margins_are_named_after_a_class_was_dropped(function):
    labels = [*"abc", "All"]
    counts = [[40, 5, 5, 50], [10, 30, 10, 50], [5, 5, 40, 50], [55, 40, 55, 150]]
    crosstab = pd.DataFrame(counts, labels, labels)
    with pytest.warns(UserWarning, match="'All' is read as data"):
        function(crosstab.drop(index="c", columns="c"))
    with pytest.raises(ValueError, match="totals, under 'All'"):
        function(crosstab.drop(index="c"))  # The column of totals is still right.


GROUPED = [
    lambda y, p, n: cca.balanced_accuracy_score(y, p, counts=n),
    lambda y, p, n: cca.chance_test(y, p, counts=n, n_resamples=19),
    lambda y, p, n: cca.predictability(p, y, counts=n, n_resamples=19),
    lambda y, p, n: cca.JointLaw.from_samples(p, y, counts=n),
]


@pytest.mark.parametrize("function", GROUPED)
@pytest.mark.parametrize(
    "margin",
    [[("Total", "Total", 101)], [("Total", "Total", 100)], [("All", "a", 55), ("All", "b", 45)]],
)
def test_a_margin_is_named_among_grouped_counts(function, margin):
    with pytest.warns(UserWarning, match=f"{margin[0][0]!r} is read as data"):
        function(*zip(*CELLS, *margin, strict=True))


def test_a_class_called_total_may_hold_half_of_the_points():
    y, counts = ["none", "partial", "total"], [10, 10, 20]
    warning = "'total' is read as data"
    with pytest.warns(UserWarning, match=warning):
        assert cca.balanced_accuracy_score(y, y, counts=counts) == 1
    with pytest.warns(UserWarning, match=warning):
        assert cca.compare(y, y, y, counts=counts).class_counts["total"] == 20
    with pytest.warns(UserWarning, match=warning):
        law, _ = cca.examples.guessers(pd.Series(counts, y))["uniform"]
    assert law.labels == tuple(y)


def test_a_class_called_total_may_nearly_add_up_the_others():
    y = ["none", "partial", "total"]
    matrix = pd.DataFrame([[80, 10, 30], [20, 90, 40], [100, 101, 70]], y, y)
    with pytest.warns(UserWarning, match="'total' is read as data"):
        assert read(matrix) == pytest.approx((80 / 120 + 90 / 150 + 70 / 271) / 3)


def test_a_margin_is_named_among_grouped_weights():
    y, p, weights = zip(*CELLS, ("Total", "Total", 100), strict=True)
    with pytest.warns(UserWarning, match="In sample_weight, 'Total' is read as data"):
        BalancedAccuracyMaximiser().fit(np.c_[list(p)], y, weights)


def test_weighted_observations_are_no_grouped_counts():
    eclipses = ["total", "total", "partial"]
    assert cca.balanced_accuracy_score(eclipses, eclipses, sample_weight=[0.5, 2, 1]) == 1


@pytest.mark.parametrize("labels", [["ALL", "AML", "CML"], ["summer", "totally", "all right"]])
def test_a_name_that_only_resembles_a_margin_earns_no_warning(labels):
    matrix = pd.DataFrame([[10, 10, 7], [8, 1, 3], [2, 9, 4]], labels, labels)
    expected = (10 / 27 + 1 / 12 + 4 / 15) / 3  # The first row adds up the others.
    assert read(matrix) == pytest.approx(expected)
    y, p = zip(*itertools.product(labels, repeat=2), strict=True)
    counts = matrix.to_numpy().ravel()
    assert cca.balanced_accuracy_score(y, p, counts=counts) == pytest.approx(expected)


@pytest.mark.parametrize(("part", "total"), [(1, 3), (1000, 2020)])
def test_a_gap_that_no_rounding_explains_is_no_sum(part, total):
    rows = [[part, part, 2 * part], [part, part, 2 * part], [total, total, 2 * total]]
    with pytest.warns(UserWarning, match="'Sum' is read as data"):
        cca.JointLaw.from_table(pd.DataFrame(rows, ["a", "b", "Sum"]))


def test_a_margin_is_found_in_an_index_of_several_levels():
    table = pd.crosstab([ROWS.x, ROWS.x == "u"], ROWS.y, margins=True).drop(columns="All")
    with pytest.raises(ValueError, match=r"totals, under \('All', ''\)"):
        cca.JointLaw.from_table(table)


def test_a_pair_of_predictions_may_add_up_the_others():
    y, first, second = list("aaabbb"), list("aabaab"), list("abbabb")
    result = cca.compare(y, first, second, counts=[6, 4, 2, 5, 1, 4], n_resamples=99)
    assert result.difference == pytest.approx((4 / 12 - 1 / 10) / 2)
