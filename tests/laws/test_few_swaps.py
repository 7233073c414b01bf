"""Which swaps take a classifier off the chance level, and what the printed ones do."""

import itertools
import math

import numpy as np
import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cca


def short_list(k):
    """Give the identity, the transpositions and the 3-cycles through 0, as lists of values."""
    pairs = list(itertools.combinations(range(k), 2))
    moves = [{}, *({i: j, j: i} for i, j in pairs), *({0: i, i: j, j: 0} for i, j in pairs if i)]
    return [[move.get(i, i) for i in range(k)] for move in moves]


def at_chance(w, f, phi):
    return len(phi) * oracles.score(w, {x: phi[f[x]] for x in f}) == 1


def product(swaps):
    """Multiply the matrices of the swaps, and read off where each row goes."""
    rows = np.eye(len(swaps), dtype=int)
    for i, j in swaps:
        rows[[i, j]] = rows[[j, i]]
    return rows.argmax(axis=0).tolist()


@st.composite
def involutions(draw):
    order = draw(st.permutations(range(draw(st.integers(2, 60)))))
    phi = sorted(order)
    for n in range(draw(st.integers(0, len(order) // 2))):
        i, j = order[2 * n : 2 * n + 2]
        phi[i], phi[j] = j, i
    return phi


@pytest.mark.checks("proposition-two-swaps")
@given(oracles.weights_and_classifier(inputs=(2, 5), labels=(2, 5)))
def test_the_short_list_recognises_a_cca(case):
    w, f = case
    law = cca.JointLaw(w)
    assert all(at_chance(w, f, phi) for phi in short_list(len(law.labels))) == cca.is_cca(law, f)


@pytest.mark.checks("proposition-two-swaps")
@pytest.mark.parametrize("k", range(2, 10))
def test_only_constant_rows_solve_the_equations_of_the_short_list(k):
    """Random laws seldom come near a counterexample, but a rank rules them all out."""
    identity = np.eye(k)
    selections = [identity[phi].ravel() for phi in short_list(k)]
    equations = np.array([*selections, *np.tile(identity, k)])  # Then the sums of the columns.
    assert len(selections) == (k - 1) ** 2 + 1
    # The matrices of constant rows and unit columns solve them, and have k - 1 free entries.
    assert (equations @ np.repeat(identity, k, axis=0) == 1).all()
    assert k * k - np.linalg.matrix_rank(equations) == k - 1


@pytest.mark.checks("proposition-two-swaps")
@pytest.mark.parametrize("k", range(2, 10))
def test_the_short_list_has_exactly_one_member_to_spare(k):
    identity = np.eye(k, dtype=int)
    selections = np.array([identity[phi].ravel() for phi in short_list(k)])
    column_sums = np.tile(identity, k)
    swaps = selections[1 : 1 + math.comb(k, 2)]
    trace = selections[0]
    assert (swaps.sum(axis=0) == column_sums.sum(axis=0) + k * (k - 3) // 2 * trace).all()

    spare = 1 if k == 3 else 0  # A transposition, or else the identity.
    equations = np.vstack([np.delete(selections, spare, axis=0), column_sums])
    # They are independent, so none can go, and they leave only the dimensions of the CCAs.
    assert np.linalg.matrix_rank(equations) == len(equations) == k * k - (k - 1)


@pytest.mark.checks("proposition-two-swaps")
@pytest.mark.parametrize("k", range(3, 8))
def test_one_swap_is_not_enough(k):
    w = dict.fromkeys(itertools.product(range(k), repeat=2), 1)
    for i, j in (0, 1), (1, 2), (2, 0):
        w[i, j], w[j, i] = 2, 0
    f = {x: x for x in range(k)}
    moved = [phi for phi in short_list(k) if not at_chance(w, f, phi)]
    assert not cca.is_cca(cca.JointLaw(w), f)
    assert {sum(i != j for i, j in enumerate(phi)) for phi in moved} == {3}


@pytest.mark.checks("proposition-printed-psi")
@given(st.integers(2, 60).flatmap(lambda k: st.permutations(range(k))) | involutions())
def test_the_printed_psi_is_right_exactly_on_involutions(phi):
    involution = all(phi[j] == i for i, j in enumerate(phi))
    assert (product(cca.printed_transpositions(phi)) == phi) == involution


@pytest.mark.checks("proposition-printed-psi")
@pytest.mark.parametrize("length", range(3, 7))
def test_the_printed_psi_has_the_wrong_sign_on_every_long_cycle(length):
    for rest in itertools.permutations(range(1, length)):
        successor = dict(zip((0, *rest), (*rest, 0), strict=True))
        ends = product(cca.printed_transpositions([successor[i] for i in range(length)]))
        inversions = sum(a > b for a, b in itertools.combinations(ends, 2))
        assert (-1) ** inversions == (-1) ** length


def every_product(swaps):
    """Make the swaps in every order, and give each arrangement of the rows that results."""
    arrangements = set()
    for order in itertools.permutations((i, j) for i, j in swaps if i != j):
        rows = list(range(len(swaps)))
        for i, j in order:
            rows[i], rows[j] = rows[j], rows[i]
        arrangements.add(tuple(rows))
    return arrangements


@pytest.mark.checks("proposition-printed-psi")
@pytest.mark.parametrize(
    "permutations",
    # Two long cycles give the whole product the right sign.
    [*(list(itertools.permutations(range(k))) for k in range(2, 6)), [(1, 2, 0, 4, 5, 3)]],
)
def test_no_order_and_no_inverse_rescues_the_printed_psi(permutations):
    for phi in permutations:
        inverse = tuple(np.argsort(phi).tolist())
        rescued = every_product(cca.printed_transpositions(phi)) & {phi, inverse}
        assert bool(rescued) == (phi == inverse)
        assert inverse in every_product(cca.transpositions(phi))


@pytest.mark.checks("lemma-selection")
@given(oracles.weights_and_classifier(inputs=(2, 5), labels=(2, 4)), st.data())
def test_each_selected_entry_ends_on_the_diagonal(case, data):
    w, f = case
    inputs, labels = oracles.sets(w)
    phi, g = data.draw(st.permutations(labels)), f
    for i, j in cca.transpositions(phi):
        g = {x: {i: j, j: i}.get(y, y) for x, y in g.items()}
    matrix = cca.prediction_matrix(cca.JointLaw(w), g)
    for i, j in enumerate(phi):
        joint = oracles.probability(w, [x for x in inputs if f[x] == i], [j])
        assert matrix.loc[j, j] == joint / oracles.probability(w, inputs, [j])
