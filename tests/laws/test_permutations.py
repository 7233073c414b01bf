import itertools
import math
import random
from fractions import Fraction

import numpy as np
import oracles
import pytest
from hypothesis import given
from oracles import score, weights_and_classifier
from scipy.optimize import linear_sum_assignment

import cca
from cca import assignment

CASES = weights_and_classifier(inputs=(2, 5), labels=(2, 4))


def realises(swaps, phi):
    rows = list(range(len(phi)))
    for i, j in swaps:
        rows[i], rows[j] = rows[j], rows[i]
    return all(rows[image] == i for i, image in enumerate(phi))


def closed_form(phi, i):
    j = phi.index(i)
    while j < i:
        j = phi.index(j)
    return j


def relabelled_scores(w, f):
    labels = oracles.sets(w)[1]
    return {phi: score(w, {x: phi[f[x]] for x in f}) for phi in itertools.permutations(labels)}


@pytest.mark.checks("proposition-psi")
@pytest.mark.parametrize("k", range(8))
def test_every_permutation(k):
    for phi in itertools.permutations(range(k)):
        swaps = cca.transpositions(phi)
        assert realises(swaps, phi)
        assert swaps == [(i, closed_form(phi, i)) for i in range(k)]


def struck_out(phi, i):
    """Write phi as cycles, cross out the points below i, and read the permutation back."""
    images = list(range(len(phi)))
    for start in range(i, len(phi)):
        cycle = [start]
        while phi[cycle[-1]] != start:
            cycle.append(phi[cycle[-1]])
        kept = [point for point in cycle if point >= i]
        images[start] = kept[1 % len(kept)]
    return images


@pytest.mark.checks("proposition-psi")
def test_each_swap_strikes_out_one_point():
    for phi in itertools.permutations(range(6)):
        goals = list(phi)
        for i, j in cca.transpositions(phi):
            goals[i], goals[j] = goals[j], goals[i]
            assert goals == struck_out(phi, i + 1)


def test_a_long_array_is_realised_and_left_alone():
    phi = np.random.default_rng(0).permutation(10_000)
    before = phi.copy()
    assert realises(cca.transpositions(phi), phi)
    assert (phi == before).all()


@pytest.mark.parametrize(("k", "failures"), [(2, 0), (3, 2), (4, 14), (5, 94), (6, 644), (7, 4808)])
def test_printed_psi_fails_off_the_involutions(k, failures):
    every = list(itertools.permutations(range(k)))
    failed = [phi for phi in every if not realises(cca.printed_transpositions(phi), phi)]
    assert len(failed) == failures
    assert failed == [phi for phi in every if any(phi[phi[i]] != i for i in range(k))]


@pytest.mark.checks("lemma-swap", "lemma-selection")
@given(CASES)
def test_swaps_move_rows(case):
    w, f = case
    law = cca.JointLaw(w)
    before = cca.prediction_matrix(law, f).to_numpy()
    for phi, expected in relabelled_scores(w, f).items():
        g, matrix = f, before.copy()
        for i, j in cca.transpositions(phi):
            g = {x: {i: j, j: i}.get(y, y) for x, y in g.items()}
            matrix[[i, j]] = matrix[[j, i]]
        assert (cca.prediction_matrix(law, g).to_numpy() == matrix).all()
        assert np.trace(matrix) / len(phi) == expected


@pytest.mark.checks("lemma-dagger")
@given(CASES)
def test_dagger(case):
    w, f = case
    law = cca.JointLaw(w)
    matrix, k = cca.prediction_matrix(law, f).to_numpy(), len(law.labels)
    totals = {phi: k * value for phi, value in relabelled_scores(w, f).items()}
    assert [tuple(h.values()) for h in cca.relabellings(law)] == list(totals)
    for i, j in itertools.product(range(k), repeat=2):
        mean = sum(s for phi, s in totals.items() if phi[i] == j) / math.factorial(k - 1)
        assert mean == 1 + k * (matrix[i, j] - sum(matrix[i]) / k) / (k - 1)
    assert (set(totals.values()) == {1}) == all(len(set(row)) == 1 for row in matrix)


