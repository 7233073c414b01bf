"""The questions that take a function, on what students write.

An answer is a usual way to write the function, with some of its words replaced. Each wrong one
comes with words of the hint that it must get, or with None if the hint must stay general.
"""

import pytest

from cca._tp import running

RECALLS = """
def exactitude_equilibree(a, b):
    rappels = []
    classes = set(a)
    for y in classes:
        hits = size = 0
        for i in range(len(a)):
            if a[i] == y:
                size += 1
                hits += b[i] == y
        rappels.append(hits / size)
    return sum(rappels) / len(rappels)
"""
PRODUCTS = """
def est_cca(t):
    K = len(t)
    l = [sum(row) for row in t]
    c = [sum(column) for column in zip(*t)]
    n = sum(l)
    ok = True
    for i in range(K):
        pass
        for j in range(K):
            if n * t[i][j] != l[i] * c[j]:
                ok = False
    return ok
"""
SCORE = """
contre_exemple_possible = False
def score(u, v):
    return (1 - u + v) / 2
"""
ROWS = """
def arrivees(e, K):
    r = list(range(K))
    for a, b in e:
        r[a], r[b] = r[b], r[a]
    return [r.index(i) for i in range(K)]
"""
FOLLOW = """
def psi(phi, i):
    j = phi.index(i)
    while j < i:
        j = phi.index(j)
    return j
"""
COLUMNS = """
def maximiseur(t):
    K = len(t[0])
    c = [sum(row[y] for row in t) for y in range(K)]
    f = []
    best, top = 0, 0
    for row in t:
        best, top = 0, -1
        for y in range(K):
            x = row[y] / c[y]
            if x > top:
                best, top = y, x
        f.append(best)
    return f
"""
USUAL = {1: RECALLS, 4: PRODUCTS, 6: SCORE, 8: ROWS, 10: FOLLOW, 12: COLUMNS}

MEAN = "sum(rappels) / len(rappels)"
DIFFERS = "n * t[i][j] != l[i] * c[j]"
GAP = "abs(t[i][j] / n - l[i] * c[j] / n**2)"
FORMULA = "(1 - u + v) / 2"
PLACES = "[r.index(i) for i in range(K)]"
SWAP = "r[a], r[b] = r[b], r[a]"
SHARE = "row[y] / c[y]"
GUARDED = {"hits / size": "hits / size if size else 0"}
MACRO = "from sklearn.metrics import recall_score\n    return recall_score(a, b, average='macro')"


def steps(n):
    return {"while j < i:": f"for _ in range({n}):\n        if j >= i: break"}


