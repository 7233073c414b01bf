"""The lab's questions. Each check tests what an answer must do, and holds no model answer."""

import itertools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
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
from . import figures, reading
from .marking import Question
from .reading import Refusal, brief

Function = Callable[..., Any]
Table = list[list[int]]

# The page states these data too.
HARVEST = {"bon": 80, "moyen": 15, "mauvais": 5}
DIE = {"bon": 5, "moyen": 3, "mauvais": 2}
CONFUSED = [[2, 1, 6, 1], [5, 3, 1, 2], [1, 1, 2, 4], [2, 5, 1, 3]]
SOUNDS = [[44, 2, 0], [24, 6, 1], [9, 5, 1], [3, 2, 3]]

QUESTIONS: dict[int, Question] = {}


def question(*names: str, hint: str) -> Callable[[Function], Function]:
    """Number a check, in the order of this file."""

    def add(check: Function) -> Function:
        number = len(QUESTIONS) + 1
        QUESTIONS[number] = Question(check, names, hint)
        return check

    return add


def _close(given: float, exact: Fraction | float) -> bool:
    return math.isclose(given, exact, abs_tol=0.001)


def _score(table: Table, answers: Sequence[int]) -> Fraction:
    law = JointLaw.from_table(table)
    f = dict(enumerate(answers))
    return balanced_accuracy(law, f)


def _inverse(phi: Sequence[int]) -> list[int]:
    return np.argsort(phi).tolist()


def _accuracy(law: JointLaw, f: dict[Any, Any]) -> Fraction:
    return sum((law.probability(x, y) for x, y in f.items()), Fraction())


@question(
    "exactitude_equilibree()",
    hint="Pour chaque classe de set(etiquettes), ne gardez que les positions qui portent cette "
    "étiquette, et comptez-y les bonnes réponses.",
)
def _mean_recall(function: Function) -> str:
    rng = np.random.default_rng(0)
    cases: list[tuple[list[Any], list[Any]]] = [
        ([0, 0, 0, 1], [0, 1, 1, 1]),
        (["bon", "bon", "moyen"], ["bon", "bon", "bon"]),
    ]
    for k in 3, 4, 5:
        repeats = rng.integers(k, size=5).tolist()
        labels = [*range(k), *repeats]
        predictions = rng.integers(k, size=len(labels)).tolist()
        cases.append((labels, predictions))
    for labels, predictions in cases:
        given = reading.number(function(labels, predictions), "Le résultat")
        law = JointLaw.from_samples(predictions, labels)
        identity = {x: x for x in law.inputs}
        exact = balanced_accuracy(law, identity)
        if _close(given, exact):
            continue
        fault = f"Pour les étiquettes {labels} et les prédictions {predictions}, "
        fault += f"vous trouvez {given:.3g}."
        if _close(given, _accuracy(law, identity)):
            raise Refusal(fault, "C’est l’exactitude ordinaire. Traitez chaque classe à part.")
        if _close(given, exact * len(law.labels)):
            raise Refusal(fault, "C’est la somme des rappels, et non leur moyenne.")
        raise Refusal(fault)
    return "Chaque classe pèse autant que les autres, même si elle est rare."


@question(
    "devin()", hint="random.choice tire un terme d’une liste ; random.choices prend des poids."
)
def _guesser(function: Function) -> str:
    def guess() -> str:
        answer = function()
        if isinstance(answer, str) and answer in HARVEST:
            return str(answer)
        fault = f'Votre devin répond {brief(answer)}, au lieu de "bon", "moyen" ou "mauvais".'
        if isinstance(answer, list):
            raise Refusal(fault, "random.choices renvoie une liste : prenez-en le premier terme.")
        raise Refusal(fault)

    lots = 200
    n_rows = lots * sum(HARVEST.values())
    # Asked ahead, since simulate_rows would wrap a refusal in an error of its own.
    answers = iter([guess() for _ in range(n_rows)])
    law = JointLaw.product({"rien": 1}, HARVEST)
    simulated = simulate_rows(law, lambda _: next(answers), HARVEST, n_replicates=lots, rng=0)
    figures.scores(simulated)
    return "Changez maintenant ses habitudes : laquelle des deux moyennes bouge ?"


