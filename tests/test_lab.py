"""The lab's checks, on what students write. The build runs them on the page's own solutions."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from cca._tp import QUESTIONS, marking, questions

PAGE = (Path(__file__).parents[1] / "chapters/tp.md").read_text("utf-8")
BLANKS = re.findall(r"(?s)remove-output\]\n\n%%question (\d+)\n(.*?)```", PAGE)


@pytest.fixture
def submit(capsys, monkeypatch):
    monkeypatch.setattr(plt, "show", plt.close)

    def verdict(number, cell, namespace=None):
        right = marking.mark(number, QUESTIONS[number], cell, namespace or {})
        text = " ".join(capsys.readouterr().out.split())
        assert right == ("✓ C’est juste." in text) != ("Indice : " in text)
        return text

    return verdict


def test_the_page_asks_the_questions_in_order_and_on_their_data():
    assert [int(number) for number, _ in BLANKS] == list(QUESTIONS)
    assert PAGE.count("{exercise}") == len(QUESTIONS)
    rows = re.findall(r"(?m)^\| \d \| (\d+) \| (\d+) \| (\d+) \|$", PAGE)
    assert [list(map(int, row)) for row in rows] == questions.SOUNDS
    assert "{} sont bons, {} moyens et {} mauvais".format(*questions.HARVEST.values()) in PAGE
    assert "probabilités 0,{}, 0,{} et 0,{}.".format(*questions.DIE.values()) in PAGE


@pytest.mark.parametrize(("number", "blank"), BLANKS, ids=dict(BLANKS))
def test_no_answer_gets_a_hint(submit, number, blank):
    for cell in blank, "":
        assert submit(int(number), cell).startswith("○ Pas encore de réponse.")


ODD = (
    "'bien'", "[]", "[[0]]", "[None] * 4", "['0'] * 9", "[-1, 0, 1, 2]", "[0]", "{0, 1}", "{1: 2}",
    "float('nan')", "10**400", "1j", "print", "np.eye(3)", "np.array(7)", "itertools.count()",
    "(1 / 0 for _ in 'a')", "range(10**20)",
)  # fmt: skip


@pytest.mark.parametrize("number", QUESTIONS)
def test_an_answer_of_any_kind_gets_a_hint(submit, number):
    for value in ODD:
        lines = ["import itertools, numpy as np"]
        for name in QUESTIONS[number].names:
            function = "lambda *_: " if name.endswith("()") else ""
            lines.append(f"{name.removesuffix('()')} = {function}{value}")
        assert "Indice" in submit(number, "\n".join(lines))


HITS = "sum(y == z for y, z in zip(a, b))"
RECALLS = "sum((y == z) / a.count(y) for y, z in zip(a, b))"
ORDER = "def arrivees(e, K):\n r = [*range(K)]\n for a, b in e: r[a], r[b] = r[b], r[a]\n return "
CELL_IS_PRODUCT = "sum(map(sum, t)) * t[i][{0}] == sum(t[i]) * sum(r[{0}] for r in t)"
STEPS = "def psi(phi, i):\n j = phi.index(i)\n for _ in range({}):\n  if j < i: j = phi.index(j)\n"
MISTAKES = [
    (1, f"exactitude_equilibree = lambda a, b: {HITS} / len(a)", "l’exactitude ordinaire"),
    (1, f"exactitude_equilibree = lambda a, b: {RECALLS}", "la somme des rappels"),
    (1, f"exactitude_equilibree = lambda a, b: {RECALLS} / 2", "vous trouvez"),
    (1, "def exactitude_equilibree(a, b)\n  return 1", "deux-points"),
    (1, "def exactitude_equilibree(a, b):\n  print(0.5)", "il manque un return"),
    (1, "def exactitude_equilibree(a, b):\n  return a[99]", "à la ligne « return a[99] »"),
    (1, "exactitude_equilibree = 0.5", "doit être une fonction"),
    (2, "import random\ndevin = lambda: random.choices(['bon'])", "le premier terme"),
    (2, "devin = lambda: bon", "Vérifiez ce nom"),
    (3, "exactitude = 0,455; equilibree = record = 0", "avec un point"),
    (3, "exactitude = equilibree = record = 1 / 3", "Additionnez"),
    (3, "exactitude = equilibree = record = 0.455", "mais pas equilibree"),
    (3, "exactitude = 0.455; equilibree = 0.333; record = 1", "Seul record"),
    (3, "raise SystemExit", "provoque une erreur"),
    (4, "est_cca = lambda t: all(len(set(r)) == 1 for r in t)", "False, à tort"),
    (4, f"est_cca = lambda t: all({CELL_IS_PRODUCT.format('i')} for i in range(len(t)))", "à tort"),
    (4, f"est_cca = lambda t: all({CELL_IS_PRODUCT.format(0)} for i in range(len(t)))", "à tort"),
    (5, "predictions = [0] * 9", "mais c’est un CCA"),
    (5, "predictions = [0, 1, 2] * 3", "obtient 1, et non 1/3"),
    (5, "predictions = [0, 1, 2]", "9 termes, et non 3"),
    (6, "score = lambda u, v: (u + v) / 2; contre_exemple_possible = False", "vous trouvez"),
    (6, "score = lambda u, v: (1 - u + v) / 2; contre_exemple_possible = True", "la conclusion"),
    (7, "renommage = [1, 3, 0, 2]", "Attention au sens"),
    (7, "renommage = [0, 1, 2, 3]", "obtient 1/4"),
    (7, "renommage = {2, 0, 3, 1}", "doit être une liste"),
    (7, "renommage = '2031'", "doit être une liste"),
    (7, "renommage = [2, 2, 3, 1]", "pas une permutation"),
    (8, ORDER + "r", "la permutation inverse"),
    (9, "piege = [2, 1, 0]", "amène chaque ligne à sa place"),
    (10, STEPS.format(1) + " return j", "Pour φ = [1, 2, 0],"),
    (10, STEPS.format(10) + " return j", "vos échanges"),
    (11, "verdicts = [0, 0, 0, 0]", "l’exactitude ordinaire"),
    (11, "verdicts = [0, 1, 2, 2]", "faire mieux"),
    (12, "maximiseur = lambda t: [r.index(max(r)) for r in t]", "l’exactitude ordinaire"),
]


@pytest.mark.parametrize(("number", "cell", "words"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_likely_mistake_is_named(submit, number, cell, words):
    verdict = submit(number, cell)
    assert words in verdict
    assert "Indice" in verdict


@pytest.mark.parametrize(
    ("number", "cell"),
    [
        (1, "from sklearn.metrics import balanced_accuracy_score as exactitude_equilibree"),
        (2, "import numpy as np\ndevin = lambda: np.str_('mauvais')"),
        (3, "from fractions import *\nexactitude=.455; equilibree=Fraction(1, 3); record=.8"),
        (4, "import numpy as np\nest_cca = lambda t: np.linalg.matrix_rank(t) == 1"),
        (5, "predictions = (1, 0, 2) * 3"),
        (7, "renommage = {0: 2, 1: 0, 2: 3, 3: 1}"),
        (8, ORDER + "map(r.index, range(K))"),
        (9, "piege = [*range(1, 12), 0]"),
        (12, "import numpy as np\nmaximiseur = lambda t: (t / np.sum(t, 0)).argmax(1)"),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_another_right_answer_is_accepted(submit, number, cell):
    assert "C’est juste" in submit(number, cell)


def test_an_earlier_answer_does_not_count(submit):
    assert "doit définir verdicts" in submit(11, "verdict = 0", {"verdicts": [0, 1, 1, 2]})


LONG_LOOP = "for _ in range(10**7): pass"  # It ends, so that a broken limit hangs no test.


@pytest.mark.parametrize("cell", [LONG_LOOP, f"def psi(phi, i):\n {LONG_LOOP}"])
def test_a_long_loop_is_stopped(submit, monkeypatch, cell):
    monkeypatch.setattr(marking, "SECONDS", 0.02)
    assert "prend trop de temps" in submit(10, cell)


LONG_GENERATOR = "(k for k in range(10**7) if k < 0)"


@pytest.mark.parametrize(
    ("number", "cell"),
    [(9, f"piege = {LONG_GENERATOR}"), (8, f"def arrivees(pairs, k): return {LONG_GENERATOR}")],
)
def test_a_long_generator_is_stopped(submit, monkeypatch, number, cell):
    monkeypatch.setattr(marking, "SECONDS", 0.02)
    assert "prend trop de temps" in submit(number, cell)


def test_a_generator_stands_for_its_list(submit):
    assert "C’est juste" in submit(11, "verdicts = (k for k in [0, 1, 1, 2])")


def test_the_magic_answers_an_emptied_cell_and_a_wrong_number(capsys, tmp_path):
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    shell.extension_manager.load_extension("cca._tp")
    for cell, words in [
        ("%%question 5", "Pas encore de réponse"),
        ("%%question 5\n\n", "Pas encore de réponse"),
        ("%%question 13\nx = 1", "un numéro de 1 à 12"),
        ("%%question 11\nverdicts = [0, 1, 1, 2]", "C’est juste"),
    ]:
        assert shell.run_cell(cell).success
        assert words in capsys.readouterr().out
    assert shell.user_ns["verdicts"] == [0, 1, 1, 2]
