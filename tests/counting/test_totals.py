import itertools

import numpy as np
import pandas as pd
import pytest

import cca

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