@question(
    "exactitude",
    "equilibree",
    "record",
    hint="Par indépendance, P(Ŷ = y et Y = y) est un produit. Que vaut alors P(Ŷ = y | Y = y) ?",
)
def _expected_scores(accuracy: Any, balanced: Any, record: Any) -> str:
    law = JointLaw.product(DIE, HARVEST)
    identity = {y: y for y in DIE}
    accuracy = reading.number(accuracy, "exactitude")
    if not _close(accuracy, _accuracy(law, identity)):
        hint = "Additionnez les trois P(Ŷ = y et Y = y), et gardez trois décimales."
        raise Refusal("La valeur de exactitude n’est pas la bonne.", hint)
    balanced = reading.number(balanced, "equilibree")
    if not _close(balanced, balanced_accuracy(law, identity)):
        hint = "Savoir que Y = y change-t-il la loi de Ŷ ? Gardez trois décimales."
        raise Refusal("exactitude est juste, mais pas equilibree.", hint)
    highest = max(_accuracy(law, f) for f in classifiers(law))
    record = reading.number(record, "record")
    if not _close(record, highest):
        hint = "L’exactitude d’un devin est une moyenne pondérée des trois P(Y = y)."
        raise Refusal("Seul record est à revoir.", hint)
    return "Les habitudes du devin décident de son exactitude, et d’elle seule."


@question(
    "est_cca()",
    hint="Comparez chaque case au produit des totaux de sa ligne et de sa colonne. Restez dans les "
    "entiers : une division arrondit, et fausse les égalités.",
)
def _independence(function: Function) -> str:
    rng = np.random.default_rng(0)
    tables = [[[2, 2], [2, 2]], [[3, 1], [1, 3]], [[6, 2], [3, 1]], [[9, 1], [0, 0]]]
    for k in 3, 3, 4, 5:
        product = np.outer(rng.integers(1, 8, k), rng.integers(1, 8, k))
        tables.append(product.tolist())
        product[-1, -2] += 1  # One cell off the diagonal is enough to break independence.
        tables.append(product.tolist())
    # Independent on the diagonal, and along the first row and column, but not in every cell.
    tables.append([[1, 1, 1, 1], [2, 2, 3, 1], [3, 2, 3, 4], [4, 5, 3, 4]])
    for table in tables:
        given = reading.truth(function(table), "Le résultat")
        if given != JointLaw.from_table(table).is_independent():
            raise Refusal(f"Pour le tableau {table}, votre fonction répond {given}, à tort.")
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
    hint="Le rappel de la classe 0 est la probabilité de répondre 0 quand Y = 0.",
)
def _two_classes(function: Function, possible: Any) -> str:
    counterexample_found = False
    # u and v are counted in fifths, so that the table holds integers.
    fifths = [1, 4, 0, 3, 5]  # Not 0 first: a failure at u = v = 0 would tell the student little.
    for u, v in itertools.product(fifths, repeat=2):
        table = [[5 - u, 5 - v], [u, v]]
        exact = _score(table, [0, 1])
        given = reading.number(function(u / 5, v / 5), "Le résultat")
        if not _close(given, exact):
            raise Refusal(f"Pour u = {u / 5} et v = {v / 5}, vous trouvez {given:.3g}.")
        if exact == Fraction(1, 2) and not JointLaw.from_table(table).is_independent():
            counterexample_found = True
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
    if _score(CONFUSED, _inverse(phi)) == highest:
        raise Refusal(fault, "Attention au sens : le terme d’indice i remplace la réponse i.")
    raise Refusal(fault)


def _final_places(pairs: Sequence[tuple[int, int]], k: int) -> list[int]:
    """Give the place where each row ends. It uses a matrix, so as to be no model answer."""
    matrix = np.eye(k, dtype=int)  # Row r has its 1 in column r, and keeps it there as it moves.
    for i, j in pairs:
        matrix[[i, j]] = matrix[[j, i]]
    place_of_each_one = matrix.argmax(axis=0)
    return place_of_each_one.tolist()


