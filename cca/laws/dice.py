"""Loaded dice, which draw the inputs of a class and the answers of a randomised classifier."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from ..vocabulary import Array

Die = Mapping[int, int]  # The weight of each face.

SPAN = 2**40  # A probability is rounded to one part in this many.


class Dice:
    """Several dice, laid end to end on a line, so that one search rolls any mixture of them.

    Each die takes a length ``SPAN``, which its faces share in proportion to their weights.
    """

    def __init__(self, dice: Sequence[Die]) -> None:
        ends = []
        faces: list[int] = []
        for place, die in enumerate(dice):
            start = place * SPAN
            total = sum(die.values())
            for running_total in accumulate(die.values()):
                length = running_total * SPAN // total
                ends.append(start + length)
            faces.extend(die)
        self._ends = np.array(ends)
        self._faces = np.array(faces)

    def roll(self, which: Array, rng: np.random.Generator) -> Array:
        """Roll the die numbered ``which[i]`` for each i, independently."""
        points = which * SPAN + rng.integers(SPAN, size=which.shape)
        places = self._ends.searchsorted(points, side="right")
        return self._faces[places]