WRONG = [
    (1, {MEAN: "np.mean(np.array(a) == np.array(b))"}, "l’exactitude ordinaire"),
    (1, {MEAN: "sum(rappels)"}, "la somme des rappels"),
    (1, {"rappels = []": MACRO}, "n’est pas une classe"),
    (1, {"set(a)": "set(a + b)", **GUARDED}, "n’est pas une classe"),
    (1, {"set(a)": "set(a + b)"}, "dénominateur"),
    (1, {"set(a)": "set(b)", **GUARDED}, None),
    (1, {"set(a)": "set(a) & set(b)"}, None),
    (1, {MEAN: f"round({MEAN}, 6)"}, "N’arrondissez pas"),
    (4, {DIFFERS: "abs(t[i][j] / n - l[i] / n * c[j] / n) > 1e-12"}, "sans tolérance"),
    (1, {"set(a)": "a"}, "l’exactitude ordinaire"),
    (1, {"set(a)": "[0, 1]"}, "dénominateur"),
    (1, {"set(a)": "range(len(set(a)))", **GUARDED}, None),
    (1, {"set(a)": "range(max(a) + 1)", **GUARDED}, None),
    (1, {"set(a)": "sorted(set(a))[:10]"}, None),
    (1, {"(a, b):": "(b, a):"}, "de même prédiction"),
    (1, {"hits / size": "hits / max(b.count(y), 1)"}, "de même prédiction"),
    (1, {"hits / size": "hits / b.count(y)"}, "de même prédiction"),
    (1, {"hits / size": "hits // size"}, None),
    (1, {"hits / size": "hits / len(a)"}, None),
    (1, {"hits / size": "round(hits / size, 3)"}, None),
    (1, {"hits / size": "min(b.count(y) / size, 1)"}, None),
    (1, {"rappels.append(": "if hits: rappels.append("}, None),
    (1, {"range(len(a))": "range(len(a) - 1)", **GUARDED}, None),
    (1, {"hits = size = 0": "pass", "rappels = []": "rappels = []; hits = size = 0"}, None),
    (1, {"rappels = []": "pass", "(a, b):": "(a, b, rappels=[]):"}, None),
    (1, {"b[i] == y": "b[i] is y"}, None),
    (1, {"rappels = []": "rappels = []; a.sort()"}, None),
    (1, {"    return": "        return"}, None),
    (1, {MEAN: "sum(rappels) / 2"}, None),
    (1, {MEAN: "sum(rappels) / 3"}, None),
    (1, {MEAN: "np.median(rappels)"}, None),
    (1, {MEAN: f"100 * {MEAN}"}, None),
    *[(1, {MEAN: f"round({MEAN}, {d})"}, "N’arrondissez pas") for d in (2, 3, 4, 8, 10, 12)],
    (1, {"hits / size": "hits / (size + 1e-9)"}, None),
    (4, {"pass": "ok = True"}, None),
    (4, {"ok = False": "ok = False\n            else: ok = True"}, None),
    (4, {"    return": "        return"}, None),
    (4, {DIFFERS: "t[i][j] * l[0] != t[0][j] * l[i]"}, None),
    (4, {DIFFERS: "t[i][j] * t[0][0] != t[0][j] * t[i][0]"}, None),
    (4, {DIFFERS: "i and t[i][j] * l[i - 1] != t[i - 1][j] * l[i]"}, None),
    (4, {DIFFERS: "i and j and t[i][j] * t[i-1][j-1] != t[i-1][j] * t[i][j-1]"}, None),
    (4, {DIFFERS: "t[i][j] != t[i][0]"}, None),
    (4, {DIFFERS: "n * t[i][j] != l[j] * c[i]"}, None),
    (4, {DIFFERS: "n * t[i][j] != l[i] * l[j]"}, None),
    (4, {DIFFERS: "t[i][j] != l[i] * c[j]"}, None),
    (4, {DIFFERS: "t[i][j] // c[j] != l[i] // n"}, None),
    (4, {DIFFERS: "t[i][j] != round(l[i] * c[j] / n)"}, None),
    (4, {DIFFERS: "round(t[i][j] / c[j], 2) != round(l[i] / n, 2)"}, "sans tolérance"),
    (4, {DIFFERS: "t[i][j] / n != (l[i] / n) * (c[j] / n)"}, "Une division arrondit"),
    (4, {DIFFERS: "t[i][j] / l[i] != c[j] / n"}, "dénominateur"),
    (4, {DIFFERS: "np.divide(t[i][j], l[i]) != c[j] / n"}, "sa ligne est alors nulle"),
    (4, {DIFFERS: f"{GAP} > 0.01"}, None),
    (4, {DIFFERS: f"{GAP} > 1e-9"}, "sans tolérance"),
    (4, {DIFFERS: "not math.isclose(n * t[i][j], l[i] * c[j])"}, "sans tolérance"),
    (4, {DIFFERS: f"{GAP} > 1e-16"}, "sans tolérance"),
    (4, {DIFFERS: "abs(t[i][j] - l[i] * c[j] / n) > 1e-9"}, "sans tolérance"),
    (4, {DIFFERS: "abs(t[i][j] - l[i] * c[j] / n) > 1e-15"}, "sans tolérance"),
    (4, {"ok = True": "return np.linalg.matrix_rank(t) == 1"}, "sans tolérance"),
    (4, {"j in range(K)": "j in [i]"}, None),
    (4, {"j in range(K)": "j in [0]"}, None),
    (4, {"j in range(K)": "j in range(i, K)"}, None),
    (4, {"j in range(K)": "j in range(i + 1)"}, None),
    (4, {"j in range(K)": "j in range(min(K, 3))"}, None),
    (4, {"K = len(t)": "K = 2"}, None),
    (4, {"K = len(t)": "K = min(len(t), 4)"}, None),
    (4, {DIFFERS: f"{DIFFERS} or l[i] % min(filter(None, l))"}, None),  # Whole multiples only.
    (4, {"K = len(t)": "K = 3"}, "a pour indices"),
    (4, {"return ok": "return round(np.linalg.det(t)) == 0"}, None),
    (4, {"return ok": "return sum(Fraction(t[i][i], c[i]) for i in range(K)) == 1"}, None),
    (6, {FORMULA: "(u + v) / 2"}, "répondre 0 quand Y = 0"),
    (6, {FORMULA: "1 - u + v"}, "la somme des rappels"),
    (6, {FORMULA: f"round({FORMULA}, 2)"}, "N’arrondissez pas"),
    *[
        (6, {FORMULA: formula}, None)
        for formula in (
            "(1 + u - v) / 2", "1 - u + v / 2", "(2 - u - v) / 2", "(1 - u + v) // 2", "0.5",
            "(1 + abs(v - u)) / 2", "(1 - u) * v", "v - u",
        )
    ],
    (8, {PLACES: "r"}, "la permutation inverse"),
    (8, {"in e:": "in reversed(e):"}, "la permutation inverse"),
    (8, {PLACES: "[r[i] for i in r]"}, None),
    (8, {SWAP: "r[a] = r[b]; r[b] = r[a]", PLACES: "r"}, None),
    (8, {SWAP: "r[a], r[b] = b, a", PLACES: "r"}, None),
    (8, {SWAP: "r.insert(b, r.pop(a))"}, None),
    (8, {SWAP: f"if a < b: {SWAP}"}, None),
    (8, {SWAP: f"if a == b: break\n        {SWAP}"}, None),
    (8, {SWAP: f"r = list(range(K)); {SWAP}"}, None),
    (8, {SWAP: f"{SWAP}; break"}, None),
    (8, {"in e:": "in e[:K]:"}, None),
    (8, {"in e:": "in dict(e).items():"}, None),
    (8, {"in e:": "in dict.fromkeys(e):"}, None),
    (8, {"in e:": "in sorted(e):"}, None),
    (8, {"in e:": "in e:\n        e.remove((a, b))"}, None),
    (8, {"    r = list": "    K = 3; r = list"}, None),
    (8, {"    r = list": "    K = len(e) + 1; r = list"}, None),
    (8, {"    r = list": "    e[0]; r = list"}, "a pour indices"),
    *[(10, steps(n), None) for n in (0, 1, 2, 3, 10, 100)],
    (10, steps("len(phi) // 2"), None),
    (10, {"phi.index(i)": "phi[i]", "phi.index(j)": "phi[j]"}, "l’inverse de φ"),
    (10, {"phi.index(j)": "phi[j]"}, None),
    (10, {"phi.index(i)": "phi.index(min(i, 4))"}, "une boucle"),  # Endless from K = 6 only.
    (10, {"phi.index(j)": "j + 1"}, None),
    (10, {"phi.index(j)": "i"}, None),
    (10, {"phi.index(j)": "len(phi) - 1"}, None),
    (10, {"phi.index(j)": "phi.index(i)"}, "une boucle"),
    (10, {"j < i": "j <= i"}, "une boucle"),
    (10, {"j < i": "j > i"}, "l’inverse de φ"),
    (10, {"return j": "phi[i], phi[j] = phi[j], phi[i]; return j"}, "sur une copie"),
    (12, {SHARE: "row[y]"}, "l’exactitude ordinaire"),
    (12, {SHARE: "row[y] / sum(c)"}, "l’exactitude ordinaire"),
    (12, {SHARE: "row[y] / sum(row)"}, "l’exactitude ordinaire"),
    (12, {SHARE: "row[y] / c[y] / sum(row)"}, "dénominateur"),
    (12, {SHARE: "row[y] // c[y]"}, None),
    (12, {SHARE: "row[y] * c[y]"}, None),
    (12, {SHARE: "row[y] - c[y]"}, None),
    (12, {SHARE: "row[y] - sum(row) * c[y] / sum(c)"}, None),
    (12, {SHARE: "row[y] / (c[y] + 1)"}, None),
    (12, {SHARE: "row[y] = row[y] / sum(r[y] for r in t)"}, None),
    *[(12, {SHARE: f"round({SHARE}, {digits})"}, None) for digits in (1, 2, 3, 4, 8, 12)],
    (12, {"x > top": "x > top + 1e-9"}, None),
    (12, {"for row in t)": "for row in set(map(tuple, t)))"}, None),
    (12, {"best, top = 0, -1": "pass"}, None),
    (12, {"best, top = 0, -1": "best, top = None, 0"}, None),
    (12, {"best, top = y, x": "best = y"}, None),
    (12, {"x > top": "x > top and y not in f"}, None),
    (12, {"f.append(best)": "if any(row): f.append(best)"}, None),
    (12, {"f.append(best)": "f.append(top)"}, None),
    (12, {"K = len(t[0])": "K = len(t)"}, "a pour indices"),
    (12, {"K = len(t[0])": "K = min(3, len(t[0]))"}, None),
    (12, {"for row in t)": "for row in t[:4])"}, None),
    (12, {"for row in t)": "for row in t[:K])"}, None),
    (12, {"K = len(t[0])": "t = list(zip(*t)); K = len(t[0])"}, None),
]  # fmt: skip

