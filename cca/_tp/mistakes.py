"""The mistakes that have a hint of their own, and how to recognise them.

One wrong result can have many causes. So a mistake is named only if it accounts for what the
student's function gives on every case.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from .cases import NEARLY_INDEPENDENT, Table
from .reading import Refusal

# Takes the right result and the arguments, and gives the wrong result, or None if it cannot tell.
Mistake = Callable[..., Any]
Mistakes = list[tuple[Mistake, str]]
Case = tuple[Sequence[Any], Any]  # The arguments, and the right result.


def same(given: Any, expected: Any) -> bool:
    """Allow the error of floating point, and no more."""
    if not isinstance(given, float):
        return bool(given == expected)
    error = abs(given - expected)
    if error > 2e-7:
        return False
    is_float32 = float(np.float32(given)) == given
    return is_float32 or error < 2e-14


def always(observations: Iterable[bool]) -> bool:
    """Say whether all hold. A call that fails here must not hide the fault already found."""
    try:
        return all(observations)
    except Refusal:
        return False


def hint(mistakes: Mistakes, ask: Callable[..., Any], cases: Sequence[Case]) -> str | None:
    for mistake, words in mistakes:
        foreseen = ((arguments, mistake(right, *arguments)) for arguments, right in cases)
        if always(wrong is None or same(ask(*arguments), wrong) for arguments, wrong in foreseen):
            return words
    return None


def _accuracy(_: float, labels: list[Any], predictions: list[Any]) -> float:
    return float(np.mean(np.equal(labels, predictions)))


def _sum_of_recalls(right: float, labels: list[Any], _: list[Any]) -> float:
    return right * len(set(labels))


def _predictions_as_classes(right: float, labels: list[Any], predictions: list[Any]) -> float:
    return _sum_of_recalls(right, labels, predictions) / len({*labels, *predictions})


def _precision(_: float, labels: list[Any], predictions: list[Any]) -> float | None:
    if set(labels) != set(predictions):
        return None
    pairs = zip(labels, predictions, strict=True)
    return sum((y == z) / predictions.count(z) for y, z in pairs) / len(set(labels))


def _rounded(digits: int) -> Mistake:
    def mistake(right: float, *_: Any) -> float | None:
        below, above = round(right - 1e-15, digits), round(right + 1e-15, digits)
        return below if below == above else None  # A half may go either way.

    return mistake


def _empty_row_refused(right: bool, table: Table) -> bool:
    return right and all(any(row) for row in table)


def _inexact_division(right: bool, table: Table) -> bool | None:
    total = sum(map(sum, table))
    is_power_of_two = total.bit_count() == 1
    return None if right and not is_power_of_two else right


def _tolerance(right: bool, table: Table) -> bool | None:
    return None if table in NEARLY_INDEPENDENT else right


def inverse(phi: Sequence[int], *_: Any) -> list[int]:
    return np.argsort(phi).tolist()


ROUNDED: Mistakes = [(_rounded(n), "N’arrondissez pas le résultat.") for n in range(1, 14)]
OF_MEAN_RECALL: Mistakes = [
    (_accuracy, "C’est l’exactitude ordinaire. Chaque classe doit compter une seule fois."),
    (_sum_of_recalls, "C’est la somme des rappels, et non leur moyenne."),
    (
        _predictions_as_classes,
        "Une valeur qui ne figure que dans predictions n’est pas une classe.",
    ),
    (
        _precision,
        "Un rappel se calcule parmi les individus de même étiquette, et non de même prédiction.",
    ),
    *ROUNDED,
]
OF_INDEPENDENCE: Mistakes = [
    (_empty_row_refused, "Un CCA peut ne jamais prédire une classe : sa ligne est alors nulle."),
    (_inexact_division, "Une division arrondit, et fausse les égalités. Restez dans les entiers."),
    (_tolerance, "L’égalité doit être exacte, sans tolérance. Restez dans les entiers."),
]
OF_TWO_CLASSES: Mistakes = [
    (
        lambda _, u, v: (u + v) / 2,
        "Le rappel de la classe 0 est la probabilité de répondre 0 quand Y = 0.",
    ),
    (lambda right, *_: 2 * right, "C’est la somme des rappels, et non leur moyenne."),
    *ROUNDED,
]
OF_ARRIVALS: Mistakes = [
    (
        inverse,
        "C’est la permutation inverse. Votre liste donne-t-elle la place de chaque ligne, ou la "
        "ligne de chaque place ? Et les échanges portent-ils sur des places, dans l’ordre ?",
    )
]
OF_REPAIR: Mistakes = [
    (inverse, "Vos échanges réalisent l’inverse de φ. Suivez-les à la main sur [1, 2, 0].")
]
LARGEST_COUNT = (
    "Choisir le plus grand effectif maximise l’exactitude ordinaire. Ici, un individu d’une classe "
    "rare pèse davantage."
)
