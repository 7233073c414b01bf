"""The names of the package's types. ``Any`` stands only where users' own types must pass."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Input = Hashable
Label = Hashable
Array = NDArray[Any]
ColumnLike = Any  # A list, an array, or a column of any library.
TableLike = Any  # The same, or several columns.
ClassCounts = Sequence[int] | Mapping[Any, int]
Method = Literal["proved", "approximate"]  # Of the interval for a difference.
Seed = int | np.random.SeedSequence | np.random.Generator | None
