"""Random laws, and brute-force answers that share no code with the package."""

import itertools
import math
from collections import Counter
from fractions import Fraction

from hypothesis import strategies as st


@st.composite
def weights(draw, inputs=(1, 4), labels=(2, 3)):
    """Draw the weights of a law, with X and Y independent about half of the time."""
    size, k = draw(st.integers(*inputs)), draw(st.integers(*labels))
    column = st.lists(st.integers(0, 4), min_size=size, max_size=size).filter(any)
    if draw(st.booleans()):
        shared = draw(column)
        columns = [
            [scale * w for w in shared] for scale in (draw(st.integers(1, 5)) for _ in range(k))
        ]
    else:
        columns = [draw(column) for _ in range(k)]
    return {(x, y): columns[y][x] for x in range(size) for y in range(k)}


@st.composite
def weights_and_classifier(draw, **sizes):
    w = draw(weights(**sizes))
    inputs, labels = sets(w)
    return w, {x: draw(st.sampled_from(labels)) for x in inputs}


def sets(w):
    return sorted({x for x, _ in w}), sorted({y for _, y in w})


def every_classifier(w):
    inputs, labels = sets(w)
    for answers in itertools.product(labels, repeat=len(inputs)):
        yield dict(zip(inputs, answers, strict=True))


def subsets(values):
    return [c for size in range(len(values) + 1) for c in itertools.combinations(values, size)]


def mass(w, xs, ys):
    return sum(w.get((x, y), 0) for x in xs for y in ys)


def probability(w, xs, ys):
    return Fraction(mass(w, xs, ys), sum(w.values()))


def independent(w):
    """Apply the definition, to every pair of events."""
    inputs, labels = sets(w)
    total = mass(w, inputs, labels)
    return all(
        mass(w, a, b) * total == mass(w, a, labels) * mass(w, inputs, b)
        for a in subsets(inputs)
        for b in subsets(labels)
    )


def pushed(w, f):
    image = Counter()
    for (x, y), weight in w.items():
        image[f[x], y] += weight
    return image


def score(w, f):
    right, sizes = Counter(), Counter()
    for (x, y), weight in w.items():
        sizes[y] += weight
        right[y] += weight * (f[x] == y)
    return sum(Fraction(right[y], sizes[y]) for y in sizes) / len(sizes)


def sample_score(y_true, y_pred):
    pairs = Counter(zip(y_true, y_pred, strict=True))
    return sum(Fraction(pairs[y, y], n) for y, n in Counter(y_true).items()) / len(set(y_true))


def g_order(y_true, y_pred):
    """Give an integer that ranks tables of equal margins exactly as the G statistic does."""
    return math.prod(n**n for n in Counter(zip(y_true, y_pred, strict=True)).values())


def exact_pvalue(statistic, y_true, y_pred):
    shuffles, seen = set(itertools.permutations(y_pred)), statistic(y_true, y_pred)
    return Fraction(sum(statistic(y_true, p) >= seen for p in shuffles), len(shuffles))
