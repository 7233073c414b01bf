"""The search for the best relabelling, of a law's classifier or of a sample's.

It is the linear assignment problem: find the permutation φ with the highest sum of
``matrix[i, φ(i)]``, where the rows are predictions and the columns are labels.
"""

import itertools
import math

import numpy as np
from scipy.optimize import linear_sum_assignment

from .vocabulary import Array


def best_permutation(matrix: Array, *, bonus: float = 0) -> list[int]:
    """Search in floating point. To settle ties, a label earns ``bonus`` by staying where it is."""
    gain = np.diag(np.full(len(matrix), bonus, float))
    gain += matrix
    _, columns = linear_sum_assignment(gain, maximize=True)
    return columns.tolist()


def exactly_best_permutation(matrix: Array) -> list[int]:
    """Search a matrix of fractions. The identity wins any tie."""
    # Floats give a first answer, which may be wrong when two sums nearly tie.
    phi = best_permutation(matrix.astype(float))
    scale = math.lcm(*{cell.denominator for cell in matrix.flat})
    gain = [[int(cell * scale) for cell in row] for row in matrix]
    while cycle := _improving_cycle(gain, phi):
        phi = [cycle.get(row, column) for row, column in enumerate(phi)]
    if sum(gain[i][j] - gain[i][i] for i, j in enumerate(phi)) == 0:
        return list(range(len(phi)))
    return phi


def _improving_cycle(gain: list[list[int]], phi: list[int]) -> dict[int, int]:
    """Find rows that gain by passing their columns round, with Bellman and Ford's method.

    Two assignments differ by such cycles, so one that admits none is optimal.
    """
    reach, paths, longer = [0] * len(phi), [[i] for i in range(len(phi))], True
    while longer:
        longer = False
        for i, j in itertools.product(range(len(phi)), repeat=2):
            if (total := reach[i] + gain[i][phi[j]] - gain[i][phi[i]]) > reach[j]:
                path = [*paths[i], j]
                if j in paths[i]:  # The path gained by coming back to j.
                    return {a: phi[b] for a, b in itertools.pairwise(path[path.index(j) :])}
                reach[j], paths[j], longer = total, path, True
    return {}