@pytest.mark.checks("proposition-relabellings")
@given(CASES)
def test_relabellings(case):
    w, f = case
    law = cca.JointLaw(w)
    matrix, k = cca.prediction_matrix(law, f).to_numpy(), len(law.labels)
    scores = relabelled_scores(w, f)
    totals = [k * value for value in scores.values()]
    spread = sum((cell - sum(row) / k) ** 2 for row in matrix for cell in row)
    assert sum(totals) == len(totals)
    assert sum((s - 1) ** 2 for s in totals) / len(totals) == spread / (k - 1)
    assert (min(totals) < 1 < max(totals)) == (not cca.is_cca(law, f))
    best = tuple(cca.best_relabelling(law, f).values())
    assert scores[best] == max(scores.values())
    assert best == law.labels or scores[best] > scores[law.labels]


@pytest.mark.parametrize("seed", range(40))
def test_best_relabelling_sees_what_floats_cannot(seed):
    rng, k = random.Random(seed), 3 + seed % 3
    w = {(x, y): 10**20 + rng.randint(0, 9) for x in range(k) for y in range(k)}
    f = {x: x for x in range(k)}
    scores = relabelled_scores(w, f)
    best = cca.best_relabelling(cca.JointLaw(w), f)
    assert scores[tuple(best.values())] == max(scores.values()) > Fraction(1, k)


def test_best_relabelling_is_not_misled_by_the_rounding_of_floats():
    """The matrix is so near to a CCA's that its sums differ in a float's last digit."""
    rng, f = np.random.default_rng(0), {x: x for x in range(4)}
    for _ in range(100):
        rows = rng.integers(1, 9, (4, 1)) * 10**16 + rng.integers(30, size=(4, 4))
        w = {cell: int(weight) for cell, weight in np.ndenumerate(rows)}
        scores = relabelled_scores(w, f)
        best = cca.best_relabelling(cca.JointLaw(w), f)
        assert scores[tuple(best.values())] == max(scores.values())


@pytest.mark.parametrize("start", list(itertools.permutations(range(3))))
def test_best_relabelling_does_not_trust_the_search_in_floats(start, monkeypatch):
    monkeypatch.setattr(assignment, "best_permutation", lambda matrix: list(start))
    assert cca.best_relabelling(*cca.examples.three_cycle()) == {0: 1, 1: 2, 2: 0}
    tied = cca.JointLaw.from_table([[2, 2, 2], [3, 3, 0], [0, 0, 2]])
    identity = {0: 0, 1: 1, 2: 2}
    assert cca.best_relabelling(tied, identity) == identity


@pytest.mark.parametrize("seed", range(5))
def test_best_relabelling_mends_near_ties_among_many_labels(seed):
    """Rows and columns have equal totals, so small integers decide, and SciPy's search is exact."""
    rng, k = np.random.default_rng(seed), 30
    coarse, fine = (sum(rng.permutation(np.eye(k, dtype=int)) for _ in range(9)) for _ in range(2))
    law = cca.JointLaw.from_table(coarse.astype(object) * 10**30 + fine)
    best = cca.best_relabelling(law, {x: x for x in law.inputs})
    gains = coarse * 1000 + fine
    highest = gains[linear_sum_assignment(gains, maximize=True)].sum()
    assert sum(gains[cell] for cell in best.items()) == highest
    assert sorted(best.values()) == list(range(k))


@pytest.mark.parametrize("build", [cca.transpositions, cca.printed_transpositions])
@pytest.mark.parametrize(
    ("phi", "message"),
    [
        ([0, 0], r"\[1\] = 0"),
        ([0, 2], "= 2"),
        ([-1, 0], "= -1"),
        ([0.5, 1], "= 0.5"),
        ({0: 1}, "dict"),
    ],
)
def test_a_bad_permutation_is_named(build, phi, message):
    with pytest.raises((ValueError, TypeError), match=message):
        build(phi)


def test_the_identity_wins_every_tie():
    for columns in itertools.product([(1, 1, 0), (1, 0, 1), (0, 1, 1)], repeat=3):
        law, identity = (
            cca.JointLaw(dict(np.ndenumerate(np.transpose(columns)))),
            {0: 0, 1: 1, 2: 2},
        )
        best = max(cca.balanced_accuracy(law, h) for h in cca.relabellings(law))
        tied = cca.balanced_accuracy(law, identity) == best
        assert (cca.best_relabelling(law, identity) == identity) == tied
