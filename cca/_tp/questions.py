"""The lab's questions. Each check tests what an answer must do, and holds no model answer."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any

import numpy as np

from .. import (
    JointLaw,
    balanced_accuracy,
    best_relabelling,
    classifiers,
    is_cca,
    maximiser,
    printed_transpositions,
    simulate_rows,
)
from . import cases, figures, mistakes, reading
from .cases import Table
from .marking import Question
from .mistakes import Case, Mistakes
from .reading import Refusal, brief
from .running import Function

Check = Callable[..., str]

# The page states these data too.
HARVEST = {"bon": 80, "moyen": 15, "mauvais": 5}
DIE = {"bon": 5, "moyen": 3, "mauvais": 2}
CONFUSED = [[2, 1, 6, 1], [5, 3, 1, 2], [1, 1, 2, 4], [2, 5, 1, 3]]
SOUNDS = [[44, 2, 0], [24, 6, 1], [9, 5, 1], [3, 2, 3]]

PATIENCE = 1  # Seconds after which ψ is spared the larger permutations: it need not be quick.

QUESTIONS: dict[int, Question] = {}


def question(*names: str, hint: str) -> Callable[[Check], Check]:
    """Number a check, in the order of this file."""

    def add(check: Check) -> Check:
        number = len(QUESTIONS) + 1
        QUESTIONS[number] = Question(check, names, hint)
        return check

    return add


def _try_all(ask: Callable[..., Any], tried: Sequence[Case], fault: str, known: Mistakes) -> None:
    """Refuse the first wrong result. The fault has a field for each argument, then one for it."""
    for arguments, right in tried:
        given = ask(*arguments)
        if not mistakes.same(given, right):
            shown = map(brief, (*arguments, given))  # Whole: the fault may be in the last digits.
            raise Refusal(fault.format(*shown), mistakes.hint(known, ask, tried))


def _score(table: Table, answers: Sequence[int]) -> Fraction:
    sizes = [sum(column) for column in zip(*table, strict=True)]
    shares = (Fraction(row[y], sizes[y]) for row, y in zip(table, answers, strict=True))
    return sum(shares, Fraction()) / len(sizes)


def _accuracy(law: JointLaw, f: dict[Any, Any]) -> Fraction:
    return sum((law.probability(x, y) for x, y in f.items()), Fraction())


@cache
def _scored_samples() -> list[Case]:
    scored: list[Case] = []
    for labels, predictions in cases.samples():
        weights = [1 / labels.count(y) for y in labels]  # Each class weighs 1 in all.
        score = np.average(np.equal(labels, predictions), weights=weights)
        scored.append(((labels, predictions), float(score)))
    return scored


@question(
    "exactitude_equilibree()",
    hint="Pour chaque classe de set(etiquettes), calculez la proportion de bonnes réponses parmi "
    "les positions qui portent cette étiquette. Faites ensuite la moyenne.",
)
def _mean_recall(function: Function) -> str:
    ask = partial(function.ask, reading.number)
    fault = "Pour les étiquettes {} et les prédictions {}, vous trouvez {}."
    _try_all(ask, _scored_samples(), fault, mistakes.OF_MEAN_RECALL)
    return "Chaque classe pèse autant que les autres, même si elle est rare."


@question(
    "devin()", hint="random.choice tire un terme d’une liste ; random.choices prend des poids."
)
def _guesser(function: Function) -> str:
    read = partial(reading.word, words=HARVEST)
    lots = 200
    n_rows = lots * sum(HARVEST.values())
    # Asked ahead, since simulate_rows would wrap a refusal in an error of its own.
    answers = iter([function.ask(read) for _ in range(n_rows)])
    law = JointLaw.product({"rien": 1}, HARVEST)
    simulated = simulate_rows(law, lambda _: next(answers), HARVEST, n_replicates=lots, rng=0)
    figures.scores(simulated)
    return "Changez maintenant ses habitudes : lequel des deux scores bouge, en moyenne ?"


def _check_decimal(answer: Any, name: str, exact: Fraction, hint: str) -> None:
    given = reading.number(answer, name)
    if round(given, 3) == round(float(exact), 3):
        return
    if abs(given - exact) < 0.01 and given == round(given, 2):
        hint = "Gardez trois décimales."
    elif abs(given - 100 * exact) < 1:
        hint = "On attend une probabilité, entre 0 et 1, et non un pourcentage."
    raise Refusal(f"{name} ne vaut pas {given:g}.", hint)


@question(
    "exactitude",
    "equilibree",
    "record",
    hint="Par indépendance, P(Ŷ = y et Y = y) est un produit. Que vaut alors P(Ŷ = y | Y = y) ?",
)
def _expected_scores(accuracy: Any, balanced: Any, record: Any) -> str:
    law = JointLaw.product(DIE, HARVEST)
    identity = {y: y for y in DIE}
    hint = "L’exactitude est la somme des trois P(Ŷ = y et Y = y)."
    _check_decimal(accuracy, "exactitude", _accuracy(law, identity), hint)
    hint = "C’est la moyenne des trois rappels. Savoir que Y = y change-t-il la loi de Ŷ ?"
    _check_decimal(balanced, "equilibree", balanced_accuracy(law, identity), hint)
    highest = max(_accuracy(law, f) for f in classifiers(law))
    hint = "L’exactitude d’un devin est une moyenne pondérée des trois P(Y = y)."
    _check_decimal(record, "record", highest, hint)
    return "Les habitudes du devin décident de son exactitude, et d’elle seule."


@cache
def _judged_tables() -> list[Case]:
    tables = cases.confusion_tables()
    return [((table,), JointLaw.from_table(table).is_independent()) for table in tables]


@question(
    "est_cca()",
    hint="Écrivez l’indépendance pour une case, avec les totaux de sa ligne, de sa colonne et du "
    "tableau. Cette égalité doit être exacte dans toutes les cases.",
)
def _independence(function: Function) -> str:
    ask = partial(function.ask, reading.truth)
    fault = "Pour le tableau {}, votre fonction répond {}, à tort."
    _try_all(ask, _judged_tables(), fault, mistakes.OF_INDEPENDENCE)
    return "Il faut une égalité par case, alors que le score ne regarde que la diagonale."


@question(
    "predictions",
    hint="Le score ne dépend que du nombre de bonnes réponses. Fixez ce nombre, puis choisissez "
    "les erreurs pour qu’elles trahissent l’étiquette.",
)
def _counterexample(answer: Any) -> str:
    predictions = reading.indices(answer, "predictions", length=9, bound=3)
    f = dict(enumerate(predictions))
    law = JointLaw({(x, x % 3): 1 for x in f})
    score = balanced_accuracy(law, f)
    if score != Fraction(1, 3):
        hint = "Chaque bonne réponse ajoute 1/9 au score. Combien en faut-il ?"
        raise Refusal(f"Ce classifieur obtient {score}, et non 1/3.", hint)
    if is_cca(law, f):
        hint = "Gardez les bonnes réponses, et modifiez une erreur sans la corriger."
        raise Refusal("Ce classifieur obtient bien 1/3, mais c’est un CCA.", hint)
    witnesses = law.through(f).witnesses()
    prediction, label, joint, product = next(witnesses)
    return (
        f"Il obtient 1/3, et pourtant P(Ŷ = {prediction} et Y = {label}) vaut {joint}, "
        f"alors que le produit des deux probabilités vaut {product}."
    )


@question(
    "score()",
    "contre_exemple_possible",
    hint="Exprimez le rappel de chaque classe en fonction de u ou de v, et faites la moyenne. "
    "Résolvez ensuite score(u, v) = 1/2.",
)
def _two_classes(function: Function, possible: Any) -> str:
    # In seventieths, all these rates are integers.
    ones = {(u, v): [round(70 * u), round(70 * v)] for u, v in cases.rates()}
    tables = {rates: [[70 - n for n in row], row] for rates, row in ones.items()}
    scored = [(rates, float(_score(table, [0, 1]))) for rates, table in tables.items()]
    ask = partial(function.ask, reading.number)
    _try_all(ask, scored, "Pour u = {} et v = {}, vous trouvez {}.", mistakes.OF_TWO_CLASSES)
    at_chance = [tables[rates] for rates, score in scored if score == 0.5]
    counterexample_found = not all(JointLaw.from_table(t).is_independent() for t in at_chance)
    if reading.truth(possible, "contre_exemple_possible") != counterexample_found:
        hint = "Résolvez score(u, v) = 1/2, puis comparez les lois de Ŷ dans les deux classes."
        raise Refusal("La formule est juste, mais pas la conclusion.", hint)
    return "Avec deux classes, le score suffit à reconnaître un CCA."


@question(
    "renommage",
    hint="Quand ce classifieur répond i, quelle est le plus souvent la vraie classe ?",
)
def _relabelling(answer: Any) -> str:
    phi = reading.permutation(answer, "renommage", len(CONFUSED))
    law = JointLaw.from_table(CONFUSED)
    identity = {x: x for x in law.inputs}
    best = best_relabelling(law, identity)
    highest = balanced_accuracy(law, best)
    score = _score(CONFUSED, phi)
    if score == highest:
        start = _score(CONFUSED, range(len(CONFUSED)))
        return f"Le score passe de {start} à {score}, sans rien apprendre de plus sur l’entrée."
    fault = f"Ce renommage obtient {score}, et l’on peut faire mieux."
    if _score(CONFUSED, mistakes.inverse(phi)) == highest:
        raise Refusal(fault, "Attention au sens : le terme d’indice i remplace la réponse i.")
    raise Refusal(fault)


def _final_places(pairs: Sequence[tuple[int, int]], k: int) -> list[int]:
    """Give the place where each row ends. It uses a matrix, so as to be no model answer."""
    rows = list(np.eye(k, dtype=int))  # Row r has its 1 in column r, and keeps it as it moves.
    for i, j in pairs:
        rows[i], rows[j] = rows[j], rows[i]
    place_of_each_one = np.argmax(rows, axis=0)
    return place_of_each_one.tolist()


@cache
def _followed_swaps() -> list[Case]:
    return [(case, _final_places(*case)) for case in cases.swaps()]


@question(
    "arrivees()",
    hint="Suivez une seule ligne : l’échange (a, b) ne la déplace que si elle est en a ou en b.",
)
def _arrivals(function: Function) -> str:
    def ask(pairs: cases.Swaps, k: int) -> list[int]:
        return function.ask(partial(reading.indices, length=k, bound=k), pairs, k)

    fault = "Pour les échanges {} et K = {}, vous trouvez {}."
    _try_all(ask, _followed_swaps(), fault, mistakes.OF_ARRIVALS)
    return "Vous pouvez maintenant mettre une suite d’échanges à l’épreuve."


@question(
    "piege",
    hint="Parcourez itertools.permutations(range(K)) pour de petits K, et suivez les échanges "
    "de psi_imprime avec votre fonction arrivees.",
)
def _trap(answer: Any) -> str:
    phi = reading.permutation(answer, "piege")
    pairs = printed_transpositions(phi)
    reached = _final_places(pairs, len(phi))
    if reached == phi:
        raise Refusal(f"Pour {brief(phi)}, la formule imprimée amène chaque ligne à sa place.")
    if len(phi) <= 10:  # More rows could not be told apart.
        figures.swaps(pairs, phi)
    return f"Les lignes arrivent en {brief(reached)}, au lieu de {brief(phi)}."


@question(
    "psi()",
    hint="Si la ligne attendue est partie d’une place j < i, l’échange numéro j l’a délogée. Où "
    "l’a-t-il envoyée ? Et a-t-elle pu être délogée de nouveau ?",
)
def _repair(function: Function) -> str:
    def ask(phi: list[int], patience: float = math.inf) -> list[int]:
        read = partial(reading.index, bound=len(phi))
        psi = []
        for i in range(len(phi)):
            # Only calls that have ended count here, so an endless loop never passes for slow.
            if function.seconds > patience:
                raise TimeoutError
            psi.append(function.ask(read, phi, i))
        if function.modifies_arguments:
            hint = "Les appels suivants en ont besoin : travaillez sur une copie, list(phi)."
            raise Refusal("Votre fonction modifie la liste phi.", hint)
        return _final_places(list(enumerate(psi)), len(phi))

    fault = "Pour φ = {}, vos échanges amènent les lignes en {}."
    small = [((phi,), phi) for phi in cases.small_permutations()]
    large = [((phi,), phi) for phi in cases.large_permutations()]
    _try_all(ask, small, fault, mistakes.OF_REPAIR)
    try:
        _try_all(partial(ask, patience=PATIENCE), large, fault, [])
    except TimeoutError:
        return (
            "Vos échanges réalisent les permutations essayées, mais votre fonction est trop lente "
            "pour les plus grandes. Peut-elle faire moins de calculs ?"
        )
    return f"Vos échanges réalisent les {len(small + large)} permutations essayées."


def _takes_largest_counts(table: Table, answers: list[int]) -> bool:
    return all(row[y] == max(row) for row, y in zip(table, answers, strict=True))


def _best_score(table: Table) -> Fraction:
    law = JointLaw.from_table(table)
    return balanced_accuracy(law, maximiser(law))


@question(
    "verdicts",
    hint="Pour un son donné, de combien chacune des trois réponses augmente-t-elle la somme des "
    "rappels ?",
)
def _best_by_hand(answer: Any) -> str:
    answers = reading.indices(answer, "verdicts", length=len(SOUNDS), bound=len(HARVEST))
    score = _score(SOUNDS, answers)
    if score < _best_score(SOUNDS):
        hint = mistakes.LARGEST_COUNT if _takes_largest_counts(SOUNDS, answers) else None
        raise Refusal(f"Ce classifieur obtient {float(score):.3f}, et l’on peut faire mieux.", hint)
    n_maps = len(HARVEST) ** len(SOUNDS)
    return f"Il obtient {float(score):.3f}, et aucun des {n_maps} classifieurs ne fait mieux."


@cache
def _solved_tables() -> list[tuple[Table, Fraction]]:
    return [(table, _best_score(table)) for table in cases.input_tables()]


@question(
    "maximiseur()",
    hint="Chaque ligne se décide à part. Refaites le raisonnement de la question 11, en calculant "
    "d’abord le total de chaque colonne.",
)
def _best(function: Function) -> str:
    def ask(table: Table) -> list[int]:
        read = partial(reading.indices, length=len(table), bound=len(table[0]))
        return function.ask(read, table)

    for table, highest in _solved_tables():
        answers = ask(table)
        if _score(table, answers) < highest:
            fault = (
                f"Pour le tableau {brief(table)}, votre liste {brief(answers)} n’est pas optimale."
            )
            # A search fails on a tall table, and a division by the row's total on an empty row.
            plain = [t for t, _ in _solved_tables() if len(t) < 10 and all(map(any, t))]
            if mistakes.always(_takes_largest_counts(t, ask(t)) for t in plain):
                raise Refusal(fault, mistakes.LARGEST_COUNT)
            raise Refusal(fault)
    return "Quelques passages sur le tableau remplacent l’essai de tous les classifieurs."
