"""Read a student's answer in any reasonable form, or refuse it and say what was expected."""

import math
import reprlib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

_BRIEF = reprlib.Repr()
_BRIEF.maxlist = 10
LONGEST = 1000  # No answer is read further: an iterator may be endless, and a range huge.


class Refusal(Exception):
    """What is wrong with an answer, and a hint if there is a better one than the question's."""

    def __init__(self, fault: str, hint: str | None = None) -> None:
        self.fault = fault
        self.hint = hint


class Missing(Refusal):
    """There is no answer yet."""


def brief(value: object) -> str:
    return _BRIEF.repr(value)


def number(value: Any, name: str) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            result = float(value)
        except (OverflowError, ValueError):
            result = math.nan
        if math.isfinite(result):
            return result
    hint = "Un nombre s’écrit 0.25, avec un point et sans guillemets, ou bien 1 / 4."
    raise Refusal(f"{name} doit être un nombre, et non {brief(value)}.", hint)


def truth(value: Any, name: str) -> bool:
    if isinstance(value, int | np.bool_ | np.integer) and value in (0, 1):
        return bool(value)
    hint = "Ces deux mots s’écrivent avec une majuscule et sans guillemets."
    raise Refusal(f"{name} doit être True ou False, et non {brief(value)}.", hint)


def index(value: Any, name: str, bound: int) -> int:
    if isinstance(value, Real | np.bool_) and value in range(bound):
        return int(value)  # type: ignore[arg-type]
    raise Refusal(f"{name} doit être un entier de 0 à {bound - 1}, et non {brief(value)}.")


def _items(value: Any, name: str) -> list[Any]:
    if isinstance(value, np.ndarray | pd.Series):
        value = value.tolist()
    if isinstance(value, Mapping):
        places = range(len(value))
        if set(value) == set(places):
            return [value[place] for place in places]
    if isinstance(value, str) or not isinstance(value, Sequence):
        hint = "Une liste s’écrit entre crochets, avec des virgules entre ses termes."
        raise Refusal(f"{name} doit être une liste, et non {brief(value)}.", hint)
    items = list(islice(value, LONGEST))
    if not items or any(item is ... for item in items):
        raise Missing(f"{name} est une liste vide ou à compléter.")
    return items


def indices(value: Any, name: str, length: int, bound: int) -> list[int]:
    items = _items(value, name)
    if len(items) != length:
        raise Refusal(f"{name} doit avoir {length} termes, et non {len(items)}.")
    return [index(item, "Chaque terme de la liste", bound) for item in items]


def permutation(value: Any, name: str, length: int | None = None) -> list[int]:
    items = _items(value, name)
    length = length or len(items)
    images = indices(items, name, length, bound=length)
    if len(set(images)) < length:
        hint = f"Chacun des entiers de 0 à {length - 1} doit y figurer une fois, et une seule."
        raise Refusal(f"{brief(images)} n’est pas une permutation.", hint)
    return images
