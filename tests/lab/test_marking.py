"""What all the questions share: errors, slips of form, and the limit on time."""

import pytest

from cca._tp import QUESTIONS

ODD = (
    "'bien'", "[]", "[[0]]", "[None] * 4", "['0'] * 9", "[-1, 0, 1, 2]", "[0]", "{0, 1}", "{1: 2}",
    "float('nan')", "10**400", "1j", "print", "np.eye(3)", "np.array(7)", "itertools.count()",
    "(1 / 0 for _ in 'a')", "range(10**20)", "np.array([])", "np.array([None])", "()", "{}",
    "pd.DataFrame([[1]])", "pd.NA", "{0: ...}",
)  # fmt: skip


@pytest.mark.parametrize("number", QUESTIONS)
def test_an_answer_of_any_kind_gets_a_hint(submit, number):
    for value in ODD:
        lines = []
        for name in QUESTIONS[number].names:
            function = "lambda *_: " if name.endswith("()") else ""
            lines.append(f"{name.removesuffix('()')} = {function}{value}")
        assert "Indice" in submit(number, "\n".join(lines))


ACCURACY = "equilibree = 1 / 3; record = 0.8\nexactitude = "
SCORE = "contre_exemple_possible = False\ndef score(u, v):\n return "
POSSIBLE = "score = lambda u, v: (1 - u + v) / 2\ncontre_exemple_possible = "
SLIPS = [
    # Numbers and signs, typed as the statement writes them.
    (3, ACCURACY + "0,455", "avec un point"),
    (3, ACCURACY + "0,5*0,8", "avec un point"),
    (3, ACCURACY + "0,5*0,8 + 0,3*0,15 + 0,2*0,05", "avec un point"),
    (3, ACCURACY + "(0,5 + 0,3 + 0,2) / 3", "avec un point"),
    (6, SCORE + "0,5 * (1 - u + v)", "avec un point"),
    (2, "devin = lambda: random.choices(['bon', 'moyen'], [0,5, 0,5])[0]", "avec un point"),
    (3, ACCURACY + "0.5 × 0.8", "ce signe"),
    (6, SCORE + "(1 − u + v) / 2", "ce signe"),
    (2, "devin = lambda: « bon »", "ce signe"),
    (3, ACCURACY + "\N{NO-BREAK SPACE}0.455", "invisible"),
    (3, ACCURACY + "45.5 %", "relisez-la"),
    (3, ACCURACY + "'0.455'", "sans guillemets"),
    # Words.
    *[(6, POSSIBLE + no, "True et False") for no in ("false", "Faux", "non", "TRUE", "'False'")],
    (4, "est_cca = lambda t: vrai", "True et False"),
    (2, "def devin():\n return bon", 'entre guillemets : "bon"'),
    (2, "def devin():\n return Mauvais", 'entre guillemets : "mauvais"'),
    (2, "devin = lambda: 'Bon'", "en minuscules"),
    (11, "verdicts = ['bon', 'moyen', 'moyen', 'mauvais']", "un numéro"),
    (3, ACCURACY + "fraction(91, 200)", "Vérifiez ce nom"),
    # Shapes.
    (2, "devin = lambda: random.choices(['bon'])", "le premier terme"),
    (2, "devin = lambda: ['bon', 'moyen', 'mauvais']", "une seule valeur"),
    (10, "psi = lambda phi, i: [phi.index(i)]", "le premier terme"),
    (10, "psi = lambda phi, i: phi", "une seule valeur"),
    (4, "est_cca = lambda t: np.array(t) == 2", "une seule valeur"),
    (4, "est_cca = lambda t: (np.array(t) == 2).all", "des parenthèses"),
    (6, SCORE + "np.mean([])", "une liste vide"),
    (7, "renommage = {2, 0, 3, 1}", "entre crochets"),
    (7, "renommage = '2031'", "entre crochets"),
    (7, "renommage = [[2, 0, 3, 1]]", "une paire de crochets"),
    (1, "exactitude_equilibree = 0.5", "commence par def"),
    # Python.
    (2, "def devin()\n return 'bon'", "deux-points"),
    (2, "def devin():\nreturn 'bon'", "l’indentation"),
    (2, "def devin(potimarron):\n return 'bon'", "nombre d’arguments"),
    (2, "def devin():\n n += 1", "avant d’avoir reçu"),
    (2, "def devin():\n return devin()", "cas d’arrêt"),
    (6, SCORE + "v(1 - u)", "pas une fonction"),
    (6, SCORE + "1/2(1 - u + v)", "manque-t-il un *"),
    (2, "def devin():\n ...\nreturn 'bon'", "indentez-le"),
    # The hint stays general where the form is not at fault, or the comma is no decimal one.
    (3, "raise SystemExit", None),
    (2, "devin = lambda: random.choice('bon')", None),
    (3, ACCURACY + "range(0,5) / 2", None),
    (3, ACCURACY + "(1, 2) / 2", None),
    (4, "est_cca = lambda t: 0.5", None),
    (6, SCORE + "u == v", None),
]


