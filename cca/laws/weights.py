"""Read weights as people type them, and scale them to integers."""

import math
from collections.abc import Callable, Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise
from numbers import Rational, Real
from typing import Any

import numpy as np
import pandas as pd

from ..counting.columns import plain
from .dice import SPAN

Weight = int | Fraction | Decimal | float
Weights = Mapping[Any, Weight]  # With Hashable keys, mypy would refuse a dict of strings.
Scale = Callable[[Weights], dict[Any, int]]  # The function whole, or the function rounded.

MAX_TYPED_DIGITS = 10  # A float with more was computed, and stands for some other number.


def whole(weights: Weights) -> dict[Any, int]:
    """Scale weights to integers, which are as exact as fractions and much faster."""
    exact = {key: _exact(weight, key) for key, weight in _as_dict(weights).items()}
    denominators = {int(weight.denominator) for weight in exact.values()}
    common_denominator = math.lcm(*denominators)
    return {key: _times(weight, common_denominator) for key, weight in exact.items()}


def rounded(weights: Weights) -> dict[Any, int]:
    """Scale weights to integers for a simulation, which may round those that were computed."""
    weights = _as_dict(weights)
    if all(_as_typed(weight) is not None for weight in weights.values()):
        return whole(weights)
    floats = [_approximate(weight, key) for key, weight in weights.items()]
    running_totals = list(accumulate(floats, initial=0.0))
    total = running_totals[-1]
    # Every rounded die has the same total, so that many of them need no large denominator.
    ends = [round(part / total * SPAN) for part in running_totals]
    shares = [end - start for start, end in pairwise(ends)]
    return dict(zip(weights, shares, strict=True))


def _as_dict(weights: Weights) -> Mapping[Any, Any]:
    if isinstance(weights, pd.Series):
        if weights.index.has_duplicates:
            raise ValueError("weights names a value twice.")
        # Series.items would widen a float32, and so add digits that nobody typed.
        weights = dict(zip(weights.index, weights.to_numpy(), strict=True))
    if not isinstance(weights, Mapping):
        raise TypeError(f"weights must be a dict, not {type(weights).__name__}. See from_table.")
    if not weights:
        raise ValueError("weights is empty.")
    return weights


def _exact(weight: object, key: Hashable) -> Rational | int:
    exact = _as_typed(weight)
    if exact is None:
        raise TypeError(
            f"The weight of {key!r} is {plain(weight)!r}, which is not exact. "
            'Use counts, decimals of ten digits at most, or Fraction(1, 3), Fraction("0.03").'
        )
    if exact < 0:
        raise ValueError(f"The weight of {key!r} is negative: {exact}.")
    return exact


def _approximate(weight: object, key: Hashable) -> float:
    if not isinstance(weight, Real | Decimal) or not math.isfinite(weight):
        raise TypeError(f"The weight of {key!r} is {plain(weight)!r}, which is no finite number.")
    if weight < 0:
        raise ValueError(f"The weight of {key!r} is negative: {weight}.")
    return float(weight)


def _as_typed(weight: object) -> Rational | int | None:
    """Give the number that was typed, or None if it cannot be known."""
    if isinstance(weight, (int, Rational)):  # An int is a Rational, but is quicker to recognise.
        return weight
    if isinstance(weight, np.bool_):
        return int(weight)
    if isinstance(weight, Decimal) and weight.is_finite():
        return Fraction(weight)
    if isinstance(weight, float | np.floating) and _looks_typed(weight):
        return Fraction(str(weight))
    return None


def _looks_typed(weight: float | np.floating[Any]) -> bool:
    """Say whether a float is a whole number that its type holds exactly, or a short decimal."""
    if not math.isfinite(weight):
        return False
    limits = np.finfo(np.result_type(weight))
    exact_below = 2 ** (limits.nmant + 1)
    if weight % 1 == 0 and abs(weight) < exact_below:
        return True
    shortest = Decimal(str(weight)).normalize()  # The fewest digits that give this float.
    digits = shortest.as_tuple().digits
    return len(digits) <= min(MAX_TYPED_DIGITS, limits.precision)


def _times(weight: Rational | int, multiple: int) -> int:
    """Multiply by a multiple of the denominator, in Python's integers, which cannot overflow."""
    return int(weight.numerator) * multiple // int(weight.denominator)