@question(
    "arrivees()",
    hint="Suivez une seule ligne : l’échange (a, b) ne la déplace que si elle est en a ou en b.",
)
def _arrivals(function: Function) -> str:
    rng = np.random.default_rng(0)
    cases = [([(0, 1)], 3), ([(0, 1), (1, 2)], 3), ([(1, 1)], 2), ([], 2)]
    for k in 4, 5, 6, 7:
        drawn = rng.integers(k, size=(k, 2)).tolist()
        pairs = [(i, j) for i, j in drawn]
        cases.append((pairs, k))
    for pairs, k in cases:
        given = reading.indices(function(pairs, k), "Le résultat", length=k, bound=k)
        exact = _final_places(pairs, k)
        if given == exact:
            continue
        fault = f"Pour les échanges {pairs} et K = {k}, vous trouvez {given}."
        if given == _inverse(exact):
            hint = (
                "C’est la permutation inverse : on demande la place de chaque ligne, et non la "
                "ligne qui occupe chaque place."
            )
            raise Refusal(fault, hint)
        raise Refusal(fault)
    return "Vous pouvez maintenant mettre une suite d’échanges à l’épreuve."


@question(
    "piege",
    hint="Parcourez itertools.permutations(range(K)) pour de petits K, et comparez chaque "
    "permutation à ce que donne votre fonction arrivees.",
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
    rng = np.random.default_rng(0)
    small = [list(phi) for k in range(2, 6) for phi in itertools.permutations(range(k))]
    # A long cycle defeats any fixed number of steps.
    large = [rng.permutation(9).tolist(), [*range(1, 30), 0], [29, *range(29)]]
    for phi in small + large:
        k = len(phi)
        psi = [reading.index(function(phi, i), "Le résultat", bound=k) for i in range(k)]
        pairs = list(enumerate(psi))
        reached = _final_places(pairs, k)
        if reached != phi:
            raise Refusal(
                f"Pour φ = {brief(phi)}, vos échanges {brief(pairs)} amènent les lignes en "
                f"{brief(reached)}."
            )
    return f"Vos échanges réalisent les {len(small + large)} permutations essayées."


def _check_optimal(table: Table, answers: list[int], subject: str) -> Fraction:
    law = JointLaw.from_table(table)
    score = _score(table, answers)
    if score == balanced_accuracy(law, maximiser(law)):
        return score
    fault = f"{subject} obtient {float(score):.3f}, et l’on peut faire mieux."
    takes_largest_counts = all(row[y] == max(row) for row, y in zip(table, answers, strict=True))
    if takes_largest_counts:
        hint = (
            "Choisir le plus grand effectif maximise l’exactitude ordinaire. Ici, un individu "
            "d’une classe rare pèse davantage."
        )
        raise Refusal(fault, hint)
    raise Refusal(fault)


@question(
    "verdicts",
    hint="Pour un son donné, de combien chacune des trois réponses augmente-t-elle la somme des "
    "rappels ?",
)
def _best_by_hand(answer: Any) -> str:
    answers = reading.indices(answer, "verdicts", length=len(SOUNDS), bound=len(HARVEST))
    score = _check_optimal(SOUNDS, answers, "Ce classifieur")
    n_maps = len(HARVEST) ** len(SOUNDS)
    return f"Il obtient {float(score):.3f}, et aucun des {n_maps} classifieurs ne fait mieux."


@question(
    "maximiseur()",
    hint="Chaque ligne se décide à part. Refaites le raisonnement de la question 11, en calculant "
    "d’abord le total de chaque colonne.",
)
def _best(function: Function) -> str:
    rng = np.random.default_rng(0)
    tables = [[[3, 1], [1, 3]], [[8, 1], [4, 3]], [[2, 1], [4, 2]], [[5, 0, 1], [0, 3, 1]]]
    # A list of all the classifiers runs out of time at 13 rows, before it fills the memory at 30.
    for rows, k in (4, 3), (3, 5), (6, 4), (13, 3), (30, 3):
        counts = rng.integers(1, 10, (rows, k))
        counts *= rng.integers(1, 6, k)  # Unequal classes set this score apart from the accuracy.
        tables.append(counts.tolist())
    for table in tables:
        rows, k = np.shape(table)
        answers = reading.indices(function(table), "Le résultat", length=rows, bound=k)
        _check_optimal(table, answers, f"Pour le tableau {brief(table)}, votre classifieur")
    return "Quelques passages sur le tableau remplacent l’essai de tous les classifieurs."
