"""The inputs on which a student's function is tried.

Each list starts with a few that make a telling counterexample, goes through all the small cases,
and ends with larger ones. It holds some hundreds at most, since a call may take milliseconds.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

Table = list[list[int]]
Swaps = list[tuple[int, int]]

# Each has determinant 1 or -1, and so misses independence by as little as integers can.
# The even ones stop where floats could no longer tell a right formula's quotients apart.
NEARLY_EVEN = [[[n, n + 1], [n - 1, n]] for n in (10**power for power in range(1, 8))]
NEARLY_INDEPENDENT = NEARLY_EVEN + [[[0, 1], [1, 10**power]] for power in (10, 18)]


def _lists(length: int, bound: int) -> list[list[int]]:
    return [list(terms) for terms in itertools.product(range(bound), repeat=length)]


def _all_tables(rows: int, columns: int, bound: int) -> Iterator[Table]:
    """Enumerate the tables with counts below the bound, and no empty class."""
    for table in itertools.product(_lists(columns, bound), repeat=rows):
        if all(any(column) for column in zip(*table, strict=True)):
            yield [list(row) for row in table]  # Equal rows must not be one list.


def samples() -> list[tuple[list[Any], list[Any]]]:
    """Give labels and their predictions."""
    cases: list[tuple[list[Any], list[Any]]] = [
        ([0, 0, 0, 1], [0, 1, 1, 1]),
        ([0, 0, 1, 1], [0, 2, 1, 1]),
        (["bon", "bon", "moyen"], ["bon", "bon", "bon"]),
    ]
    cases += itertools.product(_lists(2, 3), _lists(2, 3))
    splits_of_three = [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0], [2, 0, 1]]
    cases += itertools.product(splits_of_three, _lists(3, 3))
    rng = np.random.default_rng(0)
    # Above 256, equal integers are distinct objects, and "is" no longer does for ==.
    for classes in [-1, 1], ["bon", "moyen", "mauvais"], [1, 2, 3, 4], [500, 1000], range(12):
        for size in 8, 25, 60:
            labels = rng.choice(classes, size)
            noise = rng.choice(classes, size)
            predictions = np.where(rng.random(size) < 0.5, labels, noise)
            cases.append((labels.tolist(), predictions.tolist()))
    return cases


def _spoiled(product: Table) -> Iterator[Table]:
    """Break independence in each single cell, then in each four cells that keep all the totals."""
    places = range(len(product))
    for i, j in itertools.product(places, repeat=2):
        table = np.array(product)
        table[i, j] += 1
        yield table.tolist()
    for rows, columns in itertools.product(itertools.combinations(places, 2), repeat=2):
        table = np.array(product)
        table[np.ix_(rows, columns)] += [[1, -1], [-1, 1]]
        yield table.tolist()


def confusion_tables() -> list[Table]:
    """Give square tables, in which a row may be empty."""
    tables = [[[2, 2], [2, 2]], [[3, 1], [1, 3]], [[6, 2], [3, 1]], [[9, 1], [0, 0]]]
    tables += _all_tables(2, 2, bound=4)
    tables += _all_tables(3, 3, bound=2)
    # Their totals are powers of 2, by which a division is exact.
    for weights in [3, 5], [1, 2, 5], [3, 1, 2, 2], [1, 2, 1, 3, 1]:
        product = np.outer(weights, weights[::-1]).tolist()
        tables.append(product)
        tables += _spoiled(product)
    large = np.ones((8, 8), dtype=int)
    large[-2:, -2:] = [[2, 0], [0, 2]]  # Only its last four cells betray it.
    tables.append(large.tolist())
    rng = np.random.default_rng(0)
    for k in 10 * [2, 3, 4] + [5, 6]:
        habits = rng.integers(8, size=k)
        habits[0] += 1  # So that no class is empty.
        drawn = np.outer(habits, rng.integers(1, 30, k))
        rng.shuffle(drawn)
        tables.append(drawn.tolist())
        drawn[-1, -1] += drawn.max()
        tables.append(drawn.tolist())
    return tables + NEARLY_INDEPENDENT


def rates() -> list[tuple[float, float]]:
    """Give values of u and v."""
    values = [0.2, 0.9, 0.0, 0.5, 1.0, 1 / 7]  # A failure at u = v = 0 would tell little.
    return list(itertools.product(values, values))


def swaps() -> list[tuple[Swaps, int]]:
    """Give lists of swaps, each with its number of rows."""
    cases: list[tuple[Swaps, int]] = [([(0, 1)], 3), ([(0, 1), (1, 2)], 3)]
    for k, length in itertools.product((2, 3, 4), (0, 1, 2)):
        pairs = [(a, b) for a in range(k) for b in range(k)]
        cases += [(list(chosen), k) for chosen in itertools.product(pairs, repeat=length)]
    rng = np.random.default_rng(0)
    for k, length in itertools.product((2, 3, 4, 5, 7, 12, 30), (3, 4, 5, 8, 30)):
        drawn = rng.integers(k, size=(length, 2)).tolist()
        cases.append(([(a, b) for a, b in drawn], k))
    return cases


def small_permutations() -> list[list[int]]:
    return [list(phi) for k in range(2, 6) for phi in itertools.permutations(range(k))]


def large_permutations() -> Iterator[list[int]]:
    """Grow slowly, so that a slow function shows itself before one call takes too long."""
    rng = np.random.default_rng(0)
    for k in 6, 7, 8, 9, 12, 16, 20, 30, 120:
        yield [*range(1, k), 0]  # A long cycle defeats a fixed number of steps.
        yield [k - 1, *range(k - 1)]
        yield rng.permutation(k).tolist()


def input_tables() -> list[Table]:
    """Give tables of inputs by classes, in which a row may be empty."""
    tables = [[[3, 1], [1, 3]], [[8, 1], [4, 3]], [[8, 1], [4, 0], [4, 3]], [[5, 0, 1], [1, 3, 1]]]
    tables.append([[1, 1], [1, 0], [1, 0], [1, 2]])  # Both of the equal rows must be counted.
    for rows, k, bound in (2, 2, 4), (3, 2, 2), (2, 3, 2), (1, 3, 3):
        tables += _all_tables(rows, k, bound)
    # Rounding makes ties of these, whichever class it then prefers.
    for table in NEARLY_EVEN[:6]:
        tables += [table, table[::-1]]
    rng = np.random.default_rng(0)
    shapes = 8 * [(2, 3), (3, 3), (4, 3), (3, 5)] + [(5, 4), (2, 12)]
    # A list of all the classifiers runs out of time at 13 rows, before it fills the memory at 30.
    for rows, k in [*shapes, (13, 3), (30, 3), (30, 12), (40, 2)]:
        counts = rng.integers(10, size=(rows, k))
        counts[-1] += 1  # So that no class is empty.
        counts *= rng.integers(1, 6, k)  # Unequal classes set this score apart from the accuracy.
        tables.append(counts.tolist())
    return tables