RIGHT = [
    *[(number, {}) for number in USUAL],
    (1, {"set(a)": "np.unique(a)", MEAN: "np.mean(rappels, dtype='float32')"}),
    (1, {"hits / size": "Fraction(hits, size)", "rappels = []": "rappels = []; print(a)"}),
    (4, {DIFFERS: "t[i][j] / c[j] != l[i] / n"}),
    (4, {DIFFERS: "t[i][j] != l[i] * c[j] / n"}),
    (4, {DIFFERS: "t[i][j] * c[0] != t[i][0] * c[j]"}),
    # The totals give the last row and column. And cells that are rounded down lose their total.
    (4, {"K = len(t)": "K = len(t) - 1"}),
    (4, {DIFFERS: "t[i][j] != l[i] * c[j] // n"}),
    (6, {FORMULA: "np.mean([1 - u, v])"}),
    (8, {PLACES: "map(r.index, range(K))"}),
    (8, {PLACES: "{row: place for place, row in enumerate(r)}"}),
    (8, {PLACES: "r", "in e:": "in reversed(e):"}),
    (10, {"phi.index(j)": "psi(phi, j)"}),
    (10, {"return j": "return np.array([j])"}),
    (10, steps("i")),
    (10, {"phi.index(i)": "phi[i]", "phi.index(j)": "phi[j]", "j < i": "j > i"}),  # Other swaps.
    (12, {"x > top": "x >= top"}),
    (12, {SHARE: "row[y] / sum(c) / (c[y] / sum(c)) / K"}),
    (12, {"f = []": "return (t / np.sum(t, 0)).argmax(1)"}),
    (12, {"return f": "return dict(enumerate(f)).values()"}),
]


