"""The formulas for two normal classes, against finite laws that come close to them."""

import itertools
import math
from fractions import Fraction
from statistics import NormalDist

import pytest

import cca

STEP = 0.02
# The middles of the bins. No threshold d/2 that is tried falls on one, so that none is a tie.
POINTS = [(n + 0.5) * STEP for n in range(-350, 500)]

pytestmark = [
    pytest.mark.parametrize("d", [0.4, 1, 2, 3]),
    pytest.mark.parametrize("prior", [0.2, 0.5, 0.7]),
]


def bells(d, prior):
    """Give the law of the number of the bin, and the label."""
    classes = (NormalDist(0), 1 - prior), (NormalDist(d), prior)
    return cca.JointLaw(
        {
            (n, y): round(1e40 * share * bell.pdf(x))
            for y, (bell, share) in enumerate(classes)
            for n, x in enumerate(POINTS)
        }
    )


@pytest.mark.checks("example-bell-curves")
def test_the_maximiser_cuts_half_way_whatever_the_prior(d, prior):
    law = bells(d, prior)
    f = cca.maximiser(law)
    assert f == {n: int(x > d / 2) for n, x in enumerate(POINTS)}
    assert float(cca.balanced_accuracy(law, f)) == pytest.approx(NormalDist().cdf(d / 2), abs=1e-5)


@pytest.mark.checks("example-bell-curves")
def test_the_most_accurate_threshold_follows_the_prior(d, prior):
    law = bells(d, prior)
    # Moving the threshold past a bin wins its points of class 0, and loses those of class 1.
    steps = [law.probability(n, 0) - law.probability(n, 1) for n in law.inputs]
    gains = list(itertools.accumulate(steps))
    best = POINTS[gains.index(max(gains))] + STEP / 2
    assert best == pytest.approx(d / 2 + math.log((1 - prior) / prior) / d, abs=STEP / 2)
    assert max(gains) == sum(step for step in steps if step > 0)  # No other rule does better.


@pytest.mark.checks("example-bell-curves")
def test_a_window_about_the_middle_reads_the_input_and_is_a_cca(d, prior):
    steps = range(-300, 301)  # From the middle, d/2.
    share = Fraction(str(prior))
    classes = (NormalDist(-d / 2), 1 - share), (NormalDist(d / 2), share)
    law = cca.JointLaw(
        {
            (n, y): size * round(1e15 * bell.pdf(n * STEP))
            for y, (bell, size) in enumerate(classes)
            for n in steps
        }
    )
    assert not law.is_independent()
    for radius in 1, 40, 200:
        assert cca.is_cca(law, {n: int(abs(n) <= radius) for n in steps})
        assert not cca.is_cca(law, {n: int(abs(n - 1) <= radius) for n in steps})
