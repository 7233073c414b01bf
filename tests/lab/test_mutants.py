"""A small change to a solution is accepted if and only if a brute force finds it right."""

import ast
import copy
import itertools
import math
import random
import sys
from fractions import Fraction

import pytest

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.FloorDiv, ast.Mult],
    ast.Eq: [ast.LtE, ast.NotEq], ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
}  # fmt: skip
LOOKALIKES = [
    {"etiquettes", "predictions"}, {"lignes", "colonnes"}, {"i", "j"}, {"a", "b"}, {"u", "v"},
    {"all", "any"}, {"max", "min"}, {"sum", "max", "len"}, {"set", "list"}, {"totaux", "tableau"},
    {"rappels", "couples"},
]  # fmt: skip


def variants(node):
    """Give the texts that might stand for an expression."""
    text = ast.unparse(node)
    if isinstance(node, ast.Name):
        for names in LOOKALIKES:
            if text in names:
                yield from sorted(names - {text})
        if text in {"etiquettes", "predictions", "tableau", "echanges", "colonne", "ligne", "phi"}:
            yield from (f"{text}[{cut}]" for cut in ("1:", ":-1", ":4", "::-1"))
    if isinstance(node, ast.BinOp):
        yield f"round({text}, 2)"
        for operator in OPERATORS[type(node.op)]:
            yield ast.unparse(ast.BinOp(node.left, operator(), node.right))
    if isinstance(node, ast.Compare):
        for operator in OPERATORS[type(node.ops[0])]:
            yield ast.unparse(ast.Compare(node.left, [operator()], node.comparators))
    if isinstance(node, ast.Subscript) or text.startswith(("len(", "phi.index(")) or text in "ijK":
        yield from (f"{text} - 1", f"{text} + 1", f"min({text}, 4)")


def mutants(solution):
    lines = solution.splitlines()
    for node in ast.walk(ast.parse(solution)):
        is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
        if isinstance(node, ast.expr) and is_read and node.lineno == node.end_lineno:
            line = lines[node.lineno - 1]
            for text in variants(node):
                changed = f"{line[: node.col_offset]}({text}){line[node.end_col_offset :]}"
                yield "\n".join([*lines[: node.lineno - 1], changed, *lines[node.lineno :]])


def scores_a_sample(function, rng):
    labels = rng.choices(range(rng.randint(1, 6)), k=rng.randint(1, 12))
    predictions = rng.choices(range(6), k=len(labels))
    hits = [Fraction(y == z, labels.count(y)) for y, z in zip(labels, predictions, strict=True)]
    return math.isclose(function(labels, predictions), sum(hits) / len(set(labels)), abs_tol=1e-9)


def knows_a_cca(function, rng):
    k = rng.randint(2, 6)
    sizes = rng.choices(range(1, 5), k=k)
    table = [[weight * size for size in sizes] for weight in [1, *rng.choices(range(3), k=k - 1)]]
    rng.shuffle(table)
    for _ in range(rng.randrange(3)):
        rng.choice(table)[rng.randrange(k)] += 1
    if table[-1][-2] and table[-2][-1] and rng.random() < 0.5:  # Keep every total.
        for i, j in itertools.product((-2, -1), repeat=2):
            table[i][j] += 1 if i == j else -1
    minors = itertools.product(table, table, range(k), range(k))
    return function(table) == all(r[i] * s[j] == r[j] * s[i] for r, s, i, j in minors)


def scores_two_classes(function, rng):
    u, v = rng.random(), rng.random()
    return math.isclose(function(u, v), 0.5 + (v - u) / 2)


def order_after(swaps, k):
    rows = list(range(k))
    for a, b in swaps:
        assert min(a, b) >= 0
        rows[a], rows[b] = rows[b], rows[a]
    return rows


def follows_the_rows(function, rng):
    k = rng.randint(2, 8)
    swaps = [(rng.randrange(k), rng.randrange(k)) for _ in range(rng.randrange(9))]
    return function(swaps, k) == [order_after(swaps, k).index(row) for row in range(k)]


def realises_phi(function, rng):
    k = rng.randint(2, 8)
    phi = rng.sample(range(k), k)
    rows = order_after([(i, function(phi, i)) for i in range(k)], k)
    return [phi[row] for row in rows] == list(range(k))


def maximises(function, rng):
    n, k = rng.choice([(1, 3), (2, 2), (2, 6), (3, 3), (6, 2)])
    table = [rng.choices(range(1, 20), k=k) for _ in range(n)]
    sizes = [sum(column) for column in zip(*table, strict=True)]

    def total(answers):
        return sum(row[y] / sizes[y] for row, y in zip(table, answers, strict=True))

    best = max(map(total, itertools.product(range(k), repeat=n)))
    return math.isclose(total(function(table)), best)


JUDGES = {
    1: ("exactitude_equilibree", scores_a_sample),
    4: ("est_cca", knows_a_cca),
    6: ("score", scores_two_classes),
    8: ("arrivees", follows_the_rows),
    10: ("psi", realises_phi),
    12: ("maximiseur", maximises),
}


def is_right(number, cell):
    name, judge = JUDGES[number]
    namespace = {"itertools": itertools}
    exec(cell, namespace)

    def function(*arguments):
        budget = iter(range(5000))

        def count(*_):
            assert next(budget, None) is not None, "An endless loop."
            return count

        previous = sys.gettrace()
        sys.settrace(count)
        try:
            return namespace[name](*copy.deepcopy(arguments))
        finally:
            sys.settrace(previous)

    rng = random.Random(0)
    try:
        return all(judge(function, rng) for _ in range(500))
    except Exception:
        return False


@pytest.mark.parametrize("number", JUDGES)
def test_a_mutant_is_accepted_only_if_it_is_right(submit, solutions, number):
    changed = list(mutants(solutions[number]))
    cells = [solutions[number], *random.Random(0).sample(changed, min(len(changed), 40))]
    truths = [is_right(number, cell) for cell in cells]
    assert truths[0]
    assert truths.count(False) >= 8
    for cell, truth in zip(cells, truths, strict=True):
        assert ("C’est juste" in submit(number, cell)) == truth, cell
