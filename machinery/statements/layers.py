"""Lay out a graph in rows narrow enough for a phone, each node below those that it uses."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise
from operator import itemgetter
from typing import TypeVar

COLUMNS = 3
BOX, LANE = 0.29, 0.015  # The shares of the width for a node, and for a line that passes it.
Item = TypeVar("Item")
Point = tuple[float, int]  # A share of the width, and a row.
Slot = tuple[str, int]  # A node in its own row, or its line in a lower one.


@dataclass
class Layout:
    rows: int
    centres: dict[str, Point]
    lines: dict[tuple[str, str], list[Point]]  # From the used to its user, a point in each row.


def _ancestors(uses: dict[str, list[str]]) -> dict[str, set[str]]:
    above = {node: set(used) for node, used in uses.items()}
    for middle in uses:
        for ancestors in above.values():
            if middle in ancestors:
                ancestors |= above[middle]
    return above


def _rows(order: list[str], edges: list[tuple[str, str]]) -> dict[str, int]:
    """Fill the rows in this order, and open another when one is full or holds a node in use."""
    rows: dict[str, int] = {}
    row: set[str] = set()
    depth, pairs = 0, set(edges)
    for node in order:
        if len(row) == COLUMNS or any((other, node) in pairs for other in row):
            depth, row = depth + 1, set()
        row.add(node)
        rows[node] = depth
    return rows


def _anneal(order: list[Item], cost: Callable[[list[Item]], float]) -> list[Item]:
    """Move items at random, with less and less patience for a move that raises the cost."""
    rng, steps, current = random.Random(0), 500 * len(order), cost(order)
    for step in range(steps):
        moved = order.copy()
        moved.insert(rng.randrange(len(order)), moved.pop(rng.randrange(len(order))))
        if (found := cost(moved)) <= current + rng.expovariate(1) * (1 - step / steps):
            order, current = moved, found
    return order


def _spread(order: list[Slot], widths: dict[Slot, float]) -> dict[Slot, float]:
    """Give each slot its centre, with even gaps in each row."""
    centres = {}
    for _, group in groupby(sorted(order, key=itemgetter(1)), itemgetter(1)):
        layer = list(group)
        gap = (1 - sum(widths[slot] for slot in layer)) / len(layer)
        left = gap / 2
        for slot in layer:
            centres[slot] = left + widths[slot] / 2
            left += widths[slot] + gap
    return centres


def lay_out(uses: dict[str, list[str]]) -> Layout:
    """Place the nodes. An edge that a longer path implies is left out, and so is a circle."""
    if not uses:
        return Layout(1, {}, {})
    above = _ancestors(uses)
    edges = [
        (used, user)
        for user in uses
        for used in uses[user]
        if user not in above[used] and not any(used in above[other] for other in uses[user])
    ]

    def length(order: list[str]) -> float:
        rows = _rows(order, edges)
        spans = [rows[user] - rows[used] for used, user in edges]
        return sum(spans) + max(rows.values()) if min(spans, default=1) > 0 else math.inf

    rows = _rows(_anneal(sorted(uses, key=lambda node: len(above[node])), length), edges)
    paths = {
        (used, user): [*((used, row) for row in range(rows[used], rows[user])), (user, rows[user])]
        for used, user in edges
    }
    links = sorted({link for path in paths.values() for link in pairwise(path)})
    pairs = [(a, b) for a, b in combinations(links, 2) if a[0][1] == b[0][1]]
    slots = sorted({*rows.items(), *(slot for link in links for slot in link)})
    widths = {(node, row): BOX if rows[node] == row else LANE for node, row in slots}

    def tangle(order: list[Slot]) -> float:
        x = _spread(order, widths)
        crossings = sum((x[a] - x[c]) * (x[b] - x[d]) < 0 for (a, b), (c, d) in pairs)
        return crossings + 2 * sum(abs(x[a] - x[b]) for a, b in links)

    x = _spread(_anneal(slots, tangle), widths)
    centres = {node: (x[node, row], row) for node, row in rows.items()}
    lines = {edge: [(x[slot], slot[1]) for slot in path] for edge, path in paths.items()}
    return Layout(max(rows.values()) + 1, centres, lines)
