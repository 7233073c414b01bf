"""Read the arguments that are not data: sizes, confidence and seeds."""

from collections.abc import Mapping, Sequence
from numbers import Integral, Real

import numpy as np
import pandas as pd

from ..vocabulary import ClassCounts, Label, Seed
from .columns import read_counts
from .messages import named, warn


def read_positive(number: object, name: str, limit: int | None = None) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < 1:
        raise ValueError(f"{name} must be a positive integer, not {number!r}.")
    if limit and int(number) > limit:
        raise ValueError(f"{name} is {number:,}, past the limit of {limit:,}. Work in batches.")
    return int(number)


def read_confidence(confidence: object) -> float:
    if not isinstance(confidence, Real) or not 0 < (level := float(confidence)) < 1:
        raise ValueError(f"confidence must lie strictly between 0 and 1, not {confidence!r}.")
    if level < 0.5:
        warn(f"confidence is below one half. For α = {level:g}, pass confidence={1 - level:.12g}.")
    return level


def read_rng(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(f"rng must be a seed of 0 or more, or a Generator, not {rng!r}.") from None


def read_class_counts(counts: ClassCounts, labels: Sequence[Label], name: str) -> list[int]:
    """Give a count for each label, in order. A dict or a Series is matched by label."""
    if isinstance(counts, Mapping | pd.Series):
        if len(keys := list(counts.keys())) != len(labels) or set(keys) != set(labels):
            raise ValueError(f"{name} must name each of {named(labels)} once, not {named(keys)}.")
        counts = list(map(dict(counts.items()).__getitem__, labels))
    if len(sizes := read_counts(counts, name).tolist()) != len(labels):
        raise ValueError(f"{name} needs one count for each of {named(labels)}, not {len(sizes)}.")
    return sizes