def written(number, changes):
    cell = USUAL[number]
    for old, new in changes.items():
        assert cell.count(old) == 1, old
        cell = cell.replace(old, new)
    return cell


@pytest.mark.parametrize(("number", "changes", "words"), WRONG, ids=range(len(WRONG)))
def test_a_wrong_function_is_refused_with_a_true_hint(refused, number, changes, words):
    refused(number, written(number, changes), words)


@pytest.mark.parametrize(("number", "changes"), RIGHT, ids=range(len(RIGHT)))
def test_a_right_function_is_accepted(submit, number, changes):
    verdict = submit(number, written(number, changes))
    assert verdict.startswith("✓ C’est juste.")
    assert "Attention" not in verdict
    assert "lente" not in verdict


def test_a_right_function_that_spoils_its_argument_is_warned(submit):
    verdict = submit(12, written(12, {SHARE: f"row[y] = {SHARE}"}))
    assert "C’est juste" in verdict
    assert "modifie la liste" in verdict


def test_a_result_that_is_nearly_right_is_shown_with_its_error(refused):
    assert "0.666666667." in refused(1, written(1, {MEAN: f"round({MEAN}, 9)"}), "arrondissez")


def test_an_exponential_psi_is_right_but_slow(submit, solutions, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 5)  # Five times the patience, as for a student.
    cell = """
def psi(phi, i):
    return arrivees([(j, psi(phi, j)) for j in range(i)], len(phi))[phi.index(i)]
"""
    verdict = submit(10, solutions[8] + cell)
    assert verdict.startswith("✓ C’est juste.")
    assert "lente" in verdict


def test_trying_every_classifier_is_too_slow(refused):
    search = "max(itertools.product(range(K), repeat=len(t)), key=lambda f: {})"
    score = "sum(row[y] / c[y] for row, y in zip(t, f))"
    cell = written(12, {"f = []": "return " + search.format(score)})
    assert "trop de temps" in refused(12, cell, "trop de cas")


def test_a_guesser_must_always_answer_a_label(submit, refused):
    assert "C’est juste" in submit(2, "devin = lambda: np.array(['mauvais'])")
    cell = "n = itertools.count()\ndevin = lambda: 'bon' if next(n) < 1000 else "
    assert "il manque un return" in refused(2, cell + "None", "un return")
    assert "et non 2" in refused(2, cell + "2")
    assert "et non 'bonne'" in refused(2, cell + "'bonne'")
