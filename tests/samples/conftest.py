"""Spare a simulation the cost of the intervals, which is most of a small test's time."""

import functools

import numpy as np
import pytest

from cca.samples import intervals


@pytest.fixture
def remembered_bounds(monkeypatch):
    """Compute each melded bound once. Small samples have the same hits again and again."""
    melded_bound = intervals.melded_bound

    @functools.cache
    def known(hits, class_counts, tail):
        return melded_bound(np.array(hits), np.array(class_counts), tail)

    def bound(hits, class_counts, tail):
        return known(tuple(hits), tuple(class_counts), tail)

    monkeypatch.setattr(intervals, "melded_bound", bound)


@pytest.fixture
def no_interval(monkeypatch):
    """Leave the interval out, for a test that reads the p-values alone."""
    monkeypatch.setattr(intervals, "interval", lambda *_: (0.0, 1.0))
