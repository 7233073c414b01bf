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
    gain = np.diag(np.full(len(matrix), bonus, float))
    gain += matrix
    _, columns = linear_sum_assignment(gain, maximize=True)
    return columns.tolist()


def exactly_best_permutation(weights: Array) -> list[int]:
    """Search the matrix of ``weights``, Python's integers, divided by their column's total.

    Floats give a first answer, which may be wrong when two sums nearly tie. Integers then confirm
    or mend it. The identity wins any tie.
    """
    weights = weights // np.gcd.reduce(weights, axis=0)  # So that a CCA has equal totals.
    totals = weights.sum(axis=0)
    matrix = (weights / totals).astype(float)
    phi = best_permutation(matrix)

    with progress(None, "passes") as bar:
        contenders = _contenders(matrix, phi, bar.update)
        gains = _whole_gains(weights, totals, contenders)
        while moves := _improving_cycle(gains, phi, bar.update):
            phi = [moves.get(column, column) for column in phi]

    identity = list(range(len(phi)))
    highest = sum(map(Fraction, weights[identity, phi], totals[phi]))
    trace = sum(map(Fraction, weights.diagonal(), totals))
    return identity if trace == highest else phi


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
    for _ in rows:
        profits = matrix[rows, phi] - prices[phi]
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
    units = math.lcm(*totals) // totals
    gains = []
    for row, kept in zip(weights, contenders, strict=True):
        columns = np.flatnonzero(kept).tolist()
        numerators = row[kept] * units[kept]
        gains.append(dict(zip(columns, numerators, strict=True)))
    return gains


def _improving_cycle(gains: list[dict[int, int]], phi: list[int], tick: Tick) -> dict[int, int]:
    """Find columns whose rows gain if each moves on to the next, by Bellman and Ford's method.

    Two permutations differ by such cycles, so one that admits none is the best.
    """
    paths = [[column] for column in range(len(phi))]  # The best known to end at each column.
    path_gains = [0] * len(phi)
    improved = True
    while improved:
        improved = False
        for row, held in zip(gains, phi, strict=True):
            on_leaving = path_gains[held] - row[held]
            for column, gain in row.items():
                if on_leaving + gain <= path_gains[column]:
                    continue
                path = [*paths[held], column]
                if column in paths[held]:  # The path gained by coming back to this column.
                    cycle = path[path.index(column) :]
                    return dict(itertools.pairwise(cycle))
                paths[column] = path
                path_gains[column] = on_leaving + gain
                improved = True
        tick()
    return {}
