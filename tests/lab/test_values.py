"""The questions that take a value, on all the answers or on all the small ones."""

import itertools
from fractions import Fraction

import pytest

from cca._tp import figures, questions


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        *[("exactitude", x, "la somme des trois") for x in (0.456, 0.454, "1 / 3", 0.4, 0.38)],
        *[("equilibree", x, "des trois rappels") for x in (0.455, 1, 0.334, "0.455 / 3", "1 // 3")],
        *[("record", x, "moyenne pondérée") for x in (1, 0.5, 0.801, 0.665, "1 / 3")],
        ("exactitude", 0.46, "trois décimales"),
        ("equilibree", 0.33, "trois décimales"),
        ("exactitude", 45.5, "pourcentage"),
        ("equilibree", 33, "pourcentage"),
        ("record", 80, "pourcentage"),
    ],
)
def test_a_wrong_probability_is_singled_out(submit, refused, name, value, words):
    right = "exactitude = 0.455; equilibree = 0.333; record = 0.8"
    assert "C’est juste" in submit(3, right)
    assert f"{name} ne vaut pas" in refused(3, f"{right}\n{name} = {value}", words)


def test_nine_predictions_are_judged_by_their_table(submit, refused):
    within_a_class = list(itertools.combinations_with_replacement(range(3), 3))
    for number, classes in enumerate(itertools.product(within_a_class, repeat=3)):
        cell = f"predictions = {[z for three in zip(*classes, strict=True) for z in three]}"
        hits = sum(answers.count(y) for y, answers in enumerate(classes))
        if hits != 3:
            if number % 10 == 0:  # Most tables are of this plain kind.
                assert f"obtient {Fraction(hits, 9)}," in refused(5, cell, "Combien en faut-il")
        elif len(set(classes)) == 1:
            assert "c’est un CCA" in refused(5, cell, "modifiez une erreur")
        else:
            assert "C’est juste" in submit(5, cell)


def test_two_classes_allow_no_counterexample(refused):
    cell = "score = lambda u, v: (1 - u + v) / 2; contre_exemple_possible = True"
    assert "pas la conclusion" in refused(6, cell, "Résolvez")


def test_one_relabelling_is_best(submit, refused):
    def trace(phi):
        return sum(row[y] for row, y in zip(questions.CONFUSED, phi, strict=True))

    orders = list(itertools.permutations(range(4)))
    best = max(orders, key=trace)
    for phi in orders:
        if phi == best:
            assert "C’est juste" in submit(7, f"renommage = {phi}")
            continue
        is_inverse = all(best[phi[i]] == i for i in range(4))
        fault = refused(7, f"renommage = {phi}", "Attention au sens" if is_inverse else None)
        assert f"obtient {Fraction(trace(phi), 40)}," in fault


def test_only_an_involution_escapes_the_trap(submit, refused, monkeypatch):
    assert "arrivent en [1, 0, 2]" in submit(9, "piege = [1, 2, 0]")
    monkeypatch.setattr(figures, "swaps", lambda *_: None)  # One drawing is enough.
    small = [phi for k in range(1, 6) for phi in itertools.permutations(range(k))]
    for phi in [*small, (*range(1, 12), 0)]:
        if all(phi[image] == i for i, image in enumerate(phi)):
            refused(9, f"piege = {phi}")
        else:
            assert "C’est juste" in submit(9, f"piege = {phi}")


def test_one_of_the_81_classifiers_is_best(submit, refused):
    def total(answers, weights):
        return sum(row[y] * weights[y] for row, y in zip(questions.SOUNDS, answers, strict=True))

    maps = list(itertools.product(range(3), repeat=4))
    by_recall = [Fraction(1, size) for size in (80, 15, 5)]
    best = max(total(answers, by_recall) for answers in maps)
    most_hits = max(total(answers, [1, 1, 1]) for answers in maps)
    n_best = 0
    for answers in maps:
        if total(answers, by_recall) == best:
            n_best += 1
            assert "C’est juste" in submit(11, f"verdicts = {answers}")
        else:
            words = "l’exactitude ordinaire" if total(answers, [1, 1, 1]) == most_hits else None
            refused(11, f"verdicts = {answers}", words)
    assert n_best == 1  # The statement asks for « celui » that is best.


@pytest.mark.parametrize(
    ("number", "cell", "fault", "words"),
    [
        (5, "predictions = [0, 1, 2]", "de longueur 9, et non 3", None),
        (5, "predictions = [1, 2, 3] * 3", "de 0 à 2, et non 3", None),
        (7, "renommage = [2, 2, 3, 1]", "pas une permutation", "une seule"),
        (7, "renommage = [3, 1, 4, 2]", "de 0 à 3, et non 4", None),
        (7, "renommage = [2, 0, -1, 1]", "de 0 à 3, et non -1", None),
        (9, "piege = [2, 3, 1]", "de 0 à 2, et non 3", None),
        (9, "piege = [1, 1, 0]", "pas une permutation", "une seule"),
        (11, "verdicts = [0, 1, 1.5, 2]", "de 0 à 2, et non 1.5", None),
    ],
)
def test_a_list_of_the_wrong_terms_is_refused(refused, number, cell, fault, words):
    assert fault in refused(number, cell, words)
