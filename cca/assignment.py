"""The search for the best relabelling, of a law's classifier or of a sample's.

It is the linear assignment problem. The rows of a matrix are predictions and its columns are
labels. We want the permutation φ that gives the highest sum of ``matrix[i, φ(i)]``.
"""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from scipy.optimize import linear_sum_assignment

from .counting.messages import progress
from .vocabulary import Array

ROUNDING = 1e-14  # More than floats lose, for each row, in the sums of _contenders.

Tick = Callable[[], object]  # Called after each pass over the matrix, to show progress.


def best_permutation(matrix: Array, *, bonus: float = 0) -> list[int]:
    """Search in floating point. To settle ties, a label earns ``bonus`` by staying where it is."""
    bonuses = np.full(len(matrix), bonus, float)
    gain = np.diag(bonuses)
    gain += matrix
    _, columns = linear_sum_assignment(gain, maximize=True)
    return columns.tolist()


def exactly_best_permutation(weights: Array) -> list[int]:
    """Search exactly. The matrix is that of ``weights``, each divided by its column's total.

    The weights are Python's integers. Floats give a first answer, which may be wrong when two sums
    nearly tie. Integers then confirm or mend it. The identity wins any tie.
    """
    # In lowest terms, the columns of a CCA are equal, so their common denominator stays small.
    weights = weights // np.gcd.reduce(weights, axis=0)
    totals = weights.sum(axis=0)
    matrix = (weights / totals).astype(float)
    phi = best_permutation(matrix)

    with progress(None, "passes") as bar:
        contenders = _contenders(matrix, phi, bar.update)
        gains = _whole_gains(weights, totals, contenders)
        while moves := _improving_cycle(gains, phi, bar.update):
            phi = [moves.get(column, column) for column in phi]

    identity = list(range(len(phi)))
    highest = _exact_sum(weights, totals, phi)
    trace = _exact_sum(weights, totals, identity)
    return identity if trace == highest else phi


def _exact_sum(weights: Array, totals: Array, phi: list[int]) -> Fraction:
    """Add up ``matrix[i, φ(i)]``, in fractions."""
    entries = (Fraction(weights[i, j], totals[j]) for i, j in enumerate(phi))
    return sum(entries, Fraction(0))


def _contenders(matrix: Array, phi: list[int], tick: Tick) -> Array:
    """Mark the cells that a permutation can use if it is to be as good as phi.

    Give each row a profit and each column a price, so that no cell exceeds their sum. The gap is
    the cell's slack. A permutation scores all profits and prices, less the slack of its cells. So
    a cell with more slack than the whole of phi is of no use.

    That holds at any prices. Raising them until phi has no slack leaves few cells, which spares
    the exact search most of the matrix: see the benchmark of ``best_relabelling``.
    """
    rows = np.arange(len(phi))
    tolerance = ROUNDING * len(phi)
    prices = np.zeros(len(phi))
    for _ in range(len(phi)):  # A rise in price spreads by one column a pass.
        profits = matrix[rows, phi] - prices[phi]
        # Each cell bids the price at which it would have no slack.
        bids = matrix - profits[:, np.newaxis]
        prices = bids.max(axis=0)
        slack_of_phi = np.sum(prices[phi] - bids[rows, phi])
        tick()
        if slack_of_phi <= tolerance:
            break
    slack = prices - bids
    return slack <= slack_of_phi + tolerance


def _whole_gains(weights: Array, totals: Array, contenders: Array) -> list[dict[int, int]]:
    """Give each row's contenders, by column, as numerators over one denominator."""
    denominator = math.lcm(*totals)
    units = denominator // totals
    gains = []
    for row, kept in zip(weights, contenders, strict=True):
        columns = np.flatnonzero(kept).tolist()
        numerators = row[kept] * units[kept]
        gains.append(dict(zip(columns, numerators, strict=True)))
    return gains


def _improving_cycle(gains: list[dict[int, int]], phi: list[int], tick: Tick) -> dict[int, int]:
    """Find a cycle of moves that raises the sum, by Bellman and Ford's method.

    A move takes a row from the column that it holds to another. The result maps each column that
    is left to the one that is taken, and is empty if no cycle gains. Two permutations differ by
    cycles, so phi is then the best.
    """
    # For each column, the best known chain of moves that ends there, and what that chain gains.
    paths = [[column] for column in range(len(phi))]
    path_gains = [0] * len(phi)
    improved = True
    while improved:
        improved = False
        for row, held in zip(gains, phi, strict=True):
            gain_on_leaving = path_gains[held] - row[held]
            for column, gain in row.items():
                path_gain = gain_on_leaving + gain
                if path_gain <= path_gains[column]:
                    continue
                path = [*paths[held], column]
                if column in paths[held]:  # The path gained by coming back to this column.
                    start = path.index(column)
                    cycle = path[start:]
                    return dict(itertools.pairwise(cycle))
                paths[column] = path
                path_gains[column] = path_gain
                improved = True
        tick()
    return {}
