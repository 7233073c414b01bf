"""What holds of the package as a whole."""

import ast
import doctest
import inspect
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

import cca
from cca import plots
from cca.estimator import BalancedAccuracyMaximiser

PACKAGE = Path(cca.__file__).parent


def test_import_loads_neither_pyplot_nor_sklearn():
    code = "import sys, cca; print({'sklearn', 'matplotlib.pyplot'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("room", "allowed"),
    [("counting", set()), ("laws", {"counting"}), ("samples", {"counting", "plots", "results"})],
)
def test_imports_run_one_way(room, allowed):
    nodes = [
        n for path in PACKAGE.glob(f"{room}/*.py") for n in ast.walk(ast.parse(path.read_bytes()))
    ]
    outside = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level > 1]
    assert not any(ast.unparse(node).startswith(("from cca", "import cca")) for node in nodes)
    assert {node.module.split(".")[0] for node in outside} <= allowed | {"assignment", "vocabulary"}


def routines(owner):
    return [
        routine
        for name, routine in inspect.getmembers(owner, inspect.isroutine)
        if not name.startswith("_") and routine.__module__.startswith("cca")
    ]


PUBLIC = [
    *routines(cca),
    *routines(cca.JointLaw),
    *routines(cca.ChanceTestResult),
    *(routine for routine in routines(cca.examples) if routine.__module__ == "cca.examples"),
    plots.use_style,
    plots.matrix,
    plots.swaps,
]


@pytest.mark.parametrize("routine", PUBLIC, ids=lambda routine: routine.__qualname__)
def test_an_example_runs_when_pasted(routine):
    signature, text = inspect.signature(routine), inspect.getdoc(routine)
    assert ("Parameters\n" in text) == bool(signature.parameters.keys() - {"self"})
    assert ("Returns\n" in text) == (signature.return_annotation is not None)
    example = doctest.DocTestParser().get_doctest(text, {}, routine.__name__, None, 0)
    with plt.rc_context():
        failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    plt.close("all")
    assert attempted > failed == 0


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_pickles_of_the_first_release_give_the_same_answers():
    """The file was written by version 0.1.0, from the calls that are repeated here."""
    stored = pickle.loads(Path(__file__).with_name("stored-0.1.pickle").read_bytes())
    law, f = cca.examples.nine_points()
    assert stored["law"] == law
    assert stored["law"].through(f).witness() == stored["witness"]
    assert cca.balanced_accuracy(stored["law"], f) == Fraction(1, 3)
    assert stored["law"].sample(20, rng=0).equals(law.sample(20, rng=0))

    X, y = ["low", "high", "high"], [0, 0, 1]
    for name, fresh in {
        "chance": cca.chance_test_from_confusion([[10, 40], [35, 15]], truth="rows"),
        "predictability": cca.predictability(X, y, counts=[60, 40, 50], rng=0),
    }.items():
        old = stored[name]
        assert old.class_counts is None
        assert str(fresh).startswith(str(old))
        assert "<td>" in old._repr_html_()
        expected = fresh.to_frame().assign(n=np.nan).astype(float)
        np.testing.assert_allclose(old.to_frame().astype(float), expected)

    X = [["wet", 1], ["wet", 2], ["dry", 1], ["dry", 1]]
    fresh = BalancedAccuracyMaximiser().fit(X, ["poor", "good", "good", "poor"], [3, 1, 2, 1])
    rows = [*X, ["fog", 1]]
    assert stored["estimator"].predict(rows).tolist() == fresh.predict(rows).tolist()
    rows = np.array([[0, 3], [1, 3], [1, 100], [127, 0], [300, 0]])
    assert stored["integers"].predict(rows).tolist() == [0, 1, 2, 1, 0]