@pytest.mark.parametrize(("number", "cell", "words"), SLIPS, ids=range(len(SLIPS)))
def test_a_slip_of_form_is_named(refused, number, cell, words):
    refused(number, cell, words)


def test_a_refusal_shows_the_call_and_the_line(refused):
    fault = refused(8, "def arrivees(e, K):\n return e[99]", "a pour indices")
    assert "arrivees([(0, 1)], 3) provoque une erreur, à la ligne « return e[99] »" in fault
    assert "Essayez arrivees([(0, 1)], 3)." in refused(8, "arrivees = lambda e, K: [0, 1]")


def test_a_missing_return_is_named_unless_the_cell_is_unfinished(submit, refused):
    assert submit(4, "def est_cca(t):\n ...").startswith("○ Pas encore de réponse.")
    for body in "print(True)", "if t[0][0] == 2: return True":
        assert "il manque un return" in refused(4, f"def est_cca(t):\n {body}", "un return")


@pytest.mark.parametrize(
    "form",
    ["np.array({})", "np.array([{}])", "np.float32({})", "pd.Series([{}])", "Fraction({})"],
)
def test_a_number_may_be_wrapped(submit, form):
    assert "C’est juste" in submit(3, ACCURACY + form.format(0.455))
    assert "C’est juste" in submit(6, SCORE + form.format("(1 - u + v) / 2"))
    assert "C’est juste" in submit(11, f"verdicts = [0, 1, 1, {form.format(2)}]")


@pytest.mark.parametrize("no", ["0", "np.False_", "np.array(False)", "np.array([False])"])
def test_a_boolean_may_be_wrapped(submit, no):
    assert "C’est juste" in submit(6, POSSIBLE + no)


@pytest.mark.parametrize(
    "form",
    [
        "tuple({})", "iter({})", "np.array({}, float)", "pd.Series({})", "pd.Index({})",
        "dict(enumerate({}))", "dict(enumerate({})).values()", "dict.fromkeys({}).keys()",
    ],
)  # fmt: skip
def test_a_list_may_be_any_ordered_collection(submit, form):
    assert "C’est juste" in submit(7, "renommage = " + form.format([2, 0, 3, 1]))


def test_a_long_list_is_refused_for_its_length(refused):
    for long in "[*range(1, 2000), 0]", "itertools.count()":
        assert "plus de 1000 termes" in refused(9, f"piege = {long}")


def test_an_earlier_answer_does_not_count(submit):
    assert "C’est juste" in submit(11, "verdicts = [0, 1, 1, 2]")
    assert "doit définir verdicts" in submit(11, "verdict = 0")


# They end, so that a broken limit hangs no test.
LONG_LOOP = "for _ in range(10**7): pass"
LONG_GENERATOR = "(k for k in range(10**7) if k < 0)"


@pytest.mark.parametrize(
    ("number", "cell"),
    [
        (10, LONG_LOOP),
        (10, f"def psi(phi, i):\n {LONG_LOOP}"),
        (9, f"piege = {LONG_GENERATOR}"),
        (8, f"def arrivees(pairs, k): return {LONG_GENERATOR}"),
    ],
)
def test_a_long_loop_is_stopped(refused, number, cell):
    assert "prend trop de temps" in refused(number, cell, "une boucle")


def test_the_magic_answers_an_emptied_cell_and_a_wrong_number(shell, capsys):
    for cell, words in [
        ("%%question 5", "Pas encore de réponse"),
        ("%%question 13\nx = 1", "un numéro de 1 à 12"),
        ("\n%%question 11\nverdicts = [0, 1, 1, 2]", "C’est juste"),
    ]:
        assert shell.run_cell(cell).success
        assert words in capsys.readouterr().out
    assert shell.user_ns["verdicts"] == [0, 1, 1, 2]
