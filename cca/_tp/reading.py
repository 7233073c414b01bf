"""Read a student's answer in any reasonable form, or refuse it and say what was expected."""

import math
import reprlib
from collections.abc import Collection, KeysView, Mapping, Sequence, ValuesView
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

_BRIEF = reprlib.Repr()
_BRIEF.maxlist = 30  # A student must be able to try the case again.
LONGEST = 1000  # No answer is read further: an iterator may be endless, and a range huge.
Array = np.ndarray | pd.Series | pd.Index

BOOLEANS = "Python écrit True et False, avec une majuscule et sans guillemets."
POINT = "Une virgule sépare deux valeurs. Un nombre décimal s’écrit avec un point : 0.25."


class Refusal(Exception):
    """What is wrong with an answer, and a hint if there is a better one than the question's."""

    def __init__(self, fault: str, hint: str | None = None) -> None:
        self.fault = fault
        self.hint = hint


class Missing(Refusal):
    """There is no answer yet."""


def brief(value: object) -> str:
    return _BRIEF.repr(value)


def _plain(value: Any) -> Any:
    """Take a lone value out of its NumPy or pandas wrapping."""
    if isinstance(value, Array | np.generic) and value.size == 1:
        return value.item()
    return value


def _misshapen(value: Any, name: str, expected: str, for_text: str | None) -> Refusal:
    """Refuse what should have been a single value, with a hint on its form if that is at fault."""
    hint = None
    if isinstance(value, str):
        hint = for_text
    elif isinstance(value, list) and len(value) == 1:
        hint = "C’est une liste : prenez-en le premier terme, avec [0]."
    elif isinstance(value, Collection):
        hint = "On attend ici une seule valeur."
    elif callable(value):
        hint = "C’est une fonction : pour l’appeler, il faut des parenthèses."
    return Refusal(f"{name} doit être {expected}, et non {brief(value)}.", hint)


def number(value: Any, name: str) -> float:
    value = _plain(value)
    if isinstance(value, tuple) and value and all(isinstance(part, Real) for part in value):
        raise Refusal(f"{name} doit être un nombre, et non {brief(value)}.", POINT)
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        for_text = "Un nombre s’écrit sans guillemets, comme 0.25 ou 1 / 4."
        raise _misshapen(value, name, "un nombre", for_text)
    try:
        result = float(value)
    except (OverflowError, ValueError):
        raise Refusal(f"{name} ne peut pas valoir {brief(value)}.") from None
    if not math.isfinite(result):
        hint = "Cherchez une division par zéro, ou la moyenne d’une liste vide."
        raise Refusal(f"{name} vaut {result}, qui n’est pas un nombre.", hint)
    return result


def truth(value: Any, name: str) -> bool:
    value = _plain(value)
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    raise _misshapen(value, name, "True ou False", BOOLEANS)


def word(value: Any, name: str, words: Collection[str]) -> str:
    value = _plain(value)
    if isinstance(value, str) and value in words:
        return value
    *others, last = (f'"{word}"' for word in words)
    is_close = str(value).strip().lower() in words
    for_text = "Écrivez ce mot tel quel, en minuscules." if is_close else None
    raise _misshapen(value, name, f"{', '.join(others)} ou {last}", for_text)


def index(value: Any, name: str, bound: int) -> int:
    value = _plain(value)
    if isinstance(value, Real) and value in range(bound):
        return int(value)  # type: ignore[call-overload]
    for_text = "On attend un numéro, écrit sans guillemets."
    raise _misshapen(value, name, f"un entier de 0 à {bound - 1}", for_text)


def _items(value: Any, name: str) -> list[Any]:
    if isinstance(value, Array):
        value = value.tolist()
    if isinstance(value, Mapping):
        places = range(len(value))
        if set(value) == set(places):
            value = [value[place] for place in places]
    if isinstance(value, str) or not isinstance(value, Sequence | KeysView | ValuesView):
        hint = "Une liste s’écrit entre crochets, avec des virgules entre ses termes."
        raise Refusal(f"{name} doit être une liste, et non {brief(value)}.", hint)
    items = list(islice(value, LONGEST + 1))
    if len(items) > LONGEST:
        raise Refusal(f"{name} a plus de {LONGEST} termes : c’est trop.")
    if not items or any(item is ... for item in items):
        raise Missing(f"{name} est une liste vide ou à compléter.")
    if len(items) == 1 and isinstance(items[0], list | tuple | range):
        raise Refusal(f"{name} est une liste dans une liste.", "Ôtez une paire de crochets.")
    return items


def indices(value: Any, name: str, length: int, bound: int) -> list[int]:
    items = _items(value, name)
    if len(items) != length:
        raise Refusal(f"{name} doit être de longueur {length}, et non {len(items)}.")
    return [index(item, "Chaque terme de la liste", bound) for item in items]


def permutation(value: Any, name: str, length: int | None = None) -> list[int]:
    items = _items(value, name)
    length = length or len(items)
    images = indices(items, name, length, bound=length)
    if len(set(images)) < length:
        hint = f"Chacun des entiers de 0 à {length - 1} doit y figurer une fois, et une seule."
        raise Refusal(f"{brief(images)} n’est pas une permutation.", hint)
    return images
